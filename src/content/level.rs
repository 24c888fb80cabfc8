//! A level file as a map and the things on it.

use super::defs::lexicon::MonsterId;
use super::defs::look::Hue;
use super::defs::loot::Roll;
use super::level_layout::{Layout, Row};
use super::level_options::Options;
use super::node::Node;
use super::registry::Registry;
use crate::base::diagnostic::{Report, Severity, Source};
use crate::base::grid::Grid;
use crate::base::position::Pos;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use super::level_layout::looks_like_level;

pub const LARGEST_SIDE: usize = 1000;
pub const HERO: char = '@';
pub const CHEST: char = '&';
pub const CORPSE: char = '%';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Past the end of a short row: it blocks, and is drawn blank.
    Beyond,
    WallAcross,
    WallUpright,
    Floor,
    Door,
    Path,
    Stairs,
    /// A tree or a rock in the wilderness.
    Obstacle,
}

impl Tile {
    fn of(glyph: char) -> Option<Self> {
        Some(match glyph {
            '-' => Self::WallAcross,
            '|' => Self::WallUpright,
            '=' | ' ' | '.' => Self::Floor,
            '+' => Self::Door,
            '#' => Self::Path,
            '>' => Self::Stairs,
            _ => return None,
        })
    }

    /// Whether anyone can stand here. Nobody stands on the stairs: they take the hero away at once.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::Path)
    }
}

/// What a character means whatever the data says.
pub fn fixed_meaning(glyph: char) -> Option<&'static str> {
    match glyph {
        HERO => Some("the hero"),
        CHEST => Some("a chest"),
        CORPSE => Some("a corpse"),
        ';' => Some("a comment"),
        _ => Tile::of(glyph).map(|_| "part of the map"),
    }
}

#[derive(Clone, Debug)]
pub enum Spawn {
    Monster(MonsterId),
    Item(Roll),
    Chest(Vec<Roll>),
}

/// The hero that a `[start]` table describes.
#[derive(Clone, Debug)]
pub struct Loadout {
    pub hp: u32,
    pub max_hp: u32,
    pub strength: u32,
    pub xp: u32,
    pub xp_level: u32,
    pub gold: u32,
    pub items: Vec<Roll>,
}

#[derive(Clone, Debug)]
pub struct Level {
    /// Which of the bundle's level files this is.
    pub file: usize,
    pub name: String,
    pub intro: String,
    pub hue: Option<Hue>,
    pub depth: u32,
    /// The stairs open after this many.
    pub kills: u32,
    pub kills_place: (usize, usize),
    pub terrain: Arc<Grid<Tile>>,
    pub start: Pos,
    pub stairs: Vec<Pos>,
    pub loadout: Option<Loadout>,
    placed: Vec<(Pos, char)>,
    legend: BTreeMap<char, Spawn>,
    row_lines: Vec<usize>,
}

/// How deep a level lies.
#[derive(Clone, Copy, Debug)]
pub enum Depth {
    InCampaign(u32),
    /// `[start]` says, or else the number in the file's name.
    Alone,
}

impl Level {
    /// With errors in `report` the result is good only for finding more errors.
    pub fn parse(source: &Source, file: usize, depth: Depth, data: &mut Registry, report: &Report) -> Self {
        let layout = Layout::of(&source.text);
        let options = Options::read(&Node::parse_part(source, &layout.toml, report), data);
        let is_glyph = |c| data.glyphs.contains_key(&c) || options.legend.contains_key(&c);
        let rows = within_limits(layout.rows(is_glyph), source, report);
        let width = rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0);
        let mut level = Self {
            file,
            name: options.name.clone(),
            intro: options.intro.clone(),
            hue: options.hue,
            depth: match depth {
                Depth::InCampaign(depth) => depth,
                Depth::Alone => options.depth.or_else(|| number_in_name(&source.name)).unwrap_or(1),
            },
            kills: options.kills,
            kills_place: options.kills_place,
            terrain: Arc::new(Grid::new(0, 0, Tile::Beyond)),
            start: Pos::default(),
            stairs: Vec::new(),
            loadout: options.loadout.clone(),
            placed: Vec::new(),
            legend: data.glyphs.clone(),
            row_lines: rows.iter().map(|row| row.line).collect(),
        };
        level.legend.extend(options.legend.iter().filter_map(|(&c, (_, spawn))| Some((c, spawn.clone()?))));
        if rows.is_empty() {
            return level;
        }

