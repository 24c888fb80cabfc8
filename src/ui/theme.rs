//! The last pass over a frame: colours and characters that suit the terminal, and none that could control it.

use crate::base::text::is_unsafe;
use crate::content::defs::look::Hue;
use anstyle::{Ansi256Color, RgbColor};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Dark,
    Light,
    ColourBlind,
    Monochrome,
}

/// For each hue but white, which is the terminal's own text colour: the dark, light and colour-blind shade
/// among 256, then the same three among 16. The colour-blind ones set blue against orange, not green against red.
const SHADES: [[u8; 6]; Hue::White as usize] = [
    [203, 160, 202, 9, 1, 11],  // red
    [215, 166, 214, 3, 1, 3],   // orange
    [220, 130, 220, 11, 3, 11], // gold
    [228, 94, 227, 11, 3, 11],  // yellow
    [119, 28, 117, 10, 2, 14],  // lime
    [71, 22, 74, 2, 2, 6],      // green
    [37, 30, 37, 6, 6, 6],      // teal
    [87, 25, 159, 14, 4, 14],   // cyan
    [75, 26, 33, 12, 4, 12],    // blue
    [104, 55, 105, 12, 4, 12],  // indigo
    [141, 91, 147, 13, 5, 13],  // violet
    [170, 127, 175, 5, 5, 13],  // magenta
    [211, 162, 218, 13, 5, 13], // pink
    [137, 94, 180, 3, 3, 3],    // brown
    [245, 241, 247, 8, 8, 7],   // grey
];

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    Sixteen,
    Indexed,
    TwentyFourBit,
}

/// Rendered over a whole frame, after everything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    pub colours: Colours,
    pub ascii: bool,
}

impl Theme {
    /// For scripts and casts, which have no terminal to ask.
    pub const PORTABLE: Self = Self { palette: Palette::Dark, colours: Colours::Indexed, ascii: false };

    fn shade(self, colour: Color) -> Color {
        if colour == Color::Reset {
            return colour;
        }
        let column = self.palette as usize + if self.colours == Colours::Sixteen { 3 } else { 0 };
        match (colour, self.colours) {
            _ if self.palette == Palette::Monochrome => Color::Reset,
            (Color::Indexed(hue), _) => {
                SHADES.get(usize::from(hue)).map_or(Color::Reset, |shades| Color::Indexed(shades[column]))
            }
            (Color::Rgb(r, g, b), Colours::Indexed) => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b)).index())
            }
            (Color::Rgb(r, g, b), Colours::Sixteen) => {
                let nearest = anstyle_lossy::rgb_to_ansi(RgbColor(r, g, b), anstyle_lossy::palette::VGA);
                Color::Indexed(Ansi256Color::from_ansi(nearest).index())
            }
            _ => colour,
        }
    }

    /// Mends the character in the first of `cells`, which run to the end of its row.
    fn sanitise(self, cells: &mut [Cell]) {
        let symbol = cells[0].symbol();
        let is_safe = !symbol.contains(is_unsafe);
        let width = if is_safe { usize::from(symbol.cell_width()) } else { 1 };
        // A box may have been drawn over one half of a wide character.
        let is_whole = cells.get(1..width).is_some_and(|rest| rest.iter().all(|cell| cell.symbol() == " "));
        let (stand_in, width) = match symbol.chars().next() {
            _ if !is_safe => ('?', 1),
            _ if !is_whole => (' ', 1),
            Some(first) if self.ascii => (nearest_ascii(first), width),
            _ => return,
        };
        cells[..width].iter_mut().for_each(|cell| _ = cell.set_char(stand_in));
    }
}

impl Widget for Theme {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for row in buf.content.chunks_mut(usize::from(area.width).max(1)) {
            for x in 0..row.len() {
                (row[x].fg, row[x].bg) = (self.shade(row[x].fg), self.shade(row[x].bg));
                if !matches!(row[x].symbol().as_bytes(), [b' '..=b'~']) {
                    self.sanitise(&mut row[x..]);
                }
            }
        }
    }
}

fn nearest_ascii(symbol: char) -> char {
    match symbol {
        '─' | '−' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '█' => '#',
        '░' | '·' => '.',
        '→' | '►' => '>',
        '←' => '<',
        '↑' => '^',
        '↓' => 'v',
        '×' => 'x',
        '…' => '~',
        other if other.is_ascii() => other,
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::style::ink;

    fn themed(theme: Theme, mut buf: Buffer) -> Buffer {
        theme.render(buf.area, &mut buf);
        buf
    }

    #[test]
    fn backgrounds_and_24_bit_colours_are_carried_as_far_as_the_terminal_can() {
        let mut buf = Buffer::with_lines(["@"]);
        buf[(0, 0)].set_style(ink(Hue::Gold).bg(Color::Rgb(175, 0, 0)));
        for (palette, colours, expected) in [
            (Palette::Dark, Colours::TwentyFourBit, (Color::Indexed(220), Color::Rgb(175, 0, 0))),
            (Palette::Light, Colours::Indexed, (Color::Indexed(130), Color::Indexed(124))),
            (Palette::Dark, Colours::Sixteen, (Color::Indexed(11), Color::Indexed(1))),
            (Palette::Monochrome, Colours::TwentyFourBit, (Color::Reset, Color::Reset)),
        ] {
            let cell = &themed(Theme { palette, colours, ascii: false }, buf.clone())[(0, 0)];
            assert_eq!((cell.fg, cell.bg), expected);
        }
    }

    #[test]
    fn controls_overrides_and_half_covered_characters_never_leave_the_buffer() {
        let mut buf = Buffer::with_lines(["..漢漢→"]);
        buf[(0, 0)].set_char('\x1b');
        buf[(1, 0)].set_symbol("a\u{202e}");
        buf[(3, 0)].set_char('|');
        assert_eq!(themed(Theme::PORTABLE, buf.clone()), Buffer::with_lines(["?? |漢→"]));
        assert_eq!(themed(Theme { ascii: true, ..Theme::PORTABLE }, buf), Buffer::with_lines(["?? |??>"]));
    }
}
