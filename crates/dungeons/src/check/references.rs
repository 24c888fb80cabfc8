//! Which entries the texts of data and levels name.

use super::merged::entries;
use engine::base::diagnostic::Source;
use engine::base::report::Report;
use engine::content::level::Layout;
use engine::content::toml::Node;
use std::collections::BTreeSet;

/// Each is a table, and an id or a name in small letters.
#[derive(Default)]
pub struct References(BTreeSet<(&'static str, String)>);

/// The tables in which a text under this key may name an entry.
fn tables_for(key: &str) -> &'static [&'static str] {
    match key {
        "name" | "description" | "intro" | "riddle" | "text" | "kind" | "glyph" | "icon" | "colour"
        | "color" | "guards" | "say" | "sign" | "set" | "clear" | "flag" | "unless" => &[],
        "if" | "per" | "build" | "like" => &[],
        "loot" | "chest_loot" => &["loot"],
        "chest" => &["loot", "items"],
        "pool" => &["pools"],
        "monster" | "spawn" | "become" => &["monsters"],
        "fixture" => &["fixtures"],
        "terrain" | "on" => &["terrain"],
        "traits" => &["traits"],
        "slot" | "belt" => &["slots"],
        "recipes" => &["recipes"],
        "forage" => &["patches"],
        _ => &["items"],
    }
}

impl References {
    pub fn insert(&mut self, table: &'static str, word: &str) {
        self.0.insert((table, word.to_lowercase()));
    }

    pub fn add(&mut self, node: &Node) {
        self.add_under("", node);
    }

    /// Those of a level's or a vault's tables.
    pub fn add_level(&mut self, level: &Source) {
        self.add(&Node::parse_part(level, &Layout::of(&level.text).toml, &Report::default()));
    }

    fn add_under(&mut self, key: &str, node: &Node) {
        if let Some(text) = node.as_text() {
            for table in tables_for(key) {
                self.insert(table, text);
            }
        } else if node.is_list() {
            for item in node.list() {
                self.add_under(key, item);
            }
        } else if node.is_table() {
            for (inner, value) in node.entries() {
                if matches!(key, "ingredients" | "grows") {
                    self.insert("items", inner);
                }
                self.add_under(inner, value);
            }
        }
    }

    pub fn has(&self, table: &'static str, id: &str, entry: &Node) -> bool {
        let name = entry.peek("name").and_then(Node::as_text).unwrap_or(id);
        [id, name].iter().any(|word| self.0.contains(&(table, word.to_lowercase())))
    }

    /// Adds what the named entries of these tables name in turn.
    pub fn follow(&mut self, root: &Node, tables: &[&'static str]) {
        loop {
            let before = self.0.len();
            for table in tables {
                for (id, entry) in entries(root, table) {
                    if self.has(table, id, entry) {
                        self.add(entry);
                    }
                }
            }
            if self.0.len() == before {
                return;
            }
        }
    }
}
