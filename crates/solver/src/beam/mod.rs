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
pub use pass::Settings;
pub(crate) use restarts::Restarts;

use crate::budget::Budget;
use crate::play::{Restrictions, Search, Snapshot, Stealth};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;
use pass::{Harvests, Pass, Status};

/// Takes lines of play across one more level, and the wilderness before it. Each line begins at `start`, and all end at
/// the same stage. Returns the best that have taken the stairs, the best first.
pub fn cross_level(
    content: &Content,
    start: &State,
    lines: &[Vec<Command>],
    settings: Settings,
) -> Vec<Vec<Command>> {
    let search = Search::new(content, Budget::steps(u64::MAX), Restrictions::NONE);
    let replay = |line: &Vec<Command>| {
        let mut play = search.start(start);
        play.act_all(line).then(|| play.into_snapshot())
    };
    let starts: Vec<Snapshot> = lines.iter().filter_map(replay).collect();
    if starts.is_empty() {
        return Vec::new();
    }
    let mut harvests = Harvests::new();
    let mut pass = Pass::new(starts, settings);
    loop {
        match pass.advance(&search, &mut harvests) {
            Status::Searching => {}
            Status::LeftLevel => {
                return pass
                    .arrivals
                    .iter()
                    .map(|it| search.resume(it, Stealth::default()).commands())
                    .collect();
            }
            Status::Ended(end) => return Vec::from_iter(end.has_won().then(|| end.commands())),
        }
    }
}
