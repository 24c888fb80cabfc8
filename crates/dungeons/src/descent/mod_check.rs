//! What is wrong with mods for Descent, or does nothing in any.

use super::catalogue::{Card, Catalogue};
use super::draft::sample_data;
use super::order::Mods;
use super::tables::TABLES;
use super::vault::{Vault, VaultKind};
use super::{class, embedded};
use crate::check::merged::{entries, with_merged};
use crate::check::references::References;
use crate::check::{inheritance, useless};
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::base::position::Dir;
use engine::base::report::Report;
use engine::content::layers::{ENTRY_TABLES, is_single};
use engine::content::registry::Registry;
use engine::content::toml::{Node, Site};

/// What loads, but surely not as it was meant, gets the severity `mistake`.
pub fn check_mods(mods: &Mods, mistake: Severity) -> Vec<Diagnostic> {
    let report = Report::default();
    let catalogue = Catalogue::with_mods(mods, &report);
    let Some(catalogue) = catalogue.filter(|_| !report.has_errors()) else {
        return report.finish().into_iter().filter(Diagnostic::is_error).collect();
    };
    for (vault, source) in catalogue.vaults.iter().rev().zip(mods.vaults.iter().rev()) {
        if let Some(message) = why_it_has_no_place(vault, &catalogue) {
            let place = || source.locate(source.text.rfind("depths").unwrap_or(0));
            report.add(Severity::Warning, source, place, &format!("no Descent has this vault, as {message}"));
        }
    }
    let files = [sample_data(&catalogue.classes[0]), embedded::tables(), mods.data.clone()].concat();
    if let Some(data) = Registry::load(&files, &Report::default()) {
        useless::examine(&files, &data, mistake, &report);
    }
    inheritance::examine(&files, &mods.data, mistake, &report);
    with_merged(&files, |root| warn_of_unmet(root, &catalogue, mods, &report));
    let mut found = report.finish();
    found.retain(|found| mods.data.iter().chain(&mods.vaults).any(|file| found.is_in(file)));
    found
}

fn why_it_has_no_place(vault: &Vault, catalogue: &Catalogue) -> Option<&'static str> {
    let is_entered_from_the_side = !matches!(vault.kind, VaultKind::Plan(_) | VaultKind::Room);
    if is_entered_from_the_side && vault.mirrorings(&[Dir::Left]).is_empty() {
        return Some("such a room is entered from the side; put a `+` in its left or right wall");
    }
    for (level, depth) in (1..).zip(&TABLES.depths) {
        let mut bosses = catalogue.bosses.iter().filter(|boss| boss.levels.contains(level));
        let has_its_end = match vault.kind {
            VaultKind::Arena(_) => depth.boss && bosses.any(|boss| vault.is_arena_for(&boss.id)),
            VaultKind::Stairs => !depth.boss,
            VaultKind::Plan(_) | VaultKind::SetPiece | VaultKind::Room => true,
        };
        for theme in catalogue.themes.iter().filter(|theme| theme.levels.contains(level)) {
            let is_for_another = matches!(&vault.kind, VaultKind::Plan(own) if *own != theme.id);
            if has_its_end && !is_for_another && vault.suits(level, theme) {
                return None;
            }
        }
    }
    Some(
        "no level in its `depths` has a place for its stairs, its boss or its kinds of monster; widen `depths`",
    )
}

fn warn_of_unmet(root: &Node, catalogue: &Catalogue, mods: &Mods, report: &Report) {
    let is_own = |site: &Site| mods.data.iter().any(|file| file.name == site.source.name);
    let mut met = drawn_from(catalogue, mods);
    let mut own = Vec::new();
    for (_, node) in root.entries().filter(|(table, _)| is_single(table) || *table == "classes") {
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
        let last = format!("{id}_{}", TABLES.depths.len());
        let cure = if entries(root, table).any(|(other, _)| other == last) {
            format!("each level has its own, so change `{id}_1` to `{last}`")
        } else {
            "bring it in by a theme, a deck, a vault's legend or something that Descent has, or remove it"
                .into()
        };
        let message = format!("no Descent has `{table}.{id}`, so this does nothing; {cure}");
        report.add(Severity::Warning, site.source, || site.place(), &message);
    }
}

/// All that the generator may place or hand out.
fn drawn_from(catalogue: &Catalogue, mods: &Mods) -> References {
    let mut met = References::default();
    for vault in embedded::vaults().iter().chain(&mods.vaults) {
        met.add_level(vault);
    }
    for path in ["ranks.toml", "offers.toml", "shelves.toml"] {
        met.add(&Node::parse(&Source::new(path, embedded::text(path).unwrap_or("")), &Report::default()));
    }
    met.insert("traits", class::RULE);
    met.insert("items", class::ABILITY);
    for theme in &catalogue.themes {
        for monster in "gefca".chars().flat_map(|role| theme.monsters_for(role)) {
            met.insert("monsters", monster);
        }
        met.insert("terrain", &theme.hazard);
        met.insert("terrain", &theme.gap);
        met.insert("traits", theme.rule.as_deref().unwrap_or_default());
    }
    for boss in &catalogue.bosses {
        met.insert("monsters", &boss.id);
    }
    for id in catalogue.relics.keys() {
        met.insert("relics", id);
    }
    for Card { value, .. } in catalogue.decks.values().flatten() {
        let card = Source::new("", format!("card = {value}"));
        // That card stands for a level's own pedlar.
        if value.get("fixture").and_then(toml::Value::as_str) != Some("pedlar") {
            met.add(&Node::parse(&card, &Report::default()));
        }
    }
    for id in ["spring", "shrine", "pedlar", "reliquary"] {
        for level in 1..=TABLES.depths.len() {
            met.insert("fixtures", &format!("{id}_{level}"));
        }
    }
    for id in ["iron_door", "cracked_wall", "bars"] {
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
