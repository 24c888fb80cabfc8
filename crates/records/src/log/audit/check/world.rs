//! As much of a game's state as its log reveals.

use super::names;
use super::wording::wording;
use crate::log::read::line::Line;
use engine::content::defs::lexicon::{ItemId, MonsterId, PatchId, RecipeId};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag, Who};
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::rules::{Scene, effects};
use std::collections::BTreeSet;

/// No list grows past this; a log that needs more is left unverified.
pub const MOST_THINGS: usize = 1000;

/// A weapon of the hero's whose attacks the log has not shown yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub tag: Tag,
    pub weapon: Item,
    pub attacks: Vec<u32>,
}

/// What the latest action has prepared for the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Pending {
    #[default]
    Nothing,
    /// The game has only just started, and may do so on any stage.
    Start,
    FirstStage,
    Loadout,
    Coins(u32),
    Inspected(Item),
    MonsterGear(Vec<Item>),
    MonsterTook(MonsterId),
    Arrow,
    /// The next fight is with a monster that the classic game has kept from an earlier level.
    Leftover,
    Blast(Item),
    /// A level-up was believed, and its kill is yet to come.
    LevelUp,
    /// `hp` is the hero's before them: buffs that end together lower it only once.
    BuffsEnded {
        hp: u32,
    },
}

impl Pending {
    pub fn into_monster_gear(self) -> Vec<Item> {
        match self {
            Self::MonsterGear(gear) => gear,
            _ => Vec::new(),
        }
    }

    pub fn coins_paid(&self) -> u32 {
        match self {
            Self::Coins(paid) => *paid,
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// Wields nothing, since the log does not tell when that changes.
    pub hero: Actor,
    pub pending: Pending,
    pub doubts: Vec<Doubt>,
    /// `None` in a game that began in the wilderness, until it reaches a level.
    pub depth: Option<u32>,
    /// The HP of this level's monsters that were hit from afar and live, sorted.
    pub wounded: Vec<(MonsterId, u32)>,
    pub patch: Option<PatchId>,
    pub brewed: Vec<RecipeId>,
    pub bonuses: Vec<PatchId>,
    /// The classic game logs no `$`; a log that shows one shows all.
    pub shows_shop_tokens: bool,
}

impl World {
    pub fn new(data: &Registry) -> Self {
        Self {
            hero: Actor::hero(data),
            pending: Pending::Start,
            doubts: Vec::new(),
            depth: Some(1),
            wounded: Vec::new(),
            patch: None,
            brewed: Vec::new(),
            bonuses: Vec::new(),
            shows_shop_tokens: false,
        }
    }

    pub fn at_rest(&self) -> Self {
        Self { pending: Pending::Nothing, ..self.clone() }
    }

    pub fn is_too_large(&self) -> bool {
        let gear = match &self.pending {
            Pending::MonsterGear(gear) => gear.len(),
            _ => 0,
        };
        let hero = &self.hero;
        [hero.buffs.len(), hero.satchel.len(), hero.basket.len(), self.wounded.len(), gear]
            .iter()
            .any(|&length| length > MOST_THINGS)
    }

    pub fn wound(&mut self, monster: MonsterId, hp: u32) {
        let at = self.wounded.partition_point(|&other| other < (monster, hp));
        self.wounded.insert(at, (monster, hp));
    }

    /// Settles a doubt.
    pub fn set_attacks(&mut self, tag: Tag, attacks: u32) {
        self.doubts.retain(|doubt| doubt.tag != tag);
        if let Some(weapon) = self.hero.item_mut(tag) {
            weapon.attacks = attacks;
        }
    }

    /// Ends the timed buff that a "Buff Ended" line names. False if the hero has none such.
    pub fn end_buff(&mut self, text: &str, data: &Registry) -> bool {
        let mut timed: Vec<_> = self.hero.buffs.iter().filter(|buff| buff.turns_left.is_some()).collect();
        timed.sort_by_key(|buff| buff.turns_left);
        let named = timed.into_iter().find(|buff| {
            let end = Event::BuffEnded { who: Who::Hero, buff: buff.def, tier: buff.tier };
            wording(&end, data) == [text]
        });
        let Some(tag) = named.map(|buff| buff.tag) else { return false };
        effects::end_buffs(&mut Scene::new(data, &mut Vec::new()), &mut self.hero, |buff| buff.tag == tag);
        true
    }

    /// Numbers the tags afresh, so that heroes who are alike compare equal however they came to be.
    pub fn renumber(&mut self) {
        let hero = &mut self.hero;
        let old: Vec<Tag> = hero.worn.iter().map(|worn| worn.tag).collect();
        let new = |tag: Tag| old.iter().position(|&worn| worn == tag).map(|at| Tag(at as u32 + 1));
        let mut last = 0;
        for worn in &mut hero.worn {
            last += 1;
            worn.tag = Tag(last);
            worn.granted_by = worn.granted_by.and_then(new);
        }
        for buff in &mut hero.buffs {
            last += 1;
            buff.tag = Tag(last);
            buff.source = buff.source.and_then(new);
        }
        hero.last_tag = Tag(last);
        hero.wielded = None;
        self.doubts.retain_mut(|doubt| {
            let Some(tag) = new(doubt.tag) else { return false };
            doubt.tag = tag;
            true
        });
    }

    /// Takes a line of a fight at its word, whatever the rules say.
    pub fn believe(&mut self, line: Line, data: &Registry) {
        let hero = &mut self.hero;
        hero.hp = line.hero_hp().unwrap_or(hero.hp);
        let named = |hero: &Actor, name: &str| {
            let def = names::weapon(name, data).ok()?;
            hero.belt(data)
                .filter(|worn| worn.item.def == def)
                .min_by_key(|worn| worn.item.attacks)
                .map(|worn| worn.tag)
        };
        match line {
            Line::GainedGold(gold) => hero.gold = hero.gold.saturating_add(gold),
            Line::LeveledUp(stats) => {
                let moved = |base: u32, from: u32, to: u32| base.saturating_add(to).saturating_sub(from);
                hero.base_max_hp = moved(hero.base_max_hp, hero.max_hp(data), stats.max_hp);
                hero.base_strength = moved(hero.base_strength, hero.strength(data), stats.strength);
                // The kill's XP is logged after this line, and is already spent.
                hero.xp = 0;
                hero.xp_level = stats.xp_level;
                self.pending = Pending::LevelUp;
            }
            Line::Killed { xp, gold, weapon } => {
                hero.gold = hero.gold.saturating_add(gold);
                if std::mem::take(&mut self.pending) != Pending::LevelUp {
                    hero.xp = hero.xp.saturating_add(xp);
                }
                if let Some((name, attacks)) = weapon
                    && let Some(tag) = named(hero, name)
                {
                    self.set_attacks(tag, attacks);
                }
            }
            Line::Broke(name) => {
                let broken = named(hero, name);
                hero.worn.retain(|worn| Some(worn.tag) != broken);
                self.renumber();
            }
            _ => {}
        }
    }
}

/// What may lie about on this level under any reading of the log.
#[derive(Clone, Debug, Default)]
pub struct LevelMemory {
    /// The kind, damage and attacks of each weapon that the hero let fall.
    pub dropped: BTreeSet<(ItemId, u32, u32)>,
    /// The weapons and equipment that monsters have picked up, each with the line that said so.
    pub taken: Vec<(u64, MonsterId, Item)>,
}

impl LevelMemory {
    pub fn is_too_large(&self) -> bool {
        self.dropped.len() > 16 * MOST_THINGS || self.taken.len() > MOST_THINGS
    }
}
