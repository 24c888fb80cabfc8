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
mod targets;

use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

/// It prints tables of its own, and comes last since it takes longest.
const DESCENT: &str = "descent";

#[derive(Parser)]
struct Args {
    /// The groups to measure [default: all]
    groups: Vec<String>,
    /// The program to measure [default: the one that cargo builds]
    #[arg(long, value_name = "PATH", value_parser = |path: &str| std::fs::canonicalize(path))]
    binary: Option<PathBuf>,
    /// Another release, which the solver's targets are measured beside
    #[arg(long, value_name = "PATH", value_parser = |path: &str| std::fs::canonicalize(path))]
    beside: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Options of the group `descent`")]
    descent: descent::Options,
    /// `cargo bench` passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let Args { groups: wanted, binary, beside, descent, .. } = Args::parse();
    if let Some(binary) = binary {
        measure::CHOSEN_BINARY.get_or_init(|| binary);
    }
    let groups: [(&str, fn()); _] = [
        ("solve", solving::built_in),
        ("samples", solving::samples),
        ("towers", solving::towers),
        ("puzzles", solving::puzzles),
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
    let names: Vec<_> = groups
        .iter()
        .map(|&(name, _)| name)
        .chain(targets::GROUPS.map(|(name, _)| name))
        .chain([DESCENT])
        .collect();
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
    let programs = targets::Programs { this: measure::binary(), other: beside.as_deref() };
    for (_, measure) in targets::GROUPS.iter().filter(|(name, _)| is_wanted(name)) {
        measure(programs);
    }
    if is_wanted(DESCENT) {
        descent::measure(&descent);
    }
    ExitCode::SUCCESS
}
