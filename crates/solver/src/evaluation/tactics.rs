//! The ways in which a hero could go into a fight, and what each would gain.

use super::sparring::{Bout, Opening, build_key, spar};
use super::{HP, Prices};
use crate::fingerprint::fingerprint;
use crate::play::{Boost, Play, Search};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag, Worn};
use engine::game::level::LevelState;
use smallvec::SmallVec;

const MOST_ARROWS: u32 = 8;
/// A weapon with more attacks left than this fights like a new one.
const NEARLY_WORN: u32 = 2;

/// A weapon or a bow, or with no tag bare hands.
#[derive(Clone, Copy, Default)]
struct Arm {
    tag: Option<Tag>,
    key: u64,
    attacks: u32,
    /// Of one attack.
    price: i64,
}

/// A hero who is ready for a fight.
pub struct Stance {
    hero: Actor,
    key: u64,
    hands: SmallVec<[Arm; 4]>,
    bow: Arm,
    pub boost: Boost,
    /// The value that the boost uses up, and the damage that it does before the fight.
    pub price: i64,
    pub blast: u32,
}

/// One way to fight one monster.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub boost: Boost,
    pub opening: Opening,
    pub bout: Bout,
    /// All but that of its XP.
    pub gain: i64,
}

/// A monster on a level, with all of it that decides a fight.
#[derive(Clone, Copy)]
pub struct Foe<'f> {
    monster: &'f Actor,
    level: &'f LevelState,
    key: u64,
}

impl<'f> Foe<'f> {
    pub fn new(monster: &'f Actor, level: &'f LevelState, data: &Registry) -> Self {
        let mut key = fingerprint((build_key(monster, data), monster.hp, monster.weapon()));
        for (_, aura) in level.auras_at(monster.pos, data) {
            key = key.wrapping_add(fingerprint(aura.buff));
        }
        Self { monster, level, key }
    }
}

impl Stance {
    pub fn new(hero: Actor, prices: &Prices, search: &Search) -> Self {
        let data = &search.content.data;
        let arm = |&Worn { tag, item, .. }: &Worn| Arm {
            tag: Some(tag),
            key: fingerprint((item.def, item.damage, item.attacks.min(NEARLY_WORN))),
            attacks: item.attacks,
            price: prices.attack(item, search),
        };
        Self {
            key: build_key(&hero, data),
            hands: [Arm::default()].into_iter().chain(hero.belt(data).map(arm)).collect(),
            bow: hero.bow(data).as_ref().map(arm).unwrap_or_default(),
            hero,
            boost: Boost::None,
            price: 0,
            blast: 0,
        }
    }

    /// The hero once every timer has run out.
    pub fn sober(play: &Play, prices: &Prices) -> Self {
        let mut hero = play.state.hero.clone();
        hero.buffs.retain(|buff| buff.turns_left.is_none());
        Self::new(hero, prices, play.search)
    }

    pub fn hero(&self) -> &Actor {
        &self.hero
    }

    /// Calls `each` with the outcome for each weapon, after each number of arrows if the hero `may_shoot`.
    pub fn for_each_outcome(
        &self,
        foe: Foe,
        may_shoot: bool,
        play: &Play,
        prices: &Prices,
        mut each: impl FnMut(Outcome),
    ) {
        let search = play.search;
        search.meter.charge(1);
        let most_arrows = if may_shoot { self.bow.attacks.min(MOST_ARROWS) } else { 0 };
        for arrows in 0..=most_arrows {
            for hand in &self.hands {
                let opening = Opening { blast: self.blast, arrows, weapon: hand.tag };
                let volley = if arrows > 0 { (self.bow.key, arrows == self.bow.attacks) } else { (0, false) };
                let key = fingerprint((self.key, foe.key, self.blast, arrows, volley, hand.key));
                let known = search.memos.borrow().fights.get(key);
                let bout = known.unwrap_or_else(|| {
                    let bout = spar(
                        &self.hero,
                        foe.level.with_auras(foe.monster.clone(), play.data()),
                        opening,
                        search,
                    );
                    search.memos.borrow_mut().fights.insert(key, bout);
                    bout
                });
                let spent = self.price
                    + i64::from(bout.attacks_lost) * hand.price
                    + i64::from(arrows) * self.bow.price;
                let gained = bout.gained.map_or(0, |(stat, amount)| prices.stat(stat, amount.into(), search));
                let gain = prices.gold(bout.gold.into()) + gained - spent - bout.hp_lost * HP;
                each(Outcome { boost: self.boost, opening, bout, gain });
                if !bout.is_melee {
                    return;
                }
            }
        }
    }

    /// With the best weapon. A fight that cannot be won counts as one that takes thrice the hero's HP.
    pub fn least_hp_needed(&self, foe: Foe, play: &Play, prices: &Prices) -> u32 {
        let mut least = self.hero.base_max_hp.saturating_mul(3);
        self.for_each_outcome(foe, true, play, prices, |outcome| {
            least = least.min(outcome.bout.hp_needed.unwrap_or(u32::MAX));
        });
        least
    }
}
