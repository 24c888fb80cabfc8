//! `brittle solve` and `brittle generate`, and the solver's key scripts played by `brittle run`.

use crate::sandbox::{Sandbox, sample};
use serde_json::{Value, json};
use std::fs;

/// Budgets count steps here, so that a slow machine gives the same answers.
const STEPS: &str = "--steps 6000000";

fn flowed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Sandbox {
    fn and(self, name: &str, text: &str) -> Self {
        self.write(name, text);
        self
    }

    /// What the command prints: on stdout, or on stderr if it could not do its work.
    fn printed(&self, line: &str, status: i32) -> String {
        let ran = self.brittle(line, "");
        assert_eq!(ran.code, status, "{line}: {ran:?}");
        if status == 2 { ran.err } else { ran.out }
    }

    fn answer(&self, line: &str, status: i32) -> Value {
        serde_json::from_str(&self.printed(&format!("{line} --json"), status)).unwrap()
    }

    /// Returns the report, which must hold every part, wherever its lines break.
    fn assert_says(&self, line: &str, parts: &[&str]) -> String {
        let report = self.printed(&format!("{line} {STEPS}"), 0);
        for part in parts {
            assert!(flowed(&report).contains(part), "{part}: {report}");
        }
        report
    }

    /// Solves a dungeon, plays the keys, and returns the log.
    fn win(&self, dungeon: &str, flags: &str) -> String {
        let claim = self.answer(&format!("solve {dungeon} {flags} {STEPS} --keys win.keys"), 0);
        let end = self.answer(&format!("run {dungeon} --keys win.keys --log win.log"), 0);
        assert_eq!((&end["outcome"], &end["turn"]), (&json!("won"), &claim[0]["turns"]));
        let log = self.read("win.log");
        assert_eq!(json!(log.matches("Attack Started").count()), claim[0]["fights"]);
        log
    }
}

#[test]
fn a_key_script_brews_all_sixteen_potions_and_earns_all_four_bonuses() {
    let log = Sandbox::new().win("--seed 1", "");
    let count = |verb: &str| log.lines().filter(|line| line.starts_with(&format!("\t- {verb}"))).count();
    assert_eq!([count("Discovered Recipe"), count("Earned Bonus"), count("Earned Title")], [16, 4, 1]);
}

#[test]
fn key_scripts_win_without_brewing_too() {
    for seed in [2, 500, 1000] {
        assert!(!Sandbox::new().win(&format!("--seed {seed}"), "--no-brewing").contains("Brewed"));
    }
}

#[test]
fn a_generated_campaign_passes_check_and_is_won_by_its_key_script() {
    let sandbox = Sandbox::new();
    assert!(sandbox.printed("generate --seed 9 --out deep/nine", 0).contains("brittle deep/nine --seed 9"));
    assert_eq!(sandbox.answer("check deep/nine", 0), json!([]));
    assert_eq!(sandbox.win("deep/nine --seed 9", "").matches("Earned Bonus").count(), 4);
}

#[test]
fn generate_overwrites_nothing_and_leaves_no_half_campaign() {
    let sandbox = Sandbox::new().and("mine/level3.txt", "|@>|").and("other/notes.md", "Mine.");
    assert!(sandbox.printed("generate --seed 1 --out mine", 2).contains("level3.txt already exists"));
    assert_eq!(
        (sandbox.read("mine/level3.txt"), fs::read_dir(sandbox.path("mine")).unwrap().count()),
        ("|@>|".into(), 1)
    );
    assert!(sandbox.printed("generate --seed 1 --out other/notes.md", 2).contains("cannot create"));
    assert_eq!(
        sandbox.printed("generate --seed 1 --out other", 0),
        sandbox.printed("generate --seed 1 --out other", 0)
    );
    assert_eq!(sandbox.read("other/notes.md"), "Mine.");
}

