//! What none of the good wins touches.

use super::remains::Thing;
use super::review::{Leg, Win, walkthrough};
use super::wording::times;
use crate::findings::Line;
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use engine::game::state::State;
use std::collections::BTreeMap;

/// A good win has at least this percentage of the best score.
pub const GOOD: u64 = 90;
/// A longer win would take too long to replay.
const MOST_COMMANDS: usize = 20_000;
/// Of more things of a kind only the number is told.
const MOST_CELLS: usize = 4;

type Untouched = Vec<(Thing, Option<Pos>)>;

pub struct Needless {
    /// How many wins it rests on.
    pub wins: usize,
    /// The stages that have any, each with their names.
    pub levels: Vec<(usize, Vec<String>)>,
}

/// `best` is the first of `wins`.
pub fn find(content: &Content, from: &State, best: &Win, wins: &[Line]) -> Needless {
    let top = wins.first().map_or(0, |line| u128::from(line.score));
    let is_good = |line: &&Line| {
        u128::from(line.score) * 100 >= top * u128::from(GOOD) && line.commands.len() <= MOST_COMMANDS
    };
    let mut common = untouched(&best.legs);
    let mut count = 1;
    for line in wins.iter().skip(1).filter(is_good) {
        let Some(other) = walkthrough(content, from, &line.commands) else { continue };
        let mut left = untouched(&other.legs);
        for (stage, things) in &mut common {
            // Both lists are sorted, so one pass finds what they share.
            let mut theirs = left.remove(stage).unwrap_or_default().into_iter().peekable();
            things.retain(|thing| {
                while theirs.next_if(|other| other < thing).is_some() {}
                theirs.next_if_eq(thing).is_some()
            });
        }
        count += 1;
    }
    let levels = common.into_iter().filter(|(_, things)| !things.is_empty());
    Needless { wins: count, levels: levels.map(|(stage, it)| (stage, named(&it, &content.data))).collect() }
}

fn untouched(legs: &[Leg]) -> BTreeMap<usize, Untouched> {
    legs.iter().filter_map(|leg| Some((leg.stage, leg.remains.as_ref()?.untouched.clone()))).collect()
}

fn named(things: &Untouched, data: &Registry) -> Vec<String> {
    let name = |alike: &[(Thing, Option<Pos>)]| {
        let cells: Option<Vec<Pos>> = alike.iter().map(|&(_, pos)| pos).collect();
        let name = alike[0].0.name(data);
        match cells {
            Some(cells) if cells.len() <= MOST_CELLS => {
                format!("{name} at {}", cells.iter().map(Pos::to_string).collect::<Vec<_>>().join(" and "))
            }
            _ => times(alike.len(), name),
        }
    };
    things.chunk_by(|a, b| a.0 == b.0).map(name).collect()
}
