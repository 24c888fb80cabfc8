//! The careful bot on a Descent. It has the scout's hands and tastes, so it can play every class, but it looks no
//! further than its next deed and takes nothing back. No seed depends on it.

use super::deeds::{Deed, Planner, Prospect};
use super::errands::Walker;
use super::fights::Plan;
use super::forage;
use super::site::Site;
use super::tastes::Tastes;
use super::terms::{Line, Terms};
use crate::game::state::Phase;
use crate::solver::play::Play;
use std::cmp::Reverse;

const MOST_DEEDS: usize = 80;
/// It keeps this percentage of what the way down looks to cost.
const MARGIN: u32 = 130;

/// Plays until it has won or can do no more.
pub fn play_carefully(mut play: Play) -> Play {
    while !play.state.is_over() {
        let stage = play.state.stage;
        if play.state.phase == Phase::Dungeon {
            cross_level(&mut play);
        } else if let Some(line) =
            forage::cross_wild(&[Line { play: play.clone(), debt: 0 }]).into_iter().next()
        {
            play = line.play;
        }
        if play.state.stage == stage {
            break;
        }
    }
    play
}

fn cross_level(play: &mut Play) {
    let (stage, terms) = (play.state.stage, Terms { width: 1, tastes: Tastes::usual(), sips: &[] });
    let site = &Planner::survey(play, terms);
    for _ in 0..MOST_DEEDS {
        let Some(after) = next_deed(site, play) else { return };
        *play = after;
        if play.state.stage != stage || play.state.is_over() {
            return;
        }
    }
}

/// The cheapest deed that is worth it and leaves enough for the way down; or else the stairs; or else the best deed
/// that leads towards them.
fn next_deed<'a>(site: &Site<'_, 'a>, play: &Play<'a>) -> Option<Play<'a>> {
    let mut walker = Walker::new(site, play.clone(), None);
    walker.gather();
    let hero = &walker.play.state.hero;
    if hero.hp < hero.max_hp(play.data()) / 3 || walker.is_stranded() {
        walker.drink_deep();
    }
    let (ways, play) = (walker.ways(), walker.play);
    let planner = Planner::new(site, &play.state, &ways);
    let spare = site
        .supplies(&play.state.hero, site.sips(&play.state))
        .saturating_sub(planner.way_down().0 * MARGIN / 100);
    let danger = |it: &Prospect| match it.deed {
        Deed::Fight { plan: Plan { danger, .. }, .. } | Deed::Deal { danger, .. } => danger - 1,
        _ => 0,
    };
    let mut prospects = planner.prospects();
    prospects.sort_by_key(|it| (it.target, Reverse(it.gain)));
    prospects.dedup_by_key(|it| it.target);
    let is_worthwhile = |it: &Prospect| it.gain > 0 && (it.progress > 0 || danger(it) <= spare);
    let (mut worthwhile, mut others): (Vec<Prospect>, _) = prospects.into_iter().partition(is_worthwhile);
    worthwhile.sort_by_key(danger);
    others.sort_by_key(|it| Reverse((it.progress > 0, it.gain)));
    let deeds = |prospects: Vec<Prospect>| prospects.into_iter().map(|it| Some(it.deed));
    deeds(worthwhile).chain([None]).chain(deeds(others)).find_map(|deed| {
        let mut walker = Walker::new(site, play.clone(), Some(ways.clone()));
        match deed {
            Some(deed) => walker.carry_out(deed),
            None => walker.descend(),
        }
        .map(|()| walker.play)
    })
}
