//! Doors, bars, cracked walls, traders, altars, anvils, shrines and signs.

use super::*;
use crate::content::defs::fixture::Price;
use crate::content::defs::lexicon::FixtureId;

const TWO_WEAPONS: &str = "weapons = [{ weapon = 'Pike', damage = 10, attacks = 3 }, { weapon = 'Maul', damage = 25, attacks = 2 }]";

fn fixture(game: &Game, id: &str) -> FixtureId {
    game.content.data.lexicon.fixtures.find(id).expect("a known fixture")
}

/// The use of a fixture in the second cell, and the origin of what it does.
fn used(game: &Game, id: &str, offer: Option<usize>) -> (Event, Origin) {
    let fixture = fixture(game, id);
    (Event::UsedFixture { fixture, pos: at(1, 0), offer }, Origin::Fixture(fixture))
}

fn choose(game: &mut Game, offer: usize) -> Result<Vec<Event>, Refusal> {
    game.act(Command::Choose(Dir::Right, offer))
}

#[test]
fn a_door_takes_a_key_and_a_turn_and_is_then_floor() {
    let mut game = second("@DD>", "items = ['iron_key']", "");
    let key = item(&game, "iron_key");
    assert_eq!(game.walk("d"), [used(&game, "iron_door", None).0, Event::Paid(key)]);
    assert_eq!((game.state.hero.pos, game.state.turn, game.state.hero.keys.len()), (at(0, 0), 1, 0));
    assert_eq!(game.walk("d"), []);
    let price = Price { item: Some((key.def, 1)), ..Price::default() };
    assert_eq!(game.act(RIGHT), Err(Refusal::CannotPay(price)));
}

#[test]
fn bars_count_their_guards_however_far_and_open_with_the_last() {
    let far = ".".repeat(30);
    let legend = "[legend]\n1 = { fixture = 'bars', guards = 'dq' }";
    let mut game = second(&format!(">1@d{far}qa\n{legend}"), "strength = 30", "");
    assert_eq!(game.act(Command::Move(Dir::Left)), Err(Refusal::Guarded { guards_left: 2 }));
    assert_eq!(after_the_kill(&game.walk("d")), []);
    assert_eq!(game.act(Command::Move(Dir::Left)), Err(Refusal::Guarded { guards_left: 1 }));
    let opened = Event::FixtureOpened { fixture: fixture(&game, "bars"), pos: at(1, 0) };
    assert_eq!(after_the_kill(&game.walk(&"d".repeat(32))), [opened]);
    assert!(game.state.tile(at(1, 0)).is_ground());
}

#[test]
fn a_cracked_wall_costs_an_attack_and_may_break_the_weapon() {
    let mut game = second("@XX>", "weapons = [{ weapon = 'Pike', damage = 10, attacks = 1 }]", "");
    let (used, by) = used(&game, "cracked_wall", None);
    let pike = game.state.hero.weapon().unwrap();
    let weapon = Item { attacks: 0, ..pike };
    assert_eq!(game.walk("d"), [used, Event::Worn { by, weapon }, Event::WeaponBroke(weapon)]);
    game.walk("d");
    assert_eq!(game.act(RIGHT), Err(Refusal::CannotPay(Price { attacks: 1, ..Price::default() })));
}

#[test]
fn a_trader_needs_a_choice_and_trades_while_the_gold_lasts() {
    let mut game = second("@P>", "gold = 25", "");
    let gold = item(&game, "gold");
    let key = item(&game, "iron_key");
    assert_eq!(game.act(RIGHT), Err(Refusal::MustChoose));
    assert_eq!(choose(&mut game, 2), Err(Refusal::NoSuchItem));
    assert_eq!(game.act(Command::Choose(Dir::Left, 0)), Err(Refusal::OutOfReach));
    let trade = vec![used(&game, "pedlar", Some(0)).0, Event::Paid(gold.times(10)), Event::Received(key)];
    assert_eq!([choose(&mut game, 0), choose(&mut game, 0)], [Ok(trade.clone()), Ok(trade)]);
    assert!(matches!(choose(&mut game, 0), Err(Refusal::CannotPay(_))));
    assert_eq!((game.state.hero.gold, &game.state.hero.keys[..]), (5, &[key.times(2)][..]));
}

