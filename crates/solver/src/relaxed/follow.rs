//! Plays a plan of the relaxed game through the real rules. Only what comes of that counts as found.

use super::act::Act;
use super::bag::{Bag, Good};
use super::chart::Role;
use super::errands::{Spot, Walker};
use super::game::Game;
use super::position::{Debt, Deed, Position};
use crate::play::Play;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::game::actor::{Holding, Worn};
use engine::game::command::Command;
use engine::game::state::State;

/// The line as far as the rules let it go.
pub fn follow<'a>(game: &mut Game<'a>, (from, start): (&State, &Position), deeds: &[Deed]) -> Play<'a> {
    let (has_timers, meter) = (game.survey.has_timers, &game.search.meter);
    let mut attempt = |is_hurried: bool| {
        let (mut play, mut at) =
            (game.search.start(from), Position { debt: Some(Debt::default()), ..start.clone() });
        let mut groups = deeds.split_inclusive(|deed| matches!(deed, Deed::At { .. }));
        groups.try_for_each(|group| follow_group(game, &mut at, &mut play, group, is_hurried));
        play
    };
    // The relaxed hero picks things up in no time. A real one may have to leave them until a timer has run out.
    let rank = |play: &Play| (play.state.score(play.data()), play.state.tally.fights);
    (|_| {
        let (thorough, hurried) = (attempt(false), has_timers.then(|| attempt(true)));
        hurried.filter(|hurried| rank(hurried) > rank(&thorough)).unwrap_or(thorough)
    })(meter)
}

/// One deed at a node, and the preparations for it.
fn follow_group<'a>(
    game: &mut Game<'a>,
    at: &mut Position,
    play: &mut Play<'a>,
    group: &[Deed],
    is_hurried: bool,
) -> Option<()> {
    let &Deed::At { node, .. } = group.last()? else { return None };
    let stand = group.iter().find_map(|deed| if let Deed::Walk { stand, .. } = *deed { stand } else { None });
    let may_walk = !is_hurried
        || !game.is_timed(at)
        || matches!(game.chart.nodes[node].role, Role::Exit | Role::Stairs(_));
    Walker { game, at, play }.collect(may_walk);
    let (mut after, mut needs, mut afters) = (at.clone(), Bag::default(), Vec::new());
    for &deed in group {
        game.play(&mut after, deed).then_some(())?;
        afters.push(after.clone());
        if let Deed::Use { weapon: Some(weapon), .. } | Deed::At { weapon: Some(weapon), .. } = deed {
            needs.add(weapon, u32::from(needs.count(weapon) == 0));
        }
    }
    if matches!(game.chart.nodes[node].role, Role::Exit | Role::Stairs(_)) {
        for &(good, count) in after.bag.all() {
            needs.add(good, count);
        }
    }
    for &(good, count) in at.bag.all().iter().filter(|(good, _)| game.data[good.def].kind != ItemKind::Weapon)
    {
        needs.add(good, count.saturating_sub(after.bag.count(good)));
    }
    let mut walker = Walker { game, at, play };
    for &(good, count) in needs.all() {
        walker.obtain(good, count, &needs);
    }
    for (&deed, after) in group.iter().zip(afters) {
        let mut walker = Walker { game, at, play };
        match deed {
            Deed::Walk { .. } => {}
            Deed::Buy { floor, offer } => {
                walker.go(&|(on, _)| on == floor)?;
                walker.play.act(Command::Buy(offer));
            }
            Deed::TakeOff(_) => Walker { at: &after, ..walker }.undress(),
            Deed::Use { good, weapon } => {
                walker.obtain(good, 1, &needs);
                if game.data[good.def].kind == ItemKind::Consumable && !walker.follows(node) {
                    walker.approach(node, stand)?;
                }
                walker.undress();
                walker.wield(weapon, &needs);
                let hero = &walker.play.state.hero;
                let is_it = |&(holding, item): &(Holding, _)| {
                    !matches!(holding, Holding::Worn(_)) && Good::of(item) == good
                };
                let holding = hero.holdings().find(is_it);
                if let Some((holding, _)) = holding {
                    walker.play.act(Command::Use(holding));
                }
            }
            Deed::At { choice, weapon, .. } => walker.go_at(node, (choice, weapon), stand, &needs)?,
        }
        *at = after;
    }
    Some(())
}

impl Walker<'_, '_> {
    fn follows(&self, node: usize) -> bool {
        matches!(self.game.chart.nodes[node].role, Role::Monster { follows: true, .. })
            && !self.at.done.contains(node)
    }

