//! Firing hooks, applying their effects, and ending buffs.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{LevelEffect, Newcomer, Pending, Scene, equipment, smithing};
use crate::content::defs::effect::{Effect, Hooks, Origin, Trigger};
use crate::content::defs::item::ItemKind;
use crate::content::defs::lexicon::BuffId;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Buff, HIGHEST_STAT, Tag, Who};
use crate::game::event::Event;
use crate::game::item::Item;

/// Hooks could otherwise pile up buffs without end. What is worn always counts.
pub const MOST_BUFFS: usize = 256;

/// What an effect comes from.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    pub origin: Origin,
    pub trigger: Trigger,
    pub tier: u8,
    /// The worn item or the buff that holds the hook.
    pub holder: Option<Tag>,
    /// The worn item that takes back what the effect grants.
    pub source: Option<Tag>,
}

impl Cause {
    /// An item that is not, or no longer, worn.
    pub fn loose(item: Item, trigger: Trigger) -> Self {
        Self { origin: Origin::Item(item.def), trigger, tier: item.tier, holder: None, source: None }
    }

    /// Something that is no item.
    pub fn of(origin: Origin, trigger: Trigger) -> Self {
        Self { origin, trigger, tier: 1, holder: None, source: None }
    }

    pub fn worn(item: Item, tag: Tag, trigger: Trigger) -> Self {
        Self { holder: Some(tag), source: Some(tag), ..Self::loose(item, trigger) }
    }
}

/// Runs one item's hook. True if that changed anything.
pub fn run_hook(scene: &mut Scene, actor: &mut Actor, item: Item, cause: Cause) -> bool {
    run(scene, actor, None, &scene.data[item.def].hooks, cause)
}

/// Runs those of `hooks` that the cause triggers. True if that changed anything on an actor.
pub fn run(
    scene: &mut Scene,
    actor: &mut Actor,
    mut foe: Option<&mut Actor>,
    hooks: &Hooks,
    cause: Cause,
) -> bool {
    let earlier = scene.events.len();
    for hook in hooks.at(cause.trigger) {
        let times = scene.occasion.times(hook, actor, foe.as_deref(), scene.data);
        if times == 0 {
            continue;
        }
        if !hook.on_foe {
            apply(scene, actor, foe.as_deref_mut(), cause, hook.effect, times);
        } else if let Some(foe) = foe.as_deref_mut() {
            // The foe keeps what it gets, whatever becomes of the cause.
            apply(scene, foe, None, Cause { holder: None, source: None, ..cause }, hook.effect, times);
        }
    }
    scene.events.len() > earlier
}

/// Runs the fight hooks of the actor's buffs, then of what it wears. A weapon counts only while wielded.
pub fn fire(scene: &mut Scene, actor: &mut Actor, mut foe: Option<&mut Actor>, trigger: Trigger) {
    let data = scene.data;
    // Hooks change what the actor has, so the list is made before any runs.
    let mut due: Vec<(Cause, &Hooks)> = Vec::new();
    for buff in &actor.buffs {
        let def = &data[buff.def];
        if def.hooks.has(trigger) {
            let Buff { tag, tier, source, .. } = *buff;
            // A level takes back its traits, and not what they have given.
            let source = source.filter(|&source| source != Tag::LEVEL);
            due.push((Cause { origin: def.origin, trigger, tier, holder: Some(tag), source }, &def.hooks));
        }
    }
    for worn in &actor.worn {
        let def = &data[worn.item.def];
        if def.hooks.has(trigger) && (!def.is_melee() || actor.wielded == Some(worn.tag)) {
            due.push((Cause::worn(worn.item, worn.tag, trigger), &def.hooks));
        }
    }
    for buff in actor.weapon_traits(data) {
        let def = &data[buff];
        if def.hooks.has(trigger) {
            due.push((Cause { holder: actor.wielded, ..Cause::of(def.origin, trigger) }, &def.hooks));
        }
    }
    for (cause, hooks) in due {
        // One rescue is enough: a second charm is kept for the next time.
        let rescued = trigger == Trigger::Fatal && actor.hp > 0;
        if !rescued && cause.holder.is_none_or(|tag| holds(actor, tag)) {
            run(scene, actor, foe.as_deref_mut(), hooks, cause);
        }
    }
}

fn holds(actor: &Actor, tag: Tag) -> bool {
    actor.worn_by_tag(tag).is_some() || actor.buffs.iter().any(|buff| buff.tag == tag)
}

