//! The screens, driven without a terminal.

mod comfort;
mod descent;
mod emulator;
mod fetching;
mod forecasts;
mod keys;
mod ladder;
mod ledger;
mod legibility;
mod lessons;
mod looting;
mod losing;
mod mixing;
mod noise;
mod pace;
mod picture;
mod plans;
mod presses;
mod prices;
mod puzzles;
mod rebinding;
mod relics;
mod scenery;
mod screens;
mod settings;
mod targets;
mod title_and_end;
mod traps;
mod truth;
mod undoing;
mod wiring;

use super::app::App;
use super::env::Env;
use super::input::{Input, Key, Pointer};
use super::navigation::Go;
use super::session::Session;
use super::settings::Settings;
use super::theme::{Colours, Palette, Theme};
use crate::host::{Host, MemoryHost, Work};
use crate::input::script::Script;
use crate::output::plain_text;
use dungeons::descent::{Mods, Order, Proven, generate};
use dungeons::launch::Prepared;
use engine::base::diagnostic::Source;
use engine::base::testing::seeded;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use engine::game::state::State;
use engine::game::testing;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use records::journal::Stamp;
use solver::machine::OneThread;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// Long enough for any key to be a fresh press, and for any animation to end.
const PAUSE: Duration = Duration::from_secs(10);

struct Player {
    app: App,
}

/// Noon on 31 December 2026.
const NOW: Stamp = Stamp { unix: 1_798_718_400, offset: 0 };
const TODAYS_SEED: u64 = 20_261_231;

fn new_host() -> Arc<dyn Host> {
    Arc::new(MemoryHost::at(NOW))
}

/// A host that does no work, but hands it to the test.
fn slow_host() -> (Arc<dyn Host>, Receiver<Work>) {
    let (sender, jobs) = mpsc::channel();
    let mut host = MemoryHost::at(NOW);
    host.spawn = Box::new(move |work| sender.send(work).unwrap());
    (Arc::new(host), jobs)
}

fn env_in(host: &Arc<dyn Host>) -> Env {
    Env::new(Settings::default(), host.clone(), None)
}

fn begin(bundle: Bundle, seed: u64, env: &mut Env) -> Session {
    let loaded = Loaded::from_bundle(bundle).unwrap_or_else(|errors| panic!("{}", errors[0]));
    // It is taken at its word. Without a proof, the end of a Descent generates it again to find one.
    let is_own_descent = loaded.content.about.descent.is_some();
    Session::prepared(Prepared { loaded, seed, proof: is_own_descent.then(Vec::new), is_own_descent }, env)
}

/// Whether `BRITTLE_THOROUGH` asks for every case where a plain run takes a sample.
fn is_thorough() -> bool {
    seeded(1).cases > 1
}

macro_rules! fixture {
    ($folder:literal, $name:literal) => {
        Source::new($name, include_str!(concat!("../../../../tests/fixtures/", $folder, "/", $name)))
    };
}

fn tour() -> Bundle {
    Bundle {
        data: builtin::data(),
        manifest: Some(fixture!("tour", "campaign.toml")),
        levels: vec![fixture!("tour", "level1.txt"), fixture!("tour", "level2.txt")],
        ..Bundle::default()
    }
}

/// A Descent of two levels and a patch.
fn descent(class: &str, rank: u32) -> Bundle {
    let mut bundle = Bundle {
        data: builtin::data(),
        manifest: Some(fixture!("descent", "campaign.toml")),
        levels: vec![fixture!("descent", "level1.txt"), fixture!("descent", "level2.txt")],
        ..Bundle::default()
    };
    builtin::raise(&mut bundle.data, 2);
    bundle.data.push(fixture!("descent", "data/world.toml"));
    let manifest = &mut bundle.manifest.as_mut().unwrap().text;
    let in_force = dungeons::descent::ranks().iter().take(rank as usize + 1).skip(rank.min(1) as usize);
    let rules: Vec<_> = in_force.map(|it| format!("{}: {}", it.name, it.rule)).collect();
    *manifest =
        manifest.replace("knight", class).replace("rank = 0", &format!("rank = {rank}\nranks = {rules:?}"));
    bundle
}

