//! What a file turns out to be that was chosen or dropped on the page.

use crate::backup;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use records::journal::MAGIC;
use records::playback::Recording;
use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;
use store::files::archive::Archive;
use store::files::folder::Folder;
use store::files::names::has_extension;
use store::files::{gather, locate, pack, read};
use store::runs::recorded;

pub enum Opened {
    /// A pack, a campaign or a level.
    Dungeons(check::pack::Opened),
    Journal(Box<Recording>),
    /// A log can be watched, but not played on.
    Log(Box<Recording>),
    Backup(Rc<Archive>),
}

pub fn open(name: &str, bytes: &[u8]) -> Result<Opened, Diagnostic> {
    let path = Path::new(name);
    let report = Report::default();
    if has_extension(path, "zip") {
        let archive = Rc::new(Archive::read(path, Cursor::new(bytes.to_vec()))?);
        let folder = locate::unwrapped(Folder::in_zip(path, archive.clone()));
        if !locate::is_campaign(&folder) && !pack::is_pack(&folder) && backup::is_backup(&archive) {
            return Ok(Opened::Backup(archive));
        }
        Ok(Opened::Dungeons(check::pack::Opened::folder(&folder, &[])))
    } else if recorded::begins_like_a_run_or_log(bytes) || has_extension(path, "brittle") {
        let text = read::text_of(bytes);
        let is_journal = text.starts_with(MAGIC);
        if !is_journal && has_extension(path, "brittle") {
            return Err(Diagnostic::about_file(
                name,
                "this is no run, or is damaged at its very start; get it again",
            ));
        }
        let recording = Box::new(recorded::recording_in(&Source::new(name, text))?);
        Ok(if is_journal { Opened::Journal(recording) } else { Opened::Log(recording) })
    } else if has_extension(path, "toml") {
        let message = "this is a mod or a part of a campaign; zip the campaign's whole folder, and open that";
        Err(Diagnostic::about_file(name, message))
    } else {
        let bundle = gather::held_level(read::source_from(name, bytes)?, &report);
        Ok(Opened::Dungeons(check::pack::Opened::level(path, bundle, report)))
    }
}
