//! Putting the ground, the threats, the things and the actors together, and knowing when that is needed.

use super::ground::{FLOOR, Ground, Look, VOID};
use super::interior::Interior;
use super::light::{self, Light};
use super::monsters::MonstersInView;
use super::paints::{Paints, hue_of};
use super::window::Window;
use crate::style::ink;
use crate::theme::Theme;
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::TerrainId;
use engine::content::defs::look::Hue;
use engine::content::level::{CHEST, CORPSE, HERO};
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::circuit::Circuit;
use engine::game::level::{Fixture, Tiles};
use engine::game::loose::{Container, Lying, Stash};
use engine::game::state::State;
use ratatui::style::Style;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Bare floor that a monster covers. No level can place anything with this glyph.
pub const COVERED: char = ';';
/// The tint of the ground within an aura.
pub const AURA: Hue = Hue::Violet;

pub fn hero_look() -> Look {
    (HERO, ink(Hue::White).bold())
}

pub fn item_look(lying: &Lying, data: &Registry) -> Look {
    (data[lying.item.def].icon, ink(data[lying.item.def].hue).bold())
}

pub fn stash_look(stash: &Stash) -> Look {
    match stash.container {
        Container::Chest if stash.items.is_empty() => (CHEST, ink(Hue::Grey)),
        Container::Chest => (CHEST, ink(Hue::Gold).bold()),
        Container::Corpse(_) => (CORPSE, ink(Hue::Brown).bold()),
    }
}

/// How a cell moves while the map is alive.
#[derive(Clone, Copy, Debug)]
pub enum Life {
    Glints,
    Bobs,
}

#[derive(Clone, Debug)]
pub struct Picture {
    /// Counted from the corner of the window.
    pub cells: Grid<Look>,
    pub animated: Vec<(Pos, Life)>,
}

/// The cache key of the picture. No command changes what is in view without changing one of these.
#[derive(Clone, Debug, PartialEq)]
struct PictureKey {
    window: Window,
    theme: Theme,
    turn: u32,
    pace: u32,
    monsters: usize,
    fixtures: usize,
    loose_items: usize,
    stashed_items: usize,
    hero: Actor,
}

/// The cache key of the ground: all that its look depends on.
#[derive(Clone, Debug, PartialEq)]
struct GroundKey {
    window: Window,
    theme: Theme,
    tiles: Tiles,
    fixtures: Arc<BTreeMap<Pos, Fixture>>,
    terrain: Arc<BTreeMap<Pos, TerrainId>>,
    circuit: Option<Circuit>,
    are_stairs_open: bool,
    beacons: Vec<Light>,
}

/// What is kept of one stage from frame to frame.
#[derive(Clone, Debug)]
pub struct Scenery {
    pub stage: usize,
    hue: Hue,
    interior: Interior,
    ground: Option<(GroundKey, Grid<Look>)>,
    picture: Option<(PictureKey, Picture)>,
}

impl Scenery {
    pub fn new(state: &State, content: &Content) -> Self {
        let hue = hue_of(state.stage, content);
        let interior = Interior::of(state, content);
        Self { stage: state.stage, hue, interior, ground: None, picture: None }
    }

