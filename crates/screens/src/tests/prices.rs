//! The second edition on the screen: every cost is shown first, and none is paid unasked.

use super::Player;
use engine::base::position::Pos;
use engine::game::state::Outcome;
use engine::game::testing::second_edition;

pub const PUZZLE: &str = "\
------------------------
|  (  ~~   |  W  K  |  |
|     ~~   D        X  |
|  U@:   H |  F  J  |> |
|   P   '  |     A  |  |
------------------------";

fn on(rows: &str, data: &str) -> Player {
    Player::of(second_edition(rows, data), 1)
}

fn corridor(row: &str, data: &str) -> Player {
    let wall = "-".repeat(row.len() + 2);
    on(&format!("{wall}\n|{row}|\n{wall}"), data)
}

#[test]
fn a_puzzle_and_its_choices_look_like_this() {
    let mut player = on(PUZZLE, "");
    insta::assert_snapshot!("puzzle", player.screen());
    insta::assert_snapshot!("choice", player.keys("a").screen());
    insta::assert_snapshot!("puzzle_help", player.keys("<Esc>?").screen());
}

#[test]
fn a_digit_takes_an_offer_and_escape_walks_away() {
    let mut player = corridor("@U >", "");
    player.keys("d").sees("1 Might: damage +4").keys("<Esc>").sees_no("1 Might");
    assert_eq!(player.state().turn, 0);
    player.keys("d2").sees("Shrine: armour +3 for good.").sees("Armour 3");
}

#[test]
fn a_door_shows_its_price_and_keys_are_counted() {
    let mut player = corridor("@(D >", "");
    player.keys("d").sees("Iron Key 1").sees("Iron Door: costs 1 Iron Key");
    player.keys("d").sees("Paid: 1 Iron Key.").sees_no("Iron Key 1");
    corridor("@D >", "").keys("d").sees("You have no Iron Key.");
}

#[test]
fn a_fatal_step_asks_first() {
    let mut player = corridor("@: >", "[hero]\nhp = 10");
    player.sees("Spikes: −10 HP (10→0) FATAL").keys("d").sees("That would kill you.").keys("n");
    assert_eq!(player.state().outcome, Outcome::Playing);
    player.keys("dy").wait(super::PAUSE).sees("You were killed by the Spikes");
}

#[test]
fn no_walk_and_no_held_key_pays() {
    let mut player = corridor("@  : >", "");
    player.keys(">").sees("The way there leads past the Spikes.");
    player.key_after(1000, 'd').key_after(30, 'd').key_after(30, 'd').sees("You stop short.");
    assert_eq!((player.state().hero.pos, player.state().hero.hp), (Pos::new(3, 1), 50));
    player.keys("d");
    assert_eq!(player.state().hero.hp, 40);
}

#[test]
fn a_walk_goes_round_covered_cells() {
    let mut player = on("-------\n|  H  |\n|@   >|\n|     |\n-------", "");
    player.keys(">");
    assert_eq!((player.state().outcome, player.state().hero.hp), (Outcome::Won, 50));
}

#[test]
fn look_describes_each_new_thing_from_its_data() {
    let seen = |row: &str, text: &str| _ = corridor(row, "").keys("xddd").sees(text);
    seen("@  H >", "the cells beside it cost 10 HP a step");
    seen("@   H >", "The Halberdier covers it: entering costs 10 HP.");
    seen("@  W >", "other monsters within 4 steps get armour +8");
    seen("@  F >", "on its death: 20 damage to all within 1 step");
    seen("@  , >", "loses 15 HP, once.");
    seen("@  _ >", "costs 25 HP, damage +3");
    seen("@  ' >", "Damage +2, for good.");
}

#[test]
fn a_forecast_tells_what_a_fight_leaves_behind() {
    corridor("@ J >", "").sees("2x Blob appear");
    corridor("@ L >", "[hero]\nstrength = 200").sees("max HP -10 for good");
}

#[test]
fn the_inventory_shows_what_using_an_item_costs() {
    let brew = "[items.brew]\nname = 'Brew'\nkind = 'consumable'\nglyph = 'b'\non_use = [{ hurt = 7 }]";
    corridor("@b >", brew).keys("di").sees("Using it: −7 HP (50→43)");
}

#[test]
fn equal_monsters_beside_the_hero_each_have_their_own_forecast() {
    let mut player = corridor("K@KF  >", "[hero]\nstrength = 200\nadd = { cleave = 100 }");
    player.sees("Left, K Kobold").sees("Right, K Kobold").sees("kills 2");
}

#[test]
fn a_fixture_shows_the_harm_that_it_would_really_do() {
    let trap = "[hero]\nmultiply = { harm = 2 }\n[fixtures.trap]\nname = 'Trap'\nglyph = 't'\non_use = [{ hurt = 20 }]";
    corridor("@t >", trap).sees("Trap: −40 HP (50→10)");
}

#[test]
fn no_walk_takes_a_harmful_thing_from_the_floor_or_a_corpse() {
    let data = "[items.yoke]\nname = 'Yoke'\nkind = 'equipment'\nslot = 'ring'\nglyph = 'y'\n\
        on_equip = [{ add = { max_hp = -80 } }]\n[loot.yoke]\ndrops = ['yoke']\n\
        [monsters.mite]\nname = 'Mite'\nglyph = 'm'\nhp = 1\nstrength = 1\nxp = 0\ngold = 0\nloot = 'yoke'";
    let mut player = corridor("m@y >", data);
    player.sees("Yoke: −30 HP (50→20)").keys("ao>");
    assert_eq!(player.state().hero.worn, []);
}

#[test]
fn a_long_offer_is_shown_whole() {
    let pact = "[fixtures.pact]\nname = 'Pact'\nglyph = 'p'\nchoices = [{ name = 'A bargain with a rather long name', \
        gives = ['iron_key', 'gold_key', 'health_potion'], on_use = [{ add = { max_hp = -40 } }] }]";
    corridor("@p >", pact).resize(80, 24).keys("d").sees("max HP -40");
}
