//! ratatui's back end for xterm.js: it collects escape sequences in a string.

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};
use screens::theme::ATTRIBUTES;
use std::fmt::{self, Write};

#[derive(Default)]
pub struct Painter {
    pub out: String,
    pub size: Size,
    cursor: Position,
    reports_mouse: bool,
}

impl Painter {
    pub fn report_mouse(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.reports_mouse, is_wanted) != is_wanted {
            self.out += if is_wanted { "\x1b[?1003h\x1b[?1006h" } else { "\x1b[?1003l" };
        }
    }

    fn set_style(&mut self, fg: Color, bg: Color, modifier: Modifier) -> fmt::Result {
        self.out += "\x1b[0";
        for (colour, code) in [(fg, 38), (bg, 48)] {
            match colour {
                Color::Indexed(index) => write!(self.out, ";{code};5;{index}")?,
                Color::Rgb(r, g, b) => write!(self.out, ";{code};2;{r};{g};{b}")?,
                // The theme leaves no other but the terminal's own.
                _ => {}
            }
        }
        for (attribute, code) in ATTRIBUTES {
            if modifier.contains(attribute) {
                write!(self.out, ";{code}")?;
            }
        }
        self.out.write_char('m')
    }
}

impl Backend for Painter {
    type Error = fmt::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> fmt::Result {
        let mut next = None;
        let mut style = None;
        for (x, y, cell) in content {
            if next.replace((x + 1, y)) != Some((x, y)) {
                self.set_cursor_position((x, y))?;
            }
            if style.replace(cell.style()) != Some(cell.style()) {
                self.set_style(cell.fg, cell.bg, cell.modifier)?;
            }
            self.out += cell.symbol();
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> fmt::Result {
        self.out.write_str("\x1b[?25l")
    }

    fn show_cursor(&mut self) -> fmt::Result {
        self.out.write_str("\x1b[?25h")
    }

    fn get_cursor_position(&mut self) -> Result<Position, fmt::Error> {
        Ok(self.cursor)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> fmt::Result {
        self.cursor = position.into();
        write!(self.out, "\x1b[{};{}H", self.cursor.y + 1, self.cursor.x + 1)
    }

    /// It also switches the wrapping of lines off.
    fn clear(&mut self) -> fmt::Result {
        self.out.write_str("\x1b[0m\x1b[2J\x1b[?7l")
    }

    /// The game has the whole screen, so no other region is cleared.
    fn clear_region(&mut self, _: ClearType) -> fmt::Result {
        self.clear()
    }

    fn size(&self) -> Result<Size, fmt::Error> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, fmt::Error> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn flush(&mut self) -> fmt::Result {
        Ok(())
    }
}
