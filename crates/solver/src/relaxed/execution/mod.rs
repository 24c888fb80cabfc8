//! Plays the moves of the relaxed game through the real rules. Only what comes of that counts as found.

mod fetching;
mod walking;

use super::model::{Action, Bag, Good, Model, Move, Position, RelaxedGame, Role};
use crate::play::{Play, Search};
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::game::actor::{Holding, Worn};
use engine::game::command::Command;
use engine::game::state::State;

/// A floor of the graph, and a cell of it.
type Location = (usize, Pos);

/// Real play, within what a position of the relaxed game has in reach.
struct Executor<'e, 'g, 'p> {
    game: &'e mut RelaxedGame<'g>,
    model: Model<'g>,
    at: Position,
    play: Play<'p>,
    /// What the next visit needs, and so is not put down to make room.
    keep: Bag,
}

/// The line as far as the rules let it go.
pub fn execute<'p>(
    game: &mut RelaxedGame,
    search: &'p Search<'p>,
    from: &State,
    start: &Position,
    moves: &[Move],
) -> Play<'p> {
    let model = game.model;
    let mut attempt = |is_hurried: bool| {
        let mut executor =
            Executor { game, model, at: start.on_credit(), play: search.start(from), keep: Bag::default() };
        let mut later = moves;
        for group in moves.split_inclusive(|it| matches!(it, Move::Visit { .. })) {
            later = &later[group.len()..];
            if executor.play_group(group, later, is_hurried).is_none() {
                break;
            }
        }
        executor.play
    };
    let thorough = attempt(false);
    if !model.analysis.has_timers {
        return thorough;
    }
    // The relaxed hero picks things up in no time. A real one may have to leave them until a timer has run out.
    let hurried = attempt(true);
    let rank = |play: &Play| (play.state.score(model.data), play.state.tally.fights);
    if rank(&hurried) > rank(&thorough) { hurried } else { thorough }
}

