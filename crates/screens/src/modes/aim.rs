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
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::forecast::{Encounter, Forecast};
use engine::game::rules::archery;
use engine::game::step::step;
use ratatui::Frame;
use ratatui::text::Line;

pub struct Aim;

/// "D  Goblin: 40→23 HP, then a fight: −10 HP"
fn describe_shot(dir: Dir, target: usize, view: View) -> Line<'static> {
    let state = view.state;
    let data = &view.content.data;
    let mut after = state.clone();
    let mut events = Vec::new();
    let result = step(&mut after, view.content, Command::Shoot(dir), &mut events);
    let mut hp_left = None;
    let mut kills = Vec::new();
    for event in &events {
        match *event {
            Event::Hit { hp, .. } if hp_left.is_none() => hp_left = Some(hp),
            Event::Killed { pos, .. } => kills.extend(state.monster_at(pos)),
            _ => {}
        }
    }
    let monster = &state.level.monsters[target];
    let name = forecasts::monster_name(monster, data);
    let mut spans = vec![
        strong(format!("{}  ", view.env.keys().label(Action::Move(dir))), Hue::Yellow),
        plain(format!("{name}: {}→{} HP", monster.hp, hp_left.unwrap_or(0))),
    ];
    if result.is_err() {
        spans.push(strong(", FATAL", Hue::Red));
        return spans.into();
    }
    if kills.contains(&target) || after.level.monsters.is_empty() {
        spans.push(strong(", a kill", Hue::Lime));
    } else {
        let dead_before = kills.iter().filter(|&&dead| dead < target).count();
        let index = target.saturating_sub(dead_before).min(after.level.monsters.len() - 1);
        let fight = Encounter::new(&after, index, data).forecast(&after.hero);
        spans.extend([faint(", then a fight: "), forecasts::cost(&fight)]);
    }
    let shot = Forecast::between(&state.hero, &after.hero, &events, data);
    if shot.lowest_hp < shot.hp_before {
        spans.extend([faint(", now "), forecasts::cost(&shot)]);
    }
    spans.into()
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
        frame.render_widget(
            Hints::new([hint(view.env.keys().moves(), "shoot")], [hint(Key::Esc, "back")]),
            field.hints,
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
