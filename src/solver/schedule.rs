//! Which search gets which share of a budget.

use super::budget::Budget;
use super::exhausting::exhauster::Exhauster;
use super::findings::{Finding, Findings};
use super::first_try;
use super::improving::improver::Improver;
use super::lanes::{self, Lane, Task};
use super::play::Search;
use super::proof::{self, Proof};
use super::relaxed::{Planner, Prover, Sketch};

/// The first try begins no further attempt after so many steps.
const FIRST_TRY: u64 = 500_000;
/// The steps in one share. They double from round to round, so that what is quick is found quickly.
const SHARES: (u64, u64) = (4_000, 128_000);

/// Searches until the task is settled or the budget is spent. Returns the steps that it took, too.
pub fn search(task: Task, budget: Budget) -> (Findings, u64) {
    search_on(task, budget, Findings::none(task.from))
}

/// The same, going on from what was `found` before.
pub fn search_on(task: Task, budget: Budget, mut found: Findings) -> (Findings, u64) {
    let search = Search::new(task.content, budget, task.restrictions);
    let is_open = |found: &Findings| !found.settle(task.aim) && !search.meter.is_spent();
    if task.from.is_over() {
        let score = task.from.score(&task.content.data);
        found.add(score.map_or(Finding::NoWin(Proof::AlreadyOver), Finding::Bound));
        found.add(Finding::of(&search.start(task.from)));
    } else if let Some(proof) = proof::without_search(&search, task.from) {
        found.add(Finding::NoWin(proof));
    }
    // Where monsters move, real play is likelier to win soon than a plan is.
    let is_scouted = task.suits_the_scout();
    let chart =
        |found: &Findings| (is_open(found) && !is_scouted).then(|| Sketch::of(&search, task.from)).flatten();
    let mut sketch = if task.has_followers() { None } else { chart(&found) };
    if sketch.is_none() && !is_scouted {
        // With a line that nearly wins, half of the budget is kept for going on from that.
        let steps = if task.hint.is_some() { budget.steps_for(2) } else { u64::MAX };
        search.meter.share(steps, || first_try::search(&search, task.from, FIRST_TRY, &mut found));
        sketch = chart(&found);
    }
    (task.progress)(&found);
    let used = search.meter.used();
    if !is_open(&found) {
        return (found, used);
    }
    let (found, more) = lanes::run(task, budget.less(used), found, |lane| drive(lane, sketch.as_ref()));
    (found, used + more)
}

/// The first lane has the proof of the relaxed game, and the second that of real play. Both improve routes: in the
/// relaxed game for as long as real play bears that out, and otherwise mostly in real play.
fn drive<'a>(lane: &'a Lane<'a>, sketch: Option<&'a Sketch>) {
    let (meter, is_first) = (&lane.search.meter, lane.number == 0);
    let mut prover = sketch.filter(|it| is_first && it.is_worth_proving()).map(|it| Prover::new(lane, it));
    let mut planner = sketch.map(|sketch| Planner::new(lane, sketch));
    let (mut exhauster, mut improver) = (None, None);
    let (mut share, is_small) = (SHARES.0, sketch.is_some_and(Sketch::is_small));
    while !lane.is_done() {
        let is_trusted = planner.as_ref().is_some_and(Planner::is_trusted)
            && !prover.as_ref().is_some_and(Prover::is_finished);
        let is_proving = prover.as_ref().is_some_and(Prover::is_at_work);
        let [proving, planning, exhausting, improving] = match (is_trusted, is_first) {
            _ if lane.task.suits_the_scout() => [0, 0, 0, 8],
            (true, true) if is_proving && is_small => [16, 0, 0, 0],
            (true, true) => [1, 15, 0, 0],
            (true, false) => [0, 15, 0, 1],
            (false, true) => [if is_small { 4 } else { 1 }, 1, 0, 8],
            (false, false) => [0, 2, 4, 8],
        };
        let turn = |shares: u64, work: &mut dyn FnMut()| {
            if shares > 0 && !lane.is_done() {
                meter.share(shares * share, work);
                lane.listen();
            }
        };
        turn(proving, &mut || prover.iter_mut().for_each(Prover::work));
        turn(planning, &mut || planner.iter_mut().for_each(Planner::work));
        let exhausting = if exhauster.as_ref().is_some_and(Exhauster::has_given_up) { 0 } else { exhausting };
        turn(exhausting, &mut || exhauster.get_or_insert_with(|| Exhauster::new(lane)).work());
        turn(improving, &mut || improver.get_or_insert_with(|| Improver::new(lane)).work());
        share = (2 * share).min(SHARES.1);
    }
}
