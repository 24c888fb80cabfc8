//! All that the screens ask of the solver in the background.
//!
//! A question and its answer are plain data, since a browser's workers share no memory.

use crate::measuring::solvers_best;
use dungeons::launch::{self, Dungeon, Given, Prepared, Seed};
use engine::base::diagnostic::Diagnostic;
use engine::game::command::Command;
use records::ladder::Rung;
use records::playback::Recording;
use serde::{Deserialize, Serialize};
use solver::Contradiction;
use solver::hindsight::{self, FOR_EACH_MOMENT, FOR_PAR, Review, Yardstick};
use solver::hints::{self, FOR_A_HINT, FOR_A_WARNING, Outlook, WayBack};
use solver::machine::{Machine, OneThread};

#[derive(Serialize, Deserialize)]
pub enum Question {
    /// For a new run.
    Prepare(Dungeon, Seed),
    About(Box<Recording>, Topic),
}

/// What there is to ask about a run. A `proof` is the line that won a Descent when it was made.
#[derive(Serialize, Deserialize)]
pub enum Topic {
    /// Whether the `goal` can be scored from where it stands. `known` is a line that may win from there.
    Outlook {
        goal: u64,
        known: Vec<Command>,
    },
    /// From where it last could.
    WayBack {
        goal: u64,
        now: Outlook,
    },
    /// Whether it is proven that the level cannot be got past.
    Doom,
    /// In a run that is lost, the last position from which a win is found.
    LastChance,
    Par,
    /// The score that a Descent's medals go by.
    Best {
        proof: Option<Vec<Command>>,
    },
    /// `plan` is a line from the start that may win.
    Review {
        proof: Option<Vec<Command>>,
        plan: Vec<Command>,
    },
}

/// Each has the name of what was asked.
#[derive(Serialize, Deserialize)]
pub enum Answer {
    Prepared(Result<Box<Prepared>, Vec<Diagnostic>>),
    Outlook(Outlook),
    WayBack(Result<Option<WayBack>, Contradiction>),
    Doom(bool),
    LastChance(Option<WayBack>),
    Par(Option<u32>),
    Best(Option<u64>),
    Review(Review),
}

impl Question {
    pub fn about(run: Recording, topic: Topic) -> Self {
        Self::About(Box::new(run), topic)
    }

    /// It may take seconds.
    pub fn answer(self, given: &dyn Given, machine: &'static dyn Machine) -> Answer {
        match self {
            Self::Prepare(dungeon, seed) => {
                // The warnings about mods were given as the game started.
                let prepared = launch::prepare(dungeon, seed, given, machine, &mut Vec::new());
                Answer::Prepared(prepared.map(Box::new))
            }
            Self::About(run, topic) => topic.answer(*run, machine),
        }
    }
}

impl Topic {
    fn answer(self, mut run: Recording, machine: &'static dyn Machine) -> Answer {
        let played = run.play_whole();
        let content = &*played.content;
        let seed = played.state.seed;
        match self {
            Self::Outlook { goal, known } => {
                Answer::Outlook(Outlook::of(content, &played.state, goal, &known, FOR_A_HINT.on(machine)))
            }
            Self::WayBack { goal, now } => {
                let budget = FOR_A_HINT.on(machine);
                Answer::WayBack(hints::way_back(
                    content,
                    &played.opening(),
                    &played.commands(),
                    goal,
                    &now,
                    budget,
                ))
            }
            // The other cores are left to the game.
            Self::Doom => {
                Answer::Doom(hints::is_doomed(content, &played.state, FOR_A_WARNING.on(&OneThread)))
            }
            Self::LastChance => {
                let (start, budget) = (played.opening(), FOR_A_WARNING.on(machine));
                let found = hints::way_back(content, &start, &played.commands(), 0, &Outlook::Lost, budget);
                Answer::LastChance(found.ok().flatten())
            }
            Self::Par => Answer::Par(hindsight::par(content, seed, FOR_PAR.on(machine))),
            Self::Best { proof } => Answer::Best(solvers_best(&run, proof, machine).score()),
            Self::Review { proof, plan } => {
                let mut yardstick = Yardstick::Sought(plan);
                if Rung::of(content).is_some()
                    && let best @ Outlook::Winnable { .. } = solvers_best(&run, proof, machine)
                {
                    yardstick = Yardstick::Fixed(best);
                }
                let budget = FOR_EACH_MOMENT.on(machine);
                Answer::Review(hindsight::review(content, seed, &played.commands(), yardstick, budget))
            }
        }
    }
}
