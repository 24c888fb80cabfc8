//! What a fight or any other action would cost: the real rules, run on copies.

use super::actor::{Actor, Who};
use super::command::Command;
use super::event::Event;
use super::item::Item;
use super::refusal::Refusal;
use super::rules::{Scene, combat, movement};
use super::state::State;
use super::step::rehearse;
use crate::content::campaign::Content;
use crate::content::defs::lexicon::{BuffId, MonsterId};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    pub hp_before: u32,
    pub hp_after: u32,
    /// On the way, before any healing.
    pub lowest_hp: u32,
    /// The hero cannot harm the monster, so there would be no fight.
    pub is_futile: bool,
    /// The wielded weapon as it is now, and the attacks that it would have left.
    pub weapon: Option<(Item, u32)>,
    pub levels_up: bool,
    /// Worn items that would be destroyed.
    pub destroyed: Vec<Item>,
    pub gold_lost: u64,
    /// What would be added to the hero's stats for good.
    pub gains: Vec<(Stat, i64)>,
    /// Buffs for the worse that the hero would be left with.
    pub afflictions: Vec<BuffId>,
    pub killed: Vec<MonsterId>,
    pub spawned: Vec<MonsterId>,
}

/// The least extra damage that makes a fight cheaper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saving {
    pub extra_damage: u32,
    pub hp: u32,
}

impl Forecast {
    /// How `events` took a hero from one state to another.
    pub fn between(before: &Actor, after: &Actor, events: &[Event], data: &Registry) -> Self {
        let attacks_left =
            before.wielded.and_then(|tag| after.worn_by_tag(tag)).map_or(0, |worn| worn.item.attacks);
        let gained = |&(stat, total): &(Stat, i64)| {
            let change = total - before.gained(stat);
            (change != 0).then_some((stat, change))
        };
        let mut forecast = Self {
            hp_before: before.hp,
            hp_after: after.hp,
            lowest_hp: before.hp.min(after.hp),
            weapon: before.weapon().map(|weapon| (weapon, attacks_left)),
            levels_up: after.xp_level > before.xp_level,
            gains: after.gains.iter().filter_map(gained).collect(),
            ..Self::default()
        };
        for event in events {
            match *event {
                Event::Destroyed { who: Who::Hero, item } => forecast.destroyed.push(item),
                Event::LostGold { amount, .. } => forecast.gold_lost += u64::from(amount),
                // A fall in max HP takes HP without an event, so the low point may show only here.
                Event::Healed { who: Who::Hero, amount, hp, .. } => {
                    forecast.lowest_hp = forecast.lowest_hp.min(hp - amount)
                }
                Event::Killed { monster, .. } => forecast.killed.push(monster),
                Event::Spawned { monster, .. } => forecast.spawned.push(monster),
                Event::BuffStarted { who: Who::Hero, buff, .. }
                    if data[buff].weakens()
                        && !forecast.afflictions.contains(&buff)
                        && after.buffs.iter().any(|it| it.def == buff) =>
                {
                    forecast.afflictions.push(buff);
                }
                _ => {}
            }
            if let Some((Who::Hero, _, hp)) = event.harm() {
                forecast.lowest_hp = forecast.lowest_hp.min(hp);
            }
        }
        forecast
    }

    /// A fight between two who are alone in the world.
    pub fn of(hero: &Actor, monster: &Actor, data: &Registry) -> Self {
        let mut after = hero.clone();
        let mut events = Vec::new();
        combat::fight(&mut Scene::new(data, &mut events), &mut after, &mut monster.clone());
        Self::between(hero, &after, &events, data)
    }

    /// Any command, also one that is refused only because it is fatal.
    pub fn of_command(state: &State, content: &Content, command: Command) -> Result<Self, Refusal> {
        let (after, events) = match (rehearse(state, content, command), command) {
            (Err(Refusal::Fatal), Command::Move(dir)) => rehearse(state, content, Command::Attack(dir)),
            (result, _) => result,
        }?;
        Ok(Self::between(&state.hero, &after.hero, &events, &content.data))
    }

