//! Mods that are legal but absurd still give fights that end and numbers that fit.

use super::*;
use crate::content::toml::LARGEST;
use crate::game::rules::effects::MOST_BUFFS;

fn fight(start: &str, mod_text: &str) -> (Game, Vec<Event>) {
    let mut game = Game::of(&modded(&format!("d@d>\n[start]\n{start}"), mod_text), 1);
    let events = game.act(Command::Attack(Dir::Right)).unwrap();
    (game, events)
}

#[test]
fn multiplied_hp_stops_at_the_ceiling() {
    let giant = "[monsters.dummy]\nhp = 100000\nstrength = 0\nmultiply = { max_hp = 100 }";
    let (game, events) = fight("hp = 100000\nstrength = 1", giant);
    assert_eq!((blows(&events).len(), game.state.hero.hp), (2 * LARGEST as usize - 1, 1));
}

#[test]
fn a_fight_ends_although_both_sides_heal_fully() {
    let healers =
        "[monsters.dummy]\non_hurt = [{ heal = 'full' }]\n[items.thorns]\non_hurt = [{ heal = 'full' }]";
    let (game, events) = fight("items = ['thorns']", healers);
    assert_eq!((blows(&events).len(), game.state.level.monsters.len()), (2 * 100 + 5, 1));
}

#[test]
fn buffs_from_hooks_stop_piling_up() {
    let row = "{ multiply = { harm = 0.999, xp = 100, gold = 100, speed = 100 } },".repeat(16);
    let pile = format!("[monsters.dummy]\nhp = 100000\n[items.thorns]\non_hurt = [{row}]");
    let (mut game, _) = fight("hp = 100000\nitems = ['thorns']", &pile);
    game.walk("a");
    assert_eq!((game.state.hero.buffs.len(), game.state.level.monsters.len()), (MOST_BUFFS, 0));
}

#[test]
fn a_hero_without_speed_still_acts() {
    let frozen = "[items.haste]\non_use = [{ multiply = { speed = 0 }, turns = 25 }]";
    let mut game = Game::of(&modded("@>\n[start]\nitems = ['haste']", frozen), 1);
    use_item(&mut game, "haste").unwrap();
    assert_eq!(game.state.hero.buffs[0].turns_left, Some(15));
}
