//! Watching a recorded run in the game's own screens.

use super::{Screen, earliest};
use crate::animation::attack::AttackAnimation;
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, SPACE};
use crate::navigation::Go;
use crate::presenter::Presenter;
use crate::style::strong;
use crate::widgets::cauldron::MixingLayout;
use crate::widgets::field::Field;
use crate::widgets::frames::middle;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::summary::{self, Summary};
use crate::widgets::wilderness::ForageLayout;
use engine::base::position::Dir;
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::game::event::Event;
use engine::game::state::{Phase, State};
use engine::game::step::step;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use records::journal::Act;
use records::playback::Recording;
use records::reel::{Reel, Step};
use solver::hindsight::Regret;
use std::sync::Arc;
use std::time::Duration;

/// Each speed's name, and the time of one step.
const SPEEDS: [(&str, u64); 6] =
    [("0.25×", 480), ("0.5×", 240), ("1×", 120), ("2×", 60), ("4×", 30), ("8×", 15)];
const NORMAL_SPEED: usize = 2;
/// From this speed on, fights are not played out.
const HURRIED: usize = 4;
/// Steps' worth of time to read the outcome of anything but a step.
const LINGER: u32 = 6;
/// A jump plays so many steps before its target, so that the messages leading up to it are there.
const RUN_UP: usize = 50;

/// The letters of this screen alone.
struct OwnKeys {
    review: Key,
    other_reel: Key,
    next_fight: Key,
    last_fight: Key,
}

impl OwnKeys {
    fn of(env: &Env) -> Self {
        let keys = env.keys().own_keys(&['h', 'u', 'n', 'p'], |it| matches!(it, Action::Move(_)));
        Self { review: keys[0], other_reel: keys[1], next_fight: keys[2], last_fight: keys[3] }
    }
}

pub struct Replay {
    content: Arc<Content>,
    opening: Vec<Event>,
    reel: Reel,
    /// A run with undos has two reels: all that was played, and the surviving line.
    other_reel: Option<Reel>,
    /// To be reviewed. An unfinished run cannot be, since that would tell how to go on with it.
    finished: Option<Recording>,
    /// How many steps `state` has had.
    position: usize,
    state: State,
    presenter: Presenter,
    speed: usize,
    /// When the next command is due; `None` while paused.
    due: Option<Duration>,
}

impl Replay {
    pub fn new(mut recording: Recording, regret: Option<&Regret>, env: &Env) -> Self {
        let at = regret.map(|regret| regret.moment);
        let played = recording.play_whole();
        let mut opening = Vec::new();
        let state = recording.start(&mut opening).state;
        let content = recording.content.clone();
        let reel = |acts: Vec<Act>| Reel::of(recording.start(&mut Vec::new()), &acts);
        let acts: Vec<_> = recording.journal.entries.iter().map(|entry| entry.act).collect();
        let has_undos = acts.iter().any(|act| matches!(act, Act::Undo(_)));
        let whole = reel(acts);
        let (reel, other_reel) = if has_undos {
            let surviving = reel(played.commands().into_iter().map(Act::Command).collect());
            // A review's moments count along the surviving line.
            if at.is_some() { (surviving, Some(whole)) } else { (whole, Some(surviving)) }
        } else {
            (whole, None)
        };
        let mut replay = Self {
            content,
            opening,
            reel,
            other_reel,
            // The review that it was opened from is one key away.
            finished: (played.state.is_over() && at.is_none()).then_some(recording),
            position: 0,
            state,
            presenter: Presenter::default(),
            speed: NORMAL_SPEED,
            due: None,
        };
        replay.seek(at.unwrap_or(0), env);
        if let Some(Regret { deed, advice, .. }) = regret {
            let messages = &mut replay.presenter.messages;
            messages.start_group();
            messages.say(strong(format!("You: {deed}."), Hue::Orange));
            if let Some(first) = advice.first() {
                messages.say(strong(format!("The solver: {first}."), Hue::Cyan));
            }
        } else {
            replay.due = Some(env.now + replay.pace() * LINGER);
        }
        replay
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(SPEEDS[self.speed].1)
    }

    /// True if more happened than a step or a pick-up.
    fn advance(&mut self, is_animated: bool, env: &Env) -> bool {
        let command = match self.reel.steps.get(self.position) {
            None => return false,
            Some(&Step::Command(command)) => command,
            Some(&Step::BackTo(earlier)) => {
                self.state = self.reel.state_at(earlier, &self.content);
                self.position += 1;
                self.presenter.forget(env.now);
                self.presenter.interrupt(env.now);
                self.presenter
                    .messages
                    .say(strong(format!("Undone: back to turn {}.", self.state.turn), Hue::Cyan));
                return true;
            }
        };
        let attack = if is_animated { AttackAnimation::of(command, &self.state, env) } else { None };
        let mut events = Vec::new();
        let _ = step(&mut self.state, &self.content, command, &mut events);
        self.position += 1;
        self.presenter.interrupt(env.now);
        self.presenter.present(&events, attack, &self.state, &self.content, env);
        events.iter().any(|event| !matches!(event, Event::PickedUp { .. }))
    }

    fn seek(&mut self, target: usize, env: &Env) {
        let target = target.min(self.reel.steps.len());
        self.position = target.saturating_sub(RUN_UP);
        self.state = self.reel.state_at(self.position, &self.content);
        self.presenter = Presenter::default();
        if self.position == 0 {
            self.presenter.present(&self.opening, None, &self.state, &self.content, env);
        }
        while self.position < target {
            self.advance(false, env);
        }
    }

