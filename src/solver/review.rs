//! Replays a line from its start and tells it in words. Only a line that wins here becomes a [`Win`].

use crate::base::text::counted;
use crate::content::campaign::{Content, Stage};
use crate::content::defs::item::Kind;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::actor::Who;
use crate::game::command::Command;
use crate::game::event::{Event, Means};
use crate::game::item::Item;
use crate::game::state::{Outcome, State};
use crate::game::step::step;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    pub commands: Vec<Command>,
    /// These count from the state that was solved.
    pub turns: u32,
    pub fights: u32,
    pub damage_taken: u64,
    pub lowest_hp: u32,
    /// What the hero still has at the end.
    pub carried: Vec<String>,
    pub legs: Vec<Leg>,
}

/// One stage of a win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    pub title: String,
    pub is_level: bool,
    pub turns: u32,
    pub fights: u32,
    pub hp_in: u32,
    pub hp_out: u32,
    /// What to do, in order.
    pub route: Vec<String>,
    /// The least HP that a fight left, and the monster that it was against.
    pub tightest: Option<(u32, String)>,
    pub spared: Vec<String>,
    pub unused: Vec<String>,
}

pub fn replay(content: &Content, from: &State, commands: Vec<Command>) -> Option<Win> {
    let (data, mut state, mut events) = (&content.data, from.clone(), Vec::new());
    let (mut legs, mut teller) = (Vec::new(), Teller::new(content, from));
    for &command in &commands {
        if let Command::Move(dir) = command
            && state.tile(state.hero.pos.step(dir)) == Tile::Stairs
        {
            teller.look_back(&state);
        }
        let (stage, hp) = (state.stage, state.hero.hp);
        events.clear();
        step(&mut state, content, command, &mut events).ok()?;
        events.iter().for_each(|event| teller.hear(event, hp, &state));
        if state.stage != stage || state.is_over() {
            legs.push(std::mem::replace(&mut teller, Teller::new(content, &state)).finish(&state));
        }
    }
    let lows =
        legs.iter().flat_map(|leg| leg.tightest.as_ref().map(|(hp, _)| *hp).into_iter().chain([leg.hp_out]));
    (state.outcome == Outcome::Won).then_some(Win {
        turns: state.turn - from.turn,
        fights: state.tally.fights - from.tally.fights,
        damage_taken: state.tally.damage_taken - from.tally.damage_taken,
        lowest_hp: lows.fold(from.hero.hp, u32::min),
        carried: listed(state.hero.belongings(data), data),
        commands,
        legs,
    })
}

/// "Level 2, The Kobold Warrens", or a patch's name.
pub fn stage_title(content: &Content, stage: usize) -> String {
    match &content.stages[stage] {
        Stage::Level(level) if level.name.is_empty() => format!("Level {}", level.depth),
        Stage::Level(level) => format!("Level {}, {}", level.depth, level.name),
        &Stage::Forage(patch) => content.data[patch].name.clone(),
    }
}

/// Names with counts, equal things together, gold last.
fn listed(items: impl IntoIterator<Item = Item>, data: &Registry) -> Vec<String> {
    let mut totals: BTreeMap<_, Item> = BTreeMap::new();
    for item in items {
        let kind = (item.def == data.rules.gold, item.def, item.tier, item.damage, item.attacks);
        let total = totals.entry(kind).or_insert(item.times(0));
        total.count = total.count.saturating_add(item.count);
    }
    let name = |item: Item| match data[item.def].kind {
        _ if item.def == data.rules.gold => format!("{} gold", item.count),
        Kind::Weapon => format!("{} ({}x{})", item.counted_name(data), item.damage, item.attacks),
        _ => item.counted_name(data),
    };
    totals.into_values().map(name).collect()
}

struct Teller<'a> {
    data: &'a Registry,
    leg: Leg,
    stage: usize,
    first_turn: u32,
    /// A run of pick-ups, or of brews, that becomes one line.
    haul: (&'static str, Vec<Item>),
    in_fight: bool,
    bonus: Option<&'a str>,
}

impl<'a> Teller<'a> {
    fn new(content: &'a Content, state: &State) -> Self {
        let (title, is_level) = (stage_title(content, state.stage), content.level(state.stage).is_some());
        let leg = Leg { title, is_level, hp_in: state.hero.hp, ..Leg::default() };
        Self {
            data: &content.data,
            leg,
            stage: state.stage,
            first_turn: state.turn,
            haul: ("", Vec::new()),
            in_fight: false,
            bonus: None,
        }
    }

