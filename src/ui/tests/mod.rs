//! The screens, driven without a terminal.

mod comfort;
mod descent;
mod fetching;
mod keys;
mod ladder;
mod legibility;
mod lessons;
mod looting;
mod mixing;
mod noise;
mod pace;
mod picture;
mod prices;
mod puzzles;
mod scenery;
mod screens;
mod settings;
mod targets;
mod title_and_end;
mod traps;
mod undoing;

use super::app::App;
use super::env::Env;
use super::input::{Input, Key, Pointer};
use super::navigation::Go;
use super::session::Session;
use super::settings::Settings;
use super::theme::{Colours, Palette, Theme};
use crate::base::diagnostic::Source;
use crate::content::bundle::Bundle;
use crate::files::gather::Loaded;
use crate::files::home::Home;
use crate::game::state::State;
use crate::game::testing;
use crate::save::launch::Launch;
use crate::save::run::SavePaths;
use crate::ui::input::script::Script;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use std::time::Duration;
use tempfile::TempDir;

/// Long enough for any key to be a fresh press, and for any animation to end.
const PAUSE: Duration = Duration::from_secs(10);

struct Player {
    app: App,
    home: TempDir,
}

fn env_in(home: &TempDir) -> Env {
    let paths = SavePaths { home: Home::at(home.path()), log: Some(home.path().join("log.txt")) };
    Env::new(Settings::default(), paths, Launch::default(), None)
}

fn tour() -> Bundle {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tour");
    Loaded::from_disk(Some(&folder), &[]).unwrap().bundle
}

/// A Descent of two levels and a patch.
fn descent(class: &str, rank: u32) -> Bundle {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/descent");
    let mut bundle =
        Loaded::from_disk(Some(&folder), &[]).unwrap_or_else(|errors| panic!("{}", errors[0])).bundle;
    let manifest = &mut bundle.manifest.as_mut().unwrap().text;
    *manifest = manifest.replace("knight", class).replace("rank = 0", &format!("rank = {rank}"));
    bundle
}

/// Keys that win it, without a fight on the first level.
const WIN_DESCENT: &str = "> <Enter><Enter> ddddd";

const SOLVE_THE_FIRST: &str = include_str!("../../../levels/puzzles/01-small-print/win.keys");

impl Player {
    /// On the smallest screen.
    fn in_puzzle(number: usize) -> Self {
        let puzzle = crate::content::puzzles::numbered(number).unwrap();
        let mut player = Self::of(puzzle.bundle(), puzzle.seed());
        player.resize(80, 24);
        player
    }

    /// On the smallest screen.
    fn in_descent(rank: u32) -> Self {
        let mut player = Self::of(descent("knight", rank), 1);
        player.resize(80, 24);
        player
    }

    /// Until the work in the background is done.
    fn await_job(&mut self) -> &mut Self {
        while self.wait(PAUSE).app.wake().is_some() {
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }

    fn on(level: &str) -> Self {
        Self::of(testing::bundle(level, ""), 1)
    }

    fn of(bundle: Bundle, seed: u64) -> Self {
        Self::at_home(tempfile::tempdir().unwrap(), bundle, seed)
    }

    fn at_home(home: TempDir, bundle: Bundle, seed: u64) -> Self {
        let mut env = env_in(&home);
        let loaded = Loaded::from_bundle(bundle).unwrap_or_else(|errors| panic!("{}", errors[0]));
        let session = Session::begin(loaded, seed, &mut env);
        Self { app: App::new(env, Go::play(session)), home }
    }

    fn after(&mut self, time: Duration, input: Input) -> &mut Self {
        let now = self.app.env.now + time;
        self.app.tick(now);
        self.app.handle(input, now);
        self
    }

    fn wait(&mut self, time: Duration) -> &mut Self {
        self.app.tick(self.app.env.now + time);
        self
    }

    fn keys(&mut self, script: &str) -> &mut Self {
        for key in Script::parse(&Source::new("keys", script)).unwrap().0 {
            self.after(PAUSE, Input::Key(key));
        }
        self
    }

    fn key_after(&mut self, millis: u64, key: char) -> &mut Self {
        self.after(Duration::from_millis(millis), Input::Key(Key::of(key)))
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.after(Duration::ZERO, Input::Resize(width, height))
    }

    fn find(&mut self, text: &str) -> Position {
        let screen = self.screen();
        let found = (0..)
            .zip(screen.lines())
            .find_map(|(y, line)| Some((line[..line.find(text)?].chars().count(), y)));
        found.map(|(x, y)| Position::new(x as u16, y)).unwrap_or_else(|| panic!("no `{text}` on\n{screen}"))
    }

    fn point(&mut self, pointer: Pointer, text: &str) -> &mut Self {
        let at = self.find(text);
        self.after(PAUSE, Input::Mouse(pointer, at))
    }

    fn screen(&mut self) -> String {
        self.app.screen_text()
    }

    /// The screen with its colours, as the terminal gets them.
    fn cells(&mut self) -> Buffer {
        self.app.headless().draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }

    fn in_theme(&mut self, palette: Palette, colours: Colours) -> &mut Self {
        self.app.env.detected = Theme { palette, colours, ascii: false };
        self
    }

    /// The character under the cursor.
    fn at_cursor(&mut self) -> String {
        let mut terminal = self.app.headless();
        terminal.draw(|frame| self.app.draw(frame)).unwrap();
        let at = terminal.get_cursor_position().unwrap();
        terminal.backend().buffer()[at].symbol().into()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    #[track_caller]
    fn sees_no(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "`{text}` is on\n{}", self.screen());
        self
    }

    fn state(&mut self) -> State {
        self.app.run().unwrap().state().clone()
    }
}
