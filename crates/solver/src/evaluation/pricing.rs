//! Measuring prices. A price is the HP that a thing would save in the fights ahead. It is found by sparring with the
//! level's monsters, with the thing and without it, so the items of a mod need no code here.

use super::prices::{FINE, Prices, Thing};
use super::sparring::{Opening, spar};
use super::{HP, Weights, hp, percent};
use crate::play::Search;
use engine::base::position::Pos;
use engine::content::defs::effect::{Hooks, Trigger};
use engine::content::defs::lexicon::MonsterId;
use engine::content::defs::score::Measure;
use engine::content::defs::stat::Stat;
use engine::content::level::{Level, Spawn};
use engine::game::actor::{Actor, Buff, Tag, Worn};
use engine::game::event::Means;
use engine::game::item::Item;
use engine::game::rules::effects::{Cause, run_hook};
use engine::game::rules::equipment::{Intent, receive};
use engine::game::rules::{Scene, combat, shop, using};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The kinds of monster that things are tried against.
const MOST_PARTNERS: usize = 8;
/// What lies farther ahead than so many fights is not minded.
const MOST_FIGHTS: i64 = 40;

impl Prices {
    /// For the level of this stage, or the next one after it.
    pub fn new(hero: &Actor, stage: usize, weights: Weights, search: &Search) -> Self {
        let content = search.content;
        let data = &content.data;
        let mut partners = Vec::new();
        let mut monsters_ahead = 0;
        let mut depth = None;
        for level in (stage..content.stages.len()).filter_map(|stage| content.level(stage)) {
            let census = census(level, search);
            monsters_ahead += census.iter().map(|&(count, _)| count).sum::<i64>();
            depth = depth.or(Some(level.depth));
            if partners.is_empty() {
                let monster =
                    |&(_, kind): &(i64, MonsterId)| Actor::monster(kind, Pos::default(), level.depth, data);
                partners = census.iter().take(MOST_PARTNERS).map(monster).collect();
            }
            if percent(monsters_ahead, weights.fights) >= MOST_FIGHTS {
                break;
            }
        }
        let fights_ahead = percent(monsters_ahead, weights.fights).clamp(1, MOST_FIGHTS);
        let depth = depth.unwrap_or(1);

        let mut model = Actor { pack: Vec::new(), satchel: Vec::new(), wielded: None, ..hero.clone() };
        model.buffs.retain(|buff| buff.turns_left.is_none() && !data[buff.def].lasts_one_fight);
        if let Some(level) = (stage..content.stages.len()).find_map(|stage| content.level(stage)) {
            model.borrow_traits(&level.traits, data);
        }
        model.worn.retain(|worn| data[worn.item.def].weapon.is_none());
        let on_belt = hero.belt(data).map(|worn| worn.item.damage);
        let damage = on_belt.fold(shop::terms(hero, depth, data).damage.low * 3 / 4, u32::max);
        let usual_weapon = Some(hand(&mut model, Item::weapon(data.rules.plain_weapon, damage, 9)));
        let mut prices = Self {
            weights,
            model,
            usual_weapon,
            partners,
            fights_ahead,
            fading: (100 * fights_ahead / weights.endgame_fights).min(100),
            worst_loss: 2 * hp(hero.max_hp(data).min(hero.hp.max(data.hero.hp).saturating_mul(2))),
            usual_loss: 0,
            net_loss: 0,
            net_loss_unarmed: 0,
            gold: 0,
            xp: 0,
            key: 0,
            known: RefCell::default(),
        };
        prices.usual_loss = prices.mixed_loss(&prices.model, search).max(HP);
        let usual_price = i64::from(shop::terms(hero, depth, data).cheap).max(1);
        prices.gold = 100 * prices.of_a_fight(weights.purchase) / usual_price;
        prices.gold = (prices.gold + 100 * prices.points(Measure::Gold, data)).max(1);
        prices.key = prices.of_a_fight(weights.key).max(1) + prices.points(Measure::Keys, data);
        prices.net_loss = prices.mixed_loss(&prices.model, search);
        prices.xp = percent(100 * prices.level_up(search), weights.xp) / i64::from(data.hero.xp_per_level);
        prices.net_loss = prices.mixed_loss(&prices.model, search);
        prices.net_loss_unarmed = prices.loss(&prices.model, None, search);
        prices
    }

