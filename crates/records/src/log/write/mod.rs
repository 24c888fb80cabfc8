//! Events as log text. The classic lines are the classic game's, byte for byte, blank lines included.

use super::TIME_FORMAT;
use super::commands::HINTED;
use super::read::parse::MARKED;
use crate::journal::Mark;
use chrono::NaiveDateTime;
use engine::content::defs::effect::Origin;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::BuffId;
use engine::content::describe;
use engine::content::registry::Registry;
use engine::game::actor::Who;
use engine::game::event::{Event, Means};
use engine::game::item::Item;
use engine::game::loose::Container;
use std::cell::OnceCell;

pub(super) const RULE: &str = "====================================================";

/// In columns. The rest goes on in another line.
const LONGEST_SAYING: usize = 400;

/// Most steps log nothing, so the time is formatted only on demand.
struct LazyTime {
    time: NaiveDateTime,
    text: OnceCell<String>,
}

impl LazyTime {
    fn text(&self) -> &str {
        self.text.get_or_init(|| self.time.format(TIME_FORMAT).to_string())
    }
}

/// Writes the events of one command, which all happen at one local time.
pub struct Writer<'a> {
    data: &'a Registry,
    stamp: LazyTime,
    in_fight: bool,
    out: String,
}

impl<'a> Writer<'a> {
    pub fn new(data: &'a Registry, time: NaiveDateTime) -> Self {
        Self { data, stamp: LazyTime { time, text: OnceCell::new() }, in_fight: false, out: String::new() }
    }

    /// One event with blanks where its times would be.
    pub(super) fn untimed(data: &'a Registry, event: &Event) -> String {
        let stamp = LazyTime { time: NaiveDateTime::default(), text: String::new().into() };
        let writer = Self { data, stamp, in_fight: false, out: String::with_capacity(200) };
        writer.events(std::slice::from_ref(event))
    }

    pub fn events(mut self, events: &[Event]) -> String {
        for event in events {
            self.event(event);
        }
        self.out
    }

    pub fn suspended(self, turn: u32) -> String {
        self.line("Suspended Run", &format!("turn {turn}"))
    }

    pub fn resumed(self, turn: u32) -> String {
        self.line("Resumed Run", &format!("turn {turn}"))
    }

    pub fn hinted(self, turn: u32) -> String {
        self.line(HINTED, &format!("turn {turn}"))
    }

    pub fn marked(self, mark: Mark) -> String {
        self.line(MARKED, mark.word())
    }

    /// A line that tells of no event.
    pub(super) fn line(mut self, verb: &str, details: &str) -> String {
        self.entry(verb, details);
        self.out
    }

    fn entry(&mut self, verb: &str, details: &str) {
        self.out.extend([self.stamp.text(), "\n\t- ", verb, " -> ", details, "\n"]);
    }

    /// Something that may happen between two blows, where it is indented like them and has no time of its own.
    fn effect(&mut self, verb: &str, details: &str) {
        if self.in_fight {
            self.out.extend(["\t\t- ", verb, " -> ", details, "\n"]);
        } else {
            self.entry(verb, details);
        }
    }

