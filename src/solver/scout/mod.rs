//! The scout: a small beam search that tunes each Descent.
//!
//! What a seed generates depends on every choice made here, so its play must never change. It therefore shares
//! nothing with the other searches but [`Play`], which only carries out commands.

mod beam;
mod deeds;
mod errands;
mod fights;
mod forage;
mod site;
mod tastes;
mod ways;

pub use tastes::Tastes;

use super::budget::Budget;
use super::play::{Play, Restrictions, Search};
use crate::content::campaign::Content;
use crate::game::command::Command;
use crate::game::state::{Phase, State};

#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// Lines that are kept side by side.
    pub width: usize,
    pub tastes: &'a Tastes,
    /// By level, the sips that may be drunk freely. The scout drinks as few more as it can. Empty if all are free.
    pub free_sips: &'a [u32],
}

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

#[derive(Clone)]
struct Line<'a> {
    play: Play<'a>,
    /// What the sips that were not free weigh, on the levels behind it.
    debt: i64,
}
