//! A canvas as the fewest bytes that turn the last frame into it. An unchanged frame costs none.

use super::canvas::Canvas;
use super::theme::Theme;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Modifier;
use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

const ATTRIBUTES: [(Modifier, &str); 4] =
    [(Modifier::BOLD, "1"), (Modifier::DIM, "2"), (Modifier::UNDERLINED, "4"), (Modifier::REVERSED, "7")];
/// The attributes that show on a blank cell.
const VISIBLE_WHEN_BLANK: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    shade: Option<u8>,
    attributes: Modifier,
}

/// Knows what the terminal shows. A new painter starts by clearing it.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Buffer,
    theme: Option<Theme>,
    cursor: Option<(usize, usize)>,
    pen: Pen,
    out: String,
}

impl Painter {
    /// Takes the canvas's contents; the canvas is left with stale ones.
    pub fn paint(&mut self, canvas: &mut Canvas, theme: Theme) -> &str {
        self.out.clear();
        let area = canvas.buffer.area;
        if self.theme != Some(theme) || self.shown.area != area {
            *self = Self {
                shown: Buffer::empty(area),
                theme: Some(theme),
                out: "\x1b[0m\x1b[2J".into(),
                ..Self::default()
            };
        }
        let shown = std::mem::take(&mut self.shown);
        let width = usize::from(area.width).max(1);
        for (y, (new, old)) in
            canvas.buffer.content.chunks(width).zip(shown.content.chunks(width)).enumerate()
        {
            let (mut x, mut stale_until) = (0, 0);
            while let Some(cell) = new.get(x) {
                let (was, columns) = (&old[x], columns(cell));
                if x < stale_until
                    || cell.symbol() != was.symbol()
                    || (cell.fg, cell.modifier) != (was.fg, was.modifier)
                {
                    // Overwriting half of a wide character spoils its other half.
                    stale_until = stale_until.max(x + self::columns(was));
                    self.put((x, y), cell, columns, theme);
                }
                x += columns;
            }
            self.cursor.take_if(|&mut (x, _)| x >= width);
        }
        self.shown = std::mem::replace(&mut canvas.buffer, shown);
        &self.out
    }

    fn put(&mut self, (x, y): (usize, usize), cell: &Cell, columns: usize, theme: Theme) {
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
