//! Writing a furnished level as an ordinary level file.

use super::draft::LevelNeeds;
use super::offers::table_text;
use super::vault::WALL;
use engine::base::grid::Grid;
use engine::base::position::Pos;
use std::fmt::{self, Display};
use toml::{Table, Value};

const SPARE_GLYPHS: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0!?^*$_=/(){}";

/// Who needs a glyph to itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Anyone,
    /// The bars of this piece wait for it.
    Bars(usize),
    /// This piece has it under that glyph, which its rules may name.
    Vault(usize, char),
}

struct Entry {
    glyph: char,
    value: Value,
    owner: Owner,
}

#[derive(Default)]
pub struct Legend(Vec<Entry>);

/// A glyph that helps a reader of the file: a capital for a monster, and else a small letter.
fn initial(value: &Value) -> Option<char> {
    let id =
        ["monster", "fixture", "terrain", "item"].into_iter().find_map(|key| value.get(key)).unwrap_or(value);
    let letter = id.as_str()?.chars().find(char::is_ascii_alphabetic)?;
    Some(match id.as_str()? {
        _ if value.get("monster").is_some() => letter.to_ascii_uppercase(),
        _ if value.get("terrain").is_some() => ':',
        "iron_door" => '+',
        "cracked_wall" => '%',
        _ => letter,
    })
}

impl Legend {
    pub fn glyph(&mut self, value: Value, owner: Owner) -> Option<char> {
        if let Some(known) = self.0.iter().find(|entry| entry.value == value && entry.owner == owner) {
            return Some(known.glyph);
        }
        let mut choices =
            initial(&value).into_iter().chain(value.get("terrain").map(|_| '~')).chain(SPARE_GLYPHS.chars());
        let glyph = choices.find(|glyph| self.0.iter().all(|entry| entry.glyph != *glyph))?;
        self.0.push(Entry { glyph, value, owner });
        Some(glyph)
    }

    pub fn glyphs_of(&self, owner: Owner) -> String {
        self.0.iter().filter(|entry| entry.owner == owner).map(|entry| entry.glyph).collect()
    }

    pub fn value_mut(&mut self, glyph: char) -> Option<&mut Value> {
        self.0.iter_mut().find(|entry| entry.glyph == glyph).map(|entry| &mut entry.value)
    }
}

pub struct LevelText<'a> {
    pub needs: &'a LevelNeeds<'a>,
    pub map: Grid<char>,
    pub legend: Legend,
    pub rules: Vec<Value>,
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
            WALL if self.needs.theme.rough || !self.is_face(pos) => WALL,
            WALL if (up || down) && !left && !right => '|',
            WALL => '-',
            glyph => glyph,
        }
    }

    fn heading(&self) -> Table {
        let theme = self.needs.theme;
        let mut heading = Table::from_iter([
            ("name".into(), theme.name.as_str().into()),
            ("intro".into(), theme.intro.as_str().into()),
        ]);
        heading.extend(theme.colour.as_deref().map(|colour| ("colour".into(), colour.into())));
        heading.extend(self.boss.map(|boss| ("guards".into(), boss.to_string().into())));
        let traits = self.needs.traits();
        if !traits.is_empty() {
            heading.insert("traits".into(), traits.into());
        }
        heading
    }
}

impl Display for LevelText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "; Vaults: {}", self.vaults.join(", "))?;
        let row = |y| (0..self.map.width()).map(|x| self.glyph(Pos::new(x, y))).collect::<String>() + "\n";
        let map: String = (0..self.map.height()).map(row).collect();
        writeln!(f, "{map}{}\n[legend]", table_text("level", &self.heading()))?;
        writeln!(f, "\"{WALL}\" = {{ tile = \"wall\" }}")?;
        for Entry { glyph, value, .. } in &self.legend.0 {
            writeln!(f, "\"{glyph}\" = {value}")?;
        }
        for rule in self.rules.iter().filter_map(Value::as_table) {
            write!(f, "{}", table_text("[when]", rule))?;
        }
        Ok(())
    }
}
