//! Plays moves on a graph, at the costs that the real rules have shown.

use super::action::{Action, ActionId};
use super::analysis::{Analysis, weight};
use super::bag::Good;
use super::floors::Floor;
use super::graph::{Graph, GraphNode, Role};
use super::memo::{ActionMemo, BodyId, Query, Transition};
use super::position::{DEBT_KINDS, Move, Position, whole_hp};
use super::simulator::Transfer;
use crate::budget::Meter;
use crate::shortcuts::Shortcuts;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::defs::score::Measure;
use engine::content::registry::Registry;
use engine::game::state::State;
use fixedbitset::FixedBitSet;
use smallvec::SmallVec;
use std::ops::Deref;

/// So many visits to nodes cost as much as a step of the real rules.
const TICKS_PER_STEP: usize = 22;

/// All about a relaxed game that never changes.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub data: &'a Registry,
    pub floors: &'a [Floor],
    pub analysis: &'a Analysis,
    pub graph: &'a Graph,
    pub may_fight: bool,
}

impl Model<'_> {
    /// A new memo, and the first position in its terms.
    pub fn begin(self, from: &State) -> Option<(ActionMemo, Position)> {
        let (mut memo, mut start) = ActionMemo::new(self, from)?;
        let nodes = &self.graph.nodes;
        for set in [&mut start.done, &mut start.reach, &mut start.near] {
            *set = FixedBitSet::with_capacity(nodes.len());
        }
        start.done.extend((0..nodes.len()).filter(|&node| nodes[node].is_bare()));
        RelaxedGame::new(self, &mut memo).arrive(&mut start, self.graph.start);
        Some((memo, start))
    }

    pub fn scores_hp_alone(self) -> bool {
        self.data.score.iter().all(|&(what, weight)| what == Measure::Hp || weight == 0)
    }
}

pub enum MemoAccess<'a> {
    Exclusive(&'a mut ActionMemo),
    /// Other threads read it too, so nothing can be added.
    Shared(&'a ActionMemo),
}

impl Deref for MemoAccess<'_> {
    type Target = ActionMemo;

    #[inline]
    fn deref(&self) -> &ActionMemo {
        match self {
            Self::Exclusive(memo) => memo,
            Self::Shared(memo) => memo,
        }
    }
}

/// A short-lived view of a model and a memo.
pub struct RelaxedGame<'a> {
    pub model: Model<'a>,
    pub memo: MemoAccess<'a>,
    /// A shared memo lacked something, so every answer since is void.
    pub has_missed: bool,
    /// The work that no meter has been told of.
    pub ticks: usize,
    /// The nodes that `spread` has yet to look at.
    pub(super) stack: Vec<usize>,
}

impl<'a> RelaxedGame<'a> {
    pub fn new(model: Model<'a>, memo: &'a mut ActionMemo) -> Self {
        Self { model, memo: MemoAccess::Exclusive(memo), has_missed: false, ticks: 0, stack: Vec::new() }
    }

    pub fn read_only(model: Model<'a>, memo: &'a ActionMemo) -> Self {
        Self { model, memo: MemoAccess::Shared(memo), has_missed: false, ticks: 0, stack: Vec::new() }
    }

    /// Tells the meter of the work so far.
    pub fn charge(&mut self, meter: &Meter) {
        meter.charge(std::mem::take(&mut self.ticks).div_ceil(TICKS_PER_STEP));
    }

    /// Adds to the memo, or else notes a miss.
    #[cold]
    fn extend_memo<T>(&mut self, extend: impl FnOnce(&mut ActionMemo) -> Option<T>) -> Option<T> {
        let MemoAccess::Exclusive(memo) = &mut self.memo else {
            self.has_missed = true;
            return None;
        };
        let result = extend(memo);
        self.ticks += TICKS_PER_STEP * std::mem::take(&mut memo.simulator.steps);
        result
    }

    /// For an action that belongs to no place. `None` only for a miss.
    pub fn intern(&mut self, action: Action) -> Option<ActionId> {
        self.ticks += 2;
        let key = (action, self.model.analysis.strain);
        let known = self.memo.actions.get_index_of(&key);
        let index = known.or_else(|| self.extend_memo(|memo| Some(memo.actions.insert_full(key).0)))?;
        Some(index as ActionId)
    }

    fn look_up(&mut self, query: Query) -> Option<Transition> {
        self.ticks += 2;
        if let Some(&known) = self.memo.get(&query) {
            return known;
        }
        let model = self.model;
        self.extend_memo(|memo| memo.learn(model, query))
    }

