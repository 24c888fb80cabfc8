//! The inventory, with a preview of what the chosen item would change.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key};
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::bestiary::{Bestiary, LEGEND};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Selection};
use crate::widgets::messages::Latest;
use crate::widgets::table::side_by_side;
use crate::widgets::text::{Lines, wrapped};
use crate::widgets::{details, prices, status};
use engine::base::text::counted;
use engine::content::defs::item::ItemKind;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::game::actor::{Holding, Tag};
use engine::game::belt;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::refusal::Refusal;
use engine::game::state::State;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use ratatui::text::Line;

const MOST_ROWS: u16 = 20;
/// The stats, the news, the hints, two boxes' borders, and the least of the preview.
const OTHER_ROWS: u16 = 13;

#[derive(Default)]
pub struct Inventory {
    selection: Selection,
    /// A first click only chooses a row, so that nobody drinks what they meant to read about.
    clicked: Option<usize>,
}

struct Panes {
    stats: Rect,
    list: Rect,
    about: Rect,
    preview: Rect,
    news: Rect,
    hints: Rect,
}

impl Panes {
    /// The list takes the rows that it needs, and the preview the rest.
    fn of(view: View) -> Self {
        let area = middle(view.env.area, 110, 34);
        let needed = view.state.hero.holdings().count() as u16;
        let least = area.height / 4 + 1;
        let list_rows = needed.clamp(least, MOST_ROWS).min(area.height.saturating_sub(OTHER_ROWS));
        let rows = Layout::vertical([Length(1), Length(list_rows + 2), Fill(1), Length(1), Length(1)]);
        let [stats, boxes, preview, news, hints] = area.layout(&rows);
        let [list, about] = boxes.layout(&Layout::horizontal([Length(area.width / 2 + 5), Fill(1)]));
        Self { stats, list, about, preview, news, hints }
    }
}

/// The game after using an item with what happened, and what stands in the way of doing so now.
fn after_using(holding: Holding, view: View) -> (Option<(State, Vec<Event>)>, Option<Refusal>) {
    let tried = |mut state: State| {
        let mut events = Vec::new();
        belt::step_and_rearm(&mut state, view.content, Command::Use(holding), &mut events)
            .map(|()| (state, events))
    };
    match tried(view.state.clone()) {
        Ok(after) => (Some(after), None),
        Err(Refusal::Followed) => {
            let mut in_peace = view.state.clone();
            in_peace.level.monsters.clear();
            let among_monsters =
                |(after, events): (State, _)| (State { hero: after.hero, ..view.state.clone() }, events);
            (tried(in_peace).ok().map(among_monsters), Some(Refusal::Followed))
        }
        Err(refusal) => (None, Some(refusal)),
    }
}

/// A key for each of the hero's things: the first letter of its name that is still free. Potions choose first.
pub fn item_keys(view: View) -> Vec<Option<Key>> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let is_needed = |it: Action| it.scrolls() || matches!(it, Action::Drop | Action::Inventory);
    let mut free = view.env.keys().spare_letters(|it| !is_needed(it));
    let mut items: Vec<_> = hero.holdings().map(|(_, item)| item.def).enumerate().collect();
    items.sort_by_key(|&(_, def)| (data[def].kind != ItemKind::Consumable, def));
    let mut keys = vec![None; items.len()];
    for (row, def) in items {
        if free.is_empty() {
            break;
        }
        let own =
            data[def].name.chars().find_map(|letter| free.iter().position(|&key| key == Key::of(letter)));
        keys[row] = Some(free.remove(own.unwrap_or(0)));
    }
    keys
}

/// What using an item costs, and what each fight would cost before and after.
fn preview(holding: Holding, view: View, area: Rect) -> Vec<Line<'static>> {
    let (state, data) = (view.state, &view.content.data);
    let (after, obstacle) = after_using(holding, view);
    let obstacle = obstacle.and_then(|refusal| narrate::refusal(refusal, state, data, &view.env.keys()));
    let mut lines: Vec<Line> = Vec::new();
    if let Some(text) = obstacle {
        lines.push(tint(text, Hue::Orange).into());
    }
    let cost = prices::cost_of(Command::Use(holding), view);
    if !cost.is_empty() {
        lines.push([vec![plain("Using it: ")], cost].concat().into());
    }
    let bestiary = Bestiary::of(state, data);
    if bestiary.monsters.is_empty() {
        lines.push(faint("There is no monster here to weigh it against.").into());
        return lines;
    }
    let mut columns = vec![bestiary.costs(faint("now"), 0, &state.hero)];
    if let Some((after, events)) = &after {
        columns.push(bestiary.costs_after(faint("after"), 0, after, events));
    }
    let rows = usize::from(area.height).saturating_sub(lines.len());
    if bestiary.monsters.len() < rows {
        lines.extend(bestiary.with("", columns, area.width));
    } else {
        lines.extend(side_by_side(bestiary.with("", columns, area.width / 2 - 2), area.width / 2));
    }
    lines
}

