//! Telling a log that was damaged on its way from one that was edited.
//!
//! An edit leaves lines that the game could have written, and they tell another story. Damage leaves text that no game
//! writes. So a problem is held against a log only if its line is well formed, and no foreign text stands before it.

use super::check::MISSING_MOD;
use super::findings::{Findings, Problem, Verdict};
use crate::log::began::BEGAN;
use crate::log::commands::{Commands, PLAYED};
use crate::log::read::parse::{self, Reading, details_of, has_foreign_mark};
use crate::log::read::stream::TextLine;

/// What one game's text shows of its journey.
#[derive(Clone, Default)]
pub struct Damage {
    /// From this line on, text may be lost or repeated.
    from: Option<u64>,
    /// The latest line that is not foreign.
    last_line: u64,
    /// The line before the first foreign text, which may be the rest of it.
    broken_line: Option<u64>,
    /// A line that was joined from pieces, and then could not be checked.
    doubtful_join: Option<u64>,
    /// The line of the first problem holds what no game writes.
    has_foreign_mark: bool,
}

impl Damage {
    pub fn notice(&mut self, line: TextLine, reading: Reading) {
        if line.is_at_prompt {
            self.from.get_or_insert(line.number);
        }
        if reading != Reading::Unknown || line.text.contains(" -> ") {
            self.last_line = line.number;
        } else {
            self.from.get_or_insert(line.number);
            self.broken_line.get_or_insert(self.last_line);
        }
    }

    pub fn notice_first_problem(&mut self, line: TextLine) {
        self.has_foreign_mark = has_foreign_mark(line.text);
        if line.is_joined {
            self.doubtful_join = Some(line.number);
        }
    }

    /// Takes the blame off a first problem that damage explains. Gives the line from which the text is in doubt.
    pub fn excuse(&self, findings: &mut Findings, may_be_cut: bool) -> Option<u64> {
        let Some(problem) = findings.problems.first_mut() else { return self.from };
        // An editor or a mail may have given a line end to a log that was cut.
        let is_last = problem.line >= self.last_line && self.from.is_none_or(|from| from >= problem.line);
        if may_be_cut && findings.problem_count == 1 && is_last && may_lack_its_end(problem) {
            findings.problem_count = 0;
            return findings.problems.pop().map(|problem| problem.line);
        }
        let is_in_doubt = self.from.is_some_and(|from| from <= problem.line)
            || self.broken_line == Some(problem.line) && may_lack_its_end(problem)
            || self.doubtful_join == Some(problem.line) && problem.verdict == Verdict::Unverified;
        if !is_in_doubt && !is_garbled(problem, self.has_foreign_mark) {
            return self.from;
        }
        if problem.verdict == Verdict::Inconsistent {
            problem.verdict = Verdict::Unverified;
            problem.expected += ", but the text may have been damaged on its way";
        }
        Some(self.from.map_or(problem.line, |from| from.min(problem.line)))
    }
}

fn may_lack_its_end(Problem { expected, found, .. }: &Problem) -> bool {
    // For a weapon that the hero does not own, those that they do are expected.
    let name = details_of(found, "Dropped Weapon");
    let goes_on =
        |(at, name): (usize, &str)| expected[at + name.len()..].starts_with(|c| c != ',' && c != ')');
    !found.ends_with(')')
        && (expected.ends_with(MISSING_MOD)
            || details_of(found, PLAYED).is_some_and(|commands| Commands::read(commands).is_none())
            || !is_well_formed(found)
            || expected.starts_with(found)
            || found.ends_with(" x1")
            || name.is_some_and(|name| expected.match_indices(name).any(goes_on)))
}

fn is_garbled(Problem { expected, found, .. }: &Problem, has_foreign_mark: bool) -> bool {
    let words = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    if words(expected) == words(found) {
        return false;
    }
    !is_well_formed(found) || has_foreign_mark || is_respelling(expected, found)
}

fn is_well_formed(text: &str) -> bool {
    matches!(parse::read_with_commands(text, &|_| true), Reading::Sure(_))
        || parse::is_only_replayed(text)
        || details_of(text, BEGAN).is_some_and(|began| began.ends_with([')', '.']))
}

/// Whether two lines differ only in blanks and in what an encoding may lose.
pub fn is_respelling(one: &str, other: &str) -> bool {
    let is_kept = |c: &char| c.is_ascii_graphic() && !matches!(c, '?' | '\'' | '"');
    one.chars().filter(is_kept).eq(other.chars().filter(is_kept))
}
