//! The search for dungeons in which order is all. Each round adds one deed to the best lines: a kill, a
//! fixture, a thing beyond a trap, or stairs either way. Of lines that have done the same, the best goes on.

use super::beam::{Effort, after_a_kill};
use super::play::{MEMORY, Play};
use super::stuck::Stuck;
use crate::base::grid::{Flood, Grid};
use crate::base::position::Pos;
use crate::content::campaign::Content;
use crate::content::level::{Spawn, Tile};
use crate::game::command::Command;
use crate::game::level::LevelState;
use crate::game::state::{Phase, State};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const MOST_REMEMBERED: usize = 1_000_000;

pub fn nothing_moves(content: &Content) -> bool {
    let mut things = content.levels().flat_map(|level| level.things());
    things.all(|(_, spawn)| !matches!(*spawn, Spawn::Monster(kind) if content.data[kind].follow > 0))
}

/// A winning line, or else `furthest` says how far any came.
pub fn search<'a>(mut start: Play<'a>, effort: Effort, furthest: &mut Stuck) -> Option<Play<'a>> {
    let search = start.search;
    search.appraiser.set_thrift(effort.thrift);
    if start.is_too_bulky() || !settle(&mut start) {
        return None;
    } else if start.has_won() {
        return Some(start);
    }
    let (mut lines, mut best_of) = (vec![start], BTreeMap::new());
    while !lines.is_empty() && !search.meter.is_spent() && best_of.len() < MOST_REMEMBERED {
        let (mut next, width) = (BTreeMap::new(), effort.width.min(MEMORY / lines[0].bulk()).max(1));
        for play in lines {
            furthest.advance_to(&play.state);
            for mut after in deeds(&play, effort) {
                if !settle(&mut after) {
                    continue;
                } else if after.has_won() {
                    return Some(after);
                }
                let (done, worth) = (done_by(&after.state), after.timeless_worth());
                if best_of.get(&done).is_none_or(|&best| worth > best) {
                    if let Some(worse) = best_of.insert(done, worth) {
                        next.remove(&(worse, done));
                    }
                    next.insert((worth, done), after);
                    if next.len() > width {
                        next.pop_first();
                    }
                }
            }
        }
        lines = next.into_values().rev().collect();
    }
    None
}

/// Does all that costs nothing. False if the line is stuck in the wilderness.
fn settle(play: &mut Play) -> bool {
    while play.state.phase != Phase::Dungeon && !play.state.is_over() {
        let stops = play.plan_harvest();
        if !play.cross_wilderness(&stops) {
            return false;
        }
    }
    if !play.state.is_over() {
        play.gather();
    }
    true
}

/// Tells lines apart by what they have left undone. A collision loses a line, which proves nothing.
fn done_by(state: &State) -> u64 {
    let mut hasher = DefaultHasher::new();
    let visited = state.elsewhere.iter().map(|(&stage, visited)| (stage, &*visited.level));
    for (stage, LevelState { monsters, loose, fixtures, .. }) in visited.chain([(state.stage, &state.level)])
    {
        (stage, loose.all().len(), fixtures).hash(&mut hasher);
        monsters.iter().for_each(|monster| monster.pos.hash(&mut hasher));
    }
    (&state.hero.keys, &state.hero.gains, state.hero.worn.len(), state.hero.pack.len()).hash(&mut hasher);
    hasher.finish()
}

/// Each by a way that costs no HP, and by the shortest way too where that may differ.
fn deeds<'a>(play: &Play<'a>, effort: Effort) -> Vec<Play<'a>> {
    let (open, safe) = (play.open_map(), play.safe_map());
    let mut lines: Vec<_> = after_a_kill(play, effort).collect();
    if safe == open {
        lines.extend(deeds_within(play, &open, effort, false));
    } else {
        lines.extend(deeds_within(play, &safe, effort, true));
        lines.extend(deeds_within(play, &open, effort, false));
    }
    lines
}

fn deeds_within<'a>(play: &Play<'a>, map: &Grid<Tile>, effort: Effort, with_kills: bool) -> Vec<Play<'a>> {
    let level = &play.state.level;
    let is_foe =
        |pos: Pos| with_kills && play.search.restrictions.fighting && level.monster_at(pos).is_some();
    let has_things = |pos: Pos| {
        level.loose.at(pos).iter().any(|lying| !lying.dropped)
            || level.stashes.iter().any(|stash| stash.pos == pos && !stash.items.is_empty())
    };
    let is_target = |&pos: &Pos| match level.tile(pos) {
        Tile::Fixture | Tile::Stairs | Tile::StairsBack => true,
        tile => tile.is_ground() && (has_things(pos) || is_foe(pos)),
    };
    let beside = |pos: Pos| pos.neighbours().into_iter().filter(is_target);
    let mut lines = Vec::new();
    for (pos, path) in play.nearest(map, (effort.targets, Flood::NO_LIMIT), beside) {
        let Some(mut near) = play.arrived(&path, effort.dodges) else { continue };
        if level.tile(pos) == Tile::Fixture {
            lines.extend(near.uses(pos));
        } else if near.state.monster_at(pos).is_some() {
            lines.extend(if is_foe(pos) { near.kills(pos, effort.variants) } else { Vec::new() });
        } else if near.state.hero.pos.towards(pos).is_some_and(|dir| near.act(Command::Move(dir))) {
            near.rummage();
            lines.push(near);
        }
    }
    lines
}
