//! Beside a Descent's map: what each kind of monster on it would cost now, and what its springs hold.

use super::text::{Lines, fitted, width_of};
use super::{forecasts, prices};
use crate::content::defs::look::Hue;
use crate::game::forecast::{Encounter, Forecast};
use crate::ui::presenter::View;
use crate::ui::style::{faint, plain, strong, tint};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

/// What the widest level leaves of the smallest screen, and what no name needs more than.
pub const LEAST_WIDTH: u16 = 18;
pub const MOST_WIDTH: u16 = 24;

pub struct Roster<'a>(pub View<'a>);

fn price(forecast: &Forecast) -> Span<'static> {
    let lost = forecast.hp_before - forecast.lowest_hp;
    match forecast {
        _ if forecast.is_futile => tint("never", Hue::Orange),
        _ if forecast.is_fatal() => strong("fatal", Hue::Red),
        Forecast { levels_up: true, .. } => strong(format!("↑{lost}"), Hue::Yellow),
        _ => tint(lost.to_string(), if lost * 2 > forecast.hp_before { Hue::Orange } else { Hue::Lime }),
    }
}

/// The name gives way to the figure at the right.
fn row(glyph: Span<'static>, name: &str, figure: Span<'static>, width: u16) -> Line<'static> {
    let room = width.saturating_sub(width_of(&figure.clone().into()));
    let left = fitted(glyph + plain(name.to_owned()), room.saturating_sub(1));
    let gap = " ".repeat(room.saturating_sub(width_of(&left)).into());
    left + plain(gap) + figure
}

impl Widget for Roster<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (state, data) = (self.0.state, &self.0.content.data);
        // The nearest of each kind stands for it, in an order that no step changes.
        let mut monsters = forecasts::worth_weighing(state, data);
        let kind = |at: usize| state.level.monsters[at].kind();
        monsters.sort_by_key(|&at| (!data[kind(at)].is_boss, &data[kind(at)].name));
        monsters.dedup_by_key(|at| kind(*at));
        let monster = |at: usize| {
            let price = price(&Encounter::new(state, at, data).forecast(&state.hero));
            row(forecasts::glyph(&state.level.monsters[at], data), &data[kind(at)].name, price, area.width)
        };
        let springs = state.level.fixtures.values().filter(|it| prices::is_healing(&data[it.def]));
        let springs: Vec<_> = springs
            .filter_map(|it| {
                let (def, left) = (&data[it.def], tint(format!("×{}", it.uses_left?), Hue::Cyan));
                Some(row(strong(format!("{} ", def.icon), def.hue), &def.name, left, area.width))
            })
            .collect();
        let has_room = monsters.len() + springs.len() < area.height.into();
        let heading = (has_room && !monsters.is_empty()).then(|| faint("HP lost in a fight").into());
        let mut lines: Vec<_> = heading.into_iter().chain(monsters.into_iter().map(monster)).collect();
        lines.extend((lines.len() + springs.len() < area.height.into()).then(Line::default));
        Lines::new(lines.into_iter().chain(springs)).render(area, buf);
    }
}
