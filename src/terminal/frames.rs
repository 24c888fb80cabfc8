//! ratatui's terminal, set up for the game.

use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::backend::{Backend, ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;
use ratatui::{Terminal, TerminalOptions, Viewport};
use screens::theme::{ATTRIBUTES, Colours};
use std::io::{self, Write};

/// The size is fixed, because the app has to hear of a new one before it draws.
pub fn fixed_terminal<W: Write>(out: W, area: Rect, colours: Colours) -> io::Result<Terminal<Output<W>>> {
    // The theme obeys NO_COLOR, unless the player has chosen one with colours.
    crossterm::style::force_color_output(true);
    let output = Output { inner: CrosstermBackend::new(out), colours };
    Terminal::with_options(output, TerminalOptions { viewport: Viewport::Fixed(area) })
}

/// crossterm's back end, but for a terminal of 16 colours: crossterm names even those by their place among 256.
pub struct Output<W: Write> {
    inner: CrosstermBackend<W>,
    colours: Colours,
}

/// A cell's whole style in the oldest codes. It starts from none, since a bright colour turns the Linux console bold.
fn write_style(out: &mut impl Write, cell: &Cell) -> io::Result<()> {
    write!(out, "\x1b[0")?;
    for (colour, first_code) in [(cell.fg, 30), (cell.bg, 40)] {
        let Color::Indexed(index @ 0..16) = colour else { continue };
        // A terminal of 8 colours skips the bright code, and keeps this one. For grey, black would not do.
        write!(out, ";{}", first_code + if index == 8 { 7 } else { index % 8 })?;
        if index >= 8 {
            write!(out, ";{}", first_code + 60 + index % 8)?;
        }
    }
    for (attribute, code) in ATTRIBUTES {
        if cell.modifier.contains(attribute) {
            write!(out, ";{code}")?;
        }
    }
    write!(out, "m")
}

impl<W: Write> Backend for Output<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        if self.colours != Colours::Sixteen {
            return self.inner.draw(content);
        }
        let mut cursor = None;
        let mut style = Cell::EMPTY.style();
        for (x, y, cell) in content {
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                queue!(self.inner, MoveTo(x, y))?;
            }
            if cell.style() != style {
                style = cell.style();
                write_style(&mut self.inner, cell)?;
            }
            self.inner.write_all(cell.symbol().as_bytes())?;
        }
        write_style(&mut self.inner, &Cell::EMPTY)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.inner.hide_cursor()
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.inner.show_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.inner.get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.inner.set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.inner.clear()
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.inner.clear_region(region)
    }

    fn size(&self) -> io::Result<Size> {
        self.inner.size()
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.inner.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        Backend::flush(&mut self.inner)
    }
}
