//! Plays waypoints from a position that they were not made for. It keeps to their steps while it is on them, walks
//! straight to the next deed when it is not, and leaves out what can no longer be done.

use super::waypoint::{Intent, Spot, Waypoint, hand_after, trace};
use crate::play::{Play, Spring};
use engine::base::position::Pos;
use engine::content::defs::lexicon::MonsterId;
use engine::content::level::Tile;
use engine::game::actor::{Actor, Holding, Tag, Worn};
use engine::game::belt;
use engine::game::command::{Command, Place};
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::refusal::Refusal;
use engine::game::rules::{following, transfer};
use engine::game::state::{Phase, State};
use engine::game::step::step;
use std::mem::discriminant;

/// How often a walk is planned anew when followers get in its way.
const MOST_PLANS: usize = 4;

/// What a line asks of a player. A deed less is worth any number of steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    deeds: usize,
    steps: usize,
}

impl Effort {
    pub fn of(waypoints: &[Waypoint]) -> Self {
        let mut effort = Self::default();
        for waypoint in waypoints {
            effort.add(waypoint.intent);
        }
        effort
    }

    fn add(&mut self, intent: Intent) {
        match intent {
            Intent::Step(_) | Intent::Enter(_) | Intent::Cross { .. } => self.steps += 1,
            // Foraging ends by this or by the clock.
            Intent::Other { command: Command::Leave, .. } => {}
            _ => self.deeds += 1,
        }
    }
}

/// `line` was made for the position `made_for`. This is what it comes to from the start of `play`, with more healing
/// wherever a deed would be fatal. It ends where that does not help.
pub fn transposed(made_for: &State, line: &[Command], play: Play) -> Vec<Command> {
    let search = play.search;
    let waypoints = trace(search.content, made_for, play.state.hero.wielded, line);
    search.meter.charge(line.len());
    let mut done = Retracer::new(play);
    let ends_deed =
        |it: &Waypoint| !matches!(it.intent, Intent::Step(_) | Intent::Wield(_) | Intent::Other { .. });
    for deed in waypoints.split_inclusive(ends_deed) {
        let mut deed = deed.to_vec();
        loop {
            let mut trial = done.branch();
            if deed.iter().all(|&waypoint| trial.follow(waypoint)) && !search.meter.is_spent() {
                done.commands.append(&mut trial.commands);
                done = Retracer { commands: done.commands, ..trial };
                break;
            }
            if !done.heal() {
                return done.commands;
            }
            // A potion that was drunk beside a monster must not run out on the way back from a spring.
            for waypoint in &mut deed {
                if let Intent::Other { is_portable, .. } = &mut waypoint.intent {
                    *is_portable = false;
                }
            }
        }
    }
    done.commands
}

pub struct Retracer<'a> {
    /// Only its state is kept up.
    pub play: Play<'a>,
    /// The weapon that the next command is given with.
    pub hand: Option<Tag>,
    pub commands: Vec<Command>,
    pub effort: Effort,
    events: Vec<Event>,
}

impl<'a> Retracer<'a> {
    pub fn new(play: Play<'a>) -> Self {
        let hand = play.state.hero.wielded;
        Self { play, hand, commands: Vec::new(), effort: Effort::default(), events: Vec::new() }
    }

    /// One that begins where this one is.
    pub fn branch(&self) -> Self {
        Self { hand: self.hand, ..Self::new(self.play.clone()) }
    }