    pub(super) fn of_a_fight(&self, share: i64) -> i64 {
        percent(percent(self.usual_loss, share), self.fading)
    }

    /// What a fight costs with this in hand, less the gold and the XP that it brings.
    fn loss(&self, hero: &Actor, weapon: Option<Tag>, search: &Search) -> i64 {
        let mut sum = 0;
        for partner in &self.partners {
            let bout = spar(hero, partner.clone(), Opening { weapon, ..Opening::default() }, search);
            sum += match bout.hp_needed {
                Some(needed) => {
                    // A fight that would be fatal even at full HP is much worse than one that is only dear.
                    let is_fatal = needed > hero.max_hp(&search.content.data);
                    let loss = percent(bout.hp_lost * HP, if is_fatal { self.weights.fatal } else { 100 });
                    loss.min(self.worst_loss) - self.gold(bout.gold.into()) - self.xp(bout.xp)
                }
                None => self.worst_loss,
            };
        }
        sum / self.partners.len().max(1) as i64
    }

    fn mixed_loss(&self, hero: &Actor, search: &Search) -> i64 {
        let unarmed = self.loss(hero, None, search);
        let armed = self.loss(hero, self.usual_weapon, search).min(unarmed);
        armed + percent(unarmed - armed, self.weights.fists)
    }

    /// The HP that a change to the model saves in one fight.
    fn saving(&self, search: &Search, change: impl FnOnce(&mut Actor)) -> i64 {
        let mut changed = self.model.clone();
        change(&mut changed);
        self.net_loss - self.mixed_loss(&changed, search)
    }

    fn level_up(&self, search: &Search) -> i64 {
        let data = &search.content.data;
        let Some(monster) = self.partners.first() else { return 0 };
        let after = |xp| {
            let mut hero = Actor { hp: self.model.max_hp(data) / 3 + 1, xp, ..self.model.clone() };
            let means = Means::Splash(hero.origin());
            combat::reward(&mut Scene::new(data, &mut Vec::new()), &mut hero, monster, means);
            hp(hero.hp) + self.assets(&hero, search)
        };
        after(data.hero.xp_per_level) - after(0)
    }

