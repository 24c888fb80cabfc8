//! Which chore each kind of player does next. None of them looks further ahead than that one.

use super::chores::{Chore, Trial, is_better_left, other_floors, try_out};
use crate::play::Play;
use crate::skills::prospects::{Prospects, Sight};
use engine::base::position::Pos;
use engine::game::command::Command;
use engine::game::state::Phase;
use std::collections::BTreeMap;

/// A fountain or a monster that spawns its like would keep a bot for ever, so it gives a cell up after this.
const MOST_REPEATS: u32 = 12;
/// A careful player spends a key sooner than more than this share of their HP.
const COSTLY_SHARE: u32 = 5;
/// Once a player has sized up so many monsters, only those within a short walk are looked at too.
const TARGETS: usize = 2;
const SHORT_WALK: usize = 20;

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    AtOnce,
    Worthwhile,
    MoveOn,
    Needed,
    Door,
    Costly,
    LastResort,
}

/// How much a player wants to do something, from where they stand. `None` is never.
pub type Habit = fn(&Play, &mut Trial) -> Option<(Priority, u64)>;

fn hp_lost(before: &Play, after: &Play) -> u64 {
    after.state.tally.damage_taken - before.state.tally.damage_taken
}

pub fn avoid_fights(play: &Play, trial: &mut Trial) -> Option<(Priority, u64)> {
    let priority = match trial.chore {
        Chore::Descend if trial.after.has_won() => Priority::AtOnce,
        Chore::Fetch if hp_lost(play, &trial.after) == 0 => Priority::Worthwhile,
        Chore::Descend => Priority::MoveOn,
        Chore::Open | Chore::Deal if trial.leads_on => Priority::Needed,
        Chore::Fight if trial.leads_on => Priority::Costly,
        _ => Priority::LastResort,
    };
    Some((priority, 0))
}

pub fn take_the_nearest(play: &Play, trial: &mut Trial) -> Option<(Priority, u64)> {
    let priority = match trial.chore {
        Chore::Fetch if hp_lost(play, &trial.after) == 0 => Priority::AtOnce,
        Chore::Fight => Priority::Worthwhile,
        Chore::Descend => Priority::MoveOn,
        _ if trial.leads_on => Priority::Door,
        _ => Priority::LastResort,
    };
    Some((priority, 0))
}

pub fn take_care(play: &Play, trial: &mut Trial) -> Option<(Priority, u64)> {
    let cost = hp_lost(play, &trial.after);
    let level = &play.state.level;
    if trial.chore == Chore::Descend {
        // A look at a floor with stairs back commits to nothing.
        let is_safe = trial.after.has_won() || cost == 0 && !trial.after.state.elsewhere.is_empty();
        return Some((if is_safe { Priority::AtOnce } else { Priority::MoveOn }, cost));
    }
    let is_early = trial.stage == play.state.stage
        && level.loose.at(trial.pos).iter().any(|lying| is_better_left(lying.item, play));
    // What lies in plain sight behind a monster or a door counts towards it.
    if trial.chore != Chore::Fetch {
        if trial.leads_on {
            tidy_up(&mut trial.after, true);
        } else {
            trial.after.take_within_reach();
        }
    }
    let gain = trial.after.worth() - play.worth();
    Some(match trial.chore {
        Chore::Fetch if is_early && gain <= 0 => return None,
        Chore::Fetch if is_early => (Priority::Costly, 0),
        Chore::Fetch | Chore::Fight if cost == 0 && gain >= 0 => (Priority::AtOnce, 0),
        Chore::Fetch | Chore::Fight | Chore::Deal if gain > 0 => (Priority::Worthwhile, cost),
        Chore::Open if gain > 0 && trial.leads_on => (Priority::Worthwhile, u64::MAX),
        Chore::Fight if trial.leads_on && cost <= u64::from(play.state.hero.hp / COSTLY_SHARE) => {
            (Priority::Needed, cost)
        }
        Chore::Open | Chore::Deal if trial.leads_on => (Priority::Door, 0),
        Chore::Fight if trial.leads_on => (Priority::Costly, cost),
        _ => (Priority::LastResort, cost),
    })
}

/// Gathers all that is about, unless a thrifty player would rather pick and choose.
fn tidy_up(play: &mut Play, thrifty: bool) {
    if thrifty && play.state.level.loose.all().iter().any(|lying| is_better_left(lying.item, play)) {
        play.take_within_reach();
    } else {
        play.gather();
    }
}

/// The chore that a player likes best on one floor.
struct Favourite<'a> {
    /// The least is the best.
    rank: (Priority, u64),
    trial: Trial<'a>,
    leaves_fewer_monsters: bool,
}

pub struct Player {
    habit: Habit,
    /// It sizes up every floor, weapon and potion, and wastes no healing.
    thrifty: bool,
    /// By stage and cell, the chores that left no fewer monsters.
    repeats: BTreeMap<(usize, Pos), u32>,
}

impl Player {
    pub fn new(habit: Habit, thrifty: bool) -> Self {
        Self { habit, thrifty, repeats: BTreeMap::new() }
    }

    /// Does one chore. False if there is none.
    pub fn advance(&mut self, play: &mut Play) -> bool {
        if play.state.phase != Phase::Dungeon {
            return play.act(Command::Leave);
        }
        tidy_up(play, self.thrifty);
        let seen = Prospects::of(play);
        let mut best = self.favourite(play, play, &seen);
        if best.as_ref().is_none_or(|best| self.thrifty && best.rank.0 > Priority::AtOnce) {
            for (there, seen) in other_floors(play, &seen) {
                if let Some(other) = self.favourite(play, &there, &seen)
                    && best.as_ref().is_none_or(|best| other.rank < best.rank)
                {
                    best = Some(other);
                }
            }
        }
        let Some(Favourite { trial, leaves_fewer_monsters, .. }) = best else { return false };
        if !leaves_fewer_monsters {
            *self.repeats.entry((trial.stage, trial.pos)).or_default() += 1;
        }
        let has_more_to_wear = trial.after.state.hero.pack != play.state.hero.pack;
        *play = trial.after;
        if has_more_to_wear && play.state.phase == Phase::Dungeon {
            play.dress();
        }
        true
    }

    /// What it would most like to do on the floor that it reaches as `there`.
    fn favourite<'a>(&self, play: &Play<'a>, there: &Play<'a>, seen: &Prospects) -> Option<Favourite<'a>> {
        let mut best: Option<Favourite> = None;
        let mut fights = 0;
        for prospect in &seen.all {
            let is_tired_of = self.repeats.get(&(there.state.stage, prospect.pos)) >= Some(&MOST_REPEATS);
            let is_far_monster = prospect.sight == Sight::Monster && prospect.path.len() > SHORT_WALK;
            if is_tired_of || is_far_monster && fights >= TARGETS {
                continue;
            }
            let Some(mut trial) = try_out(there, seen, prospect, self.thrifty) else { continue };
            if trial.chore == Chore::Fight && trial.leads_on {
                fights += 1;
            }
            let Some((priority, cost)) = (self.habit)(there, &mut trial) else { continue };
            let rank = (priority, cost.saturating_add(hp_lost(play, there)));
            if best.as_ref().is_none_or(|best| rank < best.rank) {
                let monsters = |play: &Play| play.state.level.monsters.len();
                let leaves_fewer_monsters =
                    trial.chore == Chore::Fight && monsters(&trial.after) < monsters(there);
                best = Some(Favourite { rank, trial, leaves_fewer_monsters });
            }
            if rank == (Priority::AtOnce, 0) {
                break;
            }
        }
        best
    }
}
