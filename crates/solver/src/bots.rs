//! Three players who look no further than their next deed. If one wins a dungeon, it asks little planning.

mod habits;

use super::budget::Budget;
use super::greedy;
use super::play::{Play, Restrictions, Search};
use crate::findings::Finding;
use crate::telling::review::replay;
use crate::{Solution, Verdict};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;
use habits::Player;

/// All pick up what is about, and heal when the next fight would kill them. Only the careful one uses arrows, other
/// potions and abilities, and it brews only on a Descent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Fights only to open the stairs or to get by.
    Avoider,
    /// Fights the nearest monster that it can survive, and takes the stairs when there is none.
    Nearest,
    /// Takes the cheapest deed that is worth it and leaves enough for the way down, and then the stairs.
    Careful,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotRun {
    pub won: bool,
    pub score: Option<u64>,
    pub levels_cleared: usize,
    /// The deepest dungeon level that it reached.
    pub depth: u32,
    /// It was still going when its time or memory ran out.
    pub unfinished: bool,
}

impl Bot {
    pub const ALL: [Bot; 3] = [Bot::Avoider, Bot::Nearest, Bot::Careful];

    /// What JSON calls it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Avoider => "avoider",
            Self::Nearest => "nearest",
            Self::Careful => "careful",
        }
    }

    /// No class of a Descent can be played without its brews.
    fn restrictions(self, content: &Content) -> Restrictions {
        Restrictions { brewing: self == Self::Careful && content.about.descent.is_some(), fighting: true }
    }

    pub fn run(self, content: &Content, from: &State, budget: Budget) -> BotRun {
        let search = Search::new(content, budget, self.restrictions(content));
        let end = self.play(search.start(from));
        let furthest = end.state.elsewhere.keys().fold(end.state.stage, |most, &stage| most.max(stage));
        let passed = from.stage..furthest + usize::from(end.has_won());
        BotRun {
            won: end.has_won(),
            score: end.state.score(&content.data),
            levels_cleared: passed.filter_map(|stage| content.level(stage)).count(),
            depth: content.level(furthest).map_or(end.state.depth, |level| level.depth),
            unfinished: !end.has_won() && (search.meter.is_spent() || end.is_too_bulky()),
        }
    }

    /// Holds the proofs of a `solution`, which was free to fight, against its `run` from the same state. If they rule
    /// its win out, that win takes their place.
    pub fn cross_check(self, run: BotRun, content: &Content, from: &State, solution: &mut Solution) {
        let Some(fault) = run.score.and_then(|score| solution.contradiction(score)) else { return };
        solution.withdraw(fault.reported());
        let search = Search::new(content, Budget::steps(u64::MAX), self.restrictions(content));
        if let Finding::Win(line) = Finding::of(&self.play(search.start(from)))
            && let Some(win) = replay(content, from, line.commands.to_vec())
        {
            solution.verdict = Verdict::Winnable(win);
            solution.wins.insert(0, line);
        }
    }

    /// How it plays from this state on.
    pub fn commands(self, content: &Content, from: &State) -> Vec<Command> {
        let search = Search::new(content, Budget::steps(3_000_000), self.restrictions(content));
        self.play(search.start(from)).commands()
    }

    /// Plays until it has won or can do no more.
    pub(crate) fn play(self, mut play: Play) -> Play {
        if play.is_too_bulky() {
            return greedy::walk(play);
        }
        let mut player = Player::new(self);
        while !play.state.is_over() && !play.is_too_bulky() && player.advance(&mut play) {}
        play
    }
}
