//! The few drawing operations that the screens share. Nothing here can draw out of bounds.

use super::sheet::{Print, Sheet};
use super::theme::{faint, ink, plain, strong};
use crate::content::defs::look::Hue;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};
use unicode_width::UnicodeWidthStr;

/// A key and what it does, for the bottom line.
pub type Hint = (String, &'static str);

pub fn hint(key: impl ToString, meaning: &'static str) -> Hint {
    (key.to_string(), meaning)
}

#[derive(Debug, Default)]
pub struct Canvas {
    pub sheet: Sheet,
}

impl Canvas {
    pub fn is_blank(&self, at: Position) -> bool {
        self.sheet.get(at).is_some_and(Print::is_space)
    }

    /// `glyph` is one column wide.
    pub fn glyph(&mut self, at: Position, glyph: char, style: Style) {
        self.sheet.set(at, Print::new(glyph, style));
    }

    pub fn restyle(&mut self, area: Rect, style: Style) {
        for at in area.positions() {
            if let Some(print) = self.sheet.get(at) {
                self.sheet.set(at, print.restyled(style));
            }
        }
    }

    /// One row of `area`; what does not fit ends in an ellipsis.
    pub fn line<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        let (area, line) = (area.intersection(self.sheet.area()), line.into());
        if row >= area.height || area.width == 0 {
            return;
        }
        let overflows = width_of(&line) > area.width;
        let (mut x, y, end) = (area.x, area.y + row, area.right() - u16::from(overflows));
        for span in &line.spans {
            if !span.content.chars().all(is_simple) {
                let room = Rect::new(x, y, span_width(span).min((end - x).into()) as u16, 1);
                self.sheet.render(span, room);
                x += room.width;
                continue;
            }
            for glyph in span.content.chars().take((end - x).into()) {
                self.glyph(Position::new(x, y), glyph, span.style);
                x += 1;
            }
        }
        if overflows {
            self.glyph(Position::new(x, y), '…', ink(Hue::Grey));
        }
    }

    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        (0..area.height).zip(lines).for_each(|(row, line)| self.line(area, row, line));
    }

    pub fn centred<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        let line = line.into();
        self.line(skip_columns(area, area.width.saturating_sub(width_of(&line)) / 2), row, line);
    }

    /// Returns the columns that are left free.
    pub fn right<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) -> Rect {
        let line = line.into();
        let free = area.width.saturating_sub(width_of(&line));
        self.line(skip_columns(area, free), row, line);
        Rect { width: free, ..area }
    }

    /// A line across the first row of `area`, with a label at each end. The right one gives way last.
    pub fn rule(&mut self, area: Rect, left: Vec<Span>, right: Vec<Span>) {
        (area.left()..area.right()).for_each(|x| self.glyph(Position::new(x, area.y), '─', ink(Hue::Grey)));
        let padded = |spans: Vec<Span<'_>>| -> Line<'static> {
            let owned = spans.into_iter().map(|span| Span::styled(span.content.into_owned(), span.style));
            [plain(" ")].into_iter().chain(owned).chain([plain(" ")]).collect()
        };
        let mut inner = area.inner(Margin::new(2, 0));
        if !right.is_empty() {
            inner = self.right(inner, 0, padded(right));
        }
        if !left.is_empty() {
            self.line(inner, 0, padded(left));
        }
    }

    /// Clears `area`, frames it, and returns the room inside.
    pub fn boxed(&mut self, area: Rect, title: &str, hue: Hue) -> Rect {
        let area = area.intersection(self.sheet.area());
        self.sheet.render(Block::bordered().border_type(BorderType::Rounded).border_style(ink(hue)), area);
        if !title.is_empty() {
            let hue = if hue == Hue::Grey { Hue::White } else { hue };
            self.line(area.inner(Margin::new(2, 0)), 0, strong(format!(" {title} "), hue));
        }
        inside(area)
    }

    /// The last row of `area`: as many `hints` as fit, in order, and at the right those that must always show.
    pub fn hints(&mut self, area: Rect, hints: Vec<Hint>, always: Vec<Hint>) {
        let spans = |(key, meaning): Hint| [strong(key, Hue::Yellow), faint(format!(" {meaning}  "))];
        let row = last_rows(area, 1);
        let mut fixed: Vec<Span> = always.into_iter().flat_map(spans).collect();
        if let Some(last) = fixed.last_mut() {
            last.content = last.content.trim_end().to_owned().into();
        }
        let mut room = usize::from(self.right(row, 0, fixed).width);
        let fits = |pair: &[Span; 2]| {
            room.checked_sub(span_width(&pair[0]) + span_width(&pair[1])).map(|left| room = left).is_some()
        };
        self.line(row, 0, hints.into_iter().map(spans).filter(fits).flatten().collect::<Line>());
    }
}

/// ASCII, arrows, signs, lines and blocks: one column each, and never part of a cluster. Finding graphemes and
/// widths in Unicode's tables takes longer than the rest of a frame, and these have no need of it.
fn is_simple(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '\u{2190}'..='\u{22ff}' | '\u{2500}'..='\u{259f}')
}

fn span_width(span: &Span) -> usize {
    let text = &span.content;
    if text.chars().all(is_simple) { text.chars().count() } else { text.width() }
}

pub fn width_of(line: &Line) -> u16 {
    u16::try_from(line.spans.iter().map(span_width).sum::<usize>()).unwrap_or(u16::MAX)
}

/// The room inside a box drawn by [`Canvas::boxed`].
pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

pub fn skip_columns(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns.min(area.width), width: area.width.saturating_sub(columns), ..area }
}

pub fn skip_rows(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows.min(area.height), height: area.height.saturating_sub(rows), ..area }
}

pub fn first_rows(area: Rect, rows: u16) -> Rect {
    Rect { height: rows.min(area.height), ..area }
}

pub fn last_rows(area: Rect, rows: u16) -> Rect {
    skip_rows(area, area.height.saturating_sub(rows))
}

pub fn without_last_rows(area: Rect, rows: u16) -> Rect {
    first_rows(area, area.height.saturating_sub(rows))
}

/// The first `columns`, and the rest.
pub fn split_columns(area: Rect, columns: u16) -> (Rect, Rect) {
    (Rect { width: columns.min(area.width), ..area }, skip_columns(area, columns))
}

/// At most this size, in the middle of `area`.
pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// A span broken into lines at most `width` wide.
pub fn wrapped(span: &Span, width: u16) -> Vec<Line<'static>> {
    if span.content.len() <= width.into() && !span.content.ends_with(' ') {
        return vec![Span::styled(span.content.to_string(), span.style).into()];
    }
    let options = textwrap::Options::new(usize::from(width.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&span.content, options)
        .into_iter()
        .map(|part| Span::styled(part.into_owned(), span.style).into())
        .collect()
}

/// `█████░░░`, never empty unless `value` is 0.
pub fn bar(value: u32, most: u32, width: u32, hue: Hue) -> [Span<'static>; 2] {
    let full = (u64::from(value.min(most)) * u64::from(width)).div_ceil(most.max(1).into()) as usize;
    [Span::styled("█".repeat(full), ink(hue)), faint("░".repeat(width as usize - full))]
}
