//! The last pass over a frame: colours and characters that suit the terminal, and none that could control it.

use super::style::FIRST_WASH;
use super::tones::{self, Rgb, TONES, Tone, contrast};
use anstyle::RgbColor;
use engine::base::text::is_unsafe;
use engine::content::defs::look::Hue;
use foldhash::HashMap;
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::widgets::StatefulWidget;

/// Between any glyph and its background.
const LEAST_CONTRAST: f32 = 3.0;
/// The lightest background of a dark terminal and the darkest of a light one that are reckoned with.
const PAPER: [Rgb; 2] = [Rgb::from_rgb8(48, 48, 48), Rgb::from_rgb8(232, 232, 232)];
const MOST_REMEMBERED: usize = 800;

/// Those that a frame may have, each with the code that switches it on.
pub const ATTRIBUTES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::SLOW_BLINK, 5),
    (Modifier::REVERSED, 7),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Dark,
    Light,
    ColourBlind,
    Monochrome,
}

/// For each hue but white, which is the terminal's own text colour: the dark, light and colour-blind shade
/// among 256, then the same three among 16. The colour-blind ones set blue against orange, not green against red.
/// Among 16, the usual green, yellow and cyan are too pale for a light terminal, and magenta too deep for a dark one.
const SHADES: [[u8; 6]; Hue::White as usize] = [
    [203, 160, 202, 9, 1, 11],  // red
    [215, 166, 214, 3, 1, 3],   // orange
    [220, 130, 220, 11, 1, 11], // gold
    [228, 94, 227, 11, 5, 11],  // yellow
    [119, 28, 117, 10, 4, 14],  // lime
    [71, 22, 74, 2, 4, 6],      // green
    [37, 30, 37, 6, 4, 6],      // teal
    [87, 25, 159, 14, 4, 14],   // cyan
    [75, 26, 33, 12, 4, 12],    // blue
    [104, 55, 105, 12, 4, 12],  // indigo
    [141, 91, 147, 13, 5, 13],  // violet
    [170, 127, 175, 13, 5, 13], // magenta
    [211, 162, 218, 13, 5, 13], // pink
    [137, 94, 180, 3, 1, 3],    // brown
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
    /// Some terminals show italics as reverse or as a colour, which are other marks. There they blink instead.
    pub italics: bool,
}

impl Theme {
    /// For scripts and casts, which have no terminal to ask.
    pub const PORTABLE: Self =
        Self { palette: Palette::Dark, colours: Colours::Indexed, ascii: false, italics: true };

    pub fn is_light(self) -> bool {
        self.palette == Palette::Light
    }

    pub fn has_hues(self) -> bool {
        self.palette != Palette::Monochrome
    }

    /// Whether floors, walls and washes have backgrounds. Nobody knows what the first 16 colours look like.
    pub fn has_surfaces(self) -> bool {
        self.has_hues() && self.colours != Colours::Sixteen
    }

    /// Of the hue with this number.
    pub fn wash(self, hue: usize) -> Option<Rgb> {
        let is_green = hue == Hue::Lime as usize || hue == Hue::Green as usize;
        let tone = match self.palette {
            Palette::ColourBlind if is_green => Tone::of(Hue::Cyan),
            _ => *TONES.get(hue)?,
        };
        match self.colours {
            _ if !self.has_surfaces() => None,
            Colours::TwentyFourBit => {
                Some(tone.at(if self.is_light() { 0.82 } else { 0.38 }, 0.125).convert())
            }
            _ => tones::rgb(Color::Indexed(tone.wash[usize::from(self.is_light())])),
        }
    }

    fn shade(self, colour: Color) -> Color {
        let column = self.palette as usize + if self.colours == Colours::Sixteen { 3 } else { 0 };
        match (colour, self.colours) {
            _ if !self.has_hues() => Color::Reset,
            (Color::Indexed(index @ FIRST_WASH..), _) => match self.wash((index - FIRST_WASH).into()) {
                Some(wash) => self.shade(tones::colour(wash)),
                None => Color::Reset,
            },
            (Color::Indexed(hue), _) => match SHADES.get(usize::from(hue)) {
                Some(shades) => Color::Indexed(shades[column]),
                None => Color::Reset,
            },
            (Color::Rgb(r, g, b), Colours::Indexed) => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b)).index())
            }
            (Color::Rgb(..), Colours::TwentyFourBit) => colour,
            _ => Color::Reset,
        }
    }

    /// A glyph's colour and its background's. Where they are too alike, the glyph's moves towards black or white.
    fn shades(self, fg: Color, bg: Color) -> (Color, Color) {
        // A wall is one plain mass. Its glyph is there for screen readers.
        let is_solid = fg == bg && matches!(fg, Color::Rgb(..));
        let fg = self.shade(fg);
        let bg = self.shade(bg);
        if is_solid {
            return (fg, bg);
        }
        let is_light = self.is_light();
        if bg == Color::Reset && (fg == Color::Reset || !self.has_surfaces()) {
            return (fg, bg);
        } else if !self.has_surfaces() {
            // Every hue stands out from the terminal's background, so that stands out from every hue.
            return (Color::Indexed(if is_light { 15 } else { 0 }), bg);
        }
        let ground = tones::rgb(bg).unwrap_or(PAPER[usize::from(is_light)]);
        let ink = tones::rgb(fg).unwrap_or(if is_light { Rgb::BLACK } else { Rgb::WHITE });
        let is_darker = ink.relative_luminance() < ground.relative_luminance();
        let (nearer, opposite) = if is_darker { (Rgb::BLACK, Rgb::WHITE) } else { (Rgb::WHITE, Rgb::BLACK) };
        let towards = if contrast(nearer, ground) < LEAST_CONTRAST { opposite } else { nearer };
        let is_legible = |it: Color| tones::rgb(it).is_some_and(|it| contrast(it, ground) >= LEAST_CONTRAST);
        if is_legible(fg) {
            return (fg, bg);
        }
        for step in 0..=20u8 {
            let moved = self.shade(tones::colour(ink.lerp_rect(towards, f32::from(step) / 20.0)));
            if is_legible(moved) {
                return (moved, bg);
            }
        }
        (fg, bg)
    }

    /// Replaces the characters of a row that the terminal should not get.
    fn sanitise_row(self, row: &mut [Cell]) {
        for x in 0..row.len() {
            if !matches!(row[x].symbol().as_bytes(), [b' '..=b'~']) {
                self.sanitise(&mut row[x..]);
            }
        }
    }

    /// Replaces the character in the first of `cells`, which run to the end of its row.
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
        for cell in &mut cells[..width] {
            cell.set_char(stand_in);
        }
    }
}

