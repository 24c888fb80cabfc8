//! Checking a log of edition 1 against the levels: it has no steps to replay, but all that it names must have been there.

mod blockers;
mod heap;
mod monsters;
mod stock;
mod supplies;
mod visit;

pub use stock::Stock;

use super::evidence::Told;
use records::log::audit::findings::quote;

const STALE_ITEM: &str =
    "a quirk of the classic game: a pick-up gives what an earlier level had on that cell";

/// A line, and what there is to say of it.
pub type Remark = (u64, String);

/// The error says why the levels cannot have given a line.
type Checked = Result<(), String>;

fn require(holds: bool, reason: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(reason()) }
}

impl Stock {
    /// The first line that the levels cannot have given. `is_classic` allows for the classic game's quirks, and `quirks`
    /// receives those that only the levels can show.
    pub fn misfit(&self, told: &[Told], is_classic: bool, quirks: &mut Vec<Remark>) -> Option<Remark> {
        let mut visit = visit::Visit::new(self, is_classic);
        for told in told {
            let Some(line) = told.line else { continue };
            let checked = visit.follow(line, told.text);
            if std::mem::take(&mut visit.met_stale_item) {
                quirks.push((told.number, STALE_ITEM.into()));
            }
            if let Err(reason) = checked {
                return Some((told.number, quote(&reason)));
            }
        }
        None
    }
}