#[test]
fn the_report_tells_the_route_and_what_was_left() {
    let level = "|*^@.........G....>.Z^|\n[level]\nname = 'The Hall'";
    let expected = "\
Level 1, The Hall: 19 turns, 1 fight, HP 50 in and 10 out
   1. Gather Health Potion
   2. Drink the Health Potion: HP 50 to 100
   3. Fight the Goblin at (10, 0) with fists: HP 100 to 10
   4. Take the stairs
  Tightest: 10 HP after the Goblin at (10, 0)
  Spared:   Zombie
  Unused:   Health Potion, Speed Potion, 3 gold

Still carried at the end: 2 gold

What no good route needs, going by this win alone:
  Level 1: Zombie at (20, 0), Gold Coin at (1, 0), Health Potion at (21, 0)
";
    let report = Sandbox::new().and("hall.txt", level).printed(&format!("solve hall.txt {STEPS}"), 0);
    assert!(report.starts_with(
        "hall.txt\nSeed 1: winnable in 19 turns and 1 fight, with 10 HP at the lowest.\nScore 10, "
    ));
    assert!(report.contains(expected), "{report}");
    assert!(report.ends_with(
        "avoids fights: wins\nBot that takes the nearest: wins\nBot that plays carefully: wins\n"
    ));
}

#[test]
fn each_act_is_worded_as_what_it_is() {
    let level = "|@(D'_:wX*P>|\n[level]\nedition = 2\n[start]\nhp = 100\ngold = 10\n\
        [legend]\nw = { weapon = 'Pike', damage = 25, attacks = 1 }\n'*' = { fixture = 'shrine' }\nP = { fixture = 'toll' }";
    let toll = "[fixtures.toll]\nname = 'Toll'\ncosts = { item = 'gold', count = 10 }\ngives = ['gold_key']";
    let sandbox = Sandbox::new().and("all.txt", level).and("toll/toll.toml", toll);
    sandbox.assert_says(
        "solve all.txt --mod toll",
        &[
            "Open the Iron Door at (3, 0) with 1 Iron Key",
            "Take the Ruby at (4, 0): damage +2",
            "Pay 25 HP at the Altar at (5, 0): HP 100 to 75; damage +3",
            "Cross the Spikes to (6, 0): HP 75 to 65",
            "Break the Cracked Wall at (8, 0) for 1 attack of the wielded weapon: the Pike breaks",
            "Choose ",
            " at the Shrine at (9, 0): ",
            "Trade 10 gold for Gold Key with the Toll at (10, 0)",
        ],
    );
}

#[test]
fn a_blast_is_set_off_and_its_kills_are_told() {
    let data = "[items.bomb]\nname = 'Bomb'\nkind = 'consumable'\non_use = [{ blast = 500 }]";
    let level = "|@bO>|\n[legend]\nb = { item = 'bomb' }";
    let sandbox = Sandbox::new().and("bomb.txt", level).and("bombs/bomb.toml", data);
    sandbox.assert_says("solve bomb.txt --mod bombs", &["Set off the Bomb: ", "the Ogre at (3, 0) dies"]);
}

/// The key on the top floor opens the door on the lowest, where the key to the way out lies.
fn tower() -> Sandbox {
    Sandbox::of(&[
        ("tower/campaign.toml", "name = 'Tower'\nedition = 2"),
        ("tower/level1.txt", "|)D@.>|"),
        ("tower/level2.txt", "|<...>|"),
        ("tower/level3.txt", "|<.(E>|"),
    ])
}

#[test]
fn floors_that_are_only_crossed_get_no_heading_and_every_bot_goes_back_for_a_key() {
    let told = ["Take the stairs back to level 1", "Level 1, again: ", "Take the stairs on to level 3"];
    let report = tower().assert_says("solve tower", &told);
    assert_eq!((report.matches("\nLevel 2").count(), report.matches("Spared:").count()), (1, 3));
    let bots = ["avoider", "nearest", "careful"].map(|name| json!({ "name": name, "won": true }));
    assert_eq!(tower().answer(&format!("solve tower {STEPS}"), 0)[0]["bots"], json!(bots));
}

#[test]
fn no_bot_fetches_a_cursed_boon() {
    let data = "[items.hex]\nname = 'Hex'\nkind = 'boon'\non_pickup = [{ hurt = 30 }]";
    let level = "|x@.j>|\n[level]\nedition = 2\n[start]\nhp = 35\n[legend]\nx = { item = 'hex' }\nj = { monster = 'blob' }";
    let sandbox = Sandbox::new().and("hex.txt", level).and("hex/hex.toml", data);
    let bots = &sandbox.answer(&format!("solve hex.txt --mod hex {STEPS}"), 0)[0]["bots"];
    assert_eq!([0, 1, 2].map(|bot| bots[bot]["won"] == true), [true; 3]);
}

