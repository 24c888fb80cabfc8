//! Taking up a kept run at the very turn where it stopped.

use super::archive;
use super::current::{Keeping, Run};
use super::keeper::Keeper;
use super::playback::{Playback, Recording};
use crate::files::read::cause;
use crate::history::LOG_NAME;
use crate::record::folder::Folder;
use crate::record::journal::{Act, Journal, Mark};
use crate::record::snapshot::Snapshot;
use crate::record::summary::Summary;
use std::fs;
use std::io::ErrorKind;

/// The unfinished run that was played last and that no other process is playing. Runs that had to be passed
/// over are named in its notices, or else in the error.
pub fn latest(keeping: &Keeping) -> Result<Run, Vec<String>> {
    let mut passed_over = Vec::new();
    for folder in archive::maybe_unfinished(&keeping.home) {
        match resume(&folder, keeping) {
            Ok(Some(mut run)) => {
                run.notices()
                    .splice(..0, passed_over.into_iter().map(|problem| format!("Passed over: {problem}.")));
                return Ok(run);
            }
            Ok(None) => {}
            Err(problem) => passed_over.push(problem),
        }
    }
    Err(passed_over)
}

/// `None` if the run turns out to be over.
pub fn resume(folder: &Folder, keeping: &Keeping) -> Result<Option<Run>, String> {
    let (path, claim) = (folder.journal(), folder.claim());
    if claim.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
        return Err(format!("the run {} is being played in another terminal", folder.name()));
    }
    let mut recording =
        Recording::read(&path).map_err(|problem| format!("{problem}; it was left untouched"))?;
    let playback = catch_up(folder, &mut recording);
    let journal = recording.journal;
    let was_longer = Summary::read(folder).is_some_and(|summary| summary.journal_bytes > journal.whole_bytes);
    let damage = journal.damaged_line.or(was_longer.then(|| Journal::line_of(journal.entries.len())));
    // Cutting off a torn last line is all that is ever done to a journal.
    let claim =
        claim.and_then(|file| match damage.is_none() && file.metadata()?.len() > journal.whole_bytes {
            true => file.set_len(journal.whole_bytes).map(|()| file),
            false => Ok(file),
        });
    if playback.state.is_over() {
        if claim.is_ok() && damage.is_none() {
            finish_writing(folder, &journal, &playback);
        }
        return Ok(None);
    }
    let mut run = match (claim, damage) {
        (Ok(file), None) => {
            Run::in_own_folder(playback, journal, Keeper::resuming(keeping, folder.clone(), file))
        }
        (claim, _) => {
            let problem = match (damage, &claim) {
                (None, Err(error)) => format!("cannot be written ({})", cause(error)),
                _ => format!("is damaged from line {}", damage.unwrap_or_default()),
            };
            let turn = playback.state.turn;
            let mut run =
                Run::in_new_folder(playback, journal.header, journal.entries, Keeper::after(keeping, folder));
            if let Some(heir) = run.folder() {
                // Without the note the damaged run is merely offered again.
                let _ = fs::write(heir.recovery_note(), folder.name());
            }
            run.mark(Mark::Recovered);
            run.notices().push(format!(
                "{} {problem}. It was left untouched; a copy goes on from turn {turn}.",
                path.display()
            ));
            run
        }
    };
    run.note(Act::Resume);
    Ok(Some(run))
}

/// The process was killed between the last command and what should have followed it.
fn finish_writing(folder: &Folder, journal: &Journal, playback: &Playback) {
    let log = folder.0.join(LOG_NAME);
    let written = fs::read(&log).unwrap_or_default();
    if written.len() < playback.log.len() && playback.log.as_bytes().starts_with(&written) {
        let _ = crate::files::home::replace_file(&log, playback.log.as_bytes());
    }
    let _ = Summary::of(
        &journal.header,
        &journal.entries,
        &playback.content,
        &playback.state,
        journal.whole_bytes,
    )
    .write(folder);
}

/// The game after the journal's last sound entry: from the snapshot if that fits, or else from the start.
pub(super) fn catch_up(folder: &Folder, recording: &mut Recording) -> Playback {
    from_snapshot(folder, recording).unwrap_or_else(|| recording.play_whole())
}

pub(super) fn from_snapshot(folder: &Folder, recording: &Recording) -> Option<Playback> {
    let (journal, content) = (&recording.journal, recording.content.clone());
    let snapshot = Snapshot::read(folder).filter(|it| journal.chains.get(it.entries) == Some(&it.chain))?;
    let mut log = fs::read(folder.0.join(LOG_NAME)).ok()?;
    log.truncate(snapshot.log_bytes);
    let log =
        String::from_utf8(log).ok().filter(|log| crc32fast::hash(log.as_bytes()) == snapshot.log_checksum)?;
    let mut playback = Playback { state: snapshot.restore(&content, journal.header.seed)?, content, log };
    let tail = &journal.entries[snapshot.entries..];
    (playback.repeat_all(tail) == tail.len()).then_some(playback)
}
