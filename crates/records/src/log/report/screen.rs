//! One game on one screen.

use super::plot::plot;
use super::row::Row;
use crate::log::TIME_FORMAT;
use crate::log::audit::Audit;
use crate::log::audit::findings::{Findings, Verdict};
use crate::log::audit::summary::{LevelRow, Outcome, Summary, Totals};
use crate::log::read::line::CLASSIC_KINDS;
use engine::base::text::counted;
use unicode_width::UnicodeWidthStr;

/// One short of the screen, where some terminals wrap.
pub const WIDTH: usize = 79;
const MOST_PROBLEMS: usize = 10;
const MOST_WARNINGS: usize = 3;
const HEADINGS: [&str; 10] =
    ["Level", "Time", "Fights", "Kills", "Dealt", "Taken", "Gold+", "Gold-", "Potions", "Purchases"];

pub fn report(row: &Row) -> String {
    let (summary, findings) = (&row.audit.summary, &row.audit.findings);
    let title = row.title();
    let mut lines = vec![format!("{title} {}", "─".repeat(WIDTH.saturating_sub(title.width() + 1)))];
    if row.is_unusable {
        lines.extend(findings.problems.iter().map(|problem| format!("UNUSABLE: {}", problem.found)));
    } else {
        lines.push(verdict(&row.audit));
        if row.audit.own_content == Some(true) {
            lines.push("Content: this release's own for the seed".into());
        }
        lines.extend(headline(summary));
        lines.push(String::new());
        lines.extend(table(summary));
        lines.extend(plot(&summary.trace, WIDTH));
        lines.extend(kinds(summary));
        lines.extend(remarks(findings));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn verdict(Audit { findings, replayed, is_of_older_build, .. }: &Audit) -> String {
    let (verdict, problems) = (findings.verdict(), counted(findings.problem_count, "problem"));
    let first = findings.problems.first().map_or(0, |problem| problem.line);
    let reason = match verdict {
        Verdict::Consistent if *replayed => "its commands were replayed and give every line".into(),
        Verdict::Consistent => "every figure adds up".into(),
        Verdict::Inconsistent => format!("line {first} does not add up ({problems} in all)"),
        Verdict::Unverified if *is_of_older_build => "an older build of the classic game wrote it".into(),
        Verdict::Unverified => format!("line {first} cannot be checked ({problems} in all)"),
    };
    format!("Verdict: {}, {reason}", verdict.word())
}

fn headline(summary: &Summary) -> impl Iterator<Item = String> {
    let Summary { level, hp, gold, xp_level, totals, .. } = summary;
    let end = match (summary.outcome, &summary.killer) {
        (Outcome::Died, Some(killer)) => format!("died on level {level}, killed by {killer}"),
        (outcome, _) => format!("{} on level {level}", outcome.word()),
    };
    let started =
        summary.started.map(|time| format!(" from {}", time.format(TIME_FORMAT))).unwrap_or_default();
    [
        format!("Outcome: {end}; {}, {hp} HP, {gold} gold", counted(totals.kills, "kill")),
        format!("Played:  {}{started}, to XP level {xp_level}", duration(totals.seconds)),
    ]
    .into_iter()
    .chain(summary.ended.map(|time| format!("Ended:   {}", time.format(TIME_FORMAT))))
}

/// "11m 55s".
pub fn duration(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m {seconds:02}s"),
        (hours, minutes, _) => format!("{hours}h {minutes:02}m"),
    }
}

fn table(summary: &Summary) -> Vec<String> {
    let cells = |label: String, it: &Totals| {
        let counts = [
            it.fights,
            it.kills,
            it.damage_dealt,
            it.damage_taken,
            it.gold_gained,
            it.gold_spent,
            it.potions_used,
            it.purchases,
        ];
        [label, duration(it.seconds)].into_iter().chain(counts.map(|count| count.to_string())).collect()
    };
    let level = |row: &LevelRow| match row.level == row.last_level {
        true => cells(row.level.to_string(), &row.totals),
        false => cells(format!("{}-{}", row.level, row.last_level), &row.totals),
    };
    let mut rows: Vec<Vec<String>> = vec![HEADINGS.map(String::from).into()];
    rows.extend(summary.rows.iter().map(level));
    rows.extend((summary.rows.len() > 1).then(|| cells("all".into(), &summary.totals)));
    let widths: [usize; HEADINGS.len()] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0));
    let line = |row: &Vec<String>| {
        row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect()
}

fn kinds(summary: &Summary) -> Vec<String> {
    let list = |label: &str, appears: bool| {
        let kinds = CLASSIC_KINDS.iter().zip(summary.kinds).filter(|&(_, count)| (count > 0) == appears);
        // Lines break between kinds, not within one.
        let kinds: Vec<_> = kinds.map(|(kind, _)| kind.replace(' ', "\u{a0}")).collect();
        let lines = hanging(&format!("{label:<13}"), &kinds.join(", "));
        lines.into_iter().filter(move |_| !kinds.is_empty()).map(|line| line.replace('\u{a0}', " "))
    };
    let seen = summary.kinds.iter().filter(|&&count| count > 0).count();
    list(&format!("Events {seen}/{}", CLASSIC_KINDS.len()), true).chain(list("Not seen", false)).collect()
}

fn remarks(findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    for warning in findings.warnings.iter().take(MOST_WARNINGS) {
        lines.extend(hanging(&format!("Warning, line {}: ", warning.line), &warning.message));
    }
    lines.extend(rest(findings.warning_count, MOST_WARNINGS, "more warning"));
    lines.extend(findings.problems.first().map(|_| String::new()));
    for problem in findings.problems.iter().take(MOST_PROBLEMS) {
        lines.extend(hanging(&format!("line {:<7} expected  ", problem.line), &problem.expected));
        lines.extend(hanging(&format!("{:12} found     ", ""), &problem.found));
    }
    lines.extend(rest(findings.problem_count, MOST_PROBLEMS, "more problem"));
    lines
}

fn rest(count: u64, shown: usize, noun: &str) -> Option<String> {
    let more = count.checked_sub(shown as u64).filter(|&more| more > 0)?;
    Some(format!("and {}; --json lists up to 100", counted(more, noun)))
}

pub fn hanging(label: &str, text: &str) -> Vec<String> {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options.initial_indent(label).subsequent_indent(&indent))
        .into_iter()
        .map(String::from)
        .collect()
}
