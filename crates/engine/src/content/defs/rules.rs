//! The tables that exist once: `[hero]`, `[rules]` and `[shop]`.

use super::hook_reader::HookReader;
use super::item::{ItemDef, MOST_ATTACKS};
use super::lexicon::{BuffId, ItemId, Lexicon, LootId, PoolId, SlotId, TraitId};
use super::loot::Roll;
use super::monster::FARTHEST_FOLLOW;
use super::traits;
use crate::base::diagnostic::Severity;
use crate::base::position::Pos;
use crate::base::rng::Span;
use crate::content::toml::{LARGEST, Node};

#[derive(Clone, Debug, Default)]
pub struct HeroDef {
    pub hp: u32,
    pub max_hp: u32,
    pub strength: u32,
    pub gold: u32,
    pub picks_up: bool,
    pub xp_per_level: u32,
    pub max_hp_per_level: u32,
    pub strength_per_level: u32,
    /// Its own `add`, `multiply` and fight hooks.
    pub nature: Option<BuffId>,
    pub traits: Vec<TraitId>,
    /// What a run begins with.
    pub kit: Vec<Roll>,
}

impl HeroDef {
    pub fn read(node: &Node, reader: &mut HookReader, items: &[ItemDef]) -> Self {
        let mut fields = node.fields();
        // Monsters have these keys in edition 1, but the hero does not.
        for key in ["add", "multiply", "on_attack", "on_hurt", "on_kill"] {
            reader.lexicon.edition.get(&mut fields, key);
        }
        let max_hp = fields.number("max_hp", 1..=LARGEST);
        let hp = fields.number("hp", 1..=LARGEST);
        if hp > max_hp
            && let Some(given) = node.peek("hp")
            && !given.site.is_built_in()
        {
            let message =
                format!("hp is above the maximum of {max_hp}, and is cut to it; add `max_hp = {hp}`");
            given.site.say(Severity::Warning, &message);
        }
        Self {
            hp: hp.min(max_hp),
            max_hp,
            strength: fields.number("strength", 0..=LARGEST),
            gold: fields.number("gold", 0..=LARGEST),
            picks_up: fields.need("picks_up").is_some_and(Node::flag),
            xp_per_level: fields.number("xp_per_level", 1..=LARGEST),
            max_hp_per_level: fields.number("max_hp_per_level", 0..=LARGEST),
            strength_per_level: fields.number("strength_per_level", 0..=LARGEST),
            nature: reader.buff(&mut fields, None),
            traits: traits::read_list(&mut fields, reader.lexicon),
            kit: Roll::read_all(
                reader.lexicon.edition.get(&mut fields, "items").map_or(&[], Node::list),
                reader.lexicon,
                items,
            ),
        }
    }
}

/// `data/rules.toml` explains each field.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub least_damage: u32,
    pub strength_per_depth: u32,
    /// The percentages by which a monster's HP and strength exceed those that it has a level higher.
    pub hp_growth: u32,
    pub strength_growth: u32,
    /// For each level from the first: its monsters' HP and strength, in percent.
    pub might: Vec<u32>,
    /// The percentage of strength that adds to a weapon's damage.
    pub armed_strength: u32,
    /// Without it, a timed buff cannot be had twice at once.
    pub buffs_overlap: bool,
    pub wear: u32,
    pub fight_turns: u32,
    pub hook_rounds: u32,
    pub provoked_follow: u32,
    pub blast_reach: u32,
    pub pack_places: usize,
    pub chest_places: usize,
    pub turns_per_second: u32,
    pub cauldron: u32,
    pub clump: Span,
    pub trail_percent: u32,
    pub title: String,
    pub first_start: Pos,
    pub later_start: Pos,
    pub gold: ItemId,
    pub shop_token: ItemId,
    pub quick_potion: ItemId,
    pub plain_weapon: ItemId,
    pub belt: SlotId,
    pub chest_loot: LootId,
}

