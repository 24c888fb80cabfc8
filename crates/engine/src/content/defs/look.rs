//! How a thing is drawn: a glyph and a hue, which the theme turns into a colour.

use crate::base::text::is_unsafe;
use crate::content::edition::Edition;
use crate::content::toml::{Fields, Node, Site};
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hue {
    Red,
    Orange,
    Gold,
    Yellow,
    Lime,
    Green,
    Teal,
    Cyan,
    Blue,
    Indigo,
    Violet,
    Magenta,
    Pink,
    Brown,
    Grey,
    #[default]
    White,
}

const HUES: [(&str, Hue); 17] = [
    ("red", Hue::Red),
    ("orange", Hue::Orange),
    ("gold", Hue::Gold),
    ("yellow", Hue::Yellow),
    ("lime", Hue::Lime),
    ("green", Hue::Green),
    ("teal", Hue::Teal),
    ("cyan", Hue::Cyan),
    ("blue", Hue::Blue),
    ("indigo", Hue::Indigo),
    ("violet", Hue::Violet),
    ("magenta", Hue::Magenta),
    ("pink", Hue::Pink),
    ("brown", Hue::Brown),
    ("grey", Hue::Grey),
    ("gray", Hue::Grey),
    ("white", Hue::White),
];

/// Reads `colour`, in either spelling.
pub fn read_hue(fields: &mut Fields) -> Option<Hue> {
    fields.either("colour", "color").and_then(|node| node.choice("colour", &HUES))
}

/// In rows.
pub const FARTHEST_LIGHT: u32 = 6;

/// Reads `light`: how far a thing lights the ground in its hue.
pub fn read_light(fields: &mut Fields) -> Option<u32> {
    fields.optional("light", 0..=FARTHEST_LIGHT)
}

/// What a thing is drawn as: its `icon`, or else the `glyph` that places it. Edition 1 allows only one of the two.
pub fn read_icon(fields: &mut Fields, edition: Edition) -> Option<char> {
    let node = match (fields.get("glyph"), fields.get("icon")) {
        // A mod's glyph replaces a built-in icon.
        (Some(glyph), Some(icon))
            if edition.new_keys && (glyph.site.is_built_in() || !icon.site.is_built_in()) =>
        {
            Some(icon)
        }
        _ => fields.either("glyph", "icon"),
    };
    node.and_then(read_glyph)
}

pub fn read_glyph(node: &Node) -> Option<char> {
    let Some(text) = node.text() else {
        node.note_unread();
        return None;
    };
    glyph_of(text, node.site)
}

/// The one visible character, one cell wide, that `text` must be.
pub fn glyph_of(text: &str, site: Site) -> Option<char> {
    let mut chars = text.chars();
    let problem = match (chars.next(), chars.next()) {
        (Some(c), None) if is_unsafe(c) => "is a control character",
        (Some(c), None) if c.is_whitespace() || c.width() == Some(0) => "cannot be seen",
        (Some(c), None) if c.width() != Some(1) => "is two cells wide",
        (Some(c), None) => return Some(c),
        _ => "is not exactly one character",
    };
    site.error(&format!("the glyph {problem}; use one narrow, visible character such as a letter"));
    for meant in text.chars() {
        site.note_unread(meant.encode_utf8(&mut [0; 4]));
    }
    None
}
