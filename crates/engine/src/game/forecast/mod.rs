//! What a fight or any other action would cost: the real rules, run on copies.

mod record;

use super::actor::{Actor, Buff, Tag};
use super::command::Command;
use super::event::{Event, Means};
use super::item::Item;
use super::refusal::Refusal;
use super::rules::{Scene, aftermath, combat, movement, time, wiring};
use super::state::State;
use super::step::{rehearse, rehearse_turn};
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::content::defs::effect::Origin;
use crate::content::defs::lexicon::{MonsterId, TerrainId};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;

/// The HP that the hero is lent to find the whole price of what kills them, unless they have more.
const LENT_HP: u32 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    pub hp_before: u32,
    pub hp_after: u32,
    /// On the way, before any healing.
    pub lowest_hp: u32,
    /// The sum of all blows and other hurts.
    pub harm: u32,
    /// The HP that something fatal would take from a hero who had enough, where that has been asked and can be told.
    pub fatal_price: Option<u32>,
    /// The hero cannot harm the monster, so there would be no fight.
    pub is_futile: bool,
    /// Each weapon or bow that would change, also one that is picked up on the way.
    pub weapons: Vec<WeaponChange>,
    /// What the kills would pay, and what the hero would then have towards the next level.
    pub xp: u64,
    pub xp_after: u32,
    pub levels_up: bool,
    /// Worn items that would be destroyed.
    pub destroyed: Vec<Item>,
    /// The change in the hero's gold, and how much would be paid or taken meanwhile.
    pub gold: i64,
    pub gold_lost: u64,
    /// What else the hero would part with, but for weapons.
    pub spent: Vec<Item>,
    pub found: Vec<Item>,
    /// What there would be no room for.
    pub left_lying: Vec<Item>,
    /// What would be added to the hero's stats for good.
    pub gains: Vec<(Stat, i64)>,
    /// Buffs for the worse that the hero would be left with.
    pub afflictions: Vec<Buff>,
    pub killed: Vec<MonsterId>,
    pub spawned: Vec<MonsterId>,
    /// What would appear on the ground.
    pub terrain: Vec<TerrainId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponChange {
    pub tag: Tag,
    pub before: Item,
    /// `None` if it would be gone.
    pub after: Option<Item>,
    /// It would be gone because its attacks ran out.
    pub breaks: bool,
}

impl WeaponChange {
    pub fn attacks_lost(self) -> u32 {
        self.before.attacks.saturating_sub(self.after.map_or(0, |weapon| weapon.attacks))
    }
}

/// The least extra damage that makes a fight cheaper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saving {
    pub extra_damage: u32,
    pub hp: u32,
}

impl Actor {
    /// With the same wounds, but HP enough for nearly anything.
    pub fn with_hp_to_spare(&self, data: &Registry) -> Self {
        let mut hardy = self.clone();
        hardy.base_max_hp = self.base_max_hp.saturating_add(LENT_HP.max(self.hp));
        hardy.hp += hardy.max_hp(data).saturating_sub(self.max_hp(data));
        hardy
    }
}

impl Forecast {
    /// Before anything has happened to this hero.
    pub fn unchanged(hero: &Actor) -> Self {
        let hp = hero.hp;
        Self { hp_before: hp, hp_after: hp, lowest_hp: hp, xp_after: hero.xp, ..Self::default() }
    }

    /// How the `events` of one command took a hero from one state to another.
    pub fn between(before: &Actor, after: &Actor, events: &[Event], data: &Registry) -> Self {
        let mut forecast = Self::unchanged(before);
        forecast.record(before, after, events, data);
        forecast
    }

    /// A fight between two who are alone in the world.
    pub fn of(hero: &Actor, monster: &Actor, data: &Registry) -> Self {
        let mut after = hero.clone();
        let mut events = Vec::new();
        combat::fight(&mut Scene::new(data, &mut events), &mut after, &mut monster.clone());
        Self::between(hero, &after, &events, data)
    }

    /// Any command with the turn that it takes, also one that is refused only because it is fatal.
    pub fn of_command(state: &State, content: &Content, command: Command) -> Result<Self, Refusal> {
        let data = &content.data;
        let of = |state: &State| {
            let (after, events) = rehearse_turn(state, content, command)?;
            Ok(Self::between(&state.hero, &after.hero, &events, data))
        };
        let forecast = of(state)?;
        if !forecast.is_fatal() {
            return Ok(forecast);
        }
        let mut hardy = state.excerpt(state.hero.pos, data);
        hardy.hero = state.hero.with_hp_to_spare(data);
        Ok(match of(&hardy) {
            Ok(whole) => forecast.with_price_of(&whole),
            Err(_) => forecast,
        })
    }

    /// Taking an offer of the fixture there, as if the hero stood beside it.
    pub fn of_offer(state: &State, content: &Content, pos: Pos, offer: usize) -> Result<Self, Refusal> {
        let fixture = state.level.fixtures.get(&pos).ok_or(Refusal::OutOfReach)?;
        let state = beside(pos, state, &content.data);
        let dir = state.hero.pos.towards(pos).ok_or(Refusal::OutOfReach)?;
        let has_choice = content.data[fixture.def].has_choice;
        Self::of_command(
            &state,
            content,
            if has_choice { Command::Choose(dir, offer) } else { Command::Move(dir) },
        )
    }

    /// Whether a step has a price of its own, apart from the buffs that would run out in any turn.
    pub fn is_costly_step(state: &State, content: &Content, dir: Dir) -> bool {
        rehearse(state, content, Command::Move(dir)).is_ok_and(|(after, events)| {
            Self::between(&state.hero, &after.hero, &events, &content.data).costs_anything()
        })
    }

