//! A route as a walkthrough.

use super::prose::{or_else, wrapped};
use engine::base::text::counted;
use engine::base::text::noun;
use solver::Leg;
use std::io::{Result, Write};

/// On a vast level the middle of the route is left out.
const LONGEST_LEG: usize = 1000;

/// The steps are numbered through all the legs.
pub fn write(legs: &[Leg], out: &mut dyn Write) -> Result<()> {
    let mut before = 0;
    for leg in legs {
        write_leg(leg, before, out)?;
        before += leg.route.len();
    }
    Ok(())
}

fn write_leg(leg: &Leg, before: usize, out: &mut dyn Write) -> Result<()> {
    writeln!(out)?;
    let again = if leg.is_return { ", again" } else { "" };
    let mut heading = format!("{}{again}: {}", leg.title, counted(leg.turns, "turn"));
    if leg.is_level {
        heading += &format!(", {}, HP {} in and {} out", counted(leg.fights, "fight"), leg.hp_in, leg.hp_out);
    }
    wrapped("", &heading, out)?;
    let skipped = LONGEST_LEG / 2..leg.route.len().saturating_sub(LONGEST_LEG / 2);
    for (at, line) in leg.route.iter().enumerate() {
        if !skipped.contains(&at) {
            wrapped(&format!("{:4}. ", before + at + 1), line, out)?;
        } else if at == skipped.start {
            writeln!(out, "      ({} more)", skipped.len())?;
        }
    }
    if let Some((hp, foe)) = &leg.tightest {
        wrapped("  Tightest: ", &format!("{hp} HP after the {}", noun(foe)), out)?;
    }
    if let Some(remains) = &leg.remains {
        wrapped("  Spared:   ", &or_else(&remains.spared, "no monster"), out)?;
        wrapped("  Unused:   ", &or_else(&remains.unused, "nothing"), out)?;
    }
    Ok(())
}
