//! Games as people would hand them in: played by the bots with whims of their own, at a person's pace.

use chrono::{NaiveDateTime, TimeDelta};
use engine::base::rng::Rng;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use engine::game::command::Command;
use engine::game::state::State;
use engine::game::testing::Game;
use engine::game::travel::{Avoid, Goal, route};
use records::journal::{Act, Chain, Entry, Header, Stamp, format_for};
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

/// A player who changes between the bots' habits, and now and then fetches something that has caught their eye.
/// With `wins` the solver takes over from the last moment at which it can.
pub fn commands_of(player: u64, bundle: &Bundle, seed: u64, wins: bool) -> Vec<Command> {
    let (mut game, rng) = (Game::of(bundle, seed), &mut Rng::stream(player, "player", &[]));
    let (mut all, mut moments) = (Vec::new(), Vec::new());
    for _ in 0..if wins { 4 } else { 40 } {
        let goal = rng.pick(game.state.level.loose.all()).map(|lying| Goal::Cell(lying.pos));
        let way = goal.and_then(|goal| route(&game.state, &game.content.data, goal, Avoid::Costs));
        for next in way.unwrap_or_default() {
            all.extend(game.state.free_step_to(next).map(Command::Move).filter(|&it| game.act(it).is_ok()));
        }
        let habit = Bot::ALL[rng.below(3)].commands(&game.content, &game.state);
        all.extend(habit.into_iter().take(20 + rng.below(120)).filter(|&command| game.act(command).is_ok()));
        moments.push((all.len(), game.state.clone()));
    }
    let win = |(played, state): &(usize, State)| {
        Some(
            [&all[..*played], &solve(&game.content, state, Budget::steps(3_000_000)).win()?.commands]
                .concat(),
        )
    };
    let won = moments.iter().rev().take_while(|_| wins).find_map(win);
    won.unwrap_or_else(|| {
        all.iter().copied().chain((!game.state.is_over()).then_some(Command::GiveUp)).collect()
    })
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
    let entry = |act| {
        stamp.unix += pause();
        playback.record(act, stamp, &mut Vec::new()).unwrap()
    };
    let (entries, mut chain): (Vec<Entry>, _) = (acts.into_iter().map(entry).collect(), Chain::default());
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

pub fn shifted(log: &str, seconds: i64) -> String {
    let line = |line: &str| {
        let (text, time) = line.split_at(line.len().saturating_sub(24));
        let moved =
            NaiveDateTime::parse_from_str(time, TIME_FORMAT).map(|time| time + TimeDelta::seconds(seconds));
        moved.map_or(format!("{line}\n"), |time| format!("{text}{}\n", time.format(TIME_FORMAT)))
    };
    log.lines().map(line).collect()
}

/// Without some of the lines that hold `text`, and without their times.
pub fn without(log: &str, text: &str, is_dropped: impl Fn(usize) -> bool) -> String {
    let (mut kept, mut nth) = (Vec::new(), 0);
    for line in log.split_inclusive('\n') {
        nth += usize::from(line.contains(text));
        if line.contains(text) && is_dropped(nth) { _ = kept.pop() } else { kept.push(line) }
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
