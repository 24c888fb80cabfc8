//! The dungeon screen: the map, the status lines under it, and the attack panel.

use super::frames::{Rule, middle};
use super::map::{self, Map, Viewport};
use super::messages::{self, Latest};
use super::meter::Meter;
use super::status::Status;
use super::text::{Lines, folded, shortened, trimmed};
use super::{briefing, forecasts, plan, prices, side, status};
use crate::animation::attack::{AttackAnimation, Beat};
use crate::app::SMALLEST;
use crate::input::keymap::Action;
use crate::planning::Plan;
use crate::presenter::View;
use crate::style::{ink, plain, strong};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::game::actor::Actor;
use engine::game::forecast::Encounter;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use std::ops::RangeInclusive;

const LEAST_PANEL: u16 = 5;
const MOST_PANEL: u16 = 14;
/// The status lines, the panel's rule and the hints.
const CHROME: u16 = status::ROWS + 2;
/// Rows of the panel that forecasts leave to messages.
const LEAST_MESSAGES: u16 = 2;
const MOST_NEWS: usize = 4;

/// Between the map and the side panel.
const WIDEST_GAP: u16 = 4;
/// What a Descent's level leaves of the smallest screen, and what the whole bestiary needs.
const SIDE_WIDTH: RangeInclusive<u16> = 18..=72;
const LEAST_SIDE_ROWS: u16 = 13;
/// With so much room beside the status lines, the ledger has a column of the screen's whole height.
const LEAST_COLUMN: u16 = 36;
const WIDEST_COLUMN: u16 = 96;
/// From this width on the map is drawn twice as wide, if that leaves so much beside it.
const LEAST_TO_ZOOM: u16 = 160;
const ZOOMED_SIDE: u16 = 56;

/// Where each part of the screen is.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub port: Viewport,
    focus: Pos,
    /// Beside the map, where there is room.
    pub side: Option<Rect>,
    status: Rect,
    rule: Rect,
    pub panel: Rect,
    pub hints: Rect,
}

impl Field {
    /// The map gets the room that it needs first, and the panel what is left.
    pub fn around(focus: Pos, view: View) -> Self {
        let (screen, tiles) = (view.env.area, &view.state.level.tiles);
        let (map_width, map_height) = (tiles.width() as u16, tiles.height() as u16);
        let has_ledger = side::has_ledger(view);
        let zoom = if has_ledger && screen.width >= (2 * map_width + ZOOMED_SIDE).max(LEAST_TO_ZOOM) {
            2
        } else {
            1
        };
        let map_width = zoom * map_width;
        let own_width = map_width.max(SMALLEST.width);
        let has_column = has_ledger && screen.width > own_width + LEAST_COLUMN;
        let page = view.env.page();
        let width = if has_column {
            own_width + WIDEST_GAP + WIDEST_COLUMN
        } else {
            map_width + WIDEST_GAP + SIDE_WIDTH.end()
        };
        let area = middle(screen, page.width.max(width), page.height.max(map_height + CHROME + MOST_PANEL));
        let [mut own, hints] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        let mut side = None;
        if has_column {
            let gap = ((area.width - own_width - LEAST_COLUMN) / 4).clamp(1, WIDEST_GAP);
            let [left, right] = own.layout(&Layout::horizontal([Length(own_width), Fill(1)]).spacing(gap));
            (own, side) = (left, Some(right));
        }
        let spare = area.height.saturating_sub(CHROME + map_height);
        // Where the ledger stands beside the map alone, the two have more use for rows than the panel.
        let for_the_map = if has_ledger && !has_column { spare / 2 } else { spare / 5 };
        let panel_rows = (spare - for_the_map).clamp(LEAST_PANEL, MOST_PANEL);
        let rows = Layout::vertical([Fill(1), Length(status::ROWS), Length(1), Length(panel_rows)]);
        let [mut map, status, rule, panel] = own.layout(&rows);
        let room = map.width.saturating_sub(map_width + 1);
        if !has_column && room >= *SIDE_WIDTH.start() {
            let gap = (1 + (room - SIDE_WIDTH.start()) / 8).min(WIDEST_GAP);
            let side_width = (room + 1 - gap).min(*SIDE_WIDTH.end());
            let height = if has_ledger { map.height } else { map_height.max(LEAST_SIDE_ROWS) };
            let both = middle(map, map_width + gap + side_width, height);
            let [left, right] = both.layout(&Layout::horizontal([Fill(1), Length(side_width)]).spacing(gap));
            (map, side) = (left, Some(right));
        }
        Self { port: Viewport::around(focus, map, zoom, view), focus, side, status, rule, panel, hints }
    }

