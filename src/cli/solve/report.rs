//! What `solve` says about one seed.

use super::study::Study;
use crate::base::text::counted;
use crate::content::campaign::Content;
use crate::solver::bots::{Bot, BotRun};
use crate::solver::{Leg, Stuck, Verdict, stage_title};
use std::io::{Result, Write};

const WIDTH: usize = 80;
/// On a vast level the middle of the route is left out.
const LONGEST_ROUTE: usize = 80;

pub fn bot_name(bot: Bot) -> &'static str {
    match bot {
        Bot::Avoider => "Bot that avoids fights",
        Bot::Nearest => "Bot that takes the nearest",
    }
}

/// Wraps `text` after `lead`, with later lines indented to match.
fn wrapped(lead: &str, text: &str, out: &mut dyn Write) -> Result<()> {
    let indent = " ".repeat(lead.len().max(2));
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
    writeln!(out, "{}", textwrap::fill(text, options))
}

pub fn write_verdict(content: &Content, study: &Study, out: &mut dyn Write) -> Result<()> {
    let detail = match &study.solution.verdict {
        Verdict::Winnable(win) => {
            let (turns, fights) = (counted(win.turns, "turn"), counted(win.fights, "fight"));
            format!(" in {turns} and {fights}, with {} HP at the lowest", win.lowest_hp)
        }
        Verdict::Unwinnable(proof) => format!(": {proof}"),
        Verdict::Unknown(stuck) => format!(". {}", where_stuck(content, stuck)),
    };
    wrapped("", &format!("Seed {}: {}{detail}.", study.seed, study.solution.verdict.word()), out)
}

fn where_stuck(content: &Content, stuck: &Stuck) -> String {
    let obstacle = match stuck.kills_left {
        _ if content.level(stuck.stage).is_none() => String::new(),
        // Guards and doors may keep them shut.
        0 if content.data.edition.new_keys => {
            format!(" and {} alive", counted(stuck.monsters_left, "monster"))
        }
        0 => format!(" and {} alive, short of the open stairs", counted(stuck.monsters_left, "monster")),
        kills => format!(" and {} still to make", counted(kills, "kill")),
    };
    let ending = "The budget ran out; a larger --time may find a win";
    let (title, pos, hp) = (stage_title(content, stuck.stage), stuck.pos, stuck.hp);
    format!("The best attempt got stuck in {title}, at {pos} with {hp} HP{obstacle}. {ending}")
}

pub fn write(content: &Content, study: &Study, out: &mut dyn Write) -> Result<()> {
    wrapped("", &content.name, out)?;
    write_verdict(content, study, out)?;
    if let Verdict::Winnable(win) = &study.solution.verdict {
        win.legs.iter().try_for_each(|leg| write_leg(leg, out))?;
        writeln!(out)?;
        wrapped("Still carried at the end: ", &or_else(&win.carried, "nothing"), out)?;
    }
    writeln!(out)?;
    study.bots.iter().try_for_each(|&(bot, run)| writeln!(out, "{}: {}", bot_name(bot), fate(run)))
}

fn or_else(names: &[String], none: &str) -> String {
    if names.is_empty() { none.into() } else { names.join(", ") }
}

fn write_leg(leg: &Leg, out: &mut dyn Write) -> Result<()> {
    writeln!(out)?;
    let mut heading = format!("{}: {}", leg.title, counted(leg.turns, "turn"));
    if leg.is_level {
        heading += &format!(", {}, HP {} in and {} out", counted(leg.fights, "fight"), leg.hp_in, leg.hp_out);
    }
    wrapped("", &heading, out)?;
    let skipped = LONGEST_ROUTE / 2..leg.route.len().saturating_sub(LONGEST_ROUTE / 2);
    for (at, line) in leg.route.iter().enumerate() {
        if !skipped.contains(&at) {
            wrapped(&format!("{:4}. ", at + 1), line, out)?;
        } else if at == skipped.start {
            writeln!(out, "      ({} more)", skipped.len())?;
        }
    }
    if let Some((hp, foe)) = &leg.tightest {
        wrapped("  Tightest: ", &format!("{hp} HP after the {foe}"), out)?;
    }
    if leg.is_level {
        wrapped("  Spared:   ", &or_else(&leg.spared, "no monster"), out)?;
        wrapped("  Unused:   ", &or_else(&leg.unused, "nothing"), out)?;
    }
    Ok(())
}

fn fate(run: BotRun) -> String {
    match run {
        BotRun { won: true, .. } => "wins".into(),
        BotRun { unfinished: true, depth, .. } => format!("ran out of budget on level {depth}"),
        BotRun { depth, .. } => format!("loses on level {depth}"),
    }
}
