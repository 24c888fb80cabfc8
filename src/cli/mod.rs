//! The command line: one file for each subcommand.

mod audit;
mod check;
mod descent;
mod escaping;
mod failure;
mod generate;
mod grade;
mod library;
mod manual;
mod new;
mod overwrite;
mod play;
mod puzzle;
mod replay;
mod run;
mod scores;
mod solve;
mod warnings;
mod watch;

use clap::{CommandFactory, Parser, Subcommand};
use engine::base::text::is_typo_for;
use escaping::Escaping;
use failure::{Answer, Failure, tell};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  brittle                            the title menu
  brittle --seed 7                   straight into a new run
  brittle --descent --class smith    straight into a Descent
  brittle --puzzle 3                 straight into a puzzle
  brittle --continue                 resume the latest unfinished run
  brittle new cave                   start a campaign of your own
  brittle cave --watch               play it, reloading whenever you save
  brittle add riddles.zip            put a pack into the title menu
  brittle solve cave --keys win.txt  prove that it can be won
  brittle run cave --keys win.txt --seed 1 --json
  brittle audit submissions/ --csv   check a pile of logs
  brittle grade hw.toml class.zip    mark a class

Exit status:
  0 done; 1 the answer is no; 2 bad usage, or input that cannot be used

Environment:
  BRITTLE_HOME  keep runs and settings here instead of in the usual folders
  NO_COLOR      draw without colour";

/// A terminal roguelike without dice: one life, weapons that break, and every fight forecast exactly
#[derive(Parser)]
#[command(name = "brittle", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Tool {
    /// Play a key script without a terminal, and print the last screen
    Run(run::Args),
    /// Report everything that is wrong in a level, a campaign, a pack or a mod
    Check(check::Args),
    /// Prove that a dungeon can be won, and show how
    Solve(solve::Args),
    /// Write a random five-level campaign or a Descent that the solver has won
    Generate(generate::Args),
    /// Start a small campaign to play and edit
    New(new::Args),
    /// Copy a pack, a campaign or a level into the library, which the title menu lists
    Add(library::AddArgs),
    /// Take a pack out of the library; its runs and medals are kept
    Remove(library::RemoveArgs),
    /// Sum up GameSessionHistory.txt logs and check that they add up
    Audit(audit::Args),
    /// Mark a class's hand-ins against an assignment
    Grade(grade::Args),
    /// Watch a run again, verify its log, or write it as an asciicast
    Replay(replay::Args),
    /// List past runs, best first
    Scores(scores::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page, in roff
    Man,
}

/// clap takes any unknown first word for a level's path, so it suggests nothing.
fn mistyped_tool() -> Option<Failure> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    if word.starts_with('-') || Tool::has_subcommand(&word) || Path::new(&word).exists() {
        return None;
    }
    let command = Cli::command();
    let meant =
        command.get_subcommands().map(clap::Command::get_name).find(|name| is_typo_for(&word, name))?;
    Some(Failure::Message(format!("`{word}` is no command and no file; did you mean `brittle {meant}`?")))
}

pub fn main() -> ExitCode {
    // A write past the user's file size limit is then an error like a full disk, and not the end of the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    if let Some(failure) = mistyped_tool() {
        tell(failure);
        return ExitCode::from(2);
    }
    // No shell on Windows expands `*.txt`.
    #[cfg(windows)]
    let cli = Cli::parse_from(wild::args_os());
    #[cfg(not(windows))]
    let cli = Cli::parse();
    let out = &mut Escaping::new(BufWriter::new(std::io::stdout()));
    let result = match cli.tool {
        None => play::main(cli.play),
        Some(Tool::Run(args)) => run::main(args, out),
        Some(Tool::Check(args)) => check::main(args, out),
        Some(Tool::Solve(args)) => solve::main(args, out),
        Some(Tool::Generate(args)) => generate::main(args, out),
        Some(Tool::New(args)) => new::main(args, out),
        Some(Tool::Add(args)) => library::add(args, out),
        Some(Tool::Remove(args)) => library::remove(args, out),
        Some(Tool::Audit(args)) => audit::main(args, out),
        Some(Tool::Grade(args)) => grade::main(args, out),
        Some(Tool::Replay(args)) => replay::main(args, out),
        Some(Tool::Scores(args)) => scores::main(args, out),
        Some(Tool::Completions { shell }) => manual::completions(shell, Cli::command(), out),
        Some(Tool::Man) => manual::man_page(Cli::command(), out),
    };
    store::runs::sync::finish();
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
