//! What a game's log says happened, taken at its word.

use super::findings::quote;
use super::trace::{Point, Trace};
use crate::log::read::line::{CLASSIC_KINDS, Hit, Line};
use crate::log::read::parse::counted;
use chrono::NaiveDateTime;
use engine::content::registry::Registry;
use engine::game::state::State;
use serde::Serialize;

/// Deeper levels share the last row.
const MOST_ROWS: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Died,
    Quit,
    #[default]
    Unfinished,
}

impl Outcome {
    pub const ALL: [Self; 4] = [Self::Won, Self::Died, Self::Quit, Self::Unfinished];

    pub fn word(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Died => "died",
            Self::Quit => "quit",
            Self::Unfinished => "unfinished",
        }
    }
}

/// The totals of a level, with the wilderness that follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    pub seconds: u64,
    pub fights: u64,
    pub kills: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
    pub gold_gained: u64,
    pub gold_spent: u64,
    pub potions_used: u64,
    pub purchases: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct LevelRow {
    pub level: u32,
    /// Differs from `level` only in a row that several levels share.
    pub last_level: u32,
    #[serde(flatten)]
    pub totals: Totals,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub outcome: Outcome,
    /// The monster that killed the hero.
    pub killer: Option<String>,
    pub started: Option<NaiveDateTime>,
    /// The last time in the log.
    pub ended: Option<NaiveDateTime>,
    pub level: u32,
    pub hp: u32,
    pub gold: u32,
    pub xp_level: u32,
    /// Of a win that was replayed.
    pub score: Option<u64>,
    pub hints: u64,
    pub totals: Totals,
    pub rows: Vec<LevelRow>,
    pub trace: Trace,
    /// How often each of [`CLASSIC_KINDS`] appears.
    pub kinds: [u64; CLASSIC_KINDS.len()],
    won: bool,
    /// The row that is being counted into.
    row: usize,
    /// Commands have been logged, so the game is under way, and may return to a level.
    has_commands: bool,
}

impl Summary {
    pub fn new(data: &Registry) -> Self {
        let mut summary = Self { hp: data.hero.hp, gold: data.hero.gold, xp_level: 1, ..Self::default() };
        summary.enter(1);
        summary
    }

    /// For a game that is replayed.
    pub fn of(start: &State) -> Self {
        let mut summary = Self { hp: start.hero.hp, gold: start.hero.gold, xp_level: 1, ..Self::default() };
        summary.enter(1);
        summary
    }

    /// Takes the figures that no line states from the replay.
    pub fn settle(&mut self, state: &State, data: &Registry) {
        self.score = state.score(data);
        self.gold = state.hero.gold;
        self.xp_level = state.hero.xp_level;
        self.set_hp(state.hero.hp);
    }

    /// Whether the log has told of a victory or a death, after which only "Game Over" may come.
    pub fn is_decided(&self) -> bool {
        self.won || self.killer.is_some()
    }

    pub fn add(&mut self, line: Line, data: &Registry) {
        if let Some(kind) = line.classic_kind() {
            self.kinds[kind] += 1;
        }
        let coin = data[data.rules.gold].name.as_str();
        match line {
            Line::Loadout { stats, gold, .. } => {
                self.gold = gold;
                self.xp_level = stats.xp_level;
                self.trace = Trace::default();
            }
            Line::Moved { depth } => self.enter(depth),
            Line::PickedUp { item, .. } | Line::Looted(item) | Line::StartedWith(item) => {
                let (count, name) = counted(item);
                if name == coin {
                    self.gain(count);
                }
            }
            Line::Used(item) if item == coin => {
                self.gold = self.gold.saturating_sub(1);
                self.count(|totals| totals.gold_spent += 1);
            }
            Line::Used(_) => self.count(|totals| totals.potions_used += 1),
            Line::Bought { .. } => self.count(|totals| totals.purchases += 1),
            Line::Fight { .. } => self.count(|totals| totals.fights += 1),
            Line::Damage { to_hero: true, damage, .. } => {
                self.count(|totals| totals.damage_taken += u64::from(damage))
            }
            Line::Damage { damage, .. } | Line::Hit(Hit { damage, .. }) => {
                self.count(|totals| totals.damage_dealt += u64::from(damage));
            }
            Line::Killed { gold, .. } => {
                self.count(|totals| totals.kills += 1);
                self.gain(gold);
            }
            Line::GainedGold(gold) => self.gain(gold),
            Line::LostGold(gold) => self.gold = self.gold.saturating_sub(gold),
            Line::Paid(item) if counted(item).1 == coin => {
                let price = counted(item).0;
                self.gold = self.gold.saturating_sub(price);
                self.count(|totals| totals.gold_spent += u64::from(price));
                self.count(|totals| totals.purchases += 1);
            }
            Line::Hinted => self.hints += 1,
            Line::Played => self.has_commands = true,
            Line::LeveledUp(stats) => self.xp_level = stats.xp_level,
            Line::Died { killer } => self.killer = Some(quote(killer)),
            Line::Won => self.won = true,
            Line::GameOver(_) if self.killer.is_some() => self.outcome = Outcome::Died,
            Line::GameOver(_) => self.outcome = if self.won { Outcome::Won } else { Outcome::Quit },
            _ => {}
        }
        if let Some(hp) = line.hero_hp() {
            self.set_hp(hp);
        }
    }

    pub fn set_hp(&mut self, hp: u32) {
        self.hp = hp;
        self.trace.record(Point { hp, level: self.level });
    }

    pub fn pass(&mut self, seconds: u64) {
        self.count(|totals| totals.seconds = totals.seconds.saturating_add(seconds));
    }

    fn gain(&mut self, gold: u32) {
        // As in the game, a full purse takes no more.
        self.gold = self.gold.saturating_add(gold);
        self.count(|totals| totals.gold_gained += u64::from(gold));
    }

    fn count(&mut self, change: impl Fn(&mut Totals)) {
        change(&mut self.totals);
        if let Some(row) = self.rows.get_mut(self.row) {
            change(&mut row.totals);
        }
    }

    fn enter(&mut self, level: u32) {
        // A game that begins deeper was never on level 1.
        let is_idle = self.totals == Totals { seconds: self.totals.seconds, ..Totals::default() };
        let is_start = self.rows.len() == 1 && self.level == 1 && is_idle && !self.has_commands;
        let holds = |row: &LevelRow| self.has_commands && (row.level..=row.last_level).contains(&level);
        let visited = self.rows.iter().position(holds);
        if is_start && (level != 2 || self.totals.seconds == 0) {
            self.rows[0] = LevelRow { level, last_level: level, totals: self.totals };
            self.trace = Trace::default();
        } else if visited.is_none() {
            match self.rows.get_mut(MOST_ROWS - 1) {
                Some(shared) => shared.last_level = level,
                None => self.rows.push(LevelRow { level, last_level: level, totals: Totals::default() }),
            }
        }
        self.row = visited.unwrap_or(self.rows.len() - 1);
        self.level = level;
        self.set_hp(self.hp);
    }
}
