//! Picking one of a fixture's offers.

use super::{Mode, Next};
use crate::base::position::Dir;
use crate::content::defs::fixture::FixtureDef;
use crate::game::command::Command;
use crate::ui::env::Env;
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::plain;
use crate::ui::widgets::details;
use crate::ui::widgets::frames::{Panel, inside, middle};
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::messages::Latest;
use crate::ui::widgets::text::{Lines, wrapped};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

const WIDTH: u16 = 110;
const TEXT_ROWS: u16 = 2;

pub struct Choose {
    pub dir: Dir,
}

impl Choose {
    fn fixture<'a>(&self, view: View<'a>) -> Option<&'a FixtureDef> {
        let fixture = view.state.level.fixtures.get(&view.state.hero.pos.step(self.dir))?;
        Some(&view.content.data[fixture.def])
    }
}

/// The frame, and in it the fixture's words, its offers, the latest message and the hints.
fn panes(def: &FixtureDef, env: &Env) -> (Rect, [Rect; 4]) {
    let text_rows = if def.text.is_empty() { 0 } else { TEXT_ROWS };
    let area = middle(env.area, WIDTH, text_rows + def.offers.len() as u16 + 4);
    (area, inside(area).layout(&Layout::vertical([Length(text_rows), Fill(1), Length(1), Length(1)])))
}

impl Mode for Choose {
    fn draw(&self, view: View, frame: &mut Frame) {
        let Some(def) = self.fixture(view) else { return };
        let (area, [text, offers, news, hints]) = panes(def, view.env);
        let pos = view.state.hero.pos.step(self.dir);
        let rows = def.offers.iter().enumerate().map(|(index, offer)| details::choice(pos, index, &offer.name, view));
        frame.render_widget(Panel::new(def.name.clone(), def.hue), area);
        frame.render_widget(Lines::new(wrapped(&plain(def.text.clone()), text.width)), text);
        frame.render_widget(Lines::new(rows), offers);
        frame.render_widget(Latest::fresh(view.messages.news()), news);
        let pick = hint(format!("1-{}", def.offers.len()), "choose");
        frame.render_widget(Hints::new([pick], [hint(Key::Esc, "walk away")]), hints);
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let Some(def) = self.fixture(session.view(env)) else { return Next::Close };
        let (_, [_, offers, ..]) = panes(def, env);
        let chosen = match input {
            Input::Key(Key::Esc) => return Next::Close,
            Input::Key(_) if env.held => None,
            Input::Key(key) => match (env.keys().numbered(key), env.keys().action(key)) {
                (None, Some(_)) => return Next::Pass(input),
                (chosen, _) => chosen,
            },
            Input::Mouse(Pointer::Press, at) if offers.contains(at) => Some(usize::from(at.y - offers.y)),
            Input::Mouse(Pointer::Press, _) => return Next::Close,
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        match chosen.map(|offer| session.act(Command::Choose(self.dir, offer), env)) {
            Some(Ok(())) => Next::Close,
            _ => Next::Stay,
        }
    }
}
