//! Following a log with the game's own rules.
//!
//! A line that tells of an action is played on a rebuilt hero, and the events that this gives are the lines that must
//! come next. A log leaves some things unsaid, such as which weapon is in hand, so every reading of it is kept as
//! a [`Hypothesis`] until a line rules it out. A line that rules out all of them is a problem.

mod actions;
mod entry;
mod fights;
mod hypothesis;
mod items;
mod names;
mod quirks;
mod simulation;
mod stages;
mod wording;
mod world;

pub use entry::Entry;
pub use names::{MISSING_MOD, item_named};

use super::findings::Findings;
use crate::log::read::line::Line;
use engine::content::registry::Registry;
use entry::Objection;
use hypothesis::{Fit, Hypothesis, shape};
use quirks::Quirks;
use simulation::Simulation;
use std::borrow::Cow;
use world::{LevelMemory, MOST_THINGS, World};

const MOST_HYPOTHESES: usize = 128;
/// Each problem adds hypotheses, so a log full of them keeps fewer.
const HYPOTHESES_AFTER_PROBLEM: usize = 3;

/// The lines of the latest action: its own, and those of its consequences.
#[derive(Clone, Default)]
struct Passage {
    has_problem: bool,
    /// A line could not be read, which may explain a mismatch.
    has_unread_line: bool,
    /// The rules have nothing more to say about these lines.
    is_lost: bool,
    /// The shapes of the lines that were wrong when last seen: one false figure spoils those derived from it.
    wrong_shapes: Vec<String>,
    stated_hp: Option<u32>,
    /// In a fight, the hero as the log tells it.
    stated_world: Option<World>,
}

#[derive(Clone)]
pub struct Checker<'d> {
    /// Copied once a weapon with a new name turns up.
    data: Cow<'d, Registry>,
    memory: LevelMemory,
    /// The likeliest first. Empty once the log has outgrown the audit.
    hypotheses: Vec<Hypothesis>,
    passage: Passage,
    most_items: usize,
    pub quirks: Quirks,
}

impl<'d> Checker<'d> {
    pub fn new(data: &'d Registry) -> Self {
        Self {
            data: Cow::Borrowed(data),
            memory: LevelMemory::default(),
            hypotheses: vec![Hypothesis::new(World::new(data), 0)],
            passage: Passage::default(),
            most_items: data.items.len() + MOST_THINGS,
            quirks: Quirks::default(),
        }
    }

    /// The hero's HP, when the rules and the log agree and no more lines are due.
    pub fn settled_hp(&self) -> Option<u32> {
        let likeliest = self.hypotheses.first()?;
        (likeliest.is_idle() && !self.passage.has_problem).then_some(likeliest.world.hero.hp)
    }

    /// Each line that may be due next.
    pub fn due(&self) -> impl Iterator<Item = &str> {
        self.hypotheses.iter().filter_map(Hypothesis::due)
    }

    /// A line here could not be read.
    pub fn excuse(&mut self) {
        self.passage.has_problem = true;
        self.passage.has_unread_line = true;
    }

    /// Notes a line's figures, to go on from if they turn out to differ from the rules'.
    pub fn believe(&mut self, line: Line) {
        self.passage.stated_hp = line.hero_hp().or(self.passage.stated_hp);
        if let Some(world) = &mut self.passage.stated_world {
            world.believe(line, &self.data);
        }
    }

    pub fn follow(&mut self, entry: Entry, findings: &mut Findings) {
        if self.hypotheses.is_empty() {
            return;
        }
        names::learn_weapon_name(entry.line, &mut self.data);
        if entry.line.begins_deed()
            && !self.hypotheses.iter().any(|hypothesis| hypothesis.due() == Some(entry.text))
        {
            self.begin_passage(entry, findings);
        }
        self.believe(entry.line);
        if entry.line == Line::BuffEnded {
            if self.passage.is_lost {
                for hypothesis in &mut self.hypotheses {
                    hypothesis.world.end_buff(entry.text, &self.data);
                }
            }
            if let Some(world) = &mut self.passage.stated_world {
                world.end_buff(entry.text, &self.data);
            }
        }
        if !self.passage.has_problem {
            let simulation = &mut Simulation { data: &self.data, memory: &mut self.memory };
            self.quirks.allow_for(entry, &mut self.hypotheses, simulation);
        }
        if !self.passage.is_lost {
            self.advance(entry, findings);
        }
        if !self.prune(entry.line) {
            findings.unsure(
                entry.number,
                "fewer items, buffs and doubts than the audit can follow",
                entry.text,
            );
            self.hypotheses.clear();
        }
    }

