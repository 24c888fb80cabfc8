//! `summary.json`: what the lists of runs show, so that they need not replay each one.

use super::journal::{Act, Entry, Header, Journal, Mark, Stamp, as_text};
use super::ladder::Rung;
use crate::playback::Playback;
use chrono::NaiveDate;
use engine::base::text::counted;
use engine::content::bundle::PackPlace;
use engine::content::campaign::Content;
use engine::content::medals::Medal;
use engine::game::state::{Outcome, State};
use serde::{Deserialize, Serialize};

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
    pub score: Option<u64>,
    pub descent: Option<Rung>,
    /// As [`crate::origin::Origin::modified`].
    pub modified: Option<bool>,
    pub puzzle: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<PackPlace>,
    /// By the campaign's own `medals`.
    pub medal: Option<Medal>,
    /// Such a run has more than one life, so it is not ranked among those that have one.
    pub allows_undo: bool,
    pub undos: usize,
    pub hints: usize,
    /// The journal's length when this was written.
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
        let score = state.score(&content.data);
        let medals = content.about.medals_for(header.seed);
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
            mark: Mark::of(header, entries),
            score,
            descent: Rung::of(content),
            modified: header.is_modified(),
            puzzle: header.puzzle(content),
            pack: header.content.pack.clone(),
            medal: medals.zip(score).map(|(medals, score)| medals.earned_by(score)),
            allows_undo: content.about.undo,
            undos: entries.iter().filter(|entry| matches!(entry.act, Act::Undo(_))).count(),
            hints: entries.iter().filter(|entry| entry.act == Act::Hint).count(),
            journal_bytes,
        }
    }

    /// `playback` has played all of the journal.
    pub fn of_journal(journal: &Journal, playback: &Playback) -> Self {
        Self::of(&journal.header, &journal.entries, &playback.content, &playback.state, journal.whole_bytes)
    }

    pub fn is_finished(&self) -> bool {
        self.outcome != Outcome::Playing.word()
    }

    /// Whether it ended in a death that can be taken back.
    pub fn awaits_undo(&self) -> bool {
        self.killed_by.is_some() && (self.allows_undo || self.mark == Some(Mark::Practice))
    }

    pub fn is_ranked(&self) -> bool {
        self.is_finished() && self.mark.is_none() && !self.allows_undo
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
        self.descent.is_none() && self.started.daily_seed() == self.seed
    }

    /// "Gold with 42, after 2 hints", for a win that earned one of its campaign's medals.
    pub fn result(&self) -> Option<String> {
        let hints =
            if self.hints > 0 { format!(", after {}", counted(self.hints, "hint")) } else { "".into() };
        Some(format!("{} with {}{hints}", self.medal?.name(), self.score?))
    }

    /// "Knight rank 3", "the Knight's Daily", or the campaign's name.
    pub fn dungeon(&self) -> String {
        match &self.descent {
            Some(rung) if self.daily().is_some() => format!("the {}'s Daily", rung.class_name()),
            Some(rung) => rung.to_string(),
            None if self.is_classic_daily() => "the classic Daily".into(),
            None => match self.puzzle {
                Some(number) => format!("puzzle {number}, {}", self.campaign),
                None => self.campaign.clone(),
            },
        }
    }
}
