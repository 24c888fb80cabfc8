//! The dungeon screen: the map, the status lines under it, and the attack panel.

use super::map::{self, Viewport};
use super::{forecasts, status};
use crate::base::position::Pos;
use crate::content::defs::look::Hue;
use crate::game::actor::Actor;
use crate::ui::canvas::{Canvas, bar, first_rows, last_rows, middle, skip_rows, without_last_rows, wrapped};
use crate::ui::show::{Beat, Message, Reel, View};
use crate::ui::theme::{faint, plain, strong};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

const LEAST_PANEL: u16 = 5;
const MOST_PANEL: u16 = 14;
/// The status lines, the panel's rule and the hints.
const CHROME: u16 = status::ROWS + 2;
/// Rows of the panel that forecasts leave to messages.
const LEAST_MESSAGES: u16 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its last row is for the hints.
    pub frame: Rect,
    pub port: Viewport,
    status: Rect,
    rule: Rect,
    pub panel: Rect,
}

impl Field {
    /// The map gets the room that it needs first, and the panel what is left.
    pub fn around(focus: Pos, view: View) -> Self {
        let (screen, terrain) = (view.env.area, &view.state.terrain);
        let (map_width, map_height) = (terrain.width() as u16, terrain.height() as u16);
        let page = view.env.page();
        let frame =
            middle(screen, page.width.max(map_width), page.height.max(map_height + CHROME + MOST_PANEL));
        let spare = frame.height.saturating_sub(CHROME + map_height);
        let panel_rows = spare.saturating_sub(spare / 5).clamp(LEAST_PANEL, MOST_PANEL);
        let below = last_rows(frame, CHROME + panel_rows);
        let rule = skip_rows(below, status::ROWS);
        Self {
            frame,
            port: Viewport::around(focus, without_last_rows(frame, below.height), view),
            status: first_rows(below, status::ROWS),
            rule,
            panel: first_rows(skip_rows(rule, 1), panel_rows),
        }
    }

    pub fn of(view: View) -> Self {
        Self::around(view.state.hero.pos, view)
    }

    /// All but the contents of the panel.
    pub fn draw(self, canvas: &mut Canvas, title: Span<'static>, view: View) {
        self.draw_with_hp(canvas, title, view.state.hero.hp, view);
    }

    fn draw_with_hp(self, canvas: &mut Canvas, title: Span<'static>, hp: u32, view: View) {
        map::draw(canvas, self.port, view);
        status::draw(canvas, self.status, hp, view);
        let buffs = status::buffs(view, self.rule.width.saturating_sub(title.width() as u16 + 9));
        canvas.rule(self.rule, vec![title], buffs);
    }

    /// The whole screen, with forecasts above the messages.
    pub fn draw_plain(self, canvas: &mut Canvas, view: View) {
        let (state, data) = (view.state, &view.content.data);
        let near = forecasts::nearby(state);
        let shown = near.len().min(usize::from(self.panel.height - LEAST_MESSAGES));
        let title = match (shown, near.len() - shown) {
            (0, _) => "Messages".into(),
            (_, 0) => "If you attack".into(),
            (_, more) => format!("If you attack (+{more} more)"),
        };
        self.draw(canvas, plain(title), view);
        canvas.lines(
            self.panel,
            near[..shown].iter().map(|&at| forecasts::line(&state.hero, &state.monsters[at], data)),
        );
        let gap = u16::from(shown > 0 && self.panel.height > shown as u16 + 2 * LEAST_MESSAGES);
        messages(
            canvas,
            skip_rows(self.panel, shown as u16 + gap),
            &view.show.messages,
            view.show.fresh_from,
        );
    }
}

/// A fight or an arrow as it plays out over the state that it began in.
pub fn draw_reel(canvas: &mut Canvas, reel: &Reel, beat: Beat, view: View) -> Field {
    let view = View { state: &reel.before, ..view };
    let (field, hero, data) = (Field::of(view), &reel.before.hero, &view.content.data);
    field.draw_with_hp(canvas, strong("Attack", Hue::Red), beat.hero_hp, view);
    map::draw_beat(canvas, field.port, beat, hero.pos, reel.foe.as_ref().map(|foe| foe.pos));
    if let Some(foe) = &reel.foe {
        let side = |name: String, actor: &Actor, hp: u32| {
            let (max_hp, hue) = (actor.max_hp(data), status::health_hue(hp, actor.max_hp(data)));
            let [full, empty] = bar(hp, max_hp, 16, hue);
            [strong(name + " ", Hue::White), full, empty, plain(format!(" {hp:>3}/{max_hp}     "))]
        };
        let sides =
            [side("You".into(), hero, beat.hero_hp), side(data[foe.kind()].name.clone(), foe, beat.foe_hp)];
        canvas.line(field.panel, 0, sides.concat());
    }
    let told = &view.show.messages[..beat.told.min(view.show.messages.len())];
    messages(canvas, skip_rows(field.panel, reel.foe.is_some().into()), told, view.show.fresh_from);
    field
}

pub fn message_lines(message: &Message, is_fresh: bool, width: u16) -> Vec<Line<'static>> {
    let repeats = if message.repeats > 1 { format!(" (×{})", message.repeats) } else { String::new() };
    let text = format!("{}{repeats}", message.text.content);
    wrapped(&if is_fresh { Span::styled(text, message.text.style) } else { faint(text) }, width)
}

/// The latest messages that fit, oldest on top. Those before `fresh_from` are faint.
pub fn messages(canvas: &mut Canvas, area: Rect, messages: &[Message], fresh_from: usize) {
    let lines = |(index, message)| message_lines(message, index >= fresh_from, area.width).into_iter().rev();
    let latest: Vec<_> = messages.iter().enumerate().rev().flat_map(lines).take(area.height.into()).collect();
    canvas.lines(area, latest.into_iter().rev());
}