    fn begin_passage(&mut self, entry: Entry, findings: &mut Findings) {
        let mut passage = std::mem::take(&mut self.passage);
        if !passage.has_problem && !self.hypotheses.iter().any(Hypothesis::is_idle) {
            findings.wrong(entry.number, self.hypotheses[0].due().unwrap_or_default(), entry.text);
            passage.has_problem = true;
        }
        if passage.has_problem {
            self.resynchronise(passage);
        } else {
            self.hypotheses.retain(Hypothesis::is_idle);
        }
        if let Line::Fight { .. } = entry.line {
            self.passage.stated_world = Some(self.hypotheses[0].world.at_rest());
        }
    }

    /// Goes on both from the log's figures and from the rules', since either may be what the next lines build on.
    fn resynchronise(&mut self, passage: Passage) {
        let quirks = self.hypotheses[0].quirks;
        let by_rules: Vec<World> = self
            .hypotheses
            .drain(..)
            .take(HYPOTHESES_AFTER_PROBLEM)
            .map(|hypothesis| hypothesis.world)
            .collect();
        let mut worlds = Vec::new();
        if let Some(world) = passage.stated_world {
            worlds.push(world);
        }
        for mut world in by_rules.iter().cloned() {
            if let Some(hp) = passage.stated_hp {
                world.hero.hp = hp;
            }
            worlds.push(world);
        }
        worlds.extend(by_rules);
        self.hypotheses = worlds.into_iter().map(|world| Hypothesis::new(world, quirks)).collect();
    }

    fn advance(&mut self, entry: Entry, findings: &mut Findings) {
        // Most lines are the one that is due, and need no hypothesis moved or ranked.
        if self.hypotheses.iter().all(|hypothesis| hypothesis.due() == Some(entry.text)) {
            for hypothesis in &mut self.hypotheses {
                hypothesis.compare(entry.text, &self.data);
            }
            self.judge(Fit::Exact, entry, findings);
            return;
        }
        let mut simulation = Simulation { data: &self.data, memory: &mut self.memory };
        let mut tried = Vec::with_capacity(self.hypotheses.len());
        for hypothesis in self.hypotheses.drain(..) {
            hypothesis.step(entry, &mut simulation, &mut tried);
        }
        tried.sort_by_key(|(fit, hypothesis)| (fit.distance(), hypothesis.quirks));
        let mut tried = tried.into_iter();
        let Some((best, first)) = tried.next() else { return };
        self.hypotheses.push(first);
        self.hypotheses
            .extend(tried.filter(|(fit, _)| fit.is_as_good_as(&best)).map(|(_, hypothesis)| hypothesis));
        self.judge(best, entry, findings);
    }

    fn judge(&mut self, fit: Fit, Entry { number, text, .. }: Entry, findings: &mut Findings) {
        let passage = &mut self.passage;
        match fit {
            Fit::Exact => {
                passage.wrong_shapes.retain(|wrong| !shape(text).eq(wrong.chars()));
                return;
            }
            Fit::Refused(Objection::Unknown(expected)) => findings.unsure(number, &expected, text),
            _ if passage.has_unread_line => {}
            Fit::Refused(Objection::Wrong(expected)) => findings.wrong(number, &expected, text),
            Fit::WrongFigures { expected, .. } => {
                let shape = shape(text).collect();
                if !passage.wrong_shapes.contains(&shape) {
                    passage.wrong_shapes.push(shape);
                    findings.wrong(number, &expected, text);
                }
            }
            Fit::WrongLine { .. } if passage.has_problem => {}
            Fit::WrongLine { expected } => findings.wrong(number, &expected, text),
        }
        passage.has_problem = true;
        passage.is_lost = self.hypotheses.iter().all(Hypothesis::is_idle);
    }

    /// Drops the hypotheses that add nothing. False if more is left than can be followed.
    fn prune(&mut self, line: Line) -> bool {
        let Some(fewest) = self.hypotheses.iter().map(|hypothesis| hypothesis.quirks).min() else {
            return true;
        };
        // Only Brittle writes the added lines, and it has no quirks.
        if fewest == 0 && line.classic_kind().is_none() {
            self.hypotheses.retain(|hypothesis| hypothesis.quirks == 0);
        }
        let mut at = 1;
        while at < self.hypotheses.len().min(MOST_HYPOTHESES + 1) {
            if self.hypotheses[..at].iter().any(|earlier| earlier.repeats(&self.hypotheses[at])) {
                self.hypotheses.remove(at);
            } else {
                at += 1;
            }
        }
        // In mid-passage there may be many, most of which the next lines rule out.
        let mut idle = 0;
        let mut lost_a_likely_one = false;
        self.hypotheses.retain(|hypothesis| {
            if !hypothesis.is_idle() {
                return true;
            }
            idle += 1;
            if idle > MOST_HYPOTHESES && hypothesis.quirks == fewest {
                lost_a_likely_one = true;
            }
            idle <= MOST_HYPOTHESES
        });
        let is_too_large = self.data.items.len() > self.most_items
            || self.memory.is_too_large()
            || self.hypotheses.iter().any(|hypothesis| hypothesis.world.is_too_large());
        !lost_a_likely_one && !is_too_large
    }
}
