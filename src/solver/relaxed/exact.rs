//! Every order of the relaxed game's deeds. For each set of things done it keeps only the heroes that no other
//! outdoes, and only while they might still beat the best score.

use super::bag::{Bag, Good};
use super::branches::Branches;
use super::ceiling::Ceiling;
use super::chart::Role;
use super::costs::BodyId;
use super::game::Game;
use super::position::{Deed, Position};
use super::trial::{Health, whole_hp};
use crate::base::position::Pos;
use crate::content::defs::score::Measure;
use fixedbitset::Block;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use smallvec::SmallVec;
use std::collections::{BTreeMap, VecDeque};

/// The bytes that it may take before it gives up.
const MEMORY: usize = 400 << 20;

/// What heroes must share to be compared.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Standing {
    done: SmallVec<[Block; 2]>,
    frame: BodyId,
    here: u16,
    stand: Option<(u16, Pos)>,
    facing: Option<u16>,
}

#[derive(Clone)]
struct Hero {
    health: Health,
    body: BodyId,
    bag: Bag,
    /// Its last entry in the trail.
    trail: u32,
    /// After a deed that only opened the way: the nodes that it opened it to, of which one must be next.
    sequels: SmallVec<[u16; 8]>,
    is_new: bool,
}

type Layer = IndexMap<Standing, SmallVec<[Hero; 1]>, RandomState>;

pub enum Report {
    /// The best win so far.
    Win(Vec<Deed>),
    /// No win scores more than this, and with `None` there is none.
    Finished {
        best: Option<u64>,
        positions: usize,
    },
    TooLarge,
    OutOfSteps,
}

pub struct Exact<'a> {
    pub game: Game<'a>,
    pub start: Position,
    ceiling: Option<Ceiling>,
    twins: Vec<Option<usize>>,
    /// By the number of things done. The first is being worked through, in the order of `waiting`.
    layers: BTreeMap<usize, Layer>,
    waiting: VecDeque<usize>,
    /// For each hero: the one that it came from, and which of that one's options it took.
    trail: Vec<(u32, u32)>,
    heroes: usize,
    /// The best score of the relaxed game so far.
    best: Option<u64>,
}

impl<'a> Exact<'a> {
    pub fn new(mut game: Game<'a>, start: Position) -> Self {
        let (chart, branches) = (game.chart, Branches::of(game.chart));
        let has_twins = !chart.has_tolls && !game.survey.has_timers;
        let twins = if has_twins { branches.twins(chart) } else { vec![None; chart.nodes.len()] };
        game.ticks += chart.nodes.len() * (100 + chart.nodes.len() / 4);
        let ceiling = Ceiling::of(&mut game, &start, &branches);
        let (layers, waiting, trail) = Default::default();
        let mut exact = Self {
            game,
            start: start.clone(),
            ceiling,
            twins,
            layers,
            waiting,
            trail,
            heroes: 0,
            best: None,
        };
        exact.keep(&start, (0, 0), SmallVec::new());
        exact
    }

    /// A bound that takes no search.
    pub fn first_bound(&mut self) -> Option<u64> {
        let health =
            self.ceiling.as_mut().filter(|_| self.game.scores_hp_alone())?.above(&mut self.game, &self.start);
        Some(self.score_of(health))
    }

    fn score_of(&self, health: i64) -> u64 {
        u64::from(whole_hp(health.max(0) as Health)) * self.game.weight(Measure::Hp)
    }

