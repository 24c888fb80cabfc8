//! Towers: floors of guards and doors, with keys, gems and healing behind them.

use super::case::{Case, Dungeon, NO_CAP, Puzzle, Truth, least_hp, map_text};
use super::climb::{Climb, DOORS, GEM_WORTH, HEALING, KEYS, STRENGTH, TRADE, TRADER};
use super::fights::{Foe, GARNET, OPAL, RULES, foes_text, gems_text, glyph, prize_text, roll};
use super::floor_plans::{Floor, Plan};
use engine::base::rng::Rng;

pub const KINDS_A_FLOOR: usize = 3;
const MOST_HP: u32 = 4000;
/// How many routes of each length the search keeps that makes a tower tight.
const ROUTES: usize = 400;

/// Forty fights and doors, and stairs back. The hero has a twentieth more HP than a quick search needs.
pub fn three_floors(rng: &mut Rng, plan: Plan, is_capped: bool) -> Case {
    loop {
        let (climb, dungeon) = tower(rng, 2, &[(plan, 13), (plan, 13), (plan, 14)], true, is_capped);
        let score = |hp| climb.most_hp_left(hp, if is_capped { hp } else { NO_CAP }, ROUTES);
        let hp = least_hp(MOST_HP, score).map(|(hp, _)| hp + hp / 20).filter(|&hp| hp > 50);
        if let Some((hp, score)) = hp.and_then(|hp| Some((hp, score(hp)?))) {
            return dungeon.case(hp, Truth::AtLeast(score));
        }
    }
}

/// No stairs back, so whatever is left behind is lost.
pub fn four_floors(rng: &mut Rng, edition: u32) -> Puzzle {
    loop {
        let floors = [(Plan::Hall, 8), (Plan::Maze, 8), (Plan::Hall, 8), (Plan::Maze, 8)];
        let (climb, dungeon) = tower(rng, edition, &floors, false, false);
        let least = least_hp(MOST_HP, |hp| climb.most_hp_left(hp, NO_CAP, usize::MAX));
        if let Some(least) = least.filter(|&(hp, _)| hp > 50) {
            return Puzzle { dungeon, least };
        }
    }
}

fn tower(
    rng: &mut Rng,
    edition: u32,
    plans: &[(Plan, usize)],
    leads_back: bool,
    is_capped: bool,
) -> (Climb, Dungeon) {
    let mut foe = |rank: u32| Foe {
        hp: roll(rng, 30, 60) + 5 * rank,
        strength: roll(rng, 6, 12) + 2 * rank,
        armour: roll(rng, 0, 3) + rank / 2,
        gold: if leads_back { 1 + rank / 2 } else { 0 },
    };
    let foes: Vec<_> = (0..plans.len() * KINDS_A_FLOOR + 1).map(|rank| foe(rank as u32)).collect();
    let mut floors = Vec::new();
    for (nth, &(plan, obstacles)) in plans.iter().enumerate() {
        let mut floor = Floor::new(rng, plan, obstacles);
        floor.set(floor.start, if leads_back && nth > 0 { '<' } else { '@' });
        furnish(rng, &mut floor, nth, obstacles, edition == 2, leads_back && nth == 1);
        floors.push(floor.rows);
    }
    let levels = floors.iter().map(|rows| map_text(rows)).collect();
    (
        Climb::new(&floors, &foes, leads_back),
        Dungeon { edition, levels, data: data(edition, &foes), is_capped },
    )
}

pub fn furnish(
    rng: &mut Rng,
    floor: &mut Floor,
    nth: usize,
    obstacles: usize,
    has_doors: bool,
    has_trader: bool,
) {
    let mut prizes = vec![GARNET, GARNET, OPAL, OPAL, HEALING[0].0, HEALING[0].0, HEALING[1].0];
    let mut doors = Vec::new();
    if has_doors {
        prizes.extend([KEYS[0], KEYS[0], KEYS[nth % 2]]);
        doors.extend(&[DOORS[0], DOORS[1], DOORS[0], DOORS[0]][..obstacles / 3]);
    }
    rng.shuffle(&mut prizes);
    if has_trader {
        prizes.insert(0, TRADER);
    }
    let mut blocks: Vec<char> = doors;
    blocks.resize_with(obstacles - 1, || glyph(nth * KINDS_A_FLOOR + rng.below(KINDS_A_FLOOR + 1)));
    rng.shuffle(&mut blocks);
    let passages = floor.passages.clone();
    floor.set(passages[0].0, glyph((nth + 1) * KINDS_A_FLOOR));
    for (at, block) in blocks.into_iter().enumerate() {
        floor.set(passages[at + 1].0, block);
    }
    for (room, prize) in passages[1..].iter().filter_map(|&(_, room)| room).zip(prizes) {
        floor.set(room, prize);
    }
}

pub fn data(edition: u32, foes: &[Foe]) -> String {
    let mut data =
        format!("strength = {STRENGTH}\n{RULES}{}{}", gems_text(edition, GEM_WORTH), foes_text(foes));
    for (glyph, hp) in HEALING {
        data += &prize_text(edition, &format!("salve_{hp}"), glyph, &format!("heal = {hp}"));
    }
    if edition == 1 {
        return data;
    }
    for (nth, colour) in ["green", "violet"].into_iter().enumerate() {
        data += &format!(
            "[items.{colour}_key]\nname = '{colour} key'\nkind = 'key'\nglyph = '{}'\n\
             [fixtures.{colour}_door]\nname = '{colour} door'\nglyph = '{}'\ncosts = {{ item = '{colour}_key' }}\n",
            KEYS[nth], DOORS[nth]
        );
    }
    data + &format!(
        "[fixtures.locksmith]\nname = 'Locksmith'\nglyph = '{TRADER}'\ncosts = {{ item = 'gold', count = {} }}\n\
         gives = [{{ item = 'green_key', count = {} }}]\n",
        TRADE.0, TRADE.1
    )
}
