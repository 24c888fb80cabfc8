//! Finding the fewest sips with which the beam search wins a draft: first one route, then ever drier springs.

use super::tables::{Rank, TABLES, sip_limits};
use engine::base::rng::Rng;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::step::step;
use solver::beam::{self, Ration, Settings, Weights};
use solver::machine::{Machine, parallel_map};

/// In percent: how far the weights of later passes stray from the usual ones.
const SPREAD: usize = 30;

/// A win, and the sips that each spring must hold for it.
pub struct Route {
    pub commands: Vec<Command>,
    pub sips: Vec<u32>,
    /// On each level: the hero's arrival, and the commands before it.
    arrivals: Vec<(State, usize)>,
}

impl Route {
    fn of(content: &Content, start: &State, limits: &[Ration], commands: Vec<Command>) -> Self {
        let mut state = start.clone();
        let mut events = Vec::new();
        let mut drunk = vec![0; TABLES.depths.len()];
        let mut arrivals = vec![(start.clone(), 0)];
        let springs: Vec<_> =
            (1..=drunk.len()).map(|it| content.data.lexicon.fixtures.find(&format!("spring_{it}"))).collect();
        for (done, &command) in (1..).zip(&commands) {
            let level = state.depth as usize - 1;
            _ = step(&mut state, content, command, &mut events);
            for event in events.drain(..) {
                if matches!(event, Event::UsedFixture { fixture, .. } if Some(fixture) == springs[level]) {
                    drunk[level] += 1;
                }
            }
            if state.depth as usize > arrivals.len() {
                arrivals.push((state.clone(), done));
            }
        }
        let sips = drunk.iter().zip(limits).map(|(&drunk, limit)| drunk.max(limit.free)).collect();
        Self { commands, sips, arrivals }
    }

    fn healing(&self) -> u32 {
        self.sips.iter().zip(&TABLES.depths).map(|(sips, depth)| sips * depth.sip).sum()
    }

    /// Its sips less `cut`, each taken from the fullest of the springs from level `first` on.
    fn drier(&self, limits: &[Ration], first: usize, cut: u32) -> Option<Vec<Ration>> {
        let mut sips = self.sips.clone();
        for _ in 0..cut {
            let spare = |&level: &usize| sips[level] - limits[level].free;
            let fullest = (first..sips.len()).max_by_key(spare).filter(|level| spare(level) > 0)?;
            sips[fullest] -= 1;
        }
        Some(sips.into_iter().map(|sips| Ration { free: sips, most: sips }).collect())
    }
}

/// `content` has its springs full. Passes are always made two at a time, so the cores make no difference.
pub fn driest_route(content: &Content, start: &State, rank: &Rank, machine: &dyn Machine) -> Option<Route> {
    let limits = &sip_limits(rank);
    let pass = |from: &State, before: &[Command], rations: Vec<Ration>, attempt: usize| {
        let mut weights = Weights::for_survival();
        if attempt > 0 {
            weights = weights.varied(SPREAD, &mut Rng::stream(start.seed, "weights", &[attempt as u64]));
        }
        let settings = Settings::plain(TABLES.beam_width, weights).rationed(rations);
        Some(Route::of(content, start, limits, [before, &beam::route(content, from, settings)?].concat()))
    };
    let driest = |routes: Vec<Option<Route>>| routes.into_iter().flatten().min_by_key(Route::healing);
    let mut best = driest(parallel_map(machine, vec![0, 1], |nth| pass(start, &[], limits.clone(), nth)))?;
    for (round, &level) in (1..=rank.rounds).zip(TABLES.squeeze_from.iter().cycle()) {
        let (from, done) = best.arrivals.get(level - 1)?;
        let tried = |cut: u32| {
            let rations = best.drier(limits, level - 1, cut)?;
            pass(from, &best.commands[..*done], rations, 2 * round + cut as usize)
        };
        if let Some(drier) = driest(parallel_map(machine, vec![1, 2], tried)) {
            best = drier;
        }
    }
    Some(best)
}
