//! What a person would see to do from where the hero stands.

use super::Play;
use engine::base::position::Pos;
use engine::content::level::Tile;

/// Of each kind, only so many of the nearest are seen.
const MOST_ALIKE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Monster,
    Fixture,
    /// Something that lies about, or a chest or corpse.
    Spoils,
    Stairs,
}

pub struct Sighting {
    pub sight: Sight,
    pub pos: Pos,
    /// Onto spoils, and to a cell beside anything else.
    pub path: Vec<Pos>,
}

impl Play<'_> {
    /// The nearest first.
    pub fn sightings(&self) -> Vec<Sighting> {
        let level = &self.state.level;
        let paths = self.find_paths(|_| false);
        let monsters: foldhash::HashSet<Pos> = level.monsters.iter().map(|monster| monster.pos).collect();
        let stashes = level.stashes.iter().filter(|stash| !stash.items.is_empty());
        let stashes: foldhash::HashSet<Pos> = stashes.map(|stash| stash.pos).collect();
        let mut found: Vec<Sighting> = Vec::new();
        for &cell in &paths.reached {
            let mut see = |sight, pos| {
                let mut alike = found.iter().filter(|it| it.sight == sight);
                if alike.clone().count() < MOST_ALIKE && !alike.any(|it| it.pos == pos) {
                    found.push(Sighting { sight, pos, path: paths.path_to(cell) });
                }
            };
            if stashes.contains(&cell) || level.loose.at(cell).iter().any(|lying| !lying.dropped) {
                see(Sight::Spoils, cell);
            }
            for next in cell.neighbours() {
                match level.tile(next) {
                    Tile::Fixture => see(Sight::Fixture, next),
                    Tile::Stairs => see(Sight::Stairs, next),
                    _ if monsters.contains(&next) => see(Sight::Monster, next),
                    _ => {}
                }
            }
        }
        self.search.meter.charge(paths.reached.len() / 16);
        found
    }
}
