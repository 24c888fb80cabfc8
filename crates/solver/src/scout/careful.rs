//! The careful bot on a Descent. It has the scout's hands and tastes, so it can play every class, but it looks no
//! further than its next deed and takes nothing back.

use super::deeds::{Deed, Planner, Prospect};
use super::errands::Walker;
use super::fights::Plan;
use super::forage;
use super::site::Site;
use super::tastes::Tastes;
use super::terms::{Line, Terms};
use super::ways::Ways;
use crate::play::Play;
use engine::game::state::Phase;
use std::cmp::Reverse;

const MOST_DEEDS: usize = 80;
/// It keeps this percentage of what the way down looks to cost.
const MARGIN: i64 = 130;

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

/// The HP that the hero lacks for the way down, or has to spare for it.
fn lack(site: &Site, play: &Play, ways: &Ways) -> i64 {
    let (hero, (way_down, guarding)) = (&play.state.hero, Planner::new(site, &play.state, ways).way_down());
    let short = |need: u32, has: u32| i64::from(need) * MARGIN / 100 - i64::from(has);
    let supplies = site.supplies(hero, site.sips(&play.state));
    short(way_down, supplies).max(short(guarding, hero.max_hp(play.data())))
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
    let danger = |it: &Prospect| match it.deed {
        Deed::Fight { plan: Plan { danger, .. }, .. } | Deed::Deal { danger, .. } => danger,
        _ => 0,
    };
    let mut prospects = Planner::new(site, &play.state, &ways).prospects();
    prospects.sort_by_key(|it| Reverse((it.progress > 0, it.gain)));
    let mut worthwhile: Vec<&Prospect> = prospects.iter().filter(|it| it.gain > 0).collect();
    let best_plan = |it: &Prospect| prospects.iter().find(|best| best.target == it.target).map(danger);
    worthwhile.sort_by_key(|it| best_plan(it));
    let after = |deed: Option<Deed>| {
        let mut walker = Walker::new(site, play.clone(), Some(ways.clone()));
        match deed {
            Some(deed) => walker.carry_out(deed).map(|()| walker.gather()),
            None => walker.descend(),
        }
        .map(|()| walker.play)
    };
    let most_lack = lack(site, &play, &ways).max(0);
    let leaves_enough = |after: &Play| lack(site, after, &Ways::of(after)) <= most_lack;
    (worthwhile.iter().filter_map(|it| after(Some(it.deed))).find(leaves_enough))
        .or_else(|| after(None))
        .or_else(|| prospects.iter().find_map(|it| after(Some(it.deed))))
}
