//! Laying data files over each other.
//!
//! An entry changes only the fields that it names, unless it says `inherit = false`.

use super::bundle::is_second_layer;
use super::toml::{Node, Site};
use crate::base::diagnostic::{Severity, Source};
use crate::base::report::Report;

pub const ENTRY_TABLES: [&str; 11] = [
    "items", "monsters", "fixtures", "terrain", "traits", "loot", "pools", "slots", "recipes", "patches",
    "relics",
];
/// What a Descent is drawn from. They are laid over each other like the rest, and no rule reads them.
pub const DESCENT_TABLES: [&str; 5] = ["classes", "themes", "bosses", "decks", "vaults"];

/// Whether a table is one entry itself, like `[hero]`, and not a table of entries, like `[monsters]`.
pub fn is_single(table: &str) -> bool {
    matches!(table, "hero" | "rules" | "shop" | "score")
}

/// An entry that reads like a new thing, has the id of an earlier one, and does not say whether it inherits.
pub struct Namesake<'n, 'a> {
    pub id: &'n str,
    pub new: &'n Node<'a>,
    pub old: &'n Node<'a>,
    /// What it is taken to mean.
    pub inherits: bool,
}

/// The files as one table. `admit` is asked about each field with which a mod changes a built-in entry.
pub fn merged<'a>(
    files: &'a [Source],
    report: &'a Report,
    admit: &mut dyn FnMut(Site) -> bool,
    note: &mut dyn FnMut(Namesake),
) -> Option<Node<'a>> {
    let mut layers = files.iter().map(|file| Node::parse(file, report));
    let mut root = layers.next()?;
    for mut layer in layers {
        if lacks_heading(&layer) {
            continue;
        }
        for (table, entries) in layer.entries_mut().filter(|(table, _)| !is_single(table)) {
            for (id, entry) in entries.entries_mut() {
                make_way(&mut root, table, id, entry, note);
            }
        }
        root.overlay(layer, &|table| if is_single(table) { 1 } else { 2 }, &mut |site| admit(site));
    }
    Some(root)
}

/// Reports a file in which the fields of an entry stand where entries or tables belong.
fn lacks_heading(layer: &Node) -> bool {
    let tables = layer.entries().filter(|(table, _)| ENTRY_TABLES.contains(table));
    for (table, node) in tables.chain([("monsters", layer)]) {
        if let Some(name) = node.peek("name").filter(|name| name.as_text().is_some()) {
            name.key_site
                .error(&format!("this entry has no id; begin it with a line such as `[{table}.my_id]`"));
            layer.note_unread();
            // The id is likely to be the name in small letters.
            name.site.note_unread(&name.name().to_lowercase());
            return true;
        }
    }
    false
}

/// Removes from `root` what `new` does not inherit, and from `new` its `inherit`.
fn make_way<'a>(
    root: &mut Node<'a>,
    table: &str,
    id: &str,
    new: &mut Node<'a>,
    note: &mut dyn FnMut(Namesake),
) {
    let setting = new.remove("inherit");
    let said = setting.as_ref().and_then(|node| {
        let (inherits, is_valid) = node.site.checked(|| node.flag());
        is_valid.then_some(inherits)
    });
    let Some(old) = root.peek_mut(table).and_then(|entries| entries.peek_mut(id)) else {
        if let (Some(setting), Some(true)) = (setting, said) {
            let message = format!("there is no earlier `{id}` to inherit from; check the id, or remove this");
            setting.key_site.say(Severity::Warning, &message);
        }
        return;
    };
    let mut inherits = said.unwrap_or(true);
    if setting.is_none() && reads_as_new(table, new) {
        // Stored runs and finished campaigns depend on this guess.
        inherits = !is_second_layer(old.key_site.source);
        note(Namesake { id, new, old, inherits });
    }
    for (spelling, other) in [("colour", "color"), ("color", "colour")] {
        if new.peek(spelling).is_some() {
            old.remove(other);
        }
    }
    if !inherits && let Some(entries) = root.peek_mut(table) {
        entries.remove(id);
    }
}

fn reads_as_new(table: &str, entry: &Node) -> bool {
    let needed = match table {
        "items" => "kind",
        "monsters" => "hp",
        "patches" => "grows",
        "traits" | "fixtures" | "terrain" => "name",
        _ => return false,
    };
    entry.peek("name").is_some() && entry.peek(needed).is_some()
}
