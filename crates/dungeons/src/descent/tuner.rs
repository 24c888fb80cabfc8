//! Fills a draft's springs with as little as the scout needs, and proves the result by playing it.

use super::draft::{Draft, Kit};
use super::order::{Mods, Order};
use super::squeeze::{Route, driest_route};
use super::tables::{Rank, TABLES};
use engine::base::diagnostic::Diagnostic;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::ladder::ranks;
use engine::game::command::Command;
use engine::game::state::{Outcome, State};
use engine::game::step::step;
use engine::game::strain::Strain;
use solver::machine::Machine;

/// Later drafts need only the least slack of their rank.
const STRICT_DRAFTS: u32 = 3;
const MOST_DRAFTS: u32 = 24;

pub struct Proven {
    pub bundle: Bundle,
    pub win: Vec<Command>,
}

pub fn generate(order: &Order, mods: &Mods, machine: &dyn Machine) -> Result<Proven, Vec<Diagnostic>> {
    let kit = Kit::open(order, mods)?;
    let rank = &ranks()[order.rank as usize];
    for number in 0..MOST_DRAFTS {
        let Some(draft) = Draft::draw(&kit, number) else { continue };
        let strain = if number < STRICT_DRAFTS { rank.slack.1 } else { rank.slack.0 };
        if let Some(proven) = tune(&draft, order.seed, rank, strain, machine)? {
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
    strain: u32,
    machine: &dyn Machine,
) -> Result<Option<Proven>, Vec<Diagnostic>> {
    let brimming =
        Content::load(&draft.bundle(&Vec::from_iter(TABLES.depths.iter().map(|depth| depth.sips.1))))?;
    let Some(Route { commands: route, mut sips, .. }) =
        driest_route(&brimming, &start(&brimming, seed, strain), rank, machine)
    else {
        return Ok(None);
    };
    sips.iter_mut().zip(&rank.spare_sips).for_each(|(sips, spare)| *sips += spare);
    let bundle = draft.bundle(&sips);
    Ok(eased(&Content::load(&bundle)?, seed, strain, &route).map(|win| Proven { bundle, win }))
}

/// A route that wins under strain as it is played without, if it wins then too. A hero who is less hurt may have no
/// use for a cure, and waits instead.
fn eased(content: &Content, seed: u64, strain: u32, route: &[Command]) -> Option<Vec<Command>> {
    let (mut strained, mut state, events) =
        (start(content, seed, strain), start(content, seed, 0), &mut Vec::new());
    let mut win = Vec::new();
    for &command in route {
        let own = match command {
            Command::Use(holding) => {
                let item = strained.hero.held(holding)?;
                let is_same = |other| state.hero.held(other).is_some_and(|other| other.stacks_with(item));
                Command::Use(
                    [holding]
                        .into_iter()
                        .chain(state.hero.holdings().map(|it| it.0))
                        .find(|&it| is_same(it))?,
                )
            }
            other => other,
        };
        step(&mut strained, content, command, events).ok()?;
        win.push(
            [own, Command::Wait]
                .into_iter()
                .find(|&command| step(&mut state, content, command, events).is_ok())?,
        );
    }
    (state.outcome == Outcome::Won).then_some(win)
}
