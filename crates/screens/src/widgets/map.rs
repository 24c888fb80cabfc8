//! The map, and the part of it that is in view.

use super::frames::middle;
use crate::animation::attack::Beat;
use crate::presenter::View;
use crate::scenery::ground::{FLOOR, VOID, grain};
use crate::scenery::picture::Life;
use crate::scenery::window::Window;
use crate::style::{ink, wash};
use engine::base::position::{Dir, Pos};
use engine::content::defs::look::Hue;
use engine::game::actor::Who;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

/// A coin or a ripple catches the light in one of so many frames.
const GLINT_EVERY: u32 = 7;

/// On a map that is drawn twice as wide, these fill their cell.
const FILLING: [char; 4] = ['#', '-', '~', '▒'];

/// Which cells of the map lie where on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub area: Rect,
    /// With the margin that nothing else draws on.
    pub room: Rect,
    corner: Pos,
    /// How many columns a cell takes.
    zoom: u16,
}

impl Viewport {
    /// Keeps `focus` in view. It jumps rather than creeps, so that most steps redraw two cells.
    pub fn around(focus: Pos, room: Rect, zoom: u16, view: View) -> Self {
        let tiles = &view.state.level.tiles;
        let area = middle(room, tiles.width() as u16 * zoom, tiles.height() as u16);
        let follow = |old: Option<i32>, focus: i32, shown: u16, whole: i32| {
            let shown = i32::from(shown);
            let margin = shown / 4;
            let kept = old.filter(|old| (old + margin..old + shown - margin).contains(&focus));
            kept.unwrap_or(focus - shown / 2).min(whole - shown).max(0)
        };
        let old = view.camera.get();
        let x = follow(old.map(|old| old.x), focus.x, area.width / zoom, tiles.width());
        let y = follow(old.map(|old| old.y), focus.y, area.height, tiles.height());
        view.camera.set(Some(Pos::new(x, y)));
        Self { area, room, corner: Pos::new(x, y), zoom }
    }

    /// For an area as large as the map.
    pub fn whole(area: Rect) -> Self {
        Self { area, room: area, corner: Pos::default(), zoom: 1 }
    }

    fn window(self) -> Window {
        Window {
            corner: self.corner,
            width: (self.area.width / self.zoom).into(),
            height: self.area.height.into(),
        }
    }

    pub fn place(self, pos: Pos) -> Option<Position> {
        let x = u16::try_from(pos.x - self.corner.x).ok()?.checked_mul(self.zoom)?;
        let y = u16::try_from(pos.y - self.corner.y).ok()?;
        (x < self.area.width && y < self.area.height).then(|| Position::new(self.area.x + x, self.area.y + y))
    }

    pub fn cell(self, at: Position) -> Option<Pos> {
        if !self.area.contains(at) {
            return None;
        }
        let right = i32::from((at.x - self.area.x) / self.zoom);
        let down = i32::from(at.y - self.area.y);
        Some(Pos::new(self.corner.x + right, self.corner.y + down))
    }

    pub fn shows_all(self, view: View) -> bool {
        let tiles = &view.state.level.tiles;
        i32::from(self.area.width / self.zoom) == tiles.width()
            && i32::from(self.area.height) == tiles.height()
    }

    /// Draws over a cell, and keeps its background.
    fn overlay(self, buf: &mut Buffer, pos: Pos, glyph: char, style: Style) {
        let Some(at) = self.place(pos) else { return };
        let Some(ground) = buf.cell(at).map(|cell| cell.bg) else { return };
        put(buf, at, (glyph, Style::new().bg(ground).patch(style)));
    }

    pub fn highlight(self, buf: &mut Buffer, pos: Pos, style: Style) {
        if let Some(at) = self.place(pos) {
            buf.set_style(Rect::new(at.x, at.y, self.zoom, 1), style);
        }
    }

    /// Screen readers and magnifiers follow the cursor.
    pub fn rest_cursor(self, frame: &mut Frame, pos: Pos) {
        if let Some(at) = self.place(pos) {
            frame.set_cursor_position(at);
        }
    }
}

pub fn put(buf: &mut Buffer, at: Position, (glyph, style): (char, Style)) {
    if let Some(cell) = buf.cell_mut(at) {
        cell.reset();
        cell.set_char(glyph).set_style(style);
    }
}

pub struct Map<'a> {
    pub port: Viewport,
    pub view: View<'a>,
}

impl Widget for Map<'_> {
    fn render(self, _: Rect, buf: &mut Buffer) {
        let Self { port, view } = self;
        let window = port.window();
        let env = view.env;
        let mut scenery = view.scenery();
        let picture = scenery.picture(window, env.theme(), view.state, view.content);
        for y in 0..port.area.height {
            for x in 0..port.area.width {
                let cell = Pos::new((x / port.zoom).into(), y.into());
                let Some((glyph, style)) = picture.cells.get(cell).filter(|it| it.0 != VOID.0) else {
                    continue;
                };
                let is_shown = x % port.zoom == 0 || FILLING.contains(&glyph);
                put(
                    buf,
                    Position::new(port.area.x + x, port.area.y + y),
                    (if is_shown { glyph } else { ' ' }, style),
                );
            }
        }
        let glyph_at = |pos: Pos| picture.cells.get(window.local(pos)).map(|(glyph, _)| glyph);

        // Life on the map changes only colour and attributes, never a glyph.
        if let Some(frame) = view.animations.life_since_waking(env) {
            for &(pos, life) in &picture.animated {
                let phase = frame + ((grain(pos) + 1.0) * 100.0) as u32;
                match life {
                    Life::Glints if phase.is_multiple_of(GLINT_EVERY) => {
                        port.highlight(buf, pos, ink(Hue::White))
                    }
                    Life::Bobs if phase % 4 < 2 => port.highlight(buf, pos, Style::new().underlined()),
                    Life::Glints | Life::Bobs => {}
                }
            }
        }
        if view.animations.life(env) == Some(0) {
            for &pos in &view.animations.trail {
                if glyph_at(pos) == Some(FLOOR) {
                    port.highlight(buf, pos, ink(Hue::White).bold());
                }
            }
        }
        for (effect, frame) in view.animations.effects(env.now) {
            for (pos, spark) in effect.sparks(frame) {
                if !view.state.tile(pos).is_ground() {
                    continue;
                }
                // A spark hides nothing that the next key may be about.
                match glyph_at(pos) {
                    Some(FLOOR) => {
                        port.overlay(buf, pos, spark, wash(effect.hue).patch(ink(effect.hue)).bold())
                    }
                    Some(' ') | None => {}
                    Some(_) if view.state.monster_at(pos).is_some() => {}
                    Some(_) => port.highlight(buf, pos, wash(effect.hue)),
                }
            }
        }
        if let Some(hue) = view.animations.glow(env) {
            port.highlight(buf, view.state.hero.pos, ink(hue).reversed());
        }
    }
}

/// Flashes whoever was just struck, or shows the arrow.
pub fn draw_beat(buf: &mut Buffer, port: Viewport, beat: Beat, hero: Pos, foe: Option<Pos>) {
    if let Some((pos, dir)) = beat.arrow {
        let glyph = if matches!(dir, Dir::Up | Dir::Down) { '|' } else { '-' };
        port.overlay(buf, pos, glyph, ink(Hue::Yellow).bold());
    } else if beat.struck == Some(Who::Hero) {
        port.highlight(buf, hero, ink(Hue::Red).reversed());
    } else if beat.struck.is_some()
        && let Some(foe) = foe
    {
        port.highlight(buf, foe, ink(Hue::White).reversed());
    }
}
