//! The cells of one frame, packed into a word each.
//!
//! A ratatui buffer is six times as large, and clearing and comparing one took longer than all the rest of a step.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::Widget;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// What one cell shows. From the lowest bit: its symbol (32), attributes (16), hue (8) and further columns (7),
/// and whether the symbol is the checksum of a cluster of characters. A blank cell is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Print(pub u64);

impl Print {
    pub const BLANK: Self = Self(0);
    const STYLE: u64 = 0xff_ffff << 32;
    const CLUSTER: u64 = 1 << 63;

    /// For a character that is one column wide.
    pub fn new(glyph: char, style: Style) -> Self {
        Self(u64::from(glyph) ^ u64::from(b' ')).styled(style.fg.unwrap_or_default(), style.add_modifier)
    }

    fn styled(self, ink: Color, attributes: Modifier) -> Self {
        let hue = if let Color::Indexed(hue) = ink { hue.wrapping_add(1) } else { 0 };
        Self(self.0 & !Self::STYLE | u64::from(attributes.bits()) << 32 | u64::from(hue) << 48)
    }

    pub fn restyled(self, style: Style) -> Self {
        self.styled(style.fg.unwrap_or(self.ink()), self.attributes() | style.add_modifier)
    }

    pub fn is_space(self) -> bool {
        self.0 & !Self::STYLE == 0
    }

    pub fn is_cluster(self) -> bool {
        self.0 & Self::CLUSTER != 0
    }

    pub fn attributes(self) -> Modifier {
        Modifier::from_bits_truncate((self.0 >> 32) as u16)
    }

    pub fn ink(self) -> Color {
        ((self.0 >> 48) as u8).checked_sub(1).map_or(Color::Reset, Color::Indexed)
    }

    pub fn columns(self) -> usize {
        1 + (self.0 >> 56 & 0x7f) as usize
    }
}

#[derive(Debug, Default)]
pub struct Sheet {
    area: Rect,
    /// Bare words, because slices of those are cleared and compared many at a time.
    prints: Vec<u64>,
    clusters: BTreeMap<u32, String>,
}

impl Sheet {
    /// Makes it blank. `area` begins at the top left corner.
    pub fn begin(&mut self, area: Rect) {
        self.area = area;
        self.prints.resize(area.area() as usize, 0);
        self.prints.fill(0);
        self.clusters.clear();
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.prints.chunks(usize::from(self.area.width).max(1))
    }

    fn index(&self, at: Position) -> Option<usize> {
        let Rect { width, height, .. } = self.area;
        (at.x < width && at.y < height).then(|| usize::from(at.y) * usize::from(width) + usize::from(at.x))
    }

    pub fn get(&self, at: Position) -> Option<Print> {
        self.index(at).map(|index| Print(self.prints[index]))
    }

    /// Does nothing outside the sheet.
    pub fn set(&mut self, at: Position, print: Print) {
        if let Some(index) = self.index(at) {
            self.prints[index] = print.0;
        }
    }

    /// Replaces all of `area` with what a ratatui widget draws there.
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        let mut buffer = Buffer::empty(area);
        widget.render(area, &mut buffer);
        for (at, cell) in area.positions().zip(&buffer.content) {
            let print = self.pack(cell);
            self.set(at, print);
        }
    }

    fn pack(&mut self, cell: &Cell) -> Print {
        let (symbol, mut chars) = (cell.symbol(), cell.symbol().chars());
        let bare = match (chars.next(), chars.next()) {
            (Some(only), None) => Print::new(only, Style::new()).0,
            _ => {
                let checksum = crc32fast::hash(symbol.as_bytes());
                self.clusters.insert(checksum, symbol.into());
                u64::from(checksum) | Print::CLUSTER
            }
        };
        Print(bare | (symbol.width().clamp(1, 128) as u64 - 1) << 56).styled(cell.fg, cell.modifier)
    }

    /// The text of one of this sheet's prints; `room` is where a single character is spelled.
    pub fn symbol<'a>(&'a self, print: Print, room: &'a mut [u8; 4]) -> &'a str {
        match print.is_cluster() {
            true => self.clusters.get(&(print.0 as u32)).map_or("?", String::as_str),
            false => char::from_u32(print.0 as u32 ^ u32::from(b' ')).unwrap_or('?').encode_utf8(room),
        }
    }
}
