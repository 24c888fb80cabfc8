//! The best way up a tower, by trying the orders of its fights and doors.

use super::case::NO_CAP;
use super::fights::{Foe, GARNET, OPAL};
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub const STRENGTH: u32 = 12;
pub const GEM_WORTH: u32 = 2;
pub const KEYS: [char; 2] = ['1', '2'];
pub const DOORS: [char; 2] = ['3', '4'];
pub const HEALING: [(char, u32); 2] = [('r', 40), ('s', 110)];
pub const TRADER: char = 'T';
/// So much gold buys so many keys of the first colour.
pub const TRADE: (u32, u32) = (12, 2);

/// One bit for each thing on the floors, numbered floor by floor.
type Things = u128;

fn members(things: Things) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(things), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

pub struct Climb {
    glyphs: Vec<char>,
    /// What free ground leads to from each thing.
    neighbours: Vec<Things>,
    /// The thing on which the hero arrives on each floor.
    starts: Vec<usize>,
    foes: Vec<Foe>,
    leads_back: bool,
}

/// All about the hero but HP.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hero {
    done: Things,
    in_reach: Things,
    pub damage: u32,
    pub armour: u32,
    gold: u32,
    keys: [u32; 2],
}

impl Hero {
    pub fn first() -> Self {
        Self { damage: STRENGTH, ..Self::default() }
    }
}

/// What comes of a route across the floors.
pub struct Crossing {
    pub hero: Hero,
    /// In HP: at the end, and where they are lowest.
    pub change: i32,
    pub deepest_drop: u32,
}

