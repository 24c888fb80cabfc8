//! Walking to ingredients, and a shelf with choices.

use super::{PAUSE, Player, descent};
use crate::input::Pointer;
use engine::game::state::Phase;
use engine::game::testing;
use records::journal::Mark;

fn in_the_glade() -> Player {
    let mut player = Player::in_descent(1);
    player.keys(">");
    player
}

fn turns_left(player: &mut Player) -> u32 {
    let Phase::Forage { turns_left } = player.state().phase else { panic!("{}", player.screen()) };
    turns_left
}

/// The number before "turn" in what follows `text`.
fn turns_after(player: &mut Player, text: &str) -> u32 {
    let screen = player.screen();
    let before_turns = screen.split_once(text).unwrap().1.split_once(" turn").unwrap().0;
    before_turns.rsplit(' ').next().unwrap().parse().unwrap()
}

/// The digit of an ingredient.
fn digit(player: &mut Player, name: &str) -> String {
    let data = player.app.run().unwrap().content().data.clone();
    let glade = &data[data.lexicon.patches.find("glade").unwrap()];
    (glade.grows.iter().position(|&(kind, _)| data[kind].name == name).unwrap() + 1).to_string()
}

#[test]
fn a_digit_or_a_click_fetches_an_ingredient_for_the_turns_shown() {
    let mut player = in_the_glade();
    player.resize(100, 36);
    let before = turns_left(&mut player);
    let cost = turns_after(&mut player, "0x Sloe");
    let key = digit(&mut player, "Sloe");
    assert_eq!(turns_left(player.keys(&key).sees("1x Sloe")), before - cost);
    let before = before - cost;
    let cost = turns_after(&mut player, "1x Sloe");
    assert_eq!(turns_left(player.point(Pointer::Press, "1x Sloe").sees("2x Sloe")), before - cost);
}

#[test]
fn hovering_over_the_patch_tells_what_a_click_costs() {
    let mut player = in_the_glade();
    let before = turns_left(&mut player);
    let mut at = player.find("@");
    at.x = if at.x > 30 { at.x - 7 } else { at.x + 7 };
    player.after(PAUSE, super::Input::Mouse(Pointer::Hover, at)).sees("Click walk there: 7 turns");
    assert_eq!(turns_left(player.after(PAUSE, super::Input::Mouse(Pointer::Press, at))), before - 7);
}

#[test]
fn a_walk_that_the_clock_would_cut_short_is_not_begun() {
    let mut player = in_the_glade();
    let keys = (1..=6).map(|digit| digit.to_string()).collect::<Vec<_>>();
    let wait = ".".repeat(turns_left(&mut player) as usize - 1);
    let before = player.keys(&wait).sees(" far").state();
    let refused = keys.iter().find(|key| player.keys(key).screen().contains("Too far: that takes"));
    assert!(refused.is_some());
    assert_eq!(player.state(), before);
}

#[test]
fn digits_fetch_in_the_first_edition_too() {
    let mut bundle = testing::playground();
    bundle.playtest = Some(engine::content::bundle::Playtest { stage: 1, position: [0, 0], loadout: None });
    for mark in [None, Some(Mark::Scripted)] {
        let mut player = Player::of(bundle.clone(), 1);
        player.app.env.mark = mark;
        assert!(!player.keys("1").state().hero.basket.is_empty());
    }
}

#[test]
fn every_riddle_description_and_bonus_is_on_the_smallest_screen() {
    let mut player = in_the_glade();
    let data = player.app.run().unwrap().content().data.clone();
    let glade = &data[data.lexicon.patches.find("glade").unwrap()];
    for keys in ["", "<Enter>"] {
        player
            .keys(keys)
            .sees("1+2 Bear's Blood")
            .sees("3+4 Oak Skin")
            .sees("5+6 Stag's Heart")
            .sees("Strength +3");
        for &recipe in &glade.recipes {
            player.sees(&data[recipe].riddle);
        }
        for &(kind, _) in &glade.grows {
            player.sees(&data[kind].description);
        }
    }
    player.sees_no("Heals 60 HP").keys("<Tab>").sees("Heals 60 HP");
    in_the_glade()
        .sees_no("Heals 60 HP")
        .keys("x")
        .sees("Heals 60 HP")
        .keys("x")
        .sees("as long as any may be.");
}

#[test]
fn one_bonus_rules_out_the_others_and_the_recipe_book_stays_shut() {
    let host = super::new_host();
    host.append_to_recipe_book("mix_1: 1 sloe\n").unwrap();
    let mut player = Player::at_home(host.clone(), descent("knight", 1), 1);
    let [sloe, nettle] = ["Sloe", "Nettle"].map(|name| digit(&mut player, name));
    player.keys(&format!("> {sloe}{nettle}")).sees("One that is sour and round.").keys("<Enter>");
    player
        .keys("z")
        .sees("by hand first")
        .keys(&format!("{sloe}<Space>{nettle}<Space>"))
        .sees("Your one bonus!");
    player.keys("<Backspace>").sees("Bear's Blood: Earned.").sees("Oak Skin: Ruled out.");
    assert_eq!(host.read_recipe_book(), "mix_1: 1 sloe\n");
}
