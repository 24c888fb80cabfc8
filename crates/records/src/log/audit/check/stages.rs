//! The start of a game, the way down, and the brewing in between.

use super::entry::Objection;
use super::names;
use super::simulation::{Branch, Branches, DONE, Simulation, despite, require};
use super::world::{LevelMemory, Pending, World};
use crate::log::read::line::Line;
use engine::content::defs::effect::Trigger;
use engine::content::defs::lexicon::{PatchId, RecipeId};
use engine::game::actor::Actor;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::rules::brewing;
use engine::game::rules::effects::{Cause, run_hook};

impl Simulation<'_> {
    pub(super) fn start_as(&self, world: &mut World, pending: Pending, hero: Actor) -> Branches {
        require(matches!(pending, Pending::Start | Pending::FirstStage), || {
            "a loadout only as the game starts".into()
        })?;
        world.hero = hero;
        world.pending = Pending::Loadout;
        let max_hp = world.hero.base_max_hp;
        require((1..=max_hp).contains(&world.hero.hp), || format!("from 1 to {max_hp} health"))?;
        DONE
    }

    pub(super) fn descend(&mut self, world: &mut World, pending: Pending, depth: u32) -> Branches {
        let next = match world.depth {
            Some(current) if pending != Pending::Start => current.saturating_add(1),
            // A game's first level may have any number.
            _ => depth.max(1),
        };
        self.leave_stage(world, pending);
        let at = |depth| Branch::quiet(World { depth: Some(depth), ..world.clone() });
        // After a false number, the monsters will tell which level this is.
        let branches = if depth == next { vec![at(depth)] } else { vec![at(depth), at(next)] };
        Ok(despite(require(depth == next, || format!("Moved to Level {next}")), branches))
    }

    pub(super) fn forage(&mut self, world: &mut World, pending: Pending, name: &str) -> Branches {
        if pending == Pending::Start {
            world.depth = None;
        }
        self.leave_stage(world, pending);
        let patch = self.data.lexicon.patches.named(name).ok_or_else(|| names::unknown("a patch"))?;
        world.patch = Some(patch);
        expecting(world, Event::EnteredPatch(patch))
    }

    fn leave_stage(&mut self, world: &mut World, pending: Pending) {
        *self.memory = LevelMemory::default();
        world.wounded.clear();
        world.patch = None;
        if pending == Pending::Start {
            world.pending = Pending::FirstStage;
        }
    }

    /// Any line from "Started Mixing" to "Finished Mixing".
    pub(super) fn mix(&mut self, world: &mut World, line: Line) -> Branches {
        let patch = world.patch.ok_or(Objection::Wrong("foraging before this line".into()))?;
        let require_all_brewed = |world: &World| {
            let are_all_brewed = self.data[patch].recipes.iter().all(|recipe| world.brewed.contains(recipe));
            require(are_all_brewed, || "every recipe of the patch to be brewed first".into())
        };
        match line {
            Line::Mixing => expecting(world, Event::MixingBegan { basket: world.hero.basket.clone() }),
            Line::MixingEnded => {
                let left_behind = std::mem::take(&mut world.hero.basket);
                expecting(world, Event::MixingEnded { left_behind })
            }
            Line::Brewed(details) => {
                let data = self.data;
                let mut branches = Vec::new();
                for &recipe in &data[patch].recipes {
                    if details.starts_with(&data[data[recipe].potion].name) {
                        branches.extend(self.brew(world, patch, recipe));
                    }
                }
                require(!branches.is_empty(), || "a recipe of this patch".into())?;
                Ok(branches)
            }
            Line::Bonus => Ok(despite(require_all_brewed(world), self.earn_bonus(world, patch)?)),
            Line::Title => Ok(despite(require_all_brewed(world), expecting(world, Event::TitleEarned)?)),
            _ => DONE,
        }
    }

    fn brew(&mut self, world: &World, patch: PatchId, recipe: RecipeId) -> Vec<Branch> {
        let mut world = world.clone();
        let discovered = !world.brewed.contains(&recipe);
        if discovered {
            world.brewed.push(recipe);
        }
        let can_brew = brewing::can_brew(&world.hero, recipe, &self.data[patch], self.data);
        let branches = self.run(&world, |scene, hero| {
            scene.events.push(Event::Brewed { recipe, discovered });
            brewing::cook(scene, hero, recipe);
        });
        despite(require(can_brew, || "its ingredients to be in the basket".into()), branches)
    }

    fn earn_bonus(&mut self, world: &mut World, patch: PatchId) -> Branches {
        let bonus = match self.data[patch].bonuses.first() {
            Some(bonus) if !world.bonuses.contains(&patch) => Item::stack(bonus.potion, 1),
            _ => return Err(Objection::Wrong("no further bonus from this patch".into())),
        };
        world.bonuses.push(patch);
        Ok(self.run(world, |scene, hero| {
            scene.events.push(Event::BonusEarned(bonus.def));
            run_hook(scene, hero, bonus, Cause::loose(bonus, Trigger::Use));
        }))
    }
}

fn expecting(world: &World, event: Event) -> Branches {
    Ok(vec![Branch { events: vec![event], ..Branch::quiet(world.clone()) }])
}
