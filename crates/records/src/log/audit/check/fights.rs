//! Fights, arrows and blasts, against monsters rebuilt from what the log has said of them.

use super::entry::Objection;
use super::rehearsal::{Branch, DONE, Played, Rehearsal, despite, require};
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
/// Of its wounded, when none explains a line.
const MOST_GUESSES: usize = 4;

impl Rehearsal<'_> {
    pub(super) fn arm_monster(
        &mut self,
        world: &mut World,
        line: u64,
        kind: MonsterId,
        item: Item,
    ) -> Played {
        self.check_habit(kind)?;
        world.pending = Pending::MonsterTook(kind);
        if self.data[item.def].slot.is_some() && self.memory.taken.last() != Some(&(line, kind, item)) {
            self.memory.taken.push((line, kind, item));
        }
        DONE
    }

    pub(super) fn size_up(&self, world: &mut World, pending: Pending, kind: MonsterId, item: Item) -> Played {
        let mut gear = if let Pending::MonsterGear(gear) = pending { gear } else { Vec::new() };
        gear.push(item);
        world.pending = Pending::MonsterGear(gear);
        self.check_habit(kind).and(DONE)
    }

    fn check_habit(&self, kind: MonsterId) -> Result<(), Objection> {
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
    fn suspects(&self, world: &World, fresh: &Actor, suits: impl Fn(u32) -> bool) -> Vec<(World, Actor)> {
        let wounded = world.wounded.iter().enumerate().filter(|(_, (kind, _))| *kind == fresh.kind());
        let mut all: Vec<_> =
            [(None, fresh.hp)].into_iter().chain(wounded.map(|(at, &(_, hp))| (Some(at), hp))).collect();
        all.iter_mut().for_each(|(_, hp)| *hp = (*hp).min(fresh.max_hp(self.data)));
        all.dedup_by_key(|&mut (_, hp)| hp);
        match all.iter().any(|&(_, hp)| suits(hp)) {
            true => all.retain(|&(_, hp)| suits(hp)),
            false => all.truncate(MOST_GUESSES),
        }
        let suspect = |(at, hp): (Option<usize>, u32)| {
            let mut world = world.clone();
            at.map(|at| world.wounded.remove(at));
            (world, Actor { hp, ..fresh.clone() })
        };
        all.into_iter().map(suspect).collect()
    }

    pub(super) fn fight(
        &mut self,
        world: &World,
        pending: Pending,
        kind: MonsterId,
        hp: u32,
        pos: Pos,
    ) -> Played {
        if pending == Pending::Leftover {
            return Ok(self.fell_leftover(world, Actor::monster(kind, pos, 1, self.data), hp));
        }
        let gear = if let Pending::MonsterGear(gear) = pending { gear } else { Vec::new() };
        let mut branches = Vec::new();
        for gear in self.with_spare_weapons(kind, gear) {
            let fresh = self.wearing(Actor::monster(kind, pos, world.depth.unwrap_or(1), self.data), &gear);
            branches.extend(self.duels(world, fresh, hp));
        }
        Ok(despite(require(world.patch.is_none(), || "no fight in the wilderness".into()), branches))
    }

    /// It falls to the first blow, though the log gives it `stated` HP before that and the rest after.
    fn fell_leftover(&mut self, world: &World, monster: Actor, stated: u32) -> Vec<Branch> {
        let mut branches = self.duel(world, &Actor { hp: 1, ..monster });
        for branch in &mut branches {
            if let [Event::FightStarted { hp, .. }, Event::Blow { damage, hp: left, .. }, ..] =
                &mut branch.events[..]
            {
                (*hp, *left) = (stated, stated.saturating_sub(*damage));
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
        let suspects = self.suspects(world, &fresh, |suspect| suspect == hp);
        let mut branches: Vec<_> =
            suspects.iter().flat_map(|(world, monster)| self.duel(world, monster)).collect();
        // The blows may yet agree with the false figure.
        if suspects.iter().all(|(_, monster)| monster.hp != hp) && (1..=2 * fresh.hp).contains(&hp) {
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
        let (mut quirks, threshold) = (Vec::new(), self.data.hero.xp_per_level);
        quirks.extend(branches.iter().filter_map(with_fists_after_level_up));
        // The classic game levels up only above the threshold, which is as if the hero had one XP less.
        let lands_on_threshold = |event: &Event| matches!(event, Event::Killed { xp, .. } if world.hero.xp.checked_add(*xp) == Some(threshold));
        if world.hero.xp > 0 && branches.iter().any(|branch| branch.events.iter().any(lands_on_threshold)) {
            let mut behind = world.clone();
            behind.hero.xp -= 1;
            for mut branch in
                self.run(&behind, rule).into_iter().filter(|branch| branch.world.hero.xp == threshold - 1)
            {
                branch.world.hero.xp = threshold;
                quirks.push(branch);
            }
        }
        branches.extend(quirks.into_iter().map(Branch::quirk));
        branches
    }

    /// A miss is played at once. A hit waits for the line that names the monster.
    pub(super) fn shoot(&mut self, world: &World, pos: Pos) -> Played {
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

    pub(super) fn hit(&mut self, world: &mut World, pending: Pending, kind: MonsterId, hit: Hit) -> Played {
        let blast = match pending {
            Pending::Blast(item) => Some(item),
            Pending::Arrow => None,
            _ => return Err(Objection::Wrong("a shot or a blast before this line".into())),
        };
        world.pending = blast.map_or(Pending::Nothing, Pending::Blast);
        let mut branches = Vec::new();
        for fresh in self.outfits(Actor::monster(kind, hit.pos, world.depth.unwrap_or(1), self.data)) {
            for (world, monster) in self.suspects(world, &fresh, |hp| hp.saturating_sub(hit.damage) == hit.hp)
            {
                branches.extend(self.run(&world, |scene, hero| {
                    let monster = &mut monster.clone();
                    match blast {
                        Some(item) => combat::hit(
                            scene,
                            hero,
                            monster,
                            using::blast_of(item, scene.data),
                            Means::Blast(item),
                        ),
                        None => archery::shoot_arrow(scene, hero, hit.pos, Some(monster)),
                    }
                    scene.events.retain(|event| !matches!(event, Event::Shot { .. }));
                }));
            }
        }
        for branch in &mut branches {
            if let Some(&Event::Hit { hp: hp @ 1.., .. }) = branch.events.first() {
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
