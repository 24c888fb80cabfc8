//! Where runs, the library, the recipe book and the settings are kept.

use directories::ProjectDirs;
use records::store::{LIBRARY, RECIPE_BOOK, SETTINGS};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
}

impl Home {
    /// `$BRITTLE_HOME`, or else the platform's usual folders.
    pub fn find() -> Self {
        if let Some(folder) = std::env::var_os("BRITTLE_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        match ProjectDirs::from("", "", "brittle") {
            Some(dirs) => Self { data: dirs.data_dir().into(), config: dirs.config_dir().into() },
            None => Self::at(Path::new(".brittle")),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self { data: folder.into(), config: folder.into() }
    }

    pub fn runs(&self) -> PathBuf {
        self.data.join("runs")
    }

    pub fn library(&self) -> PathBuf {
        self.data.join(LIBRARY)
    }

    pub fn recipe_book(&self) -> PathBuf {
        self.data.join(RECIPE_BOOK)
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join(SETTINGS)
    }
}

/// For `name.txt`, the first free one of `name.1.txt`, `name.2.txt`, and so on.
pub fn name_beside(path: &Path) -> PathBuf {
    let numbered = |nth: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{nth}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        path.with_file_name(name)
    };
    (1..).map(numbered).find(|free| free.symlink_metadata().is_err()).unwrap_or_default()
}
