//! Which choices beside a winning route look fine and are not: each is made, and the rest is solved anew.

use super::decision::Decision;
use crate::play::{Goal, Play, Search, Sight, Stealth};
use crate::{Contradiction, Request, Solution, Verdict, study};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::decisions::after;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::step::step;
use std::collections::{BTreeMap, BTreeSet};

const MOST_TRAPS: usize = 8;
const TRIES_AT_EACH_STEP: usize = 4;
/// The steps for all of it, and for one search.
const QUICK: (u64, u64) = (200_000, 20_000);
const THOROUGH: (u64, u64) = (4_000_000, 400_000);
/// A longer route would take too long to replay.
const MOST_COMMANDS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// It is proven.
    NoWinLeft,
    NoWinFound,
    /// Points that are proven to be lost: just so many, or at least so many.
    Costs {
        points: u64,
        is_exact: bool,
    },
}

pub struct Trap {
    /// The step of the walkthrough, from 1, in place of which it tempts.
    pub step: usize,
    /// With all that happens on the way to it.
    pub deed: String,
    pub harm: Harm,
}

#[derive(Default)]
pub struct Traps {
    pub found: Vec<Trap>,
    pub tried: usize,
    /// The budget or the room in the list ended before the choices did.
    pub is_partial: bool,
    /// With one, no trap is claimed, and the proofs of the solution must be withdrawn.
    pub fault: Option<Contradiction>,
}

/// A fight or the use of a fixture on the route. Both fields count the commands before them.
#[derive(Clone, Copy)]
struct Fork {
    /// The hero has the last thing in hand, and sets off.
    outset: usize,
    deed: usize,
}

/// A stage, a cell, and the offer that is taken there or the weapon that replaces the route's.
type Choice = (usize, Pos, Option<usize>);

/// What else the hero could do at a fork.
struct Alternative<'a> {
    choice: Choice,
    /// It begins just before the route's own deed, and not at the outset.
    is_same_target: bool,
    end: Play<'a>,
}

impl Traps {
    fn spoilt_by(fault: Contradiction) -> Self {
        Self { is_partial: true, fault: Some(fault.reported()), ..Self::default() }
    }
}

/// Beside the win of `best`, which `request` found. It has the steps of the budget afresh, but the same deadline.
pub fn find(content: &Content, from: &State, best: &Solution, request: Request) -> Traps {
    let (Verdict::Winnable(win), Some(score)) = (&best.verdict, best.score()) else {
        return Traps::default();
    };
    if let Some(fault) = best.fault {
        return Traps::spoilt_by(fault);
    }
    let steps = best.steps;
    let is_thorough = request.best || request.slack;
    let (total, each) = if is_thorough { THOROUGH } else { QUICK };
    let mut traps = Traps { is_partial: true, ..Traps::default() };
    // A quick look cannot solve again and again what took long to solve once.
    if win.commands.len() > MOST_COMMANDS || request.budget.is_spent() || !is_thorough && steps > total / 2 {
        return traps;
    }
    let search = Search::new(content, request.budget.at_most(total), request.restrictions);
    let solve = |state: &State, best: bool| {
        let budget = request.budget.at_most(total).less(search.meter.used()).at_most(each);
        let solution = study(content, state, Request { budget, best, slack: false, ..request }, &|_| {});
        search.meter.charge(solution.steps as usize);
        solution
    };
    let all = forks(content, from, &win.commands);
    // "No win was found" means something only from where so small a search can win at all.
    let mut rest = &all[..];
    while let Some(fork) = rest.first() {
        let onward = solve(&after(content, from, &win.commands[..fork.outset]), false);
        if let Some(fault) = onward.fault.or(onward.contradiction(score)) {
            return Traps::spoilt_by(fault);
        }
        if !onward.wins.is_empty() {
            break;
        }
        if !is_thorough || search.meter.is_spent() {
            return traps;
        }
        rest = &rest[rest.len().div_ceil(2)..];
    }
    traps.is_partial = rest.len() < all.len();
    let mut state = from.clone();
    let mut done = 0;
    let mut tries = BTreeMap::new();
    let mut known = BTreeSet::new();
    for &Fork { outset, deed } in rest {
        state = after(content, &state, &win.commands[done..outset]);
        done = outset;
        let ready = after(content, &state, &win.commands[outset..deed]);
        let mut others = alternatives(&search.start(&state), &search.start(&ready), win.commands[deed]);
        others.retain(|other| !known.contains(&other.choice));
        others.sort_by_key(|other| tries.get(&other.choice).copied());
        traps.is_partial |= others.len() > TRIES_AT_EACH_STEP || search.meter.is_spent();
        for Alternative { choice, is_same_target, end } in others.into_iter().take(TRIES_AT_EACH_STEP) {
            let solution = solve(&end.state, request.best);
            if let Some(fault) = solution.fault.or(solution.score().and_then(|it| best.contradiction(it))) {
                return Traps::spoilt_by(fault);
            }
            if search.meter.is_spent() || traps.found.len() == MOST_TRAPS {
                return Traps { is_partial: true, ..traps };
            }
            traps.tried += 1;
            *tries.entry(choice).or_insert(0) += 1;
            let harm = match (&solution.verdict, solution.bound) {
                (Verdict::Unwinnable(_), _) => Harm::NoWinLeft,
                (Verdict::Unknown(_), _) => Harm::NoWinFound,
                (_, Some(bound)) if request.best && bound < score => {
                    Harm::Costs { points: score - bound, is_exact: solution.is_optimal() }
                }
                _ => continue,
            };
            known.insert(choice);
            let (start, moment) = if is_same_target { (&ready, deed) } else { (&state, outset) };
            let step = 1 + win.legs.iter().flat_map(|leg| &leg.moments).filter(|&&at| at < moment).count();
            // The harm may come of what lies on the way, such as a boon that is taken too soon.
            let all = Decision::several(content, start, &end.commands(), usize::MAX);
            let deed = all.into_iter().map(|decision| decision.words).collect::<Vec<_>>().join(". ");
            traps.found.push(Trap { step, deed, harm });
        }
    }
    traps
}

