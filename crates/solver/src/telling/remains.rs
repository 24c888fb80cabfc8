//! What a route leaves behind on a level.

use super::wording::{listed, times};
use engine::base::position::Pos;
use engine::content::campaign::Content;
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
        let (level, data) = (&state.level, &content.data);
        let mut kinds: Vec<_> = level.monsters.iter().map(|monster| monster.kind()).collect();
        kinds.sort();
        let spared = kinds.chunk_by(|a, b| a == b).map(|alike| times(alike.len(), &data[alike[0]].name));
        let stashed = level.stashes.iter().flat_map(|stash| stash.items.iter().copied());
        let unused = listed(level.loose.all().iter().map(|lying| lying.item).chain(stashed), data);

        let placed = content.level(state.stage).into_iter().flat_map(|level| level.things());
        let posts: BTreeSet<(Pos, MonsterId)> = placed
            .filter_map(
                |(pos, spawn)| if let &Spawn::Monster(kind) = spawn { Some((pos, kind)) } else { None },
            )
            .collect();
        let monsters = level.monsters.iter().map(|monster| {
            let (pos, kind) = (monster.pos, monster.kind());
            (Thing::Monster(kind), posts.contains(&(pos, kind)).then_some(pos))
        });
        let fixtures = level.fixtures.iter().filter(|&(&pos, _)| !used.contains(&(state.stage, pos)));
        let fixtures = fixtures.map(|(&pos, fixture)| (Thing::Fixture(fixture.def), Some(pos)));
        let lying = level.loose.all().iter().filter(|lying| !lying.dropped).map(|it| (it.item, it.pos));
        let chests = level.stashes.iter().filter(|stash| stash.container == Container::Chest);
        let items = lying.chain(chests.flat_map(|chest| chest.items.iter().map(|&item| (item, chest.pos))));
        let items = items.map(|(item, pos)| (Thing::Item(item.def), Some(pos)));
        let mut untouched: Vec<_> = monsters.chain(fixtures).chain(items).collect();
        untouched.sort();
        Self { spared: spared.collect(), unused, untouched }
    }
}
