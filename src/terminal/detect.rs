//! Finding out what a terminal can show.

use screens::theme::{Colours, Palette, Theme};
use std::io::{self, IsTerminal};
use std::time::Duration;
use terminal_colorsaurus::{QueryOptions, ThemeMode};

/// Nearly every terminal answers at once, if only to say that it cannot.
const ANSWER_WAIT: Duration = Duration::from_millis(300);

fn variable(name: &str) -> String {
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

/// Asking the terminal would swallow keys that are already waiting, so `may_ask` is false when there are any.
pub fn theme(may_ask: bool) -> Theme {
    let palette = if !variable("NO_COLOR").is_empty() {
        Palette::Monochrome
    } else if is_light(may_ask) {
        Palette::Light
    } else {
        Palette::Dark
    };
    let colours = match variable("COLORTERM").as_str() {
        "truecolor" | "24bit" => Colours::TwentyFourBit,
        _ if cfg!(windows) => Colours::TwentyFourBit,
        "" if !variable("TERM").contains("256") => Colours::Sixteen,
        _ => Colours::Indexed,
    };
    Theme { palette, colours, ascii: cfg!(unix) && !has_utf8_locale() }
}

fn is_light(may_ask: bool) -> bool {
    let mut options = QueryOptions::default();
    options.timeout = ANSWER_WAIT;
    if may_ask && let Ok(mode) = terminal_colorsaurus::theme_mode(options) {
        return mode == ThemeMode::Light;
    }
    matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"))
}

fn has_utf8_locale() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(variable).find(|value| !value.is_empty());
    locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}