impl Climb {
    pub fn new(floors: &[Vec<Vec<char>>], foes: &[Foe], leads_back: bool) -> Self {
        let mut places = Vec::new();
        for (floor, rows) in floors.iter().enumerate() {
            let cells = (0..rows.len()).flat_map(|y| (0..rows[y].len()).map(move |x| (floor, x, y)));
            let first = places.len();
            places.extend(cells.filter(|&(_, x, y)| !"-.".contains(rows[y][x])));
            places[first..].sort_by_key(|&(_, x, y)| !"@<".contains(rows[y][x]));
        }
        let neighbours = |&(floor, x, y): &(usize, usize, usize)| {
            let (mut rows, mut open, mut found) = (floors[floor].clone(), vec![(x, y)], 0);
            while let Some((x, y)) = open.pop() {
                for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                    match std::mem::replace(&mut rows[y][x], '-') {
                        '.' => open.push((x, y)),
                        '-' => {}
                        _ => found |= 1 << places.iter().position(|&it| it == (floor, x, y)).unwrap(),
                    }
                }
            }
            found
        };
        let glyphs: Vec<_> = places.iter().map(|&(floor, x, y)| floors[floor][y][x]).collect();
        let starts = (0..glyphs.len()).filter(|&thing| "@<".contains(glyphs[thing])).collect();
        Self {
            glyphs,
            neighbours: places.iter().map(neighbours).collect(),
            starts,
            foes: foes.into(),
            leads_back,
        }
    }

    /// Keeps the `routes` most promising for each number of things done. With enough of them it is exact.
    pub fn most_hp_left(&self, hp: u32, max_hp: u32, routes: usize) -> Option<u32> {
        let (start, hp) = self.take(Hero::first(), hp, max_hp, 0)?;
        let (mut layers, mut best) = (BTreeMap::from([(0, BTreeMap::from([(start, hp)]))]), None);
        while let Some((_, layer)) = layers.pop_first() {
            let mut layer: Vec<_> = layer.into_iter().collect();
            if layer.len() > routes {
                layer.sort_by_cached_key(|&(hero, hp)| Reverse(self.promise(hero, hp)));
                layer.truncate(routes);
            }
            for (hero, hp) in layer {
                for thing in members(hero.in_reach) {
                    if self.is_exit(thing) {
                        best = best.max(Some(hp));
                    } else if let Some((hero, hp)) = self.take(hero, hp, max_hp, thing) {
                        let known =
                            layers.entry(hero.done.count_ones()).or_default().entry(hero).or_default();
                        *known = hp.max(*known);
                    }
                }
            }
        }
        best
    }

    /// Tries every order, with HP to spare. The best brings the most gems, and then the most HP and keys.
    pub fn best_crossing(&self, hero: Hero) -> Option<Crossing> {
        const AMPLE: u32 = NO_CAP / 2;
        let (start, hp) = self.take(Hero { done: 0, in_reach: 0, ..hero }, AMPLE, NO_CAP, 0)?;
        let mut open = BTreeMap::from([(start, (hp, AMPLE))]);
        let mut best = None;
        // What is done only grows, so each hero comes after all that lead to it.
        while let Some((hero, (hp, lowest))) = open.pop_first() {
            for thing in members(hero.in_reach) {
                if self.is_exit(thing) {
                    let worth = hp + 40 * (hero.keys[0] + hero.keys[1]);
                    best = best.max(Some((hero.damage + hero.armour, worth, lowest, hp, hero)));
                } else if let Some((next, left)) = self.take(hero, hp, NO_CAP, thing) {
                    let cost = self.foe(thing).map_or(0, |foe| foe.cost(hero.damage, hero.armour));
                    let known = open.entry(next).or_default();
                    *known = (left, lowest.min(hp - cost)).max(*known);
                }
            }
        }
        let (.., lowest, hp, hero) = best?;
        Some(Crossing { hero, change: hp as i32 - AMPLE as i32, deepest_drop: AMPLE - lowest })
    }

    fn next_start(&self, thing: usize) -> Option<usize> {
        self.starts.iter().copied().find(|&start| start > thing)
    }

    fn is_exit(&self, thing: usize) -> bool {
        self.glyphs[thing] == '>' && self.next_start(thing).is_none()
    }

    fn foe(&self, thing: usize) -> Option<Foe> {
        self.foes.get((self.glyphs[thing] as usize).checked_sub('a' as usize)?).copied()
    }

    fn healing(&self, thing: usize) -> Option<u32> {
        HEALING.iter().find(|&&(glyph, _)| glyph == self.glyphs[thing]).map(|&(_, hp)| hp)
    }

    /// The HP that would be left if all that remains were done at today's prices, with something for the keys.
    fn promise(&self, hero: Hero, hp: u32) -> i64 {
        let rest = members(!hero.done & ((1 << self.glyphs.len()) - 1));
        let worth = |thing| {
            let cost = self.foe(thing).map_or(0, |foe| foe.cost(hero.damage, hero.armour));
            i64::from(self.healing(thing).unwrap_or(0)) - i64::from(cost)
        };
        i64::from(hp + 40 * (hero.keys[0] + hero.keys[1])) + rest.map(worth).sum::<i64>() / 2
    }

    /// Deals with a thing, and then with all that can only help.
    fn take(&self, mut hero: Hero, mut hp: u32, max_hp: u32, thing: usize) -> Option<(Hero, u32)> {
        let glyph = self.glyphs[thing];
        hero.done |= 1 << thing;
        hero.in_reach = (hero.in_reach | self.neighbours[thing]) & !hero.done;
        if let Some(foe) = self.foe(thing) {
            hp = hp.checked_sub(foe.cost(hero.damage, hero.armour)).filter(|&hp| hp > 0)?;
            hero.gold += foe.gold;
        }
        hp = max_hp.min(hp + self.healing(thing).unwrap_or(0));
        for (colour, count) in hero.keys.iter_mut().enumerate() {
            *count =
                (*count + u32::from(glyph == KEYS[colour])).checked_sub((glyph == DOORS[colour]).into())?;
        }
        match glyph {
            GARNET => hero.damage += GEM_WORTH,
            OPAL => hero.armour += GEM_WORTH,
            TRADER => (hero.gold, hero.keys[0]) = (hero.gold.checked_sub(TRADE.0)?, hero.keys[0] + TRADE.1),
            '>' => {
                let start = self.next_start(thing)?;
                if !self.leads_back {
                    (hero.done, hero.in_reach) = ((1 << start) - 1, 0);
                }
                hero.in_reach |= 1 << start;
            }
            _ => {}
        }
        let is_free = |&thing: &usize| match self.glyphs[thing] {
            '>' => self.leads_back && !self.is_exit(thing),
            '@' | '<' | GARNET | OPAL => true,
            glyph => KEYS.contains(&glyph) || max_hp == NO_CAP && self.healing(thing).is_some(),
        };
        members(hero.in_reach)
            .find(is_free)
            .map_or(Some((hero, hp)), |free| self.take(hero, hp, max_hp, free))
    }
}
