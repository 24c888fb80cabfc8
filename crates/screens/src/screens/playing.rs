//! A run being played: the mode that its phase calls for, and at most one opened over it.

use super::{Screen, earliest};
use crate::env::Env;
use crate::input::Input;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::job::POLL;
use crate::modes::ending::Ending;
use crate::modes::explore::Explore;
use crate::modes::forage::Forage;
use crate::modes::mixing::Mixing;
use crate::modes::{Mode, Next};
use crate::navigation::Go;
use crate::session::Session;
use crate::speech::Speech;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hints, hint};
use engine::game::state::{Phase, State};
use ratatui::Frame;
use records::store::RunName;
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

pub struct Playing {
    session: Session,
    base: Box<dyn Mode>,
    over: Option<Box<dyn Mode>>,
    /// What `base` was chosen for.
    situation: Situation,
    /// The mode on top has had no press yet.
    is_new: bool,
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
        Self {
            base: base_for(&session, env),
            over: None,
            situation: situation(session.state()),
            is_new: true,
            session,
        }
    }

    fn top(&self) -> &dyn Mode {
        self.over.as_deref().unwrap_or(&*self.base)
    }

    /// A press that was made before the end of the run could be seen must not dismiss the screen that sums it up.
    fn only_skips(&self, input: Input, env: &Env) -> bool {
        let is_unseen = env.is_typed_ahead || self.session.presenter.animations.attack(env.now).is_some();
        let is_undo = matches!(input, Input::Key(key) if env.keys().action(key) == Some(Action::Undo));
        is_unseen && self.session.state().is_over() && !is_undo
    }

    /// A script gives no key for it.
    fn is_for_the_speech(&mut self, press: Input, env: &Env) -> bool {
        let presenter = &mut self.session.presenter;
        if env.is_scripted() {
            presenter.speech = Speech::default();
        }
        let is_hidden = presenter.animations.attack(env.now).is_some() && !env.is_typed_ahead;
        presenter.speech.is_open() && (is_hidden || presenter.speech.takes(press))
    }

    fn follow(&mut self, next: Next, env: &mut Env) -> Go {
        if !matches!(next, Next::Stay) {
            self.is_new = true;
        }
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
        if let Some(plan) = &mut self.session.plan {
            plan.end_step();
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
        self.is_new = true;
        self.situation = situation(self.session.state());
    }
}

impl Screen for Playing {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let view = self.session.view(env);
        if let Some(attack) = view.animations.attack(env.now) {
            let field = Field::draw_attack(frame, attack, view);
            return Hints::new([hint("Any key", "skip to the end")], []).draw(frame, field.hints, view.env);
        }
        if self.over.as_ref().is_none_or(|over| over.is_popup()) {
            self.base.draw(view, frame);
        }
        if let Some(over) = &self.over {
            over.draw(view, frame);
        }
        self.session.presenter.speech.draw(frame, view);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        if input.is_press() {
            let only_skips = self.only_skips(input, env) || self.is_for_the_speech(input, env);
            self.session.presenter.interrupt(env.now);
            if only_skips {
                return Go::Stay;
            }
            self.is_new = false;
        }
        let next = self.over.as_mut().unwrap_or(&mut self.base).handle(&mut self.session, env, input);
        self.follow(next, env)
    }

    fn takes_repeat(&self, repeat: Repeat, env: &Env) -> bool {
        if self.session.presenter.speech.is_open() {
            return false;
        }
        let repeat = Repeat { is_carried_over: self.is_new, ..repeat };
        self.only_skips(repeat.input, env) || self.top().takes_repeat(repeat, self.session.view(env))
    }

    fn pass_over(&mut self, input: Input, env: &Env) {
        self.session.presenter.animations.interrupt(env.now);
        if let Some(reason) = self.top().why_not_repeated(input, self.session.view(env)) {
            self.session.presenter.messages.say_once(reason);
        }
    }

    fn wake(&self, env: &Env) -> Option<Duration> {
        let view = self.session.view(env);
        let looks = self.session.lookout.is_busy(&self.session.run).then_some(env.now + POLL);
        earliest(earliest(view.animations.wake(view.state, env), self.top().wake(view)), looks)
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        self.session.lookout.tick(&self.session.run, &*env.host, env.is_scripted());
        let next = self.over.as_mut().unwrap_or(&mut self.base).tick(&mut self.session, env);
        self.follow(next, env)
    }

    fn run_in_view(&self) -> Option<RunName> {
        self.session.run.name()
    }

    fn session(&mut self) -> Option<&mut Session> {
        Some(&mut self.session)
    }
}
