//! Bows.

use super::*;

fn archer(map: &str) -> Game {
    game(map, "items = ['longbow']")
}

fn shoot(game: &mut Game) -> Vec<Event> {
    game.act(Command::Shoot(Dir::Right)).unwrap()
}

fn bow(game: &Game, attacks: u32) -> Item {
    Item::weapon(item(game, "longbow").def, 16, attacks)
}

#[test]
fn an_arrow_flies_to_a_wall_or_the_end_of_its_range() {
    let sealed = "@.>d\n[level]\nkills = 1";
    for (map, x) in [("@..|d>", 2), ("@....d>", 4), ("@+>..", 4), (sealed, 1)] {
        let mut game = archer(map);
        assert_eq!(shoot(&mut game), [Event::Shot { bow: bow(&game, 1), from: at(0, 0), to: at(x, 0) }]);
    }
}

#[test]
fn a_hit_draws_no_blow_and_sets_the_target_following_and_a_kill_is_rewarded() {
    let mut game = archer("@...d>");
    let monster = kind(&game, "dummy");
    let from = at(0, 0);
    let hit = |by, x, hp| Event::Hit { by, monster, pos: at(x, 0), damage: 16, hp };
    let used = bow(&game, 1);
    let spent = bow(&game, 0);
    assert_eq!(shoot(&mut game), [Event::Shot { bow: used, from, to: at(4, 0) }, hit(used, 4, 14)]);
    let killed = Event::Killed { monster, pos: at(3, 0), xp: 1, gold: 1, means: Means::Weapon(spent) };
    let shot = Event::Shot { bow: spent, from, to: at(3, 0) };
    assert_eq!(shoot(&mut game), [shot, hit(spent, 3, 0), killed, Event::WeaponBroke(spent)]);
    assert_eq!((game.state.hero.hp, game.state.hero.xp, game.state.hero.gold), (50, 1, 1));
    assert_eq!(game.act(Command::Shoot(Dir::Right)), Err(Refusal::NoBow));
}

#[test]
fn a_neighbour_is_fought_and_not_with_the_bow() {
    let mut game = archer("@d>");
    assert_eq!(game.act(Command::Shoot(Dir::Right)), Err(Refusal::TooClose));
    assert_eq!(blows(&game.walk("d")), [10, -5, 10, -5, 10]);
    assert_eq!(game.state.hero.worn[0].item, bow(&game, 2));
}

#[test]
fn a_bow_takes_no_place_on_the_belt() {
    let game = game("@>", "items = ['longbow', 'club', 'pike', 'mace']");
    assert_eq!(worn(&game), ["longbow", "club", "pike", "mace"]);
}

#[test]
fn all_arrows_of_the_built_in_bow_do_about_half_a_monsters_hp() {
    for depth in 1..=5 {
        let bow = game("@>", &format!("depth = {depth}\nitems = ['bow']")).state.hero.worn[0].item;
        assert!((35..=70).contains(&(bow.damage * bow.attacks)), "{bow:?}");
    }
}
