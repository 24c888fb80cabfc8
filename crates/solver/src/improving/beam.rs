//! The search over goals. Each round adds one kill or one use of a fixture to the best few lines, and the best few
//! that took the stairs go on to the next stage.

use crate::play::{Best, Play};
use crate::stuck::Stuck;
use engine::game::state::Phase;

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
    if let Some(won) = lines.iter().find_map(|play| won_at_once(play, effort)) {
        return vec![won];
    }
    for play in &mut lines {
        play.dress();
        play.gather();
    }
    let mut exits = Vec::new();
    // Fights beyond those needed may pay, but not for ever.
    while !lines.is_empty() && exits.len() < effort.targets && !search.meter.is_spent() {
        furthest.advance_to(&lines[0]);
        let (mut next, mut below) = (Best::new(effort.width), Best::new(effort.width));
        for play in lines {
            let mut raids = play.raid(true, 1, effort.dodges);
            raids.extend(play.raid(false, 2 * (effort.variants - 1), effort.dodges));
            for play in [play].into_iter().chain(raids) {
                match play.descended(effort.dodges) {
                    Some(won) if won.has_won() => return vec![won],
                    Some(exit) => below.offer(exit),
                    None => {}
                }
                let uses = play.after_a_use(effort.targets, effort.dodges, |_| true);
                for mut after in after_a_kill(&play, effort).chain(uses) {
                    if let Some(won) = won_at_once(&after, effort) {
                        return vec![won];
                    }
                    after.gather();
                    next.offer(after);
                }
            }
        }
        exits.extend(Some(below.into_lines()).filter(|round| !round.is_empty() || !exits.is_empty()));
        lines = next.into_lines();
    }
    mixed(exits)
}

/// The best exit of each round first, then the second best, and so on: what more fights are worth is the
/// least sure part of the appraisal.
fn mixed<'a>(rounds: Vec<Vec<Play<'a>>>) -> Vec<Play<'a>> {
    let mut ranked: Vec<_> = rounds.into_iter().flat_map(|round| round.into_iter().enumerate()).collect();
    ranked.sort_by_cached_key(|(rank, play)| (*rank, -play.worth()));
    ranked.into_iter().map(|(_, play)| play).collect()
}

/// On the last level nothing is worth gathering once the way out is clear.
fn won_at_once<'a>(play: &Play<'a>, effort: Effort) -> Option<Play<'a>> {
    play.is_on_last_stage().then(|| play.descended(effort.dodges))?
}

/// The best ways to kill each of the nearest monsters, with arrows first and without.
pub fn after_a_kill<'a>(play: &Play<'a>, effort: Effort) -> impl Iterator<Item = Play<'a>> {
    let quiver = play.state.hero.bow(play.data()).map(|bow| bow.item.attacks);
    let targets =
        if play.search.restrictions.fighting { play.nearest_monsters(effort.targets) } else { Vec::new() };
    targets.into_iter().flat_map(move |(target, path)| {
        let approached = |arrows| {
            let mut near = play.clone();
            near.approach(target, path.clone(), arrows).map(|foe| (near, foe))
        };
        let mut faced: Vec<_> = quiver.into_iter().chain([0]).filter_map(approached).collect();
        faced.dedup_by(|(one, _), (other, _)| one.state.hero == other.state.hero);
        faced.into_iter().flat_map(move |(near, foe)| near.kills(foe, effort.variants))
    })
}
