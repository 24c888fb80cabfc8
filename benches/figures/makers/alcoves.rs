//! A level in which every monster must die, each in an alcove off one passage.

use super::case::map_text;
use super::fights::glyph;

/// `goods` lie in the hero's way. The nth monster stands `places[n]` cells further on, on alternate sides.
pub fn level(goods: &str, places: &[usize]) -> String {
    let first = goods.len() + 2;
    let width = first + places.iter().max().unwrap() + 3;
    let mut rows = vec![vec!['-'; width]; 5];
    rows[2] = format!("-@{goods:.<0$}>-", width - 4).chars().collect();
    for (nth, place) in places.iter().enumerate() {
        rows[1 + nth % 2 * 2][first + place] = glyph(nth);
    }
    format!("{}\n[level]\nkills = {}\n", map_text(&rows), places.len())
}
