//! A list with a cursor, turned page by page so that a click never moves the rows.

use crate::base::position::Dir;
use crate::content::defs::look::Hue;
use crate::ui::app::Env;
use crate::ui::canvas::{Canvas, skip_rows};
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::theme::{faint, plain, strong};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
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

impl Cursor {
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
        let row = area.contains(at).then(|| usize::from(at.y - area.y)).filter(|&row| row < rows)?;
        Some(first + row).filter(|&row| row < length)
    }

    /// Moves by keys, the wheel and the pointer. True if the row under the cursor was chosen.
    pub fn handle(&mut self, input: Input, area: Rect, length: usize, env: &Env) -> bool {
        if let Some(rows) = scroll(input, area.height, env) {
            self.at = match (input, rows) {
                (Input::Key(_), -1 | 1) => {
                    (self.at as isize + rows).rem_euclid(length.max(1) as isize) as usize
                }
                _ => self.at.saturating_add_signed(rows),
            };
            self.keep_within(length);
        }
        match input {
            Input::Mouse(pointer @ (Pointer::Press | Pointer::Hover), at) => {
                let row = self.row_at(area, length, at);
                self.at = row.unwrap_or(self.at);
                row.is_some() && pointer == Pointer::Press
            }
            _ => input == Input::Key(Key::Enter) && length > 0,
        }
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect, lines: Vec<Line<'static>>, has_focus: bool) {
        let length = lines.len();
        let (first, rows) = self.page(area, length);
        for (row, (index, mut line)) in (0..).zip(lines.into_iter().enumerate().skip(first).take(rows)) {
            let is_chosen = has_focus && index == self.at;
            line.spans.insert(0, plain(if is_chosen { "► " } else { "  " }));
            canvas.line(area, row, line);
            if is_chosen {
                canvas.restyle(
                    Rect { height: 1, ..skip_rows(area, row) },
                    Style::new().fg(Color::Reset).reversed(),
                );
            }
        }
        if length > rows {
            canvas.right(
                area,
                rows as u16,
                faint(format!("page {} of {}", first / rows + 1, length.div_ceil(rows))),
            );
        }
    }
}

/// Choices, each with a key of its own.
pub struct Menu<T> {
    entries: Vec<(char, &'static str, T)>,
    cursor: Cursor,
}

impl<T: Copy> Menu<T> {
    pub fn new(entries: Vec<(char, &'static str, T)>) -> Self {
        Self { entries, cursor: Cursor::default() }
    }

    pub fn current(&self) -> T {
        self.entries[self.cursor.at].2
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let row = |&(key, label, _): &(char, &'static str, T)| {
            Line::from(vec![strong(format!("{}  ", Key::Char(key)), Hue::Yellow), plain(label)])
        };
        self.cursor.draw(canvas, area, self.entries.iter().map(row).collect(), true);
    }

    pub fn handle(&mut self, input: Input, area: Rect, env: &Env) -> Option<T> {
        match self.entries.iter().position(|&(key, ..)| input == Input::Key(Key::Char(key))) {
            Some(index) => self.cursor.at = index,
            None => self.cursor.handle(input, area, self.entries.len(), env).then_some(())?,
        }
        Some(self.current())
    }
}
