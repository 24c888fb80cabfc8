//! The ways to kill a monster that the hero stands beside: which weapon, bought or not, and which potions.

use crate::play::{Best, Play};
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::defs::item::ItemKind;
use engine::game::actor::Tag;
use engine::game::command::Command;
use engine::game::item::Item;
use engine::game::rules::shop::{self, WeaponOffer};

/// The most potions, other than healing ones, that are drunk for one fight.
const MOST_BOOSTS: usize = 8;

impl<'a> Play<'a> {
    /// Cycles to a weapon, or to bare hands.
    pub fn wield(&mut self, weapon: Option<Tag>) -> bool {
        let most = self.state.hero.worn.len();
        for _ in 0..most {
            if self.state.hero.wielded == weapon || !self.act(Command::NextWeapon) {
                break;
            }
        }
        self.state.hero.wielded == weapon
    }

    /// What the hero could buy now, with its place in the menu.
    pub fn affordable(&self) -> Vec<(usize, WeaponOffer)> {
        let hero = &self.state.hero;
        let stock = if hero.shop_tokens > 0 { shop::stock(&self.state, self.data()) } else { Vec::new() };
        stock.into_iter().enumerate().filter(|(_, offer)| offer.price <= hero.gold).collect()
    }

    /// Buys a weapon and wields it. A full belt sheds its weakest.
    pub fn buy(&mut self, (index, offer): (usize, WeaponOffer)) -> bool {
        if let Some((_, weakest)) = self.weakest_rival(offer.weapon, &self.valuation()) {
            self.act(Command::Drop(weakest));
        }
        self.act(Command::Buy(index)) && self.use_item(offer.weapon)
    }

    /// The consumables that heal, or those that do not.
    pub fn potions(&self, healing: bool) -> Vec<Item> {
        let hero = &self.state.hero;
        let data = self.data();
        let heals = |effect| matches!(effect, Effect::Heal(_) | Effect::HealFully);
        let fits = |item: &Item| {
            data[item.def].kind == ItemKind::Consumable
                && data[item.def].hooks.on(Trigger::Use).any(heals) == healing
        };
        hero.pack.iter().chain(&hero.satchel).copied().filter(fits).collect()
    }

    /// Fights unless that is fatal. True once the monster is dead, also if a blast has done it.
    pub fn strike(&mut self, foe: Pos) -> bool {
        if self.state.monster_at(foe).is_none() {
            return true;
        }
        let Some(dir) = self.state.hero.pos.towards(foe) else { return false };
        self.act(Command::Move(dir))
    }

    /// The line after the kill. Healing waits until it is needed, since no monster attacks by itself.
    fn finished(&self, foe: Pos) -> Option<(i64, Self)> {
        if let Some(play) = self.tried(|play| play.strike(foe)) {
            return Some((play.worth(), play));
        }
        let cures = self.potions(true);
        let cured_first_by = |first: usize| {
            let mut play = self.clone();
            for &cure in cures[first..].iter().chain(&cures[..first]) {
                while play.use_item(cure) {
                    if play.strike(foe) {
                        return Some((play.worth(), play));
                    }
                }
            }
            None
        };
        (0..cures.len()).filter_map(cured_first_by).max_by_key(|(worth, _)| *worth)
    }

    /// Adds potions one by one while each pays for itself, or while the fight is still fatal.
    fn boosted(&self, foe: Pos, plain: Option<i64>, endings: &mut Best<'a>) {
        let mut ready = self.clone();
        let mut to_beat = plain;
        let mut boosts = self.potions(false);
        for _ in 0..MOST_BOOSTS {
            let trial = |&boost: &Item| {
                let play = ready.tried(|play| play.use_item(boost))?;
                let ending = play.finished(foe);
                Some((ending.as_ref().map(|(worth, _)| *worth), boost, play, ending))
            };
            let mut trials: Vec<_> = boosts.iter().filter_map(trial).collect();
            trials.retain(|(worth, ..)| *worth > to_beat || to_beat.is_none());
            boosts = trials.iter().map(|&(_, boost, ..)| boost).collect();
            // While nothing is enough, the dearest potion is the likeliest to be part of what is.
            let valuation = ready.valuation();
            let best = trials.into_iter().max_by_key(|&(worth, boost, ..)| (worth, valuation.potion(boost)));
            let Some((worth, _, play, ending)) = best else { return };
            ready = play;
            to_beat = worth;
            if let Some((_, end)) = ending {
                endings.offer(end);
            }
        }
    }

    /// The `count` best lines in which the monster at `foe` is dead.
    pub fn kills(&self, foe: Pos, count: usize) -> Vec<Self> {
        if self.state.monster_at(foe).is_none() {
            return vec![self.clone()];
        }
        let weapons = self.state.hero.belt(self.data()).map(|worn| Some(worn.tag)).chain([None]);
        let owned = weapons.filter_map(|weapon| self.tried(|play| play.wield(weapon)));
        let bought = self.affordable().into_iter().filter_map(|offer| self.tried(|play| play.buy(offer)));
        let mut endings = Best::new(count);
        let mut armed = Vec::new();
        for play in owned.chain(bought) {
            let ending = play.finished(foe);
            armed.push((ending.as_ref().map(|(worth, _)| *worth), play));
            if let Some((_, end)) = ending {
                endings.offer(end);
            }
        }
        armed.sort_by_key(|(worth, play)| {
            std::cmp::Reverse((*worth, play.state.hero.damage(false, self.data())))
        });
        for (plain, play) in armed.iter().take(count) {
            play.boosted(foe, *plain, &mut endings);
        }
        endings.into_lines()
    }
}
