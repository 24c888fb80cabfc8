//! What the monsters that the stairs wait for will cost, and how much cheaper another deed would make them.

use super::candidates::Generator;
use super::tactics::{Foe, Stance};
use super::{Prices, percent};
use crate::play::Play;
use engine::base::position::Pos;
use engine::content::level::wiring::Cue;
use engine::game::actor::Actor;
use engine::game::rules::{Scene, aftermath, wiring};
use engine::game::state::State;

/// Whether the stairs wait for this monster's death in particular.
pub fn guards_stairs(state: &State, monster: &Actor) -> bool {
    let guards = state.level.stairs_guards.as_deref().unwrap_or("");
    monster.post.is_some_and(|post| guards.contains(post))
}

/// The HP for each fight with them, in every form that they will take. `state` may be a changed copy of the play's.
pub fn fights_with_guards(state: &State, stance: &Stance, play: &Play, prices: &Prices) -> Vec<u32> {
    let data = play.data();
    let needed =
        |monster: &Actor| stance.least_hp_needed(Foe::new(monster, &state.level, data), play, prices);
    let mut fights = Vec::new();
    for monster in state.level.monsters.iter().filter(|monster| guards_stairs(state, monster)) {
        fights.push(needed(monster));
        let mut form = aftermath::next_form(monster, state, data);
        while let Some(monster) = form {
            fights.push(needed(&monster));
            form = aftermath::next_form(&monster, state, data);
        }
    }
    fights
}

impl Generator<'_> {
    /// What a change to a copy of the level does to the other monsters: its value, and the HP that it takes off the
    /// stairs' guards.
    fn relief(&self, change: impl FnOnce(&mut State)) -> (i64, u32) {
        let (before, prices) = (self.view.state, &self.view.evaluator.prices);
        let mut after = self.play.clone().state;
        change(&mut after);
        let mut value = 0;
        for monster in before.level.monsters.iter().filter(|it| self.play.data()[it.kind()].xp > 0) {
            let left = after.monster_at(monster.pos).map_or(0, |index| after.level.monsters[index].hp);
            let lost = 100 * i64::from(monster.hp.saturating_sub(left)) / i64::from(monster.hp.max(1));
            value += percent(percent(prices.usual_loss, lost), prices.weights.bystander);
        }
        if before.level.stairs_guards.is_none() {
            return (value, 0);
        }
        let stance = Stance::sober(self.play, prices);
        let total = |state| {
            fights_with_guards(state, &stance, self.play, prices).into_iter().fold(0, u32::saturating_add)
        };
        (value, total(before).saturating_sub(total(&after)))
    }

    /// Of a monster's death, if that can matter to others.
    pub(super) fn relief_by_kill(&self, index: usize) -> (i64, u32) {
        let (state, data) = (self.view.state, self.play.data());
        let monster = &state.level.monsters[index];
        let is_wired = monster.post.is_some_and(|post| !self.play.rules_for(Cue::Kill, post).is_empty());
        let may_relieve =
            state.level.stairs_guards.is_some() && (data[monster.kind()].aura.is_some() || is_wired);
        if !may_relieve && aftermath::last_bursts(monster, data).next().is_none() {
            return (0, 0);
        }
        self.relief(|state| {
            let events = &mut Vec::new();
            state.hero = state.hero.with_hp_to_spare(data);
            state.level.monsters[index].hp = 0;
            aftermath::settle(&mut Scene::new(data, events), state);
            wiring::react(state, data, events, 0);
        })
    }

    /// Of the rules that a cue on a cell sets off, with the hero there.
    pub(super) fn relief_by_rules(&self, cue: Cue, pos: Pos) -> (i64, u32) {
        let (state, data) = (self.view.state, self.play.data());
        let rules = state.level.wiring(data).map_or(&[][..], |wiring| wiring.listeners_at(cue, pos));
        if state.level.stairs_guards.is_none() || !rules.iter().any(|&rule| state.is_live(rule, data)) {
            return (0, 0);
        }
        self.relief(|state| {
            state.hero = Actor { pos, ..state.hero.with_hp_to_spare(data) };
            for &rule in rules {
                wiring::try_rule(state, data, rule);
            }
        })
    }
}
