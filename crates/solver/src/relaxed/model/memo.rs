//! What each action does to each body, simulated once and remembered.

use super::action::{Action, ActionId, ActionTable};
use super::bag::Good;
use super::game::Model;
use super::position::{Health, ONE_HP, Position};
use super::simulator::{Body, Simulated, SimulatedHero, Simulator, Transfer, health_of};
use crate::shortcuts::Shortcuts;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::content::registry::Registry;
use engine::content::toml::LARGEST;
use engine::game::actor::Actor;
use engine::game::refusal::Refusal;
use engine::game::score;
use engine::game::state::State;
use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

pub type BodyId = u32;

/// Roughly the bytes of a body, of each of its buffs, and of a transition with its key.
const BODY_BYTES: usize = 600;
const BUFF_BYTES: usize = 32;
const TRANSITION_BYTES: usize = 130;
/// A route on credit may need so many times the HP that there are.
const AMPLE: Health = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Query {
    pub body: BodyId,
    pub action: ActionId,
    pub weapon: Option<Good>,
    /// 0 unless a charm may act, so that a transition holds for one amount of HP alone.
    pub health: Health,
    /// 0 unless the action brings a level-up.
    pub xp: u32,
}

impl Query {
    pub fn plain(body: BodyId, action: ActionId) -> Self {
        Self { body, action, weapon: None, health: 0, xp: 0 }
    }

    /// A short key, which nearly every query has.
    #[inline]
    fn short_key(&self) -> Option<u64> {
        let is_plain = self.weapon.is_none() && self.health == 0 && self.xp == 0;
        is_plain.then_some(u64::from(self.body) << 32 | u64::from(self.action))
    }
}

/// With `need` or more HP the action adds `change` to them, up to `most`.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub body: BodyId,
    pub need: Health,
    pub change: Health,
    pub most: Health,
    pub xp_earned: u32,
    pub xp_change: i32,
    /// 0 if the bag stays as it is.
    pub transfer: u32,
}

/// What searches ask about a body, worked out once.
pub struct BodyFacts {
    /// The body without its timers' counts. Bodies that share one differ only in those.
    pub untimed: BodyId,
    pub timers: Vec<u32>,
    pub max_health: Health,
    pub score: u64,
}

pub struct ActionMemo {
    pub(super) simulator: Simulator,
    /// The least difference that two heroes' HP can have.
    pub grain: Health,
    pub(super) actions: ActionTable,
    bodies: IndexSet<Body, RandomState>,
    facts: Vec<BodyFacts>,
    transfers: IndexSet<Transfer, RandomState>,
    /// `None` is a refusal.
    plain_transitions: HashMap<u64, Option<Transition>>,
    other_transitions: HashMap<Query, Option<Transition>>,
    worths: HashMap<Good, u64>,
    /// From a cell of a floor.
    pub(super) distances: HashMap<(usize, Pos), Flood>,
    /// Roughly what it holds.
    pub bytes: usize,
}

impl ActionMemo {
    /// With the hero of `from`, as a position that is not yet anywhere.
    pub(super) fn new(model: Model, from: &State) -> Option<(Self, Position)> {
        let mut memo = Self {
            simulator: Simulator::new(from),
            grain: if from.strain.percent == 0 && from.hero.owed == 0 { ONE_HP } else { 1 },
            actions: model.graph.actions.clone(),
            bodies: IndexSet::default(),
            facts: Vec::new(),
            transfers: IndexSet::from_iter([Transfer::default()]),
            plain_transitions: HashMap::default(),
            other_transitions: HashMap::default(),
            worths: HashMap::default(),
            distances: HashMap::default(),
            bytes: 0,
        };
        let body = &Body { actor: from.hero.clone(), purchases: from.purchases };
        let subject =
            SimulatedHero { body, health: health_of(&from.hero), xp: from.hero.xp, weapon: None, strain: 0 };
        let Simulated { body, health, xp, transfer, .. } =
            memo.simulator.run(model, subject, &Action::Wait(0)).ok()?;
        let body = memo.intern_body(body, model.data);
        Some((memo, Position { health, xp, body, bag: transfer.gives, ..Position::default() }))
    }

    pub fn action(&self, action: ActionId) -> &Action {
        &self.actions[action as usize].0
    }

    pub fn actor(&self, body: BodyId) -> &Actor {
        &self.bodies[body as usize].actor
    }

    pub fn facts(&self, body: BodyId) -> &BodyFacts {
        &self.facts[body as usize]
    }

    #[inline]
    pub fn transfer(&self, transition: Transition) -> &Transfer {
        &self.transfers[transition.transfer as usize]
    }

