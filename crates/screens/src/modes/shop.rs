//! The buy menu, with what each offer would do to the fights on this level.

use super::{Mode, Next, swap};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer};
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::bestiary::{Bestiary, LEGEND, heading};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::messages::Latest;
use crate::widgets::table::{Column, table};
use crate::widgets::text::{Lines, wrapped};
use crate::widgets::{forecasts, list, status};
use engine::base::text::noun;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::game::command::Command;
use engine::game::rules::shop::{self, WeaponOffer};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Line;

/// Of the rows that explain the offers' traits.
const MOST_NOTES: usize = 3;

#[derive(Default)]
pub struct Shop {
    /// How often the page of monsters has been turned on, less how often back.
    page: isize,
}

/// The stats, the offers, the fights, a message and the hints.
fn panes(view: View) -> [Rect; 5] {
    let area = middle(view.env.area, 100, 30);
    let offers = offers(area.width - 4, view).len() as u16 + 2;
    area.layout(&Layout::vertical([Length(1), Length(offers), Fill(1), Length(1), Length(1)]))
}

/// Headings, a row for each offer, and what their traits mean.
fn offers(width: u16, view: View) -> Vec<Line<'static>> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let stock = shop::stock(view.state, data);
    let name = |(key, WeaponOffer { weapon, .. }): (usize, &WeaponOffer)| {
        strong(format!("{key} "), Hue::Yellow)
            + plain(weapon.name(data))
            + faint(narrate::traits(*weapon, data))
    };
    let price = |it: &WeaponOffer| {
        tint(it.price.to_string(), if it.price <= hero.gold { Hue::Gold } else { Hue::Grey })
    };
    let columns = vec![
        Column::new(faint("damage"), 0, stock.iter().map(|it| plain(narrate::damage(it.weapon, data)))),
        Column::new(faint("attacks"), 0, stock.iter().map(|it| plain(it.weapon.attacks.to_string()))),
        Column::new(faint("gold"), 0, stock.iter().map(price)),
    ];
    let mut names = vec![Line::default()];
    names.extend((1..).zip(&stock).map(name));
    let mut traits: Vec<_> =
        stock.iter().flat_map(|it| describe::traits(&data[it.weapon.def].traits, data)).collect();
    traits.dedup();
    let notes =
        wrapped(&faint(traits.join("; ")), width).into_iter().filter(|it| it.width() > 0).take(MOST_NOTES);
    let mut lines = table(names, columns, width);
    lines.extend(notes);
    lines
}

fn offer_at(at: Position, view: View) -> Option<usize> {
    let goods = inside(panes(view)[1]);
    if !goods.contains(at) {
        return None;
    }
    // The first row holds the headings.
    let offer = usize::from(at.y - goods.y).checked_sub(1)?;
    (offer < shop::stock(view.state, &view.content.data).len()).then_some(offer)
}

impl Mode for Shop {
    fn draw(&self, view: View, frame: &mut Frame) {
        let hero = &view.state.hero;
        let data = &view.content.data;
        let [stats, goods, fights, news, last_row] = panes(view);
        status::draw_stats(frame, stats, view);
        frame.render_widget(Panel::new(format!("Buy menu: you have {} gold", hero.gold), Hue::Gold), goods);
        frame.render_widget(Lines::new(offers(inside(goods).width, view)), inside(goods));

        let bestiary = Bestiary::of(view.state, data);
        let stock = shop::stock(view.state, data);
        let in_hand = match hero.weapon() {
            Some(weapon) => heading(&data[weapon.def].name),
            None => "Fists".into(),
        };
        let mut columns = vec![bestiary.costs(faint(format!("your {}", noun(&in_hand))), 1, hero)];
        for (key, WeaponOffer { weapon, .. }) in (1..).zip(&stock) {
            let heading = strong(format!("{key} {}", heading(&data[weapon.def].name)), Hue::Yellow);
            columns.push(bestiary.costs(heading, 0, &forecasts::wielding(hero, *weapon, data)));
        }
        let mut rows = bestiary.with("", columns, inside(fights).width);
        let monsters = rows.split_off(1);
        let pages: Vec<_> = monsters.chunks(usize::from(inside(fights).height).max(2) - 1).collect();
        if pages.is_empty() {
            rows.push(faint("There is no monster here to weigh them against.").into());
        } else {
            rows.extend_from_slice(pages[list::round(0, self.page, pages.len())]);
        }
        frame.render_widget(Panel::new("HP lost in a fight", Hue::Grey).footer(faint(LEGEND)), fights);
        frame.render_widget(Lines::new(rows), inside(fights));

        frame.render_widget(Latest::fresh(view.messages.news()), news);
        let mut hints = vec![hint(format!("1-{}", stock.len()), "buy and wield")];
        if pages.len() > 1 {
            hints.push(hint(view.env.keys().tab(), "other monsters"));
        }
        Hints::new(hints, [hint(Key::Esc, "close, spending nothing")]).draw(frame, last_row, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        repeat.input.key().is_some_and(|key| key == Key::Esc || view.env.keys().tab_step(key).is_some())
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if let Some(step) = input.key().and_then(|key| env.keys().tab_step(key)) {
            self.page += step;
            return Next::Stay;
        }
        let chosen = match input {
            Input::Key(Key::Esc) => return Next::Close,
            Input::Key(key) => match (env.keys().numbered(key), env.keys().action(key)) {
                (None, Some(action)) if action != Action::Buy => return Next::Pass(input),
                (chosen, _) => chosen,
            },
            Input::Mouse(Pointer::Press, at) => offer_at(at, session.view(env)),
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        match chosen {
            Some(offer) => swap::acquire(Command::Buy(offer), Next::Close, session, env),
            None => Next::Stay,
        }
    }
}
