//! A log: one of edition 2 is replayed, and one of edition 1 is held against the levels.

use super::common;
use crate::assignment::Assignment;
use crate::evidence::{self, Numbered, Told};
use crate::flag::{Flag, Kind};
use crate::game::{Check, Game};
use crate::levels::Remark;
use crate::task::{Task, descent_in_words};
use engine::base::text::counted;
use records::log::audit::findings::{OLDER_BUILD, Verdict, quote};
use records::log::audit::{Audit, MISSING_MOD, each_game};
use records::log::began::{BEGAN, Began};
use records::log::read::parse::details_of;
use records::log::read::wrapping::{uncut, unwrapped};
use std::borrow::Cow;
use std::ops::ControlFlow;

const MOST_GAMES: usize = 1000;

pub fn judge(text: &str, file: &str, assignment: &Assignment) -> Result<Vec<Game>, String> {
    let audit = |text: &str| audits(text, &assignment.task);
    let (mut text, mut all) = (Cow::from(text), audit(text)?);
    let problems = |all: &[Audit]| all.iter().map(|audit| audit.findings.problem_count).sum::<u64>();
    if problems(&all) > 0 {
        let [by_words, by_columns] =
            [unwrapped(&text), uncut(&text)].map(|text| audit(&text).map(|all| (text, all)));
        let (mended, again) = by_columns.ok().filter(|(_, all)| problems(all) == 0).map_or(by_words, Ok)?;
        (text, all) = (mended.into(), again);
    }
    let lines = evidence::lines_of(&text);
    let starts = all.iter().map(|audit| lines.partition_point(|&(number, _)| number < audit.line));
    let bounds: Vec<_> = starts.chain([lines.len()]).collect();
    let game =
        |(audit, bounds): (_, &[usize])| judge_game(audit, &lines[bounds[0]..bounds[1]], file, assignment);
    Ok(all.into_iter().zip(bounds.windows(2)).map(game).collect())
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

fn judge_game(audit: Audit, lines: &[Numbered], file: &str, assignment: &Assignment) -> Game {
    let told = evidence::read(lines, &assignment.task.data);
    let text_at = |line| lines.iter().find(|&&(number, _)| number == line).map(|(_, text)| text.as_str());
    let flag = |kind, (line, message)| Flag::new(kind, file, message).at(line, text_at(line));
    let mut quirks = Vec::new();
    let misfit = misfit(&audit, &told, &assignment.task, &mut quirks);
    let mut flags = Vec::from_iter(misfit.map(|it| flag(Kind::WrongContent, it)));
    let mut check = if audit.replayed { Check::Replayed } else { Check::HeldAgainstLevels };
    match audit.findings.problems.first() {
        _ if audit.is_of_older_build => check = Check::Impossible(OLDER_BUILD.into()),
        Some(problem) if problem.verdict == Verdict::Inconsistent => {
            let all = counted(audit.findings.problem_count, "problem");
            flags.push(flag(
                Kind::Inconsistent,
                (problem.line, format!("{} ({all} in all)", problem.message())),
            ));
        }
        Some(problem) if flags.is_empty() => match problem.expected.strip_suffix(MISSING_MOD) {
            Some(what) => flags.push(flag(
                Kind::WrongContent,
                (problem.line, format!("it names {what} that the assignment lacks")),
            )),
            None => {
                check = Check::Impossible(format!(
                    "line {} cannot be checked; {}",
                    problem.line,
                    problem.message()
                ))
            }
        },
        _ => {}
    }
    // A clock that was set back for the last lines does not hide the later times before them.
    let times = told.iter().filter_map(|told| Some((told.time()?, told.number)));
    let end = times.chain(audit.summary.started.map(|time| (time, audit.line))).max();
    let line = end.map_or(audit.line, |(_, line)| line);
    let mut game = Game { flags, ..common::game(file, audit, &told, check, assignment) };
    game.notes.extend(quirks.into_iter().map(|(line, quirk)| format!("line {line}: {quirk}")));
    common::flag_its_times(&mut game, end.map(|(time, _)| time), (line, text_at(line)), assignment.deadline);
    game
}

/// The first line that cannot be of the assignment's dungeon, and why.
fn misfit(audit: &Audit, told: &[Told], task: &Task, quirks: &mut Vec<Remark>) -> Option<Remark> {
    if let Some((line, began)) = told.iter().find_map(|it| Some((it.number, details_of(it.text, BEGAN)?))) {
        return Some((line, other_dungeon(&Began::read(began)?, task)?));
    } else if audit.summary.started.is_none() || audit.is_of_older_build {
        return None;
    }
    let Some(stock) = &task.stock else {
        let first = told.iter().find(|told| told.time().is_none())?;
        return Some((
            first.number,
            format!("this is a log of edition 1, and the assignment is {}", task.in_words()),
        ));
    };
    // What follows a line that could not be read may depend on it.
    let unread = audit.findings.problems.iter().find(|problem| problem.verdict == Verdict::Unverified);
    stock.misfit(
        &told[..told.partition_point(|it| unread.is_none_or(|unread| it.number <= unread.line))],
        audit.is_classic,
        quirks,
    )
}

fn other_dungeon(began: &Began, task: &Task) -> Option<String> {
    let content = match task.original(began.seed, began.descent.as_ref()) {
        Ok(original) => original.content,
        Err(reason) => return Some(reason),
    };
    let own = Began::of(&content, began.seed);
    let name =
        quote(&began.descent.as_ref().map_or(began.name.into(), |it| descent_in_words(&it.class, it.rank)));
    (Began { name: own.name, ..began.clone() } != own).then(|| {
        format!(
            "it was played on {name} with content {:08x}, and not on the levels and data of {}",
            began.digest,
            task.in_words()
        )
    })
}
