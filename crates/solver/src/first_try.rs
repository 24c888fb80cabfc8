//! The quick first try: a few beams, two bots and a small exhaustive search, cheapest first.
//!
//! The generator keeps the first draft that this wins within so many steps. So what it finds on content of the
//! first edition, and the steps that it counts there, must never change.

use super::bots::Bot;
use super::exhausting::exhaustive::{self, Outcome};
use super::findings::{Aim, Finding, Findings};
use super::improving::beam::{self, Effort};
use super::play::Search;
use super::proof::{self, Proof};
use engine::game::state::State;

enum Attempt {
    Beam(Effort),
    /// Each with the most steps that it may take.
    Naive(Bot, u64),
    Exhaustive(u64),
}

const fn beam(width: usize, targets: usize, variants: usize, dodges: usize, thrift: i64) -> Attempt {
    Attempt::Beam(Effort { width, targets, variants, dodges, thrift })
}

/// The beams differ in thrift too, so that one does not just repeat the mistake of the last.
const ATTEMPTS: [Attempt; 15] = [
    beam(2, 3, 1, 4, 50),
    beam(3, 4, 2, 60, 25),
    Attempt::Naive(Bot::Avoider, 100_000),
    Attempt::Naive(Bot::Nearest, 100_000),
    beam(6, 5, 2, 300, 80),
    Attempt::Exhaustive(100_000),
    beam(12, 6, 2, 100, 90),
    beam(12, 6, 2, 100, 50),
    beam(12, 6, 2, 100, 25),
    beam(40, 8, 2, 60, 50),
    beam(40, 8, 2, 60, 10),
    beam(24, 8, 4, 1500, 35),
    Attempt::Exhaustive(30_000_000),
    beam(120, 12, 4, 3000, 65),
    beam(400, 16, 6, 6000, 45),
];

/// On a level of more cells than this a beam is so slow that a walk to the stairs is tried first.
const VAST: usize = 50_000;
const VAST_WALK: Attempt = Attempt::Naive(Bot::Avoider, 100_000_000);

/// Stops at the first win or proof, or when it has used `enough` steps and ended the attempt that it was in.
pub fn search(search: &Search, from: &State, enough: u64, found: &mut Findings) {
    let cells = search.content.levels().map(|level| (level.tiles.width() * level.tiles.height()) as usize);
    for attempt in (cells.max() > Some(VAST)).then_some(VAST_WALK).into_iter().chain(ATTEMPTS) {
        if search.meter.is_spent() || search.meter.used() >= enough || found.settle(Aim::AnyWin) {
            return;
        }
        let start = search.start(from);
        let line = match attempt {
            Attempt::Beam(effort) => beam::search(start, effort, &mut found.furthest),
            Attempt::Naive(bot, steps) => Some(search.meter.share(steps, || bot.play(start))),
            Attempt::Exhaustive(steps) => match search.meter.share(steps, || exhaustive::search(&start)) {
                Outcome::Win(line) => Some(*line),
                Outcome::NoWin { states } => {
                    found.add(Finding::NoWin(Proof::Exhausted { states }));
                    None
                }
                Outcome::TooLarge => None,
            },
        };
        line.iter().for_each(|line| _ = found.add(Finding::of(line)));
    }
}

/// Whether the first try alone wins.
pub fn wins(search: &Search, from: &State) -> bool {
    let mut found = Findings::none(from);
    if proof::without_search(search, from).is_none() {
        self::search(search, from, u64::MAX, &mut found);
    }
    found.score().is_some()
}
