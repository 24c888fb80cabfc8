//! Finding the students in a download.
//!
//! A platform's name, a mail's sender and a name on the roster are known to be a student's. Other names are taken for
//! students only where no names above or below them could be the students' instead. If some could, the grader is asked.

use super::names::{self, Owner};
use super::platforms::Platform;
use super::tree::{DEEPEST, Entry, are_one_game, people};
use crate::flag::{Flag, Kind};
use crate::judge::Judged;
use crate::roster::Roster;
use engine::base::text::counted;
use std::collections::BTreeMap;
use std::ops::Range;

const MOST_EXAMPLES: usize = 3;

/// What the grader has said of where the students are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Unknown,
    /// So many folders and zips within each path that was given.
    Depth(usize),
    OneStudent,
}

pub struct HandIn {
    pub owner: Owner,
    pub files: Vec<Judged>,
}

pub struct Sorted {
    pub hand_ins: Vec<HandIn>,
    pub strays: Vec<String>,
}

/// The error asks who is who.
pub fn sort(mut files: Vec<Judged>, layout: Layout, roster: Option<&Roster>) -> Result<Sorted, String> {
    files.sort_by(|one, other| one.place.cmp(&other.place));
    files.dedup_by(|one, other| one.place == other.place && !one.holds_a_game());
    let roots = Entry::roots(&files, roster);
    let mut sorter = Sorter::default();
    match layout {
        Layout::Unknown => sorter.paths(&roots).map_err(|doubt| question(&doubt, &roots))?,
        Layout::Depth(depth) => sorter.at_depth(&roots, depth, None),
        Layout::OneStudent => {
            if let Some(first) = roots.first() {
                sorter.give(name_of(first), 0..files.len(), false);
            }
        }
    }
    let Sorter { mut shares, strays } = sorter;
    shares.sort_by_key(|share| share.files.start);
    let mut hand_ins = BTreeMap::new();
    let mut files = files.into_iter().enumerate().peekable();
    for Share { owner, files: range, is_late } in shares {
        let hand_in = hand_ins.entry(owner.key.clone()).or_insert(HandIn { owner, files: Vec::new() });
        while let Some((at, mut file)) = files.next_if(|(at, _)| *at < range.end) {
            if range.contains(&at) {
                if is_late {
                    flag_as_late(&mut file);
                }
                hand_in.files.push(file);
            }
        }
    }
    Ok(Sorted { hand_ins: hand_ins.into_values().collect(), strays })
}

fn flag_as_late(file: &mut Judged) {
    for game in file.games.iter_mut().flatten() {
        game.flags.push(Flag::new(Kind::Late, &game.file, "Canvas has marked the hand-in as late".into()));
    }
}

/// The doubt, and whom each depth would make the students.
fn question(doubt: &str, roots: &[Entry]) -> String {
    let mut answers = Vec::new();
    let mut last = Vec::new();
    for depth in 0..DEEPEST {
        let mut sorter = Sorter::default();
        sorter.at_depth(roots, depth, None);
        let owners: BTreeMap<_, _> =
            sorter.shares.into_iter().map(|it| (it.owner.key, it.owner.name)).collect();
        let names: Vec<_> = owners.into_values().collect();
        // One student stays one in each folder around them all.
        if names != last && (names.len() != 1 || last.len() != 1) {
            let more = if names.len() > MOST_EXAMPLES { ", ..." } else { "" };
            let examples = names[..names.len().min(MOST_EXAMPLES)].join(", ");
            answers
                .push(format!("--depth {depth} for {} ({examples}{more})", counted(names.len(), "student")));
            last = names;
        }
    }
    format!("who are the students? {doubt}. Answer with {}", answers.join(", or "))
}

/// For an entry that is a student's, whatever its name.
fn name_of(entry: &Entry) -> Owner {
    match &entry.owner {
        Some(owner) => owner.clone(),
        None if entry.depth == 0 => entry.owner_around(),
        None => Owner { key: entry.path(), ..Owner::called(&entry.name) },
    }
}

/// Files that are one student's.
struct Share {
    owner: Owner,
    files: Range<usize>,
    is_late: bool,
}

#[derive(Default)]
struct Sorter {
    shares: Vec<Share>,
    strays: Vec<String>,
}

/// The errors say what is in doubt.
impl Sorter {
    fn give(&mut self, owner: Owner, files: Range<usize>, is_late: bool) {
        self.shares.push(Share { owner, files, is_late });
    }

