//! What a fight would cost: the real combat code, run on copies.

use super::actor::{Actor, Who};
use super::event::Event;
use super::item::Item;
use super::rules::{Scene, combat};
use crate::content::registry::Registry;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub hp_before: u32,
    pub hp_after: u32,
    /// The wielded weapon as it is now, and the attacks that it would have left.
    pub weapon: Option<(Item, u32)>,
    pub levels_up: bool,
    /// Worn items that the fight would destroy.
    pub destroyed: Vec<Item>,
}

/// The least extra damage that makes a fight cheaper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saving {
    pub extra_damage: u32,
    pub hp: u32,
}

impl Forecast {
    pub fn of(hero: &Actor, monster: &Actor, data: &Registry) -> Self {
        let (mut after, mut events) = (hero.clone(), Vec::new());
        combat::fight(&mut Scene::new(data, &mut events), &mut after, &mut monster.clone());
        let attacks_left = |weapon: Item| {
            let held = hero.wielded.and_then(|tag| after.worn_by_tag(tag));
            (weapon, held.map_or(0, |worn| worn.item.attacks))
        };
        let destroyed = |event: &Event| match *event {
            Event::Destroyed { who: Who::Hero, item } => Some(item),
            _ => None,
        };
        Self {
            hp_before: hero.hp,
            hp_after: after.hp,
            weapon: hero.weapon().map(attacks_left),
            levels_up: after.xp_level > hero.xp_level,
            destroyed: events.iter().filter_map(destroyed).collect(),
        }
    }

    pub fn is_fatal(&self) -> bool {
        self.hp_after == 0
    }

    /// Better outcomes sort higher: a charm that is kept is worth more than any HP.
    fn merit(&self) -> (bool, isize, u32) {
        (!self.is_fatal(), -(self.destroyed.len() as isize), self.hp_after)
    }

    pub fn saving(&self, hero: &Actor, monster: &Actor, data: &Registry) -> Option<Saving> {
        let with_extra = |extra: u32| {
            let mut stronger = hero.clone();
            match hero.wielded.and_then(|tag| stronger.item_mut(tag)) {
                Some(weapon) => weapon.damage = weapon.damage.saturating_add(extra),
                None => stronger.base_strength = hero.base_strength.saturating_add(extra),
            }
            Self::of(&stronger, monster, data)
        };
        let helps = |extra: u32| with_extra(extra).merit() > self.merit();
        // Doubling finds enough damage, and halving the least of it.
        let mut enough =
            (0..=monster.hp.max(1).ilog2() + 1).map(|power| 1 << power).find(|&extra| helps(extra))?;
        let mut too_little = enough / 2;
        while enough - too_little > 1 {
            let middle = enough.midpoint(too_little);
            if helps(middle) { enough = middle } else { too_little = middle }
        }
        let hp = with_extra(enough).hp_after.checked_sub(self.hp_after).filter(|&hp| hp > 0)?;
        Some(Saving { extra_damage: enough, hp })
    }
}
