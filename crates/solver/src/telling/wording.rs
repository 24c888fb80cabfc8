//! One command in words: what the hero did, at what price, and what came of it.

use engine::base::position::Pos;
use engine::base::text::noun;
use engine::content::campaign::{Content, Stage};
use engine::content::defs::effect::{Effect, Origin, Trigger};
use engine::content::defs::fixture::{FixtureDef, Price};
use engine::content::defs::item::ItemKind;
use engine::content::describe;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who};
use engine::game::event::{Event, Feature, Means};
use engine::game::item::Item;
use std::collections::BTreeMap;

/// "Level 2, The Kobold Warrens", or a patch's name.
pub fn stage_title(content: &Content, stage: usize) -> String {
    match &content.stages[stage] {
        Stage::Level(level) if level.name.is_empty() => format!("Level {}", level.depth),
        Stage::Level(level) => format!("Level {}, {}", level.depth, level.name),
        &Stage::Forage(patch) => content.data[patch].name.clone(),
    }
}

/// Names with counts, equal things together, gold last.
pub fn listed(items: impl IntoIterator<Item = Item>, data: &Registry) -> Vec<String> {
    let mut totals: BTreeMap<_, Item> = BTreeMap::new();
    for item in items {
        let kind = (item.def == data.rules.gold, item.def, item.tier, item.damage, item.attacks);
        let total = totals.entry(kind).or_insert(item.times(0));
        total.count = total.count.saturating_add(item.count);
    }
    let name = |item: Item| match data[item.def].kind {
        _ if item.def == data.rules.gold => format!("{} gold", item.count),
        ItemKind::Weapon => format!("{} ({}x{})", item.counted_name(data), item.damage, item.attacks),
        _ => item.counted_name(data),
    };
    totals.into_values().map(name).collect()
}

/// "Goblin", "3x Goblin".
pub fn times(count: usize, name: &str) -> String {
    if count == 1 { name.into() } else { format!("{count}x {name}") }
}

fn named(item: Item, data: &Registry) -> String {
    listed([item], data).concat()
}

/// Something worth a line of a walkthrough.
pub struct Act {
    pub deed: String,
    /// Before and after, unless there is nothing to say of it.
    pub hp: Option<(u32, u32)>,
    pub results: Vec<String>,
    /// Acts in a row that have the same are told as one.
    pub series: Option<String>,
    /// It ends its series.
    pub is_final: bool,
}

impl Act {
    pub fn plain(deed: String) -> Self {
        Self { deed, hp: None, results: Vec::new(), series: None, is_final: false }
    }

    /// The events of one command, which found the hero with `hp_before` and left them as `hero`.
    pub fn of(events: &[Event], hp_before: u32, hero: &Actor, data: &Registry) -> Option<Self> {
        if events.iter().any(|event| matches!(event, Event::Brewed { .. })) {
            return None;
        }
        let told = events.iter().find_map(|event| deed(event, events, data));
        let told = told.or_else(|| wired_step(events, hero.pos));
        let mut act = told.or_else(|| events.iter().find_map(|event| step_onto(event, hero.pos, data)))?;
        let is_fight = events.iter().any(|event| matches!(event, Event::FightStarted { .. }));
        if is_fight || hp_before != hero.hp {
            act.hp = Some((hp_before, hero.hp));
        }
        let foe = events.iter().find_map(|event| match *event {
            Event::FightStarted { pos, .. } => Some(pos),
            Event::Hit { by, pos, .. } if data[by.def].is_bow() => Some(pos),
            _ => None,
        });
        act.results = changes(events, data);
        act.results.extend(events.iter().filter_map(|event| result(event, foe, data)));
        act.is_final = !act.results.is_empty() || events.iter().any(|it| matches!(it, Event::Killed { .. }));
        Some(act)
    }

    pub fn line(&self) -> String {
        let mut results = self.results.clone();
        if let Some((before, after)) = self.hp {
            results.insert(0, format!("HP {before} to {after}"));
        }
        if results.is_empty() { self.deed.clone() } else { format!("{}: {}", self.deed, results.join("; ")) }
    }
}