    /// What an action would do to the hero of a position, given the HP. `None` if it is refused with any.
    #[inline(always)]
    pub fn transition(
        &mut self,
        at: &Position,
        action: ActionId,
        weapon: Option<Good>,
    ) -> Option<Transition> {
        if weapon.is_none()
            && let Some(transition) = self.memo.get_plain(at.body, action)
            && !self.brings_level(at, transition)
        {
            self.ticks += 2;
            return Some(transition);
        }
        self.any_transition(at, action, weapon)
    }

    /// Then the XP that the hero has make a difference.
    #[inline]
    fn brings_level(&self, at: &Position, transition: Transition) -> bool {
        at.xp > 0 && at.xp.saturating_add(transition.xp_earned) >= self.model.data.hero.xp_per_level
    }

    fn any_transition(
        &mut self,
        at: &Position,
        action: ActionId,
        weapon: Option<Good>,
    ) -> Option<Transition> {
        let mut query = Query { weapon, ..Query::plain(at.body, action) };
        if !self.model.analysis.allows(Shortcuts::LINEAR_HP) {
            query.health = at.health;
            if at.debt.is_some() && self.look_up(query).is_none() {
                query.health = self.memo.facts(at.body).max_health;
            }
        }
        let transition = self.look_up(query)?;
        if self.brings_level(at, transition) {
            return self.look_up(Query { xp: at.xp, ..query });
        }
        Some(transition)
    }

    /// The same for a body alone, at full HP and without XP.
    pub fn transition_of(
        &mut self,
        body: BodyId,
        action: ActionId,
        weapon: Option<Good>,
    ) -> Option<Transition> {
        let is_linear = self.model.analysis.allows(Shortcuts::LINEAR_HP);
        let health = if is_linear { 0 } else { self.memo.facts(body).max_health };
        self.look_up(Query { weapon, health, ..Query::plain(body, action) })
    }

    #[inline]
    pub fn is_timed(&self, at: &Position) -> bool {
        self.model.analysis.has_timers && !self.memo.facts(at.body).timers.is_empty()
    }

    /// What a win from here would score.
    pub fn score(&self, at: &Position) -> u64 {
        let data = self.model.data;
        let mut score =
            self.memo.facts(at.body).score + u64::from(whole_hp(at.health)) * weight(Measure::Hp, data);
        if !self.model.scores_hp_alone() {
            for &(good, count) in at.bag.all() {
                score = score.saturating_add(self.memo.worth(good, data).saturating_mul(count.into()));
            }
        }
        score
    }

