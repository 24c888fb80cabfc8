//! Where the hero can get to on a level, at best.

use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::level::{Level, Spawn, Tile};
use engine::content::registry::Registry;
use std::collections::BTreeSet;

/// The cells of the fixtures that nothing removes, such as signs and traders.
pub fn lasting_fixtures(level: &Level, data: &Registry) -> BTreeSet<Pos> {
    let lasts =
        |spawn: &Spawn| matches!(*spawn, Spawn::Fixture { def, guards: None } if data[def].uses.is_none());
    level.things().filter(|(_, spawn)| lasts(spawn)).map(|(pos, _)| pos).collect()
}

/// From the start, with every monster dead and every fixture gone but those in `shut`.
pub fn walk(level: &Level, shut: &BTreeSet<Pos>, over_stairs: bool) -> Flood {
    Flood::new(&level.tiles, level.start, Flood::NO_LIMIT, |pos, tile| {
        tile.may_open() && !shut.contains(&pos) || over_stairs && tile == Tile::Stairs
    })
}

/// Whether that walk gets to any stairs.
pub fn gets_to_stairs(level: &Level, data: &Registry) -> bool {
    let walk = walk(level, &lasting_fixtures(level, data), true);
    level.stairs.iter().any(|&stairs| walk.distance(stairs).is_some())
}

/// The fixture or the terrain at which `walk` is stopped on its way to `goal`, unless walls stop it too.
pub fn obstacle<'l>(level: &'l Level, walk: &Flood, goal: Pos) -> Option<(Pos, &'l Spawn)> {
    let is_open = |pos, tile: Tile| tile.may_open() || tile == Tile::Gap || pos == goal;
    let path = Flood::new(&level.tiles, level.start, Flood::NO_LIMIT, is_open).path_to(goal)?;
    let beyond = path.iter().rev().take_while(|&&pos| walk.distance(pos).is_none());
    let first = *beyond.last()?;
    level.things().find(|&(pos, _)| pos == first)
}
