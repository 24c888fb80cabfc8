//! `brittle new`

use super::failure::{Answer, Failure};
use engine::base::text::printable;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use store::files::write::create_file;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write the campaign into; no file in it is overwritten
    dir: PathBuf,
}

const TEMPLATE: [(&str, &str); 5] = [
    ("campaign.toml", include_str!("new/campaign.toml")),
    ("level1.txt", include_str!("new/level1.txt")),
    ("level2.txt", include_str!("new/level2.txt")),
    ("data/rats.toml", include_str!("new/data/rats.toml")),
    ("win.keys", include_str!("new/win.keys")),
];

pub fn main(Args { dir }: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let files = TEMPLATE.map(|(name, text)| (dir.join(name), text));
    // Checked before the first write, so that a refusal leaves no half of a campaign behind.
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let message =
            format!("{} already exists; nothing was written, so name another folder", taken.display());
        return Err(Failure::Message(message));
    }
    let data = dir.join("data");
    fs::create_dir_all(&data).map_err(|error| Failure::file("create the folder", &data, &error))?;
    for (path, text) in &files {
        create_file(path, text.as_bytes()).map_err(|error| Failure::file("write", path, &error))?;
    }
    for (path, _) in &files {
        writeln!(out, "Wrote {}", printable(&path.display().to_string()))?;
    }
    let dir = as_argument(&dir);
    writeln!(out, "\nNext:")?;
    writeln!(out, "  brittle {dir} --watch   # play it; saving a file reloads it")?;
    writeln!(out, "  brittle check {dir}     # find mistakes")?;
    writeln!(out, "  brittle solve {dir}     # prove that it can be won")?;
    Ok(Answer::Yes)
}

/// The folder as it can be pasted into a shell.
fn as_argument(dir: &Path) -> String {
    // A bare name could be taken for a subcommand or an option.
    let dir = if dir.is_relative() && !dir.starts_with(".") { Path::new(".").join(dir) } else { dir.into() };
    let text = printable(&dir.display().to_string());
    let is_plain = |c: char| c.is_alphanumeric() || "._-/:".contains(c) || c == std::path::MAIN_SEPARATOR;
    if text.chars().all(is_plain) { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
