//! `run.brittle`: the whole of a run in one append-only text file. `docs/saves.md` describes the format.

use crate::log::packed;
use crate::origin::{Origin, puzzle_of_format_2};
use chrono::{DateTime, Datelike, FixedOffset, NaiveDateTime};
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::digest::Digest;
use engine::content::edition::Edition;
use engine::content::loaded::Loaded;
use engine::game::command::Command;
use engine::game::command_words;
use engine::game::state::State;
use serde::{Deserialize, Serialize};
use std::fmt;

/// It added the acts `choose`, `undo`, `hint` and `mark repeat`.
pub const FORMAT_WITH_UNDO: u32 = 2;
/// It added the header's `origin`.
pub const LATEST_FORMAT: u32 = 3;
pub const JOURNAL_NAME: &str = "run.brittle";
pub const MAGIC: &str = "brittle-run ";

/// A moment, with the offset from UTC that the player's clock had then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub unix: i64,
    pub offset: i32,
}

impl Stamp {
    /// The seed of that day's Daily: its date in UTC, as in 20261231.
    pub fn daily_seed(self) -> u64 {
        let day = self.zoned().to_utc();
        day.year() as u64 * 10_000 + u64::from(day.month() * 100 + day.day())
    }

    pub fn zoned(self) -> DateTime<FixedOffset> {
        // Up to the year 9999, so that no offset can push it out of range.
        let utc = DateTime::from_timestamp(self.unix.clamp(0, 253_402_000_000), 0).unwrap_or_default();
        FixedOffset::east_opt(self.offset).map_or(utc.fixed_offset(), |offset| utc.with_timezone(&offset))
    }

    pub fn local(self) -> NaiveDateTime {
        self.zoned().naive_local()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The edition. It follows from the content, but tells an older version that it cannot play this.
    pub rules: u32,
    /// As text, because many JSON readers round numbers above 2^53.
    #[serde(with = "as_text")]
    pub seed: u64,
    pub started: Stamp,
    /// Only in format 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// Its log says so when a script plays it or it is practice. That of an older run must stay as it was written.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub logs_marks: bool,
    pub content: Bundle,
}

impl Header {
    pub fn new(loaded: &Loaded, seed: u64, started: Stamp) -> Self {
        let rules = loaded.content.data.edition.number();
        let origin = if rules > 1 { Some(Origin::of(loaded, seed)) } else { None };
        let content = loaded.bundle.clone().with_relative_names();
        Self { rules, seed, started, origin, logs_marks: true, content }
    }

    /// Whether it is a run of edition 2 from before 0.2.0, whose log keeps the digest that it was begun with.
    pub fn has_short_digest(&self) -> bool {
        self.rules > 1 && self.origin.is_none()
    }

    /// The digest that the run's log gives. Here and below, `content` is the run's own.
    pub fn logged_digest(&self, content: &Content) -> Digest {
        if self.has_short_digest() { content.digest.shortened() } else { content.digest }
    }

    /// The number of the puzzle that the run counts for, in whichever version it was played.
    pub fn puzzle(&self, content: &Content) -> Option<usize> {
        match self.origin {
            Some(origin) => origin.puzzle,
            None if content.about.medals_for(self.seed).is_some() => puzzle_of_format_2(content),
            None => None,
        }
    }

    /// As [`Origin::modified`].
    pub fn is_modified(&self) -> Option<bool> {
        self.origin?.modified
    }

    /// Whether it is a puzzle or a Descent.
    pub fn is_built_in(&self, content: &Content) -> bool {
        match self.origin {
            Some(origin) => origin.packed,
            None => content.about.descent.is_some() || puzzle_of_format_2(content).is_some(),
        }
    }

    /// What follows the readable lines of the run's log. It is empty for most campaigns.
    pub fn packed_content(&self) -> String {
        if self.origin.is_some_and(|origin| origin.packed) {
            packed::write(&self.content)
        } else {
            String::new()
        }
    }
}

pub mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(seed: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

/// Why a run is not ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Scripted,
    Playtest,
    Practice,
    Recovered,
    /// A later attempt at a Daily.
    Repeat,
    /// A Descent with a mod or an edit. The header says so, and no entry does.
    Modified,
}

impl Mark {
    /// Those that an entry can give.
    const ALL: [Mark; 5] = [Self::Scripted, Self::Playtest, Self::Practice, Self::Recovered, Self::Repeat];

