//! Which key does what on the map.

use super::{Key, SPACE};
use engine::base::position::Dir;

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
    Target,
    Bestiary,
    Prices,
    Ability,
    Briefing,
    StairsBack,
    Undo,
    Redo,
    Restart,
    Hint,
    Ledger,
    Plan,
}

impl Action {
    /// Whether only a run with undo has it.
    pub fn needs_undo(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Restart | Self::Hint)
    }

    /// Whether it moves through a list.
    pub fn scrolls(self) -> bool {
        matches!(self, Self::Move(Dir::Up | Dir::Down))
    }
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

pub const BINDINGS: [Binding; 31] = [
    bind(Action::Move(Dir::Up), "up", Key::Char('w'), "move up"),
    bind(Action::Move(Dir::Left), "left", Key::Char('a'), "move left"),
    bind(Action::Move(Dir::Down), "down", Key::Char('s'), "move down"),
    bind(Action::Move(Dir::Right), "right", Key::Char('d'), "move right"),
    bind(Action::NextWeapon, "next_weapon", Key::Arrow(Dir::Right), "next weapon, or fists"),
    bind(Action::PreviousWeapon, "previous_weapon", Key::Arrow(Dir::Left), "previous weapon"),
    bind(Action::Drink, "drink", Key::Char('r'), "drink a healing potion"),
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
    bind(Action::Target, "target", Key::Tab, "choose a target"),
    bind(Action::Bestiary, "bestiary", Key::Char('t'), "table of the monsters"),
    bind(Action::Prices, "prices", Key::Char('p'), "prices on the map"),
    bind(Action::Ability, "ability", Key::Char('c'), "use your ability"),
    bind(Action::Briefing, "briefing", Key::Char('g'), "bosses, class, rank"),
    bind(Action::StairsBack, "stairs_back", Key::Char('<'), "go to the stairs back"),
    bind(Action::Undo, "undo", Key::Char('u'), "undo, in a puzzle"),
    bind(Action::Redo, "redo", Key::Char('y'), "redo, in a puzzle"),
    bind(Action::Restart, "restart", Key::Char('0'), "restart a puzzle"),
    bind(Action::Hint, "hint", Key::Char('h'), "hint, in a puzzle"),
    bind(Action::Ledger, "ledger", Key::Char(','), "prizes or monsters"),
    bind(Action::Plan, "plan", SPACE, "add the target to a plan"),
];

/// So many of [`BINDINGS`] were in the first release. A settings file may take the key of any later one, which then has
/// none: older files could not know of them.
pub const ORIGINAL_BINDINGS: usize = 19;

const NUMBER_PAD: [(char, Action); 5] = [
    ('8', Action::Move(Dir::Up)),
    ('4', Action::Move(Dir::Left)),
    ('2', Action::Move(Dir::Down)),
    ('6', Action::Move(Dir::Right)),
    ('5', Action::Wait),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Classic,
    Arrows,
    Vi,
    Azerty,
}

/// What AZERTY's digit keys give without Shift.
const AZERTY_DIGITS: &str = "&é\"'(-è_ç";

#[derive(Clone, Debug)]
pub struct Keymap {
    preset: Preset,
    /// No key is there twice. Of an action's keys, the screen names the first.
    bound: Vec<(Key, Action)>,
    /// In pure ASCII an arrow would be drawn as `>`, which is another key.
    spells_arrows: bool,
}

impl PartialEq for Keymap {
    fn eq(&self, other: &Self) -> bool {
        self.preset == other.preset && BINDINGS.iter().all(|it| self.keys(it.action) == other.keys(it.action))
    }
}

impl Keymap {
    pub fn of(preset: Preset) -> Self {
        let own = BINDINGS.iter().map(|binding| (binding.classic, binding.action));
        let bound = own.chain(NUMBER_PAD.map(|(digit, action)| (Key::Char(digit), action))).collect();
        let mut keymap = Self { preset, bound, spells_arrows: false };
        let ways = [Dir::Up, Dir::Left, Dir::Down, Dir::Right];
        let moves = match preset {
            Preset::Classic => return keymap,
            Preset::Arrows => ways.map(Key::Arrow),
            Preset::Vi => ['k', 'h', 'j', 'l'].map(Key::Char),
            Preset::Azerty => ['z', 'q', 's', 'd'].map(Key::Char),
        };
        for (dir, key) in ways.into_iter().zip(moves) {
            keymap.rebind(Action::Move(dir), key);
        }
        keymap
    }

    /// For a run with one life, where those keys are free to label targets.
    pub fn without_undo(mut self) -> Self {
        self.bound.retain(|(_, action)| !action.needs_undo());
        self
    }

    pub fn shown_in(self, ascii: bool) -> Self {
        Self { spells_arrows: ascii, ..self }
    }

    pub fn keys(&self, action: Action) -> Vec<Key> {
        self.bound.iter().filter(|&&(_, bound)| bound == action).map(|&(key, _)| key).collect()
    }

    /// Gives an action these keys and no others, and takes them from whichever had them.
    pub fn assign(&mut self, action: Action, keys: &[Key]) {
        self.bound.retain(|(key, bound)| *bound != action && !keys.contains(key));
        for &key in keys {
            if self.action(key).is_none() {
                self.bound.push((key, action));
            }
        }
    }

    /// Replaces an action's first key. One whose first key that was gets the old one in exchange.
    pub fn rebind(&mut self, action: Action, key: Key) {
        let mut exchange = None;
        if let Some(other) = self.action(key)
            && other != action
            && self.is_first(key)
        {
            exchange = Some((other, self.keys_with_first(other, self.key(action))));
        }
        self.assign(action, &self.keys_with_first(action, Some(key)));
        if let Some((other, keys)) = exchange {
            self.assign(other, &keys);
        }
    }

