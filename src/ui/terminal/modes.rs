//! Taking the terminal over, and giving it back as it was.

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

/// The alternate screen, no cursor, no wrapping at the last column, and bracketed paste.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE: &str = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h";
/// Clicks, drags and hovering, in the encoding that has no limit on coordinates.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

/// The panic hook has to know too, so this is not a field.
static ENTERED: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when it is dropped.
pub struct Modes {
    mouse: bool,
}

fn send(sequence: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(sequence.as_bytes()).and_then(|()| out.flush())
}

impl Modes {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
        let mut modes = Self { mouse: false };
        modes.enter_again().map(|()| modes)
    }

    pub fn enter_again(&mut self) -> io::Result<()> {
        // crossterm does nothing if it believes that raw mode is still on.
        disable_raw_mode()?;
        enable_raw_mode()?;
        self.mouse = false;
        // Entering the alternate screen twice would lose the cursor's place on the main one.
        if ENTERED.swap(true, Ordering::SeqCst) { Ok(()) } else { send(ENTER) }
    }

    pub fn report_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match std::mem::replace(&mut self.mouse, wanted) == wanted {
            true => Ok(()),
            false => send(if wanted { MOUSE_ON } else { MOUSE_OFF }),
        }
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        leave();
    }
}

/// Each step is tried whatever became of the one before: the terminal may be gone.
pub fn leave() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        let _ = send(&[MOUSE_OFF, LEAVE].concat());
        // Mouse reports that are still on their way would otherwise be typed into the shell.
        std::thread::sleep(std::time::Duration::from_millis(20));
        #[cfg(unix)]
        let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
        let _ = disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
#[path = "../../../tests/game/pty.rs"]
#[allow(dead_code, reason = "the tests in tests/game use the rest")]
mod pty;

#[cfg(all(test, unix))]
mod tests {
    use super::pty::Terminal;
    use super::*;

    /// No input makes the game panic, so this test starts itself on a pseudo-terminal and fails there.
    #[test]
    fn a_panic_or_an_error_restores_the_terminal() -> io::Result<()> {
        if let Ok(way_out) = std::env::var("BRITTLE_WAY_OUT") {
            let mut modes = Modes::enter()?;
            modes.report_mouse(true)?;
            if way_out == "panic" {
                // As in a release build, where a panic runs no destructor.
                std::mem::forget(modes);
                panic!("left by panic");
            }
            return Err(io::Error::other("left by error"));
        }
        for way_out in ["panic", "error"] {
            let mut command = portable_pty::CommandBuilder::new(std::env::current_exe()?);
            command.args(["--nocapture", "a_panic_or_an_error_restores_the_terminal"]);
            command.env("BRITTLE_WAY_OUT", way_out);
            command.env("RUST_BACKTRACE", "0");
            let mut terminal = Terminal::spawn(command);
            assert!(!terminal.exit().success());
            assert!(String::from_utf8_lossy(&terminal.output).contains(MOUSE_ON));
            assert!(terminal.sees(&format!("left by {way_out}")).is_restored());
        }
        Ok(())
    }
}
