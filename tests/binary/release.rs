//! What earlier releases wrote and printed. These fixtures are never regenerated: a failure here needs a migration.

use crate::sandbox::{Sandbox, untimed};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs::File;
use std::time::{Duration, SystemTime};

fn fixtures() -> Sandbox {
    Sandbox::copy_of("tests/fixtures/edition-1", ".")
}

/// Later versions may add fields, but keep these.
#[track_caller]
fn assert_keeps(found: &Value, released: &Value, what: &str) {
    for (key, value) in released.as_object().unwrap() {
        assert_eq!(&found[key], value, "{key} of {what}");
    }
}

fn stored(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

fn assert_all_verify(sandbox: &Sandbox) {
    for run in sandbox.runs() {
        let ran = sandbox.brittle(&format!("replay {} --verify", run.display()), "");
        assert_eq!(ran.code, 0, "{ran:?}");
    }
}

#[test]
fn saves_with_every_act_and_with_mods_give_their_logs_and_scores() {
    let sandbox = fixtures();
    let journals: String = sandbox.runs().iter().map(|run| sandbox.read(run.join("run.brittle"))).collect();
    let acts: BTreeSet<_> = journals
        .lines()
        .filter(|line| !line.contains('{'))
        .filter_map(|line| line.split(' ').nth(4))
        .collect();
    let every_act = "attack brew buy drink drop drop-weapon give-up leave mark move next-weapon previous-weapon \
        resume shoot store suspend take take-all use wait";
    assert_eq!(acts, every_act.split(' ').collect());
    assert_all_verify(&sandbox);
    let scores = sandbox.json("scores", "");
    let released = stored(&sandbox, "scores.json");
    assert_eq!(scores.as_array().unwrap().len(), sandbox.runs().len());
    for released in released.as_array().unwrap() {
        let is_same = |run: &&Value| run["started"] == released["started"] && run["mark"] == released["mark"];
        let run = scores.as_array().unwrap().iter().find(is_same);
        assert_keeps(run.unwrap(), released, "the scores");
    }
    assert_keeps(&sandbox.run("--continue", "dd"), &stored(&sandbox, "continued.json"), "the resumed run");
    sandbox.assert_verifies();
}

#[test]
fn whole_campaigns_settings_and_the_recipe_book_open() {
    let sandbox = Sandbox::copy_of("tests/fixtures/format-1", "home");
    assert_all_verify(&sandbox);
    let scores = sandbox.json("scores", "");
    let outcomes: BTreeSet<_> =
        scores.as_array().unwrap().iter().map(|run| run["outcome"].as_str()).collect();
    assert_eq!(outcomes, ["died", "playing", "won"].map(Some).into());
    assert_keeps(
        &sandbox.run("--continue", ""),
        &stored(&sandbox, "home/unfinished.json"),
        "the resumed run",
    );
    #[cfg(unix)]
    sandbox.play("--seed 1").sees("KHJL move").send("?").sees("P  drink");
}

#[test]
fn a_key_script_gives_its_json_and_its_log() {
    let sandbox = fixtures();
    let case = stored(&sandbox, "scripts/every-glyph.json");
    let state = sandbox.run(case["args"].as_str().unwrap(), &sandbox.read("scripts/every-glyph.keys"));
    assert_keeps(&state, &case["state"], "the end");
    assert_eq!(untimed(&sandbox.typed_log()), sandbox.read("scripts/every-glyph.log"));
}

#[test]
fn scripts_with_every_key_of_edition_1_still_run_and_give_runs_that_replay() {
    let sandbox = fixtures();
    for (name, seed) in
        [("any-keys-1", 16), ("any-keys-2", 125), ("any-keys-3", 53), ("any-keys-4", 76), ("wilderness", 3)]
    {
        let keys = sandbox.read(format!("scripts/{name}.keys"));
        let state = sandbox.run(&format!("yard --mod mod --seed {seed}"), &keys);
        assert!(state["turn"].as_u64() > Some(0), "{name}");
    }
    assert_all_verify(&sandbox);
}

#[test]
fn a_mod_may_still_take_every_glyph_that_was_free() {
    assert_eq!(fixtures().json("check every-glyph", ""), json!([]));
}

fn format_2() -> Sandbox {
    Sandbox::copy_of("tests/fixtures/format-2", ".")
}

/// Makes a run the one that was played last, so that `--continue` takes it.
fn put_on_top(sandbox: &Sandbox, run: &str) {
    let journal = File::options().write(true).open(sandbox.path(&format!("home/runs/{run}/run.brittle")));
    journal.unwrap().set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
}

#[track_caller]
fn assert_same_scores(sandbox: &Sandbox) {
    let scores = sandbox.json("scores", "");
    let released = stored(sandbox, "scores.json");
    assert_eq!(scores.as_array().unwrap().len(), released.as_array().unwrap().len());
    for released in released.as_array().unwrap() {
        let run = scores.as_array().unwrap().iter().find(|run| run["started"] == released["started"]);
        let mut released = released.clone();
        released.as_object_mut().unwrap().remove("folder");
        assert_keeps(run.unwrap(), &released, "the scores");
    }
}

#[test]
fn runs_of_format_2_give_their_logs_medals_and_streaks() {
    let sandbox = format_2();
    assert_all_verify(&sandbox);
    assert_same_scores(&sandbox);
    // All that a summary says follows from the journal.
    for run in sandbox.runs() {
        std::fs::remove_file(run.join("summary.json")).unwrap();
    }
    assert_same_scores(&sandbox);
}

#[test]
fn an_unfinished_descent_and_a_puzzle_of_format_2_go_on() {
    for (run, keys, expected) in [
        ("2026-12-30_03-59-40", "o", "continued-descent.json"),
        ("2026-12-30_03-59-23", "y", "continued-puzzle.json"),
    ] {
        let sandbox = format_2();
        put_on_top(&sandbox, run);
        assert_keeps(&sandbox.run("--continue", keys), &stored(&sandbox, expected), run);
        assert_all_verify(&sandbox);
        assert_eq!(sandbox.runs().len(), 5, "it goes on in its own folder");
    }
}

#[test]
fn logs_of_format_2_are_replayed_to_the_same_figures() {
    let sandbox = format_2();
    let games = sandbox.json("audit home/runs --mod keep", "");
    let released = stored(&sandbox, "audit.json");
    for (nth, released) in released.as_array().unwrap().iter().enumerate() {
        let mut released = released.clone();
        // Content that has changed since gets a warning, and a path is the platform's.
        for key in ["warnings", "warning_count", "file"] {
            released.as_object_mut().unwrap().remove(key);
        }
        assert_keeps(&games[nth], &released, &format!("game {nth}"));
    }
}

#[test]
fn the_stored_solution_of_an_authors_campaign_still_wins() {
    let sandbox = format_2();
    assert_eq!(sandbox.json("check keep", ""), json!([]));
    let end = sandbox.run("keep", &sandbox.read("keep/win.keys"));
    assert_keeps(&end, &json!({ "outcome": "won", "turn": 327, "hp": 80, "gold": 50 }), "the end");
}

#[cfg(unix)]
#[test]
fn the_unlocked_rank_and_the_settings_of_format_2_hold() {
    let sandbox = format_2();
    let mut terminal = sandbox.shell("exec \"$BRITTLE\"");
    terminal.sees("1 of 32 solved, 1 with gold").send("a").sees("[ Archer ]").send("1").sees("[ Knight ]");
    terminal.send("\r").sees("Knight rank 1");
    sandbox.play("--seed 1").sees("KHJL move").send("?").sees("Z  drink");
}
