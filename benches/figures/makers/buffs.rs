//! Puzzles of two Damage Potions: which fights get one, which get both, and how far it is between them.

use super::alcoves;
use super::case::{Dungeon, Puzzle};
use super::fights::{Foe, RULES, foes_text, roll};
use engine::base::rng::Rng;
use std::collections::HashMap;

const STRENGTH: u32 = 20;
const POTION_TURNS: usize = 40;
const FIGHT_TURNS: usize = 10;

pub fn overlapping(rng: &mut Rng, edition: u32) -> Puzzle {
    let (mut foes, mut places) = (Vec::new(), vec![0]);
    for nth in 0..roll(rng, 7, 8) as usize {
        // One or two are felled at a blow only under both potions.
        let hp = if nth == 3 || rng.below(8) == 0 { roll(rng, 41, 45) } else { roll(rng, 21, 90) };
        foes.push(Foe { hp, strength: roll(rng, 15, 60), ..Foe::default() });
        places.push(places[nth] + 1 + rng.below(3));
    }
    places.pop();
    let mut hall = Hall { foes: &foes, places: &places, known: HashMap::new() };
    let loss = hall.least_loss(Moment { dead: 0, place: 0, potions: 2, timers: [0; 2] });
    let dungeon = Dungeon {
        edition,
        levels: vec![alcoves::level("11", &places) + "\n[legend]\n1 = 'damage_potion'\n"],
        data: format!("strength = {STRENGTH}\n{RULES}{}", foes_text(&foes)),
        is_capped: true,
    };
    Puzzle { dungeon, least: (loss + 1, 1) }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    dead: u32,
    place: usize,
    potions: usize,
    timers: [usize; 2],
}

impl Moment {
    fn after(self, turns: usize) -> Self {
        Self { timers: self.timers.map(|left| left.saturating_sub(turns)), ..self }
    }

    fn drink(mut self) -> Option<Self> {
        self.potions = self.potions.checked_sub(1)?;
        self.timers[self.potions] = POTION_TURNS;
        Some(self.after(1))
    }

    fn damage(self) -> u32 {
        let buffs = self.timers.iter().filter(|&&left| left > 0).count() as u32;
        STRENGTH * 3u32.pow(buffs) / 2u32.pow(buffs)
    }
}

struct Hall<'a> {
    foes: &'a [Foe],
    places: &'a [usize],
    known: HashMap<Moment, u32>,
}

impl Hall<'_> {
    /// Tries every order. A potion is best drunk just before a fight.
    fn least_loss(&mut self, now: Moment) -> u32 {
        if let Some(&loss) = self.known.get(&now) {
            return loss;
        }
        let mut losses = Vec::new();
        for nth in (0..self.foes.len()).filter(|nth| now.dead >> nth & 1 == 0) {
            let place = self.places[nth];
            let there = Moment { place, dead: now.dead | 1 << nth, ..now.after(place.abs_diff(now.place)) };
            for ready in std::iter::successors(Some(there), |it| it.drink()) {
                losses
                    .push(self.foes[nth].cost(ready.damage(), 0) + self.least_loss(ready.after(FIGHT_TURNS)));
            }
        }
        let loss = losses.into_iter().min().unwrap_or(0);
        self.known.insert(now, loss);
        loss
    }
}
