//! Fetching, looting and putting on what is worth having.

use super::appraisal::Valuation;
use crate::play::{MEMORY, Play};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::content::level::Tile;
use engine::game::actor::Holding;
use engine::game::command::Command;
use engine::game::item::Item;
use engine::game::loose::Lying;
use engine::game::rules::equipment::{Intent, pushed_out_by, room_for};
use engine::game::rules::transfer;
use std::collections::BTreeSet;

/// On a vast map the hero makes do with what is near.
const RANGE: u32 = 192;
const MOST_ERRANDS: usize = 64;
/// A raid ends when monsters have barred the way this often, and once more for each line that is kept.
const MOST_SETBACKS: usize = 1;

impl<'a> Play<'a> {
    /// The weapon or bow to give up for `item` if its slot is full, with its worth.
    pub fn weakest_rival(&self, item: Item, valuation: &Valuation) -> Option<(i64, Holding)> {
        let hero = &self.state.hero;
        let data = self.data();
        pushed_out_by(hero, item, data)?;
        let rivals =
            hero.worn.iter().enumerate().filter(|(_, worn)| data[worn.item.def].slot == data[item.def].slot);
        rivals
            .map(|(at, worn)| (valuation.weapon(worn.item), Holding::Worn(at)))
            .min_by_key(|&(worth, _)| worth)
    }

    fn wants(&self, item: Item, valuation: &Valuation) -> bool {
        match self.data()[item.def].kind {
            ItemKind::Weapon => {
                valuation.weapon(item) > self.weakest_rival(item, valuation).map_or(0, |(worth, _)| worth)
            }
            _ => room_for(&self.state.hero, item, Intent::Chosen, self.data()) > 0,
        }
    }

    /// Whether the hero wants a thing on the floor. Equipment that was cast off stays there.
    fn wants_lying(&self, lying: &Lying, valuation: &Valuation) -> bool {
        !(lying.dropped && self.data()[lying.item.def].kind == ItemKind::Equipment)
            && self.wants(lying.item, valuation)
    }

    /// The cells not too far off that hold something that the hero wants.
    fn errands(&self, with_gold: bool) -> BTreeSet<Pos> {
        let state = &self.state;
        let valuation = self.valuation();
        let here = self.state.hero.pos;
        let counts = |item: &Item| with_gold || item.def != self.data().rules.gold;
        let rows =
            state.level.loose.between(Pos::new(0, here.y - RANGE as i32), Pos::new(0, here.y + RANGE as i32));
        self.search.meter.charge(1 + (rows.len() + state.level.stashes.len()) / 16);
        let loose = rows.iter().filter(|lying| lying.pos.distance(here) <= RANGE && counts(&lying.item));
        let stashes = state.level.stashes.iter().filter(|stash| stash.pos.distance(here) <= RANGE);
        let stashes = stashes
            .filter(|stash| stash.items.iter().any(|item| counts(item) && self.wants(*item, &valuation)));
        let loose = loose.filter(|lying| self.wants_lying(lying, &valuation)).map(|lying| lying.pos);
        loose.chain(stashes.map(|stash| stash.pos)).collect()
    }

    fn is_still_worthwhile(&self, errand: Pos) -> bool {
        let state = &self.state;
        let valuation = self.valuation();
        let mut stashed =
            state.level.stashes.iter().filter(|stash| stash.pos == errand).flat_map(|stash| &stash.items);
        state.level.loose.at(errand).iter().any(|lying| self.wants_lying(lying, &valuation))
            || stashed.any(|&item| self.wants(item, &valuation))
    }

    /// Takes what is wanted from the floor, chests and corpses within reach.
    pub fn take_within_reach(&mut self) {
        for _ in 0..MOST_ERRANDS {
            let places = transfer::places_in_reach(&self.state);
            if places.is_empty() {
                return;
            }
            let valuation = self.valuation();
            let find = places.into_iter().find_map(|place| {
                let items = transfer::items_in(&self.state, place).ok()?;
                items.into_iter().find(|&item| self.wants(item, &valuation)).map(|item| (place, item))
            });
            let Some((place, item)) = find else { return };
            if let Some((_, rival)) = self.weakest_rival(item, &valuation)
                && self.data()[item.def].weapon.is_some()
            {
                self.act(Command::Drop(rival));
            }
            let items = transfer::items_in(&self.state, place).unwrap_or_default();
            let Some(at) = items.iter().position(|&held| held == item) else { return };
            if !self.act(Command::Take(place, at)) {
                return;
            }
        }
    }

