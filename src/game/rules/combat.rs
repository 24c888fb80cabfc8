//! Fights to the death, and what a kill brings.

use super::effects::{age_buffs, fire, rescue};
use super::{Scene, equipment};
use crate::content::defs::effect::{Stat, Trigger};
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Tag};
use crate::game::event::{Event, Means};
use crate::game::item::add_to;
use crate::game::loose::{Container, Stash};
use crate::game::state::State;

/// What is left of `damage` after the defender's armour.
pub fn harm(attacker: &Actor, defender: &Actor, damage: u32, data: &Registry) -> u32 {
    let armour = defender.stat(Stat::Armour, 0, data).saturating_sub(attacker.stat(Stat::Pierce, 0, data));
    defender.stat(Stat::Harm, damage.saturating_sub(armour), data).max(data.rules.least_damage)
}

/// A whole fight. Afterwards exactly one of the two has 0 HP.
pub fn fight(scene: &mut Scene, hero: &mut Actor, monster: &mut Actor) {
    let data = scene.data;
    let in_use = monster.worn.iter().filter(|worn| {
        worn.granted_by.is_none() && (!data[worn.item.def].is_melee() || monster.wielded == Some(worn.tag))
    });
    let gear = in_use.map(|worn| worn.item).collect();
    scene.events.push(Event::FightStarted {
        monster: monster.kind(),
        hp: monster.hp,
        pos: monster.pos,
        gear,
    });

    let weapon = hero.wielded.zip(hero.weapon());
    let fists = Means::Fists { strength: hero.strength(data) };
    let wear = hero.stat(Stat::Wear, monster.stat(Stat::Wear, data.rules.wear, data), data);
    if monster.stat(Stat::Initiative, 0, data) > hero.stat(Stat::Initiative, 0, data) {
        trade_blows(scene, monster, hero);
    } else {
        trade_blows(scene, hero, monster);
    }
    if hero.hp == 0 {
        scene.events.push(Event::Died { monster: monster.kind(), hp: monster.hp });
        return;
    }
    let means = weapon.map_or(fists, |(tag, mut item)| {
        item.attacks = 0;
        if let Some(held) = hero.item_mut(tag) {
            held.attacks = held.attacks.saturating_sub(wear);
            item = *held;
        }
        Means::Weapon(item)
    });
    reward(scene, hero, monster, means);
    if let Some((tag, _)) = weapon {
        break_if_spent(scene, hero, tag);
    }
    age_buffs(scene, hero, data.rules.fight_turns);
}

fn trade_blows(scene: &mut Scene, first: &mut Actor, second: &mut Actor) {
    let data = scene.data;
    for round in 0..data.rules.hook_rounds {
        if !hooked_blow(scene, first, second, round == 0) || !hooked_blow(scene, second, first, round == 0) {
            return;
        }
    }
    // With the hooks silent no stat can change any more.
    let by_first = harm(first, second, first.damage(false, data), data);
    let by_second = harm(second, first, second.damage(false, data), data);
    while blow(scene, first, second, by_first) && blow(scene, second, first, by_second) {}
}

/// True if both still stand afterwards.
fn hooked_blow(scene: &mut Scene, attacker: &mut Actor, defender: &mut Actor, opening: bool) -> bool {
    let damage = harm(attacker, defender, attacker.damage(opening, scene.data), scene.data);
    blow(scene, attacker, defender, damage);
    rescue(scene, defender);
    fire(scene, attacker, Some(defender), Trigger::Attack);
    if defender.hp > 0 {
        fire(scene, defender, Some(attacker), Trigger::Hurt);
    }
    attacker.hp > 0 && defender.hp > 0
}

/// True if the defender still stands afterwards.
fn blow(scene: &mut Scene, attacker: &Actor, defender: &mut Actor, damage: u32) -> bool {
    defender.hp = defender.hp.saturating_sub(damage);
    scene.events.push(Event::Blow { by: attacker.who, to: defender.who, damage, hp: defender.hp });
    defender.hp > 0
}

pub fn break_if_spent(scene: &mut Scene, hero: &mut Actor, tag: Tag) {
    if hero.worn_by_tag(tag).is_some_and(|worn| worn.item.attacks == 0) {
        equipment::destroy(scene, hero, tag);
    }
}

/// XP, gold, a level-up and kill hooks, however the monster died.
pub fn reward(scene: &mut Scene, hero: &mut Actor, monster: &Actor, means: Means) {
    let (data, kind) = (scene.data, monster.kind());
    let (xp, gold) = (hero.stat(Stat::Xp, data[kind].xp, data), hero.stat(Stat::Gold, data[kind].gold, data));
    hero.gold = hero.gold.saturating_add(gold);
    hero.xp = hero.xp.saturating_add(xp);
    if hero.xp >= data.hero.xp_per_level {
        hero.xp = 0;
        hero.xp_level += 1;
        hero.base_max_hp = hero.base_max_hp.saturating_add(data.hero.max_hp_per_level);
        hero.base_strength = hero.base_strength.saturating_add(data.hero.strength_per_level);
        let (max_hp, strength) = (hero.max_hp(data), hero.strength(data));
        scene.events.push(Event::LeveledUp { xp_level: hero.xp_level, max_hp, strength });
    }
    scene.events.push(Event::Killed { monster: kind, pos: monster.pos, xp, gold, means });
    fire(scene, hero, None, Trigger::Kill);
}

/// Hurts a monster from afar, which draws no blow and fires none of its hooks.
pub fn hit(scene: &mut Scene, hero: &mut Actor, monster: &mut Actor, damage: u32, means: Means) {
    let (Means::Weapon(by) | Means::Blast(by)) = means else { return };
    monster.hp = monster.hp.saturating_sub(damage);
    monster.provoked = true;
    scene.events.push(Event::Hit { by, monster: monster.kind(), pos: monster.pos, damage, hp: monster.hp });
    if monster.hp == 0 {
        reward(scene, hero, monster, means);
    }
}

/// Takes the dead off the map, leaving a corpse wherever there is something in it.
pub fn bury(scene: &mut Scene, state: &mut State) {
    for monster in state.monsters.extract_if(.., |monster| monster.hp == 0) {
        let mut items = Vec::new();
        for item in monster.belongings(scene.data) {
            add_to(&mut items, item, usize::MAX, scene.data);
        }
        if !items.is_empty() {
            state.stashes.push(Stash {
                pos: monster.pos,
                container: Container::Corpse(monster.kind()),
                items,
            });
        }
        if state.kills_left == 1 {
            scene.events.push(Event::StairsOpened);
        }
        state.kills_left = state.kills_left.saturating_sub(1);
    }
    scene.settle(&state.hero, &mut state.loose);
}
