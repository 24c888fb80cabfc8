//! Towers of any height, with ten fights and four doors on each floor.
//!
//! A tower is drawn around a route, floor by floor. The monsters are a match for the hero of that route, who takes
//! every gem that can be had, in the best order. A salve by the stairs makes up what the floor takes, and a twentieth
//! more.

use super::case::{Case, Dungeon, Truth, map_text};
use super::climb::{Climb, Crossing, Hero};
use super::fights::{Foe, glyph, roll};
use super::floor_plans::{Floor, Plan};
use super::towers::{KINDS_A_FLOOR, data, furnish};
use engine::base::rng::Rng;

const OBSTACLES: usize = 14;
const FIRST_HP: u32 = 1;
const SALVE: char = 'u';

pub fn tower(rng: &mut Rng, floors: usize, leads_back: bool) -> Case {
    let mut dungeon = Dungeon { edition: 2, levels: Vec::new(), data: data(2, &[]), is_capped: false };
    let mut hero = Hero::first();
    let mut hp = FIRST_HP;
    let mut spare = 0;
    for nth in 0..floors {
        let foes: Vec<Foe> = (0..=2 * KINDS_A_FLOOR).map(|_| match_for(rng, hero, nth as u32)).collect();
        let (mut floor, crossing) = draw_floor(rng, nth, hero, &foes);
        let salve = (crossing.deepest_drop + 1).saturating_sub(hp);
        hp = (hp + salve).saturating_add_signed(crossing.change);
        let extra = crossing.deepest_drop.div_ceil(20).max(1);
        spare += extra;
        hero = crossing.hero;

        let (x, y) = floor.start;
        floor.set(floor.start, if leads_back && nth > 0 { '<' } else { '@' });
        floor.set(if floor.rows[y][x + 1] == '.' { (x + 1, y) } else { (x, y + 1) }, SALVE);
        let mut level = format!("{}\n[legend]\n{SALVE} = 'salve_of_{nth}'\n", map_text(&floor.rows));
        dungeon.data += &format!(
            "[items.salve_of_{nth}]\nname = 'Salve {nth}'\nicon = '!'\nkind = 'boon'\non_pickup = [{{ heal = {} }}]\n",
            salve + extra
        );
        for (kind, Foe { hp, strength, armour, .. }) in foes.into_iter().enumerate() {
            let glyph = glyph(kind);
            level += &format!("{glyph} = {{ monster = 'guard_{nth}_{glyph}' }}\n");
            dungeon.data += &format!(
                "[monsters.guard_{nth}_{glyph}]\nname = 'Guard {nth}{glyph}'\nicon = '{glyph}'\nhp = {hp}\n\
                 strength = {strength}\nfollow = 0\nadd = {{ armour = {armour} }}\n"
            );
        }
        dungeon.levels.push(level);
    }
    dungeon.case(FIRST_HP, Truth::AtLeast(hp + spare))
}

/// It takes the hero some three to seven blows, and each of its own gets through by a little.
fn match_for(rng: &mut Rng, hero: Hero, floor: u32) -> Foe {
    let armour = roll(rng, 1, hero.damage * 2 / 3);
    let blow = hero.damage - armour;
    let hp = roll(rng, 2 * blow + 1, 7 * blow);
    Foe { hp, strength: hero.armour + roll(rng, 5, 20 + floor / 2), armour, gold: 0 }
}

/// One that the hero has the keys to cross.
fn draw_floor(rng: &mut Rng, nth: usize, hero: Hero, foes: &[Foe]) -> (Floor, Crossing) {
    loop {
        let plan = [Plan::Maze, Plan::Hall][rng.below(2)];
        let mut floor = Floor::new(rng, plan, OBSTACLES);
        floor.set(floor.start, '@');
        furnish(rng, &mut floor, nth % 2, OBSTACLES, true, false);
        if let Some(crossing) = Climb::new(std::slice::from_ref(&floor.rows), foes, false).best_crossing(hero)
        {
            return (floor, crossing);
        }
    }
}
