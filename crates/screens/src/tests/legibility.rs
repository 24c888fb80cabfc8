//! Every glyph can be read in every theme, and no text is cut off or drawn over.

use super::screens::{every_screen, mixing};
use super::{GENERATED, GENERATED_SEED, PAUSE, Player};
use crate::theme::{Colours, Palette};
use anstyle::{Ansi256Color, RgbColor};

use engine::content::builtin;
use engine::content::bundle::{Bundle, Playtest};
use engine::content::campaign::Content;
use ratatui::style::Color;
use std::collections::{BTreeMap, HashSet};

use std::time::Duration;

/// The first sixteen colours of xterm.
const XTERM: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000,
    0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/// By WCAG 2, and without the game's own colour maths.
fn luminance(colour: Color, default: u32) -> f64 {
    let [_, r, g, b] = match colour {
        Color::Rgb(r, g, b) => [0, r, g, b],
        Color::Indexed(index @ ..16) => XTERM[usize::from(index)].to_be_bytes(),
        Color::Indexed(index) => {
            let RgbColor(r, g, b) =
                anstyle_lossy::xterm_to_rgb(Ansi256Color(index), anstyle_lossy::palette::VGA);
            [0, r, g, b]
        }
        _ => default.to_be_bytes(),
    };
    let linear = |part: u8| match f64::from(part) / 255.0 {
        part @ ..=0.04045 => part / 12.92,
        part => ((part + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)
}

/// It is drawn by its background alone.
fn is_solid_wall(cell: &ratatui::buffer::Cell) -> bool {
    cell.fg == cell.bg && ["#", "-", "|"].contains(&cell.symbol())
}

/// A player at the start of each stage of the classic campaign and of a Descent, and whether it is a wilderness.
fn every_stage() -> impl Iterator<Item = (Player, bool)> {
    [builtin::campaign(), GENERATED.bundle.clone()].into_iter().flat_map(|bundle| {
        let content = Content::load(&bundle).unwrap();
        (0..content.stages.len()).map(move |stage| {
            let playtest = Some(Playtest { stage, position: [0, 0], loadout: None });
            (
                Player::of(Bundle { playtest, ..bundle.clone() }, GENERATED_SEED),
                content.patch(stage).is_some(),
            )
        })
    })
}

#[test]
fn every_glyph_has_a_contrast_of_three_to_one_in_every_theme() {
    let stages = every_stage().map(|(player, _)| ("a stage", player));
    let mut faults = BTreeMap::new();
    let palettes = [Palette::Dark, Palette::Light, Palette::ColourBlind, Palette::Monochrome];
    for (index, (name, mut player)) in every_screen().into_iter().chain(stages).enumerate() {
        // A plain run gives each screen one of the palettes, in turn.
        let count = if super::is_thorough() { palettes.len() } else { 1 };
        for palette in palettes.into_iter().cycle().skip(index).take(count) {
            let (ink, papers) = match palette {
                Palette::Light => (0x303030, [0xffffff, 0xeeeeee]),
                _ => (0xc0c0c0, [0x000000, 0x1e1e1e]),
            };
            for colours in [Colours::Sixteen, Colours::Indexed, Colours::TwentyFourBit] {
                let cells = player.in_theme(palette, colours).cells().content;
                let glyphs = cells.iter().filter(|it| it.symbol() != " " && !is_solid_wall(it));
                let pairs: HashSet<_> = glyphs.map(|cell| (cell.fg, cell.bg)).collect();
                for (fg, bg) in pairs {
                    for paper in papers {
                        let [a, b] = [luminance(fg, ink), luminance(bg, paper)].map(|it| it + 0.05);
                        if a.max(b) / a.min(b) < 3.0 {
                            faults.insert(format!("{palette:?} {colours:?}: {fg} on {bg}"), name);
                        }
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_shelf_is_cut_off_on_the_smallest_screen() {
    let mut brews = 0;
    for (mut player, _) in every_stage().filter(|&(_, is_wild)| is_wild) {
        player.resize(80, 24).sees_no("…").keys("x").sees_no("…");
        super::mixing::fill_basket(&mut player);
        let content = player.app.run().unwrap().content().clone();
        let stage = player.state().stage;
        for &recipe in &content.data[content.patch(stage).unwrap()].recipes {
            player.sees_no("…").keys("<Tab>").sees_no("…");
            let grows = &content.data[content.patch(stage).unwrap()].grows;
            for &(kind, count) in &content.data[recipe].ingredients {
                let digit = grows.iter().position(|&(grown, _)| grown == kind).unwrap() + 1;
                player.keys(&digit.to_string().repeat(count as usize));
            }
            player.keys("<Space>").sees_no("…").keys("<Backspace><Backspace><Backspace><Backspace>");
        }
        brews += player.sees_no("…").state().brewed.len();
    }
    assert!(brews > 6);
}

#[test]
fn the_next_level_gives_the_hp_of_every_kind_of_monster() {
    use engine::content::level::Spawn;
    use engine::game::actor::Actor;
    for (mut player, _) in every_stage().filter(|&(_, is_wild)| is_wild) {
        let content = player.app.run().unwrap().content().clone();
        let stage = player.state().stage;
        let level = content.level(stage + 1).unwrap();
        let screen = player.resize(80, 24).keys("<Enter>").screen();
        for (pos, spawn) in level.things() {
            let &Spawn::Monster(kind) = spawn else { continue };
            let hp = Actor::monster(kind, pos, level.depth, &content.data).hp;
            let glyph = format!(" {} ", content.data[kind].glyph);
            let mut rests = screen.lines().take(10).filter_map(|line| Some(line.rsplit_once(&glyph)?.1));
            assert!(rests.any(|rest| rest.contains(&hp.to_string())), "no {hp} HP for{glyph}on\n{screen}");
        }
    }
}

#[test]
fn sparkles_keep_off_all_text() {
    let mut player = mixing();
    player.keys("332 <Space>");
    let frames: Vec<_> = (0..10).map(|_| player.wait(Duration::from_millis(100)).cells()).collect();
    let calm = player.wait(PAUSE).sees("New potion").cells();
    for frame in frames {
        let sparkles = calm.diff(&frame).into_iter().filter(|&(x, y, cell)| {
            "*+·".contains(cell.symbol()) && cell.symbol() != calm[(x, y)].symbol() && y > 12
        });
        let sparkles: Vec<_> = sparkles.map(|(x, y, _)| (x, y)).collect();
        assert!(!sparkles.is_empty());
        for (x, y) in sparkles {
            assert!((x - 1..=x + 1).all(|x| " │".contains(calm[(x, y)].symbol())), "at {x}, {y}");
        }
    }
}