#[test]
fn no_bot_stays_for_ever_with_what_never_runs_out() {
    let data = "[fixtures.well]\nname = 'Well'\nuses = 0\non_use = [{ gold = 5 }]";
    let level = "|j.@.j>|\n|--w---|\n[level]\nedition = 2\n[legend]\nw = { fixture = 'well' }\nj = { monster = 'blob' }";
    let sandbox = Sandbox::new().and("well.txt", level).and("well/well.toml", data);
    let report = sandbox.printed("solve well.txt --mod well --steps 300000", 0);
    assert!(!report.contains("ran out") && report.contains("carefully: wins"), "{report}");
}

/// One key: the Tonic behind the left door tempts, and the stairs are behind the right one.
const ONE_KEY: &str = "|!D@(.D>|\n[level]\nedition = 2";

#[test]
fn a_door_that_wastes_the_only_key_is_a_proven_trap() {
    let trap = "At step 2: Open the Iron Door at (2, 0) with 1 Iron Key. Then no win is left.";
    let needless = "Level 1: Iron Door at (2, 0), Tonic at (1, 0)";
    Sandbox::new().and("key.txt", ONE_KEY).assert_says("solve key.txt", &[trap, needless]);
}

/// The Tonic is worth the Blob on the left, and the Blob on the right is in the way.
const DETOUR: &str = "|!j.@.j>|\n|----j--|\n[level]\nedition = 2\n[legend]\nj = { monster = 'blob' }";

#[test]
fn best_proves_the_highest_score_and_writes_that_win() {
    let sandbox = Sandbox::new().and("detour.txt", DETOUR);
    let claim = &sandbox.answer(&format!("solve detour.txt --best {STEPS} --keys win.keys"), 0)[0];
    assert_eq!((&claim["score"], &claim["bound"], &claim["optimal"]), (&json!(64), &json!(64), &json!(true)));
    assert_eq!((&claim["slack"], &claim["level_slack"]), (&Value::Null, &Value::Null));
    assert_eq!(sandbox.answer("run detour.txt --keys win.keys", 0)["score"], 64);
    let trap = "Fight the Blob at (5, 1) with fists: HP 50 to 42. That costs 8 points.";
    sandbox.assert_says("solve detour.txt --best", &["Score 64, proven optimal.", trap]);
    sandbox.assert_says("solve detour.txt --best --seeds 1..2", &["2 proven optimal", "Score 64 64 64"]);
}

#[test]
fn slack_is_given_overall_and_for_each_level() {
    // Of 50 HP the spikes take 10 and then 20.
    let sandbox = Sandbox::of(&[
        ("pit/campaign.toml", "name = 'Pit'\nedition = 2"),
        ("pit/level1.txt", "|@:>|"),
        ("pit/level2.txt", "|@::>|"),
    ]);
    let claim = &sandbox.answer(&format!("solve pit --slack {STEPS}"), 0)[0];
    let levels = json!([{ "level": 1, "slack": 199 }, { "level": 2, "slack": 99 }]);
    assert_eq!((&claim["slack"], &claim["level_slack"]), (&json!(66), &levels));
    sandbox.assert_says("solve pit --slack", &["Slack 66%: ", "199% Level 1 99% Level 2"]);
    sandbox.assert_says("solve pit --slack --seeds 1..2", &["Slack in percent 66 66 66 on level 1 199"]);
}

#[test]
fn unknown_shows_the_best_route_and_what_it_lacks() {
    let report = Sandbox::new().printed("solve --steps 6000", 1);
    for part in ["Seed 1: unknown", "a larger --steps", " 1. Gather ", "The best attempt ends here, with "] {
        assert!(flowed(&report).contains(part), "{part}: {report}");
    }
}

#[test]
fn steps_give_the_same_report_every_time() {
    let sandbox = Sandbox::new().and("detour.txt", DETOUR);
    let report = || sandbox.printed("solve detour.txt --best --slack --steps 1000000", 0);
    assert_eq!(report(), report());
}

