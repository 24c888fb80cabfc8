//! Which chore each kind of player does next. None of them looks further ahead than that one.

use super::chores::{Chore, Outcome, is_better_left, other_floors, outcome};
use crate::play::Play;
use crate::skills::prospects::{Prospects, Sight};
use engine::base::position::Pos;
use engine::game::command::Command;
use engine::game::state::Phase;
use std::collections::BTreeMap;

/// A fountain or a monster that spawns its like would keep a bot for ever, so it gives a cell up after this.
const MOST_REPEATS: u32 = 12;
/// A careful player spends a key sooner than more than this share of their HP.
const DEAR: u32 = 5;
/// Once a player has sized up so many monsters, only those within a short walk are looked at too.
const TARGETS: usize = 2;
const SHORT_WALK: usize = 20;

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urge {
    AtOnce,
    Gladly,
    MoveOn,
    Needed,
    Door,
    Dear,
    LastResort,
}

/// How much a player wants to do something, from where they stand. `None` is never.
pub type Habit = fn(&Play, &mut Outcome) -> Option<(Urge, u64)>;

fn hp_lost(before: &Play, after: &Play) -> u64 {
    after.state.tally.damage_taken - before.state.tally.damage_taken
}

pub fn avoid_fights(play: &Play, it: &mut Outcome) -> Option<(Urge, u64)> {
    let urge = match it.chore {
        Chore::Descend if it.after.has_won() => Urge::AtOnce,
        Chore::Fetch if hp_lost(play, &it.after) == 0 => Urge::Gladly,
        Chore::Descend => Urge::MoveOn,
        Chore::Open | Chore::Deal if it.leads_on => Urge::Needed,
        Chore::Fight if it.leads_on => Urge::Dear,
        _ => Urge::LastResort,
    };
    Some((urge, 0))
}

pub fn take_the_nearest(play: &Play, it: &mut Outcome) -> Option<(Urge, u64)> {
    let urge = match it.chore {
        Chore::Fetch if hp_lost(play, &it.after) == 0 => Urge::AtOnce,
        Chore::Fight => Urge::Gladly,
        Chore::Descend => Urge::MoveOn,
        _ if it.leads_on => Urge::Door,
        _ => Urge::LastResort,
    };
    Some((urge, 0))
}

pub fn take_care(play: &Play, it: &mut Outcome) -> Option<(Urge, u64)> {
    let (cost, level) = (hp_lost(play, &it.after), &play.state.level);
    if it.chore == Chore::Descend {
        // A look at a floor with stairs back commits to nothing.
        let is_safe = it.after.has_won() || cost == 0 && !it.after.state.elsewhere.is_empty();
        return Some((if is_safe { Urge::AtOnce } else { Urge::MoveOn }, cost));
    }
    let is_early = it.stage == play.state.stage
        && level.loose.at(it.pos).iter().any(|lying| is_better_left(lying.item, play));
    // What lies in plain sight behind a monster or a door counts towards it.
    if it.chore != Chore::Fetch {
        if it.leads_on { tidy_up(&mut it.after, true) } else { it.after.rummage() }
    }
    let gain = it.after.worth() - play.worth();
    Some(match it.chore {
        Chore::Fetch if is_early && gain <= 0 => return None,
        Chore::Fetch if is_early => (Urge::Dear, 0),
        Chore::Fetch | Chore::Fight if cost == 0 && gain >= 0 => (Urge::AtOnce, 0),
        Chore::Fetch | Chore::Fight | Chore::Deal if gain > 0 => (Urge::Gladly, cost),
        Chore::Open if gain > 0 && it.leads_on => (Urge::Gladly, u64::MAX),
        Chore::Fight if it.leads_on && cost <= u64::from(play.state.hero.hp / DEAR) => (Urge::Needed, cost),
        Chore::Open | Chore::Deal if it.leads_on => (Urge::Door, 0),
        Chore::Fight if it.leads_on => (Urge::Dear, cost),
        _ => (Urge::LastResort, cost),
    })
}

/// Gathers all that is about, unless a thrifty player would rather pick and choose.
fn tidy_up(play: &mut Play, thrifty: bool) {
    if thrifty && play.state.level.loose.all().iter().any(|lying| is_better_left(lying.item, play)) {
        play.rummage();
    } else {
        play.gather();
    }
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
        if best.as_ref().is_none_or(|((urge, _), ..)| self.thrifty && *urge > Urge::AtOnce) {
            let elsewhere = other_floors(play, &seen);
            let others = elsewhere.iter().filter_map(|(there, seen)| self.favourite(play, there, seen));
            best = best.into_iter().chain(others).min_by_key(|(rank, ..)| *rank);
        }
        let Some((_, it, is_kill)) = best else { return false };
        *self.repeats.entry((it.stage, it.pos)).or_default() += u32::from(!is_kill);
        let has_more_to_wear = it.after.state.hero.pack != play.state.hero.pack;
        *play = it.after;
        if has_more_to_wear && play.state.phase == Phase::Dungeon {
            play.dress();
        }
        true
    }

    /// What it would most like to do on the floor that it reaches as `there`, and whether that thins the monsters.
    fn favourite<'a>(
        &self,
        play: &Play<'a>,
        there: &Play<'a>,
        seen: &Prospects,
    ) -> Option<((Urge, u64), Outcome<'a>, bool)> {
        let (mut best, mut fights) = (None::<((Urge, u64), Outcome)>, 0);
        for prospect in &seen.all {
            let is_tired_of = self.repeats.get(&(there.state.stage, prospect.pos)) >= Some(&MOST_REPEATS);
            if is_tired_of
                || prospect.sight == Sight::Monster && fights >= TARGETS && prospect.path.len() > SHORT_WALK
            {
                continue;
            }
            let Some(mut it) = outcome(there, seen, prospect, self.thrifty) else { continue };
            fights += usize::from(it.chore == Chore::Fight && it.leads_on);
            let Some((urge, cost)) = (self.habit)(there, &mut it) else { continue };
            let rank = (urge, cost.saturating_add(hp_lost(play, there)));
            if best.as_ref().is_none_or(|(known, _)| rank < *known) {
                best = Some((rank, it));
            }
            if rank == (Urge::AtOnce, 0) {
                break;
            }
        }
        let monsters = |play: &Play| play.state.level.monsters.len();
        best.map(|(rank, it)| {
            let is_kill = it.chore == Chore::Fight && monsters(&it.after) < monsters(there);
            (rank, it, is_kill)
        })
    }
}
