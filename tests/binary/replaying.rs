//! The second edition's log: it holds every command, and `audit` plays them again.

use crate::sandbox::{LOG, Sandbox, untimed};
use serde_json::{Value, json};

const CLASSIC_WIN: &str = include_str!("../fixtures/logs/win.txt");
const MANIFEST: &str = "name = \"Keep\"\nedition = 2\n";
const DATA: &str = r#"
[monsters.rat]
name = "Rat"
glyph = "r"
hp = 15
strength = 4
xp = 1
gold = 7
follow = 0

[fixtures.toll]
name = "Toll"
glyph = "t"
costs = { item = "gold", count = 5 }
gives = ["iron_key"]

[terrain.nails]
name = "Nails"
glyph = "n"
on_enter = [{ hurt = 6 }]
"#;
/// Down the stairs, back up, down again, and on to the end.
const WIN: &str = "ddd ddd d dd  d a ad  ddd dd";

fn keep() -> Sandbox {
    Sandbox::of(&[
        ("keep/campaign.toml", MANIFEST),
        ("keep/data/keep.toml", DATA),
        ("keep/level1.txt", "|@..rt..>|"),
        ("keep/level2.txt", "|<.nD>|"),
    ])
}

fn won() -> (Sandbox, Value) {
    let sandbox = keep();
    let state = sandbox.run("keep --seed 7", WIN);
    assert_eq!(state["outcome"], "won", "{}", sandbox.read(LOG));
    (sandbox, state)
}

fn audit(sandbox: &Sandbox, log: &str, mods: &str) -> Value {
    sandbox.json(&format!("audit - {mods}"), log)[0].take()
}

fn verdict(game: &Value) -> Value {
    json!([game["verdict"], game["outcome"], game["replayed"]])
}

/// Audits many logs in one go.
fn audit_each(sandbox: &Sandbox, logs: &[String]) -> Vec<Value> {
    for (at, log) in logs.iter().enumerate() {
        sandbox.write(&format!("pile/{at}.txt"), log);
    }
    let Value::Array(games) = sandbox.json("audit pile --mod keep", "") else { panic!("no list") };
    assert_eq!(games.len(), logs.len());
    games
}

/// Without times, rules, blank lines and indents.
fn told(log: &str) -> Vec<String> {
    let lines = untimed(log)
        .lines()
        .map(|line| line.trim_start_matches(['\t', '-', ' ', '=']).into())
        .collect::<Vec<String>>();
    lines.into_iter().filter(|line| !line.is_empty() && line != "TIME").collect()
}

#[test]
fn the_log_names_its_content_and_holds_every_command() {
    // The second half of the digest is that of the built-in data, which may change.
    let built_in = engine::content::puzzles::all()[0].content().digest.built_in.unwrap();
    let expected = [
        "Game Session Started @ TIME",
        &format!(
            "Began Campaign -> Keep (edition 2, seed 7, class none, rank none, content 5f1efbef{built_in:08x})"
        ),
        "Marked Run -> scripted",
        "Played -> right x3",
        "Attack Started -> Attacking Rat (15hp) @ position (4, 0)",
        "Dealt 10 damage to Rat (5hp remaining)",
        "Rat dealt 4 damage to You (46hp remaining)",
        "Dealt 10 damage to Rat (0hp remaining)",
        "Killed Monster -> Rat(+1xp, +7 gold coins) w/ fists (strength: 10) @ position (4, 0)",
        "Played -> right x2",
        "Used Fixture -> Toll @ position (5, 0)",
        "Paid Item -> 5x Gold Coin",
        "Received Item -> Iron Key",
        "Played -> right x4",
        "Moved to Level 2",
        "Played -> right, left",
        "Moved to Level 1",
        "Played -> left, right",
        "Moved to Level 2",
        "Played -> right x2",
        "Lost Health -> Nails did 6 damage to You (40hp remaining)",
        "Played -> right",
        "Used Fixture -> Iron Door @ position (4, 0)",
        "Paid Item -> Iron Key",
        "Played -> right x2",
        "Congratulations! You have beaten the game!",
        "Game Over @ TIME",
    ];
    assert_eq!(told(&won().0.read(LOG)), expected);
}

