//! Plain monsters that stand still, the gems that make them cheaper, and what a fight with one costs.

use engine::base::rng::{Rng, Span};

pub const RULES: &str = "[rules]\nstrength_per_depth = 0\n";

pub fn roll(rng: &mut Rng, low: u32, high: u32) -> u32 {
    rng.within(Span { low, high })
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Foe {
    pub hp: u32,
    pub strength: u32,
    pub armour: u32,
    pub gold: u32,
}

/// The glyph of the nth kind of monster.
pub fn glyph(nth: usize) -> char {
    char::from(b'a' + nth as u8)
}

impl Foe {
    /// The HP that it takes from a hero with this damage and armour.
    pub fn cost(self, damage: u32, armour: u32) -> u32 {
        let blows = self.hp.div_ceil(damage.saturating_sub(self.armour).max(1));
        (blows - 1) * self.strength.saturating_sub(armour).max(1)
    }

    pub fn text(self, nth: usize) -> String {
        let (Self { hp, strength, armour, gold }, glyph) = (self, glyph(nth));
        let armour = if armour > 0 { format!("add = {{ armour = {armour} }}\n") } else { String::new() };
        format!(
            "[monsters.guard_{glyph}]\nname = 'Guard {glyph}'\nglyph = '{glyph}'\nhp = {hp}\n\
             strength = {strength}\ngold = {gold}\nfollow = 0\n{armour}"
        )
    }
}

pub fn foes_text(foes: &[Foe]) -> String {
    foes.iter().enumerate().map(|(nth, foe)| foe.text(nth)).collect()
}

/// An item that does `effect` once: a boon, or in edition 1 a consumable.
pub fn prize_text(edition: u32, id: &str, glyph: char, effect: &str) -> String {
    let kind =
        if edition == 1 { "kind = 'consumable'\nstack = 99\non_use" } else { "kind = 'boon'\non_pickup" };
    format!("[items.{id}]\nname = '{id}'\nglyph = '{glyph}'\n{kind} = [{{ {effect} }}]\n")
}

pub const GARNET: char = 'p';
pub const OPAL: char = 'q';

/// A garnet adds `worth` to strength, and an opal to armour.
pub fn gems_text(edition: u32, worth: u32) -> String {
    prize_text(edition, "garnet", GARNET, &format!("add = {{ strength = {worth} }}"))
        + &prize_text(edition, "opal", OPAL, &format!("add = {{ armour = {worth} }}"))
}
