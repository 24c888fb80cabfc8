//! One decision as many commands: the sips that it needs, the walk to a thing, what is used and shot before it, the fight or the use, and
//! the loot.
//!
//! It is played through on a copy, so its price is exact, and its commands can then be given one by one.

use super::paths::{CellCosts, CheapestPaths, Way};
use super::sips::Sips;
use super::{Avoid, Goal, route};
use super::{boulders, spoils};
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::game::actor::Tag;
use crate::game::belt::{self, Swap};
use crate::game::command::{Command, Place};
use crate::game::event::Event;
use crate::game::forecast::Forecast;
use crate::game::item::Item;
use crate::game::level::index_after;
use crate::game::refusal::Refusal;
use crate::game::rules::{archery, following, transfer};
use crate::game::state::State;
use crate::game::step::rehearse_turn;

/// So often the way is sought anew round followers. After that, whoever steps into it is fought.
const MOST_DETOURS: u32 = 8;

/// Into what stands on one cell. A monster may spawn its like there.
const MOST_BUMPS: u32 = 64;

/// What lies free within so many steps of the target is its prize.
const PRIZE_STEPS: usize = 5;
/// A buff with so few turns left would hardly last to another fight.
const NEARLY_SPENT: u32 = 10;

/// What is done before a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preparation {
    /// A potion or an ability, at the last moment, with this weapon in hand meanwhile. A potion that the ability
    /// makes is drunk too.
    Use(Item, Option<Tag>),
    /// One arrow, from the nearest cell with a clear line.
    Shoot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TripPlan {
    /// A monster is fought, a fixture is used, and any other cell is walked onto. Beside a fixture that has several
    /// offers, the trip ends.
    pub target: Pos,
    pub preparations: Vec<Preparation>,
    /// Where the boulder that is the target is to be pushed. Without it, the trip ends beside the boulder.
    pub send_to: Option<Pos>,
    /// Whether it may begin at a spring, for the sips that it needs.
    pub may_sip: bool,
}

impl TripPlan {
    pub fn to(target: Pos) -> Self {
        Self { target, preparations: Vec::new(), send_to: None, may_sip: false }
    }

    pub fn with_sips(target: Pos) -> Self {
        Self { may_sip: true, ..Self::to(target) }
    }
}

/// Why a trip cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NoWay,
    NoLineOfFire,
    /// No pushes were found that take the boulder there.
    CannotSend,
    /// A fixture that one use does not clear away.
    InTheWay(Pos),
    Refused(Refusal),
}

pub struct Trip<'a> {
    content: &'a Content,
    pub(super) way: Way,
    pub after: State,
    pub forecast: Forecast,
    pub commands: Vec<Command>,
    pub events: Vec<Event>,
    /// The cells that the hero walks onto.
    pub path: Vec<Pos>,
    /// Those of its cells that have a price, and the one at which it fails.
    pub tolls: Vec<Pos>,
    /// How many ways were played to find it.
    pub tries: usize,
    /// What it begins with.
    pub sips: Option<Sips>,
    /// With one, all the rest tells only of the part before it.
    pub obstacle: Option<Obstacle>,
    /// What would stop a fatal one even with HP enough, where that has been asked.
    pub later_obstacle: Option<Obstacle>,
    /// The index of the monster that it is for, while that lives.
    monster: Option<usize>,
}

impl<'a> Trip<'a> {
    pub(super) fn along(
        way: Way,
        sips: Option<Sips>,
        plan: &TripPlan,
        state: &State,
        content: &'a Content,
    ) -> Self {
        let mut trip = Self {
            content,
            way,
            after: state.clone(),
            forecast: Forecast::unchanged(&state.hero),
            tolls: Vec::new(),
            commands: Vec::new(),
            events: Vec::new(),
            path: Vec::new(),
            tries: 1,
            sips,
            obstacle: None,
            later_obstacle: None,
            monster: state.monster_at(plan.target),
        };
        let result = trip.drink().and_then(|()| match plan.send_to {
            Some(cell) => trip.send(plan.target, cell),
            None if trip.monster.is_some() => trip.fight(&plan.preparations),
            None => trip.visit(plan.target),
        });
        match result {
            Ok(()) if plan.send_to.is_some() => {}
            Ok(()) => trip.take_prizes(plan.target, state),
            Err(obstacle) => trip.obstacle = Some(obstacle),
        }
        trip.forecast.is_futile = trip.obstacle == Some(Obstacle::Refused(Refusal::NoHarm));
        trip
    }

    fn drink(&mut self) -> Result<(), Obstacle> {
        let Some(Sips { spring, count }) = self.sips else { return Ok(()) };
        for _ in 0..count {
            self.visit(spring)?;
        }
        // The price is told from the HP that the sips leave.
        let hp = self.after.hero.hp;
        (self.forecast.hp_before, self.forecast.lowest_hp) = (hp, hp);
        Ok(())
    }

