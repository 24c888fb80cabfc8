//! A Unix terminal: its bytes, its line discipline, and the signals of job control.

use super::decoder::Decoder;
use crate::terminal::detect::variable;
use crate::terminal::news::News;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{SigSet, SigmaskHow, Signal, killpg, raise};
use nix::sys::termios::{self, FlushArg, SetArg, Termios};
use nix::unistd::{getpgrp, getsid, read, tcgetpgrp};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use std::io::{self, Write, stdin, stdout};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

const ENDING: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
const OTHERS: [i32; 5] = [SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGWINCH];
/// How long the game has to leave by itself. It cannot while it is stuck writing to a stalled terminal.
const GRACE: Duration = Duration::from_millis(1500);
/// `kill %1` continues a stopped job to deliver its signal, which another thread may be the one to receive.
const SIGNAL_ARRIVES: Duration = Duration::from_millis(100);

/// The terminal's settings as the shell gave them, and as the game has them.
static SETTINGS: OnceLock<[nix::libc::termios; 2]> = OnceLock::new();

/// Touches the terminal without being stopped for it, should the job be in the background.
pub fn unstoppable<T>(touch: impl FnOnce() -> T) -> T {
    let before =
        SigSet::from_iter([Signal::SIGTTIN, Signal::SIGTTOU]).thread_swap_mask(SigmaskHow::SIG_BLOCK);
    let result = touch();
    let _ = before.and_then(|mask| mask.thread_set_mask());
    result
}

pub fn enter_raw_mode() -> io::Result<()> {
    let found = termios::tcgetattr(stdin())?;
    let mut raw = found.clone();
    termios::cfmakeraw(&mut raw);
    let [_, raw] = *SETTINGS.get_or_init(|| [found.into(), raw.into()]);
    Ok(unstoppable(|| termios::tcsetattr(stdin(), SetArg::TCSANOW, &raw.into()))?)
}

/// Does nothing if a shell has taken the terminal back and put in settings of its own.
pub fn leave_raw_mode() {
    let Some([cooked, raw]) = SETTINGS.get().map(|settings| settings.map(Termios::from)) else { return };
    if termios::tcgetattr(stdin()).is_ok_and(|now| now.local_flags == raw.local_flags) {
        unstoppable(|| {
            // Mouse reports that are still on their way would otherwise be typed into the shell.
            std::thread::sleep(Duration::from_millis(20));
            let _ = termios::tcflush(stdin(), FlushArg::TCIFLUSH);
            let _ = termios::tcsetattr(stdin(), SetArg::TCSANOW, &cooked);
        });
    }
}

pub fn is_in_background() -> bool {
    tcgetpgrp(stdin()).is_ok_and(|group| group != getpgrp())
}

/// Whether `fds` have something to say before `patience` runs out.
fn are_ready<const N: usize>(fds: [&dyn AsFd; N], patience: Option<Duration>) -> [bool; N] {
    let mut polled = fds.map(|fd| PollFd::new(fd.as_fd(), PollFlags::POLLIN));
    let millis =
        |patience: Duration| patience.as_micros().div_ceil(1000).try_into().unwrap_or(PollTimeout::MAX);
    // A signal interrupts the wait, and is then found on its pipe.
    let _ = poll(&mut polled, patience.map_or(PollTimeout::NONE, millis));
    polled.map(|fd| fd.any() != Some(false))
}

pub struct Console {
    signals: SignalDelivery<UnixStream, SignalOnly>,
    decoder: Decoder,
    opened: Instant,
}

impl Console {
    pub fn open() -> io::Result<Self> {
        let mut ending = Signals::new(ENDING)?;
        std::thread::Builder::new().spawn(move || {
            ending.forever().next();
            std::thread::sleep(GRACE);
            // Every command is in the journal already.
            leave_raw_mode();
            signal_hook::low_level::exit(1);
        })?;
        let (read, write) = UnixStream::pair()?;
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, ENDING.iter().chain(&OTHERS))?;
        Ok(Self {
            signals,
            decoder: Decoder::new(variable("TERM").starts_with("linux")),
            opened: Instant::now(),
        })
    }

    pub fn has_input(&self) -> bool {
        are_ready([&stdin()], Some(Duration::ZERO)) == [true]
    }

    /// Whatever happens until the terminal has answered. A later answer is news like any other.
    pub fn ask_background(&mut self, patience: Duration) -> io::Result<Vec<News>> {
        // These two garble the question, or their answers.
        let term = variable("TERM");
        if matches!(term.split('.').next(), Some("" | "screen" | "Eterm")) {
            return Ok(Vec::new());
        }
        let asked = self.opened.elapsed();
        stdout().write_all(self.decoder.ask(asked))?;
        stdout().flush()?;
        let mut news = Vec::new();
        while news.is_empty()
            && self.decoder.awaits_answer()
            && let Some(left) = (asked + patience).checked_sub(self.opened.elapsed())
        {
            news = self.next(Some(left))?;
        }
        Ok(news)
    }

    /// Whatever happens next; nothing if `patience` runs out first.
    pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Vec<News>> {
        let decoder_waits = self.decoder.deadline().map(|at| at.saturating_sub(self.opened.elapsed()));
        let patience = patience.into_iter().chain(decoder_waits).min();
        let [has_input, has_signal] = are_ready([&stdin(), self.signals.get_read()], patience);
        if has_signal {
            return Ok(self.signalled().into_iter().collect());
        } else if is_in_background() {
            return Ok(vec![News::Continued]);
        }
        let mut bytes = [0; 4096];
        let length = match has_input.then(|| unstoppable(|| read(stdin(), &mut bytes))) {
            None | Some(Err(nix::Error::EINTR | nix::Error::EAGAIN)) => 0,
            Some(Ok(0) | Err(_)) => return Ok(vec![News::Quit]),
            Some(Ok(length)) => length,
        };
        Ok(self.decoder.feed(&bytes[..length], self.opened.elapsed()))
    }

    /// The most urgent of the signals that have come. Each of them brings a repaint, or the end.
    fn signalled(&mut self) -> Option<News> {
        let news = |signal| match signal {
            SIGWINCH => (0, News::Repaint),
            SIGTSTP | SIGTTIN | SIGTTOU => (1, News::Stop),
            SIGCONT => (2, News::Continued),
            _ => (3, News::Ended(signal)),
        };
        self.signals.pending().map(news).max_by_key(|&(weight, _)| weight).map(|(_, news)| news)
    }

    /// Stops the whole job, as Ctrl-Z does outside raw mode, until it has the terminal again or is told to end.
    pub fn stop(&mut self) -> Option<News> {
        // In the session leader's own group there is no shell that could continue it.
        if getsid(None) == Ok(getpgrp()) {
            return is_in_background().then_some(News::Quit);
        }
        let mut has_stopped = false;
        loop {
            if is_in_background() {
                std::thread::sleep(SIGNAL_ARRIVES);
            }
            match self.signalled() {
                ended @ Some(News::Ended(_)) => return ended,
                Some(News::Continued) if !is_in_background() => return None,
                _ if has_stopped && !is_in_background() => return None,
                _ => has_stopped = true,
            }
            let _ = killpg(getpgrp(), Signal::SIGTSTP).and_then(|()| raise(Signal::SIGSTOP));
        }
    }
}
