//! Takes out of a win whatever it can do without.
//!
//! Each deed, change of weapon, detour and loop is cut out in turn, and the rest is played through the real rules. The
//! cut stays if that asks less of the player and ends no worse. This goes on until no cut stays.

use super::retracer::{Effort, Retracer};
use super::review::replay;
use super::waypoint::{Intent, Spot, Waypoint, trace};
use crate::findings::Line;
use crate::play::Search;
use crate::{Request, Solution, Verdict};
use engine::content::campaign::Content;
use engine::game::actor::Tag;
use engine::game::command::Command;
use engine::game::decisions::after;
use engine::game::rules::following;
use engine::game::state::State;
use std::collections::BTreeSet;
use std::time::Duration;

/// Far more than a win of the built-in campaign or of a Descent takes.
const STEPS: u64 = 8_000_000;
/// What it gets after a deadline. A search for the best score leaves it no time of its own.
const GRACE: Duration = Duration::from_secs(1);
const GRACE_AFTER_BEST: Duration = Duration::from_secs(3);
/// A line of so many commands is tidied in a moment. The work grows with the square of the length.
const SHORT: usize = 500;
/// The longest stretch that is cut out of a short line command by command.
const LONGEST_LITERAL_CUT: usize = 8;
/// A loop with few stops is always tried as a whole. One with more is tried if their number, times the length of the
/// line that has to be played after it, is within the work.
const FEW_STOPS: usize = 3;
const LOOP_WORK: usize = 4_000;

impl Solution {
    /// For when only the win's figures are wanted, which are not worth a wait.
    pub fn tidy_if_short(&mut self, content: &Content, from: &State, request: Request) -> bool {
        self.wins.first().is_none_or(|win| win.commands.len() <= SHORT) && self.tidy(content, from, request)
    }

    /// Tidies the best win, which may raise its score. `request` is the one that found it, from the state `from`.
    /// False if the budget ended first.
    pub fn tidy(&mut self, content: &Content, from: &State, request: Request) -> bool {
        let Some(win) = self.wins.first_mut() else { return true };
        let grace = if request.best { GRACE_AFTER_BEST } else { GRACE };
        let search = Search::new(content, request.budget.renewed(STEPS, grace), request.restrictions);
        let is_finished;
        (*win, is_finished) = tidy(&search, from, win);
        if let Some(told) = replay(content, from, win.commands.to_vec()) {
            self.verdict = Verdict::Winnable(told);
        }
        let score = win.score;
        if let Some(fault) = self.contradiction(score) {
            self.withdraw(fault.reported());
        }
        is_finished
    }
}

/// `win` leads from `from` to a win. With the tidied one comes whether the budget was enough.
pub fn tidy(search: &Search, from: &State, win: &Line) -> (Line, bool) {
    if search.start(from).is_too_bulky() {
        return (win.clone(), false);
    }
    let end = after(search.content, from, &win.commands);
    let mut tidier = Tidier { search, from, commands: win.commands.to_vec(), end };
    while !search.meter.is_spent() && (tidier.pass() || tidier.cut_literally()) {}
    let score = tidier.end.score(&search.content.data).unwrap_or(win.score);
    (Line { commands: tidier.commands.into(), score }, !search.meter.is_spent())
}

/// What to do with the waypoints at the head of a line.
#[derive(Clone, Copy)]
enum Cut {
    /// Leaves out so many, but for the changes of weapon among them.
    Skip(usize),
    /// Leaves out the first, which is a change of weapon.
    KeepWeapon,
    /// Waits in place of the first.
    Wait,
}

struct Tidier<'a> {
    search: &'a Search<'a>,
    from: &'a State,
    /// The best line so far, and its end.
    commands: Vec<Command>,
    end: State,
}

/// Where the line next changes stage.
struct Arrival {
    /// How many waypoints are left then.
    left: usize,
    state: State,
    hand: Option<Tag>,
}

