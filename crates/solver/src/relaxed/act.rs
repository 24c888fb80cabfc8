//! One thing that the real rules do to the hero, wherever it happens.

use super::bag::Good;
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Hooks};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{FixtureId, ItemId, TerrainId};
use engine::content::defs::loot::{Pick, Roll};
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::item::Item;

/// Where the monster of a fight stands.
pub const FOE: Pos = Pos::new(1, 0);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Fight(Box<Actor>),
    /// What an offer gives is rolled for its place.
    Offer {
        def: FixtureId,
        index: usize,
        stage: usize,
        depth: u32,
        pos: Pos,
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
}

impl Act {
    /// Whether it matters which weapon is in hand.
    pub fn needs_weapon(&self, data: &Registry) -> bool {
        match *self {
            Self::Fight(_) => true,
            Self::Offer { def, index, .. } if data[def].offers[index].price.attacks > 0 => true,
            _ => self.may_have(|effect| effect.weapons_needed() > 0, data),
        }
    }

    pub fn may_heal(&self, data: &Registry) -> bool {
        self.may_have(|effect| matches!(effect, Effect::Heal(_) | Effect::HealFully), data)
    }

    /// Whether it, or a boon that it hands over, has such an effect.
    fn may_have(&self, is_such: fn(Effect) -> bool, data: &Registry) -> bool {
        let has = |hooks: &Hooks| hooks.effects().any(is_such);
        let boon_has = |item: ItemId| data[item].kind == ItemKind::Boon && has(&data[item].hooks);
        let gift_has = |roll: &Roll| match roll.pick {
            Pick::Item(item) => boon_has(item),
            Pick::Pool(pool) => data[pool].items.iter().any(|&(item, _)| boon_has(item)),
        };
        match *self {
            Self::Offer { def, index, .. } => {
                let offer = &data[def].offers[index];
                has(&offer.hooks) || offer.gives.iter().any(gift_has)
            }
            Self::Take(ref items) => items.iter().any(|item| boon_has(item.def)),
            Self::Enter(terrain) => has(&data[terrain].hooks),
            Self::Use(good) => has(&data[good.def].hooks),
            _ => false,
        }
    }
}
