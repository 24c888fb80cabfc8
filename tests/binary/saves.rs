//! Continuing, scores and replays.

use crate::sandbox::{LOG, Sandbox};
use serde_json::{Value, json};

#[test]
fn a_run_goes_on_in_the_same_log_after_its_level_and_mod_are_gone() {
    let sandbox = Sandbox::with("|@*T*>|");
    sandbox.write("mod/a.toml", "[items.gem]\nname = 'Gem'\nkind = 'currency'\nglyph = 'T'");
    let before = sandbox.run("level.txt --mod mod --log mine.txt", "d");
    std::fs::remove_file(sandbox.path("level.txt")).unwrap();
    std::fs::remove_dir_all(sandbox.path("mod")).unwrap();
    assert_eq!(sandbox.run("--continue", ""), before);
    assert_eq!(sandbox.run("--continue", "ddd")["outcome"], "won");
    let log = sandbox.read("mine.txt");
    assert!(
        log.contains("Resumed Run")
            && log.contains("Gem @")
            && log.matches("Game Session Started").count() == 1
    );
    assert_eq!(sandbox.read(sandbox.runs()[0].join(LOG)), log);
    assert_eq!(sandbox.brittle("run --continue --keys -", "").code, 2);
}

#[test]
fn a_run_from_elsewhere_goes_on_in_a_copy_and_its_old_file_takes_nothing_back() {
    let elsewhere = Sandbox::with("|@***>|");
    elsewhere.run("level.txt", "d");
    let journal = elsewhere.read(elsewhere.runs()[0].join("run.brittle"));
    let here = Sandbox::of(&[("sent.brittle", &journal)]);
    assert_eq!(here.run("--continue sent.brittle", "d")["turn"], 2);
    assert_eq!(here.run("--continue sent.brittle", "dd")["outcome"], "won");
    here.assert_verifies();
    assert_eq!(here.brittle("run --continue sent.brittle --keys -", "").code, 2);
    assert_eq!((here.runs().len(), here.read("sent.brittle")), (1, journal));
}

#[test]
fn verifying_names_the_first_line_that_is_not_the_plays() {
    let sandbox = Sandbox::with("|@**>|");
    sandbox.run("level.txt", "ddd");
    let path = sandbox.runs()[0].join(LOG);
    let log = sandbox.read(LOG);
    std::fs::write(&path, log.replace('\n', "\r\n")).unwrap();
    sandbox.assert_verifies();
    for (changed, line) in
        [(log.replace("(3, 0)", "(9, 0)"), 8), (format!("{log}more\n"), 15), (log[..49].into(), 3)]
    {
        std::fs::write(&path, changed).unwrap();
        let ran = sandbox.brittle(&format!("replay {} --verify", sandbox.runs()[0].display()), "");
        assert!(ran.code == 1 && ran.out.contains(&format!("{LOG}:{line}: ")), "{ran:?}");
    }
}

#[test]
fn a_run_file_alone_gives_a_cast_that_plays_to_the_end() {
    let player = Sandbox::with("|@wG>|\n[legend]\nw = { weapon = 'Pike', damage = 50 }");
    let friend = Sandbox::new();
    player.run("level.txt", "dddd");
    friend.write("sent.brittle", player.read(player.runs()[0].join("run.brittle")).replace('\n', "\r\n"));
    assert_eq!(friend.brittle("replay sent.brittle --cast out.cast", "").code, 0);
    let lines: Vec<Value> =
        friend.read("out.cast").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&lines[0]["version"], &lines[0]["width"], &lines[0]["height"]], [2, 100, 36]);
    assert!(lines[1..].is_sorted_by_key(|frame| frame[0].as_f64().unwrap()));
    let mut terminal = vt100::Parser::new(36.try_into().unwrap(), 100.try_into().unwrap(), 0);
    let mut seen = String::new();
    for frame in &lines[1..] {
        terminal.process(frame[2].as_str().unwrap().as_bytes());
        seen += &terminal.screen().contents();
    }
    assert!(seen.contains("You deal 50 damage") && terminal.screen().contents().contains("Victory"));
    assert_eq!(friend.brittle("replay sent.brittle --cast sent.brittle", "").code, 2);
}

