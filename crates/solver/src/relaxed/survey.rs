//! Which of the relaxed game's shortcuts are sound in a dungeon. Each is allowed only if nothing that can come into
//! play breaks the conditions that `shortcuts.rs` gives for it.

// A new stat, trigger or effect must not be trusted by default.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::census::{Census, is_gain};
use super::floors::Floor;
use crate::declared;
use crate::shortcuts::Shortcuts;
use engine::content::defs::effect::{BuffDef, Effect, EffectScope, Hook, Moment, Trigger};
use engine::content::defs::item::{ItemDef, ItemKind};
use engine::content::defs::lexicon::ItemId;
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
pub struct Survey {
    /// The relaxed game allows all that the real one does, so its best score is a bound.
    pub gives_bounds: bool,
    /// Those that are sound here.
    pub shortcuts: Shortcuts,
    /// The hero never has more HP than this.
    pub most_hp: u64,
    /// Healing could be wasted.
    pub is_capped: bool,
    pub max_hp_may_fall: bool,
    pub has_timers: bool,
    pub has_speed: bool,
    pub has_potions: bool,
    pub has_followers: bool,
    /// Whether it buys or scores anything.
    pub gold_matters: bool,
    /// The boons, consumables and equipment that are best taken, used or put on at once.
    pub only_help: BTreeSet<ItemId>,
    draws_monsters: bool,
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
        | StatScope::Bystanders => false,
    }
}

