//! Which items come to be: rows of loot tables, weighted pools, and a legend's items.

use super::item::{ItemDef, MOST_ATTACKS};
use super::lexicon::{ItemId, Lexicon, PoolId};
use crate::base::diagnostic::Severity;
use crate::content::toml::{CERTAIN, Fields, LARGEST, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Item(ItemId),
    Pool(PoolId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub pick: Pick,
    pub amount: u32,
    /// In millionths.
    pub chance: u32,
    /// A consumable's tier or a weapon's level. Without it: tier 1, and the dungeon level.
    pub tier: Option<u8>,
    pub damage: Option<u32>,
    pub attacks: Option<u32>,
}

/// The most stacks that one row may give: a pack full.
const MOST_STACKS: u32 = 12;
const MOST_ROWS: usize = 64;
const LARGEST_POOL: usize = 256;

impl Roll {
    pub fn one(pick: Pick) -> Self {
        Self { pick, amount: 1, chance: CERTAIN, tier: None, damage: None, attacks: None }
    }

    /// `count` of an item, or as many as one row may give.
    pub fn of_at_most(item: ItemId, count: u32, items: &[ItemDef]) -> Self {
        Self { amount: count.min(items[item.0 as usize].stack * MOST_STACKS), ..Self::one(Pick::Item(item)) }
    }

    pub fn read(node: &Node, lexicon: &Lexicon, items: &[ItemDef]) -> Option<Self> {
        if node.as_text().is_some() {
            return lexicon.items.resolve(node).map(|item| Self::one(Pick::Item(item)));
        }
        let mut fields = node.fields();
        let pick = match (fields.get("item"), fields.get("weapon"), fields.get("pool")) {
            (Some(item), None, None) => lexicon.items.resolve(item).map(Pick::Item),
            (None, Some(weapon), None) => lexicon.items.resolve(weapon).map(Pick::Item),
            (None, None, Some(pool)) => lexicon.pools.resolve(pool).map(Pick::Pool),
            (None, None, None) if fields.has_typo_for(&["item", "weapon", "pool"]) => None,
            _ => {
                node.site.error("this names no one thing; give exactly one of `item`, `weapon` and `pool`");
                None
            }
        };
        let def = match pick {
            Some(Pick::Item(item)) => Some(&items[item.0 as usize]),
            _ => None,
        };
        let most = match pick {
            Some(Pick::Item(item)) => items[item.0 as usize].stack * MOST_STACKS,
            Some(Pick::Pool(_)) => MOST_STACKS,
            None => LARGEST,
        };
        let amount = fields.either("amount", "count");
        let tier = fields.either("tier", "level");
        if let (Some(def), Some(tier)) = (def, tier)
            && !def.kind.has_tiers()
        {
            tier.site.error(&format!("`{}` has no tiers; only consumables and weapons do", def.id));
        }
        if let (Some(def), Some(tier)) = (def, tier)
            && let Some(reason) = why_no_tier_counts(def, node)
            && !tier.site.is_built_in()
        {
            tier.key_site.say(Severity::Warning, &format!("this does nothing, as {reason}; remove it"));
        }
        if let Some(def) = def
            && def.weapon.is_none()
            && let Some(key) = ["weapon", "damage", "attacks"].iter().find_map(|key| node.peek(key))
        {
            key.key_site.error(&format!("`{}` is not a weapon; name it with `item` alone", def.id));
        }
        Some(Self {
            amount: amount.map_or(1, |node| node.number(0..=most.min(LARGEST))),
            chance: fields.get("chance").map_or(CERTAIN, Node::chance),
            tier: tier.map(|node| node.number(1..=99) as u8),
            damage: fields.optional("damage", 1..=LARGEST),
            attacks: fields.optional("attacks", 1..=MOST_ATTACKS),
            pick: pick?,
        })
    }

    /// The most stacks that the row can give.
    pub fn most_stacks(&self, items: &[ItemDef]) -> u32 {
        match self.pick {
            Pick::Item(item) => self.amount.div_ceil(items[item.0 as usize].stack),
            Pick::Pool(_) => self.amount,
        }
    }

    pub fn read_all(rows: &[Node], lexicon: &Lexicon, items: &[ItemDef]) -> Vec<Self> {
        if let Some(excess) = rows.get(MOST_ROWS) {
            excess.site.error(&format!("too many rows; a list of items holds at most {MOST_ROWS}"));
        }
        rows.iter().filter_map(|row| Self::read(row, lexicon, items)).collect()
    }
}

fn why_no_tier_counts(def: &ItemDef, row: &Node) -> Option<&'static str> {
    match def.weapon {
        Some(_) if row.peek("damage").is_some() => Some("`damage` fixes what a weapon's level would raise"),
        Some(weapon) if weapon.damage_per_level == 0 => Some("the weapon has no `damage_per_level`"),
        None if def.is_ability => Some("an ability has no tiers"),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub struct LootDef {
    pub drops: Vec<Roll>,
}

impl LootDef {
    pub fn read(node: &Node, lexicon: &Lexicon, items: &[ItemDef]) -> Self {
        let mut fields = node.fields();
        Self { drops: Roll::read_all(fields.need("drops").map_or(&[], Node::list), lexicon, items) }
    }
}

#[derive(Clone, Debug)]
pub struct PoolDef {
    /// Each item with its weight.
    pub items: Vec<(ItemId, u32)>,
}

impl PoolDef {
    pub fn read(node: &Node, lexicon: &Lexicon) -> Self {
        let mut fields = node.fields();
        // The registry reads the glyph; this only marks the key as known.
        fields.get("glyph");
        let list = fields.need("items");
        let rows = list.map_or(&[][..], Node::list);
        if let Some(list) = list
            && rows.is_empty()
        {
            list.site.error("the pool is empty; list at least one item");
        }
        if let Some(excess) = rows.get(LARGEST_POOL) {
            excess.site.error(&format!("too many items; a pool holds at most {LARGEST_POOL}"));
        }
        let weighted = |mut row: Fields| {
            let weight = row.optional("weight", 1..=1000).unwrap_or(1);
            Some((lexicon.items.resolve(row.need("item")?)?, weight))
        };
        let read = |row: &Node| match row.as_text() {
            Some(_) => Some((lexicon.items.resolve(row)?, 1)),
            None => weighted(row.fields()),
        };
        Self { items: rows.iter().filter_map(read).collect() }
    }
}
