//! Which search gets which share of a budget.

use super::budget::Budget;
use super::exhauster::Exhauster;
use super::findings::{Finding, Findings};
use super::first_try;
use super::improver::Improver;
use super::lanes::{self, Lane, Task};
use super::play::Search;
use super::proof::{self, Proof};

/// The first try begins no further attempt after so many steps.
const FIRST_TRY: u64 = 500_000;
const TURN: u64 = 1_000_000;

/// Searches until the task is settled or the budget is spent. Returns the steps that it took, too.
pub fn search(task: Task, budget: Budget) -> (Findings, u64) {
    let (search, mut found) =
        (Search::new(task.content, budget, task.restrictions), Findings::none(task.from));
    if task.from.is_over() {
        let end = Finding::of(&search.start(task.from));
        found.add(
            task.from.score(&task.content.data).map_or(Finding::NoWin(Proof::AlreadyOver), Finding::Bound),
        );
        found.add(end);
    } else if let Some(proof) = proof::without_search(&search, task.from) {
        found.add(Finding::NoWin(proof));
    } else {
        first_try::search(&search, task.from, FIRST_TRY, &mut found);
    }
    (task.progress)(&found);
    let used = search.meter.used();
    if found.settle(task.aim) || search.meter.is_spent() {
        return (found, used);
    }
    let (found, more) = lanes::run(task, budget.less(used), found, drive);
    (found, used + more)
}

fn drive(lane: &Lane) {
    let mut improver = Improver::new(lane);
    let mut exhauster = (lane.number == 1).then(|| Exhauster::new(lane));
    while !lane.is_done() {
        if let Some(exhauster) = exhauster.as_mut().filter(|it| !it.has_given_up()) {
            lane.search.meter.share(TURN, || exhauster.work());
        }
        lane.search.meter.share(TURN, || improver.work());
        lane.listen();
    }
}
