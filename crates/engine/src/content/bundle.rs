//! The texts that a campaign is made of.

use crate::base::diagnostic::Source;
use crate::base::text::{canonical, printable};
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
    /// It was opened from a pack other than the built-in one, and its medal counts there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<PackPlace>,
}

/// Where in which pack a campaign is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackPlace {
    pub name: String,
    pub author: String,
    pub folder: String,
}

pub fn is_built_in(file: &Source) -> bool {
    file.name.starts_with(PREFIX)
}

pub fn is_second_layer(file: &Source) -> bool {
    file.name.starts_with(SECOND_LAYER)
}

pub(super) fn is_wiring_layer(file: &Source) -> bool {
    file.name.strip_prefix(SECOND_LAYER) == Some("wiring.toml")
}

/// Data is of the second edition when it has that edition's layer.
pub fn edition_of(data: &[Source]) -> u32 {
    if data.iter().any(is_second_layer) { 2 } else { 1 }
}

impl Bundle {
    /// The data, then the manifest, then the levels.
    pub fn files(&self) -> impl Iterator<Item = &Source> {
        self.data.iter().chain(&self.manifest).chain(&self.levels)
    }

    pub fn text_bytes(&self) -> usize {
        let loadout = self.playtest.as_ref().and_then(|playtest| playtest.loadout.as_ref());
        self.files().map(|file| file.text.len()).sum::<usize>() + loadout.map_or(0, String::len)
    }

    /// The first way in which it is not `model`, in words. What its files are called makes no difference.
    pub fn difference_from(&self, model: &Self) -> Option<String> {
        let edition = edition_of(&self.data);
        if edition != edition_of(&model.data) {
            return Some(format!("it is of edition {edition}"));
        }
        let changed_file = first_difference(&self.levels, &model.levels, "level")
            .or_else(|| first_difference(&self.data, &model.data, "data file"))
            .or_else(|| first_difference(self.manifest.as_slice(), model.manifest.as_slice(), "file"));
        if changed_file.is_some() {
            changed_file
        } else if self.alone != model.alone {
            Some("its level was begun in another way".into())
        } else if self.playtest.is_some() {
            Some("it is a playtest that began in mid-game".into())
        } else {
            None
        }
    }

    /// Whether it is `model`, with or without mods laid over it.
    pub fn builds_on(&self, model: &Self) -> bool {
        let mut without_mods = self.clone();
        without_mods.data.truncate(model.data.len());
        without_mods.difference_from(model).is_none()
    }

    /// Whether it is `model`, but perhaps for the built-in data of its edition.
    pub fn has_own_files_of(&self, model: &Self) -> bool {
        let without_built_in_data = |bundle: &Self| {
            let mut bundle = bundle.clone();
            bundle.data.retain(|file| !is_built_in(file));
            bundle
        };
        edition_of(&self.data) == edition_of(&model.data)
            && without_built_in_data(self).difference_from(&without_built_in_data(model)).is_none()
    }

    /// A run is meant to be shared, so it must not tell where its files lay.
    pub fn with_relative_names(mut self) -> Self {
        let sources = self.data.iter_mut().chain(&mut self.levels).chain(&mut self.manifest);
        for source in sources.filter(|source| !is_built_in(source)) {
            source.name = bare_name(source).into();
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

/// `what` is the kind of file, for the message.
fn first_difference(files: &[Source], models: &[Source], what: &str) -> Option<String> {
    let name = |file| printable(bare_name(file));
    for (file, model) in files.iter().zip(models) {
        if !says_the_same(file, model) {
            return Some(format!("its {what} {} has another text", name(file)));
        }
    }
    if let Some(extra) = files.get(models.len()) {
        return Some(format!("it has the extra {what} {}", name(extra)));
    }
    let missing = models.get(files.len())?;
    Some(format!("it lacks the {what} {}", name(missing)))
}

fn bare_name(file: &Source) -> &str {
    file.name.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Whether two texts differ in no more than their line ends, the blanks before them, and how accents are encoded.
fn says_the_same(one: &Source, other: &Source) -> bool {
    let [one, other] = [one, other].map(|source| canonical(&source.text));
    one.trim_end().lines().map(str::trim_end).eq(other.trim_end().lines().map(str::trim_end))
}
