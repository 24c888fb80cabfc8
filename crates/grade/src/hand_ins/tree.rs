//! A download as a tree of names, with what each name says of its owner.

use super::names::{self, Owner};
use super::platforms::{Platform, Stamp};
use crate::judge::Judged;
use crate::roster::Roster;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

/// No student lies deeper, so the tree ends here.
pub const DEEPEST: usize = 16;
/// What a grader keeps beside the hand-ins.
const GRADERS_FILES: [&str; 8] = ["csv", "html", "toml", "json", "yml", "md", "xlsx", "ods"];

/// A file, or a folder, zip or mail with all that is in it.
pub struct Entry<'a> {
    pub name: String,
    /// How many folders, zips and mails lie around it within the path that was given.
    pub depth: usize,
    /// Whom its name stands for, if anybody.
    pub owner: Option<Owner>,
    pub stamp: Option<Stamp>,
    /// Whether a platform, a mail's sender or the roster vouches for the owner.
    pub is_known: bool,
    pub is_container: bool,
    pub inner: Vec<Entry<'a>>,
    pub files: &'a [Judged],
    /// Where those are among all files.
    pub range: Range<usize>,
}

impl<'a> Entry<'a> {
    /// One for each path that was given. `files` are sorted by their places.
    pub fn roots(files: &'a [Judged], roster: Option<&Roster>) -> Vec<Self> {
        Self::all(files, 0, 0, roster)
    }

    fn all(files: &'a [Judged], mut start: usize, depth: usize, roster: Option<&Roster>) -> Vec<Self> {
        let mut entries = Vec::new();
        for files in files.chunk_by(|one, other| one.place.0.get(depth) == other.place.0.get(depth)) {
            if depth < files[0].place.0.len().min(DEEPEST) {
                entries.push(Self::new(files, start, depth, roster));
            }
            start += files.len();
        }
        entries
    }

    fn new(files: &'a [Judged], start: usize, depth: usize, roster: Option<&Roster>) -> Self {
        let part = &files[0].place.0[depth];
        let mut path =
            if depth == 0 { names_upwards(&part.name) } else { vec![part.name.clone()] }.into_iter();
        let name = path.next().unwrap_or_default();
        let in_moodles_folder =
            |name: String| Stamp::of(&name, true).filter(|it| it.platform == Platform::Moodle);
        let stamp = path.find_map(in_moodles_folder).or_else(|| Stamp::of(&name, part.is_folder));
        let is_listed = |owner: &Owner| roster.is_some_and(|roster| roster.knows(owner));
        let owner = match &stamp {
            Some(Stamp { name, id, .. }) => {
                let key = format!("{}\n{}", name, id.as_deref().unwrap_or_default());
                Some(Owner { key, ..Owner::called(name) })
            }
            // Somebody on the roster may be called what nobody else is.
            None => (part.sender.clone())
                .or_else(|| Some(Owner::called(names::stem(&name, part.is_folder))).filter(is_listed))
                .or_else(|| Owner::of(&name, part.is_folder)),
        };
        Self {
            is_known: stamp.is_some() || part.sender.is_some() || owner.as_ref().is_some_and(is_listed),
            is_container: part.is_folder || files.iter().any(|file| file.place.0.len() > depth + 1),
            inner: Self::all(files, start, depth + 1, roster),
            range: start..start + files.len(),
            name,
            depth,
            owner,
            stamp,
            files,
        }
    }

    /// For a path that was given and names nobody: the owner of the nearest folder around it that has one.
    pub fn owner_around(&self) -> Owner {
        let folders = names_upwards(&self.files[0].place.0[0].name);
        let owner = folders.iter().skip(1).find_map(|name| Owner::of(name, true));
        owner.unwrap_or_else(|| Owner::called(&self.name))
    }

    pub fn path(&self) -> String {
        let parts = self.files[0].place.0[..=self.depth].iter().map(|part| part.name.as_str());
        parts.collect::<Vec<_>>().join("/")
    }

    pub fn game_files(&self) -> usize {
        self.files.iter().filter(|file| file.holds_a_game()).count()
    }

    /// Whether it could be only a note or a sheet, and nobody's hand-in.
    pub fn is_unclaimed_file(&self) -> bool {
        !self.is_container && !self.is_known && self.game_files() == 0
    }

    pub fn is_graders_file(&self) -> bool {
        let is_note = ["readme", "notes"].contains(&names::stem(&self.name, false).to_lowercase().as_str());
        let is_nobodys = self.owner.is_none() && self.depth > 0;
        self.is_unclaimed_file()
            && (is_note || is_nobodys || self.files[0].place.has_extension(&GRADERS_FILES))
    }

    /// The outermost entries within it that pass the test.
    pub fn outermost(&self, test: &impl Fn(&Self) -> bool) -> Vec<&Self> {
        let mut found = Vec::new();
        for entry in &self.inner {
            if test(entry) {
                found.push(entry);
            } else {
                found.extend(entry.outermost(test));
            }
        }
        found
    }

    pub fn known_within(&self) -> Vec<&Self> {
        self.outermost(&|entry| entry.is_known)
    }

    /// The entries with games whose names could be other people's than `owner`'s.
    pub fn strangers_within(&self, owner: Option<&Owner>) -> Vec<&Self> {
        self.outermost(&|entry| entry.game_files() > 0 && entry.is_stranger_to(owner))
    }

    /// `ana_2` and `aalpha` are no strangers to `Ana Alpha`, and nor is `first try`.
    pub fn is_stranger_to(&self, owner: Option<&Owner>) -> bool {
        let Some(own) = &self.owner else { return false };
        let known = owner.map(Owner::telling_words).unwrap_or_default();
        let is_known = |word: &String| known.iter().any(|it| word == it || it.len() > 3 && word.contains(it));
        !own.telling_words().iter().all(is_known)
    }
}

/// The name of a file, and of each folder around it.
fn names_upwards(path: &str) -> Vec<String> {
    let path = std::path::absolute(path).unwrap_or_default();
    path.ancestors().filter_map(Path::file_name).map(|name| names::shown(&name.to_string_lossy())).collect()
}

/// How many different people the entries are named after.
pub fn people(entries: &[&Entry]) -> usize {
    entries.iter().filter_map(|entry| Some(&entry.owner.as_ref()?.key)).collect::<BTreeSet<_>>().len()
}

/// Whether they hold a run and its log, and no other game. Whatever their names, those are one student's.
pub fn are_one_game(entries: &[&Entry]) -> bool {
    let files = entries.iter().flat_map(|entry| entry.files);
    let games: Vec<_> = files.flat_map(|file| file.games.iter().flatten()).take(3).collect();
    let are_files = entries.iter().all(|entry| !entry.is_container && !entry.is_known);
    are_files
        && matches!(games[..], [one, other]
            if one.is_journal != other.is_journal && one.summary.started == other.summary.started)
}
