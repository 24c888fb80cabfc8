//! What holds whatever the player does, tried on seeded random play.

use super::*;
use crate::base::testing::{count_cases, seeded};
use crate::content::defs::item::ItemKind;
use crate::content::defs::lexicon::ItemId;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::state::State;
use crate::game::testing::{playground, random_moves, seeded_moves};
use proptest::prelude::*;
use std::collections::BTreeMap;

struct Step<'a> {
    before: &'a State,
    after: &'a State,
    command: Command,
    result: Result<Vec<Event>, Refusal>,
    data: &'a Registry,
}

/// Shows `check` every step of many random runs. It says whether the step was one that it could judge.
fn for_each_step(least_judged: usize, check: impl Fn(Step) -> bool) {
    let content = Game::of(&playground(), 0).content;
    let judged = count_cases(110, (any::<u64>(), random_moves(1500)), |(seed, moves)| {
        let state = State::new(&content, seed, &mut Vec::new());
        let mut game = Game { content: content.clone(), state, history: Vec::new() };
        let mut judged = 0;
        for random_move in moves {
            let before = game.state.clone();
            let command = game.command_for(random_move);
            let result = game.act(command);
            if check(Step { before: &before, after: &game.state, command, result, data: &content.data }) {
                judged += 1;
            }
            if before.is_over() {
                break;
            }
        }
        judged
    });
    assert!(judged >= least_judged, "only {judged} steps put the property to the test");
}

#[test]
fn the_forecast_equals_the_outcome() {
    for_each_step(300, |Step { before, after, command, result, data }| {
        let (Command::Move(dir) | Command::Attack(dir)) = command else { return false };
        if before.is_over() {
            return false;
        }
        let Some(target) = before.monster_at(before.hero.pos.step(dir)) else { return false };
        let forecast = Forecast::of(&before.hero, &before.level.monsters[target], data);
        if forecast.is_fatal() && command == Command::Move(dir) {
            assert_eq!(result, Err(Refusal::Fatal));
            return true;
        }
        let is_lost = |item: &Item| {
            result.iter().flatten().any(|event| *event == Event::Destroyed { who: Who::Hero, item: *item })
        };
        let attacks = |hero: &Actor| hero.belt(data).map(|worn| worn.item.attacks).sum::<u32>();
        let wear: u32 = forecast.weapons.iter().map(|change| change.attacks_lost()).sum();
        assert_eq!(attacks(&before.hero).saturating_sub(attacks(&after.hero)), wear);
        let outcome = Forecast {
            hp_before: before.hero.hp,
            hp_after: after.hero.hp,
            levels_up: after.hero.xp_level > before.hero.xp_level,
            destroyed: before.hero.worn.iter().map(|worn| worn.item).filter(is_lost).collect(),
            ..forecast.clone()
        };
        assert_eq!((forecast.is_fatal(), forecast), (after.is_over(), outcome));
        true
    });
}

#[test]
fn a_refused_command_changes_nothing() {
    for_each_step(5000, |step| {
        assert!(step.result.is_ok() || step.before == step.after, "{:?}", step.command);
        step.result.is_err()
    });
}

#[test]
fn actors_stand_apart_on_ground_and_every_limit_holds() {
    for_each_step(5000, |Step { after: state, data, .. }| {
        assert!(state.hero.pack.len() <= 12);
        if state.is_over() {
            return false;
        }
        let actors = || state.level.monsters.iter().chain([&state.hero]);
        for actor in actors() {
            assert!(state.tile(actor.pos).is_ground() && (1..=actor.max_hp(data)).contains(&actor.hp));
            assert_eq!(actors().filter(|other| other.pos == actor.pos).count(), 1);
            assert!(actor.pack.iter().all(|item| (1..=data[item.def].stack).contains(&item.count)));
            assert!(
                (0..).zip(&data.slots).all(|(id, slot)| actor.in_slot(id.into(), data).count() <= slot.size)
            );
        }
        true
    });
}

proptest! {
    #![proptest_config(seeded(10))]
    #[test]
    fn the_same_seed_and_commands_give_the_same_run(seed: u64, moves in random_moves(600)) {
        let play = |seed| {
            let mut game = Game::of(&playground(), seed);
            (game.follow(&moves), game.state.level.loose.clone(), game.state, game.history)
        };
        prop_assert!(play(seed) == play(seed) && play(seed).1 != play(seed ^ 1).1);
    }
}

#[derive(Debug, Default, PartialEq)]
struct Ledger(BTreeMap<ItemId, i64>);

impl Ledger {
    fn book(&mut self, def: ItemId, change: i64) {
        *self.0.entry(def).or_default() += change;
        self.0.retain(|_, count| *count != 0);
    }

