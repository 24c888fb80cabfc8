//! How the building looks: floors, walls, doors, stairs, fixtures and terrain.

use super::interior::{Interior, is_wall};
use super::light::{FIRE, FLAME_REACH, Glow, fire_in};
use super::paints::{Finish, Paints};
use crate::style::ink;
use crate::widgets::wiring;
use engine::base::position::{Dir, Pos};
use engine::base::rng::Rng;
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::content::level::Tile;
use engine::game::state::State;
use ratatui::style::Style;

pub type Look = (char, Style);

pub const FLOOR: char = '.';
const TORCH: char = '¡';
const ARCH: char = '∩';
const OPEN_GATE: char = '¦';
const TRIGGER: char = '×';
pub const VOID: Look = (' ', Style::new());

/// From -1 to 1, and the same whenever the cell is drawn.
pub fn grain(pos: Pos) -> f32 {
    Rng::stream(0, "", &[pos.x as u64, pos.y as u64]).below(201) as f32 / 100.0 - 1.0
}

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub content: &'a Content,
    pub state: &'a State,
    pub(super) interior: &'a Interior,
    pub paints: Paints,
}

impl Ground<'_> {
    pub fn is_void(self, pos: Pos) -> bool {
        self.interior.is_void(pos, self.state.tile(pos))
    }

    /// Whether a wall is drawn with a fire on it.
    pub fn has_torch(self, pos: Pos) -> bool {
        self.look(pos, Glow::default()).0 == TORCH
    }

    /// Bare floor must not hide an open gate or a trigger.
    fn wiring_mark(self, pos: Pos) -> Option<Look> {
        let data = &self.content.data;
        let level = &self.state.level;
        match level.open_gate(pos, data) {
            Some(gate) => Some((OPEN_GATE, ink(data[gate].hue))),
            None => level.is_wired(pos, data).then(|| (TRIGGER, ink(wiring::HUE).bold())),
        }
    }

    pub fn look(self, pos: Pos, glow: Glow) -> Look {
        let Self { content, state, paints, .. } = self;
        let data = &content.data;
        if self.is_void(pos) {
            return VOID;
        }
        // Walls throw their shadows down and to the right.
        let shadow_from = |dir, depth| if is_wall(state.tile(pos.step(dir))) { depth } else { 0.0 };
        let shadow = shadow_from(Dir::Up, 0.7) + shadow_from(Dir::Left, 0.3);
        let finish = Finish { glow, grain: grain(pos), shadow };
        let on_floor = |style: Style| paints.floor(finish).patch(style);
        if let Some(terrain) = state.level.terrain.get(&pos).map(|&terrain| &data[terrain]) {
            let style = if !terrain.blocks {
                let ground = paints.tinged(paints.floor(finish).bg, terrain.hue, 0.4);
                on_floor(ground).patch(ink(terrain.hue)).bold()
            } else if terrain.light >= FLAME_REACH {
                paints.flame(terrain.hue)
            } else if terrain.light > 0 {
                paints.lava(terrain.hue, finish).bold()
            } else {
                paints.pool(terrain.hue, finish)
            };
            return (terrain.icon, style);
        }
        let wall = |glyph: char| {
            // Thin lines would not look solid without a background.
            if !paints.theme.has_surfaces() {
                return ('#', paints.wall(finish));
            }
            match fire_in(pos, self.interior, state) {
                Some(_) => (TORCH, paints.flame(FIRE)),
                _ => (glyph, paints.wall(finish)),
            }
        };
        match state.tile(pos) {
            Tile::Beyond | Tile::Floor | Tile::Gap | Tile::Path => match self.wiring_mark(pos) {
                Some((glyph, style)) => (glyph, on_floor(style)),
                None => (FLOOR, paints.floor(finish)),
            },
            Tile::Wall => wall('#'),
            Tile::WallAcross => wall('-'),
            Tile::WallUpright => wall('|'),
            // A `+` has a lock there.
            Tile::Door if data.edition.has_map_features => (ARCH, on_floor(ink(Hue::Grey))),
            Tile::Door => ('+', on_floor(ink(Hue::Yellow).bold())),
            Tile::Fixture => {
                let Some(fixture) = state.level.fixtures.get(&pos) else { return VOID };
                let def = &data[fixture.def];
                (def.icon, on_floor(ink(def.hue).bold().reversed()))
            }
            Tile::StairsBack => ('<', on_floor(ink(Hue::Lime).bold())),
            Tile::Stairs if state.level.are_stairs_open() => {
                ('>', on_floor(ink(Hue::Lime).bold().reversed()))
            }
            Tile::Stairs => ('>', on_floor(ink(Hue::Red).bold())),
            Tile::Obstacle => {
                let Some(patch) = content.patch(state.stage) else { return VOID };
                (data[patch].obstacle, paints.pool(data[patch].hue, finish))
            }
        }
    }
}
