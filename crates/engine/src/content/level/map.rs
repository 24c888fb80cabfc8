//! Reading a level file's map, and what can be wrong with it.

use super::layout::{Layout, MapRow, is_prose};
use super::options::Options;
use super::typos::{looks_like_wall, unknown_glyph};
use super::wiring_reader::WiringReader;
use super::{Depth, HERO, LARGEST_SIDE, Level, STAIRS_BACK, Spawn, Tile};
use crate::base::diagnostic::{Severity, Source};
use crate::base::grid::Grid;
use crate::base::position::Pos;
use crate::base::report::Report;
use crate::base::text::composed;
use crate::content::edition::needs_second;
use crate::content::registry::Registry;
use crate::content::toml::Node;
use std::collections::BTreeSet;
use std::sync::Arc;

impl Level {
    /// With errors in `report` the result is good only for finding more errors.
    pub fn parse(source: &Source, file: usize, depth: Depth, data: &mut Registry, report: &Report) -> Self {
        let layout = Layout::of(&source.text);
        if let Some(row) = layout.stray_settings.first() {
            let message =
                "this setting is under no table; put it below the map, under [level], [legend] or [start]";
            report.error(source, (row.line, 1), message);
        }
        for row in &layout.stray_settings {
            report.note_unparsed(row.text);
        }
        let root = Node::parse_part(source, &layout.toml, report);
        let mut options = Options::read(&root, data);
        let mut wiring = WiringReader::new(&root);
        // A glyph that only marks where something goes needs no entry.
        for (glyph, site) in wiring.markers() {
            if !data.glyphs.spawns.contains_key(&glyph) && Tile::of(glyph).is_none() && glyph != HERO {
                options.legend.entry(glyph).or_insert((site, Some(Spawn::Tile(Tile::Floor))));
            }
        }
        let is_glyph = |c| data.glyphs.spawns.contains_key(&c) || options.legend.contains_key(&c);
        let rows = within_limits(layout.rows(is_glyph), source, report);
        let mut level = Self {
            file,
            name: options.name.clone(),
            intro: options.intro.clone(),
            hue: options.hue,
            traits: options.traits.clone(),
            depth: match depth {
                Depth::InCampaign(depth) => depth,
                Depth::Alone => options.depth.or_else(|| number_in_name(&source.name)).unwrap_or(1),
            },
            kills: options.kills,
            kills_place: options.kills_place,
            guards: options.guards.clone(),
            guard_lists: options.guard_lists.clone(),
            has_stairs_back: false,
            wiring: None,
            tiles: Arc::new(Grid::new(0, 0, Tile::Beyond)),
            start: Pos::default(),
            stairs: Vec::new(),
            loadout: options.loadout.clone(),
            loadout_place: options.loadout_place,
            unread: Vec::new(),
            is_legend_broken: options.is_legend_broken || !layout.stray_settings.is_empty(),
            placed: Vec::new(),
            legend: data.glyphs.spawns.clone(),
            row_lines: rows.iter().map(|row| row.line).collect(),
        };
        for (&glyph, (_, spawn)) in &options.legend {
            if let Some(spawn) = spawn {
                level.legend.insert(glyph, spawn.clone());
            }
        }
        if rows.is_empty() {
            return level;
        }

        wiring.survey(rows, &level.legend, level.is_legend_broken);
        let hero = level.draw(rows, is_glyph, data, source, report);
        for (&glyph, (site, _)) in &options.legend {
            if !rows.iter().any(|row| row.text.contains(glyph)) && !wiring.names(glyph) {
                let message = format!("the legend entry `{glyph}` is unused; put it on the map or remove it");
                site.say(Severity::Warning, &message);
            }
        }
        level.wiring = wiring.finish(&level.guard_lists, data);
        let may_hide_stairs = level.is_legend_broken && source.text.contains("stairs") && report.has_errors();
        if level.stairs.is_empty() && !may_hide_stairs {
            report.error(
                source,
                level.place(Pos::default()),
                "the level has no stairs; put a `>` on the map",
            );
        }
        level.start = hero.unwrap_or_else(|| level.classic_start(data, source, report));
        level
    }

