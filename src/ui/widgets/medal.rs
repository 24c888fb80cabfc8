//! A campaign's own medal on the screen.

use crate::content::defs::look::Hue;
use crate::content::medals::Medal;
use crate::ui::style::{faint, strong};
use ratatui::text::Span;

pub fn hue(medal: Medal) -> Hue {
    match medal {
        Medal::Bronze => Hue::Brown,
        Medal::Silver => Hue::White,
        Medal::Gold => Hue::Gold,
    }
}

/// Their number tells the medals apart where colour cannot.
pub fn stars(medal: Option<Medal>) -> Span<'static> {
    medal.map_or(faint("···"), |medal| strong(["★··", "★★·", "★★★"][medal as usize], hue(medal)))
}