    /// Everything on the stage, or only what the hero takes along.
    fn of(state: &State, whole_stage: bool, data: &Registry) -> Self {
        let owned = |actor: &Actor| {
            let lent = actor.worn.iter().filter(|worn| worn.granted_by.is_some()).map(|worn| worn.item);
            actor.belongings(data).into_iter().chain(lent).collect::<Vec<_>>()
        };
        let mut items = owned(&state.hero);
        if whole_stage {
            items.extend(state.level.monsters.iter().flat_map(owned));
            items.extend(state.level.loose.all().iter().map(|lying| lying.item));
            items.extend(state.level.stashes.iter().flat_map(|stash| &stash.items));
        }
        let mut ledger = Self::default();
        for item in items {
            ledger.book(item.def, item.count.into());
        }
        ledger
    }

    /// The rules that make or destroy items.
    fn follow(&mut self, event: &Event, data: &Registry) {
        match *event {
            Event::Used(item)
            | Event::WeaponBroke(item)
            | Event::Destroyed { item, .. }
            | Event::Unequipped { item, granted: true, .. } => self.book(item.def, -1),
            Event::Equipped { item, granted: true, .. } => self.book(item.def, 1),
            Event::Killed { gold: amount, .. } | Event::GainedGold { amount, .. } => {
                self.book(data.rules.gold, amount.into())
            }
            Event::Bought { item, price } => {
                self.book(item.def, 1);
                self.book(data.rules.gold, -i64::from(price));
                self.book(data.rules.shop_token, -1);
            }
            Event::Brewed { recipe, .. } => {
                self.book(data[recipe].potion, 1);
                for &(kind, count) in &data[recipe].ingredients {
                    self.book(kind, -i64::from(count));
                }
            }
            Event::MixingEnded { ref left_behind } => {
                for item in left_behind {
                    self.book(item.def, -i64::from(item.count));
                }
            }
            _ => {}
        }
    }
}

fn assert_conserved(before: &State, events: &[Event], after: &State, data: &Registry) {
    let whole_stage = before.stage == after.stage;
    let mut expected = Ledger::of(before, whole_stage, data);
    for event in events {
        expected.follow(event, data);
    }
    // What a monster was only lent goes with its death.
    let slain = |monster: &&Actor| {
        events.iter().any(|e| matches!(*e, Event::Killed { pos, .. } if pos == monster.pos))
    };
    for worn in before.level.monsters.iter().filter(slain).flat_map(|monster| &monster.worn) {
        if worn.granted_by.is_some() {
            expected.book(worn.item.def, -1);
        }
    }
    assert_eq!(Ledger::of(after, whole_stage, data), expected, "{events:?}");
}

#[test]
fn no_item_is_created_or_lost_except_by_a_rule() {
    for_each_step(3000, |Step { before, after, result, data, .. }| {
        let Some(events) = result.ok().filter(|events| !events.is_empty()) else { return false };
        assert_conserved(before, &events, after, data);
        true
    });
}

#[test]
fn ingredients_are_conserved_across_foraging_and_mixing() {
    let brews = count_cases(100, any::<u64>(), |seed| {
        let mut game = Game::of(&campaign(&["yard", "@>"], "[patches.yard]\nseconds = 20"), seed);
        let mut brews = 0;
        let mut moves = seeded_moves(seed, 10_000).into_iter();
        while game.state.stage == 0 {
            let before = game.state.clone();
            let events = game.act(game.command_for(moves.next().unwrap())).unwrap_or_default();
            assert_conserved(&before, &events, &game.state, &game.content.data);
            brews += events.iter().filter(|event| matches!(event, Event::Brewed { .. })).count();
        }
        let data = &game.content.data;
        assert!(
            game.state.hero.belongings(data).iter().all(|item| data[item.def].kind != ItemKind::Ingredient)
        );
        brews
    });
    assert!(brews > 50, "only {brews} brews");
}

#[test]
fn after_any_order_of_buffs_and_equipment_every_stat_is_its_base() {
    let start = "items = ['mail', 'suit', 'might', 'vigour', 'vigour', 'flask', 'spark',
        { item = 'damage_potion', tier = 3, count = 4 }, { item = 'speed_potion', count = 4 }]";
    let fresh = game("@.|>", start);
    let stats = |hero: &Actor| -> Vec<u32> {
        Stat::ALL.iter().map(|&stat| hero.stat(stat, 37, &fresh.content.data)).collect()
    };
    assert_ne!(stats(&fresh.state.hero), vec![37; Stat::ALL.len()]);
    proptest!(seeded(100), |(moves in random_moves(300), first_off: usize)| {
        let mut game = fresh.clone();
        game.follow(&moves);
        for nth in (0..1000).map(|tries| first_off % 100 + tries) {
            game.act(Command::Drop(Holding::Worn(nth % game.state.hero.worn.len().max(1)))).ok();
        }
        wait(&mut game, 400);
        assert_eq!((stats(&game.state.hero), game.state.hero.buffs.len()), (vec![37; Stat::ALL.len()], 0));
        assert!(game.state.hero.hp <= 100);
    });
}
