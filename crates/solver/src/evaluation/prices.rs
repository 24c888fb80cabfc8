//! What a hero and each thing are worth on one level.

use super::{HP, Weights, hp, percent};
use crate::play::Search;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{BuffId, ItemId};
use engine::content::defs::score::Measure;
use engine::content::defs::stat::Stat;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag, Worn};
use engine::game::item::Item;
use engine::game::rules::equipment::pushed_out_by;
use std::cell::RefCell;

/// So many of the hero's attacks count as a reserve.
const RESERVE: u32 = 3;
/// The prices of stats are kept in finer parts, as one point may be worth very little.
pub(super) const FINE: i64 = 16;
/// Values are cut off here, so that their sums cannot overflow.
const LARGEST: i64 = 1 << 48;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Thing {
    Stat(Stat),
    Buff(BuffId, u8),
    /// What it does apart from its buffs.
    Equipment(ItemId),
    /// One attack of a weapon with this damage.
    Attack(ItemId, u32),
    Potion(ItemId, u8),
    /// Picking it up.
    Loose(Item),
}

pub struct Prices {
    pub weights: Weights,
    /// The hero whom things are tried on, with nothing in the bags.
    pub(super) model: Actor,
    /// What that hero fights with when armed.
    pub(super) usual_weapon: Option<Tag>,
    pub(super) partners: Vec<Actor>,
    pub(super) fights_ahead: i64,
    /// In percent: how much of a price is left, this near to the end.
    pub(super) fading: i64,
    /// No fight counts for more, even one that cannot be won.
    pub(super) worst_loss: i64,
    /// What a fight costs on average.
    pub usual_loss: i64,
    /// The same, less the gold and the XP that it brings, and that with bare hands.
    pub(super) net_loss: i64,
    pub(super) net_loss_unarmed: i64,
    /// Of a hundred coins, and of a hundred XP.
    pub(super) gold: i64,
    pub(super) xp: i64,
    pub(super) key: i64,
    pub(super) known: RefCell<foldhash::HashMap<Thing, i64>>,
}

impl Prices {
    pub(super) fn price(&self, thing: Thing, search: &Search) -> i64 {
        if let Some(&price) = self.known.borrow().get(&thing) {
            return price;
        }
        let data = &search.content.data;
        let points = match thing {
            Thing::Stat(stat) => {
                let scored = data.score.iter().filter(|(measure, _)| measure.stat() == Some(stat));
                FINE * scored.map(|&(measure, _)| self.points(measure, data)).sum::<i64>()
            }
            Thing::Attack(..) => self.points(Measure::Attacks, data),
            Thing::Potion(..) => self.points(Measure::Potions, data),
            Thing::Buff(..) | Thing::Equipment(_) | Thing::Loose(_) => 0,
        };
        let price = self.measure(thing, search).saturating_add(points).clamp(-LARGEST >> 8, LARGEST >> 8);
        self.known.borrow_mut().insert(thing, price);
        price
    }

    pub fn xp(&self, xp: u32) -> i64 {
        percent(xp.into(), self.xp).clamp(-LARGEST, LARGEST)
    }

    /// Of picking it up.
    pub fn item(&self, item: Item, search: &Search) -> i64 {
        if search.content.data[item.def].weapon.is_some() {
            return self.weapon(item, search);
        }
        self.price(Thing::Loose(item), search)
    }

    fn weapon(&self, item: Item, search: &Search) -> i64 {
        i64::from(item.attacks).min(2 * self.fights_ahead + 4) * self.attack(item, search)
    }

    /// Of one attack of a weapon, or one arrow of a bow.
    pub fn attack(&self, item: Item, search: &Search) -> i64 {
        self.price(Thing::Attack(item.def, item.damage), search)
    }

    pub fn gold(&self, coins: i64) -> i64 {
        percent(coins, self.gold).min(LARGEST)
    }

    /// Of a lasting gain.
    pub fn stat(&self, stat: Stat, amount: i64, search: &Search) -> i64 {
        (amount.saturating_mul(self.price(Thing::Stat(stat), search)) / FINE).clamp(-LARGEST, LARGEST)
    }

    /// The weapon or bow to give up for `item` if its slot is full, with its value.
    pub fn weakest_rival(&self, hero: &Actor, item: Item, search: &Search) -> Option<(Tag, i64)> {
        let data = &search.content.data;
        if data[item.def].kind != ItemKind::Weapon {
            return None;
        }
        pushed_out_by(hero, item, data)?;
        let rivals = hero.worn.iter().filter(|worn| data[worn.item.def].slot == data[item.def].slot);
        rivals.map(|worn| (worn.tag, self.weapon(worn.item, search))).min_by_key(|&(_, value)| value)
    }

    pub fn hero(&self, hero: &Actor, search: &Search) -> i64 {
        let belt = hero.belt(&search.content.data);
        let reserve: u32 = belt.map(|worn| worn.item.attacks.min(RESERVE)).sum();
        let reserve = i64::from(reserve.min(RESERVE)) * percent(self.usual_loss, self.weights.reserve);
        hp(hero.hp) + self.xp(hero.xp) + self.assets(hero, search) + reserve
    }

    /// All of a hero but HP, XP and the reserve of attacks.
    pub fn assets(&self, hero: &Actor, search: &Search) -> i64 {
        let data = &search.content.data;
        let price = |thing| self.price(thing, search);
        let base = [(Stat::Strength, hero.base_strength.into()), (Stat::MaxHp, hero.base_max_hp.into())];
        let mut value: i64 = 0;
        for &(stat, amount) in base.iter().chain(&hero.gains) {
            value += self.stat(stat, amount, search);
        }
        for buff in
            hero.buffs.iter().filter(|buff| buff.turns_left.is_none() && buff.source != Some(Tag::LEVEL))
        {
            value += price(Thing::Buff(buff.def, buff.tier));
        }
        for &Worn { item, .. } in &hero.worn {
            let is_weapon = data[item.def].weapon.is_some();
            value += if is_weapon { self.weapon(item, search) } else { price(Thing::Equipment(item.def)) };
        }
        for item in hero.pack.iter().chain(&hero.satchel).filter(|item| data[item.def].is_potion()) {
            let each = price(Thing::Potion(item.def, item.tier));
            if data[item.def].hooks.healing(1, 1).is_some() {
                value += each * i64::from(item.count);
            } else {
                // Each is worth half as much as the one before.
                value += 2 * each - ((2 * each) >> item.count.min(32));
            }
        }
        let keys: i64 = hero.keys.iter().map(|key| i64::from(key.count.min(99))).sum();
        value += keys * self.key;
        value += i64::from(hero.shop_tokens.min(2)) * self.of_a_fight(self.weights.token).max(1);
        value + self.gold(hero.gold.into())
    }

    /// What the score gives for one of something, measured in its points for HP.
    pub(super) fn points(&self, measure: Measure, data: &Registry) -> i64 {
        let weight =
            |wanted| data.score.iter().find(|&&(it, _)| it == wanted).map_or(0, |&(_, by)| i64::from(by));
        percent(weight(measure) * HP / weight(Measure::Hp).max(1), self.weights.score)
    }
}
