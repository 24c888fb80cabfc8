//! Choosing where to shoot.

use super::{Mode, Next};
use crate::base::position::Dir;
use crate::content::defs::look::Hue;
use crate::game::command::Command;
use crate::game::forecast::Forecast;
use crate::game::rules::{Scene, archery};
use crate::ui::app::Env;
use crate::ui::canvas::{Canvas, hint};
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::keymap::Action;
use crate::ui::session::Session;
use crate::ui::show::View;
use crate::ui::theme::{faint, ink, plain, strong};
use crate::ui::widgets::field::Field;
use crate::ui::widgets::forecasts;
use ratatui::text::Line;

pub struct Aim;

impl Mode for Aim {
    fn draw(&self, view: View, canvas: &mut Canvas) {
        let (field, state, data) = (Field::of(view), view.state, &view.content.data);
        field.draw(canvas, strong("Shoot which way?", Hue::Yellow), view);
        let mut lines: Vec<Line> = Vec::new();
        for dir in Dir::ALL {
            let Ok((end, Some(target))) = archery::aim(state, data, dir) else { continue };
            let (mut hero, before) = (state.hero.clone(), &state.monsters[target]);
            let mut after = before.clone();
            archery::loose(&mut Scene::new(data, &mut Vec::new()), &mut hero, end, Some(&mut after));
            let shot = format!("{}: {}→{} HP", forecasts::monster_name(before, data), before.hp, after.hp);
            let mut spans = vec![
                strong(format!("{}  ", view.env.keys().label(Action::Move(dir))), Hue::Yellow),
                plain(shot),
            ];
            match after.hp {
                0 => spans.push(strong(", a kill", Hue::Lime)),
                _ => spans.extend([
                    faint(", then a fight costs "),
                    forecasts::cost(&Forecast::of(&hero, &after, data)),
                ]),
            }
            field.port.highlight(canvas, end, ink(Hue::Yellow).reversed());
            lines.push(spans.into());
        }
        if lines.is_empty() {
            lines.push(
                plain("No monster is in a straight line and in range. A shot would waste an arrow.").into(),
            );
        }
        canvas.lines(field.panel, lines);
        canvas.hints(field.frame, vec![hint(view.env.keys().moves(), "shoot")], vec![hint(Key::Esc, "back")]);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        match input {
            Input::Key(key) => env
                .keys()
                .direction(key)
                .into_iter()
                .for_each(|dir| session.attempt(Command::Shoot(dir), env)),
            Input::Mouse(Pointer::Press, _) => {}
            Input::Mouse(..) | Input::Resize(..) => return Next::Stay,
        }
        Next::Close
    }
}
