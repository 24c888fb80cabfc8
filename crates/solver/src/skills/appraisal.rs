//! What a hero is worth, in sixteenths of a hit point. It only ranks lines of play, and proves nothing.
//!
//! Weapons, equipment and potions are priced by sparring with them under the real combat rules, so those of
//! a mod need no code here.

use super::appraiser::{Build, Losses, StageAhead};
use crate::play::{Play, Search};
use engine::content::defs::effect::{Effect, Hooks, Trigger};
use engine::game::actor::{Actor, Worn};
use engine::game::item::Item;
use engine::game::rules::effects::{Cause, run_hook};
use engine::game::rules::{Scene, combat, using};
use std::rc::Rc;

const HP: i64 = 16;
const COIN: i64 = HP;
/// A `$` counts as a weapon of the menu's least damage with this many attacks, which is fewer than most have.
const PROMISED_ATTACKS: u32 = 2;
const USUAL_ATTACKS: i64 = 3;
/// A key is worth a fight, but not a hard one.
const KEY: i64 = 20 * HP;
const RESCUE: i64 = 35 * HP;
/// A potion in the pack counts for this share of what it can do, so it is drunk when it does more.
const POTION_PERCENT: i64 = 70;
/// Lasting strength counts for at most this many fights.
const HORIZON: i64 = 8;
const TURNS_BETWEEN_FIGHTS: u32 = 25;
const TURNS_PER_HP: i64 = 32;
/// A sparring hero has this many times the HP, so that a lost fight still has a price.
const SPARRING_STAMINA: u32 = 16;
const MOST_REMEMBERED: usize = 50_000;

/// Prices things for one hero at one moment.
pub struct Valuation<'a> {
    search: &'a Search<'a>,
    hero: &'a Actor,
    stage: usize,
    ahead: Rc<StageAhead>,
    fights: i64,
    /// Whether the hero's timed buffs are weighed too.
    timed: bool,
    losses: Rc<Losses>,
}

impl<'a> Valuation<'a> {
    fn new(search: &'a Search<'a>, hero: &'a Actor, stage: usize, kills_left: u32, timed: bool) -> Self {
        let appraiser = &search.appraiser;
        let data = &search.content.data;
        let mut stages_ahead = appraiser.stages_ahead.borrow_mut();
        let ahead = stages_ahead.entry(stage).or_insert_with(|| StageAhead::of(stage, search.content).into());
        let buffs = hero.buffs.iter().filter(|buff| timed || buff.turns_left.is_none());
        let equipment = hero.worn.iter().map(|worn| worn.item.def).filter(|&def| data[def].weapon.is_none());
        let build = Build {
            stage,
            strength: hero.base_strength,
            gains: hero.gains.clone(),
            buffs: buffs.map(|buff| (buff.def, buff.tier)).collect(),
            equipment: equipment.collect(),
        };
        let mut known = appraiser.losses.borrow_mut();
        if known.len() > MOST_REMEMBERED {
            known.clear();
        }
        search.meter.charge(1);
        let fights = ahead.later_fights + i64::from(kills_left.max(1));
        let losses = known.entry(build);
        Self { search, hero, stage, ahead: ahead.clone(), fights, timed, losses: losses.or_default().clone() }
    }

    /// What an average fight costs with a weapon of this damage, or with fists.
    fn loss(&self, damage: Option<u32>) -> i64 {
        *self.losses.borrow_mut().entry(damage).or_insert_with(|| self.spar(damage))
    }

    fn spar(&self, damage: Option<u32>) -> i64 {
        let data = &self.search.content.data;
        let partners = &self.ahead.partners;
        let mut hero =
            Actor { pack: Vec::new(), satchel: Vec::new(), wielded: None, xp: 0, ..self.hero.clone() };
        hero.buffs.retain(|buff| self.timed || buff.turns_left.is_none());
        hero.worn.retain(|worn| data[worn.item.def].weapon.is_none());
        hero.base_max_hp = data.hero.max_hp.max(hero.base_max_hp).saturating_mul(2 * SPARRING_STAMINA);
        hero.hp = hero.max_hp(data).div_ceil(2);
        if let Some(damage) = damage {
            let tag = hero.new_tag();
            let item = Item::weapon(data.rules.plain_weapon, damage, 1);
            hero.worn.push(Worn { tag, item, granted_by: None });
            hero.wielded = Some(tag);
        }
        let loss = |partner: &Actor| {
            let mut after = hero.clone();
            let mut events = Vec::new();
            combat::fight(&mut Scene::new(data, &mut events), &mut after, &mut partner.clone());
            self.search.meter.charge(2 + events.len() / 4);
            i64::from(hero.hp) - i64::from(after.hp)
        };
        partners.iter().map(loss).sum::<i64>() * HP / partners.len().max(1) as i64
    }