    pub fn ground<'a>(&'a self, theme: Theme, state: &'a State, content: &'a Content) -> Ground<'a> {
        let paints = Paints { theme, hue: self.hue, is_wild: content.patch(state.stage).is_some() };
        Ground { content, state, interior: &self.interior, paints }
    }

    pub fn picture(&mut self, window: Window, theme: Theme, state: &State, content: &Content) -> &Picture {
        let level = &state.level;
        let key = PictureKey {
            window,
            theme,
            turn: state.turn,
            pace: state.pace,
            monsters: level.monsters.len(),
            fixtures: level.fixtures.len(),
            loose_items: level.loose.all().len(),
            stashed_items: level.stashes.iter().map(|stash| stash.items.len()).sum(),
            hero: state.hero.clone(),
        };
        let picture = match self.picture.take() {
            Some((old_key, picture)) if old_key == key => picture,
            _ => self.compose(window, theme, state, content),
        };
        let (_, picture) = self.picture.insert((key, picture));
        picture
    }

    fn compose(&mut self, window: Window, theme: Theme, state: &State, content: &Content) -> Picture {
        let level = &state.level;
        let data = &content.data;
        let monsters = MonstersInView::new(window, state, data);
        let key = GroundKey {
            window,
            theme,
            tiles: level.tiles.clone(),
            fixtures: level.fixtures.clone(),
            terrain: level.terrain.clone(),
            circuit: level.circuit.as_deref().cloned(),
            are_stairs_open: level.are_stairs_open(),
            beacons: beacons(light::surroundings(window), &monsters, state, data),
        };
        let cached = self.ground.take();
        let ground = self.ground(theme, state, content);
        let bare = match cached {
            Some((old_key, cells)) if old_key == key => cells,
            _ => lit(ground, window, &key.beacons),
        };

        let mut cells = bare.clone();
        let mut tint = |pos: Pos, hue: Hue, share: f32, mark: char| {
            let Some((glyph, style)) = bare.get(window.local(pos)).filter(|&look| look != VOID) else {
                return;
            };
            let mut style = style.patch(ground.paints.tinged(style.bg, hue, share));
            if !theme.has_surfaces() {
                // The floor itself may have this hue, or none has any.
                style = style.patch(ink(hue)).underlined();
            } else if glyph == FLOOR {
                style = style.patch(ink(hue));
            }
            cells.set(window.local(pos), (if glyph == FLOOR { mark } else { glyph }, style));
        };
        for pos in monsters.in_auras() {
            if state.tile(pos).is_ground() {
                tint(pos, AURA, 0.55, FLOOR);
            }
        }
        for pos in monsters.covered() {
            tint(pos, Hue::Red, 0.85, COVERED);
        }

        let mut stand = |pos: Pos, (glyph, style): Look| {
            // What lies under a gate or a boulder is hidden until that moves.
            let is_buried = !state.tile(pos).is_ground() && pos != state.hero.pos;
            if let Some((_, Style { bg, .. })) = cells.get(window.local(pos)).filter(|_| !is_buried) {
                cells.set(window.local(pos), (glyph, Style { bg, ..Style::new() }.patch(style)));
            }
        };
        let mut animated: BTreeMap<Pos, Life> = BTreeMap::new();
        for (first, last) in window.rows() {
            let pools =
                level.terrain.range(first..=last).filter(|&(_, &it)| data[it].blocks || data[it].light > 0);
            animated.extend(pools.map(|(&pos, _)| (pos, Life::Glints)));
            for lying in level.loose.between(first, last).iter().rev() {
                stand(lying.pos, item_look(lying, data));
                if lying.dropped {
                    animated.insert(lying.pos, Life::Bobs);
                } else if lying.item.def == data.rules.gold {
                    animated.insert(lying.pos, Life::Glints);
                }
            }
        }
        let mut on_top: Vec<_> = level.stashes.iter().map(|stash| (stash.pos, stash_look(stash))).collect();
        on_top.extend(monsters.looks());
        on_top.push((state.hero.pos, hero_look()));
        for (pos, look) in on_top {
            stand(pos, look);
            animated.remove(&pos);
        }
        self.ground = Some((key, bare));
        Picture { cells, animated: animated.into_iter().collect() }
    }
}

/// The light of what is worth a detour, and of bosses. Coins are too many to have any.
fn beacons(window: Window, monsters: &MonstersInView, state: &State, data: &Registry) -> Vec<Light> {
    let mut lights = Vec::new();
    for (first, last) in window.rows() {
        for lying in state.level.loose.between(first, last) {
            let def = &data[lying.item.def];
            if !lying.dropped && def.kind != ItemKind::Currency {
                lights.push(Light { pos: lying.pos, hue: def.hue, reach: 1 });
            }
        }
    }
    for stash in state.level.stashes.iter() {
        if stash.container == Container::Chest && !stash.items.is_empty() {
            lights.push(Light { pos: stash.pos, hue: Hue::Gold, reach: 2 });
        }
    }
    for monster in monsters.all() {
        let def = &data[monster.kind()];
        if def.is_boss {
            lights.push(Light { pos: monster.pos, hue: def.hue, reach: 3 });
        }
    }
    lights.retain(|light| window.contains(light.pos));
    lights
}

fn lit(ground: Ground, window: Window, beacons: &[Light]) -> Grid<Look> {
    let built_in = light::built_in(window, ground.interior, ground.state, &ground.content.data);
    let glows = light::glows(window, built_in.iter().chain(beacons).copied(), ground.state);
    let mut cells = window.grid(VOID);
    for pos in window.positions() {
        cells.set(window.local(pos), ground.look(pos, glows.get(window.local(pos)).unwrap_or_default()));
    }
    cells
}