    fn visit(&mut self, target: Pos) -> Result<(), Obstacle> {
        let (state, data) = (&self.after, &self.content.data);
        let fixture = state.level.fixtures.get(&target);
        let asks = fixture.is_some_and(|it| it.guards.is_none() && data[it.def].has_choice)
            || state.level.has_boulder(target, data);
        let leads_on =
            |dir: Dir| state.landing(target.step(dir), dir.opposite(), data).is_some_and(|it| it != target);
        let is_doorway = state.level.portal(target, data).is_some() || Dir::ALL.into_iter().any(leads_on);
        if fixture.is_none() && !state.tile(target).is_stairs() && !is_doorway {
            return self.walk(|_, pos| pos == target);
        }
        let dir = self.approach(|_| Some(target))?.ok_or(Obstacle::NoWay)?;
        if asks { Ok(()) } else { self.act(Command::Move(dir)) }
    }

    /// Goes up to a boulder, and pushes it to a cell.
    fn send(&mut self, boulder: Pos, cell: Pos) -> Result<(), Obstacle> {
        let data = &self.content.data;
        let mut steps = boulders::pushes(&self.after, boulder, cell, data);
        // It may lie beyond a fight or a portal.
        if steps.is_none() {
            self.approach(|_| Some(boulder))?;
            steps = boulders::pushes(&self.after, boulder, cell, data);
        }
        for pos in steps.ok_or(Obstacle::CannotSend)? {
            let dir = self.after.free_step_to(pos).ok_or(Obstacle::CannotSend)?;
            self.act(Command::Move(dir))?;
            self.path.push(pos);
        }
        if self.after.level.has_boulder(cell, data) { Ok(()) } else { Err(Obstacle::CannotSend) }
    }

    /// Whoever goes to a bow means to have it, even in place of their own. A choice among weapons is left to them.
    fn take_lone_item(&mut self) {
        let (state, data) = (&self.after, &self.content.data);
        let take = Command::Take(Place::Floor, 0);
        if let Some(item) = transfer::lone_item(state)
            && !belt::is_swap_for_its_like(&state.hero, item, data)
            && Swap::of(take, state, data).is_none()
            && self.act(take).is_ok()
        {
            self.forecast.left_lying.retain(|&left| left != item);
        }
    }

    fn fight(&mut self, preparations: &[Preparation]) -> Result<(), Obstacle> {
        for (done, &preparation) in preparations.iter().enumerate() {
            let will_shoot = preparations[done..].contains(&Preparation::Shoot);
            let aim = if will_shoot { self.take_aim()? } else { self.approach(Self::monster_pos)? };
            if self.monster.is_none() {
                break;
            }
            match preparation {
                Preparation::Use(item, weapon) => {
                    let for_the_fight = self.after.hero.wielded;
                    self.wield(weapon)?;
                    self.apply(item)?;
                    self.wield(for_the_fight)?;
                }
                Preparation::Shoot => self.act(Command::Shoot(aim.ok_or(Obstacle::NoLineOfFire)?))?,
            }
        }
        if let Some(dir) = self.approach(Self::monster_pos)? {
            self.act(Command::Move(dir))?;
        }
        Ok(())
    }

    fn monster_pos(&self) -> Option<Pos> {
        Some(self.after.level.monsters.get(self.monster?)?.pos)
    }

    /// Walks up to something that may move or die meanwhile, and returns its direction.
    fn approach(&mut self, target: impl Fn(&Self) -> Option<Pos>) -> Result<Option<Dir>, Obstacle> {
        self.walk(|trip, pos| target(trip).is_none_or(|target| target.distance(pos) == 1))?;
        Ok(target(self).and_then(|target| self.after.hero.pos.towards(target)))
    }

    /// Walks to a cell from which an arrow hits the monster, and returns the arrow's direction.
    fn take_aim(&mut self) -> Result<Option<Dir>, Obstacle> {
        let data = &self.content.data;
        let line = |trip: &Self, from: Pos| {
            let monster = trip.monster_pos().filter(|it| it.x == from.x || it.y == from.y)?;
            let dir = Dir::ALL.into_iter().min_by_key(|&dir| from.step(dir).distance(monster))?;
            let hit = archery::flight(&trip.after.level, from, dir, archery::range(&trip.after.hero, data)?);
            hit.is_ok_and(|(end, _)| end == monster).then_some(dir)
        };
        // Without a bow, a preparation before the shot may yet bring one.
        if self.after.hero.bow(data).is_some() {
            match self.walk(|trip, pos| trip.monster.is_none() || line(trip, pos).is_some()) {
                Err(Obstacle::NoWay) => return Err(Obstacle::NoLineOfFire),
                result => result?,
            }
        }
        Ok(line(self, self.after.hero.pos))
    }

    fn wield(&mut self, weapon: Option<Tag>) -> Result<(), Obstacle> {
        for change in belt::wield(&self.after.hero, weapon, &self.content.data) {
            self.act(change)?;
        }
        Ok(())
    }

