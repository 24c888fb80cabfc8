//! Makes all harm to the hero larger, which is how the solver measures slack. No played run has any.
//!
//! It grows what the stat `harm` grows, so a mod can check a slack. Unlike that stat it rounds nothing away.

use super::actor::{Actor, HIGHEST_STAT};

/// The parts of one HP in which a strained loss is counted.
pub const PARTS: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strain {
    pub percent: u32,
    /// The only stage on which it counts; `None` is all of them.
    pub stage: Option<usize>,
}

impl Strain {
    pub fn on(self, stage: usize) -> u32 {
        if self.stage.is_none_or(|only| only == stage) { self.percent } else { 0 }
    }
}

impl Actor {
    /// The whole HP that `damage` would take, and the parts of one that would be owed afterwards.
    pub fn loss(&self, damage: u32) -> (u32, u32) {
        let parts = u64::from(damage) * u64::from(PARTS + self.strain) + u64::from(self.owed);
        let whole = (parts / u64::from(PARTS)).min(HIGHEST_STAT.max(damage).into());
        (whole as u32, (parts % u64::from(PARTS)) as u32)
    }

    /// All harm goes through here. Returns its size.
    pub fn lose(&mut self, damage: u32) -> u32 {
        let (whole, owed) = self.loss(damage);
        self.hp = self.hp.saturating_sub(whole);
        self.owed = owed;
        whole
    }

    /// A loss that no strain makes larger: a price, or a blow that armour has stopped. Returns its size.
    pub fn pay(&mut self, hp: u32) -> u32 {
        self.hp = self.hp.saturating_sub(hp);
        hp
    }

    /// Gives it `hp`, but no more than `most`. Any surplus pays what is owed.
    pub fn set_hp(&mut self, hp: u32, most: u32) {
        if hp > most {
            self.owed = 0;
        }
        self.hp = hp.min(most);
    }
}
