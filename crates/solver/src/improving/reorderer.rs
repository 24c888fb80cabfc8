//! Improves a whole route by annealing: it changes a few deeds, plays the rest again, and keeps the change unless
//! that is much worse. A route may borrow HP, so one that does not win yet has a measure too: its debt.

use super::plan::{Act, Deed};
use super::sweeper::report;
use crate::lanes::Lane;
use crate::play::{MEMORY, Play};
use engine::base::rng::Rng;
use engine::game::command::Command;
use engine::game::rules::brewing;
use engine::game::state::Phase;
use std::rc::Rc;

const DEEDS_BETWEEN_MARKS: usize = 4;
/// Deeds that cannot be done yet are tried again after each fight or fixture, but only so many.
const MOST_PUT_OFF: usize = 6;
/// One HP of debt weighs as much as this many points of score.
const INTEREST: i64 = 3;

/// The line as it stood after so many deeds.
struct Mark<'a> {
    deeds: usize,
    play: Play<'a>,
    debt: u32,
}

struct Route<'a> {
    deeds: Vec<Deed>,
    marks: Vec<Rc<Mark<'a>>>,
    value: i64,
}

pub struct Reorderer<'a> {
    route: Route<'a>,
    /// The most by which a change may be worse, in thousandths of the route's scale.
    heat: usize,
    rng: Rng,
}

impl<'a> Reorderer<'a> {
    /// `None` if the deeds do not lead to the end, even on borrowed HP.
    pub fn new(start: Play<'a>, deeds: &[Deed], lane: &Lane, mut rng: Rng) -> Option<Self> {
        if start.bulk() * deeds.len() / DEEDS_BETWEEN_MARKS > MEMORY {
            return None;
        }
        let marks = vec![Rc::new(Mark { deeds: 0, play: start, debt: 0 })];
        let route = played(Route { deeds: Vec::new(), marks, value: 0 }, deeds, i64::MIN, lane)?;
        Some(Self { route, heat: [0, 20, 60, 200][rng.below(4)], rng })
    }

    /// Tries one change.
    pub fn advance(&mut self, lane: &Lane) {
        let mut deeds = self.route.deeds.clone();
        lane.search.meter.charge(1 + deeds.len() / 32);
        let place = self.rng.below(deeds.len());
        let mut first = deeds.len();
        for _ in 0..[1, 1, 1, 2, 2, 3][self.rng.below(6)] {
            let near = (place + self.rng.below(9)).saturating_sub(4).min(deeds.len().saturating_sub(1));
            first = first.min(self.change(&mut deeds, near).unwrap_or(first));
        }
        if first == self.route.deeds.len() {
            return;
        }
        let marks = self.route.marks[..self.route.marks.partition_point(|mark| mark.deeds <= first)].to_vec();
        let done = marks.last().map_or(0, |mark| mark.deeds);
        let scale = self.route.value.abs().max(self.route.marks[0].play.state.hero.hp.into());
        let leeway = self.rng.below(self.heat + 1).min(self.rng.below(self.heat + 1)) as i64;
        let least = self.route.value - scale / 10 * leeway / 100;
        let beginning = Route { deeds: deeds[..done].to_vec(), marks, value: 0 };
        if let Some(route) = played(beginning, &deeds[done..], least, lane) {
            self.route = route;
        }
    }

    /// Makes a change at or after `at`, and returns the first place that differs.
    fn change(&mut self, deeds: &mut Vec<Deed>, at: usize) -> Option<usize> {
        let (rng, marks) = (&mut self.rng, &self.route.marks);
        let is_choice = |deed: &Deed| !matches!(deed.act, Act::Enter | Act::Take(_) | Act::Forage);
        let skips = rng.below(4) > 0;
        let at = (at..deeds.len()).find(|&at| !skips || is_choice(&deeds[at]))?;
        let play = &marks[marks.partition_point(|mark| mark.deeds <= at) - 1].play;
        let is_fight = |deed: &Deed| matches!(deed.act, Act::Fight(_));
        // A deed takes along what is picked up after it.
        let end = at + 1 + deeds[at + 1..].iter().take_while(|deed| !is_choice(deed)).count();
        let can_move = !matches!(deeds[at].act, Act::Stairs | Act::Forage);
        match (rng.below(10), deeds[at].act) {
            (0..=3, act) if can_move => {
                let (stage, is_portable) = (deeds[at].stage, matches!(act, Act::Use(_) | Act::Buy(_)));
                let end = if is_portable || rng.below(4) == 0 { at + 1 } else { end };
                let mut moved: Vec<_> = deeds.drain(at..end).collect();
                let fits = |&to: &usize| {
                    is_choice(&deeds[to]) && (deeds[to].stage == stage || is_portable && to.abs_diff(at) < 40)
                };
                let to = rng.pick(&(0..deeds.len()).filter(fits).collect::<Vec<_>>()).map_or(at, |&to| to);
                let stage = deeds.get(to).map_or(stage, |deed| deed.stage);
                for deed in moved.iter_mut() {
                    deed.stage = stage;
                }
                deeds.splice(to..to, moved);
                return Some(at.min(to));
            }
            (4, _) if can_move => drop(deeds.remove(at)),
            (5, Act::Fight(_)) => {
                let other = (at + 1..deeds.len()).filter(|&it| is_fight(&deeds[it])).nth(rng.below(8))?;
                (deeds[at].weapon, deeds[other].weapon) = (deeds[other].weapon, deeds[at].weapon);
            }
            (5 | 6, Act::Fixture(Some(_))) => {
                let offers =
                    play.state.level.fixtures.get(&deeds[at].at).map(|it| play.data()[it.def].offers.len());
                deeds[at].act = Act::Fixture(Some(rng.below(offers?)));
            }
            (5 | 6, Act::Buy(_)) => deeds[at].act = Act::Buy(rng.below(play.data().shop.offers)),
            (6 | 7, Act::Fight(_) | Act::Fixture(_)) => {
                let belt: Vec<_> = play.state.hero.belt(play.data()).map(|worn| worn.item).collect();
                deeds[at].weapon = belt.get(rng.below(belt.len() + 1)).copied();
                deeds[at].walk = Rc::new([]);
            }
            _ => {
                let later = marks.iter().find(|mark| mark.deeds >= at).map_or(play, |mark| &mark.play);
                let play = [later, play].into_iter().find(|play| play.state.stage == deeds[at].stage)?;
                deeds.splice(at..at, new_deeds(play, rng)?);
            }
        }
        Some(at)
    }
}

