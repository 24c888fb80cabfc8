//! `brittle solve`

mod json;
mod progress;
mod prose;
mod report;
mod route;
mod study;
mod subject;
mod summary;

use super::descent::{self, FLAGS};
use super::failure::{Answer, Failure, tell};
use super::overwrite::require_replaceable;
use super::{puzzle, watch};
use indicatif::{ProgressBar, ProgressStyle};
use progress::ProgressLine;
use rayon::prelude::*;
use screens::input::script_writer::key_script;
use solver::{Budget, Request, Restrictions, Verdict};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;
use store::files::given::GivenPaths;
use store::files::locate;
use store::files::write::replace_file;
use store::system::{self, System};
use study::{Study, Wanted};
use subject::{Case, Subject};
use summary::Summary;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or a campaign's or a pack's folder or .zip [default: the built-in campaign]
    #[arg(conflicts_with_all = FLAGS)]
    path: Option<PathBuf>,
    #[command(flatten)]
    descent: descent::Flags,
    #[command(flatten)]
    puzzle: puzzle::Flag,
    /// With --descent, today's (by the UTC date)
    #[arg(long, requires = "descent", conflicts_with_all = ["path", "seed", "seeds"])]
    daily: bool,
    /// The seed to solve [default: the campaign's own, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Solve every seed from A to B, both included, on all cores
    #[arg(long, value_name = "A..B", value_parser = seed_range, conflicts_with_all = ["seed", "keys"])]
    seeds: Option<RangeInclusive<u64>>,
    /// Write the win as a key script for `brittle run`; - is stdout, in place of the report
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Print one JSON object for each seed in place of the report
    #[arg(long)]
    json: bool,
    /// Use the whole budget on the highest score, or until that is proven
    #[arg(long)]
    best: bool,
    /// Also find how much all harm to the hero could grow, overall and on each level
    #[arg(long)]
    slack: bool,
    /// Lay a mod over the data; may be given several times
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Say `unknown` after this long on one seed
    #[arg(long, visible_alias = "budget", value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time: Duration,
    /// Count steps in place of time, which gives the same verdict on any machine
    #[arg(long, value_name = "N", conflicts_with = "time")]
    steps: Option<u64>,
    /// Look only for wins that brew nothing
    #[arg(long)]
    no_brewing: bool,
    /// Look only for wins that harm no monster
    #[arg(long)]
    no_fighting: bool,
    /// Solve again whenever a file of PATH or of a mod is saved
    #[arg(long)]
    watch: bool,
}

