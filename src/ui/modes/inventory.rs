//! The inventory, with a preview of what the chosen item would change.

use super::{Mode, Next};
use crate::base::text::counted;
use crate::content::defs::item::Kind;
use crate::content::defs::look::Hue;
use crate::content::describe;
use crate::game::actor::Holding;
use crate::game::command::Command;
use crate::game::forecast::Encounter;
use crate::game::refusal::Refusal;
use crate::game::state::State;
use crate::game::step::step;
use crate::ui::env::Env;
use crate::ui::input::keymap::Action;
use crate::ui::input::{Input, Key};
use crate::ui::narrate;
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::{faint, plain, tint};
use crate::ui::widgets::frames::{Panel, inside, middle};
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::list::Selection;
use crate::ui::widgets::messages::Latest;
use crate::ui::widgets::text::{Lines, wrapped};
use crate::ui::widgets::{details, forecasts, prices, status};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use ratatui::text::Line;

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
    fn of(env: &Env) -> Self {
        let area = middle(env.area, 110, 34);
        let preview_rows = if area.height > 28 { 9 } else { 6 };
        let rows = Layout::vertical([Length(1), Fill(1), Length(preview_rows), Length(1), Length(1)]);
        let [stats, boxes, preview, news, hints] = area.layout(&rows);
        let [list, about] = boxes.layout(&Layout::horizontal([Length(area.width / 2 + 3), Fill(1)]));
        Self { stats, list, about, preview, news, hints }
    }
}

/// The game after using an item, and what stands in the way of doing so now.
fn after_using(holding: Holding, view: View) -> (Option<State>, Option<Refusal>) {
    let tried = |mut state: State| {
        step(&mut state, view.content, Command::Use(holding), &mut Vec::new()).map(|()| state)
    };
    match tried(view.state.clone()) {
        Ok(after) => (Some(after), None),
        Err(Refusal::Followed) => {
            let mut in_peace = view.state.clone();
            in_peace.level.monsters.clear();
            let in_peace = tried(in_peace);
            (
                in_peace.ok().map(|after| State { hero: after.hero, ..view.state.clone() }),
                Some(Refusal::Followed),
            )
        }
        Err(refusal) => (None, Some(refusal)),
    }
}

fn preview(holding: Holding, view: View) -> Vec<Line<'static>> {
    let (state, data) = (view.state, &view.content.data);
    let (after, obstacle) = after_using(holding, view);
    let obstacle = obstacle.and_then(|refusal| narrate::refusal(refusal, state, data, &view.env.keys()));
    let mut lines: Vec<Line> = obstacle.map(|text| tint(text, Hue::Orange).into()).into_iter().collect();
    let Some(after) = after else { return lines };
    let toll = prices::toll(Command::Use(holding), view);
    if !toll.is_empty() {
        lines.push([plain("Using it: ")].into_iter().chain(toll).collect());
    }
    if let kills @ 1.. = after.tally.kills - state.tally.kills {
        lines.push(plain(format!("It would kill {}.", counted(kills, "monster"))).into());
        return lines;
    }
    for index in forecasts::worth_weighing(state, data) {
        let monster = &state.level.monsters[index];
        let later = Encounter::new(&after, index, data);
        let (now, then) =
            (Encounter::new(state, index, data).forecast(&state.hero), later.forecast(&after.hero));
        let mut spans = vec![
            forecasts::glyph(monster, data),
            plain(format!("{}: ", data[monster.kind()].name)),
            forecasts::cost(&now),
        ];
        if now.is_fatal() && then.is_fatal() {
            spans.push(faint(" either way"));
        } else if now == then {
            spans.push(faint(", no change"));
        } else {
            spans.extend([faint(" becomes ")].into_iter().chain(forecasts::outcome(&then, data)));
        }
        spans.extend(forecasts::if_healed(&then, &after.hero, &later, data));
        lines.push(spans.into());
    }
    if lines.is_empty() {
        lines.push(faint("There is no monster here to weigh it against.").into());
    }
    lines
}

