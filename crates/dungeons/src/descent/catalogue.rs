//! What a Descent is drawn from and mods can add to: classes, themes, bosses, decks, relics and vaults.

use super::class::Class;
use super::order::Mods;
use super::tables::TABLES;
use super::vault::{Vault, VaultKind};
use super::{draft, embedded};
use crate::check::merged::entries;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::base::rng::Span;
use engine::content::defs::lexicon::Names;
use engine::content::defs::look::read_hue;
use engine::content::defs::relic::Relic;
use engine::content::layers::{DESCENT_TABLES, merged};
use engine::content::level::read_spawn;
use engine::content::registry::Registry;
use engine::content::toml::{Fields, Node};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use toml::Value;

pub static BUILT_IN: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    let report = Report::default();
    let catalogue = Catalogue::read(embedded::world(), &Mods::default(), &report);
    let catalogue = catalogue.filter(|_| !report.has_errors());
    Arc::new(catalogue.unwrap_or_else(|| panic!("the tests read these tables: {:#?}", report.finish())))
});

#[derive(Default)]
pub struct Catalogue {
    /// In the order of the menu.
    pub classes: Vec<Class>,
    pub themes: Vec<Theme>,
    pub bosses: Vec<Boss>,
    pub decks: BTreeMap<String, Vec<Card>>,
    /// By id.
    pub relics: BTreeMap<String, Relic>,
    pub vaults: Vec<Vault>,
}

pub struct Theme {
    pub id: String,
    pub name: String,
    pub intro: String,
    pub colour: Option<String>,
    pub rough: bool,
    pub levels: Span,
    pub weight: u32,
    /// A trait.
    pub rule: Option<String>,
    pub hazard: String,
    pub gap: String,
    /// By the glyph of their role.
    monsters: BTreeMap<char, Vec<String>>,
}

pub struct Boss {
    /// That of its first form among the monsters.
    pub id: String,
    pub levels: Span,
    pub weight: u32,
}

pub struct Card {
    /// As in a level's legend.
    pub value: Value,
    pub weight: u32,
}

/// Whether a data file has any of the tables that only the making of a Descent reads.
pub fn shapes_descent(file: &Source) -> bool {
    let ignored = Report::default();
    let root = Node::parse(file, &ignored);
    DESCENT_TABLES.iter().chain(&["relics"]).any(|table| root.peek(table).is_some())
}

pub fn read_levels(node: Option<&Node>) -> Span {
    let deepest = TABLES.depths.len() as u32;
    node.map_or(Span { low: 1, high: deepest }, |node| node.span(1..=deepest))
}

pub fn read_weight(fields: &mut Fields) -> u32 {
    fields.optional("weight", 0..=1000).unwrap_or(1)
}

/// The id or the name as it is written, once it has been looked up.
fn reference<I: Copy + Ord + From<u32>>(node: &Node, names: &Names<I>) -> String {
    names.resolve(node);
    node.as_text().unwrap_or_default().into()
}

impl Theme {
    fn read(id: &str, node: &Node, data: &Registry) -> Self {
        let (mut fields, lexicon) = (node.fields(), &data.lexicon);
        let mut monsters = BTreeMap::new();
        for (role, key) in
            [('g', "guards"), ('e', "elites"), ('f', "followers"), ('c', "coverers"), ('a', "auras")]
        {
            let is_needed = "gef".contains(role);
            let Some(list) = (if is_needed { fields.need(key) } else { fields.get(key) }) else { continue };
            if is_needed && list.is_list() && list.list().is_empty() {
                list.site.error("every level has such monsters; name at least one");
            }
            monsters.insert(role, list.list().iter().map(|it| reference(it, &lexicon.monsters)).collect());
        }
        read_hue(&mut fields);
        Self {
            id: id.into(),
            name: fields.name(),
            intro: fields.prose("intro"),
            colour: node.peek("colour").or(node.peek("color")).and_then(Node::as_text).map(String::from),
            rough: fields.get("rough").is_some_and(Node::flag),
            levels: read_levels(fields.get("levels")),
            weight: read_weight(&mut fields),
            rule: fields.get("rule").map(|it| reference(it, &lexicon.traits)),
            hazard: fields.need("hazard").map(|it| reference(it, &lexicon.terrain)).unwrap_or_default(),
            gap: fields.need("gap").map(|it| reference(it, &lexicon.terrain)).unwrap_or_default(),
            monsters,
        }
    }

    /// None unless the glyph is a monster's.
    pub fn monsters_for(&self, glyph: char) -> &[String] {
        self.monsters.get(&glyph).map_or(&[], Vec::as_slice)
    }
}

