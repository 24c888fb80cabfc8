//! One thing that the real rules do to the hero, wherever it happens.

use super::bag::Good;
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Hooks};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{BuffId, FixtureId, TerrainId};
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::item::Item;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

/// Where the monster of a fight stands.
pub const FOE: Pos = Pos::new(1, 0);

pub type ActionId = u32;

/// A buff at some tier.
pub type TieredBuff = (BuffId, u8);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Fight(Box<Actor>),
    Offer {
        def: FixtureId,
        index: usize,
        /// What it gives, and the stage, depth and cell for which the rules roll that.
        gifts: Vec<Item>,
        place: (usize, u32, Pos),
    },
    Take(Vec<Item>),
    Hurt(u32),
    Enter(TerrainId),
    Use(Good),
    TakeOff(usize),
    Buy {
        depth: u32,
        offer: usize,
    },
    Wait(u32),
    /// No move does this. It makes the strongest hero there can be, for an upper bound.
    Grow {
        boosts: Vec<(TieredBuff, u32)>,
        levels: u32,
    },
}

impl Action {
    /// Whether it matters which weapon is in hand.
    pub fn needs_weapon(&self, data: &Registry) -> bool {
        match *self {
            Self::Fight(_) => true,
            Self::Offer { def, index, .. } if data[def].offers[index].price.attacks > 0 => true,
            _ => self.has_effect(|effect| effect.weapons_needed() > 0, data),
        }
    }

    pub fn may_heal(&self, data: &Registry) -> bool {
        self.has_effect(|effect| matches!(effect, Effect::Heal(_) | Effect::HealFully), data)
    }

    /// Whether it, or a boon that it hands over, has such an effect.
    fn has_effect(&self, is_such: fn(Effect) -> bool, data: &Registry) -> bool {
        let has = |hooks: &Hooks| hooks.effects().any(is_such);
        let boon_has = |item: &Item| data[item.def].kind == ItemKind::Boon && has(&data[item.def].hooks);
        match self {
            Self::Offer { def, index, gifts, .. } => {
                has(&data[*def].offers[*index].hooks) || gifts.iter().any(boon_has)
            }
            Self::Take(items) => items.iter().any(boon_has),
            Self::Enter(terrain) => has(&data[*terrain].hooks),
            Self::Use(good) => has(&data[good.def].hooks),
            _ => false,
        }
    }
}

/// Interned actions, each with the strain of its place.
pub type ActionTable = IndexSet<(Action, u32), RandomState>;
