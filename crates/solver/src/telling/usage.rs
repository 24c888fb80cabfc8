//! What a dungeon offered, and how much of it a route used.

use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::fixture::FixtureDef;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{ItemId, MonsterId, TraitId};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who};
use engine::game::command::Command;
use engine::game::event::{Event, Feature, Means};
use engine::game::item::Item;
use engine::game::rules::fixtures::gifts;
use engine::game::state::State;
use engine::game::step::step;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default, Serialize)]
pub struct Usage<'c> {
    pub killed: usize,
    pub spared: usize,
    pub doors_opened: usize,
    pub doors_shut: usize,
    pub monsters: Names<'c>,
    pub items: Names<'c>,
    pub traits: Names<'c>,
    pub abilities: Names<'c>,
    pub fixtures: Names<'c>,
    pub relics: Names<'c>,
    /// One for each fixture with choices, in the order of the levels.
    pub choices: Vec<Choices<'c>>,
}

/// Each name that was offered is in one of the two.
#[derive(Debug, Default, Serialize)]
pub struct Names<'c> {
    pub used: BTreeSet<&'c str>,
    pub unused: BTreeSet<&'c str>,
}

#[derive(Debug, Serialize)]
pub struct Choices<'c> {
    pub fixture: &'c str,
    pub level: u32,
    pub offered: Vec<String>,
    pub taken: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Offered,
    Used,
}

impl<'c> Names<'c> {
    fn note(&mut self, name: &'c str, part: Part) {
        if part == Part::Used {
            self.unused.remove(name);
            self.used.insert(name);
        } else if !self.used.contains(name) {
            self.unused.insert(name);
        }
    }
}

impl<'c> Usage<'c> {
    /// `None` if the rules refuse a command.
    pub fn of(content: &'c Content, from: &State, commands: &[Command]) -> Option<Self> {
        let data = &content.data;
        let mut state = from.clone();
        let mut events = Vec::new();
        let mut counter = UsageCounter {
            content,
            data,
            usage: Usage::default(),
            seen: BTreeSet::new(),
            choices: BTreeMap::new(),
        };
        counter.traits(&data.hero.traits, Part::Used);
        counter.offer(state.hero.belongings(data));
        for &command in commands {
            counter.survey(&state);
            let stage = state.stage;
            let worn = worn_by(&state.hero, data);
            events.clear();
            step(&mut state, content, command, &mut events).ok()?;
            for event in &events {
                counter.note_event(event, stage, &worn);
            }
        }
        Some(counter.usage)
    }
}

/// What counts in a fight: the wielded weapon and the equipment.
fn worn_by(hero: &Actor, data: &Registry) -> Vec<ItemId> {
    let counts = hero
        .worn
        .iter()
        .filter(|it| Some(it.tag) == hero.wielded || data[it.item.def].kind == ItemKind::Equipment);
    counts.map(|worn| worn.item.def).collect()
}

/// It takes a key, and does nothing but go.
fn is_door(def: &FixtureDef, data: &Registry) -> bool {
    let [offer] = &def.offers[..] else { return false };
    let takes_a_key = offer.price.item.is_some_and(|(item, _)| data[item].kind == ItemKind::Key);
    takes_a_key && def.uses == Some(1) && offer.gives.is_empty() && offer.hooks.all().is_empty()
}

struct UsageCounter<'c> {
    content: &'c Content,
    data: &'c Registry,
    usage: Usage<'c>,
    /// The stages that have been surveyed.
    seen: BTreeSet<usize>,
    /// Indices into the usage's `choices`, by stage and cell.
    choices: BTreeMap<(usize, Pos), usize>,
}

impl<'c> UsageCounter<'c> {
    fn traits(&mut self, traits: &[TraitId], part: Part) {
        for &id in traits {
            self.usage.traits.note(&self.data[id].name, part);
        }
    }

    fn item(&mut self, item: ItemId, part: Part) {
        let def = &self.data[item];
        let names = if def.is_ability {
            &mut self.usage.abilities
        } else if def.relic.is_some() {
            &mut self.usage.relics
        } else {
            &mut self.usage.items
        };
        names.note(&def.name, part);
        self.traits(&def.traits, Part::Offered);
    }

    fn offer(&mut self, items: impl IntoIterator<Item = Item>) {
        for item in items {
            self.item(item.def, Part::Offered);
        }
    }

