//! For each mechanism of the game, the shortcuts for which it is safe.
//!
//! Nothing here has a `_` arm or a `..`, so a new mechanism does not compile until it has an answer. Give it
//! `Shortcuts::empty()`, which costs proofs but never makes a false one. Add the shortcuts whose conditions it keeps
//! once `tests/oracle/mechanisms.rs` draws it.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use crate::shortcuts::Shortcuts;
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::defs::effect::{BuffDef, Effect, Hook, Moment, Trigger};
use engine::content::defs::fixture::{FixtureDef, Offer, Price};
use engine::content::defs::item::{ItemDef, ItemKind};
use engine::content::defs::monster::{Aura, Cover, MonsterDef};
use engine::content::defs::rules::{HeroDef, Rules};
use engine::content::defs::score::Measure;
use engine::content::defs::stat::Stat;
use engine::content::defs::terrain::TerrainDef;
use engine::content::edition::Edition;
use engine::content::level::wiring::{Action, Cue, Rule};
use engine::content::level::{Level, Spawn, Tile};
use engine::content::registry::Registry;

const ALL: Shortcuts = Shortcuts::all();
/// For what the relaxed game does not play.
const UNPLAYED: Shortcuts = ALL.difference(Shortcuts::RELAXATION);

/// For relics and their like, under which less of a thing may be better. None reads the hero's HP or acts on a walk.
const RULE_BENDING: Shortcuts = Shortcuts::LAYOUT.union(Shortcuts::MOST_HP).union(Shortcuts::QUIET_GROUND);

pub fn stat(stat: Stat) -> Shortcuts {
    match stat {
        // The relaxed game plays the real rules that read these, and none of them depends on the hero's HP.
        Stat::MaxHp | Stat::Strength | Stat::Damage | Stat::Opener | Stat::Armour | Stat::Pierce => ALL,
        Stat::Harm | Stat::Initiative | Stat::Wear | Stat::Blows | Stat::Cap | Stat::Parry => ALL,
        Stat::Counter | Stat::Mimic | Stat::LastAttack | Stat::Xp | Stat::Gold | Stat::Price => ALL,
        // It allows whatever these could.
        Stat::Speed | Stat::Follow | Stat::Arrow => ALL,
        Stat::Cleave => UNPLAYED,
        Stat::Echo => RULE_BENDING,
    }
}

pub fn hook(hook: Hook) -> Shortcuts {
    trigger(hook.trigger) & effect(hook)
}

fn trigger(trigger: Trigger) -> Shortcuts {
    match trigger {
        Trigger::Use | Trigger::Pickup | Trigger::Enter => ALL,
        Trigger::Equip | Trigger::Unequip | Trigger::Destroy => ALL,
        Trigger::Fight | Trigger::Attack | Trigger::Hurt | Trigger::Kill => ALL,
        Trigger::Phase(_) | Trigger::Death => ALL,
        Trigger::Fatal => ALL - Shortcuts::LINEAR_HP - Shortcuts::MORE_HP - Shortcuts::MOST_HP,
        // A potion that heals cannot be drunk at full HP.
        Trigger::Drink => UNPLAYED - Shortcuts::MOST_HP,
        Trigger::LevelUp | Trigger::Break => UNPLAYED,
        Trigger::Sip | Trigger::Pay | Trigger::Stairs => RULE_BENDING,
    }
}

