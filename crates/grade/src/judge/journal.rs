//! A `run.brittle`, replayed on the assignment's own content.

use super::common::{self, End};
use super::fit::{self, Fit, SAME_GAME};
use crate::assignment::Assignment;
use crate::evidence;
use crate::flag::{Flag, Kind};
use crate::game::{Check, Game};
use crate::task::{Original, Task};
use engine::base::report::Report;
use engine::base::text::{counted, printable};
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::content::manifest::descent_in;
use records::journal::{Act, Entry, Header, Journal, Mark, Stamp};
use records::log::audit::{PRACTICE, SCRIPTED, sum_up};
use records::log::began::BEGAN;
use records::mending::{Mended, mend};
use records::playback::{Playback, Recording};
use std::sync::Arc;

/// The line that holds the dungeon and the seed.
const HEADER_LINE: usize = 2;
/// Several runs are judged at once, so one may not bring much more text than the assignment, nor give a longer log.
const MOST_EXTRA_TEXT: usize = 1 << 20;
const MOST_LOG_BYTES: usize = 16 << 20;

pub fn judge(as_it_came: &str, file: &str, assignment: &Assignment) -> Result<Game, String> {
    let task = &assignment.task;
    let Mended { text, is_cut } = mend(as_it_came)
        .map_err(|line| format!("line {line} was damaged on its way; a run is safest in a zip"))?;
    let journal = Journal::parse(text.as_bytes()).map_err(|problem| printable(&format!("it {problem}")))?;
    let (mut recording, fit) = with_content(journal, task)?;
    let playback = play(&mut recording)?;
    let Recording { journal, content } = &recording;
    let text_at = |line: usize| if line == HEADER_LINE { None } else { text.lines().nth(line - 1) };
    let flag =
        |kind, line, message: &str| Flag::new(kind, file, message.into()).at(line as u64, text_at(line));

    let mut audit = sum_up(&playback.log, &content.data);
    // The replay knows more than a log of edition 1 can tell.
    audit.summary.settle(&playback.state, &content.data);
    audit.pace.may_redo = journal.entries.iter().any(|entry| matches!(entry.act, Act::Undo(_)));
    let haste = audit.pace.haste();
    let lines = evidence::lines_of(&playback.log);
    let mut game =
        common::game(file, audit, &evidence::read(&lines, &task.data), Check::Replayed, assignment);
    game.is_journal = true;
    // What follows an altered entry may still be another student's.
    let whole = if journal.damaged_line.is_some() { as_it_came } else { &text };
    Arc::make_mut(&mut game.timeline).add_run(whole, journal, &playback);
    if let Some(haste) = haste {
        let entry = journal.entries.iter().rposition(|entry| entry.stamp.local() == haste.ended());
        game.flags.push(flag(Kind::TooFast, entry.map_or(HEADER_LINE, Journal::line_of), &haste.in_words()));
    }
    game.notes = notes(&journal.entries);
    if is_cut {
        game.notes.push("the file is cut off in its last line".into());
    }

    match fit {
        Fit::Same => {}
        Fit::SameGame => game.notes.push(SAME_GAME.into()),
        Fit::Unknown(reason) => game.check = Check::Impossible(reason),
        Fit::Wrong { line, reason } => game.flags.push(flag(Kind::WrongContent, line as usize, &reason)),
    }
    if let Some(line) = journal.damaged_line {
        game.flags.push(flag(Kind::Inconsistent, line, "the run is damaged or altered from here on"));
    }
    for (entry, line) in journal.entries.iter().zip(Journal::line_of(0)..) {
        let (kind, message) = match entry.act {
            Act::Mark(Mark::Scripted) => (Kind::Scripted, SCRIPTED),
            Act::Mark(Mark::Practice) if !content.about.undo => (Kind::WrongContent, PRACTICE),
            _ => continue,
        };
        game.flags.push(flag(kind, line, message));
    }
    game.flags.dedup_by_key(|flag| flag.kind);

    let (stamp, line) = last_moment(journal, playback.state.is_over());
    let time = match assignment.deadline.and_then(|deadline| deadline.offset) {
        Some(offset) => stamp.zoned().with_timezone(&offset).naive_local(),
        None => stamp.local(),
    };
    let end = End { time: Some(time), line: line as u64, text: text_at(line) };
    common::flag_if_late(&mut game, end, assignment.deadline);
    Ok(game)
}

