//! A replay as an asciicast v2 file.

use super::app::App;
use super::env::{Env, SCRIPT_AREA};
use super::navigation::Go;
use super::painter::Painter;
use crate::save::playback::Recording;
use ratatui::layout::Rect;
use serde_json::json;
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
    let mut painter = Painter::new(SCRIPT_AREA, app.env.theme());
    loop {
        let mut bytes = Vec::new();
        painter.paint(&app, &mut bytes)?;
        if !bytes.is_empty() {
            frame(app.env.now, &String::from_utf8_lossy(&bytes))?;
        }
        let Some(next) = app.wake() else { break };
        app.tick(next);
    }
    frame(app.env.now + FINAL_PAUSE, &format!("\x1b[0m\x1b[{height};1H\x1b[?25h"))
}
