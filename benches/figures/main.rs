//! The figures of `docs/performance.md`, measured on the real binary: `cargo bench`, or `cargo bench -- audit`.

mod answers;
mod commands;
mod descent;
mod drawn_puzzles;
mod grading;
mod makers;
mod measure;
#[cfg(unix)]
#[path = "../../tests/binary/pty.rs"]
#[allow(dead_code, reason = "the tests in tests/binary use the rest")]
mod pty;
#[path = "../../tests/binary/sandbox.rs"]
#[allow(dead_code, reason = "the tests in tests/binary use the rest")]
mod sandbox;
mod solving;

use clap::Parser;
use std::process::ExitCode;

/// It prints tables of its own, and comes last since it takes longest.
const DESCENT: &str = "descent";

#[derive(Parser)]
struct Args {
    /// The groups to measure [default: all]
    groups: Vec<String>,
    #[command(flatten, next_help_heading = "Options of the group `descent`")]
    descent: descent::Options,
    /// `cargo bench` passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let Args { groups: wanted, descent, .. } = Args::parse();
    let groups: [(&str, fn()); _] = [
        ("solve", solving::built_in),
        ("classic", solving::classic),
        ("samples", solving::samples),
        ("ten-floors", solving::ten_floors),
        ("towers", solving::towers),
        ("puzzles", solving::puzzles),
        ("slack", solving::slack),
        ("drawn-puzzles", drawn_puzzles::measure),
        ("generate", commands::generate),
        ("check", commands::check),
        ("audit", commands::audit),
        ("grade", grading::measure),
        ("resume", commands::resume),
        ("undo", commands::undo),
        #[cfg(unix)]
        ("step", commands::step),
    ];
    let names: Vec<_> = groups.iter().map(|&(name, _)| name).chain([DESCENT]).collect();
    if let Some(stranger) = wanted.iter().find(|it| !names.contains(&it.as_str())) {
        eprintln!("There is no group `{stranger}`, only {}.", names.join(", "));
        return ExitCode::FAILURE;
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);
    if wanted != [DESCENT] {
        measure::heading();
    }
    for (_, measure) in groups.iter().filter(|(name, _)| is_wanted(name)) {
        measure();
    }
    if is_wanted(DESCENT) {
        descent::measure(&descent);
    }
    ExitCode::SUCCESS
}
