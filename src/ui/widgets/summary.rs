//! A finished run, summed up.

use crate::content::defs::look::Hue;
use crate::game::state::Outcome;
use crate::ui::canvas::Canvas;
use crate::ui::show::View;
use crate::ui::theme::{faint, plain, strong};
use ratatui::layout::Rect;
use ratatui::text::Line;

pub const WIDTH: u16 = 80;

/// Draws the box and returns the room that is left inside it.
pub fn draw(canvas: &mut Canvas, area: Rect, view: View) -> Rect {
    let (state, content) = (view.state, view.content);
    let (hero, tally, data) = (&state.hero, state.tally, &content.data);
    let place = content.level(state.stage).map(|level| level.name.as_str()).filter(|name| !name.is_empty());
    let place = format!("level {}{}", state.depth, place.map(|name| format!(", {name}")).unwrap_or_default());
    let (title, hue, art, verdict) = match state.outcome {
        Outcome::Won => (
            "Victory",
            Hue::Gold,
            "*  o==[]==============>  *",
            "Congratulations! You have beaten the game!".into(),
        ),
        Outcome::Died(killer) => (
            "Game Over",
            Hue::Red,
            "o==[]======/  /======>",
            format!("You were killed by the {} on {place}.", data[killer].name),
        ),
        Outcome::Quit | Outcome::Playing => {
            ("Game Over", Hue::Grey, "o==[]==============>", format!("You gave up on {place}."))
        }
    };
    let inner = canvas.boxed(area, title, hue);
    canvas.centred(inner, 0, strong(art, hue));
    canvas.centred(inner, 1, strong(verdict, Hue::White));
    let honour = if state.titled { format!("{}, ", data.rules.title) } else { String::new() };
    canvas.centred(
        inner,
        2,
        vec![strong(honour, Hue::Yellow), faint(format!("{}, seed {}", content.name, state.seed))],
    );
    let figures = [
        [
            ("Turns", state.turn.to_string()),
            ("Kills", tally.kills.to_string()),
            ("Damage dealt", tally.damage_dealt.to_string()),
        ],
        [
            ("HP", format!("{}/{}", hero.hp, hero.max_hp(data))),
            ("Potions used", tally.potions_drunk.to_string()),
            ("Damage taken", tally.damage_taken.to_string()),
        ],
        [
            ("XP level", hero.xp_level.to_string()),
            ("Gold", hero.gold.to_string()),
            ("Weapons broken", tally.weapons_broken.to_string()),
        ],
    ];
    for (row, figures) in (4..).zip(figures) {
        let cells = figures.into_iter().zip([9, 17, 19]).flat_map(|((label, value), width)| {
            [faint(format!("{label:>width$} ")), plain(format!("{value:<7}"))]
        });
        canvas.centred(inner, row, cells.collect::<Line>());
    }
    crate::ui::canvas::skip_rows(inner, 8)
}
