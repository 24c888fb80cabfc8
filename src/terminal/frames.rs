//! ratatui's terminal, set up for the game.

use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use std::io::{self, Write};

/// The size is fixed, because the app has to hear of a new one before it draws.
pub fn fixed_terminal<W: Write>(out: W, area: Rect) -> io::Result<Terminal<CrosstermBackend<W>>> {
    // The theme obeys NO_COLOR, unless the player has chosen one with colours.
    crossterm::style::force_color_output(true);
    Terminal::with_options(CrosstermBackend::new(out), TerminalOptions { viewport: Viewport::Fixed(area) })
}
