//! Descent's classes and ranks, as `data/descent/` lists and explains them.

use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ladder {
    classes: Vec<Class>,
    ranks: Vec<Rank>,
}

static LADDER: LazyLock<Ladder> = LazyLock::new(|| {
    let text = concat!(
        include_str!("../../../../data/descent/classes.toml"),
        include_str!("../../../../data/descent/ranks.toml")
    );
    toml::from_str(text).expect("the tests read these tables")
});

/// In the order of the menu.
pub fn classes() -> &'static [Class] {
    &LADDER.classes
}

/// From rank 0.
pub fn ranks() -> &'static [Rank] {
    &LADDER.ranks
}

/// The least and the most.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Limits(pub u32, pub u32);

impl Limits {
    pub fn contain(self, number: usize) -> bool {
        (self.0 as usize..=self.1 as usize).contains(&number)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    pub description: String,
    pub ending: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub name: String,
    pub rule: String,
    pub slack: Limits,
    pub rounds: usize,
    #[serde(default)]
    pub spare_sips: Vec<u32>,
    pub least_sips: Option<u32>,
    #[serde(default)]
    pub followers: usize,
    #[serde(default)]
    pub blessing_hp: u32,
    pub data: Option<String>,
}
