//! Every command in every position, for dungeons that are small enough. It finds a win or proves there is none.

use super::play::{MEMORY, Play};
use super::proof::things_about;
use crate::base::position::Dir;
use crate::content::defs::effect::Effect;
use crate::content::defs::item::Kind;
use crate::content::defs::lexicon::ItemId;
use crate::game::actor::{Actor, Tag};
use crate::game::command::{Command, Place};
use crate::game::item::Item;
use crate::game::rules::{brewing, transfer};
use crate::game::state::{Phase, State};
use std::collections::{HashSet, VecDeque};
use std::hash::{Hash, Hasher};

pub enum Finding<'a> {
    Win(Box<Play<'a>>),
    NoWin { states: usize },
    TooLarge,
}

pub fn search<'a>(start: &Play<'a>) -> Finding<'a> {
    if start.bulk() > MEMORY / 64 {
        return Finding::TooLarge;
    }
    // What is safe to skip on this level may not be on the next.
    let tidy = shedding_is_useless(start);
    explore(start, tidy).or_else(|| explore(start, false)).unwrap_or(Finding::TooLarge)
}

/// With `tidy` nothing is ever put down, and there is no answer if the hero reaches another stage.
fn explore<'a>(start: &Play<'a>, tidy: bool) -> Option<Finding<'a>> {
    let search = start.search;
    let (mut seen, mut remembered) = (HashSet::from([identity(&start.state)]), 0);
    let mut open = VecDeque::from([start.clone()]);
    while let Some(play) = open.pop_front() {
        let mut next = play.clone();
        for command in commands(&play, tidy) {
            if !next.act(command) {
                continue;
            }
            let next = std::mem::replace(&mut next, play.clone());
            if !search.restrictions.fighting && next.state.tally.damage_dealt > start.state.tally.damage_dealt
            {
                continue;
            } else if next.has_won() {
                return Some(Finding::Win(next.into()));
            } else if tidy && next.state.stage != start.state.stage {
                return None;
            }
            let key = identity(&next.state);
            let size = key.len() + size_of::<[usize; 8]>();
            search.meter.charge(size / 64);
            if seen.insert(key) {
                remembered += size;
                if remembered + open.len() * next.bulk() > 3 * MEMORY {
                    return Some(Finding::TooLarge);
                }
                open.push_back(next);
            }
        }
        if search.meter.is_spent() {
            return Some(Finding::TooLarge);
        }
    }
    Some(Finding::NoWin { states: seen.len() })
}

/// Whether the hero can carry all that this level holds, none of it does anything by being carried, and no
/// monster would pick it up. Then a hero who keeps a thing can do whatever one who puts it down can.
fn shedding_is_useless(play: &Play) -> bool {
    let (state, data) = (&play.state, play.data());
    let loot = state.monsters.iter().flat_map(|monster| monster.belongings(data));
    let tokens = Item::stack(data.rules.shop_token, state.hero.shop_tokens);
    let (mut belt, mut bows, mut pack) = (0, 0, 0);
    for item in things_about(state).chain(loot).chain([tokens]).filter(|item| item.count > 0) {
        let (def, count) = (&data[item.def], item.count as usize);
        let equips = def.hooks.all().iter().any(|(_, effect)| matches!(effect, Effect::Equip(_)));
        let is_plain_weapon = |def: ItemId| data[def].is_melee() && data[def].hooks.all().is_empty();
        match def.kind {
            _ if item.def == data.rules.gold => {}
            _ if item.def == data.rules.shop_token => {
                if !data[data.shop.pool].items.iter().all(|&(def, _)| is_plain_weapon(def)) {
                    return false;
                }
                belt += count;
            }
            Kind::Weapon if is_plain_weapon(item.def) => belt += 1,
            Kind::Weapon if def.hooks.all().is_empty() => bows += 1,
            Kind::Consumable if !equips => pack += count,
            _ => return false,
        }
    }
    let has_room = belt <= data[data.rules.belt].size && bows <= 1 && pack <= data.rules.pack_places;
    has_room && !state.monsters.iter().any(|monster| data[monster.kind()].picks_up)
}

/// Every command that can bring a win nearer. The rest are shorthand for these, or end the run, or fizzle.
fn commands(play: &Play, tidy: bool) -> Vec<Command> {
    let (state, data) = (&play.state, play.data());
    let holdings = || state.hero.holdings().map(|(holding, _)| holding);
    let mut commands = Dir::ALL.map(Command::Move).to_vec();
    commands.extend([Command::Wait, Command::NextWeapon, Command::Leave]);
    commands.extend(Dir::ALL.map(Command::Shoot));
    commands.extend(holdings().map(Command::Use));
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

/// All of a state that the rules read, exactly: a hash could collide, and a proof must not.
fn identity(state: &State) -> Box<[u8]> {
    let mut bytes = Bytes(Vec::new());
    (state.stage, state.phase, state.pace, state.kills_left, state.purchases).hash(&mut bytes);
    (renumbered(&state.hero), &state.monsters, &state.floor, &state.stashes).hash(&mut bytes);
    (&state.brewed, &state.bonuses).hash(&mut bytes);
    bytes.0.into()
}

/// Tags count up for ever as things are put on, but only which are equal matters.
fn renumbered(hero: &Actor) -> Actor {
    let tags = || hero.worn.iter().map(|worn| worn.tag).chain(hero.buffs.iter().map(|buff| buff.tag));
    let renumber =
        |tag: &mut Tag| tag.0 = tags().position(|known| known == *tag).map_or(0, |at| at as u32 + 1);
    let mut copy = Actor { last_tag: Tag(0), ..hero.clone() };
    let of_worn =
        copy.worn.iter_mut().flat_map(|worn| [&mut worn.tag].into_iter().chain(&mut worn.granted_by));
    let of_buffs = copy.buffs.iter_mut().flat_map(|buff| [&mut buff.tag].into_iter().chain(&mut buff.source));
    of_worn.chain(of_buffs).chain(&mut copy.wielded).for_each(renumber);
    copy
}

/// Keeps what a value would feed a hasher, with small numbers in one byte.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn finish(&self) -> u64 {
        self.0.len() as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    fn write_u64(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}
