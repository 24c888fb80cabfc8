//! A `run.brittle`, replayed on the assignment's own content.

use super::common;
use crate::assignment::Assignment;
use crate::evidence;
use crate::flag::{Flag, Kind};
use crate::game::{Check, Game};
use engine::base::report::Report;
use engine::base::text::{counted, printable};
use engine::content::campaign::Content;
use engine::content::manifest::descent_in;
use records::journal::{Act, Journal, Mark};
use records::log::audit::sum_up;
use records::playback::Recording;
use std::sync::Arc;

/// The line that holds the dungeon and the seed.
const HEADER_LINE: u64 = 2;

pub fn judge(text: &str, file: &str, assignment: &Assignment) -> Result<Game, String> {
    let journal = parse(text)?;
    let (task, bundle) = (&assignment.task, &journal.header.content);
    let text_at = |line: u64| text.lines().nth(line as usize - 1).filter(|_| line != HEADER_LINE);
    let mut flags = Vec::new();
    let mut flag = |kind, line: usize, message| {
        flags.push(Flag::new(kind, file, message).at(line as u64, text_at(line as u64)))
    };
    let claimed = bundle.manifest.as_ref().and_then(descent_in);
    let original = task.original(journal.header.seed, claimed.as_ref()).and_then(|original| {
        let differs = |difference| format!("it was not played on {}: {difference}", task.in_words());
        bundle.difference_from(&original.bundle).map(differs).map_or(Ok(original.content), Err)
    });
    // On its own content it still tells what it claims.
    let content = original.or_else(|reason| {
        flag(Kind::WrongContent, HEADER_LINE as usize, reason);
        let report = Report::default();
        let content = Content::read(bundle, &report).filter(|_| !report.has_errors());
        content.map(Arc::new).ok_or("the run is not of the assignment, and its own dungeon does not load")
    })?;
    let mut recording = Recording { journal, content: content.clone() };
    let playback = recording.play_whole();
    let Journal { header, entries, damaged_line, .. } = &recording.journal;
    damaged_line.iter().for_each(|&line| {
        flag(Kind::Inconsistent, line, "the run is damaged or altered from here on".into())
    });
    for (line, entry) in (Journal::line_of(0)..).zip(entries) {
        match entry.act {
            Act::Mark(Mark::Scripted) => {
                flag(Kind::Scripted, line, "a key script played this run, or a part of it".into())
            }
            Act::Mark(Mark::Practice) if !content.about.undo => {
                flag(Kind::WrongContent, line, "from here on it is practice, with undo and hints".into())
            }
            _ => {}
        }
    }
    flags.dedup_by_key(|flag| flag.kind);

    let mut audit = sum_up(&playback.log, &content.data);
    // The replay knows more than a log of edition 1 can tell.
    audit.summary.settle(&playback.state, &content.data);
    let lines = evidence::lines_of(&playback.log);
    let game = common::game(file, audit, &evidence::read(&lines, &task.data), Check::Replayed, assignment);
    let mut game = Game { flags, is_journal: true, notes: notes(entries.iter().map(|it| it.act)), ..game };
    if !playback.state.is_over() && !text.ends_with('\n') {
        game.notes.push("the file may have been cut off, since its last line has no end".into());
    }

    let played = entries.iter().rposition(|it| !playback.state.is_over() || it.act.command().is_some());
    let stamps = entries[..played.map_or(0, |last| last + 1)]
        .iter()
        .map(|it| it.stamp)
        .zip(Journal::line_of(0) as u64..);
    let (end, line) = stamps.max_by_key(|(stamp, _)| stamp.unix).unwrap_or((header.started, HEADER_LINE));
    let offset = assignment.deadline.and_then(|deadline| deadline.offset);
    let end = offset.map_or(end.local(), |offset| end.zoned().with_timezone(&offset).naive_local());
    common::flag_its_times(&mut game, Some(end), (line, text_at(line)), assignment.deadline);
    Ok(game)
}

/// Mail and text boxes drop the last line end. A last line that was cut is no damage.
fn parse(text: &str) -> Result<Journal, String> {
    let ended = Journal::parse(format!("{text}\n").as_bytes()).ok().filter(|it| it.damaged_line.is_none());
    ended
        .map_or_else(|| Journal::parse(text.as_bytes()), Ok)
        .map_err(|problem| printable(&format!("it {problem}")))
}

fn notes(acts: impl Iterator<Item = Act>) -> Vec<String> {
    let (mut undos, mut hints) = (0, 0);
    for act in acts {
        undos += u64::from(matches!(act, Act::Undo(_)));
        hints += u64::from(act == Act::Hint);
    }
    let counts = [(undos, "undo"), (hints, "hint")].into_iter().filter(|&(count, _)| count > 0);
    counts.map(|(count, noun)| format!("the player took {}", counted(count, noun))).collect()
}
