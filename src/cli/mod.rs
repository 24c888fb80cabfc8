//! The command line: one file for each subcommand.

mod audit;
mod check;
mod failure;
mod generate;
mod new;
mod solve;

use clap::{Parser, Subcommand};
use failure::{Answer, Failure, tell};
use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "brittle", version)]
struct Cli {
    #[command(subcommand)]
    command: Tool,
}

#[derive(Subcommand)]
enum Tool {
    /// Report everything that is wrong in a level, a campaign or a mod
    Check(check::Args),
    /// Prove that a dungeon can be won, and show how
    Solve(solve::Args),
    /// Write a random five-level campaign that the solver has won
    Generate(generate::Args),
    /// Start a small campaign to play and edit
    New(new::Args),
    /// Sum up GameSessionHistory.txt logs and check that they add up
    Audit(audit::Args),
}

pub fn main() -> ExitCode {
    let out = &mut BufWriter::new(std::io::stdout());
    let result = match Cli::parse().command {
        Tool::Check(args) => check::main(args, out),
        Tool::Solve(args) => solve::main(args, out),
        Tool::Generate(args) => generate::main(args, out),
        Tool::New(args) => new::main(args, out),
        Tool::Audit(args) => audit::main(args, out),
    };
    match result.and_then(|answer| Ok(out.flush().map(|()| answer)?)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            tell(failure);
            ExitCode::from(2)
        }
    }
}
