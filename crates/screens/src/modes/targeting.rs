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
use crate::style::ink;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hint, Hints, hint};
use crate::widgets::{list, proposal, quote, tags};
use engine::base::position::{Dir, Pos};
use engine::content::defs::look::Hue;
use engine::game::command::{Command, Place};
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::travel::targets::targets;
use engine::game::travel::trip::{Preparation, Trip, TripPlan};
use ratatui::Frame;
use ratatui::text::Span;

#[derive(Default)]
pub struct Targeting {
    /// With the turn in which it was made: monsters move, so it holds for that turn alone.
    chosen: Option<(TripPlan, u32)>,
    /// It was opened by its own key, so it stays for the next decision.
    has_labels: bool,
}

/// The nearest targets, each with its key. The keys of what is seldom done are lent to them.
pub fn labels(view: View) -> Vec<(Key, Pos)> {
    use Action::*;
    let keys = view.env.keys().spare_letters(|it| matches!(it, Drop | Look | Overview | Messages | Briefing));
    keys.into_iter().zip(targets(view.state, &view.content.data)).collect()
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
        self.chosen = Some((TripPlan::to(target), state.turn));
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
        self.has_labels || self.plan(state).is_some()
    }

    /// Shows the labels, and chooses the next target or the one before.
    pub fn open(&mut self, step: isize, session: &mut Session) {
        self.has_labels = true;
        self.cycle(step, session);
    }

    fn cycle(&mut self, step: isize, session: &mut Session) {
        let state = session.state();
        match step_from(&targets(state, &session.run.content().data), self.target(state), step) {
            Some(target) => self.choose(target, state),
            None => session.say("There is nothing here to go to."),
        }
    }

    /// `None` for a key that it has no use for.
    pub fn handle(&mut self, key: Key, session: &mut Session, env: &mut Env) -> Option<Next> {
        let view = session.view(env);
        if key == Key::Esc {
            *self = Self::default();
        } else if key == Key::Enter {
            return Some(self.confirm(session, env));
        } else if let Some(target) = self.labelled(key, view) {
            self.choose(target, view.state);
        } else if let Some(preparation) = self.preparation(key, view)
            && let Some((plan, _)) = &mut self.chosen
        {
            plan.preparations.push(preparation);
        } else if key == Key::Backspace
            && let Some((plan, _)) = &mut self.chosen
        {
            plan.preparations.pop();
        } else if let Key::Arrow(dir @ (Dir::Up | Dir::Down)) = key
            && env.keys().action(key).is_none()
        {
            self.cycle(if dir == Dir::Down { 1 } else { -1 }, session);
        } else {
            return None;
        }
        Some(Next::Stay)
    }

    /// Whether the key is lent to a target or a preparation.
    pub fn only_plans(&self, key: Key, view: View) -> bool {
        self.labelled(key, view).is_some() || self.preparation(key, view).is_some()
    }

    /// The target whose label is this key.
    fn labelled(&self, key: Key, view: View) -> Option<Pos> {
        if !self.has_labels {
            return None;
        }
        labels(view).into_iter().find(|&(label, _)| label == key).map(|(_, target)| target)
    }

    /// What this key prepares, if the target is a monster.
    fn preparation(&self, key: Key, view: View) -> Option<Preparation> {
        view.state.monster_at(self.target(view.state)?)?;
        proposal::preparations(view).into_iter().find(|&(own, _)| own == key).map(|(_, it)| it)
    }

    pub fn confirm(&mut self, session: &mut Session, env: &mut Env) -> Next {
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
            if !trip.events.iter().any(|it| matches!(it, Event::RuleRan(_))) {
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
        let mut path = Vec::new();
        let mut is_possible = false;
        if let Some(plan) = plan {
            let trip = Trip::in_full(plan, view.state, view.content);
            proposal::draw(frame, field, plan, &trip, view);
            is_possible = quote::obstacle(&trip, view).is_none();
            path = trip.path;
        } else {
            field.draw_plain(frame, view);
        }
        let label =
            |(key, pos): (Key, Pos)| (pos, Span::styled(key.to_string(), ink(Hue::Yellow).bold().reversed()));
        let labels = if self.has_labels { labels(view).into_iter().map(label).collect() } else { Vec::new() };
        tags::draw(frame.buffer_mut(), field.port, labels, &path, view);
        Hints::new(self.hints(plan, is_possible, view), [hint(Key::Esc, "back")]).draw(
            frame,
            field.hints,
            view.env,
        );
    }

    fn hints(&self, plan: Option<&TripPlan>, is_possible: bool, view: View) -> Vec<Hint> {
        let keys = view.env.keys();
        let mut hints = Vec::new();
        if plan.is_some_and(|plan| view.state.level.has_boulder(plan.target, &view.content.data)) {
            hints.push(hint(Key::Enter, "send it somewhere"));
        } else if is_possible {
            hints.push(hint(Key::Enter, "do it"));
        }
        if plan.is_some_and(|plan| !plan.preparations.is_empty()) {
            hints.push(hint(Key::Backspace, "take back"));
        }
        if self.has_labels {
            hints.push(hint("Letter", "choose"));
        }
        hints.push(hint(keys.label(Action::Target), "next"));
        if view.state.hero.belt(&view.content.data).next().is_some() {
            hints.push(hint(keys.label(Action::NextWeapon), "weapon"));
        }
        if view.env.has_undo {
            hints.push(hint(keys.label(Action::Undo), "undo"));
        }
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
