//! A line of play: a state, and the commands that led to it through the real rules.

use super::budget::{Budget, Meter};
use super::skills::appraiser::Appraiser;
use engine::base::grid::{Flood, Grid};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::actor::Holding;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::state::{Outcome, State};
use engine::game::step::step;
use std::cell::RefCell;
use std::rc::Rc;

/// What the copies that one part of a search holds may take, in bytes.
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

/// What all the lines of one search share.
pub struct Search<'a> {
    pub content: &'a Content,
    pub restrictions: Restrictions,
    pub meter: Meter,
    pub appraiser: Appraiser,
    events: RefCell<Vec<Event>>,
}

impl<'a> Search<'a> {
    pub fn new(content: &'a Content, budget: Budget, restrictions: Restrictions) -> Self {
        Self::metered(content, Meter::new(budget), restrictions)
    }

    pub fn metered(content: &'a Content, meter: Meter, restrictions: Restrictions) -> Self {
        Self { content, restrictions, meter, appraiser: Appraiser::default(), events: RefCell::default() }
    }

    pub fn start(&'a self, from: &State) -> Play<'a> {
        Play { search: self, state: from.clone(), past: None, recent: Vec::new() }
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

/// Commands that several lines have in common.
struct Stretch {
    earlier: Option<Rc<Stretch>>,
    commands: Vec<Command>,
}

impl Drop for Stretch {
    /// Unlinks in a loop, because a long line would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Rc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

const STRETCH: usize = 16;

pub struct Play<'a> {
    pub search: &'a Search<'a>,
    pub state: State,
    past: Option<Rc<Stretch>>,
    recent: Vec<Command>,
}

impl Clone for Play<'_> {
    fn clone(&self) -> Self {
        self.search.meter.charge(1 + self.bulk() / 1024);
        Self {
            search: self.search,
            state: self.state.clone(),
            past: self.past.clone(),
            recent: self.recent.clone(),
        }
    }
}

impl<'a> Play<'a> {
    pub fn data(&self) -> &'a Registry {
        &self.search.content.data
    }

    /// False if the rules refuse the command, or if the budget is spent: that ends every loop of a search.
    pub fn act(&mut self, command: Command) -> bool {
        let search = self.search;
        let events = &mut *self.search.events.borrow_mut();
        events.clear();
        if search.meter.is_spent() {
            return false;
        }
        let done = step(&mut self.state, search.content, command, events).is_ok();
        search.meter.charge(1 + self.bulk() / 8192 + events.len() / 4);
        if done {
            self.recent.push(command);
            if self.recent.len() == STRETCH {
                let commands = std::mem::take(&mut self.recent);
                self.past = Some(Rc::new(Stretch { earlier: self.past.take(), commands }));
            }
        }
        done
    }

    /// `None` if there is no memory or no budget for one.
    pub fn copy(&self) -> Option<Self> {
        if self.is_too_bulky() || self.search.meter.is_spent() {
            return None;
        }
        Some(self.clone())
    }

    /// A copy in which `change` was made, if it could be.
    pub fn tried(&self, change: impl FnOnce(&mut Self) -> bool) -> Option<Self> {
        let mut copy = self.copy()?;
        change(&mut copy).then_some(copy)
    }

    /// Where the hero keeps an item like this one.
    pub fn holding_of(&self, item: Item) -> Option<Holding> {
        self.state.hero.holdings().find(|(_, held)| held.stacks_with(item)).map(|(holding, _)| holding)
    }

    pub fn use_item(&mut self, item: Item) -> bool {
        self.holding_of(item).is_some_and(|holding| self.act(Command::Use(holding)))
    }

    pub fn is_on_last_stage(&self) -> bool {
        self.state.stage + 1 == self.search.content.stages.len()
    }

    pub fn has_won(&self) -> bool {
        self.state.outcome == Outcome::Won
    }

    /// Roughly the bytes that a copy takes.
    pub fn bulk(&self) -> usize {
        let level = &self.state.level;
        // A copy in which a fixture is used up has a map of its own.
        let map = if level.fixtures.is_empty() { 0 } else { level.tiles.width() * level.tiles.height() };
        let things = 256 * level.monsters.len() + 96 * level.stashes.len() + 32 * level.loose.all().len();
        1024 + things + 48 * level.fixtures.len() + map as usize
    }

    /// A level with so much on it can only be played straight through, without trying things on copies.
    pub fn is_too_bulky(&self) -> bool {
        self.bulk() > 2 * MEMORY
    }

    pub fn commands(&self) -> Vec<Command> {
        let past = std::iter::successors(self.past.as_deref(), |stretch| stretch.earlier.as_deref());
        let mut stretches: Vec<&[Command]> = past.map(|stretch| &stretch.commands[..]).collect();
        stretches.reverse();
        stretches.push(&self.recent);
        stretches.concat()
    }
}

/// The `count` lines that are worth the most, best first. Of lines that are alike only the best is kept.
pub struct Best<'a> {
    count: usize,
    lines: Vec<(i64, Play<'a>)>,
}

impl<'a> Best<'a> {
    pub fn new(count: usize) -> Self {
        Self { count, lines: Vec::new() }
    }

    pub fn offer(&mut self, play: Play<'a>) {
        let worth = play.worth();
        let at = self.lines.partition_point(|(other, _)| *other >= worth);
        if self.lines[..at].iter().any(|(_, better)| are_alike(&better.state, &play.state)) {
            return;
        }
        self.lines.retain(|(_, worse)| !are_alike(&worse.state, &play.state));
        let room = (MEMORY / 4 / play.bulk()).max(1);
        self.lines.insert(at, (worth, play));
        self.lines.truncate(self.count.min(room));
    }

    pub fn into_lines(self) -> Vec<Play<'a>> {
        self.lines.into_iter().map(|(_, play)| play).collect()
    }
}

/// Lines that differ by a coin or a few steps would crowd out those that really differ.
fn are_alike(a: &State, b: &State) -> bool {
    const FEW: u32 = 4;
    let standing =
        |state: &State| (state.hero.hp, state.hero.xp, state.hero.shop_tokens, state.level.monsters.len());
    let (one, other) = (&a.hero, &b.hero);
    standing(a) == standing(b)
        && one.pos.distance(other.pos) < FEW
        && one.gold.abs_diff(other.gold) < FEW
        && one.holdings().eq(other.holdings())
        && one.keys == other.keys
        && one.gains == other.gains
        && a.level.fixtures == b.level.fixtures
}
