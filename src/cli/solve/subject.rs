//! What `solve` is asked about: one campaign for all seeds, or a Descent for each.

use crate::cli::warnings::{self, Warnings};
use crate::cli::{descent, puzzle};
use check::solution;
use dungeons::launch::{Descents, Prepared, usual_seed};
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::content::campaign::Content;
use engine::content::loaded::{Loaded, errors_of};
use engine::game::command::Command;
use records::ladder::Rung;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use store::files::folder::Folder;
use store::files::{gather, locate, pack};
use store::system::System;

pub enum Subject {
    /// As it is with its usual seed.
    Campaign(Case),
    Descents(Descents),
}

#[derive(Clone)]
pub struct Case {
    pub content: Arc<Content>,
    pub seed: u64,
    /// Commands that are thought to win. There may be none.
    pub known_win: Vec<Command>,
}

impl From<Prepared> for Case {
    fn from(Prepared { loaded, seed, proof, .. }: Prepared) -> Self {
        Self { content: loaded.content.into(), seed, known_win: proof.unwrap_or_default() }
    }
}

impl Subject {
    pub fn load(
        path: Option<&Path>,
        mods: &[PathBuf],
        flags: &descent::Flags,
        puzzle: &puzzle::Flag,
    ) -> Result<Self, Vec<Diagnostic>> {
        if let Some(descents) = flags.descents(mods)? {
            return Ok(Self::Descents(descents));
        } else if let Some(puzzle) = puzzle.dungeon() {
            // Without its stored solution, so that the solver shows what it can find.
            return Ok(Self::Campaign(Warnings::default().prepare(puzzle, mods)?.into()));
        }
        let folder = path.and_then(|path| locate::folder(path).ok().flatten());
        Ok(Self::of_campaign(warnings::load(path, mods)?, folder.as_ref()))
    }

    fn of_campaign(loaded: Loaded, folder: Option<&Folder>) -> Self {
        let seed = usual_seed(&loaded.content);
        let proof = folder.and_then(|folder| solution::commands(folder, &loaded));
        Self::Campaign(Prepared { proof, ..Prepared::new(loaded, seed) }.into())
    }

    /// One for each campaign, or else the errors of them all.
    pub fn of_pack(folder: &Folder, mods: &[PathBuf]) -> Result<Vec<Self>, Vec<Diagnostic>> {
        let report = Report::default();
        let campaigns = pack::read(folder, &report).map(|pack| pack.campaigns).unwrap_or_default();
        let mut warnings = Warnings::default();
        let mut errors = errors_of(report.finish(), &mut warnings.found);
        let mut subjects = Vec::new();
        for campaign in &campaigns {
            let report = Report::default();
            let bundle = gather::held_campaign(campaign.clone(), mods, &report);
            match Loaded::read(bundle, report, &mut warnings.found) {
                Ok(loaded) => {
                    warnings.examine(None, &loaded);
                    subjects.push(Self::of_campaign(loaded, Some(campaign)));
                }
                Err(found) => errors.extend(found),
            }
        }
        warnings.tell();
        if errors.is_empty() { Ok(subjects) } else { Err(errors) }
    }

    /// For one seed by itself, with its warnings.
    pub fn single(&self, seed: Option<u64>) -> Result<Case, Vec<Diagnostic>> {
        match self {
            Self::Campaign(usual) => self.case(seed.unwrap_or(usual.seed)),
            Self::Descents(descents) => descent::prepare(descents, seed.unwrap_or(1)).map(Case::from),
        }
    }

    pub fn case(&self, seed: u64) -> Result<Case, Vec<Diagnostic>> {
        match self {
            Self::Campaign(usual) if usual.seed == seed => Ok(usual.clone()),
            Self::Campaign(usual) => Ok(Case { content: usual.content.clone(), seed, known_win: Vec::new() }),
            Self::Descents(descents) => descents.prepare(seed, &System, &mut Vec::new()).map(Case::from),
        }
    }
}

/// "Keep", or "Descent, Smith, rank 3".
pub fn title(content: &Content) -> String {
    match Rung::of(content) {
        Some(rung) => format!("{}, {}, rank {}", content.name, rung.class_name(), rung.rank),
        None => content.name.clone(),
    }
}
