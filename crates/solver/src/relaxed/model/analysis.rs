//! Which of the relaxed game's shortcuts are sound in a dungeon. Each is allowed only if nothing that can come into
//! play breaks the conditions that `shortcuts.rs` gives for it.

// A new stat, trigger or effect must not be trusted by default.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::census::{Census, is_gain};
use super::floors::Floor;
use crate::declared;
use crate::shortcuts::Shortcuts;
use engine::content::defs::effect::{BuffDef, Effect, EffectScope, Hook, Moment, Origin, Trigger};
use engine::content::defs::item::{ItemDef, ItemKind};
use engine::content::defs::lexicon::{BuffId, ItemId};
use engine::content::defs::score::Measure;
use engine::content::defs::stat::{More, Stat, StatScope};
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::item::Item;
use engine::game::rules::effects::MOST_BUFFS;
use engine::game::rules::following;
use engine::game::state::State;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Analysis {
    pub census: Census,
    /// The relaxed game allows all that the real one does, so its best score is a bound.
    pub gives_bounds: bool,
    /// Those that are sound here.
    pub shortcuts: Shortcuts,
    /// Every stat that anything changes.
    stats: BTreeSet<Stat>,
    /// A better stat, or one more attack, never makes a fight dearer.
    stats_help: bool,
    /// A fight is cheapest without the auras on it.
    pub auras_help_monsters: bool,
    /// The hero never has more HP than this.
    pub most_hp: u64,
    /// Healing could be wasted.
    pub is_capped: bool,
    pub max_hp_may_fall: bool,
    /// The hero never comes to the limit on buffs.
    pub has_room_for_buffs: bool,
    pub has_timers: bool,
    pub has_speed: bool,
    pub has_followers: bool,
    /// Whether it buys or scores anything.
    pub gold_matters: bool,
    /// The boons, consumables and equipment that are best taken, used or put on at once.
    pub only_help: BTreeSet<ItemId>,
    /// The other consumables that improve the hero for good. A plan uses them at once too, but a proof may not.
    pub likely_help: BTreeSet<ItemId>,
    /// Whether the bag can hold anything to drink or to put on.
    pub has_usable_goods: bool,
    /// Whether it can matter how a node is done: with which weapon, after what, and by which walk.
    pub has_tactics: bool,
    /// The strain that follows the hero everywhere.
    pub strain: u32,
}

/// Whether the relaxed game allows whatever the stat could, so that its value makes no difference.
fn is_ignored(stat: Stat) -> bool {
    match stat.scope() {
        StatScope::Time | StatScope::Following | StatScope::Arrows => true,
        StatScope::Fight
        | StatScope::Health
        | StatScope::WeaponWear
        | StatScope::KillReward
        | StatScope::Shop
        | StatScope::Breakage
        | StatScope::Bystanders => false,
    }
}

/// Whether a stat can change what drinking, dressing or buying comes to.
fn counts_between_visits(stat: Stat) -> bool {
    match stat.scope() {
        StatScope::Health | StatScope::Shop | StatScope::Breakage => true,
        StatScope::Fight
        | StatScope::WeaponWear
        | StatScope::KillReward
        | StatScope::Bystanders
        | StatScope::Time
        | StatScope::Following
        | StatScope::Arrows => false,
    }
}

/// Whether a hook can make a fight cost a stronger hero more.
pub fn upsets_fights(hook: &Hook) -> bool {
    match hook.trigger {
        Trigger::Attack => !matches!(hook.effect, Effect::Strike(_) | Effect::TakeGold(_)),
        Trigger::Fight | Trigger::Hurt | Trigger::Fatal | Trigger::Phase(_) | Trigger::Destroy => true,
        Trigger::Use | Trigger::Equip | Trigger::Unequip | Trigger::Pickup | Trigger::Enter => false,
        Trigger::Kill | Trigger::Death | Trigger::LevelUp | Trigger::Break | Trigger::Drink => false,
        Trigger::Sip | Trigger::Pay | Trigger::Stairs => false,
    }
}

