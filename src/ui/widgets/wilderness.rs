//! The foraging screen: the countdown, the patch, the tally, and what to gather for.

use super::cauldron;
use super::frames::{Rule, middle};
use super::map::{Map, Viewport};
use super::messages::Latest;
use super::meter::Meter;
use super::text::Lines;
use crate::content::defs::brewing::PatchDef;
use crate::content::defs::look::Hue;
use crate::game::item::count_of;
use crate::game::state::Phase;
use crate::ui::presenter::View;
use crate::ui::style::{plain, strong};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;

/// Seconds from which the countdown is red.
const HURRY: u32 = 5;
const MESSAGE_ROWS: u16 = 3;

/// Returns the row for the hints.
pub fn draw(frame: &mut Frame, patch: &PatchDef, view: View) -> Rect {
    let (state, data) = (view.state, &view.content.data);
    let (map_width, map_height, recipes) =
        (patch.width as u16, patch.height as u16, patch.recipes.len() as u16);
    let area = middle(view.env.area, map_width.max(100), map_height + recipes + MESSAGE_ROWS + 5);
    let message_rows = area.height.saturating_sub(map_height + recipes + 3).min(MESSAGE_ROWS);
    let rows =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(recipes), Length(message_rows), Length(1)]);
    let [top, map, rule, shelf, messages, hints] = area.layout(&rows);

    let clock = countdown(patch, view);
    let top = middle(top, clock.width(), 1);
    frame.render_widget(clock, top);
    let port = Viewport::around(state.hero.pos, map, view);
    frame.render_widget(Map { port, view }, port.area);
    port.rest_cursor(frame, state.hero.pos);
    let tally = patch.grows.iter().flat_map(|&(kind, _)| {
        [plain("   ")].into_iter().chain(cauldron::portion(kind, count_of(&state.hero.basket, kind), data))
    });
    frame.render_widget(Rule { left: tally.skip(1).collect(), right: Vec::new() }, rule);
    frame.render_widget(Lines::new(patch.recipes.iter().map(|&recipe| cauldron::clue(recipe, view))), shelf);
    frame.render_widget(Latest::fresh(view.messages.latest()), messages);
    hints
}

fn countdown(patch: &PatchDef, view: View) -> Meter {
    let seconds = view.state.seconds_left(view.content).unwrap_or(0);
    let hue = if seconds <= HURRY { Hue::Red } else { patch.hue };
    Meter {
        before: strong(format!("{}  ", patch.name), patch.hue) + strong(format!("{seconds:>2} s left"), hue),
        after: view.failing.iter().map(|what| strong(format!("  {what}"), Hue::Red)).collect(),
        value: if let Phase::Forage { turns_left } = view.state.phase { turns_left } else { 0 },
        most: patch.seconds * view.content.data.rules.turns_per_second,
        cells: 30,
        hue,
    }
}
