//! Every command in every position, for dungeons that are small enough. It finds a win or proves there is none.

use super::identity::Seen;
use crate::play::{MEMORY, Play};
use crate::proof::things_about;
use engine::base::position::Dir;
use engine::content::defs::effect::Effect;
use engine::content::defs::item::Kind;
use engine::content::registry::Registry;
use engine::game::command::{Command, Place};
use engine::game::item::Item;
use engine::game::loose::{LooseItems, Lying};
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::{brewing, transfer};
use engine::game::state::Phase;
use std::collections::VecDeque;

pub enum Outcome<'a> {
    Win(Box<Play<'a>>),
    NoWin { states: usize },
    TooLarge,
}

/// Two shortcuts make most proofs small enough. Each gives way to the plain search where it does not hold.
pub fn search<'a>(start: &Play<'a>) -> Outcome<'a> {
    if start.bulk() > MEMORY / 64 {
        return Outcome::TooLarge;
    }
    let has_thieves = start.state.level.monsters.iter().any(|monster| start.data()[monster.kind()].picks_up);
    let shortcut = || {
        let rich = enriched(start).and_then(|rich| explore(&rich, true));
        rich.filter(|finding| !matches!(finding, Outcome::Win(_))).or_else(|| explore(start, true))
    };
    // Neither holds once gold can be lost or a price asks for an item.
    (!has_thieves && !start.data().edition.new_keys)
        .then(shortcut)
        .flatten()
        .or_else(|| explore(start, false))
        .unwrap_or(Outcome::TooLarge)
}

/// The hero with every loose coin already in the purse. If this one cannot win then no poorer one can, and it
/// no longer matters which coins have been picked up.
fn enriched<'a>(start: &Play<'a>) -> Option<Play<'a>> {
    let (mut rich, gold) = (start.clone(), start.data().rules.gold);
    let (coins, rest): (Vec<_>, _) =
        start.state.level.loose.all().iter().partition(|lying| lying.item.def == gold);
    let sum =
        coins.iter().fold(rich.state.hero.gold, |sum, lying: &Lying| sum.saturating_add(lying.item.count));
    (rich.state.level.loose, rich.state.hero.gold) = (LooseItems::new(rest), sum);
    (!coins.is_empty()).then_some(rich)
}

/// With `tidy` nothing is ever put down, and there is no answer once that might matter: on another stage, or
/// for a hero who could gain by shedding something.
fn explore<'a>(start: &Play<'a>, tidy: bool) -> Option<Outcome<'a>> {
    let (search, mut seen) = (start.search, Seen::default());
    seen.insert(&start.state);
    let mut open = VecDeque::from([start.clone()]);
    while let Some(play) = open.pop_front() {
        if tidy && (play.state.stage != start.state.stage || might_shed(&play)) {
            return None;
        }
        let mut next = play.clone();
        for command in commands(&play, tidy) {
            if !next.act(command) {
                continue;
            }
            let next = std::mem::replace(&mut next, play.clone());
            search.meter.charge(next.bulk() / 1024);
            if !search.restrictions.fighting && next.state.tally.damage_dealt > start.state.tally.damage_dealt
            {
                continue;
            } else if next.has_won() {
                return Some(Outcome::Win(next.into()));
            } else if seen.insert(&next.state) {
                open.push_back(next);
            }
        }
        if search.meter.is_spent() || seen.bytes + open.len() * play.bulk() > 4 * MEMORY {
            return Some(Outcome::TooLarge);
        }
    }
    Some(Outcome::NoWin { states: seen.count() })
}

/// Whether the hero lacks room for anything on the level, or holds a thing that acts by being worn. Until
/// then, a hero who keeps everything can do whatever one who puts things down can.
fn might_shed(play: &Play) -> bool {
    play.state.hero.holdings().any(|(_, item)| acts(item, play.data())) || lacking_room(play).next().is_some()
}

/// Whether a thing does anything by being held or worn, or brings what does.
pub fn acts(item: Item, data: &Registry) -> bool {
    match (data[item.def].kind, data[item.def].hooks.all()) {
        (Kind::Consumable, hooks) => hooks.iter().any(|hook| matches!(hook.effect, Effect::Equip(_))),
        (kind, hooks) => kind == Kind::Equipment || !hooks.is_empty(),
    }
}

/// The things on the level or for sale that the hero has no room for.
pub fn lacking_room<'p>(play: &'p Play) -> impl Iterator<Item = Item> + 'p {
    let (hero, data) = (&play.state.hero, play.data());
    let for_sale = play.affordable().into_iter().map(|(_, offer)| offer.weapon);
    let elsewhere = things_about(&play.state).chain(for_sale);
    elsewhere.filter(move |&item| room_for(hero, item, Intent::Swept, data) < item.count)
}

/// Every command that can bring a win nearer. The rest are shorthand for these, or end the run, or fizzle.
pub fn commands(play: &Play, tidy: bool) -> Vec<Command> {
    let (state, data) = (&play.state, play.data());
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
    commands.extend(holdings().filter(|_| !tidy).map(Command::Drop));
    commands.extend(play.affordable().into_iter().map(|(index, _)| Command::Buy(index)));
    for place in transfer::places_in_reach(state) {
        let items = transfer::items_in(state, place).unwrap_or_default();
        commands.extend((0..items.len()).map(|index| Command::Take(place, index)));
        if let (Place::Stash(chest), false) = (place, tidy) {
            commands.extend(holdings().map(|holding| Command::Store(chest, holding)));
        }
    }
    let may_brew = state.phase == Phase::Mixing && play.search.restrictions.brewing;
    if let Some(patch) = play.search.content.patch(state.stage).filter(|_| may_brew).map(|patch| &data[patch])
    {
        commands
            .extend(patch.recipes.iter().map(|&recipe| Command::Brew(brewing::mix_for(recipe, patch, data))));
    }
    commands
}
