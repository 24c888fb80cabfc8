//! One reading of a log: a hero, and the lines that the rules say must come next.

use super::deeds::is_restated;
use super::entry::{Entry, Objection};
use super::rehearsal::{Branch, Rehearsal};
use super::wording::wording;
use super::world::World;
use crate::log::read::line::Line;
use engine::content::registry::Registry;
use engine::game::event::Event;

/// How a line suits a path.
#[derive(Debug)]
pub enum Fit {
    Exact,
    /// The line that was due, but for some figures.
    Misfigured {
        expected: String,
        figures: usize,
    },
    /// A deed that the hero could not have done.
    Refused(Objection),
    /// Another line was due.
    Astray {
        expected: String,
    },
}

impl Fit {
    pub fn distance(&self) -> usize {
        match self {
            Self::Exact => 0,
            Self::Misfigured { figures, .. } => 2 * figures.max(&1),
            Self::Refused(_) => 3,
            Self::Astray { .. } => usize::MAX,
        }
    }

    /// Paths that are only a little off all go on, since the next lines may tell which was meant.
    pub fn is_as_good_as(&self, best: &Self) -> bool {
        match best {
            Self::Exact => matches!(self, Self::Exact),
            Self::Astray { .. } => true,
            _ => !matches!(self, Self::Astray { .. }),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Path {
    /// As it will be after the lines that are due.
    pub world: World,
    /// How often it has had to assume one of the classic game's oddities.
    pub quirks: u32,
    /// The lines of the next event, last first.
    due: Vec<String>,
    /// Worded one at a time, since most paths end at their first line.
    later: std::vec::IntoIter<Event>,
}

impl Path {
    pub fn new(world: World, quirks: u32) -> Self {
        Self { world, quirks, due: Vec::new(), later: Vec::new().into_iter() }
    }

    pub fn due(&self) -> Option<&str> {
        self.due.last().map(String::as_str)
    }

    pub fn is_idle(&self) -> bool {
        self.due.is_empty()
    }

    pub fn repeats(&self, other: &Self) -> bool {
        self.due == other.due && self.world == other.world && self.later.as_slice() == other.later.as_slice()
    }

    /// Adds every way in which this path can go on with the line.
    pub fn step(mut self, entry: Entry, rehearsal: &mut Rehearsal, tried: &mut Vec<(Fit, Path)>) {
        let data = rehearsal.data;
        if let Some(due) = self.due() {
            // Steps age buffs too and are not logged, so more may end with a fight than the rules could know.
            let ends_early =
                entry.line == Line::BuffEnded && due != entry.text && due.starts_with("Buff Ended");
            let fit = match ends_early && self.world.end_buff(entry.text, data) {
                true => Fit::Exact,
                false => self.compare(entry.text, data),
            };
            return tried.push((fit, self));
        }
        rehearsal.play(self.world, entry, |Branch { world, events, objection, is_quirk }| {
            let mut path = Self::new(world, self.quirks.saturating_add(is_quirk.into()));
            path.later = events.into_iter();
            path.word_next(data);
            let fit = if is_restated(entry.line) { path.compare(entry.text, data) } else { Fit::Exact };
            tried.push(match (fit, objection) {
                (Fit::Exact, Some(objection)) => (Fit::Refused(objection), path),
                (fit, _) => (fit, path),
            });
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

    pub fn compare(&mut self, found: &str, data: &Registry) -> Fit {
        let Some(expected) = self.due.pop() else { return Fit::Exact };
        if expected != found && !shape(&expected).eq(shape(found)) {
            (self.due, self.later) = Default::default();
            return Fit::Astray { expected };
        }
        self.word_next(data);
        if expected == found {
            return Fit::Exact;
        }
        let figures = figures(&expected).zip(figures(found)).filter(|(a, b)| a != b).count();
        Fit::Misfigured { expected, figures }
    }
}

/// A line without its figures.
pub fn shape(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_ascii_digit())
}

fn figures(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}
