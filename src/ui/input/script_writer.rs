//! Commands as the classic keys that give them, so that the solver's wins can be played by `brittle run`.

use super::keymap::{ABILITY, Action, Keymap, Preset};
use super::{Key, SPACE};
use crate::base::position::Dir;
use crate::content::campaign::Content;
use crate::game::actor::Holding;
use crate::game::command::{Command, Place};
use crate::game::forecast::Forecast;
use crate::game::rules::{brewing, transfer};
use crate::game::state::{Phase, State};
use crate::game::step::step;
use crate::ui::modes::loot;

const LINE_LENGTH: usize = 80;

/// Each stage starts on a line of its own.
pub fn key_script(content: &Content, seed: u64, commands: &[Command]) -> String {
    let (mut events, mut script, mut column) = (Vec::new(), String::new(), 0);
    let mut state = State::new(content, seed, &mut events);
    for &command in commands {
        let (keys, stage) = (keys_for(command, &state, content), state.stage);
        events.clear();
        if step(&mut state, content, command, &mut events).is_err() {
            continue;
        }
        for word in keys
            .into_iter()
            .map(|key| if key.name().len() > 1 { format!("<{}>", key.name()) } else { key.name() })
        {
            if column + word.len() > LINE_LENGTH {
                (script, column) = (script + "\n", 0);
            }
            (column, script) = (column + word.len(), script + &word);
        }
        if state.stage != stage {
            column = LINE_LENGTH;
        }
    }
    script + "\n"
}

fn keys_for(command: Command, state: &State, content: &Content) -> Vec<Key> {
    let (keymap, data) = (Keymap::of(Preset::Classic), &content.data);
    let key = |action| keymap.key(action);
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
            vec![ABILITY]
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
