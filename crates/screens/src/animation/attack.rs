//! A fight or an arrow's flight, played out over the state that it began in.

use super::clock::Clock;
use crate::env::Env;
use engine::base::position::{Dir, Pos};
use engine::game::actor::{Actor, Who};
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::state::State;
use std::time::Duration;

/// A longer fight plays faster, so that none drags.
const MOST_BEATS_AT_FULL_LENGTH: u32 = 14;

/// One frame.
#[derive(Clone, Copy, Debug)]
pub struct Beat {
    /// How many messages have been told by then.
    pub told: usize,
    pub hero_hp: u32,
    pub foe_hp: u32,
    pub struck: Option<Who>,
    pub arrow: Option<(Pos, Dir)>,
}

#[derive(Clone, Debug)]
pub struct AttackAnimation {
    pub before: State,
    pub foe: Option<Actor>,
    beats: Vec<Beat>,
    /// The figures after the events that have been added.
    latest: Beat,
}

impl AttackAnimation {
    /// An empty one, if `command` is played out. `state` is the one before it.
    pub fn of(command: Command, state: &State, env: &Env) -> Option<Self> {
        let is_played = match command {
            Command::Move(dir) | Command::Attack(dir) => state.monster_at(state.hero.pos.step(dir)).is_some(),
            Command::Shoot(_) => true,
            _ => false,
        };
        if !is_played || env.beat().is_zero() {
            return None;
        }
        let latest = Beat { told: 0, hero_hp: state.hero.hp, foe_hp: 0, struck: None, arrow: None };
        Some(Self { before: state.clone(), foe: None, beats: Vec::new(), latest })
    }

    /// `told` counts the messages up to and including the event's own.
    pub fn add(&mut self, event: &Event, told: usize) {
        let beat = &mut self.latest;
        beat.told = told;
        match *event {
            Event::FightStarted { pos, hp, .. } => {
                self.foe = self.before.monster_at(pos).map(|at| self.before.level.monsters[at].clone());
                beat.foe_hp = hp;
            }
            Event::Blow { to: who, hp, .. }
            | Event::Struck { to: who, hp, .. }
            | Event::Hurt { who, hp, .. }
            | Event::Healed { who, hp, .. } => {
                if who == Who::Hero {
                    beat.hero_hp = hp;
                } else {
                    beat.foe_hp = hp;
                }
                self.beats.push(Beat { struck: Some(who), ..*beat });
            }
            Event::Shot { from, to, .. } => {
                let dir =
                    Dir::ALL.into_iter().min_by_key(|&dir| from.step(dir).distance(to)).unwrap_or(Dir::Up);
                let mut pos = from;
                for _ in 0..from.distance(to) {
                    pos = pos.step(dir);
                    self.beats.push(Beat { arrow: Some((pos, dir)), ..*beat });
                }
            }
            _ => {}
        }
    }

    /// The clock to play it by, from now.
    pub(super) fn clock(&self, env: &Env) -> Clock {
        let pace = if self.foe.is_some() { env.beat() } else { env.beat() / 2 };
        let count = (self.beats.len() as u32).max(1);
        Clock { since: env.now, frame: pace * count.min(MOST_BEATS_AT_FULL_LENGTH) / count }
    }

    pub(super) fn end(&self, clock: Clock) -> Duration {
        clock.since + clock.frame * self.beats.len() as u32
    }

    pub(super) fn beat(&self, frame: u32) -> Option<Beat> {
        self.beats.get(frame as usize).copied()
    }
}
