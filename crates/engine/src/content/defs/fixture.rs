//! What blocks a cell. Doors, traders, altars, levers and signs are all offers; gates and boulders are not.

use super::effect::{Hooks, Trigger};
use super::hook_reader::HookReader;
use super::item::{ItemDef, MOST_ATTACKS};
use super::lexicon::{ItemId, Lexicon};
use super::look::{Hue, read_hue, read_icon, read_light};
use super::loot::{Pick, Roll};
use crate::content::registry::Registry;
use crate::content::toml::{Fields, LARGEST, Node};

/// One for each digit key.
const MOST_CHOICES: usize = 9;

/// What walking into a fixture does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixtureKind {
    /// Takes its offer.
    Offer,
    /// Nothing. Only a rule or its guards' deaths remove it.
    Gate,
    /// Pushes it.
    Boulder,
}

const KINDS: [(&str, FixtureKind); 3] =
    [("offer", FixtureKind::Offer), ("gate", FixtureKind::Gate), ("boulder", FixtureKind::Boulder)];

#[derive(Clone, Debug)]
pub struct FixtureDef {
    pub name: String,
    pub kind: FixtureKind,
    pub description: String,
    pub icon: char,
    pub hue: Hue,
    pub light: u32,
    pub text: String,
    /// `None` is for ever.
    pub uses: Option<u32>,
    /// Exactly one unless `has_choice`.
    pub offers: Vec<Offer>,
    pub has_choice: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Offer {
    /// Only a choice has one, and it may be empty.
    pub name: String,
    /// That of the first use.
    pub price: Price,
    /// What each use of a fixture of this id adds to it.
    pub rises: u32,
    pub gives: Vec<Roll>,
    pub hooks: Hooks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Price {
    pub item: Option<(ItemId, u32)>,
    pub hp: u32,
    /// Of the wielded weapon.
    pub attacks: u32,
}

impl FixtureDef {
    pub fn read(node: &Node, reader: &mut HookReader, items: &[ItemDef]) -> Self {
        let mut fields = node.fields();
        let own = Offer::read(&mut fields, reader, items);
        let choices = fields.get("choices");
        if let Some(list) = choices.filter(|list| list.is_list()) {
            if !(1..=MOST_CHOICES).contains(&list.list().len()) {
                list.site
                    .error(&format!("a fixture offers from 1 to {MOST_CHOICES} choices; change the list"));
            }
            if let Some(own) = ["costs", "gives", "on_use"].into_iter().find_map(|key| node.peek(key)) {
                own.key_site.error("each of the `choices` has its own; move this into them");
            }
        }
        let choice = |node: &Node| {
            let mut fields = node.fields();
            Offer {
                name: fields.get("name").map(Node::name).unwrap_or_default(),
                ..Offer::read(&mut fields, reader, items)
            }
        };
        // What gives something is a prize, and shines; a door does not.
        let is_prize = ["choices", "gives", "on_use"].into_iter().any(|key| node.peek(key).is_some());
        let offers = match choices {
            Some(list) => list.list().iter().map(choice).collect(),
            None => vec![own],
        };
        let kind = fields.get("kind").and_then(|node| node.choice("kind of fixture", &KINDS));
        let kind = kind.unwrap_or(FixtureKind::Offer);
        let use_keys = ["costs", "gives", "on_use", "choices", "uses"];
        if kind != FixtureKind::Offer
            && let Some(unused) = use_keys.into_iter().find_map(|key| node.peek(key))
        {
            unused
                .key_site
                .error("a gate or a boulder cannot be used; remove this, or write `kind = \"offer\"`");
        }
        Self {
            kind,
            offers,
            has_choice: choices.is_some(),
            name: fields.name(),
            description: fields.prose("description"),
            icon: read_icon(&mut fields, reader.lexicon.edition).unwrap_or('+'),
            hue: read_hue(&mut fields).unwrap_or(Hue::White),
            light: read_light(&mut fields).unwrap_or(if is_prize { 2 } else { 0 }),
            text: fields.get("text").map(Node::passage).unwrap_or_default(),
            uses: match fields.optional("uses", 0..=LARGEST).unwrap_or(1) {
                uses @ 1.. if kind == FixtureKind::Offer => Some(uses),
                _ => None,
            },
        }
    }

    /// Whether it is only there to be read.
    pub fn is_sign(&self) -> bool {
        !self.text.is_empty() && !self.has_choice && self.offers.iter().all(Offer::is_empty)
    }

    /// What one use heals, if it is a spring: a fixture that does nothing else, and asks nothing.
    pub fn sip(&self) -> Option<u32> {
        let [offer] = &self.offers[..] else { return None };
        let is_free = !self.has_choice && offer.price == Price::default() && offer.gives.is_empty();
        offer.hooks.healing(1, 0).filter(|_| is_free)
    }

    /// Whether it is a choice between relics.
    pub fn offers_relics(&self, data: &Registry) -> bool {
        self.has_choice && self.offers.iter().all(|offer| offer.relic(data).is_some())
    }

    pub fn has_rising_price(&self) -> bool {
        self.offers.iter().any(|offer| offer.rises > 0)
    }
}

impl Offer {
    /// Whether it neither costs, gives nor does anything.
    pub fn is_empty(&self) -> bool {
        self.price == Price::default() && self.gives.is_empty() && self.hooks.all().is_empty()
    }

    /// The relic that it gives, if that is all.
    pub fn relic(&self, data: &Registry) -> Option<ItemId> {
        let [Roll { pick: Pick::Item(item), .. }] = self.gives[..] else { return None };
        data[item].relic.is_some().then_some(item)
    }

    /// What rises is the count of its item, or else its HP, or else its attacks.
    pub fn price_after(&self, uses: u32) -> Price {
        let mut price = self.price;
        let rising = match &mut price {
            Price { item: Some((_, count)), .. } => count,
            Price { hp: hp @ 1.., .. } => hp,
            Price { attacks, .. } => attacks,
        };
        *rising = rising.saturating_add(self.rises.saturating_mul(uses));
        price
    }

    /// What using an item of the kind `ability` comes to.
    pub fn of_ability(def: &ItemDef, node: &Node, lexicon: &Lexicon, items: &[ItemDef]) -> Self {
        let read_price = |costs: &Node| {
            let (price, is_valid) = costs.site.checked(|| Price::read(&mut costs.fields(), lexicon, items));
            if is_valid && price == Price::default() {
                costs.site.error("a free ability could be used for ever; give it `item`, `hp` or `attacks`");
            }
            price
        };
        Self {
            name: def.name.clone(),
            price: node.peek("costs").map(read_price).unwrap_or_default(),
            rises: 0,
            gives: Roll::read_all(node.peek("gives").map_or(&[], Node::list), lexicon, items),
            hooks: def.hooks.clone(),
        }
    }

    fn read(fields: &mut Fields, reader: &mut HookReader, items: &[ItemDef]) -> Self {
        let (mut price, mut rises) = (Price::default(), 0);
        if let Some(node) = fields.get("costs") {
            let mut costs = node.fields();
            price = Price::read(&mut costs, reader.lexicon, items);
            rises = costs.optional("rises", 1..=LARGEST).unwrap_or(0);
            if node.is_table() && rises > 0 && node.entries().count() == 1 {
                node.site.error("`rises` has no price to raise; add `item`, `hp` or `attacks`");
            }
        }
        Self {
            name: String::new(),
            price,
            rises,
            gives: Roll::read_all(fields.list("gives"), reader.lexicon, items),
            hooks: reader.hooks(fields, &[Trigger::Use]),
        }
    }
}

impl Price {
    fn read(fields: &mut Fields, lexicon: &Lexicon, items: &[ItemDef]) -> Self {
        let named = fields.get("item");
        let count = fields.either("count", "amount");
        let item = named.and_then(|node| lexicon.items.resolve(node));
        if named.is_none()
            && let Some(count) = count
        {
            count.key_site.error("this counts nothing; add `item`");
        }
        if let (Some(named), Some(item)) = (named, item)
            && !items[item.0 as usize].can_be_paid()
        {
            named.site.error("this cannot be handed over; ask for another kind of item, or for `attacks`");
        }
        Self {
            item: item.map(|item| (item, count.map_or(1, |node| node.number(1..=LARGEST)))),
            hp: fields.optional("hp", 1..=LARGEST).unwrap_or(0),
            attacks: fields.optional("attacks", 1..=MOST_ATTACKS).unwrap_or(0),
        }
    }
}
