//! Timing the real binary, and printing a row.

use crate::sandbox::{BINARY, Sandbox};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub const REPEATS: usize = 7;

/// The program to measure, if it is not the one that cargo has built.
pub static CHOSEN_BINARY: OnceLock<PathBuf> = OnceLock::new();

pub fn binary() -> &'static Path {
    CHOSEN_BINARY.get().map_or(Path::new(BINARY), PathBuf::as_path)
}

pub fn heading() {
    println!("{:<58}{:>11}{:>11}{:>11}", "", "median", "worst", "memory");
}

pub struct Sample {
    pub time: Duration,
    /// The peak resident set, where `/proc` tells it.
    pub kib: Option<u64>,
}

pub fn sample(sandbox: &Sandbox, args: &str) -> Sample {
    let (sample, succeeded) =
        attempt(Command::new(binary()), sandbox, &args.split(' ').collect::<Vec<_>>(), Stdio::null());
    assert!(succeeded, "brittle {args}");
    sample
}

/// One whole process, from its start to its exit, and whether that was with status 0.
pub fn attempt(mut command: Command, sandbox: &Sandbox, args: &[&str], out: Stdio) -> (Sample, bool) {
    command.args(args).current_dir(sandbox.path(".")).env("BRITTLE_HOME", sandbox.path("home"));
    let (start, done) = (Instant::now(), AtomicBool::new(false));
    let mut child = command.stdin(Stdio::null()).stdout(out).stderr(Stdio::null()).spawn().unwrap();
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
        (Sample { time, kib: watcher.join().unwrap() }, succeeded)
    })
}

pub fn report(what: &str, samples: impl Iterator<Item = Sample>) {
    report_with(what, samples, "");
}

pub fn report_with(what: &str, samples: impl Iterator<Item = Sample>, remark: &str) {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by_key(|sample| sample.time);
    let millis = |index: usize| samples[index].time.as_secs_f64() * 1000.0;
    let memory = samples.iter().filter_map(|sample| sample.kib).max();
    let memory = memory.map(|kib| format!("{:.1} MiB", kib as f64 / 1024.0)).unwrap_or_default();
    println!(
        "{what:<58}{:>8.2} ms{:>8.1} ms{memory:>11}  {remark}",
        millis(samples.len() / 2),
        millis(samples.len() - 1)
    );
}

pub fn repeat(what: &str, sandbox: &Sandbox, args: &str) {
    report(what, (0..REPEATS).map(|_| sample(sandbox, args)));
}
