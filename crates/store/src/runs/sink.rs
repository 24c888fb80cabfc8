//! A file that only grows, and that keeps what it could not write until it can.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Sink {
    path: PathBuf,
    file: Option<File>,
    unwritten: Vec<u8>,
}

impl Sink {
    /// Appends to `path`, which is created on the first write.
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None, unwritten: Vec::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Unbuffered: once this returns `Ok`, killing the process loses nothing.
    pub fn append(&mut self, bytes: impl Into<Vec<u8>>) -> io::Result<()> {
        // A journal's first lines may be very large, so they are not copied.
        if self.unwritten.is_empty() {
            self.unwritten = bytes.into();
        } else {
            self.unwritten.append(&mut bytes.into());
        }
        while !self.unwritten.is_empty() {
            let file = match &mut self.file {
                Some(file) => file,
                None => self.file.insert(OpenOptions::new().append(true).create(true).open(&self.path)?),
            };
            match file.write(&self.unwritten) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(written) => drop(self.unwritten.drain(..written)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_not_be_written_follows_once_it_can() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("late");
        let mut sink = Sink::new(folder.join("file"));
        assert!(sink.append("one ").is_err());
        std::fs::create_dir(&folder).unwrap();
        sink.append("two").unwrap();
        assert_eq!(std::fs::read_to_string(sink.path()).unwrap(), "one two");
    }
}
