//! The level's monsters on a page of their own.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key};
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain};
use crate::widgets::bestiary::{Bestiary, LEGEND};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Selection};
use crate::widgets::text::{Lines, wrapped};
use crate::widgets::{details, status};
use engine::content::defs::look::Hue;
use engine::game::forecast::Encounter;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

/// The list's mark takes these cells.
const MARK: u16 = 2;

#[derive(Default)]
pub struct BestiaryPage {
    selection: Selection,
}

struct Panes {
    stats: Rect,
    frame: Rect,
    headings: Rect,
    list: Rect,
    about: Rect,
    hints: Rect,
}

impl Panes {
    fn of(env: &Env) -> Self {
        let rows = Layout::vertical([Length(1), Fill(1), Length(3), Length(1)]);
        let [stats, frame, about, hints] = middle(env.area, 100, 28).layout(&rows);
        let [headings, list] = inside(frame).layout(&Layout::vertical([Length(1), Fill(1)]));
        Self { stats, frame, headings, list, about, hints }
    }
}

impl Mode for BestiaryPage {
    fn draw(&self, view: View, frame: &mut Frame) {
        let state = view.state;
        let data = &view.content.data;
        let panes = Panes::of(view.env);
        status::draw_stats(frame, panes.stats, view);
        frame.render_widget(
            Panel::new("Monsters of this level", Hue::Grey).footer(faint(LEGEND)),
            panes.frame,
        );
        let bestiary = Bestiary::of(state, data);
        let mut rows = bestiary.rows(panes.list.width - MARK);
        let mut headings = rows.remove(0).spans;
        headings.insert(0, plain(" ".repeat(MARK.into())));
        frame.render_widget(Lines::one(headings), panes.headings);
        self.selection.draw(frame, panes.list, rows, true);
        let about = match bestiary.monsters.get(self.selection.at) {
            Some(&at) => details::about_monster(&Encounter::new(state, at, data), view),
            None => "None are left.".into(),
        };
        frame.render_widget(Lines::new(wrapped(&plain(about), panes.about.width)), panes.about);
        let hints = [hint("↑↓", "choose"), hint(Key::Enter, "show the way to it")];
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, panes.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        list::only_browses(repeat.input, view.env)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let state = session.state();
        let monsters = Bestiary::of(state, &session.run.content().data).monsters;
        if self.selection.handle(input, Panes::of(env).list, monsters.len(), env) {
            return Next::PointAt(state.level.monsters[monsters[self.selection.at]].pos);
        }
        match input {
            Input::Key(key) if key == Key::Esc || env.keys().action(key) == Some(Action::Bestiary) => {
                Next::Close
            }
            _ => Next::Stay,
        }
    }
}
