//! What each hue looks like as a surface, and the colour maths for that.

use anstyle::{Ansi256Color, RgbColor};
use color::{ColorSpace, Oklab, Oklch, OpaqueColor, Srgb};
use engine::content::defs::look::Hue;
use ratatui::style::Color;

pub type Rgb = OpaqueColor<Srgb>;
pub type Lab = OpaqueColor<Oklab>;

#[derive(Clone, Copy, Debug)]
pub struct Tone {
    /// In Oklch.
    angle: f32,
    /// How colourful its walls are.
    pub chroma: f32,
    /// What the floor between those walls leans to.
    pub floor: Hue,
    /// Among 256 colours, on a dark and on a light terminal. The nearest to a 24-bit shade would mostly be grey.
    pub stone: [u8; 2],
    pub wash: [u8; 2],
}

const fn tone(angle: f32, chroma: f32, floor: Hue, stone: [u8; 2], wash: [u8; 2]) -> Tone {
    Tone { angle, chroma, floor, stone, wash }
}

/// In the order of [`Hue`].
pub const TONES: [Tone; Hue::White as usize + 1] = [
    tone(22.0, 0.105, Hue::Pink, [95, 174], [52, 217]),    // red
    tone(50.0, 0.105, Hue::Red, [130, 173], [94, 222]),    // orange
    tone(85.0, 0.095, Hue::Orange, [136, 179], [94, 222]), // gold
    tone(98.0, 0.055, Hue::Blue, [101, 144], [58, 229]),   // yellow
    tone(128.0, 0.085, Hue::Yellow, [64, 107], [22, 157]), // lime
    tone(152.0, 0.070, Hue::Teal, [65, 108], [22, 151]),   // green
    tone(190.0, 0.065, Hue::Cyan, [66, 73], [23, 152]),    // teal
    tone(222.0, 0.075, Hue::Blue, [31, 110], [24, 159]),   // cyan
    tone(255.0, 0.065, Hue::Blue, [67, 111], [18, 153]),   // blue
    tone(284.0, 0.080, Hue::Indigo, [60, 104], [17, 189]), // indigo
    tone(306.0, 0.090, Hue::Indigo, [97, 140], [53, 183]), // violet
    tone(335.0, 0.100, Hue::Violet, [96, 176], [53, 219]), // magenta
    tone(0.0, 0.075, Hue::Magenta, [132, 175], [89, 218]), // pink
    tone(66.0, 0.045, Hue::Brown, [137, 138], [58, 187]),  // brown
    tone(265.0, 0.008, Hue::Red, [243, 247], [16, 250]),   // grey
    tone(245.0, 0.022, Hue::Cyan, [103, 146], [240, 252]), // white
];

impl Tone {
    pub fn of(hue: Hue) -> Self {
        TONES[hue as usize]
    }

    /// Oklab's `a` and `b` at a chroma of 1, or less for grey and white.
    pub fn direction(self) -> [f32; 2] {
        let [_, a, b] = self.at(0.0, 0.1).components;
        [a * 10.0, b * 10.0]
    }

    /// Grey and white stay so, however much `chroma` is asked for.
    pub fn at(self, lightness: f32, chroma: f32) -> Lab {
        OpaqueColor::<Oklch>::new([lightness, chroma.min(self.chroma * 2.0), self.angle]).convert()
    }
}

pub fn colour<Space: ColorSpace>(exact: OpaqueColor<Space>) -> Color {
    let rounded = exact.to_rgba8();
    Color::Rgb(rounded.r, rounded.g, rounded.b)
}

/// One of the 240 colours that are the same on every terminal.
pub fn xterm(index: u8) -> Color {
    let RgbColor(r, g, b) = anstyle_lossy::xterm_to_rgb(Ansi256Color(index), anstyle_lossy::palette::VGA);
    Color::Rgb(r, g, b)
}

/// Of a colour that the theme has shaded. `None` is the terminal's own.
pub fn rgb(shade: Color) -> Option<Rgb> {
    match shade {
        Color::Rgb(r, g, b) => Some(Rgb::from_rgb8(r, g, b)),
        Color::Indexed(index) => rgb(xterm(index)),
        _ => None,
    }
}

/// WCAG's ratio, from 1 to 21.
pub fn contrast(a: Rgb, b: Rgb) -> f32 {
    let [a, b] = [a, b].map(|it| it.relative_luminance() + 0.05);
    a.max(b) / a.min(b)
}
