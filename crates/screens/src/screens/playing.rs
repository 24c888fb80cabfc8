//! A run being played: the mode that its phase calls for, and at most one opened over it.

use super::{Screen, earliest};
use crate::env::Env;
use crate::input::Input;
use crate::input::keymap::Action;
use crate::modes::ending::Ending;
use crate::modes::explore::Explore;
use crate::modes::forage::Forage;
use crate::modes::mixing::Mixing;
use crate::modes::{Mode, Next};
use crate::navigation::Go;
use crate::session::Session;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hints, hint};
use engine::game::state::{Phase, State};
use ratatui::Frame;
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

pub struct Playing {
    session: Session,
    base: Box<dyn Mode>,
    over: Option<Box<dyn Mode>>,
    /// What `base` was chosen for.
    situation: Situation,
}

type Situation = (usize, Discriminant<Phase>, bool);

fn situation(state: &State) -> Situation {
    (state.stage, discriminant(&state.phase), state.is_over())
}

fn base_for(session: &Session, env: &Env) -> Box<dyn Mode> {
    match session.state().phase {
        _ if session.state().is_over() => Box::new(Ending::of(session, env)),
        Phase::Dungeon => Box::new(Explore::new(session)),
        Phase::Forage { .. } => Box::new(Forage::new(env.now)),
        Phase::Mixing => Box::new(Mixing::default()),
    }
}

impl Playing {
    pub fn new(session: Session, env: &Env) -> Self {
        Self { base: base_for(&session, env), over: None, situation: situation(session.state()), session }
    }

    fn follow(&mut self, next: Next, env: &mut Env) -> Go {
        match next {
            Next::Stay => {}
            Next::Open(mode) => self.over = Some(mode),
            Next::Close => self.over = None,
            Next::Pass(input) => {
                self.over = None;
                return self.handle(env, input);
            }
            Next::PointAt(pos) => {
                self.over = None;
                self.base.point_at(pos, &mut self.session, env);
            }
            Next::Reset => self.reset(None, env),
            Next::ResetAndOpen(mode) => self.reset(Some(mode), env),
            Next::Go(go) => return go,
        }
        self.session.give_lesson(env);
        if situation(self.session.state()) != self.situation {
            self.reset(None, env);
        }
        Go::Stay
    }

    fn reset(&mut self, over: Option<Box<dyn Mode>>, env: &Env) {
        self.base = base_for(&self.session, env);
        self.over = over;
        self.situation = situation(self.session.state());
    }
}

impl Screen for Playing {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let view = self.session.view(env);
        if let Some(attack) = view.animations.attack(env.now) {
            let field = Field::draw_attack(frame, attack, view);
            return frame.render_widget(Hints::new([hint("Any key", "skip to the end")], []), field.hints);
        }
        if self.over.as_ref().is_none_or(|over| over.is_popup()) {
            self.base.draw(view, frame);
        }
        if let Some(over) = &self.over {
            over.draw(view, frame);
        }
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        if input.is_press() {
            let was_playing = self.session.presenter.animations.attack(env.now).is_some();
            self.session.presenter.interrupt(env.now);
            // The key that skips the last fight must not also dismiss the screen that sums up the run.
            let is_undo = matches!(input, Input::Key(key) if env.keys().action(key) == Some(Action::Undo));
            if was_playing && self.session.state().is_over() && !is_undo {
                return Go::Stay;
            }
        }
        let next = self.over.as_mut().unwrap_or(&mut self.base).handle(&mut self.session, env, input);
        self.follow(next, env)
    }

    fn wake(&self, env: &Env) -> Option<Duration> {
        let view = self.session.view(env);
        let mode = self.over.as_ref().unwrap_or(&self.base);
        earliest(view.animations.wake(view.state, env), mode.wake(view))
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        let next = self.over.as_mut().unwrap_or(&mut self.base).tick(&mut self.session, env);
        self.follow(next, env)
    }

    fn session(&mut self) -> Option<&mut Session> {
        Some(&mut self.session)
    }
}
