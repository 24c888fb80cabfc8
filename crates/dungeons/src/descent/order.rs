//! What a Descent is asked for with.

use engine::base::diagnostic::Source;

/// Which Descent is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub seed: u64,
    pub class: String,
    pub rank: u32,
}

/// The files of the mods that take part in generation.
#[derive(Clone, Debug, Default)]
pub struct Mods {
    pub data: Vec<Source>,
    pub vaults: Vec<Source>,
}
