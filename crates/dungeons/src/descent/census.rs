//! Counting what a level holds, whichever vault or mod put it there.

use engine::content::defs::item::ItemKind;
use engine::content::defs::loot::{Pick, Roll};
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;

#[derive(Default)]
pub struct Census {
    /// Those that give XP, unlike a keg or an idol.
    pub monsters: usize,
    pub doors: usize,
    /// Lying, carried and for sale.
    pub keys: usize,
}

impl Census {
    pub fn of(level: &Level, data: &Registry) -> Self {
        let is_key = |roll: &&Roll| matches!(roll.pick, Pick::Item(item) if data[item].kind == ItemKind::Key);
        let keys =
            |rolls: &[Roll]| rolls.iter().filter(is_key).map(|roll| roll.amount as usize).sum::<usize>();
        let mut census = Self::default();
        for (_, spawn) in level.things() {
            match spawn {
                &Spawn::Monster(kind) => {
                    census.monsters += usize::from(data[kind].xp > 0);
                    if let Some(loot) = data[kind].loot {
                        census.keys += keys(&data[loot].drops);
                    }
                }
                Spawn::Item(roll) => census.keys += keys(std::slice::from_ref(roll)),
                Spawn::Chest(rolls) => census.keys += keys(rolls),
                &Spawn::Fixture { def, .. } => {
                    for offer in &data[def].offers {
                        census.keys += keys(&offer.gives);
                        if offer.price.item.is_some_and(|(item, _)| data[item].kind == ItemKind::Key) {
                            census.doors += 1;
                        }
                    }
                }
                Spawn::Terrain(_) | Spawn::Tile(_) => {}
            }
        }
        census
    }
}
