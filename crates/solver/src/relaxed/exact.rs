//! Tries every order of the relaxed game's deeds that might still beat the best score.

use super::branches::Branches;
use super::ceiling::Ceiling;
use super::frontier::{Frontier, Hero};
use super::game::Game;
use super::health::{Health, whole_hp};
use super::position::{Deed, Position};
use super::pruning::Pruning;
use super::sequels::Sequels;
use engine::content::defs::score::Measure;

/// The bytes that it may take before it gives up.
const MEMORY: usize = 450 << 20;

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

/// The number of a hero, and which of its options it took.
type Turning = (u32, u32);

pub struct Exact {
    pub start: Position,
    ceiling: Option<Ceiling>,
    pruning: Pruning,
    frontier: Frontier,
    /// How each hero came to be, by its number.
    trail: Vec<Turning>,
    /// The best score of the relaxed game so far.
    best: Option<u64>,
    /// A score that real play has reached.
    reached: Option<u64>,
    /// The highest ceiling of a hero who was dropped for not beating those. A bound rests on this and on `best`,
    /// never on `reached`, so that one that is too low shows.
    highest_dropped: Option<u64>,
}

impl Exact {
    pub fn new(game: &mut Game, start: Position) -> Self {
        let (branches, mut frontier, nodes) =
            (Branches::of(game.chart), Frontier::default(), game.chart.nodes.len());
        let (pruning, ceiling) = (Pruning::of(game, &start, &branches), Ceiling::of(game, &start, &branches));
        game.ticks += nodes * (100 + nodes / 4);
        frontier.keep(game, &start, Sequels::any(), 0);
        Self {
            start,
            ceiling,
            pruning,
            frontier,
            trail: vec![(0, 0)],
            best: None,
            reached: None,
            highest_dropped: None,
        }
    }

    /// A bound that takes no search.
    pub fn first_bound(&mut self, game: &mut Game) -> Option<u64> {
        let ceiling = self.ceiling.as_mut().filter(|_| game.scores_hp_alone())?;
        let health = ceiling.above(game, &self.start);
        (health > 0).then(|| self.score_of(game, health))
    }

    fn score_of(&self, game: &Game, health: i64) -> u64 {
        u64::from(whole_hp(health as Health)) * game.weight(Measure::Hp)
    }

    /// Goes on until there is something to report. `reached` is a score that is known to be within reach.
    pub fn work(&mut self, game: &mut Game, reached: Option<u64>) -> Report {
        self.reached = self.reached.max(reached);
        let (mut at, mut next, mut win) = (self.start.clone(), self.start.clone(), None);
        let (mut options, mut deeds) = (Vec::new(), Vec::new());
        let until = game.search.meter.used() + 4000;
        while win.is_none() && game.may_go_on() && game.search.meter.used() < until {
            if self.frontier.bulk() + self.trail.len() * 12 + game.costs.bulk() > MEMORY {
                return Report::TooLarge;
            }
            let Some(heroes) = self.frontier.next(&mut at) else {
                return Report::Finished {
                    best: self.best.max(self.highest_dropped),
                    positions: self.trail.len(),
                };
            };
            for hero in heroes {
                (at.health, at.body) = (hero.health, hero.body);
                at.bag.copy(&hero.bag);
                if !self.is_hopeless(game, &at) {
                    game.options(&at, &mut options);
                    deeds.splice(.., options.iter().copied().enumerate());
                    self.pruning.thin_out(game, &at, &hero.sequels, &mut deeds);
                    win = self.expand(game, &at, &hero, &deeds, &mut next).or(win);
                }
            }
        }
        win.map_or(Report::OutOfSteps, |last| Report::Win(self.deeds_to(game, last)))
    }

    fn is_hopeless(&mut self, game: &mut Game, at: &Position) -> bool {
        let Some(ceiling) = &mut self.ceiling else { return false };
        let health = ceiling.above(game, at);
        if health <= 0 {
            return true;
        }
        let most = Some(self.score_of(game, health));
        let is_beaten = game.scores_hp_alone() && most <= self.best.max(self.reached);
        if is_beaten {
            self.highest_dropped = self.highest_dropped.max(most);
        }
        is_beaten
    }

    /// Returns the end of a win that beats the best.
    fn expand(
        &mut self,
        game: &mut Game,
        at: &Position,
        hero: &Hero,
        deeds: &[(usize, Deed)],
        next: &mut Position,
    ) -> Option<Turning> {
        let mut win = None;
        for &(nth, deed) in deeds {
            let turning = (hero.number, nth as u32);
            next.copy(at);
            game.ticks += 3;
            if !game.play(next, deed) {
                continue;
            } else if next.has_won {
                let score = Some(game.score(next));
                if score > self.best.max(self.reached) {
                    win = Some(turning);
                }
                self.best = self.best.max(score);
            } else if let Some(sequels) = self.pruning.sequels(game, (at, &hero.sequels), deed, next)
                && self.frontier.keep(game, next, sequels, self.trail.len() as u32)
            {
                self.trail.push(turning);
            }
        }
        win
    }

    fn deeds_to(&mut self, game: &mut Game, last: Turning) -> Vec<Deed> {
        let earlier = |&(hero, _): &Turning| (hero > 0).then(|| self.trail[hero as usize]);
        let turnings: Vec<Turning> = std::iter::successors(Some(last), earlier).collect();
        let (mut at, mut options) = (self.start.clone(), Vec::new());
        let take = |(_, nth): Turning| {
            game.options(&at, &mut options);
            let deed = *options.get(nth as usize)?;
            game.play(&mut at, deed).then_some(deed)
        };
        turnings.into_iter().rev().map_while(take).collect()
    }
}