    fn jump(&mut self, marks: &[usize], forward: bool, env: &Env) {
        let target = if forward {
            marks.iter().find(|&&mark| mark > self.position).copied().unwrap_or(self.position)
        } else {
            marks.iter().rfind(|&&mark| mark < self.position).copied().unwrap_or(0)
        };
        self.seek(target, env);
    }

    fn is_at_end(&self) -> bool {
        self.position == self.reel.steps.len()
    }
}

impl Screen for Replay {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let view = self.presenter.view(env, &self.content, &self.state);
        let last_row = match (view.animations.attack(env.now), view.patch()) {
            (Some(attack), _) => Field::draw_attack(frame, attack, view).hints,
            _ if self.state.is_over() => {
                let area = middle(env.area, summary::WIDTH, summary::ROWS + 1);
                let [area, last_row] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
                frame.render_widget(Summary { view, below: Vec::new() }, area);
                last_row
            }
            (_, Some(patch)) if self.state.phase == Phase::Mixing => {
                MixingLayout::of(patch, view).draw(frame, patch, &[], false, view);
                MixingLayout::of(patch, view).hints
            }
            (_, Some(patch)) => {
                let layout = ForageLayout::of(patch, view);
                layout.draw(frame, patch, false, view);
                layout.hints
            }
            (_, None) => {
                Field::of(view).draw_plain(frame, view);
                Field::of(view).hints
            }
        };
        let pace = if self.is_at_end() {
            "end"
        } else if self.due.is_some() {
            SPEEDS[self.speed].0
        } else {
            "paused"
        };
        let status =
            strong(format!("Replay {}/{} {pace}  ", self.position, self.reel.steps.len()), Hue::Cyan);
        let [left, rest] = last_row.layout(&Layout::horizontal([Length(status.width() as u16), Fill(1)]));
        frame.render_widget(status, left);
        let own = OwnKeys::of(env);
        let mut hints = vec![
            hint("Space", if self.due.is_some() { "pause" } else { "play" }),
            hint("←→", "step"),
            hint("↑↓", "level"),
            hint(format!("{} {}", own.next_fight, own.last_fight), "fight"),
            hint("+ -", "speed"),
        ];
        if self.finished.is_some() {
            // The row is short, and at the end there is nothing to pause.
            hints.insert(if self.is_at_end() { 0 } else { hints.len() }, hint(own.review, "review"));
        }
        if let Some(other) = &self.other_reel {
            let has_undos = other.steps.len() > self.reel.steps.len();
            hints.insert(2, hint(own.other_reel, if has_undos { "show undos" } else { "hide undos" }));
        }
        Hints::new(hints, [hint(Key::Esc, "leave")]).draw(frame, rest, env);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        let Input::Key(key) = input else { return Go::Stay };
        let keys = env.keys();
        // The number pad's digits go to levels.
        let key = match keys.direction(key) {
            Some(dir) if keys.numbered(key).is_none() => Key::Arrow(dir),
            _ => key,
        };
        let own = OwnKeys::of(env);
        let is_playing = self.due.is_some();
        match key {
            _ if key == own.review => {
                let Some(recording) = &self.finished else { return Go::Stay };
                return Go::Review(Box::new(recording.clone()));
            }
            _ if key == own.other_reel => {
                if let Some(other) = &mut self.other_reel {
                    std::mem::swap(other, &mut self.reel);
                    self.seek(0, env);
                }
            }
            SPACE if self.is_at_end() => self.seek(0, env),
            Key::Arrow(Dir::Right) => {
                self.advance(true, env);
            }
            Key::Arrow(Dir::Left) => self.seek(self.position.saturating_sub(1), env),
            Key::Arrow(dir) => self.jump(&self.reel.levels.clone(), dir == Dir::Down, env),
            _ if key == own.last_fight => self.jump(&self.reel.fights.clone(), false, env),
            _ if key == own.next_fight || key == Key::Char('f') => {
                self.jump(&self.reel.fights.clone(), true, env)
            }
            Key::Esc | Key::Char('q') => return Go::Back,
            Key::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Char('-') => self.speed = self.speed.saturating_sub(1),
            Key::Home => self.seek(0, env),
            Key::End => self.seek(self.reel.steps.len(), env),
            _ => {
                if let Some(&start) = env.keys().numbered(key).and_then(|level| self.reel.levels.get(level)) {
                    self.seek(start, env);
                }
            }
        }
        let plays_on = match key {
            SPACE => !is_playing,
            Key::Arrow(Dir::Left | Dir::Right) => false,
            _ => is_playing,
        };
        self.due = (plays_on && !self.is_at_end()).then(|| env.now + self.pace());
        Go::Stay
    }

    fn wake(&self, env: &Env) -> Option<Duration> {
        let animation = self.presenter.animations.wake(&self.state, env);
        if self.presenter.animations.attack(env.now).is_some() {
            animation
        } else {
            earliest(animation, self.due)
        }
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        if self.presenter.animations.attack(env.now).is_some() {
            if self.due.is_some() {
                self.due = Some(env.now + self.pace() * LINGER);
            }
        } else if self.due.is_some_and(|due| env.now >= due) {
            let steps = if self.advance(self.speed < HURRIED, env) { LINGER } else { 1 };
            self.due = (!self.is_at_end()).then(|| env.now + self.pace() * steps);
        }
        Go::Stay
    }
}
