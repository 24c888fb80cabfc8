//! How the building looks: floors, walls, doors, stairs, fixtures and terrain.

use super::light::{FIRE, FLAME_REACH, Glow, fire_in};
use super::paints::{Finish, Paints};
use super::plan::{Plan, is_wall};
use crate::style::ink;
use engine::base::position::{Dir, Pos};
use engine::base::rng::Rng;
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::content::level::Tile;
use engine::game::state::State;
use ratatui::style::Style;

pub type Look = (char, Style);

pub const FLOOR: char = '.';
pub const VOID: Look = (' ', Style::new());

/// From -1 to 1, and the same whenever the cell is drawn.
pub fn grain(pos: Pos) -> f32 {
    Rng::stream(0, "", &[pos.x as u64, pos.y as u64]).below(201) as f32 / 100.0 - 1.0
}

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub content: &'a Content,
    pub state: &'a State,
    pub(super) plan: &'a Plan,
    pub paints: Paints,
}

impl Ground<'_> {
    pub fn is_void(self, pos: Pos) -> bool {
        self.plan.is_void(pos, self.state.tile(pos))
    }

    pub fn look(self, pos: Pos, glow: Glow) -> Look {
        let Self { content, state, paints, .. } = self;
        let (tile, data) = (state.tile(pos), &content.data);
        if self.is_void(pos) {
            return VOID;
        }
        // Walls throw their shadows down and to the right.
        let shadow = [(Dir::Up, 0.7), (Dir::Left, 0.3)].map(|(dir, depth)| match state.tile(pos.step(dir)) {
            tile if is_wall(tile) => depth,
            _ => 0.0,
        });
        let finish = Finish { glow, grain: grain(pos), shadow: shadow.iter().sum() };
        let on_floor = |style: Style| paints.floor(finish).patch(style);
        if let Some(terrain) = state.level.terrain.get(&pos).map(|&terrain| &data[terrain]) {
            let style = match (terrain.blocks, terrain.light) {
                (true, 0) => paints.pool(terrain.hue, finish),
                (true, FLAME_REACH..) => paints.flame(terrain.hue),
                (true, _) => paints.melt(terrain.hue, finish).bold(),
                (false, _) => {
                    let ground = paints.tinged(paints.floor(finish).bg, terrain.hue, 0.4);
                    on_floor(ground).patch(ink(terrain.hue)).bold()
                }
            };
            return (terrain.icon, style);
        }
        let wall = |glyph: char| match fire_in(pos, self.plan, state) {
            // Thin lines would not look solid without a background.
            _ if !paints.theme.has_hues() => ('#', paints.wall(finish)),
            Some(fire) if paints.theme.has_surfaces() => {
                (if fire == pos { '#' } else { glyph }, paints.flame(FIRE))
            }
            _ => (glyph, paints.wall(finish)),
        };
        match tile {
            Tile::Beyond | Tile::Floor | Tile::Gap | Tile::Path => (FLOOR, paints.floor(finish)),
            Tile::Wall => wall('#'),
            Tile::WallAcross => wall('-'),
            Tile::WallUpright => wall('|'),
            Tile::Door => ('+', on_floor(ink(Hue::Yellow).bold())),
            Tile::Fixture => state.level.fixtures.get(&pos).map_or(VOID, |fixture| {
                (data[fixture.def].icon, on_floor(ink(data[fixture.def].hue).bold().reversed()))
            }),
            Tile::StairsBack => ('<', on_floor(ink(Hue::Lime).bold())),
            Tile::Stairs if state.level.are_stairs_open() => {
                ('>', on_floor(ink(Hue::Lime).bold().reversed()))
            }
            Tile::Stairs => ('>', on_floor(ink(Hue::Red).bold())),
            Tile::Obstacle => content
                .patch(state.stage)
                .map_or(VOID, |patch| (data[patch].obstacle, paints.pool(data[patch].hue, finish))),
        }
    }
}
