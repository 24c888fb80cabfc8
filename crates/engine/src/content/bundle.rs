//! The texts that a campaign is made of.

use crate::base::diagnostic::Source;
use crate::base::text::printable;
use serde::{Deserialize, Serialize};

/// How the names of built-in files begin in messages.
pub const PREFIX: &str = "built-in/";
/// How the names of the second edition's built-in files begin.
const SECOND_LAYER: &str = "built-in/data/second-edition/";
pub const MOST_STAGES: usize = 1000;
/// How the manifest of a random campaign begins.
pub const GENERATED: &str = "# Generated, and won by the solver, with --seed";
pub const MANIFEST: &str = "campaign.toml";

/// All the text that a run is started with. Saves store it as it is, so its fields are part of their format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    /// Used when the manifest gives no name.
    pub name: String,
    /// The built-in data, then each mod's files.
    pub data: Vec<Source>,
    pub manifest: Option<Source>,
    /// One for each level stage, in the order of play.
    pub levels: Vec<Source>,
    /// A level file played by itself, so that its `[start]` counts.
    pub alone: bool,
    pub playtest: Option<Playtest>,
}

pub fn is_second_layer(file: &Source) -> bool {
    file.name.starts_with(SECOND_LAYER)
}

/// Data is of the second edition when it has that edition's layer.
pub fn edition_of(data: &[Source]) -> u32 {
    if data.iter().any(is_second_layer) { 2 } else { 1 }
}

impl Bundle {
    /// The first way in which it is not `model`, in words. What its files are called makes no difference.
    pub fn difference_from(&self, model: &Self) -> Option<String> {
        let name = |file: &Source| printable(file.name.rsplit(['/', '\\']).next().unwrap_or_default());
        let changed = |own: &[Source], theirs: &[Source], what: &str| {
            let at = (0..own.len().max(theirs.len())).find(|&at| {
                own.get(at).zip(theirs.get(at)).is_none_or(|(own, its)| !says_the_same(own, its))
            })?;
            Some(match (own.get(at), theirs.get(at)) {
                (Some(own), Some(_)) => format!("its {what} {} has another text", name(own)),
                (Some(own), None) => format!("it has the extra {what} {}", name(own)),
                _ => format!("it lacks the {what} {}", name(&theirs[at])),
            })
        };
        let edition = edition_of(&self.data);
        (edition != edition_of(&model.data))
            .then(|| format!("it is of edition {edition}"))
            .or_else(|| changed(&self.levels, &model.levels, "level"))
            .or_else(|| changed(&self.data, &model.data, "data file"))
            .or_else(|| changed(self.manifest.as_slice(), model.manifest.as_slice(), "file"))
            .or_else(|| (self.alone != model.alone).then(|| "its level was begun in another way".into()))
            .or_else(|| self.playtest.as_ref().map(|_| "it is a playtest that began in mid-game".into()))
    }

    /// A run is meant to be shared, so it must not tell where its files lay.
    pub fn with_relative_names(mut self) -> Self {
        let sources = self.data.iter_mut().chain(&mut self.levels).chain(&mut self.manifest);
        for source in sources.filter(|source| !source.name.starts_with(PREFIX)) {
            source.name.drain(..source.name.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        }
        self
    }
}

/// Where a playtest picks up after its files were reloaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Playtest {
    pub stage: usize,
    pub position: [i32; 2],
    /// The body of a `[start]` table: the hero as they entered a later stage.
    pub loadout: Option<String>,
}

/// Whether two texts differ in no more than their line ends and the blanks before them.
fn says_the_same(one: &Source, other: &Source) -> bool {
    one.text.trim_end().lines().map(str::trim_end).eq(other.text.trim_end().lines().map(str::trim_end))
}
