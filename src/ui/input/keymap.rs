//! Which key does what on the map.

use super::Key;
use crate::base::position::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Dir),
    Drink,
    Buy,
    Drop,
    NextWeapon,
    PreviousWeapon,
    Interact,
    Inventory,
    Shoot,
    Wait,
    Gather,
    Stairs,
    Look,
    Overview,
    Messages,
    Help,
}

pub struct Binding {
    pub action: Action,
    /// Its key in the settings file.
    pub id: &'static str,
    pub meaning: &'static str,
    classic: Key,
}

const fn bind(action: Action, id: &'static str, classic: Key, meaning: &'static str) -> Binding {
    Binding { action, id, meaning, classic }
}

pub const BINDINGS: [Binding; 19] = [
    bind(Action::Move(Dir::Up), "up", Key::Char('w'), "move up"),
    bind(Action::Move(Dir::Left), "left", Key::Char('a'), "move left"),
    bind(Action::Move(Dir::Down), "down", Key::Char('s'), "move down"),
    bind(Action::Move(Dir::Right), "right", Key::Char('d'), "move right"),
    bind(Action::NextWeapon, "next_weapon", Key::Arrow(Dir::Right), "next weapon, or fists"),
    bind(Action::PreviousWeapon, "previous_weapon", Key::Arrow(Dir::Left), "previous weapon"),
    bind(Action::Drink, "drink", Key::Char('r'), "drink a Health Potion"),
    bind(Action::Buy, "buy", Key::Char('b'), "buy menu, then 1 2 3"),
    bind(Action::Drop, "drop", Key::Char('q'), "drop the weapon"),
    bind(Action::Interact, "interact", Key::Char('e'), "loot, open, take"),
    bind(Action::Inventory, "inventory", Key::Char('i'), "inventory"),
    bind(Action::Shoot, "shoot", Key::Char('f'), "shoot, then a direction"),
    bind(Action::Wait, "wait", Key::Char('.'), "wait a turn"),
    bind(Action::Gather, "gather", Key::Char('o'), "gather what is safe"),
    bind(Action::Stairs, "stairs", Key::Char('>'), "go to the stairs"),
    bind(Action::Look, "look", Key::Char('x'), "look, compare weapons"),
    bind(Action::Overview, "overview", Key::Char('v'), "overview of the map"),
    bind(Action::Messages, "messages", Key::Char('m'), "earlier messages"),
    bind(Action::Help, "help", Key::Char('?'), "help"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Classic,
    Arrows,
    Vi,
    Azerty,
}

/// These two came after settings files could bind any key, so no setting names them, and they yield to one that does.
pub const ABILITY: Key = Key::Char('c');
pub const BRIEFING: Key = Key::Tab;

/// What AZERTY's digit keys give without Shift.
const AZERTY_DIGITS: &str = "&é\"'(-è_ç";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keymap {
    preset: Preset,
    /// In the order of [`BINDINGS`].
    pub keys: [Key; BINDINGS.len()],
    /// In pure ASCII an arrow would be drawn as `>`, which is another key.
    spells_arrows: bool,
}

impl Keymap {
    pub fn of(preset: Preset) -> Self {
        let mut keymap = Self { preset, keys: BINDINGS.map(|binding| binding.classic), spells_arrows: false };
        let moves = match preset {
            Preset::Classic => return keymap,
            Preset::Arrows => [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(Key::Arrow),
            Preset::Vi => ['k', 'h', 'j', 'l'].map(Key::Char),
            Preset::Azerty => ['z', 'q', 's', 'd'].map(Key::Char),
        };
        moves.into_iter().enumerate().for_each(|(index, key)| keymap.rebind(index, key));
        keymap
    }

    pub fn shown_in(self, ascii: bool) -> Self {
        Self { spells_arrows: ascii, ..self }
    }

    /// An action that had this key gets the old one in exchange, so that none is left without.
    pub fn rebind(&mut self, index: usize, key: Key) {
        match self.keys.iter().position(|&bound| bound == key) {
            Some(other) => self.keys.swap(index, other),
            None => self.keys[index] = key,
        }
    }

    /// Menus need these two everywhere.
    pub fn is_bindable(key: Key) -> bool {
        !matches!(key, Key::Esc | Key::Enter)
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.keys.iter().position(|&bound| bound == key).map(|index| BINDINGS[index].action)
    }

    pub fn key(&self, action: Action) -> Key {
        BINDINGS
            .iter()
            .position(|binding| binding.action == action)
            .map_or(Key::Esc, |index| self.keys[index])
    }

    /// An action's key as the screen names it.
    pub fn label(&self, action: Action) -> String {
        match self.key(action) {
            key @ Key::Arrow(_) if self.spells_arrows => key.name(),
            key => key.to_string(),
        }
    }

    /// The ability is in the inventory too, for whoever has given its key to something else.
    pub fn ability_label(&self) -> String {
        self.action(ABILITY).map_or(ABILITY.to_string(), |_| self.label(Action::Inventory))
    }

    /// The same for the briefing, which is also in the menu.
    pub fn briefing_label(&self) -> String {
        self.action(BRIEFING).map_or(BRIEFING, |_| Key::Esc).to_string()
    }

    /// A movement key or an arrow, for screens on which arrows have no other use.
    pub fn direction(&self, key: Key) -> Option<Dir> {
        match (key, self.action(key)) {
            (Key::Arrow(dir), _) | (_, Some(Action::Move(dir))) => Some(dir),
            _ => None,
        }
    }

    /// "WASD"
    pub fn moves(&self) -> String {
        if self.spells_arrows && self.keys[..4].iter().all(|key| matches!(key, Key::Arrow(_))) {
            return "Arrows".into();
        }
        self.keys[..4].iter().map(Key::to_string).collect()
    }

    /// 0 for the key `1`, up to 8 for `9`.
    pub fn numbered(&self, key: Key) -> Option<usize> {
        let Key::Char(typed) = key else { return None };
        let unshifted = AZERTY_DIGITS.chars().position(|c| c == typed && self.preset == Preset::Azerty);
        unshifted.or(('1'..='9').position(|digit| digit == typed))
    }
}
