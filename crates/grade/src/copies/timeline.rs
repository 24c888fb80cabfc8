//! What is kept of a game for finding its copies: its deeds, and when each was done.

use crate::evidence::Told;
use chrono::NaiveDateTime;
use engine::content::registry::Registry;
use records::journal::Journal;
use records::log::audit::findings::quote;
use records::log::read::line::Line;
use records::playback::Playback;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

const MOST_TEXT_BYTES: usize = 200;

/// A line of the log that has a time of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    /// Of its text.
    pub hash: u32,
    pub time: NaiveDateTime,
    /// Where its text ends in [`Timeline::texts`].
    text_end: u32,
}

/// The time between two deeds in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// A hash of the deeds that lead up to it. Two games are compared at the places that both have.
    pub place: u32,
    pub seconds: u32,
    /// The index of the deed that ends it.
    pub deed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// The start of the game is the first.
    pub deeds: Vec<Deed>,
    texts: String,
    /// Sorted by place.
    pub pauses: Vec<Pause>,
    /// Of all the log's lines and times.
    pub log_hash: u64,
    /// Of all the journal's acts and times, if the game came as a run.
    run_hash: Option<u64>,
    /// Of a run's last line, whose checksum covers all the lines that were written before it.
    pub last_line: Option<u64>,
    /// Sorted. Only a run shows them.
    pub slips: Vec<u32>,
    /// Nothing was fought or picked up.
    pub is_idle: bool,
}

impl Timeline {
    pub fn of(started: Option<NaiveDateTime>, told: &[Told], data: &Registry) -> Self {
        // The coins of a purchase are one deed with it. Steps are left out, so that other ways to a deed line up.
        let coin = Line::Used(&data[data.rules.gold].name);
        let mut timeline = Self { is_idle: true, ..Self::default() };
        let mut whole = DefaultHasher::new();
        started.hash(&mut whole);
        if let Some(time) = started {
            timeline.add("Game Session Started", time);
        }
        let mut by_the_game = Vec::new();
        let mut unused_time = None;
        let mut is_foraging = false;
        for told in told {
            let text = told.text.trim_start_matches(['\t', ' ', '-']).trim_end();
            match told.time() {
                Some(time) => time.hash(&mut whole),
                None => text.hash(&mut whole),
            }
            let (text, time) = match told.line {
                Some(Line::Time(time)) => {
                    unused_time = Some(time);
                    continue;
                }
                Some(Line::Rule) => continue,
                Some(Line::GameOver(time)) => ("Game Over", time),
                _ => (text, unused_time.take()),
            };
            let Some(time) = time else { continue };
            if told.line == Some(coin) || told.line == Some(Line::Played) {
                continue;
            }
            // In the wilderness the game's own clock moves the hero, and so gives everyone the same pauses.
            if is_foraging {
                by_the_game.push(timeline.deeds.len());
            }
            timeline.add(text, time);
            match told.line {
                Some(Line::Foraging { .. }) => is_foraging = true,
                Some(Line::Mixing | Line::Moved { .. }) => is_foraging = false,
                Some(Line::Fight { .. } | Line::PickedUp { .. } | Line::PickedUpWeapon { .. }) => {
                    timeline.is_idle = false;
                }
                _ => {}
            }
        }
        timeline.log_hash = whole.finish();
        timeline.pauses = timeline.pauses_but(&by_the_game);
        timeline.deeds.shrink_to_fit();
        timeline.texts.shrink_to_fit();
        timeline
    }

    fn add(&mut self, text: &str, time: NaiveDateTime) {
        let kept = (0..=text.len().min(MOST_TEXT_BYTES)).rev().find_map(|end| text.get(..end));
        self.texts += kept.unwrap_or_default();
        let hash = crc32fast::hash(text.as_bytes());
        self.deeds.push(Deed { hash, time, text_end: self.texts.len() as u32 });
    }

    /// Without those before the deeds that are `left_out`, which are sorted.
    fn pauses_but(&self, left_out: &[usize]) -> Vec<Pause> {
        let mut pauses = Vec::with_capacity(self.deeds.len());
        let mut seen = HashSet::new();
        // A deed that comes again, such as a drink, is known by all the deeds since the last that was new.
        let mut lead_up = crc32fast::Hasher::new();
        for (deed, Deed { hash, .. }) in self.deeds.iter().enumerate() {
            lead_up.update(&hash.to_le_bytes());
            if let Some(seconds) = self.seconds_before(deed)
                && left_out.binary_search(&deed).is_err()
            {
                pauses.push(Pause { place: lead_up.clone().finalize(), seconds, deed: deed as u32 });
            }
            if seen.insert(hash) {
                lead_up.reset();
                lead_up.update(&hash.to_le_bytes());
            }
        }
        pauses.sort_unstable_by_key(|pause| pause.place);
        pauses
    }

    /// Adds what a run knows beyond its log.
    pub fn add_run(&mut self, text: &str, journal: &Journal, playback: &Playback) {
        let mut run = DefaultHasher::new();
        journal.header.seed.hash(&mut run);
        for entry in &journal.entries {
            (entry.stamp.unix, entry.digest).hash(&mut run);
        }
        self.run_hash = Some(run.finish());
        self.last_line = text.trim_end().lines().next_back().map(hash_of);
        self.slips = playback.slips().map(|slip| hash_of(slip) as u32).collect();
        self.slips.sort_unstable();
        self.slips.dedup();
    }

    /// Whether they are one file but for its form, or a run and its log.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let are_other_runs = self.run_hash.zip(other.run_hash).is_some_and(|(one, other)| one != other);
        !self.deeds.is_empty() && self.log_hash == other.log_hash && !are_other_runs
    }

    /// Whether they were one run, even if one has lost lines and cannot be replayed.
    pub fn ends_as(&self, other: &Self) -> bool {
        self.last_line.is_some() && self.last_line == other.last_line
    }

    pub fn began(&self) -> Option<NaiveDateTime> {
        Some(self.deeds.first()?.time)
    }

    /// It is safe to print.
    pub fn text(&self, deed: usize) -> String {
        let start = deed.checked_sub(1).map_or(0, |before| self.deeds[before].text_end);
        quote(&self.texts[start as usize..self.deeds[deed].text_end as usize])
    }

    /// `None` for the first deed, and where the clock was set back.
    pub fn seconds_before(&self, deed: usize) -> Option<u32> {
        let before = self.deeds[deed.checked_sub(1)?];
        (self.deeds[deed].time - before.time).num_seconds().try_into().ok()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.deeds[..])
            + size_of_val(&self.pauses[..])
            + size_of_val(&self.slips[..])
            + self.texts.len()
    }
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
