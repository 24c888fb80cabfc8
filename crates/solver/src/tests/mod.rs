mod balance;
mod budgets;
mod contradictions;
mod looking_back;
mod oracle;
mod proofs;
mod real_play;
mod slack;
mod tidiness;

use super::bots::Bot;
use super::findings::{Aim, Findings};
use super::play::Search;
use super::portfolio::Task;
use super::{Budget, Proof, Request, Restrictions, Shortcuts, Solution, Verdict, Win, solve, study};
use engine::base::testing::{count_cases, seeded};
use engine::content::builtin;
use engine::game::command::Command;
use engine::game::state::{Outcome, Phase};
use engine::game::testing::random_moves;
use engine::game::testing::{Game, bundle, playground};
use proptest::prelude::any;
use std::ops::Range;

const AMPLE: Budget = Budget::steps(3_000_000);

/// So many seeds, or more under `BRITTLE_THOROUGH`.
pub fn seeds(count: u32) -> Range<u64> {
    0..u64::from(seeded(count).cases)
}

fn verdict(game: &Game) -> Verdict {
    solve(&game.content, &game.state, AMPLE)
}

fn studied(game: &Game, request: Request) -> Solution {
    study(&game.content, &game.state, request, &|_| {})
}

fn replayed_score(game: &Game, commands: &[Command]) -> Option<u64> {
    let mut replay = game.clone();
    for &command in commands {
        replay.act(command).expect("no command is refused");
    }
    replay.state.score(&game.content.data)
}

/// What one search finds by itself, each call of `advance` a piece of its work. That returns false at its end.
fn alone<S>(
    task: &Task,
    steps: u64,
    new: impl FnOnce(&Search) -> S,
    advance: impl Fn(&mut S, &Search, &mut Findings) -> bool,
) -> (Findings, S) {
    let search = Search::new(task.content, Budget::steps(steps), task.restrictions);
    let mut found = Findings::none(&task.from);
    let mut it = new(&search);
    while !search.meter.is_spent() && !found.settles(task.aim) && advance(&mut it, &search, &mut found) {}
    (found, it)
}

fn task(game: &Game, aim: Aim) -> Task<'_> {
    Task {
        content: &game.content,
        from: game.state.clone(),
        restrictions: Restrictions::NONE,
        shortcuts: Shortcuts::all(),
        aim,
        hint: Vec::new(),
        wasted_steps: 0,
        attempt: 0,
    }
}

#[track_caller]
fn assert_spent(solution: &Solution, steps: u64) {
    assert!(solution.steps >= steps, "it gave up after {} of {steps} steps", solution.steps);
}

/// The solver's win, which is played here once more.
fn won(game: &Game) -> Win {
    let verdict = verdict(game);
    let Verdict::Winnable(win) = verdict else { panic!("{verdict:?}") };
    let mut replay = game.clone();
    for &command in &win.commands {
        replay.act(command).expect("no command is refused");
    }
    assert_eq!((replay.state.outcome, replay.state.turn - game.state.turn), (Outcome::Won, win.turns));
    win
}

fn route(level: &str) -> Vec<String> {
    won(&Game::new(level)).legs.remove(0).route
}

#[test]
fn it_fetches_a_weapon_and_drinks_only_when_it_must() {
    let level = "|w^@.......GS.>|\n[legend]\nw = { weapon = 'Pike', damage = 25, attacks = 2 }";
    let expected = [
        "Gather Health Potion, Pike (25x2)",
        "Fight the Goblin at (6, 0) with the Pike: HP 50 to 20",
        "Drink the Health Potion: HP 20 to 100",
        "Fight the Skeleton at (7, 0) with the Pike: HP 100 to 40; the Pike breaks",
        "Take the stairs",
    ];
    let without_places = |line: &str| line.split(['(', ')']).step_by(2).collect::<String>();
    let told: Vec<_> = route(level).iter().map(|line| without_places(line)).collect();
    assert_eq!(told, expected.map(without_places));
}

#[test]
fn it_buys_shoots_loots_and_dresses_where_nothing_else_wins() {
    let needs = |thing: &str, deed: &str| {
        let route = route(&format!("|x@........G>|\n{thing}"));
        assert!(route.iter().any(|line| line.starts_with(deed)), "{route:?}");
    };
    needs("[legend]\nx = { item = 'shop_token' }\n[start]\ngold = 12", "Buy the");
    needs("[legend]\nx = { item = 'bow', damage = 20 }", "Shoot the Goblin");
    needs("[legend]\nx = { chest = ['plate_armour'] }", "Put on the Plate Armour");
    needs("[legend]\nx = { item = 'damage_potion', tier = 2 }", "Drink the Damage Potion (Tier 2)");
}

