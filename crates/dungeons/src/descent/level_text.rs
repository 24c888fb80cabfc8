//! Writing a furnished level as an ordinary level file.

use super::tables::Theme;
use super::vault::WALL;
use engine::base::grid::Grid;
use engine::base::position::Pos;
use std::fmt::{self, Display};

const SPARE_GLYPHS: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

struct Entry {
    glyph: char,
    value: String,
    /// The room whose bars wait for this monster.
    post: Option<usize>,
}

#[derive(Default)]
pub struct Legend(Vec<Entry>);

impl Legend {
    /// The glyph for a value: `wish`, unless something else has that.
    pub fn glyph(&mut self, wish: char, value: String, post: Option<usize>) -> Option<char> {
        if let Some(known) = self.0.iter().find(|entry| entry.value == value && entry.post == post) {
            return Some(known.glyph);
        }
        let is_free = |glyph: &char| self.0.iter().all(|entry| entry.glyph != *glyph);
        let glyph = if is_free(&wish) { wish } else { SPARE_GLYPHS.chars().find(is_free)? };
        self.0.push(Entry { glyph, value, post });
        Some(glyph)
    }

    pub fn posted_in(&self, room: usize) -> String {
        self.0.iter().filter(|entry| entry.post == Some(room)).map(|entry| entry.glyph).collect()
    }
}

pub struct LevelText<'a> {
    pub theme: &'a Theme,
    pub map: Grid<char>,
    pub legend: Legend,
    pub boss: Option<char>,
    pub vaults: Vec<String>,
}

impl LevelText<'_> {
    /// Whether a cell is a wall that some room can see.
    fn is_face(&self, pos: Pos) -> bool {
        let is_open = |x, y| self.map.get(Pos::new(pos.x + x, pos.y + y)).is_some_and(|glyph| glyph != WALL);
        self.map.get(pos) == Some(WALL) && (-1..=1).any(|x| (-1..=1).any(|y| is_open(x, y)))
    }

    fn glyph(&self, pos: Pos) -> char {
        let [up, down, left, right] = pos.neighbours().map(|next| self.is_face(next));
        match self.map.get(pos).unwrap_or(WALL) {
            WALL if self.theme.rough || !self.is_face(pos) => WALL,
            WALL if (up || down) && !left && !right => '|',
            WALL => '-',
            glyph => glyph,
        }
    }
}

impl Display for LevelText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Theme { name, intro, colour, .. } = self.theme;
        writeln!(f, "; Vaults: {}", self.vaults.join(", "))?;
        let row = |y| (0..self.map.width()).map(|x| self.glyph(Pos::new(x, y))).collect::<String>() + "\n";
        let map: String = (0..self.map.height()).map(row).collect();
        writeln!(f, "{map}\n[level]\nname = \"{name}\"\nintro = \"{intro}\"\ncolour = \"{colour}\"")?;
        if let Some(boss) = self.boss {
            writeln!(f, "guards = \"{boss}\"")?;
        }
        writeln!(f, "\n[legend]")?;
        if map.contains(WALL) {
            writeln!(f, "\"{WALL}\" = {{ tile = \"wall\" }}")?;
        }
        for Entry { glyph, value, .. } in &self.legend.0 {
            writeln!(f, "\"{glyph}\" = {value}")?;
        }
        Ok(())
    }
}
