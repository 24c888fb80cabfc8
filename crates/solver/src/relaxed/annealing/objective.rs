//! What a route is worth: its score, or an estimate where it ends at a horizon, less a penalty for what it borrows.

use super::decoder::Decoder;
use super::route::{Route, Topology};
use crate::relaxed::model::{
    Action, ActionId, BodyId, DEBT_KINDS, Debt, Model, ONE_HP, Position, RelaxedGame, Role, weight, whole_hp,
};
use engine::content::defs::item::ItemKind;
use engine::content::defs::score::Measure;
use foldhash::HashMap;
use std::collections::BTreeMap;

/// The monsters beyond a horizon by which a body is judged.
const MONSTERS_AHEAD: usize = 30;
/// How many times their number they may stand for.
const FARTHEST_FORESIGHT: f64 = 8.0;
/// A fight that is out of the question is avoided or put off, so none counts for more than so many usual ones.
const HIGHEST_LOSS: f64 = 20.0;

/// How a route ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evaluation {
    /// Whether it comes to its horizon, if only on credit.
    pub is_complete: bool,
    /// In parts of a point. For an incomplete route, a measure of how far it has come.
    pub score: f64,
    pub debt: Debt,
    /// Whether any HP are left that could have paid a debt, had they come sooner.
    pub has_spare_hp: bool,
}

impl Evaluation {
    /// Greater is nearer to a win, or a better one.
    pub fn rank(&self) -> impl PartialOrd + use<> {
        let debt = if self.is_complete { self.debt } else { Debt::default() };
        (self.is_complete, -debt.goods.iter().sum::<f32>(), -debt.health, self.score)
    }

    pub fn is_feasible(&self) -> bool {
        self.is_complete && self.debt == Debt::default()
    }
}

/// What a unit of each debt costs, in parts of a point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Penalties {
    pub health: f64,
    pub goods: [f64; DEBT_KINDS],
}

impl Penalties {
    pub fn of(&self, debt: &Debt) -> f64 {
        let goods = debt.goods.iter().zip(&self.goods).map(|(&debt, penalty)| f64::from(debt) * penalty);
        debt.health as f64 * self.health + goods.sum::<f64>()
    }

    /// Any complete route is worth more than any other.
    pub fn value(&self, evaluation: &Evaluation) -> f64 {
        if evaluation.is_complete {
            evaluation.score - self.of(&evaluation.debt)
        } else {
            evaluation.score - 1e15
        }
    }
}

/// The way out that a route must come to.
pub struct Horizon {
    pub floor: usize,
    stairs: Option<usize>,
    /// What a fight usually takes, in parts of a point.
    unit: f64,
    /// `None` at the end of the dungeon.
    estimate: Option<Estimate>,
}

/// What it is worth to come to the floors beyond with a body and a bag.
#[derive(Default)]
struct Estimate {
    /// Each with the number of fights that it stands for.
    fights: Vec<(ActionId, f64)>,
    /// How much of each item is asked for, in the order of `Census::prices`.
    demand: Vec<u32>,
    losses: HashMap<BodyId, f64>,
}

/// What one HP adds to the objective. Even where the score ignores them, HP are the measure of all else.
pub fn hp_weight(model: Model) -> f64 {
    weight(Measure::Hp, model.data).max(1) as f64
}

