//! Commands as the classic keys that give them, so that the solver's wins can be played by `brittle run`.

use super::keymap::{Action, Keymap, Preset};
use super::{Key, SPACE};
use crate::modes::loot;
use engine::base::position::Dir;
use engine::content::campaign::Content;
use engine::game::actor::{Holding, Tag};
use engine::game::belt::{self, Swap};
use engine::game::command::{Command, Place};
use engine::game::forecast::Forecast;
use engine::game::rules::{brewing, transfer};
use engine::game::state::{Phase, State};
use engine::game::step::step;

const LINE_LENGTH: usize = 80;

/// Each stage starts on a line of its own.
pub fn key_script(content: &Content, seed: u64, commands: &[Command]) -> String {
    let mut meant = State::new(content, seed, &mut Vec::new());
    let mut writer = Writer { content, state: meant.clone(), script: String::new(), column: 0 };
    for &command in commands {
        let wielded = meant.hero.wielded;
        if step(&mut meant, content, command, &mut Vec::new()).is_err() {
            continue;
        }
        match command {
            _ if !content.data.edition.new_keys => writer.write(command),
            // The weapon in hand is put right when it next matters.
            Command::NextWeapon | Command::PreviousWeapon => {}
            _ => {
                writer.wield(wielded);
                // The screen would drop the poorest weapon where the rules drop the oldest.
                let swap = Swap::of(command, &writer.state, &content.data);
                let steps = swap.map_or(vec![command], |swap| swap.commands(0, &writer.state.hero));
                steps.into_iter().for_each(|command| writer.write(command));
            }
        }
    }
    writer.wield(meant.hero.wielded);
    writer.script + "\n"
}

/// Follows the game as the screen will play it, which from the second edition on changes weapon unasked.
struct Writer<'a> {
    content: &'a Content,
    state: State,
    script: String,
    column: usize,
}

impl Writer<'_> {
    fn write(&mut self, command: Command) {
        let (content, data, events) = (self.content, &self.content.data, &mut Vec::new());
        let (keys, stage, before) =
            (keys_for(command, &self.state, content), self.state.stage, self.state.hero.clone());
        _ = step(&mut self.state, content, command, events);
        if data.edition.new_keys && !self.state.is_over() {
            for change in belt::rearm(&before, &self.state.hero, events, data) {
                _ = step(&mut self.state, content, change, events);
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
        let (hero, data) = (&self.state.hero, &self.content.data);
        let changes = match self.state.phase {
            _ if self.state.is_over() => Vec::new(),
            Phase::Dungeon => belt::turn_to(hero, weapon, data),
            Phase::Forage { .. } if weapon.is_some() => belt::wield(hero, weapon, data),
            _ => Vec::new(),
        };
        changes.into_iter().for_each(|change| self.write(change));
    }
}

fn keys_for(command: Command, state: &State, content: &Content) -> Vec<Key> {
    let (keymap, data) = (Keymap::of(Preset::Classic), &content.data);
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
            let is_fatal = Forecast::of_command(state, content, command).is_ok_and(|it| it.is_fatal());
            [key(Action::Move(dir))].into_iter().chain(is_fatal.then_some(Key::Char('y'))).collect()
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
        // In the wilderness the arrows move.
        Command::NextWeapon | Command::PreviousWeapon if state.phase != Phase::Dungeon => {
            let turns = if command == Command::NextWeapon { 1 } else { state.hero.belt(data).count() };
            vec![Key::Tab; turns]
        }
        Command::NextWeapon => vec![key(Action::NextWeapon)],
        Command::PreviousWeapon => vec![key(Action::PreviousWeapon)],
        Command::Buy(offer) => vec![key(Action::Buy), digit(offer)],
        Command::Shoot(dir) => vec![key(Action::Shoot), key(Action::Move(dir))],
        Command::Take(..) | Command::TakeAll(_) if loot::is_lone_item(state) => vec![key(Action::Interact)],
        Command::Take(place, index) => [open(place), down(index), vec![Key::Enter, Key::Esc]].concat(),
        Command::TakeAll(place) => [open(place), vec![loot::TAKE_ALL, Key::Esc]].concat(),
        Command::Store(chest, holding) => {
            [open(Place::Stash(chest)), vec![Key::Tab], row_of(holding), vec![Key::Enter, Key::Esc]].concat()
        }
        Command::Brew(mix) => {
            (0..mix.len()).flat_map(|index| vec![digit(index); mix[index].into()]).chain([SPACE]).collect()
        }
        Command::Leave => {
            let patch =
                content.patch(state.stage).map(|patch| &data[patch]).filter(|_| state.phase == Phase::Mixing);
            let asks = patch.is_some_and(|it| {
                it.recipes.iter().any(|&recipe| brewing::can_brew(&state.hero, recipe, it, data))
            });
            vec![Key::Enter; 1 + usize::from(asks)]
        }
        Command::GiveUp => vec![Key::Esc, Key::Char('g'), Key::Char('y')],
    }
}
