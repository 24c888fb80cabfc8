//! Relics: boons that give one named buff for the rest of the run.

use super::effect::{Effect, Hook, Trigger};
use super::hook_reader::HookReader;
use super::item::{ItemDef, ItemKind};
use super::lexicon::BuffId;
use super::look::{Hue, read_hue, read_icon};
use crate::base::rng::Span;
use crate::content::toml::{LARGEST, Node};

#[derive(Clone, Debug)]
pub struct Relic {
    pub buff: Option<BuffId>,
    /// The way of playing that it belongs to.
    pub build: String,
    /// For a Descent: the levels on which it may be offered, and how likely that is.
    pub levels: Span,
    pub weight: u32,
}

/// An entry of `[relics]`.
pub fn read(id: &str, node: &Node, reader: &mut HookReader) -> ItemDef {
    let mut fields = node.fields();
    let buff = reader.buff(&mut fields, None);
    let keys = [&["add", "multiply"][..], &Trigger::OF_BUFFS.map(Trigger::key)].concat();
    if node.is_table() && keys.iter().all(|key| node.peek(key).is_none()) && !fields.has_typo_for(&keys) {
        node.key_site.error("this relic does nothing; give it a hook such as `on_break`");
    }
    let mut hooks = reader.hooks(&mut fields, &[Trigger::Pickup]);
    if let Some(buff) = buff {
        hooks.0.insert(0, Hook::plain(Trigger::Pickup, Effect::Buff(buff)));
    }
    let relic = Relic {
        buff,
        build: fields.get("build").map(Node::name).unwrap_or_default(),
        levels: fields.get("levels").map_or(Span { low: 1, high: LARGEST }, |node| node.span(1..=LARGEST)),
        weight: fields.optional("weight", 0..=1000).unwrap_or(1),
    };
    ItemDef {
        id: id.into(),
        name: fields.name(),
        description: fields.prose("description"),
        kind: ItemKind::Boon,
        icon: read_icon(&mut fields, reader.lexicon.edition).unwrap_or('§'),
        hue: read_hue(&mut fields).unwrap_or(Hue::Gold),
        stack: 1,
        slot: None,
        weapon: None,
        hooks,
        traits: Vec::new(),
        is_ability: false,
        relic: Some(relic),
        brewed: false,
        named_by_level: false,
    }
}
