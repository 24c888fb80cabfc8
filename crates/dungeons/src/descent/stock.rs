//! What a floorplan gets besides its drawings: nooks with prizes, and the monsters that roam or that a rank adds.

use super::draft::LevelNeeds;
use super::floorplan::{Floorplan, THE_PLAN};
use super::tables::TABLES;
use super::vault::{FLOOR, WALL};
use engine::base::position::{Dir, Pos};
use engine::base::rng::Rng;

/// No added monster begins nearer to the hero, in steps as the crow flies.
const HEAD_START: u32 = 12;

impl Floorplan<'_> {
    /// `None` if there is no room for it all.
    pub fn stock(&mut self, needs: &LevelNeeds, rng: &mut Rng) -> Option<()> {
        let mut locks = TABLES.locks.chars().cycle();
        if self.spots('U').is_empty() {
            self.dig(locks.next()?, 'U', rng)?;
        }
        if self.spots('T').is_empty() {
            self.dig(FLOOR, 'T', rng)?;
        }
        let great_locks = TABLES.great_locks.chars().cycle();
        for (prize, [least, most], mut locks) in
            [('$', TABLES.great_spots, great_locks), ('*', TABLES.prize_spots, locks)]
        {
            let mut count = self.spots(prize).len();
            while count < most && self.dig(locks.next()?, prize, rng).is_some() {
                count += 1;
            }
            if count < least {
                return None;
            }
        }
        for _ in 0..needs.ranks.iter().map(|rank| rank.champions).sum() {
            self.set_glyph(*rng.pick(&self.spots_of('g', THE_PLAN))?, 'e');
        }
        let followers = std::iter::repeat_n('f', needs.depth.followers.saturating_sub(self.spots('f').len()));
        for role in followers.chain(needs.ranks.iter().flat_map(|rank| rank.adds.chars())) {
            if !needs.theme.monsters_for(role).is_empty() {
                self.add_on_open_floor(role, rng)?;
            }
        }
        Some(())
    }

    /// Two cells in the plan's rock or water, which only the lock in the first joins to its floor.
    fn dig(&mut self, lock: char, prize: char, rng: &mut Rng) -> Option<()> {
        let is_solid = |pos: Pos| self.cells.get(pos).is_some_and(|(glyph, _)| glyph == WALL || glyph == '~');
        let is_diggable =
            |pos: Pos| is_solid(pos) && self.cells.get(pos).is_some_and(|(_, piece)| piece == THE_PLAN);
        let mut sites = Vec::new();
        for floor in self.spots_of(FLOOR, THE_PLAN) {
            for dir in Dir::ALL {
                let nook = [floor.step(dir), floor.step(dir).step(dir)];
                let mut around = nook.into_iter().flat_map(Pos::neighbours).filter(|&pos| pos != floor);
                if nook.into_iter().all(is_diggable) && around.all(is_solid) {
                    sites.push(nook);
                }
            }
        }
        let [mouth, end] = *rng.pick(&sites)?;
        self.set_glyph(mouth, lock);
        self.set_glyph(end, prize);
        Some(())
    }

    /// Where it blocks no way.
    fn add_on_open_floor(&mut self, role: char, rng: &mut Rng) -> Option<()> {
        let start = *self.spots('@').first()?;
        let mut sites = self.spots_of(FLOOR, THE_PLAN);
        sites.retain(|pos| {
            pos.distance(start) >= HEAD_START && pos.neighbours().iter().all(|&it| self.glyph(it) == FLOOR)
        });
        self.set_glyph(*rng.pick(&sites)?, role);
        Some(())
    }
}
