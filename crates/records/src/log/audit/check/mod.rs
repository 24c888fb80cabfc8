//! Following a log with the game's own rules.
//!
//! A line that tells of a deed is played on a rebuilt hero, and the events that this gives are the lines that must
//! come next. A log leaves some things unsaid, such as which weapon is in hand, so every reading of it is kept as
//! a [`Path`] until a line rules it out. A line that rules out all of them is a problem.

mod deeds;
mod entry;
mod fights;
mod goods;
mod journey;
mod names;
mod path;
mod quirks;
mod rehearsal;
mod wording;
mod world;

pub use entry::Entry;
pub use names::{MISSING_MOD, item_named};

use super::findings::Findings;
use crate::log::read::line::Line;
use engine::content::registry::Registry;
use entry::Objection;
use path::{Fit, Path, shape};
use quirks::Quirks;
use rehearsal::Rehearsal;
use std::borrow::Cow;
use world::{LevelMemory, MOST_THINGS, World};

const MOST_PATHS: usize = 128;
/// Each problem adds paths, so a log full of them keeps fewer.
const PATHS_AFTER_PROBLEM: usize = 3;

/// How the lines since the latest deed have gone.
#[derive(Clone, Default)]
struct Passage {
    troubled: bool,
    /// A line could not be read, so a mismatch may be its doing.
    excused: bool,
    /// The rules have nothing more to say about these lines.
    lost: bool,
    /// The shapes of the lines that were wrong when last seen: one false figure spoils those derived from it.
    spoiled: Vec<String>,
    stated_hp: Option<u32>,
    /// In a fight, the hero as the log tells it.
    told: Option<World>,
}

#[derive(Clone)]
pub struct Checker<'d> {
    /// Copied once a weapon with a new name turns up.
    data: Cow<'d, Registry>,
    memory: LevelMemory,
    /// The likeliest first. Empty once the log has outgrown the audit.
    paths: Vec<Path>,
    passage: Passage,
    most_items: usize,
    pub quirks: Quirks,
}

impl<'d> Checker<'d> {
    pub fn new(data: &'d Registry) -> Self {
        Self {
            data: Cow::Borrowed(data),
            memory: LevelMemory::default(),
            paths: vec![Path::new(World::new(data), 0)],
            passage: Passage::default(),
            most_items: data.items.len() + MOST_THINGS,
            quirks: Quirks::default(),
        }
    }

    /// The hero's HP, when the rules and the log agree and no more lines are due.
    pub fn settled_hp(&self) -> Option<u32> {
        self.paths
            .first()
            .filter(|path| path.is_idle() && !self.passage.troubled)
            .map(|path| path.world.hero.hp)
    }

    /// A line here could not be read.
    pub fn excuse(&mut self) {
        (self.passage.troubled, self.passage.excused) = (true, true);
    }

    /// Notes a line's figures, to go on from if they turn out to differ from the rules'.
    pub fn believe(&mut self, line: Line) {
        self.passage.stated_hp = line.hero_hp().or(self.passage.stated_hp);
        self.passage.told.iter_mut().for_each(|told| told.believe(line, &self.data));
    }

    pub fn follow(&mut self, entry: Entry, findings: &mut Findings) {
        if self.paths.is_empty() {
            return;
        }
        names::learn_weapon_name(entry.line, &mut self.data);
        if entry.line.begins_deed() && !self.paths.iter().any(|path| path.due() == Some(entry.text)) {
            self.begin_passage(entry, findings);
        }
        self.believe(entry.line);
        if entry.line == Line::BuffEnded {
            let lost = self.paths.iter_mut().filter(|_| self.passage.lost).map(|path| &mut path.world);
            lost.chain(&mut self.passage.told).for_each(|world| _ = world.end_buff(entry.text, &self.data));
        }
        if !self.passage.troubled {
            let rehearsal = &mut Rehearsal { data: &self.data, memory: &mut self.memory };
            self.quirks.allow_for(entry, &mut self.paths, rehearsal);
        }
        if !self.passage.lost {
            self.advance(entry, findings);
        }
        if !self.prune(entry.line) {
            findings.unsure(
                entry.number,
                "fewer items, buffs and doubts than the audit can follow",
                entry.text,
            );
            self.paths.clear();
        }
    }

