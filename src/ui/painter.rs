//! A canvas as the fewest bytes that turn the last frame into it. An unchanged frame costs none.

use super::canvas::Canvas;
use super::sheet::{Print, Sheet};
use super::theme::Theme;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use std::fmt::Write;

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
    shown: Vec<u64>,
    painted_for: Option<(Rect, Theme)>,
    cursor: Option<(usize, usize)>,
    pen: Pen,
    out: String,
}

impl Painter {
    pub fn paint(&mut self, Canvas { sheet }: &Canvas, theme: Theme) -> &str {
        let area = sheet.area();
        self.out.clear();
        if self.painted_for != Some((area, theme)) {
            let (shown, out) = (vec![0; area.area() as usize], "\x1b[0m\x1b[2J".into());
            *self = Self { shown, out, painted_for: Some((area, theme)), ..Self::default() };
        }
        let width = usize::from(area.width).max(1);
        let mut shown = std::mem::take(&mut self.shown);
        for (y, (row, was)) in sheet.rows().zip(shown.chunks_mut(width)).enumerate() {
            if row == was {
                continue;
            }
            for x in 0..width {
                // The right half of a wide character is not printed, and is spoiled when the left is overwritten.
                let is_right_half = |row: &[u64]| x > 0 && Print(row[x - 1]).columns() > 1;
                if (row[x] != was[x] || is_right_half(was)) && !is_right_half(row) {
                    self.put((x, y), Print(row[x]), sheet, theme);
                }
            }
            was.copy_from_slice(row);
            self.cursor.take_if(|&mut (x, _)| x >= width);
        }
        self.shown = shown;
        &self.out
    }

    fn put(&mut self, (x, y): (usize, usize), print: Print, sheet: &Sheet, theme: Theme) {
        let _ = match self.cursor {
            Some(at) if at == (x, y) => Ok(()),
            Some((from, row)) if row == y && from < x => write!(self.out, "\x1b[{}C", x - from),
            _ => write!(self.out, "\x1b[{};{}H", y + 1, x + 1),
        };
        let pen = Pen { shade: theme.shade(print.ink()), attributes: print.attributes() };
        if !print.is_space() || (pen.attributes | self.pen.attributes).intersects(VISIBLE_WHEN_BLANK) {
            self.take_up(pen);
        }
        theme.spell(sheet.symbol(print, &mut [0; 4]), print.columns(), &mut self.out);
        // Terminals disagree about the width of anything unusual, so the next cell is addressed afresh.
        self.cursor = (print.columns() == 1 && !print.is_cluster()).then_some((x + 1, y));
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

/// The canvas as plain lines without trailing blanks.
pub fn text(Canvas { sheet }: &Canvas, theme: Theme) -> String {
    let mut out = String::new();
    for row in sheet.rows() {
        let mut x = 0;
        while let Some(print) = row.get(x).copied().map(Print) {
            theme.spell(sheet.symbol(print, &mut [0; 4]), print.columns(), &mut out);
            x += print.columns();
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    out
}