const GENERATED_SEED: u64 = 5;

/// A real Descent of the Knight at rank 0. Making one takes long, so the tests share it.
static GENERATED: LazyLock<Proven> = LazyLock::new(|| generated("knight", GENERATED_SEED));

fn generated(class: &str, seed: u64) -> Proven {
    generate(&Order { seed, class: class.into(), rank: 0 }, &Mods::default(), &OneThread).unwrap()
}

/// Keys that win [`descent`], without a fight on the first level.
const WIN_DESCENT: &str = "> <Enter><Enter> ddddd";

const SOLVE_THE_FIRST: &str = include_str!("../../../../levels/puzzles/01-small-print/win.keys");

impl Player {
    /// On the smallest screen.
    fn in_puzzle(number: usize) -> Self {
        let puzzle = engine::content::puzzles::numbered(number).unwrap();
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

    /// A real Descent, on the smallest screen.
    fn in_generated() -> Self {
        let mut player = Self::of(GENERATED.bundle.clone(), GENERATED_SEED);
        player.resize(80, 24);
        player
    }

    /// What the game's own widgets would make of the run.
    fn read<T>(&mut self, reading: impl FnOnce(crate::presenter::View) -> T) -> T {
        let mut env = env_in(&self.app.env.host);
        (env.area, env.has_undo) = (self.app.env.area, self.app.env.has_undo);
        reading(self.app.session().unwrap().view(&env))
    }

    /// Types the label of the target there.
    fn choose(&mut self, x: i32, y: i32) -> &mut Self {
        let labels = self.read(|view| view.labels());
        let (label, _) =
            labels.iter().find(|(_, pos)| (pos.x, pos.y) == (x, y)).expect("a target with a label");
        self.keys(label)
    }

    /// Until the screen has shown the result of its work.
    fn await_job(&mut self) -> &mut Self {
        while self.wait(PAUSE).app.wake().is_some() {}
        self
    }

    fn on(level: &str) -> Self {
        Self::of(testing::bundle(level, ""), 1)
    }

    fn of(bundle: Bundle, seed: u64) -> Self {
        Self::at_home(new_host(), bundle, seed)
    }

    fn at_home(host: Arc<dyn Host>, bundle: Bundle, seed: u64) -> Self {
        let mut env = env_in(&host);
        let session = begin(bundle, seed, &mut env);
        Self { app: App::new(env, Go::play(session)) }
    }

    fn after(&mut self, time: Duration, input: Input) -> &mut Self {
        let now = self.app.env.now + time;
        self.app.tick(now);
        if !time.is_zero() {
            self.app.has_caught_up();
        }
        self.app.handle(input, now);
        if time >= PAUSE
            && let Some(due) = self.app.press_due()
        {
            self.app.tick(due);
        }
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
        self.wait(Duration::ZERO);
        plain_text(&self.cells())
    }

    /// The screen with its colours, as the terminal gets them.
    fn cells(&mut self) -> Buffer {
        // This spares the comparison with the last frame, which `Terminal::draw` would make.
        let mut terminal = self.app.headless();
        self.app.draw_themed(&mut terminal.get_frame());
        std::mem::take(terminal.current_buffer_mut())
    }

    fn in_theme(&mut self, palette: Palette, colours: Colours) -> &mut Self {
        self.app.env.detected = Theme { palette, colours, ..Theme::PORTABLE };
        self
    }

    /// The character under the cursor.
    fn at_cursor(&mut self) -> String {
        let mut terminal = self.app.headless();
        terminal.draw(|frame| self.app.draw_themed(frame)).unwrap();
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
