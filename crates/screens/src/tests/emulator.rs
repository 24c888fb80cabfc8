//! A terminal emulator that ratatui sends only what changes from frame to frame.

use crate::app::App;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use ratatui::{Terminal, TerminalOptions, Viewport};
use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

const COLUMNS: u16 = 140;
const ROWS: u16 = 60;

struct Receiver {
    parser: vt100::Parser,
    bytes: usize,
}

#[derive(Clone)]
struct Wire(Rc<RefCell<Receiver>>);

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut receiver = self.0.borrow_mut();
        receiver.parser.process(bytes);
        receiver.bytes += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Emulator {
    wire: Wire,
    terminal: Option<Terminal<CrosstermBackend<Wire>>>,
}

impl Emulator {
    pub fn new() -> Self {
        // Whoever runs the tests may have set NO_COLOR.
        ratatui::crossterm::style::force_color_output(true);
        let parser = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        Self { wire: Wire(Rc::new(Receiver { parser, bytes: 0 }.into())), terminal: None }
    }

    /// Sends a frame, and returns how many bytes that took.
    pub fn send(&mut self, app: &App) -> usize {
        self.terminal.take_if(|terminal| terminal.get_frame().area() != app.env.area);
        let terminal = self.terminal.get_or_insert_with(|| {
            self.wire.write_all(b"\x1b[2J").unwrap();
            let options = TerminalOptions { viewport: Viewport::Fixed(app.env.area) };
            Terminal::with_options(CrosstermBackend::new(self.wire.clone()), options).unwrap()
        });
        terminal.draw(|frame| app.draw(frame)).unwrap();
        std::mem::take(&mut self.wire.0.borrow_mut().bytes)
    }

    pub fn text(&self) -> String {
        let parser = &self.wire.0.borrow().parser;
        parser.screen().rows(0, COLUMNS).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// A glyph whose colours or attributes are not those of `frame`.
    pub fn miscoloured(&self, frame: &Buffer) -> Option<Position> {
        let parser = &self.wire.0.borrow().parser;
        let colour = |shown| match shown {
            vt100::Color::Default => Color::Reset,
            vt100::Color::Idx(index) => Color::Indexed(index),
            vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
        };
        frame.area.positions().filter(|&at| frame[at].symbol() != " ").find(|&at| {
            let cell = &frame[at];
            let shown = parser.screen().cell(at.y, at.x).unwrap();
            let marks = [Modifier::BOLD, Modifier::UNDERLINED, Modifier::REVERSED]
                .map(|it| cell.modifier.contains(it));
            (cell.fg, cell.bg, marks)
                != (
                    colour(shown.fgcolor()),
                    colour(shown.bgcolor()),
                    [shown.bold(), shown.underline(), shown.inverse()],
                )
        })
    }
}
