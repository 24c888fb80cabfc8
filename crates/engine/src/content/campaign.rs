//! A campaign: the stages that its texts give.

use super::bundle::{Bundle, GENERATED, PREFIX, Playtest};
use super::defs::lexicon::PatchId;
use super::level::start::read_start;
use super::level::{Depth, Level, Loadout};
use super::limits::{Limits, Load};
use super::manifest::{About, Manifest};
use super::registry::Registry;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::position::Pos;
use crate::base::report::Report;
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
    /// Tells this content from any other, whatever its files are called. Only an edition that logs it has one.
    pub digest: u32,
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
        let mut data = Registry::load(&bundle.data, report)?;
        let root = bundle.manifest.as_ref().map(|source| Node::parse(source, report));
        let manifest = root.as_ref().map(Manifest::read).unwrap_or_default();
        let plan = match &manifest.stages {
            Some(listed) => listed.iter().map(|stage| stage.patch).collect(),
            None => vec![None; bundle.levels.len()],
        };
        let mut files = bundle.levels.iter().enumerate();
        let (mut stages, mut load) = (Vec::new(), Load::default());
        for patch in plan {
            if let Some(node) = patch {
                stages.extend(data.lexicon.patches.resolve(node).map(Stage::Forage));
            } else if let Some((file, source)) = files.next() {
                let depth = if bundle.alone { Depth::Alone } else { Depth::InCampaign(file as u32 + 1) };
                let level = Level::parse(source, file, depth, &mut data, report);
                if limits == Limits::Enforced && !load.admits(&level, source, report) {
                    return None;
                }
                stages.push(Stage::Level(Box::new(level)));
            }
        }
        let name = manifest.name.unwrap_or_else(|| crate::base::text::printable(&bundle.name));
        let is_generated = bundle.manifest.as_ref().is_some_and(|it| it.text.starts_with(GENERATED));
        let mut content = Self {
            name,
            about: manifest.about,
            digest: 0,
            is_generated,
            data,
            stages,
            opening: Opening::default(),
        };
        if content.levels().next().is_none() && !report.has_errors() {
            report.error(&Source::new(&*bundle.name, ""), (1, 1), "there is no level here; add a level1.txt");
        }
        content.opening.loadout =
            content.level(0).filter(|_| bundle.alone).and_then(|level| level.loadout.clone());
        if let Some(playtest) =
            bundle.playtest.as_ref().filter(|playtest| playtest.stage < content.stages.len())
        {
            content.open_at(playtest);
        }
        if content.data.edition.log_holds_commands {
            content.digest = content.digest_of(bundle);
        }
        Some(content)
    }

    /// The built-in data follows from the edition, and blanks at the ends of lines make no difference.
    fn digest_of(&self, bundle: &Bundle) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let sources = bundle.data.iter().chain(&bundle.manifest).chain(&bundle.levels);
        for source in sources.filter(|source| !source.name.starts_with(PREFIX)) {
            source.text.trim_end().lines().for_each(|line| {
                [line.trim_end(), "\n"].iter().for_each(|part| hasher.update(part.as_bytes()))
            });
        }
        // A lone level takes its depth from its file's name.
        let depth = self.levels().next().map_or(0, |level| level.depth);
        hasher.update(&[depth, bundle.alone.into()].map(u32::to_le_bytes).concat());
        if let Some(Playtest { stage, position: [x, y], loadout }) = &bundle.playtest {
            hasher.update(format!("{stage} {x} {y} {}", loadout.as_deref().unwrap_or("")).as_bytes());
        }
        hasher.finalize()
    }

    fn open_at(&mut self, playtest: &Playtest) {
        self.opening.stage = playtest.stage;
        self.opening.position = Some(Pos::new(playtest.position[0], playtest.position[1]));
        if let Some(text) = &playtest.loadout {
            // Items that the edit removed are simply left behind.
            let (source, ignored) = (Source::new("", text), Report::default());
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
