//! What a place that keeps runs has to do. The rules of saving, resuming and ranking are written once, on top of this.

use crate::journal::Stamp;
use crate::playback::Recording;
use std::ffi::OsString;
use std::fmt;
use std::io;

/// The names of the player's other files.
pub const SETTINGS: &str = "settings.toml";
pub const RECIPE_BOOK: &str = "recipes.txt";
/// The folder of the packs that were added.
pub const LIBRARY: &str = "library";

/// A run's name in its store. On disk it is that of a folder, which the player may have changed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunName(pub OsString);

impl RunName {
    /// Names for a run that begins at this moment, of which it takes the first that is free.
    pub fn choices(now: Stamp) -> impl Iterator<Item = Self> {
        let moment = now.local().format("%Y-%m-%d_%H-%M-%S").to_string();
        (1..).map(move |nth| Self(if nth == 1 { moment.clone() } else { format!("{moment}_{nth}") }.into()))
    }
}

impl fmt::Display for RunName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

/// A small text that is kept beside a journal. Losing one never loses the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    /// What the lists of runs show.
    Summary,
    /// The solver's best score for a Descent that was won.
    SolversBest,
    /// The name of the damaged or outdated run that this one takes over from.
    RecoveredFrom,
}

impl Note {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Summary => "summary.json",
            Self::SolversBest => "solvers-best",
            Self::RecoveredFrom => "recovered-from",
        }
    }
}

/// All of a run's log so far.
#[derive(Clone, Copy, Debug)]
pub struct LogText<'a> {
    /// What people read. It grows, and only an undo shortens it.
    pub lines: &'a str,
    /// The packed content, which stays last and never changes. It may be empty.
    pub packed: &'a str,
}

impl LogText<'_> {
    pub fn whole(self) -> String {
        [self.lines, self.packed].concat()
    }
}

pub trait RunStore: fmt::Debug + Send + Sync {
    fn now(&self) -> Stamp;

    /// Every run that has a journal, the one played last first.
    fn runs(&self) -> Vec<RunName>;

    /// Where a run's journal is, for messages.
    fn journal_place(&self, run: &RunName) -> String;

    fn journal_length(&self, run: &RunName) -> Option<u64>;

    /// A number that is quick to find, and changes whenever the run's journal or log is written to.
    fn files_stamp(&self, run: &RunName) -> u32;

    /// Of all that its journal and log hold.
    fn files_checksum(&self, run: &RunName) -> u32;

    /// The error names the place and the cause.
    fn recording(&self, run: &RunName) -> Result<Recording, String>;

    fn note(&self, run: &RunName, note: Note) -> Option<String>;

    /// A failure is passed over.
    fn set_note(&self, run: &RunName, note: Note, text: &str);

    /// Writes a finished run's log again, if it is not whole and nobody has claimed the run.
    fn restore_log(&self, run: &RunName, log: LogText);

    /// A writer for a new run. With `heir_of`, that run's log goes on in it.
    fn create(&self, heir_of: Option<&RunName>) -> Box<dyn RunWriter>;

    /// Makes a run the caller's own until the writer is dropped. `WouldBlock` means that someone else has it.
    fn claim(&self, run: &RunName) -> io::Result<Box<dyn RunWriter>>;

    /// The name and the text of each file in the library.
    fn library(&self) -> Vec<(String, String)>;

    /// Replaces a file of the library whole, or with `None` removes it.
    fn shelve(&self, file_name: &str, text: Option<&str>) -> io::Result<()>;
}

/// Where a run and its log are, in words for the player.
#[derive(Clone, Debug, Default)]
pub struct Places {
    pub run: Option<String>,
    /// The log that is kept with the run.
    pub kept_log: Option<String>,
    /// The copy to hand in, if it is still this run's.
    pub log_copy: Option<String>,
}

/// Writes one run as it happens. A failed write is reported and tried again; it never ends the game.
pub trait RunWriter: fmt::Debug {
    /// `None` until the run could be created.
    fn name(&self) -> Option<RunName>;

    /// Adds to the journal, and then brings the logs up to `log`.
    fn write(&mut self, journal_text: String, log: LogText);

    /// Drops whatever follows the first `length` bytes of the journal.
    fn cut_journal(&mut self, length: u64) -> io::Result<()>;

    /// After an undo, cuts the logs back to their first `length` bytes.
    fn shorten_logs(&mut self, length: usize);

    /// Play stops, at least for now. A log that cannot be rewritten, such as a pipe, gets its packed content.
    fn close_logs(&mut self);

    /// Has the journal made safe against a power cut, without waiting for that.
    fn sync(&self);

    fn is_saving(&self) -> bool;

    fn is_logging(&self) -> bool;

    fn places(&self, log: LogText) -> Places;

    /// News for the player, oldest first.
    fn notices(&mut self) -> &mut Vec<String>;
}