/// An effect that changes nothing leaves no trace.
fn apply(
    scene: &mut Scene,
    actor: &mut Actor,
    foe: Option<&mut Actor>,
    cause: Cause,
    effect: Effect,
    times: u32,
) {
    if actor.hp == 0 && !scene.is_rescuing && !effect.reaches_level() && !effect.is_story() {
        return;
    }
    let data = scene.data;
    let by = cause.origin;
    // An item that an earlier effect of this hook destroyed can grant nothing that it should take back.
    let source_is_gone = cause.source.is_some_and(|tag| tag != Tag::AURA && !holds(actor, tag));
    let at = if cause.trigger == Trigger::Kill { scene.occasion.kill.victim } else { actor.pos };
    let mut defer = |effect| scene.pending.push(Pending { effect, at, by, tier: cause.tier });
    match effect.times(times).unwrap_or(effect).at_tier(cause.tier) {
        Effect::Blast(damage) => defer(LevelEffect::Blast(damage)),
        Effect::Burst { damage, reach } => defer(LevelEffect::Burst { damage, reach }),
        Effect::Spawn(kind, count) => defer(LevelEffect::Appear(Newcomer::Monsters(kind, count))),
        Effect::Become(kind, on) => defer(LevelEffect::Appear(Newcomer::Form { kind, on, post: actor.post })),
        Effect::Give(item, count) => defer(LevelEffect::Appear(Newcomer::Gift(item, count))),
        Effect::LeaveItem(item, count) => defer(LevelEffect::Appear(Newcomer::Items(item, count))),
        Effect::LeaveTerrain(terrain) => defer(LevelEffect::Appear(Newcomer::Terrain(terrain))),
        Effect::Say(text) => scene.events.push(Event::Said { by, text }),
        Effect::Set(flag) => scene.events.push(Event::Flagged { flag, is_set: true }),
        Effect::Clear(flag) => scene.events.push(Event::Flagged { flag, is_set: false }),
        Effect::Hurt(amount) => hurt(scene, actor, by, amount),
        Effect::Heal(amount) => heal(scene, actor, by, Some(amount)),
        Effect::HealFully => heal(scene, actor, by, None),
        Effect::Buff(_) | Effect::Equip(_) if source_is_gone => {}
        Effect::Buff(buff) => give_buff(scene, actor, cause, buff, times),
        Effect::Strike(damage) => {
            if let Some(foe) = foe
                && foe.hp > 0
            {
                strike(scene, foe, by, damage);
                rescue(scene, foe);
            }
        }
        Effect::Gold(amount) if actor.who == Who::Hero => {
            actor.gold = actor.gold.saturating_add(amount);
            scene.events.push(Event::GainedGold { by, amount });
        }
        Effect::TakeGold(most) if actor.who == Who::Hero && actor.gold > 0 => {
            let amount = most.min(actor.gold);
            actor.gold -= amount;
            scene.events.push(Event::LostGold { by, amount });
        }
        Effect::Gold(_) | Effect::TakeGold(_) => {}
        Effect::Repair(attacks) => smithing::improve(scene, actor, by, 0, attacks),
        Effect::Sharpen(damage) => smithing::improve(scene, actor, by, damage, 0),
        Effect::Wear(attacks) => smithing::wear(scene, actor, by, attacks),
        Effect::Merge => smithing::merge(scene, actor),
        Effect::Melt(stat, each) => {
            if let Some(weapon) = smithing::melt(scene, actor) {
                gain(scene, actor, by, stat, i64::from(weapon.attacks) * i64::from(each));
            }
        }
        Effect::Equip(def) if data[def].kind == ItemKind::Equipment => {
            equipment::put_on(scene, actor, Item::stack(def, 1), cause.source)
        }
        Effect::Equip(_) => {}
        Effect::Destroy => {
            end_buffs(scene, actor, |buff| Some(buff.tag) == cause.holder);
            if let Some(tag) = cause.holder {
                equipment::destroy(scene, actor, tag);
            }
        }
    }
}

fn give_buff(scene: &mut Scene, actor: &mut Actor, cause: Cause, id: BuffId, times: u32) {
    let data = scene.data;
    let def = &data[id];
    let times = times.saturating_mul(cause.tier.into()).min(HIGHEST_STAT);
    let lasts_the_run = def.turns.is_none() && !def.lasts_one_fight && cause.source.is_none();
    if data.edition.gains_add_up && def.only_adds() && lasts_the_run && data.relic_of(id).is_none() {
        for &(stat, each) in &def.add {
            gain(scene, actor, cause.origin, stat, each * i64::from(times));
        }
        return;
    }
    if actor.buffs.len() >= MOST_BUFFS && !matches!(cause.trigger, Trigger::Equip | Trigger::Pickup) {
        return;
    }
    let tier = times.min(u8::MAX.into()) as u8;
    if !data.rules.buffs_overlap {
        if def.lasts_one_fight {
            actor.buffs.retain(|buff| buff.def != id || buff.tier >= tier);
        }
        if actor.buffs.iter().any(|buff| buff.def == id && (buff.turns_left.is_some() || def.lasts_one_fight))
        {
            return;
        }
    }
    let tag = actor.new_tag();
    actor.buffs.push(Buff { tag, def: id, tier, turns_left: def.turns, source: cause.source });
    actor.set_hp(actor.hp, actor.max_hp(data));
    if cause.trigger != Trigger::Equip {
        scene.events.push(Event::BuffStarted { who: actor.who, buff: id, tier });
    }
}

