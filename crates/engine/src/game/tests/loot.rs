//! The pack, corpses, chests and drop rates.

use super::*;
use crate::game::item::count_of;
use crate::game::loose::{Container, Stash};
use crate::game::state::State;

const CHEST: Place = Place::Stash(0);

#[test]
fn the_pack_has_twelve_places_and_what_does_not_fit_stays() {
    let map = "@1*?>\n[legend]\n1 = { item = 'pebble', count = 2 }";
    let mut game = game(map, "items = [{ item = 'pebble', count = 23 }]");
    let pebble = item(&game, "pebble");
    let picked = Event::PickedUp { who: Who::Hero, item: pebble, pos: at(1, 0) };
    assert_eq!(game.walk("d"), [picked, Event::LeftLying(pebble)]);
    assert_eq!(game.state.hero.pack, [pebble.times(2); 12]);
    assert_eq!(game.act(Command::Take(Place::Floor, 0)), Err(Refusal::NoRoom));
    game.walk("dd");
    assert_eq!((game.state.hero.gold, worn(&game).len(), game.state.level.loose.all().len()), (1, 1, 1));
}

#[test]
fn loot_leaves_a_monster_as_it_is_and_stays_in_a_corpse_that_only_gives() {
    let loot =
        "[loot]\ngoblin.drops = ['mail', { item = 'gold', amount = 4 }, { item = 'club', damage = 99 }]";
    let mut game = Game::of(&modded("@G>\n[start]\nstrength = 50\npotions = 1", loot), 1);
    let items = game.state.level.monsters[0].pack.clone();
    assert_eq!(ids(&game, items.clone()), ["mail", "gold", "club"]);
    assert_eq!(blows(&game.walk("d")), [50, -10, 50]);
    let pos = at(1, 0);
    let from = Container::Corpse(kind(&game, "goblin"));
    assert_eq!(
        game.state.level.stashes,
        [Stash { pos, container: from, items: items.clone(), is_store: false }]
    );
    assert_eq!(game.walk("d"), [], "a corpse is walked over, not picked up");
    assert_eq!(game.act(Command::Store(0, Holding::Pack(0))), Err(Refusal::CorpseOnlyGives));
    let looted = items.into_iter().map(|item| Event::Looted { item, from, pos }).collect();
    assert_eq!(game.act(Command::TakeAll(CHEST)), Ok(looted));
    assert_eq!((game.state.hero.gold, game.state.level.stashes.len()), (2 + 4, 0));
}

#[test]
fn a_chest_gives_and_takes_from_its_own_cell_or_the_next() {
    let mut game = game("@.c>\n[legend]\nc = { chest = ['mail'] }", "potions = 3");
    assert_eq!(game.act(Command::Take(CHEST, 0)), Err(Refusal::OutOfReach));
    game.walk("d");
    game.act(Command::Take(CHEST, 0)).unwrap();
    game.walk("d");
    let potions = item(&game, "health_potion").times(3);
    let stored = Event::Stored { item: potions, pos: at(2, 0) };
    assert_eq!(game.act(Command::Store(0, Holding::Pack(0))), Ok(vec![stored]));
    assert_eq!(
        (&game.state.level.stashes[0].items, &game.state.hero.pack),
        (&vec![potions], &vec![item(&game, "mail")])
    );
}

#[test]
fn a_full_chest_takes_nothing() {
    let mut game = game("@c>\n[legend]\nc = { chest = [{ item = 'pebble', count = 24 }] }", "potions = 1");
    assert_eq!(game.act(Command::Store(0, Holding::Pack(0))), Err(Refusal::NoRoom));
}

#[test]
fn drop_rates_over_ten_thousand_seeds_match_the_table() {
    let table = "[pools.odds]\nitems = [{ item = 'mail', weight = 3 }, 'thorns']\n[loot.goblin]\ndrops = [
        { item = 'gold', amount = 3, chance = 0.25 }, { item = 'pebble', chance = 0 }, { item = 'bomb' },
        { item = 'fangs', chance = 0.02 }, { pool = 'odds', chance = 0.8 }]";
    let game = Game::of(&modded("@G>", table), 0);
    let pack = |seed| State::new(&game.content, seed, &mut Vec::new()).level.monsters.remove(0).pack;
    let packs: Vec<_> = (0..10_000).map(pack).collect();
    let rates: [(&str, u32, f64); 6] = [
        ("gold", 3, 0.25),
        ("pebble", 1, 0.0),
        ("bomb", 1, 1.0),
        ("fangs", 1, 0.02),
        ("mail", 1, 0.6),
        ("thorns", 1, 0.2),
    ];
    for (id, amount, chance) in rates {
        let def = item(&game, id).def;
        let seen = packs.iter().filter(|pack| count_of(pack, def) == amount).count() as f64;
        let deviation = (10_000.0 * chance * (1.0 - chance)).sqrt();
        assert!((seen - 10_000.0 * chance).abs() <= 3.5 * deviation, "{id}: {seen}");
    }
}
