//! The second edition on disk: which files are in it, and what `check`, `solve` and `run` make of them.

use crate::sandbox::Sandbox;
use crate::sandbox::sample;
use crate::zips::zipped;
use serde_json::json;

const SECOND: &str = "edition = 2";

/// A corridor between walls, with `rest` below it.
fn corridor(row: &str, rest: &str) -> String {
    let wall = "-".repeat(row.len() + 2);
    format!("{wall}\n|{row}|\n{wall}\n{rest}")
}

/// The campaign `c`.
fn campaign(manifest: &str, levels: &[String]) -> Sandbox {
    let sandbox = Sandbox::of(&[("c/campaign.toml", manifest)]);
    for (nth, level) in (1..).zip(levels) {
        sandbox.write(&format!("c/level{nth}.txt"), level);
    }
    sandbox
}

fn one_level(row: &str, rest: &str) -> Sandbox {
    campaign(SECOND, &[corridor(row, rest)])
}

/// Each finding must begin with its `severity line:column message`.
#[track_caller]
fn assert_finds(sandbox: &Sandbox, path: &str, expected: &[&str]) {
    let json = sandbox.json(&format!("check {path}"), "");
    let line = |it: &serde_json::Value| {
        let (severity, message) = (it["severity"].as_str().unwrap(), it["message"].as_str().unwrap());
        format!("{severity} {}:{} {message}", it["line"], it["column"])
    };
    let found: Vec<_> = json.as_array().unwrap().iter().map(line).collect();
    let agree = found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected));
    assert!(agree && found.len() == expected.len(), "{found:#?}");
}

/// The state after playing the solver's win.
#[track_caller]
fn won(sandbox: &Sandbox, path: &str) -> serde_json::Value {
    let solved = sandbox.brittle(&format!("solve {path} --seed 1 --steps 3000000 --keys -"), "");
    assert_eq!(solved.code, 0, "{solved:?}");
    let state = sandbox.run(&format!("{path} --seed 1"), &solved.out);
    assert_eq!(state["outcome"], "won", "{}", solved.out);
    state
}

#[test]
fn the_edition_comes_from_the_campaign_or_from_a_lone_level() {
    let sandbox = one_level("@(D>", "");
    sandbox.write("own.txt", corridor("@(D>", "[level]\nedition = 2"));
    sandbox.write("first.txt", corridor("@.>", ""));
    for (path, edition) in [("c", 2), ("c/level1.txt", 2), ("own.txt", 2), ("first.txt", 1), ("", 1)] {
        assert_eq!(sandbox.run(path, "")["edition"], edition, "{path}");
    }
}

#[test]
fn a_mod_has_the_edition_of_what_it_is_laid_over() {
    let sandbox = one_level("@>", "");
    sandbox.write("keys.toml", "[items.tin_key]\nname = 'Tin Key'\nkind = 'key'");
    sandbox.write("tough.toml", "[monsters.archer]\nhp = 90");
    assert_finds(&sandbox, "keys.toml tough.toml", &[]);
    assert_finds(&sandbox, "c --mod keys.toml", &[]);
    let ran = sandbox.brittle("run --mod keys.toml --keys -", "");
    assert!(ran.code == 2 && ran.err.contains("`edition = 2`"), "{ran:?}");
}

#[test]
fn the_campaigns_seed_is_the_default() {
    let sandbox = campaign("edition = 2\nseed = 77", &[corridor("@>", "")]);
    assert_eq!(sandbox.run("c", "")["seed"], "77");
    assert_eq!(sandbox.run("c --seed 5", "")["seed"], "5");
    assert!(sandbox.brittle("solve c", "").out.contains("Seed 77: winnable"));
}

#[test]
fn the_json_has_keys_and_a_score_but_not_the_heros_own_nature() {
    let sandbox = one_level("@(D>", "");
    sandbox.write("c/data/hero.toml", "[hero]\nadd = { armour = 1 }\n[score]\nweights = { hp = 2 }");
    let state = sandbox.run("c", "d");
    assert_eq!(state["items"], json!([{ "name": "Iron Key", "count": 1 }]));
    assert_eq!(state["buffs"], json!([]));
    assert_eq!(["score", "class", "rank"].map(|field| state.get(field)), [Some(&json!(null)); 3]);
    let state = sandbox.run("c", "dddd");
    assert_eq!(state["score"], 2 * state["hp"].as_u64().unwrap());
}

#[test]
fn a_door_needs_a_key_somewhere() {
    assert_finds(&one_level("@D>", ""), "c", &["error 2:3 this Iron Door needs the Iron Key"]);
    assert_finds(&one_level("*E@>", ""), "c", &["warning 2:3 this Gold Door needs the Gold Key"]);
    for row in ["*D@(D>", "P@D>"] {
        assert_finds(&one_level(row, ""), "c", &[]);
    }
    assert_finds(&one_level("c@D>", "[legend]\nc = { chest = ['iron_key'] }"), "c", &[]);
}

