//! A beam that widens for as long as it runs. Lines wait in rows by how much they have done, and each sweep adds
//! one deed to the best line of every row.

use super::deeds::{Notes, Style};
use crate::findings::Finding;
use crate::fingerprint::{Fingerprint, fingerprint};
use crate::lanes::Lane;
use crate::play::{MEMORY, Play};
use crate::stuck::Stuck;
use engine::game::level::LevelState;
use engine::game::state::State;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Bound;

/// Monsters that spawn for ever must not make rows for ever.
const LAST_ROW: u32 = 250;
const LONGEST_ROW: usize = 400;
const MOST_REMEMBERED: usize = 200_000;

/// The deepest stage reached, the deeds since then, and whether the hero is on that stage.
type Row = (usize, u32, bool);

pub struct Sweeper<'a> {
    style: Style,
    /// Each by worth and fingerprint.
    rows: BTreeMap<Row, BTreeMap<(i64, u64), Play<'a>>>,
    /// The most that a line of each fingerprint was worth.
    best: BTreeMap<u64, i64>,
    last: Option<Row>,
}

impl<'a> Sweeper<'a> {
    pub fn new(style: Style) -> Self {
        Self { style, rows: BTreeMap::new(), best: BTreeMap::new(), last: None }
    }

    pub fn begin_with(&mut self, play: Play<'a>, lane: &Lane, notes: &Notes) {
        self.offer(play, (0, 0), lane, notes);
    }

    fn offer(&mut self, mut play: Play<'a>, (deepest, deeds): (usize, u32), lane: &Lane, notes: &Notes) {
        if !play.settle(&self.style, notes) || play.is_too_bulky() {
            return;
        }
        report(&play, lane);
        let (worth, print, stage) = (self.style.worth(&play), fingerprint_of(&play.state), play.state.stage);
        if play.has_won() || self.best.get(&print).is_some_and(|&best| best >= worth) {
            return;
        }
        if stage > deepest {
            notes.arrived(&play, worth);
        }
        let room = (2 * MEMORY / play.bulk() / (1 + self.rows.len())).clamp(1, LONGEST_ROW);
        let row = if stage > deepest { (stage, 0, true) } else { (deepest, deeds, stage == deepest) };
        let row = self.rows.entry(row).or_default();
        if let Some(worse) = self.best.insert(print, worth) {
            row.remove(&(worse, print));
        }
        row.insert((worth, print), play);
        while row.len() > room {
            row.pop_first();
        }
    }

    /// Extends one line. False if none is left.
    pub fn advance(&mut self, lane: &Lane, notes: &Notes) -> bool {
        let after = self.last.map_or(Bound::Unbounded, Bound::Excluded);
        let mut rows = self.rows.range((after, Bound::Unbounded)).chain(&self.rows);
        self.last = rows.find(|(_, lines)| !lines.is_empty()).map(|(&row, _)| row);
        let Some(row @ (deepest, deeds, _)) = self.last else { return false };
        let Some((rank, play)) = self.rows.get_mut(&row).and_then(BTreeMap::pop_last) else { return false };
        for after in play.deeds(&self.style) {
            let is_deed = after.state.stage == play.state.stage;
            self.offer(after, (deepest, (deeds + u32::from(is_deed)).min(LAST_ROW)), lane, notes);
        }
        if lane.search.meter.is_spent() {
            // The share ended in the middle of this line, which gets its turn again.
            self.rows.entry(row).or_default().insert(rank, play);
            self.last = self.rows.range(..row).next_back().map(|(&row, _)| row);
        }
        self.best.len() < MOST_REMEMBERED
    }
}

/// Posts a line if it is news.
pub fn report(play: &Play, lane: &Lane) {
    let is_news = match (play.state.score(play.data()), lane.known()) {
        (score @ Some(_), known) => score > known.score(),
        (None, known) => {
            known.wins.is_empty() && Stuck::at(&play.state).nearness() > known.furthest.nearness()
        }
    };
    if is_news {
        lane.post(Finding::of(play));
    }
}

/// Tells lines apart by what they have left undone and what they hold, but not by HP.
fn fingerprint_of(state: &State) -> u64 {
    let (mut hasher, hero) = (Fingerprint::default(), &state.hero);
    let visited = state.elsewhere.iter().map(|(&stage, visited)| (stage, &*visited.level));
    for (stage, LevelState { monsters, loose, fixtures, .. }) in visited.chain([(state.stage, &state.level)])
    {
        (stage, loose.all().len(), fixtures).hash(&mut hasher);
        for monster in monsters {
            (monster.pos, monster.hp).hash(&mut hasher);
        }
    }
    (&hero.keys, &hero.gains, hero.shop_tokens).hash(&mut hasher);
    // A sum, because the order of things makes no difference.
    hero.holdings().map(|(_, item)| fingerprint(item)).fold(0, u64::wrapping_add).hash(&mut hasher);
    for turns in hero.buffs.iter().filter_map(|buff| buff.turns_left) {
        (turns, hero.pos).hash(&mut hasher);
    }
    hasher.finish()
}