/// Whether a hook can make it matter when a monster is killed.
fn times_kills(hook: &Hook) -> bool {
    match hook.trigger {
        Trigger::Kill | Trigger::LevelUp | Trigger::Break | Trigger::Drink => true,
        Trigger::Sip | Trigger::Pay | Trigger::Stairs => true,
        Trigger::Death => drop_of(hook).is_none(),
        Trigger::Use | Trigger::Equip | Trigger::Unequip | Trigger::Pickup | Trigger::Enter => false,
        Trigger::Fight | Trigger::Attack | Trigger::Hurt | Trigger::Fatal => false,
        Trigger::Phase(_) | Trigger::Destroy => false,
    }
}

/// Whether a lasting gain of this stat can make a later fight cost more.
fn gain_may_hurt(stat: Stat) -> bool {
    match stat.more() {
        More::Better => false,
        More::Worse | More::UpsetsOthers => true,
        More::MostlyBetter => stat.scope() != StatScope::Bystanders,
    }
}

/// Whether it changes only what the relaxed game ignores.
pub fn is_idle(buff: &BuffDef) -> bool {
    buff.hooks.all().is_empty() && buff.stats().all(is_ignored)
}

/// Whether, whoever bears it, a stronger hero still pays no more for a fight.
pub fn is_monotone(buff: &BuffDef) -> bool {
    !buff.hooks.all().iter().any(upsets_fights) && buff.stats().all(|stat| stat.more() != More::UpsetsOthers)
}

/// Whether its bearer is the better for it, where stats help.
pub fn helps(buff: &BuffDef) -> bool {
    let is_ordered = |stat: Stat| match stat.more() {
        More::Better | More::Worse => true,
        More::MostlyBetter | More::UpsetsOthers => false,
    };
    is_idle(buff) || (buff.hooks.all().is_empty() && !buff.weakens() && buff.stats().all(is_ordered))
}

/// What a hook leaves lying when its monster dies.
pub fn drop_of(hook: &Hook) -> Option<Item> {
    match (hook.trigger, hook.effect) {
        (Trigger::Death, Effect::LeaveItem(item, count)) => Some(Item::stack(item, count)),
        _ => None,
    }
}

/// What one unit of a measure adds to the score.
pub fn weight(measure: Measure, data: &Registry) -> u64 {
    data.score.iter().filter(|&&(what, _)| what == measure).map(|&(_, weight)| u64::from(weight)).sum()
}

impl Analysis {
    /// `asked` are the shortcuts that the request allows.
    pub fn of(floors: &[Floor], from: &State, data: &Registry, asked: Shortcuts) -> Self {
        let mut analysis = Self { census: Census::of(floors, from, data), ..Self::default() };
        analysis.strain = if from.strain.stage.is_none() { from.strain.percent } else { 0 };
        analysis.note_properties(&from.hero, data);
        let monsters = floors.iter().flat_map(|floor| &floor.level.monsters);
        let followers: Vec<&Actor> = monsters.filter(|it| analysis.follows(it, &from.hero, data)).collect();
        analysis.has_followers = !followers.is_empty();
        analysis.shortcuts = asked & analysis.declared_shortcuts(floors, data);
        analysis.sort_items(&from.hero, data);
        analysis.check_conditions(data);
        analysis.gives_bounds = analysis.is_a_relaxation(data)
            && floors.iter().all(|floor| floor.brews.is_none())
            && followers.iter().all(|monster| !data[monster.kind()].picks_up);
        analysis
    }

    pub fn allows(&self, shortcut: Shortcuts) -> bool {
        self.shortcuts.contains(shortcut)
    }

    /// Whether picking it up is never a mistake.
    pub fn is_harmless(&self, item: Item, data: &Registry) -> bool {
        data[item.def].kind != ItemKind::Boon || self.only_help.contains(&item.def)
    }

