//! Finds out whether a dungeon can be won. `docs/solver.md` describes the method.

mod appraisal;
mod beam;
pub mod bots;
mod budget;
mod exhaustive;
mod foraging;
mod gathering;
pub mod hindsight;
mod identity;
mod opening;
mod outlook;
mod play;
mod proof;
mod puzzle;
mod review;
mod stealth;
mod stuck;
mod tactics;
#[cfg(test)]
mod tests;
mod travel;

pub use budget::Budget;
pub use play::Restrictions;
pub use proof::Proof;
pub use review::{Leg, Win, stage_title};
pub use stuck::Stuck;

use crate::content::campaign::Content;
use crate::game::state::State;
use beam::Effort;
use bots::Bot;
use exhaustive::Finding;
use play::{Play, Search};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Winnable(Win),
    Unwinnable(Proof),
    Unknown(Stuck),
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Unwinnable(_) => "unwinnable",
            Self::Unknown(_) => "unknown",
        }
    }

    pub fn win(self) -> Option<Win> {
        if let Self::Winnable(win) = self { Some(win) } else { None }
    }
}

enum Attempt {
    Beam(Effort),
    /// Only for content with the second edition's mechanisms.
    Puzzle(Effort),
    /// Each with the most steps that it may take.
    Naive(Bot, u64),
    Exhaustive(u64),
}

const fn beam(width: usize, targets: usize, variants: usize, dodges: usize, thrift: i64) -> Attempt {
    Attempt::Beam(Effort { width, targets, variants, dodges, thrift })
}

const fn puzzle(width: usize) -> Attempt {
    Attempt::Puzzle(Effort { width, targets: 32, variants: 1, dodges: 20, thrift: 50 })
}

/// Where no monster moves, puzzle searches up to this width come before all else.
const QUICK_PUZZLE: usize = 400;

/// Cheapest first. The beams differ in thrift too, so that one does not just repeat the mistake of the last.
const ATTEMPTS: [Attempt; 19] = [
    beam(2, 3, 1, 4, 50),
    beam(3, 4, 2, 60, 25),
    Attempt::Naive(Bot::Avoider, 100_000),
    Attempt::Naive(Bot::Nearest, 100_000),
    puzzle(4),
    beam(6, 5, 2, 300, 80),
    Attempt::Exhaustive(100_000),
    puzzle(40),
    beam(12, 6, 2, 100, 90),
    beam(12, 6, 2, 100, 50),
    beam(12, 6, 2, 100, 25),
    puzzle(QUICK_PUZZLE),
    beam(40, 8, 2, 60, 50),
    beam(40, 8, 2, 60, 10),
    beam(24, 8, 4, 1500, 35),
    puzzle(4000),
    Attempt::Exhaustive(30_000_000),
    beam(120, 12, 4, 3000, 65),
    beam(400, 16, 6, 6000, 45),
];

/// On a level of more cells than this a beam is so slow that a walk to the stairs is tried first.
const VAST: usize = 50_000;
const VAST_WALK: Attempt = Attempt::Naive(Bot::Avoider, 100_000_000);

/// Searches from any state of a run: in a level, foraging or mixing.
pub fn solve(content: &Content, from: &State, budget: Budget) -> Verdict {
    solve_within(content, from, budget, Restrictions::NONE)
}

pub fn solve_within(content: &Content, from: &State, budget: Budget, restrictions: Restrictions) -> Verdict {
    let search = Search::new(content, budget, restrictions);
    let replayed = |commands| review::replay(content, from, commands).map(Verdict::Winnable);
    if from.is_over() {
        return replayed(Vec::new()).unwrap_or(Verdict::Unwinnable(Proof::AlreadyOver));
    }
    if let Some(proof) = proof::without_search(&search, from) {
        return Verdict::Unwinnable(proof);
    }
    let cells = content.levels().map(|level| (level.tiles.width() * level.tiles.height()) as usize);
    let is_vast = cells.max() > Some(VAST);
    let mut furthest = Stuck::at(from);
    let mut attempts = Vec::from(ATTEMPTS);
    if !content.data.edition.new_keys {
        attempts.retain(|attempt| !matches!(attempt, Attempt::Puzzle(_)));
    } else if puzzle::nothing_moves(content) {
        attempts.sort_by_key(
            |attempt| !matches!(attempt, Attempt::Puzzle(effort) if effort.width <= QUICK_PUZZLE),
        );
    }
    for attempt in is_vast.then_some(VAST_WALK).into_iter().chain(attempts) {
        if search.meter.is_spent() {
            break;
        }
        let start = search.start(from);
        let line = match attempt {
            Attempt::Beam(effort) => beam::search(start, effort, &mut furthest),
            Attempt::Puzzle(effort) => puzzle::search(start, effort, &mut furthest),
            Attempt::Naive(bot, steps) => Some(search.meter.share(steps, || bot.play(start))),
            Attempt::Exhaustive(steps) => match search.meter.share(steps, || exhaustive::search(&start)) {
                Finding::Win(line) => Some(*line),
                Finding::NoWin { states } => return Verdict::Unwinnable(Proof::Exhausted { states }),
                Finding::TooLarge => None,
            },
        };
        line.iter().for_each(|line| furthest.advance_to(&line.state));
        if let Some(win) = line.filter(Play::has_won).map(|line| line.commands()).and_then(replayed) {
            return win;
        }
    }
    Verdict::Unknown(Stuck { out_of_budget: search.meter.is_spent(), ..furthest })
}
