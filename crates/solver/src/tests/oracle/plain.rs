//! A search that shares nothing with the solver but `step`, and skips nothing.

use engine::base::position::Dir;
use engine::content::campaign::Content;
use engine::game::actor::Tag;
use engine::game::command::{Command, Place};
use engine::game::rules::brewing::mix_for;
use engine::game::state::State;
use engine::game::step::step;
use foldhash::quality::FixedState;
use std::collections::{HashSet, VecDeque};
use std::hash::BuildHasher;

#[derive(Clone, Copy, Debug)]
pub struct Reached {
    /// Of the best win that it saw.
    pub score: Option<u64>,
    /// Whether it saw every state.
    pub is_all: bool,
}

fn every_command(content: &Content, state: &State) -> Vec<Command> {
    let data = &content.data;
    let mut all = vec![Command::Wait, Command::NextWeapon, Command::Leave];
    if let Some(patch) = content.patch(state.stage) {
        all.extend(
            data[patch].recipes.iter().map(|&recipe| Command::Brew(mix_for(recipe, &data[patch], data))),
        );
    }
    for dir in Dir::ALL {
        all.extend([Command::Move(dir), Command::Attack(dir), Command::Shoot(dir)]);
        if state.level.fixtures.contains_key(&state.hero.pos.step(dir)) {
            all.extend((0..9).map(|offer| Command::Choose(dir, offer)));
        }
    }
    all.extend((0..3).map(Command::Buy));
    let stashes = &state.level.stashes;
    for (holding, _) in state.hero.holdings() {
        all.extend([Command::Use(holding), Command::Drop(holding)]);
        all.extend((0..stashes.len()).map(|stash| Command::Store(stash, holding)));
    }
    let places = stashes.iter().enumerate().map(|(at, stash)| (Place::Stash(at), stash.items.len()));
    for (place, count) in places.chain([(Place::Floor, state.level.loose.at(state.hero.pos).len())]) {
        all.extend((0..count).map(|index| Command::Take(place, index)));
        if count > 1 {
            all.push(Command::TakeAll(place));
        }
    }
    all
}

/// Of all that a rule reads. The hero's tags count up for ever, so each gives way to the place of what it names.
fn fingerprint(state: &State) -> u64 {
    let mut hero = state.hero.clone();
    let place = |tag: Tag| Tag(state.hero.worn.iter().take_while(|worn| worn.tag != tag).count() as u32);
    hero.wielded = hero.wielded.map(place);
    hero.last_tag = Tag(0);
    for it in &mut hero.worn {
        it.tag = Tag(0);
        it.granted_by = it.granted_by.map(place);
    }
    for it in &mut hero.buffs {
        it.tag = Tag(0);
        it.source = it.source.map(place);
    }
    FixedState::default().hash_one((
        hero,
        state.stage,
        state.phase,
        &state.brewed,
        state.pace,
        state.purchases,
        &state.trades,
        &state.flags,
        &state.level,
        &state.elsewhere,
    ))
}

/// Gives up after `most_states`, or on a score of `enough`.
pub fn search(content: &Content, from: &State, most_states: usize, enough: u64) -> Reached {
    // Things can be put down in countless ways, so all that needs none of them comes first.
    let mut open = VecDeque::from([from.clone()]);
    let mut postponed = VecDeque::new();
    let mut seen = HashSet::new();
    let mut score = from.score(&content.data);
    let mut events = Vec::new();
    while let Some(state) = open.pop_front().or_else(|| postponed.pop_front()) {
        if seen.len() - postponed.len() > most_states || score >= Some(enough) {
            return Reached { score, is_all: false };
        }
        let mut next = state.clone();
        for command in every_command(content, &state) {
            events.clear();
            if step(&mut next, content, command, &mut events).is_err() {
                continue;
            }
            let next = std::mem::replace(&mut next, state.clone());
            score = score.max(next.score(&content.data));
            if next.is_over() {
                continue;
            }
            let puts_down = matches!(command, Command::Drop(_) | Command::Store(..));
            if seen.insert(fingerprint(&next)) {
                (if puts_down { &mut postponed } else { &mut open }).push_back(next);
            }
        }
    }
    Reached { score, is_all: true }
}
