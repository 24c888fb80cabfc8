//! Following a log through the stages, line by line.

use super::heap::Heap;
use super::monsters::{Foe, Monsters};
use super::stock::{Source, Stage, Stock};
use super::supplies::Supplies;
use super::{Checked, require};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::defs::lexicon::MonsterId;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::rules::shop;
use engine::game::state::State;
use records::log::audit::item_named;
use records::log::read::line::{Hit, Line, Stats};
use records::log::read::parse::{details_of, placed};

pub struct Visit<'a> {
    stock: &'a Stock,
    data: &'a Registry,
    is_classic: bool,
    /// Only its stage, its depth, its purchases and the hero's XP level are kept up, which decide the buy menu's stock.
    state: State,
    /// Nothing has happened yet but the setting up.
    is_opening: bool,
    has_loadout: bool,
    kit: Heap,
    supplies: Supplies,
    inspected: Option<Item>,
    /// How many weapons the hero carries.
    belt: usize,
    monsters: Monsters<'a>,
    /// The classic game has given what lay on a cell of an earlier level, in place of what lies there on this one.
    pub met_stale_item: bool,
}

impl<'a> Visit<'a> {
    pub fn new(stock: &'a Stock, is_classic: bool) -> Self {
        Self {
            stock,
            data: &stock.content.data,
            is_classic,
            state: stock.start.clone(),
            is_opening: true,
            has_loadout: false,
            kit: stock.kit.clone(),
            supplies: Supplies::default(),
            inspected: None,
            belt: 0,
            monsters: Monsters::new(&stock.content.data, &stock.stages[0], is_classic),
            met_stale_item: false,
        }
    }

    pub fn follow(&mut self, line: Line, text: &str) -> Checked {
        let pos = || placed(text).map_or(Pos::new(0, 0), |(_, pos)| pos);
        match line {
            Line::Time(_) | Line::Rule | Line::Marked(_) | Line::GameOver(_) => return Ok(()),
            Line::Loadout { .. } | Line::StartedWith(_) => return self.set_up(line),
            Line::Moved { depth } if self.is_opening && depth == self.state.depth => return Ok(()),
            Line::Foraging { patch } if self.is_opening && self.patch_name(0) == Some(patch) => return Ok(()),
            _ => self.is_opening = false,
        }
        require(self.has_loadout || self.stock.loadout.is_none(), || {
            "the level's own loadout is missing".into()
        })?;
        match line {
            Line::PickedUp { item, pos } => self.take(self.item(item)?, Source::Floor(pos))?,
            Line::Inspected(item) => self.inspected = Some(self.item(item)?),
            Line::PickedUpWeapon { name, damage } => self.pick_up_weapon(name, damage, pos())?,
            Line::Looted(item) => self.loot(item, text, pos())?,
            Line::MonsterTook { monster, item } => {
                let item = self.item(item)?;
                self.monsters.require_alive(self.monster(monster)?)?;
                self.remove(item, Source::Floor(pos()))?;
                self.supplies.add_moved(item);
            }
            Line::Stored(item) | Line::DroppedItem(item) | Line::Unequipped(item) => {
                let item = self.item(item)?;
                self.supplies.add_moved(item);
            }
            Line::DroppedWeapon(name) => {
                let weapon = self.weapon(name, 0)?;
                self.supplies.add_moved(weapon);
                self.belt = self.belt.saturating_sub(1);
            }
            Line::Broke(_) => self.belt = self.belt.saturating_sub(1),
            Line::Consequence => {
                let improved = details_of(text, "Improved Weapon").and_then(|it| it.rsplit_once(" w/ "));
                if let Some(weapon) = improved.and_then(|(weapon, _)| item_named(weapon, self.data)) {
                    self.supplies.see(weapon);
                }
            }
            Line::Bought { name, damage, .. } => self.buy(name, damage)?,
            Line::LeveledUp(stats) => self.state.hero.xp_level = stats.xp_level,
            Line::Fight { monster, hp, pos } | Line::Hit(Hit { monster, hp, pos, .. }) => {
                self.attack(monster, hp, pos)?
            }
            Line::Damage { to_hero: false, hp, .. } => {
                if let Some(foe) = &mut self.monsters.foe {
                    foe.hp = hp;
                }
            }
            Line::Damage { to_hero: true, .. } => {
                if let Some(foe) = self.monsters.foe {
                    self.monsters.require_alive(foe.kind)?;
                }
            }
            Line::Killed { .. } => self.monsters.kill()?,
            Line::Moved { depth } => {
                let next = self.stock.content.level(self.state.stage + 1);
                self.go_on(next.is_some_and(|level| level.depth == depth), &format!("level {depth}"))?;
                self.state.depth = depth;
            }
            Line::Foraging { patch } => {
                self.go_on(self.patch_name(self.state.stage + 1) == Some(patch), patch)?
            }
            Line::Won => self.go_on(self.state.stage + 1 == self.stock.stages.len(), "the victory")?,
            _ => {}
        }
        Ok(())
    }

