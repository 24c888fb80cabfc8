//! Following a log through the stages, line by line.

use super::heap::Heap;
use super::hunt::{Fit, Foe, Hunt, require};
use super::stock::{Source, Stage, Stock};
use super::supplies::Supplies;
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
use records::log::read::line::{Hit, Line};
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
    hunt: Hunt<'a>,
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
            hunt: Hunt::new(&stock.content.data, &stock.stages[0], is_classic),
            met_stale_item: false,
        }
    }

    pub fn follow(&mut self, line: Line, text: &str) -> Fit {
        let pos = || placed(text).map_or(Pos::new(0, 0), |(_, pos)| pos);
        match line {
            Line::Time(_) | Line::Rule | Line::GameOver(_) => return Ok(()),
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
                self.hunt.require_alive(self.monster(monster)?)?;
                self.take_unguarded(item, Source::Floor(pos()))?;
                self.supplies.put_astray(item);
            }
            Line::Stored(item) | Line::DroppedItem(item) | Line::Unequipped(item) => {
                let item = self.item(item)?;
                self.supplies.put_astray(item);
            }
            Line::DroppedWeapon(name) => {
                let weapon = self.weapon(name, 0)?;
                self.supplies.put_astray(weapon);
                self.belt = self.belt.saturating_sub(1);
            }
            Line::Broke(_) => self.belt = self.belt.saturating_sub(1),
            Line::Consequence => {
                let improved = details_of(text, "Improved Weapon").and_then(|it| it.rsplit_once(" w/ "));
                improved
                    .and_then(|(it, _)| item_named(it, self.data))
                    .into_iter()
                    .for_each(|it| self.supplies.see(it));
            }
            Line::Bought { name, damage, .. } => self.buy(name, damage)?,
            Line::LeveledUp(stats) => self.state.hero.xp_level = stats.xp_level,
            Line::Fight { monster, hp, pos } | Line::Hit(Hit { monster, hp, pos, .. }) => {
                self.attack(monster, hp, pos)?
            }
            Line::Damage { to_hero: false, hp, .. } => self.hunt.foe.iter_mut().for_each(|foe| foe.hp = hp),
            Line::Damage { .. } => self.hunt.foe.map_or(Ok(()), |foe| self.hunt.require_alive(foe.kind))?,
            Line::Killed { .. } => self.hunt.kill()?,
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

    fn set_up(&mut self, line: Line) -> Fit {
        let is_own = match line {
            Line::Loadout { stats, hp, xp, gold } => {
                let (max_hp, strength, xp_level) = (stats.max_hp, stats.strength, stats.xp_level);
                self.has_loadout = true;
                self.stock.loadout == Some(Event::Loadout { hp, max_hp, strength, xp, xp_level, gold })
            }
            Line::StartedWith(item) => {
                let item = self.item(item)?;
                self.supplies.see(item);
                // What the hero has no room for falls to the floor unlogged.
                self.supplies.put_astray(item);
                self.kit.take_up_to(item) == item.count
            }
            _ => true,
        };
        require(is_own, || "the assignment's hero does not start like this".into())
    }

    fn pick_up_weapon(&mut self, name: &str, damage: u32, pos: Pos) -> Fit {
        let weapon = self.inspected.take().map_or_else(|| self.weapon(name, damage), Ok)?;
        // The classic game logs a weapon that a full belt leaves lying.
        let is_left = self.is_classic && self.belt >= self.data[self.data.rules.belt].size;
        if is_left && self.stage().heaps.get(&Source::Floor(pos)).is_some_and(|heap| heap.holds(weapon)) {
            self.supplies.see(weapon);
            return Ok(());
        }
        self.belt += 1;
        self.take(weapon, Source::Floor(pos))
    }

    fn loot(&mut self, name: &str, text: &str, pos: Pos) -> Fit {
        let from = details_of(text, "Looted Item").and_then(placed).and_then(|(it, _)| it.strip_prefix(name));
        let source =
            match from.map(|from| from.strip_prefix(" from ").and_then(|it| it.strip_suffix(" corpse"))) {
                None if self.stock.has_seed => Source::Floor(pos),
                None => Source::Wilderness,
                Some(None) => Source::Chest(pos),
                Some(Some(monster)) => {
                    let kind = self.monster(monster)?;
                    require(self.hunt.kills.contains(&(kind, pos)), || {
                        format!("no {monster} has died at {pos}")
                    })?;
                    Source::Corpses(kind)
                }
            };
        self.take(self.item(name)?, source)
    }

    fn take(&mut self, item: Item, source: Source) -> Fit {
        let (earlier, stage) =
            (&self.stock.stages[..self.state.stage.min(self.stock.stages.len())], self.stage());
        let holds = |stage: &Stage| stage.heaps.get(&source).is_some_and(|heap| heap.holds(item));
        let is_stale = self.is_classic
            && matches!(source, Source::Floor(_))
            && !holds(stage)
            && earlier.iter().any(holds);
        match is_stale && self.supplies.take_whatever(source, stage) {
            true => self.met_stale_item = true,
            false => self.take_unguarded(item, source)?,
        }
        if let Source::Floor(pos) | Source::Chest(pos) = source {
            self.hunt.require_open(&[pos])
        } else {
            Ok(())
        }
    }

    fn take_unguarded(&mut self, item: Item, source: Source) -> Fit {
        let stage = self.stage();
        require(self.supplies.take(item, source, stage), || {
            let place = match source {
                Source::Floor(pos) => format!("at {pos} of {}", stage.name),
                Source::Chest(pos) => format!("in a chest at {pos} of {}", stage.name),
                Source::Corpses(kind) => format!("on any {} of {}", self.data[kind].name, stage.name),
                Source::Wilderness => format!("in {}", stage.name),
            };
            let place = place + if self.stock.has_seed { " on this seed" } else { "" };
            let (heap, mut name) = (stage.heaps.get(&source), item.counted_name(self.data));
            name.extend((item.damage > 0).then(|| format!("({} damage)", item.damage)));
            match (heap.is_some_and(|heap| heap.holds(item)), heap.and_then(|heap| heap.in_words(self.data)))
            {
                (true, _) => format!("the {name} {place} has been taken before"),
                (_, Some(there)) => format!("there is no {name} {place}, only {there}"),
                _ => format!("there is no {name} {place}"),
            }
        })
    }

    fn buy(&mut self, name: &str, damage: u32) -> Fit {
        let (weapon, token) = (self.weapon(name, damage)?, self.data.rules.shop_token);
        // The classic game logs no `$`, so all that the levels held so far count.
        let heaps =
            self.stock.stages.iter().take(self.state.stage + 1).flat_map(|stage| stage.heaps.values());
        let tokens = heaps.chain([&self.stock.kit]).map(|heap| u64::from(heap.count_of(token))).sum::<u64>();
        let tokens = tokens + u64::from(self.stock.start.hero.shop_tokens);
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

    fn attack(&mut self, name: &str, hp: u32, pos: Pos) -> Fit {
        self.hunt.attack(Foe { kind: self.monster(name)?, pos, hp })?;
        let tile = self.stock.content.level(self.state.stage).and_then(|level| level.tiles.get(pos));
        require(tile.is_some_and(Tile::is_ground), || {
            format!("no monster can be met at {pos} of {}", self.stage().name)
        })
    }

    fn go_on(&mut self, is_next: bool, to: &str) -> Fit {
        let (here, next) = (&self.stage().name, self.stock.stages.get(self.state.stage + 1));
        require(is_next, || {
            format!("after {here} comes {}, and not {to}", next.map_or("the victory", |it| &it.name))
        })?;
        if let Some(level) = self.stock.content.level(self.state.stage) {
            let kills = self.hunt.kills.len();
            require(kills >= level.kills as usize, || {
                format!(
                    "the stairs of {here} open after {}, and the log has {kills}",
                    counted(level.kills, "kill")
                )
            })?;
            self.hunt.require_open(&level.stairs)?;
        }
        next.into_iter().for_each(|next| self.hunt.go_on_to(next));
        self.supplies.leave_stage();
        self.state.stage += 1;
        Ok(())
    }
}
