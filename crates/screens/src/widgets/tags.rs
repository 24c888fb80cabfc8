//! Short texts on the map, each beside the thing that it speaks of.

use super::forecasts;
use super::map::Viewport;
use super::text::width_of;
use crate::presenter::View;
use engine::base::position::Pos;
use engine::game::forecast::Encounter;
use engine::game::travel::targets::is_target;
use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};
use std::collections::BTreeSet;

/// What it weighs to hide a thing or another tag, against standing next to one that the tag might be taken for.
const HIDES: usize = 10;

/// Draws `labels`, and every monster's price if those are shown. They keep off `path` where they can.
pub fn draw(buf: &mut Buffer, port: Viewport, labels: Vec<(Pos, Span<'static>)>, path: &[Pos], view: View) {
    let (state, data, mut tagged) = (view.state, &view.content.data, BTreeSet::new());
    let mut tags: Vec<(Pos, Line)> = labels.into_iter().map(|(pos, label)| (pos, label.into())).collect();
    let monsters = state.level.monsters.iter().enumerate().filter(|_| view.env.shows_prices);
    for (at, monster) in monsters.filter(|(_, it)| port.place(it.pos).is_some()) {
        let price = forecasts::price(&state.hero, &Encounter::new(state, at, data), data);
        match tags.iter_mut().find(|(pos, _)| *pos == monster.pos) {
            Some((_, tag)) => tag.push_span(price),
            None => tags.push((monster.pos, price.into())),
        }
    }
    let is_thing = |pos: Pos| pos == state.hero.pos || is_target(pos, state, data);
    for (pos, tag) in tags.into_iter().filter(|&(pos, _)| port.place(pos).is_some()) {
        let width = i32::from(width_of(&tag));
        let cells = |start: Pos| (0..width).map(move |right| Pos::new(start.x + right, start.y));
        let weight = |&start: &Pos| {
            let hidden = cells(start).filter(|&cell| is_thing(cell) || tagged.contains(&cell)).count();
            let ends = [Pos::new(start.x - 1, start.y), Pos::new(start.x + width, start.y)];
            let run_on = ends.iter().filter(|end| tagged.contains(*end)).count();
            let near = cells(start).flat_map(Pos::neighbours).filter(|&it| it != pos && is_thing(it)).count();
            HIDES * hidden + 3 * run_on + 2 * near + cells(start).filter(|cell| path.contains(cell)).count()
        };
        let starts = [(1, 0), (-width, 0), (0, -1), (0, 1), (1 - width, -1), (1 - width, 1)];
        let starts = starts.into_iter().map(|(right, down)| Pos::new(pos.x + right, pos.y + down));
        let best =
            starts.filter(|&start| cells(start).all(|cell| port.place(cell).is_some())).min_by_key(weight);
        if let Some((start, at)) = best.and_then(|start| Some((start, port.place(start)?))) {
            tagged.extend(cells(start));
            cells(start).filter_map(|cell| port.place(cell)).for_each(|at| buf[at].reset());
            buf.set_line(at.x, at.y, &tag, width as u16);
        }
    }
}
