//! The question before a fight that would kill the hero.

use super::{Mode, Next};
use crate::base::position::Dir;
use crate::content::defs::look::Hue;
use crate::game::command::Command;
use crate::ui::env::Env;
use crate::ui::input::keymap::Action;
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::strong;
use crate::ui::widgets::field::Field;
use crate::ui::widgets::forecasts;
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::text::Lines;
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
        if let Some(monster) = state.monster_at(state.hero.pos.step(self.dir)).map(|at| &state.monsters[at]) {
            let question =
                format!("The {} would kill you. Press {yes} to fight anyway.", data[monster.kind()].name);
            let lines = [strong(question, Hue::Red).into()].into_iter();
            frame.render_widget(
                Lines::new(lines.chain(forecasts::by_weapon(&state.hero, monster, data))),
                field.panel,
            );
        }
        frame.render_widget(
            Hints::new([hint(yes, "fight and die"), hint("Any other key", "step back")], []),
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
