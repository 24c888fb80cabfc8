//! A line that is being checked, and what can be held against it.

use crate::log::read::line::Line;

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub number: u64,
    pub text: &'a str,
    pub line: Line<'a>,
}

/// Why a line cannot be accepted. The text says what was expected instead.
#[derive(Clone, Debug)]
pub enum Objection {
    Wrong(String),
    /// The audit lacks what it would need to tell.
    Unknown(String),
}
