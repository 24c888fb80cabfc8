//! Prices that are easy to get wrong, each with its right value.

use super::Player;
use engine::game::state::Outcome;
use engine::game::testing::{bundle, second_edition};

/// `a` costs a hero with fists 10 HP, and `b` 40.
const GUARDS: &str = "[monsters]\n\
    a = { name = 'Ant', glyph = 'a', hp = 20, strength = 10, xp = 1, gold = 1 }\n\
    b = { name = 'Bear', glyph = 'b', hp = 20, strength = 40 }\n";

fn on(level: &str, data: &str) -> Player {
    Player::of(second_edition(level, &format!("{GUARDS}{data}")), 1)
}

#[test]
fn a_price_tells_the_wear_on_a_weapon_that_is_picked_up_on_the_way() {
    Player::in_puzzle(19).keys("<Tab><Tab>").sees("gets Kingsblade").sees("Kingsblade 6→5");
    on("|@1a>|\n[legend]\n1 = { weapon = 'Pike', damage = 20, attacks = 1 }", "")
        .keys(">")
        .sees("Pike 1→0 breaks");
}

#[test]
fn the_stairs_are_reached_by_the_way_that_is_survived() {
    let mut player = Player::in_puzzle(1);
    player.keys(">").sees("through Dying Dragon: −20 HP (30→10)").sees("past the Dying Dragon");
    assert_eq!(player.keys("<Enter>").state().outcome, Outcome::Won);
}

#[test]
fn a_trip_takes_the_way_that_really_costs_least() {
    let fork = |short: &str, long: &str, data: &str| on(&format!("|@{short}>|\n| ~~~ |\n| {long} |"), data);
    fork(" b ", "a a", "").keys(">").sees("through Ant, Ant: −20 HP");
    fork(":::", " a ", "").keys(">").sees("through Ant: −10 HP");
    // A key is spent to save the hero's life, but not to save HP.
    let key = "[hero]\nitems = ['iron_key']";
    fork("b b", "D D", &key.replace("']", "', 'iron_key']")).keys(">").sees("−2x Iron Key");
    fork(" a ", " D ", key).keys(">").sees("through Ant");
    // The Pike would kill either Bear at no cost, but not both.
    let pike =
        "|@b b>|\n| ~~~ |\n| a a |\n[start]\nweapons = [{ weapon = 'Pike', damage = 20, attacks = 1 }]";
    on(pike, "").keys(">").sees("through Ant, Ant: −10 HP");
    on("|>b@  a>|", "").keys(">").sees("through Ant");
}

#[test]
fn what_is_fatal_shows_its_whole_price() {
    on("|@b b a>|", "").keys(">").sees("through Bear, Bear, Ant: −90 HP (50→0) FATAL");
    let mut player = on("|:@b>|", "[hero]\nhp = 4");
    player.sees("Bear: −40 HP (4→0) FATAL").sees("Spikes: −10 HP (4→0) FATAL");
    player.keys("d").sees("Are you sure?").sees("−40 HP (4→0) FATAL");
}

#[test]
fn the_table_and_the_row_agree_when_a_kill_heals_before_a_burst() {
    let data = "c = { name = 'Keg', glyph = 'c', hp = 20, strength = 10, on_death = [{ burst = 20 }] }\n\
        [traits]\nthirst = { name = 'Thirst', on_kill = [{ heal = 8 }] }\n\
        [items]\nfang = { name = 'Fang', kind = 'weapon', damage = 10, attacks = 3, traits = ['thirst'] }\n\
        [hero]\nitems = ['fang']";
    let mut player = on("|@ c>|", data);
    player.keys("p").sees("22").keys("<Tab>").sees("►Fang 22 ").sees("−22 HP (50→28), 30 HP lost in all");
}

