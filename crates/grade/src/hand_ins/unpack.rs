//! Opening folders, zips and mails down to the texts in them, in memory and within limits.

use super::place::{Place, is_ignored};
use super::{mail, page};
use engine::base::text::cause;
use infer::MatcherType;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;
use store::files::archive::{self, NO_ZIP, Packed};
use store::files::read::{self, LARGEST_FILE};
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

/// Zips and mails within each other.
const DEEPEST: usize = 5;
/// Of a mail, or of a zip within something else.
const LARGEST_CONTAINER: u64 = 64 << 20;
/// A zip may unpack to so many times its size. Logs come to about 20.
const MOST_GROWTH: u64 = 200;
/// And to so much more, if it lies on disk or within something else.
const ALLOWANCE_ON_DISK: u64 = 1 << 30;
const ALLOWANCE_WITHIN: u64 = 32 << 20;
/// What the smallest entry counts for.
const LEAST_SIZE: u64 = 4 << 10;
const TOO_LARGE: &str = "it is larger than the limit of 64 MiB";

pub enum Contents {
    Text(String),
    Unusable(String),
    /// It tells of a student even if it is empty.
    Folder,
}

pub struct Unpacked {
    pub place: Place,
    pub contents: Contents,
}

/// `take` gets every file at or below `path`.
pub fn each_file(path: &Path, take: &dyn Fn(Unpacked)) {
    let root = Place::given(path);
    let unpacker = Unpacker { take };
    // The folder that was given may be hidden, or a link.
    let is_given_folder = |entry: &DirEntry| entry.depth() == 0 && path.is_dir();
    let is_wanted =
        |entry: &DirEntry| is_given_folder(entry) || !is_ignored(&entry.file_name().to_string_lossy());
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let (own, is_folder) = match &entry {
            Ok(entry) => (entry.path(), entry.file_type().is_dir() || is_given_folder(entry)),
            Err(error) => (error.path().unwrap_or(path), false),
        };
        let below = own.strip_prefix(path).unwrap_or(own).to_string_lossy();
        let place = root.with_path(below.split(std::path::MAIN_SEPARATOR), is_folder).unwrap_or(root.clone());
        let unreadable = |cause: String| unpacker.refuse(&place, &format!("it cannot be read: {cause}"));
        match &entry {
            Ok(_) if is_folder => unpacker.give(&place, Contents::Folder),
            // A pipe or a device could keep it waiting.
            Ok(_) if !own.is_file() => {
                unpacker.refuse(&place, "this is no ordinary file, or a link to a folder")
            }
            Ok(_) => {
                if let Err(error) = unpacker.on_disk(own, &place) {
                    unreadable(cause(&error));
                }
            }
            Err(error) => unreadable(error.io_error().map(cause).unwrap_or_default()),
        }
    }
}

struct Unpacker<'a> {
    take: &'a dyn Fn(Unpacked),
}

fn allowance(base: u64, size: u64) -> u64 {
    base.saturating_add(size.saturating_mul(MOST_GROWTH))
}

