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
    let Some(medal) = medal else { return faint("···") };
    let stars = match medal {
        Medal::Bronze => "★··",
        Medal::Silver => "★★·",
        Medal::Gold => "★★★",
    };
    strong(stars, hue(medal))
}
