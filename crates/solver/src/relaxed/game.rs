//! The relaxed game: deeds on a chart, at the costs that the real rules have shown.

use super::act::Act;
use super::bag::Good;
use super::chart::{Chart, Node, Role, Stance};
use super::costs::{ActId, Costs, Memo};
use super::floors::Floor;
use super::health::Health;
use super::position::{Deed, Position};
use super::sketch::Relaxation;
use super::survey::Survey;
use super::trial::Trial;
use crate::play::Search;
use crate::shortcuts::Shortcuts;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::registry::Registry;
use engine::game::state::State;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;

/// So many visits to nodes cost as much as a step of the real rules.
const TICKS_PER_STEP: usize = 22;

pub struct Game<'a> {
    pub search: &'a Search<'a>,
    pub data: &'a Registry,
    pub floors: &'a [Floor],
    pub survey: &'a Survey,
    pub chart: &'a Chart,
    pub costs: Costs<'a>,
    /// The strain that follows the hero everywhere.
    strain: u32,
    walks: HashMap<(usize, Pos), Flood>,
    /// The nodes that `spread` has yet to look at.
    pub open: Vec<usize>,
    pub ticks: usize,
    /// The sum and the number of the losses of HP since somebody last asked.
    pub losses: (i64, u32),
}

impl<'a> Game<'a> {
    pub fn new(
        search: &'a Search<'a>,
        from: &State,
        Relaxation { floors, survey, .. }: &'a Relaxation,
        chart: &'a Chart,
        memo: &'a mut Memo,
    ) -> Self {
        let data = &search.content.data;
        let costs = Costs { data, survey, meter: &search.meter, memo };
        let strain = from.strain.stage.map_or(from.strain.percent, |_| 0);
        let (walks, open, ticks, losses) = Default::default();
        Self { search, data, floors, survey, chart, costs, strain, walks, open, ticks, losses }
    }

    pub fn empty_memo(from: &State, survey: &Survey, chart: &Chart) -> Memo {
        let trial = Trial::new(from, chart.stance == Stance::Wary || !survey.has_speed);
        Memo::new(trial, chart.acts.clone(), from)
    }

    pub fn first_position(&mut self, from: &State) -> Option<Position> {
        let chart = self.chart;
        let (body, health, bag) = self.costs.hero(from)?;
        let none = FixedBitSet::with_capacity(chart.nodes.len());
        let (done, reach, near) = (none.clone(), none.clone(), none);
        let mut start = Position { health, body, bag, done, reach, near, ..Position::default() };
        let is_bare = |node: &Node| {
            matches!(node.role, Role::Free) && node.haul.is_none() && node.needs.is_empty() && node.kills == 0
        };
        start.done.extend((0..chart.nodes.len()).filter(|&node| is_bare(&chart.nodes[node])));
        self.arrive(&mut start, chart.start);
        Some(start)
    }

    /// Tells the meter of the work so far. True if there is budget for more.
    pub fn may_go_on(&mut self) -> bool {
        self.search.meter.charge(self.ticks / TICKS_PER_STEP);
        self.ticks %= TICKS_PER_STEP;
        !self.search.meter.is_spent()
    }

    pub fn is_timed(&self, at: &Position) -> bool {
        self.survey.has_timers && !self.costs.build(at.body).timers.is_empty()
    }

