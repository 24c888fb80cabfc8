//! Names, of things and of files, as people write them.

use crate::sandbox::{LOG, Sandbox};
use std::fs;

/// Each as a file system or a word processor spells it, and as it is typed.
const SPELLINGS: [(&str, &str); 2] = [("Old\u{a0}Rat", "Old Rat"), ("Be\u{302}te", "Bête")];
const ASSIGNMENT: &str = "[[criteria]]\nname = 'won'\npoints = 1\noutcome = 'won'";

fn rat(name: &str) -> String {
    format!("[monsters.rat]\nname = \"{name}\"\nglyph = 'r'\nhp = 1\nstrength = 1\n")
}

/// A campaign whose files bear one name, and whose texts call them by another.
fn campaign(on_disk: &str, written: &str) -> Sandbox {
    let manifest = format!(
        "edition = 2\nseed = 1\nsolution = '{written}.keys'\nstages = [{{ level = '{written}/{written}.txt' }}]"
    );
    Sandbox::of(&[
        (&format!("{on_disk}/campaign.toml"), &manifest),
        (&format!("{on_disk}/{on_disk}/{on_disk}.txt"), "-----\n|@r>|\n-----"),
        (&format!("{on_disk}/{on_disk}.keys"), "ddd"),
        (&format!("{on_disk}/data/rat.toml"), &rat(on_disk)),
        ("hw.toml", &format!("campaign = '{written}'\n{ASSIGNMENT}")),
    ])
}

#[test]
fn a_no_break_space_or_a_decomposed_accent_changes_nothing() {
    for (odd, typed) in SPELLINGS {
        for (on_disk, written) in [(odd, typed), (odd, odd), (typed, odd)] {
            let sandbox = campaign(on_disk, written);
            let checked = sandbox.call(&["check", on_disk, "--json"], "");
            assert_eq!(checked.out.trim(), "[]", "{checked:?}");
            sandbox.call(&["run", on_disk, "--keys", "-"], "ddd");
            sandbox.assert_verifies();
            let log = sandbox.read(LOG);
            assert!(log.contains(&format!("Began Campaign -> {typed} (")) && !log.contains(odd), "{log}");

            // On its way to the grader the log is respelt, and the run is not.
            sandbox.write("class/ana/log.txt", log.replace(typed, odd));
            sandbox.write("class/bo/run.brittle", fs::read(sandbox.runs()[0].join("run.brittle")).unwrap());
            for student in ["class/ana", "class/bo"] {
                let graded = sandbox.brittle(&format!("grade hw.toml {student} --json"), "");
                let is_doubted =
                    ["inconsistent", "wrong-content", "unreadable"].iter().any(|it| graded.out.contains(it));
                assert!(graded.out.contains("\"won\"") && !is_doubted, "{graded:?}");
            }
        }
    }
}

#[test]
fn a_glyph_may_be_a_letter_and_an_accent() {
    for (in_map, in_data) in [("e\u{301}", "é"), ("é", "e\u{301}")] {
        let sandbox = Sandbox::with(&format!("-----\n|@{in_map}>|\n-----"));
        sandbox.write("rat.toml", rat("Rat").replace("'r'", &format!("'{in_data}'")));
        assert_eq!(sandbox.run("level.txt --mod rat.toml", "")["monsters"][0]["name"], "Rat");
    }
}

#[test]
fn levels_play_in_the_order_of_their_numbers_however_those_are_padded() {
    let names = ["c/level1.txt", "c/level02.txt", "c/level3.txt", "c/level09.txt", "c/level010.txt"];
    let sandbox = Sandbox::of(&names.map(|name| (name, "-----\n|@=>|\n-----")));
    let listing = sandbox.brittle("check c", "").out.replace('\\', "/");
    assert!(names.map(|name| listing.find(name).unwrap()).is_sorted(), "{listing}");
}

#[cfg(unix)]
#[test]
fn no_name_gives_the_terminal_an_order() {
    let name = "a\x1b[2J\u{9b}\u{202e}\nforged";
    let sandbox = Sandbox::of(&[(&format!("{name}/{name}.txt"), "-----\n|@=>|\n-----")]);
    sandbox.write("hw.toml", ASSIGNMENT);
    let log = format!("{name}/GameSessionHistory.txt");
    sandbox.call(&["run", name, "--keys", "-", "--log", &log], "dd");
    let commands: [&[&str]; 6] = [
        &["check", name],
        &["solve", name],
        &["scores"],
        &["audit", name],
        &["replay", "--verify", "--log", &log],
        &["grade", "hw.toml", name],
    ];
    for command in commands {
        for format in [None, Some("--json")] {
            let args: Vec<_> = command.iter().copied().chain(format).collect();
            let ran = sandbox.call(&args, "");
            let said = format!("{}{}", ran.out, ran.err);
            assert!(ran.code < 2 && !said.contains(['\x1b', '\u{9b}', '\u{202e}']), "{args:?}: {ran:?}");
            assert!(!said.contains("\nforged"), "{args:?}: {ran:?}");
        }
    }
    let verified = sandbox.call(&["replay", "--verify", "--log", &log, "--json"], "");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&verified.out).unwrap()["log"], log);
}

#[test]
fn a_name_with_an_article_of_its_own_gets_no_second_one() {
    let data = "[monsters.prior]\nname = 'The Prior'\nglyph = 'p'\nhp = 20\nstrength = 1\non_attack = [{ heal = 1 }]\n\
                [fixtures.bell]\nname = 'A Great Bell'\nglyph = 'b'\non_use = [{ gold = 1 }]";
    let sandbox = Sandbox::of(&[
        ("c/campaign.toml", "edition = 2"),
        ("c/level1.txt", "------\n|@pb>|\n------"),
        ("c/data/things.toml", data),
    ]);
    let mut said = sandbox.brittle("solve c", "").out;
    for keys in ["", "<Tab>", "d", "dm", "ddd", "dddm"] {
        said += &sandbox.brittle("run c --keys -", keys).out;
    }
    for sentence in ["Fight the Prior at", "You kill the Prior", "The Prior regains 1 HP", "the Great Bell"] {
        assert!(said.contains(sentence), "{sentence}: {said}");
    }
    assert!(!said.contains("he The ") && !said.contains("he A "), "{said}");
}

#[test]
fn a_sign_keeps_its_line_breaks() {
    let sign = "[fixtures.plaque]\nname = 'Plaque'\nglyph = 'p'\nuses = 0\ntext = \"\\nUpper line\\n  Lower   line\\n\"";
    let sandbox = Sandbox::of(&[
        ("c/campaign.toml", "edition = 2"),
        ("c/level1.txt", "------\n|p@=>|\n------"),
        ("c/data/things.toml", sign),
    ]);
    let screen = sandbox.brittle("run c --keys -", "a").out;
    let row = |text| screen.lines().position(|line| line.contains(text)).expect(&screen);
    assert_eq!(row("Lower line"), row("Upper line") + 1);
}
