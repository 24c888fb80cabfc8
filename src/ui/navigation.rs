//! Where a screen or a mode sends the player. Only the app knows which screen that is.

use super::session::Session;
use crate::content::campaign::Content;
use crate::content::defs::lexicon::PatchId;
use crate::save::playback::Recording;
use std::sync::Arc;

pub enum Go {
    Stay,
    /// From the last screen, out of the program.
    Back,
    Exit,
    Title,
    /// Closes every screen first.
    Play(Box<Session>),
    Replay(Box<Recording>),
    /// With the patch that the hero is in, if any.
    Help(Arc<Content>, Option<PatchId>),
    Settings,
    Scores,
    Unfinished,
}

impl Go {
    pub fn play(session: Session) -> Self {
        Self::Play(Box::new(session))
    }

    pub fn replay(recording: Recording) -> Self {
        Self::Replay(Box::new(recording))
    }

    pub fn help(session: &Session) -> Self {
        let content = session.run.content();
        Self::Help(content.clone(), content.patch(session.state().stage))
    }
}
