//! What the counts of a hook come to at the moment that it fires.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use crate::base::position::Pos;
use crate::content::defs::count::Count;
use crate::content::defs::effect::{Hook, Trigger};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Who};
use crate::game::event::Event;
use crate::game::item::Item;
use crate::game::level::LevelState;

/// The facts that hooks may count, and that their bearer does not show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occasion {
    pub kill: Kill,
    pub broken: Option<Item>,
    pub spared: u32,
    pub sips: u32,
}

/// The latest one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kill {
    pub victim: Pos,
    /// By how much the last damage exceeded the HP that were left.
    pub overkill: u32,
    /// What the hero lost in the fight.
    pub harm: u32,
    pub is_from_afar: bool,
}

impl Kill {
    /// `events` are those of a fight that the monster began with `hp`.
    pub fn in_a_fight(victim: Pos, mut hp: u32, events: &[Event]) -> Self {
        let mut kill = Self { victim, ..Self::default() };
        for event in events {
            if let Event::Healed { who: Who::Monster(_), hp: healed, .. } = *event {
                hp = healed;
            }
            match event.harm() {
                Some((Who::Hero, damage, _)) => kill.harm = kill.harm.saturating_add(damage),
                Some((Who::Monster(_), damage, left)) => {
                    kill.overkill = damage.saturating_sub(hp);
                    hp = left;
                }
                None => {}
            }
        }
        kill
    }
}

impl Occasion {
    /// What gives no XP, such as a keg, is not spared by being left.
    pub fn leaving(level: &LevelState, data: &Registry) -> Self {
        let springs = level.fixtures.values().filter(|fixture| data[fixture.def].sip().is_some());
        Self {
            spared: level.monsters.iter().filter(|monster| data[monster.kind()].xp > 0).count() as u32,
            sips: springs.filter_map(|spring| spring.uses_left).fold(0, u32::saturating_add),
            ..Self::default()
        }
    }

    pub fn count(&self, count: Count, bearer: &Actor, foe: Option<&Actor>, data: &Registry) -> u32 {
        // No rule may ask for the hero's HP, or more of them could be worse.
        let foe = foe.filter(|foe| foe.who != Who::Hero);
        match count {
            Count::BareHands => bearer.wielded.is_none().into(),
            Count::LastAttack => bearer.weapon().is_some_and(|weapon| weapon.attacks == 1).into(),
            Count::Strength => bearer.strength(data),
            Count::Armour => bearer.stat(Stat::Armour, 0, data),
            Count::MaxHp => bearer.max_hp(data),
            Count::Gold => bearer.gold,
            Count::Keys => bearer.keys.iter().map(|key| key.count).fold(0, u32::saturating_add),
            Count::Potions => {
                let potions = bearer.holdings().filter(|(_, item)| data[item.def].is_potion());
                potions.map(|(_, item)| item.count).fold(0, u32::saturating_add)
            }
            Count::EmptyBelt => data[data.rules.belt].size.saturating_sub(bearer.belt(data).count()) as u32,
            Count::FoeWounds => foe.map_or(0, |foe| foe.max_hp(data).saturating_sub(foe.hp)),
            Count::FoeHp => foe.map_or(0, |foe| foe.hp),
            Count::Overkill => self.kill.overkill,
            Count::Harm => self.kill.harm,
            Count::Flawless => (!self.kill.is_from_afar && self.kill.harm == 0).into(),
            Count::Afar => self.kill.is_from_afar.into(),
            Count::BrokenDamage => self.broken.map_or(0, |weapon| weapon.damage),
            Count::BrokenTraits => self.broken.map_or(0, |weapon| data[weapon.def].traits.len() as u32),
            Count::Spared => self.spared,
            Count::Sips => self.sips,
        }
    }

    /// What a hook's amounts are multiplied by. With 0 it does not happen.
    pub fn times(&self, hook: Hook, bearer: &Actor, foe: Option<&Actor>, data: &Registry) -> u32 {
        let count = |count| {
            // An arrow is no bare hand, whatever else the hands hold.
            let is_shot = hook.trigger == Trigger::Kill && self.kill.is_from_afar;
            if count == Count::BareHands && is_shot { 0 } else { self.count(count, bearer, foe, data) }
        };
        if hook.condition.is_some_and(|condition| (count(condition.count) > 0) != condition.wants_some) {
            return 0;
        }
        hook.scale.map_or(1, |scale| count(scale.count) / scale.every)
    }
}