#[test]
fn hp_that_goes_with_a_buff_is_part_of_that_turn_s_price() {
    let data = "[hero]\nhp = 100\n[items.bulk]\nname = 'Bulk'\nkind = 'boon'\nglyph = 'k'\n\
        on_pickup = [{ add = { max_hp = 30 }, turns = 2 }, { heal = 'full' }]";
    let mut player = on("|@k:>|", data);
    player.keys("d").sees("Spikes: −30 HP (130→100)").sees("Next turn, as a buff ends: −30 HP (130→100)");
    assert_eq!(player.keys("d").state().hero.hp, 100);
}

#[test]
fn each_choice_at_an_anvil_shows_what_becomes_of_the_weapons() {
    let level = "|@  N >|\n[start]\n\
        weapons = [{ weapon = 'Pike', damage = 17, attacks = 3 }, { weapon = 'Maul', damage = 60, attacks = 1 }]";
    for keys in ["<Tab>", "xddd", "ddd"] {
        let mut player = on(level, "");
        player
            .resize(80, 24)
            .keys(keys)
            .sees("Pike 3→5")
            .sees("Pike 3→4 (damage 17→60)")
            .sees("gives up Maul");
        player.sees("damage +3 for good");
    }
}

#[test]
fn the_drink_key_falls_back_on_any_healing_potion() {
    let data =
        "[rules]\nquick_potion = 'healing_draught'\n[hero]\nitems = ['damage_potion', 'health_potion']";
    let mut player = on("|@ >|", data);
    assert_eq!(player.sees("R drink").keys("r").state().hero.hp, 100);
    player.keys("r").sees("You have no Healing Draught.");
}

#[test]
fn no_key_swaps_a_weapon_for_its_like_and_a_real_swap_is_in_the_price() {
    let level = "|@112 >|\n[legend]\n1 = { item = 'bow', damage = 10, attacks = 3 }\n\
        2 = { item = 'bow', damage = 12, attacks = 3 }";
    let mut player = on(level, "");
    let before = player.keys("dd").sees("Yours is just the same.").state();
    assert_eq!(player.keys("oe<Tab><Enter>").state(), before);
    let hero = player.keys("<Tab><Tab>").sees("gives up Bow").sees("gets Bow").keys("<Enter>").state().hero;
    assert_eq!(hero.worn[0].item.damage, 12);
}

#[test]
fn a_monster_is_not_said_to_do_what_does_nothing() {
    let thief = |foe: bool| {
        let hook = format!("on_attack = [{{ take_gold = 3, foe = {foe} }}]");
        on(
            "|@t>|",
            &format!(
                "t = {{ name = 'Thief', glyph = 't', hp = 30, strength = 5, {hook} }}\n[hero]\ngold = 10"
            ),
        )
    };
    thief(false).sees_no("3 gold").keys("xd").sees_no("3 gold");
    thief(true).sees("−6 gold").keys("xd").sees("its foe loses 3 gold");
    let aura =
        "c = { name = 'Bard', glyph = 'c', hp = 30, strength = 5, aura = { add = { xp = 10, armour = 1 } } }";
    on("|@a c>|", aura)
        .sees("+1 XP")
        .sees("armour +1")
        .sees_no("XP earned")
        .keys("xddd")
        .sees_no("XP earned");
}

#[test]
fn a_description_counts_what_the_hero_has() {
    let mut classic = Player::of(bundle("|@1G>|\n[legend]\n1 = 'misers_ring'", "[hero]\nstrength = 200"), 1);
    classic.resize(200, 60).keys("dxd");
    let screen = classic.screen();
    let gold = classic.keys("<Esc>d").state().hero.gold;
    assert!(gold != 2 && screen.contains(&format!("10 XP, {gold} gold")), "{gold}\n{screen}");
    on("|@  H >|", "[hero]\nmultiply = { harm = 2 }").keys("xdd").sees("entering costs 20 HP");
    let mirror = "m = { name = 'Mirror', glyph = 'm', hp = 9, strength = 1, add = { mimic = 100 } }";
    on("|@m>|", mirror).keys("xd").sees("hits for 10");
}