    pub(super) fn measure(&self, thing: Thing, search: &Search) -> i64 {
        let data = &search.content.data;
        let weights = &self.weights;
        let rescue =
            |hooks: &Hooks| if hooks.on(Trigger::Fatal).next().is_some() { self.usual_loss } else { 0 };
        match thing {
            Thing::Stat(Stat::MaxHp) => percent(FINE * HP * self.fights_ahead, weights.max_hp),
            Thing::Stat(stat) => {
                // Fights are won in whole blows, so a single point of damage would show only by luck.
                let is_damage = matches!(stat, Stat::Strength | Stat::Damage | Stat::Opener | Stat::Pierce);
                let amount = if is_damage { 1 + i64::from(self.model.strength(data)) / 2 } else { 1 };
                FINE * self.fights_ahead * self.saving(search, |hero| hero.gain(stat, amount)) / amount
            }
            Thing::Buff(def, _) if data.relic_of(def).is_some() => percent(self.usual_loss, weights.relic),
            Thing::Buff(def, tier) => {
                let buff = Buff { tag: Tag::default(), def, tier, turns_left: None, source: None };
                let max_hp = data[def].add.iter().filter(|(stat, _)| *stat == Stat::MaxHp);
                let max_hp: i64 = max_hp.map(|&(stat, by)| by * self.price(Thing::Stat(stat), search)).sum();
                let saving = self.saving(search, |hero| hero.buffs.push(buff));
                let fights = if data[def].lasts_one_fight { 1 } else { self.fights_ahead };
                fights * saving + max_hp / FINE + rescue(&data[def].hooks)
            }
            Thing::Equipment(def) => {
                let saving = self.saving(search, |hero| _ = hand(hero, Item::stack(def, 1)));
                self.fights_ahead * saving + rescue(&data[def].hooks)
            }
            Thing::Attack(def, damage) if data[def].is_bow() => {
                self.of_damage(self.model.stat(Stat::Arrow, damage, data))
            }
            Thing::Attack(def, damage) => {
                let mut armed = self.model.clone();
                let weapon = hand(&mut armed, Item::weapon(def, damage, 2));
                let saving = self.net_loss_unarmed - self.loss(&armed, Some(weapon), search);
                // Damage breaks ties, since the next monster may not be like the partners.
                percent(percent(saving.max(0), weights.attack), self.fading)
                    + i64::from(damage).min(HP * 10) / HP
            }
            Thing::Potion(def, tier) => self.measure_potion(Item { tier, ..Item::stack(def, 1) }, search),
            Thing::Loose(item) => {
                let mut hero = Actor { hp: self.model.hp / 2 + 1, ..Actor::default() };
                hero.base_max_hp = self.model.base_max_hp;
                let before = self.hero(&hero, search);
                receive(&mut Scene::new(data, &mut Vec::new()), &mut hero, item, Intent::SteppedOn);
                self.hero(&hero, search) - before
            }
        }
    }

    /// Of damage that is dealt from afar.
    fn of_damage(&self, damage: u32) -> i64 {
        let monsters_hp: i64 = self.partners.iter().map(|partner| i64::from(partner.hp)).sum();
        let usual_hp = monsters_hp / self.partners.len().max(1) as i64;
        self.of_a_fight(self.weights.arrow).saturating_mul(damage.into()) / usual_hp.max(1)
    }

    fn measure_potion(&self, potion: Item, search: &Search) -> i64 {
        let data = &search.content.data;
        let max_hp = self.model.max_hp(data);
        if let Some(amount) = data[potion.def].hooks.healing(potion.tier, max_hp - max_hp / 4) {
            return percent(hp(amount.min(max_hp)), self.weights.cure);
        }
        let before = Actor { hp: 1, wielded: self.usual_weapon, ..self.model.clone() };
        let mut after = before.clone();
        run_hook(
            &mut Scene::new(data, &mut Vec::new()),
            &mut after,
            potion,
            Cause::loose(potion, Trigger::Use),
        );
        let lasting = self.hero(&after, search) - self.hero(&before, search);
        let timed = after.buffs.iter().filter(|buff| buff.turns_left.is_some());
        let timed = self.saving(search, |hero| hero.buffs.extend(timed));
        let blast = self.of_damage(using::blast_of(potion, data));
        let value =
            percent((lasting + percent(timed, self.fading)).saturating_add(blast), self.weights.potion);
        value.max(self.of_a_fight(self.weights.least_potion)).max(1)
    }
}

/// Puts an item into a slot without running its hooks.
fn hand(hero: &mut Actor, item: Item) -> Tag {
    let tag = hero.new_tag();
    hero.worn.push(Worn { tag, item, granted_by: None });
    tag
}

/// The kinds of monster on a level with their numbers, those with the most HP in all first.
fn census(level: &Level, search: &Search) -> Vec<(i64, MonsterId)> {
    let mut counts = BTreeMap::new();
    for (_, spawn) in level.things() {
        if let Spawn::Monster(kind) = *spawn {
            *counts.entry(kind).or_insert(0) += 1;
        }
    }
    let mut census: Vec<(i64, MonsterId)> = counts.into_iter().map(|(kind, count)| (count, kind)).collect();
    census.sort_by_key(|&(count, kind)| -count * i64::from(search.content.data[kind].hp));
    search.meter.charge(1 + census.iter().map(|&(count, _)| count as usize).sum::<usize>() / 16);
    census
}
