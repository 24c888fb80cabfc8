//! Choosing the cell that a boulder is pushed to.

use super::targeting::step_from;
use super::{Mode, Next};
use crate::env::Env;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer};
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, ink, plain, strong};
use crate::widgets::field::Field;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::{Lines, folded, wrapped};
use crate::widgets::{proposal, quote, wiring};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::defs::look::Hue;
use engine::game::event::Event;
use engine::game::travel::trip::{Trip, TripPlan};
use ratatui::Frame;
use ratatui::text::Line;

pub struct SendBoulder {
    boulder: Pos,
    cursor: Pos,
}

impl SendBoulder {
    pub fn new(boulder: Pos) -> Self {
        Self { boulder, cursor: boulder }
    }

    /// `None` until a cell has been chosen.
    fn trip<'a>(&self, view: View<'a>) -> Option<Trip<'a>> {
        let plan = TripPlan { send_to: Some(self.cursor), ..TripPlan::to(self.boulder) };
        (self.cursor != self.boulder).then(|| Trip::in_full(&plan, view.state, view.content))
    }

    fn confirm(&self, session: &mut Session, env: &mut Env) -> Next {
        let view = session.view(env);
        let commands = match self.trip(view) {
            Some(trip) if trip.obstacle.is_none() => trip.commands,
            _ => return Next::Stay,
        };
        // They were played on a copy, so none is refused.
        let _ = session.act_all(&commands, env);
        Next::Close
    }
}

fn plates(view: View) -> Vec<Pos> {
    let level = &view.state.level;
    let mut cells: Vec<Pos> = view.state.live_cells(&view.content.data).into_iter().collect();
    cells.retain(|&pos| level.feels_weight(pos, &view.content.data) && level.is_free(pos));
    cells.sort_by_key(|pos| pos.distance(view.state.hero.pos));
    cells
}

fn headline(trip: &Trip, view: View) -> Line<'static> {
    if let Some(obstacle) = quote::obstacle(trip, view).filter(|_| !trip.forecast.is_fatal()) {
        return strong(obstacle, Hue::Orange).into();
    }
    let pushes = trip.events.iter().filter(|event| matches!(event, Event::Pushed { .. })).count();
    let pushes = if pushes == 1 { "1 push".into() } else { format!("{pushes} pushes") };
    let mut line = Line::from(faint(format!("{pushes} in {}: ", counted(trip.path.len(), "step"))));
    line.extend(quote::price(trip, view));
    line
}

impl Mode for SendBoulder {
    fn draw(&self, view: View, frame: &mut Frame) {
        let field = Field::around(self.cursor, view);
        let width = field.panel.width;
        let name = narrate::the(&narrate::thing_at(self.boulder, view.state, &view.content.data));
        field.draw(frame, strong(format!("Send {name} to {}", self.cursor), Hue::White), view);
        let mut hints = vec![hint(view.env.keys().moves(), "choose a cell")];
        if !plates(view).is_empty() {
            hints.push(hint(view.env.keys().tab(), "next plate"));
        }
        let mut lines = wrapped(&plain("Choose the cell that it is to lie on."), width);
        if let Some(trip) = self.trip(view) {
            lines = folded(headline(&trip, view), width);
            proposal::draw_way(frame, field, &trip, view);
            if trip.obstacle.is_none() {
                hints.insert(0, hint(Key::Enter, "push"));
            }
        }
        lines.extend(wiring::about(self.cursor, view).iter().flat_map(|rule| wrapped(rule, width)));
        frame.render_widget(Lines::new(lines), field.panel);
        field.port.highlight(frame.buffer_mut(), self.cursor, ink(Hue::White).bold().reversed());
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, field.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, _: View) -> bool {
        repeat.input.key().is_some_and(|key| key != Key::Enter)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let view = session.view(env);
        let keys = env.keys();
        let chosen = match input {
            Input::Key(Key::Esc) => return Next::Close,
            Input::Key(Key::Enter) => return self.confirm(session, env),
            Input::Key(key) => match keys.direction(key) {
                Some(dir) => Some(self.cursor.step(dir)),
                None => keys.tab_step(key).and_then(|step| step_from(&plates(view), Some(self.cursor), step)),
            },
            Input::Mouse(Pointer::Press, at) => match Field::around(self.cursor, view).port.cell(at) {
                // A second click confirms.
                Some(pos) if pos == self.cursor => return self.confirm(session, env),
                cell => cell,
            },
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        if let Some(pos) = chosen.filter(|&pos| view.state.level.tiles.get(pos).is_some()) {
            self.cursor = pos;
        }
        Next::Stay
    }
}
