//! Taking up a kept run at the very turn where it stopped.

use super::archive;
use super::folder::Folder;
use super::journal::{Act, Journal, Mark};
use super::playback::{Playback, Recording};
use super::run::{Run, SavePaths};
use super::summary::Summary;
use super::writer::RunWriter;
use crate::files::read::cause;
use crate::log::LOG_NAME;
use std::fs;
use std::io::ErrorKind;

/// The unfinished run that was played last and that no other process is playing. Runs that had to be passed
/// over are named in its notices, or else in the error.
pub fn latest(paths: &SavePaths) -> Result<Run, Vec<String>> {
    let mut passed_over = Vec::new();
    for folder in archive::maybe_unfinished(&paths.home) {
        match resume(&folder, paths) {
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
pub fn resume(folder: &Folder, paths: &SavePaths) -> Result<Option<Run>, String> {
    let (path, claim) = (folder.journal(), folder.lock());
    if claim.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
        return Err(format!("the run {} is being played in another terminal", folder.name()));
    }
    let mut recording =
        Recording::read(&path).map_err(|problem| format!("{problem}; it was left untouched"))?;
    let playback = recording.play_whole();
    let journal = recording.journal;
    let was_longer = Summary::read(folder).is_some_and(|summary| summary.journal_bytes > journal.whole_bytes);
    let damage = journal.damaged_line.or(was_longer.then(|| Journal::line_of(journal.entries.len())));
    // Cutting off a torn last line is all that is ever done to a journal.
    let claim = claim.and_then(|lock| {
        // Windows cannot shorten a file that was opened for appending.
        let file = fs::File::options().write(true).open(&path)?;
        if damage.is_none() && file.metadata()?.len() > journal.whole_bytes {
            file.set_len(journal.whole_bytes)?;
        }
        Ok(lock)
    });
    if playback.state.is_over() {
        if claim.is_ok() && damage.is_none() {
            finish_writing(folder, &journal, &playback);
        }
        return Ok(None);
    }
    let mut run = match (claim, damage) {
        (Ok(lock), None) => {
            Run::in_own_folder(playback, journal, RunWriter::resuming(paths, folder.clone(), lock))
        }
        (claim, _) => {
            let problem = match (damage, &claim) {
                (None, Err(error)) => format!("cannot be written ({})", cause(error)),
                _ => format!("is damaged from line {}", damage.unwrap_or_default()),
            };
            let turn = playback.state.turn;
            let mut run = Run::in_new_folder(
                playback,
                journal.header,
                journal.entries,
                RunWriter::after(paths, folder),
            );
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
