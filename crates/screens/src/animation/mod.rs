//! What moves on the screen by itself. Any key ends it, and none of it affects the rules.

pub mod attack;
mod clock;
pub mod effect;

use super::env::Env;
use super::settings::Setting;
use attack::{AttackAnimation, Beat};
use clock::Clock;
use effect::Effect;
use engine::base::position::Pos;
use engine::content::defs::lexicon::{ItemId, RecipeId};
use engine::content::defs::look::Hue;
use engine::game::state::{Phase, State};
use std::time::Duration;

const LIFE_FRAME: Duration = Duration::from_millis(250);
const LIFE_SPAN: Duration = Duration::from_secs(5);
const MOST_EFFECTS: usize = 24;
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
    effects: Vec<(Effect, Clock)>,
    last_input: Duration,
    /// How many frames the life on the map, its idle animation, had run for at the last key.
    life_frames: u32,
}

impl Animations {
    /// Life on the map goes on from where it was, so that a step redraws none of it.
    pub fn interrupt(&mut self, now: Duration) {
        let life = Clock { since: self.last_input, frame: LIFE_FRAME };
        let life_frames =
            if now < self.last_input + LIFE_SPAN { self.life_frames + life.frame_at(now) } else { 0 };
        *self = Self { last_input: now, life_frames, ..Self::default() };
    }

    pub fn leave_the_map(&mut self) {
        self.trail.clear();
        self.effects.clear();
    }

    /// They begin when the fight has played out.
    pub fn add_effects(&mut self, effects: impl Iterator<Item = Effect>, env: &Env) {
        if env.beat().is_zero() {
            return;
        }
        let since = match &self.attack {
            Some((attack, clock)) => attack.end(*clock).max(env.now),
            None => env.now,
        };
        let clock = Clock { since, frame: env.beat() * 2 / 3 };
        let room = MOST_EFFECTS - self.effects.len();
        self.effects.extend(effects.take(room).map(|effect| (effect, clock)));
    }

    fn running(&self, now: Duration) -> impl Iterator<Item = (Effect, Clock)> {
        let is_running = move |(effect, clock): &(Effect, Clock)| {
            now >= clock.since && clock.frame_at(now) < effect.frames()
        };
        self.effects.iter().copied().filter(is_running)
    }

    /// Each with its frame.
    pub fn effects(&self, now: Duration) -> impl Iterator<Item = (Effect, u32)> {
        self.running(now).map(move |(effect, clock)| (effect, clock.frame_at(now)))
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

    /// The same, counted from when it last woke; `None` until it has moved.
    pub fn life_since_waking(&self, env: &Env) -> Option<u32> {
        self.life(env).map(|frame| self.life_frames + frame).filter(|&frames| frames > 0)
    }

    pub fn glow(&self, env: &Env) -> Option<Hue> {
        if self.life(env) == Some(0) { self.picked_up } else { None }
    }

    fn sparkle_clock(&self, env: &Env) -> Option<Clock> {
        let brew = self.brew?;
        let is_running = env.now < brew.at + SPARKLE && !env.beat().is_zero();
        is_running.then_some(Clock { since: brew.at, frame: SPARKLE_FRAME })
    }

    /// The frame of the cauldron's sparkle.
    pub fn sparkle(&self, env: &Env) -> Option<u32> {
        self.sparkle_clock(env).map(|clock| clock.frame_at(env.now))
    }

    /// When the picture next changes by itself.
    pub fn wake(&self, state: &State, env: &Env) -> Option<Duration> {
        if let Some((_, clock)) = &self.attack
            && self.attack(env.now).is_some()
        {
            return Some(clock.next_frame(env.now));
        }
        if let Some(clock) = self.sparkle_clock(env) {
            return Some(clock.next_frame(env.now));
        }
        let has_map = state.phase != Phase::Mixing && !state.is_over();
        if !has_map {
            return None;
        }
        let clocks = self.running(env.now).map(|(_, clock)| clock).chain(self.life_clock(env));
        clocks.map(|clock| clock.next_frame(env.now)).min()
    }
}
