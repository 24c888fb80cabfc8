//! Trading blows.

use super::Scene;
use super::effects::{begin_phases, fire, rescue, strike};
use crate::content::defs::effect::Trigger;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Who, percent};
use crate::game::event::Event;

/// So that no fight has more lines than a log can hold.
const MOST_BLOWS: u32 = 16;
const MOST_PARRIES: u32 = 100;

/// What is left of a blow's or an arrow's `damage` after the defender's armour.
pub fn harm(attacker: &Actor, defender: &Actor, damage: u32, data: &Registry) -> u32 {
    let armour = defender.stat(Stat::Armour, 0, data).saturating_sub(attacker.stat(Stat::Pierce, 0, data));
    let harm = defender.stat(Stat::Harm, damage.saturating_sub(armour), data);
    match defender.stat(Stat::Cap, 0, data) {
        0 => harm,
        cap => harm.min(cap),
    }
    .max(data.rules.least_damage)
}

/// The damage of a blow at this defender, before armour.
pub fn damage(attacker: &Actor, defender: &Actor, opening: bool, data: &Registry) -> u32 {
    match attacker.stat(Stat::Mimic, 0, data) {
        0 => attacker.damage(opening, data),
        share => attacker.damage(opening, data).max(percent(defender.damage(false, data), share)),
    }
}

pub fn blows_a_turn(actor: &Actor, data: &Registry) -> u32 {
    actor.stat(Stat::Blows, 1, data).min(MOST_BLOWS)
}

pub fn can_harm(attacker: &Actor, defender: &Actor, data: &Registry) -> bool {
    blows_a_turn(attacker, data) > 0 && Blow::of(attacker, defender, false, data).harm > 0
}

#[derive(Clone, Copy)]
struct Blow {
    harm: u32,
    /// What comes back to the attacker.
    counter: u32,
}

impl Blow {
    fn of(attacker: &Actor, defender: &Actor, opening: bool, data: &Registry) -> Self {
        let damage = damage(attacker, defender, opening, data);
        Self {
            harm: harm(attacker, defender, damage, data),
            counter: percent(damage, defender.stat(Stat::Counter, 0, data)),
        }
    }
}

struct Side<'a> {
    actor: &'a mut Actor,
    parries: u32,
    is_opening: bool,
    /// Once the hooks are silent only a new phase changes a stat, so its blows a turn and its blow are kept.
    steady: Option<(u32, Blow)>,
}

impl<'a> Side<'a> {
    fn new(actor: &'a mut Actor, data: &Registry) -> Self {
        Self {
            parries: actor.stat(Stat::Parry, 0, data).min(MOST_PARRIES),
            actor,
            is_opening: true,
            steady: None,
        }
    }

    fn steady(&mut self, foe: &Actor, data: &Registry) -> (u32, Blow) {
        *self
            .steady
            .get_or_insert_with(|| (blows_a_turn(self.actor, data), Blow::of(self.actor, foe, false, data)))
    }
}

/// Until one of the two has 0 HP, or neither can harm the other.
pub fn trade(scene: &mut Scene, first: &mut Actor, second: &mut Actor) {
    let data = scene.data;
    let (first, second) = (&mut Side::new(first, data), &mut Side::new(second, data));
    for round in 0.. {
        let has_hooks = round < data.rules.hook_rounds;
        let is_idle = |side: &mut Side, foe: &Actor| {
            matches!(side.steady(foe, data), (0, _) | (_, Blow { harm: 0, .. }))
        };
        if !has_hooks && is_idle(first, second.actor) && is_idle(second, first.actor)
            || !take_turn(scene, first, second, has_hooks)
            || !take_turn(scene, second, first, has_hooks)
        {
            return;
        }
    }
}

/// True if both still stand afterwards.
fn take_turn(scene: &mut Scene, attacker: &mut Side, defender: &mut Side, has_hooks: bool) -> bool {
    let data = scene.data;
    let blows =
        if has_hooks { blows_a_turn(attacker.actor, data) } else { attacker.steady(defender.actor, data).0 };
    (0..blows).all(|_| {
        let blow = match has_hooks {
            true => Blow::of(attacker.actor, defender.actor, std::mem::take(&mut attacker.is_opening), data),
            false => attacker.steady(defender.actor, data).1,
        };
        if defender.parries > 0 {
            defender.parries -= 1;
            scene.events.push(Event::Parried { by: defender.actor.who });
            return true;
        }
        land(scene, attacker.actor, defender.actor, blow, has_hooks);
        let (monster, hero) = match attacker.actor.who {
            Who::Hero => (&mut *defender.actor, &mut *attacker.actor),
            Who::Monster(_) => (&mut *attacker.actor, &mut *defender.actor),
        };
        if hero.hp > 0 && begin_phases(scene, monster, hero) {
            (attacker.steady, defender.steady) = (None, None);
        }
        attacker.actor.hp > 0 && defender.actor.hp > 0
    })
}

fn land(scene: &mut Scene, attacker: &mut Actor, defender: &mut Actor, blow: Blow, has_hooks: bool) {
    let damage = defender.lose(blow.harm);
    scene.events.push(Event::Blow { by: attacker.who, to: defender.who, damage, hp: defender.hp });
    if has_hooks {
        rescue(scene, defender);
        fire(scene, attacker, Some(defender), Trigger::Attack);
        if defender.hp > 0 {
            fire(scene, defender, Some(attacker), Trigger::Hurt);
        }
    }
    if blow.counter > 0 && attacker.hp > 0 && defender.hp > 0 {
        strike(scene, attacker, defender.origin(), blow.counter);
        if has_hooks {
            rescue(scene, attacker);
        }
    }
}
