//! The hero or a monster: what it is, what it carries, and the stats that follow from both.

use super::item::{Item, count_of};
use crate::base::position::Pos;
use crate::base::ratio::product;
use crate::content::defs::effect::{BuffDef, Origin};
use crate::content::defs::lexicon::{BuffId, ItemId, MonsterId, SlotId, TraitId};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::content::toml::LARGEST;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// No stat grows past this, so that sums of a few never overflow.
pub const HIGHEST_STAT: u32 = 999_999_999;

/// `share` percent of `value`, rounded down.
pub fn percent(value: u32, share: u32) -> u32 {
    (u64::from(value) * u64::from(share) / 100).min(HIGHEST_STAT.into()) as u32
}

/// `base` after growing by `growth` percent on each of so many levels.
fn grown(base: u32, growth: u32, levels: u32) -> u32 {
    let mut share = 100;
    if growth > 0 {
        for _ in 0..levels {
            share = percent(share, 100 + growth);
        }
    }
    percent(base, share)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Who {
    #[default]
    Hero,
    Monster(MonsterId),
}

/// Tells one actor's worn items and buffs apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tag(pub u32);

impl Tag {
    /// The source of the buffs that auras lend.
    pub const AURA: Self = Self(u32::MAX);
    /// The source of the buffs that a level lends.
    pub const LEVEL: Self = Self(u32::MAX - 1);
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The percentage by which harm to it grows, and the fraction of one HP that this has left over.
    pub strain: u32,
    pub owed: u32,
    pub base_max_hp: u32,
    pub base_strength: u32,
    pub xp: u32,
    pub xp_level: u32,
    pub gold: u32,
    pub shop_tokens: u32,
    /// Every slot's items, the belt's too, oldest first.
    pub worn: Vec<Worn>,
    pub wielded: Option<Tag>,
    /// What bare hands have kept of the last weapon that broke: its kind, and so much damage.
    pub echo: Option<(ItemId, u32)>,
    pub buffs: Vec<Buff>,
    pub pack: Vec<Item>,
    pub satchel: Vec<Item>,
    pub basket: Vec<Item>,
    pub keys: Vec<Item>,
    /// What has been added to stats for good, in the order of the stats.
    pub gains: Vec<(Stat, i64)>,
    /// The glyph that placed it, if the level names that among its guards.
    pub post: Option<char>,
    /// The HP of the latest phase that it has begun.
    pub phase: Option<u32>,
    /// A monster that was hurt from afar follows from farther away.
    pub provoked: bool,
    pub last_tag: Tag,
}

impl Actor {
    pub fn hero(data: &Registry) -> Self {
        let def = &data.hero;
        let mut hero = Self {
            hp: def.hp,
            base_max_hp: def.max_hp,
            base_strength: def.strength,
            xp_level: 1,
            gold: def.gold,
            ..Self::default()
        };
        hero.add_innate_buffs(def.nature, &def.traits, data);
        hero.hp = hero.hp.min(hero.max_hp(data));
        hero
    }

    /// A monster as it is on dungeon level `depth`, without its loot.
    pub fn monster(kind: MonsterId, pos: Pos, depth: u32, data: &Registry) -> Self {
        let def = &data[kind];
        let rules = &data.rules;
        let levels = depth.saturating_sub(1);
        let deeper = rules.strength_per_depth.saturating_mul(levels);
        let might = rules.might.get(levels as usize).copied().unwrap_or(100);
        let strength = grown(def.strength, rules.strength_growth, levels).saturating_add(deeper);
        let mut monster = Self {
            who: Who::Monster(kind),
            pos,
            base_max_hp: percent(grown(def.hp, rules.hp_growth, levels), might),
            base_strength: percent(strength, might),
            ..Self::default()
        };
        monster.add_innate_buffs(def.nature, &def.traits, data);
        if rules.hp_growth > 0 {
            // Like its HP, these are measured against the hero's damage.
            for stat in [Stat::Armour, Stat::Cap] {
                let base = monster.stat(stat, 0, data);
                let more = grown(base, rules.hp_growth, levels) - base;
                if more > 0 {
                    monster.gain(stat, more.into());
                }
            }
        }
        monster.hp = monster.max_hp(data);
        monster
    }

    fn add_innate_buffs(&mut self, nature: Option<BuffId>, traits: &[TraitId], data: &Registry) {
        if let Some(buff) = nature {
            self.add_lasting_buff(buff, None);
        }
        for buff in data.buffs_of(traits) {
            self.add_lasting_buff(buff, None);
        }
    }

    /// A monster's kind. Not for the hero.
    pub fn kind(&self) -> MonsterId {
        match self.who {
            Who::Monster(kind) => kind,
            Who::Hero => unreachable!("the hero is no kind of monster"),
        }
    }

    pub fn origin(&self) -> Origin {
        match self.who {
            Who::Hero => Origin::Hero,
            Who::Monster(kind) => Origin::Monster(kind),
        }
    }

    /// Gives it a buff that no time ends.
    pub fn add_lasting_buff(&mut self, def: BuffId, source: Option<Tag>) {
        let tag = self.new_tag();
        self.buffs.push(Buff { tag, def, tier: 1, turns_left: None, source });
    }

    pub fn gain(&mut self, stat: Stat, amount: i64) {
        let limit = i64::from(HIGHEST_STAT);
        match self.gains.binary_search_by_key(&stat, |&(stat, _)| stat) {
            Ok(at) => self.gains[at].1 = (self.gains[at].1 + amount).clamp(-limit, limit),
            Err(at) => self.gains.insert(at, (stat, amount)),
        }
    }

    /// What has been added to a stat for good.
    pub fn gained(&self, stat: Stat) -> i64 {
        self.gains.iter().find(|&&(changed, _)| changed == stat).map_or(0, |&(_, by)| by)
    }

    pub fn new_tag(&mut self) -> Tag {
        self.last_tag.0 += 1;
        self.last_tag
    }

    /// (base + all additions) x all multipliers, rounded down once. Nothing stores the result.
    pub fn stat(&self, stat: Stat, base: u32, data: &Registry) -> u32 {
        if !data.changing_stats.contains(stat) {
            return base.min(HIGHEST_STAT);
        }
        let mut sum = i64::from(base) + self.gained(stat);
        let mut ratios = SmallVec::<[_; 8]>::new();
        let mut count = |def: &BuffDef, tier: u8| {
            for (_, by) in def.add.iter().filter(|(changed, _)| *changed == stat) {
                sum += by * i64::from(tier);
            }
            for (_, by) in def.multiply.iter().filter(|(changed, _)| *changed == stat) {
                ratios.push(by.at_tier(tier));
            }
        };
        for buff in &self.buffs {
            count(&data[buff.def], buff.tier);
        }
        for buff in self.weapon_traits(data) {
            count(&data[buff], 1);
        }
        product(sum.max(0) as u64, &ratios).min(HIGHEST_STAT.into()) as u32
    }

    /// What the wielded weapon's traits give, or those that bare hands have kept.
    pub fn weapon_traits<'d>(&self, data: &'d Registry) -> impl Iterator<Item = BuffId> + use<'d> {
        let weapon = if data.traits.is_empty() { None } else { self.weapon().map(|it| it.def) };
        let kind = weapon.or(self.echo.map(|(kind, _)| kind));
        data.buffs_of(kind.map_or(&[], |kind| &data[kind].traits))
    }

    /// In the order in which they were taken.
    pub fn relics<'a>(&'a self, data: &'a Registry) -> impl Iterator<Item = ItemId> {
        self.buffs.iter().filter_map(|buff| data.relic_of(buff.def))
    }

    /// Gives it a level's traits in place of those of the last.
    pub fn borrow_traits(&mut self, traits: &[TraitId], data: &Registry) {
        self.buffs.retain(|buff| buff.source != Some(Tag::LEVEL));
        for buff in data.buffs_of(traits) {
            self.add_lasting_buff(buff, Some(Tag::LEVEL));
        }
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
        let weapon = self.weapon();
        let base = match (weapon, data.rules.armed_strength) {
            (None, _) => self.strength(data) + self.echo.map_or(0, |(_, damage)| damage),
            (Some(weapon), 0) => weapon.damage,
            (Some(weapon), share) => weapon.damage + percent(self.strength(data), share),
        };
        let is_last = weapon.is_some_and(|weapon| weapon.attacks == 1);
        let share = if is_last { self.stat(Stat::LastAttack, 100, data) } else { 100 };
        let opener = if opening { self.stat(Stat::Opener, 0, data) } else { 0 };
        percent(self.stat(Stat::Damage, base, data), share) + opener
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

    /// What changing weapons runs through: the belt, and then bare hands.
    pub fn weapon_cycle(&self, data: &Registry) -> Vec<Option<Tag>> {
        let mut cycle: Vec<_> = self.belt(data).map(|worn| Some(worn.tag)).collect();
        cycle.push(None);
        cycle
    }

    pub fn bow(&self, data: &Registry) -> Option<Worn> {
        self.worn.iter().copied().find(|worn| data[worn.item.def].is_bow())
    }

    /// The first of its abilities.
    pub fn ability(&self, data: &Registry) -> Option<(Holding, Item)> {
        self.holdings().find(|(_, item)| data[item.def].is_ability)
    }

    pub fn potions(&self, data: &Registry) -> u32 {
        count_of(&self.pack, data.rules.quick_potion) + count_of(&self.satchel, data.rules.quick_potion)
    }

    /// The weakest of its potions that do nothing but heal.
    pub fn healing_potion(&self, data: &Registry) -> Option<(Holding, Item)> {
        let healing = |item: Item| data[item.def].hooks.healing(item.tier, u32::MAX);
        let potions =
            self.holdings().filter(|&(_, item)| data[item.def].is_potion() && healing(item).is_some());
        potions.min_by_key(|&(_, item)| healing(item))
    }

    /// The pack, the satchel and then the slots: the order in which the inventory lists them.
    pub fn holdings(&self) -> impl Iterator<Item = (Holding, Item)> {
        let pack = self.pack.iter().enumerate().map(|(at, &item)| (Holding::Pack(at), item));
        let satchel = self.satchel.iter().enumerate().map(|(at, &item)| (Holding::Satchel(at), item));
        let worn = self.worn.iter().enumerate().map(|(at, worn)| (Holding::Worn(at), worn.item));
        pack.chain(satchel).chain(worn)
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
        let carried = self.pack.iter().chain(&self.satchel).chain(&self.basket).chain(&self.keys).copied();
        worn.chain(purse).chain(carried).filter(|item| item.count > 0).collect()
    }
}