    fn apply(&mut self, item: Item) -> Result<(), Obstacle> {
        let held = self.after.hero.holdings().find(|(_, held)| held.stacks_with(item));
        let earlier = self.events.len();
        self.act(Command::Use(held.ok_or(Obstacle::Refused(Refusal::NoSuchItem))?.0))?;
        let made = self.events[earlier..].iter().find_map(|event| match *event {
            Event::Received(gift) if self.content.data[gift.def].is_potion() => Some(gift),
            _ => None,
        });
        if let Some(potion) = made {
            self.apply(potion)?;
        }
        Ok(())
    }

    /// Goes the cheapest way to a goal, and fights or opens what stands in it.
    fn walk(&mut self, is_goal: impl Fn(&Self, Pos) -> bool) -> Result<(), Obstacle> {
        let data = &self.content.data;
        let mut detours = 0;
        let is_done = |trip: &Self| is_goal(trip, trip.after.hero.pos);
        while !is_done(self) {
            let mut paths = CheapestPaths::along(&self.way, &self.after, data);
            let path = paths.path_to(|pos| is_goal(self, pos)).ok_or(Obstacle::NoWay)?;
            let expected = paths.costs;
            let planned_at = self.events.len();
            detours += 1;
            if detours > 2 * MOST_DETOURS {
                return Err(Obstacle::NoWay);
            }
            for next in path {
                let is_changed = || CellCosts::of(&self.after, data, &self.way).at(next) > expected.at(next);
                let is_followed = || !following::followers(&self.after, data).is_empty();
                // A rule may have moved the hero, or changed the map.
                let is_astray = self.after.hero.pos.distance(next) != 1
                    || self.events[planned_at..].iter().any(|it| matches!(it, Event::Changed { .. }));
                if is_done(self) || is_astray || detours <= MOST_DETOURS && is_followed() && is_changed() {
                    break;
                }
                if expected.at(next) > 0 {
                    self.tolls.push(next);
                }
                self.enter(next)?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, pos: Pos) -> Result<(), Obstacle> {
        let dir = self.after.hero.pos.towards(pos).ok_or(Obstacle::NoWay)?;
        if let Some(fixture) = self.after.level.fixtures.get(&pos).filter(|it| it.guards.is_none())
            && (fixture.uses_left != Some(1) || self.content.data[fixture.def].has_choice)
        {
            return Err(Obstacle::InTheWay(pos));
        }
        // A fight or a door comes first, and the step after it. A rule may put something new in its place.
        let from = self.after.hero.pos;
        for _ in 0..MOST_BUMPS {
            let is_step = self.after.level.is_free(pos);
            if self.after.level.has_boulder(pos, &self.content.data) {
                break;
            }
            self.act(Command::Move(dir))?;
            if is_step || self.after.hero.pos != from {
                self.path.push(pos);
                return Ok(());
            }
        }
        Err(Obstacle::InTheWay(pos))
    }

    /// After a kill or an opening, unless the steps would waste a potion or draw a follower.
    fn take_prizes(&mut self, target: Pos, before: &State) {
        let has_opened =
            before.level.fixtures.contains_key(&target) && !self.after.level.fixtures.contains_key(&target);
        self.take_spoils();
        if !has_opened && before.monster_at(target).is_none() {
            if self.after.hero.pos == target && !before.level.loose.at(target).is_empty() {
                self.take_lone_item();
            }
            return;
        }
        while let Some(path) = self.path_to_a_prize() {
            for pos in path {
                if self.enter(pos).is_err() {
                    return;
                }
            }
            self.take_spoils();
        }
    }

    fn path_to_a_prize(&self) -> Option<Vec<Pos>> {
        let (state, data) = (&self.after, &self.content.data);
        let wastes_a_buff =
            state.hero.buffs.iter().any(|buff| buff.turns_left.is_some_and(|left| left > NEARLY_SPENT));
        let is_on_a_plate = state.level.feels_weight(state.hero.pos, data);
        if wastes_a_buff || is_on_a_plate || !following::followers(state, data).is_empty() {
            return None;
        }
        route(state, data, Goal::Spoils, Avoid::Notice).filter(|path| path.len() <= PRIZE_STEPS)
    }

    fn take_spoils(&mut self) {
        while let Some(take) = spoils::next_to_take(&self.after, &self.content.data) {
            if self.act(take).is_err() {
                break;
            }
        }
    }

    fn act(&mut self, command: Command) -> Result<(), Obstacle> {
        let (state, content) = (&mut self.after, self.content);
        let hero = state.hero.clone();
        let places: Vec<Pos> = state.level.monsters.iter().map(|monster| monster.pos).collect();
        let mut events = Vec::new();
        if let Err(refusal) = belt::step_and_rearm(state, content, command, &mut events) {
            // The price of what is fatal is told like any other.
            if refusal == Refusal::Fatal
                && let Ok((dead, events)) = rehearse_turn(state, content, command)
            {
                self.forecast.record(&hero, &dead.hero, &events, &content.data);
                self.events.extend(events);
            }
            return Err(Obstacle::Refused(refusal));
        }
        self.forecast.record(&hero, &state.hero, &events, &content.data);
        self.monster = self.monster.and_then(|index| index_after(index, places, &events));
        self.commands.push(command);
        self.events.extend(events);
        Ok(())
    }
}
