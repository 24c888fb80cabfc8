//! Where runs, the recipe book and the settings are kept.

use directories::ProjectDirs;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Home {
    /// The folders of the data and of the settings.
    folders: Option<[PathBuf; 2]>,
}

impl Home {
    /// `$BRITTLE_HOME`, or else the platform's usual folders.
    pub fn find() -> Self {
        if let Some(folder) = std::env::var_os("BRITTLE_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        match ProjectDirs::from("", "", "brittle") {
            Some(dirs) => Self { folders: Some([dirs.data_dir().into(), dirs.config_dir().into()]) },
            None => Self::at(Path::new(".brittle")),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self { folders: Some([folder.into(), folder.into()]) }
    }

    /// For a run that must leave no trace. Its paths are empty, and so name no file.
    pub fn nowhere() -> Self {
        Self { folders: None }
    }

    pub fn is_nowhere(&self) -> bool {
        self.folders.is_none()
    }

    fn data(&self, name: &str) -> PathBuf {
        self.folders.as_ref().map(|[data, _]| data.join(name)).unwrap_or_default()
    }

    pub fn runs(&self) -> PathBuf {
        self.data("runs")
    }

    pub fn recipe_book(&self) -> PathBuf {
        self.data("recipes.txt")
    }

    pub fn settings(&self) -> PathBuf {
        self.folders.as_ref().map(|[_, config]| config.join("settings.toml")).unwrap_or_default()
    }
}

/// Writes a file so that a crash leaves either the old one or the new one.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension(format!("{}.draft", std::process::id()));
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Writes over a small file of the player's own, so that it keeps its mode, its owner and every link to it.
pub fn rewrite_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Emptying it first would lose it all to a full disk.
    let mut file = fs::File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

/// For `name.txt`, the first free one of `name.1.txt`, `name.2.txt`, and so on.
pub fn name_beside(path: &Path) -> PathBuf {
    let (stem, extension) = (path.file_stem().unwrap_or_default(), path.extension());
    let numbered = |nth: u32| {
        let mut name = stem.to_owned();
        name.push(format!(".{nth}"));
        extension.into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
        path.with_file_name(name)
    };
    (1..).map(numbered).find(|free| free.symlink_metadata().is_err()).unwrap_or_default()
}
