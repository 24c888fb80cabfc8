//! One file for each group of rules. Each checks first and changes the state only afterwards.

pub mod aftermath;
pub mod archery;
pub mod blows;
pub mod brewing;
mod cells;
pub mod combat;
pub mod counting;
pub mod effects;
pub mod equipment;
pub mod fixtures;
pub mod following;
pub mod movement;
pub mod shop;
mod smithing;
pub mod stages;
pub mod time;
pub mod transfer;
pub mod using;
pub mod wilderness;
pub mod wiring;

use super::actor::Actor;
use super::event::Event;
use super::item::Item;
use super::loose::LooseItems;
use crate::base::position::Pos;
use crate::content::defs::effect::Origin;
use crate::content::defs::lexicon::{ItemId, MonsterId, TerrainId};
use crate::content::registry::Registry;
use counting::Occasion;

/// The time that a command took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Free,
    Turn,
    /// A turn whose timers have already run.
    Fight,
    /// A turn that ended on a new stage, whose monsters do not move yet.
    Arrival,
}

/// What a rule about actors needs besides them. It has no map, so that an audit can run such rules.
pub struct Scene<'a> {
    pub data: &'a Registry,
    pub events: &'a mut Vec<Event>,
    /// What has fallen to the floor.
    pub fallen: Vec<Item>,
    /// What has yet to be done to the level; [`aftermath::settle`] does it.
    pending: Vec<Pending>,
    /// What waits to appear until all harm is done.
    newcomers: Vec<(Pos, Newcomer)>,
    /// Hooks are at work on an actor at 0 HP, and may save it.
    is_rescuing: bool,
    occasion: Occasion,
}

/// An effect on the level around `at`.
#[derive(Clone, Copy, Debug)]
struct Pending {
    effect: LevelEffect,
    at: Pos,
    by: Origin,
    tier: u8,
}

#[derive(Clone, Copy, Debug)]
enum LevelEffect {
    Blast(u32),
    Burst { damage: u32, reach: u32 },
    Appear(Newcomer),
}

/// What an effect puts on the level.
#[derive(Clone, Copy, Debug)]
enum Newcomer {
    Monsters(MonsterId, u32),
    /// The next form of a monster that had this post.
    Form {
        kind: MonsterId,
        on: Option<TerrainId>,
        post: Option<char>,
    },
    Items(ItemId, u32),
    Gift(ItemId, u32),
    Terrain(TerrainId),
}

impl<'a> Scene<'a> {
    pub fn new(data: &'a Registry, events: &'a mut Vec<Event>) -> Self {
        Self {
            data,
            events,
            fallen: Vec::new(),
            pending: Vec::new(),
            newcomers: Vec::new(),
            is_rescuing: false,
            occasion: Occasion::default(),
        }
    }

    /// Lays what has fallen at the actor's feet.
    pub fn drop_fallen(&mut self, actor: &Actor, loose: &mut LooseItems) {
        for item in self.fallen.drain(..) {
            loose.put(actor.pos, item);
        }
    }
}
