//! What is said, and the flags that last for a run. Effects name both by number.

use super::lexicon::{FlagId, TextId};
use crate::content::toml::Node;
use std::collections::BTreeMap;
use std::ops::Index;

#[derive(Clone, Debug, Default)]
pub struct Story {
    texts: Vec<String>,
    flags: Vec<String>,
    flag_ids: BTreeMap<String, FlagId>,
}

impl Story {
    pub fn add_text(&mut self, node: &Node) -> TextId {
        self.texts.push(node.speech());
        TextId(self.texts.len() as u32 - 1)
    }

    /// A flag exists by being named.
    pub fn flag(&mut self, node: &Node) -> FlagId {
        *self.flag_ids.entry(node.name()).or_insert_with_key(|name| {
            self.flags.push(name.clone());
            FlagId(self.flags.len() as u32 - 1)
        })
    }
}

impl Index<TextId> for Story {
    type Output = str;

    fn index(&self, id: TextId) -> &str {
        &self.texts[id.0 as usize]
    }
}

impl Index<FlagId> for Story {
    type Output = str;

    fn index(&self, id: FlagId) -> &str {
        &self.flags[id.0 as usize]
    }
}
