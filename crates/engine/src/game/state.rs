//! Everything that changes during a run. It is ids and numbers, so it is cheap to clone.

use super::actor::Actor;
use super::level::LevelState;
use super::strain::Strain;
use crate::base::grid::Flood;
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::content::defs::effect::Origin;
use crate::content::defs::lexicon::{FixtureId, FlagId, PatchId, RecipeId};
use crate::content::level::Tile;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Playing,
    Won,
    Died(Origin),
    Quit,
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Died(_) => "died",
            Self::Quit => "quit",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Dungeon,
    Forage { turns_left: u32 },
    Mixing,
}

/// Totals of the run. No rule reads them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub fights: u32,
    pub kills: u32,
    pub damage_dealt: u64,
    pub damage_taken: u64,
    pub potions_drunk: u32,
    pub weapons_broken: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Visited {
    pub level: Arc<LevelState>,
    /// The stairs by which the hero left it.
    pub exit: Pos,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub seed: u64,
    /// An index into `Content::stages`.
    pub stage: usize,
    /// The dungeon level; in the wilderness, the one just left.
    pub depth: u32,
    pub phase: Phase,
    pub outcome: Outcome,
    pub turn: u32,
    /// Time that the hero has used and the world has not yet, in percent of a turn.
    pub pace: u32,
    pub hero: Actor,
    pub level: LevelState,
    /// The levels that stairs can lead to again, by their stages.
    pub elsewhere: BTreeMap<usize, Visited>,
    pub purchases: u32,
    /// How often the fixtures whose prices rise have been used.
    pub trades: BTreeMap<FixtureId, u32>,
    pub flags: BTreeSet<FlagId>,
    /// The recipes brewed in this run, in the order of their discovery.
    pub brewed: Vec<RecipeId>,
    pub bonuses: Vec<PatchId>,
    pub titled: bool,
    pub tally: Tally,
    pub strain: Strain,
}

impl State {
    pub fn strained(&self, strain: Strain) -> Self {
        let hero = Actor { strain: strain.on(self.stage), ..self.hero.clone() };
        Self { strain, hero, ..self.clone() }
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Playing
    }

    /// The hero's step onto a neighbouring cell, unless it would start a fight.
    pub fn free_step_to(&self, pos: Pos) -> Option<Dir> {
        let dir = self.hero.pos.towards(pos)?;
        if self.monster_at(pos).is_some() { None } else { Some(dir) }
    }

    pub fn tile(&self, pos: Pos) -> Tile {
        self.level.tile(pos)
    }

    pub fn monster_at(&self, pos: Pos) -> Option<usize> {
        self.level.monster_at(pos)
    }

    /// Walking distances from the hero, ignoring actors.
    pub fn around_hero(&self, limit: u32) -> Flood {
        self.level.walks(self.hero.pos, limit)
    }

    /// Whole seconds on the foraging clock, rounded up.
    pub fn seconds_left(&self, content: &Content) -> Option<u32> {
        match self.phase {
            Phase::Forage { turns_left } => Some(turns_left.div_ceil(content.data.rules.turns_per_second)),
            _ => None,
        }
    }
}
