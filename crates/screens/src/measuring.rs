//! The solver's best score, which a Descent's medal and its review are both measured against.

use crate::host::Host;
use crate::job::Job;
use crate::questions::{Answer, Question, Topic};
use dungeons::launch::proof_if_own;
use engine::game::command::Command;
use engine::game::state::State;
use records::archive::Kept;
use records::cache;
use records::honours::HONOURS;
use records::playback::Recording;
use records::store::{RunName, RunStore};
use records::summary::Summary;
use solver::Budget;
use solver::hints::Outlook;
use solver::machine::Machine;

/// `proof` is the session's, if it has one.
pub(crate) fn solvers_best(
    Recording { journal, content }: &Recording,
    proof: Option<Vec<Command>>,
    machine: &'static dyn Machine,
) -> Outlook {
    let seed = journal.header.seed;
    // The best has to be the same whenever it is sought, and only an unmodified Descent's proof can be found again.
    let proof = match journal.header.is_modified() {
        Some(true) => None,
        _ => proof.or_else(|| proof_if_own(&journal.header.content, content, seed, machine)),
    };
    let budget = Budget::steps(HONOURS.steps(content)).on(machine);
    let start = State::new(content, seed, &mut Vec::new());
    Outlook::untidied(content, &start, u64::MAX, &proof.unwrap_or_default(), budget)
}

/// Asks for the best score for a win, and keeps it with the run if that has a name.
pub(crate) fn seek_best(
    host: &dyn Host,
    run: Recording,
    proof: Option<Vec<Command>>,
    name: Option<RunName>,
    win: Summary,
) -> Job {
    let store = host.runs();
    Job::start_and_keep(host, Question::about(run, Topic::Best { proof }), move |answer| {
        if let (Some(name), &Answer::Best(best)) = (name, answer) {
            cache::keep_best(&*store, &name, &win, best);
        }
    })
}

/// Finds and keeps the best score for a win that lacks it, as when the game was closed before it was known.
pub fn catch_up(win: &Kept, store: &dyn RunStore, machine: &'static dyn Machine) {
    if let Ok(recording) = store.recording(&win.name) {
        cache::keep_best(store, &win.name, &win.summary, solvers_best(&recording, None, machine).score());
    }
}