    /// An action's keys, with its first one replaced or removed.
    fn keys_with_first(&self, action: Action, first: Option<Key>) -> Vec<Key> {
        let mut keys = Vec::from_iter(first);
        keys.extend(self.keys(action).into_iter().skip(1));
        keys
    }

    /// Whether a settings file that takes this key has to find its action another.
    pub fn is_reserved(&self, key: Key) -> bool {
        BINDINGS[..ORIGINAL_BINDINGS].iter().any(|binding| self.key(binding.action) == Some(key))
    }

    pub fn is_first(&self, key: Key) -> bool {
        self.action(key).is_some_and(|action| self.key(action) == Some(key))
    }

    /// Menus need these everywhere.
    pub fn is_bindable(key: Key) -> bool {
        !matches!(key, Key::Esc | Key::Enter | Key::ShiftTab)
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.bound.iter().find(|&&(bound, _)| bound == key).map(|&(_, action)| action)
    }

    pub fn key(&self, action: Action) -> Option<Key> {
        self.bound.iter().find(|&&(_, bound)| bound == action).map(|&(key, _)| key)
    }

    pub fn spelled(&self, key: Key) -> String {
        if self.spells_arrows && matches!(key, Key::Arrow(_)) { key.name() } else { key.to_string() }
    }

    /// An action's key as the screen names it.
    pub fn label(&self, action: Action) -> String {
        match (self.key(action), action) {
            (Some(key), _) => self.spelled(key),
            // These can be reached without a key of their own.
            (None, Action::Ability) => self.label(Action::Inventory),
            (None, _) if action == Action::Briefing || action.needs_undo() => Key::Esc.to_string(),
            (None, _) => "(no key)".into(),
        }
    }

    /// The letters that no action has, and then those of the actions that `can_wait`.
    pub fn spare_letters(&self, can_wait: impl Fn(Action) -> bool) -> Vec<Key> {
        let mut letters: Vec<Key> = ('a'..='z').map(Key::Char).collect();
        letters.retain(|&key| self.action(key).is_none_or(&can_wait));
        letters.sort_by_key(|&key| self.action(key).is_some());
        letters
    }

    /// Those that no action has.
    pub fn free_letters(&self) -> Vec<char> {
        ('a'..='z').filter(|&letter| self.action(Key::Char(letter)).is_none()).collect()
    }

    /// The keys of a screen's own commands. One that the player has given to an action that `works_here` makes way for a
    /// spare letter.
    pub fn own_keys(&self, usual: &[char], works_here: impl Fn(Action) -> bool) -> Vec<Key> {
        let mut keys: Vec<Key> = usual.iter().copied().map(Key::Char).collect();
        let mut spare = self.spare_letters(|action| !works_here(action));
        spare.retain(|key| !keys.contains(key));
        for key in &mut keys {
            if self.action(*key).is_some_and(&works_here) && !spare.is_empty() {
                *key = spare.remove(0);
            }
        }
        keys
    }

    /// What goes to the next side, page or thing: the key for targets, unless lists have another use for it.
    pub fn tab(&self) -> Key {
        let is_free =
            |&key: &Key| matches!(key, Key::Char(_)) && key != SPACE && self.numbered(key).is_none();
        self.key(Action::Target).filter(is_free).unwrap_or(Key::Tab)
    }

    /// 1 for Tab and its stand-in, and −1 for Shift-Tab.
    pub fn tab_step(&self, key: Key) -> Option<isize> {
        match key {
            Key::ShiftTab => Some(-1),
            _ if key == Key::Tab || key == self.tab() => Some(1),
            _ => None,
        }
    }

    /// The same, or for right and left.
    pub fn side_step(&self, key: Key) -> Option<isize> {
        match self.direction(key) {
            Some(Dir::Left) => Some(-1),
            Some(Dir::Right) => Some(1),
            Some(Dir::Up | Dir::Down) => None,
            None => self.tab_step(key),
        }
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
        let keys = BINDINGS[..4].iter().filter_map(|binding| self.key(binding.action));
        if self.spells_arrows && keys.clone().all(|key| matches!(key, Key::Arrow(_))) {
            return "Arrows".into();
        }
        keys.map(|key| key.to_string()).collect()
    }

    /// A text in which each lone capital and each "Tab" is a classic key, with these keys in their place.
    pub fn in_place_of_classic(&self, text: &str) -> String {
        const MOVES: &str = "W A S D";
        let classic = Self::of(Preset::Classic);
        let respell = |piece: &str| {
            let word = piece.trim_end_matches([' ', ',', '.']);
            // Apart from the other three, that one is the article.
            let binding = BINDINGS.iter().find(|it| classic.label(it.action) == word && word != "A");
            match binding {
                Some(binding) if word.starts_with(char::is_uppercase) => {
                    self.label(binding.action) + &piece[word.len()..]
                }
                _ => piece.into(),
            }
        };
        let moves: Vec<_> = BINDINGS[..4].iter().map(|binding| self.label(binding.action)).collect();
        let parts: Vec<String> =
            text.split(MOVES).map(|part| part.split_inclusive(' ').map(respell).collect()).collect();
        parts.join(&moves.join(" "))
    }

    /// 0 for the key `1`, up to 8 for `9`.
    pub fn numbered(&self, key: Key) -> Option<usize> {
        let Key::Char(typed) = key else { return None };
        if self.preset == Preset::Azerty
            && let Some(index) = AZERTY_DIGITS.chars().position(|c| c == typed)
        {
            return Some(index);
        }
        ('1'..='9').position(|digit| digit == typed)
    }
}