    /// `whole` is the same deed done [with HP to spare](Actor::with_hp_to_spare).
    pub fn with_price_of(self, whole: &Self) -> Self {
        // What halves max HP would take half of the loan too, which is no part of the price.
        let price = whole.hp_lost().min(whole.harm).max(self.hp_before);
        Self { fatal_price: (!whole.is_fatal()).then_some(price), ..self }
    }

    /// Down to the low point, whatever heals afterwards. Every table and tag gives this figure.
    pub fn hp_lost(&self) -> u32 {
        self.hp_before - self.lowest_hp
    }

    /// With some healing on the way, this is more than the fall to the low point.
    pub fn lost_in_all(&self) -> u32 {
        self.harm.max(self.hp_lost())
    }

    pub fn gold_gained(&self) -> u64 {
        self.gold_lost.saturating_add_signed(self.gold)
    }

    /// Those of the gains that are for the worse.
    pub fn lasting_losses(&self) -> impl Iterator<Item = (Stat, i64)> {
        self.gains.iter().copied().filter(|&(stat, by)| (by < 0) != stat.is_burden())
    }

    pub fn is_fatal(&self) -> bool {
        self.hp_after == 0
    }

    /// Whether the hero would be the worse for it in any way.
    pub fn costs_anything(&self) -> bool {
        self.lowest_hp < self.hp_before
            || self.gold_lost > 0
            || self.weapons.iter().any(|change| change.attacks_lost() > 0)
            || self.lasting_losses().next().is_some()
            || !(self.destroyed.is_empty() && self.afflictions.is_empty() && self.spawned.is_empty())
    }

    /// Better outcomes sort higher: a charm that is kept is worth more than any HP.
    fn merit(&self) -> (bool, bool, isize, u32) {
        (!self.is_futile, !self.is_fatal(), -(self.destroyed.len() as isize), self.hp_after)
    }
}

/// An excerpt in which the hero stands next to `pos`, on the side from which they would come.
fn beside(pos: Pos, whole: &State, data: &Registry) -> State {
    let hero = whole.hero.pos;
    let mut state = whole.excerpt(pos, data);
    let sides = pos.neighbours().into_iter().filter(|&side| side == hero || state.tile(side).is_ground());
    let side = sides.min_by_key(|&side| (state.monster_at(side).is_some(), side.distance(hero)));
    state.hero.pos = side.unwrap_or(hero);
    state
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
        let state = beside(pos, whole, data);
        Self { data, target: state.monster_at(pos).unwrap_or_default(), state }
    }

    /// With a kind of monster as it is on dungeon level `depth`: the one that stands on this level, or else one that is
    /// put beside the hero, alone.
    pub fn with_kind(whole: &State, kind: MonsterId, depth: u32, data: &'a Registry) -> Self {
        if whole.depth == depth
            && let Some(monster) = whole.level.monsters.iter().position(|it| it.kind() == kind)
        {
            return Self::new(whole, monster, data);
        }
        let mut state = whole.excerpt(whole.hero.pos, data);
        let ground = whole.hero.pos.neighbours().into_iter().find(|&pos| whole.tile(pos).is_ground());
        state.level.monsters = vec![Actor::monster(kind, ground.unwrap_or(whole.hero.pos), depth, data)];
        Self { data, state, target: 0 }
    }

    /// With a monster, and then with each form that it would take, on the level as it is now.
    pub fn with_each_form(whole: &State, monster: usize, data: &'a Registry) -> Vec<Self> {
        let mut state = whole.clone();
        let mut forms = vec![Self::new(&state, monster, data)];
        // A mod's forms may go round in a circle.
        while let Some(form) = aftermath::next_form(&state.level.monsters[monster], &state, data)
            && forms.iter().all(|earlier| earlier.monster().kind() != form.kind())
        {
            state.level.monsters[monster] = form;
            forms.push(Self::new(&state, monster, data));
        }
        forms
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
            Ok(cost) => {
                if after.level.circuit.is_some() {
                    wiring::react(&mut after, self.data, &mut events, 0);
                    // Those who follow may step onto a plate.
                    if after.hero.hp > 0 {
                        time::pass(&mut after, self.data, cost, &mut events);
                    }
                }
                Forecast::between(hero, &after.hero, &events, self.data)
            }
            Err(_) => Forecast { is_futile: true, ..Forecast::unchanged(hero) },
        }
    }

    /// The same, and if it is fatal, with its whole price.
    pub fn in_full(&self, hero: &Actor) -> Forecast {
        let forecast = self.forecast(hero);
        if !forecast.is_fatal() {
            return forecast;
        }
        forecast.with_price_of(&self.forecast(&hero.with_hp_to_spare(self.data)))
    }

    /// The fight as it goes when it is won: now, or else with HP enough. This tells what the monster pays.
    pub fn won(&self, hero: &Actor) -> Forecast {
        let forecast = self.forecast(hero);
        if forecast.is_fatal() || forecast.is_futile {
            let hardy = self.forecast(&hero.with_hp_to_spare(self.data));
            if !hardy.is_fatal() && !hardy.is_futile {
                return hardy;
            }
            let (mut after, mut events) = (hero.clone(), Vec::new());
            let means = Means::Splash(Origin::Hero);
            combat::reward(&mut Scene::new(self.data, &mut events), &mut after, &self.monster(), means);
            return Forecast::between(hero, &after, &events, self.data);
        }
        forecast
    }

    /// The hero and the monster as they are when the first blow falls.
    pub fn fighters(&self, hero: &Actor) -> (Actor, Actor) {
        let (mut hero, mut monster) = (hero.clone(), self.monster());
        combat::begin(&mut Scene::new(self.data, &mut Vec::new()), &mut hero, &mut monster);
        (hero, monster)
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