/// Remembers a theme's shades from frame to frame, since finding a legible one takes a search.
#[derive(Default)]
pub struct Shader {
    theme: Option<Theme>,
    known: HashMap<(Color, Color), (Color, Color)>,
}

impl Shader {
    fn shades(&mut self, theme: Theme, fg: Color, bg: Color) -> (Color, Color) {
        if self.theme != Some(theme) || self.known.len() > MOST_REMEMBERED {
            self.theme = Some(theme);
            self.known.clear();
        }
        *self.known.entry((fg, bg)).or_insert_with(|| theme.shades(fg, bg))
    }
}

impl StatefulWidget for Theme {
    type State = Shader;

    fn render(self, area: Rect, buf: &mut Buffer, shader: &mut Shader) {
        for row in buf.content.chunks_mut(usize::from(area.width).max(1)) {
            self.sanitise_row(row);
        }
        for cell in &mut buf.content {
            if !self.italics && cell.modifier.contains(Modifier::ITALIC) {
                cell.modifier.toggle(Modifier::ITALIC | Modifier::SLOW_BLINK);
            }
            // Most of a screen is in the terminal's own colours, which need no shade.
            if cell.fg != Color::Reset || cell.bg != Color::Reset {
                (cell.fg, cell.bg) = shader.shades(self, cell.fg, cell.bg);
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
        '★' => '*',
        '…' => '~',
        '◂' => '<',
        '▸' => '>',
        '▴' => '^',
        '▾' => 'v',
        '†' => '+',
        // What is on the map stays apart from all else that is.
        '¦' | '∪' => '|',
        '▒' => '\\',
        '∩' => '`',
        '‡' => ']',
        'π' => '-',
        'Δ' => '_',
        '°' => '0',
        '♥' => '3',
        '◊' => '1',
        '¡' => '#',
        '§' => '2',
        '¶' => '4',
        '○' => '5',
        '◙' => '6',
        'Φ' | 'Θ' => '8',
        'Ψ' | 'Σ' => '9',
        'Ξ' => '7',
        other if other.is_ascii() => other,
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::style::ink;

    fn themed(theme: Theme, mut buf: Buffer) -> Buffer {
        theme.render(buf.area, &mut buf, &mut Shader::default());
        buf
    }

    #[test]
    fn backgrounds_and_24_bit_colours_are_carried_as_far_as_the_terminal_can() {
        let mut buf = Buffer::with_lines(["@"]);
        buf[(0, 0)].set_style(ink(Hue::Gold).bg(Color::Rgb(175, 0, 0)));
        for (palette, colours, expected) in [
            (Palette::Dark, Colours::TwentyFourBit, (Color::Indexed(220), Color::Rgb(175, 0, 0))),
            (Palette::Dark, Colours::Indexed, (Color::Indexed(220), Color::Indexed(124))),
            (Palette::Dark, Colours::Sixteen, (Color::Indexed(11), Color::Reset)),
            (Palette::Monochrome, Colours::TwentyFourBit, (Color::Reset, Color::Reset)),
        ] {
            let cell = &themed(Theme { palette, colours, ..Theme::PORTABLE }, buf.clone())[(0, 0)];
            assert_eq!((cell.fg, cell.bg), expected);
        }
    }

    #[test]
    fn every_hue_is_legible_on_any_background() {
        let steps = || (0..=255).step_by(51);
        let exact =
            steps().flat_map(|r| steps().flat_map(move |g| steps().map(move |b| Color::Rgb(r, g, b))));
        let grounds: Vec<_> = (0..2 * FIRST_WASH).map(Color::Indexed).chain(exact).collect();
        let inks = (0..Hue::White as u8).map(Color::Indexed).chain([Color::Reset]);
        for palette in [Palette::Dark, Palette::Light, Palette::ColourBlind] {
            for colours in [Colours::Indexed, Colours::TwentyFourBit] {
                let theme = Theme { palette, colours, ..Theme::PORTABLE };
                for (fg, &bg) in inks.clone().flat_map(|fg| grounds.iter().map(move |bg| (fg, bg))) {
                    let (ink, ground) = theme.shades(fg, bg);
                    if let (Some(ink), Some(ground)) = (tones::rgb(ink), tones::rgb(ground)) {
                        assert!(contrast(ink, ground) >= 3.0, "{fg:?} on {bg:?} in {theme:?}");
                    }
                }
            }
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
