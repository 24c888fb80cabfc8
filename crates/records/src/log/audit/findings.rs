//! What is wrong with a game, and the verdict that follows.

use engine::base::text::printable;

/// Problems, and warnings, past this many are only counted.
const MOST_KEPT: usize = 100;
/// In characters.
const LONGEST_QUOTE: usize = 160;

pub const OLDER_BUILD: &str =
    "an older build of the classic game wrote this log, and its rules are not known";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Consistent,
    Inconsistent,
    Unverified,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Consistent, Self::Inconsistent, Self::Unverified];

    pub fn word(self) -> &'static str {
        match self {
            Self::Consistent => "consistent",
            Self::Inconsistent => "inconsistent",
            Self::Unverified => "unverified",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: u64,
    /// The verdict that this problem alone would give.
    pub verdict: Verdict,
    pub expected: String,
    pub found: String,
}

impl Problem {
    pub fn message(&self) -> String {
        format!("expected: {}; found: {}", self.expected, self.found)
    }
}

/// Why a replay cannot go on, with what it expected.
pub enum Stop {
    Wrong(String),
    Unsure(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub line: u64,
    pub message: String,
}

/// All its text is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub problem_count: u64,
    pub warnings: Vec<Warning>,
    pub warning_count: u64,
}

impl Findings {
    /// The first problem decides: whatever follows a line that could not be read may depend on that line.
    pub fn verdict(&self) -> Verdict {
        self.problems.first().map_or(Verdict::Consistent, |problem| problem.verdict)
    }

    /// Some are found only at the end of a game.
    pub fn sort(&mut self) {
        self.problems.sort_by_key(|problem| problem.line);
        self.warnings.sort_by_key(|warning| warning.line);
    }

    pub fn wrong(&mut self, line: u64, expected: &str, found: &str) {
        self.add(line, Verdict::Inconsistent, expected, found);
    }

    pub fn unsure(&mut self, line: u64, expected: &str, found: &str) {
        self.add(line, Verdict::Unverified, expected, found);
    }

    fn add(&mut self, line: u64, verdict: Verdict, expected: &str, found: &str) {
        self.problem_count += 1;
        if self.problems.len() < MOST_KEPT {
            self.problems.push(Problem { line, verdict, expected: quote(expected), found: quote(found) });
        }
    }

    pub fn warn(&mut self, line: u64, message: impl FnOnce() -> String) {
        self.warning_count += 1;
        if self.warnings.len() < MOST_KEPT {
            self.warnings.push(Warning { line, message: quote(&message()) });
        }
    }
}

/// Text from a log, short and without control characters.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
