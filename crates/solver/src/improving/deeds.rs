//! All that the hero could do next: a kill, a fixture, a thing that costs something to fetch, a potion, or stairs.

use crate::play::Play;
use crate::skills::appraiser::Appraiser;
use engine::base::grid::{Flood, Grid};
use engine::base::position::Pos;
use engine::base::rng::Rng;
use engine::content::defs::effect::Effect;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::TerrainId;
use engine::content::level::Tile;
use engine::game::command::Command;
use engine::game::item::Item;
use engine::game::rules::brewing;
use engine::game::score;
use engine::game::state::Phase;
use engine::game::travel::spoils::costly_cells;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// On a vast map, what lies farther off is not minded.
const RANGE: u32 = 192;
/// The steps before a monster at which the hero begins to slip past it.
const RUN_UP: usize = 8;
/// The steps from a monster at which a hero who has slipped past the others turns on it.
const SHORT_OF_PREY: usize = 3;
const FORAYS: usize = 6;
/// Some potions can be drunk for ever.
const MOST_DRINKS: usize = 64;

/// The tastes of one attempt. They are drawn by chance, so that no mistake of the appraisal is made every time.
#[derive(Clone, Copy)]
pub struct Style {
    pub targets: usize,
    pub variants: usize,
    pub dodges: usize,
    /// The same for the way to the stairs and to prizes, which are worth a long search.
    long_dodges: usize,
    pub thrift: i64,
    /// In HP. Sparring cannot tell that a potion of speed is the only way past some monster.
    least_potion: i64,
    /// Whether potions are tried where they do not pay at once.
    drinks_early: bool,
    /// Whether equipment is fetched only on purpose.
    is_wary: bool,
    /// Whether walks keep out of sight.
    is_stealthy: bool,
    /// Which recipe is brewed before all others, and how often.
    favourite: (usize, usize),
    /// Added to the appraisal for each kill, each key, each coin, and each point of score on the last level.
    bonuses: [i64; 4],
}

/// What one attempt leaves to the next, for each stage.
#[derive(Default)]
pub struct Notes {
    /// The plants to visit, which take long to choose.
    harvests: RefCell<BTreeMap<usize, Vec<Pos>>>,
    /// The best line that arrived there, with its worth.
    pub arrivals: RefCell<BTreeMap<usize, (i64, Vec<Command>)>>,
}

impl Notes {
    pub fn arrived(&self, play: &Play, worth: i64) {
        let mut arrivals = self.arrivals.borrow_mut();
        if arrivals.get(&play.state.stage).is_none_or(|&(best, _)| worth > best) {
            arrivals.insert(play.state.stage, (worth, play.commands()));
        }
    }
}

impl Style {
    pub fn drawn(rng: &mut Rng, has_followers: bool) -> Self {
        let mut one_of = |choices: &[i64]| choices[rng.below(choices.len())];
        Self {
            targets: one_of(&[4, 6, 8, 12, 24]) as usize,
            variants: one_of(&[1, 2, 2, 4]) as usize,
            dodges: one_of(&[4, 20, 80]) as usize,
            long_dodges: if has_followers { one_of(&[0, 2500, 4000]) as usize } else { 0 },
            thrift: one_of(&[10, 25, 40, 50, 65, 80, 100]),
            least_potion: one_of(if has_followers { &[4, 40, 120, 300] } else { &[1, 4, 4, 20] }),
            drinks_early: one_of(&[0, 1]) == 1,
            is_wary: one_of(&[0, 0, 1]) == 1,
            is_stealthy: has_followers && one_of(&[0, 1, 1, 1]) == 1,
            favourite: (one_of(&[0, 1, 2, 3, 4, 5]) as usize, one_of(&[0, 0, 1, 2, 9]) as usize),
            bonuses: [
                one_of(&[0, 0, 0, 80, 240, -80]),
                one_of(&[0, 0, -240, 320]),
                one_of(&[0, 0, -8, -15]),
                one_of(&[0, 0, 16, 64]),
            ],
        }
    }

    pub fn adopt(&self, appraiser: &Appraiser) {
        appraiser.least_potion.set(self.least_potion);
        appraiser.set_thrift(self.thrift);
    }