/// What is left of damage that armour does not stop.
pub fn past_armour(victim: &Actor, damage: u32, data: &Registry) -> u32 {
    if data.edition.harm_always_counts { victim.stat(Stat::Harm, damage, data) } else { damage }
}

/// A loss of HP that is no blow. Charms may still save the victim.
pub fn hurt(scene: &mut Scene, victim: &mut Actor, by: Origin, damage: u32) {
    let damage = past_armour(victim, damage, scene.data);
    if damage > 0 && victim.hp > 0 {
        let damage = victim.lose(damage);
        scene.events.push(Event::Hurt { who: victim.who, by, damage, hp: victim.hp });
        rescue(scene, victim);
    }
}

/// Extra damage between the blows of a fight.
pub fn strike(scene: &mut Scene, victim: &mut Actor, by: Origin, damage: u32) {
    let damage = victim.lose(past_armour(victim, damage, scene.data));
    scene.events.push(Event::Struck { by, to: victim.who, damage, hp: victim.hp });
}

fn gain(scene: &mut Scene, actor: &mut Actor, by: Origin, stat: Stat, amount: i64) {
    actor.gain(stat, amount);
    actor.set_hp(actor.hp, actor.max_hp(scene.data));
    scene.events.push(Event::Gained { who: actor.who, by, stat, amount });
}

/// Begins each phase that a living monster's HP has fallen to for the first time, the earliest first.
/// True if there was any.
pub fn begin_phases(scene: &mut Scene, monster: &mut Actor, hero: &mut Actor) -> bool {
    let Who::Monster(kind) = monster.who else { return false };
    let before = monster.phase;
    let hooks = &scene.data[kind].hooks;
    let due = |monster: &Actor| {
        let is_due =
            |&hp: &u32| (1..=hp).contains(&monster.hp) && monster.phase.is_none_or(|begun| hp < begun);
        hooks.phases().filter(is_due).max()
    };
    while let Some(at_hp) = due(monster) {
        monster.phase = Some(at_hp);
        scene.events.push(Event::PhaseBegan { monster: kind, at_hp });
        run(scene, monster, Some(hero), hooks, Cause::of(Origin::Monster(kind), Trigger::Phase(at_hp)));
    }
    monster.phase != before
}

/// Gives an actor at 0 HP the chance that its charms offer.
pub fn rescue(scene: &mut Scene, actor: &mut Actor) {
    if actor.hp == 0 && !scene.is_rescuing {
        scene.is_rescuing = true;
        fire(scene, actor, None, Trigger::Fatal);
        scene.is_rescuing = false;
    }
}

fn heal(scene: &mut Scene, actor: &mut Actor, by: Origin, most: Option<u32>) {
    let before = actor.hp;
    let max_hp = actor.max_hp(scene.data);
    if before < max_hp && most != Some(0) {
        actor.set_hp(before.saturating_add(most.unwrap_or(u32::MAX)), max_hp);
        let amount = actor.hp - before;
        scene.events.push(Event::Healed { who: actor.who, by, amount, hp: actor.hp, fully: most.is_none() });
    }
}

/// Stats are derived, so removing a buff is all that it takes to undo it.
pub fn end_buffs(scene: &mut Scene, actor: &mut Actor, is_over: impl Fn(&Buff) -> bool) {
    let who = actor.who;
    let before = actor.buffs.len();
    for buff in actor.buffs.extract_if(.., |buff| is_over(buff)) {
        // What an item gives simply by being worn has no event.
        if buff.turns_left.is_some() || buff.source.is_none() {
            scene.events.push(Event::BuffEnded { who, buff: buff.def, tier: buff.tier });
        }
    }
    if actor.buffs.len() < before {
        actor.set_hp(actor.hp, actor.max_hp(scene.data));
    }
}

/// It goes without saying that a buff for one fight ends with it, so there is no event.
pub fn end_buffs_of_the_fight(actor: &mut Actor, data: &Registry) {
    let before = actor.buffs.len();
    actor.buffs.retain(|buff| !data[buff.def].lasts_one_fight);
    if actor.buffs.len() < before {
        actor.set_hp(actor.hp, actor.max_hp(data));
    }
}

pub fn age_buffs(scene: &mut Scene, actor: &mut Actor, turns: u32) {
    for left in actor.buffs.iter_mut().filter_map(|buff| buff.turns_left.as_mut()) {
        *left = left.saturating_sub(turns);
    }
    end_buffs(scene, actor, |buff| buff.turns_left == Some(0));
}
