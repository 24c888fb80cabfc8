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

/// What a blow or an arrow of so much `damage` does.
pub fn harm(attacker: &Actor, defender: &Actor, damage: u32, data: &Registry) -> u32 {
    past_defences(attacker, defender, damage, data).max(data.rules.least_damage)
}

fn past_defences(attacker: &Actor, defender: &Actor, damage: u32, data: &Registry) -> u32 {
    let armour = defender.stat(Stat::Armour, 0, data).saturating_sub(attacker.stat(Stat::Pierce, 0, data));
    let harm = defender.stat(Stat::Harm, damage.saturating_sub(armour), data);
    let cap = defender.stat(Stat::Cap, 0, data);
    if cap == 0 { harm } else { harm.min(cap) }
}

/// The damage of a blow at this defender, before armour.
pub fn damage(attacker: &Actor, defender: &Actor, opening: bool, data: &Registry) -> u32 {
    let own = attacker.damage(opening, data);
    let share = attacker.stat(Stat::Mimic, 0, data);
    if share == 0 { own } else { own.max(percent(defender.damage(false, data), share)) }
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
    /// It does only the least that any blow does.
    is_stopped: bool,
    /// What comes back to the attacker.
    counter: u32,
}

impl Blow {
    fn of(attacker: &Actor, defender: &Actor, opening: bool, data: &Registry) -> Self {
        let damage = damage(attacker, defender, opening, data);
        let passed = past_defences(attacker, defender, damage, data);
        Self {
            harm: passed.max(data.rules.least_damage),
            is_stopped: passed < data.rules.least_damage,
            counter: percent(damage, defender.stat(Stat::Counter, 0, data)),
        }
    }
}

/// What one side does in its turn.
#[derive(Clone, Copy)]
struct Turn {
    blows: u32,
    each: Blow,
}

struct Fighter<'a> {
    actor: &'a mut Actor,
    parries: u32,
    is_opening: bool,
    /// Once hooks no longer fire, only a new phase changes a stat.
    cached_turn: Option<Turn>,
}

impl<'a> Fighter<'a> {
    fn new(actor: &'a mut Actor, data: &Registry) -> Self {
        let parries = actor.stat(Stat::Parry, 0, data).min(MOST_PARRIES);
        Self { actor, parries, is_opening: true, cached_turn: None }
    }

    fn turn_without_hooks(&mut self, foe: &Actor, data: &Registry) -> Turn {
        *self.cached_turn.get_or_insert_with(|| Turn {
            blows: blows_a_turn(self.actor, data),
            each: Blow::of(self.actor, foe, false, data),
        })
    }

    fn is_harmless(&mut self, foe: &Actor, data: &Registry) -> bool {
        let turn = self.turn_without_hooks(foe, data);
        turn.blows == 0 || turn.each.harm == 0
    }
}

/// Until one of the two has 0 HP, or neither can harm the other.
pub fn trade(scene: &mut Scene, first: &mut Actor, second: &mut Actor) {
    let data = scene.data;
    let first = &mut Fighter::new(first, data);
    let second = &mut Fighter::new(second, data);
    for round in 0.. {
        let has_hooks = round < data.rules.hook_rounds;
        if !has_hooks && first.is_harmless(second.actor, data) && second.is_harmless(first.actor, data) {
            return;
        }
        if !take_turn(scene, first, second, has_hooks) {
            return;
        }
        if !take_turn(scene, second, first, has_hooks) {
            return;
        }
    }
}

/// True if both still stand afterwards.
fn take_turn(scene: &mut Scene, attacker: &mut Fighter, defender: &mut Fighter, has_hooks: bool) -> bool {
    let data = scene.data;
    let blows = if has_hooks {
        blows_a_turn(attacker.actor, data)
    } else {
        attacker.turn_without_hooks(defender.actor, data).blows
    };
    for _ in 0..blows {
        let blow = if has_hooks {
            Blow::of(attacker.actor, defender.actor, std::mem::take(&mut attacker.is_opening), data)
        } else {
            attacker.turn_without_hooks(defender.actor, data).each
        };
        if defender.parries > 0 {
            defender.parries -= 1;
            scene.events.push(Event::Parried { by: defender.actor.who });
            continue;
        }
        land(scene, attacker.actor, defender.actor, blow, has_hooks);
        let (monster, hero) = match attacker.actor.who {
            Who::Hero => (&mut *defender.actor, &mut *attacker.actor),
            Who::Monster(_) => (&mut *attacker.actor, &mut *defender.actor),
        };
        if hero.hp > 0 && begin_phases(scene, monster, hero) {
            attacker.cached_turn = None;
            defender.cached_turn = None;
        }
        if attacker.actor.hp == 0 || defender.actor.hp == 0 {
            return false;
        }
    }
    true
}

fn land(scene: &mut Scene, attacker: &mut Actor, defender: &mut Actor, blow: Blow, has_hooks: bool) {
    let damage = if blow.is_stopped { defender.pay(blow.harm) } else { defender.lose(blow.harm) };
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
