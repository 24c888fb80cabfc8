//! The menu inside a run.

use super::briefing::Briefing;
use super::confirm::YES;
use super::{Mode, Next, undo_actions};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key};
use crate::navigation::Go;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, strong};
use crate::widgets::briefing;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Menu};
use crate::widgets::text::Lines;
use engine::content::defs::look::Hue;
use engine::game::command::Command;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;

const LEAST_ROWS: u16 = 10;

#[derive(Clone, Copy)]
enum PauseChoice {
    Resume,
    Briefing,
    UndoAction(Action),
    Puzzles,
    Help,
    Settings,
    Title,
    Quit,
    GiveUp,
}

impl PauseChoice {
    fn action(self) -> Option<Action> {
        match self {
            Self::UndoAction(action) => Some(action),
            Self::Help => Some(Action::Help),
            _ => None,
        }
    }
}

pub struct Pause {
    menu: Menu<PauseChoice>,
    rows: u16,
    is_asking: bool,
}

impl Pause {
    pub fn new(session: &Session, env: &Env) -> Self {
        let mut entries = vec![
            ('r', "Resume", PauseChoice::Resume),
            ('?', "Help", PauseChoice::Help),
            ('o', "Settings", PauseChoice::Settings),
            ('t', "Save and go to the title menu", PauseChoice::Title),
            ('q', "Save and quit", PauseChoice::Quit),
            ('g', "Give up this run", PauseChoice::GiveUp),
        ];
        entries.retain(|(.., choice)| env.host.can_quit() || !matches!(choice, PauseChoice::Quit));
        if env.place_of(&session.run.summary()).is_some() {
            entries.insert(3, ('p', "Save and choose another puzzle", PauseChoice::Puzzles));
        }
        if env.has_undo {
            let actions = [
                ('u', "Undo a decision", Action::Undo),
                ('y', "Redo it", Action::Redo),
                ('0', "Restart", Action::Restart),
                ('h', "Hint", Action::Hint),
            ];
            entries.splice(1..1, actions.map(|(key, label, it)| (key, label, PauseChoice::UndoAction(it))));
        }
        let content = session.run.content();
        if briefing::exists(content) {
            let label = if content.about.medals.is_some() {
                "The goal and its medals"
            } else {
                "Bosses, class and rank"
            };
            entries.insert(1, ('b', label, PauseChoice::Briefing));
        }
        Self {
            rows: (entries.len() as u16 + 3).max(LEAST_ROWS),
            menu: Menu::new(entries, PauseChoice::action),
            is_asking: false,
        }
    }

    fn area(&self, env: &Env) -> Rect {
        middle(env.area, 48, self.rows)
    }
}

impl Mode for Pause {
    fn draw(&self, view: View, frame: &mut Frame) {
        frame.render_widget(Panel::new("Paused", Hue::White), self.area(view.env));
        let [menu, last_row] = inside(self.area(view.env)).layout(&Layout::vertical([Fill(1), Length(1)]));
        self.menu.draw(frame, menu, view.env);
        let footer = if self.is_asking {
            strong("Give up for good? Y ends the run.", Hue::Red)
        } else {
            faint(format!("Turn {}, seed {}", view.state.turn, view.state.seed))
        };
        frame.render_widget(Lines::one(footer).centred(), last_row);
        let keys = if self.is_asking {
            vec![hint(YES, "give up")]
        } else {
            vec![hint("↑↓", "choose"), hint(Key::Enter, "go")]
        };
        Hints::new(keys, [hint(Key::Esc, "back")]).offer(view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        !self.is_asking && list::only_browses(repeat.input, view.env)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if self.is_asking {
            self.is_asking = !input.is_press();
            if input == Input::Key(YES) {
                session.attempt(Command::GiveUp, env);
            }
            return Next::Stay;
        }
        if input == Input::Key(Key::Esc) {
            return Next::Close;
        }
        match self.menu.handle(input, inside(self.area(env)), env) {
            None => Next::Stay,
            Some(PauseChoice::Resume) => Next::Close,
            Some(PauseChoice::Briefing) => Next::open(Briefing::default()),
            Some(PauseChoice::UndoAction(action)) => undo_actions::act(action, session, env),
            Some(PauseChoice::Puzzles) => Next::Go(match env.place_of(&session.run.summary()) {
                Some((pack, number)) => Go::Puzzles(pack, Some(number)),
                None => Go::Title,
            }),
            Some(PauseChoice::Help) => Next::Go(Go::help(session)),
            Some(PauseChoice::Settings) => Next::Go(Go::Settings),
            Some(PauseChoice::Title) => Next::Go(Go::Title),
            Some(PauseChoice::Quit) => Next::Go(Go::Exit),
            Some(PauseChoice::GiveUp) => {
                self.is_asking = true;
                Next::Stay
            }
        }
    }

    fn is_popup(&self) -> bool {
        true
    }
}