/// Buffs that no worn item explains, those that end soonest first.
fn effects(view: View, width: u16) -> Vec<Line<'static>> {
    let data = &view.content.data;
    let buffs = view.state.hero.buffs.iter();
    let mut shown: Vec<_> = buffs
        .filter(|buff| buff.source.is_none_or(|it| it == Tag::LEVEL) || buff.turns_left.is_some())
        .collect();
    shown.sort_by_key(|buff| buff.turns_left.unwrap_or(u32::MAX));
    let mut lines = Vec::new();
    for buff in shown {
        let def = &data[buff.def];
        let time = buff
            .turns_left
            .map(|turns| format!(" ({})", counted(turns, "turn")))
            .unwrap_or_else(|| describe::duration(def));
        let text =
            format!("{}: {}{time}", data.origin_name(def.origin), describe::buff(def, buff.tier, data));
        lines.extend(wrapped(&tint(text, Hue::Cyan), width));
    }
    for &(stat, by) in view.state.hero.gains.iter() {
        lines.push(tint(format!("For good: {}", describe::addition(stat, by)), Hue::Cyan).into());
    }
    lines
}

impl Mode for Inventory {
    fn draw(&self, view: View, frame: &mut Frame) {
        let hero = &view.state.hero;
        let data = &view.content.data;
        let panes = Panes::of(view);
        status::draw_stats(frame, panes.stats, view);
        let title =
            format!("Inventory: pack {}/{}, {} gold", hero.pack.len(), data.rules.pack_places, hero.gold);
        frame.render_widget(Panel::new(title, Hue::Grey), panes.list);
        let mut rows = details::holding_rows(hero, data);
        for (row, key) in rows.iter_mut().zip(item_keys(view)) {
            let label = match key {
                Some(key) => format!("{key} "),
                None => "  ".into(),
            };
            row.spans.insert(0, strong(label, Hue::Yellow));
        }
        self.selection.draw(frame, inside(panes.list), rows, true);
        frame.render_widget(Panel::new("", Hue::Grey), panes.about);
        frame.render_widget(
            Panel::new("HP lost in a fight, now and after using it", Hue::Grey).footer(faint(LEGEND)),
            panes.preview,
        );
        let about = inside(panes.about);
        let changes = inside(panes.preview);
        let chosen = hero.holdings().nth(self.selection.at);
        let mut lines = match chosen {
            Some((_, item)) => details::item(item, data, about.width),
            None => vec![faint("You carry nothing yet.").into()],
        };
        let effects = effects(view, about.width);
        if !effects.is_empty() {
            lines.extend([Line::default(), faint("In effect").into()]);
            lines.extend(effects);
        }
        frame.render_widget(Lines::new(lines), about);
        let mut hints = vec![hint("Letter", "use it"), hint("↑↓", "choose")];
        if let Some((holding, item)) = chosen {
            frame.render_widget(Lines::new(preview(holding, view, changes)), changes);
            let verb = match (holding, data[item.def].kind) {
                (Holding::Worn(_), ItemKind::Weapon) => "wield",
                (Holding::Worn(_), _) => "take off, onto the floor",
                (_, ItemKind::Equipment) => "put on",
                _ => "use",
            };
            hints.push(hint(
                if self.clicked == Some(self.selection.at) { "Enter or click" } else { "Enter" },
                verb,
            ));
            if !data[item.def].is_ability {
                hints.push(hint(view.env.keys().label(Action::Drop), "drop"));
            }
        }
        frame.render_widget(Latest::fresh(view.messages.news()), panes.news);
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, panes.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        let drops = repeat.input.key().is_some_and(|key| view.env.keys().action(key) == Some(Action::Drop));
        !drops && list::only_browses(repeat.input, view.env)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let holdings: Vec<_> = session.state().hero.holdings().map(|(holding, _)| holding).collect();
        let view = session.view(env);
        let keyed = item_keys(view).into_iter().position(|key| key.map(Input::Key) == Some(input));
        if let Some(row) = keyed {
            session.attempt(Command::Use(holdings[row]), env);
            return Next::Close;
        }
        let is_chosen = self.selection.handle(input, inside(Panes::of(view).list), holdings.len(), env);
        let is_click = is_chosen && input != Input::Key(Key::Enter);
        if is_click && self.clicked != Some(self.selection.at) {
            self.clicked = Some(self.selection.at);
            return Next::Stay;
        }
        let action = input.key().and_then(|key| env.keys().action(key));
        match holdings.get(self.selection.at) {
            Some(&holding) if is_chosen => session.attempt(Command::Use(holding), env),
            Some(&holding) if action == Some(Action::Drop) => {
                session.attempt(Command::Drop(holding), env);
                self.clicked = None;
                self.selection.keep_within(session.state().hero.holdings().count());
                return Next::Stay;
            }
            _ if matches!(input, Input::Key(Key::Esc | Key::Enter)) || action == Some(Action::Inventory) => {}
            _ => return Next::Stay,
        }
        Next::Close
    }
}
