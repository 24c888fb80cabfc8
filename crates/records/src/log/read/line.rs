//! What a line of a log says. Names stay text, since only the data knows what they mean.

use crate::journal::Mark;
use chrono::NaiveDateTime;
use engine::base::position::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    pub xp_level: u32,
    pub max_hp: u32,
    pub strength: u32,
}

/// An arrow or a blast that hit. `hp` is what the monster has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit<'a> {
    pub monster: &'a str,
    pub damage: u32,
    pub hp: u32,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Time(NaiveDateTime),
    /// The row of `=` around a change of level.
    Rule,
    Suspended,
    Resumed,
    Marked(Mark),
    Played,
    Hinted,
    Loadout {
        stats: Stats,
        hp: u32,
        xp: u32,
        gold: u32,
    },
    StartedWith(&'a str),
    Moved {
        depth: u32,
    },

    PickedUp {
        item: &'a str,
        pos: Pos,
    },
    Inspected(&'a str),
    PickedUpWeapon {
        name: &'a str,
        damage: u32,
    },
    MonsterTook {
        monster: &'a str,
        item: &'a str,
    },
    Looted(&'a str),
    Stored(&'a str),
    DroppedWeapon(&'a str),
    DroppedItem(&'a str),
    Bought {
        name: &'a str,
        damage: u32,
        price: u32,
    },
    Used(&'a str),
    Equipped(&'a str),
    Unequipped(&'a str),

    SizedUp {
        monster: &'a str,
        item: &'a str,
    },
    Fight {
        monster: &'a str,
        hp: u32,
        pos: Pos,
    },
    /// A blow, or a hook's extra damage. `hp` is what the victim has left.
    Damage {
        to_hero: bool,
        damage: u32,
        hp: u32,
    },
    Shot {
        pos: Pos,
    },
    Hit(Hit<'a>),
    LeveledUp(Stats),
    /// `weapon` comes with the attacks that it has left.
    Killed {
        xp: u32,
        gold: u32,
        weapon: Option<(&'a str, u32)>,
    },
    Broke(&'a str),

    Healed {
        hero: bool,
        hp: u32,
    },
    GainedGold(u32),
    LostGold(u32),
    Paid(&'a str),
    BuffStarted,
    BuffEnded,
    /// Any other line that only ever follows from an earlier one.
    Consequence,

    Foraging {
        patch: &'a str,
    },
    Mixing,
    /// The potion, and after it the ingredients.
    Brewed(&'a str),
    Fizzled,
    Bonus,
    Title,
    MixingEnded,

    Died {
        killer: &'a str,
    },
    Won,
    GameOver(Option<NaiveDateTime>),
}

impl Line<'_> {
    /// Whether it tells of nothing in the game.
    pub fn is_aside(self) -> bool {
        matches!(self, Self::Time(_) | Self::Rule | Self::Suspended | Self::Resumed | Self::Marked(_))
    }

    /// Whether it can tell of something that the player or a monster chose to do.
    pub fn begins_deed(self) -> bool {
        !matches!(
            self,
            Self::Damage { .. }
                | Self::LeveledUp(_)
                | Self::Killed { .. }
                | Self::Broke(_)
                | Self::Healed { .. }
                | Self::GainedGold(_)
                | Self::BuffStarted
                | Self::BuffEnded
                | Self::Consequence
                | Self::Died { .. }
        )
    }

    /// The hero's HP, where the line states it.
    pub fn hero_hp(self) -> Option<u32> {
        match self {
            Self::Damage { to_hero: true, hp, .. }
            | Self::Healed { hero: true, hp }
            | Self::Loadout { hp, .. } => Some(hp),
            _ => None,
        }
    }

    /// Which of [`CLASSIC_KINDS`] it belongs to.
    pub fn classic_kind(self) -> Option<usize> {
        Some(match self {
            Self::PickedUp { .. } | Self::PickedUpWeapon { .. } => 1,
            Self::Bought { .. } => 2,
            Self::Used(_) | Self::DroppedWeapon(_) => 3,
            Self::Broke(_) => 4,
            Self::LeveledUp(_) => 5,
            Self::Moved { .. } => 6,
            Self::Fight { .. } => 7,
            Self::Damage { to_hero: false, .. } => 8,
            Self::Damage { to_hero: true, .. } => 9,
            Self::Killed { .. } => 10,
            Self::Died { .. } => 11,
            Self::Won => 12,
            Self::GameOver(_) => 13,
            _ => return None,
        })
    }
}

/// The fourteen kinds of event that the classic game logs. The first is the line that opens a game.
pub const CLASSIC_KINDS: [&str; 14] = [
    "start",
    "pick-up",
    "purchase",
    "use or drop",
    "breakage",
    "level-up",
    "new level",
    "attack started",
    "damage dealt",
    "damage taken",
    "kill",
    "death",
    "victory",
    "game over",
];
