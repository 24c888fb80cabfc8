//! Beam search over the deeds of real play. It finds and improves wins, and proves nothing.
//!
//! `level.rs` crosses one level, `pass.rs` goes on from level to level, and `restarts.rs` makes pass after pass.

mod archive;
mod exits;
mod level;
mod pass;
mod restarts;
mod transpositions;

pub use crate::evaluation::Weights;
pub use crate::play::Ration;
pub use pass::Settings;
pub(crate) use restarts::Restarts;

use crate::budget::Budget;
use crate::play::{Restrictions, Search};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;
use pass::{Harvests, Pass, Status};

/// The best win of a single pass.
pub fn route(content: &Content, from: &State, settings: Settings) -> Option<Vec<Command>> {
    let search = Search::new(content, Budget::steps(u64::MAX), Restrictions::NONE);
    let mut harvests = Harvests::new();
    let mut pass = Pass::new(vec![search.start(from).into_snapshot()], settings);
    loop {
        if let Status::Ended(end) = pass.advance(&search, &mut harvests) {
            return end.has_won().then(|| end.commands());
        }
    }
}
