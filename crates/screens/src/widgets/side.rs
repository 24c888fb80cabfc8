//! What stands beside the map: the ledger and the table of monsters, or whichever of them there is room for.

use super::hints::{Hint, hint};
use super::{bestiary, ledger, prizes};
use crate::input::keymap::Action;
use crate::presenter::View;
use crate::style::faint;
use engine::base::position::Pos;
use ratatui::layout::Rect;
use ratatui::text::Line;

/// With fewer rows left under the ledger, the monsters take turns with it.
const LEAST_FOR_MONSTERS: usize = 8;

pub fn has_ledger(view: View) -> bool {
    view.content.data.edition.has_map_features
}

fn has_room_for_both(area: Rect, view: View) -> bool {
    let monsters = view.state.level.monsters.len().min(LEAST_FOR_MONSTERS - 2) + 2;
    prizes::all(view).len() + 1 + monsters <= area.height.into()
}

pub fn takes_turns(side: Option<Rect>, view: View) -> bool {
    has_ledger(view) && side.is_some_and(|area| !has_room_for_both(area, view))
}

/// The one that is hidden while they take turns.
pub fn other_table(view: View) -> &'static str {
    if view.env.shows_ledger { "monsters" } else { "ledger" }
}

pub fn hint_to_swap(side: Option<Rect>, view: View) -> Option<Hint> {
    let key = view.env.keys().key(Action::Ledger)?;
    takes_turns(side, view).then(|| hint(key, other_table(view)))
}

/// Each with the cell that a click on it chooses. The ledger turns to the page that has `focus`.
pub fn rows(area: Rect, focus: Pos, view: View) -> Vec<(Line<'static>, Option<Pos>)> {
    let mut rows = Vec::new();
    let has_both = has_ledger(view) && has_room_for_both(area, view);
    if has_both || has_ledger(view) && view.env.shows_ledger {
        rows = page(area, focus, view);
        if !has_both {
            return rows;
        }
        rows.push((Line::default(), None));
    }
    let monsters = bestiary::side_panel(view, area.width, area.height - rows.len() as u16, !has_both);
    rows.extend(monsters.into_iter().map(|line| (line, None)));
    rows
}

fn page(area: Rect, focus: Pos, view: View) -> Vec<(Line<'static>, Option<Pos>)> {
    let prizes = prizes::all(view);
    let chosen = prizes.iter().position(|prize| prize.pos == focus && focus != view.state.hero.pos);
    let mut lines = ledger::rows(&prizes, &view.labels(), chosen.map(|_| focus), area.width);
    let room = usize::from(area.height).saturating_sub(1).max(2);
    let on_a_page = if prizes.len() <= room { room } else { room - 1 };
    let first = chosen.unwrap_or(0) / on_a_page * on_a_page;
    let mut rows = vec![(lines.remove(0), None)];
    rows.extend(
        lines.into_iter().zip(&prizes).skip(first).take(on_a_page).map(|(line, it)| (line, Some(it.pos))),
    );
    if prizes.len() > on_a_page {
        let next = prizes.get(first + on_a_page).unwrap_or(&prizes[0]);
        let hidden = prizes.len() + 1 - rows.len();
        rows.push((faint(format!("+{hidden} more: ↑↓")).into(), Some(next.pos)));
    }
    rows
}
