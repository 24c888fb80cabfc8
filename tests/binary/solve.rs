//! `brittle solve` and `brittle generate`, and the solver's key scripts played by `brittle run`.

use crate::samples::sample;
use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::fs;

/// Budgets count steps here, so that a slow machine gives the same answers.
const STEPS: &str = "--steps 6000000";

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
hall.txt
Seed 1: winnable in 21 turns and 1 fight, with 10 HP at the lowest.

Level 1, The Hall: 21 turns, 1 fight, HP 50 in and 10 out
   1. Gather Health Potion, 1 gold
   2. Drink the Health Potion: HP 50 to 100
   3. Fight the Goblin at (10, 0) with fists: HP 100 to 10
   4. Take the stairs
  Tightest: 10 HP after the Goblin at (10, 0)
  Spared:   1 Zombie
  Unused:   Health Potion, Speed Potion, 2 gold

Still carried at the end: 3 gold

Bot that avoids fights: wins
Bot that takes the nearest: wins
";
    assert_eq!(
        Sandbox::new().and("hall.txt", level).printed(&format!("solve hall.txt {STEPS}"), 0),
        expected
    );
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
    let row = |verdict| json!([{ "seed": 1, "verdict": verdict, "turns": null, "fights": null, "lowest_hp": null }]);
    assert_eq!(sandbox.answer("solve ogre.txt --keys win.keys", 1), row("unwinnable"));
    assert_eq!(sandbox.answer("solve --steps 100 --keys win.keys", 1), row("unknown"));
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
    assert_eq!(summary.matches(&format!("{:.1}%", won as f64 / 3.0)).count(), 2, "{summary}");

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
fn the_classic_samples_are_solved() {
    let Some(samples) = sample("classic-levels") else { return };
    Sandbox::copy_of(samples, "classic").win("classic --seed 1", "");
}
