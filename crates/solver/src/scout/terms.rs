//! What the scout is asked, and what it carries from stage to stage.

use super::tastes::Tastes;
use crate::play::Play;

#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// Lines that are kept side by side.
    pub width: usize,
    pub tastes: &'a Tastes,
    /// By level, the sips that may be drunk freely and the most. The scout drinks as few more as it can. A level
    /// that is not listed has all of its sips free.
    pub sips: &'a [(u32, u32)],
}

#[derive(Clone)]
pub struct Line<'a> {
    pub play: Play<'a>,
    /// What the sips that were not free weigh, on the levels behind it.
    pub debt: i64,
}
