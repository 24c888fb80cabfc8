//! Random keys, clicks and resizes.

use super::Player;
use super::emulator::Emulator;
use crate::input::{Input, Key, NAMED_KEYS, Pointer};
use crate::navigation::Go;
use crate::output::plain_text;

use crate::theme::{Colours, Palette};
use engine::base::diagnostic::Source;
use engine::base::testing::seeded;
use engine::content::bundle::Playtest;

use engine::game::testing;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::layout::Position;
use std::time::Duration;

/// Names as long and as wide as a mod may make them.
const AWKWARD_NAMES: &str = "[monsters.goblin]\nname = '漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字'\n\
    [items.pike]\nname = 'A pike with a name of forty characters..'\n[items.egg]\nname = '卵 漢字漢字漢字漢字漢字漢字漢字'";

#[derive(Clone, Debug)]
enum Noise {
    /// After so many milliseconds.
    Input(u64, Input),
    Title,
    NewRun,
}

fn noise() -> impl Strategy<Value = Noise> {
    use Pointer::{Drag, Hover, Press, Release, Wheel};
    let letters: Vec<char> = "wasdwasdwasdwasdrbqeeifxmv?.o>tyzcnphg1234 ц漢".chars().collect();
    let pointers = select(vec![Press, Press, Drag, Release, Hover, Wheel(1), Wheel(-1)]);
    let input = prop_oneof![
        1 => (0..130u16, 0..50u16).prop_map(|(width, height)| Input::Resize(width, height)),
        4 => (0..3u16, 0..3u16).prop_map(|(wider, taller)| Input::Resize(80 + wider * 21, 24 + taller * 7)),
        20 => (pointers, 0..110u16, 0..38u16).prop_map(|(pointer, x, y)| Input::Mouse(pointer, Position::new(x, y))),
        20 => select(&NAMED_KEYS[..]).prop_map(|(_, key)| Input::Key(key)),
        55 => select(letters).prop_map(|letter| Input::Key(Key::of(letter))),
    ];
    prop_oneof![
        1200 => (select(&[0, 30, 250, 900][..]), input).prop_map(|(pause, input)| Noise::Input(pause, input)),
        1 => Just(Noise::Title),
        3 => Just(Noise::NewRun),
    ]
}

proptest! {
    #![proptest_config(seeded(5))]
    #[test]
    fn noise_causes_no_panic_and_a_terminal_shows_exactly_each_frame(
        (seed, dungeon, is_awkward, stage) in (any::<u64>(), 0..4, any::<bool>(), select(&[0, 0, 1][..])),
        noises in prop::collection::vec(noise(), 1..if super::is_thorough() { 2000 } else { 150 }),
    ) {
        let mut bundle = match dungeon {
            0 => super::tour(),
            1 => testing::playground(),
            3 => super::descent("knight", 0),
            _ => testing::second_edition(super::prices::PUZZLE, "[hero]\nmax_hp = 900\nhp = 900"),
        };
        let stage = stage.min(bundle.levels.len() - 1 + usize::from(dungeon < 2));
        if is_awkward {
            bundle.data.push(Source::new("names.toml", AWKWARD_NAMES));
        }
        bundle.playtest = Some(Playtest { stage, position: [0, 0], loadout: None });
        let mut player = Player::of(bundle.clone(), seed);
        let mut emulator = Emulator::new();
        player.in_theme(Palette::Dark, [Colours::Sixteen, Colours::Indexed, Colours::TwentyFourBit][seed as usize % 3]);
        let env = super::env_in(&player.app.env.host);
        for (count, noise) in noises.into_iter().enumerate() {
            match (std::mem::take(&mut player.app.done), noise) {
                (false, Noise::Input(pause, input)) => _ = player.after(Duration::from_millis(pause), input),
                (false, Noise::Title) => player.app.go(Go::Title),
                _ => {
                    let session = super::begin(bundle.clone(), seed, &mut player.app.env);
                    player.app.go(Go::play(session));
                }
            }
            emulator.send(&player.app);
            let shown = emulator.text();
            // The terminal got the picture that was kept, and now and then this one is made afresh.
            if count % 4 == 0 && let Some(session) = player.app.session() {
                session.view(&env).scenery.take();
            }
            let frame = player.cells();
            let expected = plain_text(&frame);
            prop_assert_eq!(shown.trim_end(), expected.trim_end());
            prop_assert_eq!(emulator.miscoloured(&frame), None, "{}", expected);
        }
    }
}