/// Buffs that no worn item explains, those that end soonest first.
fn effects(view: View, width: u16) -> Vec<Line<'static>> {
    let data = &view.content.data;
    let buffs = view.state.hero.buffs.iter();
    let mut shown: Vec<_> = buffs.filter(|buff| buff.source.is_none() || buff.turns_left.is_some()).collect();
    shown.sort_by_key(|buff| buff.turns_left.unwrap_or(u32::MAX));
    let lines = shown.into_iter().flat_map(|buff| {
        let (def, time) = (
            &data[buff.def],
            buff.turns_left.map(|turns| format!(" ({})", counted(turns, "turn"))).unwrap_or_default(),
        );
        wrapped(
            &tint(
                format!("{}: {}{time}", data.origin_name(def.origin), describe::buff(def, buff.tier, data)),
                Hue::Cyan,
            ),
            width,
        )
    });
    let gains = view
        .state
        .hero
        .gains
        .iter()
        .map(|&(stat, by)| tint(format!("For good: {}", describe::addition(stat, by)), Hue::Cyan).into());
    lines.chain(gains).collect()
}

impl Mode for Inventory {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (hero, data, panes) = (&view.state.hero, &view.content.data, Panes::of(view.env));
        let stats = status::stats(hero.hp, 12, view);
        let centre = middle(panes.stats, stats.width(), 1);
        frame.render_widget(stats, centre);
        let title =
            format!("Inventory: pack {}/{}, {} gold", hero.pack.len(), data.rules.pack_places, hero.gold);
        frame.render_widget(Panel::new(title, Hue::Grey), panes.list);
        self.selection.draw(frame, inside(panes.list), details::holding_rows(hero, data), true);
        frame.render_widget(Panel::new("", Hue::Grey), panes.about);
        frame.render_widget(Panel::new("Forecasts if you use it", Hue::Grey), panes.preview);
        let (about, changes) = (inside(panes.about), inside(panes.preview));
        let chosen = hero.holdings().nth(self.selection.at);
        let mut lines = chosen.map_or(vec![faint("You carry nothing yet.").into()], |(_, item)| {
            details::item(item, data, about.width)
        });
        let effects = effects(view, about.width);
        if !effects.is_empty() {
            lines.extend([Line::default(), faint("In effect").into()].into_iter().chain(effects));
        }
        frame.render_widget(Lines::new(lines), about);
        let mut hints = vec![hint("↑↓", "choose")];
        if let Some((holding, item)) = chosen {
            frame.render_widget(Lines::new(preview(holding, view)), changes);
            let verb = match (holding, data[item.def].kind) {
                (Holding::Worn(_), Kind::Weapon) => "wield",
                (Holding::Worn(_), _) => "take off, onto the floor",
                (_, Kind::Equipment) => "put on",
                _ => "use",
            };
            hints.extend([hint(
                if self.clicked == Some(self.selection.at) { "Enter or click" } else { "Enter" },
                verb,
            )]);
            hints.extend(
                (!data[item.def].is_ability).then(|| hint(view.env.keys().label(Action::Drop), "drop")),
            );
        }
        frame.render_widget(Latest::fresh(view.messages.news()), panes.news);
        frame.render_widget(Hints::new(hints, [hint(Key::Esc, "back")]), panes.hints);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let holdings: Vec<_> = session.state().hero.holdings().map(|(holding, _)| holding).collect();
        let is_chosen = self.selection.handle(input, inside(Panes::of(env).list), holdings.len(), env);
        if is_chosen
            && input != Input::Key(Key::Enter)
            && self.clicked.replace(self.selection.at) != Some(self.selection.at)
        {
            return Next::Stay;
        }
        let action = if let Input::Key(key) = input { env.keys().action(key) } else { None };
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