fn forks(content: &Content, from: &State, commands: &[Command]) -> Vec<Fork> {
    let mut state = from.clone();
    let mut events = Vec::new();
    let mut outset = 0;
    let mut found = Vec::new();
    for (at, &command) in commands.iter().enumerate() {
        let stage = state.stage;
        events.clear();
        let _ = step(&mut state, content, command, &mut events);
        let is_deed =
            events.iter().any(|it| matches!(it, Event::FightStarted { .. } | Event::UsedFixture { .. }));
        let is_find = events.iter().any(|it| matches!(it, Event::PickedUp { .. } | Event::Looted { .. }));
        if is_deed {
            found.push(Fork { outset, deed: at });
        }
        if is_deed || is_find || state.stage != stage {
            outset = at + 1;
        }
    }
    found
}

/// What else could be done: with the route's own target once `ready`, or with another from the `outset`.
fn alternatives<'a>(outset: &Play<'a>, ready: &Play<'a>, deed: Command) -> Vec<Alternative<'a>> {
    let (Command::Move(dir) | Command::Attack(dir) | Command::Choose(dir, _)) = deed else {
        return Vec::new();
    };
    let target = ready.state.hero.pos.step(dir);
    let mut found = Vec::new();
    let mut add = |pos: Pos, option: Option<usize>, end: Play<'a>| {
        found.push(Alternative {
            choice: (ready.state.stage, pos, option),
            is_same_target: pos == target,
            end,
        });
    };
    if ready.state.monster_at(target).is_some() {
        for (weapon, mut armed) in ready.with_each_weapon().into_iter().enumerate() {
            if armed.state.hero.weapon() != ready.state.hero.weapon()
                && armed.healing_if_fatal(|play| play.strike(target))
            {
                add(target, Some(weapon), armed);
            }
        }
    } else if matches!(deed, Command::Choose(..)) {
        for (offer, end) in ready.with_each_offer(target).into_iter().enumerate() {
            if end.commands() != [deed] {
                add(target, Some(offer), end);
            }
        }
    }
    let gone = |goal| {
        outset.tried(|play| {
            play.stealth = Stealth::PLAIN;
            play.go(goal)
        })
    };
    for other in outset.sightings().iter().filter(|other| other.pos != target) {
        match other.sight {
            Sight::Fixture => {
                let Some(near) = gone(Goal::Beside(other.pos)) else { continue };
                for (offer, end) in near.with_each_offer(other.pos).into_iter().enumerate() {
                    add(other.pos, Some(offer), end);
                }
            }
            Sight::Monster if outset.search.restrictions.fighting => {
                let Some(goal) = outset.state.monster_at(other.pos).map(Goal::Monster) else { continue };
                let Some(near) = gone(goal) else { continue };
                let Some(foe) = goal.pos(&near.state).filter(|&foe| foe != target) else { continue };
                let mut ends = near.with_each_weapon();
                ends.retain_mut(|armed| armed.strike(foe));
                if let Some(end) = ends.into_iter().min_by_key(|end| end.state.tally.damage_taken) {
                    add(other.pos, None, end);
                }
            }
            _ => {}
        }
    }
    found
}
