//! The stack of screens, and what they all share. It knows no terminal, so scripts and tests drive it too.

use super::canvas::{Canvas, middle};
use super::input::{Input, Key};
use super::keymap::Keymap;
use super::painter;
use super::screens::playing::Playing;
use super::screens::title::Title;
use super::session::Session;
use super::settings::Settings;
use super::theme::{Surroundings, Theme, plain};
use super::widgets::problems;
use crate::base::diagnostic::Diagnostic;
use crate::files::gather::Loaded;
use crate::save::journal::Mark;
use crate::save::launch::{Dungeon, Launch};
use crate::save::recipe_book::RecipeBook;
use crate::save::run::{Run, SavePaths};
use ratatui::layout::Rect;
use std::time::Duration;

pub const SMALLEST: (u16, u16) = (80, 24);
/// The screen of `brittle run` and of casts.
pub const SCRIPT_SIZE: (u16, u16) = (100, 36);
/// Drawing stops here however large a terminal claims to be.
const LARGEST: (u16, u16) = (1000, 500);
/// A key that repeats within this time is being held down.
pub const HELD_WITHIN: Duration = Duration::from_millis(120);

pub struct Env {
    pub settings: Settings,
    pub paths: SavePaths,
    pub launch: Launch,
    /// How the runs of this process are marked: as scripted, or as playtests.
    pub mark: Option<Mark>,
    /// News for the next screen that shows any.
    pub notices: Vec<String>,
    pub(super) book: RecipeBook,
    pub(super) area: Rect,
    /// Since the app began. It stands still in a key script.
    pub(super) now: Duration,
    pub(super) last_key: Option<(Key, Duration)>,
    /// Whether the key being handled is a repeat of one that is held down.
    pub(super) held: bool,
}

impl Env {
    pub fn new(settings: Settings, paths: SavePaths, launch: Launch, mark: Option<Mark>) -> Self {
        let (book, area) =
            (RecipeBook::open(paths.home.recipe_book()), Rect::new(0, 0, SCRIPT_SIZE.0, SCRIPT_SIZE.1));
        let (now, notices) = (Duration::ZERO, Vec::new());
        Self { settings, paths, launch, mark, notices, book, area, now, last_key: None, held: false }
    }

    pub(super) fn keys(&self) -> &Keymap {
        &self.settings.keymap
    }

    pub(super) fn is_scripted(&self) -> bool {
        self.mark == Some(Mark::Scripted)
    }

    /// How long one blow is shown; zero when nothing is animated.
    pub(super) fn beat(&self) -> Duration {
        if self.is_scripted() { Duration::ZERO } else { self.settings.beat() }
    }

    /// The middle of the screen, for pages that gain nothing from being wider or taller.
    pub(super) fn page(&self) -> Rect {
        middle(self.area, 120, 40)
    }

    pub fn new_run(
        &mut self,
        dungeon: Dungeon,
        seed: Option<u64>,
    ) -> Result<Box<dyn Screen>, Vec<Diagnostic>> {
        let (loaded, seed) = self.launch.prepare(dungeon, seed)?;
        Ok(self.begin(loaded, seed))
    }

    pub(super) fn begin(&mut self, loaded: Loaded, seed: u64) -> Box<dyn Screen> {
        let mut events = Vec::new();
        let run = Run::start(loaded, seed, &self.paths, &mut events);
        Playing::screen(Session::new(run, &events, self), self.now)
    }

    pub fn go_on_with(&mut self, run: Run) -> Box<dyn Screen> {
        Playing::screen(Session::new(run, &[], self), self.now)
    }
}

pub trait Screen {
    fn draw(&self, env: &Env, canvas: &mut Canvas);

    fn handle(&mut self, env: &mut Env, input: Input) -> Go;

    /// When it next wants a tick and a frame. With `None` the process sleeps until there is input.
    fn wake(&self, _: &Env) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _: &mut Env) {}

    fn session(&mut self) -> Option<&mut Session> {
        None
    }
}

/// Where a screen sends the player.
pub enum Go {
    Stay,
    Open(Box<dyn Screen>),
    /// From the last screen, out of the program.
    Back,
    /// Closes every screen first.
    Only(Box<dyn Screen>),
    Title,
    Exit,
}

