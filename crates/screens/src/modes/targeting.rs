//! One key, one decision: choosing a thing on the map, seeing the way and its whole price, and going through with it.

use super::choose::Choose;
use super::confirm::warns_of_waste;
use super::send::SendBoulder;
use super::{Next, loot};
use crate::env::Env;
use crate::input::Key;
use crate::input::keymap::Action;
use crate::presenter::View;
use crate::session::Session;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hint, Hints, hint};
use crate::widgets::{list, prizes, proposal, quote, side, tags};
use engine::base::position::{Dir, Pos};
use engine::game::command::{Command, Place};
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::travel::targets::targets;
use engine::game::travel::trip::{Preparation, Trip, TripPlan};
use ratatui::Frame;

#[derive(Default)]
pub struct Targeting {
    /// With the turn in which it was made: monsters move, so it holds for that turn alone.
    chosen: Option<(TripPlan, u32)>,
    /// It was opened by its own key, so the labels are on the map, and stay for the next decision.
    has_labels: bool,
    /// The first letter of a label that has two.
    prefix: Option<char>,
}

/// The cell after `current`, or with a negative `step` the one before. They go round, and from a cell that is not among
/// them the way leads to the nearer end.
pub fn step_from(cells: &[Pos], current: Option<Pos>, step: isize) -> Option<Pos> {
    match cells.iter().position(|&pos| Some(pos) == current) {
        Some(at) => Some(cells[list::round(at, step, cells.len())]),
        None if step < 0 => cells.last().copied(),
        None => cells.first().copied(),
    }
}

impl Targeting {
    pub fn choose(&mut self, target: Pos, state: &State) {
        self.chosen = Some((TripPlan::with_sips(target), state.turn));
    }

    pub fn forget(&mut self) {
        self.chosen = None;
    }

    fn plan(&self, state: &State) -> Option<&TripPlan> {
        self.chosen.as_ref().filter(|&&(_, turn)| turn == state.turn).map(|(plan, _)| plan)
    }

    pub fn target(&self, state: &State) -> Option<Pos> {
        self.plan(state).map(|plan| plan.target)
    }

    pub fn is_open(&self, state: &State) -> bool {
        self.has_labels || self.prefix.is_some() || self.plan(state).is_some()
    }

    /// Shows the labels, and chooses the next target or the one before.
    pub fn open(&mut self, step: isize, session: &mut Session) {
        self.has_labels = true;
        session.give_out_labels();
        self.cycle(step, session);
    }

    fn cycle(&mut self, step: isize, session: &mut Session) {
        let state = session.state();
        match step_from(&targets(state, &session.run.content().data), self.target(state), step) {
            Some(target) => self.choose(target, state),
            None => session.say("There is nothing here to go to."),
        }
    }

    /// Chooses the next row of the ledger, or the one before.
    fn browse(&mut self, step: isize, view: View) {
        let rows: Vec<Pos> = prizes::all(view).iter().map(|prize| prize.pos).collect();
        if let Some(target) = step_from(&rows, self.target(view.state), step) {
            self.choose(target, view.state);
        }
    }

    /// `None` for a key that it has no use for.
    pub fn handle(&mut self, key: Key, session: &mut Session, env: &mut Env) -> Option<Next> {
        let view = session.view(env);
        let action = env.keys().action(key);
        if self.spell(key, view) {
            return Some(Next::Stay);
        }
        let is_chosen = self.plan(view.state).is_some();
        if key == Key::Esc && self.is_open(view.state) {
            *self = Self::default();
        } else if key == Key::Enter && is_chosen {
            return Some(self.confirm(session, env));
        } else if action == Some(Action::Plan) && is_chosen {
            session.plan.get_or_insert_default();
            let next = self.go(session, env);
            if matches!(next, Next::Stay) {
                session.plan.take_if(|plan| plan.steps.is_empty());
            }
            return Some(next);
        } else if let Some(preparation) = self.preparation(key, view)
            && let Some((plan, _)) = &mut self.chosen
        {
            plan.preparations.push(preparation);
        } else if key == Key::Backspace
            && is_chosen
            && let Some((plan, _)) = &mut self.chosen
        {
            if plan.preparations.pop().is_none() {
                plan.may_sip = false;
            }
        } else if let Key::Arrow(dir @ (Dir::Up | Dir::Down)) = key
            && action.is_none()
        {
            let step = if dir == Dir::Down { 1 } else { -1 };
            if !self.has_labels && side::has_ledger(view) {
                self.browse(step, view);
            } else if self.is_open(view.state) {
                self.cycle(step, session);
            }
        } else {
            return None;
        }
        Some(Next::Stay)
    }

