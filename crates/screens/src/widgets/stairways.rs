//! What the hero took down each stairway, beside what a winning line took.

use super::table::{Column, table};
use crate::style::{faint, plain, strong, tint};
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::content::defs::score::Measure;
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::state::{Outcome, State};
use engine::game::step::step;
use ratatui::text::Line;
use std::collections::BTreeMap;

const COLUMNS: [(&str, Measure); 9] = [
    ("HP", Measure::Hp),
    ("max", Measure::MaxHp),
    ("strength", Measure::Strength),
    ("armour", Measure::Armour),
    ("XP level", Measure::XpLevel),
    ("attacks", Measure::Attacks),
    ("potions", Measure::Potions),
    ("keys", Measure::Keys),
    ("gold", Measure::Gold),
];

/// The game as it stood at the last step of each level that a line got past, by depth.
pub type Stairways = BTreeMap<u32, State>;

pub fn of(content: &Content, start: &State, line: &[Command]) -> Stairways {
    let mut state = start.clone();
    let mut all = Stairways::new();
    for &command in line {
        let (stage, depth) = (state.stage, state.depth);
        let _ = step(&mut state, content, command, &mut Vec::new());
        if content.level(stage).is_some() && (state.stage > stage || state.outcome == Outcome::Won) {
            all.insert(depth, state.clone());
        }
    }
    all
}

/// Two rows for each level. Where the player had less than the solver, the figure stands out.
pub fn rows(yours: &Stairways, solvers: &Stairways, width: u16, data: &Registry) -> Vec<Line<'static>> {
    let mut names = vec![faint("Taken down from").into()];
    let mut cells = vec![Vec::new(); COLUMNS.len()];
    for (depth, theirs) in solvers {
        names.push(strong(format!("Level {depth}  "), Hue::White) + plain("you"));
        names.push(tint(format!("{:>15}", "solver"), Hue::Cyan).into());
        for (column, (_, measure)) in cells.iter_mut().zip(COLUMNS) {
            let par = theirs.measure(measure, data);
            column.push(match yours.get(depth).map(|state| state.measure(measure, data)) {
                Some(amount) if amount < par => strong(format!("▾{amount}"), Hue::Orange),
                Some(amount) => plain(amount.to_string()),
                None => faint("-"),
            });
            column.push(tint(par.to_string(), Hue::Cyan));
        }
    }
    let column = |((heading, _), cells)| Column::new(faint(heading), 0, cells);
    table(names, COLUMNS.into_iter().zip(cells).map(column).collect(), width)
}
