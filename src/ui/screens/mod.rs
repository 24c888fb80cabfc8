//! Whole screens. The one that plays a run hands its input on to the modes.

pub(super) mod help;
pub(super) mod options;
pub(super) mod playing;
pub mod replay;
mod runs;
pub mod title;