/// To be played, an effect must also be counted by the relaxed game's `Census` and `UpperBound`.
pub fn effect(Hook { trigger, effect, on_foe: _, condition, scale }: Hook) -> Shortcuts {
    if condition.is_some() || scale.is_some() {
        return RULE_BENDING;
    }
    let reaches_another_weapon = ALL - Shortcuts::ONE_WEAPON;
    // A weapon that goes in the middle of a fight leaves the rest of it to the next one.
    let takes_the_weapon = if trigger.moment() == Moment::Action {
        reaches_another_weapon
    } else {
        reaches_another_weapon - Shortcuts::SPARE_WEAPONS
    };
    match effect {
        Effect::Heal(_) | Effect::HealFully | Effect::Hurt(_) | Effect::Strike(_) => ALL,
        Effect::Buff(_) | Effect::Equip(_) | Effect::Destroy | Effect::Gold(_) | Effect::TakeGold(_) => ALL,
        Effect::Repair(_) | Effect::Sharpen(_) if finds_the_chosen_weapon(trigger) => ALL,
        Effect::Repair(_) | Effect::Sharpen(_) => reaches_another_weapon,
        Effect::Melt(..) if matches!(trigger, Trigger::Use | Trigger::Enter) => ALL,
        Effect::Melt(..) => takes_the_weapon,
        Effect::Wear(_) | Effect::Merge => takes_the_weapon & UNPLAYED,
        Effect::LeaveItem(..) if trigger == Trigger::Death => ALL,
        Effect::LeaveItem(..) | Effect::LeaveTerrain(_) | Effect::Spawn(..) => UNPLAYED,
        Effect::Blast(_) if trigger.moment() != Moment::Action => RULE_BENDING,
        Effect::Blast(_) | Effect::Burst { .. } => UNPLAYED,
        Effect::Become(..) | Effect::Give(..) => RULE_BENDING,
        // Only a level's rules read a flag, and `level` answers for those.
        Effect::Say(_) | Effect::Set(_) | Effect::Clear(_) => ALL,
    }
}

/// Whether it fires only in actions for which the relaxed hero chooses a weapon, and before that weapon can break.
fn finds_the_chosen_weapon(trigger: Trigger) -> bool {
    match trigger {
        Trigger::Use | Trigger::Pickup | Trigger::Enter => true,
        Trigger::Fight | Trigger::Attack | Trigger::Hurt | Trigger::Phase(_) | Trigger::Kill => true,
        Trigger::Equip | Trigger::Unequip | Trigger::Destroy | Trigger::Fatal | Trigger::Drink => false,
        Trigger::LevelUp | Trigger::Break | Trigger::Death => false,
        Trigger::Sip | Trigger::Pay | Trigger::Stairs => false,
    }
}

/// Of a level's rules, and of its cells that move, lead somewhere or grow dearer. The effects of rules count as hooks.
pub fn level(level: &Level, data: &Registry) -> Shortcuts {
    let mut safe = ALL;
    safe.require(RULE_BENDING.complement(), level.traits.is_empty());
    safe.require(Shortcuts::RELAXATION | Shortcuts::LAYOUT, !level.reacts(data));
    let rises = |(_, spawn): (Pos, &Spawn)| matches!(*spawn, Spawn::Fixture { def, .. } if data[def].has_rising_price());
    safe.require(Shortcuts::RELAXATION, !level.things().any(rises));
    let Some(wiring) = level.wiring.map(|wiring| &data[wiring]) else { return safe };
    for Rule { cue, glyphs: _, choice: _, has, flag: _, unless: _, once: _, actions, origin: _, place: _ } in
        &wiring.rules
    {
        // Their cells are no quiet ground.
        let (Cue::Use | Cue::Enter | Cue::Kill | Cue::Held | Cue::Released | Cue::Arrive) = cue;
        // Whoever is at full HP cannot be rid of a potion by drinking it.
        safe.require(Shortcuts::MOST_HP, has.is_none_or(|item| data[item].kind != ItemKind::Consumable));
        for action in actions {
            match action {
                // Whether an item has been taken decides what a toggle does.
                Action::Toggle { glyphs } => {
                    let is_item = |glyph| matches!(wiring.spawn(glyph), Spawn::Item(_));
                    safe.require(Shortcuts::GIFTS, !glyphs.chars().any(is_item));
                }
                Action::Place { glyphs: _, like: _ } | Action::Teleport(_) | Action::Effects(_) => {}
            }
        }
    }
    safe
}

pub fn tiles(tiles: &Grid<Tile>) -> Shortcuts {
    let mut safe = ALL;
    for tile in tiles.positions().filter_map(|pos| tiles.get(pos)) {
        safe &= match tile {
            Tile::Floor | Tile::Door | Tile::Path | Tile::Stairs | Tile::StairsBack | Tile::Fixture => ALL,
            Tile::Beyond | Tile::WallAcross | Tile::WallUpright | Tile::Wall | Tile::Obstacle | Tile::Gap => {
                ALL
            }
        };
    }
    safe
}

