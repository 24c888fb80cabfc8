//! Following a log that holds its commands: they are played, and must give the log's lines, times apart.

use super::damage::is_respelling;
use super::findings::Stop;
use super::library::{Found, GIVE_THE_RUN, Library};
use crate::log::began::{BEGAN, Began};
use crate::log::commands::{Commands, PLAYED};
use crate::log::packed::Carried;
use crate::log::read::line::Line;
use crate::log::read::parse::{self, Reading, details_of};
use crate::log::read::stream::{TextLine, bare, each_line_of};
use crate::log::scribe::Scribe;
use crate::log::write::Writer;
use chrono::NaiveDateTime;
use engine::content::campaign::Content;
use engine::game::state::State;
use engine::game::step::step;
use std::collections::VecDeque;
use std::sync::Arc;

/// A short line can ask for a thousand commands, so a small file could keep the audit busy for hours.
const MOST_COMMANDS: u32 = 1_000_000;
const ANY_TIME: NaiveDateTime = chrono::DateTime::UNIX_EPOCH.naive_utc();
pub const A_TIME: &str = "a time such as Wed Nov 30 19:57:59 2022";

#[derive(Clone)]
pub struct Replay {
    pub content: Arc<Content>,
    /// As [`Found::is_own`].
    pub is_on_own_content: Option<bool>,
    /// As [`Found::difference`].
    pub difference: Option<String>,
    /// The log's digest vouches for all of the content.
    pub is_certain: bool,
    state: State,
    scribe: Scribe,
    /// The lines that must come next.
    due: VecDeque<String>,
    /// A time has been read, and the line that it belongs to has not.
    is_timed: bool,
    /// The line of commands that led to no event. Only a pause, a hint or a mark ends a line so.
    cut_short: Option<u64>,
    played: u32,
}

impl Replay {
    /// `text` is the `Began Campaign` line.
    pub fn begin(text: &str, carried: Carried, library: &Library) -> Result<Self, Stop> {
        let began = details_of(text, BEGAN).and_then(Began::read).ok_or_else(|| {
            let descent = if text.contains(", draft ") { "draft N, tuning N N N N N, " } else { "" };
            Stop::Unsure(format!(
                "{BEGAN} -> NAME (edition N, seed N, class ID, rank N, {descent}content DIGEST)"
            ))
        })?;
        let Found { campaign, is_own, difference } = library.find(&began, carried).map_err(Stop::Unsure)?;
        let is_certain = campaign.is_content_of(&began);
        let content = campaign.content;
        let mut own = Began { digest: began.digest, ..Began::of(&content, began.seed) };
        if !campaign.names_itself {
            own.name = began.name;
        }
        let expected = bare(&format!("{BEGAN} -> {}", own.write())).into_owned();
        if !is_respelling(&expected, text) {
            return Err(if is_certain { Stop::Wrong(expected) } else { other_release() });
        }
        let mut events = Vec::new();
        let state = State::new(&content, began.seed, &mut events);
        let opening = lines_of(&Scribe::opening(&content.data, &own, &events, ANY_TIME));
        let due = opening.into_iter().skip_while(|line| !line.starts_with(BEGAN)).skip(1).collect();
        Ok(Self {
            content,
            is_on_own_content: is_own,
            difference,
            is_certain,
            state,
            scribe: Scribe::default(),
            due,
            is_timed: false,
            cut_short: None,
            played: 0,
        })
    }

