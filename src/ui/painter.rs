//! A canvas as the fewest bytes that turn the last frame into it. An unchanged frame costs none.

use super::canvas::Canvas;
use super::theme::Theme;
use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use std::fmt::Write;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const ATTRIBUTES: [(Modifier, &str); 4] =
    [(Modifier::BOLD, "1"), (Modifier::DIM, "2"), (Modifier::UNDERLINED, "4"), (Modifier::REVERSED, "7")];
/// The attributes that show on a blank cell.
const VISIBLE_WHEN_BLANK: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    shade: Option<u8>,
    attributes: Modifier,
}

/// What a cell shows, packed so that comparing the cells of a frame takes next to no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Print(u64);

impl Print {
    const BLANK: Self = Self(b' ' as u64);
    const WIDE: u64 = 1 << 63;

    #[inline(always)]
    fn of(cell: &Cell) -> Self {
        let symbol = match cell.symbol().as_bytes() {
            &[ascii] => ascii.into(),
            _ => Self::of_symbol(cell),
        };
        let hue = if let Color::Indexed(hue) = cell.fg { u64::from(hue) + 1 } else { 0 };
        Self(symbol | u64::from(cell.modifier.bits()) << 32 | hue << 48)
    }

    /// The character, or a checksum if there are several.
    #[cold]
    fn of_symbol(cell: &Cell) -> u64 {
        let mut chars = cell.symbol().chars();
        let (symbol, is_wide) = match (chars.next(), chars.next()) {
            (Some(only), None) => (only.into(), only.width() > Some(1)),
            _ => (crc32fast::hash(cell.symbol().as_bytes()), columns(cell) > 1),
        };
        u64::from(symbol) | if is_wide { Self::WIDE } else { 0 }
    }

    fn is_wide(self) -> bool {
        self.0 & Self::WIDE != 0
    }
}

/// Knows what the terminal shows. A new painter starts by clearing it.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Vec<Print>,
    painted_for: Option<(Rect, Theme)>,
    cursor: Option<(usize, usize)>,
    pen: Pen,
    out: String,
}

impl Painter {
    pub fn paint(&mut self, canvas: &Canvas, theme: Theme) -> &str {
        let (area, cells) = (canvas.buffer.area, &canvas.buffer.content);
        self.out.clear();
        if self.painted_for != Some((area, theme)) {
            let (shown, out) = (vec![Print::BLANK; cells.len()], "\x1b[0m\x1b[2J".into());
            *self = Self { shown, out, painted_for: Some((area, theme)), ..Self::default() };
        }
        let width = usize::from(area.width).max(1);
        let mut shown = std::mem::take(&mut self.shown);
        for (y, (row, prints)) in cells.chunks(width).zip(shown.chunks_mut(width)).enumerate() {
            // Overwriting half of a wide character spoils its other half.
            let mut spoiled = usize::MAX;
            for (x, (cell, was)) in row.iter().zip(prints).enumerate() {
                let print = Print::of(cell);
                if print != *was || x == spoiled {
                    if std::mem::replace(was, print).is_wide() {
                        spoiled = x + 1;
                    }
                    if x == 0 || !Print::of(&row[x - 1]).is_wide() {
                        self.put((x, y), cell, theme);
                    }
                }
            }
            self.cursor.take_if(|&mut (x, _)| x >= width);
        }
        self.shown = shown;
        &self.out
    }

    fn put(&mut self, (x, y): (usize, usize), cell: &Cell, theme: Theme) {
        let columns = columns(cell);
        let _ = match self.cursor {
            Some(at) if at == (x, y) => Ok(()),
            Some((from, row)) if row == y && from < x => write!(self.out, "\x1b[{}C", x - from),
            _ => write!(self.out, "\x1b[{};{}H", y + 1, x + 1),
        };
        let pen = Pen { shade: theme.shade(cell.fg), attributes: cell.modifier };
        if cell.symbol() != " " || (pen.attributes | self.pen.attributes).intersects(VISIBLE_WHEN_BLANK) {
            self.take_up(pen);
        }
        theme.spell(cell.symbol(), columns, &mut self.out);
        // Terminals disagree about the width of anything unusual, so the next cell is addressed afresh.
        self.cursor = (columns == 1 && cell.symbol().chars().nth(1).is_none()).then_some((x + 1, y));
    }

    fn take_up(&mut self, pen: Pen) {
        let mut old = std::mem::replace(&mut self.pen, pen);
        if old == pen {
            return;
        }
        self.out += "\x1b[";
        if !pen.attributes.contains(old.attributes) || pen == Pen::default() {
            self.out += "0;";
            old = Pen::default();
        }
        for (_, code) in
            ATTRIBUTES.iter().filter(|&&(attribute, _)| (pen.attributes - old.attributes).contains(attribute))
        {
            self.out.extend([code, ";"]);
        }
        let _ = match pen.shade {
            shade if shade == old.shade => Ok(()),
            None => write!(self.out, "39;"),
            Some(shade @ ..8) => write!(self.out, "{};", 30 + shade),
            Some(shade @ ..16) => write!(self.out, "{};", 82 + shade),
            Some(shade) => write!(self.out, "38;5;{shade};"),
        };
        self.out.pop();
        self.out.push('m');
    }
}

fn columns(cell: &Cell) -> usize {
    if cell.symbol().len() == 1 { 1 } else { cell.symbol().width().max(1) }
}

/// The canvas as plain lines without trailing blanks.
pub fn text(canvas: &Canvas, theme: Theme) -> String {
    let mut out = String::new();
    for row in canvas.buffer.content.chunks(usize::from(canvas.buffer.area.width).max(1)) {
        let mut x = 0;
        while let Some(cell) = row.get(x) {
            theme.spell(cell.symbol(), columns(cell), &mut out);
            x += columns(cell);
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    out
}
