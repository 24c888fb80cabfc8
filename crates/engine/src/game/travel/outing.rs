//! One decision as many commands: the walk to a thing, what is used and shot before it, the deed, and its prize.
//!
//! It is played through on a copy, so its price is exact, and its commands can then be given one by one.

use super::spoils::Taste;
use super::ways::{Burdens, Ways};
use super::{Goal, route};
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::game::actor::Tag;
use crate::game::belt;
use crate::game::command::Command;
use crate::game::event::Event;
use crate::game::item::Item;
use crate::game::refusal::Refusal;
use crate::game::rules::{archery, following};
use crate::game::state::State;
use crate::game::step::step;
use std::collections::BTreeSet;

/// So often the way is sought anew round followers. After that, whoever steps into it is fought.
const MOST_DETOURS: u32 = 8;

/// What lies free within so many steps of the deed is its prize.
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
pub struct Plan {
    /// A monster is fought, a fixture is used, and any other cell is walked onto. Beside a fixture that has several
    /// offers, the outing ends.
    pub target: Pos,
    pub preparations: Vec<Preparation>,
}

impl Plan {
    pub fn to(target: Pos) -> Self {
        Self { target, preparations: Vec::new() }
    }
}

/// Why an outing cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hitch {
    NoWay,
    NoLineOfFire,
    /// A fixture that one use does not clear away.
    InTheWay(Pos),
    Refused(Refusal),
}

pub struct Outing<'a> {
    content: &'a Content,
    pub after: State,
    pub commands: Vec<Command>,
    pub events: Vec<Event>,
    /// The cells that the hero walks onto.
    pub path: Vec<Pos>,
    /// With one, all the rest tells only of the part before it.
    pub hitch: Option<Hitch>,
    /// The index of the monster that it is for, while that lives.
    quarry: Option<usize>,
}

impl<'a> Outing<'a> {
    pub fn of(plan: &Plan, state: &State, content: &'a Content) -> Self {
        let (commands, events, path) = Default::default();
        let quarry = state.monster_at(plan.target);
        let mut outing = Self { content, after: state.clone(), commands, events, path, hitch: None, quarry };
        outing.hitch = match quarry {
            Some(_) => outing.hunt(&plan.preparations),
            None => outing.visit(plan.target),
        }
        .map(|()| outing.take_prizes(plan.target, state))
        .err();
        outing
    }

    fn visit(&mut self, target: Pos) -> Result<(), Hitch> {
        let fixture = self.after.level.fixtures.get(&target);
        let asks = fixture.is_some_and(|it| it.guards.is_none() && self.content.data[it.def].has_choice);
        if fixture.is_none() && !self.after.tile(target).is_stairs() {
            return self.walk(|_, pos| pos == target);
        }
        let dir = self.approach(|_| Some(target))?.ok_or(Hitch::NoWay)?;
        if asks { Ok(()) } else { self.act(Command::Move(dir)) }
    }

    fn hunt(&mut self, preparations: &[Preparation]) -> Result<(), Hitch> {
        for (done, &preparation) in preparations.iter().enumerate() {
            let aim = match preparations[done..].contains(&Preparation::Shoot) {
                true => self.take_aim()?,
                false => self.approach(Self::quarry_pos)?,
            };
            match (preparation, aim) {
                _ if self.quarry.is_none() => break,
                (Preparation::Use(item, weapon), _) => {
                    let for_the_fight = self.after.hero.wielded;
                    self.wield(weapon)?;
                    self.apply(item)?;
                    self.wield(for_the_fight)?;
                }
                (Preparation::Shoot, Some(dir)) => self.act(Command::Shoot(dir))?,
                (Preparation::Shoot, None) => return Err(Hitch::NoLineOfFire),
            }
        }
        self.approach(Self::quarry_pos)?.map_or(Ok(()), |dir| self.act(Command::Move(dir)))
    }

    fn quarry_pos(&self) -> Option<Pos> {
        Some(self.after.level.monsters.get(self.quarry?)?.pos)
    }

    /// Walks up to something that may move or die meanwhile, and returns its direction.
    fn approach(&mut self, target: impl Fn(&Self) -> Option<Pos>) -> Result<Option<Dir>, Hitch> {
        self.walk(|outing, pos| target(outing).is_none_or(|target| target.distance(pos) == 1))?;
        Ok(target(self).and_then(|target| self.after.hero.pos.towards(target)))
    }

    /// Walks to a cell from which an arrow hits the quarry, and returns the arrow's direction.
    fn take_aim(&mut self) -> Result<Option<Dir>, Hitch> {
        let data = &self.content.data;
        let line = |outing: &Self, from: Pos| {
            let quarry = outing.quarry_pos().filter(|it| it.x == from.x || it.y == from.y)?;
            let dir = Dir::ALL.into_iter().min_by_key(|&dir| from.step(dir).distance(quarry))?;
            let hit =
                archery::flight(&outing.after.level, from, dir, archery::range(&outing.after.hero, data)?);
            hit.is_ok_and(|(end, _)| end == quarry).then_some(dir)
        };
        // Without a bow, a preparation before the shot may yet bring one.
        if self.after.hero.bow(data).is_some() {
            let is_post = |outing: &Self, pos| line(outing, pos).is_some();
            self.walk(|outing, pos| outing.quarry.is_none() || is_post(outing, pos)).map_err(|hitch| {
                match hitch {
                    Hitch::NoWay => Hitch::NoLineOfFire,
                    other => other,
                }
            })?;
        }
        Ok(line(self, self.after.hero.pos))
    }

