//! Getting somewhere while monsters follow and block.

use super::play::Play;
use crate::base::grid::{Flood, Grid};
use crate::base::position::{Dir, Pos};
use crate::content::level::Tile;
use crate::game::command::Command;
use crate::game::rules::{archery, following};
use std::collections::{BTreeMap, BTreeSet};

/// Floods begin this short and grow, so that what is near costs little on any size of map.
const FIRST_RANGE: u32 = 12;
/// How much longer than the direct way a dodge may be.
const DETOUR: u32 = 16;
/// A monster that keeps out of reach for this many turns is let go.
const LONGEST_CHASE: usize = 300;

impl<'a> Play<'a> {
    /// The terrain, with the monsters as obstacles.
    pub fn open_map(&self) -> Grid<Tile> {
        let mut map = (*self.state.terrain).clone();
        self.state.monsters.iter().for_each(|monster| map.set(monster.pos, Tile::Obstacle));
        self.search
            .meter
            .charge(1 + (map.width() * map.height()) as usize / 4096 + self.state.monsters.len() / 32);
        map
    }

    /// Where the hero can go, up to `range` steps, without any monster stirring.
    pub fn quiet_map(&self, range: u32) -> Grid<Tile> {
        let (state, mut map) = (&self.state, self.open_map());
        for monster in state.monsters.iter().filter(|monster| monster.pos.distance(state.hero.pos) <= range) {
            let reach = following::reach(&state.hero, monster, self.data());
            let watched = self.search.flood(&state.terrain, monster.pos, reach);
            watched.reached().iter().for_each(|&pos| map.set(pos, Tile::Obstacle));
            if self.search.meter.is_spent() {
                break;
            }
        }
        map
    }

    /// Shortest walks to the `count` nearest things within `range`; `thing_at` says what a cell leads to.
    pub fn nearest<T: PartialEq, I: IntoIterator<Item = T>>(
        &self,
        map: &Grid<Tile>,
        (count, range): (usize, u32),
        thing_at: impl Fn(Pos) -> I,
    ) -> Vec<(T, Vec<Pos>)> {
        let (mut limit, mut seen, mut found) = (FIRST_RANGE, 0, Vec::new());
        loop {
            let flood = self.search.flood(map, self.state.hero.pos, limit.min(range));
            for &pos in &flood.reached()[seen..] {
                for thing in thing_at(pos) {
                    if found.iter().all(|(known, _)| *known != thing) {
                        found.extend(flood.path_to(pos).map(|path| (thing, path)));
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
        let (map, terrain) = (self.open_map(), &self.state.terrain);
        let is_monster = |pos: &Pos| map.get(*pos) != terrain.get(*pos);
        let beside = |pos: Pos| pos.neighbours().into_iter().filter(is_monster);
        let found = self.nearest(&map, (count.min(self.state.monsters.len()), Flood::NO_LIMIT), beside);
        found.into_iter().filter_map(|(pos, path)| Some((self.state.monster_at(pos)?, path))).collect()
    }

    /// A step onto a neighbouring cell. It never starts a fight.
    pub fn step_to(&mut self, pos: Pos) -> bool {
        let dir = self.state.hero.pos.towards(pos).filter(|_| self.state.monster_at(pos).is_none());
        dir.is_some_and(|dir| self.act(Command::Move(dir)))
    }

    /// Follows a path. Where a monster bars it, tries up to `dodges` positions to get round.
    pub fn walk(&mut self, path: &[Pos], dodges: usize) -> bool {
        let Some(blocked) = path.iter().position(|&pos| !self.step_to(pos)) else { return true };
        if dodges == 0 {
            return false;
        }
        let (goal, left) = (path[path.len() - 1], (path.len() - blocked) as u32);
        let way = self.search.flood(&self.state.terrain, goal, left + DETOUR);
        while self.state.hero.pos != goal {
            if !way.nearer(self.state.hero.pos).any(|next| self.step_to(next)) {
                let Some(past) = self.dodge(&way, dodges) else { return false };
                *self = past;
            }
        }
        true
    }

    /// Searches step by step for any way to come nearer than now to where `way` leads.
    fn dodge(&self, way: &Flood, tries: usize) -> Option<Self> {
        let best = way.distance(self.state.hero.pos)?;
        let mut open = BTreeMap::from([((best, 0), self.clone())]);
        let mut seen = BTreeSet::from([self.formation()]);
        for _ in 0..tries {
            let (_, play) = open.pop_first()?;
            for next in play.state.hero.pos.neighbours() {
                let Some(left) = way.distance(next).filter(|_| play.state.monster_at(next).is_none()) else {
                    continue;
                };
                let moved = play.tried(|play| play.step_to(next))?;
                if left < best {
                    return Some(moved);
                }
                if seen.insert(moved.formation()) {
                    open.insert((left, seen.len()), moved);
                }
            }
        }
        None
    }

    fn formation(&self) -> Vec<Pos> {
        self.state.monsters.iter().chain([&self.state.hero]).map(|actor| actor.pos).collect()
    }

    /// The way to a cell beside the stairs, with the direction from there.
    pub fn way_down(&self, map: &Grid<Tile>) -> Option<(Dir, Vec<Pos>)> {
        let down =
            |pos: Pos| Dir::ALL.into_iter().find(|&dir| self.state.tile(pos.step(dir)) == Tile::Stairs);
        self.nearest(map, (1, Flood::NO_LIMIT), down).pop()
    }

    /// Takes the stairs without a fight: unseen if that can be done, or else past the monsters.
    pub fn descended(&self, dodges: usize) -> Option<Self> {
        if self.state.kills_left > 0 {
            return None;
        }
        let by = |map: &Grid<Tile>| {
            let (dir, path) = self.way_down(map)?;
            self.tried(|play| play.walk(&path, dodges) && play.act(Command::Move(dir)))
        };
        by(&self.open_map())
            .or_else(|| by(&self.quiet_map(Flood::NO_LIMIT)))
            .or_else(|| by(&self.state.terrain))
    }

    /// Walks up to a monster, shooting at it on the way while `arrows` last. Returns where the monster that
    /// the hero then faces stands, which is another one if that barred the way; an arrow may have killed it.
    pub fn approach(&mut self, target: usize, mut path: Vec<Pos>, mut arrows: u32) -> Option<Pos> {
        let (alive, mut at) = (self.state.monsters.len(), self.state.monsters[target].pos);
        path.reverse();
        for _ in 0..path.len() + LONGEST_CHASE {
            if self.state.monsters.len() < alive {
                return Some(at);
            }
            let now = self.state.monsters[target].pos;
            if now.distance(self.state.hero.pos) == 1 {
                return Some(now);
            }
            if std::mem::replace(&mut at, now) != now {
                let beside = |pos: Pos| (pos.distance(now) == 1).then_some(());
                path = self.nearest(&self.state.terrain, (1, Flood::NO_LIMIT), beside).pop()?.1;
                path.reverse();
            }
            let hits = |&dir: &Dir| {
                archery::aim(&self.state, self.data(), dir).is_ok_and(|hit| hit.1 == Some(target))
            };
            if let Some(dir) = (arrows > 0).then(|| Dir::ALL.into_iter().find(hits)).flatten() {
                arrows -= 1;
                self.act(Command::Shoot(dir)).then_some(())?;
            } else if let Some(next) = path.pop().filter(|&next| !self.step_to(next)) {
                return self.state.monster_at(next).map(|_| next);
            }
        }
        None
    }
}
