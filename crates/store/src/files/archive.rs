//! Reading the files of a `.zip` without unpacking it.

use super::read::{self, LARGEST_FILE};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::text::cause;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};
use zip::ZipArchive;
use zip::result::ZipError;

/// Room for the largest campaign, stored without compression.
pub const LARGEST_ZIP: u64 = 250_000_000;
const MOST_ENTRIES: usize = 20_000;

/// What a zip is read from: a file, or bytes.
trait Packing: Read + Seek {}

impl<T: Read + Seek> Packing for T {}

pub struct Archive {
    zip: RefCell<ZipArchive<Box<dyn Packing>>>,
    files: BTreeMap<PathBuf, Packed>,
    pub has_code_page_names: bool,
}

pub struct Packed {
    index: usize,
    pub size: u64,
    pub compressed_size: u64,
    is_link: bool,
    has_code_page_name: bool,
    /// It is not known whether a backslash in the name ended a folder's name or a letter.
    may_split_a_letter: bool,
}

pub const NO_ZIP: &str = "this is no zip, or a damaged one; download it or zip the folder again";

pub const RENAME: &str = "use only ASCII in them, or zip the folder with a program that writes UTF-8";

/// Each entry of a zip, with its name, in which `/` alone separates the folders.
pub fn entries(zip: &ZipArchive<impl Read + Seek>) -> Result<Vec<(String, Packed)>, ZipError> {
    let mut entries = Vec::with_capacity(zip.len());
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        // macOS writes names in UTF-8 without saying so.
        let utf8 = str::from_utf8(entry.name_raw());
        let name: String = match utf8 {
            Ok(name) => name.into(),
            Err(_) => entry.name()?.into(),
        };
        let packed = Packed {
            index,
            size: entry.size(),
            compressed_size: entry.compressed_size(),
            is_link: entry.is_symlink(),
            has_code_page_name: utf8.is_err(),
            may_split_a_letter: utf8.is_err()
                && entry.name_raw().windows(2).any(|pair| matches!(pair, [128..=255, b'\\'])),
        };
        entries.push((name, packed));
    }
    // In the code pages of Japan and China, a backslash may be a letter's second byte.
    let has_slashes = entries.iter().any(|(name, _)| name.contains('/'));
    for (name, packed) in &mut entries {
        let is_letter = has_slashes && packed.may_split_a_letter;
        *name = name.replace('\\', if is_letter { "_" } else { "/" });
        packed.may_split_a_letter &= !has_slashes;
    }
    Ok(entries)
}

impl Packed {
    /// Limits are checked against the size that the zip claims, so no more than that is unpacked.
    pub fn unpack(&self, zip: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<u8>, &'static str> {
        let damaged = "this part of the zip is damaged; download it or zip the folder again";
        if self.is_link {
            return Err("this is a link; zip the file itself instead");
        }
        let entry = zip.by_index(self.index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                "this needs a password; unzip it, or zip it without one"
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                "this is packed in an unusual way; unzip it, or zip it with Deflate"
            }
            _ => damaged,
        })?;
        let mut bytes = Vec::new();
        match entry.take(self.size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == self.size => Ok(bytes),
            _ => Err(damaged),
        }
    }
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let refuse = |message: &str| Diagnostic::about_file(&path.display().to_string(), message);
        let unreadable = |error| refuse(&format!("cannot be read: {}; check the path", cause(&error)));
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > LARGEST_ZIP {
            return Err(refuse("the zip is larger than the limit of 250 MB; zip only the campaign"));
        }
        Self::read(path, BufReader::new(file))
    }

    /// `path` is its name in messages.
    pub fn read(path: &Path, packed: impl Read + Seek + 'static) -> Result<Self, Diagnostic> {
        let refuse = |message: &str| Diagnostic::about_file(&path.display().to_string(), message);
        let damaged = |_| refuse(NO_ZIP);
        let zip = ZipArchive::new(Box::new(packed) as Box<dyn Packing>).map_err(damaged)?;
        if zip.len() > MOST_ENTRIES {
            return Err(refuse("the zip has more than the limit of 20,000 files; zip only the campaign"));
        }
        let mut files = BTreeMap::new();
        for (name, packed) in entries(&zip).map_err(damaged)? {
            if packed.may_split_a_letter {
                return Err(refuse(&format!(
                    "the zip's names are in an old code page, and cannot be read; {RENAME}"
                )));
            }
            let Some(path) = file_path(&name) else { continue };
            if files.insert(path, packed).is_some() {
                return Err(refuse(&format!("two of the zip's names read as `{name}`; {RENAME}")));
            }
        }
        let has_code_page_names = files.values().any(|packed| packed.has_code_page_name);
        Ok(Self { zip: RefCell::new(zip), files, has_code_page_names })
    }

    pub fn size(&self, file: &Path) -> Option<u64> {
        self.files.get(file).map(|packed| packed.size)
    }

    /// The files at any depth of a folder, by their paths from there.
    pub fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let within =
            self.files.range(folder.to_owned()..).map_while(move |(it, _)| it.strip_prefix(folder).ok());
        within.filter(|path| !path.as_os_str().is_empty())
    }

    /// `shown` is the file's name in messages.
    pub fn source(&self, file: &Path, shown: &str) -> Result<Source, Diagnostic> {
        let refuse = |message: &str| Diagnostic::about_file(shown, message);
        if self.size(file) > Some(LARGEST_FILE) {
            return Err(refuse(read::TOO_LARGE));
        }
        read::source_from(shown, &self.bytes(file).map_err(refuse)?[..])
    }

    /// However many they are, so ask for its [`Self::size`] first.
    pub fn bytes(&self, file: &Path) -> Result<Vec<u8>, &'static str> {
        let packed = self.files.get(file).ok_or("the zip has no such file; check the path")?;
        packed.unpack(&mut self.zip.borrow_mut())
    }
}

/// `None` for a folder, for what macOS adds, and for a name that leads out of the zip.
fn file_path(name: &str) -> Option<PathBuf> {
    let path: PathBuf = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let is_plain =
        path.components().all(|part| matches!(part, Component::Normal(name) if name != "__MACOSX"));
    let is_folder = name.ends_with('/') || path.as_os_str().is_empty();
    (is_plain && !is_folder).then_some(path)
}
