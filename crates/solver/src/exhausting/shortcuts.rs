//! What an exhaustive search may leave out without losing any win or any point of a score.
//!
//! Each shortcut is taken until a state is met in which it might not hold. A line that needs what was left out
//! has a twin among the lines that are searched, and that twin meets such a state first.

use super::commands::{acts, commands, lacking_room};
use crate::play::{Play, Search};
use engine::base::grid::Flood;
use engine::base::position::{Dir, Pos};
use engine::content::defs::effect::{Brings, Effect, Hook, Hooks, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{BuffId, SlotId};
use engine::content::defs::stat::{Stat, StatScope};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who};
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::rules::movement::{Entry, entry};
use engine::game::rules::{archery, following, time, transfer};
use engine::game::state::{Phase, State};

/// What has been met that rules out a shortcut.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caveats {
    /// A charm that a fatal hurt sets off, or a fraction that a strain carries, can favour the weaker hero.
    pub less_hp_may_help: bool,
    /// Gold may be safer on the floor.
    gold_is_lost: bool,
    /// What a monster picks up may harm it.
    has_thieves: bool,
    /// Where it matters what the hero holds: in a slot of weapons, or else in the bags.
    crowded: Vec<Option<SlotId>>,
}

fn home(item: Item, data: &Registry) -> Option<SlotId> {
    let def = &data[item.def];
    if def.kind == ItemKind::Weapon { def.slot } else { None }
}

/// Whether hooks, or what they bring within `depth` more, act on a fatal hurt.
fn may_rescue(hooks: &Hooks, depth: u32, data: &Registry) -> bool {
    let brings_rescue = |hook: &Hook| match hook.effect.brings() {
        Brings::Buff(buff) => depth == 0 || may_rescue(&data[buff].hooks, depth - 1, data),
        Brings::WornItem(item) => depth == 0 || may_rescue(&data[item].hooks, depth - 1, data),
        Brings::Nothing
        | Brings::Gain(_)
        | Brings::LooseItems(..)
        | Brings::Monsters(_)
        | Brings::Terrain(_) => false,
    };
    hooks.all().iter().any(|hook| hook.trigger == Trigger::Fatal || brings_rescue(hook))
}

const HOOK_DEPTH: u32 = 3;

fn is_paid_to_drink(hero: &Actor, data: &Registry) -> bool {
    let mut buffs = hero.buffs.iter().map(|buff| buff.def).chain(hero.weapon_traits(data));
    buffs.any(|buff| data[buff].hooks.on(Trigger::Drink).next().is_some())
}

impl Caveats {
    fn crowd(&mut self, home: Option<SlotId>) {
        if !self.crowded.contains(&home) {
            self.crowded.push(home);
        }
    }

    pub fn note_state(&mut self, play: &Play) {
        let state = &play.state;
        let hero = &state.hero;
        let data = play.data();
        let buffs = hero.buffs.iter().map(|buff| buff.def).chain(hero.weapon_traits(data));
        let worn = hero.worn.iter().map(|worn| &data[worn.item.def].hooks);
        self.less_hp_may_help |= state.strain.percent > 0
            || worn.chain(buffs.map(|buff| &data[buff].hooks)).any(|it| may_rescue(it, HOOK_DEPTH, data));
        // A potion that heals cannot be drunk at full HP.
        self.less_hp_may_help |= is_paid_to_drink(hero, data);
        // An ability's gift needs room.
        if hero.ability(data).is_some() {
            for slot in 0..data.slots.len() as u32 {
                self.crowd(Some(SlotId(slot)));
            }
            self.crowd(None);
        }
        self.has_thieves |= state.level.monsters.iter().any(|monster| data[monster.kind()].picks_up);
        for item in lacking_room(play) {
            self.crowd(home(item, data));
        }
        // A price takes the lowest tier, which may be the one to keep.
        let bags = || hero.pack.iter().chain(&hero.satchel);
        let has_tiers = || bags().any(|a| bags().any(|b| a.def == b.def && a.tier != b.tier));
        if !state.level.fixtures.is_empty() && has_tiers() {
            self.crowd(None);
        }
    }

    pub fn note_event(&mut self, event: &Event, data: &Registry) {
        match *event {
            Event::LostGold { .. } => self.gold_is_lost = true,
            Event::Merged { .. } => self.crowd(Some(data.rules.belt)),
            Event::Equipped { who: Who::Hero, item, .. } => {
                self.less_hp_may_help |= may_rescue(&data[item.def].hooks, HOOK_DEPTH, data)
            }
            Event::BuffStarted { who: Who::Hero, buff, .. } => {
                self.less_hp_may_help |= may_rescue(&data[buff].hooks, HOOK_DEPTH, data)
            }
            _ => {}
        }
    }

    /// Whether a hero who holds this can do all that one without it can.
    fn only_helps(&self, item: Item, data: &Registry) -> bool {
        let def = &data[item.def];
        !acts(item, data)
            && !def.acts_on_pickup(data.edition)
            && match def.kind {
                ItemKind::Currency => !self.gold_is_lost,
                ItemKind::Key => true,
                ItemKind::Consumable
                | ItemKind::Weapon
                | ItemKind::Equipment
                | ItemKind::Ingredient
                | ItemKind::Boon => !self.has_thieves && !self.crowded.contains(&home(item, data)),
            }
    }

