//! Rules, boulders and portals in the log, the audit, a resumed run and the solver's report.

use crate::sandbox::{LOG, Sandbox};
use serde_json::json;

const LEVEL: &str = r#"
|l@gop|-----|
|---..h.q|u>|
[legend]
l = { fixture = "lever" }
g = { fixture = "gate" }
h = { fixture = "gate" }
o = { fixture = "boulder" }
p = { terrain = "plate" }
q = { portal = "u" }
[[when]]
use = "l"
do = [{ toggle = "g" }, { set = "pulled" }, { say = "Clank.\n\t- Used Item -> Health Potion" }]
[[when]]
held = "p"
flag = "pulled"
do = [{ toggle = "h" }]
"#;
const WIN: &str = "a dd s dddd d";

fn lodge() -> Sandbox {
    Sandbox::of(&[("c/campaign.toml", "edition = 2\nundo = true"), ("c/level1.txt", LEVEL)])
}

#[test]
fn the_log_tells_every_part_and_the_audit_replays_it() {
    let sandbox = lodge();
    assert_eq!(sandbox.run("c", WIN)["outcome"], "won");
    let log = sandbox.read(LOG);
    for line in [
        "Rule Ran -> number 1",
        "Changed Cell -> Gate to Floor @ position (3, 0)",
        "Set Flag -> \"pulled\"",
        ": \"Clank.\"",
        "Pushed Boulder -> Boulder @ position (5, 0)",
        "Teleported -> You @ position (10, 1)",
    ] {
        assert!(log.contains(line), "{line}\n{log}");
    }
    assert!(!log.contains("\n\t- Used Item"), "what is said is no line of the log:\n{log}");
    sandbox.assert_verifies();
    assert_eq!(sandbox.json(&format!("audit {LOG} --mod c"), "")[0]["verdict"], "consistent");
    sandbox.write(LOG, log.replace("Floor @ position (6, 1)", "Floor @ position (7, 1)"));
    assert_eq!(sandbox.brittle(&format!("audit {LOG} --mod c"), "").code, 1);
}

#[test]
fn undo_takes_back_gates_flags_and_boulders_in_a_resumed_run() {
    let sandbox = lodge();
    sandbox.run("c", "a dd");
    assert_eq!(sandbox.run("--continue", "0 dd")["turn"], 0);
    assert_eq!(sandbox.run("--continue", WIN)["outcome"], "won");
    sandbox.assert_verifies();
}

#[test]
fn the_solver_proves_it_and_calls_no_part_of_it_needless() {
    let sandbox = lodge();
    let solved = &sandbox.json("solve c --best", "")[0];
    assert_eq!((&solved["score"], &solved["optimal"]), (&json!(50), &json!(true)));
    let report = sandbox.brittle("solve c", "").out;
    assert!(report.contains("Push the Boulder to (5, 0): no more Gate at (6, 1)"), "{report}");
    assert!(report.contains("going by this win alone: nothing"), "{report}");

    sandbox.write("c/level1.txt", LEVEL.replace("flag = ", "unless = "));
    assert_eq!(sandbox.json("solve c", "")[0]["verdict"], "unwinnable");
}
