//! All that a browser keeps, as one zip. It is laid out as `BRITTLE_HOME` is, so it also moves to a terminal and back.

use crate::host::BrowserHost;
use chrono::{Datelike, NaiveDateTime, TimeDelta, Timelike};
use engine::base::diagnostic::Source;
use engine::base::text::{counted, printable};
use records::journal::{JOURNAL_NAME, Journal, Unreadable};
use records::memory::{MemoryStore, ORDER, is_cache, path_in};
use records::moving::Arrival;
use records::store::{LIBRARY, Note, RECIPE_BOOK, RunName, RunStore, SETTINGS};
use records::{archive, library};
use screens::host::Host;
use screens::settings::Settings;
use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use store::files::archive::{Archive, LARGEST_ZIP};
use store::files::names::file_name;
use store::files::read;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

pub fn export(store: &MemoryStore) -> ZipResult<Vec<u8>> {
    let mut paths = BTreeSet::from_iter(store.paths());
    // Whoever finds no summary makes one, and in a terminal the run's log with it.
    paths.retain(|path| !is_cache(path) && store.read(path).is_some_and(|text| !text.is_empty()));
    paths.insert(ORDER.into());
    let journals: Vec<String> = store.runs().iter().map(|run| path_in(run, JOURNAL_NAME)).collect();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths {
        // A terminal tells by the journals' times which run was played last. A zip counts in steps of two seconds.
        let age = journals.iter().position(|journal| *journal == path).unwrap_or(0) as i64;
        let time = zip_time(store.now().local() - TimeDelta::seconds(2 * age));
        zip.start_file(&path, SimpleFileOptions::default().last_modified_time(time))?;
        zip.write_all(store.read(&path).unwrap_or_default().as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn zip_time(time: NaiveDateTime) -> DateTime {
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(|part| part as u8);
    DateTime::from_date_and_time(time.year() as u16, month, day, hour, minute, second).unwrap_or_default()
}

pub fn is_backup(archive: &Archive) -> bool {
    archive.below(Path::new("")).any(|path| path.ends_with(JOURNAL_NAME) || path.ends_with(ORDER))
}

/// Adds to what is there, and tells in words what it did. With an error it has changed nothing.
pub fn import(archive: &Archive, host: &BrowserHost) -> Result<String, String> {
    let paths: Vec<&Path> = archive.below(Path::new("")).collect();
    let size = paths.iter().filter_map(|path| archive.size(path)).fold(0, u64::saturating_add);
    if size > LARGEST_ZIP {
        return Err("it unpacks to more than the limit of 250 MB; leave some runs out".into());
    }
    let text = |path: &Path| match archive.bytes(path) {
        Ok(bytes) => Ok(read::text_of(&bytes)),
        Err(problem) => Err(format!("{}: {problem}", path.display())),
    };
    let if_there = |path: PathBuf| archive.size(&path).map(|_| text(&path)).transpose();
    let named =
        |name: &str| paths.iter().find(|path| path.ends_with(name)).map(|path| text(path)).transpose();

    let mut runs = Vec::new();
    for journal in paths.iter().filter(|path| path.ends_with(JOURNAL_NAME)) {
        let note = |note: Note| if_there(journal.with_file_name(note.file_name()));
        runs.push(Brought {
            name: printable(&journal.parent().map(file_name).unwrap_or_default()),
            journal: text(journal)?,
            solvers_best: note(Note::SolversBest)?,
            recovered_from: note(Note::RecoveredFrom)?,
        });
    }
    let (order, settings, recipes) =
        (named(ORDER)?.unwrap_or_default(), named(SETTINGS)?, named(RECIPE_BOOK)?);
    let is_shelved = |path: &&&Path| path.parent().is_some_and(|folder| folder.ends_with(LIBRARY));
    let shelved: Vec<(&Path, String)> = paths
        .iter()
        .filter(is_shelved)
        .map(|&path| Ok((path, text(path)?)))
        .collect::<Result<_, String>>()?;
    let superseded: BTreeSet<String> = runs.iter().filter_map(|run| run.recovered_from.clone()).collect();
    runs.retain(|run| !superseded.contains(&run.name));
    runs.sort_by_cached_key(|run| order.lines().position(|name| name == run.name));

    let mut told = add_runs(&runs, &host.store);
    if let Some(settings) = settings.filter(|text| host.store.read(SETTINGS).as_ref() != Some(text)) {
        match Settings::parse(&Source::new(SETTINGS, &*settings)) {
            Ok(_) => {
                host.write_settings(&settings, true).map_err(|error| error.to_string())?;
                told += "\nThe file's settings are in force.";
            }
            Err(errors) => {
                told += "\nYour settings stay, since the file's have an error:";
                for error in errors.iter().take(1) {
                    told += &format!("\n{error}");
                }
            }
        }
    }
    told += &add_packs(&shelved, &host.store);
    add_recipes(&recipes.unwrap_or_default(), &host.store);
    Ok(told)
}

struct Brought {
    name: String,
    journal: String,
    solvers_best: Option<String>,
    recovered_from: Option<String>,
}

/// Tells how that went. A journal is copied as it is, so that one of a newer version is not lost.
fn add_runs(runs: &[Brought], store: &MemoryStore) -> String {
    let (kept, _) = archive::scores(store);
    let (mut added, mut known) = (0, 0);
    let mut left_out = String::new();
    for run in runs {
        let own_name = RunName(run.name.clone().into());
        let arrival = match Journal::parse(run.journal.as_bytes()) {
            Ok(journal) => Arrival::of(&journal, &kept, store),
            Err(Unreadable::Newer { .. }) => match store.read(&path_in(&own_name, JOURNAL_NAME)) {
                Some(here) if here == run.journal => Arrival::Known(own_name.clone()),
                _ => Arrival::New,
            },
            Err(problem) => {
                left_out += &format!("\n{own_name}/{JOURNAL_NAME} {problem}. It is left out.");
                continue;
            }
        };
        if matches!(arrival, Arrival::Known(_)) {
            known += 1;
            continue;
        }
        let name = store.add_run((!run.name.is_empty()).then_some(own_name), &run.journal);
        if let Arrival::Ahead(outdated) = arrival {
            store.set_note(&name, Note::RecoveredFrom, &outdated.to_string());
        }
        if let Some(best) = &run.solvers_best {
            store.set_note(&name, Note::SolversBest, best);
        }
        added += 1;
    }
    format!("{} added, and {known} known already.{left_out}", counted(added, "run"))
}

/// A pack that is here already stays, since it may be the newer version.
fn add_packs(files: &[(&Path, String)], store: &MemoryStore) -> String {
    let mut told = String::new();
    for (path, text) in files {
        match library::parse(text) {
            Ok(pack) if library::has(store, &pack) => {}
            Ok(pack) => {
                library::add(store, &pack).expect("memory can be written");
                told += &format!("\n{} is in the library.", pack.cover.name);
            }
            Err(problem) => told += &format!("\n{} {problem}.", printable(&path.display().to_string())),
        }
    }
    told
}

fn add_recipes(recipes: &str, store: &MemoryStore) {
    let known = store.read(RECIPE_BOOK).unwrap_or_default();
    let mut known: BTreeSet<&str> = known.lines().collect();
    for page in recipes.lines() {
        if known.insert(page) {
            store.append(RECIPE_BOOK, &format!("{page}\n"));
        }
    }
}
