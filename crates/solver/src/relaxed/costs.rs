//! What each act costs each body, tried once and remembered.

use super::act::Act;
use super::bag::{Bag, Good};
use super::health::{Health, ONE_HP, health};
use super::survey::Survey;
use super::trial::{Body, Trial, Tried};
use crate::budget::Meter;
use crate::shortcuts::Shortcuts;
use engine::content::registry::Registry;
use engine::content::toml::LARGEST;
use engine::game::refusal::Refusal;
use engine::game::score;
use engine::game::state::State;
use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

pub type BodyId = u32;
pub type ActId = u32;

/// Acts by number, each with the strain of its place.
#[derive(Clone, Default)]
pub struct Acts(IndexSet<(Act, u32), RandomState>);

impl Acts {
    pub fn number(&mut self, act: Act, strain: u32) -> ActId {
        self.0.insert_full((act, strain)).0 as ActId
    }

    pub fn get(&self, act: ActId) -> &Act {
        &self.0[act as usize].0
    }
}

/// With `need` or more HP the act adds `change` to them, up to `most`.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub body: BodyId,
    pub need: Health,
    pub change: Health,
    pub most: Health,
    pub takes: Bag,
    pub gives: Bag,
    /// Gold that is lost if the hero has it.
    pub stolen: u32,
}

/// What searches ask about a body, worked out once.
pub struct Build {
    /// The body without its timers' counts. Bodies that share one differ only in those.
    pub frame: BodyId,
    pub timers: Vec<u32>,
    pub full: Health,
    pub score: u64,
}

/// Roughly the bytes of a body and of an outcome.
const BULK: (usize, usize) = (700, 220);
/// A route on credit may need so many times the HP that there are.
const AMPLE: Health = 3;

pub struct Costs<'a> {
    pub data: &'a Registry,
    pub survey: &'a Survey,
    pub meter: &'a Meter,
    pub memo: &'a mut Memo,
}

pub struct Memo {
    trial: Trial,
    /// The least difference that two heroes' HP can have.
    grain: Health,
    pub acts: Acts,
    bodies: IndexSet<Body, RandomState>,
    builds: Vec<Build>,
    /// Where a charm may act, an outcome holds for one amount of HP alone.
    known: HashMap<(BodyId, ActId, Option<Good>, Health), Option<u32>>,
    outcomes: Vec<Outcome>,
}

impl Memo {
    pub fn new(trial: Trial, acts: Acts, from: &State) -> Self {
        let grain = if from.strain.percent == 0 && from.hero.owed == 0 { ONE_HP } else { 1 };
        let (bodies, builds, known, outcomes) = Default::default();
        Self { trial, grain, acts, bodies, builds, known, outcomes }
    }
}

