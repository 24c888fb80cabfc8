//! Getting somewhere while monsters follow and block.

use crate::play::Play;
use engine::base::grid::{Flood, Grid};
use engine::base::position::{Dir, Pos};
use engine::content::defs::effect::Effect;
use engine::content::level::Tile;
use engine::game::actor::Actor;
use engine::game::command::Command;
use engine::game::rules::{archery, following, time};

/// Floods begin this short and grow, so that what is near costs little on any size of map.
const FIRST_RANGE: u32 = 12;
/// A monster that keeps out of reach for this many turns is let go.
const LONGEST_CHASE: usize = 300;

impl<'a> Play<'a> {
    /// The tiles, with the monsters as obstacles.
    pub fn open_map(&self) -> Grid<Tile> {
        let mut map = (*self.state.level.tiles).clone();
        for monster in &self.state.level.monsters {
            map.set(monster.pos, Tile::Obstacle);
        }
        self.search
            .meter
            .charge(1 + (map.width() * map.height()) as usize / 4096 + self.state.level.monsters.len() / 32);
        map
    }

    /// The same, with the cells that cost HP to enter as obstacles too.
    pub fn safe_map(&self) -> Grid<Tile> {
        let mut map = self.open_map();
        let level = &self.state.level;
        let data = self.data();
        let hurts = |effect| matches!(effect, Effect::Hurt(_) | Effect::Burst { .. });
        let traps = level.terrain.iter().filter(|&(_, &terrain)| data[terrain].hooks.effects().any(hurts));
        let covered = level.monsters.iter().flat_map(|monster| level.covered_by(monster, data));
        for pos in traps.map(|(&pos, _)| pos).chain(covered) {
            map.set(pos, Tile::Obstacle);
        }
        self.search.meter.charge(level.terrain.len() / 32);
        map
    }

    /// Where the hero can go, up to `range` steps, unhurt and without any monster stirring.
    pub fn quiet_map(&self, range: u32) -> Grid<Tile> {
        let mut map = self.safe_map();
        self.watched(
            |monster| monster.pos.distance(self.state.hero.pos) <= range,
            |pos| map.set(pos, Tile::Obstacle),
        );
        map
    }

    /// Calls `mark` with each cell from which one of the `chosen` monsters would follow.
    pub fn watched(&self, chosen: impl Fn(&Actor) -> bool, mut mark: impl FnMut(Pos)) {
        let state = &self.state;
        let search = self.search;
        for monster in &state.level.monsters {
            if !chosen(monster) || search.meter.is_spent() {
                continue;
            }
            let reach = following::reach(&state.hero, monster, self.data());
            for &pos in search.flood(&state.level.tiles, monster.pos, reach).reached() {
                mark(pos);
            }
        }
    }

    /// Shortest walks to the `count` nearest things within `range`; `thing_at` says what a cell leads to.
    pub fn nearest<T: PartialEq, I: IntoIterator<Item = T>>(
        &self,
        map: &Grid<Tile>,
        count: usize,
        range: u32,
        thing_at: impl Fn(Pos) -> I,
    ) -> Vec<(T, Vec<Pos>)> {
        let mut limit = FIRST_RANGE;
        let mut seen = 0;
        let mut found = Vec::new();
        loop {
            let flood = self.search.flood(map, self.state.hero.pos, limit.min(range));
            for &pos in &flood.reached()[seen..] {
                for thing in thing_at(pos) {
                    if found.iter().all(|(known, _)| *known != thing)
                        && let Some(path) = flood.path_to(pos)
                    {
                        found.push((thing, path));
                    }
                    if found.len() >= count {
                        return found;
                    }
                }
            }
            self.search.meter.charge((flood.reached().len() - seen) / 32);
            seen = flood.reached().len();
            let is_whole = flood.reached().last().and_then(|&last| flood.distance(last)) < Some(limit);
            if is_whole || limit >= range || self.search.meter.is_spent() {
                return found;
            }
            limit *= 4;
        }
    }