fn read_deck(deck: &Node, data: &mut Registry) -> Vec<Card> {
    let mut cards = Vec::new();
    for (id, card) in deck.entries() {
        if card.is_table() || card.as_text().is_some() {
            read_spawn(card, data);
            if let Some(wired) = ["guards", "portal", "stairs"].into_iter().find_map(|key| card.peek(key)) {
                wired
                    .key_site
                    .error("a card may be dealt anywhere, so it cannot have this; draw a vault instead");
            }
            cards.push(Card { value: card.to_value(), weight: 1 });
        } else if let weight @ 1.. = card.number(0..=1000) {
            data.lexicon.items.resolve_word(id, card.key_site);
            cards.push(Card { value: id.into(), weight });
        }
    }
    if cards.is_empty() && deck.is_table() {
        deck.entries()
            .last()
            .map_or(deck.key_site, |(_, card)| card.site)
            .error("this deck has no card left; keep one");
    }
    cards
}

impl Catalogue {
    pub fn open(mods: &Mods) -> Result<Arc<Self>, Vec<Diagnostic>> {
        if mods.data.is_empty() && mods.vaults.is_empty() {
            return Ok(BUILT_IN.clone());
        }
        let report = Report::default();
        match Self::with_mods(mods, &report) {
            Some(catalogue) if !report.has_errors() => Ok(Arc::new(catalogue)),
            _ => Err(report.finish().into_iter().filter(Diagnostic::is_error).collect()),
        }
    }

    pub fn with_mods(mods: &Mods, report: &Report) -> Option<Self> {
        Self::read(draft::sample_data(&BUILT_IN.classes[0]), mods, report)
    }

    /// The mods are laid over `files`.
    fn read(mut files: Vec<Source>, mods: &Mods, report: &Report) -> Option<Self> {
        let mut data =
            Registry::load(&[&files[..], &mods.data].concat(), report).filter(|_| !report.has_errors())?;
        files.extend(embedded::tables());
        files.extend_from_slice(&mods.data);
        // Loading has warned of all but these tables, and nothing is to be said twice.
        let own = Report::default();
        let root = merged(&files, &own, &mut |_| true, &mut |_| {})?;
        let mut catalogue = Self::of_tables(&root, &mut data);
        // A vault would blame itself for a theme or a deck that could not be read.
        if !own.has_errors() {
            catalogue.add_vaults(&root, mods, &mut data, report);
        }
        drop(root);
        for error in own.finish().into_iter().filter(Diagnostic::is_error) {
            report.push(error);
        }
        Some(catalogue)
    }

    fn of_tables(root: &Node, data: &mut Registry) -> Self {
        let table = |key| Vec::from_iter(root.peek(key).into_iter().flat_map(Node::entries));
        let mut catalogue = Self::default();
        // This reports ids that cannot be used, and names that are taken.
        for (what, key) in [("class", "classes"), ("theme", "themes")] {
            Names::<u32>::of_table(what, &table(key), data.edition);
        }
        catalogue.classes =
            table("classes").into_iter().map(|(id, node)| Class::read(id, node, data)).collect();
        catalogue
            .classes
            .sort_by_key(|class| TABLES.classes.iter().position(|id| *id == class.id).unwrap_or(usize::MAX));
        catalogue.themes =
            table("themes").into_iter().map(|(id, node)| Theme::read(id, node, data)).collect();
        catalogue.decks =
            table("decks").into_iter().map(|(id, node)| (id.into(), read_deck(node, data))).collect();
        catalogue.relics =
            data.items.iter().filter_map(|def| Some((def.id.clone(), def.relic.clone()?))).collect();
        for (id, node) in table("bosses") {
            data.lexicon.monsters.resolve_word(id, node.key_site);
            let mut fields = node.fields();
            catalogue.bosses.push(Boss {
                id: id.into(),
                levels: read_levels(fields.get("levels")),
                weight: read_weight(&mut fields),
            });
        }
        catalogue
    }

    fn add_vaults(&mut self, root: &Node, mods: &Mods, data: &mut Registry, report: &Report) {
        let sources = embedded::vaults();
        self.vaults =
            sources.iter().chain(&mods.vaults).map(|it| Vault::read(it, self, data, report)).collect();
        for (id, node) in root.peek("vaults").into_iter().flat_map(Node::entries) {
            if self.vaults.iter().all(|vault| vault.id != id) {
                node.key_site.unknown("vault", id, self.vaults.iter().map(|vault| vault.id.as_str()));
            }
            let weight = node.fields().number("weight", 0..=1000);
            for vault in self.vaults.iter_mut().filter(|vault| vault.id == id) {
                vault.weight = weight;
            }
        }
        for (id, node) in entries(root, "bosses") {
            if !self.vaults.iter().any(|vault| vault.is_arena_for(id)) {
                node.key_site.error(&format!("this boss has no arena; draw a vault with `boss = \"{id}\"`"));
            }
        }
    }
}

impl Vault {
    pub fn is_arena_for(&self, boss: &str) -> bool {
        matches!(&self.kind, VaultKind::Arena(own) if own.as_ref().is_none_or(|own| own == boss))
    }
}
