//! Walks that take one key and cost nothing, and why they stop.

use super::env::Env;
use super::input::keymap::Action;
use super::narrate;
use super::session::Session;
use super::style::strong;
use engine::base::grid::Flood;
use engine::base::position::{Dir, Pos};
use engine::base::text::noun;
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::forecast::Forecast;
use engine::game::item::Item;
use engine::game::refusal::Refusal;
use engine::game::rules::following;
use engine::game::rules::movement::{Entry, entry};
use engine::game::state::State;
use engine::game::step::rehearse_turn;
use engine::game::travel::paths::CheapestPaths;
use engine::game::travel::spoils::{self, LeaveReason, reason_to_leave, reasons_to_leave};
use engine::game::travel::trip::{Trip, TripPlan};
use engine::game::travel::{self, Avoid, Goal};
use std::collections::BTreeSet;

/// One key never walks farther, so that the screen always answers.
const LONGEST_WALK: usize = 3000;
const BLOCKED: &str = "A monster keeps getting in the way. Fight it, or lure it aside.";
const NO_LONGER_FREE: &str = "The next step has come to cost something, so you stop.";
const WIRED: &str = "The next step would set something off, so you stop. Take it yourself.";
/// Of several stairs, so many are compared.
const MOST_GOALS: usize = 8;
/// Of what gathering leaves, so many things are named.
const MOST_NAMED: usize = 2;

/// Walks until the goal is reached, a monster starts to follow, or the way is barred. It never fights or pays.
/// Returns the cell that it was for, if every way there has a price.
pub fn walk(goal: Goal, session: &mut Session, env: &mut Env) -> Option<Pos> {
    if goal == Goal::Cell(session.state().hero.pos) {
        return None;
    }
    let content = session.run.content().clone();
    let stage = session.state().stage;
    let kills_left = session.state().level.kills_left;
    if goal == Goal::Stairs && kills_left > 0 {
        session.explain(Refusal::StairsSealed { kills_left }, env);
    }
    let is_gathering = goal == Goal::Spoils;
    // Within a monster's reach, gathering goes only on a key press of its own.
    let mut may_be_seen = true;
    if is_gathering && take_in_reach(session, env) {
        may_be_seen = false;
    }
    let mut walked = 0;
    while walked < LONGEST_WALK {
        let state = session.state();
        let route = |avoid| travel::route(state, &content.data, goal, avoid);
        let path = match route(Avoid::Notice) {
            Some(path) => path,
            None => match route(Avoid::UnwantedItems) {
                Some(path) if may_be_seen => path,
                Some(_) => {
                    let key = env.keys().label(Action::Gather);
                    session.say(format!(
                        "The rest is guarded. {key} again goes on until a monster notices you."
                    ));
                    return None;
                }
                None => return explain_no_route(goal, session),
            },
        };
        let through = travel::past_followers(state, &content, goal, path.clone());
        // Without a way through, the walk only goes up to the monster.
        if through.is_none() && state.hero.pos.neighbours().iter().any(|&pos| state.monster_at(pos).is_some())
        {
            session.say(BLOCKED);
            return if is_gathering { None } else { path.last().copied() };
        }
        for next in through.unwrap_or(path) {
            if !step_to(next, session, env) || goal == Goal::Cell(next) || session.state().stage != stage {
                return None;
            }
            walked += 1;
        }
        if is_gathering {
            take_in_reach(session, env);
            may_be_seen = false;
        }
    }
    session.say("You have walked a long way, and stop to look round. The same key goes on.");
    None
}

/// Whether a step would run a rule of this level or change its map, be it by leaving a plate or by who follows.
pub fn sets_something_off(dir: Dir, state: &State, content: &Content) -> bool {
    let is_wiring =
        |event: &Event| matches!(event, Event::RuleRan(_) | Event::Changed { .. } | Event::Pushed { .. });
    state.level.circuit.is_some()
        && rehearse_turn(state, content, Command::Move(dir))
            .is_ok_and(|(after, events)| after.stage == state.stage && events.iter().any(is_wiring))
}

/// False if the walk ends, with this step or without it.
fn step_to(next: Pos, session: &mut Session, env: &mut Env) -> bool {
    let content = session.run.content().clone();
    let state = session.state();
    let data = &content.data;
    let from = state.hero.pos;
    let stage = state.stage;
    let followed = following::followers(state, data);
    let Some(dir) = state.free_step_to(next) else {
        session.say(BLOCKED);
        return false;
    };
    // A monster that covers cells may have moved since the route was found.
    if matches!(entry(&state.level, next, data), Entry::Eventful)
        && Forecast::is_costly_step(state, &content, dir)
    {
        session.say(NO_LONGER_FREE);
        return false;
    }
    if sets_something_off(dir, state, &content) {
        session.say(WIRED);
        return false;
    }
    if session.act(Command::Move(dir), env).is_err()
        || session.state().stage != stage
        || session.state().is_over()
    {
        return false;
    }
    session.presenter.animations.trail.push(from);
    let Some(new) = following::followers(session.state(), data).into_iter().find(|it| !followed.contains(it))
    else {
        return true;
    };
    let name = &data[session.state().level.monsters[new].kind()].name;
    session
        .presenter
        .messages
        .say(strong(format!("You stop: the {} is following you.", noun(name)), Hue::Orange));
    false
}