    /// Entries that lie side by side, and are each a student's. Digits are a platform's numbers only if it named them all.
    fn give_each(&mut self, students: &[&Entry]) {
        let platform_of = |entry: &Entry| entry.stamp.as_ref().map(|stamp| stamp.platform);
        let first = students.first().and_then(|entry| platform_of(entry));
        let platform = first.filter(|_| students.iter().all(|entry| platform_of(entry) == first));
        let assignment = if platform == Some(Platform::Blackboard) { common_start(students) } else { 0 };
        for entry in students {
            let mut owner = name_of(entry);
            if let (Some(_), Some(stamp)) = (platform, &entry.stamp) {
                owner =
                    Owner { name: stamp.name[assignment..].into(), platform, id: stamp.id.clone(), ..owner };
            }
            self.give(owner, entry.range.clone(), entry.stamp.as_ref().is_some_and(|stamp| stamp.is_late));
        }
    }

    /// Returns the entries that are not the grader's own files.
    fn pass_over_strays<'e, 'a>(&mut self, entries: &'e [Entry<'a>]) -> Vec<&'e Entry<'a>> {
        let is_download =
            |entry: &Entry| entry.stamp.is_some() || entry.inner.iter().any(|it| it.stamp.is_some());
        let has_platform = entries.iter().any(is_download);
        let is_stray = |entry: &&Entry| entry.is_graders_file() || has_platform && entry.is_unclaimed_file();
        let (strays, rest): (Vec<_>, Vec<_>) = entries.iter().partition(is_stray);
        self.strays.extend(strays.into_iter().map(Entry::path));
        rest
    }

    /// `parent` is what lies around the entries, if it could be one student among others.
    fn at_depth(&mut self, entries: &[Entry], depth: usize, parent: Option<&Entry>) {
        let is_nameless = |entry: &Entry| entry.owner.is_none() || entry.is_graders_file();
        if let Some(parent) = parent.filter(|_| entries.iter().all(is_nameless)) {
            return self.give_each(&[parent]);
        }
        let entries = self.pass_over_strays(entries);
        let mut students = Vec::new();
        for &entry in &entries {
            if entry.depth >= depth || entry.inner.is_empty() || is_delivered_for_one(entry) {
                students.push(entry);
            } else {
                let could_be_student = entries.len() > 1 && entry.owner.is_some();
                self.at_depth(&entry.inner, depth, could_be_student.then_some(entry));
            }
        }
        self.give_each(&students);
    }

    fn paths(&mut self, roots: &[Entry]) -> Result<(), String> {
        match roots {
            [only] if only.is_container => self.whole(only, name_of(only)),
            _ => self.class(roots),
        }
    }

    /// A container with nothing beside it: a class, or a wrapper around one, or else `owner`'s hand-in.
    fn whole(&mut self, container: &Entry, owner: Owner) -> Result<(), String> {
        let known = people(&container.known_within());
        if is_delivered_for_one(container) || container.is_known && known < 2 {
            self.give_each(&[container]);
            return Ok(());
        }
        let entries: Vec<_> = container.inner.iter().filter(|entry| !entry.is_graders_file()).collect();
        let own_name = container.owner.as_ref().or(Some(&owner).filter(|_| container.depth > 0));
        if let [only] = entries[..]
            && only.is_container
        {
            let is_new_name = only.is_known || only.is_stranger_to(own_name);
            let inner_owner = only.owner.clone().filter(|_| is_new_name || container.owner.is_none());
            if inner_owner.is_some() || people(&only.outermost(&|it| it.owner.is_some())) > 0 {
                self.pass_over_strays(&container.inner);
                return self.whole(only, inner_owner.unwrap_or(owner));
            }
        }
        if known > 0 && container.known_within().iter().any(|it| known > 1 || it.is_stranger_to(own_name)) {
            return self.class(&container.inner);
        }
        let named = container.outermost(&|entry| entry.owner.is_some() && !entry.is_graders_file());
        let players: Vec<_> =
            named.iter().copied().filter(|it| it.is_container || it.game_files() > 0).collect();
        let has_nameless_game = container.game_files() > named.iter().map(|it| it.game_files()).sum();
        let strangers = players.iter().filter(|it| it.is_stranger_to(own_name)).count();
        let is_one_student = if are_one_game(&entries) && container.owner.is_some() {
            true
        } else if has_nameless_game {
            let is_numbered =
                |it: &Entry| it.owner.is_none() && it.name.contains(").") && it.game_files() > 0;
            if container.outermost(&|it| it.owner.is_some() || is_numbered(it)).into_iter().any(is_numbered) {
                return Err(format!(
                    "{} holds files that were numbered for having one name",
                    container.path()
                ));
            }
            strangers == 0 && people(&players) < 2
        } else if strangers == 0 && people(&players) > 1 && container.owner.is_some() {
            return Err(two_names(container, &players));
        } else {
            // A name in a folder that is named too is that of a file, and not of a class of one.
            let is_in_named_folder = container.depth > 0 && container.owner.is_some();
            named.is_empty()
                || people(&named) == 1 && (is_in_named_folder || !named[0].is_stranger_to(own_name))
        };
        if !is_one_student {
            return self.class(&container.inner);
        }
        // An empty download has no student.
        if container.depth > 0 || container.files.iter().any(|file| !file.place.is_folder()) {
            self.give(owner, container.range.clone(), false);
        }
        Ok(())
    }

    /// Entries that lie side by side, and are each a student's or a part of the class.
    fn class(&mut self, entries: &[Entry]) -> Result<(), String> {
        let entries = self.pass_over_strays(entries);
        let known_below: Vec<_> = entries.iter().flat_map(|entry| entry.known_within()).collect();
        let all_hold_known =
            people(&known_below) >= entries.len() && entries.iter().all(|it| holds_known_stranger(it));
        let mut students = Vec::new();
        for &entry in &entries {
            if all_hold_known || is_part_of_class(entry) {
                self.class(&entry.inner)?;
            } else {
                require_one_student(entry)?;
                students.push(entry);
            }
        }
        // Each folder could be a section with one student in it.
        let tenants: Vec<_> = students.iter().filter_map(|entry| only_stranger(entry)).collect();
        if students.len() > 1 && people(&tenants) == students.len() {
            return Err(format!("{} may be one, or the {} in it", students[0].path(), tenants[0].name));
        }
        self.give_each(&students);
        Ok(())
    }
}

