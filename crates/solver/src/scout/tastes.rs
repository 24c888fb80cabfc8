//! What a hero is worth to the scout, in tenths of one HP. `data/descent/scout.toml` explains the numbers.

use engine::base::rng::{Rng, Span};
use engine::content::defs::effect::{Effect, Hooks, Trigger};
use engine::content::defs::stat::Stat;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::item::Item;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub const HP: i64 = 10;
/// A cure of all wounds counts as healing this percentage of the hero's most HP.
const FULL_CURE: u32 = 75;

/// The last so many attacks are worth more, as some fights cannot be won with fists.
const RESERVE: u32 = 3;

type ByLevel = [i64; 5];

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tastes {
    lasting: ByLevel,
    charm: i64,
    xp: ByLevel,
    gold: ByLevel,
    key: ByLevel,
    token: ByLevel,
    attack: ByLevel,
    reserve: ByLevel,
    edge: ByLevel,
    trait_damage: i64,
    arrow: ByLevel,
    potion: ByLevel,
    cure: i64,
    extra_sip: ByLevel,
    pub(super) steps_per_hp: i64,
    pub(super) in_reach: i64,
    pub(super) way: i64,
    pub(super) outlook: [i64; 3],
    stats: BTreeMap<String, i64>,
}

static USUAL: LazyLock<Tastes> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../data/descent/scout.toml")).expect("the tests read this table")
});

impl Tastes {
    pub fn usual() -> &'static Self {
        &USUAL
    }

    /// Tastes a little different, which find other routes.
    pub fn varied(&self, rng: &mut Rng) -> Self {
        let (mut tastes, mut share) = (self.clone(), || i64::from(rng.within(Span { low: 75, high: 130 })));
        let Self { lasting, xp, gold, key, attack, edge, arrow, potion, stats, .. } = &mut tastes;
        for list in [lasting, xp, gold, key, attack, edge, arrow, potion] {
            let share = share();
            for worth in list {
                *worth = *worth * share / 100;
            }
        }
        for worth in stats.values_mut() {
            *worth = *worth * share() / 100;
        }
        tastes
    }
}

/// The tastes of one level.
pub struct Scales<'a> {
    data: &'a Registry,
    pub tastes: &'a Tastes,
    level: usize,
    stats: Vec<(Stat, i64)>,
    /// In percent. The more a fight hurts, the more its means are worth.
    harshness: i64,
}

impl<'a> Scales<'a> {
    pub fn new(tastes: &'a Tastes, depth: u32, strain: u32, data: &'a Registry) -> Self {
        let stats =
            Stat::ALL.iter().filter_map(|&stat| Some((stat, *tastes.stats.get(stat.key())?))).collect();
        let level = (depth.max(1) as usize).min(tastes.xp.len()) - 1;
        Self { data, tastes, level, stats, harshness: 100 + i64::from(strain) }
    }

    pub fn hero(&self, hero: &Actor) -> i64 {
        let attacks: u32 = hero.belt(self.data).map(|worn| worn.item.attacks).sum();
        let reserve =
            i64::from(attacks.min(RESERVE)) * self.tastes.reserve[self.level] * self.harshness / 100;
        i64::from(hero.hp) * HP + self.xp(hero.xp) + self.means(hero) + reserve
    }

    pub fn xp(&self, xp: u32) -> i64 {
        i64::from(xp) * self.tastes.xp[self.level] * (100 + self.harshness) / 200
    }

    /// What it weighs to drink this much beyond the free sips.
    pub fn extra_healing(&self, hp: u32) -> i64 {
        i64::from(hp) * HP * self.tastes.extra_sip[self.level] / 100
    }

    /// All but HP, XP and the reserve of attacks.
    pub fn means(&self, hero: &Actor) -> i64 {
        let (data, tastes, level) = (self.data, self.tastes, self.level);
        let weight = |stat| self.stats.iter().find(|it| it.0 == stat).map_or(0, |it| it.1);
        let added = |add: &[(Stat, i64)]| add.iter().map(|&(stat, by)| weight(stat) * by).sum::<i64>();
        let charm = |hooks: &Hooks| {
            if hooks.all().iter().any(|hook| hook.trigger != Trigger::Equip) { tastes.charm } else { 0 }
        };
        let mut lasting = added(&hero.gains)
            + added(&[(Stat::Strength, hero.base_strength.into()), (Stat::MaxHp, hero.base_max_hp.into())]);
        for buff in hero.buffs.iter().filter(|buff| buff.turns_left.is_none()) {
            lasting += added(&data[buff.def].add) + charm(&data[buff.def].hooks);
        }
        let mut worth = i64::from(hero.gold) * tastes.gold[level]
            + i64::from(hero.shop_tokens.min(2)) * tastes.token[level]
            + hero.keys.iter().map(|key| i64::from(key.count) * tastes.key[level]).sum::<i64>();
        for worn in &hero.worn {
            lasting += charm(&data[worn.item.def].hooks);
            worth += self.weapon(worn.item);
        }
        let mut cures = 0;
        for &item in hero.pack.iter().chain(&hero.satchel).filter(|item| data[item.def].is_potion()) {
            match healing(&data[item.def].hooks, hero.base_max_hp * FULL_CURE / 100) {
                Some(amount) => cures += i64::from(amount) * i64::from(item.count) * HP * tastes.cure / 100,
                // Each is worth less than the one before.
                None => worth += (0..item.count.min(4)).map(|nth| tastes.potion[level] >> nth).sum::<i64>(),
            }
        }
        (worth + lasting * tastes.lasting[level] / 100) * self.harshness / 100 + cures
    }

    /// 0 for any other item.
    pub fn weapon(&self, item: Item) -> i64 {
        let (def, tastes, damage) = (&self.data[item.def], self.tastes, i64::from(item.damage));
        let edge = damage + tastes.trait_damage * def.traits.len() as i64;
        i64::from(item.attacks)
            * if def.is_bow() {
                damage * tastes.arrow[self.level]
            } else {
                tastes.attack[self.level] + edge * tastes.edge[self.level]
            }
    }
}

/// What a potion or a fixture heals, if that is all that it does. A cure of all wounds counts as `full`.
pub fn healing(hooks: &Hooks, full: u32) -> Option<u32> {
    let amount = |effect| match effect {
        Effect::Heal(amount) => Some(amount),
        Effect::HealFully => Some(full),
        _ => None,
    };
    hooks.effects().map(amount).sum::<Option<u32>>().filter(|&sum| sum > 0)
}
