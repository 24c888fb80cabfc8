//! The app on a real terminal. It sleeps until there is input, a signal, or a frame of an animation.

mod modes;
mod reader;
#[cfg(unix)]
mod signals;

use super::app::{App, Go};
use super::canvas::Canvas;
use super::input::Input;
use super::painter::Painter;
use super::settings::Setting;
use super::theme::{Surroundings, Theme};
use super::watch;
use crate::save::journal::Mark;
use modes::Modes;
use reader::Reader;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

#[cfg(unix)]
pub use signals::survive_file_size_limit;

/// While more input is waiting, frames are at least this far apart.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
/// crossterm overlooks waiting input when it is given no time at all.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// How often a playtest looks whether files have changed.
const WATCH_EVERY: Duration = Duration::from_millis(40);
/// An editor's save is several events, and may leave the file missing or half written in between.
const SAVE_SETTLES: Duration = Duration::from_millis(80);

enum News {
    Input(Input),
    Paste,
    /// Ctrl-C, or a terminal that is gone.
    Quit,
    #[cfg(unix)]
    Signal(i32),
    /// Ctrl-Z.
    Stop,
    /// Something else may have drawn on the terminal, or changed its modes.
    Repaint,
    FilesChanged,
}

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && std::env::var("TERM").as_deref() != Ok("dumb")
}

/// Plays until the app is done. However that comes about, the run is suspended and the terminal restored.
pub fn play(app: &mut App) -> io::Result<()> {
    let (sender, news) = mpsc::channel();
    // crossterm starts to listen for resizes here, which is how a signal wakes this thread.
    crossterm::event::poll(Duration::ZERO)?;
    #[cfg(unix)]
    signals::watch(sender.clone())?;
    let watcher = match app.env.mark {
        Some(Mark::Playtest) => Some(watch_files(app, sender)?),
        _ => None,
    };
    let mut driver = Driver::new(app)?;
    let result = driver.serve(&news, watcher.is_some());
    driver.app.go(Go::Exit);
    drop(driver.modes);
    #[cfg(unix)]
    signals::pass_on(driver.signal);
    // Writing to a terminal that was closed is how the game learns of it, and is no fault.
    result.or_else(|error| if is_available() { Err(error) } else { Ok(()) })
}

fn watch_files(app: &App, sender: Sender<News>) -> io::Result<impl Sized + use<>> {
    watch::start(&app.env.launch, move || drop(sender.send(News::FilesChanged))).map_err(io::Error::other)
}

struct Driver<'a> {
    app: &'a mut App,
    modes: Modes,
    canvas: Canvas,
    painter: Painter,
    surroundings: Surroundings,
    began: Instant,
    reload_at: Option<Duration>,
    #[cfg(unix)]
    signal: Option<i32>,
}

impl<'a> Driver<'a> {
    fn new(app: &'a mut App) -> io::Result<Self> {
        let mut driver = Self {
            app,
            modes: Modes::enter()?,
            canvas: Canvas::default(),
            painter: Painter::default(),
            surroundings: Surroundings::detect(),
            began: Instant::now(),
            reload_at: None,
            #[cfg(unix)]
            signal: None,
        };
        driver.measure()?;
        Ok(driver)
    }

    fn measure(&mut self) -> io::Result<()> {
        let (width, height) = crossterm::terminal::size()?;
        self.app.handle(Input::Resize(width, height), self.began.elapsed());
        self.painter = Painter::default();
        Ok(())
    }

    fn paint(&mut self) -> io::Result<()> {
        let settings = &self.app.env.settings;
        self.modes.report_mouse(settings.is_on(Setting::Mouse))?;
        self.app.draw(&mut self.canvas);
        let bytes = self.painter.paint(&self.canvas, Theme::new(settings, self.surroundings));
        let mut out = io::stdout().lock();
        out.write_all(bytes.as_bytes()).and_then(|()| out.flush())
    }

    fn serve(&mut self, news: &Receiver<News>, is_watching: bool) -> io::Result<()> {
        let (mut reader, mut next_frame) = (Reader::default(), Duration::ZERO);
        loop {
            let now = self.began.elapsed();
            self.app.tick(now);
            if self.reload_at.take_if(|at| *at <= now).is_some() {
                watch::reload(self.app);
            }
            let is_postponed = now < next_frame && reader.has_more()?;
            if !is_postponed {
                self.paint()?;
                next_frame = self.began.elapsed() + SHORTEST_FRAME;
            }
            self.app.was_busy(now..self.began.elapsed());
            let wakes = [
                self.app.wake(),
                is_postponed.then_some(next_frame),
                is_watching.then_some(now + WATCH_EVERY),
            ];
            let patience =
                wakes.into_iter().flatten().min().map(|wake| wake.saturating_sub(self.began.elapsed()));
            let read = reader.next(patience.map(|patience| patience.max(SHORTEST_WAIT)));
            for item in news.try_iter().chain(read?) {
                self.take(item)?;
                if self.app.done {
                    return Ok(());
                }
            }
        }
    }

    fn take(&mut self, news: News) -> io::Result<()> {
        match news {
            News::Input(input) => {
                if matches!(input, Input::Resize(..)) {
                    // Shrinking and growing again ends at the same size, but has cut the picture.
                    self.painter = Painter::default();
                }
                let at = self.began.elapsed();
                self.app.handle(input, at);
                self.app.was_busy(at..self.began.elapsed());
            }
            News::Paste => {
                self.app.session().into_iter().for_each(|session| session.say("Pasted text is ignored."))
            }
            News::Quit => self.app.go(Go::Exit),
            #[cfg(unix)]
            News::Signal(signal) => {
                self.signal = Some(signal);
                self.app.go(Go::Exit);
            }
            News::Stop => {
                modes::leave();
                #[cfg(unix)]
                signals::stop_job();
                return self.take(News::Repaint);
            }
            News::Repaint => {
                self.modes.enter_again()?;
                self.measure()?;
            }
            News::FilesChanged => drop(self.reload_at.get_or_insert(self.began.elapsed() + SAVE_SETTLES)),
        }
        Ok(())
    }
}
