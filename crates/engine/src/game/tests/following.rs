//! Which monsters move, and where to.

use super::*;

fn after_waiting(map: &str, turns: u32) -> Vec<Pos> {
    let mut game = game(map, "");
    assert_eq!(wait(&mut game, turns), [], "monsters never start a fight");
    game.state.level.monsters.iter().map(|monster| monster.pos).collect()
}

#[test]
fn a_monster_follows_when_at_most_its_distance_of_cells_lie_between() {
    for (glyph, follow) in [('G', 5), ('Z', 4), ('S', 3), ('O', 3)] {
        let map = |between: i32| format!("@{}{glyph}>", ".".repeat(between as usize));
        assert_eq!(after_waiting(&map(follow), 1), [at(follow, 0)]);
        assert_eq!(after_waiting(&map(follow + 1), 1), [at(follow + 2, 0)]);
    }
}

#[test]
fn the_distance_is_that_of_the_walk() {
    assert_eq!(after_waiting("@|O>\n...", 1), [at(2, 1)]);
    assert_eq!(after_waiting("@|O>\n.|.\n...", 1), [at(2, 0)]);
}

#[test]
fn ties_go_up_down_left_right() {
    assert_eq!(after_waiting("@.>\n.G", 1), [at(1, 0)]);
    assert_eq!(after_waiting(".G>\n@.", 1), [at(1, 1)]);
    assert_eq!(after_waiting(".@.>\n.-.\n.G.", 1), [at(0, 2)]);
}

#[test]
fn monsters_move_in_reading_order_and_never_share_a_cell() {
    assert_eq!(after_waiting("@..GG>", 1), [at(2, 0), at(3, 0)]);
    assert_eq!(after_waiting("GG..@>", 1), [at(0, 0), at(2, 0)]);
    assert_eq!(after_waiting("@..GG>", 9), [at(1, 0), at(2, 0)]);
}

#[test]
fn a_monster_keeps_off_the_stairs() {
    assert_eq!(after_waiting("@>G", 3), [at(2, 0)]);
    assert_eq!(after_waiting("@>G\n...", 1), [at(2, 1)]);
}

#[test]
fn monsters_move_after_the_hero() {
    let mut game = game("@.....Z>", "");
    game.walk("d");
    assert_eq!(game.state.level.monsters[0].pos, at(5, 0));
}

#[test]
fn a_monster_with_the_habit_wields_what_it_steps_on_and_its_corpse_gives_it_back() {
    let mut game = game("@1*t>\n[legend]\n1 = { weapon = 'Pike', damage = 17, attacks = 3 }", "");
    let who = Who::Monster(kind(&game, "thief"));
    let pike = game.state.level.loose.all()[0].item;
    let gold = item(&game, "gold");
    let picked = |item, x| Event::PickedUp { who, item, pos: at(x, 0) };
    assert_eq!(wait(&mut game, 2), [picked(gold, 2), picked(pike, 1)]);
    assert_eq!(blows(&game.walk("d")), [10, -17, 10]);
    assert_eq!(game.state.level.stashes[0].items, [pike, gold]);
}
