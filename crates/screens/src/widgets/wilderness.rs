//! The foraging screen: the countdown, the patch, the tally, and what to gather for.

use super::frames::{Rule, middle};
use super::map::{Map, Viewport};
use super::messages::Latest;
use super::meter::Meter;
use super::shelf;
use super::text::{Lines, first_that_fits, joined, width_of, wrapped};
use crate::presenter::View;
use crate::settings::Setting;
use crate::style::{faint, plain, strong, tint};
use engine::base::text::counted;
use engine::content::defs::brewing::PatchDef;
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::look::Hue;
use engine::game::item::count_of;
use engine::game::state::Phase;
use engine::game::travel::{self, ForageWalk, Goal};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};

/// Seconds from which the countdown is red.
const HURRY: u32 = 5;
const MESSAGE_ROWS: u16 = 3;
/// The countdown, the rule under the patch and the hints.
const CHROME: u16 = 3;
const BONUS_WIDTH: u16 = 19;
const BONUS_ROWS: u16 = 3;

/// Where each part of the screen is.
#[derive(Clone, Copy)]
pub struct ForageLayout {
    clock: Rect,
    pub port: Viewport,
    /// Empty unless the bonuses exclude one another.
    bonuses: Rect,
    rule: Rect,
    /// The ingredients in two columns, and a rule. Without room for that they stand in the rule above.
    basket: [Rect; 3],
    shelf: Rect,
    messages: Rect,
    pub hints: Rect,
}

impl ForageLayout {
    pub fn of(patch: &PatchDef, view: View) -> Self {
        let map_width = patch.width as u16;
        let map_height = patch.height as u16;
        let recipes = patch.recipes.len() as u16;
        let fixed = map_height + recipes + CHROME;
        let table = patch.grows.len().div_ceil(2) as u16 + 1;
        let table = if fixed + table < view.env.area.height { table } else { 0 };
        let side = if shelf::has_exclusive_bonuses(patch) { BONUS_WIDTH + 1 } else { 0 };
        let least_width = if side > 0 { 120 } else { 100 };
        let area =
            middle(view.env.area, (map_width + side).max(least_width), fixed + table + MESSAGE_ROWS + 2);
        let message_rows = area.height.saturating_sub(fixed + table).min(MESSAGE_ROWS);
        let rows =
            [Length(1), Fill(1), Length(1), Length(table), Length(recipes), Length(message_rows), Length(1)];
        let [top, ground, rule, table, shelf, messages, hints] = area.layout(&Layout::vertical(rows));
        let columns = Layout::horizontal([Fill(1), Length(side.min(1)), Length(side.saturating_sub(1))]);
        let wide = if side > 0 { map_width + side } else { area.width };
        let [map, _, beside] = middle(ground, wide, map_height).layout(&columns);
        let [clock, _, _] = middle(top, wide, 1).layout(&columns);
        let [table, under] = table.layout(&Layout::vertical([Fill(1), Length(table.height.min(1))]));
        let [left, right] = table.layout(&Layout::horizontal([Fill(1); 2]).spacing(2));
        // Its heading is in the row above the patch.
        let bonuses = Rect { y: beside.y.saturating_sub(1), height: beside.height + 1, ..beside };
        let port = Viewport::around(view.state.hero.pos, map, 1, view);
        Self { clock, port, bonuses, rule, basket: [left, right, under], shelf, messages, hints }
    }

    /// The index of the ingredient that is listed there.
    pub fn ingredient(self, at: Position) -> Option<usize> {
        let (column, area) = self.basket[..2].iter().enumerate().find(|(_, area)| area.contains(at))?;
        Some(column * usize::from(area.height) + usize::from(at.y - area.y))
    }

    pub fn draw(self, frame: &mut Frame, patch: &PatchDef, shows_effects: bool, view: View) {
        let clock = countdown(patch, view);
        let top = middle(self.clock, clock.width(), 1);
        frame.render_widget(clock, top);
        frame.render_widget(Map { port: self.port, view }, self.port.area);
        self.port.rest_cursor(frame, view.state.hero.pos);
        self.draw_bonuses(frame, patch, view);
        self.draw_basket(frame, patch, view);
        let mut rows = shelf::rows(patch, shows_effects, self.shelf.width.saturating_sub(2), view);
        // The bonuses name recipes by their places.
        if shelf::has_exclusive_bonuses(patch) {
            for (place, row) in (1..).zip(&mut rows) {
                row.spans.insert(0, plain(format!("{place} ")));
            }
        }
        frame.render_widget(Lines::new(rows), self.shelf);
        frame.render_widget(Latest::fresh(view.messages.latest()), self.messages);
    }

