//! Campaigns and mods in a zip, or unzipped one level too deep.

use crate::sandbox::{LOG, Sandbox};
use serde_json::json;
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

const CAMPAIGN: [(&str, &str); 3] = [
    ("campaign.toml", "stages = [{ level = './maps/a.txt' }]"),
    ("maps/a.txt", "-----\r\n|@=>|\r\n-----\r\n"),
    ("data/hero.toml", "[hero]\ngold = 7"),
];

pub fn zipped(files: &[(impl ToString, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name.to_string(), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Makes a zip claim that each of its files unpacks to `size` bytes.
fn claiming(size: u32, mut zip: Vec<u8>) -> Vec<u8> {
    for at in memchr::memmem::find_iter(&zip.clone(), b"PK\x01\x02") {
        zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[track_caller]
fn assert_plays(sandbox: &Sandbox, path: &str) {
    assert_eq!(sandbox.json(&format!("check {path}"), ""), json!([]));
    assert_eq!(sandbox.brittle(&format!("solve {path}"), "").code, 0);
    assert_eq!(sandbox.run(&format!("--mod {path}"), "")["gold"], 7);
    let state = sandbox.run(path, "dd");
    assert_eq!((&state["gold"], &state["outcome"]), (&json!(7), &json!("won")));
}

#[test]
fn zips_of_any_system_play() {
    for (top, slash) in [("", "/"), ("crypt/", "/"), ("crypt/", "\\"), ("./a/crypt/", "/")] {
        let mut files =
            CAMPAIGN.map(|(name, text)| (format!("{top}{name}").replace('/', slash), text)).to_vec();
        files.extend(["__MACOSX/crypt/level1.txt", ".DS_Store", "../level1.txt"].map(|it| (it.into(), "\0")));
        let sandbox = Sandbox::new();
        sandbox.write("c.ZIP", zipped(&files));
        assert_plays(&sandbox, "c.ZIP");
        assert!(!sandbox.path("crypt").exists());
    }
}

#[test]
fn a_folder_unzipped_too_deep_plays_unless_it_holds_several() {
    let sandbox = Sandbox::of(&[("c/README.txt", "Hello"), ("c/__MACOSX/c/a.toml", ""), ("c/art/a.png", "")]);
    for (name, text) in &CAMPAIGN {
        sandbox.write(&format!("c/c/{name}"), text);
    }
    assert_plays(&sandbox, "c");
    sandbox.write("c/d/level1.txt", "|@>|");
    assert!(sandbox.brittle("run c --keys -", "").err.contains("`c`, `d`"));
}

#[test]
fn bombs_and_damage_are_refused() {
    let level = format!("|@>|\n;{}", " ".repeat(1000));
    let levels: Vec<_> = (1..=26).map(|nth| (format!("level{nth}.txt"), &*level)).collect();
    for (zip, words) in [
        (claiming(9_000_000, zipped(&levels[..1])), "limit of 8 MiB"),
        (claiming(8_000_000, zipped(&levels)), "limit of 40 MB"),
        (claiming(10, zipped(&levels[..1])), "damaged"),
        (zipped(&levels)[..100].to_vec(), "damaged"),
        (zipped(&[("notes.md", "")]), "no level"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("c.zip", zip);
        let ran = sandbox.brittle("solve c.zip", "");
        assert!(ran.code == 2 && ran.err.contains(words), "{words}: {ran:?}");
    }
}

/// A zip whose names have `letter` for each `XY`, and do not claim to be UTF-8.
fn in_code_page(letter: [u8; 2], files: &[(&str, &str)]) -> Sandbox {
    let mut zip = zipped(files);
    for at in memchr::memmem::find_iter(&zip.clone(), b"XY.txt") {
        zip[at..at + 2].copy_from_slice(&letter);
    }
    let sandbox = Sandbox::new();
    sandbox.write("c.zip", zip);
    sandbox
}

#[test]
fn no_floor_vanishes_for_its_names_encoding() {
    // In Shift-JIS this letter's second byte is a backslash.
    let letter = [0x95, b'\\'];
    let level = CAMPAIGN[1].1;
    let in_a_folder = in_code_page(letter, &[("c/1.txt", level), ("c/2 XY.txt", level), ("c/3.txt", level)]);
    let ran = in_a_folder.brittle("check c.zip", "");
    assert!(ran.code == 0 && ran.out.contains("3 stages"), "{ran:?}");

    let flat = [("1.txt", level), ("2 XY.txt", level)];
    let listed = [("c/campaign.toml", "stages = [{ level = '表.txt' }]"), ("c/XY.txt", level)];
    for files in [flat, listed] {
        let ran = in_code_page(letter, &files).brittle("solve c.zip", "");
        assert!(ran.code == 2 && ran.err.contains("names are in an old code page"), "{ran:?}");
    }
}

#[test]
fn one_students_bombs_cost_the_others_in_the_zip_nothing() {
    let sandbox = Sandbox::of(&[
        ("level.txt", CAMPAIGN[1].1),
        ("hw.toml", "campaign = 'level.txt'\n[[criteria]]\nname = 'won'\npoints = 1\noutcome = 'won'"),
    ]);
    sandbox.run("level.txt", "dd");
    let log = sandbox.read(LOG);
    let mut files: Vec<_> = (0..40).map(|nth| (format!("bo/{nth}/log.txt"), "")).collect();
    files.push(("ana/log.txt".into(), &log));
    // Only the last entry keeps its true size.
    let honest = zipped(&files);
    let last = memchr::memmem::rfind(&honest, b"PK\x01\x02").unwrap();
    sandbox.write("class.zip", [&claiming(60_000_000, honest.clone())[..last], &honest[last..]].concat());
    let rows = sandbox.json("grade hw.toml class.zip --depth 1", "");
    assert_eq!((&rows[0]["student"], &rows[0]["points"]), (&json!("ana"), &json!(1)), "{rows}");
    assert!(rows[1]["unusable"].to_string().contains("200 times its size"), "{rows}");
}
