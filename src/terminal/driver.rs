//! The loop that carries news to the app, and its frames to the terminal.

use super::detect;
use super::frames::{Output, fixed_terminal};
use super::modes::{self, Modes};
use super::news::News;
use super::platform::{self, Console};
use crate::watcher::Watcher;
use ratatui::Terminal;
use ratatui::backend::Backend;
use ratatui::layout::Rect;
use screens::app::App;
use screens::input::Input;
use screens::navigation::Go;
use screens::reload::reload;
use screens::settings::Setting;
use screens::theme::Palette;
use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};
use store::runs::sync;

/// While more input is waiting, frames are at least this far apart.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
/// Room for a whole frame, which then reaches the terminal in one piece.
const FRAME_BYTES: usize = 1 << 16;
/// How long the first frame waits to learn the background. Nearly every terminal answers at once, if only to say that
/// it cannot.
const ANSWER_WAIT: Duration = Duration::from_millis(300);
/// How often a playtest looks whether files have changed.
const WATCH_EVERY: Duration = Duration::from_millis(40);

/// Plays until the app is done. However that comes about, the run is suspended and the terminal restored.
/// With a watcher, the game is reloaded whenever that sees a change.
pub fn play(app: &mut App, watcher: Option<&mut Watcher>) -> io::Result<()> {
    let mut driver = Driver::new(app)?;
    let result = driver.serve(watcher);
    driver.app.go(Go::Exit);
    drop(driver.modes);
    sync::finish();
    // So that the parent sees why it ended.
    #[cfg(unix)]
    if let Some(signal) = driver.signal {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    // Writing to a terminal that was closed is how the game learns of it, and is no fault.
    if result.is_err() && detect::obstacle().is_some() { Ok(()) } else { result }
}

struct Driver<'a> {
    app: &'a mut App,
    console: Console,
    modes: Modes,
    /// Dropping it would write to a terminal that has been given back, and panic if that is gone.
    terminal: ManuallyDrop<Terminal<Output<BufWriter<Stdout>>>>,
    began: Instant,
    #[cfg(unix)]
    signal: Option<i32>,
}

impl<'a> Driver<'a> {
    fn new(app: &'a mut App) -> io::Result<Self> {
        let out = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        app.env.detected = detect::theme();
        let terminal = fixed_terminal(out, Rect::ZERO, app.env.detected.colours)?;
        Ok(Self {
            app,
            console: Console::open()?,
            modes: Modes::new(),
            terminal: ManuallyDrop::new(terminal),
            began: Instant::now(),
            #[cfg(unix)]
            signal: None,
        })
    }

    fn serve(&mut self, mut watcher: Option<&mut Watcher>) -> io::Result<()> {
        self.take_terminal(platform::is_in_background())?;
        if !self.app.done && self.app.env.detected.has_hues() {
            for news in self.console.ask_background(ANSWER_WAIT)? {
                self.take(news)?;
            }
        }
        let mut is_stale = true;
        let mut next_frame = Duration::ZERO;
        while !self.app.done {
            let now = self.began.elapsed();
            self.app.tick(now);
            if watcher.as_mut().is_some_and(|watcher| watcher.has_changed(Some(Duration::ZERO))) {
                reload(self.app);
                is_stale = true;
            }
            let is_behind = self.console.has_input();
            if is_stale && (now >= next_frame || !is_behind) {
                self.draw()?;
                is_stale = false;
                next_frame = self.began.elapsed() + SHORTEST_FRAME;
            }
            if !is_behind {
                self.app.has_caught_up();
            }
            self.app.was_busy(now..self.began.elapsed());
            let app_wakes = self.app.wake();
            let wakes =
                [app_wakes, is_stale.then_some(next_frame), watcher.as_ref().map(|_| now + WATCH_EVERY)];
            let patience =
                wakes.into_iter().flatten().min().map(|wake| wake.saturating_sub(self.began.elapsed()));
            let news = self.console.next(patience)?;
            is_stale |= !news.is_empty() || app_wakes.is_some();
            for news in news {
                self.take(news)?;
            }
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        self.modes.report_mouse(self.app.env.settings.is_on(Setting::Mouse))?;
        self.terminal.draw(|frame| self.app.draw(frame))?;
        Ok(())
    }

    fn take(&mut self, news: News) -> io::Result<()> {
        match news {
            _ if self.app.done => {}
            News::Input(input) => {
                let at = self.began.elapsed();
                self.app.handle(input, at);
                self.app.was_busy(at..self.began.elapsed());
            }
            News::Background { is_light } => {
                self.app.env.detected.palette = if is_light { Palette::Light } else { Palette::Dark };
            }
            News::Paste => {
                if let Some(session) = self.app.session() {
                    session.say("Pasted text is ignored.");
                }
            }
            News::Quit => self.app.go(Go::Exit),
            #[cfg(unix)]
            News::Ended(signal) => {
                self.signal = Some(signal);
                self.app.go(Go::Exit);
            }
            News::Stop => self.take_terminal(true)?,
            #[cfg(unix)]
            News::Continued => self.take_terminal(platform::is_in_background())?,
            News::Repaint => self.measure()?,
        }
        Ok(())
    }

    /// Sets the terminal up afresh, whatever a shell has done with it.
    fn take_terminal(&mut self, after_stopping: bool) -> io::Result<()> {
        // Leaving drops the waiting input, which a SIGCONT that arrives late must not do.
        if after_stopping {
            modes::leave();
            if let Some(end) = self.console.stop() {
                return self.take(end);
            }
        }
        self.modes.enter()?;
        self.measure()
    }

    /// Also clears the screen: shrinking and growing again ends at the same size, but has cut the picture.
    fn measure(&mut self) -> io::Result<()> {
        let (width, height) = detect::size()?;
        self.app.handle(Input::Resize(width, height), self.began.elapsed());
        self.terminal.backend_mut().clear()?;
        self.terminal.resize(self.app.env.area)
    }
}
