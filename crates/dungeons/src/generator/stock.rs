//! What goes where: the start, the stairs, monsters, supplies and guarded prizes.

use super::layout::{Layout, Room};
use super::tuning::LevelSpec;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::base::rng::Rng;
use engine::content::level::Tile;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// No monster stands nearer to the start than this.
const BREATHING_ROOM: u32 = 12;
/// Steps from a prize, or the stairs, to the monster that keeps it.
const GUARD_POST: u32 = 3;

pub enum Thing<'a> {
    Hero,
    Stairs,
    Coin,
    Potion,
    Monster(&'a str),
    /// Ids of items or pools: one lies on the floor, and several in a chest.
    Items(&'a [String]),
}

pub struct Stock<'a> {
    pub things: BTreeMap<Pos, Thing<'a>>,
    pub kills: u32,
}

struct Stocker<'a, 'p> {
    layout: &'p Layout,
    from_start: Flood,
    things: BTreeMap<Pos, Thing<'a>>,
}

/// Each degree of `easing` adds a potion, and every fourth asks for one kill less.
pub fn stock<'a>(layout: &Layout, spec: &'a LevelSpec, easing: u32, rng: &mut Rng) -> Option<Stock<'a>> {
    let leftmost = layout.rooms.iter().map(|room| room.area.centre().x).min()?;
    let western: Vec<&Room> =
        layout.rooms.iter().filter(|room| room.area.centre().x <= leftmost + 4).collect();
    let start = floor_of(layout, rng.pick(&western)?).min_by_key(|pos| (pos.x, pos.y))?;
    let from_start = Flood::new(&layout.ground, start, Flood::NO_LIMIT, |_, tile| tile.is_ground());
    let mut stocker = Stocker { layout, from_start, things: BTreeMap::from([(start, Thing::Hero)]) };

    let mut rooms = layout.rooms.clone();
    rooms.sort_by_cached_key(|room| floor_of(layout, room).map(|pos| stocker.from_start.distance(pos)).min());
    let first = rooms.remove(0);
    let last = rooms.pop()?;
    for gift in &spec.welcome {
        stocker.put_in(&first, Thing::Items(std::slice::from_ref(gift)), rng);
    }
    stocker.guard(&last, Thing::Stairs, rng.pick(&spec.keepers)?)?;

    let mut vaults: Vec<_> = spec.vaults.iter().collect();
    rng.shuffle(&mut vaults);
    for vault in vaults.into_iter().take(spec.vault_count) {
        let (at, _) =
            rooms.iter().enumerate().skip(1).min_by_key(|(_, room)| (room.exits, rng.below(100)))?;
        stocker.guard(&rooms.remove(at), Thing::Items(&vault.prize), &vault.guard)?;
    }
    for (nth, kinds) in spec.roamers.iter().enumerate() {
        let monster = rng.pick(kinds)?;
        // They are spread evenly along the way. A room without a place passes its monster on to the next.
        let own = (2 * nth + 1) * rooms.len() / (2 * spec.roamers.len());
        let mut onward = rooms[own..].iter().chain(&rooms[..own]);
        if !onward.any(|room| stocker.put_in(room, Thing::Monster(monster), rng)) {
            return None;
        }
    }
    let supplies = spec.supplies.iter().map(|supply| Thing::Items(std::slice::from_ref(supply)));
    for supply in supplies {
        // Nearer rooms are likelier, since supplies behind every monster come too late.
        let nearer = rng.below(rooms.len()).min(rng.below(rooms.len()));
        stocker.put_in(rooms.get(nearer)?, supply, rng);
    }
    for _ in 0..easing {
        stocker.put_in(&first, Thing::Potion, rng);
    }
    for _ in 0..spec.coins {
        stocker.put_in(rng.pick(&layout.rooms)?, Thing::Coin, rng);
    }
    Some(Stock { things: stocker.things, kills: spec.kills.saturating_sub(easing / 4).max(1) })
}

fn floor_of(layout: &Layout, room: &Room) -> impl Iterator<Item = Pos> {
    room.area.cells().filter(|&pos| layout.ground.get(pos) == Some(Tile::Floor))
}

impl<'a> Stocker<'a, '_> {
    /// False if the room has no place for it.
    fn put_in(&mut self, room: &Room, thing: Thing<'a>, rng: &mut Rng) -> bool {
        let least = if matches!(thing, Thing::Monster(_)) { BREATHING_ROOM } else { 1 };
        let is_free =
            |pos: &Pos| !self.things.contains_key(pos) && self.from_start.distance(*pos) >= Some(least);
        let free: Vec<Pos> = floor_of(self.layout, room).filter(is_free).collect();
        let Some(&pos) = rng.pick(&free) else { return false };
        self.things.insert(pos, thing);
        true
    }

    /// Puts a thing at the far end of a room, and a monster in front of it.
    fn guard(&mut self, room: &Room, thing: Thing<'a>, guard: &'a str) -> Option<()> {
        // Stairs block, so they go where no way from the start leads on through them.
        let is_end = |pos: &Pos| {
            let steps = |pos| self.from_start.distance(pos);
            pos.neighbours().into_iter().all(|next| steps(next) < steps(*pos))
        };
        let far =
            floor_of(self.layout, room).max_by_key(|pos| (is_end(pos), self.from_start.distance(*pos)))?;
        let far = match thing {
            Thing::Stairs if !is_end(&far) => *self.from_start.reached().last()?,
            _ => far,
        };
        let around = Flood::new(&self.layout.ground, far, GUARD_POST, |_, tile| tile.is_ground());
        let is_post = |pos: &Pos| *pos != far && !self.things.contains_key(pos);
        let posts = around.reached().iter().copied().filter(is_post);
        let post =
            posts.min_by_key(|pos| (pos.y.abs_diff(room.area.centre().y), Reverse(pos.distance(far))))?;
        self.things.insert(post, Thing::Monster(guard));
        self.things.entry(far).or_insert(thing);
        Some(())
    }
}
