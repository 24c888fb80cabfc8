//! The buy menu.

use super::*;
use crate::game::rules::shop::{WeaponOffer, stock};
use std::collections::BTreeSet;

fn offers(game: &Game) -> Vec<WeaponOffer> {
    stock(&game.state, &game.content.data)
}

#[test]
fn stock_and_prices_follow_the_dungeon_level_and_the_xp_level() {
    let table = [
        (1, 1, 20..=29, 10, 12),
        (2, 1, 30..=39, 15, 18),
        (3, 1, 40..=49, 21, 24),
        (4, 1, 50..=59, 28, 32),
        (5, 1, 60..=70, 35, 40),
        (7, 1, 80..=90, 49, 54),
        (1, 2, 20..=31, 10, 12),
        (2, 3, 30..=43, 10, 13),
    ];
    for (depth, xp_level, damage, cheap, dear) in table {
        let mut game = game("@>", &format!("depth = {depth}\nxp_level = {xp_level}"));
        let mut all = Vec::new();
        for seed in 0..100 {
            game.state.seed = seed;
            all.extend(offers(&game));
        }
        assert_eq!(all.len(), 300);
        for WeaponOffer { weapon, price } in &all {
            assert_eq!(*price, if weapon.damage <= damage.start() + 5 { cheap } else { dear });
        }
        let weapons = || all.iter().map(|offer| offer.weapon);
        assert_eq!(weapons().map(|weapon| weapon.damage).collect::<BTreeSet<_>>(), damage.collect());
        assert_eq!(weapons().map(|weapon| weapon.attacks).collect::<BTreeSet<_>>(), (1..=4).collect());
        let names = ["machete", "stiletto", "katana", "karambit", "bayonet", "tomahawk", "balisong"];
        assert_eq!(BTreeSet::from_iter(ids(&game, weapons())), names.into());
    }
}

#[test]
fn a_token_buys_one_weapon_and_only_that_changes_the_stock() {
    let mut game = game("@.$>", "gold = 30");
    let before = offers(&game);
    assert_eq!(game.act(Command::Buy(0)), Err(Refusal::NoShopToken));
    game.walk("dd");
    assert_eq!(offers(&game), before);
    let WeaponOffer { weapon, price } = before[1];
    assert_eq!(game.act(Command::Buy(1)), Ok(vec![Event::Bought { item: weapon, price }]));
    let hero = &game.state.hero;
    assert_eq!((hero.gold, hero.shop_tokens, hero.weapon()), (30 - price, 0, Some(weapon)));
    assert_ne!(offers(&game), before);
}

#[test]
fn an_offer_that_is_too_dear_spends_nothing() {
    let mut game = game("@>", "gold = 9\nshop_tokens = 1");
    assert_eq!(game.act(Command::Buy(0)), Err(Refusal::TooDear { price: offers(&game)[0].price }));
    assert_eq!((game.state.hero.gold, game.state.hero.shop_tokens), (9, 1));
}

#[test]
fn buying_with_a_full_belt_puts_the_oldest_on_the_floor() {
    let mut game = game("@>", "gold = 12\nshop_tokens = 1\nweapons = ['club', 'pike', 'mace']");
    game.act(Command::Buy(2)).unwrap();
    assert_eq!(
        (&worn(&game)[..2], worn(&game).len(), underfoot(&game)),
        (&["pike", "mace"][..], 3, vec!["club"])
    );
}