    /// Goes on until there is something to report. `reached` is a score that is known to be within reach.
    pub fn work(&mut self, reached: Option<u64>) -> Report {
        self.best = self.best.max(reached);
        let (mut at, mut next, mut deeds, mut win) =
            (self.start.clone(), self.start.clone(), Vec::new(), None);
        while win.is_none() && self.game.may_go_on() {
            let bulk = self.heroes * (size_of::<(Standing, Hero)>() + 64)
                + self.trail.len() * 12
                + self.game.costs.bulk();
            let Some(mut layer) = self.layers.first_entry() else {
                return Report::Finished { best: self.best, positions: self.trail.len() };
            };
            if bulk > MEMORY {
                return Report::TooLarge;
            }
            let Some((standing, heroes)) =
                self.waiting.pop_front().and_then(|index| layer.get_mut().get_index_mut(index))
            else {
                self.heroes -= layer.remove().values().map(SmallVec::len).sum::<usize>();
                self.waiting.extend(0..self.layers.first_key_value().map_or(0, |(_, layer)| layer.len()));
                continue;
            };
            let heroes: SmallVec<[Hero; 2]> = heroes
                .iter_mut()
                .filter_map(|hero| std::mem::take(&mut hero.is_new).then(|| hero.clone()))
                .collect();
            at.done.as_mut_slice().copy_from_slice(&standing.done);
            (at.stand, at.facing) =
                (standing.stand.map(|(floor, pos)| (floor.into(), pos)), standing.facing.map(usize::from));
            let (here, mut is_placed) = (standing.here.into(), false);
            for hero in heroes {
                (at.health, at.body) = (hero.health, hero.body);
                at.bag.copy(&hero.bag);
                if self.is_hopeless(&at) {
                    continue;
                } else if !std::mem::replace(&mut is_placed, true) {
                    self.game.arrive(&mut at, here);
                }
                self.game.options(&at, &mut deeds);
                win = self.expand(&at, &hero, &deeds, &mut next).or(win);
            }
        }
        win.map_or(Report::OutOfSteps, |last| Report::Win(self.deeds_to(last)))
    }

    fn is_hopeless(&mut self, at: &Position) -> bool {
        let Some(health) = self.ceiling.as_mut().map(|ceiling| ceiling.above(&mut self.game, at)) else {
            return false;
        };
        health <= 0 || self.game.scores_hp_alone() && Some(self.score_of(health)) <= self.best
    }

    /// Returns the last step of a win that beats the best.
    fn expand(
        &mut self,
        at: &Position,
        hero: &Hero,
        deeds: &[Deed],
        next: &mut Position,
    ) -> Option<(u32, u32)> {
        let (free_kill, mut win) = (deeds.iter().position(|&deed| self.is_free_kill(at, deed)), None);
        let is_saving_up = self.game.survey.can_put_off && self.lacks_gold(at);
        for (nth, &deed) in deeds.iter().enumerate() {
            let node = if let Deed::At { node, .. } = deed { Some(node) } else { None };
            let is_sequel =
                hero.sequels.is_empty() || node.is_some_and(|node| hero.sequels.contains(&(node as u16)));
            let is_in_turn = node.and_then(|node| self.twins[node]).is_none_or(|twin| at.done.contains(twin));
            if free_kill.map_or(!is_sequel || !is_in_turn, |free| free != nth) {
                continue;
            }
            next.copy(at);
            self.game.ticks += 3;
            if !self.game.play(next, deed) {
                continue;
            } else if next.has_won {
                let score = Some(self.game.score(next));
                win = if score > self.best { Some((hero.trail, nth as u32)) } else { win };
                self.best = self.best.max(score);
                continue;
            }
            let only_opens = free_kill.is_none() && !is_saving_up && self.only_opens(at, deed, next);
            let sequels: SmallVec<_> =
                next.near.difference(&at.near).filter(|_| only_opens).map(|node| node as u16).collect();
            if !only_opens || !sequels.is_empty() {
                self.keep(next, (hero.trail, nth as u32), sequels);
            }
        }
        win
    }

    /// A kill that costs nothing can only help.
    fn is_free_kill(&mut self, at: &Position, deed: Deed) -> bool {
        let (game, Deed::At { node, weapon: None, .. }) = (&mut self.game, deed) else { return false };
        let Role::Monster { kind, .. } = game.chart.nodes[node].role else { return false };
        let is_safe = game.survey.kills_pay_alike && game.data[kind].xp == 0 && !game.survey.has_timers;
        let (grain, fight) = (game.costs.grain(), game.acts(at, node).first().filter(|_| is_safe));
        let outcome = fight.and_then(|&act| game.costs.outcome(at.body, at.health, act, None));
        outcome.is_some_and(|outcome| outcome.need <= grain && outcome.stolen == 0)
    }

