//! Something that a grader must look at, with its evidence.

use crate::copies::Pair;
use records::log::audit::findings::quote;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Inconsistent,
    WrongContent,
    Copy,
    Late,
    Scripted,
    TooFast,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Inconsistent, Self::WrongContent, Self::Copy, Self::Late, Self::Scripted, Self::TooFast];

    pub fn word(self) -> &'static str {
        match self {
            Self::Inconsistent => "inconsistent",
            Self::WrongContent => "wrong-content",
            Self::Copy => "copy",
            Self::Late => "late",
            Self::Scripted => "scripted",
            Self::TooFast => "too-fast",
        }
    }
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.word())
    }
}

/// All its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Flag {
    pub kind: Kind,
    pub message: String,
    pub file: String,
    /// `None` where the platform is the witness.
    pub line: Option<u64>,
    /// What stands on that line.
    pub text: Option<String>,
    /// The two games of a copy.
    #[serde(skip)]
    pub(crate) pair: Option<Arc<Pair>>,
}

impl Flag {
    pub fn new(kind: Kind, file: &str, message: String) -> Self {
        Self { kind, message, file: file.into(), line: None, text: None, pair: None }
    }

    pub fn at(self, line: u64, text: Option<&str>) -> Self {
        let message = format!("line {line}: {}", self.message);
        Self { message, line: Some(line), text: text.map(quote), ..self }
    }
}
