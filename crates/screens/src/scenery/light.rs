//! What gives light, and how much of it falls on each cell. No rule reads any of it.

use super::interior::{Interior, is_wall};
use super::window::{Window, apart};
use crate::tones::Tone;
use engine::base::grid::{Flood, Grid};
use engine::base::position::{Dir, Pos};
use engine::content::defs::look::{FARTHEST_LIGHT, Hue};
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::state::State;

/// The hue of torches.
pub const FIRE: Hue = Hue::Gold;
/// One in so many of the walls above a floor holds a torch.
const TORCH_EVERY: i32 = 19;
/// A light that reaches so far comes from an open flame.
pub const FLAME_REACH: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub pos: Pos,
    pub hue: Hue,
    /// In rows.
    pub reach: u32,
}

/// The light on one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Glow {
    strength: f32,
    /// The sum of its hues, as Oklab's `a` and `b` at a chroma of 1.
    cast: [f32; 2],
}

impl Glow {
    pub fn strength(self) -> f32 {
        self.strength.min(1.0)
    }

    pub fn dimmed(self, share: f32) -> Self {
        Self { strength: self.strength() * share, cast: self.cast().map(|part| part * share) }
    }

    pub fn cast(self) -> [f32; 2] {
        self.cast.map(|part| part / self.strength.max(1.0))
    }
}

impl Light {
    /// `glow` with this light on it as well.
    pub fn falling_on(self, pos: Pos, glow: Glow) -> Glow {
        let nearness = (1.0 - apart(self.pos, pos) / (self.reach as f32 + 0.6)).max(0.0);
        // A light that reaches farther is also brighter.
        let strength = nearness * nearness.sqrt() * (0.4 + 0.15 * self.reach as f32);
        let [a, b] = Tone::of(self.hue).direction();
        Glow {
            strength: glow.strength + strength,
            cast: [glow.cast[0] + a * strength, glow.cast[1] + b * strength],
        }
    }
}

/// All cells whose light can fall into `window`.
pub fn surroundings(window: Window) -> Window {
    window.grown(2 * FARTHEST_LIGHT as i32 + 2, FARTHEST_LIGHT as i32 + 1)
}

/// Where the light starts, if this wall holds a fire. A lone pillar is a brazier, and some walls have a torch.
pub fn fire_in(wall: Pos, interior: &Interior, state: &State) -> Option<Pos> {
    let below = wall.step(Dir::Down);
    if !interior.is_inside(below) || state.tile(below) != Tile::Floor {
        return None;
    }
    let is_walled = |pos| is_wall(state.tile(pos));
    let is_pillar = Window::around(wall, 1, 1).positions().all(|pos| pos == wall || !is_walled(pos));
    if is_pillar {
        return Some(wall);
    }
    let is_flat_towards = |dir| is_walled(wall.step(dir)) && !is_walled(below.step(dir));
    let is_torch_place = (below.x + 7 * below.y) % TORCH_EVERY == 0;
    (is_torch_place && is_flat_towards(Dir::Left) && is_flat_towards(Dir::Right)).then_some(below)
}

/// The lights that belong to the building: torches, doorways, stairs, fixtures and terrain.
pub fn built_in(window: Window, interior: &Interior, state: &State, data: &Registry) -> Vec<Light> {
    let level = &state.level;
    let light = |pos: Pos| {
        let (hue, reach) = match (state.tile(pos), level.terrain.get(&pos)) {
            (Tile::Beyond, _) => return None,
            (_, Some(&terrain)) => (data[terrain].hue, data[terrain].light),
            (Tile::Fixture, _) => {
                let def = &data[level.fixtures.get(&pos)?.def];
                (def.hue, def.light)
            }
            (Tile::Stairs, _) => (if level.are_stairs_open() { Hue::Lime } else { Hue::Red }, 2),
            (Tile::Door, _) => (FIRE, 2),
            (tile, _) if is_wall(tile) => {
                return fire_in(pos, interior, state).map(|pos| Light { pos, hue: FIRE, reach: FLAME_REACH });
            }
            _ => return None,
        };
        (reach > 0).then_some(Light { pos, hue, reach })
    };
    surroundings(window).positions().filter_map(light).collect()
}

/// The light on each cell of `window`. Walls stop it, and take that of the brightest cell beside them.
pub fn glows(window: Window, lights: impl Iterator<Item = Light>, state: &State) -> Grid<Glow> {
    let wider = window.grown(1, 1);
    let mut open = wider.grid(Glow::default());
    for light in lights {
        let lit = Flood::new(&state.level.tiles, light.pos, 2 * light.reach + 1, |_, tile| !is_wall(tile));
        for &pos in lit.reached() {
            let at = wider.local(pos);
            if let Some(glow) = open.get(at) {
                open.set(at, light.falling_on(pos, glow));
            }
        }
    }
    let mut glows = window.grid(Glow::default());
    for pos in window.positions() {
        let spread = if is_wall(state.tile(pos)) { 1 } else { 0 };
        let near = Window::around(pos, spread, spread).positions().filter_map(|it| open.get(wider.local(it)));
        let brightest = near.max_by(|a, b| a.strength.total_cmp(&b.strength));
        glows.set(window.local(pos), brightest.unwrap_or_default());
    }
    glows
}
