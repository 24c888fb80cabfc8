//! Inside a Descent: the briefing, the ability and the forecasts.

use super::{PAUSE, Player, descent};
use crate::input::keymap::Action;
use crate::input::script::Script;
use crate::input::script_writer::key_script;
use crate::input::{Key, Pointer};
use engine::base::diagnostic::Source;
use engine::base::position::Dir;
use engine::game::command::Command;
use engine::game::testing::Game;
use records::journal::Mark;

fn attacks(player: &mut Player) -> u32 {
    player.state().hero.weapon().unwrap().attacks
}

#[test]
fn the_boss_and_the_class_are_shown_from_the_start_and_stay_within_reach() {
    let mut player = Player::in_descent(2);
    player.sees("Knight rank 2").sees("Hydra, level 2: Three bites a turn").sees("Tempered: armour +1");
    player.keys("d").sees_no("Three bites").sees("Next boss: Hydra");
    assert_eq!(player.state().turn, 1);
    player.keys("g").sees("Three bites a turn").sees("Hydra: fought now, it takes 24 HP");
    let ranks = dungeons::descent::ranks();
    player.sees(&ranks[1].rule).sees(&ranks[2].rule).sees_no(&ranks[0].name).sees_no(&ranks[3].name);
    player
        .keys("<Esc> > <Esc> b")
        .sees("Three bites a turn")
        .keys("<Esc> <Enter><Enter>")
        .sees("Boss here: Hydra");
    player.keys("dd").wait(PAUSE).sees("Stairs open").keys("g").sees("behind you");
}

#[test]
fn a_briefing_that_does_not_fit_scrolls() {
    let mut bundle = descent("knight", 10);
    bundle.levels[0].text = bundle.levels[0].text.replace("\"rat\"", "\"hydra\"");
    let mut player = Player::of(bundle, 1);
    player.resize(80, 24).keys("g").sees("more below").sees_no("Score");
    player.keys("<End>").sees("Score").sees_no("more below").keys("<Up>").sees("more below");
}

#[test]
fn the_largest_level_never_scrolls() {
    let mut player = Player::in_descent(0);
    for keys in ["", "dddddddd", "x<Tab><Tab>", "<Esc>d"] {
        let screen = player.keys(keys).wait(PAUSE).screen();
        let rows: Vec<_> = screen.lines().collect();
        assert!(
            [rows[0], rows[12]].iter().all(|row| row.replace('¡', "-").starts_with(&"-".repeat(61))),
            "{screen}"
        );
    }
}

#[test]
fn the_ability_shows_its_price_and_a_held_key_pays_it_once() {
    let mut player = Player::in_descent(1);
    player.keys("d").sees("C Brace (1 attack)").sees_no("Items").keys("c").sees("Brace takes effect");
    assert_eq!(attacks(player.key_after(30, 'c').key_after(30, 'c')), 3);
    player.keys("i").sees("Brace (ability)").sees("Costs 1 attack");
}

#[test]
fn the_ability_s_key_yields_to_a_setting() {
    let mut player = Player::in_descent(1);
    player.app.env.settings.keymap.assign(Action::Wait, &[Key::Char('c')]);
    assert_eq!(attacks(player.sees("Brace (key I)").keys("c")), 4);
}

#[test]
fn a_script_spells_the_ability_with_its_key() {
    let mut game = Game::of(&descent("knight", 0), 1);
    let commands =
        [Command::Move(Dir::Right), Command::Use(game.state.hero.ability(&game.content.data).unwrap().0)];
    for command in commands {
        game.act(command).unwrap();
    }
    let script = key_script(&game.content, 1, &commands);
    assert_eq!(script, "dc\n");
    let mut player = Player::in_descent(0);
    player.app.env.mark = Some(Mark::Scripted);
    Script::parse(&Source::new("keys", script)).unwrap().play(&mut player.app);
    assert_eq!(player.state(), game.state);
}

#[test]
fn a_forecast_counts_strength_traits_and_the_level_up() {
    let mut player = Player::in_descent(1);
    // 8 for the Foil and 10 for strength, less the 3 of its armour that Keen does not pierce.
    player.keys("d").sees("Rat: −10 HP (100→90), Foil 4→3, +12 XP, you deal 15, armour +5");
    player
        .sees("[Foil +8 dmg, 4 left, Keen]")
        .keys("x<Tab>")
        .sees("12 XP (then 8 to level up)")
        .sees("you deal 5");
    player.keys("<Esc> dddddddd >> <Enter><Enter>").sees("level up");
    player.keys("x<Tab>").sees("9 XP (this kill levels you up and heals)");
}

#[test]
fn a_spring_tells_its_sips_and_what_one_would_heal() {
    let mut player = Player::in_descent(1);
    player.keys("dddddddd d dddddd").sees("Spring: +10 HP (90→100), heals 35 HP, 3 uses left");
    player
        .keys("s")
        .sees("(you are at full HP), 2 uses left")
        .keys("s")
        .sees("2 uses left")
        .keys("s")
        .sees("1 use left");
}

#[test]
fn the_side_panel_prices_every_kind_on_the_level_for_the_weapon_in_hand() {
    let mut player = Player::in_descent(1);
    player.sees("r Rat     10").sees("{ Spring ×3").keys("<Right>").sees("r Rat     50");
    player.keys("<Right> dddddddd d").wait(PAUSE).sees("r Rat     ↑10");
}

#[test]
fn pointing_at_a_monster_or_a_fixture_shows_the_price_and_pays_nothing() {
    let mut player = Player::in_descent(1);
    player.keys("x<Tab><Enter>").sees("8 steps: −10 HP (100→90)");
    assert_eq!(player.point(Pointer::Press, "*").sees("── Shrine").state().turn, 0);
}

#[test]
fn the_stairs_key_first_tells_of_what_lies_free() {
    let mut bundle = descent("knight", 1);
    bundle.levels[0].text = "|*  @ >|".into();
    let mut player = Player::of(bundle, 1);
    assert_eq!(player.keys(">").sees("Things still lie here").state().turn, 0);
    assert_eq!(player.keys(">").state().stage, 1);
}

#[test]
fn rock_that_touches_no_room_is_blank() {
    let mut bundle = descent("knight", 1);
    bundle.levels[0].text = "#######\n#@>####\n#######\n[legend]\n'#' = { tile = 'wall' }".into();
    Player::of(bundle, 1).sees(" #@>#").sees_no("#####");
}

#[test]
fn a_defence_that_grows_with_depth_is_told_as_one_number() {
    let mut bundle = descent("knight", 1);
    bundle
        .data
        .push(Source::new("deep.toml", "rules.hp_growth = 50\nmonsters.hydra.add = { blows = 2, cap = 10 }"));
    Player::of(bundle, 1)
        .keys("g")
        .sees("hits for 5, blows a turn +2, takes at most 15 a blow")
        .sees_no("at most 10");
}
