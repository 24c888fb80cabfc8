//! Commands as the classic keys that give them, so that the solver's wins can be played by `brittle run`.

use super::keymap::{Action, Keymap, Preset};
use super::{Key, SPACE};
use crate::modes::confirm::YES;
use crate::modes::{loot, mixing};
use engine::base::position::Dir;
use engine::content::campaign::Content;
use engine::game::actor::{Holding, Tag};
use engine::game::belt::{self, Swap};
use engine::game::command::{Command, Place};
use engine::game::forecast::Forecast;
use engine::game::rules::transfer;
use engine::game::state::{Phase, State};
use engine::game::step::step;

const LINE_LENGTH: usize = 80;

/// Each stage starts on a line of its own.
pub fn key_script(content: &Content, seed: u64, commands: &[Command]) -> String {
    key_script_from(content, State::new(content, seed, &mut Vec::new()), commands)
}

pub(crate) fn key_script_from(content: &Content, mut meant: State, commands: &[Command]) -> String {
    let mut writer = Writer { content, state: meant.clone(), script: String::new(), column: 0 };
    for &command in commands {
        let wielded = meant.hero.wielded;
        if step(&mut meant, content, command, &mut Vec::new()).is_err() {
            continue;
        }
        // The weapon in hand is put right when it next matters.
        if matches!(command, Command::NextWeapon | Command::PreviousWeapon) {
            continue;
        }
        writer.wield(wielded);
        // The screen would drop the poorest weapon where the rules drop the oldest.
        match Swap::of(command, &writer.state, &content.data) {
            Some(swap) => {
                for command in swap.commands(0, &writer.state.hero) {
                    writer.write(command);
                }
            }
            None => writer.write(command),
        }
    }
    writer.wield(meant.hero.wielded);
    writer.script + "\n"
}

/// Follows the game as the screen will play it, which changes weapon unasked.
struct Writer<'a> {
    content: &'a Content,
    state: State,
    script: String,
    column: usize,
}

impl Writer<'_> {
    fn write(&mut self, command: Command) {
        let content = self.content;
        let keys = keys_for(command, &self.state, content);
        let stage = self.state.stage;
        let before = self.state.hero.clone();
        let mut events = Vec::new();
        _ = step(&mut self.state, content, command, &mut events);
        if !self.state.is_over() {
            for change in belt::rearm(&before, &self.state.hero, &events, &content.data) {
                _ = step(&mut self.state, content, change, &mut events);
            }
        }
        for name in keys.into_iter().map(Key::name) {
            let word = if name.len() > 1 { format!("<{name}>") } else { name };
            if self.column + word.len() > LINE_LENGTH {
                self.script.push('\n');
                self.column = 0;
            }
            self.column += word.len();
            self.script += &word;
        }
        if self.state.stage != stage {
            self.column = LINE_LENGTH;
        }
    }

    fn wield(&mut self, weapon: Option<Tag>) {
        if self.state.is_over() {
            return;
        }
        let (hero, data) = (&self.state.hero, &self.content.data);
        let changes = match self.state.phase {
            Phase::Dungeon => belt::turn_to(hero, weapon, data),
            // Here the arrows move, so a weapon is taken up in the inventory. No key puts it away.
            Phase::Forage { .. } if weapon.is_some() => belt::wield(hero, weapon, data),
            Phase::Forage { .. } | Phase::Mixing => return,
        };
        for change in changes {
            self.write(change);
        }
    }
}

fn leaving_asks(state: &State, content: &Content) -> bool {
    let Some(patch) = content.patch(state.stage) else { return false };
    state.phase == Phase::Mixing && mixing::can_brew_any(&state.hero, &content.data[patch], &content.data)
}

fn keys_for(command: Command, state: &State, content: &Content) -> Vec<Key> {
    let keymap = Keymap::of(Preset::Classic);
    let data = &content.data;
    let key = |action| keymap.key(action).unwrap_or(Key::Esc);
    let down = |rows| vec![Key::Arrow(Dir::Down); rows];
    let digit = |index: usize| Key::Char(char::from_digit(index as u32 + 1, 10).unwrap_or('0'));
    let row_of =
        |holding: Holding| down(state.hero.holdings().position(|(held, _)| held == holding).unwrap_or(0));
    let open = |place: Place| {
        let nth = transfer::places_in_reach(state).iter().position(|&near| near == place).unwrap_or(0);
        vec![key(Action::Interact); nth + 1]
    };
    match command {
        Command::Move(dir) => vec![key(Action::Move(dir))],
        Command::Attack(dir) => {
            let mut keys = vec![key(Action::Move(dir))];
            if Forecast::of_command(state, content, command).is_ok_and(|it| it.is_fatal()) {
                keys.push(YES);
            }
            keys
        }
        Command::Choose(dir, offer) => vec![key(Action::Move(dir)), digit(offer)],
        Command::Wait => vec![key(Action::Wait)],
        Command::Drink => vec![key(Action::Drink)],
        Command::Use(holding) if state.hero.ability(data).is_some_and(|(first, _)| first == holding) => {
            vec![key(Action::Ability)]
        }
        Command::Use(holding) => [vec![key(Action::Inventory)], row_of(holding), vec![Key::Enter]].concat(),
        Command::Drop(holding) => {
            [vec![key(Action::Inventory)], row_of(holding), vec![key(Action::Drop), Key::Esc]].concat()
        }
        Command::DropWeapon => vec![key(Action::Drop)],

        Command::NextWeapon => vec![key(Action::NextWeapon)],
        Command::PreviousWeapon => vec![key(Action::PreviousWeapon)],
        Command::Buy(offer) => vec![key(Action::Buy), digit(offer)],
        Command::Shoot(dir) => vec![key(Action::Shoot), key(Action::Move(dir))],
        Command::Take(..) | Command::TakeAll(_) if transfer::lone_item(state).is_some() => {
            vec![key(Action::Interact)]
        }
        Command::Take(place, index) => [open(place), down(index), vec![Key::Enter, Key::Esc]].concat(),
        Command::TakeAll(place) => [open(place), vec![Key::Char(loot::TAKE_ALL), Key::Esc]].concat(),
        Command::Store(chest, holding) => {
            [open(Place::Stash(chest)), vec![Key::Tab], row_of(holding), vec![Key::Enter, Key::Esc]].concat()
        }
        Command::Brew(mix) => {
            let mut keys = Vec::new();
            for (index, &count) in mix.iter().enumerate() {
                keys.extend(vec![digit(index); count.into()]);
            }
            keys.push(SPACE);
            keys
        }
        Command::Leave if leaving_asks(state, content) => vec![Key::Enter, Key::Enter],
        Command::Leave => vec![Key::Enter],
        Command::GiveUp => vec![Key::Esc, Key::Char('g'), YES],
    }
}
