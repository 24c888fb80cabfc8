//! Choosing where to shoot.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, ink, plain, strong};
use crate::widgets::field::Field;
use crate::widgets::forecasts;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::Lines;
use engine::base::position::Dir;
use engine::content::defs::look::Hue;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::forecast::{Encounter, Forecast};
use engine::game::rules::archery;
use engine::game::step::step;
use ratatui::Frame;
use ratatui::text::Line;

pub struct Aim;

impl Mode for Aim {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (field, state, data) = (Field::of(view), view.state, &view.content.data);
        field.draw(frame, strong("Shoot which way?", Hue::Yellow), view);
        let mut lines: Vec<Line> = Vec::new();
        for dir in Dir::ALL {
            let Ok((end, Some(target))) = archery::aim(state, data, dir) else { continue };
            let (before, mut after, mut events) = (&state.level.monsters[target], state.clone(), Vec::new());
            let result = step(&mut after, view.content, Command::Shoot(dir), &mut events);
            let left = events.iter().find_map(|event| match *event {
                Event::Hit { hp, .. } => Some(hp),
                _ => None,
            });
            let key = strong(format!("{}  ", view.env.keys().label(Action::Move(dir))), Hue::Yellow);
            let name = forecasts::monster_name(before, data);
            let mut spans = vec![key, plain(format!("{name}: {}→{} HP", before.hp, left.unwrap_or(0)))];
            let shot = Forecast::between(&state.hero, &after.hero, &events, data);
            let kills: Vec<_> = events
                .iter()
                .filter_map(
                    |event| if let Event::Killed { pos, .. } = *event { state.monster_at(pos) } else { None },
                )
                .collect();
            if result.is_err() {
                spans.push(strong(", FATAL", Hue::Red));
            } else if !kills.contains(&target) && !after.level.monsters.is_empty() {
                let moved_up = kills.iter().filter(|&&dead| dead < target).count();
                let fight = Encounter::new(
                    &after,
                    target.saturating_sub(moved_up).min(after.level.monsters.len().saturating_sub(1)),
                    data,
                )
                .forecast(&after.hero);
                spans.extend([faint(", then a fight: "), forecasts::cost(&fight)]);
            } else {
                spans.push(strong(", a kill", Hue::Lime));
            }
            if result.is_ok() && shot.lowest_hp < shot.hp_before {
                spans.extend([faint(", now "), forecasts::cost(&shot)]);
            }
            field.port.highlight(frame.buffer_mut(), end, ink(Hue::Yellow).reversed());
            lines.push(spans.into());
        }
        if lines.is_empty() {
            lines.push(
                plain("No monster is in a straight line and in range. A shot would waste an arrow.").into(),
            );
        }
        frame.render_widget(Lines::new(lines), field.panel);
        frame.render_widget(
            Hints::new([hint(view.env.keys().moves(), "shoot")], [hint(Key::Esc, "back")]),
            field.hints,
        );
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