impl Horizon {
    /// The stairs down from a floor. `foresight` is how much the fights beyond them count.
    pub fn at(game: &RelaxedGame, topology: &Topology, floor: usize, unit: f64, foresight: f64) -> Self {
        let Model { graph, analysis, data, .. } = game.model;
        let stairs = graph.floors[floor].stairs.iter().copied().rfind(|&stairs| topology.reaches(stairs));
        let Some(next) = graph.floors.get(floor + 1) else {
            return Self { floor, stairs, unit, estimate: None };
        };
        let mut estimate = Estimate { demand: vec![0; analysis.census.prices.len()], ..Estimate::default() };
        let mut sample = BTreeMap::<ActionId, f64>::new();
        let mut monsters = 0;
        for node in &graph.nodes[next.nodes.start..] {
            match &node.role {
                Role::Monster { fights, .. } => {
                    monsters += 1;
                    if monsters <= MONSTERS_AHEAD {
                        *sample.entry(fights[0]).or_default() += 1.0;
                    }
                }
                Role::Fixture(offers) => {
                    if let Some(&Action::Offer { def, index, .. }) =
                        offers.first().map(|&offer| game.memo.action(offer))
                        && let Some((item, count)) = data[def].offers[index].price.item
                        && let Some((kind, _)) = analysis.price_index(item)
                    {
                        estimate.demand[kind] = estimate.demand[kind].saturating_add(count);
                    }
                }
                _ => {}
            }
        }
        let each = foresight * (monsters as f64 / MONSTERS_AHEAD as f64).clamp(1.0, FARTHEST_FORESIGHT);
        estimate.fights = sample.into_iter().map(|(fight, count)| (fight, count * each)).collect();
        Self { floor, stairs, unit, estimate: Some(estimate) }
    }

    pub fn is_final(&self) -> bool {
        self.estimate.is_none()
    }

    /// Its numbers of bodies hold for one memo.
    pub fn forget_bodies(&mut self) {
        if let Some(estimate) = &mut self.estimate {
            estimate.losses.clear();
        }
    }

    /// Goes to the horizon from where a route's last goal has left the hero.
    pub fn evaluate(&mut self, decoder: &mut Decoder, at: &mut Position, route: &Route) -> Evaluation {
        let model = decoder.game.model;
        let near =
            model.graph.floors[self.floor].stairs.iter().copied().find(|&stairs| at.near.contains(stairs));
        let is_complete = near.or(self.stairs).is_some_and(|stairs| decoder.fetch(at, route, stairs));
        let game = &mut decoder.game;
        let health = f64::from(at.health);
        let score = if !is_complete {
            self.unit * at.done.count_ones(..) as f64
        } else if let Some(estimate) = &mut self.estimate {
            health * hp_weight(model) + estimate.of_bag(game, at, self.unit)
                - estimate.losses(game, at.body, self.unit)
        } else if weight(Measure::Hp, model.data) > 0 {
            // A fraction of an HP counts too.
            (game.score(at) as f64 - f64::from(whole_hp(at.health))) * f64::from(ONE_HP) + health
        } else {
            game.score(at) as f64 * f64::from(ONE_HP) + health / 1e4
        };
        Evaluation { is_complete, score, debt: at.debt.unwrap_or_default(), has_spare_hp: at.health > ONE_HP }
    }
}

impl Estimate {
    fn losses(&mut self, game: &mut RelaxedGame, body: BodyId, unit: f64) -> f64 {
        let most = HIGHEST_LOSS * unit;
        *self.losses.entry(body).or_insert_with(|| {
            let mut total = 0.0;
            for &(fight, count) in &self.fights {
                let loss = game
                    .transition_of(body, fight, None)
                    .map(|it| f64::from(it.need) * hp_weight(game.model));
                total += count * loss.map_or(most, |loss| most * loss / (most + loss));
            }
            total
        })
    }

    fn of_bag(&self, game: &mut RelaxedGame, at: &Position, unit: f64) -> f64 {
        let Model { analysis, data, .. } = game.model;
        let mut total = 0.0;
        for &(good, count) in at.bag.all() {
            if let Some((kind, lowest)) = analysis.price_index(good.def) {
                total += unit * f64::from(count.min(self.demand[kind])) / f64::from(lowest);
                continue;
            }
            let mut worth = unit * f64::from(good.attacks.clamp(1, 8)) / 4.0;
            if data[good.def].kind == ItemKind::Consumable
                && let Some(drink) = game.intern(Action::Use(good))
                && let Some(drink) = game.transition_of(at.body, drink, None)
                && drink.change > 0
            {
                worth = f64::from(drink.change) * hp_weight(game.model);
            }
            total += worth * f64::from(count);
        }
        total
    }
}
