//! The rows of everything but the solver.

use crate::measure::{repeat, report, sample};
use crate::sandbox::{LOG, Sandbox, project};

pub fn generate() {
    let sandbox = Sandbox::new();
    let samples = (1..=1000).map(|seed| sample(&sandbox, &format!("generate --seed {seed} --out {seed}")));
    report("generate and prove: seeds 1-1,000", samples);
}

/// A walled square with a monster on every hundredth cell and a coin on every fiftieth.
fn crowded_level(side: usize) -> String {
    let cell = |x: usize, y: usize| match (x, y) {
        _ if y == 0 || y == side - 1 => '-',
        _ if x == 0 || x == side - 1 => '|',
        (1, 1) => '>',
        _ if (x, y) == (side / 2, side / 2) => '@',
        _ if (x % 10, y % 10) == (3, 2) => ['G', 'Z', 'S', 'O'][x / 10 % 4],
        _ if (x % 10, y % 5) == (7, 3) => '*',
        _ => '.',
    };
    (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n'])).collect()
}

/// The hero's steps to the left and back move a gate. The `others` rules are about a cell that nobody visits.
#[cfg(unix)]
fn wired_level(others: usize) -> String {
    let mut level = String::from(
        "|.p@.g.x.>|\n[level]\nedition = 2\n[legend]\n\
         p = { terrain = 'plate' }\nx = { terrain = 'plate' }\ng = { fixture = 'gate' }\n",
    );
    for cue in ["held = 'p'", "released = 'p'"].into_iter().chain(["held = 'x'"].repeat(others)) {
        level += &format!("[[when]]\n{cue}\ndo = [{{ toggle = 'g' }}]\n");
    }
    level
}

/// A crowded level in the second edition, where a tenth of the monsters have an aura or a line of fire.
#[cfg(unix)]
fn threatening_level(side: usize) -> String {
    let mut monsters = 0;
    let threaten = |glyph: char| {
        monsters += usize::from(glyph.is_ascii_uppercase());
        // Each row is shifted, so that they spread evenly.
        let turn = (monsters + monsters / 100) % 20;
        match turn {
            0 if glyph.is_ascii_uppercase() => 'W',
            10 if glyph.is_ascii_uppercase() => 'A',
            _ => glyph,
        }
    };
    crowded_level(side).chars().map(threaten).collect::<String>() + "[level]\nedition = 2\n"
}

pub fn check() {
    for side in [250, 500, 1000] {
        repeat(
            &format!("check: {side} x {side} cells"),
            &Sandbox::with(&crowded_level(side)),
            "check level.txt",
        );
    }
}

pub fn audit() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 1", include_str!("../../tests/fixtures/win.keys"));
    let log = sandbox.read(LOG);
    let classic = std::fs::read_to_string(project("../shared/samples/classic-logs/full-win.txt"));
    for (kind, log) in
        [("won campaigns", &log)].into_iter().chain(classic.iter().map(|log| ("classic wins", log)))
    {
        for nth in 0..1000 {
            sandbox.write(&format!("pile/{nth}/{LOG}"), log);
        }
        repeat(&format!("audit: 1,000 {kind} of {} KB each", log.len() / 1000), &sandbox, "audit pile --csv");
    }
    let (start, time) = log.split_once('\n').map(|(start, _)| (start, &start[start.len() - 24..])).unwrap();
    let entry = format!("{time}\n\t- Picked Up Item -> Gold Coin @ position (1, 1)\n");
    for megabytes in [10, 100] {
        let bytes = megabytes * 1_000_000;
        sandbox.write("many.txt", log.repeat(bytes / log.len()));
        repeat(&format!("audit: {megabytes} MB, many games"), &sandbox, "audit many.txt --csv");
        sandbox.write("one.txt", format!("{start}\n\n{}", entry.repeat(bytes / entry.len())));
        repeat(&format!("audit: {megabytes} MB, one game"), &sandbox, "audit one.txt --csv");
    }
}

pub fn resume() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 1", &"da".repeat(50_000));
    repeat("resume: 100,000 commands", &sandbox, "run --continue --keys - --json");
}

pub fn undo() {
    let sandbox = Sandbox::of(&[
        ("spikes/campaign.toml", "edition = 2\nundo = true"),
        ("spikes/level1.txt", "|@:>|"),
        ("spikes/data/hero.toml", "hero = { hp = 100000, max_hp = 100000 }"),
    ]);
    for count in [300, 3000] {
        sandbox.write("undo.keys", "da".repeat(count) + &"u".repeat(count));
        repeat(
            &format!("undo: {count} decisions, made and undone"),
            &sandbox,
            "run spikes --keys undo.keys --json",
        );
    }
}

/// From a key to the first byte of its answer, with saving and logging on.
#[cfg(unix)]
pub fn step() {
    let sandbox = Sandbox::with(&crowded_level(1000));
    sandbox.write("home/settings.toml", "map_life = false");
    sandbox.write("threats.txt", threatening_level(1000));
    sandbox.write("unwired.txt", wired_level(0));
    sandbox.write("wired.txt", wired_level(1000));
    for (what, args) in [
        ("step: built-in level 1", "--seed 1"),
        ("step: onto and off a plate with a gate", "unwired.txt"),
        ("step: the same, with 1,000 other rules", "wired.txt"),
        ("step: 1,000 x 1,000, 10,000 monsters", "level.txt"),
        ("step: the same, a tenth with auras or lines", "threats.txt"),
    ] {
        let mut terminal = sandbox.play(args);
        let press = |nth: usize| {
            let (seen, start) = (terminal.pause(2).output.len(), std::time::Instant::now());
            terminal.send(["a", "d"][nth % 2]).until("an answer", |terminal| terminal.output.len() > seen);
            crate::measure::Sample { time: start.elapsed(), kib: None }
        };
        report(what, (0..2500).map(press));
    }
}
