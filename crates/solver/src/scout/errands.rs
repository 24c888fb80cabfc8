//! Carrying a deed out by real commands: healing for it, walking to it, and picking up what it frees.

use super::deeds::Deed;
use super::fights::{Aid, Plan};
use super::site::Site;
use super::tastes::healing;
use super::ways::{Way, Ways};
use crate::play::Play;
use engine::base::position::{Dir, Pos};
use engine::game::actor::{Holding, Tag};
use engine::game::command::{Command, Place};
use engine::game::item::Item;
use engine::game::rules::equipment::{Intent, pushed_out_by, room_for};
use engine::game::rules::{archery, following};
use std::rc::Rc;

/// How often a walk is planned anew, when monsters move.
const DETOURS: usize = 5;
const MOST_PICKUPS: usize = 12;
/// A free sip that heals less is not worth the walk before the stairs.
const LEAST_TOP_UP: u32 = 8;

pub struct Walker<'s, 'a> {
    site: &'s Site<'s, 'a>,
    pub play: Play<'a>,
    /// From where the hero stands, while that is known.
    ways: Option<Rc<Ways>>,
}

impl<'s, 'a> Walker<'s, 'a> {
    pub fn new(site: &'s Site<'s, 'a>, play: Play<'a>, ways: Option<Rc<Ways>>) -> Self {
        Self { site, play, ways }
    }

    pub fn ways(&mut self) -> Rc<Ways> {
        self.ways.get_or_insert_with(|| Ways::of(&self.play).into()).clone()
    }

    fn act(&mut self, command: Command) -> Option<()> {
        self.ways = None;
        self.play.act(command).then_some(())
    }

    pub fn carry_out(&mut self, deed: Deed) -> Option<()> {
        match deed {
            Deed::Fight { monster, plan, post } => self.fight(monster, plan, post),
            Deed::Deal { pos, choice, weapon, danger } => {
                let toll = self.ways().beside(pos)?.0.toll;
                self.heal_to(danger + 2 * u32::from(toll))?;
                let dir = self.go_beside(|_| Some(pos))?;
                self.wield(weapon)?;
                self.act(choice.map_or(Command::Move(dir), |choice| Command::Choose(dir, choice)))
            }
            Deed::Use(aid) => self.apply(aid),
            Deed::Buy(offer) => self.act(Command::Buy(offer)),
            Deed::Fetch(pos) => {
                let toll = self.ways().to(pos)?.toll;
                self.heal_to(1 + 2 * u32::from(toll))?;
                self.go_to(pos)
            }
        }
    }

    /// Walks until the hero is on one of the cells that `goals` gives, which may change as monsters move.
    fn go<G: IntoIterator<Item = Pos>>(&mut self, goals: impl Fn(&Play) -> Option<G>) -> Option<()> {
        let is_there = |play: &Play| goals(play).into_iter().flatten().any(|pos| pos == play.state.hero.pos);
        for _ in 0..DETOURS {
            if is_there(&self.play) {
                return Some(());
            }
            let ways = self.ways();
            for dir in ways.steps_to(ways.nearest(goals(&self.play)?)?.1) {
                let state = &self.play.state;
                if state.monster_at(state.hero.pos.step(dir)).is_some() || is_there(&self.play) {
                    break;
                }
                self.act(Command::Move(dir))?;
            }
        }
        None
    }

    fn go_to(&mut self, pos: Pos) -> Option<()> {
        self.go(|_| Some([pos]))
    }

    /// Returns the direction of the target.
    fn go_beside(&mut self, target: impl Fn(&Play) -> Option<Pos>) -> Option<Dir> {
        self.go(|play| target(play).map(Pos::neighbours))?;
        self.play.state.hero.pos.towards(target(&self.play)?)
    }

    fn wield(&mut self, weapon: Option<Tag>) -> Option<()> {
        let at = self.play.state.hero.worn.iter().position(|worn| Some(worn.tag) == weapon);
        while self.play.state.hero.wielded != weapon {
            self.act(match weapon {
                Some(_) => Command::Use(Holding::Worn(at?)),
                None => Command::NextWeapon,
            })?;
        }
        Some(())
    }

    fn apply(&mut self, (item, weapon): Aid) -> Option<()> {
        weapon.map_or(Some(()), |_| self.wield(weapon))?;
        self.act(Command::Use(self.play.holding_of(item)?))
    }

    /// The potion that wastes least of what it heals, and among those the smallest.
    fn cure(&self) -> Option<(u32, Item)> {
        let (data, hero) = (self.play.data(), &self.play.state.hero);
        let (most, potions) =
            (hero.max_hp(data), hero.holdings().filter(|(_, item)| data[item.def].is_potion()));
        let cures =
            potions.filter_map(|(_, item)| Some((healing(&data[item.def].hooks, most * 3 / 4)?, item)));
        let waste = |amount: u32| amount.saturating_sub(most - hero.hp);
        cures.min_by_key(|&(amount, _)| (waste(amount), amount)).map(|(amount, item)| (waste(amount), item))
    }

    /// Whether the hero is weak, and something bars or may bar the way to a spring that could mend that.
    pub fn is_stranded(&mut self) -> bool {
        let (ways, state) = (self.ways(), &self.play.state);
        self.site.sips(state).left > 0
            && state.hero.hp < state.hero.max_hp(self.play.data()) / 2
            && (self.site.way_to_spring(state, &ways).is_none()
                || !following::followers(state, self.play.data()).is_empty())
    }

