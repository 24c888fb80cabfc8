//! What the searches have found out about one start.

use super::contradiction::Contradiction;
use super::play::Play;
use super::proof::Proof;
use super::stuck::Stuck;
use engine::game::command::Command;
use engine::game::state::State;
use std::sync::Arc;

const MOST_WINS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    AnyWin,
    BestScore,
}

/// Commands that won through the real rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub commands: Arc<[Command]>,
    pub score: u64,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Win(Line),
    /// No win scores more.
    Bound(u64),
    NoWin(Proof),
    Stuck(Stuck),
}

impl Finding {
    /// A win, or else how far the line came.
    pub fn of(play: &Play) -> Self {
        match play.state.score(play.data()) {
            Some(score) => Self::Win(Line { commands: play.commands().into(), score }),
            None => Self::Stuck(Stuck::of(play)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Findings {
    /// The few best, the best first.
    pub wins: Vec<Line>,
    pub bound: Option<u64>,
    pub proof: Option<Proof>,
    /// Once there is one, no bound and no proof is believed.
    pub fault: Option<Contradiction>,
    pub furthest: Stuck,
    /// A score that ends the search for a better one.
    pub enough: u64,
}

impl Findings {
    pub fn none(from: &State) -> Self {
        Self {
            wins: Vec::new(),
            bound: None,
            proof: None,
            fault: None,
            furthest: Stuck::at(from),
            enough: u64::MAX,
        }
    }

    pub fn score(&self) -> Option<u64> {
        self.wins.first().map(|line| line.score)
    }

    pub fn is_optimal(&self) -> bool {
        self.score().is_some() && self.score() == self.bound
    }

    /// Whether nothing is left to search for.
    pub fn settles(&self, aim: Aim) -> bool {
        let enough = if aim == Aim::AnyWin { 0 } else { self.enough };
        self.proof.is_some() || self.is_optimal() || self.score() >= Some(enough)
    }

    /// True if it was news.
    pub fn add(&mut self, finding: Finding) -> bool {
        let is_news = self.record(finding);
        if let Some(score) = self.score()
            && (self.proof.is_some() || self.bound.is_some_and(|bound| bound < score))
        {
            let bound = if self.proof.is_some() { None } else { self.bound };
            self.fault = Some(Contradiction { score, bound });
            self.bound = None;
            self.proof = None;
        }
        is_news
    }

    /// Adds all that another search knows.
    pub fn merge(&mut self, other: Self) {
        self.fault = self.fault.or(other.fault);
        if self.fault.is_some() {
            self.bound = None;
            self.proof = None;
        }
        let wins = other.wins.into_iter().map(Finding::Win);
        let proofs = other.bound.map(Finding::Bound).into_iter().chain(other.proof.map(Finding::NoWin));
        for finding in wins.chain(proofs).chain([Finding::Stuck(other.furthest)]) {
            self.add(finding);
        }
    }

    fn record(&mut self, finding: Finding) -> bool {
        match finding {
            Finding::Bound(_) | Finding::NoWin(_) if self.fault.is_some() => return false,
            Finding::Win(line) if self.wins.iter().all(|known| known.score != line.score) => {
                let at = self.wins.partition_point(|known| known.score > line.score);
                self.wins.insert(at, line);
                self.wins.truncate(MOST_WINS);
                return at < MOST_WINS;
            }
            Finding::Bound(bound) if self.bound.is_none_or(|known| bound < known) => self.bound = Some(bound),
            Finding::NoWin(proof) if self.proof.is_none() => self.proof = Some(proof),
            Finding::Stuck(stuck) if self.wins.is_empty() && stuck.nearness() > self.furthest.nearness() => {
                self.furthest = stuck
            }
            _ => return false,
        }
        true
    }
}
