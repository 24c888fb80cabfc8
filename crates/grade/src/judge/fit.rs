//! Whether a game was played on the assignment's content, and whether an upgrade may explain it if not.

use crate::task::{Original, Task};
use engine::content::bundle::Bundle;

pub enum Fit {
    Same,
    /// The content differs, but in nothing that this game met.
    SameGame,
    /// It may be edited or from another release. With the reason and the cure.
    Unknown(String),
    /// With the first line that cannot be of the assignment's dungeon.
    Wrong {
        line: u64,
        reason: String,
    },
}

pub const SAME_GAME: &str = "its content differs from the assignment's, as another release's may, \
    but its commands give the same game on the assignment's";

/// Whether a bundle is the original with mods laid over it, which no upgrade explains.
pub fn is_modded(bundle: &Bundle, original: &Original) -> bool {
    bundle.data.len() > original.bundle.data.len() && bundle.builds_on(&original.bundle)
}

/// Why a game that goes otherwise on the assignment's content cannot be checked; `None` if it is to be flagged.
/// A pin says which content counts, but a game from before 0.2.0 is not flagged by a later one.
pub fn excuse(task: &Task, original: &Original, has_short_digest: bool) -> Option<String> {
    let cure = if !task.is_pinned {
        "pin the assignment to a run from the students' release"
    } else if has_short_digest && !original.campaign.has_short_digest {
        "it is from before 0.2.0, and the pinned run is not"
    } else {
        return None;
    };
    Some(format!("its content is not the assignment's, and may be edited or from another release; {cure}"))
}
