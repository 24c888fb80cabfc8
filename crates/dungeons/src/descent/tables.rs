//! The numbers in `data/descent/` that a Descent is made by, which no mod changes. Their files explain them.

use super::embedded;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use toml::Table;

const FILES: [&str; 4] = ["levels.toml", "ranks.toml", "offers.toml", "shelves.toml"];

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let read =
        |file| embedded::text(file).unwrap_or("").parse::<Table>().expect("the tests read these tables");
    Table::from_iter(FILES.into_iter().flat_map(read)).try_into().expect("the tests read these tables")
});

/// Each pair of numbers is the least and the most.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub classes: Vec<String>,
    pub ranks: Vec<Rank>,
    pub monsters: [usize; 2],
    pub least_doors: usize,
    pub choices: usize,
    pub prize_spots: [usize; 2],
    pub great_spots: [usize; 2],
    pub locks: String,
    pub great_locks: String,
    pub builds: usize,
    pub core_build: String,
    pub stride: u32,
    pub least_might: u32,
    pub depths: Vec<DepthTable>,
    pub spring: FixtureTemplate,
    pub shrine: FixtureTemplate,
    pub reliquary: FixtureTemplate,
    pub pedlar: FixtureTemplate,
    /// By build.
    pub bonuses: BTreeMap<String, String>,
    pub wilds: Vec<Wild>,
    pub riddles: Vec<Riddle>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rank {
    pub name: String,
    pub rule: String,
    pub(super) adds: String,
    pub(super) champions: usize,
    pub(super) traits: Vec<String>,
    pub(super) data: Option<String>,
    pub(super) slack: u32,
    pub(super) shares: Vec<u32>,
    pub(super) rounds: Vec<usize>,
    pub(super) probe_widths: Vec<usize>,
    pub(super) width: usize,
    pub(super) spare_sips: Vec<u32>,
    pub(super) plain_levels: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DepthTable {
    pub followers: usize,
    pub likely_limit: u32,
    pub might: [u32; 2],
    pub sips: u32,
    pub sip: u32,
    #[serde(default)]
    pub boss: bool,
    pub prizes: Vec<String>,
    pub great_prizes: Vec<String>,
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
    pub patch: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Riddle {
    pub mix: Vec<String>,
    pub text: String,
}
