//! The stack of screens. It knows no terminal, so scripts and tests drive it too.

use super::env::Env;
use super::input::offers::Offer;
use super::input::presses::{Press, Presses, Repeat};
use super::input::{Input, Key};
use super::navigation::Go;
use super::output::{pin_clusters, plain_text};
use super::screens::help::Help;
use super::screens::options::Options;
use super::screens::picker::Picker;
use super::screens::playing::Playing;
use super::screens::puzzles::Puzzles;
use super::screens::replay::Replay;
use super::screens::review::Review;
use super::screens::runs::Runs;
use super::screens::title::Title;
use super::screens::waiting::Waiting;
use super::screens::{Screen, earliest};
use super::session::Session;
use super::style::plain;
use super::widgets::problems::Problems;
use crate::theme::Shader;
use engine::base::diagnostic::Diagnostic;
use ratatui::backend::TestBackend;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::{Paragraph, Wrap};
use ratatui::{Frame, Terminal};
use records::run::Run;
use records::store::RunName;
use std::cell::RefCell;
use std::time::Duration;

pub const SMALLEST: Size = Size::new(80, 24);
/// Drawing stops here however large a terminal claims to be.
const LARGEST: Size = Size::new(1000, 500);

pub struct App {
    pub env: Env,
    screens: Vec<Box<dyn Screen>>,
    pub done: bool,
    /// Why the watched files do not load. It is shown over the last good game.
    pub(crate) broken: Vec<Diagnostic>,
    shader: RefCell<Shader>,
    presses: Presses,
    /// The screen on top has had no press yet.
    is_new: bool,
}

impl App {
    pub fn new(env: Env, first: Go) -> Self {
        let mut app = Self {
            env,
            screens: Vec::new(),
            done: false,
            broken: Vec::new(),
            shader: RefCell::default(),
            presses: Presses::default(),
            is_new: true,
        };
        app.go(first);
        app
    }

    pub fn session(&mut self) -> Option<&mut Session> {
        self.screens.iter_mut().find_map(|screen| screen.session())
    }

    pub fn run(&mut self) -> Option<&mut Run> {
        self.session().map(|session| &mut session.run)
    }

    /// The kept run that is being played, watched or pointed at.
    pub fn run_in_view(&self) -> Option<RunName> {
        self.screens.iter().rev().find_map(|screen| screen.run_in_view())
    }

    /// Whether there is a screen to go back to.
    pub fn can_go_back(&self) -> bool {
        self.screens.len() > 1
    }

    /// The keys that were of use when it was last drawn, for a player who has no keyboard.
    pub fn offers(&self) -> Vec<Offer> {
        self.env.offers.borrow().clone()
    }

    /// What the player was told about files during the run.
    pub fn file_news(&mut self) -> Vec<String> {
        self.session().map(|session| session.file_news.clone()).unwrap_or_default()
    }

    /// For after the game, when the mouse selects text again.
    pub fn line_to_share(&self) -> Option<&str> {
        self.env.share.as_deref()
    }

    fn is_too_small(&self) -> bool {
        self.env.area.width < SMALLEST.width || self.env.area.height < SMALLEST.height
    }

    /// `at` is when the input arrived.
    pub fn handle(&mut self, input: Input, at: Duration) {
        self.env.now = self.env.now.max(at);
        match input {
            Input::Resize(width, height) => {
                self.env.area = Rect::new(0, 0, width.min(LARGEST.width), height.min(LARGEST.height));
                self.deliver(input);
            }
            _ if input.is_press() && !self.env.is_scripted() => self.press(input, at),
            // It would change what the key that waits is about to act on.
            Input::Mouse(..) if self.presses.due().is_some() => {}
            _ => self.deliver(input),
        }
    }

    /// Every key and click of a player comes through here, so no screen gets a repeat that it has not asked for.
    fn press(&mut self, input: Input, at: Duration) {
        let press = self.presses.judge(input, at);
        // Nothing is done blind.
        if self.is_too_small() {
            return;
        }
        if let Some(meant) = self.presses.take_waiting() {
            self.deliver(meant);
        }
        let Some(screen) = self.screens.last_mut() else { return };
        let repeat = Repeat { input, is_carried_over: self.is_new };
        match press {
            Press::Fresh => self.deliver(input),
            _ if screen.takes_repeat(repeat, &self.env) => self.deliver(input),
            Press::Doubtful(wait) => self.presses.keep_until(input, self.env.now + wait),
            Press::Repeat => screen.pass_over(input, &self.env),
        }
    }

    fn deliver(&mut self, input: Input) {
        match input {
            Input::Resize(..) => {}
            _ if self.done || self.is_too_small() => return,
            Input::Key(Key::Esc) if !self.broken.is_empty() => return self.broken.clear(),
            Input::Key(_) | Input::Mouse(..) => {}
        }
        if input.is_press() {
            self.is_new = false;
        }
        let go = match self.screens.last_mut() {
            Some(screen) => screen.handle(&mut self.env, input),
            None => Go::Exit,
        };
        self.env.is_typed_ahead |= input.is_press() && !self.env.is_scripted();
        self.go(go);
    }

    /// The player can see all that their presses have done, and no more input is waiting.
    pub fn has_caught_up(&mut self) {
        self.env.is_typed_ahead = false;
    }

