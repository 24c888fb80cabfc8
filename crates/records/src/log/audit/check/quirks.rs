//! Three faults of the classic game that make an honest log look wrong.
//!
//! Each is allowed for where it shows. Only the end of the log tells whether the classic game can have written it, and
//! so whether they are warnings or problems.

use super::entry::Entry;
use super::hypothesis::{Fit, Hypothesis};
use super::simulation::Simulation;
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

#[derive(Clone, PartialEq, Eq)]
struct Foe {
    name: String,
    pos: Pos,
    /// What it was last said to have.
    hp: u32,
}

/// A fight as far as it has been read, to be played again.
#[derive(Clone)]
struct Opening {
    before: Vec<Hypothesis>,
    lines: Vec<String>,
    monster: Foe,
}

#[derive(Clone, Default)]
pub struct Quirks {
    /// There was a line that only Brittle writes.
    pub are_ruled_out: bool,
    sightings: Vec<Sighting>,
    stairs_taken: u32,
    /// The cells of coins, each with `stairs_taken` as it was when one was last taken there.
    coins: BTreeMap<Pos, u32>,
    /// Lines that purchases may still lack.
    shared_coins: u32,
    opening: Option<Opening>,
    leftovers: Vec<Foe>,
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

    /// Changes `hypotheses` so that they suit the line, if a quirk explains it.
    pub fn allow_for(&mut self, entry: Entry, hypotheses: &mut Vec<Hypothesis>, simulation: &mut Simulation) {
        let data = simulation.data;
        let opening = self.opening.take();
        if self.are_ruled_out || self.sightings.len() >= MOST_THINGS {
            return;
        }
        match (entry.line, opening) {
            (Line::Moved { .. }, _) => self.stairs_taken += 1,
            (Line::PickedUp { item, pos }, _) if item == data[data.rules.gold].name => self.take_coin(pos),
            (Line::Bought { price, .. }, _) => self.buy(price, entry, hypotheses),
            (Line::Fight { monster, hp, pos }, _) => {
                self.attack(Foe { name: monster.into(), pos, hp }, entry, hypotheses)
            }
            (Line::Damage { to_hero: false, hp, .. }, Some(mut opening)) if opening.lines.len() == 1 => {
                opening.lines.push(entry.text.into());
                opening.monster.hp = hp;
                self.opening = Some(opening);
            }
            (_, Some(opening)) => self.after_first_blow(opening, entry, hypotheses, simulation),
            _ => {}
        }
    }

    pub fn report(&self, findings: &mut Findings) {
        for Sighting { line, quirk, expected, found } in &self.sightings {
            if self.are_ruled_out {
                findings.wrong(*line, expected, found);
            } else {
                findings.warn(*line, || format!("a quirk of the classic game: {quirk}"));
            }
        }
    }

    fn record(&mut self, quirk: &'static str, entry: Entry, expected: String) {
        self.sightings.push(Sighting { line: entry.number, quirk, expected, found: entry.text.into() });
    }

    fn take_coin(&mut self, pos: Pos) {
        if self.coins.len() < MOST_THINGS {
            let before = self.coins.insert(pos, self.stairs_taken);
            if before.is_some_and(|level| level < self.stairs_taken) {
                self.shared_coins += 1;
            }
        }
    }

    /// The classic game runs out of lines only when the purse is empty.
    fn buy(&mut self, price: u32, entry: Entry, hypotheses: &mut [Hypothesis]) {
        let World { pending: Pending::Coins(paid), ref hero, .. } = hypotheses[0].world else { return };
        let missing = price.saturating_sub(paid);
        if (1..=self.shared_coins).contains(&missing)
            && (price..=paid + self.shared_coins).contains(&hero.gold)
        {
            self.shared_coins -= missing;
            self.record(SHARED_COIN, entry, format!("{price} coins used before this line, not {paid}"));
            for hypothesis in hypotheses {
                hypothesis.world.pending = Pending::Coins(price);
            }
        }
    }

    fn attack(&mut self, monster: Foe, entry: Entry, hypotheses: &mut [Hypothesis]) {
        if let Some(at) = self.leftovers.iter().position(|known| *known == monster) {
            self.leftovers.remove(at);
            self.record(LEFTOVER_MONSTER, entry, "a monster that has not been killed".into());
            for hypothesis in hypotheses.iter_mut() {
                hypothesis.world.pending = Pending::Leftover;
            }
        }
        self.opening = Some(Opening { before: hypotheses.into(), lines: vec![entry.text.into()], monster });
    }

    fn after_first_blow(
        &mut self,
        fight: Opening,
        entry: Entry,
        hypotheses: &mut Vec<Hypothesis>,
        simulation: &mut Simulation,
    ) {
        let is_kill = matches!(entry.line, Line::Killed { .. } | Line::LeveledUp(_));
        let is_leftover = is_kill && self.stairs_taken > 0 && fight.monster.hp > 0;
        if !hypotheses.iter().any(|hypothesis| hypothesis.due() == Some(entry.text)) {
            let (quirk, mut again) = match entry.line {
                Line::Damage { to_hero: true, damage, hp } => {
                    let lower = |world: &mut World| {
                        let lost = world.hero.hp.saturating_sub(damage).saturating_sub(hp);
                        world.hero.hp = world.hero.hp.saturating_sub(lost.next_multiple_of(X_KEY_COST));
                    };
                    (X_KEY, fight.played_again(lower, simulation))
                }
                _ if is_leftover => {
                    (LEFTOVER_MONSTER, fight.played_again(|it| it.pending = Pending::Leftover, simulation))
                }
                _ => return,
            };
            again.retain(|hypothesis| hypothesis.due() == Some(entry.text));
            if again.is_empty() {
                return;
            }
            self.record(quirk, entry, hypotheses[0].due().unwrap_or_default().into());
            *hypotheses = again;
        }
        if is_leftover {
            self.leftovers.push(fight.monster);
        }
    }
}

impl Opening {
    fn played_again(&self, change: impl Fn(&mut World), simulation: &mut Simulation) -> Vec<Hypothesis> {
        let mut hypotheses = self.before.clone();
        for hypothesis in &mut hypotheses {
            change(&mut hypothesis.world);
        }
        hypotheses.retain(|hypothesis| hypothesis.world.hero.hp > 0);
        for text in &self.lines {
            let Reading::Sure(line) = parse::read(text, &|_| true) else { break };
            let mut tried = Vec::new();
            for hypothesis in hypotheses {
                hypothesis.step(Entry { number: 0, text, line }, simulation, &mut tried);
            }
            hypotheses = tried
                .into_iter()
                .filter(|(fit, _)| matches!(fit, Fit::Exact))
                .map(|(_, hypothesis)| hypothesis)
                .collect();
        }
        hypotheses
    }
}