    /// What one of a good adds to the score.
    pub fn worth(&self, good: Good, data: &Registry) -> u64 {
        if let Some(&worth) = self.worths.get(&good) {
            return worth;
        }
        let mut holder = Actor::default();
        if good.def == data.rules.gold {
            holder.gold = 1;
        } else if data[good.def].kind == ItemKind::Key {
            holder.keys.push(good.item(1));
        } else {
            holder.pack.push(good.item(1));
        }
        score::worth(&holder, data) - score::worth(&Actor::default(), data)
    }

    fn intern_body(&mut self, body: Body, data: &Registry) -> BodyId {
        if let Some(known) = self.bodies.get_index_of(&body) {
            return known as BodyId;
        }
        let timers: Vec<u32> = body.actor.buffs.iter().filter_map(|buff| buff.turns_left).collect();
        let mut untimed = self.bodies.len() as BodyId;
        if timers.iter().any(|&turns| turns > 0) {
            let mut stopped = body.clone();
            for turns in stopped.actor.buffs.iter_mut().filter_map(|buff| buff.turns_left.as_mut()) {
                *turns = 0;
            }
            untimed = self.intern_body(stopped, data);
        }
        let max_health = body.actor.max_hp(data) as Health * ONE_HP;
        self.facts.push(BodyFacts { untimed, timers, max_health, score: score::worth(&body.actor, data) });
        self.bytes += BODY_BYTES + BUFF_BYTES * body.actor.buffs.len();
        self.bodies.insert_full(body).0 as BodyId
    }

    /// The quick way to look up a plain query. `None` if it is refused, or has not been simulated yet.
    #[inline]
    pub(super) fn get_plain(&self, body: BodyId, action: ActionId) -> Option<Transition> {
        *self.plain_transitions.get(&Query::plain(body, action).short_key()?)?
    }

    /// `None` if it has not been simulated yet.
    pub(super) fn get(&self, query: &Query) -> Option<&Option<Transition>> {
        match query.short_key() {
            Some(key) => self.plain_transitions.get(&key),
            None => self.other_transitions.get(query),
        }
    }

    /// `None` if the rules refuse the action even at full HP or, where there are charms, at the query's.
    pub(super) fn learn(&mut self, model: Model, query: Query) -> Option<Transition> {
        let transition = self.measure(model, query).map(|(need, result, most)| {
            for &(good, _) in result.transfer.gives.all() {
                self.worths.insert(good, self.worth(good, model.data));
            }
            Transition {
                body: self.intern_body(result.body, model.data),
                need,
                change: result.health - need,
                most,
                xp_earned: result.xp_earned,
                xp_change: result.xp as i32 - query.xp as i32,
                transfer: self.transfers.insert_full(result.transfer).0 as u32,
            }
        });
        match query.short_key() {
            Some(key) => self.plain_transitions.insert(key, transition),
            None => self.other_transitions.insert(query, transition),
        };
        self.bytes += TRANSITION_BYTES;
        transition
    }

    /// The least HP that the action can be done with, what comes of those, and the most HP that it can leave.
    fn measure(&mut self, model: Model, query: Query) -> Option<(Health, Simulated, Health)> {
        let Query { body, action, weapon, health, xp } = query;
        let analysis = model.analysis;
        let grain = self.grain;
        // A hopeless fight lasts as long as the HP do, so a towering maximum is not tried.
        let ample = (analysis.most_hp.min(LARGEST.into()) as Health * AMPLE + 100) * ONE_HP;
        let full = self.facts(body).max_health.min(ample);
        let (action, strain) = &self.actions[action as usize];
        let body = &self.bodies[body as usize];
        let mut run = |health| {
            self.simulator.run(model, SimulatedHero { body, health, xp, weapon, strain: *strain }, action)
        };
        if !analysis.allows(Shortcuts::LINEAR_HP) {
            return Some((health, run(health).ok()?, Health::MAX));
        }
        // Just below full HP any healing shows. Without it, the action takes the same from any HP.
        let high = (full - ONE_HP).max(ONE_HP);
        match run(high) {
            Ok(result) if !result.was_healed && !analysis.max_hp_may_fall && high < full => {
                return Some((
                    high - result.health + grain,
                    Simulated { health: grain, ..result },
                    Health::MAX,
                ));
            }
            Err(Refusal::Fatal | Refusal::NoHarm) if full == ample => return None,
            _ => {}
        }
        let most = match run(full) {
            Ok(result) => result.health,
            Err(Refusal::NoEffect(_)) => full,
            Err(_) => return None,
        };
        // Bisects for the least HP, in grains. Most actions that heal need only one, so that is tried first.
        let mut fatal = 0;
        let mut enough = full / grain;
        let mut next = 1;
        while fatal + 1 < enough {
            match run(next * grain) {
                Ok(result) if next == fatal + 1 => return Some((next * grain, result, most)),
                Ok(_) | Err(Refusal::NoEffect(_)) => enough = next,
                Err(_) => fatal = next,
            }
            next = fatal.midpoint(enough);
        }
        Some((enough * grain, run(enough * grain).ok()?, most))
    }
}
