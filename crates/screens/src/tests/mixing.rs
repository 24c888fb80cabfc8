//! Foraging and mixing by key and by mouse.

use super::{PAUSE, Player};
use crate::input::Pointer;
use crate::settings::Setting;
use engine::base::diagnostic::Source;
use engine::content::bundle::Bundle;
use engine::game::command::Command;
use engine::game::state::Phase;
use engine::game::testing;
use engine::game::travel::Avoid;
use engine::game::travel::{self, Goal};
use records::journal::Mark;
use std::time::Duration;

/// The meadow, with time enough to gather all of it.
fn meadow() -> Bundle {
    let manifest = Source::new("campaign.toml", "stages = [{ forage = 'meadow' }, { level = 'a' }]");
    Bundle {
        manifest: Some(manifest),
        alone: false,
        ..testing::bundle("|@.Z>|", "[patches.meadow]\nseconds = 600")
    }
}

/// Walks to the nearest ingredient until time or the ingredients run out, and begins mixing.
pub fn fill_basket(player: &mut Player) {
    let content = player.app.run().unwrap().content().clone();
    while player.state().phase != Phase::Mixing {
        let state = player.state();
        let path = travel::route(&state, &content.data, Goal::Spoils, Avoid::Costs);
        match path.and_then(|path| state.hero.pos.towards(path[0])) {
            Some(dir) => player.command(Command::Move(dir)),
            None => player.command(Command::Leave),
        };
    }
}

fn at_the_cauldron(mut player: Player) -> Player {
    fill_basket(&mut player);
    player
}

#[test]
fn enter_enter_skips_a_patch() {
    Player::of(meadow(), 1)
        .sees("2400 turns left")
        .sees_no("600 s")
        .keys("<Enter>")
        .sees("1x Zombie")
        .keys("<Enter>")
        .sees("Level 1");
}

#[test]
fn the_buy_key_does_not_work_in_the_wilderness_but_arrows_do() {
    let mut player = Player::of(meadow(), 1);
    assert_eq!(player.keys("b").sees("does not work").state().turn, 0);
    assert!(player.keys("<Left><Up><Right><Down>").state().turn > 0);
}

#[test]
fn the_clock_stands_still_unless_real_time_is_set() {
    let mut player = Player::of(meadow(), 1);
    assert_eq!(player.wait(PAUSE).state().turn, 0);
    player.app.env.settings.cycle(Setting::RealTime, 1);
    for _ in 0..8 {
        player.wait(Duration::from_millis(250));
    }
    let commands = player.sees("598 s left").app.run().unwrap().commands();
    assert_eq!(commands, [Command::Wait; 8]);
    assert_eq!(player.key_after(1, '?').wait(PAUSE).state().turn, 8);
}

#[test]
fn a_new_potion_gets_a_banner_and_a_repeat_does_not() {
    let mut player = at_the_cauldron(Player::of(meadow(), 1));
    player
        .sees("11x Eggs")
        .sees("Two that hide in shells")
        .keys("334")
        .sees("9x Eggs")
        .keys("<Backspace>2<Space>");
    player
        .sees("New potion: Shell Tonic!")
        .keys("z")
        .sees_no("New potion")
        .sees("brewed, 2 in hand")
        .sees("7x Eggs");
}

#[test]
fn a_fizzle_says_how_close_it_was_and_costs_nothing() {
    let mut player = at_the_cauldron(Player::of(meadow(), 1));
    let before = player.state();
    assert_eq!(player.keys("33<Space>").sees("potion 1: 2 right, 1 missing, 0 too many").state(), before);
}

#[test]
fn leaving_asks_first_while_a_potion_could_be_made() {
    let mut player = at_the_cauldron(Player::of(meadow(), 1));
    player.point(Pointer::Press, "[ Done ]").sees("Leave already?").keys("n").sees_no("Leave already?");
    player.keys("<Enter>y").sees("Level 1");
}

#[test]
fn the_book_remembers_recipes_but_a_script_cannot_tell() {
    let mut first = at_the_cauldron(Player::of(meadow(), 1));
    first.keys("332<Space>");
    let mut second = at_the_cauldron(Player::at_home(first.app.env.host.clone(), meadow(), 2));
    second.sees("Shell Tonic = 1x Clover + 2x Eggs").app.env.mark = Some(Mark::Scripted);
    assert!(second.keys("z").state().brewed.is_empty());
    second.app.env.mark = None;
    assert_eq!(second.keys("z").sees_no("New potion").state().brewed.len(), 1);
}

#[test]
fn a_small_screen_shows_every_ingredient_and_the_traits_of_a_crowded_level() {
    let mut bundle = engine::content::builtin::campaign();
    bundle.playtest = Some(engine::content::bundle::Playtest { stage: 7, position: [0, 0], loadout: None });
    let mut player = Player::of(bundle, 1);
    player.resize(80, 24).keys("?").sees("Glowworms").sees("Space brews").keys("?<Enter>");
    for text in ["0x Glowworms", "armour +10", "weapon wear x2", "first strike +1", "Ogre 120/45"] {
        player.sees(text);
    }
}
