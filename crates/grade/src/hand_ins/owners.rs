//! Sorting a download's files by student.
//!
//! Moodle's names decide wherever they stand. Otherwise each path that was given is a class, one student's hand-in, or
//! a wrapper around one of those, and what it holds tells which.

use super::names::{self, Owner};
use super::place::{Part, Place};
use crate::judge::Judged;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What a grader keeps beside the hand-ins.
const GRADERS_FILES: [&str; 7] = ["csv", "toml", "json", "yml", "md", "xlsx", "ods"];

#[derive(Default)]
pub struct Sorted {
    pub owned: Vec<(Owner, Vec<Judged>)>,
    pub strays: Vec<String>,
}

/// The files at or below one name.
struct Branch {
    part: Part,
    files: Vec<Judged>,
    depth: usize,
}

impl Branch {
    /// `files` are sorted by their places.
    fn all(files: Vec<Judged>, depth: usize) -> Vec<Self> {
        let mut branches: Vec<Self> = Vec::new();
        for file in files {
            let Some(part) = file.place.0.get(depth) else { continue };
            match branches.last_mut().filter(|last| last.part == *part) {
                Some(last) => last.files.push(file),
                None => branches.push(Self { part: part.clone(), files: vec![file], depth }),
            }
        }
        branches
    }

    fn is_container(&self) -> bool {
        self.part.is_folder || self.files.iter().any(|file| file.place.0.len() > self.depth + 1)
    }

    fn matters(&self) -> bool {
        self.is_container() || self.files.iter().any(Judged::holds_a_game)
    }
}

#[derive(Default)]
struct Sorter {
    students: BTreeMap<(String, Option<String>), (Owner, Vec<Judged>)>,
    strays: Vec<String>,
    has_platform_names: bool,
}

/// With `as_one`, files that differ only in their own names are one student's.
pub fn sort(mut files: Vec<Judged>, as_one: bool) -> Sorted {
    files.sort_by(|one, other| one.place.cmp(&other.place));
    files.dedup_by(|one, other| one.place == other.place && !one.holds_a_game());
    let mut sorter = Sorter::default();
    let is_only_path = files.first().map(|it| &it.place.0[0]) == files.last().map(|it| &it.place.0[0]);
    let mut rest = Vec::new();
    for file in files {
        match file.place.0.iter().flat_map(|part| part.name.split(['/', '\\'])).find_map(names::of_moodle) {
            Some(owner) => sorter.give(owner, vec![file]),
            None => rest.push(file),
        }
    }
    for mut branch in Branch::all(rest, 0) {
        let path = std::path::absolute(&branch.part.name).unwrap_or_default();
        branch.part.name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let around = folder_owner(&path).unwrap_or_else(|| Owner::called(&branch.part.name));
        let (owner, may_be_class) = (branch.part.owner(), is_only_path || branch.part.owner().is_none());
        match branch.is_container() {
            true => sorter.open(branch, owner.unwrap_or(around), may_be_class, as_one),
            false if as_one || owner.is_none() => sorter.give(around, branch.files),
            false => sorter.give_or_pass_over(branch),
        }
    }
    Sorted { owned: sorter.students.into_values().collect(), strays: sorter.strays }
}

/// That of the nearest folder around `path` which has one.
fn folder_owner(path: &Path) -> Option<Owner> {
    let name = |folder: &Path| Some(names::shown(&folder.file_name()?.to_string_lossy()));
    path.ancestors().skip(1).find_map(|folder| names::owner(&name(folder)?, true))
}

impl Sorter {
    fn give(&mut self, owner: Owner, mut files: Vec<Judged>) {
        self.has_platform_names |= owner.id.is_some();
        let (known, own) = self.students.entry(owner.key()).or_insert_with(|| (owner.clone(), Vec::new()));
        if known.name != owner.name {
            known.name = owner.bare_name;
        }
        own.append(&mut files);
    }

    /// Something in a class's folder: a student's, or a part of the class.
    fn take_member(&mut self, branch: Branch) {
        let below = branch.files.iter().filter_map(|file| file.place.0.get(branch.depth + 1)?.owner());
        let (ids, others): (BTreeSet<_>, _) =
            below.map(|owner| owner.key()).partition(|(_, id)| id.is_some());
        match branch.part.owner().unwrap_or_else(|| Owner::called(&branch.part.name)) {
            owner if ids.len() > 1 || names::is_group(&owner.name) && ids.len() + others.len() > 1 => {
                self.open(branch, owner, true, false)
            }
            _ => self.give_or_pass_over(branch),
        }
    }

    fn give_or_pass_over(&mut self, branch: Branch) {
        let (owner, stem) = (branch.part.owner(), names::stem(&branch.part.name, branch.part.is_folder));
        let place: &Place = &branch.files[0].place;
        let is_graders = self.has_platform_names
            || place.has_extension(&GRADERS_FILES)
            || ["readme", "notes"].contains(&&*stem.to_lowercase());
        match owner.unwrap_or_else(|| Owner::called(stem)) {
            Owner { id: None, .. } if is_graders && !branch.matters() => self.strays.push(place.to_string()),
            owner => self.give(owner, branch.files),
        }
    }

    /// `owner` is whose it is if it turns out to be one student's.
    fn open(
        &mut self,
        Branch { part, mut files, depth }: Branch,
        owner: Owner,
        may_be_class: bool,
        as_one: bool,
    ) {
        if owner.id.is_some() {
            return self.give(owner, files);
        }
        let itself: Vec<_> = files.extract_if(.., |file| file.place.0.len() == depth + 1).collect();
        let mut branches = Branch::all(files, depth + 1);
        let owners = |keep: fn(&Branch) -> bool| -> BTreeSet<_> {
            branches.iter().filter(|it| keep(it)).filter_map(|it| Some(it.part.owner()?.key())).collect()
        };
        let (players, folders) = (owners(Branch::matters).len(), owners(Branch::is_container).len());
        let has_ids = owners(|_| true).iter().any(|(_, id)| id.is_some());
        let mattering: Vec<_> = (0..branches.len()).filter(|&at| branches[at].matters()).collect();
        let has_nameless_game = mattering.iter().any(|&at| branches[at].part.owner().is_none());
        self.has_platform_names |= has_ids;
        let is_class = match as_one {
            _ if has_ids || folders > 1 => true,
            true => false,
            false if may_be_class => players > 1 || !has_nameless_game || folders == 1,
            false => players > 2,
        };
        if let [only] = mattering[..]
            && branches[only].is_container()
            && !has_ids
        {
            let inner = branches.remove(only);
            let named = inner.part.owner().filter(|_| may_be_class);
            for other in branches {
                match (&named, may_be_class) {
                    (Some(_), _) => self.give_or_pass_over(other),
                    (None, true) => self.strays.push(other.files[0].place.to_string()),
                    (None, false) => self.give(owner.clone(), other.files),
                }
            }
            return self.open(inner, named.unwrap_or(owner), may_be_class, as_one);
        }
        // The only folder of a download, with one game under a name of its own, is a student and not a class of one.
        let is_class = is_class && (players > 1 || has_ids || depth == 0 || part.owner().is_none());
        match is_class {
            // An empty download has no student.
            true => branches.into_iter().for_each(|branch| self.take_member(branch)),
            false => self.give(
                owner,
                itself.into_iter().chain(branches.into_iter().flat_map(|it| it.files)).collect(),
            ),
        }
    }
}
