//! A vault: one drawn room, whose glyphs say what kind of thing stands where.

use super::tables::{Limits, TABLES, Theme};
use crate::check::merged::entries;
use crate::check::placed::{built_in_bars, gives_way_freely};
use engine::base::diagnostic::{Severity, Source};
use engine::base::grid::{Flood, Grid};
use engine::base::position::{Dir, Pos};
use engine::base::report::Report;
use engine::content::defs::look::glyph_of;
use engine::content::level::{Layout, Spawn, read_spawn};
use engine::content::registry::Registry;
use engine::content::toml::Node;
use std::collections::BTreeMap;

pub const WIDTH: i32 = 13;
pub const HEIGHT: i32 = 7;
pub const WALL: char = '#';
pub const FLOOR: char = '.';
pub const PORT: char = '+';
const GLYPHS: &str = "#.+@>SUTgefcab*$DX=:~";
/// What a hero without keys and weapons gets past.
const PASSABLE: &str = ".+@gefcab*$=:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VaultKind {
    Start,
    Boss,
    Stairs,
    Shrine,
    Trade,
    Hoard,
}

/// The first of these glyphs that a vault has gives its kind.
const MARKS: [(char, VaultKind); 5] = [
    ('@', VaultKind::Start),
    ('b', VaultKind::Boss),
    ('>', VaultKind::Stairs),
    ('U', VaultKind::Shrine),
    ('T', VaultKind::Trade),
];

#[derive(Clone)]
pub struct Vault {
    pub name: String,
    pub kind: VaultKind,
    pub depths: Limits,
    pub glyphs: Grid<char>,
    /// Its own glyphs, each with the text of its legend value.
    pub legend: BTreeMap<char, String>,
}

pub fn is_vault(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with("[vault]"))
}

/// The middle of the wall on one side.
pub fn port(side: Dir) -> Pos {
    match side {
        Dir::Up => Pos::new(WIDTH / 2, 0),
        Dir::Down => Pos::new(WIDTH / 2, HEIGHT - 1),
        Dir::Left => Pos::new(0, HEIGHT / 2),
        Dir::Right => Pos::new(WIDTH - 1, HEIGHT / 2),
    }
}

impl Vault {
    /// Whatever is wrong goes into `report`.
    pub fn read(source: &Source, data: &mut Registry, report: &Report) -> Self {
        let layout = Layout::of(&source.text);
        let glyphs = Grid::new(WIDTH, HEIGHT, WALL);
        let mut vault = Self {
            name: String::new(),
            kind: VaultKind::Hoard,
            depths: Limits(1, 5),
            glyphs,
            legend: BTreeMap::new(),
        };
        let root = Node::parse_part(source, &layout.toml, report);
        vault.read_tables(&root, &layout.toml, data);
        let rows = layout.rows(|_| true);
        for (glyph, entry) in entries(&root, "legend") {
            if !rows.iter().any(|row| row.text.contains(glyph)) {
                let message = format!("the legend entry `{glyph}` is unused; put it on the map or remove it");
                entry.key_site.say(Severity::Warning, &message);
            }
        }
        let misfit = rows.iter().find(|row| row.text.chars().count() != WIDTH as usize);
        if rows.len() != HEIGHT as usize || misfit.is_some() {
            let message = format!(
                "a vault is {WIDTH} columns by {HEIGHT} rows, with its walls; redraw it to that size"
            );
            report.error(source, (misfit.or(rows.last()).map_or(1, |row| row.line), 1), &message);
            return vault;
        }
        for (y, row) in (0..).zip(rows) {
            for (x, glyph) in (0..).zip(row.text.chars()) {
                vault.glyphs.set(Pos::new(x, y), glyph);
            }
        }
        if let Some((_, kind)) = MARKS.into_iter().find(|&(mark, _)| vault.has(mark)) {
            vault.kind = kind;
        }
        if let Some((pos, message)) = vault.fault() {
            report.error(source, (rows[pos.y as usize].line, pos.x as usize + 1), &message);
        }
        vault
    }

    fn read_tables(&mut self, root: &Node, text: &str, data: &mut Registry) {
        let mut tables = root.fields();
        if let Some(mut fields) = tables.need("vault").map(Node::fields) {
            self.name = fields.name();
            if let Some(span) = fields.get("depths").map(|node| node.span(1..=self.depths.1)) {
                self.depths = Limits(span.low, span.high);
            }
        }
        let values: toml::Table = text.parse().unwrap_or_default();
        for (key, node) in tables.entries("legend") {
            if let Some(Spawn::Fixture { def, guards: None }) = read_spawn(node, data)
                && Some(def) == built_in_bars(data)
                && gives_way_freely(&data[def])
            {
                let message = "these bars wait for nobody, so a touch opens them; draw `=` instead";
                node.key_site.say(Severity::Warning, message);
            }
            if let Some(barred) = ["guards", "stairs"].into_iter().find_map(|key| node.peek(key)) {
                barred
                    .key_site
                    .error("a vault's legend cannot have this; draw `=` for bars, and `>` for stairs");
            }
            if let Some(barred) = ["portal", "one_way"].into_iter().find_map(|key| node.peek(key)) {
                barred
                    .key_site
                    .error("a vault is moved and mirrored, so its legend cannot have this; remove it");
            }
            let value = values.get("legend").and_then(|legend| legend.get(key)).map(toml::Value::to_string);
            match glyph_of(key, node.key_site) {
                Some(glyph) if GLYPHS.contains(glyph) => node
                    .key_site
                    .error(&format!("`{glyph}` has a meaning in every vault; choose a digit instead")),
                Some(glyph) => {
                    self.legend.insert(glyph, value.unwrap_or_default());
                }
                None => {}
            }
        }
    }

