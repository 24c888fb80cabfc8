//! Finding the fewest sips with which the scout wins a draft: first one route, then ever drier springs.

use super::tables::{Rank, TABLES, sip_limits};
use engine::base::rng::Rng;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::step::step;
use solver::machine::{Machine, both};
use solver::scout::{self, Tastes, Terms};

/// A win, and the sips that each spring must hold for it.
pub struct Route {
    pub commands: Vec<Command>,
    pub sips: Vec<u32>,
    /// On each level: the hero's arrival, and the commands before it.
    arrivals: Vec<(State, usize)>,
}

impl Route {
    fn of(content: &Content, start: &State, limits: &[(u32, u32)], commands: Vec<Command>) -> Self {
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
        let sips = drunk.iter().zip(limits).map(|(&drunk, &(least, _))| drunk.max(least)).collect();
        Self { commands, sips, arrivals }
    }

    fn healing(&self) -> u32 {
        self.sips.iter().zip(&TABLES.depths).map(|(sips, depth)| sips * depth.sip).sum()
    }

    /// Its sips less `cut`, each taken from the fullest of the springs from level `first` on.
    fn drier(&self, limits: &[(u32, u32)], first: usize, cut: u32) -> Option<Vec<(u32, u32)>> {
        let mut sips = self.sips.clone();
        for _ in 0..cut {
            let spare = |&level: &usize| sips[level] - limits[level].0;
            let fullest = (first..sips.len()).max_by_key(spare).filter(|level| spare(level) > 0)?;
            sips[fullest] -= 1;
        }
        Some(sips.into_iter().map(|sips| (sips, sips)).collect())
    }
}

/// `content` has its springs full. There are always two scouts, so the cores make no difference.
pub fn driest_route(content: &Content, start: &State, rank: &Rank, machine: &dyn Machine) -> Option<Route> {
    let limits = &sip_limits(rank);
    let scout = |from: &State, before: &[Command], sips: &[(u32, u32)], attempt: usize| {
        let varied = Tastes::usual().varied(&mut Rng::stream(start.seed, "tastes", &[attempt as u64]));
        let terms = Terms {
            width: TABLES.scout_width,
            tastes: if attempt == 0 { Tastes::usual() } else { &varied },
            sips,
        };
        Some(Route::of(content, start, limits, [before, &scout::route(content, from, terms)?].concat()))
    };
    let better = |routes: [Option<Route>; 2]| routes.into_iter().flatten().min_by_key(Route::healing);
    let mut best = better(both(machine, |attempt| scout(start, &[], limits, attempt)))?;
    for (round, &level) in (1..=rank.rounds).zip(TABLES.squeeze_from.iter().cycle()) {
        let (from, done) = best.arrivals.get(level - 1)?;
        let tried = |cut: u32| {
            let sips = best.drier(limits, level - 1, cut)?;
            scout(from, &best.commands[..*done], &sips, 2 * round + cut as usize)
        };
        if let Some(drier) = better(both(machine, |nth| tried(nth as u32 + 1))) {
            best = drier;
        }
    }
    Some(best)
}
