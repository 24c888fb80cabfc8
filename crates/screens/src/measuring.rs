//! The solver's best score, which a won Descent's medal is measured against.

use dungeons::launch::proof_if_own;
use engine::game::command::Command;
use engine::game::state::State;
use records::archive::Kept;
use records::cache;
use records::honours::HONOURS;
use records::playback::Recording;
use records::store::RunStore;
use solver::machine::Machine;
use solver::{Budget, Request, study_from};

/// `None` if the solver finds no win. `proof` is the session's, if it has one.
pub(crate) fn best_score(
    Recording { journal, content }: &Recording,
    proof: Option<Vec<Command>>,
    machine: &'static dyn Machine,
) -> Option<u64> {
    let seed = journal.header.seed;
    // The best has to be the same whenever it is sought, and only an unmodified Descent's proof can be found again.
    let proof = match journal.header.is_modified() {
        Some(true) => None,
        _ => proof.or_else(|| proof_if_own(&journal.header.content, content, seed, machine)),
    };
    let request =
        Request { best: true, ..Request::within(Budget::steps(HONOURS.steps(content)).on(machine)) };
    let start = State::new(content, seed, &mut Vec::new());
    study_from(content, &start, request, &proof.unwrap_or_default(), &|_| {}).score()
}

/// Finds and keeps the best score for a win that lacks it, as when the game was closed before it was known.
pub fn catch_up(win: &Kept, store: &dyn RunStore, machine: &'static dyn Machine) {
    if let Ok(recording) = store.recording(&win.name) {
        cache::keep_best(store, &win.name, &win.summary, best_score(&recording, None, machine));
    }
}