    /// Drinks for as long as no sip is wasted.
    pub fn drink_deep(&mut self) {
        let sip = self.site.sip();
        let has_room = |play: &Play| play.state.hero.hp + sip <= play.state.hero.max_hp(play.data());
        while self.site.sips(&self.play.state).left > 0 && has_room(&self.play) && self.sip().is_some() {}
    }

    fn sip(&mut self) -> Option<()> {
        let ways = self.ways();
        let spring = self.site.way_to_spring(&self.play.state, &ways)?;
        let dir = self.go_beside(|_| Some(spring))?;
        self.act(Command::Move(dir))
    }

    /// Free sips come first, then potions that are not wasted, then further sips.
    fn heal_to(&mut self, hp: u32) -> Option<()> {
        while self.play.state.hero.hp < hp {
            let (sips, cure, before) =
                (self.site.sips(&self.play.state), self.cure(), self.play.state.hero.hp);
            let wants_sip = sips.free > 0 || sips.left > 0 && cure.is_none_or(|(waste, _)| waste > 0);
            if !wants_sip || self.sip().is_none() {
                self.apply((cure?.1, None))?;
            }
            (self.play.state.hero.hp > before).then_some(())?;
        }
        Some(())
    }

    fn fight(&mut self, monster: usize, plan: Plan, post: Option<Pos>) -> Option<()> {
        // A fight that cannot be healed for may yet be survived, as the guess is on the safe side.
        _ = self.heal_to(plan.danger);
        let (data, kills) = (self.play.data(), self.play.state.tally.kills);
        let is_dead = |play: &Play| play.state.tally.kills > kills;
        if plan.arrows > 0 {
            self.go_to(post?)?;
        }
        for _ in 0..plan.arrows {
            let hits = |&dir: &Dir| {
                archery::aim(&self.play.state, data, dir).is_ok_and(|aim| aim.1 == Some(monster))
            };
            if let Some(dir) = Dir::ALL.into_iter().find(hits).filter(|_| !is_dead(&self.play)) {
                self.act(Command::Shoot(dir))?;
            }
        }
        for aid in plan.aid.map(Some).into_iter().chain([None]) {
            if is_dead(&self.play) {
                break;
            }
            let dir = self.go_beside(|play| Some(play.state.level.monsters.get(monster)?.pos))?;
            match aid {
                Some(aid) => self.apply(aid)?,
                None => self.wield(plan.weapon).and_then(|()| self.act(Command::Move(dir)))?,
            }
        }
        Some(())
    }

    /// Picks up all that is free and useful. A better weapon takes the place of the worst.
    pub fn gather(&mut self) {
        for _ in 0..MOST_PICKUPS {
            let (ways, data, site) = (self.ways(), self.play.data(), self.site);
            let (hero, level) = (&self.play.state.hero, &self.play.state.level);
            let worst = hero.belt(data).min_by_key(|worn| site.scales.weapon(worn.item)).copied();
            let displaces = |item: Item| {
                let is_full = data[item.def].is_melee() && pushed_out_by(hero, item, data).is_some();
                worst.filter(|worst| is_full && site.scales.weapon(worst.item) < site.scales.weapon(item))
            };
            let is_wanted = |item: Item| {
                site.item(item) > 0 && room_for(hero, item, Intent::Swept, data) > 0
                    || displaces(item).is_some()
            };
            let lying = level.loose.all().iter().map(|it| (it.pos, None, it.item));
            let stashed = (level.stashes.iter().enumerate())
                .flat_map(|(at, stash)| stash.items.iter().map(move |&item| (stash.pos, Some(at), item)));
            let free = |(pos, stash, item)| match ways.to(pos)? {
                Way { toll: 0, steps } if is_wanted(item) => Some((steps, pos, stash, item)),
                _ => None,
            };
            let Some((_, pos, stash, item)) = lying.chain(stashed).filter_map(free).min_by_key(|it| it.0)
            else {
                return;
            };
            let swapped = displaces(item).map(|worn| worn.tag);
            if self
                .go_to(pos)
                .and_then(|()| self.take(stash.map_or(Place::Floor, Place::Stash), item, swapped))
                .is_none()
            {
                return;
            }
        }
    }

    fn take(&mut self, place: Place, item: Item, swapped: Option<Tag>) -> Option<()> {
        if let Some(at) = self.play.state.hero.worn.iter().position(|worn| Some(worn.tag) == swapped) {
            self.act(Command::Drop(Holding::Worn(at)))?;
        }
        let there = engine::game::rules::transfer::items_in(&self.play.state, place).ok()?;
        // What lay on the floor was picked up by the step onto it.
        there
            .iter()
            .position(|&other| other == item)
            .map_or(Some(()), |at| self.act(Command::Take(place, at)))
    }

    /// Drinks what is left of the free sips, and takes the stairs.
    pub fn descend(&mut self) -> Option<()> {
        let is_thirsty =
            |play: &Play| play.state.hero.hp + LEAST_TOP_UP <= play.state.hero.max_hp(play.data());
        while self.site.sips(&self.play.state).free > 0 && is_thirsty(&self.play) && self.sip().is_some() {}
        let ways = self.ways();
        let (way, stairs) =
            self.site.stairs.iter().filter_map(|&pos| Some((ways.beside(pos)?.0, pos))).min()?;
        self.heal_to(u32::from(way.toll) + 1)?;
        let dir = self.go_beside(|_| Some(stairs))?;
        self.act(Command::Move(dir))
    }
}
