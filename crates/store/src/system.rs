//! The computer's clocks, threads and chance.

use chrono::{Local, Offset};
use records::journal::Stamp;
use solver::machine::Machine;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

pub fn now() -> Stamp {
    let now = Local::now();
    Stamp { unix: now.timestamp(), offset: now.offset().fix().local_minus_utc() }
}

/// A number that nobody can foresee. The standard library draws its hash keys from the system.
pub fn chance() -> u64 {
    RandomState::new().hash_one(())
}

#[derive(Debug)]
pub struct System;

impl Machine for System {
    fn now(&self) -> Duration {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_ASKED.elapsed()
    }

    fn cores(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        *CORES
    }

    fn run_on_threads(&self, count: usize, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            for _ in 1..count {
                scope.spawn(work);
            }
            work();
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dungeons::descent::{self, Mods, Order};
    use dungeons::generator;
    use engine::base::diagnostic::Source;
    use engine::content::{builtin, puzzles};
    use engine::game::state::State;
    use solver::machine::OneThread;
    use solver::{Budget, Request, study};

    const MACHINES: [&dyn Machine; 2] = [&OneThread, &System];

    #[test]
    fn a_seed_gives_one_descent_on_one_thread_and_on_two() {
        let order = Order { seed: 7, class: "smith".into(), rank: 3 };
        let [one, two] =
            MACHINES.map(|machine| descent::generate(&order, &Mods::default(), machine).unwrap());
        assert_eq!((one.bundle, one.win), (two.bundle, two.win));
    }

    #[test]
    fn a_seed_gives_one_campaign_on_one_thread_and_on_two() {
        // Where no monster follows, the relaxed game is played from the first round.
        let kinds = ["goblin", "zombie", "skeleton", "ogre", "kobold", "beetle", "viper", "rustling"];
        let still = kinds.map(|kind| format!("monsters.{kind}.follow = 0\n")).concat();
        for mod_text in ["", &still] {
            let data = [builtin::data(), vec![Source::new("mod.toml", mod_text)]].concat();
            let [one, two] = MACHINES.map(|machine| generator::generate(7, data.clone(), machine).unwrap());
            assert_eq!(one, two);
        }
    }

    #[test]
    fn a_budget_of_steps_gives_one_answer_on_one_thread_and_on_two() {
        // The first is settled early, and the others use up their budget.
        for number in [1, 21, 24] {
            let puzzle = puzzles::numbered(number).unwrap();
            let start = State::new(puzzle.content(), puzzle.seed(), &mut Vec::new());
            let [one, two] = MACHINES.map(|machine| {
                let request = Request { best: true, ..Request::within(Budget::steps(1_500_000).on(machine)) };
                study(puzzle.content(), &start, request, &|_| {})
            });
            assert!(one.score().is_some(), "puzzle {number}");
            assert_eq!(one, two, "puzzle {number}");
        }
    }
}
