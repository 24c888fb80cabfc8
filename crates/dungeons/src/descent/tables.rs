//! The tables in `data/descent/` that a Descent is drawn from. Their files explain them.

use super::embedded;
pub use engine::content::ladder::{Limits, Rank};
use serde::Deserialize;
use solver::beam::Ration;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use toml::{Table, Value};

/// Only the first has keys outside a table, so they can be read as one text.
const FILES: [&str; 4] = ["levels.toml", "themes.toml", "offers.toml", "shelves.toml"];

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    toml::from_str(&FILES.map(|file| embedded::text(file).unwrap_or("")).concat())
        .expect("the tests read these tables")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub monsters: Limits,
    pub least_doors: usize,
    pub prize_spots: Limits,
    pub great_spots: Limits,
    pub choices: usize,
    pub trades: Vec<String>,
    pub bosses: Vec<String>,
    pub dead_ends: String,
    pub beam_width: usize,
    pub squeeze_from: Vec<usize>,
    pub prizes: BTreeMap<String, Vec<Value>>,
    pub depths: Vec<DepthTable>,
    pub themes: Vec<Theme>,
    pub spring: FixtureTemplate,
    pub shrine: FixtureTemplate,
    pub pedlar: FixtureTemplate,
    pub wilds: Vec<Wild>,
    pub riddles: Vec<Riddle>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DepthTable {
    pub rooms: usize,
    pub tolls: String,
    pub shortcut: String,
    pub followers: usize,
    pub sips: Limits,
    pub sip: u32,
    #[serde(default)]
    pub boss: bool,
    pub prizes: Vec<String>,
    pub great_prizes: Vec<String>,
}

/// The least and the most sips that each level's spring may hold.
pub fn sip_limits(rank: &Rank) -> Vec<Ration> {
    let limit =
        |depth: &DepthTable| Ration { free: rank.least_sips.unwrap_or(depth.sips.0), most: depth.sips.1 };
    TABLES.depths.iter().map(limit).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub name: String,
    pub intro: String,
    pub colour: String,
    #[serde(default)]
    pub rough: bool,
    pub depths: Limits,
    pub hazard: String,
    pub gap: String,
    pub guards: Vec<String>,
    pub elites: Vec<String>,
    pub followers: Vec<String>,
    #[serde(default)]
    pub coverers: Vec<String>,
    #[serde(default)]
    pub auras: Vec<String>,
}

impl Theme {
    /// The monsters that a vault's glyph may stand for, if it is a monster's.
    pub fn monsters_for(&self, glyph: char) -> Option<&[String]> {
        Some(match glyph {
            'g' => &self.guards,
            'e' => &self.elites,
            'f' => &self.followers,
            'c' => &self.coverers,
            'a' => &self.auras,
            'b' => &TABLES.bosses,
            _ => return None,
        })
    }
}

/// A fixture that differs from level to level.
#[derive(Deserialize)]
pub struct FixtureTemplate {
    pub names: Vec<String>,
    #[serde(default)]
    pub choices: Vec<Table>,
    #[serde(flatten)]
    pub shared: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wild {
    pub id: String,
    pub after: usize,
    pub plants: u32,
    pub qualities: [String; 4],
    pub ingredients: [String; 6],
    pub potions: Vec<String>,
    pub bonuses: Vec<String>,
    pub patch: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Riddle {
    pub mix: Vec<String>,
    pub text: String,
}
