//! Items, and the slots that they are worn in.

use super::effect::{Brings, Hooks, Trigger};
use super::hook_reader::HookReader;
use super::lexicon::{ItemId, SlotId, TraitId};
use super::look::{Hue, read_hue, read_icon};
use super::relic::Relic;
use super::traits;
use crate::base::rng::Span;
use crate::content::edition::Edition;
use crate::content::toml::{Fields, LARGEST, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Consumable,
    Weapon,
    Currency,
    Equipment,
    Ingredient,
    /// Counted, and kept outside the pack.
    Key,
    /// Takes effect as it is picked up, and is gone.
    Boon,
}

impl ItemKind {
    /// Whether an item's entry has a `kind` that can be read.
    pub fn is_given_in(item: &Node) -> bool {
        let word = item.peek("kind").and_then(Node::as_text).unwrap_or("");
        KINDS.iter().any(|(kind, _)| kind.eq_ignore_ascii_case(word))
    }

    /// Whether it goes into a slot.
    pub fn is_worn(self) -> bool {
        match self {
            Self::Weapon | Self::Equipment => true,
            Self::Consumable | Self::Currency | Self::Ingredient | Self::Key | Self::Boon => false,
        }
    }

    /// Whether a row of loot may give it a tier.
    pub fn has_tiers(self) -> bool {
        match self {
            Self::Consumable | Self::Weapon => true,
            Self::Currency | Self::Equipment | Self::Ingredient | Self::Key | Self::Boon => false,
        }
    }

    fn needs_second_edition(self) -> bool {
        match self {
            Self::Key | Self::Boon => true,
            Self::Consumable | Self::Weapon | Self::Currency | Self::Equipment | Self::Ingredient => false,
        }
    }

    /// The hooks that such an item may have.
    fn triggers(self) -> &'static [Trigger] {
        match self {
            Self::Consumable => &[Trigger::Use],
            Self::Weapon | Self::Equipment => &Trigger::OF_EQUIPMENT,
            Self::Boon => &[Trigger::Pickup],
            Self::Currency | Self::Ingredient | Self::Key => &[],
        }
    }

    /// How it is drawn unless the item says otherwise.
    fn usual_look(self) -> (char, Hue) {
        match self {
            Self::Consumable => ('!', Hue::Magenta),
            Self::Weapon => ('?', Hue::Cyan),
            Self::Currency => ('*', Hue::Gold),
            Self::Equipment => ('[', Hue::Blue),
            Self::Ingredient => (',', Hue::Lime),
            Self::Key => ('(', Hue::Yellow),
            Self::Boon => ('\'', Hue::Violet),
        }
    }
}

/// An ability is used like a consumable, but is paid for instead of used up.
const ABILITY: &str = "ability";

const KINDS: [(&str, ItemKind); 8] = [
    ("consumable", ItemKind::Consumable),
    ("weapon", ItemKind::Weapon),
    ("currency", ItemKind::Currency),
    ("equipment", ItemKind::Equipment),
    ("ingredient", ItemKind::Ingredient),
    ("key", ItemKind::Key),
    ("boon", ItemKind::Boon),
    (ABILITY, ItemKind::Consumable),
];

