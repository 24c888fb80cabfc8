//! What each character places in a level, unless the level's legend says otherwise.

use super::defs::look::read_glyph;
use super::edition::Edition;
use super::level::spawn::Spawn;
use super::level::tile::{STAIRS_BACK, Tile, fixed_meaning};
use super::toml::{Node, Site};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Glyphs {
    pub spawns: BTreeMap<char, Spawn>,
    /// The name of what each places, for messages.
    owners: BTreeMap<char, String>,
    /// Those that mods brought.
    modded: BTreeSet<char>,
    edition: Edition,
}

impl Glyphs {
    /// Each claim is a `glyph` value, what it would place, and that thing's name.
    pub fn new(mut claims: Vec<(&Node, Spawn, String)>, edition: Edition) -> Self {
        let mut glyphs = Self { edition, ..Self::default() };
        if edition.new_keys {
            glyphs.spawns.insert(STAIRS_BACK, Spawn::Tile(Tile::StairsBack));
        }
        // Built-in glyphs first, so that a clash is reported in the mod that brought it.
        claims.sort_by_key(|(node, ..)| !node.site.is_built_in());
        for (node, spawn, name) in claims {
            let Some(glyph) = read_glyph(node) else { continue };
            if edition.own_meanings_win && !glyphs.modded.contains(&glyph) {
                glyphs.owners.remove(&glyph);
            }
            if glyphs.is_free(glyph, node.site) {
                glyphs.spawns.insert(glyph, spawn);
                glyphs.owners.insert(glyph, name);
                if !node.site.is_built_in() {
                    glyphs.modded.insert(glyph);
                }
            }
        }
        glyphs
    }

    /// A mod cannot know every level's legend, so there the legend wins.
    pub fn legend_may_use(&self, glyph: char, site: Site) -> bool {
        self.edition.own_meanings_win || self.modded.contains(&glyph) || self.is_free(glyph, site)
    }

    /// Reports a glyph that already means something.
    fn is_free(&self, glyph: char, site: Site) -> bool {
        let owner = fixed_meaning(glyph).or(self.owners.get(&glyph).map(String::as_str));
        if let Some(owner) = owner {
            let cure = if self.edition.own_meanings_win {
                "or give it this meaning in a level's [legend]"
            } else {
                "or add `edition = 2`, where a legend may take any glyph"
            };
            site.error(&format!("the glyph `{glyph}` is taken ({owner}); choose another, such as a digit or a small letter, {cure}"));
        }
        owner.is_none()
    }
}