impl Unpacker<'_> {
    fn give(&self, place: &Place, contents: Contents) {
        (self.take)(Unpacked { place: place.clone(), contents });
    }

    fn refuse(&self, place: &Place, reason: &str) {
        self.give(place, Contents::Unusable(reason.into()));
    }

    fn on_disk(&self, path: &Path, place: &Place) -> io::Result<()> {
        let size = path.metadata()?.len();
        let mut file = BufReader::new(File::open(path)?);
        let left = &mut allowance(ALLOWANCE_ON_DISK, size);
        if is_zip(file.fill_buf()?) {
            self.zip(file, place, 1, left);
        } else if size > LARGEST_CONTAINER {
            self.refuse(place, TOO_LARGE);
        } else {
            let mut bytes = Vec::new();
            file.take(LARGEST_CONTAINER).read_to_end(&mut bytes)?;
            self.file(&bytes, place, 0, left);
        }
        Ok(())
    }

    /// `depth` counts the zips and mails around it, and `left` the bytes that may still be unpacked.
    fn file(&self, bytes: &[u8], place: &Place, depth: usize, left: &mut u64) {
        let head = read::text_of(&bytes[..bytes.len().min(16 << 10)]);
        let is_mail = mail::is_mail(&head);
        // Most other kinds are known by two letters, with which a text may begin too.
        let is_document = |kind: &infer::Type| {
            matches!(kind.extension(), "pdf" | "rtf")
                || (kind.matcher_type() != MatcherType::Text && head.contains('\0'))
        };
        if (is_zip(bytes) || is_mail) && depth >= DEEPEST {
            self.refuse(place, &format!("it is packed deeper than the limit of {DEEPEST} zips and mails"));
        } else if is_zip(bytes) {
            self.zip(Cursor::new(bytes), place, depth + 1, left);
        } else if is_mail {
            self.mail(bytes, place, depth + 1, left);
        } else if let Some(kind) = infer::get(bytes).filter(is_document) {
            self.refuse(
                place,
                &format!("this is a .{} file; a log is plain text, alone or in a zip", kind.extension()),
            );
        } else if bytes.len() as u64 > LARGEST_FILE {
            self.refuse(place, "it is larger than the limit of 8 MiB for a log or a run");
        } else if is_page(&head, place) {
            self.give(place, Contents::Text(page::text_of(&read::text_of(bytes))));
        } else if let Some(body) = mail::of_bare_body(&head, bytes) {
            self.give(place, Contents::Text(read::text_of(&body)));
        } else {
            self.give(place, Contents::Text(read::text_of(bytes)));
        }
    }

    fn mail(&self, bytes: &[u8], place: &Place, depth: usize, left: &mut u64) {
        if let Some(mails) = mail::of_mailbox(bytes) {
            for (mail, nth) in mails.zip(1..) {
                self.file(&mail, &place.with(&format!("message {nth}"), false), depth, left);
            }
            return;
        }
        let Some(mail) = mail::open(bytes) else { return self.refuse(place, "the mail is damaged") };
        let place = place.clone().sent_by(mail.sender, &mail.subject);
        for (name, bytes) in &mail.parts {
            self.file(bytes, &place.with(name, false), depth, left);
        }
    }

    fn zip(&self, reader: impl Read + Seek, place: &Place, depth: usize, left: &mut u64) {
        let Ok(mut zip) = ZipArchive::new(reader) else { return self.refuse(place, NO_ZIP) };
        let Ok(entries) = archive::entries(&zip) else { return self.refuse(place, NO_ZIP) };
        if place.has_extension(&["docx", "odt", "pages"])
            || entries.iter().any(|(name, _)| name == "[Content_Types].xml" || name == "mimetype")
        {
            return self.refuse(place, "this is a word processor's document; a log is plain text");
        }
        let grows_too_much = format!("it unpacks to more than the limit of {MOST_GROWTH} times its size");
        let mut total = 0;
        for (_, packed) in entries.iter().filter(|(_, packed)| packed.size <= LARGEST_CONTAINER) {
            total += packed.size.max(LEAST_SIZE);
        }
        // The entries that are to blame are refused by themselves, since the others may be a whole class's.
        let is_over = total > *left;
        let is_to_blame =
            |packed: &Packed| is_over && packed.size > allowance(LEAST_SIZE, packed.compressed_size);
        let cost = |packed: &Packed| {
            let is_refused = packed.size > LARGEST_CONTAINER || is_to_blame(packed);
            if is_refused { LEAST_SIZE } else { packed.size.max(LEAST_SIZE) }
        };
        let Some(rest) = left.checked_sub(entries.iter().map(|(_, packed)| cost(packed)).sum()) else {
            return self.refuse(place, &grows_too_much);
        };
        *left = rest;
        let mut is_empty = true;
        for (name, packed) in entries {
            let is_folder = name.ends_with('/');
            let Some(place) = place.with_path(name.split('/'), is_folder) else { continue };
            is_empty = false;
            if is_folder {
                self.give(&place, Contents::Folder);
                continue;
            }
            if packed.size > LARGEST_CONTAINER {
                self.refuse(&place, TOO_LARGE);
                continue;
            }
            if is_to_blame(&packed) {
                self.refuse(&place, &grows_too_much);
                continue;
            }
            match packed.unpack(&mut zip) {
                Ok(bytes) => {
                    // One student's zip cannot use up what the whole class may unpack to.
                    let mut own = allowance(ALLOWANCE_WITHIN, packed.compressed_size).min(*left);
                    *left -= own;
                    self.file(&bytes, &place, depth, &mut own);
                    *left += own;
                }
                Err(reason) => self.refuse(&place, reason),
            }
        }
        if is_empty {
            self.refuse(place, "the zip is empty");
        }
    }
}

fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

fn is_page(head: &str, place: &Place) -> bool {
    let has_tags = head.trim_start().starts_with('<') && (head.contains("</") || head.contains("<br"));
    has_tags || place.has_extension(&["html", "htm"])
}
