//! A game as a JSON object or a CSV row.

use super::row::Row;
use crate::log::audit::Audit;
use crate::log::audit::findings::Verdict;
use crate::log::audit::summary::{LevelRow, Outcome, Summary, Totals};
use crate::log::read::line::CLASSIC_KINDS;
use chrono::NaiveDateTime;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io;

#[derive(Serialize)]
struct GameRecord<'a> {
    file: &'a str,
    game: u64,
    line: u64,
    verdict: &'a str,
    outcome: &'a str,
    killed_by: Option<&'a str>,
    level: u32,
    gold: u32,
    hp: u32,
    xp_level: u32,
    started: Option<String>,
    #[serde(flatten)]
    totals: Totals,
    levels: &'a [LevelRow],
    events: Vec<&'a str>,
    problem_count: u64,
    problems: Vec<Problem<'a>>,
    warning_count: u64,
    warnings: Vec<Warning<'a>>,
    ended: Option<String>,
    replayed: bool,
    event_counts: BTreeMap<&'a str, u64>,
    score: Option<u64>,
    hints: u64,
    own_content: Option<bool>,
    scripted: bool,
    practice: bool,
}

#[derive(Serialize)]
struct Problem<'a> {
    line: u64,
    message: String,
    kind: &'a str,
    expected: &'a str,
    found: &'a str,
}

#[derive(Serialize)]
struct Warning<'a> {
    line: u64,
    message: &'a str,
}

pub fn iso_time(time: NaiveDateTime) -> String {
    time.format("%Y-%m-%dT%H:%M:%S").to_string()
}

fn game(row: &Row) -> GameRecord<'_> {
    let Audit { summary, findings, .. } = &row.audit;
    let Summary { level, gold, hp, xp_level, totals, .. } = *summary;
    let problems = findings.problems.iter().map(|problem| Problem {
        line: problem.line,
        message: problem.message(),
        kind: if problem.verdict == Verdict::Inconsistent { "wrong" } else { "unreadable" },
        expected: &problem.expected,
        found: &problem.found,
    });
    GameRecord {
        file: &row.file,
        game: row.game,
        line: row.audit.line,
        verdict: findings.verdict().word(),
        outcome: summary.outcome.word(),
        killed_by: if summary.outcome == Outcome::Died { summary.killer.as_deref() } else { None },
        level,
        gold,
        hp,
        xp_level,
        started: summary.started.map(iso_time),
        totals,
        levels: &summary.rows,
        events: CLASSIC_KINDS
            .into_iter()
            .zip(summary.kinds)
            .filter(|&(_, count)| count > 0)
            .map(|(kind, _)| kind)
            .collect(),
        problem_count: findings.problem_count,
        problems: problems.collect(),
        warning_count: findings.warning_count,
        warnings: findings
            .warnings
            .iter()
            .map(|it| Warning { line: it.line, message: &it.message })
            .collect(),
        ended: summary.ended.map(iso_time),
        replayed: row.audit.replayed,
        event_counts: CLASSIC_KINDS.into_iter().zip(summary.kinds).collect(),
        score: summary.score,
        hints: summary.hints,
        own_content: row.audit.own_content,
        scripted: row.audit.scripted.is_some(),
        practice: row.audit.practice.is_some(),
    }
}

/// The numbers of a game's JSON that tell of its play, by their names. Only `score` may be null.
pub fn figures(row: &Row) -> BTreeMap<String, Option<u64>> {
    let Ok(serde_json::Value::Object(fields)) = serde_json::to_value(game(row)) else {
        return BTreeMap::new();
    };
    let mut figures = BTreeMap::new();
    for (name, value) in fields {
        let is_place_in_file = name == "game" || name == "line";
        if name == "score" || (value.is_u64() && !is_place_in_file) {
            figures.insert(name, value.as_u64());
        }
    }
    figures
}

pub fn json(row: &Row) -> io::Result<String> {
    Ok(serde_json::to_string(&game(row))?)
}

type Column = (&'static str, fn(&GameRecord) -> String);

const COLUMNS: [Column; 24] = [
    ("file", |game| inert(game.file)),
    ("game", |game| game.game.to_string()),
    ("verdict", |game| game.verdict.into()),
    ("outcome", |game| game.outcome.into()),
    ("level", |game| game.level.to_string()),
    ("kills", |game| game.totals.kills.to_string()),
    ("gold", |game| game.gold.to_string()),
    ("hp", |game| game.hp.to_string()),
    ("xp_level", |game| game.xp_level.to_string()),
    ("killed_by", |game| inert(game.killed_by.unwrap_or_default())),
    ("started", |game| game.started.clone().unwrap_or_default()),
    ("seconds", |game| game.totals.seconds.to_string()),
    ("fights", |game| game.totals.fights.to_string()),
    ("damage_dealt", |game| game.totals.damage_dealt.to_string()),
    ("damage_taken", |game| game.totals.damage_taken.to_string()),
    ("potions_used", |game| game.totals.potions_used.to_string()),
    ("purchases", |game| game.totals.purchases.to_string()),
    ("event_kinds", |game| game.events.len().to_string()),
    ("warnings", |game| game.warning_count.to_string()),
    ("problems", |game| game.problem_count.to_string()),
    ("first_problem_line", |game| game.problems.first().map(|it| it.line.to_string()).unwrap_or_default()),
    ("first_problem", |game| game.problems.first().map(|it| inert(&it.message)).unwrap_or_default()),
    ("ended", |game| game.ended.clone().unwrap_or_default()),
    ("replayed", |game| game.replayed.to_string()),
];

pub fn csv_header() -> io::Result<Vec<u8>> {
    record(COLUMNS.map(|(name, _)| name))
}

pub fn csv(row: &Row) -> io::Result<Vec<u8>> {
    let game = game(row);
    record(COLUMNS.map(|(_, cell)| cell(&game)))
}

fn record(cells: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells)?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// Text that no spreadsheet takes for a formula, even one that splits cells at semicolons.
pub fn inert(text: &str) -> String {
    let part = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split(';').map(part).collect::<Vec<_>>().join(";")
}
