//! Typed ids, and finding one by the id or the name that a file uses.

use crate::base::text::{is_typo_for, nearest};
use crate::content::bundle::is_wiring_layer;
use crate::content::edition::Edition;
use crate::content::toml::{Node, Site};
use std::collections::{BTreeMap, BTreeSet};

/// Comparing words is slow, so no more entries of one table are taken for typos.
const MOST_TYPOS: usize = 50;

macro_rules! ids {
    ($($id:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub u32);

        impl From<u32> for $id {
            fn from(index: u32) -> Self {
                Self(index)
            }
        }
    )*};
}

ids!(ItemId, MonsterId, SlotId, PoolId, LootId, BuffId, RecipeId, PatchId, TraitId, FixtureId, TerrainId);
ids!(WiringId, TextId, FlagId);

/// The entries of one table. Ids are matched exactly, names in any case.
#[derive(Clone, Debug, Default)]
pub struct Names<I> {
    what: &'static str,
    ids: BTreeMap<String, I>,
    names: BTreeMap<String, I>,
    /// Entries of which too little could be read to judge what refers to them.
    broken: BTreeSet<I>,
}

impl<I: Copy + Ord + From<u32>> Names<I> {
    pub fn of_table(what: &'static str, entries: &[(&str, &Node)], edition: Edition) -> Self {
        let mut names = Self { what, ids: BTreeMap::new(), names: BTreeMap::new(), broken: BTreeSet::new() };
        for &(id, node) in entries {
            if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
                node.key_site.error("this id cannot be used; write it with letters, digits, `_` and `-`");
            }
            names.add(id, None);
        }
        let mut named = Vec::new();
        for (index, (_, node)) in (0..).zip(entries) {
            if let Some(name) = node.peek("name")
                && name.as_text().is_some()
            {
                named.push((name, I::from(index)));
            }
        }
        report_mistyped_overrides(what, entries);
        // Built-in names first, so that a clash is reported in the mod that brought it.
        named.sort_by_key(|(node, _)| !node.site.is_built_in());
        let mut built_in = BTreeSet::new();
        for (node, id) in named {
            let name = node.name().to_lowercase();
            if node.site.is_built_in() {
                built_in.insert(name.clone());
            } else if edition.own_meanings_win && built_in.remove(&name) {
                names.names.remove(&name);
            }
            // A campaign may mean its own "Gate" by `gate`, and be older than the built-in one.
            let wiring_entry =
                entries.binary_search_by_key(&&*name, |&(id, _)| id).ok().map(|at| entries[at].1);
            if !node.site.is_built_in() && wiring_entry.is_some_and(|it| is_wiring_layer(it.key_site.source))
            {
                names.ids.insert(name.clone(), id);
            }
            // The log tells things apart by name alone.
            if !name.is_empty() && *names.names.entry(name).or_insert(id) != id {
                node.site.error(&format!("another {what} has this name; choose one of its own"));
            }
        }
        names
    }

    /// Gives `id` the next number. False if the name was taken.
    pub fn add(&mut self, id: &str, name: Option<&str>) -> bool {
        let next = I::from(self.ids.len() as u32);
        self.ids.insert(id.into(), next);
        name.is_none_or(|name| self.names.insert(name.to_lowercase(), next).is_none())
    }

    /// Lets another spelling of a name find the same entry.
    pub fn alias(&mut self, name: &str, id: I) {
        self.names.insert(name.to_lowercase(), id);
    }

    pub fn mark_broken(&mut self, id: I) {
        self.broken.insert(id);
    }

    pub fn named(&self, name: &str) -> Option<I> {
        self.names.get(&name.to_lowercase()).copied()
    }

    pub fn find(&self, id_or_name: &str) -> Option<I> {
        self.ids.get(id_or_name).copied().or_else(|| self.named(id_or_name))
    }

    pub fn resolve_word(&self, word: &str, site: Site) -> Option<I> {
        let found = self.find(word);
        if found.is_some_and(|id| self.broken.contains(&id)) {
            site.pass_over();
            return None;
        }
        if found.is_none() {
            site.undefined(self.what, word, self.ids.keys().map(String::as_str));
        }
        found
    }

    pub fn resolve(&self, node: &Node) -> Option<I> {
        self.resolve_word(node.text()?, node.site)
    }
}

/// An entry without a name, whose id is nearly that of one with a name, was meant to change that one.
fn report_mistyped_overrides(what: &str, entries: &[(&str, &Node)]) {
    let is_named = |node: &Node| node.peek("name").is_some();
    let nameless = entries.iter().filter(|(_, node)| node.is_table() && !is_named(node));
    for (id, node) in nameless.filter(|(_, node)| !node.site.is_built_in()).take(MOST_TYPOS) {
        let named = entries.iter().filter(|(_, node)| is_named(node)).map(|&(id, _)| id);
        if let Some(near) = nearest(id, named.take(2000)).filter(|near| is_typo_for(id, near)) {
            node.key_site.reject(|| {
                format!(
                    "there is no {what} `{id}` to change; did you mean `{near}`? A new one needs a `name`"
                )
            });
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    /// Which keys may be written.
    pub edition: Edition,
    pub items: Names<ItemId>,
    pub monsters: Names<MonsterId>,
    pub slots: Names<SlotId>,
    pub pools: Names<PoolId>,
    pub loot: Names<LootId>,
    pub recipes: Names<RecipeId>,
    pub patches: Names<PatchId>,
    pub traits: Names<TraitId>,
    pub fixtures: Names<FixtureId>,
    pub terrain: Names<TerrainId>,
}
