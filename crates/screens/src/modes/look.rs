//! Looking at any cell, with the forecast for every weapon held.

use super::targeting::step_from;
use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::style::strong;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::Lines;
use crate::widgets::{details, wiring};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::style::Style;
use std::collections::BTreeSet;

pub struct Look {
    pub cursor: Pos,
}

pub fn is_of_interest(pos: Pos, view: View) -> bool {
    let state = view.state;
    state.monster_at(pos).is_some()
        || !state.level.loose.at(pos).is_empty()
        || state.level.stashes.iter().any(|stash| stash.pos == pos)
        || state.tile(pos).is_stairs()
        || state.level.fixtures.contains_key(&pos)
        || state.level.terrain.contains_key(&pos)
        || wiring::is_wired(pos, view)
}

pub fn draw_cell(frame: &mut Frame, field: Field, pos: Pos, view: View) {
    let (title, lines) = details::cell(pos, view, field.panel.width, field.panel.height);
    field.draw(frame, strong(format!("{pos} {title}"), Hue::White), view);
    wiring::draw_links(frame.buffer_mut(), field.port, pos, view);
    field.port.highlight(frame.buffer_mut(), pos, Style::new().reversed());
    frame.render_widget(Lines::new(lines), field.panel);
}

/// Monsters by distance, then chests, corpses, fixtures, portals, plates and items other than coins.
fn next_sight(view: View, after: Pos, step: isize) -> Option<Pos> {
    let level = &view.state.level;
    let hero = view.state.hero.pos;
    let gold = view.content.data.rules.gold;
    let mut monsters: Vec<Pos> = level.monsters.iter().map(|it| it.pos).collect();
    let mut things: Vec<Pos> = level.stashes.iter().map(|stash| stash.pos).collect();
    things.extend(level.loose.all().iter().filter(|lying| lying.item.def != gold).map(|lying| lying.pos));
    things.extend(level.fixtures.keys());
    things.extend(level.terrain.keys().filter(|&&pos| level.portal(pos, &view.content.data).is_some()));
    things.extend(view.state.live_cells(&view.content.data));
    monsters.sort_unstable_by_key(|&pos| (pos.distance(hero), pos));
    things.sort_unstable_by_key(|&pos| (pos.distance(hero), pos));
    let occupied: BTreeSet<Pos> = monsters.iter().copied().collect();
    things.retain(|pos| *pos != hero && !occupied.contains(pos));
    things.dedup();
    step_from(&[monsters, things].concat(), Some(after), step)
}

impl Mode for Look {
    fn draw(&self, view: View, frame: &mut Frame) {
        let field = Field::around(self.cursor, view);
        draw_cell(frame, field, self.cursor, view);
        let hints = vec![
            hint(view.env.keys().moves(), "look around"),
            hint(view.env.keys().tab(), "next monster or item"),
            hint(Key::Enter, "go there"),
        ];
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, field.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        repeat.input.key().is_some_and(|key| view.env.keys().action(key) != Some(Action::Look))
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let view = session.view(env);
        let keys = &env.keys();
        let moved = match input {
            Input::Key(Key::Enter) => return Next::PointAt(self.cursor),
            Input::Key(key) if key == Key::Esc || keys.action(key) == Some(Action::Look) => {
                return Next::Close;
            }
            Input::Key(key) => match keys.direction(key) {
                Some(dir) => Some(self.cursor.step(dir)),
                None => keys.tab_step(key).and_then(|step| next_sight(view, self.cursor, step)),
            },
            Input::Mouse(Pointer::Press, at) => Field::around(self.cursor, view).pointed_at(at, view),
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        if let Some(pos) = moved
            && view.state.level.tiles.get(pos).is_some()
        {
            self.cursor = pos;
        }
        Next::Stay
    }
}
