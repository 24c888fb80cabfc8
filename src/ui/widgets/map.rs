//! The map, and the part of it that is in view.

use super::danger::Danger;
use super::frames::middle;
use crate::base::position::{Dir, Pos};
use crate::content::defs::look::Hue;
use crate::content::level::{CHEST, CORPSE, HERO, Tile};
use crate::game::actor::Who;
use crate::game::forecast::Encounter;
use crate::game::loose::{Container, Lying, Stash};
use crate::game::rules::following;
use crate::game::state::State;
use crate::ui::animation::attack::Beat;
use crate::ui::presenter::View;
use crate::ui::style::ink;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

/// Which cells of the map lie where on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub area: Rect,
    corner: Pos,
}

impl Viewport {
    /// Keeps `focus` in view. It jumps rather than creeps, so that most steps redraw two cells.
    pub fn around(focus: Pos, room: Rect, view: View) -> Self {
        let tiles = &view.state.level.tiles;
        let area = middle(room, tiles.width() as u16, tiles.height() as u16);
        let follow = |old: Option<i32>, focus: i32, shown: u16, whole: i32| {
            let (shown, margin) = (i32::from(shown), i32::from(shown) / 4);
            let kept = old.filter(|old| (old + margin..old + shown - margin).contains(&focus));
            kept.unwrap_or(focus - shown / 2).min(whole - shown).max(0)
        };
        let old = view.camera.get();
        let x = follow(old.map(|old| old.x), focus.x, area.width, tiles.width());
        let y = follow(old.map(|old| old.y), focus.y, area.height, tiles.height());
        view.camera.set(Some(Pos::new(x, y)));
        Self { area, corner: Pos::new(x, y) }
    }

    pub fn place(self, pos: Pos) -> Option<Position> {
        let (x, y) = (u16::try_from(pos.x - self.corner.x).ok()?, u16::try_from(pos.y - self.corner.y).ok()?);
        (x < self.area.width && y < self.area.height).then(|| Position::new(self.area.x + x, self.area.y + y))
    }

    pub fn cell(self, at: Position) -> Option<Pos> {
        let inside = |from: u16, start: u16| i32::from(from - start);
        self.area.contains(at).then(|| {
            Pos::new(self.corner.x + inside(at.x, self.area.x), self.corner.y + inside(at.y, self.area.y))
        })
    }

    pub fn shows_all(self, view: View) -> bool {
        (i32::from(self.area.width), i32::from(self.area.height))
            == (view.state.level.tiles.width(), view.state.level.tiles.height())
    }

    fn put(self, buf: &mut Buffer, pos: Pos, look: (char, Style)) {
        self.place(pos).into_iter().for_each(|at| put(buf, at, look));
    }

    pub fn highlight(self, buf: &mut Buffer, pos: Pos, style: Style) {
        if let Some(cell) = self.place(pos).and_then(|at| buf.cell_mut(at)) {
            cell.set_style(style);
        }
    }

    /// Screen readers and magnifiers follow the cursor.
    pub fn rest_cursor(self, frame: &mut Frame, pos: Pos) {
        self.place(pos).into_iter().for_each(|at| frame.set_cursor_position(at));
    }
}

pub fn put(buf: &mut Buffer, at: Position, (glyph, style): (char, Style)) {
    if let Some(cell) = buf.cell_mut(at) {
        cell.reset();
        cell.set_char(glyph).set_style(style);
    }
}

/// Whether only walls touch a cell, also at its corners.
fn is_buried(pos: Pos, state: &State) -> bool {
    let mut around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| Pos::new(pos.x + dx, pos.y + dy)));
    around.all(|pos| {
        matches!(state.tile(pos), Tile::Wall | Tile::WallAcross | Tile::WallUpright | Tile::Beyond)
    })
}

/// `None` for ground that is drawn blank.
pub fn tile_look(pos: Pos, view: View) -> Option<(char, Style)> {
    let (content, state) = (view.content, view.state);
    // A Descent is cut from solid rock, which would outshine what is in it.
    let is_descent = content.about.descent.is_some();
    let walls = || {
        let style = ink(content.level(state.stage).and_then(|level| level.hue).unwrap_or(Hue::Blue));
        if is_descent { style.dim() } else { style }
    };
    if let Some(terrain) = state.level.terrain.get(&pos).map(|&terrain| &content.data[terrain]) {
        return Some((terrain.icon, ink(terrain.hue)));
    }
    Some(match state.tile(pos) {
        Tile::Beyond | Tile::Floor | Tile::Gap => return None,
        Tile::Wall if is_descent && is_buried(pos, state) && !view.env.theme().ascii => ('░', walls()),
        Tile::Wall => ('#', walls()),
        Tile::Fixture => {
            let def = &content.data[state.level.fixtures.get(&pos)?.def];
            (def.icon, ink(def.hue).bold().reversed())
        }
        Tile::StairsBack => ('<', ink(Hue::Lime).bold()),
        Tile::WallAcross => ('-', walls()),
        Tile::WallUpright => ('|', walls()),
        Tile::Door => ('+', ink(Hue::White)),
        Tile::Path => ('#', ink(Hue::Grey)),
        // Its walls may be red too.
        Tile::Stairs if is_descent && !state.level.are_stairs_open() => {
            ('>', ink(Hue::Red).bold().reversed())
        }
        Tile::Stairs if !state.level.are_stairs_open() => ('>', ink(Hue::Red).bold()),
        Tile::Stairs => ('>', ink(Hue::Lime).bold().reversed()),
        Tile::Obstacle => {
            let patch = &content.data[content.patch(state.stage)?];
            (patch.obstacle, ink(patch.hue).dim())
        }
    })
}

