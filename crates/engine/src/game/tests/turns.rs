//! Steps, pick-ups, potions and stairs.

use super::*;

#[test]
fn the_hero_starts_half_healed_and_poor() {
    let game = Game::new("@>");
    let hero = &game.state.hero;
    let data = &game.content.data;
    assert_eq!(
        (hero.hp, hero.max_hp(data), hero.strength(data), hero.xp_level, hero.gold),
        (50, 100, 10, 1, 0)
    );
    assert_eq!(game.history, [[Event::Started]]);
}

#[test]
fn doors_and_paths_are_walkable_and_walls_and_the_void_are_not() {
    let mut game = game("-\n@+#= .|>", "");
    for dir in [Dir::Up, Dir::Down, Dir::Left] {
        assert_eq!(game.act(Command::Move(dir)), Err(Refusal::Wall));
    }
    assert_eq!(game.walk("ddddd"), []);
    for dir in [Dir::Up, Dir::Right] {
        assert_eq!(game.act(Command::Move(dir)), Err(Refusal::Wall));
    }
    assert_eq!((game.state.hero.pos, game.state.turn), (at(5, 1), 5));
}

#[test]
fn only_steps_waits_drinks_shots_and_fights_take_a_turn() {
    let start = "potions = 1\ngold = 50\nshop_tokens = 1\nitems = ['club', 'longbow', 'pebble']";
    let mut game = game("@&d>", start);
    let commands = [
        (Command::NextWeapon, 0),
        (Command::PreviousWeapon, 0),
        (Command::DropWeapon, 0),
        (Command::Take(Place::Floor, 0), 0),
        (Command::Buy(0), 0),
        (Command::Store(0, Holding::Pack(0)), 0),
        (Command::TakeAll(Place::Stash(0)), 0),
        (Command::Wait, 1),
        (Command::Drink, 1),
        (Command::Shoot(Dir::Left), 1),
        (Command::Move(Dir::Right), 1),
        (Command::Move(Dir::Right), 1),
    ];
    for (command, turns) in commands {
        let before = game.state.turn;
        game.act(command).unwrap();
        assert_eq!(game.state.turn - before, turns, "{command:?}");
    }
    assert_eq!(game.state.tally.fights, 1);
}

#[test]
fn entering_a_cell_picks_up_what_lies_there() {
    let mut game = game("@*^$>", "");
    for (x, id) in [(1, "gold"), (2, "health_potion"), (3, "shop_token")] {
        assert_eq!(
            game.walk("d"),
            [Event::PickedUp { who: Who::Hero, item: item(&game, id), pos: at(x, 0) }]
        );
    }
    let hero = &game.state.hero;
    assert_eq!((hero.gold, hero.shop_tokens, &hero.pack[..]), (1, 1, &[item(&game, "health_potion")][..]));
    assert_eq!(game.state.level.loose.all(), []);
}

#[test]
fn a_health_potion_heals_fully_and_is_kept_at_full_health() {
    let mut game = game("@>", "hp = 3\npotions = 2");
    let potion = item(&game, "health_potion");
    let by = origin(&game, "health_potion");
    let healed = Event::Healed { who: Who::Hero, by, amount: 97, hp: 100, fully: true };
    assert_eq!(game.act(Command::Drink), Ok(vec![Event::Used(potion), healed]));
    assert_eq!(game.act(Command::Drink), Err(Refusal::NoEffect(potion.def)));
    assert_eq!(game.state.hero.pack, [potion]);
    assert_eq!(Game::new("@>").act(Command::Drink), Err(Refusal::NoPotion));
}

#[test]
fn stairs_lead_on_and_at_last_to_victory_past_living_monsters() {
    let mut game = Game::of(&campaign(&["G|@>", ".@>"], ""), 1);
    assert_eq!(game.walk("d"), [Event::EnteredLevel { depth: 2 }]);
    assert_eq!((game.state.hero.pos, game.state.level.monsters.len()), (at(1, 0), 0));
    assert_eq!(game.walk("d"), [Event::Won]);
    assert_eq!(game.act(Command::Wait), Err(Refusal::GameOver));
}

#[test]
fn sealed_stairs_block_until_enough_have_died() {
    let mut game = game("dd@>\n[level]\nkills = 2", "");
    assert_eq!(game.act(Command::Move(Dir::Right)), Err(Refusal::StairsSealed { kills_left: 2 }));
    assert!(!game.walk("a").contains(&Event::StairsOpened));
    assert_eq!(game.act(Command::Move(Dir::Right)), Err(Refusal::StairsSealed { kills_left: 1 }));
    assert_eq!(game.walk("aa").last(), Some(&Event::StairsOpened));
    assert_eq!(game.walk("dd"), [Event::Won]);
}

#[test]
fn the_order_of_play_changes_no_roll() {
    let bundle = campaign(&["?@?\n.>.", "@?&G>"], "[loot]\ngoblin.drops = [{ pool = 'found_weapon' }]");
    let play = |keys: &str| {
        let mut game = Game::of(&bundle, 7);
        game.walk(keys);
        let mut weapons: Vec<_> =
            game.state.hero.worn.iter().map(|worn| (worn.item.def, worn.item.damage)).collect();
        weapons.sort();
        (weapons, game.state.level.loose, game.state.level.stashes, game.state.level.monsters)
    };
    assert_eq!(play("addas"), play("daads"));
}
