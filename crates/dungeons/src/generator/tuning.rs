//! The generator's numbers and words. `tuning.toml` explains each field.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub drafts: u32,
    pub strict_drafts: u32,
    pub steps: u64,
    pub realms: Vec<String>,
    pub moods: Vec<Mood>,
    pub styles: Vec<Style>,
    pub levels: Vec<LevelSpec>,
}

impl Tuning {
    pub fn built_in() -> Option<Self> {
        toml::from_str(include_str!("tuning.toml")).ok()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mood {
    pub word: String,
    pub colour: String,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Chambers,
    Cells,
    Keep,
    Caves,
    Nave,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub shape: Shape,
    pub plot_width: i32,
    pub least_height: i32,
    pub loop_percent: usize,
    pub pillar_percent: usize,
    pub names: Vec<String>,
    pub intro: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelSpec {
    pub width: i32,
    pub height: i32,
    pub kills: u32,
    pub coins: usize,
    pub welcome: Vec<String>,
    pub supplies: Vec<String>,
    pub roamers: Vec<Vec<String>>,
    pub keepers: Vec<String>,
    pub vault_count: usize,
    pub vaults: Vec<GuardedPrize>,
    pub then: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardedPrize {
    pub guard: String,
    pub prize: Vec<String>,
}
