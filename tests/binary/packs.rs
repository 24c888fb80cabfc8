//! Packs, and the library.

use crate::sandbox::Sandbox;
use crate::zips::zipped;

const MANIFEST: &str =
    "edition = 2\nseed = 1\nundo = true\nsolution = 'win.keys'\nmedals = { gold = 50, silver = 40 }";

/// Two campaigns. The second is won by `dd`, and the first by `d`.
fn files() -> Vec<(String, String)> {
    let mut files = vec![("riddles/pack.toml".into(), "name = 'Riddles'\nauthor = 'A. Mason'".into())];
    for (folder, name, level, keys) in [("2-b", "Short", "|@>|", "d"), ("10-a", "Long", "|@.>|", "dd")] {
        files.push((format!("riddles/{folder}/campaign.toml"), format!("name = '{name}'\n{MANIFEST}")));
        files.push((format!("riddles/{folder}/level1.txt"), level.into()));
        files.push((format!("riddles/{folder}/win.keys"), keys.into()));
    }
    files
}

/// As the folder `riddles`, and as `riddles.zip`.
fn riddles() -> Sandbox {
    let files = files();
    let files: Vec<(&str, &str)> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let sandbox = Sandbox::of(&files);
    sandbox.write("riddles.zip", zipped(&files));
    sandbox
}

fn solved(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let rows = sandbox.json(&format!("solve {path}"), "");
    rows.as_array().unwrap().iter().map(|row| row["campaign"].as_str().unwrap().into()).collect()
}

#[test]
fn check_and_solve_take_each_campaign_in_turn() {
    let sandbox = riddles();
    assert_eq!(solved(&sandbox, "riddles.zip"), ["Short", "Long"]);
    assert_eq!(sandbox.brittle("check riddles riddles.zip", "").code, 0);
    sandbox.write("riddles/pack.toml", "campaigns = ['10-a', '2-b']");
    assert_eq!(solved(&sandbox, "riddles"), ["Long", "Short"]);

    sandbox.write("riddles/10-a/level1.txt", "|@|>|");
    let checked = sandbox.brittle("check riddles", "");
    assert!(checked.code == 1 && checked.out.contains("level1.txt:1:"), "{checked:?}");
    sandbox.write("riddles/pack.toml", "campaigns = ['2-b', '../elsewhere', '10-b']");
    let said = sandbox.brittle("check riddles", "").out;
    assert!(said.contains("leads outside") && said.contains("no folder `10-b`"), "{said}");
}

#[test]
fn a_pack_that_cannot_be_played_is_not_added_and_a_wrong_name_removes_nothing() {
    let sandbox = riddles();
    assert!(sandbox.brittle("add riddles.zip", "").out.starts_with("Added Riddles: 2 dungeons."));
    sandbox.write("riddles/2-b/level1.txt", "|@§>|");
    assert_eq!(sandbox.brittle("add riddles", "").code, 2);
    let refused = sandbox.brittle("remove Puzzles", "");
    assert!(refused.code == 2 && refused.err.contains("`Riddles, by A. Mason`"), "{refused:?}");
    assert!(sandbox.brittle("remove riddles", "").out.starts_with("Removed Riddles."));
    assert!(sandbox.brittle("remove riddles", "").err.contains("it is empty"));
}

#[cfg(unix)]
#[test]
fn a_pack_stands_in_the_title_menu_and_a_new_version_keeps_its_medals() {
    let sandbox = riddles();
    sandbox.brittle("add riddles.zip", "");
    std::fs::remove_file(sandbox.path("riddles.zip")).unwrap();
    let mut terminal = sandbox.shell("exec \"$BRITTLE\"");
    terminal
        .sees("Riddles")
        .send("1")
        .sees("Short")
        .sees("Long")
        .send("\r")
        .sees("move")
        .send("d")
        .sees("Gold");
    terminal.send("\x03").exit();

    // Moved, and changed.
    std::fs::rename(sandbox.path("riddles/2-b"), sandbox.path("riddles/30-b")).unwrap();
    sandbox.write("riddles/30-b/level1.txt", "|.@>|");
    assert!(sandbox.brittle("add riddles", "").out.starts_with("Replaced Riddles"));
    let mut terminal = sandbox.shell("exec \"$BRITTLE\"");
    terminal
        .sees("1 of 2 solved, 1 with gold")
        .send("1")
        .sees("Long")
        .send("\x7f")
        .sees("remove this pack")
        .send("y");
    terminal.sees("High scores").until("the pack is gone", |it| !it.text().contains("1 of 2 solved"));
    terminal.send("\x03").exit();
    assert!(sandbox.brittle("remove Riddles", "").err.contains("it is empty"));
}
