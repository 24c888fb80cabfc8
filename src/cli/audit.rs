//! `brittle audit`

mod given;
mod search;

use super::failure::{Answer, Failure, tell};
use engine::base::text::{cause, counted, printable};
use given::Given;
use rayon::iter::{ParallelBridge, ParallelIterator};
use records::log::audit::{Audit, each_game};
use records::log::report::{Format, Printer, Row};
use search::Candidate;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// How far the readers may run ahead of the output. This keeps memory flat.
const FILES_AHEAD: usize = 64;
const GAMES_AHEAD: usize = 16;
const MOST_NAMED: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Logs, or folders to search for them; - is stdin
    #[arg(required = true, value_name = "LOG_OR_DIR")]
    paths: Vec<PathBuf>,
    /// A mod, a campaign or a level that the games were played with, or a run of the same content; may be repeated
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Print JSON, an object for each game
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV, a row for each game
    #[arg(long)]
    csv: bool,
}

/// What a reader has to say about its file.
enum News {
    Row(Box<Row>),
    NoLog(String),
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let given = &Given::load(&args.mods)?;
    let format = if args.json {
        Format::Json
    } else if args.csv {
        Format::Csv
    } else {
        Format::Screen
    };
    let (queue, files) = sync_channel(FILES_AHEAD);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // Each file gets a channel of its own, and those are queued in order.
            let enqueue = move |candidate| {
                let (sender, receiver) = sync_channel(GAMES_AHEAD);
                queue.send(receiver).ok().map(|()| (candidate, sender))
            };
            let candidates = args.paths.into_iter().flat_map(search::candidates).map_while(enqueue);
            candidates.par_bridge().for_each(|(candidate, sender)| read(candidate, given, &sender));
        });
        print(files, Printer::begin(format, out)?)
    })
}

fn read(candidate: Candidate, given: &Given, sender: &SyncSender<News>) {
    let file = printable(&candidate.path.to_string_lossy());
    let library = given.library_for(&candidate.path);
    let mut games = 0;
    let mut send = |audit, is_unusable| {
        games += 1;
        let sent =
            sender.send(News::Row(Box::new(Row { file: file.clone(), game: games, audit, is_unusable })));
        if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let read = match candidate.open() {
        Ok(None) => {
            let _ = sender.send(News::NoLog(file));
            return;
        }
        Ok(Some(log)) => each_game(log, &given.data, &library, |audit| send(audit, false)),
        Err(error) => Err(error),
    };
    let reason = match read {
        Ok(None) => return,
        Ok(Some(lack)) => lack.into(),
        Err(error) => format!("cannot be read: {}", cause(&error)),
    };
    let mut audit = Audit::default();
    audit.findings.unsure(0, "a log", &reason);
    let _ = send(audit, true);
}

fn print(files: Receiver<Receiver<News>>, mut printer: Printer) -> Result<Answer, Failure> {
    let mut rows = 0u64;
    let mut unusable = 0u64;
    let mut passed_over = 0u64;
    let mut named = Vec::new();
    for news in files.into_iter().flatten() {
        match news {
            News::Row(row) => {
                printer.print(&row)?;
                rows += 1;
                if row.is_unusable
                    && let Some(problem) = row.audit.findings.problems.first()
                {
                    unusable += 1;
                    tell(format_args!("{}: {}", row.file, problem.found));
                }
            }
            News::NoLog(file) => {
                passed_over += 1;
                if named.len() < MOST_NAMED {
                    named.push(file);
                }
            }
        }
    }
    let all_consistent = printer.finish()?;
    if passed_over > 0 {
        let more = if passed_over > named.len() as u64 { ", ..." } else { "" };
        tell(format_args!(
            "note: no log in {}: {}{more}",
            counted(passed_over, "other file"),
            named.join(", ")
        ));
    }
    match (rows, unusable) {
        (0, _) => Err(Failure::Message(
            "no log was found; name a GameSessionHistory.txt or a folder that holds one".into(),
        )),
        (_, 0) => Ok(all_consistent.into()),
        _ => Err(Failure::Message(format!("{} could not be audited", counted(unusable, "file")))),
    }
}
