//! A replay as an asciicast v2 file.

use super::app::App;
use super::env::{Env, SCRIPT_AREA};
use super::navigation::Go;
use super::output::PinClusters;
use crate::save::playback::Recording;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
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
    frame(Duration::ZERO, "\x1b[2J\x1b[?25l")?;
    // The theme decides about colour; NO_COLOR speaks of this terminal, not of the viewer's.
    crossterm::style::force_color_output(true);
    let mut app = App::new(env, Go::replay(recording));
    let (mut terminal, mut shown) = (app.headless(), Buffer::empty(SCRIPT_AREA));
    loop {
        let Ok(drawn) = terminal.draw(|frame| {
            app.draw(frame);
            frame.render_widget(PinClusters, SCRIPT_AREA);
        });
        if *drawn.buffer != shown {
            let mut bytes = Vec::new();
            CrosstermBackend::new(&mut bytes).draw(shown.diff_iter(drawn.buffer))?;
            frame(app.env.now, &String::from_utf8_lossy(&bytes))?;
            shown.clone_from(drawn.buffer);
        }
        let Some(next) = app.wake() else { break };
        app.tick(next);
    }
    frame(app.env.now + FINAL_PAUSE, &format!("\x1b[0m\x1b[{height};1H\x1b[?25h"))
}
