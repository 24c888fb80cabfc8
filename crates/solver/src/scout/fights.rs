//! The ways in which a hero could go into a fight, and what each would cost. The real rules work that out, once.

use super::tastes::{HP, Scales};
use crate::fingerprint::fingerprint;
use crate::play::Search;
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag};
use engine::game::item::Item;
use engine::game::rules::{Scene, archery, combat};
use std::cell::RefCell;

/// A sparring hero has this much more HP, so that a fight that would be fatal still has a price.
const STAMINA: u32 = 5000;
const MOST_ARROWS: u32 = 8;

/// All of an actor that decides a fight, but for its weapons and its HP.
fn build(actor: &Actor, data: &Registry) -> u64 {
    let buffs = actor.buffs.iter().map(|buff| fingerprint((buff.def, buff.tier)));
    let gear = actor.worn.iter().filter(|worn| data[worn.item.def].weapon.is_none());
    let parts = buffs.chain(gear.map(|worn| fingerprint(worn.item))).fold(0, u64::wrapping_add);
    fingerprint((actor.who, actor.base_strength, &actor.gains, parts))
}

/// A potion or an ability, with the weapon that is in hand as it is used.
pub type Aid = (Item, Option<Tag>);

/// A hero who is ready for a fight.
pub struct Stance {
    hero: Actor,
    build: u64,
    pub aid: Option<Aid>,
    /// What the aid was worth, and the damage that it does before the fight.
    pub price: i64,
    pub blast: u32,
    /// The steps for which its timed buffs last.
    pub lasts: u32,
}

impl Stance {
    pub fn of(hero: Actor, data: &Registry) -> Self {
        Self { build: build(&hero, data), hero, aid: None, price: 0, blast: 0, lasts: u32::MAX }
    }
}

pub struct Foe {
    monster: Actor,
    build: u64,
}

impl Foe {
    pub fn of(monster: Actor, data: &Registry) -> Self {
        Self { build: fingerprint((build(&monster, data), monster.hp, monster.weapon())), monster }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    pub aid: Option<Aid>,
    pub arrows: u32,
    pub weapon: Option<Tag>,
    /// HP that the hero must have more than, and that is gone afterwards.
    pub danger: u32,
    pub loss: i64,
    pub xp: u32,
    /// What the hero's means gain.
    pub gain: i64,
    pub is_melee: bool,
}

impl Plan {
    pub fn worth(&self) -> i64 {
        self.gain - self.loss * HP
    }
}

#[derive(Default)]
pub struct Ring {
    known: RefCell<foldhash::HashMap<u64, Plan>>,
}

impl Ring {
    /// Each weapon in each stance, after each number of arrows if `may_shoot`.
    pub fn plans(
        &self,
        (search, scales): (&Search, &Scales),
        stance: &Stance,
        foe: &Foe,
        may_shoot: bool,
        plans: &mut Vec<Plan>,
    ) {
        let (data, hero) = (&search.content.data, &stance.hero);
        let bow = hero.bow(data).map(|bow| bow.item).filter(|_| may_shoot);
        search.meter.charge(1);
        for arrows in 0..=bow.map_or(0, |bow| bow.attacks.min(MOST_ARROWS)) {
            for worn in [None].into_iter().chain(hero.belt(data).map(Some)) {
                let (weapon, arms) =
                    (worn.map(|it| it.tag), (worn.map(|it| it.item), bow.filter(|_| arrows > 0)));
                let key = fingerprint((stance.build, stance.blast, foe.build, arms, arrows));
                let mut known = self.known.borrow_mut();
                let plan =
                    *known.entry(key).or_insert_with(|| spar((search, scales), stance, foe, arrows, weapon));
                plans.push(Plan { aid: stance.aid, weapon, gain: plan.gain - stance.price, ..plan });
                if !plan.is_melee {
                    return;
                }
            }
        }
    }
}

fn spar(
    (search, scales): (&Search, &Scales),
    stance: &Stance,
    foe: &Foe,
    arrows: u32,
    weapon: Option<Tag>,
) -> Plan {
    let (data, mut events) = (&search.content.data, Vec::new());
    let (mut hero, mut monster) = (stance.hero.clone(), foe.monster.clone());
    // It has no XP and some gold, so that the result holds for any hero of this build.
    (hero.wielded, hero.xp, hero.gold, hero.owed) = (weapon, 0, 10, 0);
    (hero.base_max_hp, hero.hp) = (2 * STAMINA, STAMINA);
    let (scene, before) = (&mut Scene::new(data, &mut events), scales.means(&hero));
    if stance.blast > 0 {
        let means = engine::game::event::Means::Splash(hero.origin());
        combat::hit(scene, &mut hero, &mut monster, stance.blast, means);
    }
    for _ in 0..arrows {
        archery::shoot_arrow(
            scene,
            &mut hero,
            monster.pos,
            Some(&mut monster).filter(|monster| monster.hp > 0),
        );
    }
    let is_melee = monster.hp > 0;
    if is_melee {
        combat::fight(scene, &mut hero, &mut monster);
    }
    let harm = |event: &engine::game::event::Event| {
        event.harm().filter(|harm| harm.0 == hero.who).map(|harm| harm.1)
    };
    let burst = |effect| if let Effect::Burst { damage, .. } = effect { damage } else { 0 };
    let bursts: u32 = data[monster.kind()].hooks.on(Trigger::Death).map(burst).sum();
    let after_death = if is_melee { hero.loss(bursts).0 } else { 0 };
    search.meter.charge(4 + events.len() / 2);
    Plan {
        arrows,
        is_melee,
        danger: events.iter().filter_map(harm).fold(after_death + 1, u32::saturating_add),
        loss: i64::from(STAMINA + after_death) - i64::from(hero.hp),
        xp: hero.xp,
        gain: scales.means(&hero) - before,
        ..Plan::default()
    }
}
