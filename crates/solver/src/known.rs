//! A line that is thought to win, such as a campaign's `solution`.

use super::budget::Budget;
use super::findings::{Finding, Findings};
use super::play::{Restrictions, Search};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;

/// The line as a finding if it wins, or else as a hint. One that breaks the restrictions is neither.
pub fn weigh<'a>(
    content: &Content,
    from: &State,
    restrictions: Restrictions,
    line: &'a [Command],
) -> (Findings, Option<&'a [Command]>) {
    let mut found = Findings::none(from);
    if line.is_empty() || !restrictions.brewing && line.iter().any(|it| matches!(it, Command::Brew(_))) {
        return (found, None);
    }
    // It costs no budget, so that the least budget still gives the win.
    let search = Search::new(content, Budget::steps(u64::MAX), restrictions);
    let mut play = search.start(from);
    line.iter().all(|&command| play.act(command));
    if !restrictions.fighting && play.state.tally.damage_dealt > from.tally.damage_dealt {
        return (found, None);
    } else if !play.has_won() {
        return (found, Some(line));
    }
    found.add(Finding::of(&play));
    (found, None)
}
