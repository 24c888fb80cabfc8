//! `brittle scores`

use super::descent::with_spinner;
use super::failure::{Answer, Failure, tell};
use engine::base::text::printable;
use engine::content::puzzles;
use records::archive::{self, Kept};
use records::standings::{self, Standing};
use records::{library, progress};
use screens::measuring;
use serde_json::{Value, json};
use std::io::Write;
use store::files::home::Home;
use store::runs::DiskStore;
use store::system::System;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON list, with each run's seed and folder
    #[arg(long)]
    json: bool,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let store = DiskStore { home: Home::find(), log: None };
    for win in archive::lacking_best(&store) {
        with_spinner("Working out a medal", || measuring::catch_up(&win, &store, &System));
    }
    let (runs, problems) = archive::scores(&store);
    for problem in &problems {
        tell(format_args!("warning: {}", printable(problem)));
    }
    let standings = standings::all(&runs);
    if args.json {
        writeln!(out, "{:#}", Value::from_iter(runs.iter().map(|run| run_json(run, &standings, &store))))?;
    } else if runs.is_empty() {
        writeln!(out, "No runs yet. `brittle` starts one.")?;
    } else {
        if !standings.is_empty() {
            writeln!(out, "{}", Standing::HEADING)?;
            for standing in &standings {
                writeln!(out, "{}", standing.row())?;
            }
            writeln!(out)?;
        }
        let (added, _) = library::packs(&store);
        for pack in [&**puzzles::pack()].into_iter().chain(&added) {
            if let Some(progress) = progress::in_words(pack, &runs) {
                writeln!(out, "{}: {progress}\n", pack.cover.name)?;
            }
        }
        writeln!(out, "{}", Kept::HEADING)?;
        for run in &runs {
            writeln!(out, "{}", run.row())?;
        }
    }
    Ok(Answer::Yes)
}

fn run_json(run: &Kept, standings: &[Standing], store: &DiskStore) -> Value {
    let Kept { name, summary: it, rank, best, .. } = run;
    let standing = standings.iter().find(|standing| Some(&standing.rung) == it.descent.as_ref());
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
        "score": it.score,
        "class": it.descent.as_ref().map(|rung| &rung.class),
        "descent_rank": it.descent.as_ref().map(|rung| rung.rank),
        "descent_rules": it.descent.as_ref().map(|rung| rung.rules),
        "daily": it.daily().map(|day| day.to_string()),
        "solvers_best": best,
        "medal": run.medal(),
        "puzzle": it.puzzle,
        "hints": it.hints,
        "undos": it.undos,
        "streak": standing.map(|standing| standing.streak),
        "longest_streak": standing.map(|standing| standing.longest_streak),
        "folder": store.folder(name).0.to_string_lossy(),
    })
}