/// Anybody may give a zip a name in Canvas's shape. Nobody does so in the others'.
fn is_delivered_for_one(entry: &Entry) -> bool {
    entry.stamp.as_ref().is_some_and(|it| it.platform != Platform::Canvas || entry.depth > 0)
}

fn holds_known_stranger(entry: &Entry) -> bool {
    !entry.is_known && entry.known_within().iter().any(|it| it.is_stranger_to(entry.owner.as_ref()))
}

fn is_part_of_class(entry: &Entry) -> bool {
    if is_delivered_for_one(entry) || entry.is_known && entry.depth > 0 {
        return false;
    }
    let holds_named = !entry.known_within().is_empty() || !entry.strangers_within(None).is_empty();
    people(&entry.known_within()) > 1
        || entry.owner.is_none() && holds_named
        || entry.depth == 0 && holds_known_stranger(entry)
}

fn require_one_student(entry: &Entry) -> Result<(), String> {
    if entry.is_known {
        return Ok(());
    }
    let is_day = names::tokens(&entry.name).into_iter().any(names::is_weekday);
    if entry.owner.is_none() && entry.depth > 0 && (is_day || !entry.is_container) {
        return Err(format!("{} is named after nobody", entry.path()));
    }
    let strangers = entry.strangers_within(entry.owner.as_ref());
    if people(&strangers) > 1 && !are_one_game(&strangers) {
        return Err(two_names(entry, &strangers));
    }
    Ok(())
}

/// The one entry within it that holds all its games, and could be named after somebody else.
fn only_stranger<'e, 'a>(entry: &'e Entry<'a>) -> Option<&'e Entry<'a>> {
    let strangers = entry.strangers_within(entry.owner.as_ref());
    let hold_all = strangers.iter().map(|it| it.game_files()).sum::<usize>() == entry.game_files();
    let first = strangers.first().filter(|_| !entry.is_known && hold_all && people(&strangers) == 1)?;
    let own_words = entry.owner.as_ref()?.telling_words();
    let other = first.owner.as_ref().filter(|owner| owner.name.len() > 1)?;
    other.telling_words().is_disjoint(&own_words).then_some(first)
}

fn two_names(container: &Entry, within: &[&Entry]) -> String {
    let other = within.iter().find(|entry| entry.owner != within[0].owner).unwrap_or(&within[0]);
    format!("{} may be one, or {} and {} in it may be two", container.path(), within[0].name, other.name)
}

/// The length of the words, with their underscores, that all the entries' owners begin with.
fn common_start(entries: &[&Entry]) -> usize {
    let names: Vec<_> =
        entries.iter().filter_map(|entry| Some(entry.stamp.as_ref()?.name.as_str())).collect();
    let mut starts = names[0].rmatch_indices('_').map(|(at, _)| &names[0][..=at]);
    starts.find(|start| names.iter().all(|name| name.starts_with(start))).map_or(0, str::len)
}
