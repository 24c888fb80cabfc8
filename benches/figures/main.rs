//! The figures of `docs/performance.md`, measured on the real binary: `cargo bench`, or `cargo bench -- audit`.

mod answers;
mod commands;
mod makers;
mod measure;
#[cfg(unix)]
#[path = "../../tests/binary/pty.rs"]
#[allow(dead_code, reason = "the tests in tests/binary use the rest")]
mod pty;
#[path = "../../src/base/rng.rs"]
#[allow(dead_code, unused_imports, reason = "the game and its tests use the rest")]
mod rng;
#[path = "../../tests/binary/sandbox.rs"]
#[allow(dead_code, reason = "the tests in tests/binary use the rest")]
mod sandbox;
mod solving;

use std::process::ExitCode;

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let groups: [(&str, fn()); _] = [
        ("solve", solving::built_in),
        ("classic", solving::classic),
        ("samples", solving::samples),
        ("ten-floors", solving::ten_floors),
        ("towers", solving::towers),
        ("puzzles", solving::puzzles),
        ("slack", solving::slack),
        ("generate", commands::generate),
        ("check", commands::check),
        ("audit", commands::audit),
        ("resume", commands::resume),
        #[cfg(unix)]
        ("step", commands::step),
    ];
    if let Some(stranger) = wanted.iter().find(|it| groups.iter().all(|(name, _)| name != it)) {
        eprintln!("There is no group `{stranger}`, only {}.", groups.map(|(name, _)| name).join(", "));
        return ExitCode::FAILURE;
    }
    measure::heading();
    for (_, measure) in
        groups.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        measure();
    }
    ExitCode::SUCCESS
}
