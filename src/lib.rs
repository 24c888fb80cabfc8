//! Brittle, a terminal roguelike without dice.
//!
//! Other programs use it through its command line, its JSON and its log. The library has one public item.

mod base;
mod check;
mod cli;
mod content;
mod descent;
mod files;
mod game;
mod generator;
mod grade;
mod log;
mod save;
mod solver;
mod ui;

/// Runs the `brittle` command with this process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