impl Costs<'_> {
    /// The hero of `from`, taken apart.
    pub fn hero(&mut self, from: &State) -> Option<(BodyId, Health, Bag)> {
        let whole = Body { actor: from.hero.clone(), purchases: from.purchases };
        let Tried { body, health, gives, .. } = self
            .memo
            .trial
            .run((self.data, self.survey), &whole, health(&from.hero), (&Act::Wait(0), 0, None))
            .ok()?;
        Some((self.number(body), health, gives))
    }

    pub fn body(&self, body: BodyId) -> &Body {
        &self.memo.bodies[body as usize]
    }

    pub fn build(&self, body: BodyId) -> &Build {
        &self.memo.builds[body as usize]
    }

    pub fn grain(&self) -> Health {
        self.memo.grain
    }

    pub fn bulk(&self) -> usize {
        self.memo.bodies.len() * BULK.0 + self.memo.known.len() * BULK.1
    }

    fn number(&mut self, body: Body) -> BodyId {
        if let Some(known) = self.memo.bodies.get_index_of(&body) {
            return known as BodyId;
        }
        let timers: Vec<u32> = body.actor.buffs.iter().filter_map(|buff| buff.turns_left).collect();
        let frame = timers.iter().any(|&turns| turns > 0).then(|| {
            let mut frame = body.clone();
            for turns in frame.actor.buffs.iter_mut().filter_map(|buff| buff.turns_left.as_mut()) {
                *turns = 0;
            }
            self.number(frame)
        });
        let (full, score) =
            (body.actor.max_hp(self.data) as Health * ONE_HP, score::worth(&body.actor, self.data));
        let number = self.memo.bodies.insert_full(body).0 as BodyId;
        self.memo.builds.push(Build { frame: frame.unwrap_or(number), timers, full, score });
        number
    }

    /// `None` if the rules refuse the act even at full HP or, where there are charms, at `health`.
    #[inline]
    pub fn outcome(
        &mut self,
        body: BodyId,
        health: Health,
        act: ActId,
        weapon: Option<Good>,
    ) -> Option<&Outcome> {
        let key = (body, act, weapon, if self.survey.allows(Shortcuts::LINEAR_HP) { 0 } else { health });
        let found = match self.memo.known.get(&key) {
            Some(&found) => found,
            None => self.learn(key),
        };
        found.map(|at| &self.memo.outcomes[at as usize])
    }

    #[cold]
    fn learn(
        &mut self,
        key @ (body, act, weapon, health): (BodyId, ActId, Option<Good>, Health),
    ) -> Option<u32> {
        let found = self.measure(body, health, act, weapon).map(|(need, result, most)| {
            let Tried { body, health, takes, gives, stolen, .. } = result;
            let body = self.number(body);
            self.memo.outcomes.push(Outcome {
                body,
                need,
                change: health - need,
                most,
                takes,
                gives,
                stolen,
            });
            self.memo.outcomes.len() as u32 - 1
        });
        self.memo.known.insert(key, found);
        found
    }

    /// The least HP that the act can be done with, what comes of those, and the most HP that it can leave.
    fn measure(
        &mut self,
        body: BodyId,
        health: Health,
        act: ActId,
        weapon: Option<Good>,
    ) -> Option<(Health, Tried, Health)> {
        // A hopeless fight lasts as long as the HP do, so a towering maximum is not tried.
        let ample = (self.survey.most_hp.min(LARGEST.into()) as Health * AMPLE + 100) * ONE_HP;
        let (full, grain, (act, strain)) =
            (self.build(body).full.min(ample), self.memo.grain, &self.memo.acts.0[act as usize]);
        let mut run = |health| {
            let result = self.memo.trial.run(
                (self.data, self.survey),
                &self.memo.bodies[body as usize],
                health,
                (act, *strain, weapon),
            );
            self.meter.charge(
                4 + self.memo.trial.events.len() / 3 + self.memo.bodies[body as usize].actor.buffs.len() / 2,
            );
            result
        };
        if !self.survey.allows(Shortcuts::LINEAR_HP) {
            return run(health).ok().map(|result| (health, result, Health::MAX));
        }
        // Just below full HP any healing shows. Without it, the act takes the same from any HP.
        let high = (full - ONE_HP).max(ONE_HP);
        if let Ok(result) = run(high).map(|result| Some(result).filter(|result| !result.was_healed))
            && let Some(result) = result.filter(|_| !self.survey.max_hp_may_fall && high < full)
        {
            let need = high - result.health + grain;
            return Some((need, Tried { health: grain, ..result }, Health::MAX));
        }
        let most = match run(full) {
            Ok(result) => result.health,
            Err(Refusal::NoEffect(_)) => full,
            Err(_) => return None,
        };
        let (mut fatal, mut enough, mut next) = (0, full / grain, 1);
        while fatal + 1 < enough {
            match run(next * grain) {
                Ok(_) | Err(Refusal::NoEffect(_)) => enough = next,
                Err(_) => fatal = next,
            }
            next = fatal.midpoint(enough);
        }
        run(enough * grain).ok().map(|result| (enough * grain, result, most))
    }
}
