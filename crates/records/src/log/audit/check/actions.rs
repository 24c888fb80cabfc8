//! Which rule each line calls for.

use super::entry::{Entry, Objection};
use super::names;
use super::simulation::{Branch, Branches, DONE, Simulation, despite, require};
use super::world::{Pending, World};
use crate::log::read::line::Line;
use engine::game::actor::Actor;
use engine::game::rules::equipment::Intent;

/// Whether the rule's first event is the line itself, whose figures are then checked like any other's.
pub fn is_restated(line: Line) -> bool {
    matches!(
        line,
        Line::Fight { .. }
            | Line::Shot { .. }
            | Line::Hit(_)
            | Line::DroppedWeapon(_)
            | Line::Equipped(_)
            | Line::Unequipped(_)
            | Line::Foraging { .. }
            | Line::Mixing
            | Line::Brewed(_)
            | Line::Bonus
            | Line::Title
            | Line::MixingEnded
    )
}

impl Simulation<'_> {
    /// Plays a line that no earlier one has called for. It always has at least one branch.
    pub fn play(&mut self, mut world: World, entry: Entry, mut take: impl FnMut(Branch)) {
        let pending = std::mem::take(&mut world.pending);
        let announced = self.check_announced(&pending, entry.line);
        match self.action(&mut world, pending, entry) {
            Ok(branches) if branches.is_empty() => {
                take(Branch { objection: announced.err(), ..Branch::quiet(world) })
            }
            Ok(branches) => {
                for branch in despite(announced, branches) {
                    take(branch);
                }
            }
            Err(objection) => take(Branch { objection: Some(objection), ..Branch::quiet(world) }),
        }
    }

    /// Some lines announce the next.
    fn check_announced(&self, pending: &Pending, line: Line) -> Result<(), Objection> {
        let expected = match (pending, line) {
            (Pending::Coins(_), Line::Used(item)) if self.is_coin(item) => return Ok(()),
            (Pending::Coins(_), Line::Bought { .. })
            | (Pending::Inspected(_), Line::PickedUpWeapon { .. })
            | (Pending::MonsterGear(_), Line::SizedUp { .. } | Line::Fight { .. })
            | (Pending::Arrow, Line::Hit(_)) => return Ok(()),
            (Pending::Coins(_), _) => "the purchase that the coins were used for",
            (Pending::Inspected(_), _) => "the inspected weapon to be picked up",
            (Pending::MonsterGear(_), _) => "a fight with the monster that was sized up",
            (Pending::Arrow, _) => "what became of the arrow and the bow",
            _ => return Ok(()),
        };
        Err(Objection::Wrong(expected.into()))
    }

    fn is_coin(&self, item: &str) -> bool {
        item == self.data[self.data.rules.gold].name
    }

    fn action(
        &mut self,
        world: &mut World,
        pending: Pending,
        Entry { number, text, line }: Entry,
    ) -> Branches {
        let data = self.data;
        let item = |text| names::item(text, data);
        let monster = |name| names::monster(name, data);
        match line {
            Line::Loadout { stats, hp, xp, gold } => {
                let hero = Actor {
                    hp,
                    xp,
                    gold,
                    xp_level: stats.xp_level,
                    base_max_hp: stats.max_hp,
                    base_strength: stats.strength,
                    ..Actor::default()
                };
                self.start_as(world, pending, hero)
            }
            Line::StartedWith(text) => {
                require(pending == Pending::Loadout, || "a loadout only as the game starts".into())?;
                world.pending = pending;
                self.gain(world, item(text)?, &[Intent::SteppedOn])
            }
            Line::Moved { depth } => self.descend(world, pending, depth),

            Line::PickedUp { item: text, .. } => {
                self.gain(world, item(text)?, &[Intent::SteppedOn, Intent::Chosen])
            }
            Line::Looted(text) => self.gain(world, item(text)?, &[Intent::Chosen]),
            Line::Inspected(text) => {
                world.pending = Pending::Inspected(item(text)?);
                DONE
            }
            Line::PickedUpWeapon { name, damage } => {
                self.find_weapon(world, pending, names::weapon(name, data)?, damage)
            }
            Line::Stored(text) | Line::DroppedItem(text) => self.part_with(world, item(text)?),
            Line::DroppedWeapon(name) => self.take_off(world, names::weapon(name, data)?),
            Line::Unequipped(name) => self.take_off(world, item(name)?.def),
            Line::Equipped(name) => self.put_on(world, item(name)?),
            Line::Used(text) if self.is_coin(text) => self.pay_coin(world, pending),
            Line::Used(text) => self.consume(world, item(text)?),
            Line::Bought { name, damage, price } => self.buy(world, pending, name, damage, price),

            Line::MonsterTook { monster: name, item: text } => {
                self.monster_took(world, number, monster(name)?, item(text)?)
            }
            Line::SizedUp { monster: name, item: text } => {
                self.size_up(world, pending, monster(name)?, item(text)?)
            }
            Line::Fight { monster: name, hp, pos } => self.fight(world, pending, monster(name)?, hp, pos),
            Line::Shot { pos } => self.shoot(world, pos),
            Line::Hit(hit) => self.hit(world, pending, monster(hit.monster)?, hit),

            Line::Foraging { patch } => self.forage(world, pending, patch),
            Line::Mixing
            | Line::Fizzled
            | Line::Brewed(_)
            | Line::Bonus
            | Line::Title
            | Line::MixingEnded => self.mix(world, line),
            Line::Won | Line::GameOver(_) => DONE,
            _ => self.unprompted(world, pending, text, line),
        }
    }

    /// A line that tells of no action: time ends a buff, or a monster's new gear pushes out its old.
    fn unprompted(&mut self, world: &mut World, pending: Pending, text: &str, line: Line) -> Branches {
        if line == Line::BuffEnded {
            let mut together = world.clone();
            if world.end_buff(text, self.data) {
                world.pending = Pending::BuffsEnded { hp: together.hero.hp };
                // After another buff's end, the two may have ended one by one or together.
                let Pending::BuffsEnded { hp } = pending else { return DONE };
                together.hero.hp = hp;
                together.pending = pending;
                together.end_buff(text, self.data);
                return Ok(vec![Branch::quiet(world.clone()), Branch::quiet(together)]);
            }
        }
        let expected =
            if line == Line::BuffEnded { "the end of a buff that the hero has" } else { "a new event" };
        let Pending::MonsterTook(kind) = pending else { return Err(Objection::Wrong(expected.into())) };
        world.pending = pending;
        if let Line::Healed { hero: false, hp } = line {
            world.wound(kind, hp);
            return DONE;
        }
        require(text.ends_with(&format!(" ({})", self.data[kind].name)), || expected.into())?;
        match line {
            Line::BuffStarted => Err(Objection::Unknown(
                "no buff on a monster outside a fight, where it cannot be followed".into(),
            )),
            _ => DONE,
        }
    }
}
