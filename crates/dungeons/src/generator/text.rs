//! Writes a generated level, and its campaign, as an author would.

use super::layout::Layout;
use super::stock::{Stock, Thing};
use super::tuning::LevelSpec;
use engine::base::position::{Dir, Pos};
use engine::content::bundle::{Bundle, GENERATED};
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::loot::{Pick, Roll};
use engine::content::level::{HERO, Spawn, Tile};
use engine::content::registry::Registry;
use std::collections::BTreeMap;

pub struct Heading<'a> {
    pub name: &'a str,
    pub intro: &'a str,
    pub colour: &'a str,
}

pub fn manifest(bundle: &Bundle, specs: &[LevelSpec], seed: u64) -> String {
    let mut text = format!("{GENERATED} {seed}.\n");
    text += &format!("name = \"{}\"\nstages = [\n", bundle.name);
    for (level, spec) in bundle.levels.iter().zip(specs) {
        text += &format!("  {{ level = \"{}\" }},\n", level.name);
        if let Some(patch) = &spec.then {
            text += &format!("  {{ forage = \"{patch}\" }},\n");
        }
    }
    text + "]\n"
}

pub fn level(layout: &Layout, stock: &Stock, heading: Heading, data: &Registry) -> Option<String> {
    let mut legend = Legend { data, entries: BTreeMap::new() };
    let mut rows = Vec::new();
    for y in 0..layout.ground.height() {
        let mut row = String::new();
        for x in 0..layout.ground.width() {
            let pos = Pos::new(x, y);
            row.push(match stock.things.get(&pos) {
                Some(thing) => legend.glyph(thing)?,
                None => terrain(layout, pos),
            });
        }
        rows.push(row.trim_end().to_owned());
    }
    let Heading { name, intro, colour } = heading;
    let mut text = format!("{}\n\n[level]\nname = \"{name}\"\n", rows.join("\n").trim_matches('\n'));
    text += &format!("intro = \"{intro}\"\ncolour = \"{colour}\"\nkills = {}\n\n[legend]\n", stock.kills);
    text.extend(legend.entries.iter().map(|(glyph, entry)| format!("{glyph} = {entry}\n")));
    Some(text)
}

/// Rock is drawn as wall wherever it touches ground, corners included.
fn terrain(layout: &Layout, pos: Pos) -> char {
    let tile = |pos| layout.ground.get(pos).unwrap_or(Tile::Beyond);
    let is_wall = |pos: Pos| {
        let mut around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| Pos::new(pos.x + dx, pos.y + dy)));
        !tile(pos).is_ground() && around.any(|near| tile(near).is_ground())
    };
    let beside = [Dir::Left, Dir::Right].map(|dir| pos.step(dir));
    let stacked = [Dir::Up, Dir::Down].map(|dir| pos.step(dir));
    let touches = |cells: [Pos; 2]| cells.into_iter().any(|cell| tile(cell).is_ground());
    let is_side =
        || beside.into_iter().any(|cell| tile(cell) == Tile::Floor) && stacked.into_iter().any(is_wall);
    let bars_a_room = || stacked.into_iter().any(|cell| tile(cell) == Tile::Floor);
    match tile(pos) {
        Tile::Floor => '.',
        Tile::Door => '+',
        Tile::Path => '#',
        _ if !is_wall(pos) => ' ',
        _ if touches(beside) && (!touches(stacked) || is_side() && !bars_a_room()) => '|',
        _ => '-',
    }
}

/// Uses the data's own glyph for a thing where there is one, and otherwise gives it a letter.
struct Legend<'a> {
    data: &'a Registry,
    entries: BTreeMap<char, String>,
}

impl Legend<'_> {
    fn glyph(&mut self, thing: &Thing) -> Option<char> {
        let data = self.data;
        let id = |item: ItemId| std::slice::from_ref(&data[item].id);
        match *thing {
            Thing::Hero => Some(HERO),
            Thing::Stairs => Some('>'),
            Thing::Monster(kind) => Some(data[data.lexicon.monsters.find(kind)?].glyph),
            Thing::Coin => self.items(id(data.rules.gold)),
            Thing::Potion => self.items(id(data.rules.quick_potion)),
            Thing::Items(ids) => self.items(ids),
        }
    }

    fn pick(&self, id: &str) -> Option<Pick> {
        let lexicon = &self.data.lexicon;
        lexicon.items.find(id).map(Pick::Item).or_else(|| lexicon.pools.find(id).map(Pick::Pool))
    }

    fn items(&mut self, ids: &[String]) -> Option<char> {
        let row = |alike: &[String]| {
            let key = if let Pick::Pool(_) = self.pick(&alike[0])? { "pool" } else { "item" };
            let count = if alike.len() > 1 { format!(", count = {}", alike.len()) } else { String::new() };
            Some(format!("{{ {key} = \"{}\"{count} }}", alike[0]))
        };
        let rows = ids.chunk_by(|a, b| a == b).map(row).collect::<Option<Vec<_>>>()?.join(", ");
        let [id] = ids else { return self.letter_for(format!("{{ chest = [{rows}] }}"), "chest") };
        let plain = Roll::one(self.pick(id)?);
        let known = self
            .data
            .glyphs
            .spawns
            .iter()
            .find(|(_, spawn)| matches!(spawn, Spawn::Item(roll) if *roll == plain));
        known.map(|(&glyph, _)| glyph).or_else(|| self.letter_for(rows, id))
    }

    /// The entry's letter: one from `word` if any is free.
    fn letter_for(&mut self, entry: String, word: &str) -> Option<char> {
        let fits = |glyph: &char| {
            !self.data.glyphs.spawns.contains_key(glyph)
                && self.entries.get(glyph).is_none_or(|taken| *taken == entry)
        };
        let glyph =
            word.chars().filter(char::is_ascii_lowercase).chain('a'..='z').chain('0'..='9').find(fits)?;
        self.entries.insert(glyph, entry);
        Some(glyph)
    }
}
