//! Reading one text file.

use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::text::{cause, decode, with_plain_spaces};
use records::journal::MAGIC;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const LARGEST_FILE: u64 = 8 << 20;
pub const TOO_LARGE: &str = "the file is larger than the limit of 8 MiB; split it";
/// How a zip, an RTF and a PDF begin.
const DOCUMENT_SIGNATURES: [&[u8]; 3] = [b"PK\x03\x04", b"{\\rtf", b"%PDF"];

/// `GameSessionHistory.txt`, and what it is called after being moved aside or renamed.
pub fn is_named_like_a_log(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("gamesessionhistory"))
}

/// A level or data file. Only a regular file will do: a pipe or a device could keep the game waiting.
pub fn source(path: &Path) -> Result<Source, Diagnostic> {
    let name = path.display().to_string();
    let unreadable =
        |error| Diagnostic::about_file(&name, &format!("cannot be read: {}; check the path", cause(&error)));
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Diagnostic::about_file(&name, "this is not an ordinary file; name a text file"));
    }
    source_from(&name, File::open(path).map_err(unreadable)?)
}

pub fn source_from(name: &str, reader: impl Read) -> Result<Source, Diagnostic> {
    let refuse = |problem: &str| Err(Diagnostic::about_file(name, problem));
    let mut bytes = Vec::new();
    if let Err(error) = reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes) {
        return refuse(&format!("cannot be read: {}; check the path", cause(&error)));
    }
    if bytes.len() as u64 > LARGEST_FILE {
        return refuse(TOO_LARGE);
    }
    if DOCUMENT_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return refuse("this is a word processor's document or an archive; save it as plain text");
    }
    Ok(Source::new(name, text_of(&bytes)))
}

/// What editors and mail make of spaces is undone, except in a journal, whose checksums cover them.
pub fn text_of(bytes: &[u8]) -> String {
    let text = decode(bytes);
    if text.starts_with(MAGIC) { text } else { with_plain_spaces(text) }
}