    /// Down to the low point, whatever heals afterwards.
    pub fn hp_lost(&self) -> u32 {
        self.hp_before - self.lowest_hp
    }

    pub fn is_fatal(&self) -> bool {
        self.hp_after == 0
    }

    /// Whether the hero would be the worse for it in any way.
    pub fn costs_anything(&self) -> bool {
        self.lowest_hp < self.hp_before
            || self.gold_lost > 0
            || self.weapon.is_some_and(|(weapon, left)| left < weapon.attacks)
            || self.gains.iter().any(|&(stat, by)| (by < 0) != stat.is_burden())
            || !(self.destroyed.is_empty() && self.afflictions.is_empty() && self.spawned.is_empty())
    }

    /// Better outcomes sort higher: a charm that is kept is worth more than any HP.
    fn merit(&self) -> (bool, bool, isize, u32) {
        (!self.is_futile, !self.is_fatal(), -(self.destroyed.len() as isize), self.hp_after)
    }
}

/// A fight with one monster where it stands: under its friends' auras, and with all that its death sets off.
pub struct Encounter<'a> {
    data: &'a Registry,
    /// An excerpt, with the hero beside the monster.
    state: State,
    target: usize,
}

impl<'a> Encounter<'a> {
    pub fn new(whole: &State, monster: usize, data: &'a Registry) -> Self {
        let pos = whole.level.monsters[monster].pos;
        let hero = whole.hero.pos;
        let mut state = whole.excerpt(pos, data);
        let sides = pos.neighbours().into_iter().filter(|&side| side == hero || state.tile(side).is_ground());
        let side = sides.min_by_key(|&side| (state.monster_at(side).is_some(), side.distance(hero)));
        state.hero.pos = side.unwrap_or(hero);
        Self { data, target: state.monster_at(pos).unwrap_or_default(), state }
    }

    pub fn monster(&self) -> Actor {
        self.state.level.under_auras(self.target, self.data)
    }

    /// For the hero as they are, or as they might be.
    pub fn forecast(&self, hero: &Actor) -> Forecast {
        let mut after = self.state.clone();
        let mut events = Vec::new();
        after.hero = Actor { pos: after.hero.pos, ..hero.clone() };
        match movement::attack(&mut after, self.data, self.target, true, &mut events) {
            Ok(_) => Forecast::between(hero, &after.hero, &events, self.data),
            Err(_) => Forecast { is_futile: true, ..Forecast::between(hero, hero, &[], self.data) },
        }
    }

    /// `now` is the hero's forecast.
    pub fn saving(&self, hero: &Actor, now: &Forecast) -> Option<Saving> {
        let with_extra = |extra: u32| {
            let mut stronger = hero.clone();
            match hero.wielded.and_then(|tag| stronger.item_mut(tag)) {
                Some(weapon) => weapon.damage = weapon.damage.saturating_add(extra),
                None => stronger.base_strength = hero.base_strength.saturating_add(extra),
            }
            self.forecast(&stronger)
        };
        let helps = |extra: u32| with_extra(extra).merit() > now.merit();
        let monster = self.monster();
        let toughness = monster.hp.max(1) + monster.stat(Stat::Armour, 0, self.data);
        // Doubling finds enough damage, and halving the least of it.
        let mut enough = (0..=toughness.ilog2() + 1).map(|power| 1 << power).find(|&extra| helps(extra))?;
        let mut too_little = enough / 2;
        while enough - too_little > 1 {
            let middle = enough.midpoint(too_little);
            if helps(middle) {
                enough = middle;
            } else {
                too_little = middle;
            }
        }
        let hp = with_extra(enough).hp_after.saturating_sub(now.hp_after);
        (hp > 0 || now.is_futile).then_some(Saving { extra_damage: enough, hp })
    }
}
