//! Slots, in which a new item pushes out the oldest, and where else an actor keeps what it receives.

use super::Scene;
use super::effects::{Cause, end_buffs, fire, run_hook};
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::defs::item::ItemKind;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::percent;
use crate::game::actor::{Actor, Tag, Who, Worn};
use crate::game::event::Event;
use crate::game::item::{Item, add_to, room_in};

/// The oldest item of the slot that `item` belongs in, if that slot is full.
pub fn pushed_out_by(actor: &Actor, item: Item, data: &Registry) -> Option<Worn> {
    let slot = data[item.def].slot?;
    if actor.in_slot(slot, data).count() < data[slot].size {
        return None;
    }
    actor.in_slot(slot, data).next().copied()
}

/// Puts an item into its slot. If the slot is full, its oldest item falls to the floor.
pub fn put_on(scene: &mut Scene, actor: &mut Actor, item: Item, granted_by: Option<Tag>) {
    let data = scene.data;
    let tag = actor.new_tag();
    let def = &data[item.def];
    let Some(slot) = def.slot else { return };
    if def.is_melee() && actor.belt(data).next().is_none() {
        actor.wielded = Some(tag);
    }
    actor.worn.push(Worn { tag, item, granted_by });
    if def.kind == ItemKind::Equipment {
        scene.events.push(Event::Equipped { who: actor.who, item, granted: granted_by.is_some() });
    }
    let oldest = actor.in_slot(slot, data).next().map(|worn| worn.tag);
    if let Some(oldest) = oldest
        && actor.in_slot(slot, data).count() > data[slot].size
    {
        take_off(scene, actor, oldest);
    }
    run_hook(scene, actor, item, Cause::worn(item, tag, Trigger::Equip));
}

/// Lets a worn item fall to the floor.
pub fn take_off(scene: &mut Scene, actor: &mut Actor, tag: Tag) {
    let Some(&Worn { item, granted_by, .. }) = actor.worn_by_tag(tag) else { return };
    scene.events.push(match scene.data[item.def].kind {
        ItemKind::Weapon => Event::Dropped(item),
        _ => Event::Unequipped { who: actor.who, item, granted: granted_by.is_some() },
    });
    let intact = unequip(scene, actor, tag);
    if let Some(item) = intact
        && granted_by.is_none()
    {
        scene.fallen.push(item);
    }
}

/// Takes an item out of its slot and returns it, unless its own hook destroys it on the way.
pub fn unequip(scene: &mut Scene, actor: &mut Actor, tag: Tag) -> Option<Item> {
    let worn = remove(scene, actor, tag)?;
    run_hook(scene, actor, worn.item, Cause::loose(worn.item, Trigger::Unequip));
    let hooks = &scene.data[worn.item.def].hooks;
    if hooks.on(Trigger::Unequip).any(|effect| effect == Effect::Destroy) {
        scene.events.push(Event::Destroyed { who: actor.who, item: worn.item });
        run_hook(scene, actor, worn.item, Cause::loose(worn.item, Trigger::Destroy));
        return None;
    }
    Some(worn.item)
}

/// A granted item takes its giver with it; otherwise putting the giver on again would bring it back.
pub fn destroy(scene: &mut Scene, actor: &mut Actor, tag: Tag) {
    let Some(&Worn { item, granted_by, .. }) = actor.worn_by_tag(tag) else { return };
    scene.events.push(match scene.data[item.def].kind {
        ItemKind::Weapon if item.attacks == 0 && actor.who == Who::Hero => Event::WeaponBroke(item),
        _ => Event::Destroyed { who: actor.who, item },
    });
    remove(scene, actor, tag);
    run_hook(scene, actor, item, Cause::loose(item, Trigger::Destroy));
    if let Some(giver) = granted_by {
        destroy(scene, actor, giver);
    }
}

pub fn break_if_spent(scene: &mut Scene, hero: &mut Actor, tag: Tag) {
    let Some(&Worn { item, .. }) = hero.worn_by_tag(tag).filter(|worn| worn.item.attacks == 0) else {
        return;
    };
    let echo = hero.stat(Stat::Echo, 0, scene.data);
    if echo > 0 && scene.data[item.def].is_melee() {
        hero.echo = Some((item.def, percent(item.damage, echo)));
    }
    destroy(scene, hero, tag);
    scene.occasion.broken = Some(item);
    fire(scene, hero, None, Trigger::Break);
}