    fn stage(&self) -> &'a Stage {
        &self.stock.stages[self.state.stage.min(self.stock.stages.len() - 1)]
    }

    fn patch_name(&self, stage: usize) -> Option<&'a str> {
        Some(&self.data[self.stock.content.patch(stage)?].name)
    }

    fn item(&self, text: &str) -> Result<Item, String> {
        item_named(text, self.data).ok_or_else(|| format!("the assignment has no {text}"))
    }

    fn weapon(&self, name: &str, damage: u32) -> Result<Item, String> {
        let def =
            self.data.lexicon.items.named(name).ok_or_else(|| format!("the assignment has no {name}"))?;
        Ok(Item::weapon(def, damage, 0))
    }

    fn monster(&self, name: &str) -> Result<MonsterId, String> {
        self.data.lexicon.monsters.named(name).ok_or_else(|| format!("the assignment has no {name}"))
    }

    fn set_up(&mut self, line: Line) -> Checked {
        let is_own = match line {
            Line::Loadout { stats, hp, xp, gold } => {
                let Stats { max_hp, strength, xp_level } = stats;
                self.has_loadout = true;
                self.stock.loadout == Some(Event::Loadout { hp, max_hp, strength, xp, xp_level, gold })
            }
            Line::StartedWith(item) => {
                let item = self.item(item)?;
                self.supplies.see(item);
                // What the hero has no room for falls to the floor unlogged.
                self.supplies.add_moved(item);
                self.kit.take_up_to(item) == item.count
            }
            _ => true,
        };
        require(is_own, || "the assignment's hero does not start like this".into())
    }

    fn pick_up_weapon(&mut self, name: &str, damage: u32, pos: Pos) -> Checked {
        let weapon = match self.inspected.take() {
            Some(inspected) => inspected,
            None => self.weapon(name, damage)?,
        };
        // The classic game logs a weapon that a full belt leaves lying.
        let is_left = self.is_classic && self.belt >= self.data[self.data.rules.belt].size;
        if is_left && self.stage().holds(Source::Floor(pos), weapon) {
            self.supplies.see(weapon);
            return Ok(());
        }
        self.belt += 1;
        self.take(weapon, Source::Floor(pos))
    }

    fn loot(&mut self, name: &str, text: &str, pos: Pos) -> Checked {
        let source = self.source_of_loot(name, text, pos)?;
        self.take(self.item(name)?, source)
    }

    /// The line reads "Looted Item -> NAME", and then " from Chest", " from MONSTER corpse" or nothing.
    fn source_of_loot(&self, name: &str, text: &str, pos: Pos) -> Result<Source, String> {
        let details = details_of(text, "Looted Item").and_then(placed);
        let Some(after_name) = details.and_then(|(details, _)| details.strip_prefix(name)) else {
            return Ok(if self.stock.has_seed { Source::Floor(pos) } else { Source::Wilderness });
        };
        let Some(monster) = after_name.strip_prefix(" from ").and_then(|it| it.strip_suffix(" corpse"))
        else {
            return Ok(Source::Chest(pos));
        };
        let kind = self.monster(monster)?;
        require(self.monsters.kills.contains(&(kind, pos)), || format!("no {monster} has died at {pos}"))?;
        Ok(Source::Corpses(kind))
    }

    /// The hero takes an item, and so must have been able to get there.
    fn take(&mut self, item: Item, source: Source) -> Checked {
        let stage = self.stage();
        let mut earlier_stages = self.stock.stages.iter().take(self.state.stage);
        let is_stale = self.is_classic
            && matches!(source, Source::Floor(_))
            && !stage.holds(source, item)
            && earlier_stages.any(|earlier| earlier.holds(source, item));
        if is_stale && self.supplies.take_whatever(source, stage) {
            self.met_stale_item = true;
        } else {
            self.remove(item, source)?;
        }
        match source {
            Source::Floor(pos) | Source::Chest(pos) => self.monsters.require_reachable(&[pos]),
            Source::Corpses(_) | Source::Wilderness => Ok(()),
        }
    }

    fn remove(&mut self, item: Item, source: Source) -> Checked {
        let was_there = self.supplies.take(item, source, self.stage());
        require(was_there, || self.why_missing(item, source))
    }

    fn why_missing(&self, item: Item, source: Source) -> String {
        let stage = self.stage();
        let mut place = match source {
            Source::Floor(pos) => format!("at {pos} of {}", stage.name),
            Source::Chest(pos) => format!("in a chest at {pos} of {}", stage.name),
            Source::Corpses(kind) => format!("on any {} of {}", self.data[kind].name, stage.name),
            Source::Wilderness => format!("in {}", stage.name),
        };
        if self.stock.has_seed {
            place += " on this seed";
        }
        let mut name = item.counted_name(self.data);
        if item.damage > 0 {
            name += &format!("({} damage)", item.damage);
        }
        if stage.holds(source, item) {
            return format!("the {name} {place} has been taken before");
        }
        match stage.heaps.get(&source).and_then(|heap| heap.in_words(self.data)) {
            Some(there) => format!("there is no {name} {place}, only {there}"),
            None => format!("there is no {name} {place}"),
        }
    }

    /// The classic game logs no `$`, so all that the levels held so far count.
    fn shop_tokens_so_far(&self) -> u64 {
        let tokens_in = |heap: &Heap| u64::from(heap.count_of(self.data.rules.shop_token));
        let mut tokens = u64::from(self.stock.start.hero.shop_tokens) + tokens_in(&self.stock.kit);
        for stage in self.stock.stages.iter().take(self.state.stage + 1) {
            tokens += stage.heaps.values().map(tokens_in).sum::<u64>();
        }
        tokens
    }

    fn buy(&mut self, name: &str, damage: u32) -> Checked {
        let weapon = self.weapon(name, damage)?;
        let tokens = self.shop_tokens_so_far();
        require(u64::from(self.state.purchases) < tokens, || {
            format!("the levels so far allow {}", counted(tokens, "purchase"))
        })?;
        if self.stock.has_seed {
            let offers: Vec<_> =
                shop::stock(&self.state, self.data).into_iter().map(|offer| offer.weapon).collect();
            require(offers.iter().any(|it| (it.def, it.damage) == (weapon.def, damage)), || {
                let names: Vec<_> =
                    offers.iter().map(|it| format!("{}({} damage)", it.name(self.data), it.damage)).collect();
                format!("on this seed the buy menu offers {}", names.join(", "))
            })?;
        }
        self.supplies.see(weapon);
        self.state.purchases += 1;
        self.belt += 1;
        Ok(())
    }

    fn attack(&mut self, name: &str, hp: u32, pos: Pos) -> Checked {
        self.monsters.attack(Foe { kind: self.monster(name)?, pos, hp })?;
        let tile = self.stock.content.level(self.state.stage).and_then(|level| level.tiles.get(pos));
        require(tile.is_some_and(Tile::is_ground), || {
            format!("no monster can be met at {pos} of {}", self.stage().name)
        })
    }

    fn go_on(&mut self, is_next: bool, to: &str) -> Checked {
        let here = &self.stage().name;
        let next = self.stock.stages.get(self.state.stage + 1);
        require(is_next, || {
            format!("after {here} comes {}, and not {to}", next.map_or("the victory", |it| &it.name))
        })?;
        if let Some(level) = self.stock.content.level(self.state.stage) {
            let kills = self.monsters.kills.len();
            require(kills >= level.kills as usize, || {
                format!(
                    "the stairs of {here} open after {}, and the log has {kills}",
                    counted(level.kills, "kill")
                )
            })?;
            self.monsters.require_reachable(&level.stairs)?;
        }
        if let Some(next) = next {
            self.monsters.go_on_to(next);
        }
        self.supplies.leave_stage();
        self.state.stage += 1;
        Ok(())
    }
}
