//! The last guard of all that is printed: no character from a file gives the terminal an order.

use engine::base::text::is_unsafe;
use std::io::{self, Write};

/// Writes each unsafe character as `\u001b`, which in JSON means the same. Tabs and line ends pass.
pub struct Escaping<W: Write> {
    out: W,
    /// The start of a line. A write may end in the middle of a character.
    pending: Vec<u8>,
}

impl<W: Write> Escaping<W> {
    pub fn new(out: W) -> Self {
        Self { out, pending: Vec::new() }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.pending);
        self.out.write_all(escaped(&String::from_utf8_lossy(&bytes)).as_bytes())
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        if bytes.ends_with(b"\n") {
            self.pass_on()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.out.flush()
    }
}

pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_layout = matches!(c, '\n' | '\t') || text[at..].starts_with("\r\n");
        if is_unsafe(c) && !is_layout {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_spelt_out_wherever_the_writes_end() {
        let mut written = Vec::new();
        let mut out = Escaping::new(&mut written);
        for byte in "é\x1b[2J\r\u{9b}\u{202e}\tend\r\nlast".bytes() {
            out.write_all(&[byte]).unwrap();
        }
        out.flush().unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), "é\\u001b[2J\\u000d\\u009b\\u202e\tend\r\nlast");
    }
}
