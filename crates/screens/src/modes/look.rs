//! Looking at any cell, with the forecast for every weapon held.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::style::strong;
use crate::widgets::details;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::Lines;
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::game::state::State;
use ratatui::Frame;
use ratatui::style::Style;

pub struct Look {
    pub cursor: Pos,
}

pub fn is_of_interest(state: &State, pos: Pos) -> bool {
    state.monster_at(pos).is_some()
        || !state.level.loose.at(pos).is_empty()
        || state.level.stashes.iter().any(|stash| stash.pos == pos)
        || state.tile(pos).is_stairs()
        || state.level.fixtures.contains_key(&pos)
        || state.level.terrain.contains_key(&pos)
}

pub fn draw_cell(frame: &mut Frame, field: Field, pos: Pos, view: View) {
    let (title, lines) = details::cell(pos, view, field.panel.width, field.panel.height);
    field.draw(frame, strong(format!("{pos} {title}"), Hue::White), view);
    field.port.highlight(frame.buffer_mut(), pos, Style::new().reversed());
    frame.render_widget(Lines::new(lines), field.panel);
}

/// Monsters by distance, then chests, corpses, fixtures and items other than coins.
fn next_sight(view: View, after: Pos) -> Option<Pos> {
    let (state, gold) = (view.state, view.content.data.rules.gold);
    let items = state.level.loose.all().iter().filter(|lying| lying.item.def != gold).map(|lying| lying.pos);
    let things = state
        .level
        .stashes
        .iter()
        .map(|stash| stash.pos)
        .chain(items)
        .chain(state.level.fixtures.keys().copied())
        .filter(|&pos| pos != state.hero.pos);
    let ranked = |rank: u8| move |pos: Pos| (rank, pos.distance(state.hero.pos), pos);
    let sights: Vec<_> =
        state.level.monsters.iter().map(|it| it.pos).map(ranked(0)).chain(things.map(ranked(1))).collect();
    let current = sights.iter().find(|&&(.., pos)| pos == after);
    let is_covered = |&&(rank, _, pos): &&(u8, u32, Pos)| rank > 0 && state.monster_at(pos).is_some();
    let mut later: Vec<_> = sights.iter().filter(|&sight| Some(sight) > current).collect();
    later.sort_unstable();
    later.into_iter().find(|sight| !is_covered(sight)).or(sights.iter().min()).map(|&(.., pos)| pos)
}

impl Mode for Look {
    fn draw(&self, view: View, frame: &mut Frame) {
        let field = Field::around(self.cursor, view);
        draw_cell(frame, field, self.cursor, view);
        let hints = vec![
            hint(view.env.keys().moves(), "look around"),
            hint(Key::Tab, "next monster or item"),
            hint(Key::Enter, "go there"),
        ];
        frame.render_widget(Hints::new(hints, [hint(Key::Esc, "back")]), field.hints);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let (view, keys) = (session.view(env), &env.keys());
        let moved = match input {
            Input::Key(Key::Enter) => return Next::PointAt(self.cursor),
            Input::Key(Key::Tab) => next_sight(view, self.cursor),
            Input::Key(key) if key == Key::Esc || keys.action(key) == Some(Action::Look) => {
                return Next::Close;
            }
            Input::Key(key) => keys.direction(key).map(|dir| self.cursor.step(dir)),
            Input::Mouse(Pointer::Press, at) => Field::around(self.cursor, view).port.cell(at),
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        self.cursor = moved.filter(|&pos| view.state.level.tiles.get(pos).is_some()).unwrap_or(self.cursor);
        Next::Stay
    }
}
