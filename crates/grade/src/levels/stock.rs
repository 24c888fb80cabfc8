//! All that a campaign's stages hold before the hero comes.

use super::blockers::{self, Blocker};
use super::heap::Heap;
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::lexicon::MonsterId;
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use engine::game::event::Event;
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
        let (mut events, mut kit, data) = (Vec::new(), Heap::default(), &content.data);
        let start = State::new(&content, seed.unwrap_or(0), &mut events);
        match seed {
            Some(_) => events.iter().for_each(|event| {
                if let Event::StartedWith(item) = *event {
                    kit.add(item)
                }
            }),
            None => {
                let rolls = content.opening.loadout.as_ref().map_or(&data.hero.kit, |loadout| &loadout.items);
                rolls.iter().for_each(|roll| kit.add_possible(roll, start.depth, data));
            }
        }
        let stage = |index| {
            let mut state = start.clone();
            stages::enter(&mut state, &content, index, &mut Vec::new());
            let patch = content.patch(index).map(|patch| format!("the {}", data[patch].name));
            let name = patch.unwrap_or_else(|| format!("level {}", state.depth));
            let (level, mut stage) = (content.level(index), Stage { name, ..Stage::default() });
            match (seed, level) {
                (Some(_), _) => stage.fill_as_it_is(&state.level),
                (None, Some(level)) => stage.fill_as_it_may_be(level, data),
                (None, None) => {
                    state.level.loose.all().iter().for_each(|it| stage.heap(Source::Wilderness).add(it.item))
                }
            }
            state
                .level
                .monsters
                .iter()
                .for_each(|monster| *stage.monsters.entry(monster.kind()).or_default() += 1);
            stage.blockers = blockers::all(&state.level, state.hero.pos);
            stage
        };
        let stages = (0..content.stages.len()).map(stage).collect();
        let loadout = events.into_iter().find(|event| matches!(event, Event::Loadout { .. }));
        Self { has_seed: seed.is_some(), start, loadout, kit, stages, content }
    }
}

impl Stage {
    fn heap(&mut self, source: Source) -> &mut Heap {
        self.heaps.entry(source).or_default()
    }

    fn fill_as_it_is(&mut self, level: &LevelState) {
        level.loose.all().iter().for_each(|lying| self.heap(Source::Floor(lying.pos)).add(lying.item));
        let chests = level.stashes.iter().map(|chest| (Source::Chest(chest.pos), &chest.items));
        for (source, items) in
            chests.chain(level.monsters.iter().map(|it| (Source::Corpses(it.kind()), &it.pack)))
        {
            items.iter().for_each(|&item| self.heap(source).add(item));
        }
    }

    fn fill_as_it_may_be(&mut self, level: &Level, data: &Registry) {
        for (pos, spawn) in level.things() {
            let (source, rolls) = match spawn {
                Spawn::Item(roll) => (Source::Floor(pos), std::slice::from_ref(roll)),
                Spawn::Chest(rolls) => (Source::Chest(pos), &rolls[..]),
                &Spawn::Monster(kind) => {
                    (Source::Corpses(kind), data[kind].loot.map_or(&[][..], |it| &data[it].drops))
                }
                _ => continue,
            };
            rolls.iter().for_each(|roll| self.heap(source).add_possible(roll, level.depth, data));
        }
    }
}
