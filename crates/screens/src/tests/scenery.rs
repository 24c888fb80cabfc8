//! What the map shows by colour and by attributes, and its effects.

use super::emulator::Emulator;
use super::{PAUSE, Player};
use crate::scenery::paints::hue_of;
use crate::theme::{Colours, Palette};
use crate::tones::rgb;
use engine::content::builtin;
use engine::content::campaign::Content;
use engine::game::testing::second_edition;
use ratatui::buffer::Cell;
use ratatui::style::Color;
use solver::machine::OneThread;
use std::collections::BTreeSet;
use std::time::Duration;

/// `row` in the middle of a walled room.
fn room(row: &str, options: &str, data: &str) -> Player {
    let wall = "-".repeat(row.len() + 2);
    let floor = ".".repeat(row.len());
    let level = format!("{wall}\n|{floor}|\n|{row}|\n|{floor}|\n{wall}\n{options}");
    let mut player = Player::of(second_edition(&level, data), 1);
    player.in_theme(Palette::Dark, Colours::TwentyFourBit);
    player
}

impl Player {
    /// So many cells to the right of the hero.
    fn beside_hero(&mut self, cells: i16) -> Cell {
        let at = self.find("@");
        self.cells()[(at.x.saturating_add_signed(cells), at.y)].clone()
    }

    /// The different pictures of the room within the next seconds, once the fight has played out.
    fn frames(&mut self) -> usize {
        self.resize(80, 24);
        let mut seen = BTreeSet::new();
        let top = usize::from(self.find("@").y) - 1;
        for _ in 0..200 {
            let screen = self.wait(Duration::from_millis(15)).screen();
            if !screen.contains("skip to the end") {
                seen.insert(screen.lines().skip(top).take(3).collect::<String>());
            }
            if self.app.wake().is_none() {
                break;
            }
        }
        seen.len()
    }
}

fn brightness(cell: Cell) -> f32 {
    rgb(cell.bg).unwrap().relative_luminance()
}

#[test]
fn walls_floor_and_void_differ_in_every_theme() {
    let mut player = room("@....>", "", "");
    for colours in [Colours::Indexed, Colours::TwentyFourBit] {
        for palette in [Palette::Dark, Palette::Light, Palette::ColourBlind] {
            let [void, wall, floor] = [-2, -1, 1].map(|at| player.in_theme(palette, colours).beside_hero(at));
            assert_eq!(void.bg, Color::Reset);
            let [wall, floor] = [wall, floor].map(|cell| brightness(cell) + 0.05);
            assert!(wall.max(floor) / wall.min(floor) > 1.4, "{palette:?} {colours:?}");
        }
    }
    player.in_theme(Palette::Dark, Colours::Sixteen).sees(" #@....>#");
    player.in_theme(Palette::Monochrome, Colours::TwentyFourBit).sees(" #@....>#");
    assert!(player.cells().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn each_level_of_a_campaign_has_a_palette_of_its_own() {
    let random =
        (1..4).map(|seed| dungeons::generator::generate(seed, builtin::campaign().data, &OneThread).unwrap());
    for bundle in random.chain([builtin::campaign()]) {
        let content = Content::load(&bundle).unwrap();
        let levels = (0..content.stages.len()).filter(|&stage| content.level(stage).is_some());
        assert_eq!(levels.map(|stage| hue_of(stage, &content) as u8).collect::<BTreeSet<_>>().len(), 5);
    }
}

#[test]
fn braziers_and_prizes_light_the_floor_beside_them() {
    let legend = "[legend]\n1 = { terrain = 'brazier' }";
    let beside = |thing: char| brightness(room(&format!("@...{thing}.........>"), legend, "").beside_hero(3));
    for thing in ['1', 'U', '&', '!'] {
        assert!(beside(thing) > beside('.') * 1.2, "{thing}");
    }
}

#[test]
fn the_four_grades_of_a_fight_differ_without_colour() {
    let monster = |(glyph, hp, strength)| {
        format!(
            "[monsters.m{glyph}]\nname = 'M{glyph}'\nglyph = '{glyph}'\nhp = {hp}\nstrength = {strength}\n"
        )
    };
    let data = [('a', 1, 0), ('e', 20, 2), ('i', 20, 20), ('u', 20, 500)].map(monster).concat();
    let mut player = room("@.........aeiu>", "[start]\nhp = 50", &data);
    player.in_theme(Palette::Monochrome, Colours::Sixteen);
    let marks = [10, 11, 12, 13].map(|at| player.beside_hero(at).modifier.bits());
    assert_eq!(BTreeSet::from(marks).len(), 4, "{marks:?}");
}

#[test]
fn covered_cells_and_auras_are_tinted_until_their_monster_dies() {
    let monster = "[monsters.imp]\nname = 'Imp'\nglyph = 'i'\nhp = 1\nstrength = 0\n";
    let bare = room("@...........>", "", "").beside_hero(2).bg;
    for threat in ["covers = { hurt = 1 }", "aura = { reach = 1, add = { damage = 1 } }"] {
        let mut player = room("@i..........>", "", &format!("{monster}{threat}"));
        assert_ne!(player.beside_hero(2).bg, bare, "{threat}");
        let left = player.keys("d").wait(PAUSE).state().hero.pos.x as i16 - 1;
        assert_eq!(player.beside_hero(2 - left).bg, bare, "{threat}");
    }
}

#[test]
fn a_kill_a_breakage_a_door_and_a_boss_each_have_an_effect() {
    let imp = "[monsters.imp]\nname = 'Imp'\nglyph = 'i'\nhp = 1\nstrength = 0\n";
    let frames = |row: &str, start: &str, data: &str| room(row, start, data).wait(PAUSE).keys("d").frames();
    let step = frames("...@......>", "", "");
    let kill = frames("...@i.....>", "", imp);
    let breakage = frames("...@i.....>", "[start]\nweapons = [{ weapon = 'Pike', attacks = 1 }]", imp);
    let door = frames("...@D.....>", "[start]\nitems = ['iron_key']", "");
    let boss = frames("..............@i..............>", "", &format!("{imp}boss = true"));
    assert!(
        step == 1 && door > 2 && kill > 2 && breakage > kill && boss > kill,
        "{door} {kill} {breakage} {boss}"
    );
}

#[test]
fn a_key_during_an_effect_acts_at_once_and_ends_it() {
    let mut player = room("...@D.....>", "[start]\nitems = ['iron_key']", "");
    let before = player.keys("d").state().hero.pos.x;
    assert_eq!(player.key_after(10, 'a').state().hero.pos.x, before - 1);
    assert_eq!(player.frames(), 1);
}

#[test]
fn a_step_sends_two_cells_and_an_idle_game_asks_for_no_frame() {
    let mut player = room("@.........>", "", "");
    player.in_theme(Palette::Dark, Colours::Indexed).keys("d");
    let mut emulator = Emulator::new();
    assert!(emulator.send(&player.app) > 500);
    assert!((10..100).contains(&emulator.send(&player.keys("d").app)));
    player.wait(PAUSE);
    assert_eq!(player.app.wake(), None);
}
