//! `brittle run`, the log, and the command line.

use crate::sandbox::sample;
use crate::sandbox::{BINARY, LOG, Sandbox, untimed};
use serde_json::json;

pub const WIN: &str = include_str!("../fixtures/win.keys");
pub const DIE: &str = include_str!("../fixtures/die.keys");

#[test]
fn one_script_wins_the_built_in_campaign_and_another_dies() {
    let sandbox = Sandbox::new();
    let won = sandbox.run("--seed 1", WIN);
    assert_eq!((&won["outcome"], &won["level"]), (&json!("won"), &json!(5)));
    assert_eq!(sandbox.json(&format!("audit {LOG}"), "")[0]["verdict"], "consistent");
    assert_eq!(sandbox.run("--seed 1", &format!("{WIN} n <Enter> dddd")), won);
    assert_eq!(sandbox.run("--seed 1", DIE)["outcome"], "died");
    sandbox.assert_verifies();
}

#[test]
fn the_json_and_the_log_of_a_classic_game_are_exact() {
    let sandbox = Sandbox::with("|@*^$wG>|\n[legend]\nw = { weapon = 'Katana', damage = 50, attacks = 1 }");
    sandbox.write("still/goblin.toml", "[monsters.goblin]\nfollow = 0");
    let state = sandbox.run("level.txt --seed 3 --mod still", "dd r dd");
    let expected = json!({
        "outcome": "playing", "phase": "dungeon", "seed": "3", "level": 1, "turn": 5, "position": [5, 0],
        "hp": 100, "max_hp": 100, "strength": 10, "damage": 50, "xp": 0, "xp_level": 1, "gold": 1, "potions": 0,
        "shop_tokens": 1, "weapons": [{ "name": "Katana", "damage": 50, "attacks": 1 }], "wielded": 0, "bow": null,
        "equipment": [], "items": [], "buffs": [], "kills_left": 0,
        "edition": 1, "class": null, "rank": null, "score": null,
        "monsters": [{ "name": "Goblin", "position": [6, 0], "hp": 100 }],
    });
    assert_eq!(state, expected);
    assert_eq!(sandbox.run("level.txt --mod still", "dd r dd ddd")["outcome"], "won");
    let expected = "Game Session Started @ TIME\n\n\
        TIME\n\t- Picked Up Item -> Gold Coin @ position (2, 0)\n\
        TIME\n\t- Picked Up Item -> Health Potion @ position (3, 0)\n\
        TIME\n\t- Used Item -> Health Potion\n\
        TIME\n\t- Picked Up Item -> Buy Menu @ position (4, 0)\n\
        TIME\n\t- Picked Up Weapon -> Katana(50 damage) @ position (5, 0)\n\
        \nTIME\n\t- Attack Started -> Attacking Goblin (100hp) @ position (6, 0)\n\n\
        \t\t- Dealt 50 damage to Goblin (50hp remaining)\n\
        \t\t- Goblin dealt 10 damage to You (90hp remaining)\n\
        \t\t- Dealt 50 damage to Goblin (0hp remaining)\n\
        \n\t\t- Killed Monster -> Goblin(+10xp, +2 gold coins) w/ Katana(0 attacks remaining) @ position (6, 0)\n\n\
        TIME\n\t- Weapon broken & Removed from inventory -> Katana\n\
        \n\nCongratulations! You have beaten the game!\n\nGame Over @ TIME\n\n";
    assert_eq!(untimed(&sandbox.typed_log()), expected);
}

#[test]
fn no_earlier_log_is_ever_lost() {
    let sandbox = Sandbox::with("|@**>|");
    sandbox.write(LOG, "from the classic game");
    assert!(sandbox.brittle("run level.txt --keys -", "d").err.contains("moved to GameSessionHistory.1.txt"));
    let first = sandbox.read(LOG);
    sandbox.run("level.txt", "dd");
    assert_eq!(sandbox.read("GameSessionHistory.1.txt"), "from the classic game");
    assert!(!sandbox.path("GameSessionHistory.2.txt").exists(), "a copy of a kept run is simply replaced");
    let kept = sandbox.runs()[0].join(LOG);
    let ran = sandbox.brittle(&format!("run level.txt --keys - --log {}", kept.display()), "ddd");
    assert!(ran.err.contains("it belongs to another run"), "{ran:?}");
    assert_eq!(sandbox.read(kept), first);
}

