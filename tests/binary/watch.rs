//! `check --watch` and `solve --watch`.
#![cfg(unix)]

use crate::sandbox::Sandbox;

const ROOM: &str = "-----\n|@=>|\n-----\n";

#[test]
fn check_goes_on_through_a_missing_folder_and_errors() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.shell("exec \"$BRITTLE\" check c --watch");
    terminal.sees("cannot read c").sees("Watching");
    sandbox.write("c/level1.txt", "-----\n|@z>|\n-----\n");
    terminal.sees("unknown glyph");
    sandbox.write("c/level1.txt", ROOM);
    assert!(terminal.sees("No problems found.").text().contains("1 stage"));
}

#[test]
fn solve_is_not_set_off_by_its_own_output() {
    let sandbox = Sandbox::of(&[("c/level1.txt", ROOM)]);
    let mut terminal = sandbox.shell("exec \"$BRITTLE\" solve c --watch --keys c/win.txt > c/report.txt");
    terminal.sees("Watching").pause(500);
    assert_eq!(terminal.text().matches("Watching").count(), 1);
    sandbox.write("draft", "|@=|");
    std::fs::rename(sandbox.path("draft"), sandbox.path("c/level1.txt")).unwrap();
    terminal.sees("no stairs");
    sandbox.write("c/level1.txt", "------\n|>==@|\n------\n");
    terminal.until("a new key script", |_| sandbox.read("c/win.txt").contains("aaa"));
}
