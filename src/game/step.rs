//! The one door into the rules.

use super::actor::Who;
use super::command::Command;
use super::event::Event;
use super::refusal::Refusal;
use super::rules::{Cost, archery, brewing, movement, shop, stages, time, transfer, using};
use super::state::{Outcome, Phase, State, Tally};
use crate::content::campaign::Content;

/// Carries out a command and appends what happened to `events`, or refuses it and changes nothing.
pub fn step(
    state: &mut State,
    content: &Content,
    command: Command,
    events: &mut Vec<Event>,
) -> Result<(), Refusal> {
    if state.is_over() {
        return Err(Refusal::GameOver);
    }
    if !belongs_to(state.phase, command) {
        return Err(Refusal::NotHere);
    }
    let (data, earlier) = (&content.data, events.len());
    let cost = match command {
        Command::Move(dir) => movement::walk(state, content, dir, events)?,
        Command::Attack(dir) => movement::attack(state, data, dir, events)?,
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
    time::pass(state, data, cost, events);
    events[earlier..].iter().for_each(|event| count(&mut state.tally, event));
    Ok(())
}

fn belongs_to(phase: Phase, command: Command) -> bool {
    match command {
        Command::GiveUp => true,
        Command::Brew(_) => phase == Phase::Mixing,
        Command::Leave => phase != Phase::Dungeon,
        Command::Move(_)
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
        Event::Blow { to: Who::Hero, damage, .. } | Event::Struck { to: Who::Hero, damage, .. } => {
            tally.damage_taken += u64::from(damage);
        }
        Event::Blow { damage, .. } | Event::Struck { damage, .. } | Event::Hit { damage, .. } => {
            tally.damage_dealt += u64::from(damage);
        }
        Event::Used(_) => tally.potions_drunk += 1,
        Event::WeaponBroke(_) => tally.weapons_broken += 1,
        _ => {}
    }
}
