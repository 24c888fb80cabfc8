//! What is kept beside a journal follows from it, and only a seed's own Descent is ranked.

use crate::packed_logs::WIN;
use crate::sandbox::{LOG, Sandbox};
use serde_json::{Value, json};
use std::fs;

/// A Descent that one step wins, so that the solver has little to do.
fn corridor() -> Sandbox {
    let manifest = "name = 'Descent'\nedition = 2\ndescent = { class = 'knight', rank = 4 }";
    Sandbox::of(&[("deep/campaign.toml", manifest), ("deep/level1.txt", "|@>|")])
}

#[test]
fn a_summary_a_best_score_or_a_log_that_is_missing_or_wrong_is_made_again() {
    let sandbox = corridor();
    sandbox.run("deep --seed 2", "<Esc>gy");
    // With `--json` it leaves before the solver is asked.
    sandbox.run("deep --seed 1", "d");
    let scores = sandbox.json("scores", "");
    assert_eq!(
        json!([scores[0]["medal"], scores[0]["solvers_best"]]),
        json!(["Platinum", scores[0]["score"]])
    );
    let [other, won] = &sandbox.runs()[..] else { panic!("not two runs") };
    let summary = sandbox.read(won.join("summary.json"));
    let best = sandbox.read(won.join("solvers-best"));
    let log = sandbox.read(won.join(LOG));
    for (name, text) in [
        ("summary.json", Some(summary.replace("\"rank\": 4", "\"rank\": 8"))),
        ("summary.json", Some(summary.replace("\"won\"", "\"playing\""))),
        ("summary.json", Some(sandbox.read(other.join("summary.json")))),
        ("summary.json", None),
        ("solvers-best", Some(format!("9{best}"))),
        ("solvers-best", Some("9999\n".into())),
        ("solvers-best", None),
        (LOG, Some(log[..50].into())),
        (LOG, Some(log.replace("rank 4", "rank 10"))),
        (LOG, None),
    ] {
        match &text {
            Some(text) => fs::write(won.join(name), text).unwrap(),
            None => fs::remove_file(won.join(name)).unwrap(),
        }
        assert_eq!(sandbox.json("scores", ""), scores, "{name}: {text:?}");
        assert_eq!([&sandbox.read(won.join("solvers-best")), &sandbox.read(won.join(LOG))], [&best, &log]);
    }
    assert!(sandbox.read(won.join("GameSessionHistory.1.txt")).contains("rank 10"), "an edited log is kept");
}

#[test]
fn a_journal_that_lost_its_end_is_named_and_its_summary_is_not_believed() {
    let sandbox = corridor();
    sandbox.run("deep --seed 1", "d");
    let path = sandbox.runs()[0].join("run.brittle");
    let journal = sandbox.read(&path);
    fs::write(&path, &journal[..=journal.trim_end().rfind('\n').unwrap()]).unwrap();
    for _ in 0..2 {
        let ran = sandbox.brittle("scores", "");
        assert!(ran.out.contains("unfinished") && ran.err.contains("damaged from line 4"), "{ran:?}");
    }
}

#[test]
fn a_death_is_undone_in_a_later_sitting_unless_the_puzzle_was_begun_again() {
    let sandbox = Sandbox::new();
    let die = "ddddddddd y";
    assert_eq!(sandbox.run("--puzzle 1", die)["outcome"], "died");
    assert_eq!(sandbox.run("--continue", "")["outcome"], "died");
    assert_eq!(sandbox.run("--continue", &format!("u 0 {WIN}"))["medal"], "Gold");
    assert_eq!(sandbox.runs().len(), 1);
    assert!(sandbox.read(LOG).contains("Resumed Run"), "the time away is no time played");
    assert_eq!(sandbox.json("audit home/runs", "")[0]["verdict"], "consistent");
    sandbox.assert_verifies();

    sandbox.run("--puzzle 1", die);
    sandbox.run("--puzzle 1", WIN);
    assert_eq!(sandbox.brittle("run --continue --keys -", "").code, 2);
}

#[test]
fn only_the_seeds_own_descent_is_unmodified_and_the_audit_names_the_difference() {
    let sandbox = Sandbox::of(&[("easy/hero.toml", "[hero]\nadd = { armour = 500 }")]);
    sandbox.brittle("generate --descent --seed 3 --out made", "");
    let is_modified = |args: &str| {
        sandbox.run(args, "");
        let journal = sandbox.read(sandbox.runs().last().unwrap().join("run.brittle"));
        let header: Value = serde_json::from_str(&journal.lines().nth(1).unwrap()[9..]).unwrap();
        header["origin"]["modified"].as_bool().unwrap()
    };
    assert!(!is_modified("made"));
    assert!(is_modified("made --seed 4"));
    assert!(is_modified("--descent --seed 3 --mod easy"));
    sandbox
        .write("made/campaign.toml", sandbox.read("made/campaign.toml").replace("tuning = [", "tuning = [1"));
    assert!(is_modified("made"));
    let warning = sandbox.json(&format!("audit {LOG}"), "")[0]["warnings"][0]["message"].to_string();
    assert!(warning.contains("its springs are tuned to [1"), "{warning}");
}
