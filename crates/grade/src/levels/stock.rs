//! All that a campaign's stages hold before the hero comes.

use super::blockers::{self, Blocker};
use super::heap::Heap;
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::lexicon::MonsterId;
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::level::LevelState;
use engine::game::rules::stages;
use engine::game::state::State;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Floor(Pos),
    Chest(Pos),
    /// All those of a kind, since a log does not tell one from another.
    Corpses(MonsterId),
    /// Without a seed, an ingredient may grow on any cell.
    Wilderness,
}

#[derive(Default)]
pub struct Stage {
    /// "level 2", "the Meadow"
    pub name: String,
    pub heaps: BTreeMap<Source, Heap>,
    pub monsters: BTreeMap<MonsterId, usize>,
    pub blockers: Vec<Blocker>,
}

pub struct Stock {
    pub(super) content: Arc<Content>,
    pub(super) has_seed: bool,
    pub(super) start: State,
    /// The event that sets up a hero of the level's own.
    pub(super) loadout: Option<Event>,
    pub(super) kit: Heap,
    pub(super) stages: Vec<Stage>,
}

impl Stock {
    pub fn of(content: Arc<Content>, seed: Option<u64>) -> Self {
        let mut events = Vec::new();
        let start = State::new(&content, seed.unwrap_or(0), &mut events);
        let has_seed = seed.is_some();
        let mut kit = Heap::default();
        if has_seed {
            for event in &events {
                if let Event::StartedWith(item) = *event {
                    kit.add(item);
                }
            }
        } else {
            let rolls = match &content.opening.loadout {
                Some(loadout) => &loadout.items,
                None => &content.data.hero.kit,
            };
            for roll in rolls {
                kit.add_possible(roll, start.depth, &content.data);
            }
        }
        let stages =
            (0..content.stages.len()).map(|index| Stage::of(&content, &start, index, has_seed)).collect();
        let loadout = events.into_iter().find(|event| matches!(event, Event::Loadout { .. }));
        Self { has_seed, start, loadout, kit, stages, content }
    }
}

impl Stage {
    fn of(content: &Content, start: &State, index: usize, has_seed: bool) -> Self {
        let mut state = start.clone();
        stages::enter(&mut state, content, index, &mut Vec::new());
        let name = match content.patch(index) {
            Some(patch) => format!("the {}", content.data[patch].name),
            None => format!("level {}", state.depth),
        };
        let mut stage = Self { name, ..Self::default() };
        if has_seed {
            stage.fill_as_it_is(&state.level);
        } else if let Some(level) = content.level(index) {
            stage.fill_as_it_may_be(level, &content.data);
        } else {
            for lying in state.level.loose.all() {
                stage.heap(Source::Wilderness).add(lying.item);
            }
        }
        for monster in state.level.monsters.iter() {
            *stage.monsters.entry(monster.kind()).or_default() += 1;
        }
        stage.blockers = blockers::all(&state.level, state.hero.pos);
        stage
    }

    pub fn holds(&self, source: Source, item: Item) -> bool {
        self.heaps.get(&source).is_some_and(|heap| heap.holds(item))
    }

    fn heap(&mut self, source: Source) -> &mut Heap {
        self.heaps.entry(source).or_default()
    }

    fn fill_as_it_is(&mut self, level: &LevelState) {
        for lying in level.loose.all() {
            self.heap(Source::Floor(lying.pos)).add(lying.item);
        }
        for chest in level.stashes.iter() {
            for &item in &chest.items {
                self.heap(Source::Chest(chest.pos)).add(item);
            }
        }
        for monster in level.monsters.iter() {
            for &item in &monster.pack {
                self.heap(Source::Corpses(monster.kind())).add(item);
            }
        }
    }

    fn fill_as_it_may_be(&mut self, level: &Level, data: &Registry) {
        for (pos, spawn) in level.things() {
            let (source, rolls) = match spawn {
                Spawn::Item(roll) => (Source::Floor(pos), std::slice::from_ref(roll)),
                Spawn::Chest(rolls) => (Source::Chest(pos), &rolls[..]),
                &Spawn::Monster(kind) => {
                    let Some(loot) = data[kind].loot else { continue };
                    (Source::Corpses(kind), &data[loot].drops[..])
                }
                _ => continue,
            };
            for roll in rolls {
                self.heap(source).add_possible(roll, level.depth, data);
            }
        }
    }
}
