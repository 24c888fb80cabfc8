//! A link that names a dungeon, with the words of the command line: `#descent&class=smith&rank=3&seed=7`.

use dungeons::launch::{Dungeon, read_puzzle, read_rank};
use engine::base::diagnostic::Diagnostic;
use engine::content::puzzles;
use records::archive::{self, Kept};
use records::ladder::{LADDER, Rung};
use records::resume::resume;
use screens::env::Env;
use screens::navigation::Go;
use screens::session::Session;

const FIELDS: &str = "seed, puzzle, descent, class, rank, daily or random";

#[derive(Debug, PartialEq, Eq)]
pub struct Link {
    dungeon: Dungeon,
    seed: Option<u64>,
}

impl Link {
    /// The error names the field, the cause and the cure.
    pub fn read(fields: &[(String, String)]) -> Result<Self, String> {
        let (mut seed, mut puzzle, mut class, mut rank) = (None, None, None, None);
        for (name, value) in fields {
            let wrong = |cure: String| format!("`{name}={value}` is wrong; {cure}");
            match &name[..] {
                "seed" => {
                    seed = Some(value.parse().map_err(|_| wrong("write a number from 0 to 2^64-1".into()))?)
                }
                "puzzle" => puzzle = Some(read_puzzle(value).map_err(wrong)?),
                "class" => class = Some(read_class(value).map_err(wrong)?),
                "rank" => rank = Some(read_rank(value).map_err(wrong)?),
                "descent" | "daily" | "random" if value.is_empty() => {}
                "descent" | "daily" | "random" => return Err(wrong(format!("write `{name}` alone"))),
                _ => return Err(format!("`{name}` is unknown; write {FIELDS}")),
            }
        }
        let has = |wanted: &str| fields.iter().any(|(name, _)| name == wanted);
        let conflicts: [(&str, &[&str]); 3] = [
            ("puzzle", &["seed", "descent", "class", "rank", "daily", "random"]),
            ("daily", &["seed", "rank", "random"]),
            ("random", &["descent", "class", "rank"]),
        ];
        for (one, others) in conflicts {
            if let Some(other) = others.iter().find(|other| has(one) && has(other)) {
                return Err(format!("`{one}` does not go with `{other}`; leave one out"));
            }
        }
        let dungeon = if let Some(number) = puzzle {
            Dungeon::Puzzle(number)
        } else if has("descent") || has("class") || has("rank") {
            Dungeon::Descent { class: class.unwrap_or(0), rank: rank.unwrap_or(0), daily: has("daily") }
        } else if has("daily") {
            Dungeon::Daily
        } else if has("random") {
            Dungeon::Random
        } else {
            Dungeon::Given
        };
        Ok(Self { dungeon, seed })
    }

    /// Whoever follows a link again goes on with the run that they began from it.
    pub fn follow(&self, env: &mut Env) -> Result<Go, Vec<Diagnostic>> {
        let (unfinished, _) = archive::unfinished(&*env.host.runs());
        if let Dungeon::Descent { class, rank, daily } = self.dungeon {
            let rung = Some(Rung::new(&LADDER.classes[class], rank));
            let seed = if daily { Some(env.host.runs().now().daily_seed()) } else { self.seed };
            let is_it = |run: &&Kept| {
                run.summary.descent == rung
                    && seed.is_none_or(|seed| seed == run.summary.seed)
                    && run.summary.modified == Some(false)
            };
            let resumed = go_on(unfinished.iter().filter(is_it), env);
            return Ok(resumed.unwrap_or(Go::Prepare(self.dungeon, self.seed)));
        }
        if let Dungeon::Puzzle(number) = self.dungeon
            && let Some(puzzle) = puzzles::numbered(number)
        {
            return Session::at_puzzle(puzzles::pack(), puzzle, env).map(Go::play);
        }
        let prepared = env.host.prepare(self.dungeon, self.seed, &mut Vec::new())?;
        let store = env.host.runs();
        let is_it = |run: &&Kept| {
            run.summary.campaign == prepared.loaded.content.name
                && self.seed.is_none_or(|seed| seed == run.summary.seed)
                && store
                    .recording(&run.name)
                    .is_ok_and(|it| it.content.digest == prepared.loaded.content.digest)
        };
        let resumed = go_on(unfinished.iter().filter(is_it), env);
        Ok(resumed.unwrap_or_else(|| Go::play(Session::prepared(prepared, env))))
    }
}

fn read_class(text: &str) -> Result<usize, String> {
    let ids = &LADDER.classes;
    ids.iter().position(|id| id.eq_ignore_ascii_case(text)).ok_or(format!("write one of {}", ids.join(", ")))
}

/// With the latest of the runs that is no practice.
fn go_on<'a>(mut runs: impl Iterator<Item = &'a Kept>, env: &mut Env) -> Option<Go> {
    let begun = runs.find(|run| run.summary.mark.is_none_or(|mark| mark.is_earned()))?;
    Some(Go::play(Session::resume(resume(&begun.name, env.host.runs()).ok()??, env)))
}
