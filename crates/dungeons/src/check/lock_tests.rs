//! What `check` says of keys and guards, and that it is never said of a dungeon that can be won.

use super::locks;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::base::rng::Rng;
use engine::base::testing::count_cases;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::game::state::State;
use engine::game::testing::second_edition;
use proptest::prelude::any;
use solver::Budget;

const DATA: &str = "[monsters]
g = { name = 'Guard', glyph = 'g', hp = 1, strength = 0 }
j = { name = 'Jailer', glyph = 'j', hp = 1, strength = 0, loot = 'key' }
l = { name = 'Leaver', glyph = 'l', hp = 1, strength = 0, on_death = [{ leave = { item = 'gold_key' } }] }
n = { name = 'Nest', glyph = 'n', hp = 1, strength = 0, on_death = [{ spawn = 'j' }] }
[loot.key]
drops = ['iron_key']
[fixtures]
t = { name = 'Trader', glyph = 't', costs = { item = 'gold_key' }, gives = [{ item = 'iron_key', count = 2 }] }
v = { name = 'Vault', glyph = 'v', costs = { item = 'iron_key', count = 2 } }
s = { name = 'Sign', glyph = 's', uses = 0 }
";
const LEGEND: [(char, &str); 3] = [
    ('b', "{ fixture = 'bars', guards = 'g' }"),
    ('w', "{ weapon = 'Axe', damage = 5, attacks = 2 }"),
    ('y', "'bow'"),
];

/// Each level is its map, and perhaps then a `[level]` table.
fn campaign(levels: &[&str], data: &str) -> Bundle {
    let source = |(number, text): (u32, &&str)| {
        let (map, table) = text.split_at(text.find("\n[").unwrap_or(text.len()));
        let wall = "-".repeat(map.lines().next().unwrap().len() + 2);
        let rows: String = map.lines().map(|row| format!("|{row}|\n")).collect();
        let used = LEGEND.iter().filter(|(glyph, _)| map.contains(*glyph));
        let legend: String = used.map(|(glyph, value)| format!("{glyph} = {value}\n")).collect();
        Source::new(format!("{number}.txt"), format!("{wall}\n{rows}{wall}{table}\n[legend]\n{legend}"))
    };
    Bundle {
        levels: (1..).zip(levels).map(source).collect(),
        alone: false,
        ..second_edition("", &format!("{DATA}{data}"))
    }
}

fn examined(bundle: &Bundle) -> (Content, Vec<Diagnostic>) {
    let report = Report::default();
    let content = Content::load(bundle).unwrap();
    locks::examine(&content, bundle, true, &report);
    (content, report.finish())
}

#[track_caller]
fn assert_finds(levels: &[&str], expected: &[&str]) {
    let found: Vec<_> = examined(&campaign(levels, "")).1.iter().map(Diagnostic::headline).collect();
    let agree = found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected));
    assert!(agree && found.len() == expected.len(), "{levels:?}: {found:#?}");
}

#[test]
fn a_key_behind_its_own_door_is_named_however_it_is_held() {
    for row in ["@D(>", "@Dj>", "@Dt>"] {
        assert_finds(
            &[row],
            &["1.txt:2:3: error: this Iron Door needs the Iron Key, but the one at 1.txt:2:4"],
        );
    }
    assert_finds(&["@El>"], &["1.txt:2:3: error: this Gold Door needs the Gold Key, but the one at"]);
    assert_finds(&["@Xw>"], &["1.txt:2:3: error: this Cracked Wall needs a weapon"]);
    assert_finds(&["(D@>"], &["1.txt:2:3: warning: this Iron Door"]);
    // What is spawned carries no loot.
    assert_finds(&["@nD>"], &["1.txt:2:4: error: this Iron Door needs the Iron Key, which is nowhere"]);
    for row in ["@(D>", "@jD>", "@lE>", "@wX>", "@)tv>", "*D@(D>"] {
        assert_finds(&[row], &[]);
    }
}

