//! The real binary, as players and their scripts use it.

#[cfg(unix)]
mod on_a_terminal;
mod project;
#[cfg(unix)]
mod pty;
mod release;
mod sandbox;
mod saves;
mod scripts;
#[cfg(unix)]
mod ways_out;
