//! The foraging clock, the cauldron, and what whole patches earn.

use super::*;
use crate::game::command::Mix;

/// In the test patch, between two levels.
fn in_the_yard() -> Game {
    let mut game = Game::of(&campaign(&["@>", "yard", "@>", "yard", "@>"], ""), 1);
    game.walk("d");
    game
}

fn mixing(leaves: u32, roots: u32) -> Game {
    let mut game = in_the_yard();
    game.state.hero.basket = vec![item(&game, "leaf").times(leaves), item(&game, "root").times(roots)];
    game.act(Command::Leave).unwrap();
    game
}

fn brew(game: &mut Game, leaves: u8, roots: u8) -> Result<Vec<Event>, Refusal> {
    let mut mix = Mix::default();
    (mix[0], mix[1]) = (leaves, roots);
    game.act(Command::Brew(mix))
}

#[test]
fn the_four_patches_have_their_times_their_own_ingredients_and_four_recipes_each() {
    let data = Game::new("@>").content.data;
    let mut ingredients = Vec::new();
    for (id, seconds) in [("meadow", 30), ("marsh", 25), ("grove", 20), ("cavern", 15)] {
        let patch = &data[data.lexicon.patches.find(id).unwrap()];
        assert_eq!((patch.seconds, patch.recipes.len(), patch.bonuses.len() == 1), (seconds, 4, true));
        assert!(patch.grows.iter().all(|(kind, _)| !ingredients.contains(kind)));
        ingredients.extend(patch.grows.iter().map(|&(kind, _)| kind));
    }
}

#[test]
fn four_turns_make_a_second_and_then_mixing_begins() {
    let mut game = in_the_yard();
    assert_eq!((game.state.seconds_left(&game.content), game.state.level.monsters.len()), (Some(5), 0));
    wait(&mut game, 4);
    assert_eq!(game.state.seconds_left(&game.content), Some(4));
    assert_eq!(wait(&mut game, 15), []);
    assert_eq!(wait(&mut game, 1), [Event::MixingBegan { basket: vec![] }]);
    assert_eq!(game.act(Command::Wait), Err(Refusal::NotHere));
}

#[test]
fn the_seed_scatters_the_ingredients_and_walking_fills_the_basket() {
    let scatter = |seed| Game::of(&campaign(&["yard", "@>"], ""), seed).state.level.loose;
    assert_eq!(
        (scatter(1).all().len(), scatter(1) == scatter(1), scatter(1) == scatter(2)),
        (16, true, false)
    );
    let mut game = in_the_yard();
    let plant = *game
        .state
        .level
        .loose
        .all()
        .iter()
        .find(|plant| game.state.tile(plant.pos.step(Dir::Left)).is_ground())
        .unwrap();
    game.state.hero.pos = plant.pos.step(Dir::Left);
    assert_eq!(game.walk("d"), [Event::PickedUp { who: Who::Hero, item: plant.item, pos: plant.pos }]);
    assert_eq!((&game.state.hero.basket[..], game.state.hero.pack.len()), (&[plant.item][..], 0));
}

#[test]
fn a_recipe_turns_its_ingredients_into_a_potion_in_the_satchel() {
    let mut game = mixing(5, 2);
    let recipe = game.content.data.lexicon.recipes.find("tea").unwrap();
    for discovered in [true, false] {
        assert_eq!(brew(&mut game, 2, 1), Ok(vec![Event::Brewed { recipe, discovered }]));
    }
    let hero = &game.state.hero;
    let leaf = item(&game, "leaf");
    assert_eq!((&hero.satchel[..], &hero.basket[..]), (&[item(&game, "tea").times(2)][..], &[leaf][..]));
    let ended = Event::MixingEnded { left_behind: vec![leaf] };
    assert_eq!(game.act(Command::Leave), Ok(vec![ended, Event::EnteredLevel { depth: 2 }]));
    assert_eq!(
        (game.state.hero.basket.len(), game.state.hero.pack.len(), game.state.phase),
        (0, 0, Phase::Dungeon)
    );
}

#[test]
fn a_mix_that_is_no_recipe_fizzles_with_a_hint_and_costs_nothing() {
    let mut game = mixing(9, 1);
    let before = game.state.clone();
    let mix = vec![item(&game, "leaf").times(3)];
    let nearest = game.content.data.lexicon.recipes.find("tea");
    assert_eq!(
        brew(&mut game, 3, 0),
        Ok(vec![Event::Fizzled { mix, nearest, right: 2, missing: 1, extra: 1 }])
    );
    assert_eq!(brew(&mut game, 0, 0), Err(Refusal::EmptyCauldron));
    assert_eq!(brew(&mut game, 0, 2), Err(Refusal::NotInBasket));
    assert_eq!(brew(&mut game, 9, 1), Err(Refusal::CauldronFull));
    assert_eq!(game.state, before);
}

#[test]
fn all_recipes_earn_the_bonus_and_the_title_once_and_speed_stretches_later_foraging() {
    let mut game = mixing(2, 5);
    brew(&mut game, 2, 1).unwrap();
    let events = brew(&mut game, 0, 2).unwrap();
    let started = Event::BuffStarted { who: Who::Hero, buff: game.state.hero.buffs[0].def, tier: 1 };
    assert_eq!(events[1..], [Event::BonusEarned(item(&game, "haste").def), started, Event::TitleEarned]);
    assert_eq!(brew(&mut game, 0, 2).unwrap().len(), 1);
    game.act(Command::Leave).unwrap();
    game.walk("d");
    assert_eq!(wait(&mut game, 39), []);
    assert_eq!(wait(&mut game, 1), [Event::MixingBegan { basket: vec![] }]);
}

#[test]
fn the_meadows_bonus_is_speed_and_the_title_waits_for_every_patch() {
    let mut game = Game::of(&campaign(&["meadow", "@>", "yard"], ""), 1);
    let data = game.content.data.clone();
    let meadow = &data[game.content.patch(0).unwrap()];
    game.state.hero.basket =
        meadow.needs(&data.recipes).into_iter().map(|(kind, count)| Item::stack(kind, count)).collect();
    game.act(Command::Leave).unwrap();
    for &recipe in &meadow.recipes {
        game.act(Command::Brew(crate::game::rules::brewing::mix_for(recipe, meadow, &data))).unwrap();
    }
    assert!(game.state.hero.stat(Stat::Speed, 100, &data) > 100 && !game.state.titled);
}
