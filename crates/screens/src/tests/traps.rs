//! What the keyboard spares a player, and a script alike.

use super::{PAUSE, Player};
use engine::game::state::{Phase, State};
use engine::game::testing::{self, bundle, second_edition};
use records::journal::Mark;

const FULL_BELT: &str = "[start]\ngold = 99\nhp = 100\nweapons = [{ weapon = 'Fine', damage = 90, attacks = 1 }, \
    { weapon = 'Poor', damage = 12, attacks = 1 }, { weapon = 'Fair', damage = 40, attacks = 3 }]";

fn scripted(mut player: Player) -> Player {
    player.app.env.mark = Some(Mark::Scripted);
    player
}

fn names(player: &mut Player, of: impl Fn(&State) -> Vec<engine::game::item::Item>) -> Vec<String> {
    let content = player.app.run().unwrap().content().clone();
    of(&player.state()).into_iter().map(|item| item.name(&content.data)).collect()
}

fn worn(player: &mut Player) -> Vec<String> {
    names(player, |state| state.hero.worn.iter().map(|worn| worn.item).collect())
}

fn in_hand(player: &mut Player) -> String {
    names(player, |state| state.hero.weapon().into_iter().collect()).concat()
}

const HOARD: &str = "|1 2  |\n|@  * |\n|3   >|\n[legend]\n1 = { item = 'glass_ring' }\n\
    2 = { weapon = 'Twig', damage = 2, attacks = 9 }\n3 = { chest = ['health_potion'] }";

#[test]
fn gathering_leaves_what_would_harm_opens_chests_and_says_what_it_left() {
    let mut player = Player::on(HOARD);
    player.keys("o").sees("Twig (no better than fists), Glass Ring (it has a drawback).");
    assert_eq!((worn(&mut player), player.state().hero.pack.len(), player.state().hero.gold), (vec![], 1, 1));
}

#[test]
fn no_walk_puts_on_again_what_was_taken_off() {
    let mut player = Player::on("|@1  *|\n|    >|\n[legend]\n1 = { item = 'leather_armour' }");
    assert_eq!(worn(player.keys("di<Enter>ao")), [""; 0]);
    assert_eq!(player.state().hero.gold, 1);
}

#[test]
fn gathering_names_what_bars_the_rest() {
    for (row, reason) in [
        ("|@ D *>|", "The rest lies past the Iron Door."),
        ("|@ : *>|", "The rest lies past the Spikes."),
        ("|>@ ~ *|", "No way leads to the rest."),
        ("|@ *>|", "Nothing more is safe to take."),
    ] {
        Player::of(second_edition(row, ""), 1).keys("o").sees(reason);
    }
}

#[test]
fn after_a_break_the_strongest_weapon_is_taken_up() {
    let level = format!("|@G>|\n{FULL_BELT}");
    assert_eq!(in_hand(Player::on(&level).keys("d").wait(PAUSE).sees("You take up the Fair")), "Fair");
    assert_eq!(in_hand(scripted(Player::on(&level)).keys("d")), "Fair");
    assert_eq!(in_hand(scripted(Player::of(second_edition(&level, ""), 1)).keys("d")), "Fair");
}

#[test]
fn a_full_belt_asks_what_to_drop_and_the_purchase_is_wielded() {
    let level = format!("|@$ >|\n{FULL_BELT}");
    let mut player = Player::on(&level);
    let before = player.resize(80, 24).keys("db1").state();
    insta::assert_snapshot!("swap", player.screen());
    assert_eq!(player.keys("<Esc>").state(), before);
    let belt = worn(player.keys("b1<Enter>"));
    assert_eq!((&belt[..2], &belt[2]), (&["Fine", "Fair"].map(String::from)[..], &in_hand(&mut player)));
    assert_eq!(worn(Player::on(&level).keys("db13"))[..2], ["Fine", "Poor"]);
    assert_eq!(worn(scripted(Player::of(second_edition(&level, ""), 1)).keys("db1"))[..2], ["Fine", "Fair"]);
    assert_eq!(worn(scripted(Player::on(&level)).keys("db1"))[..2], ["Fine", "Fair"]);
}

