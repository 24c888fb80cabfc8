//! What the page and the game tell each other. `web/src/protocol.ts` has the same for the page.
//!
//! Times are in milliseconds since the page was opened.

use records::journal::Stamp;
use records::memory::Change;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message {
    /// It begins each turn.
    Time {
        at: f64,
        stamp: Stamp,
    },
    /// What became of the last update's changes. It comes before anything that could make more.
    Stored {
        has_worked: bool,
    },
    /// The player can see all that their presses have done.
    CaughtUp,
    /// One key or mouse report, as a terminal sends it.
    Input {
        at: f64,
        data: String,
    },
    /// A button of the row of keys.
    Key {
        at: f64,
        name: String,
    },
    Resize {
        columns: u16,
        rows: u16,
    },
    Background {
        is_light: bool,
    },
    /// Without a text, the worker failed.
    Answer {
        id: u32,
        text: Option<String>,
    },
    /// The fields after the address's `#`. A page with a campaign inside plays that even without any.
    Link {
        fields: Vec<(String, String)>,
    },
    /// The page was reloaded during this run.
    Resume {
        run: String,
    },
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Download {
    /// Of the run in view.
    Log,
    Journal,
    Everything,
    /// The file that the player's dungeon came from.
    Campaign,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Update {
    pub changes: Vec<Change>,
    /// For the terminal.
    pub frame: String,
    /// When it wants another turn, even if nothing happens.
    pub wake: Option<f64>,
    /// Each with the number that its answer is to have.
    pub questions: Vec<(u32, String)>,
    pub keys: Vec<KeyGroup>,
    /// The run that the downloads are of.
    pub run: Option<RunInView>,
    /// The name of the run being played.
    pub playing: Option<String>,
    /// The name of the file that the player's dungeon came from.
    pub campaign: Option<String>,
    pub notice: Option<Notice>,
}

#[derive(Debug, Serialize)]
pub struct KeyGroup {
    pub meaning: String,
    /// Each with its name and its label.
    pub keys: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RunInView {
    pub title: String,
    pub has_just_ended: bool,
}

/// For a dialog. Both are plain text.
#[derive(Debug, Serialize)]
pub struct Notice {
    pub title: String,
    pub text: String,
}
