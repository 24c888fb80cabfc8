//! The question of which weapon leaves a full belt.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::presses::Repeat;
use crate::input::{Input, Key};
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{plain, strong, tint};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Selection};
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

struct SwapQuestion {
    swap: Swap,
    selection: Selection,
}

/// Carries out a purchase or a taking, and then does `after`. If a weapon has to go for it, the player is asked which;
/// a script drops the poorest.
pub fn acquire(command: Command, after: Next, session: &mut Session, env: &mut Env) -> Next {
    let state = session.state();
    let data = &session.run.content().data;
    let Some(swap) = Swap::of(command, state, data) else {
        return if session.act(command, env).is_ok() { after } else { Next::Stay };
    };
    let question = SwapQuestion { selection: Selection { at: swap.poorest(&state.hero, data) }, swap };
    if !env.is_scripted() {
        return Next::open(question);
    }
    question.carry_out(session, env);
    after
}

impl SwapQuestion {
    fn carry_out(&self, session: &mut Session, env: &mut Env) {
        let commands = self.swap.commands(self.selection.at, &session.state().hero);
        // A refusal has been explained.
        _ = session.act_all(&commands, env);
    }

    /// The box, and in it the question, the list and the hints.
    fn panes(&self, env: &Env) -> (Rect, [Rect; 3]) {
        let area = middle(env.area, WIDTH, self.swap.candidates.len() as u16 + FRAME_ROWS);
        (area, inside(area).layout(&Layout::vertical([Length(2), Fill(1), Length(1)])))
    }
}

impl Mode for SwapQuestion {
    fn draw(&self, view: View, frame: &mut Frame) {
        let data = &view.content.data;
        let (area, [question, list, hints]) = self.panes(view.env);
        frame.render_widget(Panel::new("Your belt is full", Hue::Orange), area);
        let newcomer = tint(format!("New: {}", narrate::item(self.swap.newcomer, data)), Hue::Cyan);
        frame.render_widget(Lines::new([newcomer, plain("Which one do you drop for it?")]), question);
        let rows = (1..).zip(&self.swap.candidates);
        let rows = rows.map(|(key, worn)| {
            strong(format!("{key} "), Hue::Yellow) + plain(narrate::item(worn.item, data))
        });
        self.selection.draw(frame, list, rows.collect(), true);
        let choose = hint(format!("Enter or 1-{}", self.swap.candidates.len()), "drop it");
        Hints::new([choose], [hint(Key::Esc, "keep them all")]).draw(frame, hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        let is_digit = repeat.input.key().is_some_and(|key| view.env.keys().numbered(key).is_some());
        !is_digit && list::only_browses(repeat.input, view.env)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if input == Input::Key(Key::Esc) {
            return Next::Close;
        }
        let count = self.swap.candidates.len();
        let (_, [_, list, _]) = self.panes(env);
        let numbered = input.key().and_then(|key| env.keys().numbered(key));
        match numbered {
            Some(at) if at < count => self.selection.at = at,
            Some(_) => return Next::Stay,
            None => {
                if !self.selection.handle(input, list, count, env) {
                    return Next::Stay;
                }
            }
        }
        self.carry_out(session, env);
        Next::Close
    }

    fn is_popup(&self) -> bool {
        true
    }
}
