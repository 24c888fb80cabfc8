//! The `data/` beside a lone level, which applies only if a `campaign.toml` lies there too.

use super::folder::Folder;
use super::names::folder_of;
use super::{locate, mods};
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::base::report::Report;
use engine::content::bundle::{Bundle, PREFIX};
use engine::content::campaign::Content;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The folder, if it has data files and none of them is in the lone level's bundle.
fn unread(level: &Path, bundle: &Bundle) -> Option<PathBuf> {
    let files = Folder::on_disk(folder_of(level)).files("data", "toml", &Report::default());
    let real = |path: &Path| path.canonicalize().ok();
    let read: BTreeSet<_> = bundle.data.iter().filter_map(|file| real(Path::new(&file.name))).collect();
    let is_read = |name: &PathBuf| real(&folder_of(level).join(name)).is_none_or(|it| read.contains(&it));
    if !bundle.alone || files.is_empty() || files.iter().any(is_read) || locate::is_part_of_campaign(level) {
        return None;
    }
    Some(level.with_file_name("data"))
}

fn cure(data: &Path) -> String {
    format!("name the whole folder, add a campaign.toml to it, or give `--mod {}`", data.display())
}

pub fn warn(level: &Path, bundle: &Bundle, report: &Report) {
    let Some(data) = unread(level, bundle) else { return };
    let Some(source) = bundle.levels.first() else { return };
    let message = format!("the `data/` beside this level is not read when it stands alone; {}", cure(&data));
    report.add(Severity::Warning, &Source::new(&*source.name, ""), || (1, 1), &message);
}

/// Gives the errors about unknown things that this data defines their true cure.
pub fn explain(level: &Path, bundle: &Bundle, found: &mut [Diagnostic]) {
    let is_unknown = |found: &Diagnostic| found.is_error() && found.message.starts_with("unknown ");
    if !found.iter().any(is_unknown) {
        return;
    }
    let Some(data) = unread(level, bundle) else { return };
    // Read the level again with that data, to see which errors go away.
    let report = Report::default();
    let mut whole = bundle.clone();
    let built_in = whole.data.iter().take_while(|file| file.name.starts_with(PREFIX)).count();
    whole.data.splice(built_in..built_in, mods::of_campaign(&Folder::on_disk(folder_of(level)), &report));
    if Content::read(&whole, &report).is_none() {
        return;
    }
    let place = |found: &Diagnostic| (found.file.clone(), found.line, found.column);
    let remaining: BTreeSet<_> = report.finish().iter().filter(|it| it.is_error()).map(place).collect();
    for error in found.iter_mut().filter(|found| is_unknown(found) && !remaining.contains(&place(found))) {
        let cause = error.message.split("; ").next().unwrap_or("");
        let cure = engine::base::text::printable(&cure(&data));
        error.message = format!("{cause}; the `data/` beside the level has it, so {cure}");
    }
}
