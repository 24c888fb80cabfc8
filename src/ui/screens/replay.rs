//! Watching a recorded run in the game's own screens.

use super::Screen;
use crate::base::position::Dir;
use crate::content::campaign::Content;
use crate::content::defs::look::Hue;
use crate::game::command::Command;
use crate::game::event::Event;
use crate::game::state::{Phase, State};
use crate::game::step::step;
use crate::save::journal::Act;
use crate::save::playback::Recording;
use crate::ui::animation::attack::AttackAnimation;
use crate::ui::env::Env;
use crate::ui::input::{Input, Key, SPACE};
use crate::ui::navigation::Go;
use crate::ui::presenter::Presenter;
use crate::ui::style::strong;
use crate::ui::widgets::cauldron::Bench;
use crate::ui::widgets::field::Field;
use crate::ui::widgets::frames::middle;
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::summary::{self, Summary};
use crate::ui::widgets::wilderness::Clearing;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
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
/// Going back replays from a kept state. At most this many are kept, with at most so many things in all of them.
const MOST_KEYFRAMES: usize = 64;
const MOST_THINGS_KEPT: usize = 1_000_000;

pub struct Replay {
    content: Arc<Content>,
    commands: Vec<Command>,
    opening: Vec<Event>,
    /// The state after every `stride` commands.
    keyframes: Vec<State>,
    stride: usize,
    /// Positions just before each fight, and at the start of each level.
    fights: Vec<usize>,
    levels: Vec<usize>,
    /// How many commands `state` has had.
    position: usize,
    state: State,
    presenter: Presenter,
    speed: usize,
    /// When the next command is due; `None` while paused.
    due: Option<Duration>,
}

impl Replay {
    pub fn new(mut recording: Recording, env: &Env) -> Self {
        recording.play_whole();
        let acts = recording.journal.entries.iter().map(|entry| entry.act);
        let commands: Vec<_> =
            acts.filter_map(|act| if let Act::Command(it) = act { Some(it) } else { None }).collect();
        let mut opening = Vec::new();
        let state = recording.start(&mut opening).state;
        let things = recording.content.levels().map(|level| level.things().count()).sum::<usize>();
        let keyframes = (MOST_THINGS_KEPT / things.max(1)).clamp(1, MOST_KEYFRAMES);
        let mut replay = Self {
            content: recording.content,
            stride: (commands.len() / keyframes + 1).max(100),
            commands,
            opening,
            keyframes: vec![state.clone()],
            fights: Vec::new(),
            levels: vec![0],
            position: 0,
            state,
            presenter: Presenter::default(),
            speed: NORMAL_SPEED,
            due: None,
        };
        replay.index();
        replay.seek(0, env);
        replay.due = Some(env.now + replay.pace() * LINGER);
        replay
    }

    fn index(&mut self) {
        let (mut state, mut events) = (self.state.clone(), Vec::new());
        for (done, &command) in (1..).zip(&self.commands) {
            // The recording was played whole before, so nothing in it is refused.
            let _ = step(&mut state, &self.content, command, &mut events);
            for event in events.drain(..) {
                match event {
                    Event::FightStarted { .. } => self.fights.push(done - 1),
                    Event::EnteredLevel { .. } => self.levels.push(done),
                    _ => {}
                }
            }
            self.keyframes.extend((done % self.stride == 0).then(|| state.clone()));
        }
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(SPEEDS[self.speed].1)
    }

    /// True if more happened than a step or a pick-up.
    fn advance(&mut self, is_animated: bool, env: &Env) -> bool {
        let Some(&command) = self.commands.get(self.position) else { return false };
        let (attack, mut events) =
            (is_animated.then(|| AttackAnimation::of(command, &self.state, env)).flatten(), Vec::new());
        let _ = step(&mut self.state, &self.content, command, &mut events);
        self.position += 1;
        self.presenter.interrupt(env.now);
        self.presenter.present(&events, attack, &self.state, &self.content, env);
        events.iter().any(|event| !matches!(event, Event::PickedUp { .. }))
    }

