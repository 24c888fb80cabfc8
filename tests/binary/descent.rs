//! Descent on the command line: its flags, its folder, its mods and its log.

use crate::packed_logs::HEADING;
use crate::sandbox::{LOG, Sandbox, project};
use serde_json::{Value, json};
use std::sync::LazyLock;

const ORDER: &str = "--descent --class smith --rank 1 --seed 3";
const HARM: &str = "[hero]\nmultiply = { harm = 1.3 }";
const NEST: &str = r#"
#############
#####.S.#####
####.....####
+.....@.....+
####...1.####
#####...#####
######+######

[vault]
name = "Nest"

[legend]
1 = { monster = "newt" }
"#;
const NEWT: &str = "[monsters.newt]\nname = 'Newt'\nicon = 'n'\nhp = 5\nstrength = 1\nfollow = 0";

/// A Descent is slow to make, so the tests share one: its files, and the log and the state of its win.
struct Played {
    files: Vec<(String, String)>,
    log: String,
    end: Value,
}

static PLAYED: LazyLock<Played> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    let made = sandbox.brittle(&format!("generate {ORDER} --out made"), "");
    assert_eq!((made.code, &*made.err), (0, ""));
    let end = sandbox.run(ORDER, &sandbox.read("made/win.keys"));
    sandbox.assert_verifies();
    let paths = walkdir::WalkDir::new(sandbox.path("made")).into_iter().map(|it| it.unwrap().into_path());
    let file = |path: std::path::PathBuf| {
        (path.strip_prefix(sandbox.path("")).unwrap().display().to_string(), sandbox.read(&path))
    };
    Played { files: paths.filter(|path| path.is_file()).map(file).collect(), log: sandbox.read(LOG), end }
});

/// With the generated campaign in `made`.
fn made() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in &PLAYED.files {
        sandbox.write(name, text);
    }
    sandbox
}

fn began(log: &str) -> &str {
    log.lines().find(|line| line.contains("Began Campaign")).unwrap()
}

/// The text of the `Began Campaign` line from `field` to the next comma or bracket.
fn field<'l>(log: &'l str, field: &str) -> &'l str {
    let line = began(log);
    line[line.find(field).unwrap()..].split([',', ')']).next().unwrap()
}

fn audit(sandbox: &Sandbox, log: &str, mods: &str) -> Value {
    sandbox.json(&format!("audit - {mods}"), log)[0].take()
}

/// As a log from before 0.2.0 is, and one whose end was lost.
fn without_content(log: &str) -> &str {
    log.split_once(HEADING).unwrap().0
}

fn verdict(game: &Value) -> Value {
    json!([game["verdict"], game["replayed"]])
}