#[test]
fn bad_input_is_named_with_its_place_and_starts_no_run() {
    let sandbox = Sandbox::with("-----\n|@z>|\n-----");
    for args in ["level.txt", "run level.txt --keys -"] {
        let ran = sandbox.brittle(args, "");
        assert_eq!((ran.code, ran.out.as_str()), (2, ""));
        assert!(
            ran.err.starts_with("level.txt:2:3: error: unknown glyph `z`") && ran.err.contains("|   ^"),
            "{}",
            ran.err
        );
    }
    assert!(sandbox.brittle("run --keys -", "<Rihgt>").err.contains("<stdin>:1:1"));
    assert!(sandbox.brittle("run --keys nowhere", "").err.contains("cannot read the key script nowhere"));
    assert!(!sandbox.path("home").exists() && !sandbox.path(LOG).exists());
}

#[test]
fn without_a_terminal_it_says_so_and_points_to_run() {
    let ran = Sandbox::new().brittle("", "");
    assert!(
        ran.code == 2 && ran.err.contains("needs a terminal") && ran.err.contains("brittle run"),
        "{ran:?}"
    );
}

#[test]
fn a_script_ignores_the_players_keys_and_prints_a_100_by_36_screen() {
    let sandbox = Sandbox::with("|@*>|");
    sandbox.write("home/settings.toml", "preset = 'vi'");
    let screen = sandbox.brittle(&format!("run level.txt --keys - --seed {}", u64::MAX), "d").out;
    assert!(screen.contains("Gold 1") && screen.contains("WASD"));
    assert_eq!(
        (screen.lines().count(), screen.lines().map(|line| line.chars().count()).max()),
        (36, Some(100))
    );
}

#[test]
fn a_run_without_a_seed_draws_a_proven_one_and_the_daily_seed_is_the_utc_date() {
    let sandbox = Sandbox::new();
    let today = || json!(chrono::Utc::now().format("%Y%m%d").to_string());
    let seeds: Vec<u64> =
        (0..6).map(|_| sandbox.run("", "")["seed"].as_str().unwrap().parse().unwrap()).collect();
    assert!(seeds.iter().all(|seed| (1..=1000).contains(seed)) && seeds.iter().any(|&seed| seed != seeds[0]));
    let before = today();
    assert!([&before, &today()].contains(&&sandbox.run("--daily", "")["seed"]) || before != today());
}

#[test]
fn a_key_script_or_a_cast_replaces_its_own_kind_but_nobodys_work() {
    let sandbox = Sandbox::with("-----\n|@=>|\n-----\n");
    sandbox.write("mod.toml", "[hero]\nhp = 5");
    sandbox.run("level.txt", "dd");
    for command in ["solve level.txt --keys", "replay --cast"] {
        for name in ["level.txt", "mod.toml", LOG] {
            let before = sandbox.read(name);
            let ran = sandbox.brittle(&format!("{command} {name}"), "");
            assert!(ran.code == 2 && ran.err.contains("would overwrite"), "{ran:?}");
            assert_eq!(sandbox.read(name), before);
        }
        for _ in 0..2 {
            assert_eq!(sandbox.brittle(&format!("{command} out.txt"), "").code, 0);
        }
    }
}

#[test]
fn a_mistyped_command_gets_the_nearest_one() {
    for args in ["sovle", "sovle crypt"] {
        let ran = Sandbox::new().brittle(args, "");
        assert!(ran.code == 2 && ran.err.contains("did you mean `brittle solve`"), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in [&["completions", "zsh"][..], &["man"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = std::process::Command::new(BINARY).args(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn completions_and_the_man_page_know_the_subcommands() {
    for args in ["completions bash", "completions fish", "man"] {
        let out = Sandbox::new().brittle(args, "").out;
        assert!(out.contains("audit") && out.contains("verify"), "{args}");
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_classic_samples_play_unchanged() {
    let samples = sample("classic-levels");
    let sandbox = Sandbox::new();
    let state = sandbox.run(&samples.display().to_string(), "sssa");
    assert_eq!((&state["position"], &state["gold"]), (&json!([4, 8]), &json!(1)));
    let state = sandbox.run(&samples.join("level3.txt").display().to_string(), "");
    assert_eq!((&state["position"], &state["level"]), (&json!([2, 1]), &json!(3)));
}
