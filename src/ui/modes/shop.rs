//! The buy menu.

use super::{Mode, Next};
use crate::base::text::counted;
use crate::content::defs::look::Hue;
use crate::game::actor::Actor;
use crate::game::command::Command;
use crate::game::rules::shop::{self, Offer};
use crate::game::rules::{Scene, equipment};
use crate::ui::app::Env;
use crate::ui::canvas::{Canvas, hint, last_rows, skip_columns};
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::keymap::Action;
use crate::ui::session::Session;
use crate::ui::show::View;
use crate::ui::theme::{faint, plain, strong, tint};
use crate::ui::widgets::field::{self, Field};
use crate::ui::widgets::forecasts;
use ratatui::text::Line;

/// Columns of an offer, left of its forecasts.
const OFFER_WIDTH: u16 = 38;

#[derive(Default)]
pub struct Shop {
    /// Which monster the forecasts begin with.
    turned: usize,
}

/// Rows for each offer, and for the weapon in hand; the last row of the panel is for messages.
fn rows_each(field: Field, view: View) -> u16 {
    let most = forecasts::worth_weighing(view.state).len().max(1) as u16;
    ((field.panel.height - 1) / (view.content.data.shop.offers as u16 + 1)).clamp(1, most)
}

fn wielding(offer: Offer, view: View) -> Actor {
    let (mut hero, data) = (view.state.hero.clone(), &view.content.data);
    equipment::put_on(&mut Scene::new(data, &mut Vec::new()), &mut hero, offer.weapon, None);
    hero.wielded = hero.belt(data).last().map(|worn| worn.tag);
    hero
}

/// Leaves out what the screen says elsewhere: the weapon's name, and the HP that a fatal fight takes.
fn shorten(forecast: &mut Line) {
    forecast.spans.retain(|span| !(span.content.starts_with(", ") && span.content.contains('→')));
    for span in forecast.spans.iter_mut().filter(|span| span.content.ends_with(" FATAL")) {
        span.content = "FATAL".into();
    }
}

impl Mode for Shop {
    fn draw(&self, view: View, canvas: &mut Canvas) {
        let (field, state, data) = (Field::of(view), view.state, &view.content.data);
        field.draw(canvas, strong(format!("Buy menu: you have {} gold", state.hero.gold), Hue::Gold), view);
        let (stock, rows) = (shop::stock(state, data), rows_each(field, view));
        let mut monsters = forecasts::worth_weighing(state);
        let turned = self.turned % monsters.len().max(1);
        monsters.rotate_left(turned);
        let offered = stock.iter().enumerate().map(|(index, &offer)| {
            let (weapon, hue) =
                (offer.weapon, if offer.price <= state.hero.gold { Hue::Gold } else { Hue::Grey });
            let name = format!(
                " {:<8} {} dmg, {:<9} ",
                weapon.name(data),
                weapon.damage,
                counted(weapon.attacks, "attack")
            );
            let line = vec![
                strong((index + 1).to_string(), Hue::Yellow),
                plain(name),
                tint(format!("{} gold", offer.price), hue),
            ];
            (Line::from(line), wielding(offer, view))
        });
        let fists = ("fists".into(), state.hero.strength(data));
        let (in_hand, damage) =
            state.hero.weapon().map_or(fists, |weapon| (weapon.name(data), weapon.damage));
        let now = (Line::from(faint(format!("  Now: {in_hand}, {damage} dmg"))), state.hero.clone());
        for (row, (line, hero)) in (0..).step_by(rows.into()).zip(offered.chain([now])) {
            let indent = (line.width() as u16 + 1).max(OFFER_WIDTH);
            canvas.line(field.panel, row, line);
            for (below, monster) in (0..rows).zip(monsters.iter().map(|&at| &state.monsters[at])) {
                let name = plain(format!("{}: ", data[monster.kind()].name));
                let area = skip_columns(field.panel, indent);
                let mut line: Line =
                    [name].into_iter().chain(forecasts::compared(&hero, monster, data)).collect();
                if line.width() > area.width.into() {
                    shorten(&mut line);
                }
                canvas.line(area, row + below, line);
            }
        }
        let last_row = last_rows(field.panel, 1);
        match stock.first().and_then(|offer| equipment::pushed_out_by(&state.hero, offer.weapon, data)) {
            Some(oldest) if view.show.news().is_empty() => {
                canvas.line(
                    last_row,
                    0,
                    tint(
                        format!("Your belt is full: buying drops the {}.", oldest.item.name(data)),
                        Hue::Orange,
                    ),
                );
            }
            _ => field::messages(canvas, last_row, view.show.news(), 0),
        }
        let mut hints = vec![hint(format!("1-{}", stock.len()), "buy")];
        hints.extend((monsters.len() > rows.into()).then(|| hint(Key::Tab, "other monsters")));
        canvas.hints(field.frame, hints, vec![hint(Key::Esc, "close, spending nothing")]);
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
