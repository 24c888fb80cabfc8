//! What the docs claim of the built-in campaign, on a slice of its seeds.

use super::{AMPLE, seeds};
use crate::bots::Bot;
use crate::play::Search;
use crate::{Proof, Request, Restrictions, Verdict, study};
use engine::base::position::Dir;
use engine::base::rng::Rng;
use engine::content::builtin;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::item::count_of;
use engine::game::rules::stages;
use engine::game::state::State;
use rayon::prelude::*;

fn campaign() -> Content {
    Content::load(&builtin::campaign()).unwrap()
}

fn start(content: &Content, seed: u64) -> State {
    State::new(content, seed, &mut Vec::new())
}

fn solve_within(content: &Content, seed: u64, restrictions: Restrictions) -> Verdict {
    let request = Request { restrictions, ..Request::within(AMPLE) };
    study(content, &start(content, seed), request, &|_| {}).verdict
}

#[test]
fn it_can_be_won_without_brewing_and_brewing_helps() {
    let content = &campaign();
    let hp_lost = |brewing| {
        let rules = Restrictions { brewing, fighting: true };
        let win = |seed| solve_within(content, seed, rules).win().expect("a win");
        let wins: Vec<_> = seeds(3).into_par_iter().map(|nth| win(100 + nth * 100)).collect();
        let brews = |command: &Command| matches!(command, Command::Brew(_));
        assert!(wins.iter().all(|win| win.commands.iter().any(brews) == brewing));
        wins.iter().map(|win| win.damage_taken).sum::<u64>()
    };
    let (with, without) = (hp_lost(true), hp_lost(false));
    assert!(with * 10 < without * 9, "{with} against {without}");
}

#[test]
fn it_cannot_be_won_without_fighting() {
    let content = &campaign();
    let rules = Restrictions { brewing: true, fighting: false };
    let verdict = solve_within(content, 1, rules);
    assert_eq!(verdict, Verdict::Unwinnable(Proof::MustFight { depth: 1, kills: 2 }));
}

#[test]
fn the_nearest_first_bot_clears_level_one_and_mostly_loses_the_campaign() {
    let content = &campaign();
    let runs: Vec<_> = seeds(25)
        .into_par_iter()
        .map(|seed| Bot::Nearest.run(content, &start(content, seed), AMPLE))
        .collect();
    assert!(runs.iter().all(|run| run.levels_cleared >= 1 && !run.unfinished));
    let wins = runs.iter().filter(|run| run.won).count();
    assert!((1..runs.len() / 2).contains(&wins), "{wins}");
}

#[test]
fn each_patch_has_a_route_to_all_its_recipes_which_chance_seldom_finds() {
    let content = &campaign();
    let data = &content.data;
    for stage in 0..content.stages.len() {
        let Some(patch) = content.patch(stage).map(|patch| &data[patch]) else { continue };
        let has_all = |state: &State| {
            patch
                .needs(&data.recipes)
                .iter()
                .all(|&(kind, needed)| count_of(&state.hero.basket, kind) >= needed)
        };
        let is_lucky = |&seed: &u64| {
            let mut fresh = start(content, seed);
            stages::enter(&mut fresh, content, stage, &mut Vec::new());
            assert!(fresh.hero.buffs.is_empty());
            let search = Search::new(content, AMPLE, Restrictions::NONE);
            let mut planner = search.start(&fresh);
            let mut wanderer = search.start(&fresh);
            planner.harvest(&planner.plan_harvests()[0]);
            assert!(has_all(&planner.state), "{} on seed {seed}", patch.name);

            let rng = &mut Rng::stream(seed, "wander", &[]);
            while wanderer.state.seconds_left(content).is_some() {
                wanderer.act(Command::Move(Dir::ALL[rng.below(4)]));
            }
            has_all(&wanderer.state)
        };
        let lucky = seeds(100).into_par_iter().filter(is_lucky).count();
        assert!(lucky * 50 <= seeds(100).count(), "{}: {lucky}", patch.name);
    }
}