    /// Whether a trader is near who asks for more gold than the hero has.
    fn lacks_gold(&self, at: &Position) -> bool {
        let (game, gold) = (&self.game, Good::plain(self.game.data.rules.gold));
        let asks_more = |node: usize| match game.chart.nodes[node].role {
            Role::Fixture(ref offers) => offers.iter().any(|&act| game.gold_price(act) > at.bag.count(gold)),
            _ => false,
        };
        game.survey.gold_matters && at.near.ones().any(asks_more)
    }

    /// Whether a deed brought nothing but a way on, or gold that buys nothing yet. Then it can wait until just
    /// before that way is taken.
    fn only_opens(&self, at: &Position, deed: Deed, next: &Position) -> bool {
        let (game, Deed::At { node, weapon: None, .. }) = (&self.game, deed) else { return false };
        let (it, gold) = (&game.chart.nodes[node], game.data.rules.gold);
        let is_no_gain = |&(good, count): &(Good, u32)| {
            count <= at.bag.count(good) || good.def == gold && game.weight(Measure::Gold) == 0
        };
        game.survey.can_put_off
            && !game.chart.has_tolls
            && !it.has_sway
            && !matches!(it.role, Role::Stairs(_))
            && next.body == at.body
            && next.health <= at.health
            && next.bag.all().iter().all(is_no_gain)
            && !self.lacks_gold(next)
    }

    fn keep(&mut self, at: &Position, came_from: (u32, u32), sequels: SmallVec<[u16; 8]>) {
        let (costs, survey) = (&self.game.costs, self.game.survey);
        let standing = Standing {
            done: at.done.as_slice().into(),
            frame: if survey.stats_help { costs.build(at.body).frame } else { at.body },
            here: at.reach.minimum().unwrap_or(at.here) as u16,
            stand: at.stand.map(|(floor, pos)| (floor as u16, pos)),
            facing: at.facing.map(|node| node as u16),
        };
        let hero = Hero {
            health: at.health,
            body: at.body,
            bag: at.bag.clone(),
            trail: self.trail.len() as u32,
            sequels,
            is_new: true,
        };
        let outdoes = |one: &Hero, other: &Hero| {
            let timers = || costs.build(one.body).timers.iter().zip(&costs.build(other.body).timers);
            (one.health == other.health || one.health > other.health && !survey.has_charms)
                && (one.body == other.body || timers().all(|(one, other)| one >= other))
                && (one.sequels.is_empty()
                    || !other.sequels.is_empty() && other.sequels.iter().all(|it| one.sequels.contains(it)))
                && one.bag.covers(&other.bag, survey.stats_help)
        };
        let count = at.done.count_ones(..);
        let is_current = self.layers.first_key_value().is_none_or(|(&first, _)| first == count);
        let entry = self.layers.entry(count).or_default().entry(standing);
        let (index, rivals) = (entry.index(), entry.or_default());
        self.game.ticks += 10 + rivals.len();
        if !rivals.iter().any(|rival| outdoes(rival, &hero)) {
            self.heroes -= rivals.len();
            rivals.retain(|rival| !outdoes(&hero, rival));
            rivals.push(hero);
            self.heroes += rivals.len();
            self.trail.push(came_from);
            self.waiting.extend(is_current.then_some(index));
        }
    }

    fn deeds_to(&mut self, last: (u32, u32)) -> Vec<Deed> {
        let earlier = |&(hero, _): &(u32, u32)| (hero > 0).then(|| self.trail[hero as usize]);
        let picks: Vec<(u32, u32)> = std::iter::successors(Some(last), earlier).collect();
        let (mut at, mut options) = (self.start.clone(), Vec::new());
        let take = |(_, nth): (u32, u32)| {
            self.game.options(&at, &mut options);
            self.game.play(&mut at, options[nth as usize]);
            options[nth as usize]
        };
        picks.into_iter().rev().map(take).collect()
    }
}
