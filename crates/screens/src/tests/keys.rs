//! Fights, held keys, the buy menu and key scripts.

use super::{PAUSE, Player};
use crate::input::Key;
use crate::input::script::Script;
use crate::input::script_writer::key_script;
use engine::base::diagnostic::Source;
use engine::base::position::{Dir, Pos};
use engine::base::testing::seeded;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use engine::content::edition::Edition;
use engine::game::actor::Holding;
use engine::game::command::Command;
use engine::game::state::{Outcome, Phase, State};
use engine::game::testing::{self, Game, random_moves};
use proptest::prelude::*;
use records::journal::Mark;
use std::time::Duration;

const ARMED: &str = "\n[start]\nhp = 100\nweapons = [{ weapon = 'Pike', damage = 17, attacks = 3 }]";

fn facing_a_post(gap: usize) -> Player {
    let level = format!("|@{}T.>|{ARMED}", ".".repeat(gap));
    Player::of(
        testing::bundle(&level, "[monsters.post]\nname = 'Post'\nglyph = 'T'\nhp = 40\nstrength = 1"),
        1,
    )
}

#[test]
fn the_forecast_reads_as_promised() {
    Player::on(&format!("|@.Z.>|{ARMED}")).sees("Zombie: −75 HP (100→25), Pike 3→2, +3 damage saves 15 HP");
    let last_use =
        "|@.G.>|\n[start]\nhp = 100\nxp = 60\nweapons = [{ weapon = 'Pike', damage = 50, attacks = 1 }]";
    Player::on(last_use).sees("Goblin: −10 HP (100→90), Pike 1→0 breaks, level up, +50 damage saves 10 HP");
}

#[test]
fn a_fatal_bump_takes_no_turn_and_needs_y() {
    let mut player = Player::on("|@O.>|");
    let before = player.state();
    assert_eq!(player.keys("d").sees("Press Y").keys("a").sees_no("Press Y").state(), before);
    assert!(matches!(player.keys("dY").state().outcome, Outcome::Died(_)));
}

#[test]
fn a_held_key_stops_beside_the_monster_at_any_distance_and_any_rate() {
    for (gap, repeat) in (1..5).flat_map(|gap| [33, 150, 190].map(|repeat| (gap, repeat))) {
        let mut player = facing_a_post(gap);
        player.key_after(1000, 'd').key_after(400, 'd');
        for _ in 0..20 {
            player.key_after(repeat, 'd');
        }
        let state = player.wait(PAUSE).state();
        assert_eq!(
            (state.hero.pos, state.tally.fights),
            (Pos::new(1 + gap as i32, 0), 0),
            "gap {gap}, every {repeat} ms"
        );
        assert_eq!(player.keys("d").state().tally.fights, 1);
    }
}

#[test]
fn a_second_tap_attacks() {
    let mut player = facing_a_post(1);
    assert_eq!(
        player.key_after(1000, 'd').key_after(300, 'd').wait(Duration::from_millis(200)).state().tally.fights,
        1
    );
}

#[test]
fn a_key_that_cuts_a_fight_short_also_acts() {
    let mut player = facing_a_post(0);
    player.keys("d").sees("skip to the end").sees_no("You kill").key_after(250, 'd').sees("You kill");
    assert_eq!(player.state().hero.pos, Pos::new(2, 0));
}

#[test]
fn browsing_spends_nothing_and_shows_the_same_stock_again() {
    let mut player = Player::on("|@$..G>|\n[start]\ngold = 9");
    let stock = player.keys("b").sees("needs a $").keys("db").sees("G Goblin").screen();
    let before = player.state();
    player.keys("1").sees("Not enough gold").keys("<Esc>").sees_no("Buy menu:");
    assert_eq!((player.keys("b").screen(), player.state()), (stock, before));
}

#[test]
fn life_on_the_map_rests_after_five_seconds() {
    let mut player = Player::on("|@.**>|");
    assert!(player.keys("d").wait(Duration::from_millis(4900)).app.wake().is_some());
    assert_eq!(player.wait(Duration::from_millis(100)).app.wake(), None);
}

#[test]
fn a_script_names_its_slips() {
    let parse = |text: &str| Script::parse(&Source::new("keys", text)).map(|script| script.0);
    assert_eq!(parse("D\t<right>\n>").unwrap(), [Key::Char('d'), Key::Arrow(Dir::Right), Key::Char('>')]);
    let errors = parse("dd\n <Rigth> <Esc").unwrap_err();
    assert_eq!(errors[0].headline(), "keys:2:2: error: unknown key `<Rigth>`; did you mean `<Right>`?");
    assert_eq!(errors[1].headline(), "keys:2:10: error: `<Esc` has no closing `>`; did you mean `<Esc>`?");
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn no_text_upsets_a_script(text in "(<|>|Esc|é|\u{1b}|\n|漢|d|İ){12}") {
        match Script::parse(&Source::new("keys", text)) {
            Ok(script) => prop_assert!(script.0.len() <= 36),
            Err(errors) => prop_assert!(!errors[0].to_string().contains('\x1b')),
        }
    }
}

/// The state that the commands give, and the one that their key script gives.
fn played_both_ways(bundle: Bundle, seed: u64, play: impl FnOnce(&mut Game) -> Vec<Command>) -> [State; 2] {
    let mut game = Game::of(&bundle, seed);
    let commands = play(&mut game);
    let mut player = Player::of(bundle, seed);
    player.app.env.mark = Some(Mark::Scripted);
    let script = Source::new("keys", key_script(&game.content, seed, &commands));
    Script::parse(&script).unwrap().play(&mut player.app);
    [game.state, player.state()]
}

#[test]
fn a_script_changes_weapon_in_the_wilderness_in_both_editions() {
    let level = "|@1112>|\n[legend]\n1 = { item = 'pike' }\n2 = { item = 'damage_potion' }";
    for edition in 1..=Edition::LATEST {
        let mut bundle = testing::playground();
        bundle.levels[0].text = level.into();
        builtin::raise(&mut bundle.data, edition);
        let [meant, played] = played_both_ways(bundle, 1, |game| {
            let drink = Command::Use(Holding::Pack(0));
            let mut commands = vec![Command::Move(Dir::Right); 5];
            commands.extend([Command::NextWeapon, drink, Command::NextWeapon]);
            for &command in &commands {
                game.act(command).unwrap();
            }
            commands
        });
        assert!(matches!(played.phase, Phase::Forage { .. }));
        assert_eq!(played.hero.wielded, Some(meant.hero.worn[2].tag));
        assert_eq!(played, meant);
    }
}

proptest! {
    #![proptest_config(seeded(3))]
    #[test]
    fn any_commands_spelled_as_keys_give_the_same_run_again(seed: u64, moves in random_moves(900)) {
        for edition in 1..=Edition::LATEST {
            let mut bundle = testing::playground();
            builtin::raise(&mut bundle.data, edition);
            let [meant, mut played] = played_both_ways(bundle, seed, |game| game.follow(&moves));
            // Outside the dungeon no key puts a weapon away, and at the cauldron none changes it.
            if meant.phase == Phase::Mixing || meant.phase != Phase::Dungeon && meant.hero.wielded.is_none() {
                played.hero.wielded = meant.hero.wielded;
            }
            prop_assert_eq!(played, meant, "edition {}", edition);
        }
    }
}
