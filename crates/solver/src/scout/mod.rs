//! The scout: a small beam search that tunes each Descent.

mod beam;
mod careful;
mod deeds;
mod errands;
mod fights;
mod forage;
mod site;
mod tastes;
mod terms;
mod ways;

pub(super) use careful::play_carefully;
pub use tastes::Tastes;
pub use terms::Terms;

use super::budget::Budget;
use super::play::{Play, Restrictions, Search};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::{Phase, State};
use terms::Line;

/// The commands of the best win that it finds.
pub fn route(content: &Content, from: &State, terms: Terms) -> Option<Vec<Command>> {
    let search = Search::new(content, Budget::steps(u64::MAX), Restrictions::NONE);
    best_win(search.start(from), terms).map(|win| win.commands())
}

pub(super) fn best_win<'a>(start: Play<'a>, terms: Terms) -> Option<Play<'a>> {
    let mut lines = vec![Line { play: start, debt: 0 }];
    while !lines.first()?.play.state.is_over() {
        lines = match lines[0].play.state.phase {
            Phase::Dungeon => beam::cross_level(lines, terms),
            _ => forage::cross_wild(&lines),
        };
    }
    Some(lines.swap_remove(0).play).filter(Play::has_won)
}
