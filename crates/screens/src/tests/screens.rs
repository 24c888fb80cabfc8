//! A snapshot of every screen at two sizes, and every screen at sizes that leave no room.

use super::undoing::temptations;
use super::{PAUSE, Player, SOLVE_THE_FIRST, WIN_DESCENT, env_in, tour};
use crate::VERSION;
use crate::app::App;
use crate::input::{Input, Pointer};
use crate::navigation::Go;
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::game::belt;
use engine::game::command::Command;
use engine::game::state::{Phase, State};
use engine::game::testing::Game;
use ratatui::layout::Position;
use solver::{Budget, Verdict, solve};
use std::sync::LazyLock;
use std::time::Duration;

/// To the zombie, with a drink on the way, and a step short of the fight.
const TO_THE_FIGHT: &str = "dr ddddd dd..";

fn play(keys: &str) -> Player {
    let mut player = Player::of(tour(), 1);
    player.keys(keys).wait(PAUSE);
    player
}

static TOUR_WIN: LazyLock<Vec<Command>> = LazyLock::new(|| {
    let game = Game::of(&tour(), 1);
    let Verdict::Winnable(win) = solve(&game.content, &game.state, Budget::steps(200_000)) else {
        panic!("no win")
    };
    win.commands
});

/// Follows the solver until the state is as wanted.
fn solved_until(wanted: impl Fn(&State) -> bool) -> Player {
    let mut player = play("");
    let mut meant = Game::of(&tour(), 1);
    for &command in TOUR_WIN.iter() {
        if wanted(&player.state()) {
            break;
        }
        // The screen takes up weapons unasked, which the solver's line does not expect.
        for change in belt::wield(&player.state().hero, meant.state.hero.wielded, &meant.content.data) {
            player.command(change);
        }
        player.command(command);
        meant.act(command).unwrap();
    }
    assert!(wanted(&player.state()));
    player
}

impl Player {
    /// Gives a command past the keys, and lets the screen follow.
    pub(super) fn command(&mut self, command: Command) -> &mut Self {
        let mut env = env_in(&self.app.env.host);
        let session = self.app.session().unwrap();
        session.presenter.interrupt(Duration::ZERO);
        session.attempt(command, &mut env);
        self.wait(PAUSE)
    }
}

pub fn title() -> Player {
    Player { app: App::new(env_in(&super::new_host()), Go::Title) }
}

fn with(mut player: Player, change: impl FnOnce(&mut Player)) -> Player {
    change(&mut player);
    player
}

fn foraging() -> Player {
    solved_until(|state| state.phase != Phase::Dungeon)
}

pub fn mixing() -> Player {
    with(foraging(), super::mixing::fill_basket)
}

pub fn every_screen() -> Vec<(&'static str, Player)> {
    let dead = || play("ddddddddd.. <Right> d y");
    let descending = |keys| with(Player::in_descent(0), |player| _ = player.keys(keys).await_job());
    let error = Diagnostic::new(
        Severity::Error,
        &Source::new("level1.txt", "|@.z.>|"),
        (1, 4),
        "unknown glyph `z`; did you mean `Z`?",
    );
    vec![
        ("title", title()),
        ("title_with_a_run", with(descending("d"), |player| player.app.go(Go::Title))),
        ("picker", with(title(), |player| _ = player.keys("a"))),
        ("start", play("")),
        ("forecast", play(TO_THE_FIGHT)),
        ("fight", with(play(TO_THE_FIGHT), |player| _ = player.keys("d").wait(Duration::from_millis(400)))),
        ("after_fight", play(&format!("{TO_THE_FIGHT} d"))),
        ("fatal", play("ddddddddd.. <Right> d")),
        ("buy_menu", play("drddd b")),
        ("aim", play("drddddd f")),
        ("arrow", with(play("drddddd f"), |player| _ = player.keys("d").wait(Duration::from_millis(10)))),
        ("buff", play("drddddd i <Enter>")),
        ("inventory", play("drddddd i")),
        ("loot", play("dddd e")),
        (
            "drag",
            with(play("dddd e"), |player| {
                _ = player
                    .point(Pointer::Press, "Leather")
                    .after(PAUSE, Input::Mouse(Pointer::Drag, Position::new(60, 12)))
            }),
        ),
        ("look", play("dd x <Tab><Tab>")),
        ("overview", play("v")),
        ("messages", play(&format!("{TO_THE_FIGHT} d m"))),
        ("help", play("?")),
        ("pause", play("<Esc>")),
        ("settings", play("<Esc> o")),
        ("foraging", foraging()),
        ("mixing", with(mixing(), |player| _ = player.keys("12"))),
        ("new_potion", with(mixing(), |player| _ = player.keys("332 <Space>").wait(PAUSE))),
        ("leave_mixing", with(mixing(), |player| _ = player.keys("<Enter>"))),
        ("victory", with(solved_until(|state| state.is_over()), |player| _ = player.await_job())),
        ("game_over", dead()),
        // The solver reviews a dungeon this small at once.
        (
            "review",
            with(temptations(""), |player| _ = player.keys("s a dd y").wait(PAUSE).keys("h").await_job()),
        ),
        ("given_up", with(temptations(""), |player| _ = player.keys("d <Esc> g y h").await_job())),
        ("replay", with(dead(), |player| _ = player.keys("v").key_after(1, ' ').key_after(1, 'n'))),
        ("scores", with(dead(), |player| _ = player.keys("<Enter> h"))),
        ("descent_start", descending("")),
        ("descent_forecast", descending("c dddddddd")),
        ("descent_look", descending("dd x <Tab>")),
        ("descent_briefing", descending("g")),
        ("descent_help", descending("?")),
        ("descent_foraging", descending("> 1")),
        ("descent_mixing", descending("> 12 <Enter> 1")),
        ("descent_victory", descending(WIN_DESCENT)),
        ("descent_scores", with(descending(WIN_DESCENT), |player| _ = player.keys("<Enter> h"))),
        ("puzzles", with(title(), |player| _ = player.keys("p <Down>"))),
        ("puzzle", Player::in_puzzle(5)),
        ("puzzle_pause", with(Player::in_puzzle(5), |player| _ = player.keys("<Esc>"))),
        ("puzzle_help", with(Player::in_puzzle(5), |player| _ = player.keys("?"))),
        ("puzzle_hint", with(Player::in_puzzle(1), |player| _ = player.keys("h").await_job().keys("hh"))),
        ("puzzle_solved", with(Player::in_puzzle(1), |player| _ = player.keys(SOLVE_THE_FIRST))),
        ("watch_error", with(play(""), |player| player.app.broken = vec![error])),
    ]
}

