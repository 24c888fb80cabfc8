//! What one entry of a level's `[legend]` places.

use super::spawn::Spawn;
use super::tile::Tile;
use crate::content::defs::fixture::FixtureDef;
use crate::content::defs::lexicon::{FixtureId, TerrainId};
use crate::content::defs::loot::Roll;
use crate::content::defs::terrain::DIRECTIONS;
use crate::content::registry::Registry;
use crate::content::toml::Node;

const FIRST_KINDS: [&str; 5] = ["item", "weapon", "pool", "monster", "chest"];
const SECOND_KINDS: [&str; 7] = ["fixture", "terrain", "stairs", "tile", "one_way", "portal", "sign"];
const STAIRS: [(&str, Tile); 2] = [("up", Tile::StairsBack), ("down", Tile::Stairs)];
const TILES: [(&str, Tile); 2] = [("wall", Tile::Wall), ("floor", Tile::Floor)];

/// The glyphs of a `guards` value.
pub fn read_guards(node: &Node) -> String {
    let guards: String = node.text().unwrap_or("?").chars().filter(|glyph| !glyph.is_whitespace()).collect();
    if guards.is_empty() {
        node.site.error("this names no guard; list their glyphs, such as \"xy\"");
    }
    guards
}

fn read_second_kind(kind: &'static str, node: &Node, data: &mut Registry) -> Option<Spawn> {
    let mut fields = node.fields();
    let guards = if kind == "fixture" { fields.get("guards") } else { None };
    let value = data.edition.get(&mut fields, kind)?;
    // Edition 1 has none of these things, so the name would be a second error.
    if !data.edition.new_keys {
        return None;
    }
    match kind {
        "fixture" => {
            let guards = guards.map(|node| read_guards(node).into());
            data.lexicon.fixtures.resolve(value).map(|def| Spawn::Fixture { def, guards })
        }
        "terrain" => data.lexicon.terrain.resolve(value).map(Spawn::Terrain),
        "stairs" => value.choice("kind of stairs", &STAIRS).map(Spawn::Tile),
        "one_way" => {
            let dir = value.choice("direction", &DIRECTIONS)?;
            let id = format!("one_way_{dir:?}").to_lowercase();
            data.lexicon.terrain.resolve_word(&id, value.site).map(Spawn::Terrain)
        }
        "portal" => {
            // Where it leads is filled in once the map is read.
            let model = data.lexicon.terrain.resolve_word("portal", value.site)?;
            data.terrain.push(data[model].clone());
            Some(Spawn::Terrain(TerrainId(data.terrain.len() as u32 - 1)))
        }
        "sign" => {
            let model = data.lexicon.fixtures.resolve_word("sign", value.site)?;
            data.fixtures.push(FixtureDef { text: value.speech(), ..data[model].clone() });
            Some(Spawn::Fixture { def: FixtureId(data.fixtures.len() as u32 - 1), guards: None })
        }
        _ => value.choice("tile", &TILES).map(Spawn::Tile),
    }
}

pub fn read_spawn(node: &Node, data: &mut Registry) -> Option<Spawn> {
    if let Some(kind) = SECOND_KINDS.into_iter().find(|kind| node.peek(kind).is_some()) {
        return read_second_kind(kind, node, data);
    }
    if node.peek("monster").is_some() {
        return data.lexicon.monsters.resolve(node.fields().need("monster")?).map(Spawn::Monster);
    }
    if node.peek("chest").is_some() {
        let mut fields = node.fields();
        let chest = fields.need("chest")?;
        if chest.is_list() {
            return Some(Spawn::Chest(read_items(chest.list(), data)));
        }
        let loot = data.lexicon.loot.resolve(chest)?;
        return Some(Spawn::Chest(data[loot].drops.clone()));
    }
    if node.is_table() && ["item", "weapon", "pool"].iter().all(|key| node.peek(key).is_none()) {
        let mut kinds = FIRST_KINDS.to_vec();
        if data.edition.new_keys {
            kinds.extend(SECOND_KINDS);
        }
        match node.entries().find(|(key, _)| crate::base::text::nearest(key, kinds.clone()).is_some()) {
            Some((key, typo)) => typo.key_site.unknown("key", key, kinds.into_iter()),
            None => node.site.error(&format!("this places nothing; give one of: {}", kinds.join(", "))),
        }
        return None;
    }
    if let Some(id) = node.as_text().filter(|id| data.lexicon.items.find(id).is_none()) {
        let lexicon = &data.lexicon;
        let tables = [
            ("monster", lexicon.monsters.find(id).is_some()),
            ("fixture", lexicon.fixtures.find(id).is_some()),
            ("terrain", lexicon.terrain.find(id).is_some()),
        ];
        if let Some((kind, _)) = tables.into_iter().find(|&(_, has_id)| has_id) {
            node.site.error(&format!("`{id}` is a {kind}, not an item; write {{ {kind} = \"{id}\" }}"));
            return None;
        }
    }
    read_items(std::slice::from_ref(node), data).pop().map(Spawn::Item)
}

pub fn read_items(rows: &[Node], data: &mut Registry) -> Vec<Roll> {
    // A weapon that comes with its own damage may have any name; otherwise an unknown one is a typo.
    for name in rows.iter().filter(|row| row.peek("damage").is_some()).filter_map(|row| row.peek("weapon")) {
        if let Some(text) = name.as_text().filter(|text| data.lexicon.items.find(text).is_none()) {
            let named_by_level = data.add_named_weapon(&name.name());
            data.lexicon.items.alias(text, named_by_level);
        }
    }
    Roll::read_all(rows, &data.lexicon, &data.items)
}