    fn draw_bonuses(self, frame: &mut Frame, patch: &PatchDef, view: View) {
        let mut lines = vec![faint("One bonus only:").into()];
        for bonus in &patch.bonuses {
            let (heading, powers) = shelf::exclusive_bonus(bonus, patch, view);
            // Every bonus lasts, and the column is narrow.
            let text = powers.content.trim_end_matches(", for good.").trim_end_matches('.');
            let mut rows = vec![heading];
            rows.extend(wrapped(&faint(text.to_owned()), BONUS_WIDTH));
            rows.resize(BONUS_ROWS.into(), Line::default());
            lines.extend(rows);
        }
        frame.render_widget(Lines::new(lines), self.bonuses);
    }

    fn draw_basket(self, frame: &mut Frame, patch: &PatchDef, view: View) {
        let [left, right, under] = self.basket;
        let walk_to = |kind: ItemId| travel::forage_walk(view.state, view.content, Goal::Item(kind));
        let walks: Vec<_> = patch.grows.iter().map(|&(kind, _)| walk_to(kind)).collect();
        if left.is_empty() {
            let forms = [("   ", true), (" ", true), ("   ", false), (" ", false)];
            let wordings =
                forms.into_iter().map(|(gap, has_names)| joined(tally(patch, &walks, has_names, view), gap));
            let tally = first_that_fits(wordings, self.rule.width.saturating_sub(6));
            frame.render_widget(Rule { left: tally.spans, right: Vec::new() }, self.rule);
            return;
        }
        let rule = |title: &'static str| Rule { left: vec![plain(title)], right: Vec::new() };
        frame.render_widget(rule("Basket, and the turns to the nearest of each"), self.rule);
        frame.render_widget(rule("Shelf"), under);
        let count = |_, kind| count_of(&view.state.hero.basket, kind);
        let mut rows = shelf::basket(patch, count, &view.content.data);
        let widest = rows.iter().map(width_of).max().unwrap_or(0);
        let is_roomy = widest + " 10 turns".len() as u16 <= left.width;
        for (row, walk) in rows.iter_mut().zip(&walks) {
            row.push_span(plain(" ".repeat((widest + 1 - width_of(row)).into())));
            row.push_span(turns(walk.as_ref(), is_roomy));
        }
        let right_rows = rows.split_off(rows.len().min(left.height.into()));
        frame.render_widget(Lines::new(right_rows), right);
        frame.render_widget(Lines::new(rows), left);
    }
}

/// "1 o 7x Eggs (3)" for each ingredient: its digit, how many the hero has, and the turns to the nearest.
fn tally(patch: &PatchDef, walks: &[Option<ForageWalk>], has_names: bool, view: View) -> Vec<Line<'static>> {
    let mut entries = Vec::new();
    for (at, &(kind, _)) in patch.grows.iter().enumerate() {
        let count = count_of(&view.state.hero.basket, kind);
        let [icon, named] = shelf::portion(kind, count, &view.content.data);
        let portion = if has_names { named } else { plain(format!("{count}x")) };
        let turns = match &walks[at] {
            Some(walk) => format!(" ({})", walk.turns),
            None => " (-)".into(),
        };
        entries.push(strong(format!("{} ", at + 1), Hue::Yellow) + icon + portion + faint(turns));
    }
    entries
}

fn turns(walk: Option<&ForageWalk>, is_roomy: bool) -> Span<'static> {
    match walk {
        Some(ForageWalk { turns, is_in_time: true, .. }) if is_roomy => {
            plain(format!("{turns:>2} turn{}", if *turns == 1 { "" } else { "s" }))
        }
        Some(ForageWalk { turns, is_in_time: true, .. }) => plain(format!("{turns:>2}")),
        Some(_) => tint(if is_roomy { "too far" } else { "far" }, Hue::Orange),
        None => faint("none"),
    }
}

fn countdown(patch: &PatchDef, view: View) -> Meter {
    let seconds = view.state.seconds_left(view.content).unwrap_or(0);
    let turns = if let Phase::Forage { turns_left } = view.state.phase { turns_left } else { 0 };
    let hue = if seconds <= HURRY { Hue::Red } else { patch.hue };
    let mut before = Line::from(strong(format!("{}  ", patch.name), patch.hue));
    let mut after = Line::default();
    // Seconds mean nothing while the clock waits for the player.
    if view.env.settings.is_on(Setting::RealTime) {
        before.push_span(strong(format!("{seconds:>2} s left"), hue));
        after.push_span(strong(format!(" {:<9}", counted(turns, "turn")), hue));
    } else {
        before.push_span(strong(format!("{:>9} left", counted(turns, "turn")), hue));
    }
    if let Some(what) = view.failing {
        after.push_span(strong(format!("  {what}"), Hue::Red));
    }
    Meter {
        before,
        after,
        value: turns,
        most: patch.seconds * view.content.data.rules.turns_per_second,
        cells: if shelf::has_exclusive_bonuses(patch) { 14 } else { 30 },
        hue,
    }
}