pub fn stash_look(stash: &Stash) -> (char, Style) {
    match stash.container {
        Container::Chest if stash.items.is_empty() => (CHEST, ink(Hue::Grey)),
        Container::Chest => (CHEST, ink(Hue::Gold).bold()),
        Container::Corpse(_) => (CORPSE, ink(Hue::Brown).bold()),
    }
}

/// Life on the map changes only colour and attributes, never a glyph.
pub fn item_look(lying: &Lying, view: View) -> (char, Style) {
    let (data, def) = (&view.content.data, &view.content.data[lying.item.def]);
    let style = ink(def.hue).bold();
    let phase = view
        .animations
        .life(view.env)
        .filter(|&frame| frame > 0)
        .map(|frame| frame + (lying.pos.x + lying.pos.y) as u32);
    let style = match phase {
        Some(phase) if lying.dropped && phase % 4 < 2 => style.underlined(),
        Some(phase) if lying.item.def == data.rules.gold => {
            [style, ink(def.hue), ink(Hue::Brown), ink(Hue::Yellow)][phase as usize % 4]
        }
        _ => style,
    };
    (def.icon, style)
}

pub fn hero_look() -> (char, Style) {
    (HERO, ink(Hue::White).bold())
}

pub struct Map<'a> {
    pub port: Viewport,
    pub view: View<'a>,
}

impl Widget for Map<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { port, view } = self;
        let (state, data) = (view.state, &view.content.data);
        let (left, right) = (port.corner.x, port.corner.x + i32::from(area.width) - 1);
        for pos in area.positions().filter_map(|at| port.cell(at)) {
            tile_look(pos, view).into_iter().for_each(|look| port.put(buf, pos, look));
        }
        if view.animations.life(view.env) == Some(0) {
            let on_floor = view.animations.trail.iter().filter(|&&pos| tile_look(pos, view).is_none());
            on_floor.for_each(|&pos| port.put(buf, pos, ('·', ink(Hue::Grey))));
        }
        let centre = Pos::new(left + i32::from(area.width / 2), port.corner.y + i32::from(area.height / 2));
        let threats = state.level.covering_near(centre, u32::from(area.width + area.height) / 2 + 1, data);
        for pos in threats.flat_map(|(monster, _)| state.level.covered_by(monster, data)) {
            port.put(buf, pos, (tile_look(pos, view).map_or('.', |(glyph, _)| glyph), ink(Hue::Red)));
        }
        for y in port.corner.y..port.corner.y + i32::from(port.area.height) {
            for lying in state.level.loose.between(Pos::new(left, y), Pos::new(right, y)).iter().rev() {
                port.put(buf, lying.pos, item_look(lying, view));
            }
        }
        state.level.stashes.iter().for_each(|stash| port.put(buf, stash.pos, stash_look(stash)));
        for (at, monster) in
            state.level.monsters.iter().enumerate().filter(|(_, it)| port.place(it.pos).is_some())
        {
            let danger = Danger::of(&Encounter::new(state, at, data).forecast(&state.hero));
            port.put(buf, monster.pos, (data[monster.kind()].glyph, danger.mark(data[monster.kind()].hue)));
        }
        for follower in following::followers(state, data) {
            port.highlight(buf, state.level.monsters[follower].pos, Style::new().italic());
        }
        port.put(buf, state.hero.pos, hero_look());
        if let Some(hue) = view.animations.glow(view.env) {
            port.highlight(buf, state.hero.pos, ink(hue).reversed());
        }
    }
}

/// Flashes whoever was just struck, or shows the arrow.
pub fn draw_beat(buf: &mut Buffer, port: Viewport, beat: Beat, hero: Pos, foe: Option<Pos>) {
    match (beat.arrow, beat.struck, foe) {
        (Some((pos, dir)), ..) => {
            port.put(
                buf,
                pos,
                (if matches!(dir, Dir::Up | Dir::Down) { '|' } else { '-' }, ink(Hue::Yellow).bold()),
            );
        }
        (_, Some(Who::Hero), _) => port.highlight(buf, hero, ink(Hue::Red).reversed()),
        (_, Some(_), Some(foe)) => port.highlight(buf, foe, Style::new().reversed()),
        _ => {}
    }
}
