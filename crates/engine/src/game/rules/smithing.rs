//! What can be done to the hero's wielded weapon.

use super::{Scene, equipment};
use crate::content::defs::effect::Origin;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, HIGHEST_STAT, Who, Worn};
use crate::game::event::Event;
use crate::game::item::Item;

/// `None` for a monster, whose weapons never change.
fn wielded(actor: &mut Actor) -> Option<&mut Item> {
    if actor.who != Who::Hero {
        return None;
    }
    actor.item_mut(actor.wielded?)
}

pub fn improve(scene: &mut Scene, actor: &mut Actor, by: Origin, damage: u32, attacks: u32) {
    if let Some(weapon) = wielded(actor) {
        weapon.damage = (weapon.damage + damage).min(HIGHEST_STAT);
        weapon.attacks = (weapon.attacks + attacks).min(HIGHEST_STAT);
        scene.events.push(Event::Improved { by, weapon: *weapon });
    }
}

pub fn wear(scene: &mut Scene, actor: &mut Actor, by: Origin, attacks: u32) {
    let Some(tag) = actor.wielded else { return };
    let Some(weapon) = wielded(actor) else { return };
    weapon.attacks = weapon.attacks.saturating_sub(attacks);
    scene.events.push(Event::Worn { by, weapon: *weapon });
    equipment::break_if_spent(scene, actor, tag);
}

/// The weapon after the wielded one on the belt, or else the first.
fn next_weapon(actor: &Actor, data: &Registry) -> Option<Worn> {
    let is_other = |worn: &&Worn| Some(worn.tag) != actor.wielded;
    actor.belt(data).skip_while(is_other).chain(actor.belt(data)).find(is_other).copied()
}

/// The wielded weapon keeps its name and traits, and gets the better damage and all the attacks of the two.
pub fn merge(scene: &mut Scene, actor: &mut Actor) {
    let Some(Worn { tag, item: absorbed, .. }) = next_weapon(actor, scene.data) else { return };
    let Some(weapon) = wielded(actor) else { return };
    weapon.damage = weapon.damage.max(absorbed.damage);
    weapon.attacks = (weapon.attacks + absorbed.attacks).min(HIGHEST_STAT);
    scene.events.push(Event::Merged { weapon: *weapon, absorbed });
    equipment::remove(scene, actor, tag);
}

/// Takes the wielded weapon away, and returns what it was.
pub fn melt(scene: &mut Scene, actor: &mut Actor) -> Option<Item> {
    let tag = actor.wielded?;
    let weapon = *wielded(actor)?;
    scene.events.push(Event::Melted(weapon));
    equipment::remove(scene, actor, tag);
    Some(weapon)
}