#[test]
fn scripted_runs_are_listed_but_not_ranked() {
    let sandbox = Sandbox::with("|@*>|");
    assert_eq!(sandbox.json("scores", ""), json!([]));
    sandbox.run("level.txt", "dd");
    let run = &sandbox.json("scores", "")[0];
    assert_eq!(
        [&run["outcome"], &run["gold"], &run["mark"], &run["rank"]],
        [&json!("won"), &json!(1), &json!("scripted"), &json!(null)]
    );
    assert!(sandbox.brittle("scores", "").out.contains("[scripted] won"));
}

#[test]
fn a_run_tells_nothing_of_where_its_files_lay() {
    let sandbox = Sandbox::of(&[("secret/level3.txt", "|@*>|"), ("secret/mod/a.toml", "[hero]\ngold = 5")]);
    let [level, mods] =
        ["secret/level3.txt", "secret/mod"].map(|path| sandbox.path(path).display().to_string());
    sandbox.call(&["run", &level, "--mod", &mods, "--keys", "-"], "d");
    assert!(!sandbox.read(sandbox.runs()[0].join("run.brittle")).contains("secret"));
    let resumed = sandbox.run("--continue", "");
    assert_eq!([&resumed["level"], &resumed["gold"]], [3, 6]);
}

#[test]
fn a_cast_does_not_replace_an_empty_log() {
    let sandbox = Sandbox::with("|@*>|");
    sandbox.run("level.txt", "d");
    sandbox.write(LOG, "");
    assert_eq!(
        (sandbox.brittle(&format!("replay --cast {LOG}"), "").code, sandbox.read(LOG)),
        (2, String::new())
    );
}

#[test]
fn the_game_and_the_audit_agree_on_a_full_purse() {
    let rich = "[monsters.goblin]\nhp = 1\ngold = 100000\n[items.glass_ring]\non_equip = [{ multiply = { gold = 100 } }]";
    let level = "|@rr.........GGGGGG>|\n[legend]\nr = 'glass_ring'";
    let sandbox = Sandbox::of(&[("level.txt", level), ("mod/rich.toml", rich)]);
    assert_eq!(sandbox.run("level.txt --mod mod", &"d".repeat(40))["gold"], u32::MAX);
    let audit = &sandbox.json(&format!("audit {LOG} --mod mod"), "")[0];
    assert_eq!((&audit["verdict"], &audit["gold"]), (&json!("consistent"), &json!(u32::MAX)));
}

#[cfg(unix)]
#[test]
fn a_hand_made_descent_keeps_its_score_and_medal_but_has_no_rank() {
    let sandbox = Sandbox::copy_of(crate::sandbox::project("tests/fixtures/descent"), "small");
    let mut terminal = sandbox.play("small --seed 1");
    terminal.sees("What lies ahead").send(">").sees("One bonus only").send("\r").sees("Cauldron").send("\r");
    terminal.sees("Boss here").send("d").sees("Right, h Hydra").pause(800).send("d").sees("Stairs open");
    terminal
        .send(">")
        .sees("the solver's best")
        .send("q")
        .sees(concat!("Brittle ", env!("CARGO_PKG_VERSION"), " seed 1, Knight rank 0, modified: 106 of"))
        .exit();
    let run = &sandbox.json("scores", "")[0];
    let expected = json!({ "class": "knight", "descent_rank": 0, "rank": null, "score": 106, "streak": null, "mark": "modified" });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&run[field], value, "{field}");
    }
    assert!(run["solvers_best"].as_u64() > Some(106));
    let text = sandbox.brittle("scores", "").out;
    let medal = run["medal"].as_str().unwrap();
    assert!(text.contains(&format!("[modified] Knight 0: won 106, {medal}")), "{text}");
}
