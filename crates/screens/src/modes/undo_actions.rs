//! The actions of a run with undo, for whichever key or menu asks for one.

use super::Next;
use super::hint::HintPopup;
use crate::env::Env;
use crate::input::keymap::Action;
use crate::session::Session;
use crate::undoing;

pub fn act(action: Action, session: &mut Session, env: &mut Env) -> Next {
    match action {
        Action::Undo => undoing::undo(session, env),
        Action::Redo => undoing::redo(session, env),
        Action::Restart => undoing::restart(session, env),
        Action::Hint => return Next::open(HintPopup::ask(session, env)),
        _ => return Next::Stay,
    }
    Next::Reset
}
