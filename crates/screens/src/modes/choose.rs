//! Picking one of a fixture's offers.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::{Input, Key, Pointer};
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::plain;
use crate::widgets::details;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::messages::Latest;
use crate::widgets::text::{Lines, wrapped};
use engine::base::position::Dir;
use engine::content::defs::fixture::{FixtureDef, Offer};
use engine::game::command::Command;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

const WIDTH: u16 = 110;
/// The border, a message and the hints.
const FRAME_ROWS: u16 = 4;

pub struct Choose {
    pub dir: Dir,
}

/// What the popup holds, and where.
struct Popup<'a> {
    def: &'a FixtureDef,
    area: Rect,
    /// The fixture's words, its offers, the latest message and the hints.
    panes: [Rect; 4],
    text: Vec<Line<'static>>,
    /// Each row with the offer that it belongs to.
    rows: Vec<(usize, Line<'static>)>,
}

impl Choose {
    fn popup<'a>(&self, view: View<'a>) -> Option<Popup<'a>> {
        let pos = view.state.hero.pos.step(self.dir);
        let def = &view.content.data[view.state.level.fixtures.get(&pos)?.def];
        let width = inside(middle(view.env.area, WIDTH, FRAME_ROWS)).width;
        let rows_of = |(index, offer): (usize, &Offer)| {
            details::choice(pos, index, &offer.name, view, width).into_iter().map(move |row| (index, row))
        };
        let rows: Vec<_> = def.offers.iter().enumerate().flat_map(rows_of).collect();
        let text = if def.text.is_empty() { Vec::new() } else { wrapped(&plain(def.text.clone()), width) };
        let area = middle(view.env.area, WIDTH, (text.len() + rows.len()) as u16 + FRAME_ROWS);
        let panes = inside(area).layout(&Layout::vertical([
            Fill(1),
            Length(rows.len() as u16),
            Length(1),
            Length(1),
        ]));
        Some(Popup { def, area, panes, text, rows })
    }
}

impl Mode for Choose {
    fn draw(&self, view: View, frame: &mut Frame) {
        let Some(Popup { def, area, panes: [words, offers, news, hints], text, rows }) = self.popup(view)
        else {
            return;
        };
        // The box may hide the status lines.
        let (hero, data) = (&view.state.hero, &view.content.data);
        let weapon =
            hero.weapon().map(|it| format!(", {} in hand", narrate::item(it, data))).unwrap_or_default();
        let means = plain(format!("{}/{} HP, {} gold{weapon}", hero.hp, hero.max_hp(data), hero.gold));
        frame.render_widget(Panel::new(def.name.clone(), def.hue).footer(means), area);
        frame.render_widget(Lines::new(text), words);
        frame.render_widget(Lines::new(rows.into_iter().map(|(_, row)| row)), offers);
        frame.render_widget(Latest::fresh(view.messages.news()), news);
        let pick = hint(format!("1-{}", def.offers.len()), "choose");
        Hints::new([pick], [hint(Key::Esc, "walk away")]).draw(frame, hints, view.env);
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let Some(Popup { panes: [_, offers, ..], rows, .. }) = self.popup(session.view(env)) else {
            return Next::Close;
        };
        let chosen = match input {
            Input::Key(Key::Esc) => return Next::Close,
            Input::Key(key) => match (env.keys().numbered(key), env.keys().action(key)) {
                (None, Some(_)) => return Next::Pass(input),
                (chosen, _) => chosen,
            },
            Input::Mouse(Pointer::Press, at) if offers.contains(at) => {
                rows.get(usize::from(at.y - offers.y)).map(|&(offer, _)| offer)
            }
            Input::Mouse(Pointer::Press, _) => return Next::Close,
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        if let Some(offer) = chosen
            && session.act(Command::Choose(self.dir, offer), env).is_ok()
        {
            return Next::Close;
        }
        Next::Stay
    }
}
