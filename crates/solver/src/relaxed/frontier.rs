//! The positions that an exact search has yet to go on from. For each set of things done it keeps only the heroes
//! that no other outdoes.

use super::bag::Bag;
use super::costs::BodyId;
use super::game::Game;
use super::health::Health;
use super::position::Position;
use super::sequels::Sequels;
use crate::shortcuts::Shortcuts;
use engine::base::position::Pos;
use fixedbitset::Block;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use smallvec::SmallVec;
use std::collections::{BTreeMap, VecDeque};

/// The bytes of a [`Standing`] with its [`Company`] on a 64-bit machine. It is a number and not `size_of`, so that the
/// search gives up at the same point on every machine.
const ENTRY: usize = 232;

/// What heroes must share to be compared.
#[derive(PartialEq, Eq, Hash)]
struct Standing {
    done: SmallVec<[Block; 2]>,
    frame: BodyId,
    here: u16,
    /// Only while a timer runs.
    place: Option<Box<Place>>,
}

type Place = (Option<(usize, Pos)>, Option<usize>);

#[derive(Clone)]
pub struct Hero {
    pub health: Health,
    pub body: BodyId,
    pub bag: Bag,
    pub sequels: Sequels,
    /// The search's own number for it.
    pub number: u32,
    is_new: bool,
}

#[derive(Default)]
struct Company {
    /// The blocks of `reach`, and then those of `near`.
    ground: SmallVec<[Block; 4]>,
    heroes: SmallVec<[Hero; 1]>,
}

#[derive(Default)]
pub struct Frontier {
    /// By the number of things done. The first is being worked through, in the order of `waiting`.
    layers: BTreeMap<usize, IndexMap<Standing, Company, RandomState>>,
    waiting: VecDeque<usize>,
    heroes: usize,
    bulk_of_one: usize,
}

impl Frontier {
    /// Roughly, in bytes.
    pub fn bulk(&self) -> usize {
        self.heroes * self.bulk_of_one
    }

    /// False if a hero that is as good is there already.
    pub fn keep(&mut self, game: &mut Game, at: &Position, sequels: Sequels, number: u32) -> bool {
        let (costs, survey) = (&game.costs, game.survey);
        let standing = Standing {
            done: SmallVec::from_slice(at.done.as_slice()),
            frame: if survey.allows(Shortcuts::LONGER_TIMERS) { costs.build(at.body).frame } else { at.body },
            here: at.reach.minimum().unwrap_or(at.here) as u16,
            place: game.is_timed(at).then(|| (at.stand, at.facing).into()),
        };
        let outdoes = |one: (Health, BodyId, &Bag, &Sequels), other: (Health, BodyId, &Bag, &Sequels)| {
            let timers = || costs.build(one.1).timers.iter().zip(&costs.build(other.1).timers);
            (one.0 == other.0 || one.0 > other.0 && survey.allows(Shortcuts::MORE_HP))
                && (one.1 == other.1 || timers().all(|(one, other)| one >= other))
                && one.3.include(other.3)
                && one.2.covers(other.2, survey.allows(Shortcuts::LESS_WEAR))
                && (survey.allows(Shortcuts::FULLER_BAG) || one.2 == other.2)
        };
        let count = at.done.count_ones(..);
        let is_current = self.layers.first_key_value().is_none_or(|(&first, _)| first == count);
        let entry = self.layers.entry(count).or_default().entry(standing);
        let (index, Company { ground, heroes }) = (entry.index(), entry.or_default());
        let (new, rivals) = ((at.health, at.body, &at.bag, &sequels), heroes.len());
        let is_kept = !heroes.iter().any(|it| outdoes((it.health, it.body, &it.bag, &it.sequels), new));
        if is_kept {
            heroes.retain(|it| !outdoes(new, (it.health, it.body, &it.bag, &it.sequels)));
            heroes.push(Hero {
                health: at.health,
                body: at.body,
                bag: at.bag.clone(),
                sequels,
                number,
                is_new: true,
            });
            self.heroes = self.heroes + heroes.len() - rivals;
            self.waiting.extend(is_current.then_some(index));
        }
        if rivals == 0 {
            for set in [&at.reach, &at.near].iter() {
                ground.extend_from_slice(set.as_slice());
            }
            // A table grows by doubling, so it has half as much again on average.
            self.bulk_of_one = ENTRY * 3 / 2 + 24 * at.reach.len().div_ceil(64) + 16 * at.bag.all().len();
        }
        game.ticks += 6 + rivals;
        is_kept
    }

    /// Sets all of `at` but the hero, and returns the heroes that stand so. `None` at the end.
    pub fn next(&mut self, at: &mut Position) -> Option<SmallVec<[Hero; 2]>> {
        let index = loop {
            match self.waiting.pop_front() {
                Some(index) => break index,
                None => {
                    self.heroes -=
                        self.layers.pop_first()?.1.values().map(|it| it.heroes.len()).sum::<usize>()
                }
            }
            self.waiting.extend(0..self.layers.first_key_value()?.1.len());
        };
        let (standing, Company { ground, heroes }) = self.layers.values_mut().next()?.get_index_mut(index)?;
        let (reach, near) = ground.split_at(standing.done.len());
        at.done.as_mut_slice().copy_from_slice(&standing.done);
        at.reach.as_mut_slice().copy_from_slice(reach);
        at.near.as_mut_slice().copy_from_slice(near);
        (at.here, (at.stand, at.facing)) =
            (standing.here.into(), standing.place.as_deref().copied().unwrap_or_default());
        Some(
            heroes
                .iter_mut()
                .filter_map(|hero| std::mem::take(&mut hero.is_new).then(|| hero.clone()))
                .collect(),
        )
    }
}
