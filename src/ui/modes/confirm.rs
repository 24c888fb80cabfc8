//! The question before a fight or a step that would kill the hero.

use super::{Mode, Next};
use crate::base::position::Dir;
use crate::content::defs::look::Hue;
use crate::game::command::Command;
use crate::game::forecast::Encounter;
use crate::ui::env::Env;
use crate::ui::input::keymap::Action;
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::strong;
use crate::ui::widgets::field::Field;
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::text::Lines;
use crate::ui::widgets::{forecasts, prices};
use ratatui::Frame;

pub const YES: Key = Key::Char('y');

pub struct Confirm {
    pub dir: Dir,
}

impl Confirm {
    /// One step too many must not be the answer, however the keys are mapped.
    fn yes(&self, env: &Env) -> Key {
        if env.keys().key(Action::Move(self.dir)) == YES { Key::Enter } else { YES }
    }
}

impl Mode for Confirm {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (field, state, data) = (Field::of(view), view.state, &view.content.data);
        let yes = self.yes(view.env);
        field.draw(frame, strong("Are you sure?", Hue::Red), view);
        let (lines, deed) = match state.monster_at(state.hero.pos.step(self.dir)) {
            Some(at) => {
                let name = &data[state.level.monsters[at].kind()].name;
                let question = format!("The {name} would kill you. Press {yes} to fight anyway.");
                let forecasts = forecasts::by_weapon(&state.hero, &Encounter::new(state, at, data), data);
                ([vec![strong(question, Hue::Red).into()], forecasts].concat(), "fight and die")
            }
            None => {
                let question = format!("That would kill you. Press {yes} to do it anyway.");
                ([vec![strong(question, Hue::Red).into()], prices::around_hero(view)].concat(), "go and die")
            }
        };
        frame.render_widget(Lines::new(lines), field.panel);
        frame.render_widget(
            Hints::new([hint(yes, deed), hint("Any other key", "step back")], []),
            field.hints,
        );
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        match input {
            Input::Key(key) if key == self.yes(env) && !env.held => {
                session.attempt(Command::Attack(self.dir), env)
            }
            Input::Key(_) | Input::Mouse(Pointer::Press, _) => session.say("You think better of it."),
            Input::Mouse(..) | Input::Resize(..) => return Next::Stay,
        }
        Next::Close
    }
}
