//! The search over goals. Each round adds one kill to the best few lines, and the best few that took the
//! stairs go on to the next stage.

use super::Stuck;
use super::play::{Best, MEMORY, Play};
use crate::game::state::Phase;

/// How broadly one attempt searches.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Lines kept after each kill, and carried down the stairs.
    pub width: usize,
    /// Monsters considered next, nearest first.
    pub targets: usize,
    /// Ways kept to kill each, and raids tried before.
    pub variants: usize,
    /// Positions tried to get round a monster.
    pub dodges: usize,
    /// How dearly weapons are saved for later, in percent.
    pub thrift: i64,
}

/// A winning line, or else `furthest` says how far any came.
pub fn search<'a>(start: Play<'a>, effort: Effort, furthest: &mut Stuck) -> Option<Play<'a>> {
    start.search.appraiser.set_thrift(effort.thrift);
    let mut lines = vec![start];
    while !lines.first().filter(|play| !play.is_too_bulky())?.has_won() {
        let room = (MEMORY / lines[0].bulk()).max(1);
        let effort = Effort { width: effort.width.min(room), ..effort };
        lines.truncate(effort.width);
        if lines[0].state.phase == Phase::Dungeon {
            lines = cross_level(lines, effort, furthest);
        } else {
            let stops = lines[0].plan_harvest();
            lines.retain_mut(|play| play.cross_wilderness(&stops));
        }
    }
    lines.into_iter().next()
}

fn cross_level<'a>(mut lines: Vec<Play<'a>>, effort: Effort, furthest: &mut Stuck) -> Vec<Play<'a>> {
    let search = lines[0].search;
    let is_last = lines[0].state.stage + 1 == search.content.stages.len();
    if let Some(won) = lines.iter().filter(|_| is_last).find_map(|play| play.descended(effort.dodges)) {
        return vec![won];
    }
    for play in &mut lines {
        play.dress();
        play.gather();
    }
    let (mut exits, mut spare_rounds, mut can_leave) = (Best::new(effort.width), effort.targets, false);
    while !lines.is_empty() && spare_rounds > 0 && !search.meter.is_spent() {
        furthest.advance_to(&lines[0].state);
        let mut next = Best::new(effort.width);
        for play in lines {
            let mut raids = play.raid(true, 1, effort.dodges);
            raids.extend(play.raid(false, 2 * (effort.variants - 1), effort.dodges));
            for play in [play].into_iter().chain(raids) {
                match play.descended(effort.dodges) {
                    Some(won) if is_last => return vec![won],
                    Some(exit) => {
                        can_leave = true;
                        offer_exit(exit, effort, &mut exits);
                    }
                    None => {}
                }
                if search.restrictions.fighting {
                    add_a_kill(&play, effort, &mut next);
                }
            }
        }
        // Fights beyond those needed may pay, but not for ever.
        spare_rounds -= usize::from(can_leave);
        lines = next.into_lines();
    }
    exits.into_lines()
}

/// The next level may be far bulkier than this one.
fn offer_exit<'a>(exit: Play<'a>, effort: Effort, exits: &mut Best<'a>) {
    exits.narrow(effort.width.min(MEMORY / exit.bulk()).max(1));
    exits.offer(exit);
}

fn add_a_kill<'a>(play: &Play<'a>, effort: Effort, next: &mut Best<'a>) {
    let quiver = play.state.hero.bow(play.data()).map(|bow| bow.item.attacks);
    for (target, path) in play.nearest_monsters(effort.targets) {
        let mut faced = Vec::new();
        for arrows in quiver.into_iter().chain([0]) {
            let mut near = play.clone();
            let Some(foe) = near.approach(target, path.clone(), arrows) else { continue };
            if faced.contains(&near.state.hero) {
                continue;
            }
            for mut after in near.kills(foe, effort.variants) {
                after.gather();
                next.offer(after);
            }
            faced.push(near.state.hero);
        }
    }
}