#[test]
fn it_leads_a_monster_round_a_pillar_in_place_of_a_fatal_fight() {
    let win = won(&Game::new(
        "---------------\n|.....---------\n|@.-.......O.>|\n|.....---------\n---------------",
    ));
    assert_eq!((win.fights, win.lowest_hp), (0, 50));
}

#[test]
fn it_prices_the_items_of_a_mod_by_trying_them() {
    let elixir = "[items.elixir]\nname = 'Elixir'\nkind = 'consumable'\nglyph = '!'\n\
                  on_use = [{ add = { strength = 200 }, turns = 5 }]";
    assert_eq!(won(&Game::of(&bundle("|!@..........O>|", elixir), 1)).damage_taken, 0);
}

#[test]
fn each_proof_is_found() {
    let proof = |level: &str| match verdict(&Game::new(level)) {
        Verdict::Unwinnable(proof) => proof,
        other => panic!("{other:?}"),
    };
    assert_eq!(proof("|@.|>|"), Proof::NoWayDown { depth: 1 });
    assert_eq!(
        proof("|G|@.G>|\n[level]\nkills = 2"),
        Proof::TooFewMonsters { depth: 1, kills: 2, monsters: 1 }
    );
    assert_eq!(proof("|^?@***O>|\n[level]\nkills = 1"), Proof::Outmatched { depth: 1, kills: 1, at_most: 0 });
    assert!(matches!(proof("|^?@***O>|"), Proof::Exhausted { .. }));
}

#[test]
fn without_a_win_or_a_proof_it_says_where_it_got_stuck() {
    let room = format!("|{}|\n", "?".repeat(30)).repeat(4);
    let game = Game::new(&format!("{room}|@{}O>|", ".".repeat(40)));
    let Verdict::Unknown(stuck) = solve(&game.content, &game.state, Budget::steps(50_000)) else { panic!() };
    assert_eq!((stuck.stage, stuck.monsters_left), (0, 1));
}

#[test]
fn it_wins_from_the_middle_of_any_phase() {
    let mut game = Game::of(&builtin::campaign(), 7);
    let commands = won(&game).commands;
    let mut phases = Vec::new();
    for (at, &command) in commands.iter().enumerate() {
        let phase = std::mem::discriminant(&game.state.phase);
        if game.state.stage >= 7
            && !phases.contains(&phase)
            && (at % 7 == 0 || game.state.phase == Phase::Mixing)
        {
            won(&game);
            phases.push(phase);
        }
        game.act(command).unwrap();
    }
    assert_eq!(phases.len(), 3);
    assert_eq!(won(&game).commands, []);
}

#[test]
fn whatever_random_play_leaves_the_same_budget_gives_the_same_verdict() {
    let wins = count_cases(12, (any::<u64>(), random_moves(450)), |(seed, moves)| {
        let mut game = Game::of(&playground(), seed);
        game.follow(&moves);
        let [first, again] = [(); 2].map(|()| solve(&game.content, &game.state, Budget::steps(40_000)));
        assert_eq!(first, again);
        usize::from(first.win().is_some())
    });
    assert!(wins >= 6, "{wins}");
}

#[test]
fn it_crosses_a_level_of_the_largest_size() {
    let row = |inner: &str| format!("|{inner:.<998}|\n");
    let crowd = row(&"....*.....G.........".repeat(49));
    let middle: String = (0..997).map(|y| if y % 50 == 25 { crowd.clone() } else { row("") }).collect();
    let rules = "[level]\nkills = 3\n[start]\nstrength = 100";
    let game = Game::new(&format!("{}{middle}{}{rules}", row("@"), row(&format!("{:.>998}", '>'))));
    assert!(won(&game).fights >= 3);
}

#[test]
fn a_known_line_counts_only_if_it_wins_within_the_restrictions() {
    let game = Game::new("|@G>|\n[level]\nkills = 1\n[start]\nhp = 100");
    let line = won(&game).commands;
    let verdict = |line: &[Command], fighting| {
        let restrictions = Restrictions { fighting, ..Restrictions::NONE };
        let request = Request { restrictions, ..Request::within(Budget::steps(0)) };
        super::study_from(&game.content, &game.state, request, line, &|_| {}).verdict.word()
    };
    assert_eq!(verdict(&line, true), "winnable");
    assert_eq!(verdict(&line[..1], true), "unknown");
    assert_eq!(verdict(&line, false), "unknown");
}
