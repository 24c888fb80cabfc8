//! Taking up a kept run at the very turn where it stopped.

use crate::journal::Mark;
use crate::run::Run;
use crate::store::{RunName, RunStore};
use crate::summary::Summary;
use crate::{archive, cache};
use engine::base::text::cause;
use std::io::ErrorKind;
use std::sync::Arc;

/// The unfinished run that was played last and that no other process is playing. Runs that had to be passed
/// over are named in its notices, or else in the error.
pub fn latest(store: Arc<dyn RunStore>) -> Result<Run, Vec<String>> {
    let mut passed_over = Vec::new();
    for name in archive::maybe_unfinished(&*store) {
        match resume(&name, store.clone()) {
            Ok(Some(mut run)) => {
                let notices = passed_over.into_iter().map(|problem| format!("Passed over: {problem}."));
                run.notices().splice(..0, notices);
                return Ok(run);
            }
            Ok(None) => {}
            Err(problem) => passed_over.push(problem),
        }
    }
    Err(passed_over)
}

/// `None` if the run turns out to be over for good.
pub fn resume(name: &RunName, store: Arc<dyn RunStore>) -> Result<Option<Run>, String> {
    let claim = store.claim(name);
    if claim.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
        return Err(format!("the run {name} is being played in another terminal"));
    }
    let mut recording =
        store.recording(name).map_err(|problem| format!("{problem}; it was left untouched"))?;
    let playback = recording.play_whole();
    let journal = recording.journal;
    if playback.state.is_over() && !Summary::of_journal(&journal, &playback).awaits_undo() {
        return Ok(None);
    }
    let writer = match cache::damaged_line(&journal, cache::last_summary(&*store, name).as_ref()) {
        Some(line) => Err(format!("is damaged from line {line}")),
        // Cutting off a torn last line is all that is ever done to a journal.
        None => claim
            .and_then(|mut writer| writer.cut_journal(journal.whole_bytes).map(|()| writer))
            .map_err(|error| format!("cannot be written ({})", cause(&error))),
    };
    let mut run = match writer {
        Ok(writer) => Run::reopen(playback, journal, store, writer),
        Err(problem) => {
            let place = store.journal_place(name);
            let turn = playback.state.turn;
            let mut run = Run::create(playback, journal.header, journal.entries, store, Some(name));
            run.take_over_from(name);
            run.mark(Mark::Recovered);
            run.notices()
                .push(format!("{place} {problem}. It was left untouched; a copy goes on from turn {turn}."));
            run
        }
    };
    run.note_resuming();
    Ok(Some(run))
}
