//! Audits as a grader gets them: on the screen, as JSON or as CSV.

mod export;
mod plot;
mod row;
mod screen;
mod tally;

pub use export::{figures, inert, iso_time};
pub use row::Row;
pub use screen::{duration, hanging};

use super::audit::findings::Verdict;
use std::io::{self, Write};
use tally::Tally;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Screen,
    Json,
    Csv,
}

/// Prints each row as it comes, and keeps only totals.
pub struct Printer<'a> {
    format: Format,
    out: &'a mut dyn Write,
    tally: Tally,
}

impl<'a> Printer<'a> {
    pub fn begin(format: Format, out: &'a mut dyn Write) -> io::Result<Self> {
        match format {
            Format::Screen => {}
            Format::Json => out.write_all(b"[")?,
            Format::Csv => out.write_all(&export::csv_header()?)?,
        }
        Ok(Self { format, out, tally: Tally::default() })
    }

    pub fn print(&mut self, row: &Row) -> io::Result<()> {
        let is_first = self.tally.rows == 0;
        self.tally.add(row);
        match self.format {
            Format::Screen => write!(self.out, "{}{}", if is_first { "" } else { "\n" }, screen::report(row)),
            Format::Json => write!(self.out, "{}\n{}", if is_first { "" } else { "," }, export::json(row)?),
            Format::Csv => self.out.write_all(&export::csv(row)?),
        }
    }

    /// True if every game was consistent.
    pub fn finish(self) -> io::Result<bool> {
        match self.format {
            Format::Screen if self.tally.rows > 1 => write!(self.out, "\n{}", self.tally.report())?,
            Format::Json => self.out.write_all(b"\n]\n")?,
            _ => {}
        }
        self.out.flush()?;
        Ok(self.tally.count_of(Verdict::Consistent) == self.tally.rows)
    }
}
