//! The relaxed game: deeds on a chart, at the costs that the real rules have shown.

use super::bag::Good;
use super::chart::{Chart, Node, Role, Stance};
use super::costs::{ActId, Costs};
use super::floors::Floor;
use super::position::{Deed, Position};
use super::survey::Survey;
use super::trial::{Act, Health, Trial, whole_hp};
use crate::base::grid::Flood;
use crate::base::position::Pos;
use crate::content::defs::item::Kind;
use crate::content::defs::score::Measure;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::score;
use crate::game::state::State;
use crate::solver::play::Search;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;

/// So many visits to nodes cost as much as a step of the real rules.
const TICKS_PER_STEP: usize = 24;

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
    open: Vec<usize>,
    pub ticks: usize,
}

impl<'a> Game<'a> {
    /// The game and its first position.
    pub fn new(
        search: &'a Search<'a>,
        from: &State,
        floors: &'a [Floor],
        survey: &'a Survey,
        chart: &'a Chart,
    ) -> Option<(Self, Position)> {
        let data = &search.content.data;
        let trial = Trial::new(data, survey, from, chart.stance == Stance::Wary || !survey.has_speed);
        let mut costs = Costs::new(trial, chart.acts.clone(), from, (data, survey, &search.meter));
        let (body, health, bag) = costs.hero(from)?;
        let (strain, (walks, open, ticks)) =
            (from.strain.stage.map_or(from.strain.percent, |_| 0), Default::default());
        let mut game = Self { search, data, floors, survey, chart, costs, strain, walks, open, ticks };
        let none = FixedBitSet::with_capacity(chart.nodes.len());
        let (done, reach, near) = (none.clone(), none.clone(), none);
        let mut start = Position { health, body, bag, done, reach, near, ..Position::default() };
        let is_bare = |node: &Node| {
            node.role == Role::Free && node.haul.is_none() && node.needs.is_empty() && node.kills == 0
        };
        start.done.extend((0..chart.nodes.len()).filter(|&node| is_bare(&chart.nodes[node])));
        game.arrive(&mut start, chart.start);
        Some((game, start))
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

    pub fn is_open(&self, at: &Position, node: usize) -> bool {
        let Node { needs, kills, floor, .. } = &self.chart.nodes[node];
        needs.iter().all(|&other| at.done.contains(other))
            && (*kills == 0
                || at.done.intersection_count(&self.chart.floors[*floor].monsters) >= *kills as usize)
    }

    /// What a step onto a node sets off, in order.
    fn tolls(&self, done: &FixedBitSet, node: usize) -> impl Iterator<Item = ActId> {
        let Node { threats, terrain, .. } = &self.chart.nodes[node];
        let live = threats
            .iter()
            .filter(|it| !done.contains(it.monster) && it.shield.is_none_or(|shield| done.contains(shield)));
        live.map(|threat| threat.hurt).chain(*terrain)
    }

    fn is_toll(&self, at: &Position, node: usize) -> bool {
        self.chart.has_tolls && self.tolls(&at.done, node).next().is_some()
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
        self.costs.acts.number(act, self.strain)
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
                |game: &Self, act| weapon.filter(|_| game.costs.acts.get(act).needs_weapon(game.data));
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
                self.open.extend(at.near.ones().filter(|&other| chart.nodes[other].role == Role::Free));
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
            left.collect::<Vec<_>>().into_iter().for_each(|(_, weapon)| _ = at.bag.take(weapon, 1));
        }
        self.haul(at, node);
        at.stand = None;
        match self.chart.nodes[node].role {
            Role::Stairs(below) => {
                let above = self.chart.floors.iter().filter(|floor| floor.zone < self.chart.zone(below));
                above.for_each(|floor| at.done.union_with(&floor.nodes));
                self.arrive(at, below);
            }
            _ => at.has_won = true,
        }
        true
    }

    fn haul(&mut self, at: &mut Position, node: usize) {
        if let (false, Some(haul)) = (at.done.put(node), self.chart.nodes[node].haul) {
            self.pay(at, haul, None);
        }
    }

    /// Puts the hero in a node, and works out afresh what is in reach.
    pub fn arrive(&mut self, at: &mut Position, node: usize) {
        let (chart, is_toll) = (self.chart, self.is_toll(at, node));
        at.reach.clear();
        at.near.clear();
        at.here = node;
        at.reach.insert(node);
        if chart.nodes[node].role == Role::Free {
            self.haul(at, node);
        }
        for &next in &chart.nodes[node].links {
            // From a cell that costs something, each way off is a decision.
            match is_toll && chart.nodes[next].is_passage {
                true => at.near.insert(next),
                false => self.open.push(next),
            }
        }
        self.spread(at);
    }

    /// Takes in the nodes of `open` that ask for no decision, and whatever lies behind them.
    fn spread(&mut self, at: &mut Position) {
        while let Some(node) = self.open.pop() {
            self.ticks += 1;
            if at.reach.contains(node) {
                continue;
            }
            let Node { role, is_passage, links, .. } = &self.chart.nodes[node];
            if !at.done.contains(node) && matches!(role, Role::Free) && self.is_open(at, node) {
                self.haul(at, node);
            }
            let is_clear = at.done.contains(node) && !self.is_toll(at, node);
            at.near.set(node, !is_clear);
            if is_clear && *is_passage {
                at.reach.insert(node);
                self.open.extend(links.iter().filter(|&&next| !at.reach.contains(next)));
            }
        }
    }

    /// Does one act to the hero.
    pub fn pay(&mut self, at: &mut Position, act: ActId, weapon: Option<Good>) -> bool {
        self.ticks += 2;
        let full = self.costs.build(at.body).full;
        let is_beyond_charms = self.survey.has_charms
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
        if outcome.stolen > 0 {
            at.bag.take(Good::plain(self.data.rules.gold), outcome.stolen);
        }
        outcome.gives.all().iter().for_each(|&(good, count)| at.bag.add(good, count));
        (at.body, at.health) = (outcome.body, (at.health + lacking + outcome.change).min(outcome.most));
        true
    }

    /// What a win from here would score.
    pub fn score(&self, at: &Position) -> u64 {
        let hp = u64::from(whole_hp(at.health)) * self.weight(Measure::Hp);
        let of_goods =
            at.bag.all().iter().map(|&(good, count)| self.worth(good).saturating_mul(count.into()));
        of_goods.fold(self.costs.build(at.body).score + hp, u64::saturating_add)
    }

    pub fn weight(&self, measure: Measure) -> u64 {
        self.data
            .score
            .iter()
            .filter(|&&(what, _)| what == measure)
            .map(|&(_, weight)| u64::from(weight))
            .sum()
    }

    pub fn gold_price(&self, act: ActId) -> u32 {
        let Act::Offer { def, index, .. } = *self.costs.acts.get(act) else { return 0 };
        let price = self.data[def].offers[index].price.item;
        price.filter(|&(item, _)| item == self.data.rules.gold).map_or(0, |(_, count)| count)
    }

    pub fn scores_hp_alone(&self) -> bool {
        self.data.score.iter().all(|&(what, weight)| what == Measure::Hp || weight == 0)
    }

    fn worth(&self, good: Good) -> u64 {
        if self.scores_hp_alone() {
            return 0;
        }
        let (item, mut holder) = (good.item(1), Actor::default());
        match self.data[good.def].kind {
            _ if good.def == self.data.rules.gold => holder.gold = 1,
            Kind::Key => holder.keys.push(item),
            _ => holder.pack.push(item),
        }
        score::worth(&holder, self.data) - score::worth(&Actor::default(), self.data)
    }
}
