//! The lessons of a Descent at rank 0, as `data/descent/lessons.toml` sets them.

use super::input::keymap::{BINDINGS, Keymap};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::item::ItemKind;
use engine::content::defs::stat::Stat;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::loose::Container;
use engine::game::rules::following;
use engine::game::state::{Phase, State};
use engine::game::step::step;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Default, Deserialize)]
pub struct Course {
    near: u32,
    pause: u32,
    pub lessons: Vec<Lesson>,
}

pub static COURSE: LazyLock<Course> =
    LazyLock::new(|| toml::from_str(include_str!("../../../data/descent/lessons.toml")).unwrap_or_default());

#[derive(Deserialize)]
pub struct Lesson {
    pub when: When,
    text: String,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    Phase(PhaseName),
    Event(EventName),
    Holds(Possession),
    Monster(MonsterFeature),
    Ground(Ground),
    Fixture(String),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PhaseName {
    Dungeon,
    Forage,
    Mixing,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventName {
    Kill,
    Breakage,
    LevelUp,
    Level,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Possession {
    Ability,
    Bow,
    BuyMenu,
    Potion,
    OtherPotion,
    TwoWeapons,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MonsterFeature {
    Any,
    Follower,
    Cover,
    Aura,
    Boss,
    LevelsUp,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    Hazard,
    Gap,
    Item,
    Boon,
    Corpse,
    Stairs,
}

impl Lesson {
    pub fn text(&self, keys: &Keymap) -> String {
        let mut text = self.text.clone();
        for binding in &BINDINGS {
            text = text.replace(&format!("{{{}}}", binding.id), &keys.label(binding.action));
        }
        text
    }
}

impl Possession {
    fn is_held(self, hero: &Actor, data: &Registry) -> bool {
        match self {
            Self::Ability => hero.ability(data).is_some(),
            Self::Bow => hero.bow(data).is_some(),
            Self::BuyMenu => hero.shop_tokens > 0,
            Self::Potion => hero.potions(data) > 0,
            Self::OtherPotion => {
                hero.holdings().any(|(_, it)| data[it.def].is_potion() && it.def != data.rules.quick_potion)
            }
            Self::TwoWeapons => hero.belt(data).count() > 1,
        }
    }
}

impl MonsterFeature {
    /// Where it is met: at the monsters that have it, or in the cells that they cover.
    fn places(self, state: &State, data: &Registry) -> Vec<Pos> {
        let (hero, monsters) = (&state.hero, &state.level.monsters);
        let of =
            |has: &dyn Fn(&Actor) -> bool| monsters.iter().filter(|it| has(it)).map(|it| it.pos).collect();
        match self {
            Self::Any => of(&|_| true),
            Self::Follower => following::followers(state, data).into_iter().map(|_| hero.pos).collect(),
            Self::Cover => monsters.iter().flat_map(|it| state.level.covered_by(it, data)).collect(),
            Self::Aura => of(&|it| data[it.kind()].aura.is_some()),
            Self::Boss => of(&|it| data[it.kind()].is_boss),
            Self::LevelsUp => of(&|it| {
                hero.xp.saturating_add(hero.stat(Stat::Xp, data[it.kind()].xp, data))
                    >= data.hero.xp_per_level
            }),
        }
    }
}

impl Ground {
    fn places(self, state: &State, content: &Content) -> Vec<Pos> {
        let level = &state.level;
        let data = &content.data;
        match self {
            Self::Hazard | Self::Gap => {
                let terrain = level.terrain.iter().filter(|&(_, &it)| data[it].blocks == (self == Self::Gap));
                terrain.map(|(&pos, _)| pos).collect()
            }
            Self::Item => level.loose.all().iter().map(|it| it.pos).collect(),
            Self::Boon => level
                .loose
                .all()
                .iter()
                .filter(|it| data[it.item.def].kind == ItemKind::Boon)
                .map(|it| it.pos)
                .collect(),
            Self::Corpse => {
                level.stashes.iter().filter(|it| it.container != Container::Chest).map(|it| it.pos).collect()
            }
            Self::Stairs => content.level(state.stage).map(|level| level.stairs.clone()).unwrap_or_default(),
        }
    }
}

/// The fixtures with this id, or with this id and a level's number.
fn fixtures(id: &str, state: &State, data: &Registry) -> Vec<Pos> {
    let kinds = [id, &format!("{id}_{}", state.depth)].map(|id| data.lexicon.fixtures.find(id));
    state.level.fixtures.iter().filter(|(_, it)| kinds.contains(&Some(it.def))).map(|(&pos, _)| pos).collect()
}

pub struct Tutor {
    untaught: Vec<&'static Lesson>,
    happened: Vec<EventName>,
    /// The turn of the last lesson.
    last: Option<u32>,
    /// Whether a command has been carried out since it last looked.
    has_news: bool,
}

impl Tutor {
    /// `None` unless it is a Descent at rank 0. What was met in the course of `commands` is taken as taught.
    pub fn after(content: &Content, seed: u64, commands: &[Command]) -> Option<Self> {
        if content.about.descent.as_ref()?.rank > 0 {
            return None;
        }
        let mut tutor = Self {
            untaught: COURSE.lessons.iter().collect(),
            happened: Vec::new(),
            last: None,
            has_news: true,
        };
        let mut state = State::new(content, seed, &mut Vec::new());
        let mut events = Vec::new();
        for &command in commands {
            tutor.due(&state, content);
            // The run has carried it out before.
            let _ = step(&mut state, content, command, &mut events);
            tutor.observe(&std::mem::take(&mut events));
        }
        Some(tutor)
    }

    pub fn observe(&mut self, events: &[Event]) {
        self.has_news = true;
        let names = events.iter().filter_map(|event| match event {
            Event::Killed { .. } => Some(EventName::Kill),
            Event::WeaponBroke(_) => Some(EventName::Breakage),
            Event::LeveledUp { .. } => Some(EventName::LevelUp),
            Event::EnteredLevel { .. } => Some(EventName::Level),
            _ => None,
        });
        self.happened.extend(names);
    }

    /// How far the hero is from what a lesson is about. What they hold can wait until nothing else is near.
    fn distance(&self, when: &When, state: &State, content: &Content) -> Option<u32> {
        let data = &content.data;
        let places = match (when, state.phase) {
            (When::Phase(PhaseName::Dungeon), Phase::Dungeon)
            | (When::Phase(PhaseName::Forage), Phase::Forage { .. })
            | (When::Phase(PhaseName::Mixing), Phase::Mixing) => return Some(0),
            (When::Phase(_), _) | (_, Phase::Forage { .. } | Phase::Mixing) => return None,
            (When::Event(name), _) => return self.happened.contains(name).then_some(0),
            (When::Holds(possession), _) => {
                return possession.is_held(&state.hero, data).then_some(COURSE.near);
            }
            (When::Monster(feature), _) => feature.places(state, data),
            (When::Ground(ground), _) => ground.places(state, content),
            (When::Fixture(id), _) => fixtures(id, state, data),
        };
        // A thing behind a wall has not been met.
        let ground = state.around_hero(COURSE.near - 1);
        let steps = |pos: &Pos| {
            ground.distance(*pos).or_else(|| {
                pos.neighbours().into_iter().filter_map(|side| Some(ground.distance(side)? + 1)).min()
            })
        };
        places.iter().filter_map(steps).min()
    }

    /// The lessons to give now, which are then taught.
    pub fn due(&mut self, state: &State, content: &Content) -> Vec<&'static Lesson> {
        if !std::mem::take(&mut self.has_news) || state.is_over() {
            return Vec::new();
        }
        let is_rested = self.last.is_none_or(|last| state.turn >= last + COURSE.pause);
        let met =
            self.untaught.iter().filter_map(|&it| Some((self.distance(&it.when, state, content)?, &it.when)));
        let Some((distance, when)) = met.min_by_key(|&(distance, _)| distance) else { return Vec::new() };
        if !is_rested && distance > 1 {
            return Vec::new();
        }
        self.last = Some(state.turn);
        self.untaught.extract_if(.., |lesson| lesson.when == *when).collect()
    }
}
