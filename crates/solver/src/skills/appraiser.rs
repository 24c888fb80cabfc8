//! What lies ahead on each stage, and the results of sparring against it.

use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::lexicon::{BuffId, ItemId, MonsterId};
use engine::content::defs::rules::ShopRow;
use engine::content::defs::stat::Stat;
use engine::content::level::{Level, Spawn};
use engine::game::actor::Actor;
use engine::game::rules::shop;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

const KINDS_PER_LEVEL: usize = 2;

/// What lies ahead of a hero on one stage.
pub struct StageAhead {
    pub partners: Vec<Actor>,
    pub later_fights: i64,
    /// Of the weapon that a hero may expect to have here.
    pub usual_damage: u32,
    pub shop: ShopRow,
}

/// All that a sparring match depends on, apart from the weapon.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Build {
    pub stage: usize,
    pub strength: u32,
    pub gains: Vec<(Stat, i64)>,
    pub buffs: Vec<(BuffId, u8)>,
    pub equipment: Vec<ItemId>,
}

/// The HP that a build loses in an average fight, for each weapon damage that has been asked about.
pub type Losses = RefCell<BTreeMap<Option<u32>, i64>>;

pub struct Appraiser {
    /// An attack that is kept counts for this share of the HP that it would save, in percent.
    pub thrift: Cell<i64>,
    /// The HP that any potion counts for, even one that is of no use in a fight.
    pub least_potion: Cell<i64>,
    pub stages_ahead: RefCell<BTreeMap<usize, Rc<StageAhead>>>,
    pub losses: RefCell<BTreeMap<Build, Rc<Losses>>>,
    pub potions: RefCell<BTreeMap<(usize, ItemId, u8), i64>>,
}

impl Default for Appraiser {
    fn default() -> Self {
        Self {
            thrift: 50.into(),
            least_potion: 4.into(),
            stages_ahead: RefCell::default(),
            losses: RefCell::default(),
            potions: RefCell::default(),
        }
    }
}

impl Appraiser {
    pub fn set_thrift(&self, percent: i64) {
        self.thrift.set(percent);
        self.potions.borrow_mut().clear();
    }
}

impl StageAhead {
    pub fn of(stage: usize, content: &Content) -> Self {
        let levels = |from| (from..content.stages.len()).filter_map(|stage| content.level(stage));
        let partners = levels(stage).take(2).flat_map(|level| commonest_monsters(level, content)).collect();
        let depth = levels(stage).next().map_or(1, |level| level.depth);
        let shop = shop::terms(&Actor::hero(&content.data), depth, &content.data);
        Self {
            partners,
            // Some monster stands in the way even where the stairs ask for no kills.
            later_fights: levels(stage + 1).map(|level| i64::from(level.kills.max(2))).sum(),
            usual_damage: shop.damage.low * 3 / 4,
            shop,
        }
    }
}

fn commonest_monsters(level: &Level, content: &Content) -> Vec<Actor> {
    let mut counts: BTreeMap<MonsterId, u64> = BTreeMap::new();
    for (_, spawn) in level.things() {
        if let &Spawn::Monster(kind) = spawn {
            *counts.entry(kind).or_default() += 1;
        }
    }
    let mut kinds: Vec<_> = counts.into_iter().collect();
    kinds.sort_by_key(|&(kind, count)| std::cmp::Reverse((count, content.data[kind].hp)));
    let monster = |(kind, _)| Actor::monster(kind, Pos::default(), level.depth, &content.data);
    kinds.into_iter().take(KINDS_PER_LEVEL).map(monster).collect()
}