pub const MOST_ATTACKS: u32 = 999;
const LARGEST_STACK: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub struct ItemDef {
    pub id: String,
    pub name: String,
    pub description: String,
    pub kind: ItemKind,
    /// What it is drawn as. Unlike a `glyph`, which also places it in a level, many items may share one.
    pub icon: char,
    pub hue: Hue,
    pub stack: u32,
    pub slot: Option<SlotId>,
    pub weapon: Option<WeaponDef>,
    pub hooks: Hooks,
    /// A hand weapon's. They count while it is wielded.
    pub traits: Vec<TraitId>,
    /// [`Registry::ability`](crate::content::registry::Registry::ability) has its price.
    pub is_ability: bool,
    /// Only a boon can be one.
    pub relic: Option<Relic>,
    /// A recipe or a patch yields it, so it travels in the satchel.
    pub brewed: bool,
    /// A level made its name up, so the data does not know it.
    pub named_by_level: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct WeaponDef {
    pub damage: Span,
    pub damage_per_level: u32,
    pub attacks: Span,
    /// Only a bow has one.
    pub range: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct SlotDef {
    pub name: String,
    pub size: usize,
}

impl SlotDef {
    pub fn read(id: &str, node: &Node) -> Self {
        let mut fields = node.fields();
        let name = fields.get("name").map_or_else(|| id.into(), Node::name);
        Self { name, size: fields.number("size", 1..=12) as usize }
    }
}

impl ItemDef {
    /// `belt` is where a weapon goes that names no slot.
    pub fn read(id: &str, node: &Node, reader: &mut HookReader, belt: SlotId) -> Self {
        let mut fields = node.fields();
        let known_kind = fields.need("kind").and_then(|node| node.choice("kind", &KINDS));
        let kind = known_kind.unwrap_or(ItemKind::Consumable);
        if known_kind.is_none() {
            fields.allow_unknown_keys();
        }
        let is_ability = node.peek("kind").and_then(Node::as_text) == Some(ABILITY);
        if (is_ability || kind.needs_second_edition())
            && let Some(node) = node.peek("kind")
        {
            reader.lexicon.edition.require_second("this kind", node.site);
        }
        if is_ability {
            // These name items, so they are read once all items are.
            fields.need("costs");
            fields.get("gives");
        }
        let worn = kind.is_worn();
        let (icon, hue) = kind.usual_look();
        let icon = read_icon(&mut fields, reader.lexicon.edition).unwrap_or(icon);
        let weapon = (kind == ItemKind::Weapon).then(|| WeaponDef::read(&mut fields));
        let is_melee = weapon.is_some_and(|weapon| weapon.range.is_none());
        let is_range_misspelt = node.misspells("range");
        let slot_node = if worn && !is_melee { fields.need("slot") } else { fields.get("slot") };
        let slot = slot_node.and_then(|node| reader.lexicon.slots.resolve(node));
        if known_kind.is_some()
            && let (Some(node), Some(slot)) = (slot_node, slot)
        {
            if !worn {
                node.site.error("only weapons and equipment are worn; remove `slot`, or change `kind`");
            } else if (slot == belt) != is_melee && !is_range_misspelt {
                node.site.error("the belt holds hand weapons, and only it does; choose another slot");
            }
        }
        let largest_stack = if worn { 1 } else { LARGEST_STACK };
        let usual_stack = if kind == ItemKind::Key { LARGEST_STACK } else { 1 };
        Self {
            id: id.into(),
            name: fields.name(),
            description: fields.prose("description"),
            kind,
            icon,
            hue: read_hue(&mut fields).unwrap_or(hue),
            stack: fields.optional("stack", 1..=largest_stack).unwrap_or(usual_stack),
            slot: worn.then_some(slot.unwrap_or(belt)),
            weapon,
            hooks: reader.hooks(&mut fields, kind.triggers()),
            traits: if is_melee { traits::read_list(&mut fields, reader.lexicon) } else { Vec::new() },
            is_ability,
            relic: None,
            brewed: false,
            named_by_level: false,
        }
    }

    pub fn is_bow(&self) -> bool {
        self.weapon.is_some_and(|weapon| weapon.range.is_some())
    }

    /// A weapon for the belt.
    pub fn is_melee(&self) -> bool {
        self.weapon.is_some() && !self.is_bow()
    }

    /// Whether picking it up can do harm. What it equips may push off something else, with hooks of its own.
    pub fn acts_on_pickup(&self, edition: Edition) -> bool {
        let is_put_on = self.equips().next().is_some() || self.hooks.has(Trigger::Equip);
        self.kind == ItemKind::Boon || (edition.commands_are_rehearsed && is_put_on)
    }

    /// Whether a fixture may ask for it.
    pub fn can_be_paid(&self) -> bool {
        match self.kind {
            ItemKind::Weapon | ItemKind::Boon => false,
            ItemKind::Consumable => !self.is_ability,
            ItemKind::Currency | ItemKind::Equipment | ItemKind::Ingredient | ItemKind::Key => true,
        }
    }

    pub fn is_potion(&self) -> bool {
        self.kind == ItemKind::Consumable && !self.is_ability
    }

    pub fn equips(&self) -> impl Iterator<Item = ItemId> {
        self.hooks.effects().filter_map(|effect| match effect.brings() {
            Brings::WornItem(item) => Some(item),
            _ => None,
        })
    }
}

impl WeaponDef {
    fn read(fields: &mut Fields) -> Self {
        let mut span =
            |key, most| fields.need(key).map_or(Span { low: 1, high: 1 }, |node| node.span(1..=most));
        Self {
            damage: span("damage", LARGEST),
            attacks: span("attacks", MOST_ATTACKS),
            damage_per_level: fields.optional("damage_per_level", 0..=1000).unwrap_or(0),
            range: fields.optional("range", 2..=100),
        }
    }
}

/// The most items that equipping one may bring with it.
const LONGEST_CHAIN: usize = 32;

/// Reports `equip` effects that name the wrong kind of item, or that never come to an end.
pub fn check_equip_chains(items: &[ItemDef], nodes: &[(&str, &Node)]) {
    for (index, (item, (_, node))) in items.iter().zip(nodes).enumerate() {
        let hook =
            ["on_equip", "on_destroy", "on_use", "on_pickup"].into_iter().find_map(|key| node.peek(key));
        let site = hook.map_or(node.key_site, |hook| hook.site);
        let mut chain: Vec<ItemId> = item.equips().collect();
        if let Some(wrong) =
            chain.iter().map(|id| &items[id.0 as usize]).find(|it| it.kind != ItemKind::Equipment)
        {
            site.error(&format!("`{}` is not equipment; `equip` needs an item of that kind", wrong.id));
        }
        let mut next = 0;
        while next < chain.len() && chain.len() <= LONGEST_CHAIN {
            chain.extend(items[chain[next].0 as usize].equips());
            next += 1;
        }
        if let Some(back) = chain.iter().position(|id| id.0 as usize == index) {
            let path: Vec<_> = chain[..=back].iter().map(|id| items[id.0 as usize].id.as_str()).collect();
            let path = path.join(" -> ");
            site.error(&format!(
                "hooks trigger each other for ever: {} -> {path}; remove one `equip`",
                item.id
            ));
        } else if chain.len() > LONGEST_CHAIN {
            site.error(&format!("this equips more than {LONGEST_CHAIN} items in a chain; shorten it"));
        }
    }
}
