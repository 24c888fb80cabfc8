//! One level, deed by deed. Each row keeps the most promising lines, and the best of all rows take the stairs.

use super::deeds::{Deed, Planner, Prospect};
use super::errands::Walker;
use super::site::{Sips, Site};
use super::tastes::HP;
use super::terms::{Line, Terms};
use super::ways::Ways;
use crate::fingerprint::fingerprint;
use crate::play::Play;
use engine::game::score;
use engine::game::state::State;
use std::cmp::Reverse;
use std::rc::Rc;

const MOST_ROWS: usize = 60;
/// Rows without a better way out, after which a level is left.
const PATIENCE: usize = 4;
/// For each place in a row, so many deeds are tried at most.
const TRIES: usize = 3;
/// Lines that have done the same to a level fill no more than this share of a row.
const ALIKE: usize = 5;
/// One line in so many hurries: to it the way down weighs `HASTE` times its HP more.
const HURRIED: usize = 3;
const HASTE: i64 = 2;
/// In a win, debt counts so many times more than score.
const THRIFT: i64 = 10;

struct Node<'a> {
    line: Line<'a>,
    ways: Rc<Ways>,
    worth: i64,
    /// In HP.
    way_down: u32,
    prospects: Vec<Prospect>,
}

/// Keeps out a line that repeats one of its row, or that is like too many.
struct Sieve {
    seen: Vec<(u64, u64)>,
    most_alike: usize,
}

impl Sieve {
    fn new(width: usize) -> Self {
        Self { seen: Vec::new(), most_alike: (width / ALIKE).max(2) }
    }

    fn admits(&mut self, State { hero, level, .. }: &State) -> bool {
        let monsters: Vec<_> = level.monsters.iter().map(|monster| monster.who).collect();
        let items = hero.holdings().map(|(_, item)| fingerprint(item)).fold(0, u64::wrapping_add);
        let place = fingerprint((monsters, level.fixtures.keys().collect::<Vec<_>>()));
        let self_ = fingerprint((items, &hero.gains, hero.base_strength, hero.xp, hero.buffs.len()));
        let is_new = !self.seen.contains(&(place, self_))
            && self.seen.iter().filter(|seen| seen.0 == place).count() < self.most_alike;
        self.seen.extend(is_new.then_some((place, self_)));
        is_new
    }
}

/// The lines that reach the next stage, the best first.
pub fn cross_level<'a>(arrivals: Vec<Line<'a>>, terms: Terms) -> Vec<Line<'a>> {
    let site = &Planner::survey(&arrivals[0].play, terms);
    let arrive = |line: Line<'a>| {
        attempt(site, &line.play, None, None).map(|walker| Rc::new(Node::new(site, walker, line.debt)))
    };
    let mut row: Vec<Rc<Node>> = arrivals.into_iter().filter_map(arrive).collect();
    let (mut exits, mut best) = (Vec::new(), None);
    for number in 0..MOST_ROWS {
        for (worth, node) in row.iter().filter_map(|node| Some((node.worth_below(site)?, node))) {
            best = best.max(Some((worth, Reverse(number))));
            exits.push((worth, node.clone()));
        }
        if row.is_empty() || best.is_some_and(|(_, Reverse(found))| number >= found + PATIENCE) {
            break;
        }
        row = next_row(site, &row, terms.width);
    }
    exits.sort_by_key(|&(worth, _)| Reverse(worth));
    let mut sieve = Sieve::new(terms.width);
    let descend = |(_, node): &(i64, Rc<Node<'a>>)| {
        let mut walker = Walker::new(site, node.line.play.clone(), Some(node.ways.clone()));
        let debt = site.debt(&node.line);
        walker.descend().map(|()| Line { play: walker.play, debt })
    };
    exits
        .iter()
        .filter(|(_, node)| sieve.admits(&node.line.play.state))
        .filter_map(descend)
        .take(terms.width)
        .collect()
}

/// Does a deed and gathers what it frees. If that strands the hero, it is done again after a long drink.
fn attempt<'s, 'a>(
    site: &'s Site<'s, 'a>,
    play: &Play<'a>,
    ways: Option<&Rc<Ways>>,
    deed: Option<Deed>,
) -> Option<Walker<'s, 'a>> {
    let after = |prepare: fn(&mut Walker<'s, 'a>)| {
        let mut walker = Walker::new(site, play.clone(), ways.cloned());
        prepare(&mut walker);
        deed.map_or(Some(()), |deed| walker.carry_out(deed))?;
        walker.gather();
        Some(walker)
    };
    let mut walker = after(|_| {})?;
    if walker.is_stranded() { after(Walker::drink_deep) } else { Some(walker) }
}

