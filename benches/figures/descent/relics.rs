//! What comes of each offer of relics along a best route, if each of its relics is forced.

use super::coverage;
use super::made::Made;
use engine::base::position::Pos;
use engine::game::actor::Who;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::state::State;
use std::collections::{BTreeMap, BTreeSet};

pub struct Offer {
    /// Each with the best score that was found after taking it.
    pub relics: Vec<(String, Option<u64>)>,
    /// The best route's.
    pub taken: usize,
    /// For each other relic that can win: whether its best route has other fights or prizes, and needs them. It needs
    /// them if the first route loses or scores less with that relic. Two searches would differ by chance alone.
    pub changes: Vec<bool>,
}

/// Where a route fights, picks up or uses something, by stage.
fn deeds(made: &Made, from: &State, commands: &[Command]) -> BTreeSet<(usize, Pos)> {
    let mut deeds = BTreeSet::new();
    made.replay(from, commands, |_, state, events| {
        for event in events {
            if let Event::FightStarted { pos, .. }
            | Event::PickedUp { who: Who::Hero, pos, .. }
            | Event::UsedFixture { pos, .. } = *event
            {
                deeds.insert((state.stage, pos));
            }
        }
    });
    deeds
}

/// Each search gets `steps`, and begins where the best route stands at the offer. With none, nothing is forced.
pub fn offers(made: &Made, best: &[Command], steps: u64) -> Vec<Offer> {
    let data = &made.content.data;
    let mut offers = Vec::new();
    made.replay(&made.start, best, |index, state, _| {
        let Command::Choose(dir, taken) = best[index] else { return };
        let def = &data[state.level.fixtures[&state.hero.pos.step(dir)].def];
        if !def.offers_relics(data) {
            return;
        }
        let rest = &best[index + 1..];
        let with = |choice| made.replay(state, &[Command::Choose(dir, choice)], |_, _, _| {});
        let old_deeds = deeds(made, &with(taken), rest);
        let mut offer = Offer { relics: Vec::new(), taken, changes: Vec::new() };
        for (choice, relic) in def.offers.iter().enumerate() {
            let from = with(choice);
            let unchanged = made.replay(&from, rest, |_, _, _| {}).score(data);
            let known = if unchanged.is_some() { rest } else { &[] };
            let route = (steps > 0).then(|| made.best_from(&from, known, steps)).flatten();
            if let Some(route) = route.as_ref().filter(|_| choice != taken) {
                offer
                    .changes
                    .push(unchanged < Some(route.score) && deeds(made, &from, &route.commands) != old_deeds);
            }
            let name = relic.relic(data).map(|it| data[it].name.clone()).unwrap_or_default();
            offer.relics.push((name, route.map(|route| route.score)));
        }
        offers.push(offer);
    });
    offers
}

impl Offer {
    pub fn winning(&self) -> usize {
        self.relics.iter().filter(|(_, score)| score.is_some()).count()
    }

    /// The relic that scored most when it was forced.
    fn strongest(&self) -> usize {
        (0..self.relics.len()).max_by_key(|&index| (self.relics[index].1, index == self.taken)).unwrap_or(0)
    }
}

/// For each relic, how often it is the `chosen` one of an offer, and how often it is offered. The least chosen first.
fn shares<'a>(
    offers: impl Iterator<Item = &'a Offer>,
    chosen: fn(&Offer) -> usize,
) -> Vec<(&'a str, u32, u32)> {
    let mut counts: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
    for offer in offers {
        for (index, (name, _)) in offer.relics.iter().enumerate() {
            let (taken, offered) = counts.entry(name).or_default();
            *taken += u32::from(index == chosen(offer));
            *offered += 1;
        }
    }
    let mut shares: Vec<_> =
        counts.into_iter().map(|(name, (taken, offered))| (name, taken, offered)).collect();
    shares.sort_by_key(|&(_, taken, offered)| 1000 * taken / offered);
    shares
}

/// The offers are by class.
pub fn print_shares(offers: &BTreeMap<String, Vec<Offer>>, were_forced: bool) {
    println!("\nEach relic's share of the best routes that were offered it");
    let print = |lead: &str, shares: Vec<(&str, u32, u32)>| {
        let words = shares
            .iter()
            .map(|(name, taken, offered)| format!("{name} {}% ({taken}/{offered})", 100 * taken / offered));
        coverage::paragraph(lead, &Vec::from_iter(words));
    };
    print("all classes", shares(offers.values().flatten(), |offer| offer.taken));
    if were_forced {
        print("by the forced searches instead", shares(offers.values().flatten(), Offer::strongest));
    }
    for (class, offers) in offers {
        let mut shares = shares(offers.iter(), |offer| offer.taken);
        shares.retain(|&(_, taken, offered)| !(10 * offered..=65 * offered).contains(&(100 * taken)));
        print(&format!("{class}, outside 10 to 65%"), shares);
    }
}
