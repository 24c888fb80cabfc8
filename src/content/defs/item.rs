//! Items, and the slots that they are worn in.

use super::effect::{Effect, HookReader, Hooks, Trigger};
use super::lexicon::{ItemId, SlotId};
use super::look::{Hue, read_glyph, read_hue};
use crate::base::rng::Span;
use crate::content::toml::{Fields, LARGEST, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Consumable,
    Weapon,
    Currency,
    Equipment,
    Ingredient,
}

const KINDS: [(&str, Kind); 5] = [
    ("consumable", Kind::Consumable),
    ("weapon", Kind::Weapon),
    ("currency", Kind::Currency),
    ("equipment", Kind::Equipment),
    ("ingredient", Kind::Ingredient),
];

pub const MOST_ATTACKS: u32 = 999;
const LARGEST_STACK: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub struct ItemDef {
    pub id: String,
    pub name: String,
    pub description: String,
    pub kind: Kind,
    /// What it is drawn as. Unlike a `glyph`, which also places it in a level, many items may share one.
    pub icon: char,
    pub hue: Hue,
    pub stack: u32,
    pub slot: Option<SlotId>,
    pub weapon: Option<WeaponDef>,
    pub hooks: Hooks,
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
        let kind = known_kind.unwrap_or(Kind::Consumable);
        if known_kind.is_none() {
            fields.excuse_the_rest();
        }
        let worn = matches!(kind, Kind::Weapon | Kind::Equipment);
        let (icon, hue) = match kind {
            Kind::Consumable => ('!', Hue::Magenta),
            Kind::Weapon => ('?', Hue::Cyan),
            Kind::Currency => ('*', Hue::Gold),
            Kind::Equipment => ('[', Hue::Blue),
            Kind::Ingredient => (',', Hue::Lime),
        };
        let glyph = fields.either("glyph", "icon");
        let weapon = (kind == Kind::Weapon).then(|| WeaponDef::read(&mut fields));
        let is_melee = weapon.is_some_and(|weapon| weapon.range.is_none());
        let slot_node = if worn && !is_melee { fields.need("slot") } else { fields.get("slot") };
        let slot = slot_node.and_then(|node| reader.lexicon.slots.resolve(node));
        if let (Some(node), Some(slot), Some(_)) = (slot_node, slot, known_kind) {
            if !worn {
                node.site.error("only weapons and equipment are worn; remove `slot`, or change `kind`");
            } else if (slot == belt) != is_melee {
                node.site.error("the belt holds hand weapons, and only it does; choose another slot");
            }
        }
        let triggers: &[Trigger] = match kind {
            Kind::Consumable => &[Trigger::Use],
            Kind::Weapon | Kind::Equipment => &Trigger::OF_EQUIPMENT,
            Kind::Currency | Kind::Ingredient => &[],
        };
        Self {
            id: id.into(),
            name: fields.name(),
            description: fields.prose("description"),
            kind,
            icon: glyph.and_then(read_glyph).unwrap_or(icon),
            hue: read_hue(&mut fields).unwrap_or(hue),
            stack: fields.optional("stack", 1..=if worn { 1 } else { LARGEST_STACK }).unwrap_or(1),
            slot: worn.then_some(slot.unwrap_or(belt)),
            weapon,
            hooks: reader.hooks(&mut fields, triggers),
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

    fn equips(&self) -> impl Iterator<Item = ItemId> {
        self.hooks.all().iter().filter_map(|(_, effect)| match effect {
            Effect::Equip(item) => Some(*item),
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
        let hook = ["on_equip", "on_destroy", "on_use"].into_iter().find_map(|key| node.peek(key));
        let site = hook.map_or(node.key_site, |hook| hook.site);
        let mut chain: Vec<ItemId> = item.equips().collect();
        if let Some(wrong) =
            chain.iter().map(|id| &items[id.0 as usize]).find(|it| it.kind != Kind::Equipment)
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