    /// Takes a key that is a label, or part of one. Any other ends a label that was begun.
    fn spell(&mut self, key: Key, view: View) -> bool {
        let prefix = self.prefix.take();
        let Key::Char(letter @ ('a'..='z' | '0'..='9')) = key else {
            return prefix.is_some() && key == Key::Esc;
        };
        if prefix.is_none() && (letter.is_ascii_digit() || view.env.keys().action(key).is_some()) {
            return false;
        }
        let typed = String::from_iter(prefix.into_iter().chain([letter]));
        match view.labels().into_iter().find(|(label, _)| label.starts_with(&typed)) {
            Some((label, target)) if label == typed => self.choose(target, view.state),
            Some(_) => self.prefix = Some(letter),
            None => {}
        }
        true
    }

    /// Whether the key only chooses a target or a preparation.
    pub fn only_plans(&self, key: Key, view: View) -> bool {
        self.prefix.is_some() && matches!(key, Key::Char('a'..='z' | '0'..='9'))
            || self.preparation(key, view).is_some()
    }

    /// What this key prepares, if the target is a monster.
    fn preparation(&self, key: Key, view: View) -> Option<Preparation> {
        view.state.monster_at(self.target(view.state)?)?;
        proposal::preparations(view).into_iter().find(|&(own, _)| own == key).map(|(_, it)| it)
    }

    /// Pays for the chosen target, after the plan that leads up to it.
    pub fn confirm(&mut self, session: &mut Session, env: &mut Env) -> Next {
        let view = session.view(env);
        let is_possible = |plan| Trip::of(plan, view.state, view.content).obstacle.is_none();
        if view.plan.is_some() && self.plan(view.state).is_some_and(is_possible) {
            session.carry_out_plan(env);
        }
        self.go(session, env)
    }

    fn go(&mut self, session: &mut Session, env: &mut Env) -> Next {
        let content = session.run.content().clone();
        let before = session.state();
        let Some(plan) = self.plan(before) else { return Next::Stay };
        if before.level.has_boulder(plan.target, &content.data) {
            return Next::open(SendBoulder::new(plan.target));
        }
        let trip = Trip::of(plan, before, &content);
        let target = plan.target;
        if let Some(obstacle) = quote::obstacle(&trip, session.view(env)) {
            session.say(obstacle);
            return Next::Stay;
        }
        let stage = before.stage;
        // What a swap has just laid down is not taken up again.
        let has_taken = trip.commands.iter().any(|it| matches!(it, Command::Take(Place::Floor, _)));
        let is_prize = before.monster_at(target).is_none() && has_things(target, before) && !has_taken;
        let is_unhurt = trip.forecast.hp_lost() == 0;
        if is_unhurt && warns_of_waste(target, session, env) {
            return Next::Stay;
        }
        self.forget();
        if session.act_all(&trip.commands, env).is_err() {
            return Next::Stay;
        }
        let state = session.state();
        if state.stage != stage {
            return Next::Stay;
        }
        if let Some(fixture) = state.level.fixtures.get(&target) {
            if content.data[fixture.def].has_choice
                && let Some(dir) = state.hero.pos.towards(target)
            {
                return Next::open(Choose { dir });
            }
            // Whoever has had one sip may want another. A second pull would only undo the first.
            if session.plan.is_none() && !trip.events.iter().any(|it| matches!(it, Event::RuleRan(_))) {
                self.choose(target, state);
            }
        } else if is_prize && has_things(target, state) {
            return loot::interact(session, env);
        }
        session.presenter.animations.trail.extend(trip.path);
        Next::Stay
    }

