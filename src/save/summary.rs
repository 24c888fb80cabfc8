//! `summary.json`: what the lists of runs show, so that they need not replay each one.

use super::folder::Folder;
use super::journal::{Act, Entry, Header, Mark, Stamp, as_text};
use super::ladder::Rung;
use super::launch::seed_of_day;
use crate::content::campaign::Content;
use crate::files::home::replace_file;
use crate::game::state::{Outcome, State};
use chrono::{DateTime, NaiveDate};
use serde::{Deserialize, Serialize};
use std::io;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub campaign: String,
    #[serde(with = "as_text")]
    pub seed: u64,
    pub started: Stamp,
    pub outcome: String,
    pub killed_by: Option<String>,
    pub level: u32,
    pub turns: u32,
    pub kills: u32,
    pub gold: u32,
    pub hp: u32,
    pub title: Option<String>,
    pub mark: Option<Mark>,
    /// The first release wrote neither this nor `descent`.
    pub score: Option<u64>,
    pub descent: Option<Rung>,
    /// The journal's length when this was written. If it has grown since, this is out of date.
    pub journal_bytes: u64,
}

impl Summary {
    pub fn of(
        header: &Header,
        entries: &[Entry],
        content: &Content,
        state: &State,
        journal_bytes: u64,
    ) -> Self {
        Self {
            campaign: content.name.clone(),
            seed: header.seed,
            started: header.started,
            outcome: state.outcome.word().into(),
            killed_by: match state.outcome {
                Outcome::Died(killer) => Some(content.data.origin_name(killer).into()),
                _ => None,
            },
            level: state.depth,
            turns: state.turn,
            kills: state.tally.kills,
            gold: state.hero.gold,
            hp: state.hero.hp,
            title: state.titled.then(|| content.data.rules.title.clone()),
            mark: first_mark(entries),
            score: state.score(&content.data),
            descent: Rung::of(content),
            journal_bytes,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.outcome != Outcome::Playing.word()
    }

    pub fn is_won(&self) -> bool {
        self.outcome == Outcome::Won.word()
    }

    /// The day whose Daily it is.
    pub fn daily(&self) -> Option<NaiveDate> {
        self.descent.as_ref()?.daily(self.seed)
    }

    /// Whether it is a run of `--daily` under the classic rules.
    pub fn is_classic_daily(&self) -> bool {
        let seed_then = DateTime::from_timestamp(self.started.unix, 0).map(seed_of_day);
        self.descent.is_none() && seed_then == Some(self.seed)
    }

    /// "Knight rank 3", "the Knight's Daily", or the campaign's name.
    pub fn dungeon(&self) -> String {
        match &self.descent {
            Some(rung) if self.daily().is_some() => format!("the {}'s Daily", rung.class_name()),
            Some(rung) => rung.to_string(),
            None if self.is_classic_daily() => "the classic Daily".into(),
            None => self.campaign.clone(),
        }
    }

    pub fn read(folder: &Folder) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(folder.summary()).ok()?).ok()
    }

    pub fn write(&self, folder: &Folder) -> io::Result<()> {
        replace_file(&folder.summary(), &serde_json::to_vec_pretty(self)?)
    }
}

pub fn first_mark(entries: &[Entry]) -> Option<Mark> {
    entries.iter().find_map(|entry| if let Act::Mark(mark) = entry.act { Some(mark) } else { None })
}
