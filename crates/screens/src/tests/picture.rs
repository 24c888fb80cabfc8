//! The README's picture: a real screen of a real Descent, as SVG.

use super::{PAUSE, Player};
use crate::input::script_writer::key_script;
use crate::theme::{Colours, Palette};
use crate::tones;
use dungeons::launch::Dungeon;
use engine::game::command::Command;
use engine::game::step::step;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use records::journal::Mark;
use svg::Document;
use svg::node::element::{Group, Rectangle, Text};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/picture.svg");
const SEED: u64 = 5;
/// The picture is of the moment before the first fight of this level, with a target chosen.
const LEVEL: u32 = 5;
const INK: &str = "#d0d0d0";
const PAPER: &str = "#101010";
/// In pixels. Most monospaced fonts advance by 0.6 of their size.
const FONT: usize = 15;
const CELL: (usize, usize) = (9, 18);
const MARGIN: usize = 12;

/// The glyph's and the background's.
fn colours(cell: &Cell) -> (String, String) {
    let hex = |colour: Color, default: &str| {
        let exact = tones::rgb(colour).map(|it| it.to_rgba8());
        exact.map_or(default.into(), |it| format!("#{:02x}{:02x}{:02x}", it.r, it.g, it.b))
    };
    let (fg, bg) = (hex(cell.fg, INK), hex(cell.bg, PAPER));
    match cell.symbol() {
        "█" => (fg.clone(), fg),
        _ if cell.modifier.contains(Modifier::REVERSED) => (bg, fg),
        _ => (fg, bg),
    }
}

fn svg(screen: &Buffer) -> String {
    let (columns, rows) = (usize::from(screen.area.width), usize::from(screen.area.height));
    let (width, height) = (columns * CELL.0 + 2 * MARGIN, rows * CELL.1 + 2 * MARGIN);
    let block = |(x, y): (usize, usize), (width, height): (usize, usize), fill: &str| {
        Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("fill", fill)
    };
    let mut grounds = Group::new().set("shape-rendering", "crispEdges");
    let mut glyphs = Group::new()
        .set("font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace")
        .set("font-size", FONT);
    for (y, row) in (MARGIN..).step_by(CELL.1).zip(screen.content.chunks(columns)) {
        let row: Vec<_> =
            (MARGIN..).step_by(CELL.0).zip(row).map(|(x, cell)| (x, cell, colours(cell))).collect();
        for run in row.chunk_by(|a, b| a.2.1 == b.2.1).filter(|run| run[0].2.1 != PAPER) {
            grounds = grounds.add(block((run[0].0, y), (run.len() * CELL.0, CELL.1), &run[0].2.1));
        }
        let is_drawn = |cell: &Cell| !" █".contains(cell.symbol());
        let words = row
            .chunk_by(|a, b| (&a.2.0, a.1.modifier, is_drawn(a.1)) == (&b.2.0, b.1.modifier, is_drawn(b.1)));
        for word in words.filter(|word| is_drawn(word[0].1)) {
            // Each glyph is placed, so that the columns hold in any font.
            let places: Vec<_> = word.iter().map(|(x, ..)| x.to_string()).collect();
            let text = Text::new(word.iter().map(|(_, cell, _)| cell.symbol()).collect::<String>());
            let text = text.set("x", places.join(" ")).set("y", y + FONT - 2).set("fill", &*word[0].2.0);
            let marks = [
                (Modifier::BOLD, "font-weight", "bold"),
                (Modifier::UNDERLINED, "text-decoration", "underline"),
            ];
            let marks = marks.into_iter().filter(|&(mark, ..)| word[0].1.modifier.contains(mark));
            glyphs = glyphs.add(marks.fold(text, |text, (_, name, value)| text.set(name, value)));
        }
    }
    let page =
        Document::new().set("viewBox", (0, 0, width, height)).set("width", width).set("height", height);
    format!("{}\n", page.add(block((0, 0), (width, height), PAPER).set("rx", 8)).add(grounds).add(glyphs))
}

#[test]
fn the_readme_shows_the_game_as_it_is() {
    let descent = Dungeon::Descent { class: 0, rank: 0, daily: false };
    let prepared = super::new_host().prepare(descent, Some(SEED), &mut Vec::new()).unwrap();
    let (content, mut player) = (prepared.loaded.content, Player::of(prepared.loaded.bundle, SEED));
    let (proof, mut state) = (prepared.proof.unwrap(), player.state());
    let before_the_fight = |&command: &Command| {
        let fights = state.tally.fights;
        step(&mut state, &content, command, &mut Vec::new()).unwrap();
        state.depth < LEVEL || state.tally.fights == fights
    };
    let commands: Vec<_> = proof.into_iter().take_while(before_the_fight).collect();
    player.app.env.mark = Some(Mark::Scripted);
    player.keys(&key_script(&content, SEED, &commands)).app.env.mark = None;
    player.keys("<Tab><Tab><Tab>");
    player.resize(90, 26).in_theme(Palette::Dark, Colours::TwentyFourBit).wait(PAUSE);
    let picture = svg(&player.cells());
    if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
        std::fs::write(FILE, &picture).unwrap();
    }
    let is_fresh = std::fs::read_to_string(FILE).is_ok_and(|kept| kept.lines().eq(picture.lines()));
    assert!(is_fresh, "redraw it with `INSTA_UPDATE=always cargo test --lib readme`");
}