#[test]
fn a_replayed_game_is_consistent_and_has_the_games_figures() {
    let (sandbox, state) = won();
    let game = audit(&sandbox, &sandbox.typed_log(), "--mod keep");
    assert_eq!(verdict(&game), json!(["consistent", "won", true]), "{game}");
    for figure in ["level", "hp", "gold", "xp_level"] {
        assert_eq!(game[figure], state[figure], "{figure}");
    }
    let rows: Vec<_> = game["levels"].as_array().unwrap().iter().collect();
    let figures =
        |row: &&Value| json!([row["level"], row["damage_taken"], row["gold_gained"], row["gold_spent"]]);
    assert_eq!(Value::from_iter(rows.iter().map(figures)), json!([[1, 4, 7, 5], [2, 6, 0, 0]]));
    let counts = &game["event_counts"];
    assert_eq!(json!([counts["new level"], counts["kill"], counts["death"]]), json!([3, 1, 0]));
    assert!(game["ended"].as_str() >= game["started"].as_str());
    let is_haste = |it: &Value| it["message"].as_str().unwrap().ends_with("faster than anyone plays");
    assert!(game["warnings"].as_array().unwrap().iter().all(is_haste), "{game}");
    let table = sandbox.brittle(&format!("audit {LOG} --mod keep --csv"), "").out;
    let lines: Vec<_> = table.lines().collect();
    assert!(lines[0].ends_with(",first_problem,ended,replayed") && lines[1].ends_with(",true"), "{table}");
}

#[test]
fn a_changed_figure_is_named_with_its_line() {
    let sandbox = won().0;
    let log = sandbox.read(LOG);
    let game = audit(&sandbox, &log.replace("Nails did 6", "Nails did 1"), "--mod keep");
    assert_eq!(verdict(&game), json!(["inconsistent", "won", true]));
    let problem = &game["problems"][0];
    assert_eq!(problem["line"], log.lines().position(|line| line.contains("Nails did")).unwrap() + 1);
    assert_eq!(problem["expected"], "Lost Health -> Nails did 6 damage to You (40hp remaining)");
    assert_eq!(problem["found"], "Lost Health -> Nails did 1 damage to You (40hp remaining)");
}

#[test]
fn no_line_can_be_changed_added_or_dropped() {
    let sandbox = won().0;
    let log = sandbox.read(LOG);
    let lines: Vec<_> = log.lines().filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect();
    let mut forged = Vec::new();
    let mut garbled = vec![log.replacen("right x3", "fly", 1), log.replace("rank none", "rank 9")];
    // Without its first line it is no game, and without its last it is merely cut.
    for at in 1..lines.len() - 1 {
        let with = |text: &str| [&lines[..at].concat(), text, &lines[at + 1..].concat()].concat();
        forged.extend([with(""), with(&lines[at].repeat(2))]);
        garbled.push(with(&lines[at].replace('\n', "!\n")));
    }
    let commands = ["right x2", "right x4", "left x3", "right x999999999999", "right x0", "right, right x2"];
    forged.extend(commands.map(|words| log.replacen("right x3", words, 1)));
    forged.extend([log.replace("Keep (", "Other ("), log.clone() + "Played -> up\n"]);
    for (game, log) in audit_each(&sandbox, &forged).iter().zip(&forged) {
        assert_eq!(game["verdict"], "inconsistent", "{game}\n{log}");
    }
    // These may be damage too.
    for (game, log) in audit_each(&won().0, &garbled).iter().zip(&garbled) {
        assert_ne!(game["verdict"], "consistent", "{game}\n{log}");
    }
}

