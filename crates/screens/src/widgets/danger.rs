//! How much a fight would hurt, in four grades that the map, the lists and the labels share.

use crate::style::{faint, ink, wash};
use engine::content::defs::look::Hue;
use engine::game::forecast::Forecast;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

/// A fight is dear if it takes more than one part in so many of the HP that the hero has.
const DEAR_SHARE: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    /// It costs nothing but the weapon's attack.
    Free,
    Cheap,
    Dear,
    /// It cannot be won.
    Fatal,
}

impl Danger {
    pub const ALL: [Self; 4] = [Self::Free, Self::Cheap, Self::Dear, Self::Fatal];

    /// By the fight's low point, which a heal at its end would hide.
    pub fn of(forecast: &Forecast) -> Self {
        let lost = u64::from(forecast.hp_lost());
        if forecast.is_fatal() || forecast.is_futile {
            Self::Fatal
        } else if lost * DEAR_SHARE > forecast.hp_before.into() || !forecast.destroyed.is_empty() {
            Self::Dear
        } else if (Forecast { weapons: Vec::new(), ..forecast.clone() }).costs_anything() {
            Self::Cheap
        } else {
            Self::Free
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Cheap => "cheap",
            Self::Dear => "dear",
            Self::Fatal => "fatal",
        }
    }

    pub fn hue(self) -> Hue {
        match self {
            Self::Free => Hue::Lime,
            Self::Cheap => Hue::White,
            Self::Dear => Hue::Orange,
            Self::Fatal => Hue::Red,
        }
    }

    /// For a cost in words or figures.
    pub fn style(self) -> Style {
        Style { bg: None, ..self.mark(self.hue()) }
    }

    /// For the glyph of a monster of this hue. Each grade has attributes of its own, so none needs colour.
    pub fn mark(self, hue: Hue) -> Style {
        match self {
            Self::Free => wash(Hue::Lime).patch(ink(hue)),
            Self::Cheap => ink(hue).bold(),
            Self::Dear => wash(Hue::Orange).patch(ink(hue)).bold().underlined(),
            Self::Fatal => ink(Hue::Red).bold().underlined().reversed(),
        }
    }

    /// "A fight is  free  cheap  dear  fatal", each word marked as a monster would be.
    pub fn legend() -> Line<'static> {
        let mut line = Line::from(faint("A fight is"));
        for danger in Self::ALL {
            line.push_span("  ");
            line.push_span(Span::styled(danger.word(), danger.mark(Hue::White).patch(danger.style())));
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::content::defs::lexicon::ItemId;
    use engine::game::actor::Tag;
    use engine::game::forecast::WeaponChange;
    use engine::game::item::Item;

    #[test]
    fn a_fight_is_graded_by_its_low_point_and_by_what_else_it_takes() {
        let fight =
            |lowest_hp, hp_after| Forecast { hp_before: 90, lowest_hp, hp_after, ..Forecast::default() };
        let item = Item { attacks: 1, ..Item::stack(ItemId(0), 1) };
        let broken = WeaponChange { tag: Tag(1), before: item, after: None, breaks: true };
        for (forecast, expected) in [
            (Forecast { weapons: vec![broken], ..fight(90, 90) }, Danger::Free),
            (Forecast { gold_lost: 1, ..fight(90, 90) }, Danger::Cheap),
            (fight(89, 100), Danger::Cheap),
            (fight(60, 60), Danger::Cheap),
            (fight(59, 100), Danger::Dear),
            (Forecast { destroyed: vec![item], ..fight(90, 90) }, Danger::Dear),
            (fight(0, 0), Danger::Fatal),
            (Forecast { is_futile: true, ..fight(90, 90) }, Danger::Fatal),
        ] {
            assert_eq!(Danger::of(&forecast), expected, "{forecast:?}");
        }
    }
}