    fn name(&self, who: Who) -> &'a str {
        match who {
            Who::Hero => "You",
            Who::Monster(kind) => &self.data[kind].name,
        }
    }

    /// Nothing for the hero; " (Kobold)" for a monster.
    fn whose(&self, who: Who) -> String {
        if who == Who::Hero { String::new() } else { format!(" ({})", self.name(who)) }
    }

    /// "3x Gold Coin", or "Pike(17 damage, 3 attacks)".
    fn item(&self, item: Item) -> String {
        let name = item.counted_name(self.data);
        match self.data[item.def].kind {
            ItemKind::Weapon => format!("{name}({} damage, {} attacks)", item.damage, item.attacks),
            _ => name,
        }
    }

    fn items(&self, items: &[Item]) -> String {
        let listed: Vec<_> = items.iter().map(|&item| self.item(item)).collect();
        if listed.is_empty() { "nothing".into() } else { listed.join(", ") }
    }

    fn buff(&self, buff: BuffId, tier: u8) -> String {
        let data = self.data;
        let def = &data[buff];
        format!("{}: {}", describe::buff_name(def, tier, data), describe::logged_buff(def, tier, data))
    }

    fn game_over(&mut self) {
        self.out += &format!("\nGame Over @ {}\n\n", self.stamp.text());
    }

    fn event(&mut self, event: &Event) {
        let data = self.data;
        let is_weapon = |item: Item| data[item.def].kind == ItemKind::Weapon;
        match *event {
            Event::Started => self.out += &format!("Game Session Started @ {}\n\n", self.stamp.text()),
            Event::Loadout { hp, max_hp, strength, xp, xp_level, gold } => {
                let stats = format!("XP Level: {xp_level}, Max Health: {max_hp}, Strength: {strength}");
                self.entry("Set Loadout", &format!("{stats}, Health: {hp}, XP: {xp}, Gold: {gold}"));
            }
            Event::StartedWith(item) => self.entry("Started With", &self.item(item)),
            Event::EnteredLevel { depth } => {
                self.out += &format!("\n{RULE}\n{}\n\t Moved to Level {depth}\n{RULE}\n", self.stamp.text());
            }

            Event::PickedUp { who: Who::Hero, item, pos } if is_weapon(item) => {
                // First, so that a log cut between the two never shows a weapon that it cannot explain.
                if item.unusual {
                    self.entry("Inspected Weapon", &self.item(item));
                }
                let name = item.name(data);
                self.entry("Picked Up Weapon", &format!("{name}({} damage) @ position {pos}", item.damage));
            }
            Event::PickedUp { who: Who::Hero, item, pos } => {
                let verb = if data[item.def].kind == ItemKind::Ingredient {
                    "Picked Up Ingredient"
                } else {
                    "Picked Up Item"
                };
                self.entry(verb, &format!("{} @ position {pos}", self.item(item)));
            }
            Event::PickedUp { who, item, pos } => {
                self.entry(
                    "Monster Picked Up",
                    &format!("{} took {} @ position {pos}", self.name(who), self.item(item)),
                );
            }
            Event::Looted { item, from, pos } => {
                let from = match from {
                    Container::Chest => "Chest".into(),
                    Container::Corpse(kind) => format!("{} corpse", data[kind].name),
                };
                self.entry("Looted Item", &format!("{} from {from} @ position {pos}", self.item(item)));
            }
            Event::Stored { item, pos } => {
                self.entry("Stored Item", &format!("{} in Chest @ position {pos}", self.item(item)));
            }
            Event::Dropped(item) if is_weapon(item) => self.entry("Dropped Weapon", &item.name(data)),
            Event::Dropped(item) => self.entry("Dropped Item", &self.item(item)),
            Event::Bought { item, price } => {
                for _ in 0..price {
                    self.entry("Used Item", &data[data.rules.gold].name);
                }
                let weapon = format!("{}({} damage)", item.name(data), item.damage);
                self.entry(&format!("Bought Weapon for {price} gold coins"), &weapon);
            }

            Event::Invoked(ability) => self.entry("Used Ability", &data[ability].name),
            Event::Used(item) => self.entry("Used Item", &item.name(data)),
            // The classic line says it all.
            Event::Healed { by: Origin::Item(item), fully: true, .. } if item == data.rules.quick_potion => {}
            Event::Healed { who, by, amount, hp, .. } => {
                let source = data.origin_name(by);
                let healed = self.name(who);
                self.effect(
                    "Restored Health",
                    &format!("{source} gave {amount}hp to {healed} ({hp}hp remaining)"),
                );
            }
            Event::GainedGold { by, amount } => {
                self.effect("Gained Gold", &format!("{}(+{amount} gold coins)", data.origin_name(by)));
            }
            Event::Improved { by, weapon } => {
                self.effect("Improved Weapon", &format!("{} w/ {}", self.item(weapon), data.origin_name(by)));
            }
            Event::BuffStarted { who, buff, tier } => {
                let time = describe::duration(&data[buff]);
                self.effect("Buff Started", &format!("{}{time}{}", self.buff(buff, tier), self.whose(who)));
            }
            Event::BuffEnded { who, buff, tier } => {
                self.effect("Buff Ended", &format!("{}{}", self.buff(buff, tier), self.whose(who)));
            }
            // What a monster wears is told when it matters: as the fight starts.
            Event::Equipped { who: Who::Monster(_), .. } | Event::Unequipped { who: Who::Monster(_), .. } => {
            }
            Event::Equipped { item, granted, .. } => {
                self.effect(if granted { "Granted Item" } else { "Equipped Item" }, &item.name(data));
            }
            Event::Unequipped { item, granted, .. } => {
                self.effect(if granted { "Returned Item" } else { "Unequipped Item" }, &item.name(data));
            }
            Event::Destroyed { who, item } => {
                self.effect("Destroyed Item", &format!("{}{}", item.name(data), self.whose(who)));
            }

            Event::FightStarted { monster, hp, pos, ref gear } => {
                let name = &data[monster].name;
                for &item in gear {
                    self.entry("Sized Up Monster", &format!("{name} uses {}", self.item(item)));
                }
                self.out += "\n";
                self.entry("Attack Started", &format!("Attacking {name} ({hp}hp) @ position {pos}\n"));
                self.in_fight = true;
            }
            Event::Blow { by: Who::Hero, to, damage, hp } => {
                self.out += &format!("\t\t- Dealt {damage} damage to {} ({hp}hp remaining)\n", self.name(to));
            }
            Event::Blow { by, damage, hp, .. } => {
                self.out +=
                    &format!("\t\t- {} dealt {damage} damage to You ({hp}hp remaining)\n", self.name(by));
            }
            Event::Struck { by, to, damage, hp } => {
                let source = data.origin_name(by);
                let target = self.name(to);
                self.effect(
                    "Extra Damage",
                    &format!("{source} did {damage} damage to {target} ({hp}hp remaining)"),
                );
            }
            Event::Shot { bow, to, .. } => {
                self.entry("Shot Arrow", &format!("{} @ position {to}", self.item(bow)))
            }
            Event::Hit { by, monster, pos, damage, hp } => {
                let blow = format!("{} did {damage} damage to {}", by.name(data), data[monster].name);
                self.entry("Hit Monster", &format!("{blow} ({hp}hp remaining) @ position {pos}"));
            }
            Event::LeveledUp { xp_level, max_hp, strength } => {
                let stats = format!("XP Level: {xp_level}, Max Health: {max_hp}, Strength: {strength}");
                self.entry("Leveled Up! New Stats", &stats);
            }
            Event::Killed { monster, pos, xp, gold, means } => {
                let means = match means {
                    Means::Weapon(weapon) => {
                        format!("{}({} attacks remaining)", weapon.name(data), weapon.attacks)
                    }
                    Means::Fists { strength } => format!("fists (strength: {strength})"),
                    Means::Blast(item) => item.name(data),
                    Means::Splash(by) => data.origin_name(by).into(),
                };
                let kill = format!("{}(+{xp}xp, +{gold} gold coins)", data[monster].name);
                self.out += &format!("\n\t\t- Killed Monster -> {kill} w/ {means} @ position {pos}\n\n");
                self.in_fight = false;
            }
            Event::WeaponBroke(item) => {
                self.entry("Weapon broken & Removed from inventory", &item.name(data))
            }

            Event::EnteredPatch(patch) => {
                self.entry(
                    "Started Foraging",
                    &format!("{} ({} seconds)", data[patch].name, data[patch].seconds),
                );
            }
            Event::MixingBegan { ref basket } => self.entry("Started Mixing", &self.items(basket)),
            Event::Brewed { recipe, discovered } => {
                let potion = &data[data[recipe].potion].name;
                let mix: Vec<_> =
                    data[recipe].ingredients.iter().map(|&(kind, n)| Item::stack(kind, n)).collect();
                self.entry("Brewed Potion", &format!("{potion} from {}", self.items(&mix)));
                if discovered {
                    self.entry("Discovered Recipe", potion);
                }
            }
            Event::Fizzled { ref mix, .. } => self.entry("Mix Fizzled", &self.items(mix)),
            Event::BonusEarned(item) => self.entry("Earned Bonus", &data[item].name),
            Event::TitleEarned => self.entry("Earned Title", &data.rules.title),
            Event::MixingEnded { ref left_behind } => {
                self.entry("Finished Mixing", &format!("left behind {}", self.items(left_behind)));
            }

            Event::Died { by, hp } => {
                self.out +=
                    &format!("\n\t\t You were killed by {} ({hp}hp remaining)\n", data.origin_name(by));
                self.game_over();
            }
            Event::Won => {
                self.out += "\n\nCongratulations! You have beaten the game!\n";
                self.game_over();
            }
            Event::GaveUp => self.game_over(),
            // The classic game has no line for these, and its levels must give only its lines.
            Event::LeftLying(_) | Event::Wielded(_) | Event::StairsOpened => {}

            // The second edition's mechanisms.
            Event::Hurt { who, by, damage, hp } => {
                let blow = format!("{} did {damage} damage to {}", data.origin_name(by), self.name(who));
                self.effect("Lost Health", &format!("{blow} ({hp}hp remaining)"));
            }
            Event::Parried { by } => self.effect("Parried Blow", self.name(by)),
            Event::Splashed { by, monster, pos, damage, hp } => {
                let blow = format!("{} did {damage} damage to {}", data.origin_name(by), data[monster].name);
                self.effect("Hit Monster", &format!("{blow} ({hp}hp remaining) @ position {pos}"));
            }
            Event::PhaseBegan { monster, at_hp } => {
                self.effect("Phase Began", &format!("{} at {at_hp}hp", data[monster].name));
            }
            Event::Spawned { monster, pos } => {
                self.effect("Monster Appeared", &format!("{} @ position {pos}", data[monster].name));
            }
            Event::LeftTerrain { terrain, pos } => {
                self.effect("Terrain Appeared", &format!("{} @ position {pos}", data[terrain].name));
            }
            Event::LeftItem { item, pos } => {
                self.effect("Item Appeared", &format!("{} @ position {pos}", self.item(item)));
            }
            Event::Gained { who, by, stat, amount } => {
                let change = format!("{} {amount:+}", stat.word());
                self.effect(
                    "Changed Stat",
                    &format!("{}: {change}{}", data.origin_name(by), self.whose(who)),
                );
            }
            Event::LostGold { by, amount } => {
                self.effect("Lost Gold", &format!("{}(-{amount} gold coins)", data.origin_name(by)));
            }
            Event::Worn { by, weapon } => {
                self.effect("Wore Weapon", &format!("{} w/ {}", self.item(weapon), data.origin_name(by)));
            }
            Event::Merged { weapon, absorbed } => {
                self.effect("Merged Weapon", &format!("{} w/ {}", self.item(weapon), self.item(absorbed)));
            }
            Event::Melted(weapon) => self.effect("Melted Weapon", &self.item(weapon)),
            Event::UsedFixture { fixture, pos, offer } => {
                let choice = offer.map(|offer| format!(" (choice {})", offer + 1)).unwrap_or_default();
                self.effect("Used Fixture", &format!("{}{choice} @ position {pos}", data[fixture].name));
            }
            Event::Paid(item) => self.effect("Paid Item", &self.item(item)),
            Event::Received(item) => self.effect("Received Item", &self.item(item)),
            Event::FixtureOpened { fixture, pos } => {
                self.effect("Fixture Opened", &format!("{} @ position {pos}", data[fixture].name));
            }
            Event::RuleRan(index) => self.effect("Rule Ran", &format!("number {}", index + 1)),
            Event::Changed { pos, from, to } => {
                self.effect(
                    "Changed Cell",
                    &format!("{} to {} @ position {pos}", from.name(data), to.name(data)),
                );
            }
            Event::Pushed { boulder, pos } => {
                self.effect("Pushed Boulder", &format!("{} @ position {pos}", data[boulder].name));
            }
            Event::Teleported(pos) => self.effect("Teleported", &format!("You @ position {pos}")),
            Event::Said { by, text } => {
                for line in data.story[text].lines().filter(|line| !line.is_empty()) {
                    // The closing quote keeps the text from ending as a line of the log might.
                    for part in textwrap::wrap(line, LONGEST_SAYING) {
                        self.effect("Said", &format!("{}: \"{part}\"", data.origin_name(by)));
                    }
                }
            }
            Event::Flagged { flag, is_set } => {
                self.effect(
                    if is_set { "Set Flag" } else { "Cleared Flag" },
                    &format!("\"{}\"", &data.story[flag]),
                );
            }
        }
    }
}