    pub fn worth(&self, play: &Play) -> i64 {
        let hero = &play.state.hero;
        let keys = hero.keys.iter().map(|key| key.count.min(99)).sum();
        let score = if play.is_on_last_stage() { score::worth(hero, play.data()) } else { 0 };
        let amounts = [play.state.tally.kills, keys, hero.gold, score.min(u32::MAX.into()) as u32];
        play.search.meter.charge(2);
        play.worth_without_turns()
            + amounts.iter().zip(self.bonuses).map(|(&n, each)| i64::from(n) * each).sum::<i64>()
    }
}

impl<'a> Play<'a> {
    /// The map without the cells that cost anything or waste anything.
    pub fn careful_map(&self, is_wary: bool) -> Grid<Tile> {
        let (mut map, level, data) = (self.open_map(), &self.state.level, self.data());
        let equipment =
            level.loose.all().iter().filter(|lying| {
                (is_wary || lying.dropped) && data[lying.item.def].kind == ItemKind::Equipment
            });
        let costly = costly_cells(&self.state, data, RANGE);
        self.search.meter.charge(1 + (level.loose.all().len() + level.terrain.len() + costly.len()) / 8);
        for pos in equipment.map(|lying| lying.pos).chain(costly) {
            map.set(pos, Tile::Obstacle);
        }
        map
    }

    /// Crosses any wilderness and fetches all that costs nothing. False if the line is stuck.
    pub fn settle(&mut self, style: &Style, notes: &Notes) -> bool {
        while self.state.phase != Phase::Dungeon && !self.state.is_over() {
            let (stage, search) = (self.state.stage, self.search);
            let known = notes.harvests.borrow().get(&stage).cloned();
            let stops = known.unwrap_or_else(|| self.plan_harvest());
            if !search.meter.is_spent() {
                notes.harvests.borrow_mut().insert(stage, stops.clone());
            }
            self.forage(&stops);
            if let Some(patch) = self.patch().filter(|it| !it.recipes.is_empty()) {
                let (favourite, times) = style.favourite;
                let mix =
                    brewing::mix_for(patch.recipes[favourite % patch.recipes.len()], patch, self.data());
                for _ in 0..times {
                    self.act(Command::Brew(mix));
                }
            }
            if !self.cross_wilderness(&[]) {
                return false;
            }
        }
        // While a potion lasts, a walk is not free.
        let is_hurried = style.drinks_early && self.state.hero.buffs.iter().any(|it| it.turns_left.is_some());
        if is_hurried {
            self.take_within_reach();
        } else if !self.state.is_over() {
            self.gather_over(|play| {
                let mut map = play.careful_map(style.is_wary);
                play.watched(|_| true, |pos| map.set(pos, Tile::Obstacle));
                map
            });
        }
        self.has_won() || !self.state.is_over()
    }

    /// Steps onto stairs. Before the last, it uses whatever raises the score.
    pub fn take_stairs(&mut self, pos: Pos) -> bool {
        let is_last = self.is_on_last_stage() && self.state.tile(pos) == Tile::Stairs;
        let score = |play: &Self| score::worth(&play.state.hero, play.data());
        for _ in (0..MOST_DRINKS).take_while(|_| is_last) {
            let uses =
                self.state.hero.holdings().filter_map(|(at, _)| self.tried(|it| it.act(Command::Use(at))));
            match uses.filter(|after| !after.state.is_over()).max_by_key(score) {
                Some(after) if score(&after) > score(self) && after.is_allowed(self) => *self = after,
                _ => break,
            }
        }
        self.step_to(pos)
    }

    /// Whether the line has kept to the restrictions since `earlier`.
    pub fn is_allowed(&self, earlier: &Self) -> bool {
        self.search.restrictions.fighting || self.state.tally.damage_dealt == earlier.state.tally.damage_dealt
    }

