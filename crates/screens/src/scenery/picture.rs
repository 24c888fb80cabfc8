//! Putting the ground, the threats, the things and the actors together, and knowing when that is needed.

use super::figures::Figures;
use super::ground::{FLOOR, Ground, Look, VOID};
use super::light::{self, Light};
use super::paints::{Paints, hue_of};
use super::plan::Plan;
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
    pub lively: Vec<(Pos, Life)>,
}

/// No command changes what is in view without changing one of these.
#[derive(Clone, Debug, PartialEq)]
struct Moment {
    window: Window,
    theme: Theme,
    time: (u32, u32),
    /// Monsters, fixtures, loose items and stashed ones.
    counts: [usize; 4],
    hero: Actor,
}

/// All that the look of the ground depends on.
#[derive(Clone, Debug, PartialEq)]
struct Setting {
    window: Window,
    theme: Theme,
    fixtures: usize,
    terrain: Arc<BTreeMap<Pos, TerrainId>>,
    are_stairs_open: bool,
    prizes: Vec<Light>,
}

/// What is kept of one stage from frame to frame.
#[derive(Clone, Debug)]
pub struct Scenery {
    pub stage: usize,
    hue: Hue,
    plan: Plan,
    ground: Option<(Setting, Grid<Look>)>,
    picture: Option<(Moment, Picture)>,
}

impl Scenery {
    pub fn new(state: &State, content: &Content) -> Self {
        let (hue, plan) = (hue_of(state.stage, content), Plan::of(state, content));
        Self { stage: state.stage, hue, plan, ground: None, picture: None }
    }

    pub fn ground<'a>(&'a self, theme: Theme, state: &'a State, content: &'a Content) -> Ground<'a> {
        let paints = Paints { theme, hue: self.hue, is_wild: content.patch(state.stage).is_some() };
        Ground { content, state, plan: &self.plan, paints }
    }

    pub fn picture(&mut self, window: Window, theme: Theme, state: &State, content: &Content) -> &Picture {
        let level = &state.level;
        let stashed = level.stashes.iter().map(|stash| stash.items.len()).sum();
        let counts = [level.monsters.len(), level.fixtures.len(), level.loose.all().len(), stashed];
        let now = Moment { window, theme, time: (state.turn, state.pace), counts, hero: state.hero.clone() };
        let kept = self.picture.take().filter(|(then, _)| *then == now).map(|(_, picture)| picture);
        let picture = kept.unwrap_or_else(|| self.compose(window, theme, state, content));
        &self.picture.insert((now, picture)).1
    }

    fn compose(&mut self, window: Window, theme: Theme, state: &State, content: &Content) -> Picture {
        let (level, data) = (&state.level, &content.data);
        let figures = Figures::new(window, state, data);
        let setting = Setting {
            window,
            theme,
            fixtures: level.fixtures.len(),
            terrain: level.terrain.clone(),
            are_stairs_open: level.are_stairs_open(),
            prizes: prizes(light::surroundings(window), &figures, state, data),
        };
        let kept = self.ground.take().filter(|(before, _)| *before == setting).map(|(_, cells)| cells);
        let ground = self.ground(theme, state, content);
        let (bare, paints) = (kept.unwrap_or_else(|| lit(ground, window, &setting.prizes)), ground.paints);

        let mut cells = bare.clone();
        let mut tint = |pos: Pos, hue: Hue, share: f32, mark: char| {
            if let Some((glyph, style)) = bare.get(window.local(pos)).filter(|&look| look != VOID) {
                let style = style.patch(paints.tinged(style.bg, hue, share));
                let style = match theme.has_surfaces() {
                    true if glyph == FLOOR => style.patch(ink(hue)),
                    true => style,
                    // The floor itself may have this hue, or none has any.
                    false => style.patch(ink(hue)).underlined(),
                };
                cells.set(window.local(pos), (if glyph == FLOOR { mark } else { glyph }, style));
            }
        };
        figures
            .in_auras()
            .filter(|&pos| state.tile(pos).is_ground())
            .for_each(|it| tint(it, AURA, 0.55, FLOOR));
        figures.covered().for_each(|pos| tint(pos, Hue::Red, 0.85, COVERED));

        let mut stand = |pos: Pos, (glyph, style): Look| {
            if let Some((_, Style { bg, .. })) = cells.get(window.local(pos)) {
                cells.set(window.local(pos), (glyph, Style { bg, ..Style::new() }.patch(style)));
            }
        };
        let mut lively: BTreeMap<Pos, Life> = BTreeMap::new();
        for (first, last) in window.rows() {
            let pools =
                level.terrain.range(first..=last).filter(|&(_, &it)| data[it].blocks || data[it].light > 0);
            lively.extend(pools.map(|(&pos, _)| (pos, Life::Glints)));
            for lying in level.loose.between(first, last).iter().rev() {
                stand(lying.pos, item_look(lying, data));
                match lying.dropped {
                    true => lively.insert(lying.pos, Life::Bobs),
                    false if lying.item.def == data.rules.gold => lively.insert(lying.pos, Life::Glints),
                    false => None,
                };
            }
        }
        let stashes = level.stashes.iter().map(|stash| (stash.pos, stash_look(stash)));
        let monsters = figures.looks().into_iter().map(|(pos, glyph, style)| (pos, (glyph, style)));
        for (pos, look) in stashes.chain(monsters).chain([(state.hero.pos, hero_look())]) {
            stand(pos, look);
            lively.remove(&pos);
        }
        self.ground = Some((setting, bare));
        Picture { cells, lively: lively.into_iter().collect() }
    }
}

/// The light of what is worth a detour, and of bosses. Coins are too many to have any.
fn prizes(window: Window, figures: &Figures, state: &State, data: &Registry) -> Vec<Light> {
    let lying = window.rows().flat_map(|(first, last)| state.level.loose.between(first, last));
    let items = lying.filter(|it| !it.dropped && data[it.item.def].kind != ItemKind::Currency);
    let items = items.map(|it| Light { pos: it.pos, hue: data[it.item.def].hue, reach: 1 });
    let chests =
        state.level.stashes.iter().filter(|it| it.container == Container::Chest && !it.items.is_empty());
    let chests = chests.map(|it| Light { pos: it.pos, hue: Hue::Gold, reach: 2 });
    let bosses = figures.monsters().filter(|it| data[it.kind()].is_boss);
    let bosses = bosses.map(|it| Light { pos: it.pos, hue: data[it.kind()].hue, reach: 3 });
    items.chain(chests).chain(bosses).filter(|light| window.contains(light.pos)).collect()
}

fn lit(ground: Ground, window: Window, prizes: &[Light]) -> Grid<Look> {
    let built_in = light::built_in(window, ground.plan, ground.state, &ground.content.data);
    let glows = light::glows(window, built_in.iter().chain(prizes).copied(), ground.state);
    let mut cells = window.grid(VOID);
    for pos in window.positions() {
        cells.set(window.local(pos), ground.look(pos, glows.get(window.local(pos)).unwrap_or_default()));
    }
    cells
}