/// Something that the hero might do about now, drawn by chance.
fn new_deeds(play: &Play, rng: &mut Rng) -> Option<Vec<Deed>> {
    let (data, hero, level) = (play.data(), &play.state.hero, &play.state.level);
    let acts = match rng.below(8) {
        _ if play.state.phase != Phase::Dungeon => {
            let patch = play.patch()?;
            vec![(Act::Brew(brewing::mix_for(*rng.pick(&patch.recipes)?, patch, data)), hero.pos)]
        }
        0..=2 => {
            let monster = rng.pick(&level.monsters)?;
            let loot = monster.pack.iter().map(|&item| Act::Take(item));
            [Act::Fight(monster.kind())].into_iter().chain(loot).map(|act| (act, monster.pos)).collect()
        }
        3 => {
            let (&pos, fixture) = level.fixtures.iter().nth(rng.below(level.fixtures.len()))?;
            let def = &data[fixture.def];
            vec![(Act::Fixture(def.has_choice.then(|| rng.below(def.offers.len()))), pos)]
        }
        4 => vec![(Act::Enter, rng.pick(level.loose.all())?.pos)],
        5 if rng.below(2) == 0 && hero.shop_tokens > 0 => {
            vec![(Act::Buy(rng.below(data.shop.offers)), hero.pos)]
        }
        5 => {
            rng.pick(&level.stashes).and_then(|it| Some(vec![(Act::Take(*rng.pick(&it.items)?), it.pos)]))?
        }
        // To make room, or to be rid of what does harm.
        6 if rng.below(4) == 0 => {
            let (_, item) = hero.holdings().nth(rng.below(hero.holdings().count()))?;
            vec![(Act::Drop(item), hero.pos)]
        }
        _ => {
            let usable = hero.holdings().map(|(_, item)| item).filter(|item| data[item.def].weapon.is_none());
            vec![(Act::Use(*rng.pick(&usable.collect::<Vec<_>>())?), hero.pos)]
        }
    };
    let belt: Vec<_> = hero.belt(data).map(|worn| worn.item).collect();
    let (stage, weapon) = (play.state.stage, belt.get(rng.below(belt.len() + 1)).copied());
    let mut deeds: Vec<_> =
        acts.into_iter().map(|(act, at)| Deed { act, stage, at, weapon, walk: Rc::new([]) }).collect();
    // What a fight or a door opens is most often the reason for it.
    if matches!(deeds[0].act, Act::Fight(_) | Act::Fixture(_)) {
        let (at, first) = (deeds[0].at, deeds[0].clone());
        let near = level.loose.all().iter().filter(|lying| !lying.dropped && lying.pos.distance(at) <= 4);
        deeds.extend(near.take(MOST_PUT_OFF).map(|it| Deed { act: Act::Enter, at: it.pos, ..first.clone() }));
    }
    Some(deeds)
}

/// The route with `rest` played after its last mark, if that comes to the end with a value of at least `least`.
fn played<'a>(mut route: Route<'a>, rest: &[Deed], least: i64, lane: &Lane) -> Option<Route<'a>> {
    let mark = route.marks.last()?.clone();
    let (mut play, mut debt, mut put_off) = (mark.play.clone(), mark.debt, Vec::<&Deed>::new());
    // Neither a route that owes nothing nor one that owes much less is given up for this one.
    let most_debt = least.min(0).saturating_neg() / INTEREST;
    for deed in rest {
        if play.state.is_over() {
            break;
        } else if !play.perform(deed, &mut debt) {
            if deed.act == Act::Stairs || lane.search.meter.is_spent() {
                return None;
            }
            let may_open = matches!(deed.act, Act::Fight(_) | Act::Fixture(_) | Act::Enter | Act::Take(_));
            put_off.extend((may_open && put_off.len() < MOST_PUT_OFF).then_some(deed));
            continue;
        }
        route.deeds.push(deed.clone());
        match deed.act {
            Act::Stairs => put_off.clear(),
            Act::Fight(_) | Act::Fixture(_) => put_off.retain(|&deed| {
                let is_done = play.perform(deed, &mut debt);
                route.deeds.extend(is_done.then(|| deed.clone()));
                !is_done
            }),
            _ => {}
        }
        if i64::from(debt) > most_debt || !play.is_allowed(&mark.play) {
            return None;
        }
        let since = route.deeds.len() - route.marks.last()?.deeds;
        if (since >= DEEDS_BETWEEN_MARKS || deed.act == Act::Stairs) && !play.state.is_over() {
            route.marks.push(Rc::new(Mark { deeds: route.deeds.len(), play: play.clone(), debt }));
        }
    }
    while play.state.phase != Phase::Dungeon && play.act(Command::Leave) {}
    let score = play.state.score(play.data())?.min(u64::MAX >> 16) as i64;
    if debt == 0 {
        report(&play, lane);
    }
    route.value = if debt == 0 { score } else { -i64::from(debt) * INTEREST };
    (route.value >= least).then_some(route)
}
