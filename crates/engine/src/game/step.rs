//! The only way into the rules: one command changes the state, or is refused.

use super::actor::Who;
use super::command::Command;
use super::event::Event;
use super::refusal::Refusal;
use super::rules::movement::Entry;
use super::rules::{
    Cost, archery, brewing, fixtures, following, movement, shop, stages, time, transfer, using, wiring,
};
use super::state::{Outcome, Phase, State, Tally};
use crate::content::campaign::Content;
use crate::content::defs::effect::Origin;
use crate::content::registry::Registry;

/// Carries out a command and appends what happened to `events`, or refuses it and changes nothing.
pub fn step(
    state: &mut State,
    content: &Content,
    command: Command,
    events: &mut Vec<Event>,
) -> Result<(), Refusal> {
    let data = &content.data;
    if data.edition.commands_are_rehearsed && needs_rehearsal(state, data, command) {
        let (mut after, mut events) = (state.excerpt(state.hero.pos, data), Vec::new());
        let cost = carry_out(&mut after, content, command, &mut events)?;
        // Only a plate makes a monster's move dangerous.
        if after.level.circuit.is_some() {
            pass_time(&mut after, data, cost, &mut events);
        }
        if after.hero.hp == 0 {
            return Err(Refusal::Fatal);
        }
    }
    let earlier = events.len();
    let cost = carry_out(state, content, command, events).inspect_err(|_| events.truncate(earlier))?;
    pass_time(state, data, cost, events);
    for event in &events[earlier..] {
        count(&mut state.tally, event);
    }
    Ok(())
}

/// Whether a command could kill a hero who has not asked for that.
fn needs_rehearsal(state: &State, data: &Registry, command: Command) -> bool {
    let level = &state.level;
    let may_tip_a_plate = || {
        level.wiring(data).is_some_and(|wiring| wiring.may_harm && wiring.has_plates)
            && (level.feels_weight(state.hero.pos, data) || !following::followers_are_far(state, data))
    };
    match command {
        Command::Move(dir) => match movement::entry(level, state.hero.pos.step(dir), data) {
            Entry::Fight(_) | Entry::Fixture | Entry::Boulder | Entry::Eventful => true,
            Entry::Stairs | Entry::StairsBack => data.has_harmful_rules,
            Entry::Quiet => may_tip_a_plate(),
            Entry::Blocked => false,
        },
        Command::Wait => may_tip_a_plate(),
        Command::Attack(_)
        | Command::NextWeapon
        | Command::PreviousWeapon
        | Command::Leave
        | Command::GiveUp => false,
        _ => true,
    }
}

/// What a command would do before time passes: the hero and their surroundings afterwards, and the events.
pub fn rehearse(state: &State, content: &Content, command: Command) -> Result<(State, Vec<Event>), Refusal> {
    let mut copy = state.excerpt(state.hero.pos, &content.data);
    let mut events = Vec::new();
    carry_out(&mut copy, content, command, &mut events)?;
    Ok((copy, events))
}

/// The same to the end of its turn, in which buffs run out. A fatal move is made all the same.
pub fn rehearse_turn(
    state: &State,
    content: &Content,
    command: Command,
) -> Result<(State, Vec<Event>), Refusal> {
    let mut copy = state.excerpt(state.hero.pos, &content.data);
    let mut events = Vec::new();
    let cost = match (carry_out(&mut copy, content, command, &mut events), command) {
        (Err(Refusal::Fatal), Command::Move(dir)) => {
            return rehearse_turn(state, content, Command::Attack(dir));
        }
        (result, _) => result?,
    };
    pass_time(&mut copy, &content.data, cost, &mut events);
    Ok((copy, events))
}

fn carry_out(
    state: &mut State,
    content: &Content,
    command: Command,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    if state.is_over() {
        return Err(Refusal::GameOver);
    }
    if !belongs_to(state.phase, command) {
        return Err(Refusal::NotHere);
    }
    let data = &content.data;
    let earlier = events.len();
    let cost = match command {
        Command::Move(dir) => movement::walk(state, content, dir, false, events)?,
        Command::Attack(dir) => movement::walk(state, content, dir, true, events)?,
        Command::Choose(dir, offer) => {
            fixtures::use_fixture(state, data, state.hero.pos.step(dir), Some(offer), events)?
        }
        Command::Wait => Cost::Turn,
        Command::Drink => using::drink(state, data, events)?,
        Command::Use(holding) => using::use_item(state, data, holding, events)?,
        Command::Drop(holding) => using::drop_item(state, data, holding, events)?,
        Command::DropWeapon => using::drop_weapon(state, data, events)?,
        Command::NextWeapon => using::cycle(&mut state.hero, data, true, events)?,
        Command::PreviousWeapon => using::cycle(&mut state.hero, data, false, events)?,
        Command::Buy(offer) => shop::buy(state, data, offer, events)?,
        Command::Shoot(dir) => archery::shoot(state, data, dir, events)?,
        Command::Take(place, index) => transfer::take(state, data, place, index, events)?,
        Command::TakeAll(place) => transfer::take_all(state, data, place, events)?,
        Command::Store(stash, holding) => transfer::store(state, data, stash, holding, events)?,
        Command::Brew(mix) => brewing::brew(state, content, mix, events)?,
        Command::Leave => stages::leave(state, content, events),
        Command::GiveUp => {
            state.outcome = Outcome::Quit;
            events.push(Event::GaveUp);
            Cost::Free
        }
    };
    wiring::react(state, data, events, earlier);
    if state.hero.hp == 0 {
        state.outcome = Outcome::Died(report_death(events, earlier));
    }
    Ok(cost)
}

fn pass_time(state: &mut State, data: &Registry, cost: Cost, events: &mut Vec<Event>) {
    let earlier = events.len();
    time::pass(state, data, cost, events);
    if state.hero.hp == 0 && !state.is_over() {
        state.outcome = Outcome::Died(report_death(events, earlier));
    }
}

/// Returns what took the hero's last HP, and adds the event of the death unless a fight already has.
fn report_death(events: &mut Vec<Event>, earlier: usize) -> Origin {
    let mut killer = Origin::Hero;
    for event in events[earlier..].iter().rev() {
        match *event {
            Event::Died { by, .. } => return by,
            Event::Hurt { who: Who::Hero, by, .. } | Event::Struck { to: Who::Hero, by, .. } => {
                killer = by;
                break;
            }
            _ => {}
        }
    }
    events.push(Event::Died { by: killer, hp: 0 });
    killer
}

fn belongs_to(phase: Phase, command: Command) -> bool {
    match command {
        Command::GiveUp => true,
        Command::Brew(_) => phase == Phase::Mixing,
        Command::Leave => phase != Phase::Dungeon,
        Command::Move(_)
        | Command::Attack(_)
        | Command::Wait
        | Command::Drink
        | Command::Use(_)
        | Command::NextWeapon
        | Command::PreviousWeapon => phase != Phase::Mixing,
        _ => phase == Phase::Dungeon,
    }
}

fn count(tally: &mut Tally, event: &Event) {
    match *event {
        Event::FightStarted { .. } => tally.fights += 1,
        Event::Killed { .. } => tally.kills += 1,
        Event::Used(_) => tally.potions_drunk += 1,
        Event::WeaponBroke(_) => tally.weapons_broken += 1,
        _ => {}
    }
    match event.harm() {
        Some((Who::Hero, damage, _)) => tally.damage_taken += u64::from(damage),
        Some((_, damage, _)) => tally.damage_dealt += u64::from(damage),
        None => {}
    }
}
