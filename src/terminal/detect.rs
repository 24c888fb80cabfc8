//! Finding out what a terminal can show.

use screens::app::SMALLEST;
use screens::theme::{Colours, Palette, Theme};
use std::io::{self, IsTerminal};

/// Words in `TERM`, which is all that ssh passes on, of terminals that have 24-bit colour.
const TWENTY_FOUR_BIT: [&str; 13] = [
    "direct",
    "direct16",
    "direct256",
    "truecolor",
    "24bit",
    "alacritty",
    "contour",
    "foot",
    "ghostty",
    "iterm2",
    "kitty",
    "rio",
    "wezterm",
];
/// The same for those that have at least 256 colours in every version.
const INDEXED: [&str; 10] =
    ["gnome", "iterm", "konsole", "mintty", "mlterm", "ms", "putty", "st", "tmux", "vte"];
/// How the names begin of terminals that show italics as reverse, as a colour or not at all.
const WITHOUT_ITALICS: [&str; 11] =
    ["screen", "linux", "ansi", "cons", "eterm", "putty", "vt1", "vt2", "vt3", "vt4", "vt5"];

pub fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// Why the game cannot be shown, if it cannot.
pub fn obstacle() -> Option<&'static str> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Some("this needs a terminal for both input and output");
    }
    if variable("TERM") == "dumb" {
        return Some("TERM=dumb says that this terminal cannot move its cursor, so it needs another");
    }
    None
}

/// What the environment says. The terminal may yet answer that its background is another.
pub fn theme() -> Theme {
    let palette = if !variable("NO_COLOR").is_empty() {
        Palette::Monochrome
    } else if matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15")) {
        Palette::Light
    } else {
        Palette::Dark
    };
    let term = variable("TERM").to_lowercase();
    let colours = if cfg!(windows) { Colours::TwentyFourBit } else { colours(&term, &variable("COLORTERM")) };
    // GNU screen sets STY, whatever it is told to call itself.
    let italics = variable("STY").is_empty() && !WITHOUT_ITALICS.iter().any(|name| term.starts_with(name));
    Theme { palette, colours, italics, ascii: cfg!(unix) && !has_utf8_locale() }
}

fn colours(term: &str, colorterm: &str) -> Colours {
    let is_among = |names: &[&str]| term.split(['-', '.', '+']).any(|word| names.contains(&word));
    let is_exact = is_among(&TWENTY_FOUR_BIT);
    // In `screen.alacritty` it is screen that has to show them.
    if matches!(colorterm, "truecolor" | "24bit") || is_exact && !term.starts_with("screen") {
        Colours::TwentyFourBit
    } else if is_exact || is_among(&INDEXED) || term.contains("256") || !colorterm.is_empty() {
        Colours::Indexed
    } else {
        Colours::Sixteen
    }
}

/// Columns and rows. A serial line or a fresh container reports 0 for a size that it does not know.
pub fn size() -> io::Result<(u16, u16)> {
    let known = |reported: u16, name: &str, usual: u16| {
        [reported, variable(name).parse().unwrap_or(0)].into_iter().find(|&it| it > 0).unwrap_or(usual)
    };
    let (columns, rows) = crossterm::terminal::size()?;
    Ok((known(columns, "COLUMNS", SMALLEST.width), known(rows, "LINES", SMALLEST.height)))
}

fn has_utf8_locale() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(variable).find(|value| !value.is_empty());
    locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_is_known_by_a_whole_word_of_its_name() {
        for (names, expected) in [
            (
                "xterm-kitty alacritty xterm-ghostty foot-extra wezterm xterm-direct iterm2.app",
                Colours::TwentyFourBit,
            ),
            ("xterm-256color screen.alacritty konsole putty st ms-terminal tmux", Colours::Indexed),
            ("xterm linux vt220 screen ansi st52 ", Colours::Sixteen),
        ] {
            for name in names.split(' ') {
                assert_eq!(colours(name, ""), expected, "{name}");
            }
        }
    }
}
