//! Traits: named sets of stats and hooks, which weapons and monsters share.

use super::hook_reader::HookReader;
use super::lexicon::{BuffId, Lexicon, TraitId};
use super::stat::Stat;
use crate::content::toml::{Fields, Node};

const MOST_TRAITS: usize = 8;

#[derive(Clone, Debug)]
pub struct TraitDef {
    pub name: String,
    pub buff: Option<BuffId>,
}

impl TraitDef {
    pub fn read(node: &Node, reader: &mut HookReader) -> Self {
        let mut fields = node.fields();
        let name = fields.name();
        let buff = reader.buff(&mut fields, None);
        // Changing weapons is free, so it must not cost HP.
        if buff.is_some_and(|buff| reader.buffs[buff.0 as usize].stats().any(|stat| stat == Stat::MaxHp)) {
            node.key_site.error(
                "a trait cannot change `max_hp`; put that in an item's on_equip, or in a monster's `hp`",
            );
        }
        Self { name, buff }
    }
}

/// The list `traits` of a weapon or a monster.
pub fn read_list(fields: &mut Fields, lexicon: &Lexicon) -> Vec<TraitId> {
    let Some(list) = lexicon.edition.get(fields, "traits") else { return Vec::new() };
    // Edition 1 has no traits, so each name would be one more error.
    if !lexicon.edition.new_keys {
        return Vec::new();
    }
    let listed = list.list();
    if let Some(excess) = listed.get(MOST_TRAITS) {
        excess.site.error(&format!("too many traits; one thing has at most {MOST_TRAITS}"));
    }
    listed.iter().filter_map(|node| lexicon.traits.resolve(node)).collect()
}
