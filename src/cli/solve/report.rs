//! What `solve` says about one seed.

use super::prose::{or_else, wrapped};
use super::route;
use super::study::Study;
use super::subject::title;
use engine::base::text::counted;
use engine::content::campaign::Content;
use solver::bots::{Bot, BotRun};
use solver::telling::blockers::Obstacle;
use solver::telling::needless::{self, GOOD, Needless};
use solver::telling::traps::{Harm, Trap, Traps};
use solver::telling::usage::Usage;
use solver::{Restrictions, Slack, Stuck, Verdict, stage_title, walkthrough};
use std::io::{Result, Write};

pub fn bot_name(bot: Bot) -> &'static str {
    match bot {
        Bot::Avoider => "Bot that avoids fights",
        Bot::Nearest => "Bot that takes the nearest",
        Bot::Careful => "Bot that plays carefully",
    }
}

pub fn write_verdict(content: &Content, study: &Study, out: &mut dyn Write) -> Result<()> {
    let detail = match &study.solution.verdict {
        Verdict::Winnable(win) => {
            let (turns, fights) = (counted(win.turns, "turn"), counted(win.fights, "fight"));
            format!(" in {turns} and {fights}, with {} HP at the lowest", win.lowest_hp)
        }
        Verdict::Unwinnable(proof) => format!(": {proof}"),
        Verdict::Unknown(stuck) => {
            let flag = if study.request.budget.is_timed() { "--time" } else { "--steps" };
            format!(". {}. The budget ran out; a larger {flag} may find a win", where_stuck(content, stuck))
        }
    };
    wrapped("", &format!("Seed {}: {}{detail}.", study.seed, study.solution.verdict.word()), out)?;
    match study.solution.fault {
        Some(fault) => wrapped("", &fault.to_string(), out),
        None => Ok(()),
    }
}

fn where_stuck(content: &Content, stuck: &Stuck) -> String {
    let obstacle = match (stuck.short_by, stuck.kills_left) {
        (Some(hp), _) => format!(", and its whole route is {hp} HP short of a win"),
        _ if content.level(stuck.stage).is_none() => String::new(),
        // Guards and doors may keep them shut.
        (_, 0) if content.data.edition.new_keys => {
            format!(" and {} alive", counted(stuck.monsters_left, "monster"))
        }
        (_, 0) => format!(" and {} alive, short of the open stairs", counted(stuck.monsters_left, "monster")),
        (_, kills) => format!(" and {} still to make", counted(kills, "kill")),
    };
    let (title, pos, hp) = (stage_title(content, stuck.stage), stuck.pos, stuck.hp);
    format!("The best attempt got stuck in {title}, at {pos} with {hp} HP{obstacle}")
}

pub fn write(content: &Content, study: &Study, traps: &Traps, out: &mut dyn Write) -> Result<()> {
    wrapped("", &title(content), out)?;
    write_verdict(content, study, out)?;
    write_restrictions(study.request.restrictions, out)?;
    match &study.solution.verdict {
        Verdict::Winnable(win) => {
            write_score(study, out)?;
            write_medals(content, study, out)?;
            if let Some(slack) = &study.solution.slack {
                write_slack(content, slack, out)?;
            }
            if content.about.descent.is_some()
                && let Some(usage) = study.usage(content)
            {
                write_spared(&usage, out)?;
            }
            if !study.is_tidy {
                wrapped("", "The route is too long to test all of it, so it may hold needless steps.", out)?;
            }
            route::write(&win.legs, out)?;
            writeln!(out)?;
            wrapped("Still carried at the end: ", &or_else(&win.carried, "nothing"), out)?;
            write_needless(
                content,
                &needless::find(content, &study.start(content), win, &study.solution.wins),
                out,
            )?;
            if traps.fault.is_none() {
                write_traps(study, traps, out)?;
            }
        }
        Verdict::Unknown(stuck) => write_attempt(content, study, stuck, out)?,
        Verdict::Unwinnable(_) => {}
    }
    write_blockers(content, study, out)?;
    writeln!(out)?;
    for &(bot, run) in &study.bots {
        writeln!(out, "{}: {}", bot_name(bot), fate(run))?;
    }
    Ok(())
}

fn write_restrictions(Restrictions { brewing, fighting }: Restrictions, out: &mut dyn Write) -> Result<()> {
    let text = match (brewing, fighting) {
        (true, true) => return Ok(()),
        (false, true) => "Only wins without brewing count here.",
        (true, false) => "Only wins without fighting count here, but the bots still fight.",
        (false, false) => "Only wins without brewing or fighting count here, but the bots still fight.",
    };
    wrapped("", text, out)
}

fn write_medals(content: &Content, study: &Study, out: &mut dyn Write) -> Result<()> {
    let Some((medals, score)) = content.about.medals_for(study.seed).zip(study.solution.score()) else {
        return Ok(());
    };
    let out_of_reach = study.medals_out_of_reach(content);
    let mut sentences = vec![format!("That earns {}.", medals.earned_by(score).name().to_lowercase())];
    for (medal, takes) in medals.thresholds().into_iter().filter(|&(_, takes)| takes > score) {
        let name = medal.name();
        sentences.push(if out_of_reach.contains(&(medal, takes)) {
            format!("{name} is out of reach: it takes {takes}.")
        } else {
            format!("{name} takes {takes}, which no win that was found reaches.")
        });
    }
    wrapped("", &sentences.join(" "), out)
}

