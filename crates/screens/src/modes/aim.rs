//! Choosing where to shoot.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key};
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, ink, plain, strong};
use crate::widgets::field::Field;
use crate::widgets::forecasts;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::Lines;
use engine::base::position::Dir;
use engine::content::defs::look::Hue;
use engine::game::belt;
use engine::game::command::Command;
use engine::game::forecast::{Encounter, Forecast};
use engine::game::level::index_after;
use engine::game::rules::archery;
use ratatui::Frame;
use ratatui::text::Line;

pub struct Aim;

/// "D  Goblin: 40→23 HP, then a fight: −10 HP"
fn describe_shot(dir: Dir, target: usize, view: View) -> Line<'static> {
    let state = view.state;
    let data = &view.content.data;
    let monster = &state.level.monsters[target];
    let name = forecasts::monster_name(monster, data);
    let key = strong(format!("{}  ", view.env.keys().label(Action::Move(dir))), Hue::Yellow);
    let mut line = key + plain(format!("{name}: "));
    let Ok(mut shot) = Forecast::of_command(state, view.content, Command::Shoot(dir)) else { return line };
    let mut after = state.clone();
    let mut events = Vec::new();
    if belt::step_and_rearm(&mut after, view.content, Command::Shoot(dir), &mut events).is_err() {
        return line + forecasts::cost(&shot);
    }
    match index_after(target, state.level.monsters.iter().map(|it| it.pos), &events) {
        None => line.extend([plain(format!("{}→0 HP", monster.hp)), strong(", a kill", Hue::Lime)]),
        Some(index) => line.extend([
            plain(format!("{}→{} HP", monster.hp, after.level.monsters[index].hp)),
            faint(", then a fight: "),
            forecasts::cost(&Encounter::new(&after, index, data).in_full(&after.hero)),
        ]),
    }
    // That it takes an arrow goes without saying.
    shot.weapons.retain(|change| !data[change.before.def].is_bow());
    if shot.costs_anything() {
        line.push_span(faint(", now "));
        line.extend(forecasts::outcome(&shot, data));
    }
    line
}

impl Mode for Aim {
    fn draw(&self, view: View, frame: &mut Frame) {
        let field = Field::of(view);
        field.draw(frame, strong("Shoot which way?", Hue::Yellow), view);
        let mut lines: Vec<Line> = Vec::new();
        for dir in Dir::ALL {
            let Ok((end, Some(target))) = archery::aim(view.state, &view.content.data, dir) else { continue };
            field.port.highlight(frame.buffer_mut(), end, ink(Hue::Yellow).reversed());
            lines.push(describe_shot(dir, target, view));
        }
        if lines.is_empty() {
            lines.push(
                plain("No monster is in a straight line and in range. A shot would waste an arrow.").into(),
            );
        }
        frame.render_widget(Lines::new(lines), field.panel);
        Hints::new([hint(view.env.keys().moves(), "shoot")], [hint(Key::Esc, "back")]).draw(
            frame,
            field.hints,
            view.env,
        );
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if let Input::Key(key) = input
            && let Some(dir) = env.keys().direction(key)
        {
            session.attempt(Command::Shoot(dir), env);
        }
        if input.is_press() { Next::Close } else { Next::Stay }
    }
}
