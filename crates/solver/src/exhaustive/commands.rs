//! The commands that an exhaustive search has to try in a position.

use crate::play::Play;
use crate::proof::things_about;
use engine::base::position::Dir;
use engine::game::command::{Command, Place};
use engine::game::item::Item;
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::shop::{self, WeaponOffer};
use engine::game::rules::{brewing, transfer};
use engine::game::state::Phase;

/// What the hero could buy now, with its place in the menu.
fn affordable(play: &Play) -> Vec<(usize, WeaponOffer)> {
    let hero = &play.state.hero;
    let stock = if hero.shop_tokens > 0 { shop::stock(&play.state, play.data()) } else { Vec::new() };
    stock.into_iter().enumerate().filter(|(_, offer)| offer.price <= hero.gold).collect()
}

/// The things on the level or for sale that the hero has no room for.
pub fn lacking_room<'p>(play: &'p Play) -> impl Iterator<Item = Item> + 'p {
    let hero = &play.state.hero;
    let data = play.data();
    let for_sale = affordable(play).into_iter().map(|(_, offer)| offer.weapon);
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
    commands.extend(affordable(play).into_iter().map(|(index, _)| Command::Buy(index)));
    for place in transfer::places_in_reach(state) {
        let items = transfer::items_in(state, place).unwrap_or_default();
        commands.extend((0..items.len()).map(|index| Command::Take(place, index)));
        // What boons do to the level waits until all are taken.
        if items.iter().filter(|item| data[item.def].acts_on_pickup(data.edition)).count() > 1 {
            commands.push(Command::TakeAll(place));
        }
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