/// Some of a row goes to the lines that hurry, or all might put the way down off until it cannot be paid for.
fn next_row<'a>(site: &Site<'_, 'a>, row: &[Rc<Node<'a>>], width: usize) -> Vec<Rc<Node<'a>>> {
    let mut hopes = Vec::new();
    for node in row {
        let hope = |it: &Prospect| node.worth + it.gain + node.outlook(site, it);
        let way_down = |it: &Prospect| i64::from(node.way_down.saturating_sub(it.progress)) * HP;
        hopes.extend(node.prospects.iter().map(|it| (hope(it), way_down(it), node, it.deed)));
    }
    let (mut sieve, mut next) = (Sieve::new(width), Vec::new());
    for (haste, places) in [(0, width - width / HURRIED), (HASTE, width)] {
        hopes.sort_by_key(|&(hope, way_down, ..)| hope - haste * way_down);
        for _ in 0..TRIES * (places - next.len()) {
            let Some((_, _, node, deed)) = hopes.pop_if(|_| next.len() < places) else { break };
            let walker = attempt(site, &node.line.play, Some(&node.ways), Some(deed));
            let new = walker.filter(|walker| sieve.admits(&walker.play.state));
            next.extend(new.map(|walker| Rc::new(Node::new(site, walker, node.line.debt))));
        }
    }
    next
}

impl<'a> Node<'a> {
    fn new(site: &Site<'_, 'a>, mut walker: Walker<'_, 'a>, debt: i64) -> Self {
        let (ways, line) = (walker.ways(), Line { play: walker.play, debt });
        let (state, data, tastes) = (&line.play.state, line.play.data(), site.scales.tastes);
        let (planner, hero, sips) = (Planner::new(site, state, &ways), &state.hero, site.sips(state));
        let sips =
            site.way_to_spring(state, &ways).map_or(Sips { left: 0, free: sips.free / 2, ..sips }, |_| sips);
        let (way_down, guarding) = planner.way_down();
        let lacking = way_down.saturating_sub(site.supplies(hero, sips)) / 2
            + guarding.saturating_sub(hero.max_hp(data));
        let reserves =
            state.level.loose.all().iter().filter(|it| ways.to(it.pos).is_some_and(|way| way.toll == 0));
        let reserves =
            reserves.map(|it| site.item(it.item)).sum::<i64>() + i64::from(sips.free * site.sip()) * HP;
        let mut prospects = planner.prospects();
        prospects.sort_by_key(|prospect| Reverse(prospect.gain));
        let worth = site.scales.hero(hero)
            + (reserves * tastes.in_reach - i64::from(way_down) * HP * tastes.way) / 100
            - i64::from(lacking) * HP
            - site.debt(&line)
            - i64::from(state.turn) * HP / tastes.steps_per_hp;
        Self { line, ways, worth, way_down, prospects }
    }

    /// Some of what the best other deeds would gain, so that a line is no worse for doing them later.
    fn outlook(&self, site: &Site, after: &Prospect) -> i64 {
        let (mut targets, mut sum) = (smallvec::SmallVec::<[_; 4]>::from_slice(&[after.target]), 0);
        let mut shares = site.scales.tastes.outlook.iter();
        for prospect in self.prospects.iter().take_while(|prospect| prospect.gain > 0) {
            if !targets.contains(&prospect.target) {
                let Some(share) = shares.next() else { break };
                targets.push(prospect.target);
                sum += prospect.gain * share / 100;
            }
        }
        sum
    }

    /// What the hero would be worth after taking the stairs now, if they can.
    fn worth_below(&self, site: &Site) -> Option<i64> {
        let (play, state) = (&self.line.play, &self.line.play.state);
        let ways = site.stairs.iter().filter_map(|&pos| self.ways.beside(pos));
        let (way, _) = ways.min().filter(|_| state.level.are_stairs_open())?;
        let top_up = (site.sips(state).free * site.sip()).min(state.hero.max_hp(play.data()) - state.hero.hp);
        let (hp, extra) = (i64::from(top_up) - i64::from(way.toll), site.debt(&self.line));
        Some(if play.is_on_last_stage() {
            score::worth(&state.hero, play.data()).min(u32::MAX.into()) as i64 + hp - extra * THRIFT
        } else {
            site.scales_below.hero(&state.hero) + hp * HP - extra
        })
    }
}
