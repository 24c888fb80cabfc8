//! Signals, job control, and noticing that the terminal has been closed.

use super::News;
use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use std::io;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::time::Duration;

/// How long the game has to leave by itself. It cannot while it is stuck writing to a stalled terminal.
const GRACE: Duration = Duration::from_millis(1500);

pub fn watch(sender: Sender<News>) -> io::Result<()> {
    let (read, write) = UnixStream::pair()?;
    let mut signals =
        SignalDelivery::with_pipe(read, write, SignalOnly, [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT])?;
    let watch = move || {
        let terminal = io::stdin();
        let tell = |news| {
            let _ = sender.send(news);
            // A resize is the one thing besides input that ends crossterm's wait, or its spinning after a hang-up.
            let _ = signal_hook::low_level::raise(SIGWINCH);
        };
        let farewell = loop {
            // Asking for no event still reports a hang-up, which has no signal when SIGHUP is ignored.
            let mut watched =
                [PollFd::new(signals.get_read(), PollFlags::IN), PollFd::new(&terminal, PollFlags::empty())];
            if poll(&mut watched, None).is_ok() && !watched[1].revents().is_empty() {
                break News::Quit;
            }
            let pending: Vec<i32> = signals.pending().collect();
            match pending.iter().find(|&&signal| signal != SIGCONT) {
                Some(&signal) => break News::Signal(signal),
                None if pending.is_empty() => {}
                None => tell(News::Repaint),
            }
        };
        tell(farewell);
        std::thread::sleep(GRACE);
        // Every command is on disk already.
        let _ = crossterm::terminal::disable_raw_mode();
        signal_hook::low_level::exit(1);
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Ends the process by the signal that asked for it, so that the parent sees why it ended.
pub fn pass_on(signal: Option<i32>) {
    if let Some(signal) = signal {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// What Ctrl-Z does outside raw mode. Returns once the job is continued.
pub fn stop_job() {
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}

/// Makes a write past the user's file size limit an error like a full disk, instead of the end of the process.
pub fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
}
