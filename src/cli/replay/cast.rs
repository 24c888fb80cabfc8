//! A replay as an asciicast v2 file.

use crate::terminal::fixed_terminal;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use records::playback::Recording;
use screens::app::App;
use screens::env::{Env, SCRIPT_AREA};
use screens::navigation::Go;
use serde_json::json;
use std::cell::RefCell;
use std::io::{self, Write};
use std::time::Duration;

/// How long the last frame stays.
const FINAL_PAUSE: Duration = Duration::from_secs(3);

/// Runs the replay screen on a clock that jumps from frame to frame.
pub fn write(recording: Recording, env: Env, out: &mut dyn Write) -> io::Result<()> {
    let Rect { width, height, .. } = SCRIPT_AREA;
    let (title, started) =
        (format!("Brittle: {}", recording.content.name), recording.journal.header.started.unix);
    let terminal = json!({ "TERM": "xterm-256color" });
    writeln!(
        out,
        "{}",
        json!({ "version": 2, "width": width, "height": height, "timestamp": started, "title": title, "env": terminal })
    )?;
    let mut frame =
        |at: Duration, bytes: &str| writeln!(out, "{}", json!([at.as_millis() as f64 / 1000.0, "o", bytes]));
    frame(Duration::ZERO, "\x1b[2J")?;
    let mut app = App::new(env, Go::replay(recording));
    let (sent, mut shown) = (Sent::default(), Buffer::default());
    let mut terminal = fixed_terminal(&sent, SCRIPT_AREA, app.env.detected.colours)?;
    loop {
        let drawn = terminal.draw(|frame| app.draw(frame))?.buffer;
        let bytes = sent.0.take();
        if *drawn != shown {
            shown.clone_from(drawn);
            frame(app.env.now, &String::from_utf8_lossy(&bytes))?;
        }
        let Some(next) = app.wake() else { break };
        app.tick(next);
    }
    frame(app.env.now + FINAL_PAUSE, &format!("\x1b[0m\x1b[{height};1H\x1b[?25h"))
}

/// The bytes that a terminal has been sent. They can be taken while ratatui holds it.
#[derive(Default)]
struct Sent(RefCell<Vec<u8>>);

impl Write for &Sent {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