    /// Whether a monster may ever leave its cell. One that notices only a neighbour has nowhere to go.
    pub fn follows(&self, monster: &Actor, hero: &Actor, data: &Registry) -> bool {
        following::reach(hero, monster, data) > u32::from(!self.changes(StatScope::Following))
    }

    pub fn changes(&self, scope: StatScope) -> bool {
        self.stats.iter().any(|stat| stat.scope() == scope)
    }

    /// Where an item is among those that something asks for, and the lowest count that is asked.
    pub fn price_index(&self, item: ItemId) -> Option<(usize, u32)> {
        let mut prices = self.census.prices.iter().enumerate();
        prices.find(|&(_, (&asked, _))| asked == item).map(|(index, (_, &lowest))| (index, lowest))
    }

    fn items<'a>(&'a self, data: &'a Registry) -> impl Iterator<Item = &'a ItemDef> {
        self.census.items.keys().map(|&item| &data[item])
    }

    fn hero_buffs<'a>(&'a self, data: &'a Registry) -> impl Iterator<Item = &'a BuffDef> {
        self.census.hero_buffs.iter().map(|&buff| &data[buff])
    }

    fn timers<'a>(&'a self, data: &'a Registry) -> impl Iterator<Item = &'a BuffDef> {
        self.hero_buffs(data).filter(|buff| buff.turns.is_some() && !is_idle(buff))
    }

    fn has_charms(&self) -> bool {
        self.census.has_hook(|hook| hook.trigger == Trigger::Fatal)
    }

    fn is_robbed(&self) -> bool {
        let takes_gold = |hook: &Hook| hook.effect.scope() == EffectScope::Gold && !hook.effect.only_gives();
        self.gold_matters && self.census.has_hook(takes_gold)
    }

    fn note_properties(&mut self, hero: &Actor, data: &Registry) {
        let census = &self.census;
        let gainable = || census.hooks.iter().filter_map(|hook| hook.effect.gained_stat());
        self.stats
            .extend(census.hero_buffs.union(&census.monster_buffs).flat_map(|&buff| data[buff].stats()));
        self.stats.extend(hero.gains.iter().map(|&(stat, _)| stat));
        self.stats.extend(gainable());
        // Less wear on a monster is good for the hero, not for the monster.
        let helps_monsters =
            |buff: &BuffDef| helps(buff) && buff.stats().all(|stat| stat.scope() != StatScope::WeaponWear);
        let mut auras = census.monsters.iter().filter_map(|&kind| data[kind].aura);
        self.auras_help_monsters = auras.all(|aura| helps_monsters(&data[aura.buff]));
        self.stats_help = self.auras_help_monsters
            && !census.has_hook(upsets_fights)
            && !gainable().any(gain_may_hurt)
            && self.stats.iter().all(|stat| stat.more() != More::UpsetsOthers);
        let wears = self.items(data).any(|item| item.kind == ItemKind::Equipment);
        let may_end = |buff: &BuffDef| {
            let is_worn = match buff.origin {
                Origin::Item(item) => !matches!(data[item].kind, ItemKind::Consumable | ItemKind::Boon),
                Origin::Trait(_) => true,
                Origin::Hero
                | Origin::Monster(_)
                | Origin::Fixture(_)
                | Origin::Rule
                | Origin::Terrain(_) => false,
            };
            wears && is_worn || buff.turns.is_some() || buff.hooks.effects().any(|it| it == Effect::Destroy)
        };
        let max_hp_may_fall = self
            .hero_buffs(data)
            .any(|buff| buff.stats().any(|stat| stat == Stat::MaxHp) && (buff.weakens() || may_end(buff)));
        let has_timers = self.timers(data).next().is_some();
        self.max_hp_may_fall = max_hp_may_fall;
        self.has_timers = has_timers;
        self.has_speed = self.changes(StatScope::Time);
        self.most_hp = census.healing.saturating_add(hero.hp.into());
        self.is_capped = max_hp_may_fall || self.most_hp > u64::from(hero.max_hp(data).max(hero.hp));
        self.gold_matters = census.prices.contains_key(&data.rules.gold) || weight(Measure::Gold, data) > 0;
    }

