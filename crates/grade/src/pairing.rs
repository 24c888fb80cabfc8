//! Which of one student's games are to be judged: each game once, and only the assignment's if that is among them.

use super::evidence::Told;
use super::flag::{Flag, Kind};
use super::game::{Check, Game};
use records::log::audit::Audit;
use records::log::audit::summary::Outcome;
use records::log::read::line::Line;

/// The events of a game, by which its log is compared with a run.
#[derive(Clone, Debug, Default)]
pub struct Events {
    all: Vec<Event>,
    /// As [`Audit::damaged_from`].
    damaged_from: Option<u64>,
    pauses: usize,
    is_practice: bool,
    /// Several games of the assignment may then have one beginning.
    allows_undo: bool,
}

#[derive(Clone, Copy, Debug)]
struct Event {
    hash: u32,
    line: u32,
    /// The low bits of its time, in seconds.
    time: u32,
}

impl Events {
    /// Practice keeps the events of the run that it begins from, but not its pauses, which also divide the commands.
    pub fn of(told: &[Told], audit: &Audit, allows_undo: bool) -> Self {
        let mut events = Vec::new();
        let mut time = 0;
        for told in told {
            if let Some(now) = told.time() {
                time = now.and_utc().timestamp() as u32;
            } else if !told
                .line
                .is_some_and(|line| line.is_aside() || matches!(line, Line::Played | Line::Hinted))
            {
                // Blanks and accents may have changed on the log's way.
                let kept: Vec<u8> =
                    told.text.bytes().filter(|&it| it.is_ascii_alphanumeric() || it == b',').collect();
                events.push(Event { hash: crc32fast::hash(&kept), line: told.number as u32, time });
            }
        }
        events.shrink_to_fit();
        let pauses = told.iter().filter(|told| told.line == Some(Line::Suspended)).count();
        Self {
            pauses,
            all: events,
            damaged_from: audit.damaged_from,
            is_practice: audit.practice.is_some(),
            allows_undo,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
    }

    /// How many come before the first that differs. `None` if one game is the other, or the start of it.
    fn parting(&self, other: &Self) -> Option<usize> {
        self.all.iter().zip(&other.all).position(|(one, other)| one.hash != other.hash)
    }
}

/// Leaves the games that are to be judged, and gives a note for each that is set aside.
pub fn sift(games: &mut Vec<Game>) -> Vec<String> {
    let (runs, logs): (Vec<_>, Vec<_>) = games.drain(..).partition(|game| game.is_journal);
    let mut notes = Vec::new();
    let mut set_aside = |game: &Game, reason: &str| {
        notes.push(format!("set aside: {}, line {} ({}): {reason}", game.file, game.line, game.in_words()));
    };
    let mut kept = Vec::new();
    for mut log in logs {
        match relation(&log, &runs) {
            Relation::Repeats => continue,
            Relation::Branches => {
                set_aside(
                    &log,
                    "it begins as the run that came with it and then goes another way, as practice does",
                );
                continue;
            }
            Relation::Edited { line } => {
                let message = "this is not what the saved run that came with it gives".into();
                // Its run shows that it is a game of the assignment.
                log.flags.retain(|flag| flag.kind != Kind::WrongContent);
                log.flags.push(Flag::new(Kind::Inconsistent, &log.file, message).at(line, None));
            }
            Relation::None => {}
        }
        kept.push(log);
    }
    kept.splice(..0, runs);

    let has_own_game = kept.iter().any(|game| !game.has(Kind::WrongContent));
    let has_sound_run = kept.iter().any(|game| game.is_journal && game.is_sound());
    for game in kept {
        let other = game.flags.iter().find(|flag| flag.kind == Kind::WrongContent);
        if has_own_game && let Some(flag) = other {
            set_aside(&game, &flag.message);
        } else if has_sound_run && game.is_journal && game.has(Kind::Inconsistent) {
            // The game leaves a damaged run where it is, and goes on in a copy. Only its whole part could count.
            set_aside(&game, "the run is damaged");
        } else {
            games.push(game);
        }
    }
    notes
}

/// How a log stands to the runs that came with it.
enum Relation {
    /// It tells nothing that one of them does not.
    Repeats,
    /// It began as one of them, and went its own way at a time of its own.
    Branches,
    /// It tells of other events at the very times of that run.
    Edited {
        line: u64,
    },
    None,
}

fn relation(log: &Game, runs: &[Game]) -> Relation {
    let Events { all: events, pauses, damaged_from, is_practice, allows_undo } = &log.events;
    let mut relation = Relation::None;
    let mut goes_on_from_a_run = false;
    for run in runs {
        let began_together = log.summary.started == run.summary.started;
        // A run may have been copied before its game was over. Its log then has at least the same pauses.
        let may_go_on = run.summary.outcome == Outcome::Unfinished && *pauses >= run.events.pauses;
        match log.events.parting(&run.events) {
            None if events.len() == run.events.all.len() => return Relation::Repeats,
            None if began_together && events.len() < run.events.all.len() => return Relation::Repeats,
            None if began_together && (may_go_on || *allows_undo) => {
                goes_on_from_a_run = true;
            }
            None if began_together && !log.has(Kind::Inconsistent) => relation = Relation::Branches,
            Some(at) if began_together && run.is_sound() && !log.has(Kind::Inconsistent) => {
                let Event { line, time, .. } = events[at];
                if damaged_from.is_some_and(|from| from <= line.into()) {
                    continue;
                }
                // A replay has vouched for each line of a log that holds its commands.
                let may_be_edited = log.check == Check::HeldAgainstLevels && !is_practice;
                if may_be_edited && run.events.all[at..].iter().any(|event| event.time == time) {
                    relation = Relation::Edited { line: line.into() };
                } else if !allows_undo && matches!(relation, Relation::None) {
                    relation = Relation::Branches;
                }
            }
            _ => {}
        }
    }
    if goes_on_from_a_run { Relation::None } else { relation }
}