        let mut terrain = Grid::new(width as i32, rows.len() as i32, Tile::Beyond);
        let mut hero: Option<Pos> = None;
        let mut unused: BTreeSet<char> = options.legend.keys().copied().collect();
        for (y, row) in (0..).zip(rows) {
            let mut previous = ' ';
            for (x, glyph) in (0..).zip(row.text.chars()) {
                let pos = Pos::new(x, y);
                let mut tile = Tile::of(glyph);
                match (tile, glyph, hero) {
                    (Some(Tile::Stairs), ..) => level.stairs.push(pos),
                    (Some(_), ..) => {}
                    (_, HERO, None) => hero = Some(pos),
                    (_, HERO, Some(first)) => {
                        let (line, column) = level.place(first);
                        let message =
                            format!("a second hero, after the one at {line}:{column}; keep one `@`");
                        report.error(source, level.place(pos), &message);
                    }
                    _ if is_glyph(glyph) => {
                        unused.remove(&glyph);
                        level.placed.push((pos, glyph));
                    }
                    _ => {
                        // A run of one slip is one error.
                        if glyph != previous {
                            report.error(source, level.place(pos), &unknown_glyph(glyph, is_glyph));
                        }
                        tile = looks_like_wall(glyph).map(|_| Tile::WallAcross);
                    }
                }
                terrain.set(pos, tile.unwrap_or(Tile::Floor));
                previous = glyph;
            }
        }
        level.terrain = Arc::new(terrain);
        for glyph in unused {
            let message = format!("the legend entry `{glyph}` is unused; put it on the map or remove it");
            options.legend[&glyph].0.say(Severity::Warning, &message);
        }
        if level.stairs.is_empty() {
            report.error(
                source,
                level.place(Pos::default()),
                "the level has no stairs; put a `>` on the map",
            );
        }
        level.start = hero.unwrap_or_else(|| level.classic_start(data, source, report));
        level
    }

    fn classic_start(&self, data: &Registry, source: &Source, report: &Report) -> Pos {
        let start = if self.depth == 1 { data.rules.first_start } else { data.rules.later_start };
        let is_monster = |(pos, spawn): (Pos, &Spawn)| pos == start && matches!(spawn, Spawn::Monster(_));
        let (place, problem) = match self.terrain.get(start) {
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

    /// Monsters, items and chests, in reading order.
    pub fn things(&self) -> impl Iterator<Item = (Pos, &Spawn)> {
        self.placed.iter().filter_map(|(pos, glyph)| Some((*pos, self.legend.get(glyph)?)))
    }

    /// The file's own line and column of a cell.
    pub fn place(&self, pos: Pos) -> (usize, usize) {
        (self.row_lines.get(pos.y as usize).copied().unwrap_or(1), pos.x as usize + 1)
    }
}

/// The rows, or none if there are none or too many.
fn within_limits<'r, 'a>(rows: &'r [Row<'a>], source: &Source, report: &Report) -> &'r [Row<'a>] {
    let limit = "a level is at most 1,000 x 1,000 cells, so split it into several";
    if rows.is_empty() {
        report.error(source, (1, 1), "the file has no map; draw one, such as |@==*==>|");
    } else if let Some(row) = rows.get(LARGEST_SIDE) {
        report.error(source, (row.line, 1), &format!("the map has more than 1000 rows; {limit}"));
    } else if let Some(row) = rows.iter().find(|row| row.text.chars().nth(LARGEST_SIDE).is_some()) {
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
    number.parse().ok().filter(|depth| (1..=super::campaign::MOST_STAGES as u32).contains(depth))
}

fn looks_like_wall(glyph: char) -> Option<char> {
    match glyph {
        '\u{2010}'..='\u{2015}' | '−' | '─' | '━' | '═' | '_' => Some('-'),
        '│' | '┃' | '║' | '¦' | '｜' => Some('|'),
        _ => None,
    }
}

fn unknown_glyph(glyph: char, is_glyph: impl Fn(char) -> bool) -> String {
    let code = u32::from(glyph);
    let capital = glyph.to_ascii_uppercase();
    match (glyph, looks_like_wall(glyph)) {
        ('\t', _) => "a tab inside the map has no one width; replace it with spaces or `=`".into(),
        ('\u{2010}'..='\u{2015}' | '−', _) => format!(
            "`{glyph}` (U+{code:04X}) is a dash that a word processor put in; type plain `-` hyphens in a text editor"
        ),
        ('…', _) => "`…` is what a word processor makes of three dots; type `...` in a text editor".into(),
        (_, Some(wall)) => format!("`{glyph}` (U+{code:04X}) only looks like a wall; use `{wall}`"),
        _ if is_glyph(capital) => {
            format!(
                "unknown glyph `{glyph}`; did you mean the capital `{capital}`? If not, add it to [legend]"
            )
        }
        _ if unicode_width::UnicodeWidthChar::width(glyph).unwrap_or(0) == 0 => {
            format!("an invisible character (U+{code:04X}) is in the map; delete it")
        }
        _ => format!(
            "unknown glyph `{glyph}`; replace it, add it to [legend], or start a comment line with `;`"
        ),
    }
}
