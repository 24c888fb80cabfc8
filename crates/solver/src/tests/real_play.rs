//! The searches of real play, each on its own.

use super::replayed_score;
use crate::Shortcuts;
use crate::exhausting::exhauster::Exhauster;
use crate::findings::{Aim, Findings};
use crate::improving::deeds::{Notes, Style};
use crate::improving::explorer::Explorer;
use crate::improving::improver::Improver;
use crate::improving::plan;
use crate::improving::reorderer::Reorderer;
use crate::lanes::{self, Lane, Task};
use crate::{Budget, Proof, Restrictions, solve};
use engine::base::position::Dir;
use engine::base::rng::Rng;
use engine::content::builtin;
use engine::game::command::Command;
use engine::game::strain::Strain;
use engine::game::testing::{Game, bundle, second_edition};

/// Short enough that every search has to resume.
const SHARE: u64 = 20_000;

/// What `work` finds. Each win is played once more.
fn found(game: &Game, aim: Aim, steps: u64, work: impl for<'a> Fn(&'a [Lane<'a>]) + Sync) -> Findings {
    let content = &game.content;
    let from = &game.state;
    let restrictions = Restrictions::NONE;
    let task = Task {
        content,
        from,
        restrictions,
        shortcuts: Shortcuts::all(),
        aim,
        hint: None,
        attempt: 0,
        progress: &|_| {},
    };
    let (found, _) = lanes::run(task, Budget::steps(steps), Findings::none(from), |lanes| work(lanes));
    for line in &found.wins {
        assert_eq!(replayed_score(game, &line.commands), Some(line.score));
    }
    found
}

/// For work that goes through its lane's budget at a stretch.
fn found_in_each(game: &Game, steps: u64, work: impl for<'a> Fn(&'a Lane<'a>) + Sync) -> Findings {
    found(game, Aim::AnyWin, steps, |lanes| {
        for lane in lanes {
            work(lane);
        }
    })
}

fn improved(game: &Game, aim: Aim, steps: u64) -> Findings {
    found(game, aim, steps, |lanes| {
        let mut improvers: Vec<_> = lanes.iter().map(Improver::new).collect();
        lanes::take_turns(lanes, |at| lanes[at].search.meter.share(SHARE, || improvers[at].work()));
    })
}

fn exhausted(game: &Game) -> Findings {
    found(game, Aim::BestScore, 20_000_000, |lanes| {
        let lane = &lanes[0];
        let mut exhauster = Exhauster::new(lane);
        while !lane.is_done() && !exhauster.has_given_up() {
            lane.search.meter.share(SHARE, || exhauster.work());
        }
    })
}

fn second(level: &str) -> Game {
    Game::of(&second_edition(level, ""), 1)
}

const LURE: &str = "---------------\n|.....---------\n|@.-.......O.>|\n|.....---------\n---------------";

#[test]
fn a_lure_is_proven_the_best_way() {
    let found = exhausted(&Game::new(LURE));
    assert_eq!((found.score(), found.bound), (Some(50), Some(50)));
}

#[test]
fn the_explorer_comes_upon_a_lure() {
    let game = Game::new(LURE);
    let found = found_in_each(&game, 200_000, |lane| {
        let mut rng = Rng::stream(1, "test", &[lane.number as u64]);
        let notes = Notes::default();
        let mut explorer = Explorer::new(Style::drawn(&mut rng, true), rng);
        explorer.begin_with(lane.search.start(lane.task.from), lane, &notes);
        while !lane.is_done() && explorer.advance(lane, &notes) {}
    });
    assert_eq!(found.score(), Some(50));
}

#[test]
fn coins_and_open_ground_do_not_multiply_the_states_of_a_proof() {
    let room = format!("|{}|\n", "*.".repeat(10)).repeat(5);
    let found = exhausted(&second(&format!("{room}|@{}-|\n|{}L>|", ".".repeat(18), "-".repeat(18))));
    assert!(matches!(found.proof, Some(Proof::Exhausted { states: ..200 })), "{:?}", found.proof);
}

#[test]
fn less_hp_is_kept_where_a_charm_rewards_it() {
    // Only a hero who first steps on the spikes falls low enough for the charm.
    let charm = "[items.phoenix]\nname = 'Phoenix'\nkind = 'equipment'\nslot = 'charm'\nglyph = 'p'\n\
                 on_hurt = [{ fatal = true, heal = 'full', destroy = true }]";
    let found = exhausted(&Game::of(&second_edition("|:@p:>|\n[start]\nhp = 25", charm), 1));
    assert_eq!((found.score(), found.bound), (Some(100), Some(100)));
}

#[test]
fn the_improver_reaches_the_proven_optimum() {
    let levels = [
        "|^@C.>|",
        "|U@.:.J>|\n|.(DA!!-|",
        "|'F@.WH>|\n|-_1X\"-|\n[legend]\n1 = { item = 'greataxe' }\n[start]\nhp = 100",
    ];
    for level in levels {
        let game = second(level);
        let best = exhausted(&game);
        assert!(best.is_optimal(), "{level}");
        assert_eq!(improved(&game, Aim::BestScore, 300_000).score(), best.score(), "{level}");
    }
}

#[test]
fn the_improver_lets_two_potions_overlap() {
    let imp =
        "[monsters.imp]\nname = 'Imp'\nglyph = 'i'\nhp = 20\nstrength = 90\nxp = 0\ngold = 0\nfollow = 0";
    let level = "|---i-i--|\n|@1.....>|\n|-----i--|\n[level]\nkills = 3\n[legend]\n1 = { item = 'damage_potion', count = 2 }";
    assert_eq!(improved(&Game::of(&bundle(level, imp), 1), Aim::AnyWin, 300_000).score(), Some(50));
}

#[test]
fn a_whole_campaign_is_read_as_deeds_that_win_again() {
    let game = Game::of(&builtin::campaign(), 7);
    let win = solve(&game.content, &game.state, Budget::steps(3_000_000)).win().unwrap();
    let found = found_in_each(&game, 400_000, |lane| {
        let start = lane.search.start(lane.task.from);
        let deeds = plan::read(start.clone(), &win.commands);
        assert!(deeds.len() < win.commands.len() / 3);
        Reorderer::new(start, &deeds, lane, Rng::stream(1, "test", &[]));
    });
    assert!(found.score().is_some());
}

#[test]
fn a_route_that_no_longer_wins_is_reordered_until_it_does() {
    let mut game = second("|\"@C>|\n[start]\nhp = 25");
    let start = game.state.clone();
    let mut commands = Vec::<Command>::new();
    while !game.state.is_over() {
        commands.push(Command::Move(Dir::Right));
        game.act(commands[0]).unwrap();
    }
    game.state = start.strained(Strain { percent: 25, stage: None });
    let found = found_in_each(&game, 100_000, |lane| {
        let deeds = plan::read(lane.search.start(&start), &commands);
        let rng = Rng::stream(1, "test", &[lane.number as u64]);
        let mut reorderer = Reorderer::new(lane.search.start(lane.task.from), &deeds, lane, rng).unwrap();
        assert_eq!(lane.known().score(), None);
        while !lane.is_done() {
            reorderer.advance(lane);
        }
    });
    assert_eq!(found.score(), Some(5));
}
