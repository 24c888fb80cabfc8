//! `data/` and `levels/`, compiled in so that the game runs from anywhere.

use super::bundle::{Bundle, PREFIX};
use crate::base::diagnostic::Source;

macro_rules! embedded {
    ($($path:literal),*) => {
        vec![$(Source::new([PREFIX, $path].concat(), include_str!(concat!("../../", $path)))),*]
    };
}

pub fn data() -> Vec<Source> {
    embedded!(
        "data/rules.toml",
        "data/items.toml",
        "data/weapons.toml",
        "data/equipment.toml",
        "data/monsters.toml",
        "data/loot.toml",
        "data/brewing.toml"
    )
}

pub fn campaign() -> Bundle {
    Bundle {
        name: "Brittle".into(),
        data: data(),
        manifest: embedded!("levels/campaign.toml").pop(),
        levels: embedded!(
            "levels/level1.txt",
            "levels/level2.txt",
            "levels/level3.txt",
            "levels/level4.txt",
            "levels/level5.txt"
        ),
        ..Bundle::default()
    }
}
