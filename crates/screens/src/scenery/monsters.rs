//! The monsters in view: what each would cost, and the cells that they threaten.

use super::ground::Look;
use super::window::Window;
use crate::style::ink;
use crate::widgets::danger::Danger;
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::forecast::Encounter;
use engine::game::rules::following;
use engine::game::state::State;

/// In a view with more monsters than this, the farthest are grey: each grade takes a fight to find.
const MOST_GRADED: usize = 200;

pub struct MonstersInView<'a> {
    /// An excerpt, so that a crowded level is searched only once.
    near: State,
    window: Window,
    data: &'a Registry,
}

impl<'a> MonstersInView<'a> {
    pub fn new(window: Window, state: &State, data: &'a Registry) -> Self {
        let centre = Pos::new(window.corner.x + window.width / 2, window.corner.y + window.height / 2);
        let radius = (window.width + window.height).unsigned_abs() / 2 + 1;
        Self { near: state.wide_excerpt(centre, radius, data), window, data }
    }

    pub fn covered(&self) -> impl Iterator<Item = Pos> {
        self.near.level.monsters.iter().flat_map(|monster| self.near.level.covered_by(monster, self.data))
    }

    /// An aura over the whole level tells no cell from another, so it is left out.
    pub fn in_auras(&self) -> Vec<Pos> {
        let mut cells = Vec::new();
        for monster in self.all() {
            let Some(aura) = self.data[monster.kind()].aura else { continue };
            let Some(reach) = aura.reach.and_then(|reach| i32::try_from(reach).ok()) else { continue };
            let near = Window::around(monster.pos, reach, reach).within(self.window);
            cells
                .extend(near.positions().filter(|&pos| pos == monster.pos || aura.reaches(monster.pos, pos)));
        }
        cells
    }

    pub fn all(&self) -> impl Iterator<Item = &Actor> {
        self.near.level.monsters.iter()
    }

    pub fn looks(&self) -> Vec<(Pos, Look)> {
        let Self { near, window, data } = self;
        let monsters = &near.level.monsters;
        let followers = following::followers(near, data);
        let mut seen: Vec<usize> =
            (0..monsters.len()).filter(|&at| window.contains(monsters[at].pos)).collect();
        seen.sort_unstable_by_key(|&at| monsters[at].pos.distance(near.hero.pos));
        let mut graded: Vec<(Actor, Danger)> = Vec::new();
        let mut grade = |at: usize| {
            // With bursts and auras, equal monsters in other places give other fights.
            let pos = if data.edition.fights_depend_on_place { monsters[at].pos } else { Pos::default() };
            let monster = Actor { pos, ..monsters[at].clone() };
            let known = graded.iter().find(|(other, _)| *other == monster).map(|&(_, danger)| danger);
            if known.is_some() || graded.len() == MOST_GRADED {
                return known;
            }
            let danger = Danger::of(&Encounter::new(near, at, data).forecast(&near.hero));
            graded.push((monster, danger));
            Some(danger)
        };
        let mut looks = Vec::with_capacity(seen.len());
        for at in seen {
            let def = &data[monsters[at].kind()];
            let mut style = match grade(at) {
                Some(danger) => danger.mark(def.hue),
                None => ink(Hue::Grey),
            };
            if followers.contains(&at) {
                style = style.italic();
            }
            looks.push((monsters[at].pos, (def.glyph, style)));
        }
        looks
    }
}
