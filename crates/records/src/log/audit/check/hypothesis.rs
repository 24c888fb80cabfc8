//! One reading of a log: a hero, and the lines that the rules say must come next.

use super::actions::is_restated;
use super::entry::{Entry, Objection};
use super::simulation::{Branch, Simulation};
use super::wording::wording;
use super::world::World;
use crate::log::read::line::Line;
use engine::content::registry::Registry;
use engine::game::event::Event;

/// How a line suits a hypothesis.
#[derive(Debug)]
pub enum Fit {
    Exact,
    /// The line that was due, but for some figures.
    WrongFigures {
        expected: String,
        figures: usize,
    },
    /// An action that the hero could not have done.
    Refused(Objection),
    /// Another line was due.
    WrongLine {
        expected: String,
    },
}

impl Fit {
    pub fn distance(&self) -> usize {
        match self {
            Self::Exact => 0,
            Self::WrongFigures { figures, .. } => 2 * figures.max(&1),
            Self::Refused(_) => 3,
            Self::WrongLine { .. } => usize::MAX,
        }
    }

    /// Hypotheses that are only a little off all go on, since the next lines may tell which was meant.
    pub fn is_as_good_as(&self, best: &Self) -> bool {
        match best {
            Self::Exact => matches!(self, Self::Exact),
            Self::WrongLine { .. } => true,
            _ => !matches!(self, Self::WrongLine { .. }),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Hypothesis {
    /// As it will be after the lines that are due.
    pub world: World,
    /// How often it has had to assume one of the classic game's oddities.
    pub quirks: u32,
    /// The lines of the next event, last first.
    due: Vec<String>,
    /// Worded one at a time, since most hypotheses end at their first line.
    later: std::vec::IntoIter<Event>,
}

impl Hypothesis {
    pub fn new(world: World, quirks: u32) -> Self {
        Self { world, quirks, due: Vec::new(), later: Vec::new().into_iter() }
    }

    pub fn due(&self) -> Option<&str> {
        self.due.last().map(String::as_str)
    }

    /// Whether no line is due.
    pub fn is_idle(&self) -> bool {
        self.due.is_empty()
    }

    pub fn repeats(&self, other: &Self) -> bool {
        self.due == other.due && self.world == other.world && self.later.as_slice() == other.later.as_slice()
    }

    /// Adds every way in which this hypothesis can go on with the line.
    pub fn step(mut self, entry: Entry, simulation: &mut Simulation, tried: &mut Vec<(Fit, Hypothesis)>) {
        let data = simulation.data;
        if let Some(due) = self.due() {
            // Steps age buffs too and are not logged, so more may end with a fight than the rules could know.
            let ends_early =
                entry.line == Line::BuffEnded && due != entry.text && due.starts_with("Buff Ended");
            let fit = if ends_early && self.world.end_buff(entry.text, data) {
                Fit::Exact
            } else {
                self.compare(entry.text, data)
            };
            tried.push((fit, self));
            return;
        }
        simulation.play(self.world, entry, |Branch { world, events, objection, is_quirk }| {
            let mut hypothesis = Self::new(world, self.quirks.saturating_add(is_quirk.into()));
            hypothesis.later = events.into_iter();
            hypothesis.word_next(data);
            let mut fit =
                if is_restated(entry.line) { hypothesis.compare(entry.text, data) } else { Fit::Exact };
            if let Fit::Exact = fit
                && let Some(objection) = objection
            {
                fit = Fit::Refused(objection);
            }
            tried.push((fit, hypothesis));
        });
    }

    fn word_next(&mut self, data: &Registry) {
        while self.due.is_empty()
            && let Some(event) = self.later.next()
        {
            self.due = wording(&event, data);
            self.due.reverse();
        }
    }

    /// Takes the line that is due, and compares it with the one that was found.
    pub fn compare(&mut self, found: &str, data: &Registry) -> Fit {
        let Some(expected) = self.due.pop() else { return Fit::Exact };
        if expected != found && !shape(&expected).eq(shape(found)) {
            self.due.clear();
            self.later = Vec::new().into_iter();
            return Fit::WrongLine { expected };
        }
        self.word_next(data);
        if expected == found {
            return Fit::Exact;
        }
        let figures = figures(&expected).zip(figures(found)).filter(|(a, b)| a != b).count();
        Fit::WrongFigures { expected, figures }
    }
}

/// A line without its figures.
pub fn shape(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_ascii_digit())
}

fn figures(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}