    pub fn draw(&self, frame: &mut Frame, view: View) {
        let plan = self.plan(view.state);
        let field = Field::around(self.target(view.state).unwrap_or(view.state.hero.pos), view);
        let trip = plan.map(|plan| Trip::in_full(plan, view.state, view.content));
        match plan.zip(trip.as_ref()) {
            Some((plan, trip)) => proposal::draw(frame, field, plan, trip, view),
            None => field.draw_plain(frame, view),
        }
        let mut labels = if self.has_labels || self.prefix.is_some() { view.labels() } else { Vec::new() };
        match self.prefix {
            Some(first) => labels.retain(|(label, _)| label.starts_with(first)),
            // The ledger has those of the prizes, and the map has little room.
            None if field.side.is_some() && side::has_ledger(view) => {
                labels.retain(|&(_, pos)| {
                    view.state.monster_at(pos).is_some()
                        || !prizes::is_prize(pos, view.state, &view.content.data)
                });
            }
            None => {}
        }
        let path = trip.as_ref().map_or(&[][..], |trip| &trip.path);
        tags::draw(frame.buffer_mut(), field.port, tags::in_play(labels, field.port, view), path, view);
        Hints::new(self.hints(trip.as_ref(), field, view), [hint(Key::Esc, "back")]).draw(
            frame,
            field.hints,
            view.env,
        );
    }

    fn hints(&self, trip: Option<&Trip>, field: Field, view: View) -> Vec<Hint> {
        let keys = view.env.keys();
        let plan = self.plan(view.state);
        let mut hints = Vec::new();
        if plan.is_some_and(|plan| view.state.level.has_boulder(plan.target, &view.content.data)) {
            hints.push(hint(Key::Enter, "send it somewhere"));
        } else if trip.is_some_and(|trip| trip.obstacle.is_none()) {
            hints.push(hint(Key::Enter, if view.plan.is_some() { "do all" } else { "do it" }));
            hints.extend(keys.key(Action::Plan).map(|key| hint(key, "plan it")));
        } else if plan.is_none() && view.plan.is_some() {
            hints.extend([hint(Key::Enter, "carry out"), hint(Key::Backspace, "drop the last")]);
        }
        if plan.is_some_and(|plan| !plan.preparations.is_empty()) {
            hints.push(hint(Key::Backspace, "take back"));
        } else if trip.is_some_and(|trip| trip.sips.is_some()) {
            hints.push(hint(Key::Backspace, "no sips"));
        }
        if self.has_labels || self.prefix.is_some() {
            hints.push(hint("Label", "choose"));
        } else if side::has_ledger(view) && keys.action(Key::Arrow(Dir::Down)).is_none() {
            hints.push(hint("↑↓", "prizes"));
        }
        hints.push(hint(keys.label(Action::Target), "next"));
        if view.state.hero.belt(&view.content.data).next().is_some() {
            hints.push(hint(keys.label(Action::NextWeapon), "weapon"));
        }
        if view.env.has_undo {
            hints.push(hint(keys.label(Action::Undo), "undo"));
        }
        hints.extend(side::hint_to_swap(field.side, view));
        hints.extend([
            hint(keys.label(Action::Gather), "gather"),
            hint(keys.label(Action::Prices), "prices"),
            hint(keys.label(Action::Inventory), "items"),
        ]);
        hints
    }
}

fn has_things(pos: Pos, state: &State) -> bool {
    !state.level.loose.at(pos).is_empty()
        || state.level.stashes.iter().any(|it| it.pos == pos && !it.items.is_empty())
}
