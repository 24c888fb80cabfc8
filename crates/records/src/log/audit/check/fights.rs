//! Fights, arrows and blasts, against monsters rebuilt from what the log has said of them.

use super::entry::Objection;
use super::simulation::{Branch, Branches, DONE, Simulation, despite, require};
use super::world::{Pending, World};
use crate::log::read::line::Hit;
use engine::base::position::Pos;
use engine::content::defs::lexicon::MonsterId;
use engine::content::defs::stat::Stat;
use engine::game::actor::Actor;
use engine::game::event::{Event, Means};
use engine::game::item::Item;
use engine::game::rules::{Scene, archery, combat, equipment, using};

/// The most ways of being dressed and armed that are tried for one monster.
const MOST_OUTFITS: usize = 64;
/// How many monsters of a kind are tried when none has the HP that a line states.
const MOST_GUESSES: usize = 4;

impl Simulation<'_> {
    pub(super) fn monster_took(
        &mut self,
        world: &mut World,
        line: u64,
        kind: MonsterId,
        item: Item,
    ) -> Branches {
        self.require_picks_up(kind)?;
        world.pending = Pending::MonsterTook(kind);
        if self.data[item.def].slot.is_some() && self.memory.taken.last() != Some(&(line, kind, item)) {
            self.memory.taken.push((line, kind, item));
        }
        DONE
    }

    pub(super) fn size_up(
        &self,
        world: &mut World,
        pending: Pending,
        kind: MonsterId,
        item: Item,
    ) -> Branches {
        let mut gear = pending.into_monster_gear();
        gear.push(item);
        world.pending = Pending::MonsterGear(gear);
        self.require_picks_up(kind)?;
        DONE
    }

    fn require_picks_up(&self, kind: MonsterId) -> Result<(), Objection> {
        require(self.data[kind].picks_up, || "a monster that picks things up".into())
    }

    fn wearing(&self, mut monster: Actor, gear: &[Item]) -> Actor {
        for &item in gear {
            equipment::put_on(&mut Scene::new(self.data, &mut Vec::new()), &mut monster, item, None);
        }
        monster
    }

    /// The monsters of a kind whose HP `suits` the line, or else a few that it may have meant.
    /// Each comes with the world in which it is no longer among the wounded.
    fn candidates(&self, world: &World, fresh: &Actor, suits: impl Fn(u32) -> bool) -> Vec<(World, Actor)> {
        let max_hp = fresh.max_hp(self.data);
        // Each one's place among the wounded, and its HP.
        let mut all = vec![(None, fresh.hp.min(max_hp))];
        for (at, &(kind, hp)) in world.wounded.iter().enumerate() {
            if kind == fresh.kind() {
                all.push((Some(at), hp.min(max_hp)));
            }
        }
        all.dedup_by_key(|&mut (_, hp)| hp);
        if all.iter().any(|&(_, hp)| suits(hp)) {
            all.retain(|&(_, hp)| suits(hp));
        } else {
            all.truncate(MOST_GUESSES);
        }
        let mut candidates = Vec::with_capacity(all.len());
        for (at, hp) in all {
            let mut world = world.clone();
            if let Some(at) = at {
                world.wounded.remove(at);
            }
            candidates.push((world, Actor { hp, ..fresh.clone() }));
        }
        candidates
    }

    pub(super) fn fight(
        &mut self,
        world: &World,
        pending: Pending,
        kind: MonsterId,
        hp: u32,
        pos: Pos,
    ) -> Branches {
        if pending == Pending::Leftover {
            return Ok(self.kill_leftover(world, Actor::monster(kind, pos, 1, self.data), hp));
        }
        let gear = pending.into_monster_gear();
        let mut branches = Vec::new();
        for gear in self.with_spare_weapons(kind, gear) {
            let fresh = self.wearing(Actor::monster(kind, pos, world.depth.unwrap_or(1), self.data), &gear);
            branches.extend(self.duels(world, fresh, hp));
        }
        Ok(despite(require(world.patch.is_none(), || "no fight in the wilderness".into()), branches))
    }

    /// It falls to the first blow, though the log gives it `stated` HP before that and the rest after.
    fn kill_leftover(&mut self, world: &World, monster: Actor, stated: u32) -> Vec<Branch> {
        let mut branches = self.duel(world, &Actor { hp: 1, ..monster });
        for branch in &mut branches {
            if let [Event::FightStarted { hp, .. }, Event::Blow { damage, hp: left, .. }, ..] =
                &mut branch.events[..]
            {
                *hp = stated;
                *left = stated.saturating_sub(*damage);
            }
        }
        branches
    }

    /// A fight names only the weapon in the monster's hand, but hooks can make those on its belt count too.
    fn with_spare_weapons(&self, kind: MonsterId, gear: Vec<Item>) -> Vec<Vec<Item>> {
        let data = self.data;
        let taken: Vec<Item> = self.taken_by(kind).collect();
        let has_hooks = |item: &Item| data[item.def].is_melee() && !data[item.def].hooks.all().is_empty();
        let mut kits = vec![gear];
        for &spare in taken.iter().filter(|item| data[item.def].is_melee()) {
            for at in 0..kits.len() {
                let belt = kits[at].iter().filter(|item| data[item.def].is_melee()).count();
                let counts = has_hooks(&spare) || kits[at].iter().any(has_hooks);
                if counts && (1..data[data.rules.belt].size).contains(&belt) && kits.len() < MOST_OUTFITS {
                    kits.push([&kits[at][..], &[spare]].concat());
                }
            }
        }
        // Hooks fire in the order in which things were put on.
        let in_order = |kit: &Vec<Item>| {
            let mut kit = kit.clone();
            kit.sort_by_key(|item| taken.iter().position(|taken| taken == item));
            kit
        };
        let reordered: Vec<_> = kits[1..].iter().map(in_order).collect();
        kits.extend(reordered);
        kits
    }

    fn taken_by(&self, kind: MonsterId) -> impl Iterator<Item = Item> {
        self.memory.taken.iter().filter(move |&&(_, taker, _)| taker == kind).map(|&(.., item)| item)
    }

    fn duels(&mut self, world: &World, fresh: Actor, hp: u32) -> Vec<Branch> {
        let candidates = self.candidates(world, &fresh, |candidate| candidate == hp);
        let mut branches: Vec<_> =
            candidates.iter().flat_map(|(world, monster)| self.duel(world, monster)).collect();
        // The blows may yet agree with the false figure.
        if candidates.iter().all(|(_, monster)| monster.hp != hp) && (1..=2 * fresh.hp).contains(&hp) {
            let expected = Objection::Wrong(format!("{}hp", fresh.hp));
            branches.extend(despite(Err(expected), self.duel(world, &Actor { hp, ..fresh })));
        }
        branches
    }

    fn duel(&mut self, world: &World, monster: &Actor) -> Vec<Branch> {
        let rule = |scene: &mut Scene, hero: &mut Actor| {
            combat::fight(scene, hero, &mut monster.clone());
            // The gear's lines came before the fight's.
            if let Some(Event::FightStarted { gear, .. }) = scene.events.first_mut() {
                gear.clear();
            }
        };
        let mut branches = self.run(world, rule);
        let mut quirks: Vec<_> = branches.iter().filter_map(with_fists_after_level_up).collect();
        let threshold = self.data.hero.xp_per_level;
        // The classic game levels up only above the threshold, which is as if the hero had one XP less.
        let lands_on_threshold = |event: &Event| match event {
            Event::Killed { xp, .. } => world.hero.xp.checked_add(*xp) == Some(threshold),
            _ => false,
        };
        if world.hero.xp > 0 && branches.iter().any(|branch| branch.events.iter().any(lands_on_threshold)) {
            let mut behind = world.clone();
            behind.hero.xp -= 1;
            for mut branch in self.run(&behind, rule) {
                if branch.world.hero.xp == threshold - 1 {
                    branch.world.hero.xp = threshold;
                    quirks.push(branch);
                }
            }
        }
        branches.extend(quirks.into_iter().map(Branch::quirk));
        branches
    }

    /// A miss is played at once. A hit waits for the line that names the monster.
    pub(super) fn shoot(&mut self, world: &World, pos: Pos) -> Branches {
        let bow = world.hero.bow(self.data).ok_or(Objection::Wrong("the hero to have a bow".into()))?;
        let mut branches = self.run(world, |scene, hero| archery::shoot_arrow(scene, hero, pos, None));
        let aimed = |miss: &Branch| {
            let shot @ Event::Shot { bow: after, .. } = miss.events.first()? else { return None };
            let mut world = World { pending: Pending::Arrow, ..world.clone() };
            world.set_attacks(bow.tag, after.attacks + 1);
            Some(Branch { events: vec![shot.clone()], ..Branch::quiet(world) })
        };
        let hits: Vec<_> = branches.iter().filter_map(aimed).collect();
        branches.extend(hits);
        Ok(branches)
    }

    pub(super) fn hit(&mut self, world: &mut World, pending: Pending, kind: MonsterId, hit: Hit) -> Branches {
        let blast = match pending {
            Pending::Blast(item) => Some(item),
            Pending::Arrow => None,
            _ => return Err(Objection::Wrong("a shot or a blast before this line".into())),
        };
        world.pending = if blast.is_some() { pending } else { Pending::Nothing };
        let suits = |hp: u32| hp.saturating_sub(hit.damage) == hit.hp;
        let mut branches = Vec::new();
        for fresh in self.outfits(Actor::monster(kind, hit.pos, world.depth.unwrap_or(1), self.data)) {
            for (world, monster) in self.candidates(world, &fresh, suits) {
                let strike = |scene: &mut Scene, hero: &mut Actor| {
                    let monster = &mut monster.clone();
                    if let Some(item) = blast {
                        let damage = using::blast_of(item, scene.data);
                        combat::hit(scene, hero, monster, damage, Means::Blast(item));
                    } else {
                        archery::shoot_arrow(scene, hero, hit.pos, Some(monster));
                    }
                    // The shot's line has been read already.
                    scene.events.retain(|event| !matches!(event, Event::Shot { .. }));
                };
                branches.extend(self.run(&world, strike));
            }
        }
        for branch in &mut branches {
            if let Some(&Event::Hit { hp, .. }) = branch.events.first()
                && hp > 0
            {
                branch.world.wound(kind, hp);
            }
        }
        Ok(branches)
    }

    /// The log does not say which monster of a kind took which armour, so it may wear any of it.
    fn outfits(&self, bare: Actor) -> Vec<Actor> {
        const PROBE: u32 = 1000;
        let defences = |monster: &Actor| {
            [Stat::Armour, Stat::Harm, Stat::MaxHp].map(|stat| monster.stat(stat, PROBE, self.data))
        };
        let mut outfits = vec![bare.clone()];
        for item in self.taken_by(bare.kind()) {
            for at in 0..outfits.len() {
                let dressed = self.wearing(outfits[at].clone(), &[item]);
                if outfits.len() < MOST_OUTFITS
                    && outfits.iter().all(|known| defences(known) != defences(&dressed))
                {
                    outfits.push(dressed);
                }
            }
        }
        outfits
    }
}

/// The classic game may name the strength that the kill itself has just raised.
fn with_fists_after_level_up(branch: &Branch) -> Option<Branch> {
    let at = branch.events.iter().position(|event| matches!(event, Event::LeveledUp { .. }))?;
    let mut branch = branch.clone();
    let [
        Event::LeveledUp { strength: raised, .. },
        Event::Killed { means: Means::Fists { strength }, .. },
        ..,
    ] = &mut branch.events[at..]
    else {
        return None;
    };
    *strength = *raised;
    Some(branch)
}
