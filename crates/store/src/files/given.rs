//! The campaign and the mods that a command line names.

use super::gather;
use dungeons::launch::{DescentMods, Given};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::loaded::Loaded;
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct GivenPaths {
    /// A level file, or a campaign's folder or zip.
    pub campaign: Option<PathBuf>,
    pub mods: Vec<PathBuf>,
}

impl GivenPaths {
    pub fn only_mods(mods: &[PathBuf]) -> Self {
        Self { campaign: None, mods: mods.into() }
    }

    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.campaign.iter().chain(&self.mods)
    }

    /// Every level, vault, data file and zip that is read for them.
    pub fn files(&self) -> Vec<PathBuf> {
        let ignored = Report::default();
        let bundle = gather::gather(self.campaign.as_deref(), &self.mods, &ignored);
        let shaping = gather::descent_mods(&self.mods, &ignored).shaping;
        let read = bundle
            .files()
            .chain(&shaping.vaults)
            .chain(&shaping.data)
            .map(|source| PathBuf::from(&source.name));
        read.chain(self.all().cloned()).collect()
    }
}

impl Given for GivenPaths {
    fn has_campaign(&self) -> bool {
        self.campaign.is_some()
    }

    fn campaign(&self, warnings: &mut Vec<Diagnostic>) -> Result<Loaded, Vec<Diagnostic>> {
        gather::load_with_warnings(self.campaign.as_deref(), &self.mods, warnings)
    }

    fn modded_data(&self, report: &Report) -> Vec<Source> {
        gather::gather(None, &self.mods, report).data
    }

    fn descent_mods(&self, report: &Report) -> DescentMods {
        gather::descent_mods(&self.mods, report)
    }
}