    /// A weapon or a bow.
    pub fn weapon(&self, item: Item) -> i64 {
        if self.search.content.data[item.def].is_bow() {
            return i64::from(item.attacks.min(9)) * i64::from(item.damage) * HP / 3;
        }
        // Damage breaks ties, since the next monster may not be like the sparring partners.
        let edge = i64::from(item.damage.saturating_sub(self.hero.base_strength));
        let saved = (self.loss(None) - self.loss(Some(item.damage))).max(0) + edge;
        saved * i64::from(item.attacks).min(self.fights) * self.search.appraiser.thrift.get() / 100
    }

    pub fn potion(&self, item: Item) -> i64 {
        let data = &self.search.content.data;
        let hero = self.hero;
        if data[item.def].hooks.on(Trigger::Use).any(|effect| effect == Effect::HealFully) {
            return i64::from(hero.max_hp(data)) * HP * POTION_PERCENT / 100;
        }
        let key = (self.stage, item.def, item.tier);
        let potions = &self.search.appraiser.potions;
        *potions.borrow_mut().entry(key).or_insert_with(|| {
            let mut before = Actor { hp: 1, ..hero.clone() };
            before.buffs.retain(|buff| buff.turns_left.is_none());
            let mut after = before.clone();
            run_hook(
                &mut Scene::new(data, &mut Vec::new()),
                &mut after,
                item,
                Cause::loose(item, Trigger::Use),
            );
            let body = |hero| Valuation::new(self.search, hero, self.stage, 2, false).body();
            let blast = i64::from(using::blast_of(item, data)) * HP / 2;
            ((body(&after) - body(&before) + blast) * POTION_PERCENT / 100)
                .max(self.search.appraiser.least_potion.get() * HP)
        })
    }

    /// Each `$` is worth half as much as the one before, and half again while the gold for it is lacking.
    fn shop_tokens(&self) -> i64 {
        let hero = self.hero;
        let shop = self.ahead.shop;
        let promised =
            Item::weapon(self.search.content.data.rules.plain_weapon, shop.damage.low, PROMISED_ATTACKS);
        let worth = |nth: u32| {
            let is_paid = hero.gold / shop.cheap.max(1) > nth;
            (self.weapon(promised) * 3 / 4) >> (nth + u32::from(!is_paid))
        };
        (0..hero.shop_tokens.min(4)).map(worth).sum()
    }

    /// The hero without the pack and the satchel.
    fn body(&self) -> i64 {
        let data = &self.search.content.data;
        let hero = self.hero;
        let usual = Some(self.ahead.usual_damage);
        let horizon = self.fights.min(HORIZON);
        let mut worth = i64::from(hero.hp) * HP + i64::from(hero.max_hp(data)) * HP * horizon / HORIZON;
        worth -= self.loss(usual).min(self.loss(None)) * horizon;
        // Weapons are priced against fists, so without this stronger fists would look like a loss.
        let attacks = data[data.rules.belt].size as i64 * self.fights.min(USUAL_ATTACKS);
        worth -= self.loss(None) * attacks * self.search.appraiser.thrift.get() / 100;
        let experience = i64::from(hero.xp_level) * i64::from(data.hero.xp_per_level) + i64::from(hero.xp);
        worth += experience * HP * horizon / (2 * HORIZON);
        worth += i64::from(hero.gold) * COIN + self.shop_tokens();
        let rescue = |hooks: &Hooks| if hooks.on(Trigger::Fatal).next().is_some() { RESCUE } else { 0 };
        for worn in &hero.worn {
            let def = &data[worn.item.def];
            worth += rescue(&def.hooks);
            if def.weapon.is_some() {
                worth += self.weapon(worn.item);
            }
        }
        worth += hero.buffs.iter().map(|buff| rescue(&data[buff.def].hooks)).sum::<i64>();
        if let Some(turns) = hero.buffs.iter().filter_map(|buff| buff.turns_left).min() {
            let buffed = Valuation::new(self.search, hero, self.stage, 0, true);
            let turns = i64::from(turns.min(2 * TURNS_BETWEEN_FIGHTS));
            worth += (self.loss(usual) - buffed.loss(usual)) * turns / i64::from(2 * TURNS_BETWEEN_FIGHTS);
        }
        worth
    }
}

impl Play<'_> {
    pub fn valuation(&self) -> Valuation<'_> {
        Valuation::new(self.search, &self.state.hero, self.state.stage, self.state.level.kills_left, false)
    }

    pub fn worth(&self) -> i64 {
        self.worth_without_turns() - i64::from(self.state.turn) * HP / TURNS_PER_HP
    }

    /// For puzzles, where one HP matters more than any walk.
    pub fn worth_without_turns(&self) -> i64 {
        let valuation = self.valuation();
        let hero = &self.state.hero;
        let data = self.data();
        let potions = hero.pack.iter().chain(&hero.satchel).filter(|item| data[item.def].is_potion());
        let potions: i64 = potions.map(|&item| valuation.potion(item) * i64::from(item.count.min(99))).sum();
        let keys: i64 = hero.keys.iter().map(|key| i64::from(key.count.min(99)) * KEY).sum();
        valuation.body() + potions + keys
    }
}
