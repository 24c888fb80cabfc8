//! What a route leaves behind on a level.

use super::wording::{listed, times};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::fixture::FixtureKind;
use engine::content::defs::lexicon::{FixtureId, ItemId, MonsterId};
use engine::content::level::Spawn;
use engine::content::registry::Registry;
use engine::game::loose::Container;
use engine::game::state::State;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Monster(MonsterId),
    Fixture(FixtureId),
    Item(ItemId),
}

impl Thing {
    pub fn name(self, data: &Registry) -> &str {
        match self {
            Self::Monster(kind) => &data[kind].name,
            Self::Fixture(kind) => &data[kind].name,
            Self::Item(kind) => &data[kind].name,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remains {
    pub spared: Vec<String>,
    pub unused: Vec<String>,
    /// In order. A monster that has moved has no cell.
    pub untouched: Vec<(Thing, Option<Pos>)>,
}

impl Remains {
    /// Of the level that the hero is on. `used` holds the fixtures that were used, by stage and cell.
    pub fn of(state: &State, content: &Content, used: &BTreeSet<(usize, Pos)>) -> Self {
        let level = &state.level;
        let data = &content.data;
        let mut kinds: Vec<_> = level.monsters.iter().map(|monster| monster.kind()).collect();
        kinds.sort();
        let spared = kinds.chunk_by(|a, b| a == b).map(|alike| times(alike.len(), &data[alike[0]].name));
        let stashed = level.stashes.iter().flat_map(|stash| stash.items.iter().copied());
        let unused = listed(level.loose.all().iter().map(|lying| lying.item).chain(stashed), data);

        let mut posts = BTreeSet::new();
        if let Some(drawn) = content.level(state.stage) {
            for (pos, spawn) in drawn.things() {
                if let Spawn::Monster(kind) = *spawn {
                    posts.insert((pos, kind));
                }
            }
        }
        let mut untouched = Vec::new();
        for monster in &level.monsters {
            let is_at_its_post = posts.contains(&(monster.pos, monster.kind()));
            // Where rules feel weights, a monster may serve without being fought.
            if level.circuit.is_none() || is_at_its_post && !level.feels_weight(monster.pos, data) {
                untouched.push((Thing::Monster(monster.kind()), is_at_its_post.then_some(monster.pos)));
            }
        }
        for (&pos, fixture) in level.fixtures.iter() {
            // A gate or a boulder cannot be used, and serves by standing there.
            if data[fixture.def].kind == FixtureKind::Offer && !used.contains(&(state.stage, pos)) {
                untouched.push((Thing::Fixture(fixture.def), Some(pos)));
            }
        }
        for lying in level.loose.all().iter().filter(|lying| !lying.dropped) {
            untouched.push((Thing::Item(lying.item.def), Some(lying.pos)));
        }
        for chest in level.stashes.iter().filter(|stash| stash.container == Container::Chest) {
            untouched.extend(chest.items.iter().map(|item| (Thing::Item(item.def), Some(chest.pos))));
        }
        untouched.sort();
        Self { spared: spared.collect(), unused, untouched }
    }
}
