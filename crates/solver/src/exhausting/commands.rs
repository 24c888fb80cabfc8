//! The commands that an exhaustive search has to try in a position.

use crate::play::Play;
use crate::proof::things_about;
use engine::base::position::Dir;
use engine::content::defs::effect::Brings;
use engine::content::defs::item::ItemKind;
use engine::content::registry::Registry;
use engine::game::command::{Command, Place};
use engine::game::item::Item;
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::{brewing, transfer};
use engine::game::state::Phase;

/// Whether a thing does anything by being held or worn, or brings what does.
pub fn acts(item: Item, data: &Registry) -> bool {
    match (data[item.def].kind, data[item.def].hooks.all()) {
        (ItemKind::Consumable, hooks) => {
            hooks.iter().any(|hook| matches!(hook.effect.brings(), Brings::WornItem(_)))
        }
        (kind, hooks) => kind == ItemKind::Equipment || !hooks.is_empty(),
    }
}

/// The things on the level or for sale that the hero has no room for.
pub fn lacking_room<'p>(play: &'p Play) -> impl Iterator<Item = Item> + 'p {
    let hero = &play.state.hero;
    let data = play.data();
    let for_sale = play.affordable().into_iter().map(|(_, offer)| offer.weapon);
    let elsewhere = things_about(&play.state).chain(for_sale);
    elsewhere.filter(move |&item| room_for(hero, item, Intent::Swept, data) < item.count)
}

/// Every command that can bring a win nearer. The rest are shorthand for these, or end the run, or fizzle.
pub fn commands(play: &Play) -> Vec<Command> {
    let state = &play.state;
    let data = play.data();
    let holdings = || state.hero.holdings().map(|(holding, _)| holding);
    let mut commands = Dir::ALL.map(Command::Move).to_vec();
    commands.extend([Command::Wait, Command::NextWeapon, Command::Leave]);
    commands.extend(Dir::ALL.map(Command::Shoot));
    commands.extend(holdings().map(Command::Use));
    for dir in Dir::ALL {
        let offers =
            state.level.fixtures.get(&state.hero.pos.step(dir)).map_or(0, |it| data[it.def].offers.len());
        commands.extend((0..offers).map(|offer| Command::Choose(dir, offer)));
    }
    commands.extend(holdings().map(Command::Drop));
    commands.extend(play.affordable().into_iter().map(|(index, _)| Command::Buy(index)));
    for place in transfer::places_in_reach(state) {
        let items = transfer::items_in(state, place).unwrap_or_default();
        commands.extend((0..items.len()).map(|index| Command::Take(place, index)));
        if let Place::Stash(chest) = place {
            commands.extend(holdings().map(|holding| Command::Store(chest, holding)));
        }
    }
    if state.phase == Phase::Mixing
        && let Some(patch) = play.patch()
    {
        commands
            .extend(patch.recipes.iter().map(|&recipe| Command::Brew(brewing::mix_for(recipe, patch, data))));
    }
    commands
}