    fn close_haul(&mut self) {
        let (verb, items) = std::mem::take(&mut self.haul);
        if !items.is_empty() {
            self.leg.route.push(format!("{verb} {}", listed(items, self.data).join(", ")));
        }
    }

    fn add(&mut self, verb: &'static str, item: Item) {
        if self.haul.0 != verb {
            self.close_haul();
        }
        self.haul.0 = verb;
        self.haul.1.push(item);
    }

    fn say(&mut self, line: String) {
        self.close_haul();
        self.leg.route.push(line);
    }

    /// `hp` is from before the command, and `state` from after it.
    fn hear(&mut self, event: &Event, hp: u32, state: &State) {
        let (data, now) = (self.data, state.hero.hp);
        let named = |item: Item| listed([item], data).concat();
        match *event {
            Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. } => {
                self.add("Gather", item)
            }
            Event::Brewed { recipe, .. } => self.add("Brew", Item::stack(data[recipe].potion, 1)),
            Event::BonusEarned(bonus) => self.bonus = Some(&data[bonus].name),
            Event::Bought { item, price } => self.say(format!("Buy the {} for {price} gold", named(item))),
            Event::Used(item) if now > hp => {
                self.say(format!("Drink the {}: HP {hp} to {now}", item.name(data)))
            }
            Event::Used(item) => self.add("Use", item),
            Event::Equipped { who: Who::Hero, item, granted: false } => {
                self.haul.1.retain(|&gathered| gathered != item);
                self.say(format!("Put on the {}", item.name(data)));
            }
            Event::Unequipped { who: Who::Hero, item, granted: false } => {
                self.say(format!("Take off the {}", item.name(data)));
            }
            Event::Hit { by, monster, hp, .. } if data[by.def].is_bow() => {
                let shot = format!("Shoot the {}", data[monster].name);
                self.close_haul();
                self.leg.route.pop_if(|last| last.starts_with(&shot));
                self.say(format!("{shot} down to {hp} HP"));
            }
            Event::UsedFixture { fixture, pos, offer } => {
                let choice = offer.map_or(String::new(), |offer| format!(", choice {}", offer + 1));
                self.say(format!("Use the {} at {pos}{choice}", data[fixture].name));
            }
            Event::FightStarted { .. } => self.in_fight = true,
            Event::Killed { monster, pos, means, .. } if std::mem::take(&mut self.in_fight) => {
                let foe = format!("{} at {pos}", data[monster].name);
                let with = match means {
                    Means::Weapon(item) | Means::Blast(item) => format!("the {}", item.name(data)),
                    Means::Fists { .. } => "fists".into(),
                    Means::Splash(by) => format!("the {}", data.origin_name(by)),
                };
                self.say(format!("Fight the {foe} with {with}: HP {hp} to {now}"));
                self.leg.fights += 1;
                if self.leg.tightest.as_ref().is_none_or(|(least, _)| now < *least) {
                    self.leg.tightest = Some((now, foe));
                }
            }
            _ => {}
        }
    }

    /// Notes what stays behind, just before the stairs.
    fn look_back(&mut self, state: &State) {
        let mut kinds: Vec<_> = state.level.monsters.iter().map(|monster| monster.kind()).collect();
        kinds.sort();
        let alive =
            kinds.chunk_by(|a, b| a == b).map(|alike| counted(alike.len(), &self.data[alike[0]].name));
        self.leg.spared = alive.collect();
        let stashed = state.level.stashes.iter().flat_map(|stash| stash.items.iter().copied());
        self.leg.unused =
            listed(state.level.loose.all().iter().map(|lying| lying.item).chain(stashed), self.data);
    }

    fn finish(mut self, state: &State) -> Leg {
        if self.leg.is_level {
            self.say(
                if state.stage < self.stage { "Take the stairs back" } else { "Take the stairs" }.into(),
            );
        } else {
            self.close_haul();
            self.leg.route.extend(self.bonus.map(|bonus| format!("That earns the bonus, {bonus}")));
        }
        Leg { turns: state.turn - self.first_turn, hp_out: state.hero.hp, ..self.leg }
    }
}
