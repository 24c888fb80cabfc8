//! Which deed each bot does next. They choose among the beam's candidates, but look no further and take nothing back.

use super::Bot;
use crate::evaluation::{Breadth, Candidate, Evaluator, Target, Weights};
use crate::play::{Deed, Goal, Play, Stealth};
use engine::content::level::Tile;
use engine::game::state::Phase;
use std::collections::BTreeMap;

/// A fountain or a monster that spawns its like would keep a bot for ever, so it gives a target up after this.
const MOST_REPEATS: u32 = 12;
/// The careful bot keeps this percentage of what the way down looks to cost.
const MARGIN: i64 = 130;

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Equip,
    Worthwhile,
    Stairs,
    Door,
    Needed,
    LastResort,
}

pub struct Player {
    bot: Bot,
    /// By stage.
    evaluators: BTreeMap<usize, Evaluator>,
    repeats: BTreeMap<(usize, Target), u32>,
}

impl Player {
    pub fn new(bot: Bot) -> Self {
        Self { bot, evaluators: BTreeMap::new(), repeats: BTreeMap::new() }
    }

    /// Does one deed, on this floor if there is any. False if there is none anywhere.
    pub fn advance(&mut self, play: &mut Play) -> bool {
        play.stealth = Stealth { raid_steps: u32::MAX, ..Stealth::PLAIN };
        if play.state.phase != Phase::Dungeon {
            return play.leave_wilderness();
        }
        if self.act_on_this_floor(play) {
            return true;
        }
        for stairs in [Tile::StairsBack, Tile::Stairs] {
            let mut there = play.clone();
            while climb(&mut there, stairs) {
                if self.act_on_this_floor(&mut there) {
                    *play = there;
                    return true;
                }
            }
        }
        false
    }

    fn act_on_this_floor(&mut self, play: &mut Play) -> bool {
        let is_careful = self.bot == Bot::Careful;
        let stage = play.state.stage;
        let weights = if is_careful { Weights::for_survival() } else { Weights::thriftless() };
        let evaluator = &*self.evaluators.entry(stage).or_insert_with(|| Evaluator::new(play, weights));
        play.gather(&evaluator.prices);
        if let Some(spring) = evaluator.spring
            && is_careful
            && (2 * play.state.hero.hp < play.wounds() || play.is_cut_off_from(spring))
        {
            play.drink_deep(spring);
        }
        let most_lack = lack(play, evaluator).max(0);
        for (priority, candidate) in ranked(self.bot, play, evaluator) {
            let repeats = self.repeats.entry((stage, candidate.target)).or_default();
            if *repeats >= MOST_REPEATS {
                continue;
            }
            let done = play.tried(|play| play.perform(candidate.deed, candidate.hp_needed, evaluator.spring));
            let Some(mut after) = done else { continue };
            if is_careful && priority == Priority::Worthwhile {
                after.gather(&evaluator.prices);
                if lack(&mut after, evaluator) > most_lack {
                    continue;
                }
            }
            *repeats += 1;
            *play = after;
            return true;
        }
        false
    }
}

fn knows_below(play: &Play) -> bool {
    play.state.elsewhere.keys().any(|&stage| stage > play.state.stage)
}

/// Takes such stairs, if they lead to a floor on which the hero has been.
fn climb(play: &mut Play, stairs: Tile) -> bool {
    let paths = play.paths();
    let mut beside = paths.reached.iter().flat_map(|pos| pos.neighbours());
    let found = beside.find(|&pos| play.state.tile(pos) == stairs);
    (stairs == Tile::StairsBack || knows_below(play))
        && found.is_some_and(|pos| play.perform(Deed::Stairs(pos), 1, None))
}

/// The HP that the hero lacks for the way down, or has to spare for it.
fn lack(play: &mut Play, evaluator: &Evaluator) -> i64 {
    let paths = play.paths();
    let way_down = evaluator.way_down(play, &paths);
    let state = &play.state;
    let short = |need: u32, has: u32| i64::from(need) * MARGIN / 100 - i64::from(has);
    let supplies = evaluator.supplies(state, evaluator.sips(state), play.data());
    short(way_down.total(), supplies).max(short(way_down.hardest_kill, state.hero.max_hp(play.data())))
}

/// All that a bot could do on this floor, what it likes best first.
fn ranked(bot: Bot, play: &mut Play, evaluator: &Evaluator) -> Vec<(Priority, Candidate)> {
    let paths = play.paths();
    let breadth = Breadth { tactics: 1, uses_aids: bot == Bot::Careful };
    let mut ranked = Vec::new();
    for candidate in evaluator.candidates(play, &paths, evaluator.way_down(play, &paths), breadth) {
        let Some(priority) = priority(bot, &candidate) else { continue };
        ranked.push((priority, candidate));
        if bot == Bot::Careful && priority == Priority::Worthwhile {
            // It may be turned down for leaving too little, and still be needed.
            ranked.push((
                if candidate.progress > 0 { Priority::Needed } else { Priority::LastResort },
                candidate,
            ));
        }
    }
    if play.state.level.are_stairs_open() && !knows_below(play) {
        for &pos in &evaluator.stairs {
            let Some((walk, _)) = Goal::Beside(pos).cheapest(&paths, &play.state) else { continue };
            let deed = Deed::Stairs(pos);
            let hp_needed = walk.toll() + 1;
            let stairs = Candidate { deed, target: Target::Cell(pos), walk, hp_needed, gain: 0, progress: 0 };
            ranked.push((Priority::Stairs, stairs));
        }
    }
    ranked.sort_by_key(|&(priority, candidate)| match (bot, priority) {
        (Bot::Careful, Priority::Worthwhile) => (priority, i64::from(candidate.hp_needed)),
        (Bot::Careful, _) | (_, Priority::Equip) => (priority, -candidate.gain),
        _ => (priority, i64::from(candidate.walk.steps())),
    });
    ranked
}

/// `None` is never.
fn priority(bot: Bot, candidate: &Candidate) -> Option<Priority> {
    let is_gain = candidate.gain > 0;
    let leads_on = candidate.progress > 0;
    Some(match (bot, candidate.deed) {
        (_, Deed::Stairs(_)) => return None,
        (Bot::Careful, _) if is_gain => Priority::Worthwhile,
        (_, Deed::Use(_) | Deed::Drop(_) | Deed::Buy { .. }) if is_gain => Priority::Equip,
        (_, Deed::Use(_) | Deed::Drop(_) | Deed::Buy { .. }) => return None,
        (Bot::Careful, _) if leads_on => Priority::Needed,
        (Bot::Avoider | Bot::Nearest, Deed::Fetch(_)) if is_gain && candidate.walk.toll() == 0 => {
            Priority::Equip
        }
        (Bot::Nearest, Deed::Fight { .. }) => Priority::Worthwhile,
        (_, Deed::Fixture { .. }) if leads_on => Priority::Door,
        (_, Deed::Fight { .. }) if leads_on => Priority::Needed,
        _ => Priority::LastResort,
    })
}
