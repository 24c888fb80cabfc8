//! The items that the hero may have come by, with the best of luck.

use engine::content::campaign::{Content, Stage};
use engine::content::defs::effect::{Brings, Effect, Hooks};
use engine::content::defs::fixture::{Offer, Price};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{ItemId, MonsterId, TerrainId};
use engine::content::defs::loot::{Pick, Roll};
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use std::collections::{BTreeMap, BTreeSet};

/// The count of what can be had again and again, or is not worth counting.
pub const PLENTY: u32 = u32::MAX;

pub struct Supply<'a> {
    data: &'a Registry,
    items: BTreeMap<ItemId, u32>,
    /// What every win must have paid.
    spent: BTreeMap<ItemId, u32>,
    /// Those whose hooks have been followed.
    monsters: BTreeSet<MonsterId>,
    terrain: BTreeSet<TerrainId>,
    pub has_weapon: bool,
    pub has_bow: bool,
    /// Something may bring monsters that no map shows.
    pub has_spawner: bool,
}

impl<'a> Supply<'a> {
    pub fn empty(data: &'a Registry) -> Self {
        Self {
            data,
            items: BTreeMap::new(),
            spent: BTreeMap::new(),
            monsters: BTreeSet::new(),
            terrain: BTreeSet::new(),
            has_weapon: false,
            has_bow: false,
            has_spawner: false,
        }
    }

    pub fn everything(data: &'a Registry) -> Self {
        let mut supply = Self::empty(data);
        supply.gain(
            (0..data.items.len() as u32).map(|item| Brings::LooseItems(ItemId(item), PLENTY)).collect(),
        );
        supply
    }

    /// The hero's kit, gold, and all that a wilderness may yield.
    pub fn at_start(content: &'a Content) -> Self {
        let data = &content.data;
        let mut supply = Self::empty(data);
        let kit = content.opening.loadout.as_ref().map_or(&data.hero.kit, |loadout| &loadout.items);
        let mut gains = supply.rolled(kit, 1);
        gains.push(Brings::LooseItems(data.rules.gold, PLENTY));
        if content.stages.iter().any(|stage| matches!(stage, Stage::Forage(_))) {
            for (item, def) in (0..).zip(&data.items) {
                if def.brewed || def.kind == ItemKind::Ingredient {
                    gains.push(Brings::LooseItems(ItemId(item), PLENTY));
                }
            }
        }
        supply.gain(gains);
        supply
    }

    /// How many there were, whether or not they are spent.
    pub fn found(&self, item: ItemId) -> u32 {
        self.items.get(&item).copied().unwrap_or(0)
    }

    pub fn can_pay(&self, price: Price, times: u32) -> bool {
        let has_items = price.item.is_none_or(|(item, count)| {
            let found = self.found(item);
            let spent = self.spent.get(&item).copied().unwrap_or(0);
            found == PLENTY || found.saturating_sub(spent) >= count.saturating_mul(times)
        });
        has_items && (price.attacks == 0 || self.has_weapon)
    }

    pub fn spend(&mut self, price: Price, times: u32) {
        if let Some((item, count)) = price.item {
            let spent = self.spent.entry(item).or_default();
            *spent = spent.saturating_add(count.saturating_mul(times));
        }
    }

    /// What a kill, a pickup or a step yields. Fixtures have their prices, so they yield nothing here.
    pub fn take(&mut self, spawn: &Spawn) {
        let data = self.data;
        let gains = match spawn {
            &Spawn::Monster(kind) => {
                let mut gains = self.rolled(data[kind].loot.map_or(&[], |loot| &data[loot].drops), 1);
                if self.monsters.insert(kind) {
                    gains.extend(brought(&data[kind].hooks));
                }
                gains
            }
            &Spawn::Item(roll) => self.rolled(&[roll], 1),
            Spawn::Chest(rolls) => self.rolled(rolls, 1),
            &Spawn::Terrain(terrain) => vec![Brings::Terrain(terrain)],
            Spawn::Fixture { .. } | Spawn::Tile(_) => return,
        };
        self.gain(gains);
    }