#[test]
fn bad_flags_are_refused_with_the_reason() {
    let sandbox = Sandbox::with("|@>|");
    let shared = [
        ("--descent --seed 1 --class bard", "knight, smith, archer, potioneer"),
        ("--descent --rank 11", "a rank from 0 to 10"),
        ("--descent --rank -1", "a rank from 0 to 10"),
        ("--class smith", "--descent"),
        ("--rank 2", "--descent"),
        ("--descent --daily --rank 2", "cannot be used with"),
        ("--descent --daily --seed 2", "cannot be used with"),
        ("--descent --seed 1 --mod nowhere", "nowhere"),
    ];
    let assert_refused = |args: &str, reason: &str| {
        let ran = sandbox.brittle(args, "");
        assert!(ran.code == 2 && ran.err.contains(reason), "{args}: {ran:?}");
    };
    for tool in ["", "run --keys -", "solve", "generate --out out"] {
        for (flags, reason) in shared {
            assert_refused(&format!("{tool} {flags}"), reason);
        }
    }
    for args in [
        "level.txt --descent",
        "level.txt --class smith",
        "--random --descent",
        "--random --rank 1",
        "--continue --descent",
        "solve level.txt --descent",
        "solve level.txt --rank 1",
        "solve --descent --daily --seeds 1..2",
    ] {
        assert_refused(args, "cannot be used with");
    }
    assert_refused("solve --daily", "--descent");
    assert_refused("generate --daily --out out", "--descent");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn the_generated_campaign_is_the_descent_and_its_solution_wins() {
    let sandbox = made();
    let end = &PLAYED.end;
    assert_eq!(
        json!([end["outcome"], end["edition"], end["class"], end["rank"]]),
        json!(["won", 2, "smith", 1])
    );
    assert_eq!(sandbox.json("check made", ""), json!([]));
    assert_eq!(&sandbox.run("made", &sandbox.read("made/win.keys")), end);
    assert_eq!(began(&sandbox.read(LOG)), began(&PLAYED.log));
}

#[test]
fn a_descent_resumes_where_it_was_left() {
    let sandbox = made();
    let keys = sandbox.read("made/win.keys");
    // Each stage starts on a line of its own, so a short line ends between two commands.
    let lines: Vec<_> = keys.lines().collect();
    let split = lines.iter().position(|line| line.len() < 70).unwrap() + 1;
    assert_eq!(sandbox.run("made", &lines[..split].concat())["outcome"], "playing");
    std::fs::remove_dir_all(sandbox.path("made")).unwrap();
    assert_eq!(sandbox.run("--continue", &lines[split..].concat()), PLAYED.end);
    assert_eq!(verdict(&audit(&sandbox, &sandbox.read(LOG), "")), json!(["consistent", true]));
}

#[test]
fn solve_has_the_win_on_the_least_budget() {
    let sandbox = made();
    let of_folder = sandbox.json("solve made --steps 1", "")[0].take();
    let rows = sandbox.json("solve --descent --class smith --rank 1 --seeds 2..3 --steps 1", "");
    assert_eq!(rows[1], of_folder);
    for (row, seed) in [(&rows[0], 2), (&rows[1], 3)] {
        let told = json!([row["seed"], row["verdict"], row["class"], row["rank"]]);
        assert_eq!(told, json!([seed, "winnable", "smith", 1]));
    }
    assert_eq!(of_folder["score"], PLAYED.end["score"]);
    assert_eq!(of_folder["usage"]["killed"], audit(&sandbox, &PLAYED.log, "")["kills"]);
    let report = sandbox.brittle("solve made --steps 1", "").out;
    assert!(
        report.starts_with("Descent, Smith, rank 1\n") && report.contains("The route spares"),
        "{report}"
    );
}

#[test]
fn the_daily_descent_has_the_date_for_its_seed() {
    let today = || chrono::Utc::now().format("%Y%m%d").to_string();
    let before = today();
    let start = Sandbox::new().run("--descent --daily", "");
    let after = today();
    assert!(start["seed"] == before || start["seed"] == after, "{start}");
    assert_eq!(json!([start["class"], start["rank"]]), json!(["knight", 0]));
}

#[test]
fn a_descents_log_is_replayed_alone_and_no_part_of_its_first_line_can_be_changed() {
    let log = &PLAYED.log;
    assert!(began(log).contains("Descent (edition 2, seed 3, class smith, rank 1, draft "), "{}", began(log));
    let forgeries = [
        ("class", "class ../world/1-rules", "class smith, rank 1"),
        ("rank", "rank 4294967295", "class smith, rank 1"),
        ("tuning", "tuning 50 50 50 50 50", field(log, "tuning")),
        ("tuning", "tuning 1 2", field(log, "tuning")),
        ("tuning", "tuning 4294967295 1 1 1 1", field(log, "tuning")),
        ("tuning", "tuning many", "draft N, tuning N"),
        ("draft", "draft 99999999999", "draft N, tuning N"),
        ("Descent", "Ascent (edition 2", "-> Descent (edition 2"),
    ];
    // They are one file, so that the Descent is generated once.
    let mut pile = [log, without_content(log), &log.replacen("xp, +", "xp, +1", 1)].concat();
    for (name, forged, _) in forgeries {
        pile += &log.replacen(field(log, name), forged, 1);
    }
    let Value::Array(games) = Sandbox::new().json("audit -", &pile) else { panic!("no list") };
    assert_eq!(games.len(), 3 + forgeries.len());
    for game in &games[..2] {
        assert_eq!(verdict(game), json!(["consistent", true]));
        assert_eq!(
            json!([game["outcome"], game["hp"], game["own_content"]]),
            json!(["won", PLAYED.end["hp"], true])
        );
    }
    assert_eq!(verdict(&games[2]), json!(["inconsistent", true]));
    for (game, (_, forged, expected)) in games[3..].iter().zip(forgeries) {
        // A line that cannot be read may be damaged, or a later release's.
        let verdict = if expected.starts_with("draft N") { "unverified" } else { "inconsistent" };
        assert_eq!(json!([game["verdict"], game["problem_count"]]), json!([verdict, 1]), "{forged}");
        assert!(game["problems"][0]["expected"].as_str().unwrap().contains(expected), "{forged}: {game}");
    }
}

#[test]
fn a_generated_campaign_on_another_seed_is_not_that_seeds_own() {
    let sandbox = made();
    sandbox.run("made --seed 8", "....");
    let log = sandbox.read(LOG);
    let games = sandbox.json("audit -", &[&log, without_content(&log)].concat());
    assert_eq!(json!([games[0]["verdict"], games[0]["own_content"]]), json!(["consistent", false]));
    assert_eq!(verdict(&games[1]), json!(["unverified", false]));
    assert_eq!(verdict(&audit(&sandbox, without_content(&log), "--mod made")), json!(["consistent", true]));
}

#[test]
fn a_mod_without_vaults_is_laid_over_the_same_dungeon() {
    let sandbox = made();
    sandbox.write("harm/hero.toml", HARM);
    let keys = sandbox.read("made/win.keys");
    let end = sandbox.run(&format!("{ORDER} --mod harm"), &keys);
    let log = sandbox.read(LOG);
    let blows = |log: &str| log.lines().filter(|it| it.contains("damage to You")).take(5).collect::<String>();
    assert_ne!(blows(&log), blows(&PLAYED.log));
    assert_eq!(sandbox.run("made --mod harm", &keys), end);
    assert_eq!(began(&sandbox.read(LOG)), began(&log));
    let game = audit(&sandbox, &log, "");
    assert_eq!(json!([game["verdict"], game["own_content"]]), json!(["consistent", false]));
    let pile = [without_content(&log), without_content(&PLAYED.log)].concat();
    assert_eq!(verdict(&audit(&sandbox, &pile, "")), json!(["unverified", false]));
    let games = sandbox.json("audit - --mod harm", &pile);
    assert_eq!(
        [verdict(&games[0]), verdict(&games[1])],
        [json!(["consistent", true]), json!(["consistent", true])]
    );
}

#[test]
fn a_mods_vaults_and_data_take_part_and_are_written_out() {
    let sandbox = Sandbox::of(&[("nests/data/newt.toml", NEWT), ("rich/0.toml", "[hero]\ngold = 777")]);
    // So many that they crowd out the built-in starts.
    for nth in 0..100 {
        sandbox.write(&format!("nests/levels/wet/{nth}.txt"), NEST.replace("Nest", &format!("Nest {nth}")));
    }
    let made = sandbox.brittle("generate --descent --seed 1 --mod rich --mod nests --out made", "");
    assert_eq!((made.code, &*made.err), (0, ""));
    assert!((1..=5).any(|depth| sandbox.read(format!("made/level{depth}.txt")).contains("newt")));
    assert_eq!(sandbox.json("check made nests", ""), json!([]));
    assert_eq!(sandbox.run("made", "")["gold"], 777);
    let log = sandbox.read(LOG);
    let log = without_content(&log);
    assert_eq!(verdict(&audit(&sandbox, log, "--mod rich --mod nests")), json!(["consistent", true]));
    assert_eq!(verdict(&audit(&sandbox, log, "--mod nests")), json!(["unverified", false]));
}

#[test]
fn check_finds_the_faults_of_vaults() {
    let sandbox = Sandbox::of(&[
        ("nests/levels/nest.txt", NEST),
        ("nests/levels/unfinished.txt", NEST.split("[vault]").next().unwrap()),
        ("newt.toml", NEWT),
    ]);
    let places = |args: &str| {
        let place = |it: &Value| {
            let file = it["file"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap();
            format!("{file}:{} {}", it["line"], it["severity"].as_str().unwrap())
        };
        sandbox.json(args, "").as_array().unwrap().iter().map(place).collect::<Vec<_>>()
    };
    assert_eq!(places("check nests"), ["nest.txt:14 error", "unfinished.txt:1 warning"]);
    assert_eq!(places("check nests --mod newt.toml"), ["unfinished.txt:1 warning"]);
    assert_eq!(places("check nests/levels/nest.txt"), ["nest.txt:14 error"]);
    for args in
        ["run --descent --mod nests --keys -", "--descent --mod nests", "--mod nests", "audit - --mod nests"]
    {
        let ran = sandbox.brittle(args, "");
        assert!(ran.code == 2 && ran.err.contains("nest.txt:14"), "{args}: {ran:?}");
    }
}

#[test]
fn vaults_are_no_levels_and_say_where_they_belong() {
    let sandbox = Sandbox::of(&[("nests/levels/nest.txt", NEST)]);
    for (args, code) in [("nests", 2), ("nests/levels/nest.txt", 2), ("--mod nests", 0)] {
        let ran = sandbox.brittle(&format!("run {args} --keys -"), "");
        assert!(ran.code == code && ran.err.contains("with --descent"), "{args}: {ran:?}");
    }
}

#[test]
fn a_mod_of_descents_data_is_checked_against_it_on_request() {
    let sandbox = Sandbox::of(&[("hydra.toml", "[monsters.hydra]\nhp = 9")]);
    assert_eq!(sandbox.brittle("check hydra.toml", "").code, 1);
    assert_eq!(sandbox.json("check hydra.toml --descent", ""), json!([]));
    assert_eq!(verdict(&audit(&sandbox, &PLAYED.log, "--mod hydra.toml")), json!(["consistent", true]));
}

#[test]
fn a_checkouts_vaults_are_checked_and_disturb_nothing() {
    let sandbox = Sandbox::copy_of("levels", "levels");
    let data = project("data").display().to_string();
    let played =
        sandbox.call(&["run", "levels", "--mod", &data, "--seed", "1", "--keys", "-", "--json"], "dd");
    assert_eq!(played.err, "");
    assert_eq!(serde_json::from_str::<Value>(&played.out).unwrap(), sandbox.run("--seed 1", "dd"));
    assert_eq!(sandbox.call(&["check", "levels", &data, "--json"], "").out, "[]\n");
    sandbox.write("levels/vaults/nest.txt", NEST);
    assert_eq!(sandbox.brittle("check levels", "").code, 1);
}

#[test]
fn solve_tells_what_a_campaigns_solution_uses() {
    let data = r#"
        monsters.rat = { name = "Rat", glyph = "r", hp = 5, strength = 1, traits = ["small"] }
        monsters.bat = { name = "Bat", glyph = "b", hp = 5, strength = 1, traits = ["winged"] }
        traits.small = { name = "Small", add = { pierce = 1 } }
        traits.winged = { name = "Winged", add = { pierce = 2 } }
        items.shout = { name = "Shout", kind = "ability", costs = { hp = 1 }, on_use = [{ add = { armour = 1 } }] }
        hero.items = ["shout", "iron_key"]
        [fixtures.idol]
        name = "Idol"
        glyph = "i"
        choices = [{ name = "Might", on_use = [{ add = { strength = 1 } }] }, { gives = ["health_potion"] }]
    "#;
    let sandbox = Sandbox::of(&[
        ("it/campaign.toml", "edition = 2\nsolution = 'win.keys'"),
        ("it/data/it.toml", data),
        ("it/level1.txt", "|bd@rid>|\n[legend]\nd = { fixture = 'iron_door' }"),
        ("it/win.keys", "dd d1 d dd d"),
    ]);
    let row = sandbox.json("solve it --steps 1", "")[0].take();
    let expected = json!({
        "killed": 1, "spared": 1, "doors_opened": 1, "doors_shut": 1,
        "monsters": { "used": ["Rat"], "unused": ["Bat"] },
        "items": { "used": ["Iron Key"], "unused": ["Health Potion"] },
        "traits": { "used": ["Small"], "unused": ["Winged"] },
        "abilities": { "used": [], "unused": ["Shout"] },
        "relics": { "used": [], "unused": [] },
        "fixtures": { "used": ["Idol", "Iron Door"], "unused": [] },
        "choices": [{ "fixture": "Idol", "level": 1, "offered": ["Might", "Health Potion"], "taken": ["Might"] }],
    });
    assert_eq!(json!([row["usage"], row["class"], row["rank"]]), json!([expected, null, null]));
    sandbox.write("it/win.keys", "aaaa <Oops>");
    assert_eq!(sandbox.json("solve it --steps 100000", "")[0]["verdict"], "winnable");
}

#[test]
fn the_example_mod_adds_one_of_each_thing_to_a_descent() {
    let (sandbox, example) =
        (Sandbox::new(), crate::sandbox::project("docs/example-mod").display().to_string());
    let checked = sandbox.call(&["check", &example, "--descent"], "");
    assert!(checked.code == 0 && !(checked.out + &checked.err).contains("warning:"));
    let often =
        "relics.grave_dust.weight = 1000\nthemes.barrows.weight = 1000\nbosses.bell_ringer.weight = 1000";
    sandbox.write("often.toml", often);
    let flags = ["--descent", "--class", "sexton", "--seed", "1", "--mod", &example, "--mod", "often.toml"];
    let made = sandbox.call(&[&["generate", "--out", "it"][..], &flags].concat(), "");
    assert_eq!((made.code, &*made.err), (0, ""));
    let levels: String = (1..=5).map(|number| sandbox.read(format!("it/level{number}.txt"))).collect();
    assert!(levels.contains("The Barrows") && levels.contains("bell_ringer"), "{levels}");
    let row = sandbox.json("solve it --steps 1", "")[0].take();
    assert_eq!([&row["verdict"], &row["class"]], ["winnable", "sexton"]);
    let relics = &row["usage"]["relics"];
    assert_eq!([&relics["used"], &relics["unused"]].map(|names| names.as_array().unwrap().len()), [4, 8]);
    assert!(relics.to_string().contains("Grave Dust"), "{relics}");
}
