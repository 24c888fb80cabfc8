//! A short flourish on the map, for a kill, a weapon that breaks, a door or a boss.

use crate::scenery::window::{Window, apart};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::event::Event;
use engine::game::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Kill,
    Breakage,
    Door,
    Boss,
}

/// A ring that spreads from one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    kind: Kind,
    at: Pos,
    pub hue: Hue,
}

impl Effect {
    /// `state` is the one after the event's command.
    pub fn of(event: &Event, state: &State, data: &Registry) -> Vec<Self> {
        let one = |kind, at, hue| vec![Self { kind, at, hue }];
        match *event {
            Event::Killed { monster, pos, .. } if data[monster].is_boss => one(Kind::Boss, pos, Hue::Gold),
            Event::Killed { pos, .. } => one(Kind::Kill, pos, Hue::Red),
            Event::WeaponBroke(_) => one(Kind::Breakage, state.hero.pos, Hue::Cyan),
            Event::UsedFixture { fixture, pos, .. } | Event::FixtureOpened { fixture, pos }
                if !state.level.fixtures.contains_key(&pos) =>
            {
                one(Kind::Door, pos, data[fixture].hue)
            }
            Event::EnteredLevel { .. } | Event::PhaseBegan { .. } => {
                let bosses = state.level.monsters.iter().filter(|it| data[it.kind()].is_boss);
                bosses.map(|boss| Self { kind: Kind::Boss, at: boss.pos, hue: Hue::Red }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// For each frame, the ring's radius in rows and its glyph.
    fn rings(self) -> &'static [(f32, char)] {
        match self.kind {
            Kind::Kill => &[(0.0, '*'), (0.7, '*'), (1.2, '\''), (1.5, ',')],
            Kind::Breakage => &[(0.9, '/'), (1.5, '/'), (2.1, '/'), (2.5, '\''), (2.8, ',')],
            Kind::Door => &[(0.0, '|'), (0.0, '/'), (0.7, '\''), (1.4, '\'')],
            Kind::Boss => &[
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
    pub fn sparks(self, frame: u32) -> impl Iterator<Item = (Pos, char)> {
        self.rings().get(frame as usize).into_iter().flat_map(move |&(radius, glyph)| {
            let rows = radius as i32 + 1;
            let ring = Window::around(self.at, 2 * rows, rows).positions();
            ring.filter(move |&pos| (apart(self.at, pos) - radius).abs() < 0.45).filter_map(move |pos| {
                let (across, down) = (pos.x - self.at.x, pos.y - self.at.y);
                match (self.kind, glyph, (across * down).signum()) {
                    // Shards are few, and point the way that they fly.
                    (Kind::Breakage, ..) if across % 2 != 0 => None,
                    (Kind::Breakage, '/', 0) => Some((pos, if down == 0 { '-' } else { '|' })),
                    (Kind::Breakage, '/', 1) => Some((pos, '\\')),
                    _ => Some((pos, glyph)),
                }
            })
        })
    }
}