    fn wield(&mut self, weapon: Option<Tag>) -> Result<(), Hitch> {
        belt::wield(&self.after.hero, weapon, &self.content.data).into_iter().try_for_each(|it| self.act(it))
    }

    fn apply(&mut self, item: Item) -> Result<(), Hitch> {
        let held = self.after.hero.holdings().find(|(_, held)| held.stacks_with(item));
        let earlier = self.events.len();
        self.act(Command::Use(held.ok_or(Hitch::Refused(Refusal::NoSuchItem))?.0))?;
        let made = self.events[earlier..].iter().find_map(|event| match *event {
            Event::Received(gift) if self.content.data[gift.def].is_potion() => Some(gift),
            _ => None,
        });
        made.map_or(Ok(()), |potion| self.apply(potion))
    }

    /// Goes the cheapest way to a goal, and fights or opens what stands in it.
    fn walk(&mut self, is_goal: impl Fn(&Self, Pos) -> bool) -> Result<(), Hitch> {
        let (data, mut detours) = (&self.content.data, 0);
        let is_done = |outing: &Self| is_goal(outing, outing.after.hero.pos);
        while !is_done(self) {
            let mut ways = Ways::of(&self.after, data);
            let path = ways.path_to(|pos| is_goal(self, pos)).ok_or(Hitch::NoWay)?;
            let expected = ways.burdens;
            detours += 1;
            if detours > 2 * MOST_DETOURS {
                return Err(Hitch::NoWay);
            }
            for next in path {
                let is_changed = || Burdens::of(&self.after, data).at(next) > expected.at(next);
                let is_followed = || !following::followers(&self.after, data).is_empty();
                if is_done(self) || detours <= MOST_DETOURS && is_followed() && is_changed() {
                    break;
                }
                self.enter(next)?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, pos: Pos) -> Result<(), Hitch> {
        let dir = self.after.hero.pos.towards(pos).ok_or(Hitch::NoWay)?;
        if let Some(fixture) = self.after.level.fixtures.get(&pos).filter(|it| it.guards.is_none())
            && (fixture.uses_left != Some(1) || self.content.data[fixture.def].has_choice)
        {
            return Err(Hitch::InTheWay(pos));
        }
        while self.after.hero.pos != pos {
            self.act(Command::Move(dir))?;
        }
        self.path.push(pos);
        Ok(())
    }

    /// After a kill or an opening, unless the steps would waste a potion or draw a follower.
    fn take_prizes(&mut self, target: Pos, before: &State) {
        let data = &self.content.data;
        let has_opened =
            before.level.fixtures.contains_key(&target) && !self.after.level.fixtures.contains_key(&target);
        let has_gained_ground = has_opened || before.monster_at(target).is_some();
        self.take_spoils();
        while has_gained_ground
            && self
                .after
                .hero
                .buffs
                .iter()
                .all(|buff| buff.turns_left.is_none_or(|left| left <= NEARLY_SPENT))
            && following::followers(&self.after, data).is_empty()
            && let Some(path) = route(&self.after, data, Goal::Spoils, Taste::Choosy, true)
            && path.len() <= PRIZE_STEPS
            && path.into_iter().all(|pos| self.enter(pos).is_ok())
        {
            self.take_spoils();
        }
    }

    fn take_spoils(&mut self) {
        while let Some(take) = Taste::Choosy.next_to_take(&self.after, &self.content.data) {
            if self.act(take).is_err() {
                break;
            }
        }
    }

    fn act(&mut self, command: Command) -> Result<(), Hitch> {
        let (state, earlier, content) = (&mut self.after, self.events.len(), self.content);
        let before_quarry: Vec<Pos> =
            state.level.monsters.iter().take(self.quarry.map_or(0, |at| at + 1)).map(|it| it.pos).collect();
        let hero = state.hero.clone();
        let done = step(state, content, command, &mut self.events);
        if let (Err(Refusal::Fatal), Command::Move(dir)) = (done, command) {
            // The price of a fatal deed is told like any other.
            _ = step(state, content, Command::Attack(dir), &mut self.events);
        }
        done.map_err(Hitch::Refused)?;
        self.commands.push(command);
        let killed = |event: &Event| if let Event::Killed { pos, .. } = *event { Some(pos) } else { None };
        let dead: BTreeSet<Pos> = self.events[earlier..].iter().filter_map(killed).collect();
        self.quarry = (before_quarry.last().filter(|pos| !dead.contains(pos)))
            .map(|_| before_quarry.iter().filter(|pos| !dead.contains(pos)).count() - 1);
        for change in belt::rearm(&hero, &state.hero, &self.events[earlier..], &content.data) {
            _ = step(state, content, change, &mut self.events);
        }
        Ok(())
    }
}