    /// A held key must not seem fresh because the game itself was slow.
    pub fn was_busy(&mut self, span: std::ops::Range<Duration>) {
        self.presses.leave_out(span.end - span.start);
    }

    /// When a key that may be held counts as meant.
    pub(crate) fn press_due(&self) -> Option<Duration> {
        self.presses.due()
    }

    pub fn go(&mut self, go: Go) {
        if !matches!(go, Go::Stay) {
            self.is_new = true;
            self.env.offers.take();
        }
        match go {
            Go::Stay => {}
            Go::Help(content, stage) => self.screens.push(Box::new(Help::new(&content, stage))),
            Go::Pick { daily } => self.screens.push(Box::new(Picker::new(daily, &self.env))),
            Go::Prepare(dungeon, seed) => self.screens.push(Box::new(Waiting::new(dungeon, seed, &self.env))),
            Go::Settings => self.screens.push(Box::new(Options::new(&self.env))),
            Go::Scores => self.screens.push(Box::new(Runs::scores(&self.env))),
            Go::Replay(recording, at) => {
                self.screens.push(Box::new(Replay::new(*recording, at.as_deref(), &self.env)))
            }
            Go::Review(recording) => {
                let (mut proof, mut plan) = (None, Vec::new());
                if let Some(session) = self.session() {
                    // The review gives the answer away, and an undo may follow it.
                    session.run.note_hint();
                    (proof, plan) = (session.proof.clone(), session.advice.clone());
                }
                self.screens.push(Box::new(Review::new(*recording, proof, plan, &self.env)));
            }
            Go::Puzzles(pack, at) => {
                self.go(Go::Title);
                if !self.done {
                    self.screens.push(Box::new(Puzzles::new(pack, at, &self.env)));
                }
            }
            Go::Unfinished => {
                let mut runs = Runs::unfinished(&self.env);
                match runs.open_the_only_one(&mut self.env) {
                    Some(go) => self.go(go),
                    None => self.screens.push(Box::new(runs)),
                }
            }
            Go::Back if self.can_go_back() => {
                self.screens.pop();
            }
            Go::Play(session) => self.screens = vec![Box::new(Playing::new(*session, &self.env))],
            Go::Title if !self.env.is_scripted() => {
                self.suspend();
                self.screens.clear();
                self.env.has_undo = false;
                self.screens.push(Box::new(Title::new(&mut self.env)));
            }
            Go::Back | Go::Exit if !self.env.host.can_quit() => self.go(Go::Title),
            Go::Back | Go::Title | Go::Exit => {
                self.suspend();
                self.done = true;
            }
        }
    }

    fn suspend(&mut self) {
        if !self.done
            && let Some(run) = self.run()
        {
            run.suspend();
        }
    }

    pub fn wake(&self) -> Option<Duration> {
        if self.is_too_small() {
            return self.press_due();
        }
        earliest(self.screens.last()?.wake(&self.env), self.press_due())
    }

    pub fn tick(&mut self, now: Duration) {
        self.env.now = self.env.now.max(now);
        if self.press_due().is_some_and(|due| now >= due)
            && let Some(meant) = self.presses.take_waiting()
        {
            self.deliver(meant);
        }
        if self.done || self.is_too_small() {
            return;
        }
        if let Some(screen) = self.screens.last_mut() {
            let go = screen.tick(&mut self.env);
            self.go(go);
        }
    }

    /// The frame for a real terminal, whose back end sends each cell's symbol as it is.
    pub fn draw(&self, frame: &mut Frame) {
        self.draw_themed(frame);
        let buffer = frame.buffer_mut();
        for row in buffer.content.chunks_mut(usize::from(buffer.area.width).max(1)) {
            pin_clusters(row);
        }
    }

    pub(crate) fn draw_themed(&self, frame: &mut Frame) {
        self.draw_in_hues(frame);
        frame.render_stateful_widget(self.env.theme(), self.env.area, &mut self.shader.borrow_mut());
    }

    fn draw_in_hues(&self, frame: &mut Frame) {
        let area = self.env.area;
        if self.is_too_small() {
            let way_out = if self.env.host.can_quit() { ", or press Ctrl-C to save and quit" } else { "" };
            let text = format!(
                "Needs {SMALLEST}; this terminal is too small at {}. Enlarge it{way_out}.",
                area.as_size()
            );
            frame.render_widget(Paragraph::new(plain(text)).wrap(Wrap { trim: true }), area);
        } else if let Some(screen) = self.screens.last() {
            screen.draw(&self.env, frame);
            frame.render_widget(
                Problems { errors: &self.broken, advice: "Save again to reload. Esc hides this." },
                area,
            );
        }
    }

    /// A terminal of the app's size that exists only in memory.
    pub(crate) fn headless(&self) -> Terminal<TestBackend> {
        let Ok(terminal) = Terminal::new(TestBackend::new(self.env.area.width, self.env.area.height));
        terminal
    }

    /// The screen as plain text, once its background work is done.
    pub fn screen_text(&mut self) -> String {
        self.tick(self.env.now);
        let mut terminal = self.headless();
        let Ok(frame) = terminal.draw(|frame| self.draw_themed(frame));
        plain_text(frame.buffer)
    }
}
