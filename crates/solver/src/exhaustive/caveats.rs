//! What an exhaustive search may leave out without losing any win or any point of a score.
//!
//! Each shortcut is taken until a state is met in which it might not hold. A line that needs what was left out
//! has a twin among the lines that are searched, and that twin meets such a state first.

use super::commands::{commands, lacking_room};
use crate::declared;
use crate::play::{Play, Search};
use crate::shortcuts::Shortcuts;
use engine::base::grid::Flood;
use engine::base::position::{Dir, Pos};
use engine::content::campaign::Content;
use engine::content::defs::effect::{Brings, Effect, EffectScope, Hook, Hooks, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{BuffId, ItemId, SlotId};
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
    /// Those that nothing has ruled out so far.
    safe: Shortcuts,
    /// Gold may be safer on the floor.
    gold_is_lost: bool,
    /// What a monster picks up may harm it.
    has_thieves: bool,
    /// Where it matters what the hero holds: in a slot of weapons, or else in the bags.
    crowded: Vec<Option<SlotId>>,
    /// A rule asks whether the hero has these, and may do harm if so.
    asked_for: Vec<ItemId>,
}

fn home(item: Item, data: &Registry) -> Option<SlotId> {
    let def = &data[item.def];
    if def.kind == ItemKind::Weapon { def.slot } else { None }
}

/// Whether a thing does anything by being held, worn or in hand outside a fight, or brings what does.
fn acts(item: Item, data: &Registry) -> bool {
    let def = &data[item.def];
    let trait_acts =
        |buff: BuffId| !data[buff].hooks.all().is_empty() || !data[buff].stats().all(needs_a_fight);
    match def.kind {
        ItemKind::Equipment => true,
        ItemKind::Consumable => def.equips().next().is_some(),
        ItemKind::Weapon | ItemKind::Currency | ItemKind::Ingredient | ItemKind::Key | ItemKind::Boon => {
            !def.hooks.all().is_empty() || data.buffs_of(&def.traits).any(trait_acts)
        }
    }
}

/// These rule a shortcut out only once the hero has them on, as nearly all data defines some.
fn counts_when_borne(hook: &Hook) -> bool {
    matches!(hook.trigger, Trigger::Fatal | Trigger::Drink)
}

/// Whether hooks, or what they bring within `depth` more, may do more for a hero with fewer HP.
fn favours_fewer_hp(hooks: &Hooks, depth: u32, data: &Registry) -> bool {
    let brings_such = |hook: &Hook| match hook.effect.brings() {
        Brings::Buff(buff) => depth == 0 || favours_fewer_hp(&data[buff].hooks, depth - 1, data),
        Brings::WornItem(item) => depth == 0 || favours_fewer_hp(&data[item].hooks, depth - 1, data),
        Brings::Nothing
        | Brings::Gain(_)
        | Brings::LooseItems(..)
        | Brings::Monsters(_)
        | Brings::Terrain(_) => false,
    };
    hooks.all().iter().any(|hook| !declared::hook(*hook).contains(Shortcuts::MOST_HP) || brings_such(hook))
}

const HOOK_DEPTH: u32 = 3;

fn is_paid_to_drink(hero: &Actor, data: &Registry) -> bool {
    let mut buffs = hero.buffs.iter().map(|buff| buff.def).chain(hero.weapon_traits(data));
    buffs.any(|buff| data[buff].hooks.on(Trigger::Drink).next().is_some())
}

impl Caveats {
    /// What is known before the search, from all that the content defines.
    pub fn of(content: &Content, asked: Shortcuts) -> Self {
        let data = &content.data;
        let mut safe = asked & declared::rules(data);
        for level in content.levels() {
            safe &= declared::tiles(&level.tiles) & declared::level(level, data);
        }
        for &stat in Stat::ALL.iter().filter(|&&stat| data.changing_stats.contains(stat)) {
            safe &= declared::stat(stat);
        }
        for item in &data.items {
            safe &= declared::item(item);
        }
        for hook in data.all_hooks().flat_map(Hooks::all) {
            safe &= if counts_when_borne(hook) { declared::effect(*hook) } else { declared::hook(*hook) };
        }
        let rules = data.wirings.iter().flat_map(|wiring| &wiring.rules);
        Self { safe, asked_for: rules.filter_map(|rule| rule.has).collect(), ..Self::default() }
    }

    pub fn allows(&self, shortcut: Shortcuts) -> bool {
        self.safe.contains(shortcut)
    }

    fn crowd(&mut self, home: Option<SlotId>) {
        if !self.crowded.contains(&home) {
            self.crowded.push(home);
        }
    }

