//! However the game ends, the terminal is given back and the run is kept.

use crate::sandbox::{LOG, Sandbox};
use rustix::process::Signal;
use std::time::Duration;

const COINS: &str = "|@****>|";

#[test]
fn the_menu_ctrl_c_and_signals_restore_the_terminal_and_keep_the_run() {
    for way in ["menu", "ctrl-c", "term", "int", "hup"] {
        let sandbox = Sandbox::with(COINS);
        let mut terminal = sandbox.play("level.txt");
        assert!(!terminal.send("d").sees("Gold 1").is_restored());
        match way {
            "menu" => terminal.send("\x1b").sees("Save and quit").send("q"),
            "ctrl-c" => terminal.send("\x03"),
            "term" => terminal.signal(Signal::TERM),
            "int" => terminal.signal(Signal::INT),
            _ => terminal.signal(Signal::HUP),
        };
        assert_eq!(terminal.exit().success(), matches!(way, "menu" | "ctrl-c"), "{way}");
        assert!(terminal.is_restored(), "{way}");
        assert!(sandbox.read(LOG).contains("Suspended Run"), "{way}");
        sandbox.play("--continue").sees("Gold 1");
    }
}

#[test]
fn no_input_is_left_over_for_the_shell() {
    let sandbox = Sandbox::with(COINS);
    let mut terminal = sandbox.shell("\"$BRITTLE\" level.txt; echo gone; read line; echo \"got <$line>\"");
    terminal
        .sees("Esc menu")
        .send(&format!("\x03{}", "\x1b[<35;5;5M".repeat(200)))
        .sees("gone")
        .send("ok\n")
        .sees("got <ok>");
}

#[test]
fn closing_the_terminal_ends_the_process_even_with_sighup_ignored() {
    // In the last, the game is no session leader and its shell lives on, so no signal reaches it at all.
    for line in [
        "exec \"$BRITTLE\" level.txt",
        "trap '' HUP; exec \"$BRITTLE\" level.txt",
        "trap '' HUP; \"$BRITTLE\" level.txt; :",
    ] {
        let sandbox = Sandbox::with(COINS);
        sandbox.shell(line).sees("Esc menu").send("d").sees("Gold 1").hang_up().exit();
        assert_eq!(sandbox.run("--continue", "")["gold"], 1, "{line}");
    }
}

#[test]
fn ctrl_z_gives_a_usable_shell_and_fg_a_full_repaint() {
    let sandbox = Sandbox::with(COINS);
    let mut terminal = sandbox.shell("PS1='ready> ' exec sh -i");
    terminal.sees("ready>").send("\"$BRITTLE\" level.txt\n").sees("Esc menu").send("d").sees("Gold 1");
    terminal.send("\x1a").sees("Stopped").send("echo $((6 * 7))\n").sees("42");
    assert!(terminal.is_restored());
    terminal
        .send("fg\n")
        .sees("Gold 1")
        .sees("Esc menu")
        .send("d")
        .sees("Gold 2")
        .send("\x03")
        .sees("The run is saved");
}

#[test]
fn two_hundred_kills_lose_no_command_that_was_shown() {
    let sandbox = Sandbox::with(&format!("|@{}>|", "*".repeat(990)));
    let gold = |screen: String| {
        screen.split("Gold ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok())
    };
    sandbox.run("level.txt", "");
    let (mut shown, mut chance) = (0, 1u64);
    for _ in 0..200 {
        let mut terminal = sandbox.play("--continue");
        assert!(gold(terminal.text()) >= Some(shown), "{shown} was shown before\n{}", terminal.text());
        for _ in 0..4 {
            chance = chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            terminal.send("d");
            std::thread::sleep(Duration::from_micros((chance >> 33) % 600));
        }
        terminal.signal(Signal::KILL).exit();
        shown = gold(terminal.text()).unwrap_or(shown);
    }
    assert!(shown > 0 && sandbox.run("--continue", "")["gold"].as_u64() >= Some(shown.into()));
    assert_eq!((sandbox.runs().len(), sandbox.read(LOG)), (1, sandbox.read(sandbox.runs()[0].join(LOG))));
    sandbox.assert_verifies();
}

#[test]
fn a_death_is_final_even_if_the_process_is_killed_during_the_fight() {
    let sandbox = Sandbox::with("|@G>|");
    sandbox
        .play("level.txt")
        .send("d")
        .sees("Press Y")
        .send("y")
        .sees("skip to the end")
        .signal(Signal::KILL)
        .exit();
    assert_eq!(sandbox.brittle("run --continue --keys -", "").code, 2);
    let run = &sandbox.json("scores", "")[0];
    assert!(run["outcome"] == "died" && run["rank"] == 1);
}

#[test]
fn a_full_disk_is_reported_and_play_goes_on() {
    let sandbox = Sandbox::with(COINS);
    // No file may grow past 1 KiB, which is less than a journal's first lines.
    let mut terminal = sandbox.shell("ulimit -f 2; exec \"$BRITTLE\" level.txt");
    terminal
        .sees("NOT SAVED")
        .sees("Cannot save the run")
        .send("dd")
        .sees("Gold 2")
        .send("\x03")
        .sees("could not be saved");
    sandbox.play("level.txt --log no/such/folder.txt").sees("Cannot write the log").send("d").sees("Gold 1");
    assert_eq!(sandbox.run("--continue", "")["gold"], 1);
}

#[test]
fn a_home_that_cannot_be_written_is_reported_and_the_log_still_is() {
    let sandbox = Sandbox::with(COINS);
    sandbox.write("home", "a file where the folder should be");
    sandbox.play("level.txt").sees("NOT SAVED").send("d").sees("Gold 1");
    assert!(sandbox.read(LOG).contains("Gold Coin"));
}
