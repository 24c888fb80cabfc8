//! A log that is being written, with its packed content kept last.

use records::log::packed::without_block;
use records::store::LogText;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

#[derive(Debug)]
pub enum LogFile {
    Ordinary(Rewritable),
    /// A pipe or a device.
    Stream(Stream),
}

impl LogFile {
    /// An ordinary file already holds the first `written` bytes of the log's lines.
    pub fn open(path: &Path, written: usize) -> io::Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        if file.metadata()?.is_file() {
            Ok(Self::Ordinary(Rewritable { file, written, is_whole: false }))
        } else {
            Ok(Self::Stream(Stream { file, written: 0, owed: String::new() }))
        }
    }

    /// Unbuffered: once this returns `Ok`, killing the process loses no line. A failed write can be repeated.
    pub fn write(&mut self, log: LogText) -> io::Result<()> {
        match self {
            Self::Ordinary(file) => file.write(log),
            Self::Stream(stream) => stream.write(log),
        }
    }

    /// Only the first `length` bytes of the lines still hold.
    pub fn shorten(&mut self, length: usize) {
        match self {
            Self::Ordinary(file) => file.shorten(length),
            Self::Stream(stream) => stream.start_over(),
        }
    }
}

#[derive(Debug)]
pub struct Rewritable {
    file: File,
    /// How much of the lines it holds.
    written: usize,
    /// Those are followed by the packed content, and by nothing else.
    is_whole: bool,
}

impl Rewritable {
    fn shorten(&mut self, length: usize) {
        self.written = self.written.min(length);
        self.is_whole = false;
        // The next write cuts it too, but a process that is killed before that must leave the start of a true log.
        let _ = self.file.set_len(self.written as u64);
    }

    fn write(&mut self, log: LogText) -> io::Result<()> {
        if self.is_whole && self.written == log.lines.len() {
            return Ok(());
        }
        let was_whole = std::mem::replace(&mut self.is_whole, false);
        // The new lines go over the packed content, which moves down in the same write.
        let tail = [&log.lines.as_bytes()[self.written..], log.packed.as_bytes()].concat();
        self.file.seek(SeekFrom::Start(self.written as u64))?;
        self.file.write_all(&tail)?;
        if !was_whole {
            // Another release may have packed the same content into more bytes.
            self.file.set_len((self.written + tail.len()) as u64)?;
        }
        self.written = log.lines.len();
        self.is_whole = true;
        Ok(())
    }
}

#[derive(Debug)]
pub struct Stream {
    file: File,
    written: usize,
    /// The packed content, while it has yet to follow the latest lines.
    owed: String,
}

impl Stream {
    fn write(&mut self, log: LogText) -> io::Result<()> {
        while self.written < log.lines.len() {
            match self.file.write(&log.lines.as_bytes()[self.written..]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.written += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            if self.owed.is_empty() {
                self.owed = log.packed.into();
            }
        }
        Ok(())
    }

    pub fn write_packed_content(&mut self) -> io::Result<()> {
        self.file.write_all(std::mem::take(&mut self.owed).as_bytes())
    }

    /// What was sent cannot be taken back, so after an undo the log is sent again, as a game of its own.
    fn start_over(&mut self) {
        // The next write reports a stream that has failed.
        let _ = self.write_packed_content();
        self.written = 0;
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let _ = self.write_packed_content();
    }
}

/// How much of the log's lines a file holds, if it holds nothing but those and packed content.
pub fn lines_held(file: &[u8], log: LogText) -> Option<usize> {
    if log.whole().as_bytes().starts_with(file) {
        return Some(file.len().min(log.lines.len()));
    }
    let lines = without_block(file);
    log.lines.as_bytes().starts_with(lines).then_some(lines.len())
}
