//! A campaign: the stages that its texts give.

use super::bundle::{Bundle, GENERATED, MOST_STAGES, Playtest};
use super::defs::lexicon::PatchId;
use super::defs::stat::Stat;
use super::digest::Digest;
use super::level::start::read_start;
use super::level::{Depth, Level, Loadout};
use super::limits::{Limits, Load};
use super::manifest::{About, Manifest};
use super::registry::Registry;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::position::Pos;
use crate::base::report::Report;
use crate::base::text::{canonical, printable};
use crate::content::toml::Node;

#[derive(Clone, Debug)]
pub enum Stage {
    Level(Box<Level>),
    Forage(PatchId),
}

/// How a run begins.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    pub stage: usize,
    pub position: Option<Pos>,
    pub loadout: Option<Loadout>,
}

#[derive(Clone, Debug)]
pub struct Content {
    pub name: String,
    pub about: About,
    /// Only an edition that logs it has one.
    pub digest: Digest,
    /// A random campaign under the classic rules.
    pub is_generated: bool,
    pub data: Registry,
    /// At least one is a level.
    pub stages: Vec<Stage>,
    pub opening: Opening,
}

impl Content {
    /// The content of a stored run or of the game's own making, or every error in it.
    pub fn load(bundle: &Bundle) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        match Self::read_within(bundle, Limits::Waived, &report) {
            Some(content) if !report.has_errors() => Ok(content),
            _ => Err(report.finish().into_iter().filter(Diagnostic::is_error).collect()),
        }
    }

    /// With errors in `report` the result is good only for finding more errors.
    pub fn read(bundle: &Bundle, report: &Report) -> Option<Self> {
        Self::read_within(bundle, Limits::Enforced, report)
    }

    fn read_within(bundle: &Bundle, limits: Limits, report: &Report) -> Option<Self> {
        if let Some(excess) = bundle.levels.get(MOST_STAGES) {
            report.error(excess, (1, 1), "too many levels; a campaign has at most 1,000 stages");
            return None;
        }
        let mut data = Registry::load(&bundle.data, report)?;
        let root = bundle.manifest.as_ref().map(|source| Node::parse(source, report));
        let manifest = root.as_ref().map(Manifest::read).unwrap_or_default();
        let patches = match &manifest.stages {
            Some(listed) => listed.iter().map(|stage| stage.patch).collect(),
            None => vec![None; bundle.levels.len()],
        };
        let mut files = bundle.levels.iter().enumerate();
        let mut stages = Vec::new();
        let mut load = Load::default();
        for patch in patches {
            if let Some(node) = patch {
                if let Some(patch) = data.lexicon.patches.resolve(node) {
                    stages.push(Stage::Forage(patch));
                }
            } else if let Some((file, source)) = files.next() {
                let depth = if bundle.alone { Depth::Alone } else { Depth::InCampaign(file as u32 + 1) };
                let level = Level::parse(source, file, depth, &mut data, report);
                if limits == Limits::Enforced && !load.admits(&level, &data, source, report) {
                    return None;
                }
                stages.push(Stage::Level(Box::new(level)));
            }
        }
        if !data.wirings.is_empty() {
            data.has_far_hooks = data.find_far_hooks();
            let of_rules = data.find_changing_stats();
            data.changing_stats.extend(Stat::ALL.iter().copied().filter(|&stat| of_rules.contains(stat)));
        }
        let name = manifest.name.unwrap_or_else(|| printable(&canonical(&bundle.name)));
        let is_generated = bundle.manifest.as_ref().is_some_and(|it| it.text.starts_with(GENERATED));
        let mut content = Self {
            name,
            about: manifest.about,
            digest: Digest::default(),
            is_generated,
            data,
            stages,
            opening: Opening::default(),
        };
        if content.levels().next().is_none() && !report.has_errors() {
            report.error(&Source::new(&*bundle.name, ""), (1, 1), "there is no level here; add a level1.txt");
        }
        if bundle.alone {
            content.opening.loadout = content.level(0).and_then(|level| level.loadout.clone());
        }
        if let Some(playtest) = &bundle.playtest
            && playtest.stage < content.stages.len()
        {
            content.open_at(playtest);
        }
        if content.data.edition.log_holds_commands {
            let depth = content.levels().next().map_or(0, |level| level.depth);
            content.digest = Digest::of(bundle, depth);
        }
        Some(content)
    }

    fn open_at(&mut self, playtest: &Playtest) {
        self.opening.stage = playtest.stage;
        self.opening.position = Some(Pos::new(playtest.position[0], playtest.position[1]));
        if let Some(text) = &playtest.loadout {
            // Items that the edit removed are simply left behind.
            let source = Source::new("", text);
            let ignored = Report::default();
            self.opening.loadout = Some(read_start(&Node::parse(&source, &ignored), &mut self.data).1);
        }
    }

    pub fn level(&self, stage: usize) -> Option<&Level> {
        match self.stages.get(stage)? {
            Stage::Level(level) => Some(level),
            Stage::Forage(_) => None,
        }
    }

    pub fn patch(&self, stage: usize) -> Option<PatchId> {
        match self.stages.get(stage)? {
            Stage::Level(_) => None,
            Stage::Forage(patch) => Some(*patch),
        }
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        (0..self.stages.len()).filter_map(|stage| self.level(stage))
    }
}
