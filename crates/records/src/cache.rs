//! The summary and the solver's best score, which are kept beside a journal because they are slow to find.
//!
//! Each has a checksum that ties it to its run. One that is missing, damaged or another run's is not believed.

use crate::journal::Journal;
use crate::store::{LogText, Note, RunName, RunStore};
use crate::summary::Summary;
use serde::{Deserialize, Serialize};

/// Stands for the best score where the solver found no win.
const NO_WIN: &str = "none";

/// `summary.json`.
#[derive(Serialize, Deserialize)]
struct Sealed {
    #[serde(flatten)]
    summary: Summary,
    /// [`RunStore::files_stamp`] and [`RunStore::files_checksum`], as the summary was made.
    files_stamp: u32,
    files_checksum: u32,
    /// Of all the above.
    checksum: u32,
}

impl Sealed {
    fn true_checksum(&self) -> u32 {
        let fields = (&self.summary, self.files_stamp, self.files_checksum);
        crc32fast::hash(&serde_json::to_vec(&fields).expect("a summary is plain data"))
    }

    fn read(store: &dyn RunStore, run: &RunName) -> Option<Self> {
        let sealed: Self = serde_json::from_str(&store.note(run, Note::Summary)?).ok()?;
        (sealed.checksum == sealed.true_checksum()).then_some(sealed)
    }

    fn write(mut self, store: &dyn RunStore, run: &RunName) -> Summary {
        self.checksum = self.true_checksum();
        let json = serde_json::to_string_pretty(&self).expect("a summary is plain data");
        store.set_note(run, Note::Summary, &json);
        self.summary
    }
}

/// For the process that plays the run, once it has written all that the summary tells of.
pub(crate) fn keep_summary(store: &dyn RunStore, run: &RunName, summary: Summary) {
    let files_stamp = store.files_stamp(run);
    Sealed { summary, files_stamp, files_checksum: store.files_checksum(run), checksum: 0 }.write(store, run);
}

/// The summary that was kept last, whatever has become of the journal since.
pub(crate) fn last_summary(store: &dyn RunStore, run: &RunName) -> Option<Summary> {
    Sealed::read(store, run).map(|sealed| sealed.summary)
}

/// Where a journal stops being sound. One that is shorter than it once was has lost its end.
pub(crate) fn damaged_line(journal: &Journal, last_summary: Option<&Summary>) -> Option<usize> {
    let header = &journal.header;
    let was_longer = last_summary.is_some_and(|last| {
        (last.seed, last.started) == (header.seed, header.started) && last.journal_bytes > journal.whole_bytes
    });
    if journal.damaged_line.is_none() && was_longer {
        return Some(Journal::line_of(journal.entries.len()));
    }
    journal.damaged_line
}

/// What the journal comes to, and the line from which it is damaged. If the journal had to be played for that,
/// the summary is kept, and a finished run's log is made whole.
pub fn summarise(store: &dyn RunStore, run: &RunName) -> Result<(Summary, Option<usize>), String> {
    // Taken first, so that a summary is never tied to a journal that another process has added to meanwhile.
    let files_stamp = store.files_stamp(run);
    let last = match Sealed::read(store, run) {
        Some(sealed) if sealed.files_stamp == files_stamp => return Ok((sealed.summary, None)),
        last => last,
    };
    let files_checksum = store.files_checksum(run);
    let seal = |summary| Sealed { summary, files_stamp, files_checksum, checksum: 0 }.write(store, run);
    let last = match last {
        // The files were only copied or touched.
        Some(sealed) if sealed.files_checksum == files_checksum => return Ok((seal(sealed.summary), None)),
        last => last.map(|sealed| sealed.summary),
    };
    let mut recording = store.recording(run)?;
    let playback = recording.play_whole();
    let journal = &recording.journal;
    let summary = Summary::of_journal(journal, &playback);
    if let Some(line) = damaged_line(journal, last.as_ref()) {
        return Ok((summary, Some(line)));
    }
    if summary.is_finished() {
        store.restore_log(run, LogText { lines: &playback.log, packed: &journal.header.packed_content() });
    }
    Ok((seal(summary), None))
}

fn best_note(win: &Summary, best: &str) -> String {
    let facts = format!("{} {} {} {:?} {best}", win.seed, win.started.unix, win.turns, win.score);
    format!("{best} {:08x}\n", crc32fast::hash(facts.as_bytes()))
}

/// `best` is `None` if the solver found no win.
pub fn keep_best(store: &dyn RunStore, run: &RunName, win: &Summary, best: Option<u64>) {
    let best = best.map_or(NO_WIN.into(), |best| best.to_string());
    store.set_note(run, Note::SolversBest, &best_note(win, &best));
}

/// What [`keep_best`] was given, or `None` if the solver has to be asked again.
pub(crate) fn kept_best(store: &dyn RunStore, run: &RunName, win: &Summary) -> Option<Option<u64>> {
    let note = store.note(run, Note::SolversBest)?;
    match note.trim().split_once(' ') {
        Some((best, _)) if note.trim() == best_note(win, best).trim() => Some(best.parse().ok()),
        // An older run has the bare number. Today's solver might find another, and take a medal away.
        None if win.modified.is_none() => note.trim().parse().ok().map(Some),
        _ => None,
    }
}