    /// The commands that matter, each with the cell of `quiet` ground on which it is given.
    pub fn moves(&self, play: &mut Play, quiet: Option<&Flood>) -> Vec<(Pos, Command)> {
        let here = play.state.hero.pos;
        let data = play.data();
        let mut moves = Vec::new();
        let watches = quiet.map(|_| watches(play.search, &play.state));
        for &cell in quiet.map_or(&[here][..], Flood::reached) {
            play.state.hero.pos = cell;
            play.search.meter.charge(1);
            let state = &play.state;
            let level = &state.level;
            let is_gift = |dir: Dir| {
                let pos = cell.step(dir);
                let lying = level.loose.at(pos);
                data.hero.picks_up
                    && !lying.is_empty()
                    && lying.iter().all(|lying| self.only_helps(lying.item, data))
                    && watches.as_ref().is_some_and(|watches| is_quiet(state, pos, watches, data))
            };
            let may_shed = |holding| state.hero.held(holding).is_some_and(|it| !self.only_helps(it, data));
            let is_weapon =
                |holding| state.hero.held(holding).is_some_and(|it| data[it.def].weapon.is_some());
            for command in commands(play) {
                let matters = match command {
                    // A gain that costs nothing is the only move worth trying.
                    Command::Move(dir) if is_gift(dir) => return vec![(cell, command)],
                    Command::Move(dir) => {
                        let pos = cell.step(dir);
                        let leaves = quiet.is_none_or(|quiet| quiet.distance(pos).is_none());
                        leaves && entry(level, pos, data) != Entry::Blocked
                    }
                    Command::Take(place, index) => {
                        let items = transfer::items_in(state, place).unwrap_or_default();
                        let fits = |&item: &Item| transfer::takeable(state, data, item).is_ok();
                        let is_gain = |item: &Item| self.only_helps(*item, data) && fits(item);
                        if state.phase == Phase::Dungeon && items.get(index).is_some_and(is_gain) {
                            return vec![(cell, command)];
                        }
                        true
                    }
                    Command::Drop(holding) | Command::Store(_, holding) => may_shed(holding),
                    // `NextWeapon` comes to every weapon.
                    Command::Use(at) if is_weapon(at) => false,
                    Command::Wait => quiet.is_none(),
                    Command::Leave => state.phase != Phase::Dungeon,
                    Command::Shoot(dir) if archery::aim(state, data, dir).is_err() => false,
                    _ => cell == here || depends_on_place(state, command, data),
                };
                if matters {
                    moves.push((cell, command));
                }
            }
        }
        moves
    }
}

fn counts_on_walks(stat: Stat) -> bool {
    match stat.scope() {
        StatScope::Time | StatScope::Following => true,
        StatScope::Fight
        | StatScope::Health
        | StatScope::WeaponWear
        | StatScope::Arrows
        | StatScope::KillReward
        | StatScope::Shop
        | StatScope::Bystanders => false,
    }
}

fn depends_on_place(state: &State, command: Command, data: &Registry) -> bool {
    let only_heals = |item: Item| {
        let mut effects = data[item.def].hooks.effects();
        data[item.def].is_potion()
            && !is_paid_to_drink(&state.hero, data)
            && effects.all(|effect| matches!(effect, Effect::Heal(_) | Effect::HealFully))
    };
    let changes_walks = |buff: BuffId| data[buff].stats().any(counts_on_walks);
    match command {
        Command::NextWeapon => {
            state.hero.belt(data).any(|worn| data.buffs_of(&data[worn.item.def].traits).any(changes_walks))
        }
        Command::Use(holding) => state.hero.held(holding).is_some_and(|item| !only_heals(item)),
        _ => true,
    }
}

/// For each monster that can move, the cells from which it would follow.
fn watches(search: &Search, state: &State) -> Vec<Flood> {
    let watch = |monster: &Actor| {
        let reach = following::reach(&state.hero, monster, &search.content.data);
        // One that notices only a neighbour has nowhere to go.
        (reach > 1).then(|| search.flood(&state.level.tiles, monster.pos, reach))
    };
    state.level.monsters.iter().filter_map(watch).collect()
}

fn is_quiet(state: &State, pos: Pos, watches: &[Flood], data: &Registry) -> bool {
    entry(&state.level, pos, data) == Entry::Quiet && watches.iter().all(|it| it.distance(pos).is_none())
}

/// The cells among which the hero can walk with no other change, so that it does not matter on which they stand.
pub fn quiet_ground(search: &Search, state: &State) -> Option<Flood> {
    let data = &search.content.data;
    let State { hero, level, .. } = state;
    let is_timeless = state.phase == Phase::Dungeon
        && hero.buffs.iter().all(|buff| buff.turns_left.is_none())
        && time::speed(state, data) == time::NORMAL_SPEED
        && state.pace < time::NORMAL_SPEED;
    if !is_timeless {
        return None;
    }
    let watches = watches(search, state);
    let is_open = |pos| is_quiet(state, pos, &watches, data) && level.loose.at(pos).is_empty();
    if !is_open(hero.pos) {
        return None;
    }
    let ground = Flood::new(&level.tiles, hero.pos, Flood::NO_LIMIT, |pos, _| is_open(pos));
    let cells = (level.tiles.width() * level.tiles.height()) as usize;
    search.meter.charge(1 + ground.reached().len() * (8 + level.monsters.len()) / 64 + cells / 1024);
    Some(ground)
}
