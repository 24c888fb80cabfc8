//! Reading a vault's file.

use super::{BOSS, GLYPHS, LARGEST_ARENA, Meaning, PLAN, ROLES, ROOM, Variation, Vault, VaultKind, WALL};
use crate::check::merged::{entries, rows};
use crate::check::placed::{built_in_bars, gives_way_freely};
use crate::descent::catalogue::{Catalogue, read_levels, read_weight};
use engine::base::diagnostic::{Severity, Source};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::base::report::Report;
use engine::content::defs::look::glyph_of;
use engine::content::level::{Layout, MapRow, Spawn, Tile, WiringReader, read_spawn};
use engine::content::registry::Registry;
use engine::content::toml::{Fields, Node};
use std::collections::BTreeMap;

/// Each is checked, so there must not be thousands.
const MOST_VARIANTS: usize = 16;

impl Vault {
    /// Whatever is wrong goes into `report`. The `catalogue` has all but its vaults.
    pub fn read(source: &Source, catalogue: &Catalogue, data: &mut Registry, report: &Report) -> Self {
        let layout = Layout::of(&source.text);
        let root = Node::parse_part(source, &layout.toml, report);
        let mut vault = Self {
            id: stem(&source.name).into(),
            name: String::new(),
            kind: VaultKind::Room,
            depths: read_levels(None),
            weight: 1,
            glyphs: Grid::new(ROOM.0, ROOM.1, WALL),
            variations: Vec::new(),
            legend: BTreeMap::new(),
            rules: rows(&root, "when").iter().map(Node::to_value).collect(),
        };
        let mut tables = root.fields();
        tables.get("when");
        if let Some(fields) = tables.need("vault").map(Node::fields) {
            vault.read_heading(fields, catalogue);
        }
        let spawns = vault.read_legend(&mut tables, catalogue, data);
        drop(tables);
        let rows = layout.rows(|_| true);
        if !vault.read_drawing(rows, source, report) {
            return vault;
        }
        let wiring = WiringReader::new(&root);
        for (key, entry) in entries(&root, "legend") {
            if key.chars().all(|glyph| !vault.has(glyph) && !wiring.names(glyph)) {
                let message = format!("the legend entry `{key}` is unused; put it on the map or remove it");
                entry.key_site.say(Severity::Warning, &message);
            }
        }
        for glyphs in vault.each_variant() {
            if let Some((pos, message)) = vault.fault(&glyphs) {
                report.error(source, (rows[pos.y as usize].line, pos.x as usize + 1), &message);
            }
            if report.has_errors() {
                break;
            }
            check_wiring(&root, &glyphs, &spawns, data);
        }
        vault
    }

    fn read_heading(&mut self, mut fields: Fields, catalogue: &Catalogue) {
        self.name = fields.name();
        self.depths = read_levels(fields.get("depths"));
        self.weight = read_weight(&mut fields);
        let mut kinds = Vec::new();
        if let Some(node) = fields.get("theme") {
            let themes = Vec::from_iter(catalogue.themes.iter().map(|it| (it.id.as_str(), &it.id)));
            kinds.push((node, VaultKind::Plan(node.choice("theme", &themes).cloned().unwrap_or_default())));
        }
        if let Some(node) = fields.get("boss") {
            let bosses = Vec::from_iter(catalogue.bosses.iter().map(|it| (it.id.as_str(), &it.id)));
            kinds.push((
                node,
                VaultKind::Arena(Some(node.choice("boss", &bosses).cloned().unwrap_or_default())),
            ));
        }
        if let Some(node) = fields.get("set_piece").filter(|node| node.flag()) {
            kinds.push((node, VaultKind::SetPiece));
        }
        if let Some((second, _)) = kinds.get(1) {
            second.key_site.error("a vault is one thing; keep one of `theme`, `boss` and `set_piece`");
        }
        if let Some((_, kind)) = kinds.into_iter().next() {
            self.kind = kind;
        }
        for (glyphs, list) in fields.entries("vary") {
            let variants: Vec<String> = list.list().iter().filter_map(Node::text).map(String::from).collect();
            let count = glyphs.chars().count();
            if (1..=MOST_VARIANTS).contains(&variants.len())
                && variants.iter().all(|it| it.chars().count() == count)
            {
                self.variations.push(Variation { glyphs: glyphs.into(), variants });
            } else if list.is_list() {
                list.site.error(&format!(
                    "list 1 to {MOST_VARIANTS} variants, each with a glyph in place of each of `{glyphs}`"
                ));
            }
        }
    }

    /// Returns something for each glyph to place, with which the rules can be checked.
    fn read_legend(
        &mut self,
        tables: &mut Fields,
        catalogue: &Catalogue,
        data: &mut Registry,
    ) -> BTreeMap<char, Spawn> {
        let some_monster = Spawn::Monster(Default::default());
        let mut spawns = BTreeMap::from([(BOSS, some_monster.clone()), (WALL, Spawn::Tile(Tile::Wall))]);
        for (key, node) in tables.entries("legend") {
            let mut spawn = some_monster.clone();
            let meaning = if node.peek("like").is_some() {
                let roles: Vec<(String, char)> = ROLES.chars().map(|role| (role.into(), role)).collect();
                let like = node.fields().need("like").and_then(|like| {
                    let role = roles.iter().find(|(text, _)| like.as_text() == Some(text));
                    if role.is_none() {
                        like.site.error(&format!("nothing can be like this; write one of {ROLES}"));
                    }
                    role
                });
                Meaning::Like(like.map_or('g', |&(_, role)| role))
            } else if node.peek("deck").is_some() {
                let decks = Vec::from_iter(catalogue.decks.keys().map(|id| (id.as_str(), id)));
                let deck = node.fields().need("deck").and_then(|deck| deck.choice("deck", &decks));
                Meaning::Deck(deck.cloned().unwrap_or_default())
            } else {
                spawn = read_value(node, data).unwrap_or(spawn);
                Meaning::Value(node.to_value())
            };
            match glyph_of(key, node.key_site) {
                Some(glyph) if self.reserves(glyph) => node
                    .key_site
                    .error(&format!("`{glyph}` has a meaning in every vault; choose a digit instead")),
                Some(glyph) => {
                    self.legend.insert(glyph, meaning);
                    spawns.insert(glyph, spawn);
                }
                None => {}
            }
        }
        spawns
    }

