//! Sorting a download's files by student.
//!
//! Moodle's names decide wherever they stand. Otherwise each path that was given is a class, one student's hand-in, or
//! a wrapper around one of those, and what it holds tells which.

use super::names::{self, Owner};
use super::place::Part;
use crate::judge::Judged;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What a grader keeps beside the hand-ins.
const GRADERS_FILES: [&str; 8] = ["csv", "html", "toml", "json", "yml", "md", "xlsx", "ods"];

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
            match branches.last_mut() {
                Some(last) if last.part == *part => last.files.push(file),
                _ => branches.push(Self { part: part.clone(), files: vec![file], depth }),
            }
        }
        branches
    }

    fn is_container(&self) -> bool {
        self.part.is_folder || self.files.iter().any(|file| file.place.0.len() > self.depth + 1)
    }

    fn may_hold_a_game(&self) -> bool {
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
        let owner = branch.part.owner();
        if branch.is_container() {
            let may_be_class = is_only_path || owner.is_none();
            sorter.open(branch, owner.unwrap_or(around), may_be_class, as_one);
        } else if as_one || owner.is_none() {
            sorter.give(around, branch.files);
        } else {
            sorter.give_or_pass_over(branch);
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
        let owners: BTreeSet<_> = below.map(|owner| owner.key()).collect();
        let with_ids = owners.iter().filter(|(_, id)| id.is_some()).count();
        let owner = branch.part.owner().unwrap_or_else(|| Owner::called(&branch.part.name));
        if with_ids > 1 || (names::is_group(&owner.name) && owners.len() > 1) {
            self.open(branch, owner, true, false);
        } else {
            self.give_or_pass_over(branch);
        }
    }

    /// A file of the grader's own is a stray, and makes no student.
    fn give_or_pass_over(&mut self, branch: Branch) {
        let stem = names::stem(&branch.part.name, branch.part.is_folder);
        let owner = branch.part.owner().unwrap_or_else(|| Owner::called(stem));
        let place = &branch.files[0].place;
        let is_graders = self.has_platform_names
            || place.has_extension(&GRADERS_FILES)
            || ["readme", "notes"].contains(&stem.to_lowercase().as_str());
        if is_graders && owner.id.is_none() && !branch.may_hold_a_game() {
            self.strays.push(place.to_string());
        } else {
            self.give(owner, branch.files);
        }
    }

    /// Sorts what is in a folder, a zip or a mail. `owner` is whose it is if it turns out to be one student's.
    fn open(&mut self, container: Branch, owner: Owner, may_be_class: bool, as_one: bool) {
        let Branch { part, mut files, depth } = container;
        if owner.id.is_some() {
            self.give(owner, files);
            return;
        }
        // The entry for the container itself, such as an empty folder.
        let mut own_files: Vec<_> = files.extract_if(.., |file| file.place.0.len() == depth + 1).collect();
        let mut branches = Branch::all(files, depth + 1);
        let has_ids = branches.iter().filter_map(|it| it.part.owner()).any(|owner| owner.id.is_some());
        self.has_platform_names |= has_ids;

        // A container around just one other is a wrapper.
        let with_games: Vec<_> = (0..branches.len()).filter(|&at| branches[at].may_hold_a_game()).collect();
        if let [only] = with_games[..]
            && branches[only].is_container()
            && !has_ids
        {
            let inner = branches.remove(only);
            let inner_owner = if may_be_class { inner.part.owner() } else { None };
            for other in branches {
                if inner_owner.is_some() {
                    self.give_or_pass_over(other);
                } else if may_be_class {
                    self.strays.push(other.files[0].place.to_string());
                } else {
                    self.give(owner.clone(), other.files);
                }
            }
            self.open(inner, inner_owner.unwrap_or(owner), may_be_class, as_one);
            return;
        }

        let players = count_owners(&branches, Branch::may_hold_a_game);
        let folders = count_owners(&branches, Branch::is_container);
        let has_nameless_game = with_games.iter().any(|&at| branches[at].part.owner().is_none());
        let looks_like_class = if has_ids || folders > 1 {
            true
        } else if as_one {
            false
        } else if may_be_class {
            players > 1 || !has_nameless_game || folders == 1
        } else {
            players > 2
        };
        // The only folder of a download, with one game under a name of its own, is a student and not a class of one.
        let is_lone_student = players <= 1 && !has_ids && depth > 0 && part.owner().is_some();
        if looks_like_class && !is_lone_student {
            // An empty download has no student.
            for branch in branches {
                self.take_member(branch);
            }
        } else {
            own_files.extend(branches.into_iter().flat_map(|branch| branch.files));
            self.give(owner, own_files);
        }
    }
}

/// How many different people the branches that pass the test are named after.
fn count_owners(branches: &[Branch], test: fn(&Branch) -> bool) -> usize {
    let owners = branches.iter().filter(|branch| test(branch)).filter_map(|branch| branch.part.owner());
    owners.map(|owner| owner.key()).collect::<BTreeSet<_>>().len()
}
