//! Doors whose key is nowhere to be had. Fewer keys than doors is good design, so keys are not counted.

use super::reach;
use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;
use engine::base::text::noun;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::defs::effect::Brings;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{ItemId, MonsterId};
use engine::content::defs::loot::{Pick, Roll};
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use std::collections::BTreeSet;

/// `content` must hold every level that the hero passes through.
pub fn examine(content: &Content, bundle: &Bundle, report: &Report) {
    let mut supply = Supply::apart_from_levels(content);
    let levels: Vec<_> = content.levels().collect();
    // Stairs back join levels into one place, in which a key may be carried either way.
    for joined in levels.chunk_by(|_, below| below.has_stairs_back) {
        for (_, spawn) in joined.iter().flat_map(|level| level.things()) {
            supply.add(spawn);
        }
        for level in joined {
            supply.report_locked(level, &bundle.levels[level.file], report);
        }
    }
}

/// The items that the hero may have come by, with the best of luck.
struct Supply<'a> {
    data: &'a Registry,
    items: BTreeSet<ItemId>,
}

impl<'a> Supply<'a> {
    /// Whatever any effect or patch gives counts, whether or not the hero meets it.
    fn apart_from_levels(content: &'a Content) -> Self {
        let data = &content.data;
        let mut supply = Self {
            data,
            items: data.patches.iter().flat_map(|patch| &patch.bonuses).map(|it| it.potion).collect(),
        };
        supply.items.extend(data.recipes.iter().map(|recipe| recipe.potion));
        if let Some(loadout) = &content.opening.loadout {
            supply.add_rolls(&loadout.items);
        }
        for effect in data.all_hooks().flat_map(|hooks| hooks.effects()) {
            match effect.brings() {
                Brings::LooseItems(item, _) | Brings::WornItem(item) => {
                    supply.items.insert(item);
                }
                Brings::Monsters(kind) => supply.add_loot(kind),
                Brings::Nothing | Brings::Buff(_) | Brings::Gain(_) | Brings::Terrain(_) => {}
            }
        }
        supply
    }

    fn add(&mut self, spawn: &Spawn) {
        match spawn {
            &Spawn::Monster(kind) => self.add_loot(kind),
            &Spawn::Item(roll) => self.add_rolls(&[roll]),
            Spawn::Chest(rolls) => self.add_rolls(rolls),
            &Spawn::Fixture { def, guards: None } => {
                for offer in &self.data[def].offers {
                    self.add_rolls(&offer.gives);
                }
            }
            _ => {}
        }
    }

    fn add_loot(&mut self, kind: MonsterId) {
        if let Some(loot) = self.data[kind].loot {
            self.add_rolls(&self.data[loot].drops);
        }
    }

    fn add_rolls(&mut self, rolls: &[Roll]) {
        for roll in rolls {
            match roll.pick {
                Pick::Item(item) => {
                    self.items.insert(item);
                }
                Pick::Pool(pool) => self.items.extend(self.data[pool].items.iter().map(|&(item, _)| item)),
            }
        }
    }

    /// A missing key, if every offer of this fixture asks for one.
    fn lacking_for(&self, spawn: &Spawn) -> Option<ItemId> {
        let &Spawn::Fixture { def, guards: None } = spawn else { return None };
        let mut lacking = None;
        for offer in &self.data[def].offers {
            let (item, _) = offer.price.item?;
            if self.data[item].kind != ItemKind::Key || self.items.contains(&item) {
                return None;
            }
            lacking = Some(item);
        }
        lacking
    }

    /// It is an error where they keep the hero from the stairs.
    fn report_locked(&self, level: &Level, source: &Source, report: &Report) {
        let locked: Vec<_> =
            level.things().filter_map(|(pos, spawn)| Some((pos, spawn, self.lacking_for(spawn)?))).collect();
        if locked.is_empty() {
            return;
        }
        let mut shut = reach::lasting_fixtures(level, self.data);
        shut.extend(locked.iter().map(|&(pos, ..)| pos));
        let walk = reach::walk(level, &shut, true);
        let is_passable = level.stairs.iter().any(|&stairs| walk.distance(stairs).is_some());
        let severity = if is_passable { Severity::Warning } else { Severity::Error };
        for (pos, spawn, key) in locked {
            if !report.has_room(severity, source) {
                break;
            }
            let door = self.data.name_of(spawn);
            let key = &self.data[key];
            let message = format!(
                "this {door} needs the {}, which is nowhere to be had by then; place `{}`, or remove the {door}",
                noun(&key.name),
                key.id
            );
            report.add(severity, source, || level.place(pos), &message);
        }
    }
}