    fn monster(&mut self, kind: MonsterId, part: Part) {
        let def = &self.data[kind];
        self.usage.monsters.note(&def.name, part);
        self.traits(&def.traits, part);
        match part {
            Part::Offered => self.usage.spared += 1,
            Part::Used => {
                self.usage.killed += 1;
                self.usage.spared = self.usage.spared.saturating_sub(1);
            }
        }
    }

    /// Takes stock of the hero's stage, if they have just come to it for the first time.
    fn survey(&mut self, state: &State) {
        if !self.seen.insert(state.stage) {
            return;
        }
        let data = self.data;
        let level = &state.level;
        for monster in &level.monsters {
            self.monster(monster.kind(), Part::Offered);
            self.offer(monster.belongings(data));
        }
        self.offer(level.loose.all().iter().map(|lying| lying.item));
        self.offer(level.stashes.iter().flat_map(|stash| stash.items.iter().copied()));
        // Bars cannot be used.
        for (&pos, fixture) in level.fixtures.iter().filter(|(_, fixture)| fixture.guards.is_none()) {
            self.fixture(state, pos, &data[fixture.def]);
        }
        if let Some(patch) = self.content.patch(state.stage).map(|patch| &data[patch]) {
            for &recipe in &patch.recipes {
                self.item(data[recipe].potion, Part::Offered);
            }
            for bonus in &patch.bonuses {
                self.item(bonus.potion, Part::Offered);
            }
        }
    }

    fn note_event(&mut self, event: &Event, stage: usize, worn: &[ItemId]) {
        let data = self.data;
        match *event {
            Event::Spawned { monster, .. } | Event::Changed { to: Feature::Monster(monster), .. } => {
                self.monster(monster, Part::Offered)
            }
            Event::Killed { monster, means, .. } => {
                self.monster(monster, Part::Used);
                if let Means::Weapon(item) = means {
                    self.item(item.def, Part::Used);
                }
            }
            Event::FightStarted { .. } => {
                for &item in worn {
                    self.item(item, Part::Used);
                    self.traits(&data[item].traits, Part::Used);
                }
            }
            Event::PickedUp { who: Who::Hero, item, .. }
            | Event::Looted { item, .. }
            | Event::Received(item)
            | Event::LeftItem { item, .. } => {
                let is_taken =
                    data[item.def].kind == ItemKind::Boon && !matches!(event, Event::LeftItem { .. });
                self.item(item.def, if is_taken { Part::Used } else { Part::Offered });
            }
            Event::Bought { item, .. } => {
                self.offer([item]);
                self.item(data.rules.gold, Part::Used);
                self.item(data.rules.shop_token, Part::Used);
            }
            Event::Used(item)
            | Event::Paid(item)
            | Event::Melted(item)
            | Event::Merged { absorbed: item, .. }
            | Event::Worn { weapon: item, .. }
            | Event::Shot { bow: item, .. } => self.item(item.def, Part::Used),
            Event::Invoked(item) | Event::BonusEarned(item) => self.item(item, Part::Used),
            Event::Brewed { recipe, .. } => {
                for &(item, _) in &data[recipe].ingredients {
                    self.item(item, Part::Used);
                }
            }
            Event::UsedFixture { fixture, pos, offer } => {
                self.usage.fixtures.note(&data[fixture].name, Part::Used);
                if is_door(&data[fixture], data) {
                    self.usage.doors_opened += 1;
                    self.usage.doors_shut = self.usage.doors_shut.saturating_sub(1);
                }
                if let (Some(&at), Some(offer)) = (self.choices.get(&(stage, pos)), offer) {
                    let Choices { offered, taken, .. } = &mut self.usage.choices[at];
                    taken.extend(offered.get(offer).cloned());
                }
            }
            _ => {}
        }
    }

    fn fixture(&mut self, state: &State, pos: Pos, def: &'c FixtureDef) {
        let data = self.data;
        self.usage.fixtures.note(&def.name, Part::Offered);
        self.usage.doors_shut += usize::from(is_door(def, data));
        let mut offered = Vec::new();
        for (index, offer) in def.offers.iter().enumerate() {
            let gifts = gifts(state, data, pos, index);
            let names: Vec<_> = gifts.iter().map(|item| item.counted_name(data)).collect();
            let name = if offer.name.is_empty() { names.join(", ") } else { offer.name.clone() };
            offered.push(if name.is_empty() { format!("choice {}", index + 1) } else { name });
            self.offer(gifts);
        }
        if def.has_choice {
            self.choices.insert((state.stage, pos), self.usage.choices.len());
            self.usage.choices.push(Choices {
                fixture: &def.name,
                level: state.depth,
                offered,
                taken: Vec::new(),
            });
        }
    }
}
