//! Odd bytes, slow links, slow keyboards, white paper and old locales.

use crate::pty::Terminal;
use crate::sandbox::{LOG, Sandbox};
use nix::sys::signal::Signal;

const COINS: &str = "|@****>|\n[start]\nweapons = ['pike']";
const ODD_BYTES: [&[u8]; 6] =
    [b"\x1b[E", b"\xe9", b"\x1b[?", b"\x1b[200~dd", b"\x1b]11;rgb", b"\x1b[<0;0;0M"];

#[test]
fn after_any_odd_bytes_resizes_reloads_keys_and_signals_still_work() {
    for bytes in ODD_BYTES {
        let sandbox = Sandbox::with(COINS);
        let mut terminal = sandbox.play("level.txt --watch");
        terminal.send(bytes).pause(50).resize(70, 20).sees("too small").resize(80, 24).sees("Gold 0");
        sandbox.write("level.txt", "|@*^>|");
        terminal.sees("|@*^>|").pause(1200).send("d").sees("Gold 1");
        terminal.send(bytes).pause(50).signal(Signal::SIGTERM).exit();
        assert!(terminal.is_restored(), "{bytes:?}");
    }
}

#[test]
fn ctrl_c_counts_straight_after_any_odd_bytes() {
    for bytes in ODD_BYTES {
        let sandbox = Sandbox::with(COINS);
        assert!(sandbox.play("level.txt").send(bytes).send("\x03").exit().success(), "{bytes:?}");
        assert_eq!(sandbox.run("--continue", "")["turn"], 0);
    }
}

#[test]
fn a_sequence_in_two_reads_is_one_key_and_two_keys_in_one_read_are_two() {
    let sandbox = Sandbox::with(COINS);
    let mut terminal = sandbox.play("level.txt");
    terminal.send("\x1b[").pause(150).send("D").sees("[Fists");
    terminal.send("\x1b[<35;1").pause(150).send("1;1M\x1bO").pause(150).send("D").sees("[Pike");
    terminal.send("\x1b\x1bd").sees("Gold 1").send("i\x1bd").sees("Gold 2").send("\x03").exit();
    assert_eq!(sandbox.run("--continue", "")["turn"], 2);
}

#[test]
fn a_key_held_at_a_slow_repeat_starts_no_fight() {
    let sandbox = Sandbox::with("|@..G>|\n[start]\nhp = 100");
    sandbox.write("home/settings.toml", "map_life = false");
    let mut terminal = sandbox.play("level.txt");
    terminal.send("d").pause(500);
    for _ in 0..4 {
        terminal.send("d").pause(150);
    }
    terminal.sees("You stop short").send("\x03").exit();
    assert!(!sandbox.read(LOG).contains("Attack Started"));
}

fn started_with(sandbox: &Sandbox, variables: &str) -> Terminal {
    sandbox.shell(&format!("{variables} exec \"$BRITTLE\" level.txt"))
}

#[test]
fn a_locale_that_is_not_utf8_gets_ascii() {
    let sandbox = Sandbox::with("|@.G>|\n[start]\nweapons = ['pike']");
    for (variables, ascii) in [
        ("LANG=C", true),
        ("LANG=", true),
        ("LC_ALL=de_DE.ISO-8859-1", true),
        ("LANG=C LC_CTYPE=en_GB.utf8", false),
    ] {
        let mut terminal = started_with(&sandbox, variables);
        terminal.sees("Esc menu").sees(if ascii { "Right weapon" } else { "→ weapon" });
        assert_eq!(terminal.output.is_ascii(), ascii, "{variables}");
    }
}

#[test]
fn a_white_terminal_is_found_by_asking_it() {
    let sandbox = Sandbox::with("|@.G>|\n[start]\nweapons = [{ weapon = 'Pike', damage = 60 }]");
    let white = "\x1b]10;rgb:0000/0000/0000\x07\x1b]11;rgb:ffff/ffff/ffff\x07";
    let black = "\x1b]10;rgb:ffff/ffff/ffff\x07\x1b]11;rgb:0000/0000/0000\x07";
    for (colours, green) in [(white, 28), (black, 119), ("", 119)] {
        let mut terminal = started_with(&sandbox, "");
        terminal.colours = colours;
        let is_at_hero = |terminal: &Terminal| terminal.right_of_cursor(0).contents() == "@";
        let goblin = terminal.sees("Esc menu").until("the cursor on the hero", is_at_hero).right_of_cursor(2);
        assert_eq!((goblin.contents(), goblin.fgcolor()), ("G", vt100::Color::Idx(green)));
        assert!(!terminal.emulator.screen().hide_cursor());
    }
}

impl Terminal {
    fn right_of_cursor(&self, columns: u16) -> &vt100::Cell {
        let (row, column) = self.emulator.screen().cursor_position();
        self.emulator.screen().cell(row, (column + columns).min(79)).unwrap()
    }
}

#[test]
fn a_dumb_terminal_is_named_as_the_cause() {
    let sandbox = Sandbox::with(COINS);
    assert_eq!(started_with(&sandbox, "TERM=dumb").sees("TERM=dumb").exit().exit_code(), 2);
}

/// This emulator, like tmux, draws these names narrower than ratatui counts them.
#[test]
fn names_of_disputed_width_leave_no_stale_cells() {
    for name in ["⚔️⚔️", "क्षत्रिय"] {
        let level = format!("|@.G>|\n[start]\nhp = 100\nweapons = [{{ weapon = '{name}', damage = 50 }}]");
        let sandbox = Sandbox::with(&level);
        let mut terminal = sandbox.play("level.txt");
        let trimmed = |it: &Terminal| it.text().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        let before = trimmed(terminal.sees("3→2, +50 damage saves 10 HP").sees("Esc menu"));
        terminal
            .send("?")
            .sees("Any key goes back")
            .until("only the help", |it| !it.text().contains(name.chars().next().unwrap()));
        terminal.send("0").until("the first screen again", |it| trimmed(it) == before);
    }
}
