//! A folder of files, on disk or in a zip.

use super::archive::Archive;
use super::names::{file_name, has_extension, is_hidden, stays_inside};
use super::read;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::base::text::{canonical, cause};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

/// Its methods take and give paths from the folder itself.
#[derive(Clone)]
pub struct Folder {
    /// As messages show it: `crypt`, or `crypt.zip/crypt`.
    path: PathBuf,
    /// The zip, and where in it the folder lies.
    zip: Option<(Rc<Archive>, PathBuf)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub name: PathBuf,
    pub is_folder: bool,
}

impl Folder {
    pub fn on_disk(path: &Path) -> Self {
        Self { path: path.into(), zip: None }
    }

    pub fn in_zip(path: &Path, archive: Rc<Archive>) -> Self {
        Self { path: path.into(), zip: Some((archive, PathBuf::new())) }
    }

    /// `None` if a link leads it out of this folder.
    pub fn subfolder(&self, name: &Path) -> Option<Self> {
        if self.is_linked_out(name) {
            return None;
        }
        let zip = self.packed(name).map(|(archive, path)| (archive.clone(), path));
        Some(Self { path: self.path.join(name), zip })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder's own name, which for the top of a zip is the zip's.
    pub fn title(&self) -> Option<String> {
        let name = match &self.zip {
            Some((_, inner)) => inner.file_name().or(self.path.file_stem())?.to_owned(),
            None => self.path.canonicalize().ok()?.file_name()?.to_owned(),
        };
        Some(name.to_string_lossy().into())
    }

    /// An error about the folder as a whole.
    pub fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::about_file(&self.path.display().to_string(), message)
    }

    fn packed(&self, name: &Path) -> Option<(&Rc<Archive>, PathBuf)> {
        let (archive, inner) = self.zip.as_ref()?;
        let parts = inner.components().chain(name.components()).filter(|part| *part != Component::CurDir);
        Some((archive, parts.collect()))
    }

    pub fn size(&self, name: impl AsRef<Path>) -> Option<u64> {
        match self.packed(name.as_ref()) {
            Some((archive, path)) => archive.size(&path),
            None => self.path.join(name).metadata().ok().map(|metadata| metadata.len()),
        }
    }

    pub fn has(&self, name: impl AsRef<Path>) -> bool {
        self.size(name).is_some()
    }

    /// The path of what a text calls `name`, if that exists. Its spaces and accents may be encoded otherwise.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        // Authors on Windows write backslashes.
        let name = PathBuf::from(name.replace('\\', "/"));
        let exists = |path: &Path| self.has(path) || self.has_folder(path);
        if exists(&name) {
            return Some(name);
        }
        let mut path = PathBuf::new();
        for part in &name {
            if exists(&path.join(part)) {
                path.push(part);
                continue;
            }
            let wanted = canonical(part.to_str()?);
            let beside = self.entries(&path, &Report::default());
            path = beside.into_iter().find(|entry| canonical(&file_name(&entry.name)) == wanted)?.name;
        }
        Some(path)
    }

    /// Whether some name in it is in an old code page, and so reads otherwise here than where it was written.
    pub fn has_code_page_names(&self, within: &Path) -> bool {
        match &self.zip {
            Some((archive, _)) => archive.has_code_page_names,
            None => {
                self.entries(within, &Report::default()).iter().any(|entry| entry.name.to_str().is_none())
            }
        }
    }

    pub fn has_folder(&self, name: impl AsRef<Path>) -> bool {
        match self.packed(name.as_ref()) {
            Some((archive, path)) => archive.below(&path).next().is_some(),
            None => self.path.join(name).is_dir(),
        }
    }

    fn is_linked_out(&self, name: &Path) -> bool {
        let Ok(folder) = self.path.canonicalize() else { return false };
        self.path.join(name).canonicalize().is_ok_and(|real| !real.starts_with(folder))
    }

    /// Reads one text file. Neither its name nor a link may lead out of the folder.
    pub fn source(&self, name: impl AsRef<Path>) -> Result<Source, Diagnostic> {
        let name = name.as_ref();
        let path = self.path.join(name);
        let shown = path.display().to_string();
        let refuse = |problem| Err(Diagnostic::about_file(&shown, problem));
        if !stays_inside(name) {
            return refuse("this path leads outside its folder; move the file into it");
        }
        if let Some((archive, inner)) = self.packed(name) {
            return archive.source(&inner, &shown);
        }
        if self.is_linked_out(name) {
            return refuse("this is a link to somewhere outside its folder; copy the file in instead");
        }
        read::source(&path)
    }

    /// Reads none of them if together they are more than `most` bytes. `what` names them in that error.
    pub fn sources(&self, names: &[PathBuf], what: &str, most: u64, report: &Report) -> Vec<Source> {
        if self.total_size(names) > most {
            report.push(self.error(&too_much(what, most)));
            return Vec::new();
        }
        let mut sources = Vec::new();
        for name in names {
            match self.source(name) {
                Ok(source) => sources.push(source),
                Err(error) => report.push(error),
            }
        }
        sources
    }

    /// A file that is too large by itself has an error of its own, and does not count.
    pub fn total_size(&self, names: &[PathBuf]) -> u64 {
        names.iter().filter_map(|name| self.size(name)).filter(|&size| size <= read::LARGEST_FILE).sum()
    }

    /// What lies directly in `within`, in name order, without hidden files such as editors leave.
    pub fn entries(&self, within: impl AsRef<Path>, report: &Report) -> Vec<Entry> {
        let within = within.as_ref();
        let mut entries: Vec<_> = match self.packed(within) {
            Some((archive, path)) => {
                let entry = |file: &Path| {
                    let mut parts = file.iter();
                    Some(Entry { name: within.join(parts.next()?), is_folder: parts.next().is_some() })
                };
                archive.below(&path).filter_map(entry).collect()
            }
            None => self.entries_on_disk(within, report),
        };
        entries.retain(|entry| !is_hidden(&entry.name));
        entries.sort();
        entries.dedup();
        entries
    }

    fn entries_on_disk(&self, within: &Path, report: &Report) -> Vec<Entry> {
        let path = if within == Path::new("") { self.path.clone() } else { self.path.join(within) };
        match path.read_dir() {
            Ok(listing) => listing
                .flatten()
                .map(|it| Entry { name: within.join(it.file_name()), is_folder: it.path().is_dir() })
                .collect(),
            Err(error) => {
                let message = format!("cannot be read as a folder: {}; check the path", cause(&error));
                report.push(Self::on_disk(&path).error(&message));
                Vec::new()
            }
        }
    }

    /// The files in `within` that have this extension, in any case.
    pub fn files(&self, within: &str, extension: &str, report: &Report) -> Vec<PathBuf> {
        let files = self.entries(within, report).into_iter().filter(|entry| !entry.is_folder);
        files.map(|entry| entry.name).filter(|name| has_extension(name, extension)).collect()
    }
}

pub fn too_much(what: &str, most: u64) -> String {
    format!("the {what} come to more than the limit of {} MB; leave some out", most / 1_000_000)
}
