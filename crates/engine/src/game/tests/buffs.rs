//! Consumables, tiers, timed buffs and speed.

use super::*;

#[test]
fn a_tier_multiplies_healing_and_shows_in_the_name() {
    let mut game = game("@>", "hp = 1\nitems = [{ item = 'healing_draught', tier = 2 }, 'healing_draught']");
    let names: Vec<_> = game.state.hero.pack.iter().map(|item| item.name(&game.content.data)).collect();
    assert_eq!(names, ["Healing Draught (Tier 2)", "Healing Draught"]);
    for hp in [61, 91] {
        use_item(&mut game, "healing_draught").unwrap();
        assert_eq!(game.state.hero.hp, hp);
    }
}

#[test]
fn a_consumable_that_changes_nothing_is_kept() {
    let mut game = game("@>", "hp = 100\nitems = ['healing_draught', 'pebble', 'bomb']");
    for id in ["healing_draught", "pebble", "bomb"] {
        assert_eq!(use_item(&mut game, id), Err(Refusal::NoEffect(item(&game, id).def)));
    }
}

#[test]
fn buffs_overlap_round_down_once_and_leave_the_base() {
    let mut game = game("@>", "strength = 12\nitems = [{ item = 'damage_potion', count = 2 }, 'might']");
    let events = use_item(&mut game, "damage_potion").unwrap();
    let who = Who::Hero;
    let buff = game.state.hero.buffs[1].def;
    assert_eq!(
        events,
        [Event::Used(item(&game, "damage_potion")), Event::BuffStarted { who, buff, tier: 1 }]
    );
    assert_eq!(damage(&game), 25);
    use_item(&mut game, "damage_potion").unwrap();
    assert_eq!(damage(&game), 38, "17 x 1.5 x 1.5, where rounding twice would give 37");
    assert_eq!(wait(&mut game, 37), []);
    for left in [25, 17] {
        assert_eq!(wait(&mut game, 1), [Event::BuffEnded { who, buff, tier: 1 }]);
        assert_eq!(damage(&game), left);
    }
}

#[test]
fn a_tier_multiplies_only_the_part_of_a_multiplier_above_one() {
    let mut game = game("@>", "items = [{ item = 'damage_potion', tier = 2 }]");
    use_item(&mut game, "damage_potion").unwrap();
    assert_eq!(damage(&game), 20);
}

#[test]
fn a_fight_ages_buffs_by_ten_turns_once_it_is_over() {
    let mut game = game("d@d>", "items = ['damage_potion']");
    use_item(&mut game, "damage_potion").unwrap();
    game.walk("a");
    assert_eq!(game.state.hero.buffs[0].turns_left, Some(29));
    wait(&mut game, 28);
    let events = game.walk("d");
    assert_eq!(blows(&events), [15, -5, 15]);
    assert!(matches!(events.last(), Some(Event::BuffEnded { .. })));
}

#[test]
fn at_speed_two_monsters_and_timers_advance_once_for_two_steps() {
    let mut game = game("@.......t>", "items = [{ item = 'speed_potion', tier = 2 }]");
    use_item(&mut game, "speed_potion").unwrap();
    for (x, turns_left) in [(8, 40), (7, 39), (7, 39), (6, 38), (6, 38)] {
        assert_eq!(
            (game.state.level.monsters[0].pos.x, game.state.hero.buffs[0].turns_left),
            (x, Some(turns_left))
        );
        wait(&mut game, 1);
    }
}

#[test]
fn a_speed_potion_gives_three_steps_for_two() {
    let mut game = game("@>", "items = ['speed_potion']");
    use_item(&mut game, "speed_potion").unwrap();
    assert_eq!(wait(&mut game, 58), []);
    assert!(matches!(wait(&mut game, 1)[..], [Event::BuffEnded { .. }]));
}

#[test]
fn a_blast_hits_what_is_near_by_walking() {
    let mut game = Game::of(&modded("d|@.dd>\n[start]\nitems = ['bomb']", "[rules]\nblast_reach = 2"), 1);
    let bomb = item(&game, "bomb");
    let monster = kind(&game, "dummy");
    let pos = at(4, 0);
    let hit = Event::Hit { by: bomb, monster, pos, damage: 30, hp: 0 };
    let killed = Event::Killed { monster, pos, xp: 1, gold: 1, means: Means::Blast(bomb) };
    assert_eq!(use_item(&mut game, "bomb"), Ok(vec![Event::Used(bomb), hit, killed]));
}