    /// False if there is no use in going on.
    pub fn follow(&mut self, Waypoint { spot, intent }: Waypoint) -> bool {
        let state = &self.play.state;
        if spot.stage != state.stage {
            return true;
        }
        if spot.is_mixing && matches!(state.phase, Phase::Forage { .. }) {
            _ = self.give(Command::Leave);
        }
        let here = Spot::of(&self.play.state);
        if here.is_mixing != spot.is_mixing {
            return true;
        }
        let done = match intent {
            Intent::Step(pos) if here == spot => self.step_to(pos),
            Intent::Step(_) => Ok(()),
            Intent::Enter(pos) => self.walk(|at| at == pos),
            Intent::Cross { from, dir } => self.walk(|at| at == from).and_then(|()| {
                self.play.state.free_step_to(from.step(dir)).ok_or(Refusal::Wall)?;
                self.deed(Command::Move(dir), intent)
            }),
            Intent::Wield(weapon) => self.wield(weapon),
            Intent::Fight(kind, pos) => self.fight(kind, pos),
            Intent::Fixture(pos, _) if self.play.state.tile(pos) != Tile::Fixture => Ok(()),
            Intent::Fixture(pos, offer) => self.bump(pos, offer, intent),
            Intent::Stairs(pos) => return self.bump(pos, None, intent).is_ok(),
            Intent::Other { command, item, stash, is_portable } => {
                let arrived = if is_portable { Ok(()) } else { self.walk(|at| at == spot.pos) };
                arrived.and_then(|()| self.deed(self.adapted(command, item, stash)?, intent))
            }
        };
        !matches!(done, Err(Refusal::Fatal | Refusal::NotInBasket))
    }

    /// By one sip or one cure.
    fn heal(&mut self) -> bool {
        let mut healed = self.play.search.start(&self.play.state);
        let hp = healed.state.hero.hp;
        healed.heal_to(hp + 1, Spring::find(&healed.state, healed.data()));
        if healed.state.hero.hp <= hp {
            return false;
        }
        self.commands.extend(healed.commands());
        self.play.state = healed.state;
        true
    }

    fn give(&mut self, command: Command) -> Result<(), Refusal> {
        let search = self.play.search;
        if self.hand != self.play.state.hero.wielded {
            for change in belt::turn_to(&self.play.state.hero, self.hand, self.play.data()) {
                if step(&mut self.play.state, search.content, change, &mut self.events).is_ok() {
                    self.commands.push(change);
                }
            }
        }
        let held = self.play.state.hero.wielded;
        self.events.clear();
        let done = step(&mut self.play.state, search.content, command, &mut self.events);
        search.meter.charge(1 + self.play.bulk() / 8192 + self.events.len() / 4);
        done?;
        self.commands.push(command);
        self.hand = hand_after(search.content, held, &self.play.state, &self.events);
        Ok(())
    }

    fn deed(&mut self, command: Command, intent: Intent) -> Result<(), Refusal> {
        self.give(command)?;
        self.effort.add(intent);
        Ok(())
    }

    /// It never fights or opens anything.
    fn step_to(&mut self, pos: Pos) -> Result<(), Refusal> {
        let state = &self.play.state;
        let command = match state.free_step_to(pos) {
            _ if pos == state.hero.pos => Command::Wait,
            Some(dir) if state.tile(pos).is_ground() => Command::Move(dir),
            _ => return Err(Refusal::Wall),
        };
        self.deed(command, Intent::Step(pos))
    }

    /// To the nearest goal, by the way that costs the least.
    fn path(&self, is_goal: impl Fn(Pos) -> bool) -> Result<Vec<Pos>, Refusal> {
        let play = &self.play;
        let state = &play.state;
        let is_free = |pos: Pos| state.tile(pos).is_ground() && state.monster_at(pos).is_none();
        if let Some(pos) = state.hero.pos.neighbours().into_iter().find(|&pos| is_goal(pos) && is_free(pos)) {
            return Ok(vec![pos]);
        }
        play.path_to(|pos| pos != state.hero.pos && is_goal(pos)).ok_or(Refusal::OutOfReach)
    }

    fn walk(&mut self, is_goal: impl Fn(Pos) -> bool) -> Result<(), Refusal> {
        for _ in 0..MOST_PLANS {
            if is_goal(self.play.state.hero.pos) {
                break;
            }
            match self.path(&is_goal)?.into_iter().try_for_each(|pos| self.step_to(pos)) {
                Ok(()) | Err(Refusal::Wall) => {}
                refused => return refused,
            }
        }
        if is_goal(self.play.state.hero.pos) { Ok(()) } else { Err(Refusal::OutOfReach) }
    }

    fn bump(&mut self, pos: Pos, offer: Option<usize>, intent: Intent) -> Result<(), Refusal> {
        self.walk(|at| at.distance(pos) == 1)?;
        let dir = self.play.state.hero.pos.towards(pos).ok_or(Refusal::OutOfReach)?;
        self.deed(offer.map_or(Command::Move(dir), |offer| Command::Choose(dir, offer)), intent)
    }

