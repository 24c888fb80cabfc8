//! The start of a game, the way down, and the brewing in between.

use super::entry::Objection;
use super::names;
use super::rehearsal::{Branch, DONE, Played, Rehearsal, despite, require};
use super::world::{LevelMemory, Pending, World};
use crate::log::read::line::{Line, Stats};
use engine::content::defs::effect::Trigger;
use engine::content::defs::lexicon::{PatchId, RecipeId};
use engine::game::actor::Actor;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::rules::brewing;
use engine::game::rules::effects::{Cause, run_hook};

impl Rehearsal<'_> {
    pub(super) fn outfit(
        &self,
        world: &mut World,
        pending: Pending,
        stats: Stats,
        [hp, xp, gold]: [u32; 3],
    ) -> Played {
        require(matches!(pending, Pending::Start | Pending::FirstStage), || {
            "a loadout only as the game starts".into()
        })?;
        let Stats { xp_level, max_hp, strength } = stats;
        world.hero = Actor {
            hp,
            xp,
            gold,
            xp_level,
            base_max_hp: max_hp,
            base_strength: strength,
            ..Actor::default()
        };
        world.pending = Pending::Loadout;
        require((1..=max_hp).contains(&hp), || format!("from 1 to {max_hp} health")).and(DONE)
    }

    pub(super) fn descend(&mut self, world: &mut World, pending: Pending, depth: u32) -> Played {
        let next = world
            .depth
            .filter(|_| pending != Pending::Start)
            .map_or(depth.max(1), |depth| depth.saturating_add(1));
        self.leave_stage(world, pending);
        let at = |depth| Branch::quiet(World { depth: Some(depth), ..world.clone() });
        // After a false number, the monsters will tell which level this is.
        let branches = if depth == next { vec![at(depth)] } else { vec![at(depth), at(next)] };
        Ok(despite(require(depth == next, || format!("Moved to Level {next}")), branches))
    }

    pub(super) fn forage(&mut self, world: &mut World, pending: Pending, name: &str) -> Played {
        world.depth = world.depth.filter(|_| pending != Pending::Start);
        self.leave_stage(world, pending);
        let patch = self.data.lexicon.patches.named(name).ok_or_else(|| names::unknown("a patch"))?;
        world.patch = Some(patch);
        told_by(world, Event::EnteredPatch(patch))
    }

    fn leave_stage(&mut self, world: &mut World, pending: Pending) {
        *self.memory = LevelMemory::default();
        (world.wounded, world.patch) = (Vec::new(), None);
        if pending == Pending::Start {
            world.pending = Pending::FirstStage;
        }
    }

    /// Any line from "Started Mixing" to "Finished Mixing".
    pub(super) fn mix(&mut self, world: &mut World, line: Line) -> Played {
        let patch = world.patch.ok_or(Objection::Wrong("foraging before this line".into()))?;
        let check_whole = |world: &World| {
            let is_whole = self.data[patch].recipes.iter().all(|recipe| world.brewed.contains(recipe));
            require(is_whole, || "every recipe of the patch to be brewed first".into())
        };
        match line {
            Line::Mixing => told_by(world, Event::MixingBegan { basket: world.hero.basket.clone() }),
            Line::MixingEnded => {
                let left_behind = std::mem::take(&mut world.hero.basket);
                told_by(world, Event::MixingEnded { left_behind })
            }
            Line::Brewed(details) => {
                let data = self.data;
                let is_named = |&&recipe: &&RecipeId| details.starts_with(&data[data[recipe].potion].name);
                let recipes = data[patch].recipes.iter().filter(is_named);
                let branches: Vec<_> = recipes.flat_map(|&recipe| self.brew(world, patch, recipe)).collect();
                require(!branches.is_empty(), || "a recipe of this patch".into())?;
                Ok(branches)
            }
            Line::Bonus => Ok(despite(check_whole(world), self.earn_bonus(world, patch)?)),
            Line::Title => Ok(despite(check_whole(world), told_by(world, Event::TitleEarned)?)),
            _ => DONE,
        }
    }

    fn brew(&mut self, world: &World, patch: PatchId, recipe: RecipeId) -> Vec<Branch> {
        let (mut world, discovered) = (world.clone(), !world.brewed.contains(&recipe));
        world.brewed.extend(discovered.then_some(recipe));
        let can_brew = brewing::can_brew(&world.hero, recipe, &self.data[patch], self.data);
        let branches = self.run(&world, |scene, hero| {
            scene.events.push(Event::Brewed { recipe, discovered });
            brewing::cook(scene, hero, recipe);
        });
        despite(require(can_brew, || "its ingredients to be in the basket".into()), branches)
    }

    fn earn_bonus(&mut self, world: &mut World, patch: PatchId) -> Played {
        let bonus =
            self.data[patch].bonuses.first().map(|it| it.potion).filter(|_| !world.bonuses.contains(&patch));
        let bonus = Item::stack(bonus.ok_or(Objection::Wrong("no further bonus from this patch".into()))?, 1);
        world.bonuses.push(patch);
        Ok(self.run(world, |scene, hero| {
            scene.events.push(Event::BonusEarned(bonus.def));
            run_hook(scene, hero, bonus, Cause::loose(bonus, Trigger::Use));
        }))
    }
}

fn told_by(world: &World, event: Event) -> Played {
    Ok(vec![Branch { events: vec![event], ..Branch::quiet(world.clone()) }])
}
