//! What relics are made of: hooks that count, buffs for one fight, gifts and echoes. And monsters that rise again.

use super::*;
use crate::content::describe;

/// A hero with this relic, and a pick of 40 damage, so many attacks and a trait.
fn with_relic(map: &str, attacks: u32, relic: &str) -> Game {
    let start = format!("items = ['charm', {{ item = 'war_pick', damage = 40, attacks = {attacks} }}]");
    second(map, &start, &format!("[relics.charm]\nname = 'Charm'\n{relic}"))
}

fn monsters_hp(game: &Game) -> Vec<u32> {
    game.state.level.monsters.iter().map(|monster| monster.hp).collect()
}

fn words(game: &Game) -> String {
    let data = &game.content.data;
    describe::hooks(&data[item(game, "charm").def].hooks, 1, data).join("; ")
}

#[test]
fn a_relic_is_kept_by_name_even_if_it_only_adds() {
    let game = with_relic("@>", 1, "add = { armour = 2 }");
    let (hero, data) = (&game.state.hero, &game.content.data);
    assert_eq!(Vec::from_iter(hero.relics(data)), [item(&game, "charm").def]);
    assert_eq!((hero.stat(Stat::Armour, 0, data), hero.gained(Stat::Armour)), (2, 0));
}

#[test]
fn a_breaking_weapon_blasts_by_its_damage_and_the_forecast_knows() {
    let mut game = with_relic("d.@d..d>", 1, "on_break = [{ blast = 1, per = 'broken_damage', every = 2 }]");
    assert_eq!(
        words(&game),
        "when a weapon breaks: 1 damage to monsters within 3 steps for every 2 damage that it had"
    );
    game.walk("d");
    assert_eq!(monsters_hp(&game), [10, 30]);
    let game = with_relic("d.@d..d>", 1, "on_break = [{ blast = 1, per = 'broken_damage' }]");
    assert_eq!(forecast(&game, RIGHT).killed.len(), 2);
}

#[test]
fn overkill_carries_into_one_fight() {
    let relic = "on_kill = [{ add = { opener = 1 }, per = 'overkill', one_fight = true }]";
    let mut game = with_relic("@ddd>", 1, relic);
    assert_eq!(words(&game), "on a kill: in the next fight, first blow +1 for each point of overkill");
    game.walk("d");
    // The pick did 10 too much, so fists do 20 and 10. That leaves nothing over for the third.
    assert_eq!((game.walk("dd").len(), game.state.hero.hp), (5, 45));
    game.walk("dd");
    assert_eq!(game.state.hero.hp, 35);
}

#[test]
fn a_blast_on_a_kill_spreads_from_the_victim_and_can_chain() {
    let mut game = with_relic("@d..d..d..d....d>", 2, "on_kill = [{ blast = 30 }]");
    assert_eq!(forecast(&game, RIGHT).killed.len(), 4);
    game.walk("d");
    assert_eq!(monsters_hp(&game), [30]);
}

#[test]
fn a_condition_chooses_the_fights_in_which_a_buff_counts() {
    let relic = "on_fight = [{ if = 'bare_hands', add = { blows = 2 }, one_fight = true }]";
    let mut game = with_relic("@ddd>", 1, relic);
    assert_eq!(words(&game), "in a fight with bare hands: blows a turn +2");
    let is_buff = |event: &Event| matches!(event, Event::BuffStarted { .. });
    assert!(!game.walk("d").iter().any(is_buff));
    assert!(game.walk("dd").iter().any(is_buff));
    assert_eq!((game.state.hero.hp, game.state.hero.buffs.len()), (50, 1));
}

#[test]
fn bare_hands_keep_the_traits_of_the_last_weapon_that_broke() {
    let mut game = with_relic("@da>", 1, "add = { echo = 50 }");
    game.walk("ddd");
    // Strength 10 and half of 40 kill at one blow, since the pick's trait pierces the armour.
    assert_eq!((monsters_hp(&game), game.state.hero.hp), (vec![], 50));
}

#[test]
fn a_gift_comes_to_hand_and_a_condition_ends_the_chain() {
    let mut game = with_relic("@d>", 1, "on_break = [{ if = 'broken_traits', give = 'longbow' }]");
    let events = game.walk("d");
    assert!(matches!(events.last(), Some(Event::Received(bow)) if bow.def == item(&game, "longbow").def));
    for _ in 0..2 {
        game.act(Command::Shoot(Dir::Right)).unwrap();
    }
    assert_eq!(game.state.hero.worn, []);
}

