//! What the first release wrote and printed. These fixtures are never regenerated: a failure here needs a migration.

use crate::sandbox::{LOG, Sandbox, untimed};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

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
    let (scores, released) = (sandbox.json("scores", ""), stored(&sandbox, "scores.json"));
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
fn key_scripts_give_their_json_and_their_logs() {
    let sandbox = fixtures();
    let any_keys = (1..=4).map(|nth| format!("any-keys-{nth}"));
    for name in any_keys.chain(["built-in", "random", "wilderness", "every-glyph"].map(String::from)) {
        let case = stored(&sandbox, &format!("scripts/{name}.json"));
        let state =
            sandbox.run(case["args"].as_str().unwrap(), &sandbox.read(format!("scripts/{name}.keys")));
        assert_keeps(&state, &case["state"], &name);
        assert_eq!(untimed(&sandbox.read(LOG)), sandbox.read(format!("scripts/{name}.log")), "{name}");
    }
}

#[test]
fn a_mod_may_still_take_every_glyph_that_was_free() {
    assert_eq!(fixtures().json("check every-glyph", ""), json!([]));
}

#[test]
fn two_hundred_seeds_generate_the_same_text() {
    let sandbox = fixtures();
    let digest = |seed: u32| {
        assert_eq!(sandbox.brittle(&format!("generate --seed {seed} --out {seed}"), "").code, 0);
        let levels = (1..=5).map(|nth| format!("{seed}/level{nth}.txt"));
        let text: String = [format!("{seed}/campaign.toml")]
            .into_iter()
            .chain(levels)
            .map(|name| sandbox.read(name))
            .collect();
        format!("{seed} {:08x}\n", crc32fast::hash(text.as_bytes()))
    };
    assert_eq!((1..=200).into_par_iter().map(digest).collect::<String>(), sandbox.read("generated.txt"));
}
