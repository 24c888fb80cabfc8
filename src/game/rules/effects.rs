//! Firing hooks, applying their effects, and ending buffs.

use super::Scene;
use super::equipment;
use crate::content::defs::effect::{Effect, Origin, Trigger};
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

    pub fn worn(item: Item, tag: Tag, trigger: Trigger) -> Self {
        Self { holder: Some(tag), source: Some(tag), ..Self::loose(item, trigger) }
    }
}

/// Runs one item's hook. True if that changed anything.
pub fn run_hook(scene: &mut Scene, actor: &mut Actor, item: Item, cause: Cause) -> bool {
    let effects = scene.data[item.def].hooks.on(cause.trigger);
    effects.fold(false, |changed, effect| apply(scene, actor, None, cause, effect) | changed)
}

/// Runs the fight hooks of the actor's buffs, then of what it wears. A weapon counts only while wielded.
pub fn fire(scene: &mut Scene, actor: &mut Actor, mut foe: Option<&mut Actor>, trigger: Trigger) {
    let data = scene.data;
    let of_buffs = actor.buffs.iter().map(|buff| {
        let def = &data[buff.def];
        (
            Cause {
                origin: def.origin,
                trigger,
                tier: buff.tier,
                holder: Some(buff.tag),
                source: buff.source,
            },
            &def.hooks,
        )
    });
    let active =
        actor.worn.iter().filter(|worn| !data[worn.item.def].is_melee() || actor.wielded == Some(worn.tag));
    let of_worn = active.map(|worn| (Cause::worn(worn.item, worn.tag, trigger), &data[worn.item.def].hooks));
    let due: Vec<_> =
        of_buffs.chain(of_worn).filter(|(_, hooks)| hooks.on(trigger).next().is_some()).collect();
    for (cause, hooks) in due {
        // One rescue is enough: a second charm is kept for the next time.
        let rescued = trigger == Trigger::Fatal && actor.hp > 0;
        if !rescued && cause.holder.is_some_and(|tag| holds(actor, tag)) {
            for effect in hooks.on(trigger) {
                apply(scene, actor, foe.as_deref_mut(), cause, effect);
            }
        }
    }
}

fn holds(actor: &Actor, tag: Tag) -> bool {
    actor.worn_by_tag(tag).is_some() || actor.buffs.iter().any(|buff| buff.tag == tag)
}

/// True if the effect changed anything; if not, it leaves no trace.
fn apply(
    scene: &mut Scene,
    actor: &mut Actor,
    foe: Option<&mut Actor>,
    cause: Cause,
    effect: Effect,
) -> bool {
    let (data, by, earlier) = (scene.data, cause.origin, scene.events.len());
    // An item that an earlier effect of this hook destroyed can grant nothing that it should take back.
    let source_is_gone = cause.source.is_some_and(|tag| !holds(actor, tag));
    match effect.at_tier(cause.tier) {
        Effect::Heal(amount) => heal(scene, actor, by, Some(amount)),
        Effect::HealFully => heal(scene, actor, by, None),
        Effect::Buff(_) | Effect::Equip(_) if source_is_gone => {}
        Effect::Buff(_) if actor.buffs.len() >= MOST_BUFFS && cause.trigger != Trigger::Equip => {}
        Effect::Buff(def) => {
            let (tag, tier) = (actor.new_tag(), cause.tier);
            actor.buffs.push(Buff { tag, def, tier, turns_left: data[def].turns, source: cause.source });
            actor.hp = actor.hp.min(actor.max_hp(data));
            if cause.trigger != Trigger::Equip {
                scene.events.push(Event::BuffStarted { who: actor.who, buff: def, tier });
            }
        }
        Effect::Strike(damage) => {
            if let Some(foe) = foe.filter(|foe| foe.hp > 0) {
                foe.hp = foe.hp.saturating_sub(damage);
                scene.events.push(Event::Struck { by, to: foe.who, damage, hp: foe.hp });
                rescue(scene, foe);
            }
        }
        // A blast needs the map; `using` sets it off.
        Effect::Blast(_) => {}
        Effect::Gold(amount) if actor.who == Who::Hero => {
            actor.gold = actor.gold.saturating_add(amount);
            scene.events.push(Event::GainedGold { by, amount });
        }
        Effect::Gold(_) => {}
        Effect::Repair(attacks) => improve(scene, actor, by, 0, attacks),
        Effect::Sharpen(damage) => improve(scene, actor, by, damage, 0),
        Effect::Equip(def) => equipment::put_on(scene, actor, Item::stack(def, 1), cause.source),
        Effect::Destroy => {
            end_buffs(scene, actor, |buff| Some(buff.tag) == cause.holder);
            cause.holder.into_iter().for_each(|tag| equipment::destroy(scene, actor, tag));
        }
    }
    scene.events.len() > earlier
}

/// Gives an actor at 0 HP the chance that its charms offer.
pub fn rescue(scene: &mut Scene, actor: &mut Actor) {
    if actor.hp == 0 {
        fire(scene, actor, None, Trigger::Fatal);
    }
}

fn heal(scene: &mut Scene, actor: &mut Actor, by: Origin, most: Option<u32>) {
    let amount = actor.max_hp(scene.data).saturating_sub(actor.hp).min(most.unwrap_or(u32::MAX));
    if amount > 0 {
        actor.hp += amount;
        scene.events.push(Event::Healed { who: actor.who, by, amount, hp: actor.hp, fully: most.is_none() });
    }
}

fn improve(scene: &mut Scene, actor: &mut Actor, by: Origin, damage: u32, attacks: u32) {
    let is_hero = actor.who == Who::Hero;
    if let Some(weapon) = actor.wielded.filter(|_| is_hero).and_then(|tag| actor.item_mut(tag)) {
        weapon.damage = (weapon.damage + damage).min(HIGHEST_STAT);
        weapon.attacks = (weapon.attacks + attacks).min(HIGHEST_STAT);
        scene.events.push(Event::Improved { by, weapon: *weapon });
    }
}

/// Stats are derived, so removing a buff is all that it takes to undo it.
pub fn end_buffs(scene: &mut Scene, actor: &mut Actor, is_over: impl Fn(&Buff) -> bool) {
    let (who, before) = (actor.who, actor.buffs.len());
    for buff in actor.buffs.extract_if(.., |buff| is_over(buff)) {
        // What an item gives simply by being worn comes and goes without a word.
        if buff.turns_left.is_some() || buff.source.is_none() {
            scene.events.push(Event::BuffEnded { who, buff: buff.def, tier: buff.tier });
        }
    }
    if actor.buffs.len() < before {
        actor.hp = actor.hp.min(actor.max_hp(scene.data));
    }
}

pub fn age_buffs(scene: &mut Scene, actor: &mut Actor, turns: u32) {
    for left in actor.buffs.iter_mut().filter_map(|buff| buff.turns_left.as_mut()) {
        *left = left.saturating_sub(turns);
    }
    end_buffs(scene, actor, |buff| buff.turns_left == Some(0));
}
