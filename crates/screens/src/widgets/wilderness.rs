//! The foraging screen: the countdown, the patch, the tally, and what to gather for.

use super::frames::{Rule, middle};
use super::map::{Map, Viewport};
use super::messages::Latest;
use super::meter::Meter;
use super::shelf;
use super::text::{Lines, first_that_fits, width_of, wrapped};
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
pub struct Clearing {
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

impl Clearing {
    pub fn of(patch: &PatchDef, view: View) -> Self {
        let (map_width, map_height, recipes) =
            (patch.width as u16, patch.height as u16, patch.recipes.len() as u16);
        let (fixed, table) = (map_height + recipes + CHROME, patch.grows.len().div_ceil(2) as u16 + 1);
        let table = if fixed + table < view.env.area.height { table } else { 0 };
        let side = if shelf::has_rivals(patch) { BONUS_WIDTH + 1 } else { 0 };
        let area = middle(
            view.env.area,
            (map_width + side).max(if side > 0 { 120 } else { 100 }),
            fixed + table + MESSAGE_ROWS + 2,
        );
        let message_rows = area.height.saturating_sub(fixed + table).min(MESSAGE_ROWS);
        let rows =
            [Length(1), Fill(1), Length(1), Length(table), Length(recipes), Length(message_rows), Length(1)];
        let [top, ground, rule, table, shelf, messages, hints] = area.layout(&Layout::vertical(rows));
        let columns = Layout::horizontal([Fill(1), Length(side.min(1)), Length(side.saturating_sub(1))]);
        let wide = if side > 0 { map_width + side } else { area.width };
        let ([map, _, beside], [clock, _, _]) =
            (middle(ground, wide, map_height).layout(&columns), middle(top, wide, 1).layout(&columns));
        let [table, under] = table.layout(&Layout::vertical([Fill(1), Length(table.height.min(1))]));
        let [left, right] = table.layout(&Layout::horizontal([Fill(1); 2]).spacing(2));
        // Its heading is in the row above the patch.
        let bonuses = Rect { y: beside.y.saturating_sub(1), height: beside.height + 1, ..beside };
        let port = Viewport::around(view.state.hero.pos, map, view);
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
        let rows = shelf::rows(patch, shows_effects, self.shelf.width.saturating_sub(2), view);
        let numbered = (1..).zip(rows).map(|(place, row)| {
            shelf::has_rivals(patch)
                .then(|| plain(format!("{place} ")))
                .into_iter()
                .chain(row)
                .collect::<Line>()
        });
        frame.render_widget(Lines::new(numbered), self.shelf);
        frame.render_widget(Latest::fresh(view.messages.latest()), self.messages);
    }

    fn draw_bonuses(self, frame: &mut Frame, patch: &PatchDef, view: View) {
        let mut lines = vec![faint("One bonus only:").into()];
        for bonus in &patch.bonuses {
            let (heading, powers) = shelf::rival(bonus, patch, view);
            // Every bonus lasts, and the column is narrow.
            let text = powers.content.trim_end_matches(", for good.").trim_end_matches('.');
            let rows = wrapped(&faint(text.to_owned()), BONUS_WIDTH)
                .into_iter()
                .chain(std::iter::repeat(Line::default()));
            lines.extend([heading].into_iter().chain(rows).take(BONUS_ROWS.into()));
        }
        frame.render_widget(Lines::new(lines), self.bonuses);
    }

    fn draw_basket(self, frame: &mut Frame, patch: &PatchDef, view: View) {
        let (data, [left, right, under]) = (&view.content.data, self.basket);
        let count = |kind| count_of(&view.state.hero.basket, kind);
        let errand = |kind: ItemId| travel::forage_walk(view.state, view.content, Goal::Item(kind));
        let errands: Vec<_> = patch.grows.iter().map(|&(kind, _)| errand(kind)).collect();
        if left.is_empty() {
            let tally = |(gap, has_names): (&'static str, bool)| -> Line {
                let entry =
                    |(digit, (&(kind, _), errand)): (usize, (&(ItemId, u32), &Option<ForageWalk>))| {
                        let [icon, named] = shelf::portion(kind, count(kind), data);
                        let portion = if has_names { named } else { plain(format!("{}x", count(kind))) };
                        let turns = errand.as_ref().map_or("-".into(), |it| it.turns.to_string());
                        [
                            plain(gap),
                            strong(format!("{digit} "), Hue::Yellow),
                            icon,
                            portion,
                            faint(format!(" ({turns})")),
                        ]
                    };
                (1..).zip(patch.grows.iter().zip(&errands)).flat_map(entry).skip(1).collect()
            };
            let wordings = [("   ", true), (" ", true), ("   ", false), (" ", false)].into_iter().map(tally);
            let tally = first_that_fits(wordings, self.rule.width.saturating_sub(6));
            return frame.render_widget(Rule { left: tally.spans, right: Vec::new() }, self.rule);
        }
        let rule = |title: &'static str| Rule { left: vec![plain(title)], right: Vec::new() };
        frame.render_widget(rule("Basket, and the turns to the nearest of each"), self.rule);
        frame.render_widget(rule("Shelf"), under);
        let rows = shelf::basket(patch, |_, kind| count(kind), data);
        let widest = rows.iter().map(width_of).max().unwrap_or(0);
        let is_roomy = widest + " 10 turns".len() as u16 <= left.width;
        let with_turns = |(row, errand): (Line<'static>, &Option<ForageWalk>)| {
            let gap = plain(" ".repeat((widest + 1 - width_of(&row)).into()));
            row + gap + turns(errand.as_ref(), is_roomy)
        };
        let mut rows: Vec<_> = rows.into_iter().zip(&errands).map(with_turns).collect();
        frame.render_widget(Lines::new(rows.split_off(rows.len().min(left.height.into()))), right);
        frame.render_widget(Lines::new(rows), left);
    }
}

fn turns(errand: Option<&ForageWalk>, is_roomy: bool) -> Span<'static> {
    match errand {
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
    let failing = view.failing.iter().map(|what| strong(format!("  {what}"), Hue::Red));
    // Seconds mean nothing while the clock waits for the player.
    let (left, also) = match view.env.settings.is_on(Setting::RealTime) {
        true => (format!("{seconds:>2} s left"), format!(" {:<9}", counted(turns, "turn"))),
        false => (format!("{:>9} left", counted(turns, "turn")), String::new()),
    };
    Meter {
        before: strong(format!("{}  ", patch.name), patch.hue) + strong(left, hue),
        after: [strong(also, hue)].into_iter().chain(failing).collect(),
        value: turns,
        most: patch.seconds * view.content.data.rules.turns_per_second,
        cells: if shelf::has_rivals(patch) { 14 } else { 30 },
        hue,
    }
}