    /// False if it has the wrong size.
    fn read_drawing(&mut self, rows: &[MapRow], source: &Source, report: &Report) -> bool {
        let width = |row: &MapRow| row.text.chars().count() as i32;
        let drawn = (rows.first().map_or(0, width), rows.len() as i32);
        let (size, rule) = match self.kind {
            VaultKind::Plan(_) => (PLAN, format!("a plan is {} columns by {} rows", PLAN.0, PLAN.1)),
            VaultKind::Arena(_) => (
                ((drawn.0 | 1).clamp(3, LARGEST_ARENA.0), (drawn.1 | 1).clamp(3, LARGEST_ARENA.1)),
                format!(
                    "an arena has an odd number of columns up to {}, and of rows up to {}",
                    LARGEST_ARENA.0, LARGEST_ARENA.1
                ),
            ),
            _ => (ROOM, format!("a vault is {} columns by {} rows", ROOM.0, ROOM.1)),
        };
        let misfit = rows.iter().find(|row| width(row) != size.0);
        if drawn.1 != size.1 || misfit.is_some() {
            let line = misfit.or(rows.last()).map_or(1, |row| row.line);
            report.error(source, (line, 1), &format!("{rule}, with its walls; redraw it to that size"));
            return false;
        }
        self.glyphs = Grid::new(size.0, size.1, WALL);
        for (y, row) in (0..).zip(rows) {
            for (x, glyph) in (0..).zip(row.text.chars()) {
                self.glyphs.set(Pos::new(x, y), glyph);
            }
        }
        if self.kind == VaultKind::Room && self.has(BOSS) {
            self.kind = VaultKind::Arena(None);
        } else if self.kind == VaultKind::Room && self.has('>') {
            self.kind = VaultKind::Stairs;
        }
        true
    }

    pub(super) fn reserves(&self, glyph: char) -> bool {
        let is_slot = [super::SET_PIECE_SLOT, super::ROOM_SLOT].contains(&glyph);
        GLYPHS.contains(glyph) || is_slot && matches!(self.kind, VaultKind::Plan(_))
    }

    /// Drawings among which every variant of every variation occurs.
    fn each_variant(&self) -> impl Iterator<Item = Grid<char>> {
        let most = self.variations.iter().map(|variation| variation.variants.len()).max().unwrap_or(1);
        (0..most).map(|nth| self.varied(|index| nth % self.variations[index].variants.len()))
    }
}

fn read_value(node: &Node, data: &mut Registry) -> Option<Spawn> {
    let spawn = read_spawn(node, data);
    if let Some(Spawn::Fixture { def, guards: None }) = spawn
        && Some(def) == built_in_bars(data)
        && gives_way_freely(&data[def])
    {
        node.key_site
            .say(Severity::Warning, "these bars wait for nobody, so a touch opens them; draw `=` instead");
    }
    if let Some(stairs) = node.peek("stairs") {
        stairs.key_site.error("a vault's legend cannot have this; draw `>` for stairs");
    }
    spawn
}

/// Reads the rules, the portals and the lists of guards as a level would, which knows only the vault's own glyphs.
fn check_wiring(root: &Node, glyphs: &Grid<char>, spawns: &BTreeMap<char, Spawn>, data: &mut Registry) {
    let row = |y| String::from_iter((0..glyphs.width()).filter_map(|x| glyphs.get(Pos::new(x, y))));
    let texts: Vec<String> = (0..glyphs.height()).map(row).collect();
    let is_own = |glyph: char| spawns.contains_key(&glyph) && glyph != WALL;
    let mut wiring = WiringReader::new(root);
    wiring.survey(&Vec::from_iter(texts.iter().map(|text| MapRow { line: 1, text })), spawns, false);
    wiring.finish(&[], data);
    let check = |key: &str, node: &Node| {
        let is_plain = |glyph| key == "as" && [WALL, super::FLOOR].contains(&glyph);
        let text = node.as_text().filter(|_| super::GLYPH_KEYS.contains(&key)).unwrap_or("");
        if let Some(glyph) = text.chars().find(|&it| !is_own(it) && !is_plain(it) && !it.is_whitespace()) {
            node.site.error(&format!(
                "here a vault may name only `b` and the glyphs of its [legend]; give `{glyph}` an entry such as {{ like = \"g\" }}"
            ));
        }
    };
    let actions = rows(root, "when").iter().flat_map(|rule| rows(rule, "do"));
    for table in entries(root, "legend").map(|(_, entry)| entry).chain(rows(root, "when")).chain(actions) {
        if table.is_table() {
            for (key, node) in table.entries() {
                check(key, node);
            }
        }
    }
}

/// A file's name without its folders and its extension.
fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