    fn cells(&self, glyph: char) -> impl Iterator<Item = Pos> {
        self.glyphs.positions().filter(move |&pos| self.glyphs.get(pos) == Some(glyph))
    }

    pub fn has(&self, glyph: char) -> bool {
        self.cells(glyph).next().is_some()
    }

    /// Whether it is meant for this level, and the theme has all of its kinds of monster.
    pub fn suits(&self, level: usize, theme: &Theme) -> bool {
        self.depths.contain(level)
            && "ca".chars().all(|role| !self.has(role) || theme.monsters_for(role) != Some(&[]))
    }

    /// Whether any level of any Descent may have it.
    pub fn has_a_place(&self) -> bool {
        (1..).zip(&TABLES.depths).any(|(level, depth)| {
            let other_end = if depth.boss { VaultKind::Stairs } else { VaultKind::Boss };
            let mut themes = TABLES.themes.iter().filter(|theme| theme.depths.contain(level));
            self.kind != other_end && themes.any(|theme| self.suits(level, theme))
        })
    }

    /// The first thing that is wrong with the drawing, and where.
    fn fault(&self) -> Option<(Pos, String)> {
        let ports = Dir::ALL.map(port);
        for pos in self.glyphs.positions() {
            let glyph = self.glyphs.get(pos)?;
            let is_edge = pos.x % (WIDTH - 1) == 0 || pos.y % (HEIGHT - 1) == 0;
            if !GLYPHS.contains(glyph) && !self.legend.contains_key(&glyph) {
                return Some((
                    pos,
                    format!("`{glyph}` means nothing in a vault; use one of {GLYPHS}, or add it to [legend]"),
                ));
            }
            let is_misplaced = match glyph {
                WALL => false,
                PORT => !ports.contains(&pos),
                _ => is_edge,
            };
            if is_misplaced {
                return Some((
                    pos,
                    "a vault is walled with `#`, and has `+` only in the middle of a side; move this".into(),
                ));
            }
        }
        let needed = match self.kind {
            VaultKind::Start => "@S",
            VaultKind::Boss => "b>",
            VaultKind::Stairs => ">",
            VaultKind::Shrine => "U",
            VaultKind::Trade => "T",
            VaultKind::Hoard => "",
        };
        for glyph in "@Sb>UT".chars() {
            let wanted = usize::from(needed.contains(glyph));
            if self.cells(glyph).count() != wanted {
                let message = "a vault has one `@` and one `S`, or one `b` and one `>`, or one of `>`, `U` and `T`, or none";
                let pos = self.cells(glyph).nth(wanted).unwrap_or_default();
                return Some((
                    pos,
                    format!("{message}; {} a `{glyph}`", if self.has(glyph) { "remove" } else { "add" }),
                ));
            }
        }
        if let Some(bars) = self.cells('=').next()
            && !self.has('g')
            && !self.has('e')
        {
            return Some((
                bars,
                "bars open when the vault's guards are dead, and it has none; add a `g` or an `e`".into(),
            ));
        }
        let Some(first) = self.cells(PORT).next() else {
            return Some((
                port(Dir::Left),
                "the vault has no way in; put a `+` in the middle of a side".into(),
            ));
        };
        let is_open = |_, glyph| PASSABLE.contains(glyph) || self.legend.contains_key(&glyph);
        let flood = Flood::new(&self.glyphs, first, Flood::NO_LIMIT, is_open);
        let is_cut_off = |pos: &Pos| pos.neighbours().iter().all(|&next| flood.distance(next).is_none());
        let cut_off = "+@S>".chars().flat_map(|glyph| self.cells(glyph)).find(is_cut_off)?;
        Some((cut_off, "this cannot be reached from every `+` without a key or a weapon; open a way".into()))
    }

    /// The glyph at `pos` once the vault is mirrored left to right (`across`), top to bottom (`over`), or both.
    pub fn mirrored(&self, across: bool, over: bool, pos: Pos) -> char {
        let pos = Pos::new(
            if across { WIDTH - 1 - pos.x } else { pos.x },
            if over { HEIGHT - 1 - pos.y } else { pos.y },
        );
        self.glyphs.get(pos).unwrap_or(WALL)
    }
}
