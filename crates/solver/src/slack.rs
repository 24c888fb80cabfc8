//! By how much the hero's losses can grow while a win is still found, everywhere and on each level alone.

use super::budget::Budget;
use super::findings::{Aim, Line};
use super::lanes::Task;
use super::play::Search;
use super::schedule;
use engine::game::command::Command;
use engine::game::strain::Strain;
use std::sync::Arc;

const MOST: u32 = 1000;
const FIRST_STRIDE: u32 = 32;
/// The least and the most steps of an attempt on one level in the first round. They grow with each.
const FIRST_EFFORT: (u64, u64) = (40_000, 800_000);

/// In percent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slack {
    pub overall: u32,
    /// For each level, by its stage: with only the losses there grown.
    pub levels: Vec<(usize, u32)>,
}

/// All levels, or one.
struct Scope {
    stage: Option<usize>,
    /// The most that was won, and by which line.
    won: u32,
    line: Arc<[Command]>,
    /// The least that is proven to be too much.
    lost: u32,
    stride: u32,
}

/// `cost` is the steps that the first win took. Returns the steps that it took itself, too. `tell` hears of the overall slack so far.
pub fn measure(
    task: Task,
    (wins, cost): (&[Line], u64),
    budget: Budget,
    tell: &dyn Fn(u32),
) -> Option<(Slack, u64)> {
    let levels: Vec<usize> =
        (0..task.content.stages.len()).filter(|&stage| task.content.level(stage).is_some()).collect();
    let (line, search) = (&wins.first()?.commands, Search::new(task.content, budget, task.restrictions));
    let scope = |stage| Scope { stage, won: 0, line: line.clone(), lost: MOST + 1, stride: FIRST_STRIDE };
    let alone = levels.iter().filter(|_| levels.len() > 1).map(|&stage| Some(stage));
    let mut scopes: Vec<Scope> = [None].into_iter().chain(alone).map(scope).collect();
    wins.iter().for_each(|win| stretch(&search, task, &mut scopes, &win.commands));
    let cost = if task.suits_the_scout() { u64::MAX } else { cost };
    let (mut effort, mut attempt) = (cost.saturating_mul(3).clamp(FIRST_EFFORT.0, FIRST_EFFORT.1), 0);
    while !search.meter.is_spent() && scopes.iter().any(Scope::is_open) {
        for at in 0..scopes.len() {
            // The overall slack matters most.
            let steps = effort.saturating_mul(if at == 0 { levels.len().min(3) as u64 } else { 1 });
            // What wins with every loss larger wins with only some larger.
            if scopes[at].won < scopes[0].won {
                (scopes[at].won, scopes[at].line) = (scopes[0].won, scopes[0].line.clone());
            }
            while scopes[at].is_open() && !search.meter.is_spent() {
                tell(scopes[0].won);
                let Scope { stage, won, lost, stride, ref line } = scopes[at];
                let percent = (won + stride).min(if lost > MOST { MOST } else { won.midpoint(lost) });
                let (from, hint) = (&task.from.strained(Strain { percent, stage }), line.clone());
                attempt += 1;
                let task_there =
                    Task { from, aim: Aim::AnyWin, hint: Some(&hint), attempt, progress: &|_| {}, ..task };
                let (found, used) =
                    schedule::search(task_there, budget.less(search.meter.used()).at_most(steps));
                search.meter.charge(used.max(1) as usize);
                search.meter.look_up();
                if let Some(Line { commands, .. }) = found.wins.first() {
                    (scopes[at].won, scopes[at].line, scopes[at].stride) =
                        (percent, commands.clone(), (2 * stride).min(MOST));
                    stretch(&search, task, &mut scopes, commands);
                } else if found.proof.is_some() {
                    scopes[at].lost = percent;
                } else {
                    scopes[at].stride = (percent - won).div_ceil(3);
                    break;
                }
            }
        }
        effort = effort.saturating_add(effort / 2);
    }
    let of = |stage: usize| scopes.iter().find(|scope| scope.stage == Some(stage)).unwrap_or(&scopes[0]).won;
    let levels = levels.into_iter().map(|stage| (stage, of(stage).max(scopes[0].won))).collect();
    Some((Slack { overall: scopes[0].won, levels }, search.meter.used()))
}

impl Scope {
    fn is_open(&self) -> bool {
        self.won + 1 < self.lost
    }
}

/// Raises each scope to the most strain under which these very commands still win.
fn stretch(search: &Search, task: Task, scopes: &mut [Scope], commands: &Arc<[Command]>) {
    for scope in scopes {
        let wins = |percent: u32| {
            let mut play = search.start(&task.from.strained(Strain { percent, stage: scope.stage }));
            commands.iter().all(|&command| play.act(command)) && play.has_won()
        };
        let (mut lost, mut next) = (scope.lost, scope.won + 1);
        while next < lost && next > scope.won {
            match wins(next) {
                true => (scope.won, scope.line) = (next, commands.clone()),
                false => lost = next,
            }
            next = scope.won.midpoint(lost);
        }
    }
}
