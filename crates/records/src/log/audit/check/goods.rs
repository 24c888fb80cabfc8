//! Finding, buying, using and giving up items.

use super::entry::Objection;
use super::names;
use super::rehearsal::{Branch, DONE, Played, Rehearsal, despite, require, shows_attacks_of};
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

impl Rehearsal<'_> {
    /// `intents` are the ways in which the line's item may have been taken.
    pub(super) fn gain(&mut self, world: &mut World, item: Item, intents: &[Intent]) -> Played {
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
        let take = |&intent: &Intent| {
            let branches = self.run(world, |scene, hero| equipment::receive(scene, hero, item, intent));
            despite(check_room(&world.hero, intent), branches)
        };
        Ok(intents.iter().flat_map(take).collect())
    }

    pub(super) fn find_weapon(&mut self, world: &World, pending: Pending, id: ItemId, damage: u32) -> Played {
        let def = &self.data[id];
        let Some(usual) = def.weapon else { return Err(names::unknown("a weapon")) };
        // Unless it was inspected, it is a new one of its kind or one that the hero let fall.
        let dropped = self.memory.dropped.range((id, damage, 0)..=(id, damage, u32::MAX));
        let mut attacks: Vec<u32> = dropped.map(|&(.., attacks)| attacks).collect();
        if !def.named_by_level && usual.damage.contains(damage) {
            attacks.extend(each(usual.attacks));
        }
        let check = match pending {
            Pending::Inspected(item) => {
                attacks = vec![item.attacks];
                require((item.def, item.damage) == (id, damage), || "the weapon that was inspected".into())
            }
            _ if !attacks.is_empty() => Ok(()),
            _ if def.named_by_level => Err(names::unknown("a weapon")),
            _ => Err(Objection::Wrong(format!("a {} of {} damage", def.name, range(usual.damage)))),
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

    pub(super) fn pay_coin(&self, world: &mut World, pending: Pending) -> Played {
        let paid = if let Pending::Coins(paid) = pending { paid } else { 0 };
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
    ) -> Played {
        let data = self.data;
        let paid = if let Pending::Coins(paid) = pending { paid } else { 0 };
        let has_token = !world.shows_shop_tokens || world.hero.shop_tokens > 0;
        world.hero.gold = world.hero.gold.saturating_sub(paid);
        world.hero.shop_tokens = world.hero.shop_tokens.saturating_sub(1);

        let weapon = Item::weapon(names::weapon(name, data)?, damage, 0);
        let terms = shop::terms(&world.hero, world.depth.unwrap_or(1), data);
        let asked = shop::price_of(damage, terms, data);
        let is_stocked = data[data.shop.pool].items.iter().any(|&(def, _)| def == weapon.def);
        let check = require(is_stocked, || "a weapon that the buy menu sells".into())
            .and(require(terms.damage.contains(damage), || {
                format!("a weapon of {} damage", range(terms.damage))
            }))
            .and(require(price == asked, || format!("a price of {}", counted(asked, "gold coin"))))
            .and(require(paid == price, || {
                format!("{} used before this line, not {paid}", counted(price, "coin"))
            }))
            .and(require(has_token, || {
                format!("an unused {} to buy from", data[data.rules.shop_token].name)
            }));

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

    pub(super) fn consume(&mut self, world: &mut World, item: Item) -> Played {
        let data = self.data;
        require(data[item.def].kind == ItemKind::Consumable && item.count == 1, || "one consumable".into())?;
        let owned = self.unpack(world, item);
        let is_blast = using::blast_of(item, data) > 0;
        if is_blast {
            world.pending = Pending::Blast(item);
        }
        let mut branches =
            self.run(world, |scene, hero| _ = run_hook(scene, hero, item, Cause::loose(item, Trigger::Use)));
        for idle in branches.iter_mut().filter(|branch| branch.events.is_empty() && !is_blast) {
            // The classic game lets a Health Potion be wasted.
            idle.is_quirk = item.def == data.rules.quick_potion;
            idle.objection = require(idle.is_quirk, || "an item that has an effect now".into()).err();
        }
        Ok(despite(owned, branches))
    }

    pub(super) fn put_on(&mut self, world: &mut World, item: Item) -> Played {
        require(self.data[item.def].kind == ItemKind::Equipment, || "a piece of equipment".into())?;
        let owned = self.unpack(world, item);
        Ok(despite(owned, self.run(world, |scene, hero| equipment::put_on(scene, hero, item, None))))
    }

    pub(super) fn take_off(&mut self, world: &World, def: ItemId) -> Played {
        let own = world.hero.worn.iter().filter(|worn| worn.item.def == def && worn.granted_by.is_none());
        let branches: Vec<_> = own
            .flat_map(|worn| self.run(world, |scene, hero| equipment::take_off(scene, hero, worn.tag)))
            .collect();
        require(!branches.is_empty(), || self.worn_like(world, def))?;
        Ok(branches)
    }

    /// Into a chest, or onto the floor.
    pub(super) fn part_with(&mut self, world: &mut World, item: Item) -> Played {
        if self.data[item.def].kind != ItemKind::Weapon {
            return self.unpack(world, item).and(DONE);
        }
        let could_be = |worn: &&Worn| match world.doubts.iter().find(|doubt| doubt.tag == worn.tag) {
            Some(doubt) => {
                doubt.attacks.contains(&item.attacks) && item == Item { attacks: item.attacks, ..worn.item }
            }
            None => worn.item == item,
        };
        let store =
            |worn: &Worn| self.run(world, |scene, hero| _ = equipment::unequip(scene, hero, worn.tag));
        let branches: Vec<_> = world.hero.worn.iter().filter(could_be).flat_map(store).collect();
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
    fn unpack(&self, world: &mut World, item: Item) -> Result<(), Objection> {
        let mut left = item.count;
        for items in [&mut world.hero.pack, &mut world.hero.satchel] {
            while let Some(at) = items.iter().rposition(|held| left > 0 && held.stacks_with(item)) {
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
