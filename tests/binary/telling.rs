//! What `solve`, `check` and the end of a puzzle tell people.

use crate::sandbox::{Sandbox, project, puzzle_folders};
use serde_json::{Value, json};
use std::fs;

const STEPS: &str = "--steps 2000000";

fn campaign(manifest: &str, levels: &[&str], data: &str) -> Sandbox {
    let sandbox =
        Sandbox::of(&[("c/campaign.toml", &format!("edition = 2\n{manifest}")), ("c/data/d.toml", data)]);
    for (level, number) in levels.iter().zip(1..) {
        sandbox.write(&format!("c/level{number}.txt"), level);
    }
    sandbox
}

/// The report with its line breaks undone, and the JSON.
fn solved(sandbox: &Sandbox, flags: &str) -> (String, Value) {
    let report = sandbox.brittle(&format!("solve c {STEPS} {flags}"), "").out;
    let json = sandbox.brittle(&format!("solve c {STEPS} {flags} --json"), "").out;
    let [row]: [Value; 1] = serde_json::from_str(&json).unwrap();
    (report.split_whitespace().collect::<Vec<_>>().join(" "), row)
}

#[test]
fn no_puzzles_solution_holds_anything_that_solve_would_take_out() {
    for folder in puzzle_folders() {
        let sandbox = Sandbox::copy_of(folder, "it");
        let tidied = sandbox.brittle("solve it --steps 1 --keys -", "").out;
        assert_eq!(tidied, sandbox.read("it/win.keys"), "{}", sandbox.read("it/campaign.toml"));
    }
}

#[test]
fn a_wandering_solution_is_told_and_written_without_its_detours() {
    let sign = "[fixtures.sign]\nname = 'Sign'\nglyph = 's'\nuses = 0\ntext = 'Hi'";
    let sandbox = campaign("solution = 'win.keys'", &["|s.@.>|", "|<.>|"], sign);
    sandbox.write("c/win.keys", "aaddd da ad dd");
    let (report, row) = solved(&sandbox, "--keys tidy.keys");
    assert!(!report.contains("Read") && !report.contains("again"), "{report}");
    assert_eq!((&row["turns"], sandbox.read("tidy.keys")), (&json!(4), "dd\ndd\n".into()));
}

#[test]
fn what_blocks_a_level_is_named_with_its_place() {
    let data = "[fixtures.sign]\nname = 'Sign'\nglyph = 's'\nuses = 0\ntext = 'Hi'\n\
        [fixtures.toll]\nname = 'Toll'\nglyph = 't'\ncosts = { item = 'gold', count = 9 }\n\
        [monsters.wall]\nname = 'Hulk'\nglyph = 'h'\nhp = 30\nstrength = 40\nxp = 70";
    let bars = "|@bh.>|\n[legend]\nb = { fixture = 'bars', guards = 'h' }";
    for (level, blockers, words) in [
        ("|@.D(.>|", vec![("price", 3)], "the hero has 0; the Iron Key at (4, 0) is out of reach."),
        ("|(@D.D>|", vec![("price", 5)], "The Iron Door at (5, 0) would take 1 Iron Key"),
        (bars, vec![("guards", 2)], "only after the death of the Hulk at (3, 0)."),
        ("|@.s.>|", vec![("fixture", 3)], "The Sign at (3, 0) is in the way"),
        ("|s@t>|", vec![("price", 3)], "The Toll at (3, 0) would take 9 gold, and the hero has 0."),
        ("|D@h>|", vec![("monster", 3)], " HP, and the hero has 50."),
        ("|(h@D>|", vec![("price", 4), ("monster", 2)], "The Hulk at (2, 0) would cost 90 HP"),
        (
            "|h@>|\n[level]\nguards = 'h'",
            vec![("stairs", 3), ("monster", 1)],
            "wait for the death of the Hulk",
        ),
        ("|@:::::>|", vec![("hazard", 6)], "would kill the hero, who has 10 HP, on the step to (6, 0)."),
        ("|@|>|", vec![("walls", 3)], "No path leads to the stairs at (3, 0)."),
    ] {
        let (report, row) = solved(&campaign("", &["|@>|", level], data), "");
        assert!(report.contains("level 2:") && report.contains(words), "{report}");
        let place = |it: &Value| json!([it["kind"], it["level"], it["x"], it["y"]]);
        let named: Vec<_> = row["blockers"].as_array().unwrap().iter().map(place).collect();
        let expected: Vec<_> = blockers.iter().map(|(kind, x)| json!([kind, 2, x, 0])).collect();
        assert_eq!(named, expected, "{report}");
    }
}

#[test]
fn a_verdict_under_a_restriction_says_so() {
    let (report, _) =
        solved(&campaign("", &["|@j>|\n[legend]\nj = { monster = 'blob' }"], ""), "--no-fighting");
    assert!(report.contains("Only wins without fighting count"), "{report}");
    assert!(report.contains("The Blob at (2, 0) is in the way, and fighting is forbidden."), "{report}");
}

#[test]
fn a_medal_that_nothing_shows_to_be_in_reach_is_reported() {
    let sandbox = campaign("medals = { gold = 9999, silver = 51 }", &["|@.>|"], "");
    let (report, row) = solved(&sandbox, "--best");
    let told = "That earns bronze. Gold is out of reach: it takes 9999. Silver is out of reach: it takes 51.";
    assert!(report.contains(told), "{report}");
    assert_eq!((&row["medal"], &row["medals_out_of_reach"]), (&json!("Bronze"), &json!(["Gold", "Silver"])));
    let ran = sandbox.brittle("check c", "");
    assert!(
        (ran.out + &ran.err).contains("campaign.toml:2:10: warning: no solution shows that gold, at 9999,")
    );

    let (report, row) = solved(&campaign("medals = { gold = 50 }", &["|@.>|"], ""), "--best");
    assert!(
        report.contains("That earns gold. Level 1") && row["medals_out_of_reach"] == json!([]),
        "{report}"
    );
}

#[test]
fn a_trap_tells_what_lies_on_the_way_to_it() {
    // The Blob is harmless. The Spikes in front of it are not.
    let data = "[monsters.blob]\nstrength = 0\nfollow = 0";
    let level = "|j:@(D::::>|\n[legend]\nj = { monster = 'blob' }";
    let (report, _) = solved(&campaign("", &[level], data), "");
    assert!(
        report.contains("At step 2: Cross the Spikes to (2, 0): HP 50 to 40. Fight the Blob"),
        "{report}"
    );
}

#[test]
fn the_lowest_hp_is_that_before_a_level_up_heals() {
    let data = "hero = { xp_per_level = 1, on_level = [{ heal = 'full' }] }\n\
        [monsters.rat]\nname = 'Rat'\nglyph = 'r'\nhp = 20\nstrength = 7\nxp = 1";
    assert_eq!(solved(&campaign("", &["|@r>|"], data), "").1["lowest_hp"], 43);
}

#[test]
fn only_gold_shows_a_puzzles_ending() {
    let gold = fs::read_to_string(project("levels/puzzles/07-come-along/win.keys")).unwrap();
    let screen = |keys: &str| Sandbox::new().brittle("run --puzzle 7 --keys -", keys).out;
    let shown = screen(&gold);
    assert!(shown.contains("Gold with 30") && shown.contains("has left its post"), "{shown}");
    // A step aside, onto the embers and back.
    let shown = screen(&gold.replacen("dddwwwdd", "dddwwwddssddaaww", 1));
    assert!(shown.contains("Gold takes 30") && !shown.contains("has left its post"), "{shown}");
}
