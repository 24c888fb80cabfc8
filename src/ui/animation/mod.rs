//! What moves on the screen by itself. Any key ends it, and none of it affects the rules.

pub mod attack;
mod clock;

use super::env::Env;
use super::settings::Setting;
use crate::base::position::Pos;
use crate::content::defs::lexicon::{ItemId, RecipeId};
use crate::content::defs::look::Hue;
use crate::game::state::{Phase, State};
use attack::{AttackAnimation, Beat};
use clock::Clock;
use std::time::Duration;

const LIFE_FRAME: Duration = Duration::from_millis(250);
const LIFE_SPAN: Duration = Duration::from_secs(5);
const SPARKLE: Duration = Duration::from_millis(1500);
const SPARKLE_FRAME: Duration = Duration::from_millis(100);

/// The last brew, which is celebrated until the next key.
#[derive(Clone, Copy, Debug)]
pub struct Brew {
    pub recipe: RecipeId,
    pub is_new: bool,
    pub bonus: Option<ItemId>,
    pub at: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Animations {
    attack: Option<(AttackAnimation, Clock)>,
    /// The hue of what was just picked up.
    pub picked_up: Option<Hue>,
    /// The cells that the last key walked through.
    pub trail: Vec<Pos>,
    pub brew: Option<Brew>,
    last_input: Duration,
}

impl Animations {
    pub fn starting_at(last_input: Duration) -> Self {
        Self { last_input, ..Self::default() }
    }

    pub fn play(&mut self, attack: AttackAnimation, env: &Env) {
        let clock = attack.clock(env);
        self.attack = Some((attack, clock));
    }

    pub fn attack(&self, now: Duration) -> Option<(&AttackAnimation, Beat)> {
        let (attack, clock) = self.attack.as_ref()?;
        Some((attack, attack.beat(clock.frame_at(now))?))
    }

    fn life_clock(&self, env: &Env) -> Option<Clock> {
        let is_on = env.settings.is_on(Setting::MapLife) && !env.beat().is_zero();
        (is_on && env.now < self.last_input + LIFE_SPAN)
            .then_some(Clock { since: self.last_input, frame: LIFE_FRAME })
    }

    /// The frame of the life on the map, counted from the last key; `None` while it rests or is turned off.
    pub fn life(&self, env: &Env) -> Option<u32> {
        self.life_clock(env).map(|clock| clock.frame_at(env.now))
    }

    pub fn glow(&self, env: &Env) -> Option<Hue> {
        self.picked_up.filter(|_| self.life(env) == Some(0))
    }

    fn sparkle_clock(&self, env: &Env) -> Option<Clock> {
        let brew = self.brew.filter(|brew| env.now < brew.at + SPARKLE && !env.beat().is_zero())?;
        Some(Clock { since: brew.at, frame: SPARKLE_FRAME })
    }

    /// The frame of the cauldron's sparkle.
    pub fn sparkle(&self, env: &Env) -> Option<u32> {
        self.sparkle_clock(env).map(|clock| clock.frame_at(env.now))
    }

    /// When the picture next changes by itself.
    pub fn wake(&self, state: &State, env: &Env) -> Option<Duration> {
        let attack = self.attack(env.now).and(self.attack.as_ref()).map(|&(_, clock)| clock);
        let life = self.life_clock(env).filter(|_| state.phase != Phase::Mixing && !state.is_over());
        attack.or(self.sparkle_clock(env)).or(life).map(|clock| clock.next_frame(env.now))
    }
}
