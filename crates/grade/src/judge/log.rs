//! A log: one of edition 2 is replayed, and one of edition 1 is held against the levels.

use super::common::{self, End};
use super::fit::{self, Fit, SAME_GAME};
use crate::assignment::Assignment;
use crate::evidence::{self, Numbered, Told};
use crate::flag::{Flag, Kind};
use crate::game::{Check, Game};
use crate::levels::Remark;
use crate::task::{Original, Task, descent_in_words};
use engine::base::text::counted;
use records::log::audit::findings::{OLDER_BUILD, Verdict, quote};
use records::log::audit::{Audit, MISSING_MOD, PRACTICE, SCRIPTED, each_game};
use records::log::began::{BEGAN, Began};
use records::log::packed::{BlockReader, Carried};
use records::log::read::parse::{details_of, has_foreign_mark};
use records::log::read::stream::each_line_of;
use std::cell::LazyCell;
use std::ops::ControlFlow;

const MOST_GAMES: usize = 1000;

pub fn judge(text: &str, file: &str, assignment: &Assignment) -> Result<Vec<Game>, String> {
    let audits = audits(text, &assignment.task)?;
    let lines = evidence::lines_of(text);
    let joined = LazyCell::new(|| joined_lines(text));
    let is_joined = |line| joined.binary_search(&line).is_ok();
    let mut rest = &lines[..];
    let mut games = Vec::new();
    for audit in audits.into_iter().rev() {
        let (earlier, own) = rest.split_at(rest.partition_point(|&(number, _)| number < audit.line));
        games.push(judge_game(audit, own, &is_joined, file, assignment));
        rest = earlier;
    }
    games.reverse();
    Ok(games)
}

/// The numbers of the lines that were wrapped.
fn joined_lines(text: &str) -> Vec<u64> {
    let mut numbers = Vec::new();
    each_line_of(text, |line| {
        if line.is_joined {
            numbers.push(line.number);
        }
    });
    numbers
}