#[test]
fn a_log_that_is_cut_anywhere_is_unfinished() {
    let sandbox = won().0;
    let log = sandbox.read(LOG);
    let cuts: Vec<String> = (50..log.find("Game Over").unwrap() + 30).map(|end| log[..end].into()).collect();
    for (game, log) in audit_each(&sandbox, &cuts).iter().zip(&cuts) {
        assert_eq!(
            json!([game["verdict"], game["outcome"]]),
            json!(["consistent", "unfinished"]),
            "{game}\n{log}"
        );
    }
}

#[test]
fn a_log_that_came_by_mail_is_still_replayed() {
    let sandbox = won().0;
    let quoted: String =
        sandbox.read(LOG).lines().map(|line| format!("> {}\r\n", line.replace('\t', "    "))).collect();
    let game = audit(&sandbox, &format!("Here it is:\r\n{quoted}Regards\r\n"), "--mod keep");
    assert_eq!(verdict(&game), json!(["consistent", "won", true]));
}

#[test]
fn without_its_content_a_game_is_unverified_and_still_summed_up() {
    let sandbox = won().0;
    sandbox.write("keep/level2.txt", "|<..D>|");
    for mods in ["", "--mod keep"] {
        let game = audit(&sandbox, &sandbox.read(LOG), mods);
        assert_eq!(verdict(&game), json!(["unverified", "won", false]));
        assert_eq!(json!([game["problem_count"], game["kills"], game["hp"]]), json!([1, 1, 40]));
        assert!(game["problems"][0]["message"].as_str().unwrap().contains("--mod"));
    }
}

#[test]
fn one_pile_may_hold_both_editions_with_and_without_a_mod() {
    let sandbox = won().0;
    sandbox.write("pile/1.txt", sandbox.read(LOG));
    sandbox.write("hard/rat.toml", "[monsters.rat]\nadd = { blows = 1 }\n");
    sandbox.run("keep --mod hard", WIN);
    sandbox.write("pile/2.txt", sandbox.read(LOG));
    sandbox.write("lone.txt", "|@(D>|\n\n[level]\nedition = 2\n");
    sandbox.run("lone.txt", "dddd");
    sandbox.write("pile/3.txt", sandbox.read(LOG));
    sandbox.write("pile/4.txt", CLASSIC_WIN);
    std::fs::rename(sandbox.path("lone.txt"), sandbox.path("renamed.txt")).unwrap();
    let games = sandbox.json("audit pile --mod hard --mod keep --mod renamed.txt", "");
    let replayed = [true, true, true, false].map(|replayed| json!(["consistent", "won", replayed]));
    assert_eq!(Vec::from_iter(games.as_array().unwrap().iter().map(verdict)), replayed);
    assert_eq!([&games[0]["hp"], &games[1]["hp"]], [40, 36]);
}

#[test]
fn a_run_that_was_resumed_verifies_and_is_replayed() {
    let sandbox = keep();
    sandbox.run("keep --seed 7", &WIN[..2]);
    assert_eq!(told(&sandbox.typed_log())[2..], ["Played -> right x2", "Suspended Run -> turn 2"]);
    assert_eq!(
        verdict(&audit(&sandbox, &sandbox.read(LOG), "--mod keep")),
        json!(["consistent", "unfinished", true])
    );
    assert_eq!(sandbox.run("--continue", &WIN[2..])["outcome"], "won");
    assert!(sandbox.read(sandbox.runs()[0].join("run.brittle")).starts_with("brittle-run 3\n"));
    sandbox.assert_verifies();
    assert_eq!(
        verdict(&audit(&sandbox, &sandbox.read(LOG), "--mod keep")),
        json!(["consistent", "won", true])
    );
}

#[test]
fn commands_that_a_crash_kept_from_the_log_are_written_on_resuming() {
    let sandbox = keep();
    sandbox.run("keep --seed 7", &WIN[..2]);
    let run = &sandbox.runs()[0];
    let journal = sandbox.read(run.join("run.brittle"));
    std::fs::write(run.join("run.brittle"), &journal[..=journal.trim_end().rfind('\n').unwrap()]).unwrap();
    for file in [run.join("summary.json"), run.join(LOG), sandbox.path(LOG)] {
        std::fs::remove_file(file).unwrap();
    }
    sandbox.run("--continue", &WIN[2..]);
    assert_eq!(told(&sandbox.typed_log())[2..4], ["Played -> right x2", "Resumed Run -> turn 2"]);
    assert_eq!(
        verdict(&audit(&sandbox, &sandbox.read(LOG), "--mod keep")),
        json!(["consistent", "won", true])
    );
}

