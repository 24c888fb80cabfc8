//! Walking up to a fixture and using it.

use crate::play::Play;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::defs::fixture::Price;
use engine::game::command::Command;
use engine::game::level::Fixture;
use engine::game::rules::fixtures;

impl Play<'_> {
    /// A line for each offer of the `count` nearest `chosen` fixtures that the hero can pay for, nearest first.
    pub fn after_a_use(&self, count: usize, dodges: usize, chosen: impl Fn(&Fixture) -> bool) -> Vec<Self> {
        let standing = &self.state.level.fixtures;
        let data = self.data();
        if standing.is_empty() {
            return Vec::new();
        }
        let is_usable = |fixture: &Fixture| {
            let mut offers = data[fixture.def].offers.iter();
            fixture.guards.is_none()
                && offers.any(|offer| fixtures::check(&self.state.hero, offer, data).is_ok())
        };
        let is_target =
            |pos: &Pos| standing.get(pos).is_some_and(|fixture| chosen(fixture) && is_usable(fixture));
        let beside = |pos: Pos| pos.neighbours().into_iter().filter(is_target);
        let targets = self.nearest(&self.open_map(), count, Flood::NO_LIMIT, beside);
        let arrivals =
            targets.into_iter().filter_map(|(pos, path)| Some((pos, self.arrived(&path, dodges)?)));
        arrivals.flat_map(|(pos, near)| near.uses(pos)).collect()
    }

    /// A line for each offer of the fixture beside the hero.
    pub fn uses(&self, pos: Pos) -> Vec<Self> {
        let Some(fixture) = self.state.level.fixtures.get(&pos) else { return Vec::new() };
        let Some(dir) = self.state.hero.pos.towards(pos) else { return Vec::new() };
        let def = &self.data()[fixture.def];
        let after = |index: usize| {
            let command = if def.has_choice { Command::Choose(dir, index) } else { Command::Move(dir) };
            // What is free for ever, such as a sign, would be used for ever unless it had to help.
            let is_endless = fixture.uses_left.is_none() && def.offers[index].price == Price::default();
            self.tried(|play| play.act(command) && (!is_endless || play.worth() > self.worth()))
        };
        (0..def.offers.len()).filter_map(after).collect()
    }
}
