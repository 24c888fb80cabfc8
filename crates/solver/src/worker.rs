//! The searches that share one thread, and the share of its steps that each gets.

use crate::beam::Restarts;
use crate::budget::Budget;
use crate::exhaustive::ExhaustiveSearch;
use crate::findings::Findings;
use crate::play::{Memos, Search};
use crate::portfolio::{FEWEST_WORKERS, Task};
use crate::relaxed::{Annealer, Relaxation};

/// What the workers share in one round.
pub struct Round<'r> {
    pub task: &'r Task<'r>,
    pub relaxation: Option<&'r Relaxation>,
    pub trusts_relaxation: bool,
    pub is_worth_exhausting: bool,
    pub has_many_followers: bool,
    pub known: &'r Findings,
    /// For each worker: all that it may ever use, and what it should use in this round.
    pub budget: Budget,
    pub steps: u64,
}

#[derive(Clone, Copy)]
enum Job {
    Exhaust,
    Anneal,
    Beam,
}

impl Job {
    /// The proof comes first, since it settles a tiny dungeon at once.
    const ALL: [Self; 3] = [Self::Exhaust, Self::Anneal, Self::Beam];
}

pub struct Worker {
    number: usize,
    beam: Restarts,
    memos: Memos,
    annealer: Option<Annealer>,
    has_tried_annealing: bool,
    exhaustive: Option<ExhaustiveSearch>,
    /// For each job, its steps divided by its share. The one that is furthest behind goes next.
    clocks: [u64; Job::ALL.len()],
}

impl Worker {
    pub fn new(number: usize, task: &Task, has_followers: bool) -> Self {
        Self {
            number,
            beam: Restarts::new(
                task.rng("beam", number),
                has_followers,
                task.wasted_steps / FEWEST_WORKERS as u64,
            ),
            memos: Memos::default(),
            annealer: None,
            has_tried_annealing: false,
            exhaustive: None,
            clocks: Default::default(),
        }
    }

    /// Out of about 16.
    fn share(&self, job: Job, round: &Round) -> u64 {
        let is_trusted = round.trusts_relaxation && self.annealer.as_ref().is_some_and(Annealer::is_trusted);
        let is_promising =
            !round.has_many_followers && round.relaxation.is_some_and(Relaxation::is_worth_proving);
        let is_first = self.number == 0;
        match job {
            Job::Exhaust if self.number != 1 || is_trusted || !round.is_worth_exhausting => 0,
            Job::Exhaust if self.exhaustive.as_ref().is_some_and(ExhaustiveSearch::has_ended) => 0,
            Job::Exhaust => 12,
            Job::Anneal if self.annealer.is_none() => 0,
            Job::Anneal if is_trusted => 16,
            Job::Anneal if is_promising => 4,
            Job::Anneal => u64::from(is_first),
            Job::Beam if is_trusted => u64::from(!is_first),
            Job::Beam => 12,
        }
    }

    /// Returns all that it knows afterwards, and the steps that it took.
    pub fn take_turn(&mut self, round: &Round) -> (Findings, u64) {
        let task = round.task;
        let search = &Search::new(task.content, round.budget, task.restrictions);
        search.memos.replace(std::mem::take(&mut self.memos));
        let turn = round.budget.turn(round.steps);
        let mut known = round.known.clone();
        if let Some(relaxation) = round.relaxation
            && !std::mem::replace(&mut self.has_tried_annealing, true)
        {
            let hint = Some(&task.hint[..]).filter(|hint| !hint.is_empty());
            // The others keep to their own routes, so that not all are caught in one dead end.
            let adopts = self.number == 0;
            self.annealer =
                Annealer::new(relaxation, search, &task.from, task.rng("anneal", self.number), hint, adopts);
        }
        loop {
            let jobs = Job::ALL.into_iter().filter(|&job| self.share(job, round) > 0);
            let job = jobs.min_by_key(|&job| self.clocks[job as usize]).unwrap_or(Job::Beam);
            let share = self.share(job, round).max(1);
            let before = search.meter.used();
            self.advance(job, round, search, &mut known);
            // A job that has had no share saves up no time.
            let now = self.clocks[job as usize];
            self.clocks = self.clocks.map(|clock| clock.max(now));
            self.clocks[job as usize] += 1 + 16 * (search.meter.used() - before) / share;
            if known.settles(task.aim) || turn.less(search.meter.used()).is_spent() {
                self.memos = search.memos.take();
                return (known, search.meter.used());
            }
        }
    }

    fn advance(&mut self, job: Job, round: &Round, search: &Search, known: &mut Findings) {
        let task = round.task;
        search.meter.charge(1);
        match job {
            Job::Exhaust => {
                let exhaustive = self.exhaustive.get_or_insert_with(|| ExhaustiveSearch::new(task, search));
                exhaustive.advance(task, search, known);
            }
            Job::Anneal => {
                if let (Some(annealer), Some(relaxation)) = (&mut self.annealer, round.relaxation) {
                    annealer.advance(relaxation, search, &task.from, known);
                }
            }
            Job::Beam => self.beam.advance(task, search, known),
        }
    }
}