    /// The actions that can be chosen among to do a node.
    #[inline]
    pub fn actions(&self, at: &Position, node: usize) -> &'a [ActionId] {
        if at.done.contains(node) {
            return &[];
        }
        match &self.model.graph.nodes[node].role {
            Role::Monster { fights, auras, .. } if self.model.may_fight => {
                let mut set = 0;
                for (nth, bearers) in auras.iter().enumerate() {
                    set |= usize::from(bearers.iter().any(|&bearer| !at.done.contains(bearer))) << nth;
                }
                &fights[set..=set]
            }
            Role::Fixture(offers) => offers,
            Role::Thing(action) => std::slice::from_ref(action),
            _ => &[],
        }
    }

    /// False if it is refused, which leaves the position in disorder.
    #[inline]
    pub fn play(&mut self, at: &mut Position, played: Move) -> bool {
        let is_done = match played {
            Move::Visit { node, choice, weapon } => {
                self.is_open(at, node) && self.visit(at, node, choice, weapon)
            }
            Move::Walk { node, stand } => self.walk(at, node, stand),
            Move::Use { good, weapon } => self.apply_anywhere(at, Action::Use(good), weapon),
            Move::TakeOff(worn) => self.apply_anywhere(at, Action::TakeOff(worn), None),
            Move::Buy { floor, offer } => {
                self.apply(at, self.model.graph.floors[floor].purchases[offer], None)
            }
        };
        if !self.is_timed(at) {
            at.stand = None;
            at.facing = None;
        }
        is_done
    }

    fn walk(&mut self, at: &mut Position, node: usize, stand: Option<Pos>) -> bool {
        let floor = self.model.graph.nodes[node].floor;
        let turns = stand.map_or(0, |stand| self.steps_to(at, floor, stand));
        at.stand = stand.map(|stand| (floor, stand));
        at.facing = Some(node);
        turns == 0 || self.apply_anywhere(at, Action::Wait(turns), None)
    }

    /// No real walk is shorter.
    pub fn steps_to(&mut self, at: &Position, floor: usize, stand: Pos) -> u32 {
        let Some(from) = at.stand.filter(|&(on, _)| on == floor) else { return 0 };
        if !self.memo.distances.contains_key(&from) {
            let tiles = &self.model.floors[floor].level.tiles;
            let cells = (tiles.width() * tiles.height()) as usize;
            self.ticks += cells;
            self.extend_memo(|memo| {
                memo.bytes += 12 * cells;
                let flood =
                    Flood::new(tiles, from.1, Flood::NO_LIMIT, |_, tile| tile.may_open() || tile.is_stairs());
                memo.distances.insert(from, flood)
            });
        }
        self.memo.distances.get(&from).and_then(|flood| flood.distance(stand)).unwrap_or(0)
    }

    fn visit(&mut self, at: &mut Position, node: usize, choice: usize, weapon: Option<Good>) -> bool {
        let graph = self.model.graph;
        let GraphNode { role, is_passage, is_endless, .. } = &graph.nodes[node];
        at.facing = None;
        let was_done = at.done.contains(node);
        let steps_on = was_done || *is_passage && matches!(role, Role::Free | Role::Thing(_));
        if graph.has_hazards && steps_on {
            for hazard in self.hazards(&at.done, node).collect::<SmallVec<[_; 4]>>() {
                if !self.apply(at, hazard, if self.needs_weapon(hazard) { weapon } else { None }) {
                    return false;
                }
            }
        }
        if !was_done && !matches!(role, Role::Free) {
            if graph.nodes[node].is_way_out() {
                self.leave(at, node, choice);
                return true;
            }
            let Some(&action) = self.actions(at, node).get(choice) else { return false };
            if !self.apply(at, action, weapon) {
                return false;
            }
            at.done.set(node, !is_endless);
        }
        self.update_reach(at, node, steps_on);
        true
    }

    /// After a visit to a node.
    #[inline]
    pub fn update_reach(&mut self, at: &mut Position, node: usize, has_stepped_on: bool) {
        let graph = self.model.graph;
        if graph.has_hazards {
            return self.arrive(at, if has_stepped_on { node } else { at.here });
        }
        if graph.nodes[node].affects_others {
            self.stack.extend(at.near.intersection(&graph.free));
        }
        self.spread(at, node);
    }

    /// The weapons in the bag, one by one.
    pub fn weapons<'p>(&self, at: &'p Position) -> impl Iterator<Item = Good> + use<'a, 'p> {
        let data = self.model.data;
        let stacks =
            at.bag.all().iter().filter(move |(good, _)| good.attacks > 0 && data[good.def].is_melee());
        stacks.flat_map(|&(good, count)| std::iter::repeat_n(good, count as usize))
    }

    fn leave(&mut self, at: &mut Position, node: usize, left_behind: usize) {
        let graph = self.model.graph;
        let weapons: SmallVec<[Good; 4]> = self.weapons(at).take(u32::BITS as usize).collect();
        for (nth, weapon) in weapons.into_iter().enumerate() {
            if left_behind >> nth & 1 == 1 {
                at.bag.take(weapon, 1);
            }
        }
        self.pick_up(at, node);
        at.stand = None;
        if let Role::Stairs(below) = graph.nodes[node].role {
            at.done.insert_range(..graph.floors[graph.nodes[below].floor].nodes.start);
            self.arrive(at, below);
        } else {
            at.has_won = true;
        }
    }

    fn apply_anywhere(&mut self, at: &mut Position, action: Action, weapon: Option<Good>) -> bool {
        self.intern(action).is_some_and(|action| self.apply(at, action, weapon))
    }

    /// Does one action to the hero.
    pub(super) fn apply(&mut self, at: &mut Position, action: ActionId, weapon: Option<Good>) -> bool {
        let Some(transition) = self.transition(at, action, weapon) else { return false };
        if at.health < transition.need {
            let Some(debt) = &mut at.debt else { return false };
            debt.health += i64::from(transition.need - at.health);
            at.health = transition.need;
        }
        if transition.transfer != 0 && !self.exchange(at, self.memo.transfer(transition)) {
            return false;
        }
        at.body = transition.body;
        at.xp = at.xp.saturating_add_signed(transition.xp_change);
        at.health = (at.health + transition.change).min(transition.most);
        true
    }

    #[inline]
    fn exchange(&self, at: &mut Position, transfer: &Transfer) -> bool {
        for &(good, count) in transfer.takes.all() {
            let lacking = at.bag.take(good, count);
            if lacking > 0 {
                let Some(debt) = &mut at.debt else { return false };
                let Some((kind, lowest)) = self.model.analysis.price_index(good.def) else { return false };
                debt.goods[kind.min(DEBT_KINDS - 1)] += lacking as f32 / lowest as f32;
            }
        }
        if transfer.stolen > 0 {
            at.bag.take(Good::plain(self.model.data.rules.gold), transfer.stolen);
        }
        for &(good, count) in transfer.gives.all() {
            at.bag.add(good, count);
        }
        true
    }
}
