//! Short texts on the map, each beside the thing that it speaks of. They cover only bare floor and walls.

use super::forecasts;
use super::map::Viewport;
use super::text::width_of;
use crate::presenter::View;
use crate::style::{ink, wash};
use engine::base::position::{Dir, Pos};
use engine::content::defs::look::Hue;
use engine::game::forecast::Encounter;
use engine::game::travel::targets::is_target;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};
use std::collections::BTreeSet;

// A tag goes where the sum of these is least. Each counts for each cell.
const PENALTY_FOR_A_WALL: usize = 1;
const PENALTY_FOR_FLOOR: usize = 2;
const PENALTY_FOR_THE_PATH: usize = 4;
const PENALTY_FOR_TOUCHING_A_TAG: usize = 4;

pub struct Tag {
    pub pos: Pos,
    pub label: Option<String>,
    /// Such as a price.
    pub text: Option<Span<'static>>,
}

impl Tag {
    /// A label has a pointer at its thing, so it cannot be taken for a monster even without colour.
    fn line(&self, side: Dir) -> Line<'static> {
        let label = self.label.as_ref().map(|label| match side {
            Dir::Right => format!("◂{label}"),
            Dir::Left => format!("{label}▸"),
            Dir::Up => format!("▾{label}"),
            Dir::Down => format!("▴{label}"),
        });
        let chip = |text| Span::styled(text, wash(Hue::Grey).patch(ink(Hue::White)));
        let mut spans: Vec<Span> = label.map(chip).into_iter().chain(self.text.clone()).collect();
        if side == Dir::Left {
            spans.reverse();
        }
        spans.into()
    }
}

/// The price of each monster in view.
pub fn prices(port: Viewport, view: View) -> Vec<Tag> {
    let (state, data) = (view.state, &view.content.data);
    let in_view =
        state.level.monsters.iter().enumerate().filter(|(_, monster)| port.place(monster.pos).is_some());
    let price = |at| forecasts::price(&state.hero, &Encounter::new(state, at, data), data);
    in_view.map(|(at, monster)| Tag { pos: monster.pos, label: None, text: Some(price(at)) }).collect()
}

/// These labels, and the prices if the player has asked for them.
pub fn in_play(labels: Vec<(String, Pos)>, port: Viewport, view: View) -> Vec<Tag> {
    let mut tags = if view.env.shows_prices { prices(port, view) } else { Vec::new() };
    for (label, pos) in labels {
        match tags.iter_mut().find(|tag| tag.pos == pos) {
            Some(tag) => tag.label = Some(label),
            None => tags.push(Tag { pos, label: Some(label), text: None }),
        }
    }
    tags
}

/// They keep off `path` where they can. One that has no room is left out.
pub fn draw(buf: &mut Buffer, port: Viewport, tags: Vec<Tag>, path: &[Pos], view: View) {
    let mut tagged: BTreeSet<Position> = BTreeSet::new();
    for tag in tags {
        let Some(at) = port.place(tag.pos) else { continue };
        let width = width_of(&tag.line(Dir::Right));
        let cells = |start: Position| (0..width).map(move |right| Position::new(start.x + right, start.y));
        let penalty_of_cell = |cell: Position| {
            if tagged.contains(&cell) || !port.room.contains(cell) {
                return None;
            }
            let Some(pos) = port.cell(cell) else { return Some(0) };
            let is_taken = port.place(pos) == Some(cell) && is_target(pos, view.state, &view.content.data);
            match buf[cell].symbol() {
                _ if is_taken => None,
                "." if path.contains(&pos) => Some(PENALTY_FOR_THE_PATH),
                "." => Some(PENALTY_FOR_FLOOR),
                "#" | "-" | "|" | "¡" if !view.state.level.terrain.contains_key(&pos) => {
                    Some(PENALTY_FOR_A_WALL)
                }
                " " => Some(0),
                _ => None,
            }
        };
        let placed = |(side, right, down): (Dir, i32, i32)| {
            let moved = |from: u16, by: i32| u16::try_from(i32::from(from) + by).ok();
            let start = Position::new(moved(at.x, right)?, moved(at.y, down)?);
            let ends = [start.x.saturating_sub(1), start.x + width].map(|x| Position::new(x, start.y));
            let touched = ends.iter().filter(|end| tagged.contains(end)).count();
            let covered: usize = cells(start).map(penalty_of_cell).sum::<Option<usize>>()?;
            Some((covered + PENALTY_FOR_TOUCHING_A_TAG * touched, side, start))
        };
        let back = -i32::from(width);
        let mut places = vec![(Dir::Right, 1, 0), (Dir::Left, back, 0), (Dir::Up, 0, -1), (Dir::Down, 0, 1)];
        if tag.label.is_none() {
            places.extend([(Dir::Up, back + 1, -1), (Dir::Down, back + 1, 1)]);
        }
        let best = places.into_iter().filter_map(placed).min_by_key(|&(penalty, ..)| penalty);
        let Some((_, side, start)) = best else { continue };
        for cell in cells(start) {
            tagged.insert(cell);
            buf[cell].reset();
        }
        buf.set_line(start.x, start.y, &tag.line(side), width);
    }
}
