//! The question before a fight that would kill the hero.

use super::{Mode, Next};
use crate::base::position::Dir;
use crate::content::defs::look::Hue;
use crate::game::command::Command;
use crate::ui::app::Env;
use crate::ui::canvas::{Canvas, hint};
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::session::Session;
use crate::ui::show::View;
use crate::ui::theme::strong;
use crate::ui::widgets::field::Field;
use crate::ui::widgets::forecasts;

pub const YES: Key = Key::Char('y');

pub struct Confirm {
    pub dir: Dir,
}

impl Mode for Confirm {
    fn draw(&self, view: View, canvas: &mut Canvas) {
        let (field, state, data) = (Field::of(view), view.state, &view.content.data);
        field.draw(canvas, strong("Are you sure?", Hue::Red), view);
        if let Some(monster) = state.monster_at(state.hero.pos.step(self.dir)).map(|at| &state.monsters[at]) {
            let question =
                format!("The {} would kill you. Press Y to fight anyway.", data[monster.kind()].name);
            let lines = [strong(question, Hue::Red).into()].into_iter();
            canvas.lines(field.panel, lines.chain(forecasts::by_weapon(&state.hero, monster, data)));
        }
        canvas.hints(
            field.frame,
            vec![hint(YES, "fight and die"), hint("Any other key", "step back")],
            Vec::new(),
        );
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        match input {
            Input::Key(YES) if !env.held => session.attempt(Command::Attack(self.dir), env),
            Input::Key(_) | Input::Mouse(Pointer::Press, _) => session.say("You think better of it."),
            Input::Mouse(..) | Input::Resize(..) => return Next::Stay,
        }
        Next::Close
    }
}
