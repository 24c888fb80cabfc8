//! HP in parts, so that a strained loss is exact.

use engine::game::actor::Actor;
use engine::game::strain::PARTS;

pub type Health = i32;
pub const ONE_HP: Health = PARTS as Health;

pub fn health(hero: &Actor) -> Health {
    hero.hp as Health * ONE_HP - hero.owed as Health
}

pub fn whole_hp(health: Health) -> u32 {
    (health.max(0) as u32).div_ceil(PARTS)
}
