//! The foraging screen: the countdown, the patch, the tally, and what to gather for.

use super::map::{self, Viewport};
use super::{cauldron, field};
use crate::content::defs::brewing::PatchDef;
use crate::content::defs::look::Hue;
use crate::game::item::count_of;
use crate::game::state::Phase;
use crate::ui::canvas::{Canvas, bar, first_rows, last_rows, middle, skip_rows, without_last_rows};
use crate::ui::show::View;
use crate::ui::theme::{plain, strong};
use ratatui::layout::Rect;

/// Seconds from which the countdown is red.
const HURRY: u32 = 5;
const MESSAGE_ROWS: u16 = 3;

/// Returns the frame, whose last row is for the hints.
pub fn draw(canvas: &mut Canvas, patch: &PatchDef, view: View) -> Rect {
    let (state, data) = (view.state, &view.content.data);
    let (map_width, map_height, recipes) =
        (patch.width as u16, patch.height as u16, patch.recipes.len() as u16);
    let frame = middle(view.env.area, map_width.max(100), map_height + recipes + MESSAGE_ROWS + 5);
    let message_rows = frame.height.saturating_sub(map_height + recipes + 3).min(MESSAGE_ROWS);
    let below = last_rows(frame, recipes + message_rows + 2);

    let Phase::Forage { turns_left } = state.phase else { return frame };
    let seconds = state.seconds_left(view.content).unwrap_or(0);
    let hue = if seconds <= HURRY { Hue::Red } else { patch.hue };
    let mut clock =
        vec![strong(format!("{}  ", patch.name), patch.hue), strong(format!("{seconds:>2} s left "), hue)];
    clock.extend(bar(turns_left, patch.seconds * data.rules.turns_per_second, 30, hue));
    clock.extend(view.failing.map(|what| strong(format!("  {what}"), Hue::Red)));
    canvas.centred(frame, 0, clock);

    let room = skip_rows(without_last_rows(frame, below.height), 1);
    map::draw(canvas, Viewport::around(state.hero.pos, room, view), view);

    let tally = patch.grows.iter().enumerate().flat_map(|(index, &(kind, _))| {
        let gap = plain(if index > 0 { "   " } else { "" });
        [gap].into_iter().chain(cauldron::portion(kind, count_of(&state.hero.basket, kind), data))
    });
    canvas.rule(below, tally.collect(), Vec::new());
    let shelf = patch.recipes.iter().map(|&recipe| cauldron::clue(recipe, view));
    canvas.lines(first_rows(skip_rows(below, 1), recipes), shelf);
    field::messages(canvas, first_rows(skip_rows(below, 1 + recipes), message_rows), view.show.latest(), 0);
    frame
}
