//! A program on a real pseudo-terminal, and its screen as a player would see it.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Only a test that fails ever waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    chunks: Option<Receiver<Vec<u8>>>,
    modes_before: String,
    pub emulator: vt100::Parser,
    pub output: Vec<u8>,
    /// What it says when it is asked for its colours, ahead of saying what it is.
    pub colours: &'static str,
    /// Without this, the test answers.
    pub answers: bool,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Terminal {
    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, writer) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let (sender, chunks) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while reader
                .read(&mut buffer)
                .is_ok_and(|length| length > 0 && sender.send(buffer[..length].to_vec()).is_ok())
            {
            }
        });
        let (master, emulator) = (
            Some((pair.master, writer)),
            vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        );
        Self {
            child,
            master,
            chunks: Some(chunks),
            modes_before,
            emulator,
            output: Vec::new(),
            colours: "",
            answers: true,
        }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.master.as_mut().unwrap().1.write_all(bytes.as_ref()).unwrap();
        self
    }

    /// False once nothing more can come.
    fn read(&mut self, wait: Duration) -> bool {
        match self
            .chunks
            .as_ref()
            .map_or(Err(RecvTimeoutError::Disconnected), |chunks| chunks.recv_timeout(wait))
        {
            Ok(chunk) => {
                self.emulator.process(&chunk);
                if self.answers && self.master.is_some() && chunk.ends_with(b"\x1b[c") {
                    self.send(format!("{}\x1b[?62;c", self.colours));
                }
                self.output.extend(chunk);
                true
            }
            Err(error) => error == RecvTimeoutError::Timeout,
        }
    }

    pub fn pause(&mut self, millis: u64) -> &mut Self {
        let until = Instant::now() + Duration::from_millis(millis);
        while Instant::now() < until && self.read(until.saturating_duration_since(Instant::now())) {}
        self
    }

    pub fn text(&self) -> String {
        self.emulator.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self) {
            let may_come = self.read(Duration::from_millis(20)) && start.elapsed() < PATIENCE;
            assert!(may_come || holds(self), "never came: {what}\n{}", self.text());
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.text().contains(text))
    }

    /// `button` is 0 for the left one, 32 for a drag and 35 for a hover; `end` is `M`, or `m` for a release.
    pub fn mouse(&mut self, button: u8, text: &str, end: char) -> &mut Self {
        let screen = self.sees(text).text();
        let found = screen
            .lines()
            .enumerate()
            .find_map(|(y, line)| Some((line[..line.find(text)?].chars().count(), y)));
        let (x, y) = found.unwrap();
        self.send(format!("\x1b[<{button};{};{}{end}", x + 1, y + 1))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator
            .screen_mut()
            .set_size(rows.max(24).try_into().unwrap(), columns.max(80).try_into().unwrap());
        self.master.as_ref().unwrap().0.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill(Pid::from_raw(self.child.process_id().unwrap() as i32), signal).unwrap();
        self
    }

    /// The job that has the terminal.
    pub fn foreground(&self) -> Pid {
        Pid::from_raw(self.master.as_ref().unwrap().0.process_group_leader().unwrap())
    }

    /// Closes the terminal. The reading thread lets go of it after the repaint that the resize brings.
    pub fn hang_up(&mut self) -> &mut Self {
        self.chunks = None;
        self.resize(81, 25).master = None;
        self
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            let is_open = self.read(Duration::from_millis(2));
            match self.child.try_wait().unwrap() {
                Some(status) if !is_open => return status,
                _ => assert!(start.elapsed() < PATIENCE, "it never ended\n{}", self.text()),
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && format!("{:?}", self.master.as_ref().unwrap().0.get_termios()) == self.modes_before
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(Signal::SIGKILL);
            let _ = self.child.wait();
        }
    }
}