    pub fn note_state(&mut self, play: &Play) {
        let state = &play.state;
        let hero = &state.hero;
        let data = play.data();
        self.safe.require(Shortcuts::MOST_HP, state.strain.percent == 0);
        for buff in hero.buffs.iter().map(|buff| buff.def).chain(hero.weapon_traits(data)) {
            self.note_hooks(&data[buff].hooks, data);
        }
        for worn in &hero.worn {
            self.note_hooks(&data[worn.item.def].hooks, data);
        }
        for ability in hero.holdings().filter_map(|(_, item)| data.ability(item.def)) {
            // One that heals is refused at full HP, and wearing a weapon down may be the point of it.
            let heals = ability.hooks.effects().any(|effect| effect.scope() == EffectScope::Health);
            self.safe.require(Shortcuts::MOST_HP, !(heals && ability.price.attacks > 0));
            // Its gift needs room.
            for slot in 0..data.slots.len() as u32 {
                self.crowd(Some(SlotId(slot)));
            }
            self.crowd(None);
        }
        // A plain weapon may come to hand in the place of one that acts.
        self.safe.require(Shortcuts::SPARE_WEAPONS, !hero.belt(data).any(|worn| acts(worn.item, data)));
        // Only the oldest bow shoots.
        let bows = || hero.worn.iter().filter(|worn| data[worn.item.def].is_bow());
        if bows().count() > 1 {
            for bow in bows() {
                self.crowd(home(bow.item, data));
            }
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

    /// `events` are those of one command.
    pub fn note_events(&mut self, events: &[Event], data: &Registry) {
        let is_melee = |item: Item| data[item.def].is_melee();
        let mut hand_has_changed = false;
        for event in events {
            let acts_on_weapon =
                matches!(event, Event::Improved { .. } | Event::Worn { .. } | Event::Melted(_));
            self.safe.require(Shortcuts::SPARE_WEAPONS, !(acts_on_weapon && hand_has_changed));
            match *event {
                Event::LostGold { .. } => self.gold_is_lost = true,
                Event::Merged { .. } => self.safe.remove(Shortcuts::SPARE_WEAPONS),
                Event::WeaponBroke(item)
                | Event::Melted(item)
                | Event::Received(item)
                | Event::PickedUp { who: Who::Hero, item, .. }
                | Event::Looted { item, .. } => hand_has_changed |= is_melee(item),
                Event::Equipped { who: Who::Hero, item, .. } => self.note_hooks(&data[item.def].hooks, data),
                Event::BuffStarted { who: Who::Hero, buff, .. } => self.note_hooks(&data[buff].hooks, data),
                _ => {}
            }
        }
    }

    /// Of something that the hero has on.
    fn note_hooks(&mut self, hooks: &Hooks, data: &Registry) {
        self.safe.require(Shortcuts::MOST_HP, !favours_fewer_hp(hooks, HOOK_DEPTH, data));
    }

    /// Whether a hero who holds this can do all that one without it can.
    fn only_helps(&self, item: Item, data: &Registry) -> bool {
        let def = &data[item.def];
        if !self.allows(Shortcuts::GIFTS) || acts(item, data) || def.acts_on_pickup(data.edition) {
            return false;
        }
        if self.asked_for.contains(&item.def) {
            return false;
        }
        if item.def == data.rules.gold {
            return !self.gold_is_lost;
        }
        let is_in_the_way = self.has_thieves || self.crowded.contains(&home(item, data));
        match def.kind {
            ItemKind::Key => true,
            ItemKind::Currency if item.def == data.rules.shop_token => true,
            ItemKind::Weapon if def.is_melee() => self.allows(Shortcuts::SPARE_WEAPONS) && !is_in_the_way,
            ItemKind::Weapon | ItemKind::Consumable | ItemKind::Currency | ItemKind::Ingredient => {
                !is_in_the_way
            }
            ItemKind::Equipment | ItemKind::Boon => false,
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
                    Command::Shoot(_)
                    | Command::Use(_)
                    | Command::NextWeapon
                    | Command::Choose(..)
                    | Command::Buy(_)
                    | Command::TakeAll(_)
                    | Command::Brew(_) => cell == here || depends_on_place(state, command, data),
                    // `commands` gives none of these. A new command belongs there unless others can do all it does.
                    Command::Attack(_)
                    | Command::Drink
                    | Command::DropWeapon
                    | Command::PreviousWeapon
                    | Command::GiveUp => false,
                };
                if matters {
                    moves.push((cell, command));
                }
            }
        }
        moves
    }

    /// The cells among which the hero can walk with no other change, so that it does not matter on which they stand.
    pub fn quiet_ground(&self, search: &Search, state: &State) -> Option<Flood> {
        let data = &search.content.data;
        let State { hero, level, .. } = state;
        let is_timeless = self.allows(Shortcuts::QUIET_GROUND)
            && state.phase == Phase::Dungeon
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
}

/// Whether it counts only in an attack, for which the hero chooses the weapon.
fn needs_a_fight(stat: Stat) -> bool {
    match stat.scope() {
        StatScope::Fight | StatScope::WeaponWear | StatScope::Bystanders | StatScope::Arrows => true,
        StatScope::Health
        | StatScope::Breakage
        | StatScope::KillReward
        | StatScope::Time
        | StatScope::Following
        | StatScope::Shop => false,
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
        | StatScope::Breakage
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