    /// The prize whose row of the ledger is there.
    pub fn row_at(self, at: Position, view: View) -> Option<Pos> {
        let area = self.side.filter(|area| area.contains(at))?;
        side::rows(area, self.focus, view).get(usize::from(at.y - area.y))?.1
    }

    /// The cell that is there on the map, or in the ledger.
    pub fn pointed_at(self, at: Position, view: View) -> Option<Pos> {
        self.port.cell(at).or_else(|| self.row_at(at, view))
    }

    pub fn of(view: View) -> Self {
        Self::around(view.state.hero.pos, view)
    }

    /// All but the contents of the panel and the hints.
    pub fn draw(self, frame: &mut Frame, title: Span<'static>, view: View) {
        self.draw_with_hp(frame, title, view.state.hero.hp, view);
    }

    fn draw_with_hp(self, frame: &mut Frame, title: Span<'static>, hp: u32, view: View) {
        frame.render_widget(Map { port: self.port, view }, self.port.area);
        if let Some(area) = self.side {
            let rows = side::rows(area, self.focus, view).into_iter().map(|(line, _)| line);
            frame.render_widget(Lines::new(rows), area);
        }
        frame.render_widget(Status { hp, view }, self.status);
        let mut left = vec![title];
        if view.plan.is_some() {
            left.splice(..0, [Span::styled(" PLAN ", ink(Hue::Cyan).bold().reversed()), plain(" ")]);
        }
        let taken: usize = left.iter().map(Span::width).sum();
        let buffs = status::buffs(view, self.rule.width.saturating_sub(taken as u16 + 9));
        frame.render_widget(Rule { left, right: buffs.spans }, self.rule);
        self.port.rest_cursor(frame, self.focus);
    }

    /// With forecasts above the messages.
    pub fn draw_plain(self, frame: &mut Frame, view: View) {
        if let Some(plan) = view.plan {
            return self.draw_plan(frame, plan, view);
        }
        let data = &view.content.data;
        // One pass over a crowded level serves all the forecasts.
        let state = &view.state.wide_excerpt(view.state.hero.pos, forecasts::NEARBY, data);
        let width = self.panel.width;
        let room = usize::from(self.panel.height) - self.rows_for_messages(view);
        let next_keys = prices::around_hero(View { state, ..view });
        let heading = if next_keys.is_empty() { "If you attack" } else { "What it costs" };
        // What the next key costs is told whole, even if that leaves the messages one row.
        let mut lines = if view.is_doomed { doom() } else { Vec::new() };
        lines.extend(within_rows(next_keys, width, usize::from(self.panel.height) - 1 - lines.len()));
        let mut near = forecasts::nearby(state, data);
        near.retain(|&at| !prices::is_listed(state.level.monsters[at].pos, view));
        let mut fights = 0;
        for &at in &near {
            let line = forecasts::line(&state.hero, &Encounter::new(state, at, data), data);
            let rows = folded(trimmed(line, width), width);
            if lines.len() + rows.len() > room {
                break;
            }
            lines.extend(rows);
            fights += 1;
        }
        let title = match (lines.len(), near.len() - fights) {
            _ if view.is_doomed => "No way on".into(),
            (0, _) => "Messages".into(),
            (_, 0) => heading.into(),
            (_, more) => format!("{heading} (+{more} more)"),
        };
        self.draw_over_messages(frame, title, lines, view);
    }

    fn draw_plan(self, frame: &mut Frame, plan: &Plan, view: View) {
        self.draw(frame, plain("Nothing is paid yet. The screen shows where it leads"), view);
        let news = view.messages.news();
        let [above, below] =
            self.panel.layout(&Layout::vertical([Fill(1), Length(news.len().min(1) as u16)]));
        frame.render_widget(Lines::new(plan::rows(plan, above.width, above.height, view)), above);
        frame.render_widget(Latest::fresh(news), below);
    }

