//! A list with a selected row, turned page by page so that a click never moves the rows.

use super::text::{fitted, padded};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::style::{faint, plain, strong};
use engine::base::position::Dir;
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{HighlightSpacing, List, ListState};

#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub at: usize,
}

/// Rows that an input scrolls by; negative is up.
pub fn scroll(input: Input, page: u16, env: &Env) -> Option<isize> {
    match input {
        Input::Mouse(Pointer::Wheel(rows), _) => Some(rows as isize),
        Input::Key(Key::PageUp) => Some(-(page as isize)),
        Input::Key(Key::PageDown) => Some(page as isize),
        Input::Key(Key::Home) => Some(isize::MIN / 2),
        Input::Key(Key::End) => Some(isize::MAX / 2),
        Input::Key(key) => match env.keys().direction(key)? {
            Dir::Up => Some(-1),
            Dir::Down => Some(1),
            Dir::Left | Dir::Right => None,
        },
        _ => None,
    }
}

/// Whether the input only scrolls or backs out, as a held key may.
pub fn only_browses(input: Input, env: &Env) -> bool {
    input == Input::Key(Key::Esc) || scroll(input, 1, env).is_some()
}

/// Esc, or Q unless that scrolls.
pub fn goes_back(input: Input, env: &Env) -> bool {
    matches!(input, Input::Key(Key::Esc | Key::Char('q'))) && scroll(input, 1, env).is_none()
}

/// The place so many steps on, where the first follows the last.
pub fn round(at: usize, steps: isize, length: usize) -> usize {
    (at as isize + steps).rem_euclid(length.max(1) as isize) as usize
}

impl Selection {
    pub fn keep_within(&mut self, length: usize) {
        self.at = self.at.min(length.saturating_sub(1));
    }

    /// The first row shown and the rows of a page; a list that is too long gives one to the page number.
    fn page(self, area: Rect, length: usize) -> (usize, usize) {
        let rows = usize::from(area.height);
        let rows = (if length > rows { rows.saturating_sub(1) } else { rows }).max(1);
        (self.at / rows * rows, rows)
    }

    pub fn row_at(self, area: Rect, length: usize, at: Position) -> Option<usize> {
        let (first, rows) = self.page(area, length);
        if !area.contains(at) {
            return None;
        }
        let row = usize::from(at.y - area.y);
        (row < rows && first + row < length).then_some(first + row)
    }

    /// Moves by keys, the wheel and the pointer. True if the row that is selected was chosen.
    pub fn handle(&mut self, input: Input, area: Rect, length: usize, env: &Env) -> bool {
        if let Some(rows) = scroll(input, area.height, env) {
            let wraps_round = matches!(input, Input::Key(_)) && rows.abs() == 1;
            self.at =
                if wraps_round { round(self.at, rows, length) } else { self.at.saturating_add_signed(rows) };
            self.keep_within(length);
        }
        match input {
            Input::Mouse(pointer @ (Pointer::Press | Pointer::Hover), at) => {
                let Some(row) = self.row_at(area, length, at) else { return false };
                self.at = row;
                pointer == Pointer::Press
            }
            _ => input == Input::Key(Key::Enter) && length > 0,
        }
    }

    pub fn draw(self, frame: &mut Frame, area: Rect, lines: Vec<Line<'static>>, has_focus: bool) {
        let length = lines.len();
        let (first, rows) = self.page(area, length);
        let [page, footer] = area.layout(&Layout::vertical([Length(rows as u16), Fill(1)]));
        let items =
            lines.into_iter().skip(first).take(rows).map(|line| fitted(line, area.width.saturating_sub(2)));
        let list = List::new(items)
            .highlight_symbol("► ")
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(Style::new().fg(Color::Reset).reversed());
        let selected = has_focus.then_some(self.at - first);
        frame.render_stateful_widget(list, page, &mut ListState::default().with_selected(selected));
        if let Some(row) = selected {
            frame.set_cursor_position((page.x, page.y + row as u16));
        }
        if length > rows {
            let number = faint(format!("page {} of {}", first / rows + 1, length.div_ceil(rows)));
            frame.render_widget(number.into_right_aligned_line(), footer);
        }
    }
}

/// Choices, each with a key of its own.
pub struct Menu<T> {
    /// Each with the key that it usually has, if any.
    entries: Vec<(Option<char>, String, T)>,
    /// The action that a choice stands for, and whose key it has.
    action_of: fn(T) -> Option<Action>,
    selection: Selection,
}

impl<T: Copy> Menu<T> {
    pub fn new(entries: Vec<(char, &'static str, T)>, action_of: fn(T) -> Option<Action>) -> Self {
        let entries =
            entries.into_iter().map(|(key, label, choice)| (Some(key), label.into(), choice)).collect();
        Self { entries, action_of, selection: Selection::default() }
    }

    /// Puts more choices after the one at `at`. The first nine get the digits.
    pub fn insert_numbered(&mut self, at: usize, more: impl IntoIterator<Item = (String, T)>) {
        let mut digits = '1'..='9';
        self.entries
            .splice(at + 1..at + 1, more.into_iter().map(|(label, choice)| (digits.next(), label, choice)));
    }

    pub fn rows(&self) -> usize {
        self.entries.len()
    }

    fn keys(&self, env: &Env) -> Vec<Option<Key>> {
        let keymap = env.keys();
        let usual: Vec<_> = self.entries.iter().filter_map(|&(key, ..)| key).collect();
        let actions: Vec<_> = self.entries.iter().map(|&(.., choice)| (self.action_of)(choice)).collect();
        let mut own =
            keymap.own_keys(&usual, |action| action.scrolls() || actions.contains(&Some(action))).into_iter();
        let key = |((usual, ..), action): (&(Option<char>, String, T), Option<Action>)| {
            let own = usual.and_then(|_| own.next());
            action.and_then(|it| keymap.key(it)).or(own)
        };
        self.entries.iter().zip(actions).map(key).collect()
    }

    pub fn current(&self) -> T {
        let (_, _, choice) = self.entries[self.selection.at];
        choice
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, env: &Env) {
        self.draw_explained(frame, area, env, |_| String::new());
    }

    /// With a column of what each choice is.
    pub fn draw_explained(&self, frame: &mut Frame, area: Rect, env: &Env, about: impl Fn(T) -> String) {
        let widest = self.entries.iter().map(|(_, label, _)| plain(label.clone()).width()).max().unwrap_or(0);
        let row = |((_, label, choice), key): (&(Option<char>, String, T), Option<Key>)| {
            let key = strong(format!("{}  ", key.map_or(" ".into(), |key| key.to_string())), Hue::Yellow);
            key + plain(padded(label, widest + 3)) + faint(about(*choice))
        };
        self.selection.draw(frame, area, self.entries.iter().zip(self.keys(env)).map(row).collect(), true);
    }

    pub fn handle(&mut self, input: Input, area: Rect, env: &Env) -> Option<T> {
        if let Some(index) = self.keys(env).into_iter().position(|key| key.map(Input::Key) == Some(input)) {
            self.selection.at = index;
            return Some(self.current());
        }
        let is_chosen = self.selection.handle(input, area, self.entries.len(), env);
        is_chosen.then(|| self.current())
    }
}
