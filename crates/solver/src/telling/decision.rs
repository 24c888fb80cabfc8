//! One decision: in words, and on the map.

use super::wording::{Act, listed};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use engine::game::actor::Who;
use engine::game::command::Command;
use engine::game::decisions::{after, decisions, gathered_at};
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::step::step;

/// What a decision is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Cell(Pos),
    Belongings,
    BuyMenu,
    Recipes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// With the quiet ones that lead up to it.
    pub commands: Vec<Command>,
    pub words: String,
    pub subject: Subject,
    /// The cells that the hero enters, on the level where it begins.
    pub path: Vec<Pos>,
}

impl Decision {
    /// The first that a line holds.
    pub fn first(content: &Content, from: &State, line: &[Command]) -> Option<Self> {
        Some(Self::of(content, from, &line[..decisions(content, from, line).first()?.end]))
    }

    /// The first `count` that a line holds.
    pub fn several(content: &Content, from: &State, mut line: &[Command], count: usize) -> Vec<Self> {
        let mut state = from.clone();
        let next = || {
            let decision = Self::first(content, &state, line)?;
            (state, line) = (after(content, &state, &decision.commands), &line[decision.commands.len()..]);
            Some(decision)
        };
        std::iter::from_fn(next).take(count).collect()
    }

    fn of(content: &Content, from: &State, commands: &[Command]) -> Self {
        let (data, mut state, mut events) = (&content.data, from.clone(), Vec::new());
        let (mut path, mut before_last) = (Vec::new(), (0, from.hero.hp, from.hero.pos));
        for &command in commands {
            before_last = (events.len(), state.hero.hp, state.hero.pos);
            let _ = step(&mut state, content, command, &mut events);
            path.extend(
                (state.stage == from.stage && state.hero.pos != before_last.2).then_some(state.hero.pos),
            );
        }
        let (earlier, hp, stood) = before_last;
        let (last, command) = (&events[earlier..], commands.last().copied().unwrap_or(Command::Wait));
        let act = Act::of(last, (hp, state.hero.hp), state.hero.pos, data).map(|act| act.line());
        let has_left = state.stage != from.stage || state.is_over();
        let Some(words) = act.or_else(|| other_deed(command, last, has_left, data)) else {
            return Self::walk(commands, path, &events, (from, &state), data);
        };
        let subject = match command {
            Command::Move(dir) | Command::Attack(dir) | Command::Choose(dir, _) => {
                Subject::Cell(stood.step(dir))
            }
            Command::Buy(_) => Subject::BuyMenu,
            Command::Brew(_) | Command::Leave => Subject::Recipes,
            _ => last.iter().find_map(struck_at).map_or(Subject::Belongings, Subject::Cell),
        };
        Self { commands: commands.into(), words, subject, path }
    }

    fn walk(
        commands: &[Command],
        path: Vec<Pos>,
        events: &[Event],
        (from, end): (&State, &State),
        data: &Registry,
    ) -> Self {
        let haul = events.iter().filter_map(|event| match *event {
            Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. } => Some(item),
            _ => None,
        });
        let mut monsters = from.level.monsters.iter().zip(&end.level.monsters);
        let follower = monsters.find(|(then, now)| then.pos != now.pos).map(|(then, _)| then);
        let walk = match listed(haul, data).join(", ") {
            haul if !haul.is_empty() => format!("Gather {haul}"),
            _ if path.is_empty() => "Wait".into(),
            _ => format!("Walk to {}", end.hero.pos),
        };
        let company = follower.map(|it| format!(", with the {} following", data[it.kind()].name));
        let cell = follower.map(|it| it.pos).or_else(|| events.iter().find_map(gathered_at));
        let (words, subject) =
            (walk + &company.unwrap_or_default(), Subject::Cell(cell.unwrap_or(end.hero.pos)));
        Self { commands: commands.into(), words, subject, path }
    }
}

/// What a walkthrough tells in other ways, or not at all.
fn other_deed(command: Command, events: &[Event], has_left: bool, data: &Registry) -> Option<String> {
    let told = events.iter().find_map(|event| {
        Some(match *event {
            Event::Dropped(item) => format!("Drop the {}", item.name(data)),
            Event::Stored { item, .. } => format!("Put the {} in the chest", item.name(data)),
            Event::Brewed { recipe, .. } => format!("Brew the {}", data[data[recipe].potion].name),
            Event::Fizzled { .. } => "Try a mix that fizzles".into(),
            Event::Shot { .. } => "Shoot and miss".into(),
            Event::MixingBegan { .. } if command == Command::Leave => "Stop foraging".into(),
            Event::MixingEnded { .. } => "Leave the cauldron".into(),
            Event::GaveUp => "Give up".into(),
            _ => return None,
        })
    });
    told.or_else(|| has_left.then(|| "Take the stairs".into()))
}

fn struck_at(event: &Event) -> Option<Pos> {
    if let Event::Hit { pos, .. } = *event { Some(pos) } else { gathered_at(event) }
}
