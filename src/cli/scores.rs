//! `brittle scores`

use super::failure::{Answer, Failure, tell};
use crate::base::text::printable;
use crate::files::home::Home;
use crate::save::archive::{self, Kept};
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON list, with each run's seed and folder
    #[arg(long)]
    json: bool,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let (runs, problems) = archive::scores(&Home::find());
    problems.iter().for_each(|problem| tell(format_args!("warning: {}", printable(problem))));
    if args.json {
        writeln!(out, "{:#}", Value::from_iter(runs.iter().map(run_json)))?;
    } else if runs.is_empty() {
        writeln!(out, "No runs yet. `brittle` starts one.")?;
    } else {
        writeln!(out, "{}", Kept::HEADING)?;
        runs.iter().try_for_each(|run| writeln!(out, "{}", run.row()))?;
    }
    Ok(Answer::Yes)
}

fn run_json(Kept { folder, summary: it, rank }: &Kept) -> Value {
    json!({
        "rank": rank,
        "ranked": rank.is_some(),
        "mark": it.mark,
        "started": it.started.zoned().to_rfc3339(),
        "campaign": it.campaign,
        "seed": it.seed.to_string(),
        "outcome": it.outcome,
        "killed_by": it.killed_by,
        "level": it.level,
        "turns": it.turns,
        "kills": it.kills,
        "gold": it.gold,
        "hp": it.hp,
        "title": it.title,
        "folder": folder.0.to_string_lossy(),
    })
}