    /// Where the side panel has the same prices as the forecasts, those give way to what has just been said.
    fn rows_for_messages(self, view: View) -> usize {
        if self.side.is_none() {
            return LEAST_MESSAGES.into();
        }
        let news = view.messages.news().iter().rev().take(self.panel.height.into());
        let rows: usize = news.map(|message| messages::lines(message, true, self.panel.width).len()).sum();
        rows.clamp(LEAST_MESSAGES.into(), MOST_NEWS)
    }

    /// With the bosses and the class above the messages.
    pub fn draw_briefing(self, frame: &mut Frame, view: View) {
        let lines = briefing::in_brief(view, self.panel.width, usize::from(self.panel.height) - 1);
        let key = view.env.keys().label(Action::Briefing);
        let title = match view.content.about.medals {
            Some(_) => format!("The goal ({key} shows it again)"),
            None => format!("What lies ahead ({key} tells more)"),
        };
        self.draw_over_messages(frame, title, lines, view);
    }

    pub fn draw_over_messages(self, frame: &mut Frame, title: String, lines: Vec<Line>, view: View) {
        let shown = lines.len();
        self.draw(frame, plain(title), view);
        let has_gap = shown > 0 && self.panel.height > shown as u16 + 2 * LEAST_MESSAGES;
        let gap = u16::from(has_gap);
        let [above, below] = self.panel.layout(&Layout::vertical([Length(shown as u16 + gap), Fill(1)]));
        frame.render_widget(Lines::new(lines), above);
        frame.render_widget(
            Latest { messages: &view.messages.all, fresh_from: view.messages.fresh_from },
            below,
        );
    }

    /// One frame of a fight or of an arrow's flight.
    pub fn draw_attack(frame: &mut Frame, (attack, beat): (&AttackAnimation, Beat), view: View) -> Self {
        let view = View { state: &attack.before, ..view };
        let field = Self::of(view);
        let hero = &attack.before.hero;
        let data = &view.content.data;
        field.draw_with_hp(frame, strong("Attack", Hue::Red), beat.hero_hp, view);
        map::draw_beat(
            frame.buffer_mut(),
            field.port,
            beat,
            hero.pos,
            attack.foe.as_ref().map(|foe| foe.pos),
        );
        let [bars, below] =
            field.panel.layout(&Layout::vertical([Length(attack.foe.is_some().into()), Fill(1)]));
        if let Some(foe) = &attack.foe {
            let meter = |name: String, actor: &Actor, hp: u32| Meter {
                before: strong(name, Hue::White).into(),
                after: plain(format!(" {hp:>3}/{}", actor.max_hp(data))).into(),
                value: hp,
                most: actor.max_hp(data),
                cells: 16,
                hue: status::health_hue(hp, actor.max_hp(data)),
            };
            let mine = meter("You".into(), hero, beat.hero_hp);
            let [left, right] = bars.layout(&Layout::horizontal([Length(mine.width()), Fill(1)]).spacing(5));
            frame.render_widget(mine, left);
            frame.render_widget(meter(data[foe.kind()].name.clone(), foe, beat.foe_hp), right);
        }
        let told = &view.messages.all[..beat.told.min(view.messages.all.len())];
        frame.render_widget(Latest { messages: told, fresh_from: view.messages.fresh_from }, below);
        field
    }
}

/// It asks nothing, so that no key is lost to it.
fn doom() -> Vec<Line<'static>> {
    let offer = plain(": the review, or practice from where it could be won. Or play on.");
    vec![
        strong("This level cannot be left alive. That is proven.", Hue::Red).into(),
        strong("Enter", Hue::Yellow) + offer,
    ]
}

/// The lines folded whole if they then fit in `most` rows; or else without their faint ends; or else one row each.
fn within_rows(lines: Vec<Line<'static>>, width: u16, most: usize) -> Vec<Line<'static>> {
    let whole: Vec<_> = lines.iter().flat_map(|line| folded(line.clone(), width)).collect();
    if whole.len() <= most {
        return whole;
    }
    let brief: Vec<_> = lines.iter().flat_map(|line| folded(trimmed(line.clone(), width), width)).collect();
    if brief.len() <= most {
        return brief;
    }
    lines.into_iter().map(|line| shortened(line, width)).collect()
}