#[cfg(unix)]
#[test]
fn best_shows_its_progress_on_a_terminal_only() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("exec \"$BRITTLE\" solve --best --time 600")
        .sees("Best score so far: ")
        .send("\x03")
        .exit();
    assert_eq!(sandbox.brittle("solve --best --steps 2000", "").err, "");
}

#[test]
fn every_report_fits_eighty_columns() {
    let sandbox = Sandbox::new();
    for (flags, status) in [(STEPS, 0), ("--steps 2000", 1), ("--seeds 1..2 --steps 2000", 1)] {
        let report = sandbox.printed(&format!("solve {flags}"), status);
        assert!(report.contains("Bot that") && report.lines().all(|line| line.len() <= 80), "{report}");
    }
}

#[test]
fn no_win_is_status_one_and_writes_no_keys() {
    let sandbox = Sandbox::new().and("ogre.txt", "|@O>|");
    for (flags, verdict) in [("ogre.txt", "unwinnable"), ("--steps 100", "unknown")] {
        let row = &sandbox.answer(&format!("solve {flags} --keys win.keys"), 1)[0];
        assert_eq!(
            (&row["seed"], &row["verdict"], &row["optimal"]),
            (&json!(1), &json!(verdict), &json!(false))
        );
        for field in ["turns", "fights", "lowest_hp", "score", "slack", "level_slack", "short_by", "fault"] {
            assert_eq!(row.get(field), Some(&Value::Null), "{field}");
        }
    }
    assert!(!sandbox.path("win.keys").exists());
    assert!(
        sandbox
            .printed("solve --no-fighting", 1)
            .contains("unwinnable: the stairs of level 1 open after 2 kills")
    );
}

#[test]
fn a_mod_counts_and_keys_can_go_to_stdout() {
    let sandbox = Sandbox::new().and("ogre.txt", "|@O>|").and("frail/ogre.toml", "monsters.ogre.hp = 1");
    assert_eq!(sandbox.printed("solve ogre.txt --mod frail --keys -", 0).trim(), "ddd");
}

#[test]
fn a_range_includes_its_last_seed_and_fails_if_any_does() {
    // The Goblin costs less than the hero's 50 HP only with a weapon of 20 damage.
    let sandbox = Sandbox::new().and("luck.txt", "|@?G>|");
    let rows = sandbox.answer("solve luck.txt --seeds 1..300", 1);
    let rows = rows.as_array().unwrap();
    assert!(rows.iter().map(|row| row["seed"].as_u64().unwrap()).eq(1..=300));
    let won = rows.iter().filter(|row| row["verdict"] == "winnable").count();
    let summary = sandbox.printed("solve luck.txt --seeds 1..300", 1);
    assert!(won > 0 && summary.contains(&format!("{won} winnable, {} unwinnable, 0 unknown", 300 - won)));
    assert_eq!(summary.matches(&format!("{:.1}%", won as f64 / 3.0)).count(), 3, "{summary}");

    let last = u64::MAX;
    let sandbox = sandbox.and("walk.txt", "|@>|");
    assert_eq!(sandbox.answer(&format!("solve walk.txt --seeds {last}..{last}"), 0)[0]["seed"], last);
}

#[test]
fn bad_usage_says_what_to_write() {
    let sandbox = Sandbox::new().and("walk.txt", "|@>|");
    for (flags, cure) in [
        ("--seeds 9..1", "write 1..9"),
        ("--seeds 5", "such as 1..1000"),
        ("--seeds 1..2 --seed 3", "cannot be used with"),
        ("--seeds 1..2 --keys k", "cannot be used with"),
        ("--time nan", "seconds above 0"),
        ("nowhere.txt", "cannot be read"),
        ("walk.txt --keys no/such/folder", "cannot write"),
    ] {
        assert!(sandbox.printed(&format!("solve {flags}"), 2).contains(cure), "{flags}");
    }
}

/// Their first Skeleton bars the only way, so the solver has to outrun it.
#[test]
#[ignore = "needs ../shared/samples"]
fn the_classic_samples_are_solved() {
    let samples = sample("classic-levels");
    Sandbox::copy_of(samples, "classic").win("classic --seed 1", "");
}