#[test]
fn a_key_from_another_level_counts_if_it_can_be_brought() {
    let two = |first, second| campaign(SECOND, &[corridor(first, ""), corridor(second, "")]);
    assert_finds(&two("@(>", "@D>"), "c c/level2.txt", &[]);
    assert_finds(&two("*D@>", "<(>"), "c", &[]);
    assert_finds(&two("*D@>", "@(>"), "c", &["warning 2:3 this Iron Door"]);
}

#[test]
fn guards_must_exist() {
    let bars = "[level]\nguards = 'Gz'\n[legend]\nb = { fixture = 'bars', guards = 'Gy' }";
    assert_finds(&one_level("G@b>", bars), "c", &["error 5:10 the guard `z`", "error 7:34 the guard `y`"]);
}

#[test]
fn what_never_opens_is_a_wall() {
    for row in ["@(D|>", "@P>", "@(D~>"] {
        let sandbox = one_level(row, "");
        let ran = sandbox.brittle("check c", "");
        assert!(ran.code == 1 && ran.out.contains("unreachable, even with every door open"), "{ran:?}");
    }
}

#[test]
fn what_lies_beyond_stairs_is_reached_by_coming_back() {
    let two = |second| campaign(SECOND, &[corridor("@>(", ""), corridor(second, "")]);
    assert_finds(&two("<.D>"), "c", &[]);
    won(&two("<.D>"), "c");
    assert_finds(&two("@.>"), "c", &["warning 2:4 this Iron Key is unreachable"]);
}

#[test]
fn the_second_editions_content_is_not_taken_for_slips() {
    let sandbox = campaign(SECOND, &["#######\n#A~@w>#\n#######\n[legend]\n'#' = { tile = 'wall' }".into()]);
    let wraith = "[monsters.wraith]\nname = 'Wraith'\nglyph = 'w'\nhp = 5\nstrength = 1\n\
        on_attack = [{ foe = true, multiply = { xp = 0.5 } }]";
    sandbox.write("c/data/wraith.toml", wraith);
    assert_finds(&sandbox, "c", &[]);
    assert_finds(&one_level("@J>", "[level]\nkills = 3"), "c", &[]);
}

#[test]
fn the_solution_is_replayed_without_writing_a_file() {
    let (manifest, level) = ("edition = 2\nsolution = 'win.keys'", corridor("@(D>", ""));
    let sandbox = campaign(manifest, std::slice::from_ref(&level));
    assert_finds(&sandbox, "c", &["error 2:12 there is no solution file `win.keys`"]);
    let stale = "error 2:12 the solution `win.keys` no longer wins";
    for (keys, expected) in [("dddd", &[][..]), ("ddd", &[stale]), ("d<Rihgt>", &["error 1:2 unknown key"])] {
        sandbox.write("c/win.keys", keys);
        let files = [("campaign.toml", manifest), ("level1.txt", &level), ("win.keys", keys)];
        sandbox.write("c.zip", zipped(&files));
        for path in &["c", "c.zip"] {
            assert_finds(&sandbox, path, expected);
        }
    }
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_new_campaign_comes_with_its_solution() {
    let sandbox = Sandbox::new();
    sandbox.brittle("new c", "");
    assert_finds(&sandbox, "c", &[]);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
    let state = sandbox.run("c", &sandbox.read("c/win.keys"));
    assert_eq!((&state["edition"], &state["outcome"]), (&json!(2), &json!("won")));
}

#[test]
fn the_solver_spends_keys_with_care_and_buys_them() {
    won(&one_level("*D@(.......D>", ""), "c");
    won(&one_level("P@gD>", "[legend]\ng = { item = 'gold', count = 10 }"), "c");
    won(&one_level("(:@D>", ""), "c");
}

#[test]
fn too_few_keys_are_proven_too_few() {
    assert_eq!(one_level("@(DD>", "").json("solve c", "")[0]["verdict"], "unwinnable");
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_towers_pass_check_and_can_be_played() {
    let towers = sample("towers");
    let sandbox = Sandbox::copy_of(towers, "t");
    for tower in ["t/one-floor", "t/ten-floors"] {
        let ran = sandbox.brittle(&format!("check {tower}"), "");
        assert_eq!(ran.code, 0, "{ran:?}");
        let state = sandbox.run(tower, "ad");
        assert_eq!((&state["edition"], &state["outcome"]), (&json!(2), &json!("playing")));
        assert_ne!(sandbox.json(&format!("solve {tower} --steps 50000"), "")[0]["verdict"], "unwinnable");
    }
    // At best 13 HP are left, so it can be won with 12 fewer, and not with 13.
    let hp = sandbox.run("t/one-floor", "")["hp"].as_u64().unwrap();
    sandbox.write("weak.toml", format!("[hero]\nhp = {}", hp - 12));
    assert_eq!(won(&sandbox, "t/one-floor --mod weak.toml")["score"], 1);
    sandbox.write("weak.toml", format!("[hero]\nhp = {}", hp - 13));
    assert_eq!(sandbox.brittle("solve t/one-floor --mod weak.toml --steps 500000", "").code, 1);
}
