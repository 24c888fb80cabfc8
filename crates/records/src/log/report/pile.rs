//! The closing summary of many games.

use super::row::Row;
use super::screen::WIDTH;
use crate::log::audit::findings::Verdict;
use crate::log::audit::summary::Outcome;
use engine::base::text::counted;

const MOST_NAMED: usize = 16;

#[derive(Default)]
pub struct Pile {
    pub rows: u64,
    files: u64,
    unusable: u64,
    verdicts: [u64; Verdict::ALL.len()],
    outcomes: [u64; Outcome::ALL.len()],
    /// The first games that need a closer look.
    named: Vec<String>,
}

impl Pile {
    pub fn add(&mut self, row: &Row) {
        let verdict = row.audit.findings.verdict();
        self.rows += 1;
        self.files += u64::from(row.game == 1);
        if row.is_unusable {
            self.unusable += 1;
        } else {
            self.verdicts[verdict as usize] += 1;
            self.outcomes[row.audit.summary.outcome as usize] += 1;
        }
        if verdict != Verdict::Consistent && self.named.len() < MOST_NAMED {
            let word = if row.is_unusable { "unusable" } else { verdict.word() };
            self.named.push(format!("  {word:<13} {}\n", row.title()));
        }
    }

    pub fn with(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    pub fn report(&self) -> String {
        let verdicts = Verdict::ALL.map(|verdict| format!("{} {}", self.with(verdict), verdict.word()));
        let outcomes =
            Outcome::ALL.map(|outcome| format!("{} {}", self.outcomes[outcome as usize], outcome.word()));
        let (games, files) = (counted(self.rows - self.unusable, "game"), counted(self.files, "file"));
        let mut text = format!(
            "{}\n{games} in {files}: {}\n{}\n",
            "═".repeat(WIDTH),
            verdicts.join(", "),
            outcomes.join(", ")
        );
        text.extend(self.named.iter().map(String::as_str));
        if let more @ 1.. = self.rows - self.with(Verdict::Consistent) - self.named.len() as u64 {
            text += &format!("  and {more} more; --csv lists them all\n");
        }
        text
    }
}