    fn wield(&mut self, weapon: Option<Good>, keep: &Bag) {
        if let Some(weapon) = weapon {
            self.obtain(weapon, 1, keep);
        }
        let belt = || self.play.state.hero.belt(self.game.data);
        let like = |wanted: Good| {
            belt().find(|worn| Good::of(worn.item) == wanted).or(belt().max_by_key(|worn| worn.item.damage))
        };
        let tag = weapon.and_then(like).map(|worn| worn.tag);
        self.play.wield(tag);
    }

    /// Takes off what the relaxed hero does not wear.
    fn undress(&mut self) {
        let (data, planned) = (self.game.data, &self.game.costs.body(self.at.body).actor.worn);
        for at in (0..self.play.state.hero.worn.len()).rev() {
            let worn = &self.play.state.hero.worn;
            let Some(def) = worn.get(at).map(|worn| worn.item.def) else { continue };
            let count = |all: &[Worn]| all.iter().filter(|worn| worn.item.def == def).count();
            if data[def].kind == ItemKind::Equipment && count(worn) > count(planned) {
                self.play.act(Command::Drop(Holding::Worn(at)));
            }
        }
    }

    /// Goes to where a node can be done from, and returns the cell to act on.
    fn approach(&mut self, node: usize, stand: Option<Pos>) -> Option<Pos> {
        let (chart, it) = (self.game.chart, &self.game.chart.nodes[node]);
        let is_ground = it.is_passage && (it.role == Role::Free || self.at.done.contains(node));
        let is_on_floor = matches!(it.role, Role::Thing(_))
            && !self.level(it.floor).loose.at(it.pos).is_empty()
            && !it.is_passage;
        let target = |(floor, here): Spot| match () {
            _ if floor != it.floor || stand.is_some_and(|stand| stand != here) => None,
            _ if is_ground => {
                here.neighbours().into_iter().find(|&next| chart.node_at(floor, next) == Some(node))
            }
            _ => (here.distance(it.pos) == u32::from(!is_on_floor) || here == it.pos && !it.is_passage)
                .then_some(it.pos),
        };
        self.go(&|spot| target(spot).is_some())?;
        target(self.spot()?)
    }

    /// Goes up to the nearest follower of a node's kind. `None` inside if there is none to be had.
    fn hunt(&mut self, node: usize) -> Option<Option<Pos>> {
        let it = &self.game.chart.nodes[node];
        let Role::Monster { kind, .. } = it.role else { return None };
        self.go(&|(floor, _)| floor == it.floor)?;
        for _ in 0..self.game.chart.floors[it.floor].cells.positions().count() {
            let (here, monsters) = (self.play.state.hero.pos, &self.play.state.level.monsters);
            let prey = monsters
                .iter()
                .filter(|monster| monster.kind() == kind)
                .min_by_key(|monster| monster.pos.distance(it.pos).min(monster.pos.distance(here) + 1));
            let Some(prey) = prey.map(|monster| monster.pos) else { return Some(None) };
            if prey.distance(here) == 1 {
                return Some(Some(prey));
            }
            let Some(step) = self.first_step(&|(floor, pos)| floor == it.floor && pos.distance(prey) == 1)
            else {
                return Some(None);
            };
            self.enter(step)?;
        }
        None
    }

    fn go_at(
        &mut self,
        node: usize,
        (choice, weapon): (usize, Option<Good>),
        stand: Option<Pos>,
        keep: &Bag,
    ) -> Option<()> {
        let (it, data) = (&self.game.chart.nodes[node], self.game.data);
        if let Some(weapon) = weapon {
            self.obtain(weapon, 1, keep);
        }
        let Some(target) =
            (if self.follows(node) { self.hunt(node)? } else { Some(self.approach(node, stand)?) })
        else {
            return Some(());
        };
        self.undress();
        if self.game.acts(self.at, node).get(choice).is_some_and(|&act| self.game.needs_weapon(act))
            || weapon.is_some()
        {
            self.wield(weapon, keep);
        }
        match (&it.role, self.game.acts(self.at, node).first()) {
            // Where the plan was too hopeful, any way to win the fight may still save the line.
            (Role::Monster { .. }, Some(_)) if !self.play.strike(target) => {
                *self.play = self.play.cheapest_kill(target)?
            }
            (Role::Monster { .. }, Some(_)) => {}
            (Role::Fixture(_), Some(_)) => {
                let (dir, fixture) =
                    (self.play.state.hero.pos.towards(target)?, self.play.state.level.fixtures.get(&target)?);
                let command = if data[fixture.def].has_choice {
                    Command::Choose(dir, choice)
                } else {
                    Command::Move(dir)
                };
                self.play.act(command).then_some(())?;
            }
            (Role::Thing(_), Some(&act)) if !it.is_passage => {
                let Act::Take(boons) = self.game.costs.memo.acts.get(act) else { return None };
                self.take(&|item| boons.contains(&item), keep);
            }
            _ => self.enter(target)?,
        }
        Some(())
    }
}