    /// The line after each deed: by a way that costs nothing, and by the shortest where that differs.
    pub fn deeds(&self, style: &Style) -> Vec<Self> {
        let (open, careful, level) = (self.open_map(), self.careful_map(style.is_wary), &self.state.level);
        let has_things = |pos: Pos| {
            level.loose.at(pos).iter().any(|lying| !lying.dropped)
                || level.stashes.iter().any(|stash| stash.pos == pos && !stash.items.is_empty())
        };
        let is_target = |&pos: &Pos| match level.tile(pos) {
            Tile::Fixture | Tile::StairsBack => true,
            tile if !tile.is_ground() => false,
            tile if open.get(pos) != Some(tile) => self.search.restrictions.fighting,
            _ => has_things(pos) || level.terrain.get(&pos).is_some_and(|&it| !self.only_hurts(it)),
        };
        let beside = |pos: Pos| pos.neighbours().into_iter().filter(is_target);
        let down = |pos: Pos| pos.neighbours().into_iter().filter(|&it| level.tile(it) == Tile::Stairs);
        let mut ways = Vec::new();
        for map in [&careful].into_iter().chain((open != careful).then_some(&open)) {
            let stairs = level.are_stairs_open().then(|| self.nearest(map, 1, Flood::NO_LIMIT, down));
            let near = self.nearest(map, style.targets, Flood::NO_LIMIT, beside);
            self.search.meter.charge(near.iter().map(|(_, path)| path.len()).sum::<usize>() / 8);
            for way in near.into_iter().chain(stairs.into_iter().flatten()) {
                ways.extend((!ways.contains(&way)).then_some(way));
            }
        }
        for (_, path) in ways.iter_mut().filter(|_| style.is_stealthy) {
            let stealthy = path.last().and_then(|&goal| self.stealthy_path(goal));
            *path = stealthy
                .filter(|cells| cells.iter().all(|&pos| careful.get(pos) != Some(Tile::Obstacle)))
                .unwrap_or(std::mem::take(path));
        }
        let has_way_down = ways.iter().any(|&(pos, _)| level.tile(pos) == Tile::Stairs);
        let mut lines: Vec<_> =
            ways.into_iter().flat_map(|(pos, path)| self.dealt_with(pos, path, style)).collect();
        if level.monsters.iter().any(|monster| self.data()[monster.kind()].follow > 0) {
            // What moves may get out of the way.
            lines.extend(self.forays(style));
            lines.extend(self.raid(true, 1, style.dodges));
            lines.extend((!has_way_down).then(|| self.descended(style.dodges)).flatten());
        }
        if style.drinks_early {
            let potions = [false, true].into_iter().flat_map(|healing| self.potions(healing));
            lines.extend(potions.filter_map(|potion| self.tried(|play| play.use_item(potion))));
        }
        lines.retain(|line| line.is_allowed(self));
        lines
    }

    pub fn only_hurts(&self, terrain: TerrainId) -> bool {
        self.data()[terrain].hooks.effects().all(|it| matches!(it, Effect::Hurt(_)))
    }

    fn dealt_with(&self, pos: Pos, path: Vec<Pos>, style: &Style) -> Vec<Self> {
        if let Some(target) = self.state.monster_at(pos) {
            return self.killed(target, &path, style);
        }
        let is_way_down = self.state.tile(pos) == Tile::Stairs && style.long_dodges > 0;
        let outwitted = || self.outwitted_on(&path, style.long_dodges);
        let Some(mut near) = self.got_through(&path, style.dodges).or_else(|| is_way_down.then(outwitted)?)
        else {
            return Vec::new();
        };
        match self.state.tile(pos) {
            Tile::Fixture => near.uses_with_any_weapon(pos),
            tile if tile.is_stairs() => Vec::from_iter(near.take_stairs(pos).then_some(near)),
            _ => Vec::from_iter(near.step_to(pos).then_some(near)),
        }
    }

    /// Like `arrived`, but failing that it first walks up to where it is barred, so that a potion lasts.
    pub fn got_through(&self, path: &[Pos], dodges: usize) -> Option<Self> {
        self.arrived(path, dodges)
            .or_else(|| self.run_up(path).and_then(|(play, rest)| play.arrived(rest, dodges)))
    }