    /// Fills in the tiles and what stands on it. Returns where the hero arrives.
    fn draw(
        &mut self,
        rows: &[MapRow],
        is_glyph: impl Fn(char) -> bool,
        data: &Registry,
        source: &Source,
        report: &Report,
    ) -> Option<Pos> {
        let width = rows.iter().map(|row| composed(row.text).count()).max().unwrap_or(0);
        let mut tiles = Grid::new(width as i32, rows.len() as i32, Tile::Beyond);
        let mut hero = None;
        let mut stairs_back = None;
        // An earlier error may be why a glyph is unknown, so then it is named only once.
        let follows_error = report.has_errors();
        let mut unknown = BTreeSet::new();
        let mut has_room = true;
        let mut error = |place, message: &dyn Fn() -> String| {
            has_room = has_room && report.has_room(Severity::Error, source);
            if has_room {
                report.error(source, place, &message());
            }
        };
        for (y, row) in (0..).zip(rows) {
            let mut previous = ' ';
            let mut is_first_typo = true;
            for (x, glyph) in (0..).zip(composed(row.text)) {
                let pos = Pos::new(x, y);
                let spawn = self.legend.get(&glyph);
                let mut tile = match spawn {
                    None => Tile::of(glyph),
                    Some(&Spawn::Tile(tile)) => Some(tile),
                    Some(spawn) => {
                        self.placed.push((pos, glyph));
                        Some(spawn.tile(data))
                    }
                };
                match (tile, glyph, hero) {
                    (Some(Tile::Stairs), ..) => self.stairs.push(pos),
                    (Some(Tile::StairsBack), ..) => {
                        if stairs_back.is_some() {
                            error(self.place(pos), &|| {
                                "a second stairs back; a level has at most one".into()
                            });
                        }
                        stairs_back = Some(pos);
                    }
                    (Some(_), ..) => {}
                    (_, HERO, None) => hero = Some(pos),
                    (_, HERO, Some(first)) => error(self.place(pos), &|| {
                        let (line, column) = self.place(first);
                        format!("a second hero, after the one at {line}:{column}; keep one `@`")
                    }),
                    // Its legend entry has an error.
                    _ if is_glyph(glyph) => {
                        self.placed.push((pos, glyph));
                        self.unread.push(pos);
                    }
                    _ if is_first_typo && is_prose(row.text, &is_glyph) => {
                        let message = "these words are inside or below the map; start the line with `;`";
                        error(self.place(pos), &|| message.into());
                        break;
                    }
                    _ => {
                        is_first_typo = false;
                        // A run of one wrong glyph is one error.
                        let is_repeat = glyph == previous || follows_error && !unknown.insert(glyph);
                        if !is_repeat && !report.is_in_unparsed(glyph.encode_utf8(&mut [0; 4])) {
                            error(self.place(pos), &|| match glyph {
                                STAIRS_BACK => needs_second("`<`, the stairs back,"),
                                _ => unknown_glyph(glyph, &is_glyph),
                            });
                        }
                        if glyph == ';' {
                            break;
                        }
                        self.unread.push(pos);
                        if looks_like_wall(glyph).is_some() {
                            tile = Some(Tile::WallAcross);
                        }
                    }
                }
                tiles.set(pos, tile.unwrap_or(Tile::Floor));
                previous = glyph;
            }
        }
        // What is picked up in a corridor must not leave a hole in the path.
        for &(pos, _) in &self.placed {
            let touches = |tile| pos.neighbours().iter().any(|&next| tiles.get(next) == Some(tile));
            if tiles.get(pos) == Some(Tile::Floor) && touches(Tile::Path) && !touches(Tile::Floor) {
                tiles.set(pos, Tile::Path);
            }
        }
        self.tiles = Arc::new(tiles);
        self.placed.shrink_to_fit();
        // The data may define any number of glyphs, and a thousand levels must not each keep them all.
        let mut used = BTreeSet::new();
        used.extend(self.placed.iter().map(|&(_, glyph)| glyph));
        self.legend.retain(|glyph, _| used.contains(glyph));
        self.has_stairs_back = stairs_back.is_some();
        if let (Some(hero), Some(_)) = (hero, stairs_back) {
            let message = "this does nothing, as the hero arrives on the stairs back; remove it";
            report.add(Severity::Warning, source, || self.place(hero), message);
        }
        stairs_back.or(hero)
    }

    fn classic_start(&self, data: &Registry, source: &Source, report: &Report) -> Pos {
        let start = if self.depth == 1 { data.rules.first_start } else { data.rules.later_start };
        let is_monster = |(pos, spawn): (Pos, &Spawn)| pos == start && matches!(spawn, Spawn::Monster(_));
        let (place, problem) = match self.tiles.get(start) {
            None | Some(Tile::Beyond) => (Pos::default(), "outside the map"),
            Some(Tile::Stairs) => (start, "on the stairs"),
            Some(tile) if !tile.is_ground() => (start, "inside a wall"),
            Some(_) if self.things().any(is_monster) => (start, "on a monster"),
            Some(_) => return start,
        };
        let message = format!("without an `@` the hero starts at {start}, {problem}; put an `@` on the map");
        report.error(source, self.place(place), &message);
        start
    }
}

/// The rows, or none if there are none or too many.
fn within_limits<'r, 'a>(rows: &'r [MapRow<'a>], source: &Source, report: &Report) -> &'r [MapRow<'a>] {
    let limit = "a level is at most 1,000 x 1,000 cells, so split it into several";
    if rows.is_empty() {
        report.error(source, (1, 1), "the file has no map; draw one such as |@==*==>| above any [table]");
    } else if let Some(row) = rows.get(LARGEST_SIDE) {
        report.error(source, (row.line, 1), &format!("the map has more than 1000 rows; {limit}"));
    } else if let Some(row) = rows.iter().find(|row| composed(row.text).nth(LARGEST_SIDE).is_some()) {
        report.error(
            source,
            (row.line, LARGEST_SIDE + 1),
            &format!("the row has more than 1000 columns; {limit}"),
        );
    } else {
        return rows;
    }
    &[]
}

/// 3 for `level3.txt`.
fn number_in_name(path: &str) -> Option<u32> {
    let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
    let number = name.strip_prefix("level")?.trim_start_matches(['_', '-', ' ']).split('.').next()?;
    number.parse().ok().filter(|depth| (1..=crate::content::bundle::MOST_STAGES as u32).contains(depth))
}