pub struct App {
    pub(super) env: Env,
    screens: Vec<Box<dyn Screen>>,
    pub(super) done: bool,
    /// Why the watched files do not load. It is shown over the last good game.
    pub(super) broken: Vec<Diagnostic>,
}

impl App {
    pub fn new(env: Env, first: Box<dyn Screen>) -> Self {
        Self { env, screens: vec![first], done: false, broken: Vec::new() }
    }

    pub(super) fn session(&mut self) -> Option<&mut Session> {
        self.screens.iter_mut().find_map(|screen| screen.session())
    }

    pub fn run(&mut self) -> Option<&mut Run> {
        self.session().map(|session| &mut session.run)
    }

    /// What the player was told about files during the run.
    pub fn file_news(&mut self) -> Vec<String> {
        self.session().map(|session| session.file_news.clone()).unwrap_or_default()
    }

    fn is_too_small(&self) -> bool {
        self.env.area.width < SMALLEST.0 || self.env.area.height < SMALLEST.1
    }

    /// `at` is when the input arrived.
    pub(super) fn handle(&mut self, input: Input, at: Duration) {
        self.env.now = self.env.now.max(at);
        match input {
            Input::Resize(width, height) => {
                self.env.area = Rect::new(0, 0, width.min(LARGEST.0), height.min(LARGEST.1))
            }
            // Nothing is done blind.
            _ if self.is_too_small() => return,
            Input::Key(Key::Esc) if !self.broken.is_empty() => return self.broken.clear(),
            Input::Key(key) => {
                let repeats =
                    |(last, when): (Key, Duration)| last == key && at.saturating_sub(when) < HELD_WITHIN;
                self.env.held = !self.env.is_scripted() && self.env.last_key.is_some_and(repeats);
            }
            Input::Mouse(..) => {}
        }
        let go = self.screens.last_mut().map_or(Go::Exit, |screen| screen.handle(&mut self.env, input));
        if let Input::Key(key) = input {
            self.env.last_key = Some((key, at));
        }
        self.go(go);
    }

    /// Time in which no input was read is not time between keys: a held key must not seem fresh after a stall.
    pub(super) fn was_busy(&mut self, span: std::ops::Range<Duration>) {
        if let Some((_, when)) = &mut self.env.last_key {
            *when += span.end - span.start;
        }
    }

    pub(super) fn go(&mut self, go: Go) {
        match go {
            Go::Stay => {}
            Go::Open(screen) => self.screens.push(screen),
            Go::Back if self.screens.len() > 1 => drop(self.screens.pop()),
            Go::Only(screen) => self.screens = vec![screen],
            Go::Title if !self.env.is_scripted() => {
                self.suspend();
                self.screens.clear();
                self.screens.push(Title::screen(&mut self.env));
            }
            Go::Back | Go::Title | Go::Exit => {
                self.suspend();
                self.done = true;
            }
        }
    }

    fn suspend(&mut self) {
        if !self.done {
            self.run().into_iter().for_each(Run::suspend);
        }
    }

    pub(super) fn wake(&self) -> Option<Duration> {
        self.screens.last().filter(|_| !self.is_too_small())?.wake(&self.env)
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.env.now = self.env.now.max(now);
        if let (false, Some(screen)) = (self.done || self.is_too_small(), self.screens.last_mut()) {
            screen.tick(&mut self.env);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let area = self.env.area;
        canvas.sheet.begin(area);
        if self.is_too_small() {
            let (needed, found) =
                (format!("{}x{}", SMALLEST.0, SMALLEST.1), format!("{}x{}", area.width, area.height));
            let text = plain(format!(
                "Needs {needed}; this terminal is too small at {found}. Enlarge it, or press Ctrl-C to save and quit."
            ));
            canvas.lines(area, super::canvas::wrapped(&text, area.width));
        } else if let Some(screen) = self.screens.last() {
            screen.draw(&self.env, canvas);
            problems::draw(canvas, area, &self.broken, "Save again to reload. Esc hides this.");
        }
    }

    /// The screen as plain text, once its background work is done.
    pub fn screen_text(&mut self) -> String {
        self.tick(self.env.now);
        let mut canvas = Canvas::default();
        self.draw(&mut canvas);
        painter::text(&canvas, Theme::new(&self.env.settings, Surroundings::RICH))
    }
}
