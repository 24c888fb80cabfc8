//! A line of play as what each command is meant to do, so that it can be played again from another position.

use engine::base::position::{Dir, Pos};
use engine::content::campaign::Content;
use engine::content::defs::lexicon::MonsterId;
use engine::game::actor::{Actor, Holding, Tag, Worn};
use engine::game::belt;
use engine::game::command::{Command, Place};
use engine::game::decisions::{after, gathered_at};
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::rules::movement::{Entry, entry};
use engine::game::rules::transfer;
use engine::game::state::{Phase, State};
use engine::game::step::step;

/// Where the hero stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub stage: usize,
    pub is_mixing: bool,
    pub pos: Pos,
}

impl Spot {
    pub fn of(state: &State) -> Self {
        Self { stage: state.stage, is_mixing: state.phase == Phase::Mixing, pos: state.hero.pos }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// A step on which nothing happens to the hero. To their own cell it is a wait.
    Step(Pos),
    /// A step that picks something up, or that something acts on.
    Enter(Pos),
    /// A push, or a step that a rule or a portal acts on. The side that it is made from matters.
    Cross {
        from: Pos,
        dir: Dir,
    },
    Fight(MonsterId, Pos),
    /// With the offer, if there is a choice.
    Fixture(Pos, Option<usize>),
    Stairs(Pos),
    /// A change that the player has to make, unlike those of [`belt::rearm`].
    Wield(Option<Worn>),
    /// Any other command, with what its indices stand for.
    Other {
        command: Command,
        item: Option<Item>,
        stash: Option<Pos>,
        /// It does the same wherever the hero stands.
        is_portable: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub spot: Spot,
    pub intent: Intent,
}

/// `hand` is the weapon that a player would hold at first. The line ends where a command is refused.
pub fn trace(content: &Content, from: &State, mut hand: Option<Tag>, line: &[Command]) -> Vec<Waypoint> {
    let mut state = from.clone();
    let mut events = Vec::new();
    let mut waypoints = Vec::new();
    for &command in line {
        let spot = Spot::of(&state);
        let held = state.hero.wielded;
        let weapon = held.and_then(|tag| state.hero.worn_by_tag(tag)).copied();
        let mut intent = intent_of(command, &state, content);
        events.clear();
        if step(&mut state, content, command, &mut events).is_err() {
            break;
        }
        match &mut intent {
            Intent::Wield(_) => continue,
            &mut Intent::Step(pos) if events.iter().any(|event| gathered_at(event).is_some()) => {
                intent = Intent::Enter(pos);
            }
            Intent::Other { is_portable, .. } if events.iter().any(reaches_others) => *is_portable = false,
            _ => {}
        }
        if held != hand {
            waypoints.push(Waypoint { spot, intent: Intent::Wield(weapon) });
        }
        waypoints.push(Waypoint { spot, intent });
        hand = hand_after(content, held, &state, &events);
    }
    waypoints
}

/// What a player holds after a command that had these `events`, and before which they `held` this. The screen may
/// change weapon for them.
pub fn hand_after(content: &Content, held: Option<Tag>, state: &State, events: &[Event]) -> Option<Tag> {
    let before = Actor { wielded: held, ..Actor::default() };
    let changes = belt::rearm(&before, &state.hero, events, &content.data);
    if changes.is_empty() { state.hero.wielded } else { after(content, state, &changes).hero.wielded }
}

fn reaches_others(event: &Event) -> bool {
    matches!(event, Event::Hit { .. } | Event::Splashed { .. } | Event::Spawned { .. } | Event::RuleRan(_))
}

/// As far as it can be told beforehand.
fn intent_of(command: Command, state: &State, content: &Content) -> Intent {
    let (hero, level, data) = (&state.hero, &state.level, &content.data);
    let stash_at = |place| match place {
        Place::Floor => None,
        Place::Stash(index) => level.stashes.get(index).map(|stash| stash.pos),
    };
    let portable = |item| Intent::Other { command, item, stash: None, is_portable: true };
    let placed = |command, item, stash| Intent::Other { command, item, stash, is_portable: false };
    match command {
        Command::Move(dir) | Command::Attack(dir) => {
            let pos = hero.pos.step(dir);
            match entry(level, pos, data) {
                Entry::Fight(monster) => Intent::Fight(level.monsters[monster].kind(), pos),
                Entry::Fixture => Intent::Fixture(pos, None),
                Entry::Stairs | Entry::StairsBack => Intent::Stairs(pos),
                Entry::Boulder => Intent::Cross { from: hero.pos, dir },
                Entry::Eventful if level.is_wired(pos, data) || level.portal(pos, data).is_some() => {
                    Intent::Cross { from: hero.pos, dir }
                }
                Entry::Eventful => Intent::Enter(pos),
                Entry::Quiet | Entry::Blocked => Intent::Step(pos),
            }
        }
        Command::Choose(dir, offer) => Intent::Fixture(hero.pos.step(dir), Some(offer)),
        Command::Wait => Intent::Step(hero.pos),
        Command::NextWeapon | Command::PreviousWeapon => Intent::Wield(None),
        Command::Use(holding @ Holding::Worn(_))
            if hero.held(holding).is_some_and(|item| data[item.def].is_melee()) =>
        {
            Intent::Wield(None)
        }
        Command::Use(holding) => portable(hero.held(holding)),
        Command::Drink | Command::Buy(_) | Command::Brew(_) | Command::Leave | Command::GiveUp => {
            portable(None)
        }
        Command::Drop(holding) => placed(command, hero.held(holding), None),
        Command::DropWeapon | Command::Shoot(_) => placed(command, None, None),
        Command::Take(place, index) => {
            let item = transfer::items_in(state, place).ok().and_then(|items| items.get(index).copied());
            placed(command, item, stash_at(place))
        }
        Command::TakeAll(place) => placed(command, None, stash_at(place)),
        Command::Store(chest, holding) => placed(command, hero.held(holding), stash_at(Place::Stash(chest))),
    }
}
