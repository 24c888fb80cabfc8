//! The editions of the rules. There is one engine, and each difference between them is a switch with a name.

use super::toml::{Fields, Node, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    pub number: u32,
    /// The second edition's keys and values may be written. The mechanisms that they set going need no switch.
    pub new_keys: bool,
    /// A legend may take any glyph, and a campaign's own names and glyphs displace built-in ones.
    pub own_meanings_win: bool,
    /// A monster with `follow = 0` never moves.
    pub guards_stand_still: bool,
    /// The stat `harm` counts for every loss of HP, and not only for blows and arrows.
    pub harm_always_counts: bool,
    /// Additions that last the run are summed, and not kept as a buff each.
    pub gains_add_up: bool,
    /// More than a fight can kill, so a command is tried on a copy first.
    pub commands_are_rehearsed: bool,
    /// The log names its content and holds every command.
    pub log_holds_commands: bool,
    /// Bursts, auras and cleaving blows exist, so equal monsters in other places give other fights.
    pub fights_depend_on_place: bool,
    /// A forecast also tells the XP, the damage dealt, the monster's powers and the buffs that it inflicts.
    pub forecasts_are_detailed: bool,
    /// Levels may hold fixtures, terrain, covered cells and stairs back.
    pub has_map_features: bool,
    /// The score is more than the HP left, so the end screen shows it.
    pub shows_score: bool,
}

impl Default for Edition {
    fn default() -> Self {
        Self::numbered(1)
    }
}

impl Edition {
    pub const LATEST: u32 = 2;

    pub fn numbered(number: u32) -> Self {
        let on = number >= 2;
        Self {
            number: number.clamp(1, Self::LATEST),
            new_keys: on,
            own_meanings_win: on,
            guards_stand_still: on,
            harm_always_counts: on,
            gains_add_up: on,
            commands_are_rehearsed: on,
            log_holds_commands: on,
            fights_depend_on_place: on,
            forecasts_are_detailed: on,
            has_map_features: on,
            shows_score: on,
        }
    }

    pub fn number(self) -> u32 {
        self.number
    }

    /// One that cannot be read is taken for the latest, which refuses the least.
    pub fn read(node: &Node) -> u32 {
        let (number, is_valid) = node.site.checked(|| node.number(1..=Self::LATEST));
        if is_valid { number } else { Self::LATEST }
    }

    /// The one that a table asks for. Where a slip may hide the key, that is the latest too.
    pub fn of(table: &Node) -> Self {
        Self::numbered(match table.peek("edition") {
            Some(node) => Self::read(node),
            None if table.site.muted || table.misspells("edition") => Self::LATEST,
            None => 1,
        })
    }

    /// Reports something of the second edition in content of the first.
    pub fn require_second(self, what: &str, site: Site) {
        if !self.new_keys {
            site.error(&needs_second(what));
        }
    }

    /// The value of a key that the second edition brought.
    pub fn get<'n, 'a>(self, fields: &mut Fields<'n, 'a>, key: &'static str) -> Option<&'n Node<'a>> {
        fields.get(key).inspect(|node| self.require_second(&format!("`{key}`"), node.key_site))
    }
}

/// How the message about something of the second edition in content of the first goes on.
pub const NEEDS_SECOND: &str = "needs edition 2";

pub fn needs_second(what: &str) -> String {
    format!(
        "{what} {NEEDS_SECOND}; add the line `edition = 2` to campaign.toml, or under [level] in a lone level"
    )
}
