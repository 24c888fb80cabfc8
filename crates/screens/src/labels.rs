//! The one or two keys that choose each target, for as long as the hero is on its level.

use crate::presenter::View;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use engine::game::event::Event;
use engine::game::level::index_after;
use engine::game::rules::stages;
use engine::game::state::State;
use engine::game::travel::targets::{is_target, targets};

/// What may follow the first letter of a pair. 0 and 1 would look like letters.
const SECOND: &str = "abcdefghijklmnopqrstuvwxyz23456789";
/// On a vast level only the nearest have one, and labels are passed on as the hero moves.
const MOST_LABELS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    /// By its serial number, since it may move.
    Monster(usize),
    Cell(Pos),
}

#[derive(Clone, Debug)]
pub struct Labels {
    stage: usize,
    /// The first have the shortest labels.
    owners: Vec<Owner>,
    /// How many labels the level is reckoned to need. What appears later can have those of what is gone.
    needed: usize,
    /// The serial number and the place of each of the level's monsters, in their order.
    monsters: Vec<(usize, Pos)>,
    serials: usize,
    /// The counts of the level's things when labels were last given out. A mere walk changes none.
    counts: [usize; 4],
}

/// There a search for targets is too slow to make unasked.
fn is_vast(state: &State) -> bool {
    state.level.tiles.width() * state.level.tiles.height() > 20_000
}

impl Labels {
    /// They follow from the level as it was found, so a run that is resumed has the same.
    pub fn of(state: &State, content: &Content) -> Self {
        let data = &content.data;
        if is_vast(state) {
            let monsters: Vec<_> = state.level.monsters.iter().map(|it| it.pos).enumerate().collect();
            let serials = monsters.len();
            return Self {
                stage: state.stage,
                needed: MOST_LABELS,
                owners: Vec::new(),
                monsters,
                serials,
                counts: [0; 4],
            };
        }
        let mut found = state.clone();
        found.elsewhere.clear();
        stages::enter(&mut found, content, state.stage, &mut Vec::new());
        let level = content.level(state.stage);
        let mut cells: Vec<Pos> = level.iter().flat_map(|level| level.things()).map(|(pos, _)| pos).collect();
        cells.extend(level.iter().flat_map(|level| &level.stairs));
        cells.sort_by_key(|&pos| (pos.distance(found.hero.pos), pos));
        cells.dedup();
        cells = cells.into_iter().filter(|&pos| is_target(pos, &found, data)).take(MOST_LABELS).collect();

        // Most decisions are fights. Gathering and the stairs have keys of their own, and sips need none.
        let is_open = |pos, _| found.level.is_free(pos) && !found.level.terrain.contains_key(&pos);
        let free = Flood::new(&found.level.tiles, found.hero.pos, MOST_LABELS as u32, is_open);
        let is_spring = |pos| found.level.fixtures.get(&pos).is_some_and(|it| data[it.def].sip().is_some());
        cells.sort_by_key(|&pos| {
            let has_its_key = free.distance(pos).is_some() || found.tile(pos).is_stairs() || is_spring(pos);
            (has_its_key, found.monster_at(pos).is_none())
        });
        let owners: Vec<Owner> =
            cells.iter().map(|&pos| found.monster_at(pos).map_or(Owner::Cell(pos), Owner::Monster)).collect();
        let (monsters, serials) = recognised(state, &found);
        let mut labels =
            Self { stage: state.stage, needed: owners.len() + 2, owners, monsters, serials, counts: [0; 4] };
        labels.give_out(state, data);
        labels
    }

