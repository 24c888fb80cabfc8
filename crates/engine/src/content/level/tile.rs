//! What a cell of a map is made of, and the characters whose meaning is fixed.

pub const HERO: char = '@';
pub const CHEST: char = '&';
pub const STAIRS_BACK: char = '<';
pub const CORPSE: char = '%';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub fn is_stairs(self) -> bool {
        matches!(self, Self::Stairs | Self::StairsBack)
    }

    /// Whether it is ground, or may become ground.
    pub fn may_open(self) -> bool {
        self.is_ground() || self == Self::Fixture
    }

    /// Whether anyone can walk here. Stairs are no ground: a step onto them takes the hero away at once.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::Path)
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
