//! One key, one decision: choosing a thing on the map, seeing the way and its whole price, and going through with it.

use super::choose::Choose;
use super::confirm::warns_of_waste;
use super::{Next, loot};
use crate::env::Env;
use crate::input::Key;
use crate::input::keymap::Action;
use crate::presenter::View;
use crate::session::Session;
use crate::style::ink;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hint, Hints, hint};
use crate::widgets::{proposal, quote, tags};
use engine::base::position::{Dir, Pos};
use engine::content::defs::look::Hue;
use engine::game::state::State;
use engine::game::travel::targets::targets;
use engine::game::travel::trip::{Trip, TripPlan};
use ratatui::Frame;
use ratatui::text::Span;

#[derive(Default)]
pub struct Targeting {
    /// With the turn in which it was made: monsters move, so it holds for that turn alone.
    chosen: Option<(TripPlan, u32)>,
    /// It was opened by its own key, so it stays for the next decision.
    pub has_labels: bool,
}

/// The nearest targets, each with its key. The keys of what is seldom done are lent to them.
pub fn labels(view: View) -> Vec<(Key, Pos)> {
    use Action::*;
    let keys = view.env.keys().spare_letters(|it| matches!(it, Drop | Look | Overview | Messages | Briefing));
    keys.into_iter().zip(targets(view.state, &view.content.data)).collect()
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

    /// Chooses the next target, or the one before.
    pub fn cycle(&mut self, is_onward: bool, session: &mut Session) {
        let state = session.state();
        let mut all = targets(state, &session.run.content().data);
        if !is_onward {
            all.reverse();
        }
        let next = all.iter().position(|&pos| Some(pos) == self.target(state)).map_or(0, |at| at + 1);
        match all.get(next).or(all.first()) {
            Some(&target) => self.choose(target, state),
            None => session.say("There is nothing here to go to."),
        }
    }

    /// `None` for a key that it has no use for.
    pub fn handle(&mut self, key: Key, session: &mut Session, env: &mut Env) -> Option<Next> {
        let (view, action) = (session.view(env), env.keys().action(key));
        let label =
            self.has_labels.then(|| labels(view).into_iter().find(|&(label, _)| label == key)).flatten();
        let monster = self.target(view.state).filter(|&pos| view.state.monster_at(pos).is_some());
        let offered = if monster.is_some() { proposal::preparations(view) } else { Vec::new() };
        let preparation = offered.into_iter().find(|&(own, _)| own == key).map(|(_, it)| it);
        match (key, label, preparation, &mut self.chosen) {
            (Key::Esc, ..) => *self = Self::default(),
            (Key::Enter, ..) if env.held => session.presenter.messages.say_once("A held key pays only once."),
            (Key::Enter, ..) => return Some(self.confirm(session, env)),
            (_, Some((_, target)), ..) => self.choose(target, view.state),
            (.., Some(preparation), Some((plan, _))) => plan.preparations.push(preparation),
            (Key::Backspace, .., Some((plan, _))) => drop(plan.preparations.pop()),
            (Key::Arrow(dir @ (Dir::Up | Dir::Down)), ..) if action.is_none() => {
                self.cycle(dir == Dir::Down, session)
            }
            _ => return None,
        }
        Some(Next::Stay)
    }

    pub fn confirm(&mut self, session: &mut Session, env: &mut Env) -> Next {
        let (content, before) = (session.run.content().clone(), session.state());
        let Some(plan) = self.plan(before) else { return Next::Stay };
        let (trip, target) = (Trip::of(plan, before, &content), plan.target);
        if let Some(obstacle) = quote::obstacle(&trip, session.view(env)) {
            session.say(obstacle);
            return Next::Stay;
        }
        let (stage, is_prize) =
            (before.stage, before.monster_at(target).is_none() && has_things(target, before));
        let is_unhurt = quote::forecast(&trip, session.view(env)).hp_lost() == 0;
        if is_unhurt && warns_of_waste(target, session, env) {
            return Next::Stay;
        }
        self.forget();
        if trip.commands.iter().try_for_each(|&command| session.act(command, env)).is_err() {
            return Next::Stay;
        }
        let state = session.state();
        match (state.level.fixtures.get(&target), state.hero.pos.towards(target)) {
            _ if state.stage != stage => return Next::Stay,
            (Some(fixture), Some(dir)) if content.data[fixture.def].has_choice => {
                return Next::open(Choose { dir });
            }
            // Whoever has had one sip may want another.
            (Some(_), _) => self.choose(target, state),
            _ if is_prize && has_things(target, state) => return loot::interact(session, env),
            _ => {}
        }
        session.presenter.animations.trail.extend(trip.path);
        Next::Stay
    }

    pub fn draw(&self, frame: &mut Frame, view: View) {
        let plan = self.plan(view.state);
        let field = Field::around(plan.map_or(view.state.hero.pos, |plan| plan.target), view);
        let trip = plan.map(|plan| (plan, Trip::of(plan, view.state, view.content)));
        match &trip {
            Some((plan, trip)) => proposal::draw(frame, field, plan, trip, view),
            None => field.draw_plain(frame, view),
        }
        let label =
            |(key, pos): (Key, Pos)| (pos, Span::styled(key.to_string(), ink(Hue::Yellow).bold().reversed()));
        let labels = if self.has_labels { labels(view).into_iter().map(label).collect() } else { Vec::new() };
        let path = trip.as_ref().map_or(&[][..], |(_, trip)| &trip.path);
        tags::draw(frame.buffer_mut(), field.port, labels, path, view);
        let is_possible = trip.is_some_and(|(_, trip)| quote::obstacle(&trip, view).is_none());
        frame.render_widget(
            Hints::new(self.hints(plan, is_possible, view), [hint(Key::Esc, "back")]),
            field.hints,
        );
    }

    fn hints(&self, plan: Option<&TripPlan>, is_possible: bool, view: View) -> Vec<Hint> {
        let (keys, hero) = (view.env.keys(), &view.state.hero);
        let is_armed = hero.belt(&view.content.data).next().is_some();
        [
            is_possible.then(|| hint(Key::Enter, "do it")),
            plan.filter(|plan| !plan.preparations.is_empty()).map(|_| hint(Key::Backspace, "take back")),
            self.has_labels.then(|| hint("Letter", "choose")),
            Some(hint(keys.label(Action::Target), "next")),
            is_armed.then(|| hint(keys.label(Action::NextWeapon), "weapon")),
            view.env.has_undo.then(|| hint(keys.label(Action::Undo), "undo")),
            Some(hint(keys.label(Action::Gather), "gather")),
            Some(hint(keys.label(Action::Prices), "prices")),
            Some(hint(keys.label(Action::Inventory), "items")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

fn has_things(pos: Pos, state: &State) -> bool {
    !state.level.loose.at(pos).is_empty()
        || state.level.stashes.iter().any(|it| it.pos == pos && !it.items.is_empty())
}