impl Arrival {
    fn next(done: &Retracer, ahead: &[Waypoint]) -> Self {
        let mut trial = done.branch();
        let mut left = ahead.len();
        for &waypoint in ahead {
            if trial.play.state.stage != done.play.state.stage {
                break;
            }
            trial.follow(waypoint);
            left -= 1;
        }
        Self { left, state: trial.play.state, hand: trial.hand }
    }

    /// Whether the rest of the line would go just the same for this trial.
    fn is_met_by(&self, trial: &Retracer, left: usize) -> bool {
        let State { turn, tally, .. } = self.state;
        let is_same = || self.state == State { turn, tally, ..trial.play.state.clone() };
        left == self.left && trial.hand == self.hand && trial.play.search.restrictions.fighting && is_same()
    }
}

impl<'a> Tidier<'a> {
    /// Goes through the line once. True if anything was cut.
    fn pass(&mut self) -> bool {
        let mut done = Retracer::new(self.search.start(self.from));
        let mut rest = trace(self.search.content, self.from, done.hand, &self.commands);
        let mut next = 0;
        let mut arrival = Arrival::next(&done, &rest);
        let mut has_cut = false;
        let mut begins_walk = true;
        let mut loops_tried = BTreeSet::new();
        while let Some(&waypoint) = rest.get(next) {
            let ahead = &rest[next..];
            if begins_walk {
                loops_tried.clear();
            }
            if ahead.len() == arrival.left {
                arrival = Arrival::next(&done, ahead);
            }
            let cuts = cuts(&done, ahead, begins_walk, &mut loops_tried);
            if let Some(shorter) = cuts.into_iter().find_map(|cut| self.tried(&done, ahead, cut, &arrival)) {
                rest = shorter;
                arrival = Arrival::next(&done, &rest);
                (next, has_cut, begins_walk) = (0, true, true);
            } else {
                done.follow(waypoint);
                next += 1;
                begins_walk = !matches!(waypoint.intent, Intent::Step(_));
            }
        }
        // Only what was played from the start to the end counts.
        let is_kept = self.is_no_worse(&done.play.state);
        if is_kept {
            self.commands = done.commands;
        }
        self.end = after(self.search.content, self.from, &self.commands);
        has_cut && is_kept
    }

    /// Cuts out one short loop, and gives the other commands as they are. Among followers those may then come to other
    /// deeds than they were meant for, and still win.
    fn cut_literally(&mut self) -> bool {
        let (content, line) = (self.search.content, self.commands.clone());
        if line.len() > SHORT {
            return false;
        }
        let effort = |line: &[Command]| Effort::of(&trace(content, self.from, self.from.hero.wielded, line));
        let mut play = self.search.start(self.from);
        for start in 0..line.len() {
            let mut looped = play.clone();
            for end in (start + 1..line.len()).take(LONGEST_LITERAL_CUT) {
                looped.act(line[end - 1]);
                if Spot::of(&looped.state) != Spot::of(&play.state) {
                    continue;
                }
                let shorter = [&line[..start], &line[end..]].concat();
                if let Some(trial) = play.tried(|trial| line[end..].iter().all(|&command| trial.act(command)))
                    && self.is_no_worse(&trial.state)
                    && effort(&shorter) < effort(&line)
                {
                    (self.commands, self.end) = (shorter, trial.state);
                    return true;
                }
            }
            play.act(line[start]);
        }
        false
    }

