//! Fights to the death, and what a kill brings.

use super::counting::Kill;
use super::effects::{age_buffs, begin_phases, end_buffs_of_the_fight, fire};
use super::{Scene, blows, equipment};
use crate::content::defs::effect::{Origin, Trigger};
use crate::content::defs::stat::Stat;
use crate::game::actor::Actor;
use crate::game::event::{Event, Means};
use crate::game::item::Item;

/// A whole fight. Afterwards one of the two has 0 HP, unless neither could harm the other.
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

    let (earlier, hp) = (scene.events.len(), monster.hp);
    let weapon = hero.wielded.zip(hero.weapon());
    let fists = Means::Fists { strength: hero.strength(data) };
    let wear = hero.stat(Stat::Wear, monster.stat(Stat::Wear, data.rules.wear, data), data);
    begin(scene, hero, monster);
    if hero.hp > 0 && monster.hp > 0 {
        if monster.stat(Stat::Initiative, 0, data) > hero.stat(Stat::Initiative, 0, data) {
            blows::trade(scene, monster, hero);
        } else {
            blows::trade(scene, hero, monster);
        }
    }
    if hero.hp == 0 {
        scene.events.push(Event::Died { by: monster.origin(), hp: monster.hp });
        return;
    }
    if monster.hp > 0 {
        return;
    }
    let means = match weapon {
        None => fists,
        Some((tag, item)) => match hero.item_mut(tag) {
            Some(held) => {
                held.attacks = held.attacks.saturating_sub(wear);
                Means::Weapon(*held)
            }
            // A hook took it away during the fight.
            None => Means::Weapon(Item { attacks: 0, ..item }),
        },
    };
    end_buffs_of_the_fight(hero, data);
    scene.occasion.kill = Kill::in_a_fight(monster.pos, hp, &scene.events[earlier..]);
    reward(scene, hero, monster, means);
    if let Some((tag, _)) = weapon {
        equipment::break_if_spent(scene, hero, tag);
    }
    age_buffs(scene, hero, data.rules.fight_turns);
}

/// What happens before the first blow.
pub fn begin(scene: &mut Scene, hero: &mut Actor, monster: &mut Actor) {
    fire(scene, hero, Some(monster), Trigger::Fight);
    fire(scene, monster, Some(hero), Trigger::Fight);
}

/// XP, gold, a level-up and kill hooks, however the monster died.
pub fn reward(scene: &mut Scene, hero: &mut Actor, monster: &Actor, means: Means) {
    let data = scene.data;
    let kind = monster.kind();
    let xp = hero.stat(Stat::Xp, data[kind].xp, data);
    let gold = hero.stat(Stat::Gold, data[kind].gold, data);
    hero.gold = hero.gold.saturating_add(gold);
    hero.xp = hero.xp.saturating_add(xp);
    let levels_up = hero.xp >= data.hero.xp_per_level;
    if levels_up {
        hero.xp = 0;
        hero.xp_level += 1;
        hero.base_max_hp = hero.base_max_hp.saturating_add(data.hero.max_hp_per_level);
        hero.base_strength = hero.base_strength.saturating_add(data.hero.strength_per_level);
        let max_hp = hero.max_hp(data);
        let strength = hero.strength(data);
        scene.events.push(Event::LeveledUp { xp_level: hero.xp_level, max_hp, strength });
    }
    scene.events.push(Event::Killed { monster: kind, pos: monster.pos, xp, gold, means });
    fire(scene, hero, None, Trigger::Kill);
    if levels_up {
        fire(scene, hero, None, Trigger::LevelUp);
    }
}

/// Hurts a monster from afar, which draws no blow and fires none of its fight hooks.
pub fn hit(scene: &mut Scene, hero: &mut Actor, monster: &mut Actor, damage: u32, means: Means) {
    let overkill = damage.saturating_sub(monster.hp);
    monster.hp = monster.hp.saturating_sub(damage);
    monster.provoked = true;
    let kind = monster.kind();
    let Actor { pos, hp, .. } = *monster;
    scene.events.push(match means {
        Means::Weapon(by) | Means::Blast(by) => Event::Hit { by, monster: kind, pos, damage, hp },
        Means::Splash(by) => Event::Splashed { by, monster: kind, pos, damage, hp },
        Means::Fists { .. } => Event::Splashed { by: Origin::Hero, monster: kind, pos, damage, hp },
    });
    begin_phases(scene, monster, hero);
    if monster.hp == 0 {
        scene.occasion.kill = Kill { victim: pos, overkill, harm: 0, is_from_afar: true };
        reward(scene, hero, monster, means);
    }
}
