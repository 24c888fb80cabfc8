//! By how much the hero's losses can grow while a win is still found, everywhere and on each level alone.

use super::budget::Budget;
use super::contradiction::Contradiction;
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
const LEAST_FIRST_EFFORT: u64 = 40_000;
const MOST_FIRST_EFFORT: u64 = 800_000;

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

impl Scope {
    fn is_open(&self) -> bool {
        self.won + 1 < self.lost
    }

    fn record_win(&mut self, percent: u32, line: &Arc<[Command]>) {
        self.won = percent;
        self.line = line.clone();
    }

    /// One stride on, but no further than halfway to what is proven to be too much.
    fn next_percent(&self) -> u32 {
        let most = if self.lost > MOST { MOST } else { self.won.midpoint(self.lost) };
        (self.won + self.stride).min(most)
    }
}

/// `cost` is the steps that the first win took. Returns the steps that it took itself, too. `tell` hears of the
/// overall slack so far, and `fault` of a contradiction.
pub fn measure(
    task: Task,
    wins: &[Line],
    cost: u64,
    budget: Budget,
    tell: &dyn Fn(u32),
    fault: &mut Option<Contradiction>,
) -> Option<(Slack, u64)> {
    let line = &wins.first()?.commands;
    let levels: Vec<usize> =
        (0..task.content.stages.len()).filter(|&stage| task.content.level(stage).is_some()).collect();
    let search = Search::new(task.content, budget, task.restrictions);
    let scope = |stage| Scope { stage, won: 0, line: line.clone(), lost: MOST + 1, stride: FIRST_STRIDE };
    // The first is the overall slack.
    let mut scopes = vec![scope(None)];
    if levels.len() > 1 {
        scopes.extend(levels.iter().map(|&stage| scope(Some(stage))));
    }
    for win in wins {
        raise_by_replaying(&search, task, &mut scopes, &win.commands);
    }
    let cost = if task.suits_the_scout() { u64::MAX } else { cost };
    let mut effort = cost.saturating_mul(3).clamp(LEAST_FIRST_EFFORT, MOST_FIRST_EFFORT);
    let mut attempt = 0;
    while !search.meter.is_spent() && scopes.iter().any(Scope::is_open) {
        for at in 0..scopes.len() {
            // The overall slack matters most.
            let steps = effort.saturating_mul(if at == 0 { levels.len().min(3) as u64 } else { 1 });
            // What wins with every loss larger wins with only some larger.
            if scopes[at].won < scopes[0].won {
                scopes[at].won = scopes[0].won;
                scopes[at].line = scopes[0].line.clone();
            }
            while scopes[at].is_open() && !search.meter.is_spent() {
                tell(scopes[0].won);
                let scope = &mut scopes[at];
                let percent = scope.next_percent();
                let from = &task.from.strained(Strain { percent, stage: scope.stage });
                attempt += 1;
                let hint = Some(&scope.line[..]);
                let strained = Task { from, aim: Aim::AnyWin, hint, attempt, progress: &|_| {}, ..task };
                let (found, used) =
                    schedule::search(strained, budget.less(search.meter.used()).at_most(steps));
                search.meter.charge(used.max(1) as usize);
                search.meter.synchronise();
                *fault = fault.or(found.fault);
                if let Some(Line { commands, .. }) = found.wins.first() {
                    scope.record_win(percent, commands);
                    scope.stride = (2 * scope.stride).min(MOST);
                    raise_by_replaying(&search, task, &mut scopes, commands);
                } else if found.proof.is_some() {
                    scope.lost = percent;
                } else {
                    scope.stride = (percent - scope.won).div_ceil(3);
                    break;
                }
            }
        }
        effort = effort.saturating_add(effort / 2);
    }
    let overall = scopes[0].won;
    let slack_of = |stage: usize| match scopes.iter().find(|scope| scope.stage == Some(stage)) {
        Some(scope) => scope.won.max(overall),
        None => overall,
    };
    let levels = levels.into_iter().map(|stage| (stage, slack_of(stage))).collect();
    Some((Slack { overall, levels }, search.meter.used()))
}

/// Raises each scope to the most strain under which these very commands still win.
fn raise_by_replaying(search: &Search, task: Task, scopes: &mut [Scope], commands: &Arc<[Command]>) {
    for scope in scopes {
        let mut lost = scope.lost;
        let mut percent = scope.won + 1;
        while percent < lost && percent > scope.won {
            let mut play = search.start(&task.from.strained(Strain { percent, stage: scope.stage }));
            if commands.iter().all(|&command| play.act(command)) && play.has_won() {
                scope.record_win(percent, commands);
            } else {
                lost = percent;
            }
            percent = scope.won.midpoint(lost);
        }
    }
}
