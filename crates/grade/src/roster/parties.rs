//! Joining the hand-ins of one student or one group, so that nobody is taken for a copy of themselves.

use super::{Claim, Roster};
use crate::hand_ins::names::{Owner, shown};
use crate::hand_ins::owners::HandIn;
use crate::hand_ins::platforms::Platform;
use crate::judge::Judged;
use std::collections::{BTreeMap, BTreeSet};

/// Those who get one grade for the same files.
pub struct Party {
    /// The student, or the group.
    pub owner: Owner,
    pub files: Vec<Judged>,
    pub members: Vec<Member>,
    pub is_group: bool,
}

pub struct Member {
    pub name: String,
    pub id: Option<String>,
    /// Their place on the roster, or why they have none.
    pub row: Option<Result<usize, String>>,
}

impl Party {
    fn alone(HandIn { owner, files }: HandIn, row: Option<Result<usize, String>>) -> Self {
        let members = vec![Member { name: owner.name.clone(), id: owner.id.clone(), row }];
        Self { owner, files, members, is_group: false }
    }

    /// Moodle's older layout has a group's files once for each member, and one of those sets is enough.
    fn group(name: &str, hand_ins: Vec<HandIn>, members: Vec<Member>) -> Self {
        let mut seen = BTreeSet::new();
        let different = hand_ins.into_iter().filter(|hand_in| seen.insert(contents(hand_in)));
        let files = different.flat_map(|hand_in| hand_in.files).collect();
        Self { owner: Owner::called(&shown(name)), files, members, is_group: true }
    }
}

/// The same for two hand-ins with the same games.
fn contents(hand_in: &HandIn) -> Vec<u64> {
    let games = hand_in.files.iter().flat_map(|file| file.games.iter().flatten());
    games.map(|game| game.timeline.log_hash).collect()
}

pub fn of(hand_ins: Vec<HandIn>, roster: Option<&Roster>) -> Vec<Party> {
    match roster {
        Some(roster) => by_roster(hand_ins, roster),
        None => by_names(hand_ins),
    }
}

fn by_roster(hand_ins: Vec<HandIn>, roster: &Roster) -> Vec<Party> {
    let numbered: Vec<_> = hand_ins.iter().map(|it| &it.owner).filter(|owner| owner.id.is_some()).collect();
    let is_blind = numbered.len() > 1
        && numbered.iter().all(|owner| owner.name == numbered[0].name)
        && roster.students.iter().all(|listed| listed.is_anonymous);
    let mut parties = Vec::new();
    let mut claims = BTreeMap::<_, Vec<_>>::new();
    for hand_in in hand_ins {
        match roster.claim(&hand_in.owner, is_blind) {
            Ok(claim) => claims.entry(claim).or_default().push(hand_in),
            Err(reason) => parties.push(Party::alone(hand_in, Some(Err(reason)))),
        }
    }
    // Groups sort last, and so come first here. They take along what their members have handed in alone.
    let mut has_group = BTreeSet::new();
    while let Some((claim, mut hand_ins)) = claims.pop_last() {
        match claim {
            Claim::Group(_) if are_namesakes(&hand_ins, roster) => {
                let reason = || Some(Err("several groups have that name".into()));
                parties.extend(hand_ins.into_iter().map(|hand_in| Party::alone(hand_in, reason())));
            }
            Claim::Group(name) => {
                let mut members = Vec::new();
                for &row in roster.members[&name].iter().filter(|&&row| has_group.insert(row)) {
                    hand_ins.extend(claims.remove(&Claim::Student(row)).unwrap_or_default());
                    let listed = &roster.students[row];
                    members.push(Member {
                        name: shown(&listed.name),
                        id: Some(listed.id.clone()),
                        row: Some(Ok(row)),
                    });
                }
                parties.push(Party::group(&name, hand_ins, members));
            }
            Claim::Student(row) => {
                let owner = Owner { id: Some(roster.students[row].id.clone()), ..hand_ins[0].owner.clone() };
                let files = hand_ins.into_iter().flat_map(|hand_in| hand_in.files).collect();
                parties.push(Party::alone(HandIn { owner, files }, Some(Ok(row))));
            }
        }
    }
    parties
}

/// Whether the download has two groups where the sheet has one name.
fn are_namesakes(hand_ins: &[HandIn], roster: &Roster) -> bool {
    let of_groups = hand_ins.iter().map(|it| &it.owner).filter(|it| !roster.groups.get(&it.name).is_empty());
    of_groups.filter_map(|owner| owner.id.as_ref()).collect::<BTreeSet<_>>().len() > 1
}

/// Without a sheet, Moodle's older layout shows in that most names are `GROUP-MEMBER`, with the same files in a group.
fn by_names(hand_ins: Vec<HandIn>) -> Vec<Party> {
    let starts = |hand_in: &HandIn| -> Vec<String> {
        let Owner { name, platform: Some(Platform::Moodle), .. } = &hand_in.owner else { return Vec::new() };
        name.match_indices('-').map(|(dash, _)| name[..dash].to_owned()).collect()
    };
    let mut by_start = BTreeMap::<_, Vec<_>>::new();
    if 2 * hand_ins.iter().filter(|it| !starts(it).is_empty()).count() > hand_ins.len() {
        for hand_in in &hand_ins {
            for start in starts(hand_in) {
                by_start.entry(start).or_default().push(contents(hand_in));
            }
        }
    }
    by_start.retain(|_, all| all.len() > 1 && all.iter().all(|contents| *contents == all[0]));
    let mut parties = Vec::new();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for hand_in in hand_ins {
        // The longest, since `Team-1` and `Team-2` are two even if one has copied the other.
        match starts(&hand_in).into_iter().rfind(|start| by_start.contains_key(start)) {
            Some(group) => groups.entry(group).or_default().push(hand_in),
            None => parties.push(Party::alone(hand_in, None)),
        }
    }
    for (name, hand_ins) in groups {
        let member = |HandIn { owner, .. }: &HandIn| Member {
            name: owner.name[name.len() + 1..].into(),
            id: owner.id.clone(),
            row: None,
        };
        let members = hand_ins.iter().map(member).collect();
        parties.push(Party::group(&name, hand_ins, members));
    }
    parties
}