    /// The acts that can be chosen among to do a node.
    pub fn acts(&self, at: &Position, node: usize) -> &'a [ActId] {
        match &self.chart.nodes[node].role {
            _ if at.done.contains(node) => &[],
            Role::Monster { .. } if !self.search.restrictions.fighting => &[],
            Role::Monster { fights, auras, .. } => {
                let lasts =
                    |bearers: &Vec<usize>| usize::from(bearers.iter().any(|&it| !at.done.contains(it)));
                std::slice::from_ref(
                    &fights[auras.iter().rev().fold(0, |set, bearers| set << 1 | lasts(bearers))],
                )
            }
            Role::Fixture(offers) => offers,
            Role::Thing(act) => std::slice::from_ref(act),
            _ => &[],
        }
    }

    /// False if it is refused, which leaves the position in disorder.
    pub fn play(&mut self, at: &mut Position, deed: Deed) -> bool {
        let is_done = match deed {
            Deed::At { node, choice, weapon } => {
                self.is_open(at, node) && self.go_at(at, node, choice, weapon)
            }
            Deed::Walk { node, stand } => self.walk(at, node, stand),
            Deed::Use { good, weapon } => {
                let act = self.number(Act::Use(good));
                self.pay(at, act, weapon)
            }
            Deed::TakeOff(worn) => {
                let act = self.number(Act::TakeOff(worn));
                self.pay(at, act, None)
            }
            Deed::Buy { floor, offer } => self.pay(at, self.chart.floors[floor].purchases[offer], None),
        };
        if !self.is_timed(at) {
            (at.stand, at.facing) = (None, None);
        }
        is_done
    }

    pub fn number(&mut self, act: Act) -> ActId {
        self.ticks += 2;
        self.costs.memo.acts.number(act, self.strain)
    }

    fn walk(&mut self, at: &mut Position, node: usize, stand: Option<Pos>) -> bool {
        let floor = self.chart.nodes[node].floor;
        let turns = stand.map_or(0, |stand| self.steps_to(at, floor, stand));
        (at.stand, at.facing) = (stand.map(|stand| (floor, stand)), Some(node));
        let act = self.number(Act::Wait(turns));
        turns == 0 || self.pay(at, act, None)
    }

    /// No real walk is shorter.
    pub fn steps_to(&mut self, at: &Position, floor: usize, stand: Pos) -> u32 {
        let Some(from) = at.stand.filter(|&(on, _)| on == floor) else { return 0 };
        let (search, tiles) = (self.search, &self.floors[floor].level.tiles);
        let flood =
            || search.flood_over(tiles, from.1, Flood::NO_LIMIT, |tile| tile.may_open() || tile.is_stairs());
        self.walks.entry(from).or_insert_with(flood).distance(stand).unwrap_or(0)
    }

    fn go_at(&mut self, at: &mut Position, node: usize, choice: usize, weapon: Option<Good>) -> bool {
        let (chart, acts) = (self.chart, self.acts(at, node));
        let Node { role, is_passage, is_endless, has_sway, .. } = &chart.nodes[node];
        at.facing = None;
        let steps_on = at.done.contains(node) || *is_passage && matches!(role, Role::Free | Role::Thing(_));
        if steps_on && chart.has_tolls {
            let tolls: smallvec::SmallVec<[ActId; 4]> = self.tolls(&at.done, node).collect();
            let holds =
                |game: &Self, act| weapon.filter(|_| game.costs.memo.acts.get(act).needs_weapon(game.data));
            if !tolls.into_iter().all(|act| self.pay(at, act, holds(self, act))) {
                return false;
            }
        }
        match role {
            _ if at.done.contains(node) => {}
            Role::Free => {}
            Role::Exit | Role::Stairs(_) => return self.leave(at, node, choice),
            _ if acts.get(choice).is_some_and(|&act| self.pay(at, act, weapon)) => {
                at.done.set(node, !is_endless)
            }
            _ => return false,
        }
        if chart.has_tolls {
            self.arrive(at, if steps_on { node } else { at.here });
        } else if !is_endless {
            self.open.push(node);
            if *has_sway {
                self.open
                    .extend(at.near.ones().filter(|&other| matches!(chart.nodes[other].role, Role::Free)));
            }
            self.spread(at);
        }
        true
    }

    /// The weapons in the bag, one by one.
    pub fn weapons<'p>(&self, at: &'p Position) -> impl Iterator<Item = Good> + use<'a, 'p> {
        let data = self.data;
        let stacks =
            at.bag.all().iter().filter(move |(good, _)| good.attacks > 0 && data[good.def].is_melee());
        stacks.flat_map(|&(good, count)| std::iter::repeat_n(good, count as usize))
    }

    fn leave(&mut self, at: &mut Position, node: usize, left_behind: usize) -> bool {
        if left_behind > 0 {
            let left = self
                .weapons(at)
                .enumerate()
                .filter(|&(nth, _)| left_behind.checked_shr(nth as u32).is_some_and(|bits| bits & 1 == 1));
            for (_, weapon) in left.collect::<Vec<_>>() {
                at.bag.take(weapon, 1);
            }
        }
        self.haul(at, node);
        at.stand = None;
        match self.chart.nodes[node].role {
            Role::Stairs(below) => {
                let above = self.chart.floors.iter().filter(|floor| floor.zone < self.chart.zone(below));
                for floor in above {
                    at.done.union_with(&floor.nodes);
                }
                self.arrive(at, below);
            }
            _ => at.has_won = true,
        }
        true
    }

    /// Does one act to the hero.
    pub fn pay(&mut self, at: &mut Position, act: ActId, weapon: Option<Good>) -> bool {
        self.ticks += 2;
        let full = self.costs.build(at.body).full;
        let is_beyond_charms = !self.survey.allows(Shortcuts::LINEAR_HP)
            && at.debt.is_some()
            && self.costs.outcome(at.body, at.health, act, weapon).is_none();
        let Some(outcome) =
            self.costs.outcome(at.body, if is_beyond_charms { full } else { at.health }, act, weapon)
        else {
            return false;
        };
        let lacking: Health = (outcome.need - at.health).max(0);
        match &mut at.debt {
            Some(debt) => debt.health += i64::from(lacking),
            None if lacking > 0 => return false,
            None => {}
        }
        for &(good, count) in outcome.takes.all() {
            match (at.bag.take(good, count), &mut at.debt) {
                (0, _) => {}
                (lacking, Some(debt)) => debt.prices += f64::from(lacking) / f64::from(count),
                _ => return false,
            }
        }
        if outcome.change < 0 {
            self.losses = (self.losses.0 - i64::from(outcome.change), self.losses.1.wrapping_add(1));
        }
        if outcome.stolen > 0 {
            at.bag.take(Good::plain(self.data.rules.gold), outcome.stolen);
        }
        for &(good, count) in outcome.gives.all() {
            at.bag.add(good, count);
        }
        (at.body, at.health) = (outcome.body, (at.health + lacking + outcome.change).min(outcome.most));
        true
    }
}