    /// Those that a log tells of, since they bear on what it proves.
    pub const LOGGED: [Mark; 2] = [Self::Scripted, Self::Practice];

    /// Why a run is not ranked. A reason that also keeps it from opening a rank comes before one that does not.
    pub fn of(header: &Header, entries: &[Entry]) -> Option<Self> {
        let mut marks = Vec::new();
        for entry in entries {
            if let Act::Mark(mark) = entry.act {
                marks.push(mark);
            }
        }
        if header.is_modified() == Some(true) {
            marks.push(Self::Modified);
        }
        marks.into_iter().min_by_key(|mark| mark.is_earned())
    }

    /// Whether the player played all of such a run with one life, so that its win opens the next rank.
    pub fn is_earned(self) -> bool {
        matches!(self, Self::Recovered | Self::Repeat)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Scripted => "scripted",
            Self::Playtest => "playtest",
            Self::Practice => "practice",
            Self::Recovered => "recovered",
            Self::Repeat => "repeat",
            Self::Modified => "modified",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Command(Command),
    Suspend,
    Resume,
    Mark(Mark),
    /// Takes back so many commands.
    Undo(usize),
    Hint,
}

impl Act {
    pub fn command(self) -> Option<Command> {
        if let Self::Command(command) = self { Some(command) } else { None }
    }
}

/// The oldest format that holds the run, so that as many releases as possible open it.
pub fn format_for(header: &Header, entries: &[Entry]) -> u32 {
    let is_practice = entries.iter().any(|entry| entry.act == Act::Mark(Mark::Practice));
    if header.origin.is_some() {
        LATEST_FORMAT
    } else if header.rules > 1 || is_practice {
        FORMAT_WITH_UNDO
    } else {
        1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub stamp: Stamp,
    pub act: Act,
    /// Of the state afterwards, so that a replay that diverges is caught at the very turn.
    pub digest: u16,
}

pub fn digest(state: &State) -> u16 {
    let hero = &state.hero;
    let stage = state.stage as u32;
    let monsters = state.level.monsters.len() as u32;
    let facts =
        [state.turn, stage, hero.pos.x as u32, hero.pos.y as u32, hero.hp, hero.gold, hero.xp, monsters];
    crc32fast::hash(facts.map(u32::to_le_bytes).as_flattened()) as u16
}

/// The running checksum. Each line's covers all lines so far, so that a lost or moved line shows too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain(u32);

impl Chain {
    fn after(self, payload: &str) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(payload.as_bytes());
        Self(hasher.finalize())
    }

    /// `payload` as a line of the file.
    fn seal(&mut self, payload: &str) -> String {
        *self = self.after(payload);
        format!("{:08x} {payload}\n", self.0)
    }

    /// The payload of a line, if its checksum is right.
    pub(crate) fn open<'a>(&mut self, line: &'a [u8]) -> Option<&'a str> {
        let (sum, payload) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
        let next = self.after(payload);
        if u32::from_str_radix(sum, 16) != Ok(next.0) {
            return None;
        }
        *self = next;
        Some(payload)
    }

    pub fn header(&mut self, header: &Header, format: u32) -> String {
        let mut text = self.seal(&serde_json::to_string(header).expect("a header is plain data"));
        text.insert_str(0, &format!("{MAGIC}{format}\n"));
        text
    }

    pub fn entry(&mut self, entry: &Entry) -> String {
        let act = match entry.act {
            Act::Command(command) => command_words::write(command),
            Act::Suspend => "suspend".into(),
            Act::Resume => "resume".into(),
            Act::Undo(commands) => format!("undo {commands}"),
            Act::Hint => "hint".into(),
            Act::Mark(mark) => format!("mark {}", mark.word()),
        };
        self.seal(&format!("{} {} {:04x} {act}", entry.stamp.unix, entry.stamp.offset, entry.digest))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NotARun,
    Newer { what: &'static str, found: u32, known: u32 },
    BadHeader,
}

/// It goes on from the name of the file.
impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotARun => f.write_str("is not a Brittle run, or is damaged at its very start"),
            Self::Newer { what, found, known } => write!(
                f,
                "was saved by a newer version of Brittle ({what} {found}; this version knows {known}), \
                 so upgrade to open it"
            ),
            Self::BadHeader => {
                f.write_str("is damaged on line 2, which holds the dungeon, so nothing can be recovered")
            }
        }
    }
}

