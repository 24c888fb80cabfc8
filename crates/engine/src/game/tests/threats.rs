//! What monsters do beyond their blows: covered cells, auras, deaths and phases.

use super::*;

fn monster(game: &Game, id: &str) -> Origin {
    Origin::Monster(kind(game, id))
}

#[test]
fn cells_next_to_a_halberdier_cost_hp_until_it_is_dead() {
    let mut game = second("@...>\n--H--", "strength = 80", "");
    assert_eq!(game.walk("d"), []);
    assert_eq!(forecast(&game, RIGHT).hp_after, 40);
    assert_eq!(game.walk("d"), [hurt(monster(&game, "halberdier"), 10, 40)]);
    assert_eq!(wait(&mut game, 1), []);
    assert_eq!(game.walk("sad"), []);
}

#[test]
fn a_line_has_a_length_crosses_water_and_stops_at_walls_and_fixtures() {
    let cost = |map: &str| 50 - forecast(&second(map, "", ""), RIGHT).hp_after;
    let maps = [">@......A", ">@.......A", ">@.~A", ">@.|A", ">@.DA", ">@..\n...A", "..A\n>@.A"];
    assert_eq!(maps.map(cost), [8, 0, 8, 0, 0, 0, 16]);
}

#[test]
fn an_aura_shields_others_in_reach_and_counts_once_for_a_kind() {
    let first_blow = |map: &str| blows(&second(map, "strength = 20", "").walk("d"))[0];
    assert_eq!([">@d...W", ">@d....W", ">@dWW", ">@W", ">@WW"].map(first_blow), [12, 20, 12, 20, 12]);
    let mut game = second(">W@d", "strength = 30", "");
    assert_eq!(forecast(&game, RIGHT).hp_after, 45);
    game.walk("a");
    assert_eq!(blows(&game.walk("d")), [30]);
}

#[test]
fn an_aura_without_a_reach_lends_its_hooks_to_the_whole_level() {
    let map = format!(">@d{}m", ".".repeat(40));
    let mut game = second(&map, "", &beast("aura = { on_hurt = [{ add = { strength = 2 } }] }"));
    let foreseen = Encounter::new(&game.state, 0, &game.content.data).forecast(&game.state.hero);
    assert_eq!(blows(&game.walk("d")), [10, -7, 10, -9, 10]);
    assert_eq!(foreseen.hp_after, 34);
}

#[test]
fn a_burst_hurts_hero_and_neighbours_and_leaves_its_terrain() {
    let mut game = second(">@Fd", "strength = 30", "");
    let by = monster(&game, "firebug");
    let monster = kind(&game, "dummy");
    let terrain = game.content.data.lexicon.terrain.find("embers").unwrap();
    let splashed = Event::Splashed { by, monster, pos: at(3, 0), damage: 20, hp: 10 };
    let left = Event::LeftTerrain { terrain, pos: at(2, 0) };
    assert_eq!(after_the_kill(&game.walk("d")), [hurt(by, 20, 30), splashed, left]);
}

#[test]
fn a_won_fight_whose_burst_would_kill_is_fatal() {
    let mut game = second(">@F", "strength = 30\nhp = 20", "");
    let by = monster(&game, "firebug");
    assert_eq!(game.act(RIGHT), Err(Refusal::Fatal));
    let events = game.act(Command::Attack(Dir::Right)).unwrap();
    assert_eq!(after_the_kill(&events), [hurt(by, 20, 0), Event::Died { by, hp: 0 }]);
}

#[test]
fn a_chain_of_bursts_is_foreseen_to_its_end() {
    let mut game =
        second(&format!(">@{}", "m".repeat(30)), "strength = 20", &beast("on_death = [{ burst = 20 }]"));
    assert_eq!(forecast(&game, RIGHT).killed.len(), 30);
    game.walk("d");
    assert_eq!((game.state.level.monsters.len(), game.state.hero.hp), (0, 30));
}

#[test]
fn a_jelly_splits_onto_the_nearest_free_cells() {
    let mut game = second(">@Jd.", "strength = 60", "");
    let spawned = [2, 4].map(|x| Event::Spawned { monster: kind(&game, "blob"), pos: at(x, 0) });
    assert_eq!(after_the_kill(&game.walk("d")), spawned);
}

#[test]
fn a_death_may_leave_an_item() {
    let mut game = second(">@m", "", &beast("on_death = [{ leave = { item = 'iron_key', count = 2 } }]"));
    let item = item(&game, "iron_key").times(2);
    assert_eq!(after_the_kill(&game.walk("d")), [Event::LeftItem { item, pos: at(2, 0) }]);
    game.walk("d");
    assert_eq!(game.state.hero.keys, [item]);
}

#[test]
fn a_phase_begins_once_and_not_on_a_killing_blow() {
    let phases = beast("phases = [{ at_hp = 10, heal = 10, add = { blows = 1 } }]");
    let mut game = second(">@m", "", &phases);
    let began = Event::PhaseBegan { monster: kind(&game, "beast"), at_hp: 10 };
    let events = game.walk("d");
    assert_eq!((blows(&events), &events[2]), (vec![10, -5, -5, 10, -5, -5, 10], &began));
    assert!(!second(">@m", "strength = 20", &phases).walk("d").contains(&began));
    let mut game = second(">@.m", "items = ['longbow']", &phases);
    assert!(game.act(Command::Shoot(Dir::Right)).unwrap().contains(&began));
}

#[test]
fn a_monster_that_does_not_follow_stays_when_shot_but_only_in_the_second_edition() {
    let map = ">@...d";
    let start = "items = ['longbow']";
    for (mut game, x) in [(game(map, start), 4), (second(map, start, ""), 5)] {
        game.act(Command::Shoot(Dir::Right)).unwrap();
        assert_eq!(game.state.level.monsters[0].pos, at(x, 0));
    }
}

#[test]
fn a_forecast_knows_of_a_follower_far_away() {
    let game = second(&format!(">@{}m", ".".repeat(30)), "items = ['mail']", &beast("follow = 40"));
    let take_off = Command::Use(holding(&game, "mail"));
    assert_eq!(Forecast::of_command(&game.state, &game.content, take_off), Err(Refusal::Followed));
}

#[test]
fn a_monster_does_not_die_of_what_it_picks_up() {
    let items = "[items.robe]\nname = 'Robe'\nkind = 'equipment'\nslot = 'body'\nglyph = '1'\n\
        on_equip = [{ equip = 'curse' }, { equip = 'spark' }]\n\
        [items.curse]\nname = 'Curse'\nkind = 'equipment'\nslot = 'charm'\non_unequip = [{ hurt = 50 }]";
    let mut game = second(">@.1t", "", items);
    wait(&mut game, 1);
    assert_eq!(game.state.level.monsters[0].hp, 1);
}