/// Whether a stat can change what drinking, dressing or buying comes to.
fn counts_between_deeds(stat: Stat) -> bool {
    match stat.scope() {
        StatScope::Health | StatScope::Shop => true,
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
fn upsets_fights(hook: &Hook) -> bool {
    match hook.trigger {
        Trigger::Attack => !matches!(hook.effect, Effect::Strike(_) | Effect::TakeGold(_)),
        Trigger::Fight | Trigger::Hurt | Trigger::Fatal | Trigger::Phase(_) | Trigger::Destroy => true,
        Trigger::Use | Trigger::Equip | Trigger::Unequip | Trigger::Pickup | Trigger::Enter => false,
        Trigger::Kill | Trigger::Death | Trigger::LevelUp | Trigger::Break | Trigger::Drink => false,
    }
}

/// Whether a hook can make it matter when a monster is killed.
fn times_kills(hook: &Hook) -> bool {
    match hook.trigger {
        Trigger::Kill | Trigger::LevelUp | Trigger::Break | Trigger::Drink => true,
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

/// Whether its bearer is the better for it, where stats help.
fn helps(buff: &BuffDef) -> bool {
    let is_monotone = |stat: Stat| match stat.more() {
        More::Better | More::Worse => true,
        More::MostlyBetter | More::UpsetsOthers => false,
    };
    is_idle(buff) || (buff.hooks.all().is_empty() && !buff.weakens() && buff.stats().all(is_monotone))
}

/// What a hook leaves lying when its monster dies.
pub fn drop_of(hook: &Hook) -> Option<Item> {
    match (hook.trigger, hook.effect) {
        (Trigger::Death, Effect::LeaveItem(item, count)) => Some(Item::stack(item, count)),
        _ => None,
    }
}

pub fn is_scored(measure: Measure, data: &Registry) -> bool {
    data.score.iter().any(|&(what, weight)| what == measure && weight > 0)
}

impl Survey {
    /// `asked` are the shortcuts that the request allows.
    pub fn of(floors: &[Floor], from: &State, data: &Registry, asked: Shortcuts) -> Self {
        let census = Census::of(floors, from, data);
        let monsters = || floors.iter().flat_map(|floor| &floor.level.monsters);
        let kinds = || monsters().map(|monster| &data[monster.kind()]);
        let items = || census.items.keys().map(|&item| &data[item]);
        let hero_buffs = || census.hero_buffs.iter().map(|&buff| &data[buff]);
        let timers = || hero_buffs().filter(|buff| buff.turns.is_some() && !is_idle(buff));
        let all_buffs = || hero_buffs().chain(census.monster_buffs.iter().map(|&buff| &data[buff]));
        let gained = || from.hero.gains.iter().map(|&(stat, _)| stat);
        let gainable = || census.hooks.iter().filter_map(|hook| hook.effect.gained_stat());
        let stats = || all_buffs().flat_map(BuffDef::stats).chain(gained()).chain(gainable());
        let changes = |scope: StatScope| stats().any(|stat| stat.scope() == scope);
        let has = |is_chosen: &dyn Fn(&Hook) -> bool| census.hooks.iter().any(is_chosen);

        let mut safe = asked & declared::rules(data);
        let declarations = census.hooks.iter().copied().map(declared::hook);
        let declarations = declarations.chain(stats().map(declared::stat)).chain(items().map(declared::item));
        for declaration in declarations.chain(floors.iter().map(|floor| declared::tiles(&floor.level.tiles)))
        {
            safe &= declaration;
        }

        // Less wear on a monster is good for the hero, not for the monster.
        let helps_monsters =
            |buff: &BuffDef| helps(buff) && buff.stats().all(|stat| stat.scope() != StatScope::WeaponWear);
        let stats_help = !has(&upsets_fights)
            && !gainable().any(gain_may_hurt)
            && stats().all(|stat| stat.more() != More::UpsetsOthers)
            && kinds().filter_map(|kind| kind.aura).all(|aura| helps_monsters(&data[aura.buff]));
        let wears = items().any(|item| item.kind == ItemKind::Equipment);
        let max_hp_may_fall = hero_buffs().any(|buff| {
            buff.stats().any(|stat| stat == Stat::MaxHp) && (buff.turns.is_some() || buff.weakens() || wears)
        });
        let is_capped = max_hp_may_fall
            || census.healing > u64::from(from.hero.max_hp(data).saturating_sub(from.hero.hp));
        let gold_matters = census.prices.contains(&data.rules.gold) || is_scored(Measure::Gold, data);
        let takes_gold = |hook: &Hook| hook.effect.scope() == EffectScope::Gold && !hook.effect.only_gives();
        let is_robbed = gold_matters && has(&takes_gold);
        let has_shop = census.items.contains_key(&data.rules.shop_token);
        let has_covers = kinds().any(|kind| kind.cover.is_some());
        let kills_pay_alike = stats_help && !has(&times_kills) && !changes(StatScope::KillReward);
        let has_charms = has(&|hook| hook.trigger == Trigger::Fatal);
        let has_room_for_buffs =
            census.buffs_given.saturating_add(from.hero.buffs.len() as u64) < MOST_BUFFS as u64;
        let mut survey = Self {
            most_hp: census.healing.saturating_add(from.hero.hp.into()),
            is_capped,
            max_hp_may_fall,
            has_timers: timers().next().is_some(),
            has_potions: items().any(|item| item.kind == ItemKind::Consumable),
            has_speed: changes(StatScope::Time),
            draws_monsters: changes(StatScope::Following),
            gold_matters,
            ..Self::default()
        };
        let followers = || monsters().filter(|monster| survey.follows(monster, &from.hero, data));
        let has_thieves = followers().any(|monster| data[monster.kind()].picks_up);
        survey.has_followers = followers().next().is_some();

        let only_helps = |id: &ItemId| {
            let def = &data[*id];
            let is_spent = def.kind != ItemKind::Equipment;
            let is_harmless = |hook: &Hook| match (hook.trigger, hook.effect) {
                (Trigger::Use | Trigger::Pickup, Effect::Heal(_)) => !is_capped && !has_charms,
                (Trigger::Use | Trigger::Pickup, Effect::Gold(_)) => true,
                (Trigger::Use | Trigger::Pickup | Trigger::Equip, Effect::Buff(buff)) => {
                    stats_help
                        && data[buff].turns.is_none()
                        && helps(&data[buff])
                        && (has_room_for_buffs || is_spent && is_gain(&data[buff], data))
                        && (is_spent || !is_idle(&data[buff]))
                }
                _ => false,
            };
            let rivals = census.items.iter().filter(|&(&other, _)| data[other].slot == def.slot);
            let is_free = match def.kind {
                ItemKind::Boon => true,
                ItemKind::Consumable => !def.is_ability && !is_scored(Measure::Potions, data),
                ItemKind::Equipment => def.slot.is_some_and(|slot| {
                    rivals.map(|(_, count)| count).sum::<u64>() <= data[slot].size as u64
                }),
                ItemKind::Weapon | ItemKind::Currency | ItemKind::Ingredient | ItemKind::Key => false,
            };
            is_free && !census.prices.contains(id) && def.hooks.all().iter().all(is_harmless)
        };
        if safe.contains(Shortcuts::TAKE_AT_ONCE) {
            survey.only_help = census.items.keys().copied().filter(only_helps).collect();
        }

        let can_gain = gainable().next().is_some();
        let only_improves = stats_help && !survey.has_timers && !can_gain && hero_buffs().all(helps);
        let is_changed =
            |id: &ItemId| data[*id].kind == ItemKind::Equipment && !survey.only_help.contains(id);
        let changes_gear = census.items.keys().any(is_changed);
        let can_put_off =
            only_improves && !max_hp_may_fall && kills_pay_alike && !is_robbed && !has_shop && !changes_gear;
        let only_heals = |hooks: &[Hook]| {
            hooks.iter().all(|hook| {
                hook.trigger.moment() == Moment::Action
                    && matches!(
                        hook.effect,
                        Effect::Heal(_) | Effect::HealFully | Effect::Hurt(_) | Effect::Gold(_)
                    )
            })
        };
        let fixtures = floors.iter().flat_map(|floor| floor.level.fixtures.values());
        let mut terrain = floors.iter().flat_map(|floor| floor.level.terrain.values());
        let is_plain = only_improves
            && kills_pay_alike
            && kinds().all(|kind| kind.xp == 0)
            && census
                .items
                .keys()
                .all(|id| survey.only_help.contains(id) || only_heals(data[*id].hooks.all()))
            && !has_shop
            && fixtures.flat_map(|it| &data[it.def].offers).all(|offer| only_heals(offer.hooks.all()))
            && terrain.all(|&it| data[it].hooks.effects().all(|effect| matches!(effect, Effect::Hurt(_))));

        let by_cost = Shortcuts::FREE_KILLS | Shortcuts::CHORES | Shortcuts::IN_VAIN | Shortcuts::CEILING;
        safe.require(by_cost, safe.contains(Shortcuts::LINEAR_HP));
        safe.require(Shortcuts::ONE_WEAPON, !census.changes_hands);
        safe.require(
            Shortcuts::DRINK_ON_ARRIVAL,
            !timers().flat_map(BuffDef::stats).any(counts_between_deeds),
        );
        safe.require(Shortcuts::LESS_WEAR | Shortcuts::LONGER_TIMERS, stats_help);
        safe.require(Shortcuts::TWINS | Shortcuts::FREE_KILLS, !survey.has_timers);
        safe.require(Shortcuts::FREE_KILLS, kills_pay_alike);
        safe.require(Shortcuts::CHORES | Shortcuts::IN_VAIN, can_put_off);
        safe.require(Shortcuts::IN_VAIN, !is_capped);
        safe.require(Shortcuts::CEILING, is_plain);
        safe.require(Shortcuts::CLIMB, safe.contains(Shortcuts::CEILING));
        survey.shortcuts = safe;

        let is_loot = |it: Item| data[it.def].weapon.is_none() && survey.is_harmless(it, data);
        let suits_the_trial =
            |weapon| safe.contains(Shortcuts::ONE_WEAPON) && !acts_outside_fights(weapon, data);
        let timers_help = |buff: &BuffDef| stats_help && helps(buff) && !max_hp_may_fall;
        let has_auras = kinds().any(|kind| kind.aura.is_some());
        survey.gives_bounds = safe.contains(Shortcuts::RELAXATION)
            && census.hooks.iter().filter_map(drop_of).all(is_loot)
            && items().filter(|item| item.is_melee()).all(suits_the_trial)
            && timers().all(timers_help)
            && floors.iter().all(|floor| floor.brews.is_none())
            && (data.rules.buffs_overlap || hero_buffs().all(|buff| buff.turns.is_none()))
            && !(has_thieves || is_robbed)
            && !(survey.has_followers && has_auras && !stats_help)
            && !(has_charms && has_covers)
            && !(census.has_tiers
                && census.prices.iter().any(|&item| data[item].kind == ItemKind::Consumable));
        survey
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
        following::reach(hero, monster, data) > u32::from(!self.draws_monsters)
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
        counts_between_deeds(stat)
            || data.score.iter().any(|&(measure, weight)| weight > 0 && measure.stat() == Some(stat))
    };
    weapon.hooks.all().iter().chain(traits().flat_map(|buff| buff.hooks.all())).any(lingers)
        || traits().flat_map(BuffDef::stats).any(always_counts)
}
