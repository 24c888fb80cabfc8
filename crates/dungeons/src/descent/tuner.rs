//! Tunes drafts until one is tight enough for its rank, and proves it by playing it.

use super::draft::{Draft, Materials, Tuning};
use super::order::{Mods, Order};
use super::squeeze::Squeeze;
use super::tables::{Rank, TABLES};
use engine::base::diagnostic::Diagnostic;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::game::actor::Holding;
use engine::game::command::Command;
use engine::game::state::{Outcome, State};
use engine::game::step::step;
use engine::game::strain::Strain;
use solver::machine::Machine;

const MOST_DRAFTS: u32 = 24;

pub struct Proven {
    pub bundle: Bundle,
    pub win: Vec<Command>,
}

pub fn generate(order: &Order, mods: &Mods, machine: &dyn Machine) -> Result<Proven, Vec<Diagnostic>> {
    let materials = Materials::open(order, mods)?;
    for number in 0..MOST_DRAFTS {
        if let Some(draft) = Draft::draw(&materials, number)
            && let Some(proven) = tune(&draft, order.seed, &TABLES.ranks[order.rank as usize], machine)?
        {
            return Ok(proven);
        }
    }
    let message = format!("none of {MOST_DRAFTS} drafts could be won; make the mod's vaults or data kinder");
    Err(vec![Diagnostic::about_file("Descent", &message)])
}

fn start(content: &Content, seed: u64, percent: u32) -> State {
    State::new(content, seed, &mut Vec::new()).strained(Strain { percent, stage: None })
}

fn tune(
    draft: &Draft,
    seed: u64,
    rank: &Rank,
    machine: &dyn Machine,
) -> Result<Option<Proven>, Vec<Diagnostic>> {
    let content = Content::load(&draft.bundle(&Tuning::usual()))?;
    let squeeze = Squeeze { content, start: &|content| start(content, seed, rank.slack), rank, machine };
    let Some((route, mut tuning)) = squeeze.run() else { return Ok(None) };
    for (sips, spare) in tuning.sips.iter_mut().zip(&rank.spare_sips) {
        *sips += spare;
    }
    let bundle = draft.bundle(&tuning);
    let win = without_strain(&Content::load(&bundle)?, seed, rank.slack, &route);
    Ok(win.map(|win| Proven { bundle, win }))
}

/// A route that wins under strain as it is played without, if it wins then too. A hero who is less hurt may have no
/// use for a cure, and waits instead.
fn without_strain(content: &Content, seed: u64, strain: u32, route: &[Command]) -> Option<Vec<Command>> {
    let mut strained = start(content, seed, strain);
    let mut state = start(content, seed, 0);
    let events = &mut Vec::new();
    let mut win = Vec::new();
    for &command in route {
        let mut own = command;
        if let Command::Use(holding) = command {
            own = Command::Use(same_item(&strained, holding, &state)?);
        }
        step(&mut strained, content, command, events).ok()?;
        if step(&mut state, content, own, events).is_err() {
            own = Command::Wait;
            step(&mut state, content, own, events).ok()?;
        }
        win.push(own);
    }
    (state.outcome == Outcome::Won).then_some(win)
}

/// Where the hero of `other` keeps what the hero of `state` has at `holding`: in the same place, if possible.
fn same_item(state: &State, holding: Holding, other: &State) -> Option<Holding> {
    let item = state.hero.held(holding)?;
    if other.hero.held(holding).is_some_and(|held| held.stacks_with(item)) {
        return Some(holding);
    }
    other.hero.holdings().find(|(_, held)| held.stacks_with(item)).map(|(holding, _)| holding)
}