    /// Starts a little earlier, so that the messages leading up to `target` are there.
    fn seek(&mut self, target: usize, env: &Env) {
        let target = target.min(self.commands.len());
        let keyframe = target.saturating_sub(self.stride / 2) / self.stride;
        (self.position, self.state) = (keyframe * self.stride, self.keyframes[keyframe].clone());
        self.presenter = Presenter::default();
        if keyframe == 0 {
            self.presenter.present(&self.opening, None, &self.state, &self.content, env);
        }
        while self.position < target {
            self.advance(false, env);
        }
    }

    fn jump(&mut self, marks: &[usize], forward: bool, env: &Env) {
        let target = match forward {
            true => marks.iter().find(|&&mark| mark > self.position).copied().unwrap_or(self.position),
            false => marks.iter().rfind(|&&mark| mark < self.position).copied().unwrap_or(0),
        };
        self.seek(target, env);
    }

    fn is_at_end(&self) -> bool {
        self.position == self.commands.len()
    }
}

impl Screen for Replay {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let view = self.presenter.view(env, &self.content, &self.state);
        let patch = self.content.patch(self.state.stage).map(|patch| &self.content.data[patch]);
        let last_row = match (view.animations.attack(env.now), patch) {
            (Some(attack), _) => Field::draw_attack(frame, attack, view).hints,
            _ if self.state.is_over() => {
                let area = middle(env.area, summary::WIDTH, summary::ROWS + 1);
                let [area, last_row] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
                frame.render_widget(Summary { view, below: Vec::new() }, area);
                last_row
            }
            (_, Some(patch)) if self.state.phase == Phase::Mixing => {
                Bench::of(patch, view).draw(frame, patch, &[], false, view);
                Bench::of(patch, view).hints
            }
            (_, Some(patch)) => {
                let clearing = Clearing::of(patch, view);
                clearing.draw(frame, patch, false, view);
                clearing.hints
            }
            (_, None) => {
                Field::of(view).draw_plain(frame, view);
                Field::of(view).hints
            }
        };
        let pace = if self.is_at_end() { "end" } else { self.due.map_or("paused", |_| SPEEDS[self.speed].0) };
        let status = strong(format!("Replay {}/{} {pace}  ", self.position, self.commands.len()), Hue::Cyan);
        let [left, rest] = last_row.layout(&Layout::horizontal([Length(status.width() as u16), Fill(1)]));
        frame.render_widget(status, left);
        let hints = [("Space", "pause"), ("←→", "step"), ("↑↓", "level"), ("N P", "fight"), ("+ -", "speed")];
        frame.render_widget(
            Hints::new(hints.map(|(key, meaning)| hint(key, meaning)), [hint(Key::Esc, "leave")]),
            rest,
        );
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        let Input::Key(key) = input else { return Go::Stay };
        let is_playing = self.due.is_some();
        match key {
            Key::Esc | Key::Char('q') => return Go::Back,
            SPACE if self.is_at_end() => self.seek(0, env),
            Key::Arrow(Dir::Right) => _ = self.advance(true, env),
            Key::Arrow(Dir::Left) => self.seek(self.position.saturating_sub(1), env),
            Key::Arrow(dir) => self.jump(&self.levels.clone(), dir == Dir::Down, env),
            Key::Char(letter @ ('n' | 'f' | 'p')) => self.jump(&self.fights.clone(), letter != 'p', env),
            Key::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Char('-') => self.speed = self.speed.saturating_sub(1),
            Key::Home => self.seek(0, env),
            Key::End => self.seek(self.commands.len(), env),
            _ => {
                if let Some(&start) = env.keys().numbered(key).and_then(|level| self.levels.get(level)) {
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
            animation.into_iter().chain(self.due).min()
        }
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        if self.presenter.animations.attack(env.now).is_some() {
            self.due = self.due.map(|_| env.now + self.pace() * LINGER);
        } else if self.due.is_some_and(|due| env.now >= due) {
            let steps = if self.advance(self.speed < HURRIED, env) { LINGER } else { 1 };
            self.due = (!self.is_at_end()).then(|| env.now + self.pace() * steps);
        }
        Go::Stay
    }
}
