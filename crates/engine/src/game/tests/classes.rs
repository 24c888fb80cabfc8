//! What classes are made of: kits, abilities and milestones, and the rules that a campaign with them sets.

use super::*;
use crate::game::rules::shop;

/// A hero with a club of one attack, 5 gold and an ability with these further fields.
fn with_ability(fields: &str) -> Game {
    let data = format!(
        "[hero]\ngold = 5\nitems = ['knack', {{ item = 'club', damage = 10, attacks = 1 }}]\n\
         [items]\nknack = {{ name = 'Knack', kind = 'ability', {fields} }}"
    );
    raised(modded("@>", &data))
}

#[test]
fn an_ability_is_paid_for_and_kept() {
    let mut game = with_ability("costs = { item = 'gold', count = 3 }, on_use = [{ heal = 7 }]");
    let knack = item(&game, "knack");
    let by = origin(&game, "knack");
    let healed = Event::Healed { who: Who::Hero, by, amount: 7, hp: 57, fully: false };
    let paid = Event::Paid(item(&game, "gold").times(3));
    assert_eq!(use_item(&mut game, "knack"), Ok(vec![Event::Invoked(knack.def), paid, healed]));
    assert!(matches!(use_item(&mut game, "knack"), Err(Refusal::CannotPay(_))));
    assert_eq!(game.act(Command::Drop(holding(&game, "knack"))), Err(Refusal::Innate));
    assert_eq!((game.state.hero.gold, game.state.turn, game.state.tally.potions_drunk), (2, 1, 0));
}

#[test]
fn an_ability_that_would_do_nothing_costs_nothing() {
    let mut game = with_ability("costs = { item = 'gold', count = 1 }, gives = ['bow']");
    use_item(&mut game, "knack").unwrap();
    let before = game.state.clone();
    assert_eq!(use_item(&mut game, "knack"), Err(Refusal::NoEffect(item(&game, "knack").def)));
    assert_eq!((&game.state, worn(&game)), (&before, vec!["club", "bow"]));
}

#[test]
fn an_ability_can_break_the_weapon_that_pays_for_it() {
    let mut game = with_ability("costs = { attacks = 1 }, gives = ['bow']");
    use_item(&mut game, "knack").unwrap();
    assert_eq!((worn(&game), game.state.tally.weapons_broken), (vec!["bow"], 1));
}

#[test]
fn a_start_table_replaces_the_kit() {
    assert_eq!(worn(&second("@>", "hp = 9", "hero.items = ['club']")), [""; 0]);
}

#[test]
fn each_milestone_runs_its_own_hook() {
    let hooks =
        "xp = 70\n[hero]\non_level = [{ gold = 1 }]\non_break = [{ gold = 10 }]\non_drink = [{ gold = 100 }]";
    let start = |attacks| {
        format!("items = ['healing_draught']\nweapons = [{{ weapon = 'club', attacks = {attacks} }}]")
    };
    for (attacks, gold) in [(2, 1), (1, 11)] {
        let mut game = second(">@m", &start(attacks), &beast(hooks));
        game.walk("d");
        assert_eq!(game.state.hero.gold, gold);
        use_item(&mut game, "healing_draught").unwrap();
        assert_eq!(game.state.hero.gold, gold + 100);
    }
}

#[test]
fn a_level_up_heals_to_the_new_most() {
    let mut game = second(">@m", "", &beast("xp = 70\n[hero]\non_level = [{ heal = 'full' }]"));
    game.walk("d");
    assert_eq!(game.state.hero.hp, 110);
}

#[test]
fn strength_counts_with_a_weapon_by_its_share() {
    let start = "weapons = [{ weapon = 'club', damage = 12, attacks = 1 }]";
    let with = |share| damage(&second("@>", start, &format!("rules.armed_strength = {share}")));
    assert_eq!([0, 55, 100].map(with), [12, 17, 22]);
}

#[test]
fn monsters_grow_with_depth_and_so_do_their_armour_and_cap() {
    let rules = "add = { armour = 4, cap = 10 }\n[rules]\nhp_growth = 50\nstrength_growth = 20\nstrength_per_depth = 0";
    let game = second(">@m", "depth = 3", &beast(rules));
    let monster = &game.state.level.monsters[0];
    let data = &game.content.data;
    let stats = [Stat::Armour, Stat::Cap].map(|stat| monster.stat(stat, 0, data));
    assert_eq!((monster.hp, monster.strength(data), stats), (45, 7, [9, 22]));
}

#[test]
fn a_buff_that_may_not_overlap_keeps_the_second_potion() {
    let mut game =
        second("@>", "items = [{ item = 'damage_potion', count = 2 }]", "rules.buffs_overlap = false");
    use_item(&mut game, "damage_potion").unwrap();
    assert_eq!(
        use_item(&mut game, "damage_potion"),
        Err(Refusal::NoEffect(item(&game, "damage_potion").def))
    );
    assert_eq!(damage(&game), 15);
}

#[test]
fn a_menu_without_repeats_offers_each_kind_once() {
    for seed in 0..20 {
        let mut game = second("@>", "", "shop.repeats = false");
        game.state.seed = seed;
        let mut kinds = std::collections::BTreeSet::new();
        for purchases in 0..2 {
            game.state.purchases = purchases;
            kinds.extend(shop::stock(&game.state, &game.content.data).iter().map(|offer| offer.weapon.def));
        }
        assert_eq!(kinds.len(), 6, "seed {seed}");
    }
}