#[test]
fn a_long_walk_takes_several_lines() {
    let sandbox = keep();
    sandbox.run("keep", &"da".repeat(70));
    let log = sandbox.read(LOG);
    let phrases = log.lines().filter(|line| line.contains("Played")).map(|line| line.split(", ").count());
    assert_eq!(Vec::from_iter(phrases), [60, 60, 20]);
    assert_eq!(verdict(&audit(&sandbox, &log, "--mod keep")), json!(["consistent", "unfinished", true]));
}

#[test]
fn a_log_of_too_many_commands_is_given_up_on() {
    let sandbox = keep();
    sandbox.run("keep", "");
    let waiting = "Wed Nov 30 19:57:59 2022\n\t- Played -> wait x1000\n".repeat(1001);
    let game = audit(&sandbox, &(sandbox.read(LOG) + &waiting), "--mod keep");
    assert_eq!(game["verdict"], "unverified");
    assert_eq!(game["problems"][0]["expected"], "at most 1000000 commands in a game");
}

#[test]
fn threats_and_fixtures_have_their_lines_and_are_replayed() {
    let map = "|@'pgXNbCFxJ..L:C>|";
    let tables = r#"
[level]
edition = 2
[legend]
p = { item = "rapier" }
g = { item = "greataxe" }
b = { item = "spear" }
x = { monster = "blob" }
[start]
hp = 900
max_hp = 900
gold = 20
"#;
    let sandbox = Sandbox::with(&format!("{map}\n{tables}"));
    let state = sandbox.run("level.txt --seed 1", &format!("dddddd2{}", "d".repeat(40)));
    let log = sandbox.read(LOG);
    let lines = told(&log);
    for line in [
        "Changed Stat -> Ruby: damage +2",
        "Wore Weapon -> Rapier(17 damage, 2 attacks) w/ Cracked Wall",
        "Played -> right, choose right 1",
        "Used Fixture -> Anvil (choice 2) @ position (6, 0)",
        "Merged Weapon -> Rapier(25 damage, 4 attacks) w/ Greataxe(25 damage, 2 attacks)",
        "Parried Blow -> You",
        "Hit Monster -> Firebug did 20 damage to Blob (0hp remaining) @ position (10, 0)",
        "Killed Monster -> Blob(+5xp, +1 gold coins) w/ Firebug @ position (10, 0)",
        "Terrain Appeared -> Embers @ position (9, 0)",
        "Monster Appeared -> Blob @ position (12, 0)",
        "Phase Began -> Lich at 60hp",
        "Lost Gold -> Cutpurse(-3 gold coins)",
    ] {
        assert!(lines.contains(&line.into()), "{line} in {lines:#?}");
    }
    let game = audit(&sandbox, &log, "--mod level.txt");
    assert_eq!(verdict(&game), json!(["consistent", "won", true]));
    assert_eq!([&game["hp"], &game["gold"]], [&state["hp"], &state["gold"]]);
}

#[test]
fn a_death_by_terrain_names_it() {
    let sandbox = Sandbox::with("|@:>|\n\n[level]\nedition = 2\n[start]\nhp = 5\n");
    assert_eq!(sandbox.run("level.txt", "dy")["outcome"], "died");
    let game = audit(&sandbox, &sandbox.read(LOG), "--mod level.txt");
    assert_eq!(verdict(&game), json!(["consistent", "died", true]));
    assert_eq!(json!([game["killed_by"], game["hp"]]), json!(["Spikes", 0]));
    assert_eq!(sandbox.json("scores", "")[0]["killed_by"], "Spikes");
}
