//! Rules, and the cells that they work with.

use super::*;
use crate::game::event::Feature;
use crate::game::rules::wiring::MOST_RUNS;
use crate::game::travel::trip::{Obstacle, Trip, TripPlan};
use crate::game::travel::{Avoid, Goal, route};

const LEGEND: &str = "[legend]
l = { fixture = 'lever' }
g = { fixture = 'gate' }
p = { terrain = 'plate' }
o = { fixture = 'boulder' }
r = { one_way = 'right' }
x = { tile = 'wall' }";
const FOLLOWER: &str = "follow = 9";
const LEFT: Command = Command::Move(Dir::Left);
const GATE_ON_A_PLATE: [&str; 2] =
    ["held = 'p'\ndo = [{ toggle = 'g' }]", "released = 'p'\ndo = [{ toggle = 'g' }]"];

fn text(map: &str, legend: &str, rules: &[&str]) -> String {
    let rules: String = rules.iter().map(|rule| format!("[[when]]\n{rule}\n")).collect();
    format!("{map}\n{LEGEND}\n{legend}\n{rules}")
}

/// `lines` are the further ones of the monster `m`.
fn wired(map: &str, rules: &[&str], lines: &str) -> Game {
    second(&text(map, "", rules), "hp = 50", &beast(lines))
}

fn is_open(game: &Game, x: i32, y: i32) -> bool {
    game.state.tile(at(x, y)).is_ground()
}

fn said(game: &Game, events: &[Event]) -> Vec<String> {
    let saying = |event: &Event| match *event {
        Event::Said { text, .. } => Some(game.content.data.story[text].to_owned()),
        _ => None,
    };
    events.iter().filter_map(saying).collect()
}

#[test]
fn a_lever_opens_a_gate_and_shuts_it_again() {
    let mut game = wired("|l@.g>|", &["use = 'l'\ndo = [{ toggle = 'g' }, { say = 'Chains.' }]"], "");
    let [lever, gate] = ["lever", "gate"].map(|id| game.content.data.lexicon.fixtures.find(id).unwrap());
    let events = game.walk("a");
    let used = Event::UsedFixture { fixture: lever, pos: at(1, 0), offer: None };
    let opened = Event::Changed { pos: at(4, 0), from: Feature::Fixture(gate), to: Feature::Floor };
    assert_eq!(events[..3], [used, Event::RuleRan(0), opened]);
    assert_eq!((said(&game, &events), events.len()), (vec!["Chains.".into()], 4));
    game.walk("ad");
    assert_eq!(game.act(RIGHT), Err(Refusal::Gate));
    game.walk("aaddd");
    assert_eq!(game.state.outcome, Outcome::Won);
}

#[test]
fn rules_run_in_the_order_written_and_each_sees_what_the_last_has_done() {
    let rules = [
        "use = 'l'\nflag = 'met'\ndo = [{ say = 'Again?' }]",
        "use = 'l'\nunless = 'met'\ndo = [{ say = 'Hello.' }, { set = 'met' }]",
        "use = 'l'\nflag = 'met'\nonce = true\ndo = [{ say = 'Once.' }]",
        "use = 'l'\nhas = 'iron_key'\ndo = [{ say = 'A key!' }, { clear = 'met' }]",
    ];
    let mut game = wired("|l@(>|", &rules, "");
    let mut pull = |keys| {
        let events = game.walk(keys);
        said(&game, &events).join(" ")
    };
    assert_eq!(
        [pull("a"), pull("a"), pull("daa"), pull("a")],
        ["Hello. Once.", "Again?", "Again? A key!", "Hello. A key!"]
    );
}

#[test]
fn a_choice_sets_off_only_its_own_rule() {
    let mut game = wired("|U@g>|", &["use = 'U'\nchoice = 2\ndo = [{ toggle = 'g' }]"], "");
    let mut other = game.clone();
    game.act(Command::Choose(Dir::Left, 1)).unwrap();
    other.act(Command::Choose(Dir::Left, 0)).unwrap();
    assert_eq!((is_open(&game, 3, 0), is_open(&other, 3, 0)), (true, false));
}

#[test]
fn a_kill_rule_waits_for_the_last_of_its_monsters_even_one_that_a_rule_placed() {
    let rules =
        ["use = 'l'\nonce = true\ndo = [{ place = 'u', as = 'm' }]", "kill = 'm'\ndo = [{ toggle = 'g' }]"];
    let mut game = wired("|l@mug>|", &rules, "");
    game.walk("ad");
    assert!(!is_open(&game, 5, 0));
    game.walk("dd");
    assert!(is_open(&game, 5, 0));
}