fn seed_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let ends = text.split_once("..").map(|(a, b)| (a.parse(), b.strip_prefix('=').unwrap_or(b).parse()));
    match ends {
        Some((Ok(first), Ok(last))) if first <= last => Ok(first..=last),
        Some((Ok(first), Ok(last))) => Err(format!("the range runs backwards; write {last}..{first}")),
        _ => Err("write the first and the last seed, such as 1..1000".into()),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time =
        text.strip_suffix('s').unwrap_or(text).parse().ok().and_then(|n| Duration::try_from_secs_f64(n).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, such as 2.5".into())
}

/// Seeds are solved this many at a time, so that any range takes the same memory.
const BATCH: usize = 256;

impl Args {
    /// The clock starts now.
    fn request(&self) -> Request {
        let budget = match self.steps {
            Some(steps) => Budget::steps(steps).on(&System),
            None => Budget::time(self.time, &System),
        };
        let restrictions = Restrictions { brewing: !self.no_brewing, fighting: !self.no_fighting };
        Request { restrictions, best: self.best, slack: self.slack, ..Request::within(budget) }
    }
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    if args.watch {
        watch::repeat(args.path.as_slice(), &args.mods, args.keys.as_deref(), out, |out| once(&args, out))
    } else {
        once(&args, out)
    }
}

fn once(args: &Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let subjects = match args.path.as_deref().and_then(locate::pack) {
        Some(_) if args.keys.is_some() => {
            return Err(Failure::Message("--keys writes one win; name one of the pack's campaigns".into()));
        }
        Some(pack) => Subject::of_pack(&pack, &args.mods)?,
        None => vec![Subject::load(args.path.as_deref(), &args.mods, &args.descent, &args.puzzle)?],
    };
    let mut list = json::List::default();
    let mut are_all_won = true;
    for (nth, subject) in subjects.iter().enumerate() {
        if nth > 0 && !args.json {
            writeln!(out)?;
        }
        are_all_won &= match args.seeds.clone() {
            Some(seeds) => sweep(args, subject, seeds, &mut list, out)?,
            None => single(args, subject, &mut list, out)?,
        };
        out.flush()?;
    }
    list.close(out)?;
    Ok(are_all_won.into())
}

/// True if it is winnable.
fn single(
    args: &Args,
    subject: &Subject,
    list: &mut json::List,
    out: &mut dyn Write,
) -> Result<bool, Failure> {
    let keys_to_stdout = args.keys.as_deref() == Some(Path::new("-"));
    if let Some(path) = &args.keys
        && !keys_to_stdout
    {
        let given = GivenPaths { campaign: args.path.clone(), mods: args.mods.clone() };
        require_replaceable(path, &given.files())?;
    }
    let seed = if args.daily { Some(system::now().daily_seed()) } else { args.seed };
    let case = subject.single(seed)?;
    let content = &*case.content;
    let line = ProgressLine::new(args.best || args.slack);
    let wanted = match (args.json || keys_to_stdout, &args.keys) {
        (false, _) => Wanted::Report,
        (true, Some(_)) => Wanted::Keys,
        (true, None) => Wanted::Figures,
    };
    let mut study = Study::of(&case, args.request(), wanted, &|progress| line.show(progress));
    drop(line);
    match (&args.keys, &study.solution.verdict) {
        (Some(path), Verdict::Winnable(win)) => {
            let script = key_script(content, study.seed, &win.commands);
            if keys_to_stdout {
                out.write_all(script.as_bytes())?;
            } else {
                replace_file(path, script.as_bytes())
                    .map_err(|error| Failure::file("write", path, &error))?;
            }
        }
        (Some(_), verdict) => tell(format!("No key script was written: the verdict is {}.", verdict.word())),
        (None, _) => {}
    }
    match (keys_to_stdout, args.json) {
        (true, _) => {}
        (false, true) => list.add(content, &study, out)?,
        (false, false) => {
            let traps = study.find_traps(content);
            report::write(content, &study, &traps, out)?
        }
    }
    Ok(matches!(study.solution.verdict, Verdict::Winnable(_)))
}

fn sweep(
    args: &Args,
    subject: &Subject,
    mut seeds: RangeInclusive<u64>,
    list: &mut json::List,
    out: &mut dyn Write,
) -> Result<bool, Failure> {
    let style =
        ProgressStyle::with_template("[{bar:30}] {pos}/{len} seeds, {eta} left").expect("a sound template");
    let progress = ProgressBar::new((seeds.end() - seeds.start()).saturating_add(1))
        .with_style(style.progress_chars("#."));
    let mut summary = Summary::new(&seeds, args.best);
    let mut last = None;
    while !seeds.is_empty() {
        let batch: Vec<u64> = seeds.by_ref().take(BATCH).collect();
        let study = |case: Case| (Study::of(&case, args.request(), Wanted::Figures, &|_| {}), case.content);
        let studies =
            batch.into_par_iter().map(|seed| subject.case(seed).map(study)).inspect(|_| progress.inc(1));
        let mut studies =
            studies.collect::<Result<Vec<_>, _>>().inspect_err(|_| progress.finish_and_clear())?;
        progress.suspend(|| {
            for (study, content) in &studies {
                summary.add(study);
                if args.json {
                    list.add(content, study, out)?;
                } else if study.solution.score().is_none() || study.solution.fault.is_some() {
                    report::write_verdict(content, study, out)?;
                }
            }
            out.flush()
        })?;
        last = studies.pop().map(|(_, content)| content);
    }
    progress.finish_and_clear();
    if let Some(content) = last.filter(|_| !args.json) {
        // Descents differ from seed to seed, but not in their title or their stages.
        summary.write(&content, out)?;
    }
    Ok(summary.all_won())
}
