//! A short animation on the map, for a kill, a weapon that breaks, a door or a boss.

use crate::scenery::window::{Window, apart};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::event::Event;
use engine::game::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Occasion {
    Kill,
    Breakage,
    Door,
    Boss,
}

/// A ring that spreads from one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    occasion: Occasion,
    at: Pos,
    pub hue: Hue,
}

impl Effect {
    /// `state` is the one after the event's command.
    pub fn of(event: &Event, state: &State, data: &Registry) -> Vec<Self> {
        let one = |occasion, at, hue| vec![Self { occasion, at, hue }];
        match *event {
            Event::Killed { monster, pos, .. } if data[monster].is_boss => {
                one(Occasion::Boss, pos, Hue::Gold)
            }
            Event::Killed { pos, .. } => one(Occasion::Kill, pos, Hue::Red),
            Event::WeaponBroke(_) => one(Occasion::Breakage, state.hero.pos, Hue::Cyan),
            Event::UsedFixture { fixture, pos, .. } | Event::FixtureOpened { fixture, pos }
                if !state.level.fixtures.contains_key(&pos) =>
            {
                one(Occasion::Door, pos, data[fixture].hue)
            }
            Event::EnteredLevel { .. } | Event::PhaseBegan { .. } => {
                let bosses = state.level.monsters.iter().filter(|it| data[it.kind()].is_boss);
                bosses.map(|boss| Self { occasion: Occasion::Boss, at: boss.pos, hue: Hue::Red }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// For each frame, the ring's radius in rows and its glyph.
    fn rings(self) -> &'static [(f32, char)] {
        match self.occasion {
            Occasion::Kill => &[(0.0, '*'), (0.7, '*'), (1.2, '\''), (1.5, ',')],
            Occasion::Breakage => &[(0.9, '/'), (1.5, '/'), (2.1, '/'), (2.5, '\''), (2.8, ',')],
            Occasion::Door => &[(0.0, '|'), (0.0, '/'), (0.7, '\''), (1.4, '\'')],
            Occasion::Boss => &[
                (0.7, '*'),
                (1.5, '*'),
                (2.3, '*'),
                (3.1, '*'),
                (3.9, '+'),
                (4.7, '+'),
                (5.5, '\''),
                (6.3, '\''),
                (7.1, ','),
            ],
        }
    }

    pub fn frames(self) -> u32 {
        self.rings().len() as u32
    }

    /// The cells that one frame touches, each with its glyph.
    pub fn sparks(self, frame: u32) -> Vec<(Pos, char)> {
        let Some(&(radius, glyph)) = self.rings().get(frame as usize) else { return Vec::new() };
        let rows = radius as i32 + 1;
        let around = Window::around(self.at, 2 * rows, rows).positions();
        let ring = around.filter(|&pos| (apart(self.at, pos) - radius).abs() < 0.45);
        if self.occasion != Occasion::Breakage {
            return ring.map(|pos| (pos, glyph)).collect();
        }
        // Shards are few.
        let shards = ring.filter(|pos| (pos.x - self.at.x) % 2 == 0);
        shards.map(|pos| (pos, if glyph == '/' { self.shard_at(pos) } else { glyph })).collect()
    }

    /// A shard points the way that it flies.
    fn shard_at(self, pos: Pos) -> char {
        let across = pos.x - self.at.x;
        let down = pos.y - self.at.y;
        if down == 0 {
            '-'
        } else if across == 0 {
            '|'
        } else if across * down > 0 {
            '\\'
        } else {
            '/'
        }
    }
}
