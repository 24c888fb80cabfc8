//! `--watch`, in play and in `check` and `solve`.
#![cfg(unix)]

use crate::sandbox::Sandbox;
use std::fs;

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
    fs::rename(sandbox.path("draft"), sandbox.path("c/level1.txt")).unwrap();
    terminal.sees("no stairs");
    sandbox.write("c/level1.txt", "------\n|>==@|\n------\n");
    terminal.until("a new key script", |_| sandbox.read("c/win.txt").contains("aaa"));
}

#[test]
fn later_saves_are_seen_in_a_folder_that_was_replaced_or_added() {
    let lines = [
        "exec \"$BRITTLE\" work/c --watch",
        "exec \"$BRITTLE\" check work/c --watch",
        "cd work/c; exec \"$BRITTLE\" level1.txt --watch",
    ];
    for line in lines {
        let sandbox = Sandbox::of(&[("work/c/level1.txt", ROOM), ("work/c/campaign.toml", "")]);
        let mut terminal = sandbox.shell(line);
        terminal.until("the start", |it| it.text().contains("Watching") || it.text().contains("Esc menu"));
        let mut saves = |glyphs: [char; 2]| {
            sandbox.write("work/c/campaign.toml", "");
            for glyph in glyphs {
                sandbox.write("draft", ROOM.replace('=', &glyph.to_string()));
                fs::rename(sandbox.path("draft"), sandbox.path("work/c/level1.txt")).unwrap();
                terminal.sees(&format!("unknown glyph `{glyph}`"));
            }
        };
        fs::remove_dir_all(sandbox.path("work/c")).unwrap();
        saves(['1', '2']);
        fs::rename(sandbox.path("work"), sandbox.path("old")).unwrap();
        saves(['3', '4']);
        sandbox.write("work/c/level1.txt", ROOM);
        for key in ["rats", "bats"] {
            sandbox.write("work/c/data/more.toml", format!("{key} = 1"));
            terminal.sees(&format!("`{key}`"));
        }
    }
}
