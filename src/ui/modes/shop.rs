//! The buy menu.

use super::{Mode, Next};
use crate::base::text::counted;
use crate::content::defs::look::Hue;
use crate::content::describe;
use crate::game::actor::Actor;
use crate::game::command::Command;
use crate::game::forecast::Encounter;
use crate::game::rules::equipment;
use crate::game::rules::shop::{self, Offer};
use crate::ui::env::Env;
use crate::ui::input::keymap::Action;
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::narrate;
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::{faint, plain, strong, tint};
use crate::ui::widgets::field::Field;
use crate::ui::widgets::forecasts;
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::messages::Latest;
use crate::ui::widgets::text::{Lines, first_that_fits, fitted, width_of};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Line;
use ratatui::text::Text;
use ratatui::widgets::{Row, Table};

/// A longer name is cut, to leave room for the forecasts.
const WIDEST_COLUMN: u16 = 18;

#[derive(Default)]
pub struct Shop {
    /// Which monster the forecasts begin with.
    turned: usize,
}

/// Rows for each offer, and for the weapon in hand; the last row of the panel is for messages.
fn rows_each(field: Field, view: View) -> u16 {
    let most = forecasts::worth_weighing(view.state, &view.content.data).len().max(1) as u16;
    ((field.panel.height - 1) / (view.content.data.shop.offers as u16 + 1)).clamp(1, most)
}

/// Each offer and then the weapon in hand: its columns, and the hero who wields it.
fn weapons(stock: &[Offer], view: View) -> Vec<([Line<'static>; 5], Actor)> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let offered = (1..).zip(stock).map(|(key, &Offer { weapon, price })| {
        let columns = [
            strong(format!("{key}"), Hue::Yellow),
            plain(weapon.name(data)),
            plain(format!("{} dmg{},", narrate::damage(weapon, data), narrate::traits(weapon, data))),
            plain(counted(weapon.attacks, "attack")),
            tint(format!("{price} gold "), if price <= hero.gold { Hue::Gold } else { Hue::Grey }),
        ];
        (columns.map(Line::from), forecasts::wielding(hero, weapon, data))
    });
    let (name, damage) = hero.weapon().map_or(("fists".into(), hero.strength(data).to_string()), |it| {
        (it.name(data), narrate::damage(it, data))
    });
    let in_hand = [String::new(), name, format!("{damage} dmg,"), "in hand".into(), String::new()];
    offered.chain([(in_hand.map(|text| faint(text).into()), hero.clone())]).collect()
}

impl Mode for Shop {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (field, state, data) = (Field::of(view), view.state, &view.content.data);
        field.draw(frame, strong(format!("Buy menu: you have {} gold", state.hero.gold), Hue::Gold), view);
        let (stock, rows) = (shop::stock(state, data), rows_each(field, view));
        let mut monsters = forecasts::worth_weighing(state, data);
        let turned = self.turned % monsters.len().max(1);
        monsters.rotate_left(turned);
        let weapons = weapons(&stock, view);
        let widest =
            |column: usize| weapons.iter().map(|(cells, _)| width_of(&cells[column])).max().unwrap_or(0);
        let widths: [u16; 5] = std::array::from_fn(|column| widest(column).min(WIDEST_COLUMN));
        let room = field.panel.width.saturating_sub(widths.iter().map(|width| width + 1).sum());
        let row = |(cells, hero): ([Line<'static>; 5], Actor)| {
            let forecast = |at: usize| {
                let fight = &Encounter::new(state, at, data);
                let name = plain(format!("{}: ", data[state.level.monsters[at].kind()].name));
                let wordings = [forecasts::compared, forecasts::brief].into_iter();
                let wordings = wordings
                    .map(|words| [name.clone()].into_iter().chain(words(&hero, fight, data)).collect());
                fitted(first_that_fits(wordings, room), room)
            };
            let forecasts: Text = monsters.iter().take(rows.into()).map(|&at| forecast(at)).collect();
            let cells = cells.into_iter().map(|cell| Text::from(fitted(cell, WIDEST_COLUMN)));
            Row::new(cells.chain([forecasts])).height(rows)
        };
        let [table, last_row] = field.panel.layout(&Layout::vertical([Fill(1), Length(1)]));
        frame
            .render_widget(Table::new(weapons.into_iter().map(row), widths.into_iter().chain([room])), table);
        match stock.first().and_then(|offer| equipment::pushed_out_by(&state.hero, offer.weapon, data)) {
            Some(oldest) if view.messages.news().is_empty() => {
                let warning = format!("Your belt is full: buying drops the {}.", oldest.item.name(data));
                frame.render_widget(Lines::one(tint(warning, Hue::Orange)), last_row);
            }
            None if view.messages.news().is_empty() => {
                let traits =
                    stock.iter().flat_map(|offer| describe::traits(&data[offer.weapon.def].traits, data));
                frame.render_widget(Lines::one(faint(traits.collect::<Vec<_>>().join(", "))), last_row);
            }
            _ => frame.render_widget(Latest::fresh(view.messages.news()), last_row),
        }
        let mut hints = vec![hint(format!("1-{}", stock.len()), "buy")];
        hints.extend((monsters.len() > rows.into()).then(|| hint(Key::Tab, "other monsters")));
        frame.render_widget(Hints::new(hints, [hint(Key::Esc, "close, spending nothing")]), field.hints);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let chosen = match input {
            Input::Key(Key::Esc) => return Next::Close,
            Input::Key(Key::Tab) => {
                self.turned += 1;
                None
            }
            Input::Key(key) => match (env.keys().numbered(key), env.keys().action(key)) {
                (None, Some(action)) if action != Action::Buy => return Next::Pass(input),
                (chosen, _) => chosen,
            },
            Input::Mouse(Pointer::Press, at) => {
                let (view, field) = (session.view(env), Field::of(session.view(env)));
                if !field.panel.contains(at) {
                    return Next::Close;
                }
                Some(usize::from((at.y - field.panel.y) / rows_each(field, view)))
            }
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        match chosen.map(|offer| session.act(Command::Buy(offer), env)) {
            Some(Ok(())) => Next::Close,
            _ => Next::Stay,
        }
    }
}