impl Rules {
    pub fn read(node: &Node, lexicon: &Lexicon) -> Self {
        let mut fields = node.fields();
        let [hp_growth, strength_growth, armed_strength] = ["hp_growth", "strength_growth", "armed_strength"]
            .map(|key| lexicon.edition.get(&mut fields, key).map_or(0, |node| node.number(0..=1000)));
        let mut item =
            |key| fields.need(key).and_then(|node| lexicon.items.resolve(node)).unwrap_or_default();
        Self {
            gold: item("gold"),
            shop_token: item("shop_token"),
            quick_potion: item("quick_potion"),
            plain_weapon: item("plain_weapon"),
            least_damage: fields.need("least_damage").map_or(1, |node| read_least_damage(node, lexicon)),
            strength_per_depth: fields.number("strength_per_depth", 0..=1000),
            hp_growth,
            strength_growth,
            might: lexicon
                .edition
                .get(&mut fields, "might")
                .map_or(&[][..], Node::list)
                .iter()
                .map(|it| it.number(1..=1000))
                .collect(),
            armed_strength,
            buffs_overlap: lexicon.edition.get(&mut fields, "buffs_overlap").is_none_or(Node::flag),
            wear: fields.number("wear", 0..=MOST_ATTACKS),
            fight_turns: fields.number("fight_turns", 0..=LARGEST),
            hook_rounds: fields.number("hook_rounds", 1..=200),
            provoked_follow: fields.number("provoked_follow", 0..=FARTHEST_FOLLOW),
            blast_reach: fields.number("blast_reach", 1..=FARTHEST_FOLLOW),
            pack_places: fields.number("pack_places", 1..=99) as usize,
            chest_places: fields.number("chest_places", 1..=99) as usize,
            turns_per_second: fields.number("turns_per_second", 1..=20),
            cauldron: fields.number("cauldron", 1..=9),
            clump: fields.need("clump").map(|node| node.span(1..=20)).unwrap_or_default(),
            trail_percent: fields
                .number("trail_percent", 1..=if lexicon.edition.new_keys { 1000 } else { 100 }),
            title: fields.need("title").map(Node::name).unwrap_or_default(),
            first_start: fields.need("first_start").map(read_position).unwrap_or_default(),
            later_start: fields.need("later_start").map(read_position).unwrap_or_default(),
            belt: fields.need("belt").and_then(|node| lexicon.slots.resolve(node)).unwrap_or_default(),
            chest_loot: fields
                .need("chest_loot")
                .and_then(|node| lexicon.loot.resolve(node))
                .unwrap_or_default(),
        }
    }
}

fn read_least_damage(node: &Node, lexicon: &Lexicon) -> u32 {
    let (least, is_valid) = node.site.checked(|| node.number(0..=LARGEST));
    if least == 0 && is_valid {
        lexicon.edition.require_second("`least_damage = 0`", node.site);
    }
    least
}

fn read_position(node: &Node) -> Pos {
    let mut fields = node.fields();
    Pos::new(fields.number("x", 0..=999) as i32, fields.number("y", 0..=999) as i32)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShopRow {
    pub damage: Span,
    pub cheap: u32,
    pub dear: u32,
}

#[derive(Clone, Debug, Default)]
pub struct ShopDef {
    pub offers: usize,
    pub pool: PoolId,
    pub attacks: Span,
    /// Without it, no kind is offered again on a level until all the others have been.
    pub repeats: bool,
    /// One row for each dungeon level, from the first.
    pub levels: Vec<ShopRow>,
    pub further_damage: u32,
    pub further_price: u32,
    pub cheap_within: u32,
    pub damage_per_xp_level: u32,
    pub discount: u32,
    pub discount_from_xp_level: u32,
}

impl ShopDef {
    pub fn read(node: &Node, lexicon: &Lexicon) -> Self {
        let mut fields = node.fields();
        let row = |node: &Node| {
            let mut fields = node.fields();
            ShopRow {
                damage: fields.need("damage").map(|node| node.span(1..=LARGEST)).unwrap_or_default(),
                cheap: fields.number("cheap", 0..=LARGEST),
                dear: fields.number("dear", 0..=LARGEST),
            }
        };
        let rows = fields.need("levels");
        let levels: Vec<_> = rows.map_or(&[][..], Node::list).iter().map(row).collect();
        if let Some(rows) = rows
            && levels.is_empty()
        {
            rows.site.error("the buy menu has no prices; give a row for at least the first level");
        }
        Self {
            offers: fields.number("offers", 1..=3) as usize,
            pool: fields.need("pool").and_then(|node| lexicon.pools.resolve(node)).unwrap_or_default(),
            attacks: fields.need("attacks").map(|node| node.span(1..=MOST_ATTACKS)).unwrap_or_default(),
            repeats: lexicon.edition.get(&mut fields, "repeats").is_none_or(Node::flag),
            levels,
            further_damage: fields.number("further_damage", 0..=1000),
            further_price: fields.number("further_price", 0..=100),
            cheap_within: fields.number("cheap_within", 0..=LARGEST),
            damage_per_xp_level: fields.number("damage_per_xp_level", 0..=1000),
            discount: fields.number("discount", 0..=LARGEST),
            discount_from_xp_level: fields.number("discount_from_xp_level", 1..=LARGEST),
        }
    }
}