/// Of an item that is in play, apart from its hooks and traits.
pub fn item(def: &ItemDef) -> Shortcuts {
    match def.kind {
        ItemKind::Boon if def.relic.is_some() => RULE_BENDING,
        ItemKind::Weapon if def.is_bow() => UNPLAYED,
        ItemKind::Consumable if def.is_ability => UNPLAYED,
        ItemKind::Weapon | ItemKind::Consumable | ItemKind::Equipment | ItemKind::Boon => ALL,
        ItemKind::Currency | ItemKind::Key | ItemKind::Ingredient => ALL,
    }
}

/// Of a campaign's switches and its score, and of what a definition can say besides hooks and stats.
///
/// A field that is bound to `_` is safe for all, or is a condition that the analysis or the caveats check.
#[rustfmt::skip]
pub fn rules(data: &Registry) -> Shortcuts {
    let Edition {
        number: _, new_keys, own_meanings_win: _, guards_stand_still: _, harm_always_counts: _, gains_add_up: _,
        commands_are_rehearsed: _, log_holds_commands: _, fights_depend_on_place: _, forecasts_are_detailed: _,
        has_map_features: _, shows_score: _,
    } = data.edition;
    let Rules {
        least_damage: _, strength_per_depth: _, hp_growth: _, strength_growth: _, might: _, armed_strength: _,
        buffs_overlap: _, wear: _, fight_turns: _, hook_rounds: _, provoked_follow: _, blast_reach: _,
        pack_places: _, chest_places: _, turns_per_second: _, cauldron: _, clump: _, trail_percent: _, title: _,
        first_start: _, later_start: _, gold: _, shop_token: _, quick_potion: _, plain_weapon: _, belt: _,
        chest_loot: _,
    } = data.rules;
    let HeroDef {
        hp: _, max_hp: _, strength: _, gold: _, picks_up, xp_per_level: _, max_hp_per_level: _,
        strength_per_level: _, nature: _, traits: _, kit: _,
    } = data.hero;
    let _ = |ItemDef {
        id: _, name: _, description: _, kind: _, icon: _, hue: _, stack: _, slot: _, weapon: _, hooks: _, traits: _,
        is_ability: _, relic: _, brewed: _, named_by_level: _,
    }, MonsterDef {
        name: _, description: _, glyph: _, hue: _, hp: _, strength: _, xp: _, gold: _, follow: _, loot: _,
        picks_up: _, is_boss: _, nature: _, traits: _, hooks: _, cover: _, aura: _,
    }, Cover { hurt: _, reach: _, is_line: _ }, Aura { buff: _, reach: _ }| ();
    let _ = |FixtureDef {
        name: _, kind: _, description: _, icon: _, hue: _, light: _, text: _, uses: _, offers: _, has_choice: _,
    }, Offer { name: _, price: Price { item: _, hp: _, attacks: _ }, rises: _, gives: _, hooks: _ },
    TerrainDef { name: _, description: _, icon: _, hue: _, light: _, hooks: _, once: _, blocks: _, one_way: _,
        leads_to: _ },
    BuffDef { origin: _, add: _, multiply: _, hooks: _, turns: _, lasts_one_fight: _ }| ();

    let mut safe = ALL;
    safe.require(Shortcuts::OUTMATCHED, !new_keys);
    safe.require(Shortcuts::RELAXATION, picks_up);
    safe.require(RULE_BENDING.complement(), !data.buffs.iter().any(|buff| buff.lasts_one_fight));
    for &(measure, _) in &data.score {
        // More of each is never worse, and each is a sum over the hero's parts.
        safe &= match measure {
            Measure::Hp | Measure::MaxHp | Measure::Strength | Measure::Armour | Measure::XpLevel => ALL,
            Measure::Gold | Measure::Keys | Measure::Attacks | Measure::Potions => ALL,
            // Part of it lies in the level.
            Measure::Healing => ALL - Shortcuts::RELAXATION,
        };
    }
    safe
}
