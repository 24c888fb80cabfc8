//! The prizes of a level in rows, with as much of each as there is room for.

use super::prizes::{Prize, Thing};
use super::text::{first_that_fits, fitted, joined, width_of};
use crate::style::{faint, plain, strong, tint, wash};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use ratatui::text::{Line, Span};

/// From these widths on, a row has the effects, the rest of the price, and the names of the guards.
const FOR_EFFECTS: u16 = 30;
const FOR_THE_REST: u16 = 54;
const FOR_NAMES: u16 = 84;
/// Columns for the guards where there is the least room, as glyphs, and as names.
const MOST_FOR_GUARDS: [u16; 3] = [3, 6, 22];
const MOST_FOR_THE_REST: u16 = 22;

/// Exactly so wide.
fn cell(text: impl Into<Line<'static>>, width: u16) -> Line<'static> {
    let line = if width == 0 { Line::default() } else { fitted(text, width) };
    let blanks = " ".repeat(width.saturating_sub(width_of(&line)).into());
    line + plain(blanks)
}

fn guards(guards: &[Thing], width: u16) -> Line<'static> {
    let most = MOST_FOR_GUARDS[usize::from(width >= FOR_EFFECTS) + usize::from(width >= FOR_NAMES)];
    let names = joined(guards.iter().map(|it| tint(it.name.clone(), it.hue).into()), ", ");
    let glyphs: Line = guards.iter().map(|it| strong(it.glyph.to_string(), it.hue)).collect();
    fitted(if width >= FOR_NAMES && width_of(&names) <= most { names } else { glyphs }, most)
}

fn name(prize: &Prize, room: u16, width: u16) -> Line<'static> {
    let whole = &prize.thing.name;
    let uses = tint(prize.uses.map(|uses| format!(" ×{uses}")).unwrap_or_default(), Hue::Cyan);
    if width >= FOR_EFFECTS {
        return plain(whole.clone()) + uses + faint(format!(" {}", prize.effect));
    }
    // "Spring" for the Mossy Spring, but "Damage" for the Damage Potion.
    let word = whole.split(' ').rfind(|&word| word != "Potion").unwrap_or(whole);
    first_that_fits([whole.as_str(), word].map(|name| plain(name.to_owned()) + uses.clone()), room)
}

/// A row without abbreviations: "Ruby: strength +2. On the way: Zombie, Cracked Wall."
pub fn in_words(prize: &Prize) -> String {
    let mut words = prize.thing.name.clone();
    if !prize.effect.is_empty() {
        words += &format!(": {}", prize.effect);
    }
    if !prize.guards.is_empty() {
        let names: Vec<&str> = prize.guards.iter().map(|it| it.name.as_str()).collect();
        words += &format!(". On the way: {}", names.join(", "));
    }
    words + "."
}

/// The headings, and then a row for each prize. The one at `chosen` is marked.
pub fn rows(
    prizes: &[Prize],
    labels: &[(String, Pos)],
    chosen: Option<Pos>,
    width: u16,
) -> Vec<Line<'static>> {
    let widest = |part: &dyn Fn(&Prize) -> Line<'static>| {
        prizes.iter().map(|it| width_of(&part(it))).max().unwrap_or(0)
    };
    // In the least room each row takes only what it needs.
    let is_tight = width < FOR_EFFECTS;
    let for_guards = if is_tight { 0 } else { widest(&|it| guards(&it.guards, width)).max(5) };
    let for_hp = if is_tight { 2 } else { widest(&|it| it.hp.clone().into()).max(2) };
    let most_for_the_rest = if width < FOR_THE_REST { 0 } else { MOST_FOR_THE_REST.min(width / 5) };
    let for_the_rest = (widest(&|it| it.besides.clone().into()).max(3) + 1).min(most_for_the_rest);
    let end = |guards: Line<'static>, hp: Span<'static>, rest: Span<'static>| {
        let mut end = Line::default();
        if guards.width() > 0 {
            end.push_span(" ");
            end.extend(cell(guards.clone(), for_guards.max(width_of(&guards))));
        }
        end.push_span(" ".repeat(1 + usize::from(for_hp).saturating_sub(hp.width())));
        end.push_span(hp);
        end.extend(cell(plain(" ") + rest, for_the_rest));
        end
    };
    let row = |start: &dyn Fn(u16) -> Line<'static>, end: Line<'static>| {
        let room = width.saturating_sub(width_of(&end));
        let mut row = cell(start(room), room);
        row.extend(end);
        row
    };
    let title = |_| faint(if is_tight { "Prize" } else { "Worth having" }).into();
    let mut rows = vec![row(&title, end(faint("guard").into(), faint("HP"), faint("and")))];
    for prize in prizes {
        let is_chosen = chosen == Some(prize.pos);
        let label = labels.iter().find(|&&(_, pos)| pos == prize.pos).map_or("", |(label, _)| label);
        let start = |room: u16| {
            let mut start = Line::default();
            if !labels.is_empty() {
                start.push_span(strong(format!("{label:<2}"), Hue::Yellow));
                start.push_span(strong(if is_chosen { "►" } else { " " }, Hue::White));
            }
            start.push_span(strong(format!("{} ", prize.thing.glyph), prize.thing.hue));
            start.extend(name(prize, room.saturating_sub(width_of(&start)), width));
            start
        };
        let row = row(&start, end(guards(&prize.guards, width), prize.hp.clone(), prize.besides.clone()));
        rows.push(if is_chosen { row.patch_style(wash(Hue::Cyan)) } else { row });
    }
    rows
}
