//! Taking the terminal over, and giving it back as it was.

use super::platform;
use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

/// Switches off what an earlier program may have left on. It follows the change of screen, since the kitty protocol's
/// flags belong to one screen.
const PLAIN_MODES: &str = concat!(
    // The application keypad and cursor keys, and a line feed after Enter.
    "\x1b>\x1b[?1l\x1b[20l",
    // xterm's modifyOtherKeys, and the kitty keyboard protocol.
    "\x1b[>4;0m\x1b[=0;1u",
    // Reports of the mouse and of focus, and the mouse's encodings.
    "\x1b[?9l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1004l\x1b[?1005l\x1b[?1006l\x1b[?1015l\x1b[?1016l",
    // Insert mode, origin mode, margins at the sides, the scroll region, and output that is held back.
    "\x1b[4l\x1b[?6l\x1b[?69l\x1b[r\x1b[?2026l",
    // The line-drawing character set in either place, and any style.
    "\x1b(B\x0f\x1b[0m",
);

/// The panic hook has to know too, so this is not a field.
static ENTERED: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when it is dropped.
pub struct Modes {
    mouse: bool,
}

impl Modes {
    pub fn new() -> Self {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
        Self { mouse: false }
    }

    /// Entering again starts the screen afresh, and keeps what has been typed.
    pub fn enter(&mut self) -> io::Result<()> {
        platform::enter_raw_mode()?;
        if ENTERED.load(Ordering::SeqCst) {
            leave_screen();
        }
        self.mouse = false;
        ENTERED.store(true, Ordering::SeqCst);
        execute!(stdout(), EnterAlternateScreen, Print(PLAIN_MODES), DisableLineWrap, EnableBracketedPaste)
    }

    pub fn report_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => execute!(stdout(), EnableMouseCapture),
            (true, false) => execute!(stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        leave();
    }
}

/// Gives the terminal back, and drops the input that is still waiting.
pub fn leave() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        leave_screen();
        platform::leave_raw_mode();
    }
}

/// Each step is tried whatever became of the one before: the terminal may be gone.
fn leave_screen() {
    platform::unstoppable(|| {
        let _ = execute!(stdout(), DisableMouseCapture);
        let _ =
            execute!(stdout(), ResetColor, DisableBracketedPaste, EnableLineWrap, LeaveAlternateScreen, Show);
    });
}

#[cfg(all(test, unix))]
#[path = "../../tests/binary/pty.rs"]
#[allow(dead_code, reason = "the tests in tests/binary use the rest")]
mod pty;

#[cfg(all(test, unix))]
mod tests {
    use super::pty::Terminal;
    use super::*;

    /// No input makes the game panic, so this test starts itself on a pseudo-terminal and fails there.
    #[test]
    fn a_panic_or_an_error_restores_the_terminal() -> io::Result<()> {
        if let Ok(way_out) = std::env::var("BRITTLE_WAY_OUT") {
            let mut modes = Modes::new();
            modes.enter()?;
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
            assert!(String::from_utf8_lossy(&terminal.output).contains("\x1b[?1006h"));
            assert!(terminal.sees(&format!("left by {way_out}")).is_restored());
        }
        Ok(())
    }
}