/// Empties a place in a slot, and takes back all that its item granted.
pub fn remove(scene: &mut Scene, actor: &mut Actor, tag: Tag) -> Option<Worn> {
    let data = scene.data;
    let at = actor.worn.iter().position(|worn| worn.tag == tag)?;
    let worn = actor.worn.remove(at);
    if actor.wielded == Some(tag) {
        let (before, after) = actor.worn.split_at(at);
        actor.wielded =
            after.iter().chain(before).find(|next| data[next.item.def].is_melee()).map(|next| next.tag);
    }
    end_buffs(scene, actor, |buff| buff.source == Some(tag));
    while let Some(granted) = actor.worn.iter().find(|other| other.granted_by == Some(tag)) {
        take_off(scene, actor, granted.tag);
    }
    Some(worn)
}

/// How an item comes to an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Equipment is put on if its slot has room.
    SteppedOn,
    /// A weapon pushes the oldest one out of a full slot.
    Chosen,
    /// Taken along with everything else: nothing is put on or pushed out.
    Swept,
}

enum Home {
    Gold,
    ShopTokens,
    Slot,
    Basket,
    KeyRing,
    /// A boon is kept nowhere.
    Nowhere,
    Satchel,
    Pack,
}

fn home(actor: &Actor, item: Item, intent: Intent, data: &Registry) -> Home {
    let def = &data[item.def];
    if item.def == data.rules.gold {
        return Home::Gold;
    }
    if item.def == data.rules.shop_token {
        return Home::ShopTokens;
    }
    match def.kind {
        ItemKind::Weapon => Home::Slot,
        ItemKind::Equipment if intent == Intent::SteppedOn && pushed_out_by(actor, item, data).is_none() => {
            Home::Slot
        }
        ItemKind::Ingredient => Home::Basket,
        ItemKind::Key => Home::KeyRing,
        ItemKind::Boon => Home::Nowhere,
        ItemKind::Consumable if def.brewed || def.is_ability => Home::Satchel,
        ItemKind::Consumable | ItemKind::Equipment | ItemKind::Currency => Home::Pack,
    }
}

/// How many of `item` the actor has room for.
pub fn room_for(actor: &Actor, item: Item, intent: Intent, data: &Registry) -> u32 {
    match home(actor, item, intent, data) {
        Home::Gold => item.count.min(u32::MAX - actor.gold),
        Home::ShopTokens => item.count.min(u32::MAX - actor.shop_tokens),
        Home::Slot if intent == Intent::Chosen || pushed_out_by(actor, item, data).is_none() => 1,
        Home::Slot => 0,
        Home::KeyRing | Home::Nowhere if actor.who != Who::Hero => 0,
        Home::Basket | Home::Satchel | Home::KeyRing | Home::Nowhere => item.count,
        Home::Pack => room_in(&actor.pack, item, data.rules.pack_places, data),
    }
}

/// Stows an item for which [`room_for`] found room.
pub fn receive(scene: &mut Scene, actor: &mut Actor, item: Item, intent: Intent) {
    let data = scene.data;
    match home(actor, item, intent, data) {
        Home::Gold => actor.gold = actor.gold.saturating_add(item.count),
        Home::ShopTokens => actor.shop_tokens = actor.shop_tokens.saturating_add(item.count),
        Home::Slot => put_on(scene, actor, item, None),
        Home::Basket => add_to(&mut actor.basket, item, usize::MAX, data),
        Home::KeyRing => {
            add_to(&mut actor.keys, item, usize::MAX, data);
            actor.keys.sort_by_key(|key| key.def);
        }
        Home::Nowhere => {
            for _ in 0..item.count {
                run_hook(scene, actor, item, Cause::loose(item, Trigger::Pickup));
            }
        }
        Home::Satchel => add_to(&mut actor.satchel, item, usize::MAX, data),
        Home::Pack => add_to(&mut actor.pack, item, data.rules.pack_places, data),
    }
}

/// Gives an actor what it has room for, and reports that with `event`. The rest falls, and is returned.
pub fn hand_over(
    scene: &mut Scene,
    actor: &mut Actor,
    whole: Item,
    event: fn(Item) -> Event,
) -> Option<Item> {
    let item = whole.times(room_for(actor, whole, Intent::SteppedOn, scene.data));
    if item.count > 0 {
        scene.events.push(event(item));
        receive(scene, actor, item, Intent::SteppedOn);
    }
    if item.count >= whole.count {
        return None;
    }
    let rest = whole.times(whole.count - item.count);
    scene.fallen.push(rest);
    Some(rest)
}