    /// Those for which every mechanism in play has declared itself safe.
    fn declared_shortcuts(&self, floors: &[Floor], data: &Registry) -> Shortcuts {
        let hooks = self.census.hooks.iter().copied().map(declared::hook);
        let stats = self.stats.iter().copied().map(declared::stat);
        let items = self.items(data).map(declared::item);
        let tiles = floors.iter().map(|floor| declared::tiles(&floor.level.tiles));
        hooks.chain(stats).chain(items).chain(tiles).fold(declared::rules(data), Shortcuts::intersection)
    }

    /// Finds the items that only help, and those that are likely to.
    fn sort_items(&mut self, hero: &Actor, data: &Registry) {
        let census = &self.census;
        self.has_room_for_buffs =
            census.buffs_given.saturating_add(hero.buffs.len() as u64) < MOST_BUFFS as u64;
        let heals_in_full = !self.is_capped && !self.has_charms();
        let improves = |buff: BuffId| data[buff].turns.is_none() && helps(&data[buff]);
        for &id in census.items.keys().filter(|id| !census.prices.contains_key(id)) {
            let def = &data[id];
            let rivals = census.items.iter().filter(|&(&other, _)| data[other].slot == def.slot);
            let is_free = match def.kind {
                ItemKind::Boon => true,
                ItemKind::Consumable => !def.is_ability && weight(Measure::Potions, data) == 0,
                ItemKind::Equipment => def.slot.is_some_and(|slot| {
                    rivals.map(|(_, count)| count).sum::<u64>() <= data[slot].size as u64
                }),
                ItemKind::Weapon | ItemKind::Currency | ItemKind::Ingredient | ItemKind::Key => false,
            };
            let is_spent = def.kind != ItemKind::Equipment;
            let is_harmless = |hook: &Hook| match (hook.trigger, hook.effect) {
                (Trigger::Use | Trigger::Pickup, Effect::Heal(_)) => heals_in_full,
                (Trigger::Use | Trigger::Pickup, Effect::Gold(_)) => true,
                (Trigger::Use | Trigger::Pickup | Trigger::Equip, Effect::Buff(buff)) => {
                    self.stats_help
                        && improves(buff)
                        && (self.has_room_for_buffs || is_spent && is_gain(&data[buff], data))
                        && (is_spent || !is_idle(&data[buff]))
                }
                _ => false,
            };
            let is_improvement = |effect| matches!(effect, Effect::Buff(buff) if improves(buff));
            if is_free && self.allows(Shortcuts::TAKE_AT_ONCE) && def.hooks.all().iter().all(is_harmless) {
                self.only_help.insert(id);
            } else if is_free && def.kind == ItemKind::Consumable && def.hooks.effects().all(is_improvement) {
                self.likely_help.insert(id);
            }
        }
        let is_usable = |id: &ItemId| matches!(data[*id].kind, ItemKind::Consumable | ItemKind::Equipment);
        self.has_usable_goods = census.items.keys().any(|id| is_usable(id) && !self.only_help.contains(id));
        let has_weapons = self.items(data).any(ItemDef::is_melee);
        self.has_tactics = has_weapons || self.has_usable_goods || self.has_timers;
    }

