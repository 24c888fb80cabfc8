//! The built-in puzzles: what the solver proves of them, and their runs and logs.

use crate::sandbox::{LOG, Sandbox, project, puzzle_folders};
use serde_json::json;
use std::fs;
use std::path::PathBuf;

/// Far less than the default time buys, and the same on any machine.
const BUDGET: &str = "--steps 60000000";
/// These take several seconds each, so only a thorough run proves them. `.ci/run` makes one.
const SLOW_TO_PROVE: [usize; 4] = [17, 18, 22, 28];

fn toml_at(path: PathBuf) -> toml::Table {
    fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn gold_is_the_proven_best_and_most_puzzles_defeat_the_bots_and_the_first_idea() {
    let sandbox = Sandbox::new();
    let mut defeat_the_bots = 0;
    let mut hide_their_best = 0;
    for (folder, number) in puzzle_folders().into_iter().zip(1..) {
        let gold = toml_at(folder.join("campaign.toml"))["medals"]["gold"].as_integer();
        if !SLOW_TO_PROVE.contains(&number) || std::env::var_os("BRITTLE_THOROUGH").is_some() {
            let best = &sandbox.json(&format!("solve --puzzle {number} --best {BUDGET}"), "")[0];
            assert_eq!((best["score"].as_i64(), &best["optimal"]), (gold, &json!(true)), "{folder:?}");
        }
        let first = &sandbox.json(&format!("solve --puzzle {number} {BUDGET}"), "")[0];
        hide_their_best += usize::from(first["score"].as_i64() < gold);
        defeat_the_bots += usize::from(first["bots"].as_array().unwrap().iter().all(|it| it["won"] == false));
    }
    assert!(defeat_the_bots >= 18 && hide_their_best >= 12, "{defeat_the_bots} and {hide_their_best}");
}

#[test]
fn each_stored_solution_earns_gold_and_a_folder_is_the_same_puzzle_as_its_number() {
    for (folder, number) in puzzle_folders().into_iter().zip(1..) {
        let sandbox = Sandbox::copy_of(&folder, "copy");
        let keys = sandbox.read("copy/win.keys");
        for which in [&format!("--puzzle {number}"), "copy"] {
            let end = sandbox.run(which, &keys);
            assert_eq!((&end["puzzle"], &end["medal"]), (&json!(number), &json!("Gold")), "{folder:?}");
        }
        assert_eq!(sandbox.json(&format!("audit {LOG}"), "")[0]["verdict"], "consistent");
    }
}

#[test]
fn a_lesson_of_the_first_set_is_the_only_way_through() {
    let lessons = toml_at(project("tests/fixtures/puzzle-lessons.toml"));
    for lesson in lessons["lesson"].as_array().unwrap() {
        let [file, old, new] = ["file", "replace", "with"].map(|key| lesson[key].as_str().unwrap());
        let sandbox =
            Sandbox::copy_of(&puzzle_folders()[lesson["puzzle"].as_integer().unwrap() as usize - 1], "it");
        let text = sandbox.read(format!("it/{file}"));
        assert_eq!(text.matches(old).count(), 1, "{lesson}");
        sandbox.write(&format!("it/{file}"), text.replace(old, new));
        sandbox.write("it/campaign.toml", sandbox.read("it/campaign.toml").replace("solution =", "# "));
        assert_eq!(sandbox.json(&format!("solve it {BUDGET}"), "")[0]["verdict"], "unwinnable", "{lesson}");
    }
}

#[test]
fn check_reports_a_solution_that_does_not_score_the_gold() {
    let sandbox = Sandbox::copy_of(&puzzle_folders()[0], "it");
    sandbox.write("it/campaign.toml", sandbox.read("it/campaign.toml").replace("gold = 10", "gold = 11"));
    let ran = sandbox.brittle("check it", "");
    assert_eq!(ran.code, 1);
    assert!((ran.out + &ran.err).contains("gold takes 11, but the solution `win.keys` scores 10"));
}

#[test]
fn after_undos_and_hints_the_log_is_the_surviving_line_and_audits_and_verifies() {
    let sandbox = Sandbox::new();
    let win = fs::read_to_string(puzzle_folders()[0].join("win.keys")).unwrap();
    // The middle bridge is fatal.
    sandbox.run("--puzzle 1", "ddddddddd y u");
    sandbox.assert_verifies();
    let end = sandbox.run("--continue", &format!("h <Esc> 0 {win}"));
    assert_eq!((&end["medal"], &end["undos"], &end["hints"]), (&json!("Gold"), &json!(2), &json!(1)));
    sandbox.assert_verifies();
    let log = sandbox.read(LOG);
    assert_eq!((log.matches("Attack Started").count(), log.matches("Took Hint").count()), (1, 1));
    let audit = &sandbox.json(&format!("audit {LOG}"), "")[0];
    assert_eq!((&audit["verdict"], &audit["outcome"]), (&json!("consistent"), &json!("won")));
    assert_eq!(audit["warnings"][1]["message"], "the player took hints, from this line on");
    assert_eq!((&audit["scripted"], &audit["practice"]), (&json!(true), &json!(false)));
}

#[test]
fn a_number_that_is_no_puzzle_is_refused() {
    for number in ["0", "33", "-1", "x"] {
        let ran = Sandbox::new().brittle(&format!("solve --puzzle {number}"), "");
        assert!(ran.code == 2 && ran.err.contains("write a number from 1 to 32"), "{ran:?}");
    }
}
