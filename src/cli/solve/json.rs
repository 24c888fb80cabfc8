//! What `solve --json` says about one seed.

use super::study::Study;
use engine::content::campaign::Content;
use engine::content::medals::Medal;
use serde::Serialize;
use solver::telling::blockers::Blocker;
use solver::telling::usage::Usage;
use solver::{Margin, Verdict};
use std::io::{self, Write};

/// It is written row by row, so that any number takes the same memory.
#[derive(Default)]
pub struct List {
    is_open: bool,
}

impl List {
    pub fn add(&mut self, content: &Content, study: &Study, out: &mut dyn Write) -> io::Result<()> {
        let separator = if std::mem::replace(&mut self.is_open, true) { ',' } else { '[' };
        write!(out, "{separator}\n  {}", row(content, study))
    }

    pub fn close(self, out: &mut dyn Write) -> io::Result<()> {
        if self.is_open { writeln!(out, "\n]") } else { Ok(()) }
    }
}

#[derive(Serialize)]
struct SeedResult<'a> {
    campaign: &'a str,
    seed: u64,
    verdict: &'static str,
    turns: Option<u32>,
    fights: Option<u32>,
    lowest_hp: Option<u32>,
    score: Option<u64>,
    bound: Option<u64>,
    optimal: bool,
    fault: Option<String>,
    slack: Option<u32>,
    slack_proven: Option<bool>,
    level_slack: Option<Vec<LevelSlack>>,
    short_by: Option<u32>,
    tidy: Option<bool>,
    blockers: Vec<Blocker>,
    medal: Option<Medal>,
    medals_out_of_reach: Vec<Medal>,
    bots: Vec<BotResult>,
    class: Option<&'a str>,
    rank: Option<u32>,
    usage: Option<Usage<'a>>,
}

#[derive(Serialize)]
struct LevelSlack {
    level: u32,
    slack: u32,
}

#[derive(Serialize)]
struct BotResult {
    name: &'static str,
    won: bool,
}

fn row(content: &Content, study: &Study) -> String {
    let Study { seed, solution, bots, .. } = study;
    let descent = content.about.descent.as_ref();
    let (win, short_by) = match &solution.verdict {
        Verdict::Winnable(win) => (Some(win), None),
        Verdict::Unwinnable(_) => (None, None),
        Verdict::Unknown(stuck) => (None, stuck.short_by),
    };
    let of_level = |&(stage, margin): &(usize, Margin)| {
        Some(LevelSlack { level: content.level(stage)?.depth, slack: margin.percent })
    };
    let row = SeedResult {
        campaign: &content.name,
        seed: *seed,
        verdict: solution.verdict.word(),
        turns: win.map(|win| win.turns),
        fights: win.map(|win| win.fights),
        lowest_hp: win.map(|win| win.lowest_hp),
        score: solution.score(),
        bound: solution.bound,
        optimal: solution.is_optimal(),
        fault: solution.fault.map(|fault| fault.to_string()),
        slack: solution.slack.as_ref().map(|slack| slack.overall.percent),
        slack_proven: solution.slack.as_ref().map(|slack| slack.overall.is_proven),
        level_slack: solution.slack.as_ref().map(|slack| slack.levels.iter().filter_map(of_level).collect()),
        short_by,
        tidy: win.map(|_| study.is_tidy),
        blockers: study.blockers(content),
        medal: content.about.medals_for(*seed).zip(solution.score()).map(|(all, score)| all.earned_by(score)),
        medals_out_of_reach: study.medals_out_of_reach(content).into_iter().map(|(medal, _)| medal).collect(),
        bots: bots.iter().map(|(bot, run)| BotResult { name: bot.id(), won: run.won }).collect(),
        class: descent.map(|it| it.class.as_str()),
        rank: descent.map(|it| it.rank),
        usage: study.usage(content),
    };
    serde_json::to_string(&row).unwrap_or_default()
}
