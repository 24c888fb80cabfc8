//! What is wrong with mods for Descent, or does nothing in any.

use super::draft::Materials;
use super::order::{Mods, Order};
use super::tables::TABLES;
use super::vault::Vault;
use super::{classes, embedded};
use crate::check::merged::{entries, with_merged};
use crate::check::references::References;
use crate::check::{inheritance, useless};
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::base::report::Report;
use engine::content::layers::{ENTRY_TABLES, is_single};
use engine::content::registry::Registry;
use engine::content::toml::{Node, Site};

/// What loads, but surely not as it was meant, gets the severity `mistake`.
pub fn check_mods(mods: &Mods, mistake: Severity) -> Vec<Diagnostic> {
    let order = Order { seed: 0, class: classes()[0].id.clone(), rank: 0 };
    let files = match Materials::open(&order, mods) {
        Ok(materials) => materials.sample_data(),
        Err(errors) => return errors,
    };
    let report = Report::default();
    if let Some(mut data) = Registry::load(&files, &report) {
        for vault in &mods.vaults {
            if !Vault::read(vault, &mut data, &report).has_a_place() {
                let message = "no Descent has this vault, as no level in its `depths` has a place for its \
                    stairs, its boss or its kinds of monster; widen `depths`";
                let place = || vault.locate(vault.text.rfind("depths").unwrap_or(0));
                report.add(Severity::Warning, vault, place, message);
            }
        }
        useless::examine(&files, &data, mistake, &report);
    }
    inheritance::examine(&files, &mods.data, mistake, &report);
    with_merged(&files, |root| warn_of_unmet(root, mods, &report));
    let mut found = report.finish();
    found.retain(|found| mods.data.iter().chain(&mods.vaults).any(|file| found.is_in(file)));
    found
}

fn warn_of_unmet(root: &Node, mods: &Mods, report: &Report) {
    let is_own = |site: &Site| mods.data.iter().any(|file| file.name == site.source.name);
    let mut met = drawn_from(mods);
    let mut own = Vec::new();
    for (_, node) in root.entries().filter(|(table, _)| is_single(table)) {
        met.add(node);
    }
    for table in ENTRY_TABLES {
        for (id, entry) in entries(root, table) {
            let mut sites = [entry.key_site].into_iter().chain(entry.entries().map(|(_, it)| it.key_site));
            if let Some(site) = sites.find(is_own) {
                // What an unmet entry names needs no finding of its own.
                met.add(entry);
                own.push((table, id, entry, site));
            }
        }
    }
    met.follow(root, &ENTRY_TABLES);
    for (table, id, entry, site) in own {
        if met.has(table, id, entry) {
            continue;
        }
        let first = format!("{id}_1");
        let cure = if entries(root, table).any(|(other, _)| other == first) {
            format!("each level has its own, so change `{first}` to `{id}_{}`", TABLES.depths.len())
        } else {
            "bring it in by a vault's legend or by something that Descent has, or remove it".into()
        };
        let message = format!("no Descent has `{table}.{id}`, so this does nothing; {cure}");
        report.add(Severity::Warning, site.source, || site.place(), &message);
    }
}

/// All that the generator may place or hand out.
fn drawn_from(mods: &Mods) -> References {
    let mut met = References::default();
    for vault in embedded::vaults().iter().chain(&mods.vaults) {
        met.add_level(vault);
    }
    let kits = classes().iter().map(|class| format!("classes/{}.toml", class.id));
    for path in kits.chain(["levels.toml", "offers.toml", "shelves.toml"].map(String::from)) {
        let source = Source::new(&*path, embedded::text(&path).unwrap_or(""));
        met.add(&Node::parse(&source, &Report::default()));
    }
    for theme in &TABLES.themes {
        for monster in "gefcab".chars().filter_map(|glyph| theme.monsters_for(glyph)).flatten() {
            met.insert("monsters", monster);
        }
        met.insert("terrain", &theme.hazard);
        met.insert("terrain", &theme.gap);
    }
    let by_level = ["spring", "shrine", "pedlar"];
    for id in by_level {
        for level in 1..=TABLES.depths.len() {
            met.insert("fixtures", &format!("{id}_{level}"));
        }
    }
    let trades = TABLES.trades.iter().map(String::as_str).filter(|id| !by_level.contains(id));
    for id in trades.chain(["iron_door", "cracked_wall", "bars"]) {
        met.insert("fixtures", id);
    }
    for wild in &TABLES.wilds {
        met.insert("patches", &wild.id);
        for potion in &wild.potions {
            met.insert("recipes", potion);
        }
    }
    met
}
