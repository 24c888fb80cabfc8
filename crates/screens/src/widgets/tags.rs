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

// A tag goes where the sum of these is least. Each counts for each cell.
const PENALTY_FOR_HIDING: usize = 10;
const PENALTY_FOR_TOUCHING_A_TAG: usize = 3;
/// The tag might be taken for that thing's.
const PENALTY_FOR_TOUCHING_A_THING: usize = 2;
const PENALTY_FOR_COVERING_THE_PATH: usize = 1;

/// Draws `labels`, and every monster's price if those are shown. They keep off `path` where they can.
pub fn draw(buf: &mut Buffer, port: Viewport, labels: Vec<(Pos, Span<'static>)>, path: &[Pos], view: View) {
    let mut tags: Vec<(Pos, Line)> = labels.into_iter().map(|(pos, label)| (pos, label.into())).collect();
    if view.env.shows_prices {
        add_prices(&mut tags, port, view);
    }
    let is_thing = |pos: Pos| pos == view.state.hero.pos || is_target(pos, view.state, &view.content.data);
    let mut tagged = BTreeSet::new();
    for (pos, tag) in tags.into_iter().filter(|&(pos, _)| port.place(pos).is_some()) {
        let width = i32::from(width_of(&tag));
        let cells = |start: Pos| (0..width).map(move |right| Pos::new(start.x + right, start.y));
        let penalty = |&start: &Pos| {
            let hidden = cells(start).filter(|&cell| is_thing(cell) || tagged.contains(&cell)).count();
            let ends = [Pos::new(start.x - 1, start.y), Pos::new(start.x + width, start.y)];
            let tags_touched = ends.iter().filter(|end| tagged.contains(*end)).count();
            let things_touched =
                cells(start).flat_map(Pos::neighbours).filter(|&it| it != pos && is_thing(it)).count();
            let on_path = cells(start).filter(|cell| path.contains(cell)).count();
            PENALTY_FOR_HIDING * hidden
                + PENALTY_FOR_TOUCHING_A_TAG * tags_touched
                + PENALTY_FOR_TOUCHING_A_THING * things_touched
                + PENALTY_FOR_COVERING_THE_PATH * on_path
        };
        let offsets = [(1, 0), (-width, 0), (0, -1), (0, 1), (1 - width, -1), (1 - width, 1)];
        let starts = offsets.into_iter().map(|(right, down)| Pos::new(pos.x + right, pos.y + down));
        let in_view = starts.filter(|&start| cells(start).all(|cell| port.place(cell).is_some()));
        let Some(start) = in_view.min_by_key(penalty) else { continue };
        let Some(at) = port.place(start) else { continue };
        tagged.extend(cells(start));
        for place in cells(start).filter_map(|cell| port.place(cell)) {
            buf[place].reset();
        }
        buf.set_line(at.x, at.y, &tag, width as u16);
    }
}

/// The price of each monster in view, after its label if it has one.
fn add_prices(tags: &mut Vec<(Pos, Line<'static>)>, port: Viewport, view: View) {
    let state = view.state;
    let data = &view.content.data;
    for (at, monster) in state.level.monsters.iter().enumerate() {
        if port.place(monster.pos).is_none() {
            continue;
        }
        let price = forecasts::price(&state.hero, &Encounter::new(state, at, data), data);
        match tags.iter_mut().find(|(pos, _)| *pos == monster.pos) {
            Some((_, tag)) => tag.push_span(price),
            None => tags.push((monster.pos, price.into())),
        }
    }
}
