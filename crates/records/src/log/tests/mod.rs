mod faults;
mod properties;
mod quirks;
mod samples;

use super::audit::findings::Verdict;
use super::audit::{Audit, Library, each_game};
use super::write::Writer;
use chrono::{NaiveDate, NaiveDateTime, TimeDelta};
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use engine::game::event::Event;
use engine::game::testing::bundle;
use std::ops::ControlFlow;
use std::sync::LazyLock;

/// The logs written out in these tests fight a Kobold, whose numbers must not move with the game's balance.
const KOBOLD: &str = "[monsters.kobold]\nhp = 60\nstrength = 8\nxp = 10\ngold = 3";
static DATA: LazyLock<Registry> = LazyLock::new(|| Content::load(&bundle("@>", KOBOLD)).unwrap().data);

fn time(second: usize) -> NaiveDateTime {
    NaiveDate::from_ymd_opt(2024, 2, 29).unwrap().and_hms_opt(23, 58, 0).unwrap()
        + TimeDelta::seconds(second as i64)
}

/// A second passes with each command.
fn log_of(history: &[Vec<Event>], data: &Registry) -> String {
    history.iter().enumerate().map(|(at, events)| Writer::new(data, time(at)).events(events)).collect()
}

fn audit_all(log: impl AsRef<[u8]>, data: &Registry) -> Vec<Audit> {
    let mut audits = Vec::new();
    let keep = |audit| {
        audits.push(audit);
        ControlFlow::Continue(())
    };
    each_game(log.as_ref(), data, &Library::default(), keep).unwrap();
    audits
}

fn audit(log: impl AsRef<[u8]>, data: &Registry) -> Audit {
    let [audit] = audit_all(log, data).try_into().expect("one game");
    audit
}

#[track_caller]
fn assert_consistent(log: &str, data: &Registry) -> Audit {
    let audit = audit(log, data);
    if let Some(problem) = audit.findings.problems.first() {
        let lines: Vec<_> =
            log.lines().take(problem.line as usize).filter(|line| line.contains('\t')).collect();
        panic!("{problem:?} after\n{}", lines[lines.len().saturating_sub(40)..].join("\n"));
    }
    assert_eq!(audit.findings.verdict(), Verdict::Consistent);
    audit
}

/// The log with one figure changed, and the number of its line, for every HP, damage and reward figure of a fight.
fn forgeries(log: &str) -> Vec<(u64, String)> {
    let units = ["hp", " damage", "xp,", " gold coins)"];
    let mut forged = Vec::new();
    let mut start = 0;
    for (number, line) in (1..).zip(log.split_inclusive('\n')) {
        let is_of_fight = line.starts_with("\t\t") || line.contains("Attack Started");
        let units = if is_of_fight { &units[..] } else { &[] };
        for (end, _) in units.iter().flat_map(|unit| line.match_indices(unit)) {
            let begin = line[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
            let Ok(figure) = line[begin..end].parse::<u32>() else { continue };
            let other = [figure + 1, figure.abs_diff(1), figure + 37][forged.len() % 3];
            forged.push((number, format!("{}{other}{}", &log[..start + begin], &log[start + end..])));
        }
        start += line.len();
    }
    forged
}
