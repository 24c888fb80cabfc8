//! A greedy walk to the stairs, for levels so large that no search of them would end.

use crate::play::{Goal, Paths, Play};
use engine::base::position::Pos;
use engine::content::level::Tile;
use engine::game::command::Command;
use engine::game::state::{Phase, State};

/// A fight is worth a detour of so many steps.
const FIGHT: u64 = 64;
/// When it has failed to beat so many monsters in a row, it gives up.
const MOST_FAILURES: usize = 12;

/// Plays until it has won or can do no more. It fights only to open the stairs or to get by.
pub fn walk(mut play: Play) -> Play {
    let mut unbeaten = Vec::new();
    while !play.state.is_over() && unbeaten.len() < MOST_FAILURES {
        if play.state.phase != Phase::Dungeon {
            if !play.act(Command::Leave) {
                break;
            }
            continue;
        }
        let Some(path) = next_path(&play, &unbeaten) else { break };
        match path.into_iter().find(|&pos| !enter(&mut play, pos)) {
            Some(barred) => unbeaten.push(barred),
            None => unbeaten.clear(),
        }
    }
    play
}

/// To the stairs if they are open, and otherwise to the nearest monster.
fn next_path(play: &Play, unbeaten: &[Pos]) -> Option<Vec<Pos>> {
    let State { hero, level, .. } = &play.state;
    let monsters: foldhash::HashSet<Pos> = level.monsters.iter().map(|monster| monster.pos).collect();
    let is_open = level.are_stairs_open();
    let mut surcharges: Vec<(Pos, u64)> = unbeaten.iter().map(|&pos| (pos, Paths::BLOCKED)).collect();
    if is_open {
        surcharges.extend(level.monsters.iter().map(|monster| (monster.pos, FIGHT)));
    }
    let is_goal = |pos: Pos| {
        pos != hero.pos && if is_open { level.tile(pos) == Tile::Stairs } else { monsters.contains(&pos) }
    };
    let may_enter = |_, tile: Tile| tile.is_ground() || is_open && tile == Tile::Stairs;
    let paths = Paths::new(&level.tiles, &[hero.pos], may_enter, &surcharges, is_goal, &play.search.meter);
    paths.reached.last().filter(|&&pos| is_goal(pos)).map(|&goal| paths.path_to(goal))
}

/// Steps onto a cell, and first fights whatever stands there with the strongest weapon.
fn enter(play: &mut Play, pos: Pos) -> bool {
    while play.state.monster_at(pos).is_some() {
        let data = play.data();
        let hero = &play.state.hero;
        let weapons = hero.belt(data).filter(|worn| worn.item.damage > hero.strength(data));
        let strongest = weapons.max_by_key(|worn| worn.item.damage).map(|worn| worn.tag);
        let is_won = play.search.restrictions.fighting
            && Goal::Beside(pos).is_reached(&play.state)
            && play.wield(strongest)
            && play.healing_if_fatal(|play| play.strike(pos));
        if !is_won {
            return false;
        }
    }
    play.step_to(pos)
}
