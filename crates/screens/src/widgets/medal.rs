//! A campaign's own medal on the screen.

use crate::style::{faint, strong};
use engine::content::defs::look::Hue;
use engine::content::medals::Medal;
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