    /// Keeps track of the targets through one command. `state` is the one after it.
    pub fn follow(&mut self, events: &[Event], state: &State, content: &Content) {
        if state.stage != self.stage {
            *self = Self::of(state, content);
            return;
        }
        let is_death = |event: &Event| matches!(event, Event::Killed { .. } | Event::Changed { .. });
        if events.iter().any(is_death) {
            self.monsters.retain(|&(_, pos)| index_after(0, [pos], events).is_some());
        }
        self.monsters.truncate(state.level.monsters.len());
        for (at, monster) in state.level.monsters.iter().enumerate() {
            match self.monsters.get_mut(at) {
                Some((_, pos)) => *pos = monster.pos,
                None => {
                    self.monsters.push((self.serials, monster.pos));
                    self.serials += 1;
                }
            }
        }
        for event in events {
            // The hero now stands where the boulder did.
            if let Event::Pushed { pos, .. } = *event
                && let Some(owner) = self.owners.iter_mut().find(|it| **it == Owner::Cell(state.hero.pos))
            {
                *owner = Owner::Cell(pos);
            }
        }
        // A rule may put one thing in place of another.
        let has_changed =
            events.iter().any(|event| matches!(event, Event::Changed { .. } | Event::Pushed { .. }));
        if (has_changed || self.counts != self.counts_in(state)) && !is_vast(state) {
            self.give_out(state, &content.data);
        }
    }

    fn counts_in(&self, state: &State) -> [usize; 4] {
        let level = &state.level;
        [self.serials, level.loose.all().len(), level.stashes.len(), level.fixtures.len()]
    }

    /// The nearest targets.
    fn present(&self, state: &State, data: &Registry) -> Vec<(Owner, Pos)> {
        let owner = |pos| match state.monster_at(pos).and_then(|at| self.monsters.get(at)) {
            Some(&(serial, _)) => (Owner::Monster(serial), pos),
            None => (Owner::Cell(pos), pos),
        };
        targets(state, data).into_iter().take(MOST_LABELS).map(owner).collect()
    }

    /// Each target without a label gets that of one which is gone or far away, or else a new one.
    pub fn give_out(&mut self, state: &State, data: &Registry) {
        self.counts = self.counts_in(state);
        let present = self.present(state, data);
        let is_gone = |owner: &Owner| match *owner {
            // A monster may only be standing on it.
            Owner::Cell(pos) if present.iter().any(|&(_, place)| place == pos) => false,
            _ => present.iter().all(|(other, _)| other != owner),
        };
        for &(owner, _) in &present {
            if !self.owners.contains(&owner) {
                match self.owners.iter_mut().rfind(|it| is_gone(it)) {
                    Some(slot) => *slot = owner,
                    None => self.owners.push(owner),
                }
            }
        }
    }

    /// Each target that has a label, with that.
    pub fn all(&self, view: View) -> Vec<(String, Pos)> {
        let names = self.names(view);
        let labelled = |(owner, pos): (Owner, Pos)| {
            Some((names.get(self.owners.iter().position(|&it| it == owner)?)?.clone(), pos))
        };
        self.present(view.state, &view.content.data).into_iter().filter_map(labelled).collect()
    }

    /// The letters that no action has stand alone, but for as few as have to begin a pair.
    fn names(&self, view: View) -> Vec<String> {
        let letters = view.env.keys().free_letters();
        let suffices = |&pairs: &usize| letters.len() - pairs + pairs * SECOND.len() >= self.needed;
        let pairs = (0..letters.len()).find(suffices).unwrap_or(letters.len());
        let (alone, first) = letters.split_at(letters.len() - pairs);
        let mut names: Vec<String> = alone.iter().map(char::to_string).collect();
        for first in first.iter().rev() {
            names.extend(SECOND.chars().map(|second| format!("{first}{second}")));
        }
        names
    }
}

/// The serial numbers of the monsters, where their history is not known: each is taken for the nearest of its kind
/// that the level began with. With them comes the next number.
fn recognised(state: &State, found: &State) -> (Vec<(usize, Pos)>, usize) {
    let originals = &found.level.monsters;
    let mut serials = originals.len();
    let mut monsters = Vec::new();
    // The survivors keep their order.
    let mut first_free = 0;
    for (at, monster) in state.level.monsters.iter().enumerate() {
        let deaths = originals.len().saturating_sub(state.level.monsters.len());
        let candidates = first_free..originals.len().min(at + deaths + MOST_LABELS);
        let alike = candidates.filter(|&serial| originals[serial].kind() == monster.kind());
        match alike.min_by_key(|&serial| originals[serial].pos.distance(monster.pos)) {
            Some(serial) => {
                monsters.push((serial, monster.pos));
                first_free = serial + 1;
            }
            None => {
                monsters.push((serials, monster.pos));
                serials += 1;
            }
        }
    }
    (monsters, serials)
}