#[test]
fn plates_are_held_by_the_hero_a_boulder_or_a_monster_and_only_all_together() {
    let mut game = wired("|@op|\n|p.g>", &GATE_ON_A_PLATE, "");
    game.walk("d");
    assert!(!is_open(&game, 3, 1));
    game.walk("as");
    assert!(is_open(&game, 3, 1));
    game.walk("d");
    assert!(!is_open(&game, 3, 1));

    let mut game = wired("|mp.@g>|", &GATE_ON_A_PLATE, FOLLOWER);
    wait(&mut game, 1);
    assert!(is_open(&game, 5, 0));
    wait(&mut game, 1);
    assert!(!is_open(&game, 5, 0));
}

#[test]
fn a_plate_stays_held_as_the_hero_follows_a_boulder_over_it() {
    let mut game = wired("|@op.|g>", &GATE_ON_A_PLATE, "");
    game.walk("d");
    assert_eq!(game.walk("d").len(), 1);
    assert!(is_open(&game, 6, 0));
}

#[test]
fn a_change_that_would_bury_someone_waits_and_a_second_toggle_calls_it_off() {
    let rules = ["arrive = true\ndo = [{ toggle = 'g' }]", "use = 'l'\ndo = [{ toggle = 'g' }]"];
    let mut game = wired("|@gl|>", &rules, "");
    game.walk("dd");
    assert!(is_open(&game, 2, 0));
    let mut again = game.clone();
    game.walk("a");
    again.walk("da");
    assert_eq!((is_open(&game, 2, 0), is_open(&again, 2, 0)), (false, true));
}

#[test]
fn a_cell_gets_what_a_glyph_places_and_loses_what_it_had() {
    let rules = ["use = 'l'\ndo = [{ place = 'x', as = '(' }, { place = '!', as = '|' }, { toggle = 'm' }]"];
    let mut game = wired("|l@x!m>|", &rules, "");
    game.walk("ad");
    assert_eq!((game.state.hero.keys.len(), game.state.level.loose.all().len()), (1, 0));
    assert_eq!((game.act(RIGHT), game.state.level.monsters.len()), (Err(Refusal::Wall), 0));
}

#[test]
fn a_boulder_rolls_only_onto_free_ground_and_stops_a_covered_line() {
    for map in ["|@o|>", "|@oo.>", "|@om.>", "|@o>", "|@o~.>"] {
        assert_eq!(wired(map, &[], "").act(RIGHT), Err(Refusal::BoulderStuck), "{map}");
    }
    assert_eq!(wired("|>.ro@|", &[], "").act(LEFT), Err(Refusal::BoulderStuck));
    let mut game = wired("|.@o..m>", &[], "covers = { hurt = 7, line = 9 }");
    game.walk("d");
    assert_eq!((game.state.hero.pos, game.state.hero.hp, is_open(&game, 4, 0)), (at(3, 0), 50, false));
}

#[test]
fn nobody_steps_onto_or_off_a_one_way_cell_against_it() {
    let mut game = wired("|@r.>|\n|-.-|", &[], "");
    game.walk("d");
    assert_eq!(game.act(LEFT), Err(Refusal::OneWay));
    game.walk("swd");
    assert_eq!(game.act(LEFT), Err(Refusal::OneWay));
    let mut game = wired("|@.r.m>|", &[], FOLLOWER);
    wait(&mut game, 3);
    assert_eq!(game.state.level.monsters[0].pos, at(4, 0));
}

#[test]
fn a_portal_leads_once_and_only_to_free_ground() {
    let level = |map| text(map, "a = { portal = 'b' }\nb = { portal = 'a' }\nc = { portal = 'm' }", &[]);
    let mut game = second(&level("|c@a|b.m>|"), "", &beast(""));
    assert_eq!(game.act(LEFT), Err(Refusal::PortalBlocked));
    assert_eq!((game.walk("d"), game.state.hero.pos), (vec![Event::Teleported(at(5, 0))], at(5, 0)));
    game.walk("da");
    assert_eq!(game.state.hero.pos, at(3, 0));
}

#[test]
fn rules_that_set_each_other_off_come_to_an_end() {
    let rules = ["enter = 'u'\ndo = [{ teleport = 'v' }]", "enter = 'v'\ndo = [{ teleport = 'u' }]"];
    let events = wired("|@u|v>|", &rules, "").walk("d");
    assert_eq!(
        events.iter().filter(|event| matches!(event, Event::RuleRan(_))).count() as u32,
        2 * MOST_RUNS
    );
}

