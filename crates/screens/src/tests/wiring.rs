//! Levers, plates, boulders and speech, as the player sees them.

use super::Player;
use engine::base::position::Pos;
use engine::game::state::Outcome;
use engine::game::testing::second_edition;

const LODGE: &str = "\
------------
|.......|..|
|l@.o...g.>|
|.....p.|..|
|.......|..|
------------
[legend]
l = { fixture = 'lever' }
g = { fixture = 'gate' }
o = { fixture = 'boulder' }
p = { terrain = 'plate' }
[[when]]
use = 'l'
do = [{ hurt = 7 }, { toggle = 'g' }]
[[when]]
held = 'p'
do = [{ toggle = 'g' }]
[[when]]
released = 'p'
do = [{ toggle = 'g' }]";

fn on(level: &str) -> Player {
    let mut player = Player::of(second_edition(level, ""), 1);
    player.resize(80, 24);
    player
}

#[test]
fn a_lever_tells_what_it_does_before_it_is_pulled() {
    let mut player = on(LODGE);
    player.sees("Left, Lever: −7 HP (50→43)").sees("opens the Gate");
    insta::assert_snapshot!("look_at_a_lever", player.keys("xa").screen());
    let gate = player.find("=.>");
    assert!(player.cells()[gate].modifier.contains(ratatui::style::Modifier::UNDERLINED));
    player.keys("<Esc>a").sees("¦").sees("shuts the Gate");
    assert_eq!(player.state().hero.hp, 43);
}

#[test]
fn a_boulder_is_sent_round_a_corner_to_a_plate() {
    let mut player = on(LODGE);
    player.keys("xdd<Enter>").sees("Boulder").keys("<Enter><Tab>");
    insta::assert_snapshot!("send_a_boulder", player.screen());
    let state = player.keys("<Enter>").state();
    assert!(state.level.fixtures.contains_key(&Pos::new(6, 3)) && state.tile(Pos::new(8, 2)).is_ground());
    assert_eq!(player.keys(">").state().outcome, Outcome::Won);
}

#[test]
fn a_walk_that_was_not_priced_sets_off_nothing() {
    let level = "|@e*o*>|\n[legend]\ne = { tile = 'floor' }\no = { fixture = 'boulder' }\n\
                 [[when]]\nenter = 'e'\ndo = [{ set = 'seen' }]";
    let mut player = on(level);
    player.sees("@×*0");
    assert_eq!(player.keys("o>").state().turn, 0);
}

#[test]
fn a_long_speech_has_pages_and_a_step_closes_the_last() {
    let lines: Vec<String> = (1..=10).map(|nth| format!("Verse {nth}.")).collect();
    let mut player = on(&format!("|s@.>|\n[legend]\ns = {{ sign = \"{}\" }}", lines.join("\\n")));
    insta::assert_snapshot!("speech", player.keys("a").screen());
    player.keys("d").sees("Verse 10.").sees("2 of 2");
    assert_eq!(player.state().turn, 1);
    assert_eq!(player.keys("d").sees_no("2 of 2").state().turn, 2);
}