    /// The state, when the log has told all that led to it.
    pub fn settled(&self) -> Option<&State> {
        self.due.is_empty().then_some(&self.state)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether a last line without its end may be the start of a right one.
    pub fn may_be_cut(&self, text: &str) -> bool {
        // Half a character reads as some other.
        let is_start_of = |due: &String| due.starts_with(text) || !text.is_ascii();
        self.due.front().is_none_or(|due| due != text && (timed(due).is_some() || is_start_of(due)))
    }

    pub fn due(&self) -> Option<&str> {
        self.due.front().map(String::as_str)
    }

    /// What the next line must be.
    pub fn expected(&self) -> String {
        match (self.due.front(), self.cut_short) {
            (Some(due), _) => timed(due).unwrap_or(due).into(),
            (None, Some(line)) => {
                format!("a time and a pause, since the commands on line {line} lead to no event")
            }
            (None, None) if self.is_timed => {
                format!("{PLAYED} -> COMMANDS, since every event follows from a command")
            }
            (None, None) => format!("a time, and then {PLAYED} -> COMMANDS"),
        }
    }

    pub fn follow(&mut self, line: TextLine, reading: Reading) -> Result<(), Stop> {
        if self.due.is_empty() {
            let data = &self.content.data;
            let turn = self.state.turn;
            let text = match (reading, self.is_timed) {
                (Reading::Sure(Line::Time(_)), false) => {
                    self.is_timed = true;
                    return Ok(());
                }
                (Reading::Sure(Line::Suspended), true) => Writer::new(data, ANY_TIME).suspended(turn),
                (Reading::Sure(Line::Resumed), true) => Writer::new(data, ANY_TIME).resumed(turn),
                (Reading::Sure(Line::Marked(mark)), true) => Writer::new(data, ANY_TIME).marked(mark),
                (Reading::Sure(Line::Hinted), true) => Writer::new(data, ANY_TIME).hinted(turn),
                (Reading::Sure(Line::Played), true) if self.cut_short.is_none() => self.play(line)?,
                _ => return Err(Stop::Wrong(self.expected())),
            };
            if self.cut_short != Some(line.number) {
                self.cut_short = None;
            }
            // The first line is the time that has been read.
            self.due = lines_of(&text).into_iter().skip(1).collect();
            self.is_timed = false;
        }
        let is_due =
            |due: &String| due == line.text || timed(due).is_some_and(|it| timed(line.text) == Some(it));
        if !self.due.front().is_some_and(is_due) {
            return Err(Stop::Wrong(self.expected()));
        }
        self.due.pop_front();
        Ok(())
    }

    /// What the game writes for the commands of a line, as far as the first that makes it write.
    fn play(&mut self, line: TextLine) -> Result<String, Stop> {
        let words = details_of(line.text, PLAYED).unwrap_or_default();
        let Some(commands) = Commands::read(words) else {
            let expected = "commands such as right x3, up, use pack:0".into();
            // No damage leaves every word whole and a number out of range.
            let runs = words.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
            let ones: Vec<u8> =
                runs.flat_map(|run| if run[0].is_ascii_digit() { b"1" } else { run }).copied().collect();
            let in_range = Commands::read(&String::from_utf8_lossy(&ones));
            return Err(if in_range.is_some() { Stop::Wrong(expected) } else { Stop::Unsure(expected) });
        };
        let data = &self.content.data;
        let mut events = Vec::new();
        for (command, nth) in commands.each().zip(1..) {
            self.played += 1;
            if self.played > MOST_COMMANDS {
                return Err(Stop::Unsure(format!("at most {MOST_COMMANDS} commands in a game")));
            }
            events.clear();
            step(&mut self.state, &self.content, command, &mut events).map_err(|_| {
                let pos = self.state.hero.pos;
                Stop::Wrong(format!(
                    "commands that the game allows; it refuses number {nth} of these, at {pos}"
                ))
            })?;
            let text = self.scribe.command(data, command, &events, ANY_TIME);
            if !text.is_empty() {
                return Ok(text);
            }
        }
        self.cut_short = Some(line.number);
        Ok(self.scribe.flush(data))
    }
}

/// For a log that parts from content that may not be quite its own.
pub fn other_release() -> Stop {
    Stop::Unsure(format!("the data that it was played on, which may be another release's: {GIVE_THE_RUN}"))
}

/// As the audit would read them from a file.
fn lines_of(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    each_line_of(text, |line| lines.push(line.text.into()));
    lines
}

/// What a line with a time in it says, without that time.
fn timed(text: &str) -> Option<&'static str> {
    match parse::read(text, &|_| false) {
        Reading::Sure(Line::Time(_)) => Some(A_TIME),
        Reading::Sure(Line::GameOver(_)) => Some("Game Over @ TIME"),
        _ => None,
    }
}
