//! How a command ends.

use crate::base::diagnostic::Diagnostic;
use crate::base::text::counted;
use crate::files::read::cause;
use std::io;
use std::path::Path;

/// The answer of a command that did its work: exit status 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Why a command could not do its work: exit status 2.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("error: {}", crate::base::text::printable(.0))]
    Message(String),
    #[error("{}", listed(.0))]
    Broken(Vec<Diagnostic>),
    /// Of stdout. A closed pipe ends the program quietly.
    #[error("error: cannot write the output: {}", cause(.0))]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn file(doing: &str, path: &Path, error: &io::Error) -> Self {
        Self::Message(format!("cannot {doing} {}: {}", path.display(), cause(error)))
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self::Broken(errors)
    }
}

fn listed(errors: &[Diagnostic]) -> String {
    let each: String = errors.iter().map(|error| format!("{error}\n")).collect();
    format!("{each}brittle: stopped by {}", counted(errors.len(), "error"))
}

/// A line on stderr. Unlike `eprintln!` it does not panic when nobody listens.
pub fn tell(message: impl std::fmt::Display) {
    use io::Write;
    let _ = writeln!(io::stderr(), "{message}");
}
