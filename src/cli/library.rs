//! `brittle add` and `brittle remove`

use super::failure::{Answer, Failure};
use super::warnings::Warnings;
use check::pack::Opened;
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::base::text::{canonical, counted};
use engine::content::pack::{Cover, Pack};
use records::library;
use std::io::Write;
use std::path::{Path, PathBuf};
use store::files::home::Home;
use store::files::{gather, locate};
use store::runs::DiskStore;

#[derive(clap::Args)]
pub struct AddArgs {
    /// A pack's or a campaign's folder or .zip, or a level file
    path: PathBuf,
}

#[derive(clap::Args)]
pub struct RemoveArgs {
    /// As the title menu shows it
    name: String,
}

fn store() -> DiskStore {
    DiskStore { home: Home::find(), log: None }
}

/// Whatever a path names, as a pack. What `check` finds in one that can be played is told on stderr.
pub fn open(path: &Path) -> Result<Pack, Vec<Diagnostic>> {
    let Opened { pack, mut found } = match locate::folder(path).map_err(|error| vec![error])? {
        Some(folder) => Opened::folder(&folder, &[]),
        None => {
            let report = Report::default();
            Opened::level(path, gather::gather(Some(path), &[], &report), report)
        }
    };
    let Some(pack) = pack else {
        found.retain(Diagnostic::is_error);
        return Err(found);
    };
    Warnings { found }.tell();
    Ok(pack)
}

pub fn add(AddArgs { path }: AddArgs, out: &mut dyn Write) -> Result<Answer, Failure> {
    let pack = open(&path)?;
    let store = store();
    let was_there = library::has(&store, &pack);
    library::add(&store, &pack).map_err(|error| Failure::file("write to", &store.home.library(), &error))?;
    let (name, size) = (&pack.cover.name, counted(pack.puzzles.len(), "dungeon"));
    if was_there {
        writeln!(out, "Replaced {name} with this version: {size}. Its medals are kept.")?;
    } else {
        writeln!(out, "Added {name}: {size}. It is in the title menu.")?;
    }
    Ok(Answer::Yes)
}

/// "Riddles, by A. Mason"
fn in_full(Cover { name, author, .. }: &Cover) -> String {
    if author.is_empty() { name.clone() } else { format!("{name}, by {author}") }
}

pub fn remove(RemoveArgs { name }: RemoveArgs, out: &mut dyn Write) -> Result<Answer, Failure> {
    let store = store();
    let (packs, _) = library::packs(&store);
    let is_wanted = |text: &str| text.to_lowercase() == canonical(&name).to_lowercase();
    let mut named: Vec<&Pack> = packs.iter().filter(|pack| is_wanted(&in_full(&pack.cover))).collect();
    if named.is_empty() {
        named.extend(packs.iter().filter(|pack| is_wanted(&pack.cover.name)));
    }
    let [pack] = named[..] else {
        let names: Vec<String> = packs.iter().map(|pack| format!("`{}`", in_full(&pack.cover))).collect();
        let problem = if named.is_empty() { "no pack" } else { "several packs" };
        let cure = if names.is_empty() {
            "it is empty".into()
        } else {
            format!("write one of {}", names.join(", "))
        };
        return Err(Failure::Message(format!("the library has {problem} called `{name}`; {cure}")));
    };
    library::remove(&store, pack)
        .map_err(|error| Failure::file("write to", &store.home.library(), &error))?;
    writeln!(out, "Removed {}. Its runs and medals are kept.", pack.cover.name)?;
    Ok(Answer::Yes)
}
