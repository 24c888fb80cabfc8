//! Finding the logs among the files of a folder.

use engine::base::text::natural_order;
use records::log::audit::holds_a_game;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use store::files::read::is_named_like_a_log;
use walkdir::{DirEntry, WalkDir};

/// In a file that was merely found, a game must begin within this many bytes.
const HEAD: u64 = 64 << 10;
/// What Brittle keeps beside a run's log.
const RUN_FILES: [&str; 4] = ["run.brittle", "run.lock", "snapshot", "summary.json"];

pub struct Candidate {
    pub path: PathBuf,
    /// Whether it was named by the user or is named like a log, so that it cannot be passed over; or why it is
    /// out of reach.
    is_claimed: io::Result<bool>,
}

impl Candidate {
    /// `None` for a file that turns out to be something else.
    pub fn open(self) -> io::Result<Option<Box<dyn Read>>> {
        let is_claimed = self.is_claimed?;
        if self.path == Path::new("-") {
            return Ok(Some(Box::new(io::stdin())));
        }
        let mut file = File::open(&self.path)?;
        if !is_claimed {
            if !holds_a_game((&file).take(HEAD))? {
                return Ok(None);
            }
            file.rewind()?;
        }
        Ok(Some(Box::new(file)))
    }
}

/// The path itself, or a folder's ordinary files at any depth, in natural order and without hidden ones.
pub fn candidates(root: PathBuf) -> Box<dyn Iterator<Item = Candidate> + Send> {
    if root == Path::new("-") || !root.is_dir() {
        return Box::new(std::iter::once(Candidate { path: root, is_claimed: Ok(true) }));
    }
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    let walk = WalkDir::new(&root).sort_by(move |a, b| natural_order(&name(a), &name(b))).into_iter();
    let walk = walk.filter_entry(move |entry| {
        entry.depth() == 0 || !(name(entry).starts_with('.') || RUN_FILES.contains(&&*name(entry)))
    });
    Box::new(walk.filter_map(move |entry| match entry {
        // A pipe or a device could keep the audit waiting.
        Ok(entry) if !entry.path().is_file() => None,
        Ok(entry) => {
            let is_claimed = Ok(is_named_like_a_log(entry.path()));
            Some(Candidate { path: entry.into_path(), is_claimed })
        }
        Err(error) => {
            let path = error.path().unwrap_or(&root).into();
            let error = error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop"));
            Some(Candidate { path, is_claimed: Err(error) })
        }
    }))
}
