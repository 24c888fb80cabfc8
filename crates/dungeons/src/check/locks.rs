//! Doors, bars and stairs that never open, since what opens them is missing or lies behind them.

use super::advance::{Advance, Lock, Reach, prices};
use super::reach;
use super::supply::Supply;
use engine::base::diagnostic::Severity;
use engine::base::position::Pos;
use engine::base::report::Report;
use engine::base::text::noun;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::defs::fixture::FixtureDef;
use engine::content::defs::lexicon::ItemId;
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use std::collections::BTreeSet;

/// Unless `is_whole`, `content` lacks some levels of its campaign, from which the hero may bring anything.
pub fn examine(content: &Content, bundle: &Bundle, is_whole: bool, report: &Report) {
    let data = &content.data;
    let levels: Vec<_> = content.levels().collect();
    let supply = if is_whole { Supply::at_start(content) } else { Supply::everything(data) };
    let mut journey = Journey { data, bundle, levels: &levels, is_whole, supply, advances: Vec::new() };
    // Stairs back join levels into one place, in which a key may be carried either way.
    for joined in levels.chunk_by(|_, below| below.has_stairs_back) {
        let first = journey.advances.len();
        let end = first + joined.len();
        journey.explore(first, end);
        for advance in &journey.advances[first..] {
            journey.report(advance, end, report);
        }
        if !journey.is_through() {
            return;
        }
    }
}

struct Journey<'a> {
    data: &'a Registry,
    bundle: &'a Bundle,
    levels: &'a [&'a Level],
    is_whole: bool,
    supply: Supply<'a>,
    /// One for each level that has been entered.
    advances: Vec<Advance<'a>>,
}

impl Journey<'_> {
    fn is_through(&self) -> bool {
        self.advances.last().is_none_or(|advance| advance.is_through(&self.supply))
    }

    /// Opens all that can be opened on the levels from `first` to before `end`.
    fn explore(&mut self, first: usize, end: usize) {
        loop {
            let next = self.advances.len();
            if next < end && self.is_through() {
                let has_return = next + 1 < end || !self.is_whole;
                self.advances.push(Advance::begin(
                    self.levels[next],
                    self.data,
                    has_return,
                    &mut self.supply,
                ));
                continue;
            }
            let mut ready = Vec::new();
            for index in first..next {
                ready.extend(self.advances[index].ready(&self.supply).into_iter().map(|lock| (index, lock)));
            }
            if ready.is_empty() {
                return;
            }
            // Doors wait for all else, so that one which is the only way on is known to be.
            let is_door = |(_, lock): &(usize, Lock)| matches!(lock, Lock::Door(_));
            if !ready.iter().all(is_door) {
                ready.retain(|lock| !is_door(lock));
            } else if let [(index, ref lock @ Lock::Door(def))] = ready[..]
                && self.advances[index].waiting[lock].len() == 1
                && !self.is_through()
                && let [(price, times)] = prices(&self.data[def]).collect::<Vec<_>>()[..]
            {
                self.supply.spend(price, times);
            }
            for (index, lock) in ready {
                self.advances[index].pass(&lock, &mut self.supply);
            }
        }
    }

    /// It is an error where locks keep the hero from going on. No level from `end` on can be come back from.
    fn report(&self, advance: &Advance, end: usize, report: &Report) {
        let level = advance.level;
        let source = &self.bundle.levels[level.file];
        // Stairs that are walled off have an error of their own.
        let is_stuck = !advance.is_through(&self.supply) && reach::gets_to_stairs(level, self.data);
        let severity = if is_stuck { Severity::Error } else { Severity::Warning };
        for (lock, cells) in &advance.waiting {
            let cause = match lock {
                _ if !report.has_room(severity, source) => None,
                &Lock::Door(def) => self.why_locked(&self.data[def], is_stuck, end),
                Lock::Guards(guards) => self.why_guarded(advance, guards),
                Lock::Offer(..) | Lock::Gap | Lock::Stairs(_) => None,
            };
            let Some(cause) = cause else { continue };
            for &(pos, _) in cells.iter().filter(|&&(_, reach)| reach == Reach::Foot) {
                let name = advance.thing(pos).map_or("", |(_, spawn)| noun(self.data.name_of(spawn)));
                report.add(severity, source, || level.place(pos), &format!("this {name} {cause}"));
            }
        }
        if !is_stuck || !advance.is_at_stairs {
            return;
        }
        if let Some(cause) = self.why_guarded(advance, &level.guards) {
            report.error(source, level.guard_lists[0].1, &format!("the way down {cause}"));
        } else if !report.has_errors() {
            let (wanted, possible) = (level.kills, advance.kills);
            let message = format!(
                "`kills` is {wanted}, but only {possible} can be made before the stairs open; \
                 lower it, or open a way to more monsters"
            );
            report.error(source, level.kills_place, &message);
        }
    }

    fn why_guarded(&self, advance: &Advance, guards: &str) -> Option<String> {
        let (pos, guard) = advance.survivor(guards)?;
        Some(format!(
            "waits for the {} at {}, which cannot be reached before it opens; move that guard in front of it",
            noun(self.data.name_of(guard)),
            self.place(advance.level, pos)
        ))
    }

    /// Fewer keys than doors is good design, so keys that are spent count only where the hero `is_stuck`.
    fn why_locked(&self, door: &FixtureDef, is_stuck: bool, end: usize) -> Option<String> {
        let (price, times) = prices(door).next()?;
        let name = noun(&door.name);
        if price.attacks > 0 && !self.supply.has_weapon {
            return Some(format!(
                "needs a weapon, and none can be had by then; place one, or remove the {name}"
            ));
        }
        let (item, count) = price.item?;
        let found = self.supply.found(item);
        if !is_stuck && found >= count.saturating_mul(times) {
            return None;
        }
        let key = &self.data[item];
        let cause = match self.source_out_of_reach(item, end) {
            Some(place) => format!("but the one at {place} cannot be reached before it opens; move that"),
            None if found > 0 => format!("and too few can be had by then; place another `{}`", key.id),
            None => format!("which is nowhere to be had by then; place `{}`", key.id),
        };
        Some(format!("needs the {}, {cause}, or remove the {name}", noun(&key.name)))
    }

    /// The place of a thing that would yield an item, but that the hero does not get to.
    fn source_out_of_reach(&self, item: ItemId, end: usize) -> Option<String> {
        for (index, level) in self.levels[..end].iter().enumerate() {
            let mut tried = BTreeSet::new();
            for (pos, glyph, spawn) in level.placings() {
                let is_reached = self.advances.get(index).is_some_and(|it| it.reach(pos) == Reach::Foot);
                if !is_reached && tried.insert(glyph) && self.yields(spawn, item) {
                    return Some(self.place(level, pos));
                }
            }
        }
        None
    }

    fn yields(&self, spawn: &Spawn, item: ItemId) -> bool {
        let mut supply = Supply::empty(self.data);
        supply.take_for_free(spawn);
        supply.found(item) > 0
    }

    fn place(&self, level: &Level, pos: Pos) -> String {
        let (line, column) = level.place(pos);
        format!("{}:{line}:{column}", self.bundle.levels[level.file].name)
    }
}
