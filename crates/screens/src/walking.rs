//! Walks that take one key and cost nothing, and why they stop.

use super::env::Env;
use super::input::keymap::Action;
use super::narrate;
use super::session::Session;
use super::style::strong;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::forecast::Forecast;
use engine::game::refusal::Refusal;
use engine::game::rules::following;
use engine::game::rules::movement::{Entry, entry};
use engine::game::state::State;
use engine::game::travel::spoils::{Qualm, Taste, qualm_about, qualms_in};
use engine::game::travel::ways::Ways;
use engine::game::travel::{self, Goal};

/// One key never walks farther, so that the screen always answers.
const LONGEST_WALK: usize = 3000;
const IN_THE_WAY: &str = "A monster keeps getting in the way. Fight it, or lure it aside.";
const AT_A_PRICE: &str = "The next step has come to cost something, so you stop.";
/// Of what gathering leaves, so many things are named.
const MOST_NAMED: usize = 2;

/// Walks until the goal is reached, a monster starts to follow, or the way is barred. It never fights or pays.
/// Returns the cell that it was for, if every way there has a price.
pub fn walk(goal: Goal, session: &mut Session, env: &mut Env) -> Option<Pos> {
    let (content, stage) = (session.run.content().clone(), session.state().stage);
    let (data, taste) = (&content.data, if env.is_frozen() { Taste::Greedy } else { Taste::Choosy });
    let mut walked = 0;
    if goal == Goal::Cell(session.state().hero.pos) {
        return None;
    }
    if let (Goal::Stairs, kills_left @ 1..) = (goal, session.state().level.kills_left) {
        session.explain(Refusal::StairsSealed { kills_left }, env);
    }
    let mut gathered = goal == Goal::Spoils && take_in_reach(taste, session, env);
    while walked < LONGEST_WALK {
        let state = session.state();
        // Within a monster's reach, gathering goes only on a key press of its own.
        let may_be_seen = goal != Goal::Spoils || walked == 0 && !gathered;
        let route = |unseen| travel::route(state, data, goal, taste, unseen);
        let Some(path) = route(true).or_else(|| may_be_seen.then(|| route(false)).flatten()) else {
            let is_watched = !may_be_seen && route(false).is_some();
            return stop(goal, taste, is_watched, session, env);
        };
        let through = travel::past_followers(state, &content, goal, taste, path.clone());
        // Without a way through, the walk only goes up to the monster.
        if through.is_none() && state.hero.pos.neighbours().iter().any(|&pos| state.monster_at(pos).is_some())
        {
            session.say(IN_THE_WAY);
            return path.last().copied().filter(|_| goal != Goal::Spoils);
        }
        for next in through.unwrap_or(path) {
            step_to(next, session, env)?;
            walked += 1;
            if goal == Goal::Cell(next) || session.state().stage != stage {
                return None;
            }
        }
        gathered |= goal == Goal::Spoils && take_in_reach(taste, session, env);
    }
    session.say("You have walked a long way, and stop to look round. The same key goes on.");
    None
}

/// `None` if the walk ends, with this step or without it.
fn step_to(next: Pos, session: &mut Session, env: &mut Env) -> Option<()> {
    let content = session.run.content().clone();
    let (state, data) = (session.state(), &content.data);
    let (from, stage, followed) = (state.hero.pos, state.stage, following::followers(state, data));
    // A monster that covers cells may have moved since the route was found.
    let is_dear = |step| {
        matches!(entry(&state.level, next, data), Entry::Eventful)
            && Forecast::of_command(state, &content, step).is_ok_and(|it| it.costs_anything())
    };
    match state.free_step_to(next).map(Command::Move) {
        Some(step) if !is_dear(step) => session.act(step, env).ok()?,
        barred => {
            session.say(if barred.is_some() { AT_A_PRICE } else { IN_THE_WAY });
            return None;
        }
    }
    if session.state().stage != stage || session.state().is_over() {
        return None;
    }
    session.presenter.animations.trail.push(from);
    let Some(new) = following::followers(session.state(), data).into_iter().find(|it| !followed.contains(it))
    else {
        return Some(());
    };
    let name = &data[session.state().level.monsters[new].kind()].name;
    session.presenter.messages.say(strong(format!("You stop: the {name} is following you."), Hue::Orange));
    None
}