#[test]
fn chains_of_locks_are_followed() {
    assert_finds(&[")D@E(>"], &["1.txt:2:3: error: this Iron Door", "1.txt:2:5: error: this Gold Door"]);
    assert_finds(&["gD@b(>"], &["1.txt:2:3: error: this Iron Door", "1.txt:2:5: error: this Bars"]);
    assert_finds(&["@(D.D(>"], &["1.txt:2:6: error: this Iron Door needs the Iron Key, but the one at"]);
    assert_finds(&["@(v(>"], &["1.txt:2:4: error: this Vault needs the Iron Key, but the one at"]);
    assert_finds(&["@(DD>"], &["1.txt:2:5: error: this Iron Door needs the Iron Key, and too few"]);
    assert_finds(&["gE)D(@b>"], &[]);
}

#[test]
fn keys_are_followed_from_level_to_level() {
    assert_finds(&["@D>", "<(>"], &["1.txt:2:3: error: this Iron Door needs the Iron Key, but the one at 2"]);
    assert_finds(&["(E@>", "@D)>"], &["1.txt:2:3: warning: this Gold", "2.txt:2:3: error: this Iron Door"]);
    assert_finds(&["@(D>", "@D>"], &["2.txt:2:3: error: this Iron Door"]);
    assert_finds(&["(E@>", ")<D>"], &[]);
    assert_finds(&["@>(", "<D>"], &[]);
}

#[test]
fn a_guard_behind_what_it_guards_is_named_unless_it_can_be_shot() {
    assert_finds(&["@bg>"], &["1.txt:2:3: error: this Bars waits for the Guard at 1.txt:2:4"]);
    assert_finds(&["@>g\n[level]\nguards = 'g'"], &["1.txt:5:10: error: the way down waits for the Guard"]);
    assert_finds(&["g~@b>"], &["1.txt:2:5: error: this Bars"]);
    assert_finds(&["g~y@b>"], &[]);
    assert_finds(&["gD@>\n[level]\nkills = 1"], &["1.txt:2:3: error: this Iron Door"]);
}

#[test]
fn the_heros_kit_and_ability_open_doors() {
    let ability = "[hero]\nitems = ['forge']\n\
        [items.forge]\nname = 'Forge'\nkind = 'ability'\ncosts = { hp = 1 }\ngives = ['iron_key']";
    for data in ["[hero]\nitems = ['iron_key']", ability] {
        assert_eq!(examined(&campaign(&["@D>"], data)).1, []);
    }
}

fn random_level(is_first: bool, rng: &mut Rng) -> String {
    let glyphs: Vec<char> = "....||((()DDDEXvtsbbggjlnwy~".chars().collect();
    let (width, height) = [(7, 1), (4, 2), (5, 2)][rng.below(3)];
    let mut cells: Vec<char> = (2..width * height).map(|_| glyphs[rng.below(glyphs.len())]).collect();
    cells.extend([if is_first || rng.below(2) == 0 { '@' } else { '<' }, '>']);
    rng.shuffle(&mut cells);
    let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
    let table = ["", "", "\n[level]\nguards = 'g'", "\n[level]\nkills = 2"][rng.below(4)];
    rows.join("\n") + table
}

#[test]
fn no_dungeon_that_is_called_locked_can_be_won() {
    let locked = count_cases(100, any::<u64>(), |seed| {
        let rng = &mut Rng::stream(seed, "locks", &[]);
        let levels: Vec<_> = (0..=rng.below(3)).map(|index| random_level(index == 0, rng)).collect();
        let (content, found) = examined(&campaign(&Vec::from_iter(levels.iter().map(String::as_str)), ""));
        let Some(error) = found.iter().find(|found| found.is_error()) else { return 0 };
        let start = State::new(&content, 1, &mut Vec::new());
        let win = solver::solve(&content, &start, Budget::steps(20_000)).win();
        assert!(win.is_none(), "{levels:#?}\n{error}");
        1
    });
    assert!(locked >= 30, "only {locked} were locked");
}
