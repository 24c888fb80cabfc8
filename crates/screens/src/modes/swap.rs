//! The question of which weapon leaves a full belt.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::{Input, Key};
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{plain, strong, tint};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::Selection;
use crate::widgets::text::Lines;
use engine::content::defs::look::Hue;
use engine::game::belt::Swap;
use engine::game::command::Command;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

const WIDTH: u16 = 72;
/// The border, the question and the hints.
const FRAME_ROWS: u16 = 5;

struct Swapping {
    swap: Swap,
    selection: Selection,
}

/// Carries out a purchase or a taking, and then does `after`. If a weapon has to go for it, the player is asked which;
/// a script drops the poorest.
pub fn acquire(command: Command, after: Next, session: &mut Session, env: &mut Env) -> Next {
    let (state, data) = (session.state(), &session.run.content().data);
    let Some(swap) = Swap::of(command, state, data) else {
        return session.act(command, env).map_or(Next::Stay, |()| after);
    };
    let swapping = Swapping { selection: Selection { at: swap.poorest(&state.hero, data) }, swap };
    if !env.is_scripted() {
        return Next::open(swapping);
    }
    swapping.carry_out(session, env);
    after
}

impl Swapping {
    fn carry_out(&self, session: &mut Session, env: &mut Env) {
        let commands = self.swap.commands(self.selection.at, &session.state().hero);
        _ = commands.into_iter().try_for_each(|command| session.act(command, env));
    }

    /// The box, and in it the question, the list and the hints.
    fn panes(&self, env: &Env) -> (Rect, [Rect; 3]) {
        let area = middle(env.area, WIDTH, self.swap.candidates.len() as u16 + FRAME_ROWS);
        (area, inside(area).layout(&Layout::vertical([Length(2), Fill(1), Length(1)])))
    }
}

impl Mode for Swapping {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (data, (area, [question, list, hints])) = (&view.content.data, self.panes(view.env));
        frame.render_widget(Panel::new("Your belt is full", Hue::Orange), area);
        let newcomer = tint(format!("New: {}", narrate::item(self.swap.newcomer, data)), Hue::Cyan);
        frame.render_widget(Lines::new([newcomer, plain("Which one do you drop for it?")]), question);
        let rows = (1..).zip(&self.swap.candidates);
        let rows = rows.map(|(key, worn)| {
            strong(format!("{key} "), Hue::Yellow) + plain(narrate::item(worn.item, data))
        });
        self.selection.draw(frame, list, rows.collect(), true);
        let choose = hint(format!("Enter or 1-{}", self.swap.candidates.len()), "drop it");
        frame.render_widget(Hints::new([choose], [hint(Key::Esc, "keep them all")]), hints);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let (count, (_, [_, list, _])) = (self.swap.candidates.len(), self.panes(env));
        let numbered = if let Input::Key(key) = input { env.keys().numbered(key) } else { None };
        match numbered {
            _ if input == Input::Key(Key::Esc) => return Next::Close,
            _ if env.held && (numbered.is_some() || input == Input::Key(Key::Enter)) => return Next::Stay,
            Some(at) if at < count => self.selection.at = at,
            None if self.selection.handle(input, list, count, env) => {}
            _ => return Next::Stay,
        }
        self.carry_out(session, env);
        Next::Close
    }

    fn is_popup(&self) -> bool {
        true
    }
}