    fn begin_passage(&mut self, entry: Entry, findings: &mut Findings) {
        let mut passage = std::mem::take(&mut self.passage);
        if !passage.troubled && !self.paths.iter().any(Path::is_idle) {
            findings.wrong(entry.number, self.paths[0].due().unwrap_or_default(), entry.text);
            passage.troubled = true;
        }
        match passage.troubled {
            true => self.resynchronise(passage),
            false => self.paths.retain(Path::is_idle),
        }
        self.passage.told = matches!(entry.line, Line::Fight { .. }).then(|| self.paths[0].world.at_rest());
    }

    /// Goes on both from the log's figures and from the rules', since either may be what the next lines build on.
    fn resynchronise(&mut self, passage: Passage) {
        let quirks = self.paths[0].quirks;
        let ruled: Vec<World> =
            self.paths.drain(..).take(PATHS_AFTER_PROBLEM).map(|path| path.world).collect();
        let with_stated_hp = |world: &World| {
            let mut world = world.clone();
            world.hero.hp = passage.stated_hp.unwrap_or(world.hero.hp);
            world
        };
        let stated: Vec<World> = ruled.iter().map(with_stated_hp).collect();
        let worlds = passage.told.into_iter().chain(stated).chain(ruled);
        self.paths = worlds.map(|world| Path::new(world, quirks)).collect();
    }

    fn advance(&mut self, entry: Entry, findings: &mut Findings) {
        // Most lines are the one that is due, and need no path moved or ranked.
        if self.paths.iter().all(|path| path.due() == Some(entry.text)) {
            self.paths.iter_mut().for_each(|path| _ = path.compare(entry.text, &self.data));
            return self.judge(Fit::Exact, entry, findings);
        }
        let mut rehearsal = Rehearsal { data: &self.data, memory: &mut self.memory };
        let mut tried = Vec::with_capacity(self.paths.len());
        self.paths.drain(..).for_each(|path| path.step(entry, &mut rehearsal, &mut tried));
        tried.sort_by_key(|(fit, path)| (fit.distance(), path.quirks));
        let mut tried = tried.into_iter();
        let Some((best, first)) = tried.next() else { return };
        self.paths.push(first);
        self.paths.extend(tried.filter(|(fit, _)| fit.is_as_good_as(&best)).map(|(_, path)| path));
        self.judge(best, entry, findings);
    }

    fn judge(&mut self, fit: Fit, Entry { number, text, .. }: Entry, findings: &mut Findings) {
        let passage = &mut self.passage;
        match fit {
            Fit::Exact => return passage.spoiled.retain(|spoiled| !shape(text).eq(spoiled.chars())),
            Fit::Refused(Objection::Unknown(expected)) => findings.unsure(number, &expected, text),
            _ if passage.excused => {}
            Fit::Refused(Objection::Wrong(expected)) => findings.wrong(number, &expected, text),
            Fit::Misfigured { expected, .. } => {
                let shape = shape(text).collect();
                if !passage.spoiled.contains(&shape) {
                    passage.spoiled.push(shape);
                    findings.wrong(number, &expected, text);
                }
            }
            Fit::Astray { .. } if passage.troubled => {}
            Fit::Astray { expected } => findings.wrong(number, &expected, text),
        }
        passage.troubled = true;
        passage.lost = self.paths.iter().all(Path::is_idle);
    }

    /// Drops the paths that add nothing. False if more is left than can be followed.
    fn prune(&mut self, line: Line) -> bool {
        let Some(fewest) = self.paths.iter().map(|path| path.quirks).min() else { return true };
        // Only Brittle writes the added lines, and it has no quirks.
        if fewest == 0 && line.classic_kind().is_none() {
            self.paths.retain(|path| path.quirks == 0);
        }
        let mut at = 1;
        while at < self.paths.len().min(MOST_PATHS + 1) {
            match self.paths[..at].iter().any(|earlier| earlier.repeats(&self.paths[at])) {
                true => _ = self.paths.remove(at),
                false => at += 1,
            }
        }
        // In mid-passage there may be many, most of which the next lines rule out.
        let mut idle = 0;
        let mut lost_a_likely_one = false;
        self.paths.retain(|path| {
            idle += usize::from(path.is_idle());
            let is_kept = !path.is_idle() || idle <= MOST_PATHS;
            lost_a_likely_one |= !is_kept && path.quirks == fewest;
            is_kept
        });
        let is_overgrown = self.data.items.len() > self.most_items
            || self.memory.is_overgrown()
            || self.paths.iter().any(|path| path.world.is_overgrown());
        !lost_a_likely_one && !is_overgrown
    }
}
