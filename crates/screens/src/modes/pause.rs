//! The menu inside a run.

use super::briefing::Briefing;
use super::confirm::YES;
use super::{Mode, Next, second_thoughts};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::navigation::Go;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, strong};
use crate::widgets::briefing;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::list::Menu;
use crate::widgets::text::Lines;
use engine::content::defs::look::Hue;
use engine::content::puzzles;
use engine::game::command::Command;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;

const LEAST_ROWS: u16 = 10;

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Briefing,
    SecondThought(Action),
    Puzzles(usize),
    Help,
    Settings,
    Title,
    Quit,
    GiveUp,
}

pub struct Pause {
    menu: Menu<Choice>,
    rows: u16,
    is_asking: bool,
}

impl Pause {
    pub fn new(session: &Session, env: &Env) -> Self {
        let mut entries = vec![
            ('r', "Resume", Choice::Resume),
            ('?', "Help", Choice::Help),
            ('o', "Settings", Choice::Settings),
            ('t', "Save and go to the title menu", Choice::Title),
            ('q', "Save and quit", Choice::Quit),
            ('g', "Give up this run", Choice::GiveUp),
        ];
        let content = session.run.content();
        if let Some(puzzle) = puzzles::played(content, session.state().seed) {
            entries.insert(3, ('p', "Save and choose another puzzle", Choice::Puzzles(puzzle.number)));
        }
        if env.has_undo {
            let second_thoughts = [
                ('u', "Undo a decision", Action::Undo),
                ('y', "Redo it", Action::Redo),
                ('0', "Restart", Action::Restart),
                ('h', "Hint", Action::Hint),
            ];
            entries.splice(
                1..1,
                second_thoughts.map(|(key, label, it)| (key, label, Choice::SecondThought(it))),
            );
        }
        if briefing::exists(content) {
            let label = if content.about.medals.is_some() {
                "The goal and its medals"
            } else {
                "Bosses, class and rank"
            };
            entries.insert(1, ('b', label, Choice::Briefing));
        }
        Self { rows: (entries.len() as u16 + 3).max(LEAST_ROWS), menu: Menu::new(entries), is_asking: false }
    }

    fn area(&self, env: &Env) -> Rect {
        middle(env.area, 48, self.rows)
    }
}

impl Mode for Pause {
    fn draw(&self, view: View, frame: &mut Frame) {
        frame.render_widget(Panel::new("Paused", Hue::White), self.area(view.env));
        let [menu, last_row] = inside(self.area(view.env)).layout(&Layout::vertical([Fill(1), Length(1)]));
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
        match self.menu.handle(input, inside(self.area(env)), env) {
            _ if input == Input::Key(Key::Esc) => Next::Close,
            None => Next::Stay,
            Some(Choice::Resume) => Next::Close,
            Some(Choice::Briefing) => Next::open(Briefing::default()),
            Some(Choice::SecondThought(action)) => second_thoughts::act(action, session, env),
            Some(Choice::Puzzles(number)) => Next::Go(Go::Puzzles(Some(number))),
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
