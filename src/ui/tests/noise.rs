//! Random keys, clicks and resizes.

use super::Player;
use crate::base::diagnostic::Source;
use crate::base::testing::seeded;
use crate::content::bundle::Playtest;
use crate::files::gather::Loaded;
use crate::game::testing;
use crate::ui::app::App;
use crate::ui::input::{Input, Key, NAMED_KEYS, Pointer};
use crate::ui::navigation::Go;
use crate::ui::output::plain_text;
use crate::ui::painter::Painter;
use crate::ui::session::Session;
use crate::ui::theme::{Colours, Palette};
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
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

/// A terminal emulator that is sent only what changes from frame to frame.
struct Emulator {
    parser: vt100::Parser,
    painter: Option<Painter>,
}

impl Emulator {
    fn new() -> Self {
        Self { parser: vt100::Parser::new(60.try_into().unwrap(), 140.try_into().unwrap(), 0), painter: None }
    }

    fn show(&mut self, app: &App) -> String {
        let (area, theme) = (app.env.area, app.env.theme());
        self.painter.take_if(|painter| !painter.suits(area, theme));
        let mut bytes = if self.painter.is_some() { Vec::new() } else { b"\x1b[2J".into() };
        self.painter.get_or_insert_with(|| Painter::new(area, theme)).paint(app, &mut bytes).unwrap();
        self.parser.process(&bytes);
        self.parser.screen().rows(0, 140).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// A glyph whose colours or attributes are not those of `frame`.
    fn miscoloured(&self, frame: &Buffer) -> Option<Position> {
        let colour = |shown| match shown {
            vt100::Color::Default => Color::Reset,
            vt100::Color::Idx(index) => Color::Indexed(index),
            vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
        };
        frame.area.positions().filter(|&at| frame[at].symbol() != " ").find(|&at| {
            let (cell, shown) = (&frame[at], self.parser.screen().cell(at.y, at.x).unwrap());
            let marks = [Modifier::BOLD, Modifier::UNDERLINED, Modifier::REVERSED]
                .map(|it| cell.modifier.contains(it));
            (cell.fg, cell.bg, marks)
                != (
                    colour(shown.fgcolor()),
                    colour(shown.bgcolor()),
                    [shown.bold(), shown.underline(), shown.inverse()],
                )
        })
    }
}

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn noise_causes_no_panic_and_a_terminal_shows_exactly_each_frame(
        (seed, dungeon, is_awkward, stage) in (any::<u64>(), 0..4, any::<bool>(), select(&[0, 0, 1][..])),
        noises in prop::collection::vec(noise(), 1..2000),
    ) {
        let mut bundle = match dungeon {
            0 => super::tour(),
            1 => testing::playground(),
            3 => super::descent("knight", 0),
            _ => testing::second_edition(super::prices::PUZZLE, "[hero]\nmax_hp = 900\nhp = 900"),
        };
        let stage = stage.min(bundle.levels.len() - 1 + usize::from(dungeon < 2));
        bundle.data.extend(is_awkward.then(|| Source::new("names.toml", AWKWARD_NAMES)));
        bundle.playtest = Some(Playtest { stage, position: [0, 0], loadout: None });
        let (mut player, mut emulator) = (Player::of(bundle.clone(), seed), Emulator::new());
        player.in_theme(Palette::Dark, [Colours::Sixteen, Colours::Indexed, Colours::TwentyFourBit][seed as usize % 3]);
        let env = super::env_in(&player.home);
        for (count, noise) in noises.into_iter().enumerate() {
            match (std::mem::take(&mut player.app.done), noise) {
                (false, Noise::Input(pause, input)) => _ = player.after(Duration::from_millis(pause), input),
                (false, Noise::Title) => player.app.go(Go::Title),
                _ => {
                    let session = Session::begin(Loaded::from_bundle(bundle.clone()).unwrap(), seed, &mut player.app.env);
                    player.app.go(Go::play(session));
                }
            }
            let shown = emulator.show(&player.app);
            // The terminal got the picture that was kept, and now and then this one is made afresh.
            player.app.session().filter(|_| count % 4 == 0).into_iter().for_each(|session| drop(session.view(&env).scenery.take()));
            let frame = player.cells();
            let expected = plain_text(&frame);
            prop_assert_eq!(shown.trim_end(), expected.trim_end());
            prop_assert_eq!(emulator.miscoloured(&frame), None, "{}", expected);
        }
    }
}