    /// Changes equipment for as long as that makes the hero worth more.
    pub fn dress(&mut self) {
        let data = self.data();
        let is_equipment = |item: &Item| data[item.def].kind == ItemKind::Equipment;
        loop {
            let hero = &self.state.hero;
            let mut outfits = Vec::new();
            let worn =
                || hero.holdings().filter(|(at, item)| matches!(at, Holding::Worn(_)) && is_equipment(item));
            for spare in hero.pack.iter().copied().filter(is_equipment) {
                outfits.extend(self.tried(|play| play.use_item(spare)));
                // A full slot sheds its oldest item; any other has to come off first.
                for (other, _) in
                    worn().filter(|(_, item)| data[item.def].slot == data[spare.def].slot).skip(1)
                {
                    outfits.extend(self.tried(|play| play.act(Command::Drop(other)) && play.use_item(spare)));
                }
            }
            outfits.extend(worn().filter_map(|(at, _)| self.tried(|play| play.act(Command::Drop(at)))));
            let best = outfits.into_iter().map(|play| (play.worth(), play)).max_by_key(|(worth, _)| *worth);
            match best {
                Some((worth, play)) if worth > self.worth() => *self = play,
                _ => return,
            }
        }
    }

    /// The nearest of `errands` that is still worth the walk, which it takes off the list.
    fn next_errand(&self, map: &Grid<Tile>, errands: &mut BTreeSet<Pos>) -> Option<Vec<Pos>> {
        while !errands.is_empty() && !self.search.meter.is_spent() {
            let (pos, path) = self.nearest(map, 1, RANGE, |pos| errands.get(&pos).copied()).pop()?;
            errands.remove(&pos);
            if self.is_still_worthwhile(pos) {
                return Some(path);
            }
        }
        None
    }

    /// Fetches everything that can be had without any monster stirring.
    pub fn gather(&mut self) {
        self.gather_over(|play| play.quiet_map(RANGE));
    }

    /// Fetches everything that can be reached on a map, which is drawn only if there is anything to fetch.
    pub fn gather_over(&mut self, map: impl FnOnce(&Self) -> Grid<Tile>) {
        let equipment = |play: &Self| {
            let held = play.state.hero.holdings();
            held.filter(|(_, item)| play.data()[item.def].kind == ItemKind::Equipment).count()
        };
        let owned = equipment(self);
        self.take_within_reach();
        let mut errands = self.errands(true);
        if !errands.is_empty() {
            let map = map(self);
            for _ in 0..MOST_ERRANDS {
                let Some(path) = self.next_errand(&map, &mut errands) else { break };
                if !self.walk(&path) {
                    break;
                }
                self.take_within_reach();
            }
        }
        if equipment(self) > owned {
            self.dress();
        }
    }

    /// Snatches guarded things, whoever follows. Returns the line as it stands after each, the last `keep`.
    pub fn raid(&self, with_gold: bool, keep: usize, dodges: usize) -> Vec<Self> {
        let mut errands = self.errands(with_gold);
        let mut raids = Vec::<Self>::new();
        let mut setbacks = 0;
        while !errands.is_empty() && setbacks <= MOST_SETBACKS + keep && keep > 0 {
            let latest = raids.last().unwrap_or(self);
            let Some(path) = latest.next_errand(&latest.state.level.tiles, &mut errands) else { break };
            let Some(mut play) = latest.arrived(&path, dodges) else {
                setbacks += 1;
                continue;
            };
            play.take_within_reach();
            raids.push(play);
            if raids.len() == MOST_ERRANDS.min(MEMORY / self.bulk()).max(1) {
                break;
            }
        }
        raids.split_off(raids.len().saturating_sub(keep))
    }
}