fn deed(event: &Event, all: &[Event], data: &Registry) -> Option<Act> {
    Some(Act::plain(match *event {
        Event::FightStarted { monster, pos, .. } => {
            let means = all.iter().find_map(|event| match *event {
                Event::Killed { pos: at, means, .. } if at == pos => Some(means),
                _ => None,
            });
            // Only a kill tells what it was made with.
            let with = match means {
                Some(Means::Weapon(item)) => format!(" with the {}", noun(&item.name(data))),
                Some(Means::Fists { .. }) => " with fists".into(),
                _ => String::new(),
            };
            format!("Fight the {} at {pos}{with}", noun(&data[monster].name))
        }
        Event::Hit { by, monster, pos, hp, .. } if data[by.def].is_bow() => {
            let shot = format!("Shoot the {}", noun(&data[monster].name));
            let end = if hp == 0 { format!("at {pos} dead") } else { format!("down to {hp} HP") };
            return Some(Act { series: Some(shot.clone()), ..Act::plain(format!("{shot} {end}")) });
        }
        Event::Pushed { boulder, pos } => {
            format!("Push the {} to {pos}", noun(&data[boulder].name))
        }
        Event::Used(item) => format!("{} the {}", verb_for(item, data), noun(&item.name(data))),
        Event::Dropped(item) => format!("Drop the {}", noun(&item.name(data))),
        Event::Stored { item, pos } => format!("Put the {} in the chest at {pos}", noun(&item.name(data))),
        Event::Invoked(ability) => format!("Use {}", data[ability].name),
        Event::Bought { item, price } => format!("Buy the {} for {price} gold", noun(&named(item, data))),
        Event::UsedFixture { fixture, pos, offer } => {
            let gifts = all.iter().filter_map(|event| match *event {
                Event::Received(item) => Some(item),
                _ => None,
            });
            // A price that rises is what was paid this time.
            let mut price = data[fixture].offers[offer.unwrap_or(0)].price;
            let mut payments = all.iter().skip_while(|it| !matches!(it, Event::UsedFixture { .. })).skip(1);
            match payments.next() {
                Some(Event::Paid(item)) => price.item = Some((item.def, item.count)),
                Some(&Event::Hurt { damage, .. }) if price.hp > 0 && data[fixture].has_rising_price() => {
                    price.hp = damage
                }
                _ => {}
            }
            visit(&data[fixture], pos, offer, price, &listed(gifts, data).join(", "), data)
        }
        Event::PickedUp { who: Who::Hero, item, pos } | Event::Looted { item, pos, .. }
            if data[item.def].kind == ItemKind::Boon =>
        {
            format!("Take the {} at {pos}", noun(&item.counted_name(data)))
        }
        Event::Equipped { who: Who::Hero, item, granted: false } => {
            format!("Put on the {}", noun(&item.name(data)))
        }
        Event::Unequipped { who: Who::Hero, item, granted: false }
            if !all.iter().any(|it| matches!(it, Event::Equipped { who: Who::Hero, granted: false, .. })) =>
        {
            format!("Take off the {}", noun(&item.name(data)))
        }
        _ => return None,
    }))
}

/// A step or a wait that led elsewhere, or set off a rule. What is only said is no act.
fn wired_step(events: &[Event], at: Pos) -> Option<Act> {
    let is_arrival = events.iter().any(|event| matches!(event, Event::EnteredLevel { .. }));
    if is_arrival {
        None
    } else if events.iter().any(|event| matches!(event, Event::Teleported(_))) {
        Some(Act::plain(format!("Take the way that leads to {at}")))
    } else if events.iter().any(|event| matches!(event, Event::Changed { .. } | Event::Flagged { .. })) {
        Some(Act::plain(format!("Stand at {at}")))
    } else {
        None
    }
}

/// A step that something acted on.
fn step_onto(event: &Event, at: Pos, data: &Registry) -> Option<Act> {
    let by = match *event {
        Event::Hurt { who: Who::Hero, by, .. }
        | Event::Healed { who: Who::Hero, by, .. }
        | Event::Gained { who: Who::Hero, by, .. }
        | Event::Splashed { by, .. }
        | Event::GainedGold { by, .. }
        | Event::LostGold { by, .. }
        | Event::Improved { by, .. }
        | Event::Worn { by, .. } => by,
        Event::BuffStarted { who: Who::Hero, buff, .. } => data[buff].origin,
        _ => return None,
    };
    let name = noun(data.origin_name(by));
    let verb = match by {
        Origin::Terrain(_) => format!("Cross the {name}"),
        Origin::Rule => return Some(Act::plain(format!("Stand at {at}"))),
        Origin::Monster(_) => format!("Pass within reach of the {name}"),
        _ => return Some(Act::plain(format!("Take the {name} at {at}"))),
    };
    Some(Act { series: Some(verb.clone()), ..Act::plain(format!("{verb} to {at}")) })
}

