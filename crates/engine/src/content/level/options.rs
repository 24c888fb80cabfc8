//! The TOML part of a level file: `[level]`, `[legend]` and `[start]`. `wiring_reader` reads `[[when]]`.

use super::layout::Layout;
use super::legend::{read_guards, read_spawn};
use super::spawn::Spawn;
use super::start::{Loadout, read_start};
use crate::base::diagnostic::Source;
use crate::base::report::Report;
use crate::content::defs::lexicon::TraitId;
use crate::content::defs::look::{Hue, glyph_of, read_hue};
use crate::content::defs::traits;
use crate::content::edition::Edition;
use crate::content::registry::Registry;
use crate::content::toml::{Node, Site};
use std::collections::BTreeMap;

/// The edition that a lone level asks for. Its errors are reported when it is read in earnest.
pub fn edition_in(level: &Source) -> u32 {
    let ignored = Report::default();
    let root = Node::parse_part(level, &Layout::of(&level.text).toml, &ignored);
    root.peek("level").map_or(1, |table| Edition::of(table).number())
}

#[derive(Default)]
pub struct Options<'a> {
    pub name: String,
    pub intro: String,
    pub hue: Option<Hue>,
    pub traits: Vec<TraitId>,
    pub kills: u32,
    pub kills_place: (usize, usize),
    pub guards: String,
    pub guard_lists: Vec<(String, (usize, usize))>,
    /// An entry that has an error stays known, so that its uses are not reported as well.
    pub legend: BTreeMap<char, (Site<'a>, Option<Spawn>)>,
    /// An error hides some of the legend.
    pub is_legend_broken: bool,
    pub depth: Option<u32>,
    pub loadout: Option<Loadout>,
    pub loadout_place: Option<(usize, usize)>,
}

impl<'a> Options<'a> {
    pub fn read(root: &Node<'a>, data: &mut Registry) -> Self {
        let mut options = Self { kills_place: (1, 1), ..Self::default() };
        let mut tables = root.fields();
        if let Some(mut level) = tables.get("level").map(Node::fields) {
            options.name = level.get("name").map(Node::name).unwrap_or_default();
            options.intro = level.get("intro").map(Node::passage).unwrap_or_default();
            options.hue = read_hue(&mut level);
            options.traits = traits::read_list(&mut level, &data.lexicon);
            if let Some(node) =
                level.get("edition").filter(|node| Edition::read(node) != data.edition.number())
            {
                let cure = format!("write `edition = {}` in a campaign.toml beside it", Edition::read(node));
                node.site.error(&format!(
                    "a campaign's levels all have its edition, which is {}; {cure}",
                    data.edition.number()
                ));
            }
            if let Some(guards) = data.edition.get(&mut level, "guards") {
                options.guards = read_guards(guards);
                options.guard_lists.push((options.guards.clone(), guards.site.place()));
            }
            if let Some(kills) = level.get("kills") {
                options.kills = kills.number(0..=1_000_000);
                options.kills_place = kills.site.place();
            }
        }
        for (key, node) in tables.entries("legend") {
            let spawn = read_spawn(node, data);
            if let Some(Spawn::Fixture { guards: Some(guards), .. }) = &spawn
                && let Some(list) = node.peek("guards")
            {
                options.guard_lists.push((guards.to_string(), list.site.place()));
            }
            if let Some(glyph) = glyph_of(key, node.key_site)
                && data.glyphs.legend_may_use(glyph, node.key_site)
            {
                options.legend.insert(glyph, (node.key_site, spawn));
            }
        }
        options.is_legend_broken = root.site.muted
            || options.legend.values().any(|(_, spawn)| spawn.is_none())
            || root.entries().any(|(key, _)| !matches!(key, "level" | "legend" | "start" | "when"));
        // The rules name cells, so they are read with the map.
        data.edition.get(&mut tables, "when");
        if let Some(start) = tables.get("start") {
            let (depth, loadout) = read_start(start, data);
            options.depth = depth;
            options.loadout = Some(loadout);
            options.loadout_place = Some(start.key_site.place());
        }
        options
    }
}
