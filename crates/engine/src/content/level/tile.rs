//! What a cell of a map is made of, and the characters whose meaning is fixed.

// A new tile must not compile until it has an answer in every match here.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub const HERO: char = '@';
pub const CHEST: char = '&';
pub const STAIRS_BACK: char = '<';
pub const CORPSE: char = '%';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Past the end of a short row: it blocks, and is drawn blank.
    Beyond,
    WallAcross,
    WallUpright,
    Floor,
    Door,
    Path,
    Stairs,
    /// A tree or a rock in the wilderness.
    Obstacle,
    /// A wall that a legend made of some other glyph.
    Wall,
    StairsBack,
    /// Where a fixture stands.
    Fixture,
    /// Terrain that blocks the way but not the view.
    Gap,
}

/// How a tile treats whoever would cross it. The rules for steps and arrows go by this alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Ground,
    Stairs,
    StairsBack,
    /// It blocks until its fixture is used up.
    Fixture,
    /// Only arrows and lines of fire cross it.
    Gap,
    Solid,
}

impl Tile {
    pub(super) fn of(glyph: char) -> Option<Self> {
        Some(match glyph {
            '-' => Self::WallAcross,
            '|' => Self::WallUpright,
            '=' | ' ' | '.' => Self::Floor,
            '+' => Self::Door,
            '#' => Self::Path,
            '>' => Self::Stairs,
            _ => return None,
        })
    }

    #[inline]
    pub fn passage(self) -> Passage {
        match self {
            Self::Floor | Self::Door | Self::Path => Passage::Ground,
            Self::Stairs => Passage::Stairs,
            Self::StairsBack => Passage::StairsBack,
            Self::Fixture => Passage::Fixture,
            Self::Gap => Passage::Gap,
            Self::Beyond | Self::WallAcross | Self::WallUpright | Self::Wall | Self::Obstacle => {
                Passage::Solid
            }
        }
    }

    /// Whether anyone can walk here. Stairs are no ground: a step onto them takes the hero away at once.
    #[inline]
    pub fn is_ground(self) -> bool {
        self.passage() == Passage::Ground
    }

    #[inline]
    pub fn is_stairs(self) -> bool {
        match self.passage() {
            Passage::Stairs | Passage::StairsBack => true,
            Passage::Ground | Passage::Fixture | Passage::Gap | Passage::Solid => false,
        }
    }

    /// Whether it is ground, or may become ground.
    #[inline]
    pub fn may_open(self) -> bool {
        match self.passage() {
            Passage::Ground | Passage::Fixture => true,
            Passage::Stairs | Passage::StairsBack | Passage::Gap | Passage::Solid => false,
        }
    }
}

/// What a character means whatever the data says.
pub fn fixed_meaning(glyph: char) -> Option<&'static str> {
    match glyph {
        HERO => Some("the hero"),
        CHEST => Some("a chest"),
        CORPSE => Some("a corpse"),
        ';' => Some("a comment"),
        _ => Tile::of(glyph).map(|_| "part of the map"),
    }
}
