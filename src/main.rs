//! Brittle, a terminal roguelike without dice. This is its command line and its terminal; the game is in `crates/`.

mod cli;
mod host;
mod terminal;
mod watcher;

fn main() -> std::process::ExitCode {
    cli::main()
}
