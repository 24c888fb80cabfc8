//! A boss is as dear as its room makes it.

use super::*;
use crate::descent::catalogue::BUILT_IN;
use engine::base::diagnostic::Source;
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::forecast::Encounter;
use engine::game::rules::stages;
use engine::game::state::State;

/// On the third level, with about what a hero has by then: a sound weapon's damage, and some armour.
fn at_the_arena(boss: &str, seed: u64) -> (Content, State) {
    let others = BUILT_IN.bosses.iter().filter(|it| it.id != boss);
    let mut text: String = others.map(|it| format!("bosses.{}.levels = 5\n", it.id)).collect();
    text +=
        "[classes.plain]\nname = 'Plain'\nstrength = 55\nrule = { name = 'Mailed', add = { armour = 4 } }";
    let mods = Mods { data: vec![Source::new("mod.toml", text)], ..Mods::default() };
    let content = Content::load(&drafted(&order(seed, "plain", 0), &mods)).unwrap();
    let mut state = State::new(&content, seed, &mut Vec::new());
    let third = (0..).find(|&stage| content.level(stage).is_some_and(|level| level.depth == 3)).unwrap();
    stages::enter(&mut state, &content, third, &mut Vec::new());
    (content, state)
}

/// For each of its forms.
fn harm(state: &State, monster: usize, data: &Registry) -> Vec<u32> {
    let hero = state.hero.with_hp_to_spare(data);
    Encounter::with_each_form(state, monster, data).iter().map(|form| form.forecast(&hero).harm).collect()
}

#[test]
fn head_on_it_costs_twice_any_other_fight_and_without_its_helpers_under_half_of_that() {
    assert!(BUILT_IN.bosses.len() >= 6);
    for (seed, boss) in (0..).zip(&BUILT_IN.bosses) {
        let (content, mut state) = at_the_arena(&boss.id, seed);
        let data = &content.data;
        let the_boss =
            |state: &State| state.level.monsters.iter().position(|it| data[it.kind()].is_boss).unwrap();
        let forms = harm(&state, the_boss(&state), data);
        let head_on: u32 = forms.iter().sum();
        let is_a_fight = |monster: &Actor| data[monster.kind()].xp > 0 && !data[monster.kind()].is_boss;
        let others = (0..state.level.monsters.len()).filter(|&it| is_a_fight(&state.level.monsters[it]));
        let dearest = others.map(|it| harm(&state, it, data)[0]).max().unwrap();
        state.level.monsters.retain(|it| data[it.kind()].is_boss || is_a_fight(it));
        let understood: u32 = harm(&state, the_boss(&state), data).iter().sum();
        let figures = format!("{}: {forms:?} head on, {understood} alone, {dearest} for another", boss.id);
        assert!(
            (2..=3).contains(&forms.len()) && head_on >= 2 * dearest && 2 * understood < head_on,
            "{figures}"
        );
    }
}
