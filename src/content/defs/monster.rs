//! Kinds of monster.

use super::effect::HookReader;
use super::lexicon::{BuffId, LootId};
use super::look::{Hue, read_glyph, read_hue};
use crate::content::toml::{LARGEST, Node};

/// Following floods this far on every turn, so it is kept short.
pub const FARTHEST_FOLLOW: u32 = 100;

#[derive(Clone, Debug)]
pub struct MonsterDef {
    pub name: String,
    pub description: String,
    pub glyph: char,
    pub hue: Hue,
    pub hp: u32,
    pub strength: u32,
    pub xp: u32,
    pub gold: u32,
    pub follow: u32,
    pub loot: Option<LootId>,
    pub picks_up: bool,
    pub traits: Option<BuffId>,
}

impl MonsterDef {
    pub fn read(node: &Node, reader: &mut HookReader) -> Self {
        let mut fields = node.fields();
        Self {
            name: fields.name(),
            description: fields.prose("description"),
            glyph: fields.need("glyph").and_then(read_glyph).unwrap_or('M'),
            hue: read_hue(&mut fields).unwrap_or(Hue::Red),
            hp: fields.number("hp", 1..=LARGEST),
            strength: fields.number("strength", 0..=LARGEST),
            xp: fields.optional("xp", 0..=LARGEST).unwrap_or(0),
            gold: fields.optional("gold", 0..=LARGEST).unwrap_or(0),
            follow: fields.optional("follow", 0..=FARTHEST_FOLLOW).unwrap_or(0),
            loot: fields.get("loot").and_then(|node| reader.lexicon.loot.resolve(node)),
            picks_up: fields.get("picks_up").is_some_and(Node::flag),
            traits: reader.buff(&mut fields, None),
        }
    }
}