    /// The same, but a fixture yields all that it offers.
    pub fn take_for_free(&mut self, spawn: &Spawn) {
        self.take(spawn);
        if let &Spawn::Fixture { def, guards: None } = spawn {
            for offer in &self.data[def].offers {
                self.accept(offer, 1);
            }
        }
    }

    /// All that a level's rules may bring, whether or not they can be set off.
    pub fn take_from_rules(&mut self, level: &Level) {
        let data = self.data;
        let Some(wiring) = level.wiring.map(|wiring| &data[wiring]) else { return };
        let mut newcomers = Self::empty(data);
        for (_, spawn) in wiring.newcomers() {
            newcomers.take_for_free(spawn);
            self.has_spawner |= matches!(spawn, Spawn::Monster(_));
        }
        self.has_spawner |= newcomers.has_spawner;
        let items = newcomers.items.into_keys().map(|item| Brings::LooseItems(item, PLENTY));
        self.gain(items.chain(wiring.hooks().flat_map(brought)).collect());
    }

    pub fn accept(&mut self, offer: &Offer, times: u32) {
        let mut gains = self.rolled(&offer.gives, times);
        gains.extend(brought(&offer.hooks));
        self.gain(gains);
    }

    fn rolled(&self, rolls: &[Roll], times: u32) -> Vec<Brings> {
        let mut gains = Vec::new();
        for roll in rolls.iter().filter(|roll| roll.chance > 0 && roll.amount > 0) {
            let gain = |item| Brings::LooseItems(item, roll.amount.saturating_mul(times));
            match roll.pick {
                Pick::Item(item) => gains.push(gain(item)),
                Pick::Pool(pool) => gains.extend(self.data[pool].items.iter().map(|&(item, _)| gain(item))),
            }
        }
        gains
    }

    /// Adds these, and all that they bring in turn.
    fn gain(&mut self, mut gains: Vec<Brings>) {
        let data = self.data;
        while let Some(gain) = gains.pop() {
            match gain {
                Brings::WornItem(item) => gains.push(Brings::LooseItems(item, PLENTY)),
                Brings::LooseItems(item, count) => {
                    let before = self.found(item);
                    self.items.insert(item, before.saturating_add(count));
                    if before == 0 {
                        gains.extend(self.first_of(item));
                    }
                }
                // What is spawned carries no loot.
                Brings::Monsters(kind) => {
                    self.has_spawner = true;
                    if self.monsters.insert(kind) {
                        gains.extend(brought(&data[kind].hooks));
                    }
                }
                Brings::Terrain(terrain) => {
                    if self.terrain.insert(terrain) {
                        gains.extend(brought(&data[terrain].hooks));
                    }
                }
                // A buff's hooks can make nothing appear.
                Brings::Nothing | Brings::Buff(_) | Brings::Gain(_) => {}
            }
        }
    }

    /// Notes a new kind of item, and returns what can be had by means of it.
    fn first_of(&mut self, item: ItemId) -> Vec<Brings> {
        let data = self.data;
        self.has_weapon |= data[item].is_melee();
        self.has_bow |= data[item].is_bow();
        let mut gains: Vec<_> = brought(&data[item].hooks).collect();
        if let Some(ability) = data.ability(item) {
            gains.extend(self.rolled(&ability.gives, PLENTY));
        }
        if item == data.rules.shop_token {
            gains.extend(self.rolled(&[Roll::one(Pick::Pool(data.shop.pool))], PLENTY));
        }
        gains
    }
}

/// How often a hook runs is not counted.
fn brought(hooks: &Hooks) -> impl Iterator<Item = Brings> {
    hooks.effects().map(Effect::brings).map(|brings| match brings {
        Brings::LooseItems(item, _) => Brings::LooseItems(item, PLENTY),
        other => other,
    })
}