/// A run that is not of the assignment gets its own content, on which it still tells what it claims.
fn with_content(journal: Journal, task: &Task) -> Result<(Recording, Fit), String> {
    let wrong = |reason| Fit::Wrong { line: HEADER_LINE as u64, reason };
    let bundle = &journal.header.content;
    if bundle.text_bytes() > task.text_bytes() + MOST_EXTRA_TEXT {
        return Err("the run is not of the assignment, and its own dungeon is too large to replay".into());
    }
    let claimed = bundle.manifest.as_ref().and_then(descent_in);
    let original = match task.original(journal.header.seed, claimed.as_ref()) {
        Ok(original) => original,
        Err(reason) => return Ok((on_own_content(journal)?, wrong(reason))),
    };
    let Some(difference) = bundle.difference_from(&original.bundle) else {
        return Ok((Recording { journal, content: original.campaign.content }, Fit::Same));
    };
    let recording = on_own_content(journal)?;
    let header = &recording.journal.header;
    let mut fit = wrong(format!("it was not played on {}: {difference}", task.in_words()));
    if may_be_of_another_release(header, &recording.content, &original, task) {
        if events_on(&recording.content, &recording)? == events_on(&original.campaign.content, &recording)? {
            fit = Fit::SameGame;
        } else if let Some(reason) = fit::excuse(task, &original, header.has_short_digest()) {
            fit = Fit::Unknown(reason);
        }
    }
    Ok((recording, fit))
}

fn on_own_content(journal: Journal) -> Result<Recording, String> {
    match Loaded::read(journal.header.content.clone(), Report::default(), &mut Vec::new()) {
        Ok(loaded) => Ok(Recording { journal, content: loaded.content.into() }),
        Err(_) => Err("the run is not of the assignment, and its own dungeon does not load".into()),
    }
}

fn may_be_of_another_release(header: &Header, content: &Content, original: &Original, task: &Task) -> bool {
    if !task.is_built_in {
        return header.content.has_own_files_of(&original.bundle);
    }
    header.is_built_in(content)
        && content.name == original.campaign.content.name
        && header.content.playtest.is_none()
        && !fit::is_modded(&header.content, original)
}

/// All that a run comes to on some content: how many entries play, the log without its digest, and the score.
fn events_on(
    content: &Arc<Content>,
    recording: &Recording,
) -> Result<(usize, Vec<String>, Option<u64>), String> {
    let mut recording = Recording { content: content.clone(), ..recording.clone() };
    let playback = play(&mut recording)?;
    let lines = playback.log.lines().filter(|line| !line.contains(BEGAN)).map(String::from).collect();
    Ok((recording.journal.entries.len(), lines, playback.state.score(&content.data)))
}

fn play(recording: &mut Recording) -> Result<Playback, String> {
    recording.play_within(MOST_LOG_BYTES).ok_or_else(|| "its log is longer than the limit of 16 MiB".into())
}

/// With its line. A hint after the end is no part of the game.
fn last_moment(journal: &Journal, is_over: bool) -> (Stamp, usize) {
    let last = journal.entries.iter().rposition(|entry| !is_over || entry.act.command().is_some());
    let played = &journal.entries[..last.map_or(0, |last| last + 1)];
    let stamps = played.iter().map(|entry| entry.stamp).zip(Journal::line_of(0)..);
    stamps.max_by_key(|(stamp, _)| stamp.unix).unwrap_or((journal.header.started, HEADER_LINE))
}

fn notes(entries: &[Entry]) -> Vec<String> {
    let undos = entries.iter().filter(|entry| matches!(entry.act, Act::Undo(_))).count();
    let hints = entries.iter().filter(|entry| entry.act == Act::Hint).count();
    let mut notes = Vec::new();
    for (count, noun) in [(undos, "undo"), (hints, "hint")] {
        if count > 0 {
            notes.push(format!("the player took {}", counted(count, noun)));
        }
    }
    notes
}
