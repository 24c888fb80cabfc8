//! The closing summary of many games.

use super::row::Row;
use super::screen::WIDTH;
use crate::log::audit::findings::Verdict;
use crate::log::audit::summary::Outcome;
use engine::base::text::counted;

const MOST_NAMED: usize = 16;

#[derive(Default)]
pub struct Tally {
    pub rows: u64,
    files: u64,
    unusable: u64,
    verdicts: [u64; Verdict::ALL.len()],
    outcomes: [u64; Outcome::ALL.len()],
    /// The first games that need a closer look.
    named: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, row: &Row) {
        let verdict = row.audit.findings.verdict();
        self.rows += 1;
        if row.game == 1 {
            self.files += 1;
        }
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

    pub fn count_of(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    pub fn report(&self) -> String {
        let verdicts = Verdict::ALL.map(|verdict| format!("{} {}", self.count_of(verdict), verdict.word()));
        let outcomes =
            Outcome::ALL.map(|outcome| format!("{} {}", self.outcomes[outcome as usize], outcome.word()));
        let games = counted(self.rows - self.unusable, "game");
        let files = counted(self.files, "file");
        let mut text = format!(
            "{}\n{games} in {files}: {}\n{}\n",
            "═".repeat(WIDTH),
            verdicts.join(", "),
            outcomes.join(", ")
        );
        text.extend(self.named.iter().map(String::as_str));
        let more = self.rows - self.count_of(Verdict::Consistent) - self.named.len() as u64;
        if more > 0 {
            text += &format!("  and {more} more; --csv lists them all\n");
        }
        text
    }
}