/// True if anything was taken.
fn take_in_reach(session: &mut Session, env: &mut Env) -> bool {
    let mut took = false;
    while let Some(take) = spoils::next_to_take(session.state(), &session.run.content().data) {
        if session.act(take, env).is_err() {
            break;
        }
        took = true;
    }
    took
}

/// Returns the goal's cell, if there is a way to it that has a price.
fn explain_no_route(goal: Goal, session: &mut Session) -> Option<Pos> {
    let state = session.state();
    let data = &session.run.content().data;
    let goals = goal.cells(state, data, Flood::NO_LIMIT);
    // No way leads over stairs, so it is sought up to them.
    let stairs_beside =
        |pos: Pos| pos.neighbours().into_iter().find(|&it| goals.contains(&it) && state.tile(it).is_stairs());
    let is_goal = |pos| pos != state.hero.pos && goals.contains(&pos) || stairs_beside(pos).is_some();
    let mut paths = CheapestPaths::of(state, data);
    let mut end = None;
    let mut obstacle = None;
    if !goals.is_empty()
        && let Some(path) = paths.path_to(is_goal)
    {
        let last = path.last().copied().unwrap_or(state.hero.pos);
        end = Some(stairs_beside(last).unwrap_or(last));
        let first_costly = path.into_iter().find(|&pos| paths.costs.at(pos) > 0);
        obstacle = first_costly.map(|pos| narrate::the(&narrate::thing_at(pos, state, data)));
    }
    if goal == Goal::Spoils {
        let reason = match obstacle {
            Some(obstacle) => format!("The rest lies past {obstacle}."),
            None if goals.is_empty() => "Nothing more is safe to take.".into(),
            None => "No way leads to the rest.".into(),
        };
        session.say(reason + &left_lying(state, data));
        return None;
    }
    if let Some(nearest) = end {
        let (target, trip) = cheapest_trip(nearest, &goals, state, session.run.content());
        end = Some(target);
        if let Some(&toll) = trip.tolls.iter().find(|&&pos| paths.costs.at(pos) > 0) {
            obstacle = Some(narrate::the(&narrate::thing_at(toll, state, data)));
        }
    }
    match obstacle {
        Some(obstacle) => session.say(format!("The way there leads past {obstacle}.")),
        None => session.say("No way leads there."),
    }
    end
}

/// The goal that costs least to go to. Of equals, that is `nearest`.
fn cheapest_trip<'a>(
    nearest: Pos,
    goals: &BTreeSet<Pos>,
    state: &State,
    content: &'a Content,
) -> (Pos, Trip<'a>) {
    let trip_to = |target| Trip::in_full(&TripPlan::to(target), state, content);
    let mut best = (nearest, trip_to(nearest));
    for &target in goals.iter().filter(|&&pos| pos != nearest).take(MOST_GOALS) {
        let trip = trip_to(target);
        if trip.is_better_than(&best.1) {
            best = (target, trip);
        }
    }
    best
}

/// " Left: Glass Ring (it has a drawback)."
fn left_lying(state: &State, data: &Registry) -> String {
    let (hero, level) = (&state.hero, &state.level);
    let mut left = Vec::new();
    let mut note = |pos: Pos, item: Item, reason| {
        let words = match reason {
            Some(LeaveReason::NoRoom) => "no room",
            Some(LeaveReason::Drawback) => "it has a drawback",
            Some(LeaveReason::ActsAtOnce) => "it acts at once",
            Some(LeaveReason::WeakerThanFists) => "no better than fists",
            Some(LeaveReason::PutAway) | None => return,
        };
        left.push((pos.distance(hero.pos), item, words));
    };
    for lying in level.loose.all() {
        note(lying.pos, lying.item, reason_to_leave(lying, hero, data));
    }
    for stash in level.stashes.iter() {
        for (item, reason) in reasons_to_leave(stash, hero, data) {
            note(stash.pos, item, reason);
        }
    }
    if left.is_empty() {
        return String::new();
    }
    left.sort_by_key(|&(distance, ..)| distance);
    let nearest = left.iter().take(MOST_NAMED);
    let mut named: Vec<_> =
        nearest.map(|(_, item, words)| format!("{} ({words})", item.name(data))).collect();
    if left.len() > MOST_NAMED {
        named.push(format!("{} more", left.len() - MOST_NAMED));
    }
    format!(" Left: {}.", named.join(", "))
}
