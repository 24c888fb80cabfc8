//! Runs that come from another store, as between a browser and a terminal. One may have been here before.

use crate::archive::{self, Kept};
use crate::journal::{Act, Entry, Journal, Mark};
use crate::playback::Recording;
use crate::resume::resume;
use crate::run::{MOST_LOG_BYTES, Run};
use crate::store::{RunName, RunStore};
use crate::summary::Summary;
use std::sync::Arc;

/// How a run that arrives stands to those that are kept.
#[derive(Debug, PartialEq, Eq)]
pub enum Arrival {
    New,
    /// That run has all of it, and may have gone further. An old file must not give back a life.
    Known(RunName),
    /// It has gone on from where that unfinished run stopped.
    Ahead(RunName),
}

impl Arrival {
    pub fn of(journal: &Journal, kept: &[Kept], store: &dyn RunStore) -> Self {
        let header = &journal.header;
        let brought = deeds(journal);
        let mut arrival = Self::New;
        for run in kept {
            if (run.summary.seed, run.summary.started) == (header.seed, header.started)
                && let Ok(here) = store.recording(&run.name)
                && here.journal.header == *header
            {
                let known = deeds(&here.journal);
                if known.starts_with(&brought) {
                    return Self::Known(run.name.clone());
                }
                if brought.starts_with(&known) && run.can_go_on {
                    arrival = Self::Ahead(run.name.clone());
                }
            }
        }
        arrival
    }
}

/// Without the pauses, of which each side may have added its own.
fn deeds(journal: &Journal) -> Vec<&Entry> {
    journal.entries.iter().filter(|entry| !matches!(entry.act, Act::Suspend | Act::Resume)).collect()
}

/// Goes on with a run from a file. `None` if it is over for good: then it is kept only if it was begun here, so that
/// to watch a friend's win changes no score. The error goes on from the name of the file.
pub fn take_up(mut recording: Recording, store: Arc<dyn RunStore>) -> Result<Option<Run>, String> {
    let playback =
        recording.play_within(MOST_LOG_BYTES).ok_or("gives a log of more than the limit of 100 MB")?;
    let journal = recording.journal;
    let is_over = playback.state.is_over() && !Summary::of_journal(&journal, &playback).awaits_undo();
    let outdated = match Arrival::of(&journal, &archive::scores(&*store).0, &*store) {
        Arrival::Known(name) => {
            return resume(&name, store).map_err(|problem| format!("is known here, but {problem}"));
        }
        Arrival::New if is_over => return Ok(None),
        Arrival::New => None,
        Arrival::Ahead(name) => Some(name),
    };
    let turn = playback.state.turn;
    let mut run = Run::create(playback, journal.header, journal.entries, store, outdated.as_ref());
    if let Some(outdated) = &outdated {
        run.take_over_from(outdated);
    }
    if let Some(line) = journal.damaged_line {
        run.mark(Mark::Recovered);
        run.notices().push(format!("The file is damaged from line {line}. A copy goes on from turn {turn}."));
    }
    if is_over {
        run.checkpoint();
        return Ok(None);
    }
    run.note_resuming();
    Ok(Some(run))
}
