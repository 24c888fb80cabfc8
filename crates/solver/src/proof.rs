//! Proofs that no win exists which need no search.

use super::declared;
use super::play::Search;
use super::shortcuts::Shortcuts;
use engine::base::grid::{Flood, Grid};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::defs::effect::{Effect, Hook, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::level::{Spawn, Tile};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Worn};
use engine::game::forecast::Forecast;
use engine::game::item::Item;
use engine::game::rules::shop;
use engine::game::state::{Phase, State};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    AlreadyOver,
    NoWayDown {
        depth: u32,
    },
    TooFewMonsters {
        depth: u32,
        kills: u32,
        monsters: usize,
    },
    MustFight {
        depth: u32,
        kills: u32,
    },
    /// Even at best, the hero survives only `at_most` of the kills.
    Outmatched {
        depth: u32,
        kills: u32,
        at_most: usize,
    },
    Exhausted {
        states: usize,
    },
    /// Not even the relaxed game can be won.
    NoOrder {
        positions: usize,
    },
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sealed =
            |depth, kills| format!("the stairs of level {depth} open after {}", counted(kills, "kill"));
        match *self {
            Self::AlreadyOver => write!(f, "the run is over"),
            Self::NoWayDown { depth } => write!(f, "no path leads to the stairs of level {depth}"),
            Self::TooFewMonsters { depth, kills, monsters } => {
                write!(f, "{}, and the hero can reach {}", sealed(depth, kills), counted(monsters, "monster"))
            }
            Self::MustFight { depth, kills } => {
                write!(f, "{}, and fighting is forbidden", sealed(depth, kills))
            }
            Self::Outmatched { depth, kills, at_most } => write!(
                f,
                "{}, and with the best weapon and every potion there the hero survives {}",
                sealed(depth, kills),
                counted(at_most, "fight")
            ),
            Self::NoOrder { positions } => write!(
                f,
                "no order of fights and choices wins, even with free walks and room for everything ({})",
                counted(positions, "position")
            ),
            Self::Exhausted { states } => {
                write!(
                    f,
                    "every command that matters was tried, in {}, and none wins",
                    counted(states, "position")
                )
            }
        }
    }
}

pub fn without_search(search: &Search, from: &State, shortcuts: Shortcuts) -> Option<Proof> {
    let content = search.content;
    let mut safe = shortcuts & declared::rules(&content.data);
    for level in content.levels() {
        safe &= declared::level(level, &content.data);
    }
    let is_in_a_level = from.phase == Phase::Dungeon;
    let by_strength = || {
        if is_in_a_level && safe.contains(Shortcuts::OUTMATCHED) { outmatched(search, from) } else { None }
    };
    if !safe.contains(Shortcuts::LAYOUT) {
        return by_strength();
    }
    if is_in_a_level {
        let monsters = from.level.monsters.iter().map(|monster| monster.pos);
        let proof =
            by_layout(search, &from.level.tiles, from.hero.pos, from.depth, from.level.kills_left, monsters);
        if let Some(proof) = proof.or_else(by_strength) {
            return Some(proof);
        }
    }
    let unseen = (from.stage + 1..content.stages.len()).filter(|stage| !from.elsewhere.contains_key(stage));
    unseen.filter_map(|stage| content.level(stage)).find_map(|level| {
        let monsters = level.things().filter(|(_, spawn)| matches!(spawn, Spawn::Monster(_)));
        by_layout(search, &level.tiles, level.start, level.depth, level.kills, monsters.map(|(pos, _)| pos))
    })
}

fn by_layout(
    search: &Search,
    tiles: &Grid<Tile>,
    start: Pos,
    depth: u32,
    kills: u32,
    monsters: impl Iterator<Item = Pos>,
) -> Option<Proof> {
    if search.meter.is_spent() {
        return None;
    }
    // Sealed stairs stop arrows too, so only monsters on this ground can open them.
    // Going up and coming down again crosses the stairs back.
    let flood =
        search.flood_over(tiles, start, Flood::NO_LIMIT, |tile| tile.may_open() || tile == Tile::StairsBack);
    // In the second edition monsters spawn, die of bursts, and are shot across water.
    let is_countable = !search.content.data.edition.new_keys;
    let monsters = monsters.filter(|&pos| flood.distance(pos).is_some()).count();
    let is_stairs = |pos: Pos| tiles.get(pos) == Some(Tile::Stairs);
    let reaches_stairs = flood.reached().iter().flat_map(|pos| pos.neighbours()).any(is_stairs);
    // A hero who has come back stands on the stairs.
    if !reaches_stairs && !is_stairs(start) {
        Some(Proof::NoWayDown { depth })
    } else if is_countable && monsters < kills as usize {
        Some(Proof::TooFewMonsters { depth, kills, monsters })
    } else if kills > 0 && !search.restrictions.fighting {
        Some(Proof::MustFight { depth, kills })
    } else {
        None
    }
}