fn write_blockers(content: &Content, study: &Study, out: &mut dyn Write) -> Result<()> {
    let blockers = study.blockers(content);
    let Some(first) = blockers.first() else { return Ok(()) };
    writeln!(out)?;
    if first.kind == Obstacle::Walls {
        writeln!(out, "What blocks level {}:", first.level)?;
    } else {
        writeln!(out, "What blocks the best attempt, on level {}:", first.level)?;
    }
    for blocker in &blockers {
        wrapped("  - ", &blocker.reason, out)?;
    }
    Ok(())
}

fn write_score(Study { solution, request, .. }: &Study, out: &mut dyn Write) -> Result<()> {
    let Some(score) = solution.score() else { return Ok(()) };
    let standing = match solution.bound {
        _ if solution.is_optimal() => "proven optimal.".into(),
        Some(bound) => format!("not proven optimal; no win can score above {bound}."),
        None => "not proven optimal; no bound is known.".into(),
    };
    let hint = if request.best || solution.is_optimal() { "" } else { " --best looks for more." };
    wrapped("", &format!("Score {score}, {standing}{hint}"), out)
}

fn write_slack(content: &Content, Slack { overall, levels }: &Slack, out: &mut dyn Write) -> Result<()> {
    let standing = if overall.is_proven {
        "It is proven that no more can be borne."
    } else {
        "That is a lower bound: a longer search may find more."
    };
    let meaning = "a win is still found when all harm to the hero is that much greater";
    wrapped("", &format!("Slack {}%: {meaning}. {standing}", overall.percent), out)?;
    if levels.len() > 1 {
        writeln!(out, "With more harm on only one level; the more slack, the softer the level:")?;
        for &(stage, margin) in levels {
            let note = if margin.is_proven { "" } else { " (a lower bound)" };
            wrapped(&format!("{:6}%  ", margin.percent), &(stage_title(content, stage) + note), out)?;
        }
    }
    Ok(())
}

fn write_spared(usage: &Usage, out: &mut dyn Write) -> Result<()> {
    let &Usage { killed, spared, doors_opened, doors_shut, .. } = usage;
    let (monsters, doors) = (counted(killed + spared, "monster"), counted(doors_opened + doors_shut, "door"));
    wrapped(
        "",
        &format!("The route spares {spared} of {monsters}, and leaves {doors_shut} of {doors} shut."),
        out,
    )
}

fn write_attempt(content: &Content, study: &Study, stuck: &Stuck, out: &mut dyn Write) -> Result<()> {
    let Some(attempt) = walkthrough(content, &study.start(content), &stuck.commands) else { return Ok(()) };
    route::write(&attempt.legs, out)?;
    let mut ending = vec![format!("The best attempt ends here, with {} HP.", attempt.end.hero.hp)];
    if let Some(hp) = stuck.short_by {
        ending.push(format!("With {hp} more HP its route would go on to a win."));
    }
    writeln!(out)?;
    wrapped("", &ending.join(" "), out)
}

fn write_needless(
    content: &Content,
    Needless { wins, levels }: &Needless,
    out: &mut dyn Write,
) -> Result<()> {
    let basis = match wins {
        1 => "this win alone".into(),
        _ => format!("the {wins} wins found with at least {GOOD}% of its score"),
    };
    writeln!(out)?;
    let nothing = if levels.is_empty() { " nothing" } else { "" };
    wrapped("", &format!("What no good route needs, going by {basis}:{nothing}"), out)?;
    for (stage, names) in levels {
        let depth = content.level(*stage).map_or(0, |level| level.depth);
        wrapped(&format!("  Level {depth}: "), &names.join(", "), out)?;
    }
    Ok(())
}

fn write_traps(study: &Study, traps: &Traps, out: &mut dyn Write) -> Result<()> {
    let tried = counted(traps.tried, "other choice");
    let mut heading = match traps.tried {
        0 if traps.is_partial => "Traps: too little of the budget could be spared to look for any.".into(),
        0 => "Traps: none; at no fight or fixture of the route is there another choice.".into(),
        _ if traps.found.is_empty() => format!("Traps: none among the {tried} tried."),
        _ => format!("Traps, among the {tried} tried:"),
    };
    if traps.is_partial && traps.found.is_empty() && !study.request.best && !study.request.slack {
        heading += " --best and --slack spare more.";
    }
    writeln!(out)?;
    wrapped("", &heading, out)?;
    for Trap { step, deed, harm } in &traps.found {
        let harm = match *harm {
            Harm::NoWinLeft => "Then no win is left".into(),
            Harm::NoWinFound => "Then no win was found, though one may exist".into(),
            Harm::Costs { points, is_exact: true } => format!("That costs {}", counted(points, "point")),
            Harm::Costs { points, .. } => format!("That costs at least {}", counted(points, "point")),
        };
        wrapped(&format!("  At step {step}: "), &format!("{deed}. {harm}."), out)?;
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
