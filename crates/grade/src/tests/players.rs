//! Games as people would hand them in: played by the bots with random detours, at a person's pace.

use chrono::{NaiveDateTime, TimeDelta};
use engine::base::rng::Rng;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use engine::game::command::Command;
use engine::game::testing::Game;
use engine::game::travel::{Avoid, Goal, route};
use records::journal::{Act, Chain, Header, Stamp, format_for};
use records::log::TIME_FORMAT;
use records::playback::Playback;
use solver::bots::Bot;
use solver::{Budget, solve};

/// 2026-12-28 at 09:00 in UTC+1.
pub const MORNING: i64 = 1_798_444_800;
pub const DAY: i64 = 24 * 60 * 60;

pub struct Played {
    pub journal: String,
    pub log: String,
}

/// A player who changes between the bots' habits, and now and then fetches a random item.
/// With `wins` the solver takes over from the last moment at which it can.
pub fn commands_of(player: u64, bundle: &Bundle, seed: u64, wins: bool) -> Vec<Command> {
    let mut game = Game::of(bundle, seed);
    let mut rng = Rng::stream(player, "player", &[]);
    let mut commands = Vec::new();
    let mut checkpoints = Vec::new();
    let rounds = if wins { 4 } else { 40 };
    for _ in 0..rounds {
        if game.state.is_over() {
            break;
        }
        fetch_an_item(&mut game, &mut rng, &mut commands);
        follow_a_bot(&mut game, &mut rng, &mut commands);
        checkpoints.push((commands.len(), game.state.clone()));
    }
    if wins {
        for (played, state) in checkpoints.iter().rev() {
            if let Some(win) = solve(&game.content, state, Budget::steps(3_000_000)).win() {
                return [&commands[..*played], &win.commands].concat();
            }
        }
    }
    if !game.state.is_over() {
        commands.push(Command::GiveUp);
    }
    commands
}

fn fetch_an_item(game: &mut Game, rng: &mut Rng, commands: &mut Vec<Command>) {
    let Some(lying) = rng.pick(game.state.level.loose.all()) else { return };
    let way = route(&game.state, &game.content.data, Goal::Cell(lying.pos), Avoid::Costs);
    for next in way.unwrap_or_default() {
        if let Some(step) = game.state.free_step_to(next).map(Command::Move)
            && game.act(step).is_ok()
        {
            commands.push(step);
        }
    }
}

fn follow_a_bot(game: &mut Game, rng: &mut Rng, commands: &mut Vec<Command>) {
    // A bot plays on to the end of the dungeon, so it is shown none of the later stages.
    let later_stages = game.content.stages.split_off(game.state.stage + 1);
    let plan = Bot::ALL[rng.below(3)].commands(&game.content, &game.state);
    game.content.stages.extend(later_stages);
    for command in plan.into_iter().take(20 + rng.below(120)) {
        if game.act(command).is_ok() {
            commands.push(command);
        }
    }
}

/// `pause` gives the seconds before each act.
pub fn record(
    bundle: &Bundle,
    seed: u64,
    acts: impl IntoIterator<Item = Act>,
    start: i64,
    mut pause: impl FnMut() -> i64,
) -> Played {
    let loaded = Loaded::from_bundle(bundle.clone()).unwrap();
    let mut stamp = Stamp { unix: start, offset: 3600 };
    let header = Header::new(&loaded, seed, stamp);
    let mut playback = Playback::start(loaded.content.into(), &header, &mut Vec::new());
    let mut entries = Vec::new();
    for act in acts {
        stamp.unix += pause();
        entries.push(playback.record(act, stamp, &mut Vec::new()).unwrap());
    }
    let mut chain = Chain::default();
    let mut journal = chain.header(&header, format_for(&header, &entries));
    journal.extend(entries.iter().map(|entry| chain.entry(entry)));
    Played { journal, log: playback.log + &header.packed_content() }
}

/// Mostly quick steps, and now and then a thought.
pub fn pace_of(player: u64) -> impl FnMut() -> i64 {
    let mut rng = Rng::stream(player, "pace", &[]);
    move || match rng.below(20) {
        0 => 2 + rng.below(8) as i64,
        1..5 => 1,
        _ => 0,
    }
}

pub fn at_own_pace(player: u64, bundle: &Bundle, seed: u64, commands: &[Command]) -> Played {
    record(
        bundle,
        seed,
        commands.iter().copied().map(Act::Command),
        MORNING + 997 * player as i64,
        pace_of(player),
    )
}

pub fn played_by(player: u64, bundle: &Bundle, seed: u64, wins: bool) -> Played {
    at_own_pace(player, bundle, seed, &commands_of(player, bundle, seed, wins))
}

/// With every time moved by so many seconds.
pub fn shifted(log: &str, seconds: i64) -> String {
    let shift = |line: &str| {
        let (text, end) = line.split_at(line.len().saturating_sub("Mon Dec 28 09:00:00 2026".len()));
        match NaiveDateTime::parse_from_str(end, TIME_FORMAT) {
            Ok(time) => format!("{text}{}\n", (time + TimeDelta::seconds(seconds)).format(TIME_FORMAT)),
            Err(_) => format!("{line}\n"),
        }
    };
    log.lines().map(shift).collect()
}

/// Without some of the lines that hold `text`, and without their times. They are counted from 1.
pub fn without(log: &str, text: &str, is_dropped: impl Fn(usize) -> bool) -> String {
    let mut kept = Vec::new();
    let mut nth = 0;
    for line in log.split_inclusive('\n') {
        if line.contains(text) {
            nth += 1;
            if is_dropped(nth) {
                // The line before holds its time.
                kept.pop();
                continue;
            }
        }
        kept.push(line);
    }
    kept.concat()
}

/// With an event of its own before the first line that holds `text`.
pub fn with_event(log: &str, text: &str, event: &str) -> String {
    let mut lines: Vec<_> = log.lines().collect();
    let at = lines.iter().position(|line| line.contains(text)).unwrap();
    let event = format!("\t- {event}");
    lines.splice(at..at, [&*event, lines[at - 1]]);
    lines.join("\n") + "\n"
}