/// What lies on the level, or in its chests and corpses.
pub fn things_about(state: &State) -> impl Iterator<Item = Item> {
    let stashed = state.level.stashes.iter().flat_map(|stash| stash.items.iter().copied());
    let lying = state.level.loose.all().iter().map(|lying| lying.item);
    lying.chain(stashed)
}

/// Gives the hero everything on the level at once, a weapon that never breaks and healing that is never
/// wasted, and counts the cheapest fights. That bounds real play only where more damage and more HP are all
/// that can help, so any hook, bow, buff or monster that picks things up rules this proof out.
fn outmatched(search: &Search, state: &State) -> Option<Proof> {
    let data = &search.content.data;
    let kills = state.level.kills_left as usize;
    let has_hooks = |monster: &Actor| monster.buffs.iter().any(|buff| !data[buff.def].hooks.all().is_empty());
    let is_tricky = |monster: &Actor| data[monster.kind()].picks_up || has_hooks(monster);
    if kills == 0
        || !state.hero.buffs.is_empty()
        || !data[data.rules.plain_weapon].hooks.all().is_empty()
        || state.level.monsters.iter().any(is_tricky)
    {
        return None;
    }
    // The last kill's loot and XP come too late to help.
    let loot = state.level.monsters.iter().flat_map(|monster| monster.belongings(data));
    let loot: Vec<Item> = if kills > 1 { loot.collect() } else { Vec::new() };
    let mut xp: Vec<u64> =
        state.level.monsters.iter().map(|monster| data[monster.kind()].xp.into()).collect();
    xp.sort_by(|a, b| b.cmp(a));
    let xp = u64::from(state.hero.xp) + xp.iter().take(kills - 1).sum::<u64>();
    let level_ups = (xp / u64::from(data.hero.xp_per_level)).min(kills as u64 - 1) as u32;
    let grown = |base: u32, gain: u32| base.saturating_add(gain.saturating_mul(level_ups));
    let mut best = Actor {
        base_max_hp: grown(state.hero.base_max_hp, data.hero.max_hp_per_level),
        xp_level: grown(state.hero.xp_level, 1),
        ..Actor::default()
    };
    best.hp = best.max_hp(data);
    let mut damage = grown(state.hero.base_strength, data.hero.strength_per_level);
    let mut hp = u64::from(state.hero.hp);
    let tokens = Item::stack(data.rules.shop_token, state.hero.shop_tokens);
    let held = state.hero.holdings().map(|(_, item)| item);
    for item in things_about(state).chain(held).chain(loot).chain([tokens]).filter(|item| item.count > 0) {
        hp = hp.saturating_add(healing(item, best.hp, data)?.saturating_mul(item.count.into()));
        damage = damage.max(item.damage);
        if item.def == data.rules.shop_token {
            let stock = &data[data.shop.pool].items;
            if stock.iter().any(|&(def, _)| healing(Item::stack(def, 1), 0, data).is_none()) {
                return None;
            }
            damage = damage.max(shop::terms(&best, state.depth, data).damage.high);
        }
    }
    let tag = best.new_tag();
    best.worn.push(Worn { tag, item: Item::weapon(data.rules.plain_weapon, damage, 1), granted_by: None });
    best.wielded = Some(tag);

    let mut known = BTreeMap::new();
    let cost = |monster: &Actor| {
        *known.entry((monster.kind(), monster.hp)).or_insert_with(|| {
            let forecast = Forecast::of(&best, monster, data);
            (!forecast.is_fatal()).then(|| u64::from(best.hp.saturating_sub(forecast.hp_after)))
        })
    };
    let mut costs: Vec<u64> = state.level.monsters.iter().filter_map(cost).collect();
    costs.sort();
    let mut at_most = 0;
    for cost in costs {
        if cost >= hp {
            break;
        }
        hp -= cost;
        at_most += 1;
    }
    if at_most >= kills {
        return None;
    }
    Some(Proof::Outmatched { depth: state.depth, kills: state.level.kills_left, at_most })
}

/// The most HP that one such item restores; `None` if it can do anything but heal or be swung.
fn healing(item: Item, max_hp: u32, data: &Registry) -> Option<u64> {
    let def = &data[item.def];
    let heals = |&Hook { trigger, effect, .. }: &Hook| match effect.at_tier(item.tier) {
        Effect::Heal(amount) if trigger == Trigger::Use => Some(u64::from(amount)),
        Effect::HealFully if trigger == Trigger::Use => Some(u64::from(max_hp)),
        _ => None,
    };
    if def.kind == ItemKind::Equipment || def.is_bow() {
        return None;
    }
    def.hooks.all().iter().map(heals).sum()
}
