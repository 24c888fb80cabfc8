//! The real binary, as players, authors, graders and their scripts use it.

mod audit;
mod check;
mod descent;
mod docs;
mod editions;
mod grade;
#[cfg(unix)]
mod hostile_terminals;
#[cfg(unix)]
mod input;
mod keeping;
mod lessons;
mod limits;
mod names;
#[cfg(unix)]
mod on_a_terminal;
mod outputs;
mod packed_logs;
mod packs;
#[cfg(unix)]
mod pty;
mod puzzles;
mod release;
mod replaying;
mod sandbox;
mod saves;
mod scripts;
#[cfg(unix)]
mod settings;
mod silent_settings;
mod slips;
mod solve;
mod telling;
mod upgrades;
mod watch;
#[cfg(unix)]
mod ways_out;
mod wiring;
mod zips;
