//! Audits as a grader gets them: on the screen, as JSON or as CSV.

mod export;
mod pile;
mod plot;
mod row;
mod screen;

pub use export::{figures, inert, iso_time};
pub use row::Row;
pub use screen::{duration, hanging};

use super::audit::findings::Verdict;
use pile::Pile;
use std::io::{self, Write};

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
    pile: Pile,
}

impl<'a> Printer<'a> {
    pub fn begin(format: Format, out: &'a mut dyn Write) -> io::Result<Self> {
        match format {
            Format::Screen => {}
            Format::Json => out.write_all(b"[")?,
            Format::Csv => out.write_all(&export::csv_header()?)?,
        }
        Ok(Self { format, out, pile: Pile::default() })
    }

    pub fn print(&mut self, row: &Row) -> io::Result<()> {
        let is_first = self.pile.rows == 0;
        self.pile.add(row);
        match self.format {
            Format::Screen => write!(self.out, "{}{}", if is_first { "" } else { "\n" }, screen::report(row)),
            Format::Json => write!(self.out, "{}\n{}", if is_first { "" } else { "," }, export::json(row)?),
            Format::Csv => self.out.write_all(&export::csv(row)?),
        }
    }

    /// True if every game was consistent.
    pub fn finish(self) -> io::Result<bool> {
        match self.format {
            Format::Screen if self.pile.rows > 1 => write!(self.out, "\n{}", self.pile.report())?,
            Format::Json => self.out.write_all(b"\n]\n")?,
            _ => {}
        }
        self.out.flush()?;
        Ok(self.pile.with(Verdict::Consistent) == self.pile.rows)
    }
}
