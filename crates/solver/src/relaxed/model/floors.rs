//! The levels that a hero can still come to, as they are or will be.

use crate::play::Search;
use engine::base::position::Pos;
use engine::content::registry::Registry;
use engine::game::item::{Item, count_of};
use engine::game::level::LevelState;
use engine::game::rules::{fixtures, stages};
use engine::game::state::{Phase, State};
use std::collections::BTreeMap;

/// A larger dungeon is left to the searches of real play.
const MOST_CELLS: usize = 100_000;
const MOST_THINGS: usize = 10_000;

pub struct Floor {
    pub stage: usize,
    pub depth: u32,
    pub level: LevelState,
    /// Where the hero comes down into it.
    pub start: Pos,
    /// Whether its stairs back lead to the floor before.
    pub is_joined: bool,
    /// What the wilderness after it yields; `None` if there is none left to cross.
    pub brews: Option<Vec<Item>>,
    /// What each offer of each fixture gives.
    pub gifts: BTreeMap<(Pos, usize), Vec<Item>>,
}

impl Floor {
    /// `None` in the wilderness, and for a dungeon that is too large.
    pub fn all_ahead(search: &Search, from: &State) -> Option<Vec<Self>> {
        let content = search.content;
        let cells = content.levels().map(|level| (level.tiles.width() * level.tiles.height()) as usize);
        if from.phase != Phase::Dungeon
            || cells.sum::<usize>() > MOST_CELLS
            || content.levels().flat_map(|level| level.things()).count() > MOST_THINGS
        {
            return None;
        }
        let levels: Vec<_> =
            (0..content.stages.len()).filter_map(|stage| Some((stage, content.level(stage)?))).collect();
        let first = levels.iter().rposition(|&(stage, level)| stage <= from.stage && !level.has_stairs_back);
        let levels = &levels[first.unwrap_or(0)..];
        let is_known = |stage: usize| stage == from.stage || from.elsewhere.contains_key(&stage);
        let mut floors = Vec::new();
        for (at, &(stage, level)) in levels.iter().enumerate() {
            let state = match from.elsewhere.get(&stage) {
                _ if stage == from.stage => from.level.clone(),
                Some(visited) => (*visited.level).clone(),
                // A playtest that began deeper comes up through stairs that may be sealed.
                None if stage < from.stage => return None,
                None => stages::populate(level, from.seed, stage, &content.data),
            };
            let next = levels.get(at + 1).map_or(content.stages.len(), |&(stage, _)| stage);
            let there = State { stage, depth: level.depth, level: state, ..from.clone() };
            floors.push(Self {
                stage,
                depth: level.depth,
                gifts: gifts(&there, &content.data),
                level: there.level,
                start: level.start,
                is_joined: at > 0 && level.has_stairs_back,
                brews: (next > stage + 1 && !is_known(next)).then(|| brews(search, from, stage + 1)),
            });
        }
        Some(floors)
    }
}

fn gifts(state: &State, data: &Registry) -> BTreeMap<(Pos, usize), Vec<Item>> {
    let mut gifts = BTreeMap::new();
    for (&pos, fixture) in state.level.fixtures.iter() {
        for index in 0..data[fixture.def].offers.len() {
            gifts.insert((pos, index), fixtures::gifts(state, data, pos, index));
        }
    }
    gifts
}

/// The potions of the usual way through the wilderness that begins at `stage`.
fn brews(search: &Search, from: &State, stage: usize) -> Vec<Item> {
    let mut play = search.start(from);
    stages::enter(&mut play.state, search.content, stage, &mut Vec::new());
    play.leave_wilderness();
    let mut potions = play.state.hero.satchel;
    potions.retain(|potion| count_of(&from.hero.satchel, potion.def) == 0);
    potions
}
