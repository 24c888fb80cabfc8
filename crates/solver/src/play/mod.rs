//! Real play: lines of commands that are given to the engine, and what a hero can do along one.
//!
//! A [`Deed`] is one decision with all the commands that it takes. The `evaluation` module proposes and ranks deeds.

mod deed;
mod foraging;
mod gathering;
mod healing;
mod history;
mod memos;
mod paths;
mod sights;
mod stealth;
mod walking;
mod wiring;

pub use deed::{Aid, Boost, Deed, Tactic};
pub use foraging::Harvest;
pub use healing::Spring;
pub use memos::Memos;
pub use paths::Paths;
pub use sights::{Sight, Sighting};
pub use stealth::Stealth;
pub use walking::{Goal, WalkCost, tolls};

use crate::budget::{Budget, Meter};
use engine::base::grid::{Flood, Grid};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::actor::{Holding, Tag};
use engine::game::belt;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::state::{Outcome, State};
use engine::game::step::step;
use history::History;
use std::cell::RefCell;
use std::sync::Arc;

/// What the states that one part of a search holds may take, in bytes.
pub const MEMORY: usize = 16 << 20;

/// What the hero is allowed to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Restrictions {
    pub brewing: bool,
    /// Arrows and blasts count as fighting.
    pub fighting: bool,
}

impl Restrictions {
    pub const NONE: Self = Self { brewing: true, fighting: true };
}

/// The rules that a search plays by, and the meter of its work. Each thread has its own.
pub struct Search<'a> {
    pub content: &'a Content,
    pub restrictions: Restrictions,
    pub meter: Meter,
    pub memos: RefCell<Memos>,
    events: RefCell<Vec<Event>>,
}

impl<'a> Search<'a> {
    pub fn new(content: &'a Content, budget: Budget, restrictions: Restrictions) -> Self {
        Self {
            content,
            restrictions,
            meter: Meter::new(budget),
            memos: RefCell::default(),
            events: RefCell::default(),
        }
    }

    pub fn start(&'a self, from: &State) -> Play<'a> {
        let history = History::default();
        Play { search: self, state: from.clone(), stealth: Stealth::default(), history, paths: None }
    }

    pub fn resume(&'a self, snapshot: &Snapshot, stealth: Stealth) -> Play<'a> {
        self.meter.charge(1 + bulk(&snapshot.state) / 1024);
        let Snapshot { state, history, paths } = snapshot.clone();
        Play { search: self, state, stealth, history, paths }
    }

    /// Walking distances over the ground of `map`.
    pub fn flood(&self, map: &Grid<Tile>, from: Pos, limit: u32) -> Flood {
        self.flood_over(map, from, limit, Tile::is_ground)
    }

    pub fn flood_over(
        &self,
        map: &Grid<Tile>,
        from: Pos,
        limit: u32,
        is_open: impl Fn(Tile) -> bool,
    ) -> Flood {
        let flood = Flood::new(map, from, limit, |_, tile| is_open(tile));
        let side = |length: i32| (length as usize).min(2 * limit as usize + 1);
        self.meter.charge(1 + flood.reached().len() / 24 + side(map.width()) * side(map.height()) / 1024);
        flood
    }
}

/// A [`Play`] as a search keeps it between its turns.
#[derive(Clone)]
pub struct Snapshot {
    pub state: State,
    history: History,
    paths: Option<Arc<Paths>>,
}

impl Snapshot {
    /// The same in less memory, for one that may never be resumed.
    pub fn without_paths(&self) -> Self {
        Self { paths: None, ..self.clone() }
    }
}

/// A line of play: a state, and the commands that led to it.
pub struct Play<'a> {
    pub search: &'a Search<'a>,
    pub state: State,
    pub stealth: Stealth,
    history: History,
    /// From where the hero stands. Any command clears them.
    paths: Option<Arc<Paths>>,
}

impl Clone for Play<'_> {
    fn clone(&self) -> Self {
        self.search.meter.charge(1 + self.bulk() / 1024);
        Self { state: self.state.clone(), history: self.history.clone(), paths: self.paths.clone(), ..*self }
    }
}

/// Roughly the bytes that a copy takes.
pub fn bulk(state: &State) -> usize {
    let level = &state.level;
    // A copy in which a fixture is used up has a map of its own.
    let is_fixed = level.fixtures.is_empty() && level.circuit.is_none();
    let map = if is_fixed { 0 } else { level.tiles.width() * level.tiles.height() };
    let things = 256 * level.monsters.len() + 96 * level.stashes.len() + 32 * level.loose.all().len();
    let circuit = level
        .circuit
        .as_ref()
        .map_or(0, |it| 256 + 24 * (it.spent.len() + it.pressed.len() + it.walls.len()));
    1024 + things + 48 * level.fixtures.len() + map as usize + circuit
}

/// A level with so much on it can only be played straight through, without trying things on copies.
pub fn is_too_bulky(state: &State) -> bool {
    bulk(state) > 2 * MEMORY
}

impl<'a> Play<'a> {
    pub fn data(&self) -> &'a Registry {
        &self.search.content.data
    }

    pub fn into_snapshot(self) -> Snapshot {
        Snapshot { state: self.state, history: self.history, paths: self.paths }
    }

    /// False if the rules refuse the command, or if the budget is spent: that ends every loop of a search.
    pub fn act(&mut self, command: Command) -> bool {
        let search = self.search;
        if search.meter.is_spent() {
            return false;
        }
        let events = &mut *search.events.borrow_mut();
        events.clear();
        let is_done = step(&mut self.state, search.content, command, events).is_ok();
        search.meter.charge(1 + self.bulk() / 8192 + events.len() / 4);
        if is_done {
            self.history.push(command);
            self.paths = None;
        }
        is_done
    }

    pub fn act_all(&mut self, commands: &[Command]) -> bool {
        commands.iter().all(|&command| self.act(command))
    }

    /// A copy in which `change` was made. `None` if it could not be, or if there is no memory or budget for a copy.
    pub fn tried(&self, change: impl FnOnce(&mut Self) -> bool) -> Option<Self> {
        if self.is_too_bulky() || self.search.meter.is_spent() {
            return None;
        }
        let mut copy = self.clone();
        change(&mut copy).then_some(copy)
    }

    /// Where the hero keeps an item like this one.
    pub fn holding_of(&self, item: Item) -> Option<Holding> {
        self.state.hero.holdings().find(|(_, held)| held.stacks_with(item)).map(|(holding, _)| holding)
    }

    pub fn use_item(&mut self, item: Item) -> bool {
        self.holding_of(item).is_some_and(|holding| self.act(Command::Use(holding)))
    }

    /// Takes a weapon of the belt in hand, or with `None` empties the hand.
    pub fn wield(&mut self, weapon: Option<Tag>) -> bool {
        if self.state.hero.wielded != weapon {
            self.act_all(&belt::turn_to(&self.state.hero, weapon, self.data()));
        }
        self.state.hero.wielded == weapon
    }

    pub fn is_on_last_stage(&self) -> bool {
        self.state.stage + 1 == self.search.content.stages.len()
    }

    pub fn has_won(&self) -> bool {
        self.state.outcome == Outcome::Won
    }

    pub fn bulk(&self) -> usize {
        bulk(&self.state)
    }

    pub fn is_too_bulky(&self) -> bool {
        is_too_bulky(&self.state)
    }

    pub fn commands(&self) -> Vec<Command> {
        self.history.to_vec()
    }
}
