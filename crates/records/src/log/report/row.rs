//! What is reported about one game.

use crate::log::audit::Audit;

/// One game of one file.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Safe to print.
    pub file: String,
    /// Counted from 1 within the file.
    pub game: u64,
    pub audit: Audit,
    /// The file held nothing to audit; the one problem says why.
    pub is_unusable: bool,
}

impl Row {
    pub fn title(&self) -> String {
        match self.game {
            1 => self.file.clone(),
            game => format!("{}, game {game} (from line {})", self.file, self.audit.line),
        }
    }
}
