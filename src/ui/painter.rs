//! Sends a terminal what has changed since the last frame, and nothing if nothing has.
//!
//! ratatui's own diff comes after the theme, so every step would shade and compare every cell. Here a row that was
//! drawn as before is passed over at once, and only the cells that are sent get their shades.

use super::app::App;
use super::output::pin_clusters;
use super::theme::{Shader, Theme};
use anstyle::{Ansi256Color, Effects, RgbColor};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use foldhash::fast::FixedState;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::{Terminal, TerminalOptions, Viewport};
use std::hash::{BuildHasher, Hasher};
use std::io::{self, Write};
use std::mem;

const RESET: &str = "\x1b[m";
const EFFECTS: [(Modifier, Effects); 4] = [
    (Modifier::BOLD, Effects::BOLD),
    (Modifier::ITALIC, Effects::ITALIC),
    (Modifier::UNDERLINED, Effects::UNDERLINE),
    (Modifier::REVERSED, Effects::INVERT),
];

/// For one size and one theme, on a terminal that starts out blank.
pub struct Painter {
    /// Only a terminal can lend a frame. This one has no cells of its own, and just notes the cursor.
    lender: Terminal<TestBackend>,
    canvas: Buffer,
    /// Each row as it is on the terminal, still in hues, with the fingerprint of how it was drawn.
    shown: Vec<(u64, Buffer)>,
    fresh: Buffer,
    shader: Shader,
    /// Where the cursor was left, and whether it shows. Neither is known at first.
    cursor: (Option<Position>, Option<bool>),
}

impl Painter {
    pub fn new(area: Rect, theme: Theme) -> Self {
        let options = TerminalOptions { viewport: Viewport::Fixed(area) };
        let Ok(mut lender) = Terminal::with_options(TestBackend::new(0, 0), options);
        let canvas = mem::take(lender.current_buffer_mut());
        lender.swap_buffers();
        *lender.current_buffer_mut() = Buffer::default();
        let fresh = Buffer::empty(Rect::new(0, 0, area.width, 1));
        let shown = vec![(fingerprint(&fresh.content), fresh.clone()); area.height.into()];
        Self { lender, canvas, shown, fresh, shader: Shader::new(theme), cursor: (None, None) }
    }

    pub fn suits(&self, area: Rect, theme: Theme) -> bool {
        (self.canvas.area, self.shader.theme) == (area, theme)
    }

    /// Draws a frame and sends it. `out` is flushed before the canvas is wiped for the next.
    pub fn paint(&mut self, app: &App, out: &mut impl Write) -> io::Result<()> {
        let Ok(_) = self.lender.draw(|frame| {
            mem::swap(frame.buffer_mut(), &mut self.canvas);
            app.draw_in_hues(frame);
            mem::swap(frame.buffer_mut(), &mut self.canvas);
        });
        let sent = self.send_cells(out).and_then(|()| self.send_cursor(out)).and_then(|()| out.flush());
        self.canvas.reset();
        sent
    }

    fn send_cells(&mut self, out: &mut impl Write) -> io::Result<()> {
        let mut pen = anstyle::Style::new();
        let rows = self.canvas.content.chunks_mut(self.fresh.content.len().max(1));
        for ((y, row), (known, shown)) in (0..).zip(rows).zip(&mut self.shown) {
            let print = fingerprint(row);
            if mem::replace(known, print) == print {
                continue;
            }
            self.fresh.content.swap_with_slice(row);
            self.shader.theme.mend(&mut self.fresh.content);
            pin_clusters(&mut self.fresh.content);
            for (x, _, cell) in shown.diff_iter(&self.fresh) {
                if self.cursor.0 != Some(Position::new(x, y)) {
                    queue!(out, MoveTo(x, y))?;
                }
                let (fg, bg) = self.shader.shades(cell.fg, cell.bg);
                change_pen(&mut pen, style(fg, bg, cell.modifier), out)?;
                out.write_all(cell.symbol().as_bytes())?;
                // A pinned cluster is longer than any narrow character, and moves the cursor itself.
                self.cursor.0 = (cell.symbol().len() <= 3).then_some(Position::new(x + 1, y));
            }
            mem::swap(shown, &mut self.fresh);
        }
        change_pen(&mut pen, anstyle::Style::new(), out)
    }

    fn send_cursor(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (at, shows) = (self.lender.backend().cursor_position(), self.lender.backend().cursor_visible());
        if shows && self.cursor.0.replace(at) != Some(at) {
            queue!(out, MoveTo(at.x, at.y))?;
        }
        match self.cursor.1.replace(shows) {
            Some(showed) if showed == shows => Ok(()),
            _ if shows => queue!(out, Show),
            _ => queue!(out, Hide),
        }
    }
}

fn fingerprint(row: &[Cell]) -> u64 {
    let number = |colour: Color| match colour {
        Color::Rgb(r, g, b) => u32::from_le_bytes([r, g, b, 2]),
        Color::Indexed(index) => u32::from_le_bytes([index, 0, 0, 1]),
        _ => 0,
    };
    let mut hasher = FixedState::default().build_hasher();
    for (x, cell) in (0u64..).zip(row) {
        let symbol = match cell.symbol().as_bytes() {
            // Most of a screen is blank.
            b" " if cell.bg == Color::Reset && cell.modifier.is_empty() => continue,
            &[byte] => byte,
            bytes => {
                hasher.write(bytes);
                u8::MAX
            }
        };
        let look = x << 24 | u64::from(symbol) << 16 | u64::from(cell.modifier.bits());
        hasher.write_u128(
            u128::from(look) << 64 | u128::from(number(cell.fg)) << 32 | u128::from(number(cell.bg)),
        );
    }
    hasher.finish()
}

fn style(fg: Color, bg: Color, modifier: Modifier) -> anstyle::Style {
    let colour = |shade: Color| -> Option<anstyle::Color> {
        match shade {
            Color::Rgb(r, g, b) => Some(RgbColor(r, g, b).into()),
            // A terminal of 16 colours may know only their short codes.
            Color::Indexed(index) => Some(Ansi256Color(index).into_ansi().map_or(index.into(), Into::into)),
            _ => None,
        }
    };
    let effects = EFFECTS.into_iter().filter(|&(known, _)| modifier.contains(known));
    let effects = effects.fold(Effects::new(), |all, (_, effect)| all | effect);
    anstyle::Style::new().fg_color(colour(fg)).bg_color(colour(bg)).effects(effects)
}

/// Sends only what is added, unless something has to be taken away.
fn change_pen(pen: &mut anstyle::Style, wanted: anstyle::Style, out: &mut impl Write) -> io::Result<()> {
    let mut old = mem::replace(pen, wanted);
    if !wanted.get_effects().contains(old.get_effects())
        || wanted.get_fg_color().is_none() && old.get_fg_color().is_some()
        || wanted.get_bg_color().is_none() && old.get_bg_color().is_some()
    {
        out.write_all(RESET.as_bytes())?;
        old = anstyle::Style::new();
    }
    let added = anstyle::Style::new()
        .effects(wanted.get_effects() - old.get_effects())
        .fg_color(wanted.get_fg_color().filter(|&new| Some(new) != old.get_fg_color()))
        .bg_color(wanted.get_bg_color().filter(|&new| Some(new) != old.get_bg_color()));
    added.write_to(out)
}