/// True if anything was taken.
fn take_in_reach(taste: Taste, session: &mut Session, env: &mut Env) -> bool {
    let mut took = false;
    while let Some(take) = taste.next_to_take(session.state(), &session.run.content().data) {
        if session.act(take, env).is_err() {
            break;
        }
        took = true;
    }
    took
}

/// Tells why there is no route. With `is_watched` there is one, within a monster's reach.
fn stop(goal: Goal, taste: Taste, is_watched: bool, session: &mut Session, env: &Env) -> Option<Pos> {
    let (state, data) = (session.state(), &session.run.content().data);
    let (goals, mut ways) = (goal.cells(state, data, taste, Flood::NO_LIMIT), Ways::of(state, data));
    // No way leads over stairs, so it is sought up to them.
    let stairs_beside =
        |pos: Pos| pos.neighbours().into_iter().find(|&it| goals.contains(&it) && state.tile(it).is_stairs());
    let is_goal = |pos| pos != state.hero.pos && goals.contains(&pos) || stairs_beside(pos).is_some();
    let path = if goals.is_empty() || is_watched { None } else { ways.path_to(is_goal) };
    let last = path.as_ref().map(|path| path.last().copied().unwrap_or(state.hero.pos));
    let end = last.map(|last| stairs_beside(last).unwrap_or(last));
    let obstacle = path.into_iter().flatten().find(|&pos| ways.burdens.at(pos) > 0);
    let obstacle = obstacle.map(|pos| narrate::the(&narrate::thing_at(pos, state, data)));
    let reason = match (goal, obstacle) {
        _ if is_watched => {
            format!(
                "The rest is guarded. {} again goes on until a monster notices you.",
                env.keys().label(Action::Gather)
            )
        }
        (Goal::Spoils, Some(obstacle)) => {
            format!("The rest lies past {obstacle}.{}", left_lying(taste, state, data))
        }
        (Goal::Spoils, None) if goals.is_empty() => {
            format!("Nothing more is safe to take.{}", left_lying(taste, state, data))
        }
        (Goal::Spoils, None) => format!("No way leads to the rest.{}", left_lying(taste, state, data)),
        (_, Some(obstacle)) => format!("The way there leads past {obstacle}."),
        (_, None) => "No way leads there.".into(),
    };
    session.say(reason);
    end.filter(|_| goal != Goal::Spoils)
}

/// " Left: Glass Ring (it has a drawback)."
fn left_lying(taste: Taste, state: &State, data: &Registry) -> String {
    let (hero, level) = (&state.hero, &state.level);
    let lying = level.loose.all().iter().map(|it| (it.pos, it.item, qualm_about(it, hero, data)));
    let stashed = level
        .stashes
        .iter()
        .flat_map(|it| qualms_in(it, hero, data).map(|(item, qualm)| (it.pos, item, qualm)));
    let reason = |qualm| match qualm {
        Qualm::NoRoom => Some("no room"),
        _ if taste == Taste::Greedy => None,
        Qualm::Drawback => Some("it has a drawback"),
        Qualm::ActsAtOnce => Some("it acts at once"),
        Qualm::WeakerThanFists => Some("no better than fists"),
        Qualm::PutAway => None,
    };
    let mut left: Vec<_> = lying
        .chain(stashed)
        .filter_map(|(pos, item, qualm)| Some((pos.distance(hero.pos), item, reason(qualm?)?)))
        .collect();
    left.sort_by_key(|&(distance, ..)| distance);
    let mut named: Vec<_> = left
        .iter()
        .take(MOST_NAMED)
        .map(|(_, item, reason)| format!("{} ({reason})", item.name(data)))
        .collect();
    named.extend((left.len() > MOST_NAMED).then(|| format!("{} more", left.len() - MOST_NAMED)));
    if named.is_empty() { String::new() } else { format!(" Left: {}.", named.join(", ")) }
}