/// At least one, or else why there is none.
fn audits(log: &str, Task { data, library, .. }: &Task) -> Result<Vec<Audit>, String> {
    let mut audits = Vec::new();
    let keep = |audit| {
        audits.push(audit);
        if audits.len() > MOST_GAMES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    match each_game(log.as_bytes(), data, library, keep).map_err(|error| error.to_string())? {
        Some(lack) => Err(lack.into()),
        None if audits.len() > MOST_GAMES => Err("it holds more than the limit of 1,000 games".into()),
        None => Ok(audits),
    }
}

fn judge_game(
    audit: Audit,
    lines: &[Numbered],
    is_joined: &dyn Fn(u64) -> bool,
    file: &str,
    assignment: &Assignment,
) -> Game {
    let task = &assignment.task;
    let told = evidence::read(lines, &task.data);
    let text_at = |line| lines.iter().find(|&&(number, _)| number == line).map(|(_, text)| text.as_str());
    let flag = |kind, line, message| Flag::new(kind, file, message).at(line, text_at(line));
    let mut quirks = Vec::new();
    let fit = match told.iter().find_map(|it| Some((it.number, details_of(it.text, BEGAN)?))) {
        Some((line, began)) => fit_of_second_edition(line, began, &audit, lines, task),
        None => fit_of_first_edition(&audit, &told, is_joined, task, &mut quirks),
    };

    let is_damaged = |line| audit.damaged_from.is_some_and(|from| from <= line);
    let mut flags = Vec::new();
    if let Some(line) = audit.scripted {
        flags.push(flag(Kind::Scripted, line, SCRIPTED.into()));
    }
    if let Some(line) = audit.practice
        && !task.allows_undo()
    {
        flags.push(flag(Kind::WrongContent, line, PRACTICE.into()));
    }
    if let Some(haste) = audit.pace.haste() {
        flags.push(flag(Kind::TooFast, haste.line, haste.in_words()));
    }
    let mut notes = Vec::new();
    let mut check = if audit.replayed { Check::Replayed } else { Check::HeldAgainstLevels };
    let is_explained = matches!(fit, Fit::Unknown(_) | Fit::Wrong { .. });
    match fit {
        Fit::Same => {}
        Fit::SameGame => notes.push(SAME_GAME.to_string()),
        Fit::Unknown(reason) => check = Check::Impossible(reason),
        Fit::Wrong { line, reason } => flags.push(flag(Kind::WrongContent, line, reason)),
    }
    if audit.is_of_older_build {
        check = Check::Impossible(OLDER_BUILD.into());
    } else if let Some(problem) = audit.findings.problems.first() {
        let line = problem.line;
        if problem.verdict == Verdict::Inconsistent {
            let all = counted(audit.findings.problem_count, "problem");
            flags.push(flag(Kind::Inconsistent, line, format!("{} ({all} in all)", problem.message())));
        } else if !is_explained {
            if let Some(what) = problem.expected.strip_suffix(MISSING_MOD)
                && !is_damaged(line)
            {
                flags.push(flag(
                    Kind::WrongContent,
                    line,
                    format!("it names {what} that the assignment lacks"),
                ));
            } else {
                check = Check::Impossible(format!("line {line} cannot be checked; {}", problem.message()));
            }
        }
    }
    notes.extend(quirks.into_iter().map(|(line, quirk)| format!("line {line}: {quirk}")));

    // A clock that was set back for the last lines does not hide the later times before them.
    let latest = told.iter().filter_map(|told| Some((told.time()?, told.number))).max();
    let latest = latest.max(audit.summary.started.map(|time| (time, audit.line)));
    let line = latest.map_or(audit.line, |(_, line)| line);
    let end = End { time: latest.map(|(time, _)| time), line, text: text_at(line) };
    let mut game = Game { flags, ..common::game(file, audit, &told, check, assignment) };
    game.notes.append(&mut notes);
    common::flag_if_late(&mut game, end, assignment.deadline);
    game
}

fn fit_of_first_edition(
    audit: &Audit,
    told: &[Told],
    is_joined: &dyn Fn(u64) -> bool,
    task: &Task,
    quirks: &mut Vec<Remark>,
) -> Fit {
    if audit.summary.started.is_none() || audit.is_of_older_build {
        return Fit::Same;
    }
    // What follows a line that could not be read may depend on it.
    let unread = audit.findings.problems.iter().find(|problem| problem.verdict == Verdict::Unverified);
    let told = &told[..told.partition_point(|it| unread.is_none_or(|unread| it.number <= unread.line))];
    let Some(stock) = &task.stock else {
        // A line that cannot be read may be what is left of the one that names the campaign.
        let is_event = |told: &&Told| told.time().is_none() && told.line.is_some();
        let first =
            told.iter().find(is_event).filter(|it| audit.damaged_from.is_none_or(|from| it.number < from));
        let Some(first) = first else { return Fit::Same };
        let reason = format!("this is a log of edition 1, and the assignment is {}", task.in_words());
        return Fit::Wrong { line: first.number, reason };
    };
    match stock.misfit(told, audit.is_classic, quirks) {
        Some((line, reason)) => {
            let is_garbled = told.iter().any(|it| it.number == line && has_foreign_mark(it.text));
            // A blank at the seam of a wrapped line is a guess.
            if is_garbled || is_joined(line) || audit.damaged_from.is_some_and(|from| from <= line) {
                Fit::Unknown(format!("line {line} may have been damaged on its way; {reason}"))
            } else {
                Fit::Wrong { line, reason }
            }
        }
        None => Fit::Same,
    }
}

/// `began` is what the `Began Campaign` line says, which is on `line`.
fn fit_of_second_edition(line: u64, began: &str, audit: &Audit, lines: &[Numbered], task: &Task) -> Fit {
    // The audit has reported a line that cannot be read.
    let Some(began) = Began::read(began) else { return Fit::Same };
    let original = match task.original(began.seed, began.descent.as_ref()) {
        Ok(original) => original,
        Err(reason) => return Fit::Wrong { line, reason },
    };
    if original.campaign.is_content_of(&began) {
        return Fit::Same;
    }
    if may_be_of_another_release(&began, lines, &original, task) {
        if audit.replayed {
            let may_be_same = began.digest.is_short() && original.campaign.has_own_files_of(&began);
            return if may_be_same { Fit::Same } else { Fit::SameGame };
        }
        if let Some(reason) = fit::excuse(task, &original, began.digest.is_short()) {
            return Fit::Unknown(reason);
        }
    }
    let name = match &began.descent {
        Some(descent) => descent_in_words(&descent.class, descent.rank),
        None => began.name.into(),
    };
    let played = format!("{} with content {}", quote(&name), began.digest);
    let reason = format!("it was played on {played}, and not on the levels and data of {}", task.in_words());
    Fit::Wrong { line, reason }
}

fn may_be_of_another_release(began: &Began, lines: &[Numbered], original: &Original, task: &Task) -> bool {
    let content = &original.campaign.content;
    if original.campaign.has_own_files_of(began) {
        return true;
    }
    if !task.is_built_in || began.name != content.name || began.edition != content.data.edition.number() {
        return false;
    }
    let mut block = BlockReader::default();
    for (_, text) in lines {
        block.take(text);
    }
    !matches!(block.unpack(), Carried::Content(loaded) if fit::is_modded(&loaded.bundle, original))
}