    /// The line after each of the nearest prizes that followers keep: a thing other than gold, or a kill with loot.
    fn forays(&self, style: &Style) -> Vec<Self> {
        let (level, data) = (&self.state.level, self.data());
        let is_prize = |item: &Item| item.def != data.rules.gold;
        let lies_at = |pos: Pos| level.loose.at(pos).iter().any(|it| !it.dropped && is_prize(&it.item));
        let is_carried_at =
            |pos: Pos| level.monster_at(pos).is_some_and(|it| level.monsters[it].pack.iter().any(is_prize));
        let count = if style.long_dodges > 0 { FORAYS } else { return Vec::new() };
        let prizes = self
            .nearest(&level.tiles, count, RANGE, |pos| (lies_at(pos) || is_carried_at(pos)).then_some(pos));
        let mut lines = Vec::new();
        for (pos, path) in prizes {
            let path = self.stealthy_path(pos).unwrap_or(path);
            match level.monster_at(pos) {
                None => lines.extend(
                    self.tried(|it| it.walk(&path)).or_else(|| self.outwitted_on(&path, style.long_dodges)),
                ),
                Some(target) => {
                    let near = &path[..path.len().saturating_sub(SHORT_OF_PREY)];
                    let past = self
                        .tried(|it| it.walk(near))
                        .or_else(|| self.outwitted(*near.last()?, style.long_dodges / 8));
                    lines.extend(past.and_then(|past| past.hunted(target)));
                }
            }
        }
        for line in &mut lines {
            line.take_within_reach();
        }
        lines
    }

    /// The line after a kill of one of the nearest monsters.
    fn hunted(mut self, target: usize) -> Option<Self> {
        let (_, path) = self.nearest_monsters(4).into_iter().find(|&(it, _)| it == target)?;
        let foe = self.approach(target, path, 0).filter(|_| self.search.restrictions.fighting)?;
        self.kills(foe, 1).pop()
    }

    fn outwitted_on(&self, path: &[Pos], dodges: usize) -> Option<Self> {
        let (goal, play) = (*path.last()?, self.run_up(path).map_or_else(|| self.clone(), |(play, _)| play));
        play.outwitted(goal, dodges / 8).or_else(|| play.hastened()?.outwitted(goal, dodges))
    }

    /// The line a few steps before a monster would bar the path, and the rest of the path.
    fn run_up<'p>(&self, path: &'p [Pos]) -> Option<(Self, &'p [Pos])> {
        let mut scout = self.clone();
        let barred = path.iter().position(|&pos| !scout.step_to(pos))?;
        let (before, rest) = path.split_at(barred.checked_sub(RUN_UP)?);
        Some((self.tried(|play| play.walk(before))?, rest))
    }

    fn uses_with_any_weapon(&self, pos: Pos) -> Vec<Self> {
        let (data, hero) = (self.data(), &self.state.hero);
        let mut offers = self.state.level.fixtures.get(&pos).into_iter().flat_map(|it| &data[it.def].offers);
        let needs_weapon =
            offers.any(|it| it.price.attacks > 0 || it.hooks.effects().any(|it| it.weapons_needed() > 0));
        let others = hero.belt(data).filter(|worn| needs_weapon && Some(worn.tag) != hero.wielded);
        let rearmed = others.filter_map(|worn| self.tried(|play| play.wield(Some(worn.tag))));
        rearmed.flat_map(|play| play.uses(pos)).chain(self.uses(pos)).collect()
    }

    fn killed(&self, target: usize, path: &[Pos], style: &Style) -> Vec<Self> {
        let (mut lines, quiver) =
            (Vec::new(), self.state.hero.bow(self.data()).map_or(0, |it| it.item.attacks));
        let mut volleys = vec![0, quiver.min(style.variants as u32), quiver];
        volleys.dedup();
        for arrows in volleys {
            let mut near = self.clone();
            let Some(foe) = near.approach(target, path.to_vec(), arrows) else { continue };
            lines.extend(near.kills(foe, style.variants));
            if arrows == 0 && near.state.monster_at(foe) != Some(target) {
                // Another one stepped in the way, so the hero tries to slip past it.
                let past = self.arrived(&path[..path.len().saturating_sub(SHORT_OF_PREY)], style.dodges);
                lines.extend(past.and_then(|past| past.hunted(target)));
            }
            for boost in near.potions(false).into_iter().filter(|_| style.drinks_early && arrows == 0) {
                lines.extend(near.tried(|play| play.use_item(boost)).iter().flat_map(|it| it.kills(foe, 1)));
            }
        }
        lines
    }
}
