//! Cutting a list of commands into the decisions that a player would say they made.
//!
//! A decision is one action, such as a fight, a door or a drink, or else one walk that mattered: it gathered something,
//! drew a monster along, or used up a timer. Other steps and changes of weapon belong to no decision.

use super::actor::Who;
use super::command::Command;
use super::event::Event;
use super::state::{Phase, State};
use super::step::step;
use crate::base::position::Pos;
use crate::content::campaign::Content;
use std::ops::Range;

/// The commands of each decision, in order.
pub fn decisions(content: &Content, from: &State, commands: &[Command]) -> Vec<Range<usize>> {
    let mut state = from.clone();
    let mut events = Vec::new();
    let mut all: Vec<Range<usize>> = Vec::new();
    let mut walk_began = None;
    for (at, &command) in commands.iter().enumerate() {
        let State { stage, turn, .. } = state;
        let monsters_before = monster_positions(&state);
        let had_timer = has_timer(&state);
        events.clear();
        let is_refused = step(&mut state, content, command, &mut events).is_err();
        let took_time = state.turn != turn;
        let is_weapon_change = !took_time && matches!(events.first(), Some(Event::Wielded(_)));
        if is_refused || is_weapon_change {
            continue;
        }
        if command == Command::Leave || state.stage != stage || events.iter().any(is_action) {
            all.push(at..at + 1);
            walk_began = None;
            continue;
        }
        let start = *walk_began.get_or_insert(at);
        let has_gathered = events.iter().any(|event| gathered_at(event).is_some());
        if has_gathered || (had_timer && took_time) || monsters_before != monster_positions(&state) {
            all.pop_if(|last| last.start == start);
            all.push(start..at + 1);
        }
    }
    all
}

/// The state that commands lead to. One that is refused changes nothing, as in play.
pub fn after(content: &Content, from: &State, commands: &[Command]) -> State {
    let mut state = from.clone();
    for &command in commands {
        _ = step(&mut state, content, command, &mut Vec::new());
    }
    state
}

/// Where the hero took something, if that is what happened.
pub fn gathered_at(event: &Event) -> Option<Pos> {
    match *event {
        Event::PickedUp { who: Who::Hero, pos, .. } | Event::Looted { pos, .. } => Some(pos),
        _ => None,
    }
}

fn monster_positions(state: &State) -> Vec<Pos> {
    state.level.monsters.iter().map(|monster| monster.pos).collect()
}

fn has_timer(state: &State) -> bool {
    matches!(state.phase, Phase::Forage { .. }) || state.hero.buffs.iter().any(|it| it.turns_left.is_some())
}

/// Whether the event makes its command a decision by itself.
fn is_action(event: &Event) -> bool {
    use Event::*;
    match *event {
        Hurt { who, .. }
        | Healed { who, .. }
        | Gained { who, .. }
        | BuffStarted { who, .. }
        | Equipped { who, .. }
        | Unequipped { who, .. } => who == Who::Hero,
        FightStarted { .. } | Shot { .. } | Hit { .. } | Splashed { .. } | UsedFixture { .. } => true,
        Used(_) | Invoked(_) | Bought { .. } | Dropped(_) | Stored { .. } => true,
        Worn { .. } | LostGold { .. } | Brewed { .. } | Fizzled { .. } | Won | GaveUp => true,
        RuleRan(_) | Pushed { .. } | Teleported(_) => true,
        Changed { .. } | Said { .. } | Flagged { .. } => false,
        // These are free, or come about on a walk.
        PickedUp { .. } | LeftLying(_) | Looted { .. } | Wielded(_) | BuffEnded { .. } => false,
        // These only follow from another event.
        Started | Loadout { .. } | StartedWith(_) | EnteredLevel { .. } | EnteredPatch(_) => false,
        Blow { .. } | Struck { .. } | Parried { .. } | PhaseBegan { .. } | Died { .. } => false,
        Killed { .. } | LeveledUp { .. } | WeaponBroke(_) | StairsOpened | FixtureOpened { .. } => false,
        GainedGold { .. } | Improved { .. } | Destroyed { .. } | Merged { .. } | Melted(_) => false,
        Spawned { .. } | LeftTerrain { .. } | LeftItem { .. } | Paid(_) | Received(_) => false,
        MixingBegan { .. } | BonusEarned(_) | TitleEarned | MixingEnded { .. } => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::position::Dir::Right;
    use crate::game::testing::{Game, second_edition};

    const STEP: Command = Command::Move(Right);

    fn cut(level: &str, commands: &[Command]) -> Vec<(usize, usize)> {
        let rats = "[monsters]\nrat = { name = 'Rat', glyph = 'r', hp = 1, strength = 1 }\n\
            dog = { name = 'Dog', glyph = 'd', hp = 1, strength = 1, follow = 9 }";
        let game = Game::of(&second_edition(level, rats), 1);
        decisions(&game.content, &game.state, commands).into_iter().map(|it| (it.start, it.end)).collect()
    }

    #[test]
    fn each_action_is_a_decision_and_the_quiet_steps_between_are_none() {
        assert_eq!(cut("|@..r.:.>|", &[STEP; 8]), [(2, 3), (5, 6), (7, 8)]);
        assert_eq!(cut("|@....>|", &[STEP, Command::Wait, STEP]), []);
    }

    #[test]
    fn a_walk_is_one_decision_as_far_as_it_gathers_or_draws_a_monster_along() {
        assert_eq!(cut("|@.*.*..r>|", &[STEP; 7]), [(0, 4), (6, 7)]);
        assert_eq!(cut("|d.@....>|", &[STEP; 3]), [(0, 3)]);
    }

    #[test]
    fn a_change_of_weapon_is_no_decision_and_begins_no_walk() {
        let level = "|@r.*>|\n[start]\nweapons = ['club']";
        assert_eq!(cut(level, &[STEP, Command::NextWeapon, STEP, STEP, STEP]), [(0, 1), (2, 5)]);
    }
}
