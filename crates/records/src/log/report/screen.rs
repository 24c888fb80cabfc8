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
    let Audit { summary, findings, .. } = &row.audit;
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
    let verdict = findings.verdict();
    let problems = counted(findings.problem_count, "problem");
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

fn headline(summary: &Summary) -> Vec<String> {
    let Summary { level, hp, gold, xp_level, totals, .. } = summary;
    let end = match (summary.outcome, &summary.killer) {
        (Outcome::Died, Some(killer)) => format!("died on level {level}, killed by {killer}"),
        (outcome, _) => format!("{} on level {level}", outcome.word()),
    };
    let started =
        summary.started.map(|time| format!(" from {}", time.format(TIME_FORMAT))).unwrap_or_default();
    let mut lines = vec![
        format!("Outcome: {end}; {}, {hp} HP, {gold} gold", counted(totals.kills, "kill")),
        format!("Played:  {}{started}, to XP level {xp_level}", duration(totals.seconds)),
    ];
    if let Some(time) = summary.ended {
        lines.push(format!("Ended:   {}", time.format(TIME_FORMAT)));
    }
    lines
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
        let mut cells = vec![label, duration(it.seconds)];
        cells.extend(counts.map(|count| count.to_string()));
        cells
    };
    let mut rows: Vec<Vec<String>> = vec![HEADINGS.map(String::from).into()];
    for LevelRow { level, last_level, totals, .. } in &summary.rows {
        let label = if level == last_level { level.to_string() } else { format!("{level}-{last_level}") };
        rows.push(cells(label, totals));
    }
    if summary.rows.len() > 1 {
        rows.push(cells("all".into(), &summary.totals));
    }
    let widths: [usize; HEADINGS.len()] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0));
    let line = |row: &Vec<String>| {
        row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect()
}

fn kinds(summary: &Summary) -> Vec<String> {
    let mut seen = Vec::new();
    let mut unseen = Vec::new();
    for (kind, count) in CLASSIC_KINDS.into_iter().zip(summary.kinds) {
        if count > 0 {
            seen.push(kind);
        } else {
            unseen.push(kind);
        }
    }
    let mut lines = kind_list(&format!("Events {}/{}", seen.len(), CLASSIC_KINDS.len()), &seen);
    lines.extend(kind_list("Not seen", &unseen));
    lines
}

fn kind_list(label: &str, kinds: &[&str]) -> Vec<String> {
    if kinds.is_empty() {
        return Vec::new();
    }
    // With no-break spaces, lines break between kinds and not within one.
    let kinds: Vec<_> = kinds.iter().map(|kind| kind.replace(' ', "\u{a0}")).collect();
    let lines = hanging(&format!("{label:<13}"), &kinds.join(", "));
    lines.iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

fn remarks(findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    for warning in findings.warnings.iter().take(MOST_WARNINGS) {
        lines.extend(hanging(&format!("Warning, line {}: ", warning.line), &warning.message));
    }
    lines.extend(rest(findings.warning_count, MOST_WARNINGS, "more warning"));
    if !findings.problems.is_empty() {
        lines.push(String::new());
    }
    for problem in findings.problems.iter().take(MOST_PROBLEMS) {
        lines.extend(hanging(&format!("line {:<7} expected  ", problem.line), &problem.expected));
        lines.extend(hanging(&format!("{:12} found     ", ""), &problem.found));
    }
    lines.extend(rest(findings.problem_count, MOST_PROBLEMS, "more problem"));
    lines
}

fn rest(count: u64, shown: usize, noun: &str) -> Option<String> {
    let more = count.saturating_sub(shown as u64);
    (more > 0).then(|| format!("and {}; --json lists up to 100", counted(more, noun)))
}

/// Wraps `text` after `label`, with a hanging indent.
pub fn hanging(label: &str, text: &str) -> Vec<String> {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options.initial_indent(label).subsequent_indent(&indent))
        .into_iter()
        .map(String::from)
        .collect()
}