    /// The rest of the line with this cut, if that is better.
    fn tried(
        &mut self,
        done: &Retracer,
        ahead: &[Waypoint],
        cut: Cut,
        arrival: &Arrival,
    ) -> Option<Vec<Waypoint>> {
        let mut trial = done.branch();
        let first = ahead[0];
        let skipped = match cut {
            Cut::Skip(count) => {
                for &waypoint in ahead[..count].iter().filter(|it| matches!(it.intent, Intent::Wield(_))) {
                    trial.follow(waypoint);
                }
                count
            }
            Cut::KeepWeapon => 1,
            Cut::Wait => {
                trial.follow(Waypoint { intent: Intent::Step(first.spot.pos), ..first });
                1
            }
        };
        let mut is_back_on_track = false;
        let mut played = skipped;
        while let Some(&waypoint) = ahead.get(played)
            && !arrival.is_met_by(&trial, ahead.len() - played)
        {
            played += 1;
            if !trial.follow(waypoint) || self.search.meter.is_spent() {
                return None;
            }
            // A cut that has saved nothing by the next stop is not worth playing to the end.
            if !is_back_on_track && has_a_place(waypoint) {
                if trial.effort >= Effort::of(&ahead[..played]) {
                    return None;
                }
                is_back_on_track = true;
            }
        }
        let (replaced, kept) = ahead.split_at(played);
        if trial.effort >= Effort::of(replaced) || kept.is_empty() && !self.is_no_worse(&trial.play.state) {
            return None;
        }
        self.search.meter.charge(trial.commands.len());
        let mut shorter = trace(self.search.content, &done.play.state, done.hand, &trial.commands);
        shorter.extend(kept);
        if kept.is_empty() {
            self.end = trial.play.state;
        }
        Some(shorter)
    }

    /// The brewing bonuses add nothing to the score, but a win shows them.
    fn is_no_worse(&self, end: &State) -> bool {
        let data = &self.search.content.data;
        let is_allowed =
            self.search.restrictions.fighting || end.tally.damage_dealt <= self.end.tally.damage_dealt;
        is_allowed && end.score(data) >= self.end.score(data) && end.bonuses.len() >= self.end.bonuses.len()
    }
}

/// Whether something is done there, and not just walked over.
fn is_stop(waypoint: &Waypoint) -> bool {
    !matches!(waypoint.intent, Intent::Step(_) | Intent::Wield(_))
}

fn has_a_place(waypoint: Waypoint) -> bool {
    is_stop(&waypoint) && !matches!(waypoint.intent, Intent::Other { is_portable: true, .. })
}

/// The cuts that begin at the head of `ahead`, the largest first. Loops of one walk that hold the same number of stops
/// are as good as the same, and `loops_tried` has those numbers.
fn cuts(
    done: &Retracer,
    ahead: &[Waypoint],
    begins_walk: bool,
    loops_tried: &mut BTreeSet<usize>,
) -> Vec<Cut> {
    let first = ahead[0];
    if done.play.search.meter.is_spent() {
        return Vec::new();
    }
    if matches!(first.intent, Intent::Wield(_)) {
        return vec![Cut::KeepWeapon];
    }
    let mut ends = BTreeSet::new();
    let mut stops = 0;
    for (index, waypoint) in ahead.iter().enumerate() {
        if stops > (LOOP_WORK / ahead.len()).max(FEW_STOPS) {
            break;
        }
        let closes_loop =
            index > 0 && waypoint.spot == first.spot && (stops == 0 || loops_tried.insert(stops));
        // Straight to the next stop, or to the one after it.
        let is_shortcut = begins_walk && index > 0 && stops < 2 && is_stop(waypoint);
        if closes_loop || is_shortcut {
            ends.insert(index);
        }
        stops += usize::from(is_stop(waypoint));
    }
    let state = &done.play.state;
    let follows = |monster| following::reach(&state.hero, monster, done.play.data()) > 0;
    // The walk to a deed, or the turn that it takes, may be what leads a follower.
    let may_lure = is_stop(&first) && state.level.monsters.iter().any(follows);
    if may_lure && ahead.get(1).is_some_and(|next| next.spot == first.spot) {
        ends.insert(1);
    }
    let mut cuts: Vec<Cut> = ends.into_iter().rev().map(Cut::Skip).collect();
    if matches!(first.intent, Intent::Fixture(..)) {
        cuts.push(Cut::Wait);
    }
    cuts
}
