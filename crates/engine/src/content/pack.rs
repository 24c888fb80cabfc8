//! A pack: several campaigns that are handed over together, and its `pack.toml`.

use super::builtin;
use super::bundle::{Bundle, PackPlace, edition_of, is_built_in};
use super::campaign::Content;
use super::manifest::name_in;
use super::toml::Node;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{canonical, printable};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

pub const PACK_MANIFEST: &str = "pack.toml";
pub const MOST_CAMPAIGNS: usize = 200;
/// The list of a pack shows its campaigns in columns of so many.
pub const IN_A_SET: usize = 8;

/// What a pack says about itself. The library stores it as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cover {
    pub name: String,
    pub author: String,
    pub description: String,
    /// A heading for each column.
    pub sets: Vec<String>,
}

impl Cover {
    /// With the `campaigns` that it lists, if any. Without a name of its own it has that of its `folder`.
    pub fn read<'n, 'a>(root: &'n Node<'a>, folder: &str) -> (Self, Option<&'n Node<'a>>) {
        let mut fields = root.fields();
        let cover = Self {
            name: fields.get("name").map_or(folder.into(), Node::name),
            author: fields.get("author").map(Node::name).unwrap_or_default(),
            description: fields.prose("description"),
            sets: fields.list("sets").iter().map(Node::name).collect(),
        };
        (cover, fields.get("campaigns"))
    }
}

#[derive(Debug)]
pub struct Pack {
    pub cover: Cover,
    /// There is at least one.
    pub puzzles: Vec<Puzzle>,
    /// Runs name its puzzles by their numbers, and not by their place in a pack.
    pub is_built_in: bool,
}

/// One campaign of a pack.
#[derive(Debug)]
pub struct Puzzle {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub files: PackedCampaign,
    content: OnceLock<Result<Arc<Content>, Vec<Diagnostic>>>,
}

/// A campaign's own files. It is played with the built-in data of the release at hand, as its folder would be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedCampaign {
    pub folder: String,
    pub(super) edition: u32,
    pub(super) own: Bundle,
}

impl PackedCampaign {
    pub fn new(folder: &str, bundle: Bundle) -> Self {
        let edition = edition_of(&bundle.data);
        let mut own = bundle.with_relative_names();
        own.data.retain(|file| !is_built_in(file));
        Self { folder: canonical(folder).into(), edition, own }
    }
}

impl Pack {
    pub fn new(cover: Cover, mut campaigns: Vec<PackedCampaign>) -> Self {
        let tidy = |text: &String| printable(&canonical(text));
        let Cover { name, author, description, sets } = &cover;
        let cover = Cover {
            name: tidy(name),
            author: tidy(author),
            description: tidy(description),
            sets: sets.iter().map(tidy).collect(),
        };
        for campaign in &mut campaigns {
            let folder = campaign.folder.clone();
            campaign.own.pack =
                Some(PackPlace { name: cover.name.clone(), author: cover.author.clone(), folder });
        }
        Self { cover, puzzles: Puzzle::numbered(campaigns), is_built_in: false }
    }

    pub(super) fn built_in(cover: Cover, campaigns: Vec<PackedCampaign>) -> Self {
        Self { cover, puzzles: Puzzle::numbered(campaigns), is_built_in: true }
    }

    /// A campaign that is handed over by itself is a pack of one.
    pub fn of_one(bundle: Bundle, content: &Content) -> Self {
        let about = &content.about;
        let cover = Cover { name: content.name.clone(), author: about.author.clone(), ..Cover::default() };
        Self::new(cover, vec![PackedCampaign::new("", bundle)])
    }

    pub fn numbered(&self, number: usize) -> Option<&Puzzle> {
        self.puzzles.get(number.checked_sub(1)?)
    }

    /// Whether the two are versions of one pack.
    pub fn is_version_of(&self, other: &Self) -> bool {
        (&self.cover.name, &self.cover.author) == (&other.cover.name, &other.cover.author)
    }

    /// The puzzle that a campaign of this name was, in any version. One that has been renamed is known by its folder.
    pub fn heir_of(&self, name: &str, place: &PackPlace) -> Option<&Puzzle> {
        if (&place.name, &place.author) != (&self.cover.name, &self.cover.author) {
            return None;
        }
        let namesakes = || self.puzzles.iter().filter(|puzzle| puzzle.name == name);
        let is_in_its_folder = |puzzle: &&Puzzle| puzzle.files.folder == place.folder;
        namesakes()
            .find(is_in_its_folder)
            .or_else(|| namesakes().next())
            .or_else(|| self.puzzles.iter().find(is_in_its_folder))
    }
}

impl Puzzle {
    fn numbered(campaigns: Vec<PackedCampaign>) -> Vec<Self> {
        let puzzle = |(files, number): (PackedCampaign, usize)| {
            let name = files.own.manifest.as_ref().and_then(name_in);
            let name = name.unwrap_or_else(|| printable(&canonical(&files.own.name)));
            Self { number, name, files, content: OnceLock::new() }
        };
        campaigns.into_iter().zip(1..).map(puzzle).collect()
    }

    pub fn bundle(&self) -> Bundle {
        let mut bundle = self.files.own.clone();
        bundle.data.splice(..0, builtin::data());
        builtin::raise(&mut bundle.data, self.files.edition);
        bundle
    }

    pub fn load(&self) -> Result<&Arc<Content>, &[Diagnostic]> {
        self.content
            .get_or_init(|| Content::load(&self.bundle()).map(Arc::new))
            .as_ref()
            .map_err(Vec::as_slice)
    }
}
