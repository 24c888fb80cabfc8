//! The things that a bot could do next on one floor, each played out on a copy.

use crate::play::Play;
use crate::skills::prospects::{Prospect, Prospects, Sight, is_cursed};
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::defs::item::ItemKind;
use engine::game::item::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    Fetch,
    Fight,
    /// A fixture that only stands in the way.
    Open,
    /// A fixture that gives something.
    Deal,
    /// Stairs to a level that is new.
    Descend,
}

/// A chore, played out on a copy.
pub struct Trial<'a> {
    pub chore: Chore,
    pub stage: usize,
    pub pos: Pos,
    /// It clears the way to something, or the stairs or some bars wait for it.
    pub leads_on: bool,
    pub after: Play<'a>,
}

/// Whether a thrifty hero leaves it lying for now: it does harm, or heals more than is missing.
pub fn is_better_left(item: Item, play: &Play) -> bool {
    let data = play.data();
    let hero = &play.state.hero;
    let is_wasted = |effect| match effect {
        Effect::Heal(amount) => hero.hp.saturating_add(amount) > hero.max_hp(data),
        Effect::HealFully => hero.hp > hero.max_hp(data) / 2,
        _ => false,
    };
    is_cursed(item, data)
        || data[item.def].kind == ItemKind::Boon && data[item.def].hooks.on(Trigger::Pickup).any(is_wasted)
}

/// Whether the stairs of this floor lead to a level that the hero has been on.
pub fn knows_below(play: &Play) -> bool {
    play.state.elsewhere.keys().any(|&stage| stage > play.state.stage)
}

/// A `thrifty` hero picks the weapon and the potions for each fight; any other takes what hurts least now.
pub fn try_out<'a>(
    play: &Play<'a>,
    seen: &Prospects,
    prospect: &Prospect,
    thrifty: bool,
) -> Option<Trial<'a>> {
    let level = &play.state.level;
    let pos = prospect.pos;
    let done = |chore, leads_on, after| Some(Trial { chore, stage: play.state.stage, pos, leads_on, after });
    match prospect.sight {
        Sight::Spoils => {
            let mut after = play.tried(|play| play.walk(&prospect.path))?;
            after.take_within_reach();
            let now = &after.state.level;
            if level.loose.at(pos) == now.loose.at(pos) && level.stashes == now.stashes {
                return None;
            }
            done(Chore::Fetch, false, after)
        }
        Sight::Monster if play.search.restrictions.fighting => {
            let is_guard = play.state.monster_at(pos).is_some_and(|at| level.monsters[at].post.is_some());
            let (near, foe) = prospect.faced(play)?;
            let after = fought(&near, foe, thrifty)?;
            done(Chore::Fight, is_guard || level.kills_left > 0 || seen.hides_something(play, pos), after)
        }
        Sight::Fixture => {
            let fixture = level.fixtures.get(&pos).filter(|fixture| fixture.guards.is_none())?;
            let mut offers = play.data()[fixture.def].offers.iter();
            let gives = offers.any(|offer| !offer.gives.is_empty() || !offer.hooks.all().is_empty());
            let near = prospect.reached(play)?;
            // A price in attacks may need another weapon in hand.
            let mut uses = near.uses(pos);
            if uses.is_empty() {
                uses = near.with_each_weapon().iter().flat_map(|armed| armed.uses(pos)).collect();
            }
            // Whoever has no key buys one before anything else.
            let finds_key = |after: &Play| play.state.hero.keys.len() < after.state.hero.keys.len();
            let after = uses.into_iter().rev().max_by_key(|after| (finds_key(after), after.worth()))?;
            let leads_on =
                finds_key(&after) || fixture.uses_left.is_some() && seen.hides_something(play, pos);
            done(if gives { Chore::Deal } else { Chore::Open }, leads_on, after)
        }
        Sight::Stairs if !knows_below(play) => done(Chore::Descend, true, prospect.climbed(play)?),
        _ => None,
    }
}

fn fought<'a>(near: &Play<'a>, foe: Pos, thrifty: bool) -> Option<Play<'a>> {
    let bought = near.affordable().into_iter().filter_map(|offer| near.tried(|play| play.buy(offer)));
    let armed = near.with_each_weapon().into_iter().chain(bought);
    let ends = armed.filter_map(|mut play| play.strike_or_heal(foe).then_some(play)).rev();
    if thrifty {
        ends.max_by_key(Play::worth).or_else(|| near.kills(foe, 1).pop())
    } else {
        ends.min_by_key(|end| end.state.tally.damage_taken)
    }
}

/// The hero on each other floor that known stairs lead to.
pub fn other_floors<'a>(play: &Play<'a>, seen: &Prospects) -> Vec<(Play<'a>, Prospects)> {
    let mut floors: Vec<(Play, Prospects)> = Vec::new();
    for stairs in [Sight::StairsBack, Sight::Stairs] {
        let onward = |play: &Play<'a>, seen: &Prospects| {
            if stairs == Sight::Stairs && !knows_below(play) {
                return None;
            }
            let there = seen.of_sight(stairs).next()?.climbed(play)?;
            Some((Prospects::of(&there), there))
        };
        let mut next = onward(play, seen);
        while let Some((seen, there)) = next {
            next = onward(&there, &seen);
            floors.push((there, seen));
        }
    }
    floors
}
