//! The level's monsters or its ledger on a page of their own, where there is room for all their columns.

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
use crate::widgets::{details, ledger, prizes, side, status};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::game::forecast::Encounter;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

/// The list's mark takes these cells.
const MARK: u16 = 2;

#[derive(Default)]
pub struct TablePage {
    shows_ledger: bool,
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

impl TablePage {
    /// What each row is about.
    fn cells(&self, view: View) -> Vec<Pos> {
        if self.shows_ledger {
            return prizes::all(view).iter().map(|prize| prize.pos).collect();
        }
        let monsters = Bestiary::of(view.state, &view.content.data).monsters;
        monsters.into_iter().map(|at| view.state.level.monsters[at].pos).collect()
    }

    /// The headings and the rows, and all that there is to say of the selected one.
    fn table(&self, width: u16, view: View) -> (Vec<Line<'static>>, Option<String>) {
        let (state, data) = (view.state, &view.content.data);
        if self.shows_ledger {
            let prizes = prizes::all(view);
            let about = prizes.get(self.selection.at).map(ledger::in_words);
            return (ledger::rows(&prizes, &[], None, width), about);
        }
        let bestiary = Bestiary::of(state, data);
        let selected = bestiary.monsters.get(self.selection.at);
        let about = selected.map(|&at| details::about_monster(&Encounter::new(state, at, data), view));
        (bestiary.rows(width), about)
    }
}

impl Mode for TablePage {
    fn draw(&self, view: View, frame: &mut Frame) {
        let panes = Panes::of(view.env);
        status::draw_stats(frame, panes.stats, view);
        let (title, other) = if self.shows_ledger {
            ("Prizes of this level", "monsters")
        } else {
            ("Monsters of this level", "ledger")
        };
        frame.render_widget(Panel::new(title, Hue::Grey).footer(faint(LEGEND)), panes.frame);
        let (mut rows, about) = self.table(panes.list.width - MARK, view);
        let mut headings = rows.remove(0).spans;
        headings.insert(0, plain(" ".repeat(MARK.into())));
        frame.render_widget(Lines::one(headings), panes.headings);
        self.selection.draw(frame, panes.list, rows, true);
        let about = plain(about.unwrap_or_else(|| "None are left.".into()));
        frame.render_widget(Lines::new(wrapped(&about, panes.about.width)), panes.about);
        let mut hints = vec![hint("↑↓", "choose"), hint(Key::Enter, "show the way to it")];
        if side::has_ledger(view) {
            hints.extend(view.env.keys().key(Action::Ledger).map(|key| hint(key, other)));
        }
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, panes.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        list::only_browses(repeat.input, view.env)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let view = session.view(env);
        let cells = self.cells(view);
        if self.selection.handle(input, Panes::of(env).list, cells.len(), env) {
            return Next::PointAt(cells[self.selection.at]);
        }
        let Input::Key(key) = input else { return Next::Stay };
        match (key, env.keys().action(key)) {
            (Key::Esc, _) | (_, Some(Action::Bestiary)) => return Next::Close,
            (_, Some(Action::Ledger)) if side::has_ledger(view) => {
                *self = Self { shows_ledger: !self.shows_ledger, selection: Selection::default() };
            }
            _ => {}
        }
        Next::Stay
    }
}