#[test]
fn no_rule_kills_unasked_even_by_a_plate_that_is_left_a_follower_or_the_stairs() {
    let mut left = wired("|@p.>|", &["released = 'p'\ndo = [{ hurt = 50 }]"], "");
    left.walk("d");
    let followed = wired("|mp..@.>|", &["held = 'p'\ndo = [{ hurt = 50 }]"], FOLLOWER);
    let below = raised(campaign(&["|@>|", "|@>|\n[[when]]\narrive = true\ndo = [{ hurt = 999 }]"], ""));
    for mut game in [left, followed, below] {
        assert_eq!(game.act(RIGHT), Err(Refusal::Fatal));
        assert!(forecast(&game, RIGHT).is_fatal());
        game.act(Command::Attack(Dir::Right)).unwrap();
        assert!(matches!(game.state.outcome, Outcome::Died(_)));
    }
}

#[test]
fn flags_cross_levels_and_the_hooks_of_data_set_them_and_speak() {
    let below = text("|@g>|", "", &["arrive = true\nflag = 'freed'\ndo = [{ toggle = 'g' }]"]);
    let mut game =
        raised(campaign(&["|m@>|", &below], &beast("on_death = [{ say = 'Free!', set = 'freed' }]")));
    let mut other = game.clone();
    let events = game.walk("a");
    assert_eq!(said(&game, &events), ["Free!"]);
    game.walk("d");
    other.walk("d");
    assert_eq!((is_open(&game, 2, 0), is_open(&other, 2, 0)), (true, false));
}

#[test]
fn a_price_rises_with_each_use_of_any_fixture_of_its_id() {
    let shop = "[fixtures.shop]\nname = 'Shop'\nglyph = 's'\nuses = 0\ncosts = { item = 'gold', count = 20, rises = 10 }";
    let mut game = second("|s@s|>", "gold = 89", shop);
    game.walk("ad");
    assert_eq!(game.state.hero.gold, 39);
    assert!(matches!(game.act(LEFT), Err(Refusal::CannotPay(price)) if price.item.unwrap().1 == 40));
}

#[test]
fn a_campaigns_own_gate_is_still_found_by_its_name() {
    let own = "[fixtures.portcullis]\nname = 'Gate'\ncosts = { hp = 5 }";
    let mut game = second("|@g>|\n[legend]\ng = { fixture = 'gate' }", "hp = 50", own);
    game.walk("ddd");
    assert_eq!((game.state.outcome, game.state.hero.hp), (Outcome::Won, 45));
}

#[test]
fn a_free_walk_keeps_off_all_wiring_and_a_trip_goes_through_it_at_its_true_price() {
    let rule = ["enter = 'p'\ndo = [{ hurt = 4 }]"];
    for (map, lost) in [("|@p.>|", 4), ("|@r.>|", 0), ("|@a|u:>|", 10), ("|@r:a|up>|", 14)] {
        let rules = if map.contains('p') { &rule[..] } else { &[] };
        let game =
            second(&text(map, if map.contains('a') { "a = { portal = 'u' }" } else { "" }, rules), "", "");
        assert_eq!(route(&game.state, &game.content.data, Goal::Stairs, Avoid::Costs), None, "{map}");
        let stairs = game.content.level(0).unwrap().stairs[0];
        let trip = Trip::of(&TripPlan::to(stairs), &game.state, &game.content);
        assert_eq!((trip.after.outcome, trip.forecast.hp_lost()), (Outcome::Won, lost), "{map}");
    }
    let game = wired("|@o..>|", &[], "");
    let trip = Trip::of(&TripPlan::to(at(5, 0)), &game.state, &game.content);
    assert_eq!((trip.obstacle, trip.commands), (Some(Obstacle::InTheWay(at(2, 0))), Vec::new()));
}

#[test]
fn a_boulder_is_sent_round_a_corner_but_not_out_of_one() {
    let game = wired("|....|\n|@o..|\n|..p.g>", &GATE_ON_A_PLATE, "");
    let send = |from: &Game, boulder, to| {
        let trip =
            Trip::of(&TripPlan { send_to: Some(to), ..TripPlan::to(boulder) }, &from.state, &from.content);
        (trip.obstacle, Game { state: trip.after, ..from.clone() })
    };
    let (obstacle, sent) = send(&game, at(2, 1), at(3, 2));
    assert_eq!((obstacle, is_open(&sent, 5, 2)), (None, true));
    let (_, cornered) = send(&game, at(2, 1), at(1, 0));
    assert_eq!(send(&cornered, at(1, 0), at(3, 2)).0, Some(Obstacle::CannotSend));
}
