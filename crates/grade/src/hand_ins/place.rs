//! Where a file lies: a path that goes on into zips and mails.

use super::names::{self, Owner, shown};
use std::fmt;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub name: String,
    pub is_folder: bool,
    /// Of a mail that is not named after anybody.
    pub sender: Option<Owner>,
}

impl Part {
    /// Without the folders that a path from the command line begins with.
    fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}

/// The first part is a path from the command line, whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(pub Vec<Part>);

impl Place {
    pub fn given(path: &Path) -> Self {
        let name = path.display().to_string();
        let trimmed = name.trim_end_matches(['/', '\\']);
        let name = if trimmed.is_empty() { &name } else { trimmed };
        Self(Vec::new()).with(name, path.is_dir())
    }

    pub fn with(&self, name: &str, is_folder: bool) -> Self {
        let mut parts = self.0.clone();
        parts.push(Part { name: shown(name), is_folder, sender: None });
        Self(parts)
    }

    /// `None` for what is hidden, or added by an operating system.
    pub fn with_path<'a>(&self, names: impl Iterator<Item = &'a str>, is_folder: bool) -> Option<Self> {
        let mut parts = self.0.clone();
        for name in names.filter(|name| !matches!(*name, "" | "." | "..")) {
            if is_ignored(name) {
                return None;
            }
            parts.push(Part { name: shown(name), is_folder: true, sender: None });
        }
        parts[self.0.len()..].last_mut()?.is_folder = is_folder;
        Some(Self(parts))
    }

    /// A mail program names a mail after its subject, and numbers those of one name.
    pub fn sent_by(mut self, sender: Option<Owner>, subject: &str) -> Self {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        if let Some(part) = self.0.last_mut() {
            let name = part.file_name();
            let is_subject = !subject.is_empty() && letters(names::stem(name, false)) == letters(subject);
            let is_numbered = name.contains(").");
            let names_nobody = is_subject || is_numbered || Owner::of(name, false).is_none();
            part.sender = if names_nobody { sender } else { None };
        }
        self
    }

    pub fn is_folder(&self) -> bool {
        self.0.last().is_some_and(|part| part.is_folder)
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let extension = self.0.last().and_then(|part| part.name.rsplit_once('.'));
        extension.is_some_and(|(_, own)| extensions.iter().any(|it| it.eq_ignore_ascii_case(own)))
    }
}

/// Hidden files, and what an operating system adds. `.local` is searched, since runs are kept under it.
pub fn is_ignored(name: &str) -> bool {
    (name.starts_with('.') && name != ".local") || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join("/"))
    }
}