/// The screen with `X.Y.Z` for the version, in the same columns.
fn unversioned(player: &mut Player) -> String {
    const STAND_IN: &str = "X.Y.Z";
    let mut screen = String::new();
    for line in player.screen().lines() {
        let mut line = line.replace(VERSION, STAND_IN);
        if line.contains(STAND_IN)
            && let Some(gap) = line.rfind("  ")
        {
            line.insert_str(gap, &" ".repeat(VERSION.len() - STAND_IN.len()));
        }
        screen += &line;
        screen.push('\n');
    }
    screen
}

#[test]
fn every_screen_looks_as_it_did() {
    for (name, mut player) in every_screen() {
        // A resize ends a drag, so that one is picked up again.
        let at = |player: &mut Player, width, height| {
            player.resize(width, height);
            if name == "drag" {
                player
                    .point(Pointer::Press, "Leather")
                    .after(PAUSE, Input::Mouse(Pointer::Drag, Position::new(60, 12)));
            }
            format!("==== {width}x{height} ====\n{}", unversioned(player))
        };
        let screens = at(&mut player, 80, 24) + &at(&mut player, 120, 40);
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, screens);
        });
    }
}

#[test]
fn every_screen_survives_every_size_and_says_what_it_needs() {
    for (index, (name, mut player)) in every_screen().into_iter().enumerate() {
        let before = player.resize(80, 24).screen();
        let mut sizes = vec![(0, 0), (1, 1), (0, 50), (500, 1), (79, 23)];
        // Vast frames take long to draw.
        if super::is_thorough() || index % 10 == 3 {
            sizes.splice(0..0, [(500, 200), (u16::MAX, 30)]);
        }
        for (width, height) in sizes {
            assert!(player.resize(width, height).screen().lines().count() <= height.into(), "{name}");
        }
        player.sees("80x24").after(Duration::ZERO, Input::Key(crate::input::Key::Char('d')));
        assert_eq!(player.resize(80, 24).screen(), before, "{name}");
    }
}

#[test]
fn the_built_in_levels_fit_whole() {
    for stage in [0, 2, 4, 6, 8] {
        let playtest = Some(engine::content::bundle::Playtest { stage, position: [0, 0], loadout: None });
        let mut player = Player::of(
            engine::content::bundle::Bundle { playtest, ..engine::content::builtin::campaign() },
            1,
        );
        let (width, height) = if stage < 4 { (80, 24) } else { (100, 36) };
        player.resize(width, height);
        let env = &mut env_in(&player.app.env.host);
        let session = player.app.session().unwrap();
        env.area = ratatui::layout::Rect::new(0, 0, width, height);
        let view = session.view(env);
        assert!(crate::widgets::field::Field::of(view).port.shows_all(view), "stage {stage}");
    }
}

#[test]
fn the_title_is_one_key_from_play_and_offers_a_saved_run_first() {
    let mut player = title();
    player.sees_no("Continue").keys("b").sees("Level 1").keys("d");
    let state = player.state();
    player.app.go(Go::Title);
    assert_eq!(player.sees("Continue").keys("<Enter>").state(), state);
}

#[test]
fn a_replay_steps_back_and_forth_and_jumps() {
    let mut player = solved_until(|state| state.is_over());
    player.resize(80, 24).keys("v").key_after(1, ' ').sees("Replay 0/").sees("paused").sees("Esc leave");
    let start = player.screen();
    player.keys("<Right><Right>").sees("Replay 2/").keys("<Left><Left>");
    assert_eq!(player.wait(PAUSE).screen(), start);
    player.keys("<Down>").sees("Level 2").keys("p").sees("Level 1").keys("<Right>").sees("Attack");
    player.wait(PAUSE).sees("You kill the").keys("<End>").sees("Victory").sees("Esc leave");
    player.keys("<Esc>").sees("new run");
}
