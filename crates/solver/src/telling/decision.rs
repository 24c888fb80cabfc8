//! One decision: in words, and on the map.

use super::wording::{Act, listed};
use engine::base::position::Pos;
use engine::base::text::{counted, noun};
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
        let mut found = Vec::new();
        while found.len() < count
            && let Some(decision) = Self::first(content, &state, line)
        {
            state = after(content, &state, &decision.commands);
            line = &line[decision.commands.len()..];
            found.push(decision);
        }
        found
    }

    /// The words of two decisions from one position, with what tells them apart if those are the same. `None` if
    /// nothing does.
    pub fn contrast(&self, other: &Self, content: &Content, from: &State) -> Option<[String; 2]> {
        let both = [self, other];
        let in_hand = |it: &Self| {
            let before_the_deed = after(content, from, &it.commands[..it.commands.len() - 1]);
            match before_the_deed.hero.weapon() {
                Some(weapon) => format!("holding the {}", noun(&listed([weapon], &content.data).concat())),
                None => "with empty hands".into(),
            }
        };
        let turns = |it: &Self| {
            format!("in {}", counted(after(content, from, &it.commands).turn - from.turn, "turn"))
        };
        let parting = self.path.iter().zip(&other.path).position(|(one, other)| one != other);
        let way = |it: &Self| parting.map_or(String::new(), |at| format!("by way of {}", it.path[at]));
        if self.words != other.words {
            return Some(both.map(|it| it.words.clone()));
        }
        let details = [both.map(in_hand), both.map(turns), both.map(way)];
        let differing = details.into_iter().find(|[one, other]| one != other)?;
        Some(differing.map(|detail| format!("{} ({detail})", self.words)))
    }

    fn of(content: &Content, from: &State, commands: &[Command]) -> Self {
        let data = &content.data;
        let mut state = from.clone();
        let mut events = Vec::new();
        let mut path = Vec::new();
        // How things stood before the last command.
        let mut earlier_events = 0;
        let mut hp = from.hero.hp;
        let mut stood = from.hero.pos;
        for &command in commands {
            earlier_events = events.len();
            hp = state.hero.hp;
            stood = state.hero.pos;
            let _ = step(&mut state, content, command, &mut events);
            if state.stage == from.stage && state.hero.pos != stood {
                path.push(state.hero.pos);
            }
        }
        let last = &events[earlier_events..];
        let command = commands.last().copied().unwrap_or(Command::Wait);
        let act = Act::of(last, hp, &state.hero, data).map(|act| act.line());
        let has_left = state.stage != from.stage || state.is_over();
        let Some(words) = act.or_else(|| other_deed(command, last, has_left, data)) else {
            return Self::walk(commands, path, &events, from, &state, data);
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
        from: &State,
        end: &State,
        data: &Registry,
    ) -> Self {
        let haul = events.iter().filter_map(|event| match *event {
            Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. } => Some(item),
            _ => None,
        });
        let mut monsters = from.level.monsters.iter().zip(&end.level.monsters);
        let follower = monsters.find(|(then, now)| then.pos != now.pos).map(|(then, _)| then);
        let mut words = match listed(haul, data).join(", ") {
            haul if !haul.is_empty() => format!("Gather {haul}"),
            _ if path.is_empty() => "Wait".into(),
            _ => format!("Walk to {}", end.hero.pos),
        };
        let cell = if let Some(follower) = follower {
            words += &format!(", with the {} following", noun(&data[follower.kind()].name));
            follower.pos
        } else {
            events.iter().find_map(gathered_at).unwrap_or(end.hero.pos)
        };
        let subject = Subject::Cell(cell);
        Self { commands: commands.into(), words, subject, path }
    }
}

/// What a walkthrough tells in other ways, or not at all.
fn other_deed(command: Command, events: &[Event], has_left: bool, data: &Registry) -> Option<String> {
    let told = events.iter().find_map(|event| {
        Some(match *event {
            Event::Brewed { recipe, .. } => format!("Brew the {}", noun(&data[data[recipe].potion].name)),
            Event::Fizzled { .. } => "Try a mix that fizzles".into(),
            Event::Shot { .. } => "Shoot and miss".into(),
            Event::MixingBegan { .. } if command == Command::Leave => "Stop foraging".into(),
            Event::MixingEnded { .. } => "Leave the cauldron".into(),
            Event::GaveUp => "Give up".into(),
            _ => return None,
        })
    });
    if told.is_none() && has_left { Some("Take the stairs".into()) } else { told }
}

fn struck_at(event: &Event) -> Option<Pos> {
    if let Event::Hit { pos, .. } = *event { Some(pos) } else { gathered_at(event) }
}
