//! Puzzles of too few attacks and too few drinks.

use super::alcoves;
use super::case::{Dungeon, Puzzle, least_hp};
use super::fights::{Foe, RULES, foes_text, roll};
use engine::base::rng::Rng;
use std::collections::HashMap;

const STRENGTH: u32 = 10;
const DRAUGHT: u32 = 30;

pub fn which_on_whom(rng: &mut Rng, edition: u32) -> Puzzle {
    let (weapons, potions) = (roll(rng, 3, 4), roll(rng, 0, 1));
    puzzle(rng, edition, weapons, [potions, 0])
}

pub fn when_to_drink(rng: &mut Rng, edition: u32) -> Puzzle {
    let (weapons, drinks) = (roll(rng, 1, 2), [roll(rng, 2, 3), roll(rng, 1, 2)]);
    puzzle(rng, edition, weapons, drinks)
}

/// `drinks` counts Health Potions and Healing Draughts.
fn puzzle(rng: &mut Rng, edition: u32, weapons: u32, drinks: [u32; 2]) -> Puzzle {
    let foes: Vec<_> = (0..roll(rng, 7, 10))
        .map(|_| Foe { hp: roll(rng, 40, 130), strength: roll(rng, 5, 24), armour: roll(rng, 0, 3), gold: 0 })
        .collect();
    let (mut damages, mut left) = (Vec::new(), Left { foes: (1 << foes.len()) - 1, attacks: [0; 4], drinks });
    let (mut goods, mut legend) = (String::new(), "\n[legend]\ny = 'healing_draught'\n".to_owned());
    for nth in 0..weapons as usize {
        let (damage, attacks) = (roll(rng, 18, 55), roll(rng, 1, 2));
        legend += &format!("{nth} = {{ weapon = 'Blade {nth}', damage = {damage}, attacks = {attacks} }}\n");
        goods += &nth.to_string();
        damages.push(damage);
        left.attacks[nth] = attacks;
    }
    goods += &("^".repeat(drinks[0] as usize) + &"y".repeat(drinks[1] as usize));
    let places: Vec<_> = (0..foes.len()).collect();
    let dungeon = Dungeon {
        edition,
        levels: vec![alcoves::level(&goods, &places) + &legend],
        data: format!("strength = {STRENGTH}\n{RULES}{}", foes_text(&foes)),
        is_capped: true,
    };
    Puzzle { dungeon, least: least_hp(5000, |hp| most_hp_left(&foes, &damages, left, hp)).unwrap() }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Left {
    foes: u32,
    attacks: [u32; 4],
    drinks: [u32; 2],
}

/// Tries every order. Of two ways to have the same things left, the one with more HP is never worse.
fn most_hp_left(foes: &[Foe], damages: &[u32], start: Left, max_hp: u32) -> Option<u32> {
    let (mut layer, mut best) = (HashMap::from([(start, max_hp)]), None);
    while !layer.is_empty() {
        let mut next = HashMap::new();
        let mut reach =
            |left, hp: u32| _ = next.entry(left).and_modify(|most| *most = hp.max(*most)).or_insert(hp);
        for (left, hp) in layer.into_iter().filter(|&(_, hp)| hp > 0) {
            if left.foes == 0 {
                best = best.max(Some(hp));
            }
            for (kind, heals) in [max_hp, DRAUGHT].into_iter().enumerate().filter(|it| left.drinks[it.0] > 0)
            {
                let mut left = left;
                left.drinks[kind] -= 1;
                reach(left, max_hp.min(hp + heals));
            }
            for (nth, foe) in foes.iter().enumerate().filter(|(nth, _)| left.foes >> nth & 1 == 1) {
                let left = Left { foes: left.foes ^ 1 << nth, ..left };
                reach(left, hp.saturating_sub(foe.cost(STRENGTH, 0)));
                for (weapon, &damage) in damages.iter().enumerate().filter(|it| left.attacks[it.0] > 0) {
                    let mut left = left;
                    left.attacks[weapon] -= 1;
                    reach(left, hp.saturating_sub(foe.cost(damage, 0)));
                }
            }
        }
        layer = next;
    }
    best
}
