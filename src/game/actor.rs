//! The hero or a monster: what it is, what it carries, and the stats that follow from both.

use super::item::{Item, count_of};
use crate::base::position::Pos;
use crate::base::ratio::product;
use crate::content::defs::effect::Stat;
use crate::content::defs::lexicon::{BuffId, MonsterId, SlotId};
use crate::content::registry::Registry;
use crate::content::toml::LARGEST;

/// No stat grows past this, so that sums of a few never overflow.
pub const HIGHEST_STAT: u32 = 999_999_999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Who {
    #[default]
    Hero,
    Monster(MonsterId),
}

/// Tells one actor's worn items and buffs apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tag(pub u32);

/// An item in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Worn {
    pub tag: Tag,
    pub item: Item,
    /// The worn item that brought this one, and will take it back.
    pub granted_by: Option<Tag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buff {
    pub tag: Tag,
    pub def: BuffId,
    pub tier: u8,
    pub turns_left: Option<u32>,
    /// The worn item whose removal ends it.
    pub source: Option<Tag>,
}

/// A place on an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    Pack(usize),
    Satchel(usize),
    Worn(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Actor {
    pub who: Who,
    pub pos: Pos,
    pub hp: u32,
    pub base_max_hp: u32,
    pub base_strength: u32,
    pub xp: u32,
    pub xp_level: u32,
    pub gold: u32,
    pub shop_tokens: u32,
    /// Every slot's items, the belt's too, oldest first.
    pub worn: Vec<Worn>,
    pub wielded: Option<Tag>,
    pub buffs: Vec<Buff>,
    pub pack: Vec<Item>,
    pub satchel: Vec<Item>,
    pub basket: Vec<Item>,
    /// A monster that was hurt from afar follows from farther away.
    pub provoked: bool,
    pub last_tag: Tag,
}

impl Actor {
    pub fn hero(data: &Registry) -> Self {
        let def = &data.hero;
        Self {
            hp: def.hp,
            base_max_hp: def.max_hp,
            base_strength: def.strength,
            xp_level: 1,
            gold: def.gold,
            ..Self::default()
        }
    }

    /// A monster as it is on dungeon level `depth`, without its loot.
    pub fn monster(kind: MonsterId, pos: Pos, depth: u32, data: &Registry) -> Self {
        let def = &data[kind];
        let deeper = data.rules.strength_per_depth.saturating_mul(depth.saturating_sub(1));
        let mut monster = Self {
            who: Who::Monster(kind),
            pos,
            base_max_hp: def.hp,
            base_strength: def.strength.saturating_add(deeper),
            ..Self::default()
        };
        if let Some(def) = def.traits {
            let tag = monster.new_tag();
            monster.buffs.push(Buff { tag, def, tier: 1, turns_left: None, source: None });
        }
        monster.hp = monster.max_hp(data);
        monster
    }

    /// A monster's kind. Not for the hero.
    pub fn kind(&self) -> MonsterId {
        match self.who {
            Who::Monster(kind) => kind,
            Who::Hero => unreachable!("the hero is no kind of monster"),
        }
    }

    pub fn new_tag(&mut self) -> Tag {
        self.last_tag.0 += 1;
        self.last_tag
    }

    /// (base + all additions) x all multipliers, rounded down once. Nothing stores the result.
    pub fn stat(&self, stat: Stat, base: u32, data: &Registry) -> u32 {
        if self.buffs.is_empty() {
            return base.min(HIGHEST_STAT);
        }
        let mut sum = i64::from(base);
        let mut ratios = Vec::new();
        for buff in &self.buffs {
            let def = &data[buff.def];
            for (_, by) in def.add.iter().filter(|(changed, _)| *changed == stat) {
                sum += by * i64::from(buff.tier);
            }
            for (_, by) in def.multiply.iter().filter(|(changed, _)| *changed == stat) {
                ratios.push(by.at_tier(buff.tier));
            }
        }
        product(sum.max(0) as u64, &ratios).min(HIGHEST_STAT.into()) as u32
    }

    /// The ceiling keeps a fight at 1 damage a blow from running for ever.
    pub fn max_hp(&self, data: &Registry) -> u32 {
        self.stat(Stat::MaxHp, self.base_max_hp, data).clamp(1, LARGEST)
    }

    pub fn strength(&self, data: &Registry) -> u32 {
        self.stat(Stat::Strength, self.base_strength, data)
    }

    /// A blow's damage, before the foe's defences.
    pub fn damage(&self, opening: bool, data: &Registry) -> u32 {
        let base = self.weapon().map_or_else(|| self.strength(data), |weapon| weapon.damage);
        let opener = if opening { self.stat(Stat::Opener, 0, data) } else { 0 };
        self.stat(Stat::Damage, base, data) + opener
    }

    pub fn worn_by_tag(&self, tag: Tag) -> Option<&Worn> {
        self.worn.iter().find(|worn| worn.tag == tag)
    }

    pub fn item_mut(&mut self, tag: Tag) -> Option<&mut Item> {
        self.worn.iter_mut().find(|worn| worn.tag == tag).map(|worn| &mut worn.item)
    }

    /// The wielded weapon; `None` for bare hands.
    pub fn weapon(&self) -> Option<Item> {
        self.worn_by_tag(self.wielded?).map(|worn| worn.item)
    }

    pub fn in_slot<'a>(&'a self, slot: SlotId, data: &'a Registry) -> impl Iterator<Item = &'a Worn> {
        self.worn.iter().filter(move |worn| data[worn.item.def].slot == Some(slot))
    }

    pub fn belt<'a>(&'a self, data: &'a Registry) -> impl Iterator<Item = &'a Worn> {
        self.in_slot(data.rules.belt, data)
    }

    pub fn bow(&self, data: &Registry) -> Option<Worn> {
        self.worn.iter().copied().find(|worn| data[worn.item.def].is_bow())
    }

    pub fn potions(&self, data: &Registry) -> u32 {
        count_of(&self.pack, data.rules.quick_potion) + count_of(&self.satchel, data.rules.quick_potion)
    }

    /// The pack, the satchel and then the slots: the order in which the inventory lists them.
    pub fn holdings(&self) -> impl Iterator<Item = (Holding, Item)> {
        let pack = self.pack.iter().enumerate().map(|(at, &item)| (Holding::Pack(at), item));
        let satchel = self.satchel.iter().enumerate().map(|(at, &item)| (Holding::Satchel(at), item));
        pack.chain(satchel)
            .chain(self.worn.iter().enumerate().map(|(at, worn)| (Holding::Worn(at), worn.item)))
    }

    pub fn held(&self, holding: Holding) -> Option<Item> {
        match holding {
            Holding::Pack(at) => self.pack.get(at).copied(),
            Holding::Satchel(at) => self.satchel.get(at).copied(),
            Holding::Worn(at) => self.worn.get(at).map(|worn| worn.item),
        }
    }

    /// All that it owns, which is all that its corpse holds. Granted items are only lent.
    pub fn belongings(&self, data: &Registry) -> Vec<Item> {
        let worn = self.worn.iter().filter(|worn| worn.granted_by.is_none()).map(|worn| worn.item);
        let purse =
            [Item::stack(data.rules.gold, self.gold), Item::stack(data.rules.shop_token, self.shop_tokens)];
        let carried = self.pack.iter().chain(&self.satchel).chain(&self.basket).copied();
        worn.chain(purse).chain(carried).filter(|item| item.count > 0).collect()
    }
}