#[test]
fn taking_a_weapon_from_the_floor_asks_too() {
    let level = format!("|@1 >|\n{FULL_BELT}\n[legend]\n1 = {{ weapon = 'New', damage = 50, attacks = 2 }}");
    assert_eq!(
        worn(Player::on(&level).keys("de").sees("Your belt is full").keys("<Enter>")),
        ["Fine", "Fair", "New"]
    );
}

#[test]
fn a_forecast_shows_the_low_point_and_a_charm_is_not_spent_unasked() {
    let charmed =
        || Player::of(bundle("|@G>|\n[start]\nhp = 41\nitems = ['life_charm']", "[hero]\nstrength = 15"), 1);
    let mut player = charmed();
    player.sees("−41 HP (41→0→").keys("d").sees("would cost you the Life Charm").keys("n");
    assert_eq!(player.state().tally.fights, 0);
    assert_eq!(player.keys("dy").state().tally.kills, 1);
    assert_eq!(scripted(charmed()).keys("d").state().tally.kills, 1);
}

#[test]
fn nothing_is_put_in_riddles() {
    let level = "|@$ G>|\n[start]\nitems = ['leather_armour', 'glass_ring', 'mist_vial']";
    let mut player = Player::of(bundle(level, "[hero]\nstrength = 200"), 1);
    player.keys("d").sees("Wearing Leather Armour, Glass Ring").sees("May buy 1 weapon").sees("no HP lost");
    player.keys("i").sees("No monster follows");
}

#[test]
fn an_item_is_used_by_its_own_letter() {
    let kit = || Player::of(bundle("|@ G>|\n[start]\nitems = ['speed_potion', 'damage_potion']", ""), 1);
    kit().keys("i").sees("D ! Damage Potion").keys("d").sees("You use the Damage Potion");
    assert_eq!(scripted(kit()).keys("id").state().tally.potions_drunk, 1);
}

#[test]
fn the_number_pad_moves_and_waits() {
    let room = "|   |\n| @ |\n|  >|";
    let mut player = Player::on(room);
    let state = player.keys("846425").state();
    assert_eq!((state.turn, state), (6, Player::on(room).keys("wadas.").state()));
}

#[test]
fn a_key_does_in_a_script_what_it_does_at_the_keyboard_in_both_editions() {
    let level =
        "|1   G|\n| @ * |\n|2   >|\n[legend]\n1 = { item = 'glass_ring' }\n2 = { chest = ['speed_potion'] }";
    for bundle in [bundle(level, "[hero]\nstrength = 50"), second_edition(level, "[hero]\nstrength = 50")] {
        let mut typed = Player::of(bundle.clone(), 1);
        let mut script = scripted(Player::of(bundle, 1));
        for keys in ["p", "t", "<Esc>5", "o", "ip", "62", "<Tab>", "<Enter>", "<Esc>>"] {
            let before = (script.state(), script.screen());
            let after = (script.keys(keys).state(), script.screen());
            assert_ne!(after, before, "{keys}");
            assert_eq!(after.0, typed.keys(keys).state(), "{keys}");
        }
    }
}

#[test]
fn the_wilderness_knows_the_keys_of_the_dungeon() {
    let in_the_meadow = || {
        let mut bundle = testing::playground();
        bundle.manifest.as_mut().unwrap().text =
            "stages = [{ forage = 'meadow' }, { level = 'a' }, { level = 'b' }]".into();
        Player::of(bundle, 1)
    };
    let gathered = |player: &mut Player| player.state().hero.basket.iter().map(|it| it.count).sum::<u32>();
    assert!(gathered(in_the_meadow().keys("o")) > 10);
    assert_eq!(gathered(in_the_meadow().keys("<Tab>").sees("Enter walk there").keys("<Enter>")), 1);
    assert_eq!(in_the_meadow().keys(">").sees("Your basket is empty").keys(">").state().phase, Phase::Mixing);
    assert_eq!(scripted(in_the_meadow()).keys("1o>").state(), in_the_meadow().keys("1o>").state());
}
