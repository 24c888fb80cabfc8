//! `data/` and `levels/`, compiled in so that the game runs from anywhere.

use super::bundle::{Bundle, PREFIX, edition_of, is_built_in};
use crate::base::diagnostic::Source;

macro_rules! embedded {
    ($($path:literal),*) => {
        vec![$(Source::new([PREFIX, $path].concat(), include_str!(concat!("../../../../", $path)))),*]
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

/// Puts an edition's own data between the rest of the built-in data and the mods.
pub fn raise(data: &mut Vec<Source>, edition: u32) {
    if edition > edition_of(data) {
        let built_in = data.iter().take_while(|file| is_built_in(file)).count();
        let layer = embedded!(
            "data/second-edition/world.toml",
            "data/second-edition/monsters.toml",
            "data/second-edition/weapons.toml",
            "data/second-edition/wiring.toml"
        );
        data.splice(built_in..built_in, layer);
    }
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
