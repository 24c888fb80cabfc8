//! Three faults of the classic game that make an honest log look wrong.
//!
//! Each is allowed for where it shows. Only the end of the log tells whether the classic game can have written it, and
//! so whether they are warnings or problems.

use super::entry::Entry;
use super::path::{Fit, Path};
use super::rehearsal::Rehearsal;
use super::world::{MOST_THINGS, Pending, World};
use crate::log::audit::findings::Findings;
use crate::log::read::line::Line;
use crate::log::read::parse::{self, Reading};
use engine::base::position::Pos;
use engine::content::registry::Registry;
use std::collections::BTreeMap;

const X_KEY_COST: u32 = 10;

const SHARED_COIN: &str = "a coin that lay on the same cell of two levels is spent in one line";
const LEFTOVER_MONSTER: &str = "a leftover monster of an earlier level is \"killed\" with HP left";
const X_KEY: &str = "its X key costs 10 HP unlogged";

#[derive(Clone)]
struct Sighting {
    line: u64,
    quirk: &'static str,
    /// What the rules call for, and what stands there.
    expected: String,
    found: String,
}

/// A fight as far as it has been read, to be played again.
#[derive(Clone)]
struct Opening {
    before: Vec<Path>,
    lines: Vec<String>,
    /// The monster's name and cell, and the HP that it was last said to have.
    monster: (String, Pos, u32),
}

#[derive(Clone, Default)]
pub struct Quirks {
    /// There was a line that only Brittle writes.
    pub are_ruled_out: bool,
    sightings: Vec<Sighting>,
    levels_left: u32,
    /// The cells of coins, each with `levels_left` as it was when one was last taken there.
    coins: BTreeMap<Pos, u32>,
    /// Lines that purchases may still lack.
    shared_coins: u32,
    opening: Option<Opening>,
    leftovers: Vec<(String, Pos, u32)>,
}

impl Quirks {
    pub fn notice(&mut self, line: Line, data: &Registry) {
        let is_classic =
            |item| [data.rules.gold, data.rules.quick_potion].iter().any(|&it| data[it].name == item);
        self.are_ruled_out |= match line {
            Line::PickedUp { item, .. } | Line::Used(item) => !is_classic(item),
            Line::Time(_) | Line::Rule => false,
            _ => line.classic_kind().is_none(),
        };
    }

    /// Changes `paths` so that they suit the line, if a quirk explains it.
    pub fn allow_for(&mut self, entry: Entry, paths: &mut Vec<Path>, rehearsal: &mut Rehearsal) {
        let (opening, data) = (self.opening.take(), rehearsal.data);
        if self.are_ruled_out || self.sightings.len() >= MOST_THINGS {
            return;
        }
        match (entry.line, opening) {
            (Line::Moved { .. }, _) => self.levels_left += 1,
            (Line::PickedUp { item, pos }, _) if item == data[data.rules.gold].name => self.take_coin(pos),
            (Line::Bought { price, .. }, _) => self.buy(price, entry, paths),
            (Line::Fight { monster, hp, pos }, _) => self.attack((monster.into(), pos, hp), entry, paths),
            (Line::Damage { to_hero: false, hp, .. }, Some(mut opening)) if opening.lines.len() == 1 => {
                opening.lines.push(entry.text.into());
                opening.monster.2 = hp;
                self.opening = Some(opening);
            }
            (_, Some(opening)) => self.after_first_blow(opening, entry, paths, rehearsal),
            _ => {}
        }
    }

    pub fn report(&self, findings: &mut Findings) {
        for Sighting { line, quirk, expected, found } in &self.sightings {
            match self.are_ruled_out {
                true => findings.wrong(*line, expected, found),
                false => findings.warn(*line, || format!("a quirk of the classic game: {quirk}")),
            }
        }
    }

    fn sight(&mut self, quirk: &'static str, entry: Entry, expected: String) {
        self.sightings.push(Sighting { line: entry.number, quirk, expected, found: entry.text.into() });
    }

    fn take_coin(&mut self, pos: Pos) {
        if self.coins.len() < MOST_THINGS {
            let before = self.coins.insert(pos, self.levels_left);
            self.shared_coins += u32::from(before.is_some_and(|level| level < self.levels_left));
        }
    }

    /// The classic game runs out of lines only when the purse is empty.
    fn buy(&mut self, price: u32, entry: Entry, paths: &mut [Path]) {
        let World { pending: Pending::Coins(paid), ref hero, .. } = paths[0].world else { return };
        let missing = price.saturating_sub(paid);
        if (1..=self.shared_coins).contains(&missing)
            && (price..=paid + self.shared_coins).contains(&hero.gold)
        {
            self.shared_coins -= missing;
            self.sight(SHARED_COIN, entry, format!("{price} coins used before this line, not {paid}"));
            paths.iter_mut().for_each(|path| path.world.pending = Pending::Coins(price));
        }
    }

    fn attack(&mut self, monster: (String, Pos, u32), entry: Entry, paths: &mut [Path]) {
        if let Some(at) = self.leftovers.iter().position(|known| *known == monster) {
            self.leftovers.remove(at);
            self.sight(LEFTOVER_MONSTER, entry, "a monster that has not been killed".into());
            paths.iter_mut().for_each(|path| path.world.pending = Pending::Leftover);
        }
        self.opening = Some(Opening { before: paths.into(), lines: vec![entry.text.into()], monster });
    }

    fn after_first_blow(
        &mut self,
        fight: Opening,
        entry: Entry,
        paths: &mut Vec<Path>,
        rehearsal: &mut Rehearsal,
    ) {
        let is_kill = matches!(entry.line, Line::Killed { .. } | Line::LeveledUp(_));
        let is_leftover = is_kill && self.levels_left > 0 && fight.monster.2 > 0;
        if !paths.iter().any(|path| path.due() == Some(entry.text)) {
            let (quirk, mut again) = match entry.line {
                Line::Damage { to_hero: true, damage, hp } => {
                    let lower = |world: &mut World| {
                        let lost = world.hero.hp.saturating_sub(damage).saturating_sub(hp);
                        world.hero.hp = world.hero.hp.saturating_sub(lost.next_multiple_of(X_KEY_COST));
                    };
                    (X_KEY, fight.played_again(lower, rehearsal))
                }
                _ if is_leftover => {
                    (LEFTOVER_MONSTER, fight.played_again(|it| it.pending = Pending::Leftover, rehearsal))
                }
                _ => return,
            };
            again.retain(|path| path.due() == Some(entry.text));
            if again.is_empty() {
                return;
            }
            self.sight(quirk, entry, paths[0].due().unwrap_or_default().into());
            *paths = again;
        }
        self.leftovers.extend(is_leftover.then_some(fight.monster));
    }
}

impl Opening {
    fn played_again(&self, change: impl Fn(&mut World), rehearsal: &mut Rehearsal) -> Vec<Path> {
        let mut paths = self.before.clone();
        paths.iter_mut().for_each(|path| change(&mut path.world));
        paths.retain(|path| path.world.hero.hp > 0);
        for text in &self.lines {
            let (Reading::Sure(line), mut tried) = (parse::read(text, &|_| true), Vec::new()) else { break };
            paths
                .drain(..)
                .for_each(|path| path.step(Entry { number: 0, text, line }, rehearsal, &mut tried));
            paths
                .extend(tried.into_iter().filter(|(fit, _)| matches!(fit, Fit::Exact)).map(|(_, path)| path));
        }
        paths
    }
}
