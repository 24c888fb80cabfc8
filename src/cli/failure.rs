//! How a command ends.

use super::escaping::escaped;
use engine::base::diagnostic::Diagnostic;
use engine::base::text::cause;
use engine::base::text::counted;
use engine::base::text::printable;
use std::fmt;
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
#[derive(Debug)]
pub enum Failure {
    Message(String),
    Broken(Vec<Diagnostic>),
    /// Of stdout. A closed pipe ends the program quietly.
    Output(io::Error),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(message) => write!(f, "error: {}", printable(message)),
            Self::Broken(errors) => {
                for error in errors {
                    writeln!(f, "{error}")?;
                }
                write!(f, "brittle: stopped by {}", counted(errors.len(), "error"))
            }
            Self::Output(error) => write!(f, "error: cannot write the output: {}", cause(error)),
        }
    }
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

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// A line on stderr. Unlike `eprintln!` it does not panic when nobody listens.
pub fn tell(message: impl fmt::Display) {
    use io::Write;
    let _ = writeln!(io::stderr(), "{}", escaped(&message.to_string()));
}
