//! A line that is thought to win, such as a campaign's `solution`.

use super::budget::Budget;
use super::findings::Finding;
use super::play::{Restrictions, Search};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;

pub enum KnownLine {
    Wins(Finding),
    /// It may still serve as a hint.
    FallsShort,
    /// It is empty, or breaks the restrictions.
    Unusable,
}

pub fn check(content: &Content, from: &State, restrictions: Restrictions, line: &[Command]) -> KnownLine {
    let brews = line.iter().any(|command| matches!(command, Command::Brew(_)));
    if line.is_empty() || brews && !restrictions.brewing {
        return KnownLine::Unusable;
    }
    // It costs no budget, so that the least budget still gives the win.
    let search = Search::new(content, Budget::steps(u64::MAX), restrictions);
    let mut play = search.start(from);
    for &command in line {
        if !play.act(command) {
            break;
        }
    }
    let fights = play.state.tally.damage_dealt > from.tally.damage_dealt;
    if fights && !restrictions.fighting {
        KnownLine::Unusable
    } else if play.has_won() {
        KnownLine::Wins(Finding::of(&play))
    } else {
        KnownLine::FallsShort
    }
}
