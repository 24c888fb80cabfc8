//! The loot screen and the inventory.

use super::{PAUSE, Player};
use crate::input::{Input, Key, Pointer};
use ratatui::layout::Position;

const CHEST: &str = "|.@c.>|\n[legend]\nc = { chest = ['damage_potion', { item = 'gold', count = 5 }] }";

fn dragging() -> Player {
    let mut player = Player::on(CHEST);
    player.keys("e").point(Pointer::Press, "Damage Potion").point(Pointer::Drag, "(empty)").sees("It fits");
    player
}

#[test]
fn a_drag_moves_the_item_only_when_it_is_let_go_on_the_other_side() {
    let mut player = dragging();
    assert!(player.state().hero.pack.is_empty());
    assert_eq!(player.point(Pointer::Release, "You: pack").state().hero.pack.len(), 1);
}

#[test]
fn whatever_interrupts_a_drag_leaves_the_item_where_it_was() {
    let outside = Input::Mouse(Pointer::Release, Position::new(0, 35));
    for interruption in [Input::Key(Key::Esc), Input::Resize(100, 36), outside, Input::Key(Key::Char('a'))] {
        let mut player = dragging();
        let before = player.state().level.stashes;
        let target = player.find("You: pack");
        player
            .after(PAUSE, interruption)
            .sees_no("It fits")
            .after(PAUSE, Input::Mouse(Pointer::Release, target));
        assert_eq!(
            (player.state().level.stashes, player.state().hero.pack),
            (before, Vec::new()),
            "{interruption:?}"
        );
    }
}

#[test]
fn dying_in_mid_drag_takes_nothing() {
    let mut player = Player::on(&CHEST.replacen('.', "O", 1));
    let before = player.keys("e").point(Pointer::Press, "Damage Potion").state().level.stashes;
    player.keys("ay").after(PAUSE, Input::Mouse(Pointer::Release, Position::new(70, 8)));
    assert!(player.state().is_over());
    assert_eq!(player.state().level.stashes, before);
}

#[test]
fn the_target_says_when_there_is_no_room() {
    let mut player = Player::on(&format!(
        "{CHEST}\n[start]\nitems = [{{ item = 'thorn_mail', count = 12 }}, 'plate_armour']"
    ));
    player.keys("e").point(Pointer::Press, "Damage Potion").point(Pointer::Drag, "You: pack").sees("No room");
    assert_eq!(player.keys("<Esc>t").state().hero.gold, 5);
    assert_eq!(player.state().level.stashes[0].items.len(), 1);
}

#[test]
fn keys_move_things_both_ways() {
    let mut player = Player::on(CHEST);
    assert_eq!(player.keys("e<Down><Enter>").state().hero.gold, 5);
    assert_eq!(player.keys("<Enter>").state().level.stashes[0].items.len(), 0);
    assert_eq!(player.keys("<Tab><Enter>").state().level.stashes[0].items.len(), 1);
    assert_eq!(player.keys("<Esc>").sees("Stairs open").state().turn, 0);
}

#[test]
fn the_inventory_previews_what_using_an_item_then_does() {
    let mut player = Player::on(
        "|@.......Z>|\n[start]\nhp = 100\nitems = ['damage_potion']\nweapons = [{ weapon = 'Pike', damage = 17 }]",
    );
    player.keys("i").sees("Z Zombie    75      45");
    player
        .keys("<Enter>")
        .sees("Zombie: −45 HP (100→55)")
        .sees("Damage Potion 39 turns")
        .sees("takes effect");
    player.keys(&".".repeat(39)).sees("Damage Potion wears off").sees("Zombie: −75 HP");
}