    /// The nearest monsters that the hero can walk up to, as indices, each with the way there.
    pub fn nearest_monsters(&self, count: usize) -> Vec<(usize, Vec<Pos>)> {
        let map = self.open_map();
        let tiles = &self.state.level.tiles;
        let is_monster = |pos: &Pos| map.get(*pos) != tiles.get(*pos);
        let beside = |pos: Pos| pos.neighbours().into_iter().filter(is_monster);
        let found = self.nearest(&map, count.min(self.state.level.monsters.len()), Flood::NO_LIMIT, beside);
        found.into_iter().filter_map(|(pos, path)| Some((self.state.monster_at(pos)?, path))).collect()
    }

    /// A step onto a neighbouring cell. It never starts a fight.
    pub fn step_to(&mut self, pos: Pos) -> bool {
        self.state.free_step_to(pos).is_some_and(|dir| self.act(Command::Move(dir)))
    }

    /// Follows a path until a monster bars it.
    pub fn walk(&mut self, path: &[Pos]) -> bool {
        path.iter().all(|&pos| self.step_to(pos))
    }

    /// The line at the end of `path`: by that path, or else by stealth with up to `dodges` steps astray,
    /// or else by drinking what makes the hero faster than those who follow.
    pub fn arrived(&self, path: &[Pos], dodges: usize) -> Option<Self> {
        let sneaked = |play: &Self| play.sneaked(*path.last()?, dodges);
        self.tried(|play| play.walk(path)).or_else(|| sneaked(self)).or_else(|| sneaked(&self.hastened()?))
    }

    pub fn hastened(&self) -> Option<Self> {
        let speed = |play: &Self| time::speed(&play.state, self.data());
        self.potions(false)
            .into_iter()
            .find_map(|potion| self.tried(|play| play.use_item(potion) && speed(play) > speed(self)))
    }

    /// The way to a cell beside the stairs, with the direction from there.
    pub fn way_down(&self, map: &Grid<Tile>) -> Option<(Dir, Vec<Pos>)> {
        let down =
            |pos: Pos| Dir::ALL.into_iter().find(|&dir| self.state.tile(pos.step(dir)) == Tile::Stairs);
        self.nearest(map, 1, Flood::NO_LIMIT, down).pop()
    }

    /// Takes the stairs without a fight.
    pub fn descended(&self, dodges: usize) -> Option<Self> {
        if !self.state.level.are_stairs_open() {
            return None;
        }
        let (dir, path) =
            self.way_down(&self.open_map()).or_else(|| self.way_down(&self.state.level.tiles))?;
        let mut play = self.arrived(&path, dodges)?;
        play.act(Command::Move(dir)).then_some(play)
    }

    /// Walks up to a monster, shooting at it on the way while `arrows` last. Returns where the monster that
    /// the hero then faces stands, which is another one if that barred the way; an arrow may have killed it.
    pub fn approach(&mut self, target: usize, mut path: Vec<Pos>, mut arrows: u32) -> Option<Pos> {
        let alive = self.state.level.monsters.len();
        let mut at = self.state.level.monsters[target].pos;
        path.reverse();
        for _ in 0..path.len() + LONGEST_CHASE {
            if self.state.level.monsters.len() < alive {
                return Some(at);
            }
            let now = self.state.level.monsters[target].pos;
            if now.distance(self.state.hero.pos) == 1 {
                return Some(now);
            }
            if now != at {
                at = now;
                let beside = |pos: Pos| (pos.distance(now) == 1).then_some(());
                path = self.nearest(&self.state.level.tiles, 1, Flood::NO_LIMIT, beside).pop()?.1;
                path.reverse();
            }
            let hits = |&dir: &Dir| {
                archery::aim(&self.state, self.data(), dir).is_ok_and(|hit| hit.1 == Some(target))
            };
            if arrows > 0
                && let Some(dir) = Dir::ALL.into_iter().find(hits)
            {
                arrows -= 1;
                if !self.act(Command::Shoot(dir)) {
                    return None;
                }
            } else if let Some(next) = path.pop()
                && !self.step_to(next)
            {
                return self.state.monster_at(next).is_some().then_some(next);
            }
        }
        None
    }
}
