//! Stalls, double clicks, leftover modes, slow answers and plain terminals, on a pseudo-terminal.

use crate::pty::Terminal;
use crate::sandbox::{LOG, Sandbox};

const COINS: &str = "|@****>|";

fn started_with(sandbox: &Sandbox, prelude: &str) -> Terminal {
    let mut terminal = sandbox.shell(&format!("{prelude} exec \"$BRITTLE\" level.txt"));
    terminal.sees("Esc menu");
    terminal
}

fn has_sent(terminal: &Terminal, bytes: &str) -> bool {
    String::from_utf8_lossy(&terminal.output).contains(bytes)
}

#[test]
fn a_burst_after_a_stall_and_a_double_click_start_no_fight() {
    let sandbox = Sandbox::with("|@..G>|\n[start]\nhp = 100");
    let mut terminal = sandbox.play("level.txt");
    terminal.send("dddd").sees("You stop short").pause(400).send("dddd").pause(1300).send("dddd").pause(100);
    let (row, column) = terminal.emulator.screen().cursor_position();
    let click = format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 2, row + 1);
    terminal.send(click.repeat(2)).sees("Enter do it");
    assert!(!sandbox.read(LOG).contains("Attack Started"));
    terminal.pause(600).send(click).sees("You kill the Goblin");
}

#[test]
fn neither_a_held_key_nor_keys_typed_ahead_skip_the_ending() {
    let sandbox = Sandbox::with("|@>|");
    let mut terminal = sandbox.play("level.txt");
    terminal.send("\t\rqn\r").sees("Victory").pause(450).send("\r\r\r").pause(400);
    assert!(terminal.sees("Victory").send("q").exit().success());
}

#[test]
fn modes_that_were_left_on_are_switched_off_and_their_keys_count() {
    let sandbox = Sandbox::with(COINS);
    let mut terminal = started_with(&sandbox, r"printf '\033=\033[?1h\033[5;9r\033[?6h';");
    let screen = terminal.emulator.screen();
    assert!(!screen.application_keypad() && !screen.application_cursor());
    assert_eq!(terminal.text(), started_with(&sandbox, "").text());
    terminal.send("\x1bOv").sees("Gold 1").send("\x1bO2Q\x1b[3$d").sees("Gold 2");
    assert!(terminal.send("\x1b[27;5;99~").exit().success());
}

#[test]
fn a_late_answer_changes_the_theme_and_costs_no_key() {
    let sandbox = Sandbox::with("|@**.G>|\n[start]\nweapons = [{ weapon = 'Pike', damage = 60 }]");
    let mut terminal = sandbox.shell("exec \"$BRITTLE\" level.txt");
    terminal.answers = false;
    terminal.until("the question", |it| has_sent(it, "]11;?")).send("d").sees("Gold 1");
    let light_green = "38;5;28";
    assert!(!has_sent(&terminal, light_green));
    terminal.send("\x1b]11;rgb:dddd/").pause(300).send("dddd/dddd\x07\x1b[?62;c");
    terminal.until("the light theme", |it| has_sent(it, light_green)).send("\x03").exit();
    assert_eq!(sandbox.run("--continue", "")["turn"], 1);
}

#[test]
fn a_window_of_no_size_is_taken_for_a_usual_one() {
    started_with(&Sandbox::with(COINS), "stty rows 0 cols 0;").send("d").sees("Gold 1");
}

#[test]
fn a_terminal_gets_only_codes_that_it_knows() {
    let sandbox = Sandbox::with("|@.G>|");
    for (name, colour, has_italics) in [
        ("xterm-kitty", "8;2;", true),
        ("screen-256color", "8;5;", false),
        ("linux", ";37;90", false),
        ("xterm", ";37;90", true),
    ] {
        let terminal = started_with(&sandbox, &format!("TERM={name}"));
        assert!(has_sent(&terminal, colour), "{name}");
        assert_eq!(has_sent(&terminal, "8;5;"), colour != ";37;90", "{name}");
        let screen = terminal.emulator.screen();
        let is_italic = |y, x| screen.cell(y, x).unwrap().italic();
        assert_eq!((0..24).any(|y| (0..80).any(|x| is_italic(y, x))), has_italics, "{name}");
    }
}
