//! The README's picture: a real screen of a real Descent, as SVG.

use super::{GENERATED, GENERATED_SEED, PAUSE, Player};
use crate::input::script_writer::key_script;
use crate::theme::{Colours, Palette};
use crate::tones;

use engine::game::command::Command;
use engine::game::step::step;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use records::journal::Mark;
use svg::Document;
use svg::node::element::{Group, Rectangle, Text};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/picture.svg");

/// The picture is of the moment before the first fight of this level, with a guarded prize chosen.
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
        let Some(exact) = tones::rgb(colour) else { return default.to_owned() };
        let exact = exact.to_rgba8();
        format!("#{:02x}{:02x}{:02x}", exact.r, exact.g, exact.b)
    };
    let fg = hex(cell.fg, INK);
    let bg = hex(cell.bg, PAPER);
    match cell.symbol() {
        "█" => (fg.clone(), fg),
        _ if cell.modifier.contains(Modifier::REVERSED) => (bg, fg),
        _ => (fg, bg),
    }
}

fn svg(screen: &Buffer) -> String {
    let columns = usize::from(screen.area.width);
    let rows = usize::from(screen.area.height);
    let width = columns * CELL.0 + 2 * MARGIN;
    let height = rows * CELL.1 + 2 * MARGIN;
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
            let mut text = text.set("x", places.join(" ")).set("y", y + FONT - 2).set("fill", &*word[0].2.0);
            let modifier = word[0].1.modifier;
            if modifier.contains(Modifier::BOLD) {
                text = text.set("font-weight", "bold");
            }
            if modifier.contains(Modifier::UNDERLINED) {
                text = text.set("text-decoration", "underline");
            }
            glyphs = glyphs.add(text);
        }
    }
    let page =
        Document::new().set("viewBox", (0, 0, width, height)).set("width", width).set("height", height);
    format!("{}\n", page.add(block((0, 0), (width, height), PAPER).set("rx", 8)).add(grounds).add(glyphs))
}

#[test]
fn the_readme_shows_the_game_as_it_is() {
    let mut player = Player::of(GENERATED.bundle.clone(), GENERATED_SEED);
    let content = player.app.run().unwrap().content().clone();
    let mut state = player.state();
    let before_the_fight = |&command: &Command| {
        let fights = state.tally.fights;
        step(&mut state, &content, command, &mut Vec::new()).unwrap();
        state.depth < LEVEL || state.tally.fights == fights
    };
    let commands: Vec<_> = GENERATED.win.iter().copied().take_while(before_the_fight).collect();
    player.app.env.mark = Some(Mark::Scripted);
    player.keys(&key_script(&content, GENERATED_SEED, &commands)).app.env.mark = None;
    player.keys("<Down><Down><Down><Down>");
    player.resize(90, 26).in_theme(Palette::Dark, Colours::TwentyFourBit).wait(PAUSE);
    let picture = svg(&player.cells());
    if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
        std::fs::write(FILE, &picture).unwrap();
    }
    let is_fresh = std::fs::read_to_string(FILE).is_ok_and(|kept| kept.lines().eq(picture.lines()));
    assert!(is_fresh, "redraw it with `INSTA_UPDATE=always cargo test -p brittle-screens readme`");
}
