//! The menu inside a run.

use super::confirm::YES;
use super::{Mode, Next};
use crate::content::defs::look::Hue;
use crate::game::command::Command;
use crate::ui::app::{Env, Go};
use crate::ui::canvas::{Canvas, inside, last_rows, middle};
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::screens::help::Help;
use crate::ui::screens::options::Options;
use crate::ui::session::Session;
use crate::ui::show::View;
use crate::ui::theme::{faint, strong};
use crate::ui::widgets::list::Menu;
use ratatui::layout::Rect;

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Help,
    Settings,
    Title,
    Quit,
    GiveUp,
}

pub struct Pause {
    menu: Menu<Choice>,
    is_asking: bool,
}

impl Default for Pause {
    fn default() -> Self {
        let menu = Menu::new(vec![
            ('r', "Resume", Choice::Resume),
            ('?', "Help", Choice::Help),
            ('o', "Settings", Choice::Settings),
            ('t', "Save and go to the title menu", Choice::Title),
            ('q', "Save and quit", Choice::Quit),
            ('g', "Give up this run", Choice::GiveUp),
        ]);
        Self { menu, is_asking: false }
    }
}

fn frame(env: &Env) -> Rect {
    middle(env.area, 48, 10)
}

impl Mode for Pause {
    fn draw(&self, view: View, canvas: &mut Canvas) {
        let inner = canvas.boxed(frame(view.env), "Paused", Hue::White);
        self.menu.draw(canvas, inner);
        let footer = match self.is_asking {
            true => strong("Give up for good? Y ends the run.", Hue::Red),
            false => faint(format!("Turn {}, seed {}", view.state.turn, view.state.seed)),
        };
        canvas.centred(last_rows(inner, 1), 0, footer);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if self.is_asking {
            self.is_asking = !matches!(input, Input::Key(_) | Input::Mouse(Pointer::Press, _));
            if input == Input::Key(YES) {
                session.attempt(Command::GiveUp, env);
            }
            return Next::Stay;
        }
        match self.menu.handle(input, inside(frame(env)), env) {
            _ if input == Input::Key(Key::Esc) => Next::Close,
            None => Next::Stay,
            Some(Choice::Resume) => Next::Close,
            Some(Choice::Help) => Next::Go(Go::Open(Help::of(session))),
            Some(Choice::Settings) => Next::Go(Go::Open(Options::screen(env))),
            Some(Choice::Title) => Next::Go(Go::Title),
            Some(Choice::Quit) => Next::Go(Go::Exit),
            Some(Choice::GiveUp) => {
                self.is_asking = true;
                Next::Stay
            }
        }
    }

    fn is_popup(&self) -> bool {
        true
    }
}
