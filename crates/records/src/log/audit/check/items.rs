//! Finding, buying, using and giving up items.

use super::entry::Objection;
use super::names;
use super::simulation::{Branch, Branches, DONE, Simulation, despite, require, shows_attacks_of};
use super::world::{Doubt, Pending, World};
use engine::base::rng::Span;
use engine::base::text::counted;
use engine::content::defs::effect::Trigger;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::ItemId;
use engine::game::actor::{Actor, Worn};
use engine::game::item::{Item, take_from};
use engine::game::rules::effects::{Cause, run_hook};
use engine::game::rules::equipment::{self, Intent};
use engine::game::rules::{Scene, shop, using};

impl Simulation<'_> {
    /// `intents` are the ways in which the line's item may have been taken.
    pub(super) fn gain(&mut self, world: &mut World, item: Item, intents: &[Intent]) -> Branches {
        let data = self.data;
        let check_room = |hero: &Actor, intent| {
            require(equipment::room_for(hero, item, intent, data) >= item.count, || "room to carry it".into())
        };
        if data[item.def].slot.is_none() {
            check_room(&world.hero, Intent::Chosen)?;
            world.shows_shop_tokens |= item.def == data.rules.shop_token;
            equipment::receive(&mut Scene::new(data, &mut Vec::new()), &mut world.hero, item, Intent::Chosen);
            return DONE;
        }
        let mut branches = Vec::new();
        for &intent in intents {
            let taken = self.run(world, |scene, hero| equipment::receive(scene, hero, item, intent));
            branches.extend(despite(check_room(&world.hero, intent), taken));
        }
        Ok(branches)
    }

    pub(super) fn find_weapon(
        &mut self,
        world: &World,
        pending: Pending,
        id: ItemId,
        damage: u32,
    ) -> Branches {
        let def = &self.data[id];
        let Some(usual) = def.weapon else { return Err(names::unknown("a weapon")) };
        // Unless it was inspected, it is a new one of its kind or one that the hero let fall.
        let dropped = self.memory.dropped.range((id, damage, 0)..=(id, damage, u32::MAX));
        let mut attacks: Vec<u32> = dropped.map(|&(.., attacks)| attacks).collect();
        if !def.named_by_level && usual.damage.contains(damage) {
            attacks.extend(each(usual.attacks));
        }
        let check = if let Pending::Inspected(item) = pending {
            attacks = vec![item.attacks];
            require((item.def, item.damage) == (id, damage), || "the weapon that was inspected".into())
        } else if !attacks.is_empty() {
            Ok(())
        } else if def.named_by_level {
            Err(names::unknown("a weapon"))
        } else {
            Err(Objection::Wrong(format!("a {} of {} damage", def.name, range(usual.damage))))
        };
        if attacks.is_empty() {
            attacks.extend(each(usual.attacks));
        }
        let weapon = Item::weapon(id, damage, 0);
        let mut branches = self.add_weapon(world, weapon, attacks);
        // The classic game logs a weapon that a full belt leaves lying.
        if def.is_melee() && equipment::pushed_out_by(&world.hero, weapon, self.data).is_some() {
            branches.push(Branch::quiet(world.clone()).quirk());
        }
        Ok(despite(check, branches))
    }

    fn add_weapon(&mut self, world: &World, mut weapon: Item, mut attacks: Vec<u32>) -> Vec<Branch> {
        attacks.sort_unstable();
        attacks.dedup();
        weapon.attacks = attacks.last().copied().unwrap_or(1);
        let mut unsure = world.clone();
        if attacks.len() > 1 {
            let tag = world.hero.clone().new_tag();
            unsure.doubts.push(Doubt { tag, weapon, attacks: attacks.clone() });
        }
        let branches = self.run(&unsure, |scene, hero| equipment::put_on(scene, hero, weapon, None));
        // A hook may show the attacks at once, before the weapon is there for the doubt to be settled on.
        let mut events = branches.iter().flat_map(|branch| &branch.events);
        if attacks.len() > 1 && events.any(|event| shows_attacks_of(event) == Some(weapon.def)) {
            return attacks
                .into_iter()
                .flat_map(|count| self.add_weapon(world, weapon, vec![count]))
                .collect();
        }
        branches
    }

    pub(super) fn pay_coin(&self, world: &mut World, pending: Pending) -> Branches {
        let paid = pending.coins_paid();
        world.pending = Pending::Coins(paid.saturating_add(1));
        // Only the first coin too many is a problem.
        require(paid != world.hero.gold, || {
            format!("no more coins used than the {paid} that the hero owns")
        })?;
        DONE
    }

    pub(super) fn buy(
        &mut self,
        world: &mut World,
        pending: Pending,
        name: &str,
        damage: u32,
        price: u32,
    ) -> Branches {
        let data = self.data;
        let paid = pending.coins_paid();
        let has_token = !world.shows_shop_tokens || world.hero.shop_tokens > 0;
        world.hero.gold = world.hero.gold.saturating_sub(paid);
        world.hero.shop_tokens = world.hero.shop_tokens.saturating_sub(1);

        let weapon = Item::weapon(names::weapon(name, data)?, damage, 0);
        let terms = shop::terms(&world.hero, world.depth.unwrap_or(1), data);
        let asked = shop::price_of(damage, terms, data);
        let is_stocked = data[data.shop.pool].items.iter().any(|&(def, _)| def == weapon.def);
        let expected = if !is_stocked {
            Some("a weapon that the buy menu sells".into())
        } else if !terms.damage.contains(damage) {
            Some(format!("a weapon of {} damage", range(terms.damage)))
        } else if price != asked {
            Some(format!("a price of {}", counted(asked, "gold coin")))
        } else if paid != price {
            Some(format!("{} used before this line, not {paid}", counted(price, "coin")))
        } else if !has_token {
            Some(format!("an unused {} to buy from", data[data.rules.shop_token].name))
        } else {
            None
        };
        let check = match expected {
            Some(expected) => Err(Objection::Wrong(expected)),
            None => Ok(()),
        };

        let attacks: Vec<u32> = each(data.shop.attacks).collect();
        let mut branches = self.add_weapon(world, weapon, attacks.clone());
        // What the classic game does to a full belt goes unlogged: any one weapon may be gone, the new one too.
        if equipment::pushed_out_by(&world.hero, weapon, data).is_some() {
            branches.push(Branch::quiet(world.clone()).quirk());
            for &Worn { tag, .. } in world.hero.belt(data) {
                let mut lighter = world.clone();
                lighter.hero.worn.retain(|worn| worn.tag != tag);
                branches.extend(
                    self.add_weapon(&lighter, weapon, attacks.clone()).into_iter().map(Branch::quirk),
                );
            }
        }
        Ok(despite(check, branches))
    }

    pub(super) fn consume(&mut self, world: &mut World, item: Item) -> Branches {
        let data = self.data;
        require(data[item.def].kind == ItemKind::Consumable && item.count == 1, || "one consumable".into())?;
        let owned = self.take_from_pack(world, item);
        let is_blast = using::blast_of(item, data) > 0;
        if is_blast {
            world.pending = Pending::Blast(item);
        }
        let mut branches = self.run(world, |scene, hero| {
            run_hook(scene, hero, item, Cause::loose(item, Trigger::Use));
        });
        for branch in &mut branches {
            if is_blast || !branch.events.is_empty() {
                continue;
            }
            if item.def == data.rules.quick_potion {
                // The classic game lets a Health Potion be wasted.
                branch.is_quirk = true;
            } else {
                branch.objection = Some(Objection::Wrong("an item that has an effect now".into()));
            }
        }
        Ok(despite(owned, branches))
    }

    pub(super) fn put_on(&mut self, world: &mut World, item: Item) -> Branches {
        require(self.data[item.def].kind == ItemKind::Equipment, || "a piece of equipment".into())?;
        let owned = self.take_from_pack(world, item);
        Ok(despite(owned, self.run(world, |scene, hero| equipment::put_on(scene, hero, item, None))))
    }

    pub(super) fn take_off(&mut self, world: &World, def: ItemId) -> Branches {
        let mut branches = Vec::new();
        for worn in world.hero.worn.iter().filter(|worn| worn.item.def == def && worn.granted_by.is_none()) {
            branches.extend(self.run(world, |scene, hero| equipment::take_off(scene, hero, worn.tag)));
        }
        require(!branches.is_empty(), || self.worn_like(world, def))?;
        Ok(branches)
    }

    /// Into a chest, or onto the floor.
    pub(super) fn part_with(&mut self, world: &mut World, item: Item) -> Branches {
        if self.data[item.def].kind != ItemKind::Weapon {
            self.take_from_pack(world, item)?;
            return DONE;
        }
        let could_be = |worn: &&Worn| match world.doubts.iter().find(|doubt| doubt.tag == worn.tag) {
            Some(doubt) => {
                doubt.attacks.contains(&item.attacks) && item == Item { attacks: item.attacks, ..worn.item }
            }
            None => worn.item == item,
        };
        let mut branches = Vec::new();
        for worn in world.hero.worn.iter().filter(could_be) {
            branches.extend(self.run(world, |scene, hero| {
                equipment::unequip(scene, hero, worn.tag);
            }));
        }
        require(!branches.is_empty(), || {
            format!("{}, with the damage and attacks that it has", self.worn_like(world, item.def))
        })?;
        Ok(branches)
    }

    /// What the hero could have given up instead.
    fn worn_like(&self, world: &World, def: ItemId) -> String {
        let data = self.data;
        let alike = world.hero.worn.iter().filter(|worn| data[worn.item.def].kind == data[def].kind);
        let names: Vec<_> = alike.map(|worn| worn.item.name(data)).collect();
        format!(
            "something that the hero has ({})",
            if names.is_empty() { "nothing".into() } else { names.join(", ") }
        )
    }

    /// Takes from the last stacks first. The pack then never needs more places than the real one did.
    fn take_from_pack(&self, world: &mut World, item: Item) -> Result<(), Objection> {
        let mut left = item.count;
        for items in [&mut world.hero.pack, &mut world.hero.satchel] {
            while left > 0
                && let Some(at) = items.iter().rposition(|held| held.stacks_with(item))
            {
                let taken = left.min(items[at].count);
                take_from(items, at, taken);
                left -= taken;
            }
        }
        require(left == 0, || {
            format!("the hero to own it, but they have {}x {}", item.count - left, item.name(self.data))
        })
    }
}

fn each(span: Span) -> impl Iterator<Item = u32> {
    span.low..=span.high
}

fn range(span: Span) -> String {
    format!("{} to {}", span.low, span.high)
}
