//! Halls with pockets off them. They are too large for a plain search, and are where the order of deeds matters.

use super::dungeons::fill;
use engine::base::rng::Rng;

const DATA: &str = "rules.least_damage = <0|1>
rules.strength_per_depth = 0
monsters.a = { name = 'Ant', glyph = 'a', hp = <15..60>, strength = <4..10>, gold = <0|2> }
monsters.b = { name = 'Bat', glyph = 'b', hp = <15..60>, strength = <6..12>, gold = <0|2|4>, add = { armour = <0|0|6> } }
monsters.c = { name = 'Cat', glyph = 'c', hp = <8..40>, strength = <8..16>, add = { blows = <0|0|2>, cap = <0|10> } }
items.band = { name = 'Band', kind = 'equipment', slot = 'ring', glyph = 'o', on_equip = [{ add = { armour = <2..5> } }] }
items.loop = { name = 'Loop', kind = 'equipment', slot = 'ring', glyph = 'l', on_equip = [{ add = { damage = <3..9> } }] }
fixtures.trader = { name = 'Trader', glyph = 't', uses = <0..2>, costs = { item = 'gold', count = 4 }, gives = ['iron_key'] }
fixtures.font = { name = 'Font', glyph = 'f', costs = { item = <'gold', count = 2|'iron_key'> }, on_use = [{ heal = <25|'full'> }] }";

/// What bars the pockets and the hall, and what lies in the pockets.
const KITS: [(&str, &str); 5] =
    [("abcDD", "((!'\""), ("abcDt", "((*!f^"), ("abcD", "(ol!"), ("abcDE", "()!!'f"), ("aaD", "(!")];

/// Each pocket is a column: a prize, what bars it, the hall, and the same again below.
fn floor(rng: &mut Rng, columns: usize, (gates, prizes): (&str, &str), start: char, end: &str) -> String {
    let mut one_of = |glyphs: &str| *rng.pick(&Vec::from_iter(glyphs.chars())).unwrap();
    let mut rows = ["-".into(), "-".into(), start.to_string(), "-".into(), "-".into()];
    for _ in 0..columns {
        let cells = [one_of(prizes), one_of(gates), '.', one_of(gates), one_of(prizes)];
        for (nth, (row, cell)) in rows.iter_mut().zip(cells).enumerate() {
            row.extend([cell, if nth == 2 { '.' } else { '-' }]);
        }
    }
    rows[2] += end;
    rows.map(|row| format!("|{row}|\n")).concat()
}

/// The hero's HP, the mods and the levels.
pub fn draw(rng: &mut Rng) -> (usize, Vec<String>, Vec<String>) {
    let mut data = vec![fill(DATA, rng)];
    // Every monster must die, and each guards something that makes the others cheaper.
    if rng.below(4) == 0 {
        data.push("slots.ring.size = 8".into());
        let prizes = *rng.pick(&["'\"", "'o", "'l", "ol"]).unwrap();
        let level = floor(rng, 4, ("abc", prizes), '@', ">") + "[level]\nkills = 8\n";
        return (60 + rng.below(200), data, vec![level]);
    }
    if rng.below(4) == 0 {
        data.push("slots.ring.size = 1\nhero.items = ['band', 'loop']".into());
    }
    let kit = *rng.pick(&KITS).unwrap();
    let count = 1 + rng.below(3);
    let mut levels = Vec::new();
    for nth in 0..count {
        let start = if nth > 0 && rng.below(3) == 0 { '<' } else { '@' };
        let end = format!("{}>", fill("<.|a|ab|cb|bc|D|D|aD>", rng));
        let columns = 1 + rng.below(4 - count);
        levels.push(floor(rng, columns, kit, start, &end));
    }
    (30 + rng.below(60 * count), data, levels)
}