    /// The monster at `pos`, or else the nearest of its kind that may have moved.
    fn fight(&mut self, kind: MonsterId, pos: Pos) -> Result<(), Refusal> {
        let state = &self.play.state;
        let may_be_it = |monster: &Actor| {
            monster.kind() == kind
                && (monster.pos == pos || following::reach(&state.hero, monster, self.play.data()) > 0)
        };
        let alike = state.level.monsters.iter().enumerate().filter(|(_, monster)| may_be_it(monster));
        let (index, _) = alike.min_by_key(|(_, it)| it.pos.distance(pos)).ok_or(Refusal::NoMonster)?;
        let foe_at = |it: &Self| it.play.state.level.monsters.get(index).map_or(pos, |monster| monster.pos);
        let is_beside = |it: &Self| it.play.state.hero.pos.distance(foe_at(it)) == 1;
        for _ in 0..MOST_PLANS {
            let foe = foe_at(self);
            if is_beside(self) {
                return self.bump(foe, None, Intent::Fight(kind, foe));
            }
            for next in self.path(|at| at.distance(foe) == 1)? {
                if is_beside(self) || self.step_to(next).is_err() {
                    break;
                }
            }
        }
        Err(Refusal::OutOfReach)
    }

    fn wield(&mut self, wanted: Option<Worn>) -> Result<(), Refusal> {
        let mut weapon = None;
        if let Some(Worn { tag, item, .. }) = wanted {
            let alike = self.play.state.hero.belt(self.play.data()).filter(|it| it.item.def == item.def);
            let closest = alike.min_by_key(|it| (unlikeness(it.item, item), it.tag != tag));
            weapon = Some(closest.ok_or(Refusal::NoWeapon)?.tag);
        }
        if weapon != self.hand {
            self.hand = weapon;
            self.effort.add(Intent::Wield(wanted));
        }
        Ok(())
    }

    /// The command with the indices that its item and its stash have now.
    fn adapted(&self, command: Command, item: Option<Item>, stash: Option<Pos>) -> Result<Command, Refusal> {
        let state = &self.play.state;
        let distance = |other: Item| item.filter(|it| it.def == other.def).map(|it| unlikeness(other, it));
        let holding = |was: Holding| {
            let alike = state.hero.holdings().filter_map(|(holding, held)| {
                Some((distance(held)?, discriminant(&holding) != discriminant(&was), holding != was, holding))
            });
            let closest =
                alike.min_by_key(|&(distance, in_other_bag, moved, _)| (in_other_bag, distance, moved));
            closest.map(|(.., holding)| holding).ok_or(Refusal::NoSuchItem)
        };
        let stash_index = |was: usize| {
            let there =
                (0..state.level.stashes.len()).filter(|&at| Some(state.level.stashes[at].pos) == stash);
            there.min_by_key(|&at| at != was).ok_or(Refusal::NoSuchItem)
        };
        let place = |was: Place| match was {
            Place::Floor => Ok(Place::Floor),
            Place::Stash(index) => stash_index(index).map(Place::Stash),
        };
        Ok(match command {
            Command::Use(was) => Command::Use(holding(was)?),
            Command::Drop(was) => Command::Drop(holding(was)?),
            Command::Store(chest, was) => Command::Store(stash_index(chest)?, holding(was)?),
            Command::TakeAll(was) => Command::TakeAll(place(was)?),
            Command::Take(was, index) => {
                let items = transfer::items_in(state, place(was)?)?.into_iter().enumerate();
                let closest = items.filter_map(|(at, item)| Some((distance(item)?, at != index, at))).min();
                Command::Take(place(was)?, closest.ok_or(Refusal::NoSuchItem)?.2)
            }
            command => command,
        })
    }
}

/// Of two items of one kind. Wear tells them apart the least.
fn unlikeness(one: Item, other: Item) -> [bool; 3] {
    [one.tier != other.tier, one.damage != other.damage, one.attacks != other.attacks]
}
