//! Held keys, bursts after a stall and double clicks, beside quick play that is meant.

use super::screens::{every_screen, mixing, title};
use super::{PAUSE, Player};
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer, SPACE};
use engine::base::position::Dir;
use engine::game::actor::Actor;
use engine::game::state::Phase;
use engine::game::testing::second_edition;
use std::time::Duration;

/// The milliseconds before each repeat of a key that stays down.
const HOLDS: [&[u64]; 6] = [
    &[30, 30, 30, 30, 30, 30],
    &[450, 33, 33, 33, 33, 33],
    &[1000, 150, 150, 150, 150, 150],
    // The link stalls, and then delivers what it has held up.
    &[450, 33, 33, 33, 300, 0, 0, 0, 33, 600, 1, 1],
    &[450, 33, 33, 33, 5000, 0, 0, 0],
    &[3000, 2, 2, 2, 2, 2],
];

const RICH: &str = "
[start]
hp = 50
gold = 900
shop_tokens = 3
items = ['bow', { item = 'health_potion', count = 3 }]
weapons = ['pike', 'pike']";
const WELL: &str = "[fixtures.well]\nname = 'Well'\nglyph = 'w'\nuses = 5\non_use = [{ heal = 1 }]";

fn corridor(row: &str) -> Player {
    let wall = "-".repeat(row.len() + 2);
    Player::of(second_edition(&format!("{wall}\n|{row}|\n{wall}{RICH}"), WELL), 1)
}

impl Player {
    fn repeats(&mut self, input: Input, pauses: &[u64]) -> &mut Self {
        for &pause in pauses {
            self.after(Duration::from_millis(pause), input);
        }
        self.wait(PAUSE)
    }

    fn holds(&mut self, key: Key, pauses: &[u64]) -> &mut Self {
        self.after(PAUSE, Input::Key(key)).repeats(Input::Key(key), pauses)
    }

    fn clicks(&mut self, text: &str, pauses: &[u64]) -> &mut Self {
        let click = Input::Mouse(Pointer::Press, self.find(text));
        self.after(PAUSE, click).repeats(click, pauses)
    }
}

#[test]
fn a_held_key_stops_short_of_a_monster_a_door_a_shrine_and_spikes() {
    for row in ["@ G>", "@(D>", "@ U>", "@ w>", "@ :>", "@  G>", "@    G>"] {
        for hold in HOLDS {
            let mut player = corridor(row);
            let state = player.holds(Key::Char('d'), hold).sees("You stop short").state();
            let Actor { hp, gold, .. } = state.hero;
            assert!(state.turn > 0 && (hp, gold, state.tally.fights) == (50, 900, 0), "{row} {hold:?}");
        }
    }
}

#[test]
fn a_held_key_pays_what_one_press_pays() {
    let cases = [
        ("@ w>", "<Tab>", Key::Enter),
        ("@w>", "", Key::Char('d')),
        ("@U>", "", Key::Char('6')),
        ("@ >", "", Key::Char('q')),
        ("@ >", "i", Key::Char('q')),
        ("@ >", "b", Key::Char('1')),
        ("@ K>", "t", Key::Enter),
        ("@ K>", "x<Tab>", Key::Enter),
        ("@O>", "", Key::Char('d')),
    ];
    for (row, before, key) in cases {
        let once = corridor(row).keys(before).holds(key, &[]).state();
        for hold in HOLDS {
            assert_eq!(
                corridor(row).keys(before).holds(key, hold).state(),
                once,
                "{row} {before} {key} {hold:?}"
            );
        }
    }
}

#[test]
fn on_no_screen_does_a_held_enter_or_space_change_the_run_again() {
    for key in [Key::Enter, SPACE] {
        // Enter moves one thing after another out of a chest, and leaves a cauldron that has nothing to brew.
        let goes_on = ["loot", "drag", "foraging"];
        for (name, mut player) in every_screen().into_iter().filter(|(name, _)| !goes_on.contains(name)) {
            let commands =
                |player: &mut Player| player.app.run().map(|run| run.commands()).unwrap_or_default();
            let once = commands(player.after(PAUSE, Input::Key(key)));
            assert_eq!(commands(player.repeats(Input::Key(key), HOLDS[3])), once, "{key} on {name}");
        }
    }
}

#[test]
fn the_key_that_ends_a_run_does_not_leave_its_ending() {
    for hold in HOLDS {
        corridor(">@").keys("<Tab>").holds(Key::Enter, hold).sees("Victory");
        for letter in ['q', 'h', 'n', 'v'] {
            let mut player = corridor(">@");
            player.app.env.settings.keymap.rebind(Action::Move(Dir::Left), Key::Char(letter));
            assert!(!player.holds(Key::Char(letter), hold).sees("Enter menu").app.done);
        }
        let mut player = corridor("@O>");
        player.app.env.settings.keymap.rebind(Action::Move(Dir::Right), Key::Char('y'));
        player.keys("y").holds(Key::Enter, hold).sees("Game Over").keys("<Enter>").sees("Puzzles");
    }
}

#[test]
fn a_key_that_comes_before_the_ending_is_shown_does_not_leave_it() {
    let mut player = corridor("@ >");
    player.keys("dd").after(Duration::ZERO, Input::Key(Key::Char('q'))).sees("Victory");
    assert!(!player.app.done && player.keys("q").app.done);
}

#[test]
fn a_key_that_takes_the_stairs_leaves_the_wilderness_as_it_is() {
    let arrived = Player::in_descent(0).keys(">").state();
    assert!(matches!(arrived.phase, Phase::Forage { .. }));
    for hold in HOLDS {
        assert_eq!(Player::in_descent(0).holds(Key::Char('>'), hold).state(), arrived);
    }
}

#[test]
fn a_click_does_not_make_a_held_key_fresh() {
    let mut player = corridor("@ w>");
    let click = Input::Mouse(Pointer::Press, player.find("Strength"));
    player.keys("d").key_after(30, 'd').after(Duration::from_millis(15), click).key_after(15, 'd');
    assert_eq!(player.wait(PAUSE).state().hero.hp, 50);
}

#[test]
fn a_double_click_is_one_click() {
    for pauses in [&[0][..], &[100], &[350, 350]] {
        let mut player = corridor("@  K>");
        assert_eq!(player.clicks("K>", pauses).sees("Enter do it").state().turn, 0);
        assert_eq!(player.clicks("K>", &[]).state().tally.kills, 1);
        assert_eq!(corridor("@ >").keys("i").clicks("Health Potion", pauses).state().hero.hp, 50);
        assert_eq!(title().keys("p").clicks("Spare Key", pauses).state().turn, 0);
        mixing().clicks("[ Done ]", pauses).sees("Leave already?");
    }
    assert_eq!(corridor("@  K>").clicks("K>", &[450]).state().tally.kills, 1);
}

#[test]
fn quick_presses_that_are_meant_all_count() {
    let mut player = corridor("@w>");
    assert_eq!(player.holds(Key::Char('d'), &[250, 250, 800, 2000]).state().hero.hp, 55);
    // Another key shows at once that the one before it was not held.
    let mut player = corridor("@ w>");
    assert_eq!(player.keys("d").key_after(250, 'd').key_after(5, 'a').state().hero.hp, 51);
    let slowly = mixing().keys("332").wait(PAUSE).screen();
    assert_eq!(mixing().keys("3").key_after(60, '3').key_after(60, '2').wait(PAUSE).screen(), slowly);
    let mut player = Player::in_descent(0);
    assert_eq!(player.keys(">").holds(Key::Enter, &[90]).state().phase, Phase::Dungeon);
}
