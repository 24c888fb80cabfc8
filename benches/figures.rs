//! The figures of `docs/performance.md`, measured on the real binary: `cargo bench`, or `cargo bench -- audit`.

#[cfg(unix)]
#[path = "../tests/binary/pty.rs"]
#[allow(dead_code, reason = "the tests in tests/binary use the rest")]
mod pty;
#[path = "../tests/binary/sandbox.rs"]
#[allow(dead_code, reason = "the tests in tests/binary use the rest")]
mod sandbox;

use sandbox::{BINARY, LOG, Sandbox, project};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const REPEATS: usize = 7;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let groups: [(&str, fn()); _] = [
        ("solve", solve),
        ("generate", generate),
        ("check", check),
        ("audit", audit),
        ("resume", resume),
        #[cfg(unix)]
        ("step", step),
    ];
    println!("{:<58}{:>11}{:>11}{:>10}", "", "median", "worst", "memory");
    for (_, measure) in
        groups.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        measure();
    }
}

struct Sample {
    time: Duration,
    /// The peak resident set, where `/proc` tells it.
    kib: Option<u64>,
}

fn sample(sandbox: &Sandbox, args: &str) -> Sample {
    attempt(sandbox, args).unwrap_or_else(|| panic!("brittle {args}"))
}

/// One whole process, from its start to its exit. `None` unless that is with status 0.
fn attempt(sandbox: &Sandbox, args: &str) -> Option<Sample> {
    let mut command = Command::new(BINARY);
    command.args(args.split(' ')).current_dir(sandbox.path(".")).env("BRITTLE_HOME", sandbox.path("home"));
    let (start, done) = (Instant::now(), AtomicBool::new(false));
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    let peak = || {
        let status = std::fs::read_to_string(&status).ok()?;
        status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
    };
    std::thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut kib = None;
            while !done.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_millis(2));
                kib = peak().or(kib);
            }
            kib
        });
        let (succeeded, time) = (child.wait().unwrap().success(), start.elapsed());
        done.store(true, Ordering::Relaxed);
        succeeded.then(|| Sample { time, kib: watcher.join().unwrap() })
    })
}

fn report(what: &str, samples: impl Iterator<Item = Sample>) {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by_key(|sample| sample.time);
    let millis = |index: usize| samples[index].time.as_secs_f64() * 1000.0;
    let memory = samples.iter().filter_map(|sample| sample.kib).max();
    let memory = memory.map(|kib| format!("{:.1} MiB", kib as f64 / 1024.0)).unwrap_or_default();
    println!(
        "{what:<58}{:>8.2} ms{:>8.1} ms{memory:>10}",
        millis(samples.len() / 2),
        millis(samples.len() - 1)
    );
}

fn repeat(what: &str, sandbox: &Sandbox, args: &str) {
    report(what, (0..REPEATS).map(|_| sample(sandbox, args)));
}

fn solve() {
    let sandbox = Sandbox::new();
    let seeds = |path: String, last| (1..=last).map(move |seed| format!("solve {path}--seed {seed} --json"));
    report(
        "solve: built-in campaign, seeds 1-1,000",
        seeds(String::new(), 1000).map(|args| sample(&sandbox, &args)),
    );
    let classic = project("../shared/samples/classic-levels");
    if classic.is_dir() {
        let runs = seeds(format!("{} ", classic.display()), 100);
        let wins: Vec<_> = runs.filter_map(|args| attempt(&sandbox, &args)).collect();
        report(
            &format!("solve: the classic levels, the {} won of seeds 1-100", wins.len()),
            wins.into_iter(),
        );
    }
}

fn generate() {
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

/// The same in the second edition, where a tenth of the monsters have an aura or a line of fire.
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

fn check() {
    for side in [250, 500, 1000] {
        repeat(
            &format!("check: {side} x {side} cells"),
            &Sandbox::with(&crowded_level(side)),
            "check level.txt",
        );
    }
}

fn audit() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 1", include_str!("../tests/fixtures/win.keys"));
    let log = sandbox.read(LOG);
    let classic = std::fs::read_to_string(project("../shared/samples/classic-logs/full-win.txt"));
    for (kind, log) in
        [("won campaigns", &log)].into_iter().chain(classic.iter().map(|log| ("classic wins", log)))
    {
        (0..1000).for_each(|nth| sandbox.write(&format!("pile/{nth}/{LOG}"), log));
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

fn resume() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 1", &"da".repeat(50_000));
    repeat("resume: 100,000 commands", &sandbox, "run --continue --keys - --json");
}

/// From a key to the first byte of its answer, with saving and logging on.
#[cfg(unix)]
fn step() {
    let sandbox = Sandbox::with(&crowded_level(1000));
    sandbox.write("home/settings.toml", "map_life = false");
    sandbox.write("threats.txt", threatening_level(1000));
    for (what, args) in [
        ("step: built-in level 1", "--seed 1"),
        ("step: 1,000 x 1,000, 10,000 monsters", "level.txt"),
        ("step: the same, a tenth with auras or lines", "threats.txt"),
    ] {
        let mut terminal = sandbox.play(args);
        let press = |nth: usize| {
            let (seen, start) = (terminal.pause(2).output.len(), Instant::now());
            terminal.send(["a", "d"][nth % 2]).until("an answer", |terminal| terminal.output.len() > seen);
            Sample { time: start.elapsed(), kib: None }
        };
        report(what, (0..2500).map(press));
    }
}
