//! Where a screen or a mode sends the player. Only the app knows which screen that is.

use super::session::Session;
use dungeons::launch::Dungeon;
use engine::content::campaign::Content;
use engine::content::pack::Pack;
use records::playback::Recording;
use solver::hindsight::Regret;
use std::sync::Arc;

pub enum Go {
    Stay,
    /// From the last screen, out of the program.
    Back,
    Exit,
    Title,
    /// Closes every screen first.
    Play(Box<Session>),
    /// With a decision of a review, it opens paused just before that.
    Replay(Box<Recording>, Option<Box<Regret>>),
    Review(Box<Recording>),
    /// The list of a pack, at a puzzle or else at the next to be solved. It leaves the run that is being played.
    Puzzles(Arc<Pack>, Option<usize>),
    /// The choice of a class, and of a rank unless it is for the Daily.
    Pick {
        daily: bool,
    },
    /// Makes a dungeon in the background, and then plays it.
    Prepare(Dungeon, Option<u64>),
    /// With the stage that the hero is in.
    Help(Arc<Content>, usize),
    Settings,
    Scores,
    Unfinished,
}

impl Go {
    pub fn play(session: Session) -> Self {
        Self::Play(Box::new(session))
    }

    pub fn replay(recording: Recording) -> Self {
        Self::Replay(Box::new(recording), None)
    }

    pub fn help(session: &Session) -> Self {
        Self::Help(session.run.content().clone(), session.state().stage)
    }
}
