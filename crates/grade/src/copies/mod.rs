//! Finding games that are copies of another student's.
//!
//! The game is deterministic and teaches one way to play, so honest games share their deeds. A copy is flagged only
//! for what honest play cannot produce: the same file, the same pauses, or the same slips that the class does not make.

mod candidates;
mod chance;
pub mod search;
pub mod timeline;

use super::flag::{Flag, Kind};
use super::game::Game;
use super::student::Student;
use engine::base::text::counted;
use search::{Match, Proof};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use timeline::{Timeline, hash_of};

const MOST_NAMED: usize = 3;
/// The same deeds are worth a note only in a game of so many, and where so few students have a like.
const LEAST_NOTED_DEEDS: usize = 30;
const MOST_NOTED_PERCENT: usize = 10;

/// One game of the class.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub student: usize,
    pub timeline: &'a Timeline,
}

/// Two games for the page to show. In each array the flagged student's own comes first.
#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    pub other_student: String,
    pub files: [String; 2],
    pub timelines: [Arc<Timeline>; 2],
    /// The deed from which they are alike.
    pub from: [usize; 2],
}

pub fn flag(students: &mut [Student]) {
    // Each as its student, and its place among their games.
    let mut compared = Vec::new();
    for (student, own) in students.iter().enumerate() {
        // In a lab, games that were opened and left at once are the same. They matter only if there is no other.
        let has_played = own.games.iter().any(|game| !game.timeline.is_idle);
        for (nth, game) in own.games.iter().enumerate() {
            if !(has_played && game.timeline.is_idle) {
                compared.push((student, nth));
            }
        }
    }
    let game = |at: usize| &students[compared[at].0].games[compared[at].1];
    let entries: Vec<_> = (0..compared.len())
        .map(|at| Entry { student: compared[at].0, timeline: &game(at).timeline })
        .collect();

    let mut by_game = BTreeMap::<usize, Vec<Match>>::new();
    for found in search::matches(&entries) {
        by_game.entry(found.games[0]).or_default().push(found);
        by_game.entry(found.games[1]).or_default().push(found.reversed());
    }
    let mut flags = Vec::new();
    for (&at, matches) in &mut by_game {
        matches.sort_by(|one, other| other.bits.total_cmp(&one.bits));
        let mut named = BTreeSet::new();
        for found in matches {
            let other = entries[found.games[1]].student;
            if named.len() < MOST_NAMED && named.insert(other) {
                flags.push((
                    compared[at],
                    copy_flag(found.games.map(game), &students[other].name, found.proof),
                ));
            }
        }
    }
    let mut notes = Vec::new();
    for (at, other) in rare_likes(&entries, students.len()) {
        if !by_game.contains_key(&at) {
            let other = &students[entries[other].student].name;
            let note = format!(
                "its deeds are those of the game of {other}, with other pauses, as honest games may be"
            );
            notes.push((compared[at], note));
        }
    }
    for ((student, nth), flag) in flags {
        students[student].games[nth].flags.push(flag);
    }
    for ((student, nth), note) in notes {
        students[student].games[nth].notes.push(note);
    }
}

/// Each game with another student's that has just the same deeds. None where that is usual in the class.
fn rare_likes(games: &[Entry], students: usize) -> Vec<(usize, usize)> {
    let mut by_deeds = BTreeMap::<u64, Vec<usize>>::new();
    for (at, game) in games.iter().enumerate() {
        let deeds: Vec<_> = game.timeline.deeds.iter().map(|deed| deed.hash).collect();
        if deeds.len() >= LEAST_NOTED_DEEDS {
            by_deeds.entry(hash_of(deeds)).or_default().push(at);
        }
    }
    let mut likes = Vec::new();
    for alike in by_deeds.values() {
        // They are in the order of their students, so if any is another's, the first or the last is.
        let ends = [alike[0], alike[alike.len() - 1]];
        for &game in alike {
            let other = ends.into_iter().find(|&end| games[end].student != games[game].student);
            likes.extend(other.map(|other| (game, other)));
        }
    }
    if 100 * likes.len() <= MOST_NOTED_PERCENT * students { likes } else { Vec::new() }
}

fn copy_flag([own, other]: [&Game; 2], other_student: &str, proof: Proof) -> Flag {
    let mut from = [0, 0];
    let mut message = match proof {
        Proof::SameFile => format!("the game is the same as that of {other_student}, to the second"),
        Proof::SameLastLine => {
            format!("the run ends with the same line and checksum as that of {other_student}")
        }
        Proof::Pauses(stretch) => {
            from = stretch.from;
            let (same, compared) = (stretch.same, counted(stretch.compared, "pause"));
            let times = if stretch.has_same_times { ", at the same times" } else { "" };
            format!("the game shares {same} of {compared} in a row with that of {other_student}{times}")
        }
        Proof::Slips(count) => format!(
            "the game shares {} with that of {other_student}, which the class does not make",
            counted(count, "needless step")
        ),
    };
    if let (Some(own), Some(other)) = (own.summary.started, other.summary.started) {
        message += match other.cmp(&own) {
            Ordering::Less => "; that game says it began earlier",
            Ordering::Greater => "; that game says it began later",
            Ordering::Equal => "",
        };
    }
    let pair = Pair {
        other_student: other_student.into(),
        files: [own.file.clone(), other.file.clone()],
        timelines: [own.timeline.clone(), other.timeline.clone()],
        from,
    };
    Flag { pair: Some(Arc::new(pair)), ..Flag::new(Kind::Copy, &own.file, message).at(own.line, None) }
}
