//! However the game ends, the terminal is given back and the run is kept.

use crate::pty::Terminal;
use crate::sandbox::{LOG, Sandbox};
use nix::sys::signal::{Signal, killpg};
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
            "term" => terminal.signal(Signal::SIGTERM),
            "int" => terminal.signal(Signal::SIGINT),
            _ => terminal.signal(Signal::SIGHUP),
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
        .send(format!("\x03{}", "\x1b[<35;5;5M".repeat(200)))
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

/// The game as a job of an interactive shell, with one coin taken.
fn job(sandbox: &Sandbox) -> Terminal {
    let mut terminal = sandbox.shell("PS1='ready> ' exec sh -i");
    terminal.sees("ready>").send("\"$BRITTLE\" level.txt\n").sees("Esc menu").send("d").sees("Gold 1");
    terminal
}

#[track_caller]
fn assert_usable(terminal: &mut Terminal, sum: u32) {
    terminal.until("a restored terminal", Terminal::is_restored);
    terminal.send(format!("echo $(({sum} * 100))\n")).sees(&format!("{sum}00"));
    assert!(terminal.is_restored());
}

#[test]
fn every_stop_gives_a_usable_shell_also_after_bg_and_fg_a_full_repaint() {
    for signal in [None, Some(Signal::SIGTSTP), Some(Signal::SIGTTIN), Some(Signal::SIGTTOU)] {
        let sandbox = Sandbox::with(COINS);
        let mut terminal = job(&sandbox);
        match signal {
            None => _ = terminal.send("\x1a"),
            Some(signal) => killpg(terminal.foreground(), signal).unwrap(),
        }
        assert_usable(terminal.sees("Stopped"), 41);
        assert_usable(terminal.send("bg\n").pause(400), 42);
        terminal.send("fg\n").sees("Gold 1").sees("Esc menu").send("d").sees("Gold 2");
        terminal.send("\x03").sees("The run is saved");
    }
}

#[test]
fn a_stopped_job_can_be_killed_and_is_saved() {
    for signal in [Signal::SIGTSTP, Signal::SIGSTOP] {
        let sandbox = Sandbox::with(COINS);
        let mut terminal = job(&sandbox);
        let game = terminal.foreground();
        killpg(game, signal).unwrap();
        terminal.until("the shell's turn", |it| it.foreground() != game);
        killpg(game, Signal::SIGTERM).and_then(|()| killpg(game, Signal::SIGCONT)).unwrap();
        terminal.until("the save", |_| sandbox.read(LOG).contains("Suspended Run"));
        assert_usable(&mut terminal, 42);
    }
}

#[test]
fn a_game_started_in_the_background_waits_for_the_terminal() {
    let sandbox = Sandbox::with(COINS);
    let mut terminal = sandbox.shell("PS1='ready> ' exec sh -i");
    assert_usable(terminal.sees("ready>").send("\"$BRITTLE\" level.txt &\n").pause(400), 42);
    terminal.send("fg\n").sees("Esc menu").send("d").sees("Gold 1").send("\x03").sees("The run is saved");
}

#[test]
fn ctrl_z_without_a_shell_to_return_to_goes_on() {
    let sandbox = Sandbox::with(COINS);
    sandbox.play("level.txt").send("\x1a").pause(300).sees("Esc menu").send("d").sees("Gold 1");
}

#[test]
fn of_two_games_in_one_folder_each_names_its_own_log() {
    let sandbox = Sandbox::with(COINS);
    let mut first = sandbox.play("level.txt");
    first.send("d").sees("Gold 1");
    sandbox.play("level.txt").send("d0d").sees("Gold 2").send("\x03").sees(&format!("The log is in {LOG}"));
    first.send("\x03").exit();
    let said = first.text().replace('\n', "");
    let named = said.split("The log is in ").nth(1).unwrap().trim();
    assert_eq!(sandbox.read(named).matches("Gold Coin").count(), 1);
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
        terminal.signal(Signal::SIGKILL).exit();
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
        .signal(Signal::SIGKILL)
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

/// A device cannot be synced, which is how this test sees that it was tried.
#[cfg(target_os = "linux")]
#[test]
fn the_journal_is_synced_on_a_new_level_and_not_on_each_step() {
    let sandbox = Sandbox::of(&[("cave/level1.txt", "|@**>|"), ("cave/level2.txt", "|@*>|")]);
    let mut terminal = sandbox.play("cave");
    let journal = sandbox.runs()[0].join("run.brittle");
    std::fs::remove_file(&journal).and_then(|()| std::os::unix::fs::symlink("/dev/null", &journal)).unwrap();
    assert!(!terminal.send("d").pause(100).send("d").sees("Gold 2").text().contains("Cannot save"));
    terminal.send("d").sees("Level 2").pause(500).send("d").sees("Cannot save the run");
}
