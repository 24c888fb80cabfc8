//! Where the hero can get to on a level, at best.

use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::defs::fixture::FixtureKind;
use engine::content::level::wiring::{Action, Cue, Rule};
use engine::content::level::{Level, Spawn, Tile};
use engine::content::registry::Registry;
use std::collections::BTreeSet;

/// The cells of the fixtures that no use removes, such as signs, traders and gates.
pub fn lasting_fixtures(level: &Level, data: &Registry) -> BTreeSet<Pos> {
    let lasts = |spawn: &Spawn| match *spawn {
        Spawn::Fixture { def, guards: None } => {
            data[def].uses.is_none() && data[def].kind != FixtureKind::Boulder
        }
        _ => false,
    };
    level.things().filter(|(_, spawn)| lasts(spawn)).map(|(pos, _)| pos).collect()
}

/// From the start, with every monster dead and every fixture gone but those in `shut`. It goes through portals, and
/// every cell is open that is changed by a rule within its reach.
pub fn walk(level: &Level, data: &Registry, shut: &BTreeSet<Pos>, over_stairs: bool) -> Flood {
    let is_open =
        |pos, tile: Tile| tile.may_open() && !shut.contains(&pos) || over_stairs && tile == Tile::Stairs;
    let mut walk = Flood::new(&level.tiles, level.start, Flood::NO_LIMIT, is_open);
    let portal = |(pos, spawn): (Pos, &Spawn)| match *spawn {
        Spawn::Terrain(terrain) => Some((pos, data[terrain].leads_to?)),
        _ => None,
    };
    let mut portals: Vec<(Pos, Pos)> = level.possible_things(data).filter_map(portal).collect();
    let wiring = level.wiring.map(|wiring| &data[wiring]);
    let mut rules: Vec<&Rule> = wiring.iter().flat_map(|wiring| &wiring.rules).collect();
    let has_followers = level
        .possible_things(data)
        .any(|(_, it)| matches!(*it, Spawn::Monster(kind) if data[kind].follow > 0));
    let mut changed: BTreeSet<Pos> = BTreeSet::new();
    loop {
        let is_beside =
            |pos: Pos| pos.neighbours().into_iter().chain([pos]).any(|it| walk.distance(it).is_some());
        let can_be_set_off = |rule: &mut &Rule| match rule.cue {
            // What befalls monsters and boulders may do so out of reach.
            Cue::Arrive | Cue::Kill | Cue::Released => true,
            Cue::Held if has_followers || !changed.is_empty() => true,
            Cue::Use | Cue::Enter | Cue::Held => {
                wiring.is_some_and(|it| it.cells(&rule.glyphs).any(is_beside))
            }
        };
        let mut arrivals: Vec<Pos> =
            portals.extract_if(.., |&mut (pos, _)| walk.distance(pos).is_some()).map(|it| it.1).collect();
        let set_off: Vec<&Rule> = rules.extract_if(.., can_be_set_off).collect();
        for rule in &set_off {
            arrivals.extend(
                rule.actions
                    .iter()
                    .filter_map(|it| if let Action::Teleport(pos) = *it { Some(pos) } else { None }),
            );
            changed.extend(
                wiring.iter().flat_map(|it| rule.changed_glyphs().flat_map(|glyph| it.cells_of(glyph))),
            );
        }
        let is_open = |pos, tile| is_open(pos, tile) || changed.contains(&pos);
        arrivals.extend(changed.iter().filter(|&&pos| is_beside(pos)));
        let reached = walk.reached().len();
        for pos in arrivals {
            if walk.distance(pos).is_none() && level.tiles.get(pos).is_some_and(|tile| is_open(pos, tile)) {
                walk.spread(&level.tiles, pos, Flood::NO_LIMIT, is_open);
            }
        }
        if set_off.is_empty() && walk.reached().len() == reached {
            return walk;
        }
    }
}

/// Whether that walk gets to any stairs.
pub fn gets_to_stairs(level: &Level, data: &Registry) -> bool {
    let walk = walk(level, data, &lasting_fixtures(level, data), true);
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