/// A journal, as far as it is whole.
#[derive(Clone, Debug)]
pub struct Journal {
    pub format: u32,
    pub header: Header,
    pub entries: Vec<Entry>,
    /// The checksum after the last whole line.
    pub chain: Chain,
    /// The length of the whole lines.
    pub whole_bytes: u64,
    /// The first line that is complete but wrong. A last line that is merely torn is no damage.
    pub damaged_line: Option<usize>,
}

impl Journal {
    /// One that is in no file.
    pub fn in_memory(header: Header, entries: Vec<Entry>) -> Self {
        let format = format_for(&header, &entries);
        Self { format, header, entries, chain: Chain::default(), whole_bytes: 0, damaged_line: None }
    }

    /// All of it as a file would hold it, and the checksum after that.
    pub fn text(&self) -> (String, Chain) {
        let mut chain = Chain::default();
        let mut text = chain.header(&self.header, self.format);
        for entry in &self.entries {
            text += &chain.entry(entry);
        }
        (text, chain)
    }

    /// The line of the file that holds an entry.
    pub fn line_of(entry: usize) -> usize {
        entry + 3
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let first = lines.next().unwrap_or_default();
        let version = str::from_utf8(first)
            .ok()
            .and_then(|line| line.trim_start_matches('\u{feff}').strip_prefix(MAGIC));
        let format = match version.and_then(|number| number.trim().parse().ok()) {
            Some(format @ 1..=LATEST_FORMAT) => format,
            Some(found @ 1..) => {
                return Err(Unreadable::Newer { what: "save format", found, known: LATEST_FORMAT });
            }
            _ => return Err(Unreadable::NotARun),
        };
        let mut chain = Chain::default();
        let second = lines.next().filter(|line| line.ends_with(b"\n")).ok_or(Unreadable::BadHeader)?;
        let header: Option<Header> = chain.open(second).and_then(|json| serde_json::from_str(json).ok());
        let header = header.ok_or(Unreadable::BadHeader)?;
        if header.rules > Edition::LATEST {
            return Err(Unreadable::Newer {
                what: "rules revision",
                found: header.rules,
                known: Edition::LATEST,
            });
        }
        let whole_bytes = (first.len() + second.len()) as u64;
        let mut journal =
            Self { format, header, entries: Vec::new(), chain, whole_bytes, damaged_line: None };
        for line in lines.filter(|line| line.ends_with(b"\n")) {
            if !line.trim_ascii().is_empty() {
                let Some(entry) = chain.open(line).and_then(read_entry) else {
                    journal.damaged_line = Some(Self::line_of(journal.entries.len()));
                    break;
                };
                journal.entries.push(entry);
                journal.chain = chain;
            }
            journal.whole_bytes += line.len() as u64;
        }
        Ok(journal)
    }
}

pub(crate) fn read_entry(payload: &str) -> Option<Entry> {
    let mut words = payload.splitn(4, ' ');
    let stamp = Stamp { unix: words.next()?.parse().ok()?, offset: words.next()?.parse().ok()? };
    let digest = u16::from_str_radix(words.next()?, 16).ok()?;
    let act = match words.next()? {
        "suspend" => Act::Suspend,
        "resume" => Act::Resume,
        "hint" => Act::Hint,
        text => match text.split_once(' ') {
            Some(("mark", word)) => Act::Mark(Mark::ALL.into_iter().find(|mark| mark.word() == word)?),
            Some(("undo", commands)) => Act::Undo(commands.parse().ok()?),
            _ => Act::Command(command_words::read(text)?),
        },
    };
    Some(Entry { stamp, act, digest })
}
