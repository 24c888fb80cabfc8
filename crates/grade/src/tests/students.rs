//! Simulated students: what they press, and how long they take over it.

use super::players::{Played, commands_of, record};
use dungeons::launch::Prepared;
use engine::base::position::Dir;
use engine::base::rng::Rng;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use engine::game::command::Command;
use engine::game::testing::Game;
use records::journal::{Act, Stamp};
use screens::app::{App, SMALLEST};
use screens::env::Env;
use screens::host::MemoryHost;
use screens::input::{Input, Key};
use screens::navigation::Go;
use screens::session::Session;
use screens::settings::Settings;
use std::f64::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

const MOST_KEYS: usize = 300;
/// A student gives up after so many keys that did nothing.
const PATIENCE: usize = 3 * TRIES;
const TRIES: usize = 12;

/// One key, with all that it did.
#[derive(Clone)]
pub struct Press {
    acts: Vec<Act>,
    /// It only goes on walking, and needs no thought.
    is_step: bool,
}

/// Plays on the real screens, with no key but those that the bottom row offers at that moment.
/// Student 0 always takes what is offered first, and the others now and then pass it over.
pub fn by_the_bottom_row(student: u64, bundle: &Bundle, seed: u64) -> Vec<Press> {
    let mut env = Env::new(Settings::default(), Arc::new(MemoryHost::at(Stamp::default())), None);
    let loaded = Loaded::from_bundle(bundle.clone()).unwrap();
    // Without a proof, the end of a Descent generates it again to find one.
    let prepared = Prepared { proof: Some(Vec::new()), ..Prepared::new(loaded, seed) };
    let session = Session::prepared(prepared, &mut env);
    let mut app = App::new(env, Go::play(session));
    app.handle(Input::Resize(140, SMALLEST.height), Duration::ZERO);

    let mut rng = Rng::stream(student, "keys", &[]);
    let whims_percent = if student == 0 { 0 } else { 15 };
    let mut presses: Vec<Press> = Vec::new();
    let (mut given, mut idle) = (0, 0);
    while presses.len() < MOST_KEYS && idle < PATIENCE && !app.run().unwrap().state().is_over() {
        let screen = app.screen_text();
        let row = screen.lines().last().unwrap().trim();
        let run = app.run().unwrap();
        let (hero, turn) = (&run.state().hero, run.state().turn);
        let is_hurt = 2 * hero.hp < hero.max_hp(&run.content().data);
        let key = choose(row, idle, is_hurt, rng.below(100) < whims_percent);
        let later = app.env.now + Duration::from_secs(30);
        app.has_caught_up();
        app.handle(Input::Key(key), later);
        app.tick(later + Duration::from_secs(1));
        app.tick(later + Duration::from_secs(20));

        let run = app.run().unwrap();
        let acts: Vec<_> = run.recording().journal.entries[given..].iter().map(|entry| entry.act).collect();
        given += acts.len();
        idle = if run.state().turn == turn { idle + 1 } else { 0 };
        presses.push(Press { acts, is_step: false });
    }
    if !app.run().unwrap().state().is_over() {
        presses.push(Press { acts: vec![Act::Suspend], is_step: false });
    }
    presses
}

/// `idle` is how many keys in a row have taken no turn. Whoever is stuck tries one thing after another.
fn choose(row: &str, idle: usize, is_hurt: bool, has_whim: bool) -> Key {
    let tried = idle % TRIES;
    let wishes = [
        ("T take all", Key::Char('t'), idle == 0),
        ("drop it", Key::Enter, true),
        ("Enter stop and mix", Key::Enter, true),
        ("Enter done", Key::Enter, true),
        ("walk away", Key::Char('1'), idle < 3),
        ("Enter undo that far", Key::Enter, true),
        ("Esc enough", Key::Char('h'), row.starts_with("H ")),
        ("H hint", Key::Char('h'), !has_whim),
        ("Esc back", Key::Esc, tried == TRIES - 4),
        ("R drink", Key::Char('r'), is_hurt),
        ("→ weapon", Key::Arrow(Dir::Right), tried == TRIES - 1),
        ("> stairs", Key::Char('>'), tried >= TRIES - 3),
        ("O gather", Key::Char('o'), idle == 0 && !has_whim),
        ("Enter do it", Key::Enter, !has_whim && idle % 4 != 3),
        ("Tab next", Key::Tab, true),
        ("Tab target", Key::Tab, true),
    ];
    let is_offered = |&(hint, _, is_wanted): &(&str, Key, bool)| is_wanted && row.contains(hint);
    wishes.into_iter().find(is_offered).map_or(Key::Esc, |(_, key, _)| key)
}

/// Takes each step by hand, with the bots' habits and errands of their own.
pub fn by_hand(student: u64, bundle: &Bundle, seed: u64) -> Vec<Press> {
    typed(&commands_of(student, bundle, seed, false), bundle, seed)
}

pub fn typed(commands: &[Command], bundle: &Bundle, seed: u64) -> Vec<Press> {
    let mut game = Game::of(bundle, seed);
    let mut presses = Vec::new();
    let mut was_quiet = false;
    for &command in commands {
        let is_quiet = game.act(command).unwrap().is_empty();
        let is_step = was_quiet && matches!(command, Command::Move(_));
        presses.push(Press { acts: vec![Act::Command(command)], is_step });
        was_quiet = is_quiet;
    }
    presses
}

fn uniform(rng: &mut Rng) -> f64 {
    (rng.below(1 << 20) + 1) as f64 / f64::from(1 << 20)
}

/// With a median of 1, by the Box-Muller transform.
fn log_normal(rng: &mut Rng, sigma: f64) -> f64 {
    (sigma * (-2.0 * uniform(rng).ln()).sqrt() * (TAU * uniform(rng)).cos()).exp()
}

/// Students are quick or slow, steady or not, and now and then look away. What makes one think makes all think.
pub fn played(student: u64, presses: &[Press], bundle: &Bundle, seed: u64, start: i64) -> Played {
    let mut rng = Rng::stream(student, "pace", &[]);
    let for_a_choice = 0.5 + log_normal(&mut rng, 0.6);
    let for_a_step = 0.1 + 0.3 * uniform(&mut rng);
    let unsteadiness = 0.3 + 0.6 * uniform(&mut rng);
    let mut difficulties = Rng::stream(seed, "difficulty", &[]);
    let mut clock = uniform(&mut rng);
    let mut times = Vec::new();
    for press in presses {
        let difficulty = log_normal(&mut difficulties, 0.5);
        let usual = if press.is_step { for_a_step } else { for_a_choice * difficulty };
        clock += usual * log_normal(&mut rng, unsteadiness);
        if !press.is_step && rng.below(30) == 0 {
            clock += 15.0 * log_normal(&mut rng, 1.0);
        }
        times.extend(press.acts.iter().map(|_| clock as i64));
    }
    let mut times = times.into_iter();
    let mut last = 0;
    let pause = || {
        let time = times.next().unwrap();
        time - std::mem::replace(&mut last, time)
    };
    record(bundle, seed, presses.iter().flat_map(|press| press.acts.clone()), start, pause)
}
