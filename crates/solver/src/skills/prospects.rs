//! What a person would see to do from where the hero stands, and the gentlest way to each.

use crate::play::Play;
use engine::base::grid::{Flood, Grid};
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::item::Item;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// A cell that does harm is worth a detour of so many steps.
const HARM: u32 = 1000;
const DODGES: usize = 40;
/// Of each sight, only so many of the nearest are seen.
const MOST_ALIKE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Monster,
    Fixture,
    /// Something that lies about, or a chest or corpse.
    Spoils,
    Stairs,
    StairsBack,
}

pub struct Prospect {
    pub sight: Sight,
    pub pos: Pos,
    /// Onto spoils, and to a cell beside anything else.
    pub path: Vec<Pos>,
}

pub struct Prospects {
    /// The nearest first.
    pub all: Vec<Prospect>,
    /// For each cell that the hero can walk to, the one before it.
    came_from: Grid<Option<Pos>>,
}

/// Whether picking it up does the hero harm.
pub fn is_cursed(item: Item, data: &Registry) -> bool {
    data[item.def].hooks.on(Trigger::Pickup).any(|effect| match effect {
        Effect::Buff(buff) => data[buff].weakens(),
        _ => matches!(effect, Effect::Hurt(_) | Effect::Burst { .. } | Effect::TakeGold(_) | Effect::Wear(_)),
    })
}

impl Prospects {
    pub fn of(play: &Play) -> Self {
        let level = &play.state.level;
        let start = play.state.hero.pos;
        let meter = &play.search.meter;
        let open = play.open_map();
        let safe = play.safe_map();
        let stashes: BTreeSet<Pos> =
            level.stashes.iter().filter(|stash| !stash.items.is_empty()).map(|stash| stash.pos).collect();
        let mut found = Self { all: Vec::new(), came_from: Grid::new(open.width(), open.height(), None) };
        meter.charge((open.width() * open.height()) as usize / 256);
        found.came_from.set(start, Some(start));
        let mut queue = BinaryHeap::from([Reverse((0u32, start))]);
        let mut counts = [0; 5];
        let mut cells = 0usize;
        while let Some(Reverse((cost, pos))) = queue.pop()
            && !meter.is_spent()
        {
            cells += 1;
            if cells.is_multiple_of(6) {
                meter.charge(1);
            }
            let mut see = |found: &mut Self, sight: Sight, at: Pos| {
                if counts[sight as usize] < MOST_ALIKE
                    && !found.all.iter().any(|it| (it.sight, it.pos) == (sight, at))
                {
                    counts[sight as usize] += 1;
                    found.all.push(Prospect { sight, pos: at, path: found.path_to(pos, start) });
                }
            };
            if stashes.contains(&pos) || level.loose.at(pos).iter().any(|lying| !lying.dropped) {
                see(&mut found, Sight::Spoils, pos);
            }
            for next in pos.neighbours() {
                match level.tile(next) {
                    Tile::Fixture => see(&mut found, Sight::Fixture, next),
                    Tile::Stairs => see(&mut found, Sight::Stairs, next),
                    Tile::StairsBack => see(&mut found, Sight::StairsBack, next),
                    tile if !tile.is_ground() || found.reaches(next) => {}
                    tile if open.get(next) != Some(tile) => see(&mut found, Sight::Monster, next),
                    tile => {
                        let harms = safe.get(next) != Some(tile)
                            || level.loose.at(next).iter().any(|lying| is_cursed(lying.item, play.data()));
                        found.came_from.set(next, Some(pos));
                        queue.push(Reverse((cost.saturating_add(if harms { HARM } else { 1 }), next)));
                    }
                }
            }
        }
        found
    }

    fn reaches(&self, pos: Pos) -> bool {
        self.came_from.get(pos).flatten().is_some()
    }

    fn path_to(&self, goal: Pos, start: Pos) -> Vec<Pos> {
        let back = std::iter::successors(Some(goal), |&pos| self.came_from.get(pos).flatten());
        let mut path: Vec<Pos> = back.take_while(|&pos| pos != start).collect();
        path.reverse();
        path
    }

    pub fn of_sight(&self, sight: Sight) -> impl Iterator<Item = &Prospect> {
        self.all.iter().filter(move |prospect| prospect.sight == sight)
    }

    /// Whether there is anything but empty ground and monsters behind what stands at `pos`.
    pub fn hides_something(&self, play: &Play, pos: Pos) -> bool {
        let level = &play.state.level;
        let is_seen = |pos: Pos| self.all.iter().any(|it| it.pos == pos && it.sight != Sight::Spoils);
        let is_behind =
            |at: Pos, tile: Tile| (tile.may_open() || tile.is_stairs()) && !self.reaches(at) && !is_seen(at);
        let behind = Flood::new(&level.tiles, pos, Flood::NO_LIMIT, is_behind);
        play.search.meter.charge(
            1 + behind.reached().len() / 8 + (level.tiles.width() * level.tiles.height()) as usize / 1024,
        );
        behind.reached().iter().any(|&at| {
            at != pos && !level.tile(at).is_ground()
                || !level.loose.at(at).is_empty()
                || level.stashes.iter().any(|stash| stash.pos == at && !stash.items.is_empty())
        })
    }
}

impl Prospect {
    /// The line at the end of the walk there.
    pub fn reached<'a>(&self, play: &Play<'a>) -> Option<Play<'a>> {
        play.arrived(&self.path, DODGES)
    }

    /// The line beside this monster, or beside another that barred the way, and where that stands.
    pub fn faced<'a>(&self, play: &Play<'a>) -> Option<(Play<'a>, Pos)> {
        let target = play.state.monster_at(self.pos)?;
        let mut near = play.copy()?;
        let foe = near.approach(target, self.path.clone(), 0)?;
        Some((near, foe))
    }

    /// The line beyond these stairs.
    pub fn climbed<'a>(&self, play: &Play<'a>) -> Option<Play<'a>> {
        if self.sight == Sight::Stairs && !play.state.level.are_stairs_open() {
            return None;
        }
        let mut near = self.reached(play)?;
        let dir = near.state.hero.pos.towards(self.pos)?;
        near.act(Command::Move(dir)).then_some(near)
    }
}

impl Play<'_> {
    /// Fights the monster beside the hero, and heals first for as long as that would be fatal.
    pub fn strike_or_heal(&mut self, foe: Pos) -> bool {
        while !self.strike(foe) {
            if !self.act(Command::Drink) && !self.potions(true).into_iter().any(|cure| self.use_item(cure)) {
                return false;
            }
        }
        true
    }

    /// A line for each weapon of the belt, and for bare hands.
    pub fn with_each_weapon(&self) -> Vec<Self> {
        let weapons = self.state.hero.belt(self.data()).map(|worn| Some(worn.tag)).chain([None]);
        weapons.filter_map(|weapon| self.tried(|play| play.wield(weapon))).collect()
    }
}