impl Executor<'_, '_, '_> {
    /// One visit, and the preparations for it.
    fn play_group(&mut self, group: &[Move], later: &[Move], is_hurried: bool) -> Option<()> {
        let &Move::Visit { node, .. } = group.last()? else { return None };
        let stand = group.iter().find_map(|it| if let Move::Walk { stand, .. } = *it { stand } else { None });
        let is_way_out = self.model.graph.nodes[node].is_way_out();
        self.keep = Bag::default();
        self.collect(!is_hurried || !self.game.is_timed(&self.at) || is_way_out);
        let mut after = self.at.clone();
        let mut positions = Vec::new();
        for &next in group {
            if !self.game.play(&mut after, next) {
                return None;
            }
            positions.push(after.clone());
        }
        self.keep = if is_way_out { self.luggage(&after, later) } else { Bag::default() };
        self.keep_what_is_used(group, &after);
        for &(good, count) in self.keep.clone().all() {
            self.obtain(good, count);
        }
        for (&next, after) in group.iter().zip(positions) {
            match next {
                Move::Walk { .. } | Move::TakeOff(_) => {}
                Move::Buy { floor, offer } => {
                    self.go(&|(on, _)| on == floor)?;
                    self.play.act(Command::Buy(offer));
                }
                Move::Use { good, weapon } => self.use_good(good, weapon, node, stand)?,
                Move::Visit { choice, weapon, .. } => self.visit(node, choice, weapon, stand)?,
            }
            self.at = after;
            if matches!(next, Move::TakeOff(_)) {
                self.undress();
            }
        }
        Some(())
    }

    /// What is taken down stairs with no way back. A real pack has no room for what the later moves do not use.
    fn luggage(&self, after: &Position, later: &[Move]) -> Bag {
        let Model { data, analysis, .. } = self.model;
        let mut luggage = Bag::default();
        for &(good, mut count) in after.bag.all() {
            let is_only_for_use = matches!(data[good.def].kind, ItemKind::Consumable | ItemKind::Equipment)
                && analysis.price_index(good.def).is_none()
                && self.game.memo.worth(good, data) == 0;
            if is_only_for_use {
                let uses =
                    later.iter().filter(|next| matches!(next, Move::Use { good: used, .. } if *used == good));
                count = uses.take(count as usize).count() as u32;
            }
            luggage.add(good, count);
        }
        luggage
    }

    fn keep_what_is_used(&mut self, group: &[Move], after: &Position) {
        for next in group {
            if let Move::Use { weapon: Some(weapon), .. } | Move::Visit { weapon: Some(weapon), .. } = *next
                && self.keep.count(weapon) == 0
            {
                self.keep.add(weapon, 1);
            }
        }
        for &(good, count) in self.at.bag.all() {
            if self.model.data[good.def].kind != ItemKind::Weapon {
                self.keep.add(good, count.saturating_sub(after.bag.count(good)));
            }
        }
    }

    /// In preparation for a node.
    fn use_good(&mut self, good: Good, weapon: Option<Good>, node: usize, stand: Option<Pos>) -> Option<()> {
        self.obtain(good, 1);
        if self.model.data[good.def].kind == ItemKind::Consumable && !self.is_follower(node) {
            self.approach(node, stand)?;
        }
        self.undress();
        self.wield(weapon);
        self.use_carried(good);
        Some(())
    }

    fn use_carried(&mut self, good: Good) {
        let is_it =
            |&(holding, item): &(Holding, _)| !matches!(holding, Holding::Worn(_)) && Good::of(item) == good;
        let held = self.play.state.hero.holdings().find(is_it);
        if let Some((holding, _)) = held {
            self.play.act(Command::Use(holding));
        }
    }

    fn is_follower(&self, node: usize) -> bool {
        matches!(self.model.graph.nodes[node].role, Role::Monster { follows: true, .. })
            && !self.at.done.contains(node)
    }

    fn wield(&mut self, weapon: Option<Good>) {
        let mut tag = None;
        if let Some(weapon) = weapon {
            self.obtain(weapon, 1);
            let belt = self.play.state.hero.belt(self.model.data);
            tag = belt
                .max_by_key(|worn| (Good::of(worn.item) == weapon, worn.item.damage))
                .map(|worn| worn.tag);
        }
        self.play.wield(tag);
    }

    /// Takes off what the relaxed hero does not wear, and packs it if it is to be kept.
    fn undress(&mut self) {
        let planned = self.game.memo.actor(self.at.body).worn.clone();
        for at in (0..self.play.state.hero.worn.len()).rev() {
            let worn = &self.play.state.hero.worn;
            let Some(def) = worn.get(at).map(|worn| worn.item.def) else { continue };
            let count = |all: &[Worn]| all.iter().filter(|worn| worn.item.def == def).count();
            if self.model.data[def].kind == ItemKind::Equipment && count(worn) > count(&planned) {
                self.play.act(Command::Drop(Holding::Worn(at)));
                if self.keep.count(Good::plain(def)) > 0 {
                    self.take(&|item| item.def == def);
                }
            }
        }
    }

    /// Wears just what the relaxed hero wears. Things that go on in passing upset which piece the next one pushes out.
    fn dress(&mut self) {
        let Model { data, analysis, .. } = self.model;
        self.undress();
        let planned = self.game.memo.actor(self.at.body).worn.clone();
        for &Worn { item, granted_by, .. } in &planned {
            let count = |all: &[Worn]| all.iter().filter(|worn| worn.item.def == item.def).count();
            let is_missing = |play: &Play| count(&play.state.hero.worn) < count(&planned);
            if granted_by.is_none()
                && !analysis.only_help.contains(&item.def)
                && data[item.def].kind == ItemKind::Equipment
                && is_missing(&self.play)
            {
                self.obtain(Good::of(item), 1);
                self.undress();
                if is_missing(&self.play) {
                    self.use_carried(Good::of(item));
                }
            }
        }
    }

    /// Goes to where a node can be done from, and returns the cell to act on.
    fn approach(&mut self, node: usize, stand: Option<Pos>) -> Option<Pos> {
        let graph = self.model.graph;
        let it = &graph.nodes[node];
        let is_ground = it.is_passage && (it.role == Role::Free || self.at.done.contains(node));
        let lies_on_floor = matches!(it.role, Role::Thing(_))
            && !it.is_passage
            && !self.level(it.floor).loose.at(it.pos).is_empty();
        let target = |(floor, here): Location| {
            if floor != it.floor || stand.is_some_and(|stand| stand != here) {
                return None;
            }
            if is_ground {
                return here.neighbours().into_iter().find(|&next| graph.node_at(floor, next) == Some(node));
            }
            let is_in_place =
                here.distance(it.pos) == 1 && !lies_on_floor || here == it.pos && !it.is_passage;
            is_in_place.then_some(it.pos)
        };
        self.go(&|location| target(location).is_some())?;
        target(self.location()?)
    }

    /// Goes up to the nearest follower of a node's kind. `None` inside if there is none to be had.
    fn hunt(&mut self, node: usize) -> Option<Option<Pos>> {
        let it = &self.model.graph.nodes[node];
        let Role::Monster { kind, .. } = it.role else { return None };
        self.go(&|(floor, _)| floor == it.floor)?;
        for _ in self.model.graph.floors[it.floor].cells.positions() {
            let here = self.play.state.hero.pos;
            let monsters = self.play.state.level.monsters.iter().filter(|monster| monster.kind() == kind);
            let prey = monsters
                .map(|monster| monster.pos)
                .min_by_key(|pos| pos.distance(it.pos).min(pos.distance(here) + 1));
            let Some(prey) = prey else { return Some(None) };
            if prey.distance(here) == 1 {
                return Some(Some(prey));
            }
            let path = self.way_to(&|(floor, pos)| floor == it.floor && pos.distance(prey) == 1);
            let Some(&(_, step)) = path.as_ref().and_then(|path| path.first()) else { return Some(None) };
            self.enter(step)?;
        }
        None
    }

    fn visit(&mut self, node: usize, choice: usize, weapon: Option<Good>, stand: Option<Pos>) -> Option<()> {
        self.dress();
        if let Some(weapon) = weapon {
            self.obtain(weapon, 1);
        }
        let target =
            if self.is_follower(node) { self.hunt(node)? } else { Some(self.approach(node, stand)?) };
        let Some(target) = target else { return Some(()) };
        self.undress();
        let action = self.game.actions(&self.at, node).get(choice).copied();
        if weapon.is_some() || action.is_some_and(|action| self.game.needs_weapon(action)) {
            self.wield(weapon);
        }
        match action.map(|action| self.game.memo.action(action)) {
            Some(Action::Fight(_)) => {
                // Where the plan was too hopeful, any way to win the fight may still save the line.
                if !self.play.strike(target) {
                    self.play = self.play.cheapest_kill(target)?;
                }
            }
            Some(&Action::Offer { def, index, .. }) => {
                let dir = self.play.state.hero.pos.towards(target)?;
                let has_choice = self.model.data[def].has_choice;
                if !self.play.act(if has_choice { Command::Choose(dir, index) } else { Command::Move(dir) }) {
                    return None;
                }
            }
            Some(Action::Take(boons)) if !self.model.graph.nodes[node].is_passage => {
                let boons = boons.clone();
                self.take(&|item| boons.contains(&item));
            }
            _ => self.enter(target)?,
        }
        Some(())
    }
}
