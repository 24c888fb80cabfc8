//! Decisions that are tried on a copy of the game, to be carried out together or dropped.

use crate::labels::Labels;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::refusal::Refusal;
use engine::game::state::State;
use engine::game::step::step;

/// What one key added to a plan.
pub struct Step {
    pub commands: Vec<Command>,
    pub events: Vec<Event>,
    pub after: State,
    /// As they were before it.
    labels: Labels,
}

impl Step {
    /// A walk or a change of weapon is only the beginning of what follows it.
    fn is_only_a_start(&self) -> bool {
        self.events.iter().all(|event| matches!(event, Event::Wielded(_)))
    }
}

pub enum Unplanned {
    Refused(Refusal),
    /// It would end the run, or leave the level.
    Final,
}

#[derive(Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// The key that is being handled has added to the last step.
    is_growing: bool,
}

impl Plan {
    /// Where it leads, unless it is empty.
    pub fn state(&self) -> Option<&State> {
        self.steps.last().map(|step| &step.after)
    }

    /// Plays a command after those that it has, and returns what it did. `start` is the game as it really stands.
    pub fn add(
        &mut self,
        command: Command,
        start: &State,
        labels: Labels,
        content: &Content,
    ) -> Result<Vec<Event>, Unplanned> {
        let mut after = self.state().unwrap_or(start).clone();
        let mut events = Vec::new();
        step(&mut after, content, command, &mut events).map_err(Unplanned::Refused)?;
        if after.is_over() || after.stage != start.stage {
            return Err(Unplanned::Final);
        }
        match self.steps.last_mut() {
            Some(last) if self.is_growing || last.is_only_a_start() => {
                last.commands.push(command);
                last.events.extend(events.iter().cloned());
                last.after = after;
            }
            _ => self.steps.push(Step { commands: vec![command], events: events.clone(), after, labels }),
        }
        self.is_growing = true;
        Ok(events)
    }

    /// Whatever the next key adds is a step of its own.
    pub fn end_step(&mut self) {
        self.is_growing = false;
    }

    /// Drops all but the first `kept` steps. If there were more, it returns the labels from before those.
    pub fn truncate(&mut self, kept: usize) -> Option<Labels> {
        self.steps.drain(kept.min(self.steps.len())..).next().map(|step| step.labels)
    }

    pub fn commands(&self) -> Vec<Command> {
        self.steps.iter().flat_map(|step| step.commands.iter().copied()).collect()
    }
}