    /// Takes away the shortcuts whose own conditions do not hold.
    fn check_conditions(&mut self, data: &Registry) {
        let census = &self.census;
        let kills_pay_alike =
            self.stats_help && !census.has_hook(times_kills) && !self.changes(StatScope::KillReward);
        let changes_gear = census
            .items
            .keys()
            .any(|id| data[*id].kind == ItemKind::Equipment && !self.only_help.contains(id));
        let nothing_costs_more_later = kills_pay_alike
            && self.hero_buffs(data).all(helps)
            && !census.has_hook(|hook| hook.effect.gained_stat().is_some())
            && !(self.has_timers
                || self.max_hp_may_fall
                || self.is_robbed()
                || census.has_shop(data)
                || changes_gear);
        let timers_count_between_visits =
            self.timers(data).flat_map(BuffDef::stats).any(counts_between_visits);
        let is_linear = self.allows(Shortcuts::LINEAR_HP);
        let grants_equipment = census.has_hook(|hook| matches!(hook.effect, Effect::Equip(_)));

        let safe = &mut self.shortcuts;
        safe.require(Shortcuts::ONE_WEAPON, !census.changes_hands);
        safe.require(Shortcuts::DRINK_ON_ARRIVAL, !timers_count_between_visits);
        safe.require(Shortcuts::LESS_WEAR | Shortcuts::LONGER_TIMERS | Shortcuts::MORE_XP, self.stats_help);
        safe.require(Shortcuts::SYMMETRY | Shortcuts::FREE_KILLS, !self.has_timers);
        safe.require(Shortcuts::FREE_KILLS, is_linear && kills_pay_alike);
        safe.require(Shortcuts::POSTPONING | Shortcuts::USELESS_MOVES, is_linear && nothing_costs_more_later);
        safe.require(Shortcuts::USELESS_MOVES, !self.is_capped);
        safe.require(Shortcuts::UPPER_BOUND, !census.has_shop(data) && !grants_equipment);
        safe.require(Shortcuts::GEM_ORDER | Shortcuts::MULTIPLIERS, safe.contains(Shortcuts::UPPER_BOUND));
    }

    /// Whether the relaxed game can do all that the real one can with what is in play.
    fn is_a_relaxation(&self, data: &Registry) -> bool {
        let census = &self.census;
        let is_loot = |item: Item| data[item.def].weapon.is_none() && self.is_harmless(item, data);
        let is_simulated = |weapon| self.allows(Shortcuts::ONE_WEAPON) && !acts_outside_fights(weapon, data);
        let timer_helps = |buff: &BuffDef| self.stats_help && helps(buff) && !self.max_hp_may_fall;
        let has_auras = census.monsters.iter().any(|&kind| data[kind].aura.is_some());
        let has_covers = census.monsters.iter().any(|&kind| data[kind].cover.is_some());
        let asks_for_potions = census.prices.keys().any(|&item| data[item].kind == ItemKind::Consumable);
        self.allows(Shortcuts::RELAXATION)
            && census.hooks.iter().filter_map(drop_of).all(is_loot)
            && self.items(data).filter(|item| item.is_melee()).all(is_simulated)
            && self.timers(data).all(timer_helps)
            && (data.rules.buffs_overlap || self.hero_buffs(data).all(|buff| buff.turns.is_none()))
            && !self.is_robbed()
            && !(self.has_followers && has_auras && !self.stats_help)
            && !(self.has_charms() && has_covers)
            && !(census.has_tiers && asks_for_potions)
    }
}

/// The relaxed hero holds a weapon only for the action that needs it.
fn acts_outside_fights(weapon: &ItemDef, data: &Registry) -> bool {
    let traits = || data.buffs_of(&weapon.traits).map(|buff| &data[buff]);
    let lingers = |hook: &Hook| {
        let is_in_fight = hook.trigger.moment() == Moment::Fighting || hook.trigger == Trigger::Kill;
        !is_in_fight || hook.effect.scope() == EffectScope::Gear
    };
    let always_counts = |stat: Stat| {
        counts_between_visits(stat)
            || data.score.iter().any(|&(measure, weight)| weight > 0 && measure.stat() == Some(stat))
    };
    weapon.hooks.all().iter().chain(traits().flat_map(|buff| buff.hooks.all())).any(lingers)
        || traits().flat_map(BuffDef::stats).any(always_counts)
}
