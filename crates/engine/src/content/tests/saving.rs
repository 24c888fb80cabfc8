//! Files as people save them.

use super::*;
use crate::base::text::{decode, with_plain_spaces};

const LEVEL: &str = "; A cellar.\n-------\n|@ *r |---\n|=1==.+#>|\n----------\n\n[level]\nname = \"The Cellar\"\nkills = 1\n\n[legend]\n1 = { item = \"damage_potion\", tier = 2 }\n";
const MOD: &str = "# A rat.\n[monsters.rat]\nname = \"Giant Rat\"\nglyph = \"r\"\nhp = 30\nstrength = 4\n";

/// All that was read, apart from where in the file it stood.
fn meaning(level: &[u8], data: &[u8]) -> String {
    let [level, data] = [level, data].map(|bytes| with_plain_spaces(decode(bytes)));
    let content = load(&bundle(&level, &[&data]));
    let level = content.level(0).unwrap();
    let things: Vec<_> = level.things().collect();
    format!("{:?}", (&level.name, level.kills, &level.tiles, level.start, things, &content.data))
}

fn ways_to_save(text: &str, comment: u8) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("BOM", format!("\u{feff}{text}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes, &windows)),
        ("UTF-16 BE", utf16(u16::to_be_bytes, &windows)),
        ("UTF-16 without a mark", utf16(u16::to_le_bytes, text)),
        ("trailing blanks", text.replace('\n', " \t \n").into()),
        ("blank lines around", format!("\n  \n{text}\n \n\n").into()),
        ("no final newline", text.trim_end().into()),
        ("non-breaking spaces", text.replace(' ', "\u{a0}").into()),
        ("a Latin-1 comment", [&[comment], &b" caf\xe9\n"[..], text.as_bytes()].concat()),
    ]
}

#[test]
fn every_way_of_saving_gives_the_same_level_and_the_same_data() {
    let clean = meaning(LEVEL.as_bytes(), MOD.as_bytes());
    for ((way, level), (_, data)) in ways_to_save(LEVEL, b';').into_iter().zip(ways_to_save(MOD, b'#')) {
        assert!(meaning(&level, &data) == clean, "{way}");
    }
}

#[test]
fn a_title_and_a_ruler_are_no_part_of_the_map() {
    let clean = meaning(LEVEL.as_bytes(), MOD.as_bytes());
    for title in [
        "The Cellar",
        "LEVEL 1",
        "BOSS",
        "Level 1 - the cellar\n",
        "=== Cellar ===",
        "# Café",
        "Two lines\nof words",
        "[Level 1]",
        "The Cellar\n----------\n",
        "The Cellar\n==========\n\nby me",
    ] {
        assert!(meaning(format!("{title}\n{LEVEL}").as_bytes(), MOD.as_bytes()) == clean, "{title}");
    }
    assert!(meaning(LEVEL.replace("-\n\n", "-\n0123456789012\n\n").as_bytes(), MOD.as_bytes()) == clean);
}

#[test]
fn what_is_ambiguous_gets_its_cause_and_its_cure() {
    let cases = [
        ("-----\n|@\t>|", "2:3", "a tab inside the map"),
        ("-----\n|@z>|", "2:3", "did you mean the capital `Z`"),
        ("-—--\n|@=>|", "1:2", "a dash that a word processor put in"),
        ("-----\n|@…>|", "2:3", "three dots"),
        ("-----\n│@=>|", "2:1", "use `|`"),
        ("-----\n|@\u{200b}>|", "2:3", "invisible character (U+200B)"),
        ("--x--\n|@=>|", "1:3", "unknown glyph `x`"),
        ("xxxxx\n|@=>|", "1:1", "unknown glyph `x`"),
        ("-----\n|@=>| ; the first room", "2:7", "a line of its own"),
        ("|@=>|\n-----\nmade by me", "3:1", "start the line with `;`"),
        ("kills = 1\n-----\n|@G>|", "1:1", "under no table"),
        ("|@G>|\n\nname = 'Gate'\nkills = 1", "3:1", "under no table"),
        ("|@k>|\nk = { monster = 'kobold' }", "2:1", "under no table"),
        ("|@k>|\n[legend]\nk = 'kobold'", "3:5", "write { monster = \"kobold\" }"),
        ("|@=>|\n[level]\nname = “Cellar”", "3:8", "curly quotes"),
    ];
    for (text, place, words) in cases {
        assert_errors(&bundle(text, &[]), &[(&format!("map.txt:{place}"), words)]);
    }
}
