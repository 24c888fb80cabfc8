//! A replay as an asciicast v2 file.

use super::app::{App, Env, SCRIPT_SIZE};
use super::canvas::Canvas;
use super::painter::Painter;
use super::screens::replay::Replay;
use super::theme::{Surroundings, Theme};
use crate::save::playback::Recording;
use serde_json::json;
use std::io::{self, Write};
use std::time::Duration;

/// How long the last frame stays.
const FINAL_PAUSE: Duration = Duration::from_secs(3);

/// Runs the replay screen on a clock that jumps from frame to frame.
pub fn write(recording: Recording, env: Env, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = SCRIPT_SIZE;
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
    frame(Duration::ZERO, "\x1b[?25l")?;
    let (theme, screen) = (Theme::new(&env.settings, Surroundings::RICH), Replay::screen(recording, &env));
    let (mut app, mut canvas, mut painter) = (App::new(env, screen), Canvas::default(), Painter::default());
    loop {
        app.draw(&mut canvas);
        match painter.paint(&canvas, theme) {
            "" => {}
            bytes => frame(app.env.now, bytes)?,
        }
        let Some(next) = app.wake() else { break };
        app.tick(next);
    }
    frame(app.env.now + FINAL_PAUSE, &format!("\x1b[0m\x1b[{height};1H\x1b[?25h"))
}