#[test]
fn the_stairs_count_the_spared_but_not_what_gives_no_xp() {
    let mut game = with_relic("d.a.d.......@>", 1, "on_stairs = [{ gold = 4, per = 'spared' }]");
    assert_eq!(forecast(&game, RIGHT).gold, 8);
    assert_eq!(game.walk("d"), [Event::GainedGold { by: origin(&game, "charm"), amount: 8 }, Event::Won]);
}

#[test]
fn a_sip_and_a_price_each_have_their_hook() {
    let map = "1@X>\n[legend]\n1 = { fixture = 'well' }";
    let relic = "on_sip = [{ gold = 1 }]\non_pay = [{ gold = 10 }]\n\
        [fixtures.well]\nname = 'Well'\nuses = 2\non_use = [{ heal = 5 }]";
    let mut game = with_relic(map, 2, relic);
    game.walk("a");
    assert_eq!(game.state.hero.gold, 1);
    game.walk("d");
    assert_eq!(game.state.hero.gold, 11);
}

#[test]
fn a_level_lends_its_traits_until_it_is_left() {
    let stages = ["@d>\n[level]\ntraits = ['rich']", "@d>"];
    let mut game = raised(campaign(&stages, "[traits.rich]\nname = 'Rich'\non_kill = [{ gold = 10 }]"));
    game.walk("ddd");
    assert_eq!((game.state.depth, game.state.hero.gold), (2, 11));
    game.walk("d");
    assert_eq!(game.state.hero.gold, 12);
}

#[test]
fn might_scales_the_hp_and_strength_of_one_levels_monsters() {
    let mut game = raised(campaign(&["@>", "@d>"], "[rules]\nstrength_per_depth = 0\nmight = [100, 160]"));
    game.walk("d");
    assert_eq!((game.state.level.monsters[0].base_strength, monsters_hp(&game)), (8, vec![48]));
}

#[test]
fn a_guard_rises_on_its_terrain_or_else_where_it_fell_and_keeps_the_stairs_shut() {
    let tables = "[level]\nguards = 'm'\n[legend]\np = { terrain = 'plate' }";
    let data = beast("on_death = [{ become = 'dummy', on = 'plate' }]");
    for (map, rises_at) in [("|>@m..p|", at(6, 0)), ("|>@m...|", at(3, 0))] {
        let mut game = second(&format!("{map}\n{tables}"), "", &data);
        let events = game.walk("d");
        assert_eq!(
            after_the_kill(&events),
            [Event::Spawned { monster: kind(&game, "dummy"), pos: rises_at }]
        );
        assert_eq!(game.act(Command::Move(Dir::Left)), Err(Refusal::Guarded { guards_left: 1 }));
    }
}

#[test]
fn a_burst_that_goes_by_max_hp_is_told_as_it_is() {
    let mut game = second("@m>", "", &beast("on_death = [{ burst = 1, per = 'max_hp', every = 2 }]"));
    let told = describe::threats(&game.content.data[kind(&game, "beast")], 20, &game.content.data);
    assert_eq!(told, ["on its death: 10 damage to all within 1 step"]);
    let events = game.walk("d");
    assert_eq!(after_the_kill(&events), [hurt(Origin::Monster(kind(&game, "beast")), 10, 35)]);
}

#[test]
fn a_count_or_an_effect_out_of_its_place_is_refused() {
    for (relic, told) in [
        ("on_level = [{ heal = 1, per = 'overkill' }]", "`overkill` is not known here; move this to on_kill"),
        ("on_kill = [{ multiply = { damage = 2 }, per = 'gold' }]", "`per` multiplies only an amount"),
        ("on_kill = [{ heal = 1, if = 'afar', unless = 'keys' }]", "an effect has one condition"),
        ("on_kill = [{ heal = 1, one_fight = true }]", "`one_fight` ends a buff"),
        ("on_stairs = [{ blast = 5 }]", "nothing can blast here"),
        ("on_attack = [{ give = 'gold' }]", "nothing can be given here"),
        ("", "this relic does nothing"),
    ] {
        let mut bundle = modded("@>", &format!("[relics.charm]\nname = 'Charm'\n{relic}"));
        builtin::raise(&mut bundle.data, 2);
        let errors = crate::content::campaign::Content::load(&bundle).unwrap_err();
        assert!(errors.len() == 1 && errors[0].message.starts_with(told), "{relic}: {errors:?}");
    }
}
