//! What a file turns out to be that was chosen or dropped on the page.

use crate::backup;
use dungeons::check::unused;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use records::journal::MAGIC;
use records::playback::Recording;
use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;
use store::files::archive::Archive;
use store::files::folder::Folder;
use store::files::names::has_extension;
use store::files::{gather, locate, read};
use store::runs::recorded;

pub enum Opened {
    /// With all that `check` finds. Some errors leave it playable.
    Campaign(Option<Box<Loaded>>, Vec<Diagnostic>),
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
        if !locate::is_campaign(&folder) && backup::is_backup(&archive) {
            return Ok(Opened::Backup(archive));
        }
        let bundle = gather::held_campaign(folder.clone(), &report);
        Ok(checked(path, Some(&folder), bundle, report))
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
        Ok(checked(path, None, bundle, report))
    }
}

fn checked(path: &Path, folder: Option<&Folder>, bundle: Bundle, report: Report) -> Opened {
    let playable = check::campaign(path, folder, &bundle, &report).filter(|checked| checked.is_playable);
    unused::warn(&bundle, &report);
    let found = gather::findings(None, &bundle, report);
    Opened::Campaign(playable.map(|it| Box::new(Loaded { bundle, content: it.content })), found)
}