fn verb_for(item: Item, data: &Registry) -> &'static str {
    let does = |what: fn(Effect) -> bool| data[item.def].hooks.on(Trigger::Use).any(what);
    if does(|effect| matches!(effect, Effect::Blast(_) | Effect::Burst { .. })) {
        "Set off"
    } else if does(|effect| matches!(effect, Effect::Heal(_) | Effect::HealFully | Effect::Buff(_))) {
        "Drink"
    } else if does(|effect| matches!(effect, Effect::Repair(_) | Effect::Sharpen(_))) {
        "Treat the weapon with"
    } else {
        "Use"
    }
}

/// The use of a fixture, by what it asks and what it gives.
fn visit(
    def: &FixtureDef,
    pos: Pos,
    choice: Option<usize>,
    paid: Price,
    gifts: &str,
    data: &Registry,
) -> String {
    let offer = &def.offers[choice.unwrap_or(0)];
    let it = format!("the {} at {pos}", noun(&def.name));
    let price = describe::price(paid, data);
    let is_free = offer.price == Price::default();
    let has_effects = !offer.hooks.effects().all(Effect::is_story);
    let clause =
        |word: &str, what: &str| if what.is_empty() { String::new() } else { format!(" {word} {what}") };
    if !offer.name.is_empty() {
        return format!("Choose {} at {it}{}{}", offer.name, clause("for", &price), clause("and get", gifts));
    }
    let deed = if !gifts.is_empty() && is_free {
        format!("Take {gifts} from {it}")
    } else if !gifts.is_empty() {
        format!("Trade {price} for {gifts} with {it}")
    } else if is_free && !has_effects && !def.text.is_empty() {
        format!("Read {it}")
    } else if is_free && (has_effects || def.uses != Some(1)) {
        format!("Touch {it}")
    } else if has_effects || def.uses != Some(1) {
        format!("Pay {price} at {it}")
    } else {
        match offer.price.item {
            Some((item, _)) if item == data.rules.gold => format!("Pay {price} to pass {it}"),
            None if !is_free => format!("Break {it} for {price}"),
            _ => format!("Open {it}{}", clause("with", &price)),
        }
    };
    match choice {
        Some(index) => format!("{deed} (choice {})", index + 1),
        None => deed,
    }
}

/// What rules did to the map, with equal changes told together.
fn changes(events: &[Event], data: &Registry) -> Vec<String> {
    let mut places: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for event in events {
        let Event::Changed { pos, from, to } = *event else { continue };
        let change = match to {
            Feature::Floor => format!("no more {}", from.name(data)),
            _ => format!("{} appears", to.name(data)),
        };
        places.entry(change).or_default().push(pos.to_string());
    }
    places.into_iter().map(|(change, cells)| format!("{change} at {}", cells.join(", "))).collect()
}

/// The death of the `foe` at that cell goes without saying.
fn result(event: &Event, foe: Option<Pos>, data: &Registry) -> Option<String> {
    Some(match *event {
        Event::Killed { monster, pos, .. } if Some(pos) != foe => {
            format!("the {} at {pos} dies", noun(&data[monster].name))
        }
        Event::Hit { monster, pos, hp: hp @ 1.., .. }
        | Event::Splashed { monster, pos, hp: hp @ 1.., .. }
            if Some(pos) != foe =>
        {
            format!("the {} is down to {hp} HP", noun(&data[monster].name))
        }
        Event::LeveledUp { xp_level, .. } => format!("XP level {xp_level}"),
        Event::Gained { who: Who::Hero, stat, amount, .. } => describe::addition(stat, amount),
        Event::BuffStarted { who: Who::Hero, buff, tier } => {
            describe::buff(&data[buff], tier, data) + &describe::duration(&data[buff])
        }
        Event::Improved { weapon, .. } | Event::Merged { weapon, .. } => {
            format!("the weapon is now {}", named(weapon, data))
        }
        Event::WeaponBroke(item) => format!("the {} breaks", noun(&item.name(data))),
        Event::Melted(item) | Event::Destroyed { who: Who::Hero, item } => {
            format!("the {} is gone", noun(&item.name(data)))
        }
        Event::Spawned { monster, pos } => format!("{} appears at {pos}", data[monster].name),
        Event::FixtureOpened { fixture, pos } => format!("no more {} at {pos}", data[fixture].name),
        Event::Flagged { flag, is_set } => {
            format!("\"{}\" is {}", &data.story[flag], if is_set { "set" } else { "cleared" })
        }
        Event::StairsOpened => "the stairs open".into(),
        _ => return None,
    })
}
