//! The menu inside a run.

use super::briefing::Briefing;
use super::confirm::YES;
use super::{Mode, Next};
use crate::content::defs::look::Hue;
use crate::game::command::Command;
use crate::ui::env::Env;
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::navigation::Go;
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::{faint, strong};
use crate::ui::widgets::briefing;
use crate::ui::widgets::frames::{Panel, inside, middle};
use crate::ui::widgets::list::Menu;
use crate::ui::widgets::text::Lines;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Briefing,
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

impl Pause {
    pub fn new(session: &Session) -> Self {
        let mut entries = vec![
            ('r', "Resume", Choice::Resume),
            ('?', "Help", Choice::Help),
            ('o', "Settings", Choice::Settings),
            ('t', "Save and go to the title menu", Choice::Title),
            ('q', "Save and quit", Choice::Quit),
            ('g', "Give up this run", Choice::GiveUp),
        ];
        if briefing::exists(session.run.content()) {
            entries.insert(1, ('b', "Bosses, class and rank", Choice::Briefing));
        }
        Self { menu: Menu::new(entries), is_asking: false }
    }
}

fn area(env: &Env) -> Rect {
    middle(env.area, 48, 10)
}

impl Mode for Pause {
    fn draw(&self, view: View, frame: &mut Frame) {
        frame.render_widget(Panel::new("Paused", Hue::White), area(view.env));
        let [menu, last_row] = inside(area(view.env)).layout(&Layout::vertical([Fill(1), Length(1)]));
        self.menu.draw(frame, menu);
        let footer = match self.is_asking {
            true => strong("Give up for good? Y ends the run.", Hue::Red),
            false => faint(format!("Turn {}, seed {}", view.state.turn, view.state.seed)),
        };
        frame.render_widget(Lines::one(footer).centred(), last_row);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if self.is_asking {
            self.is_asking = !matches!(input, Input::Key(_) | Input::Mouse(Pointer::Press, _));
            if input == Input::Key(YES) {
                session.attempt(Command::GiveUp, env);
            }
            return Next::Stay;
        }
        match self.menu.handle(input, inside(area(env)), env) {
            _ if input == Input::Key(Key::Esc) => Next::Close,
            None => Next::Stay,
            Some(Choice::Resume) => Next::Close,
            Some(Choice::Briefing) => Next::open(Briefing::default()),
            Some(Choice::Help) => Next::Go(Go::help(session)),
            Some(Choice::Settings) => Next::Go(Go::Settings),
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