#[test]
fn a_gift_without_room_lies_underfoot_and_a_loadout_without_room_does_so_silently() {
    let gift = "[fixtures.gift]\nname = 'Gift'\nglyph = 'g'\ngives = ['bomb']";
    let mut game = second("@g>", "items = [{ item = 'pebble', count = 24 }, 'mail', 'thorns']", gift);
    assert!(!game.history[0].iter().any(|event| matches!(event, Event::LeftLying(_))));
    assert_eq!(game.walk("d"), [used(&game, "gift", None).0, Event::LeftLying(item(&game, "bomb"))]);
    assert_eq!(underfoot(&game), ["bomb", "thorns"]);
}

#[test]
fn an_altar_takes_its_price_in_full_but_never_the_last_hp() {
    let mut game = second("@__>", "", "[hero]\nmultiply = { harm = 0.5 }");
    let (used, by) = used(&game, "altar", None);
    assert_eq!(game.walk("d"), [used, hurt(by, 25, 25), gained(by, Stat::Damage, 3)]);
    game.walk("d");
    for command in [RIGHT, Command::Attack(Dir::Right)] {
        assert_eq!(game.act(command), Err(Refusal::CannotPay(Price { hp: 25, ..Price::default() })));
    }
    assert_eq!(damage(&game), 13);
}

#[test]
fn an_anvil_merges_the_better_damage_and_all_the_attacks() {
    let mut game = second("@NN>", TWO_WEAPONS, "");
    let [pike, absorbed] = [0, 1].map(|at| game.state.hero.worn[at].item);
    let weapon = Item { damage: 25, attacks: 5, ..pike };
    let merged = vec![used(&game, "anvil", Some(1)).0, Event::Merged { weapon, absorbed }];
    assert_eq!(choose(&mut game, 1), Ok(merged));
    assert_eq!((game.state.hero.weapon(), game.state.hero.worn.len()), (Some(weapon), 1));
    game.walk("d");
    assert_eq!(choose(&mut game, 1), Err(Refusal::NoSecondWeapon));
}

#[test]
fn an_anvil_melts_a_weapon_into_a_lasting_stat() {
    let mut game = second("@N>", TWO_WEAPONS, "");
    let (used, by) = used(&game, "anvil", Some(2));
    let pike = game.state.hero.weapon().unwrap();
    assert_eq!(choose(&mut game, 2), Ok(vec![used, Event::Melted(pike), gained(by, Stat::Damage, 3)]));
    assert_eq!(damage(&game), 28);
    assert_eq!(choose(&mut second("@N>", "", ""), 2), Err(Refusal::NoWeapon));
}

#[test]
fn a_shrine_grants_one_of_its_choices_and_is_gone() {
    let mut game = second("@U>", "", "");
    let (used, by) = used(&game, "shrine", Some(2));
    let healed = Event::Healed { who: Who::Hero, by, amount: 70, hp: 120, fully: true };
    assert_eq!(choose(&mut game, 2), Ok(vec![used, gained(by, Stat::MaxHp, 20), healed]));
    assert_eq!(choose(&mut game, 0), Err(Refusal::OutOfReach));
}

#[test]
fn a_sign_stands_for_as_many_uses_as_it_has() {
    for (uses, readings) in [("", 1), ("uses = 3", 3), ("uses = 0", 10)] {
        let sign = format!("[fixtures.sign]\nname = 'Sign'\nglyph = 's'\ntext = 'Beware.'\n{uses}");
        let mut game = second("@s>", "", &sign);
        let read = [used(&game, "sign", None).0];
        assert_eq!((0..10).take_while(|_| game.walk("d") == read).count(), readings);
    }
}

#[test]
fn a_fixture_that_would_kill_needs_an_attack() {
    let mut game = second("@i>", "", "[fixtures.idol]\nname = 'Idol'\nglyph = 'i'\non_use = [{ hurt = 50 }]");
    let (used, by) = used(&game, "idol", None);
    assert_eq!(game.act(RIGHT), Err(Refusal::Fatal));
    assert_eq!(
        game.act(Command::Attack(Dir::Right)),
        Ok(vec![used, hurt(by, 50, 0), Event::Died { by, hp: 0 }])
    );
}

#[test]
fn a_price_may_not_break_the_weapon_that_is_to_be_worked_on() {
    let forge =
        "[fixtures.forge]\nname = 'Forge'\nglyph = 'f'\ncosts = { attacks = 1 }\non_use = [{ merge = true }]";
    let axe = "{ weapon = 'Axe', damage = 9, attacks = 1 }";
    let mut game = second("@f>", &format!("weapons = [{axe}, {axe}]"), forge);
    assert!(matches!(game.act(RIGHT), Err(Refusal::CannotPay(_))));
}
