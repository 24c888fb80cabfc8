//! The lines of the second edition's mechanisms.

use super::Writer;
use engine::content::describe;
use engine::game::event::Event;

impl Writer<'_> {
    pub(super) fn world_event(&mut self, event: &Event) {
        let data = self.data;
        let (verb, details) = match *event {
            Event::Hurt { who, by, damage, hp } => {
                let (source, victim) = (data.origin_name(by), self.name(who));
                ("Lost Health", format!("{source} did {damage} damage to {victim} ({hp}hp remaining)"))
            }
            Event::Parried { by } => ("Parried Blow", self.name(by).into()),
            Event::Splashed { by, monster, pos, damage, hp } => {
                let blow = format!("{} did {damage} damage to {}", data.origin_name(by), data[monster].name);
                ("Hit Monster", format!("{blow} ({hp}hp remaining) @ position {pos}"))
            }
            Event::PhaseBegan { monster, at_hp } => {
                ("Phase Began", format!("{} at {at_hp}hp", data[monster].name))
            }
            Event::Spawned { monster, pos } => {
                ("Monster Appeared", format!("{} @ position {pos}", data[monster].name))
            }
            Event::LeftTerrain { terrain, pos } => {
                ("Terrain Appeared", format!("{} @ position {pos}", data[terrain].name))
            }
            Event::LeftItem { item, pos } => {
                ("Item Appeared", format!("{} @ position {pos}", self.item(item)))
            }
            Event::Gained { who, by, stat, amount } => {
                let change = format!("{} {amount:+}", describe::stat_word(stat));
                ("Changed Stat", format!("{}: {change}{}", data.origin_name(by), self.whose(who)))
            }
            Event::LostGold { by, amount } => {
                ("Lost Gold", format!("{}(-{amount} gold coins)", data.origin_name(by)))
            }
            Event::Worn { by, weapon } => {
                ("Wore Weapon", format!("{} w/ {}", self.item(weapon), data.origin_name(by)))
            }
            Event::Merged { weapon, absorbed } => {
                ("Merged Weapon", format!("{} w/ {}", self.item(weapon), self.item(absorbed)))
            }
            Event::Melted(weapon) => ("Melted Weapon", self.item(weapon)),
            Event::UsedFixture { fixture, pos, offer } => {
                let choice = offer.map(|offer| format!(" (choice {})", offer + 1)).unwrap_or_default();
                ("Used Fixture", format!("{}{choice} @ position {pos}", data[fixture].name))
            }
            Event::Paid(item) => ("Paid Item", self.item(item)),
            Event::Received(item) => ("Received Item", self.item(item)),
            Event::FixtureOpened { fixture, pos } => {
                ("Fixture Opened", format!("{} @ position {pos}", data[fixture].name))
            }
            _ => return,
        };
        self.effect(verb, &details);
    }
}
