use super::{FIRST_PUZZLE, Page};
use crate::protocol::Download;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const LEVEL: &str = include_str!("../../../../tests/fixtures/tour/level1.txt");

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_level_and_a_zip_are_played_at_once() {
    let zip = zipped(&[("crypt/campaign.toml", "name = 'Crypt'"), ("crypt/level1.txt", LEVEL)]);
    for (name, bytes, title) in [("cave.txt", LEVEL.into(), "cave"), ("crypt.zip", zip, "Crypt")] {
        let mut page = Page::new();
        assert!(page.open(name, bytes.clone()).last().run.as_ref().unwrap().title.starts_with(title));
        assert_eq!(page.download(Download::Campaign), bytes);
    }
}

#[test]
fn what_cannot_be_opened_is_named_and_leaves_the_run_alone() {
    let mut page = Page::new();
    let playing = page.link("puzzle=1").last().playing.clone();
    for (name, bytes, problem) in [
        ("a.zip", b"PK".to_vec(), "a.zip:1:1: error: this is no zip"),
        ("b.zip", zipped(&[("notes.md", "")]), "the folder has no level in it"),
        (
            "c.zip",
            zipped(&[("level1.txt", LEVEL), ("campaign.toml", "nmae = 1")]),
            "campaign.toml:1:1: error",
        ),
        ("d.txt", Vec::new(), "d.txt:1:1: error"),
        ("e.toml", Vec::new(), "zip the campaign's whole folder"),
        ("f.brittle", b"brittle-run 99\n".to_vec(), "a newer version"),
        ("g.brittle", vec![0xff; 9], "this is no run"),
        ("h.pdf", b"%PDF-1.4".to_vec(), "save it as plain text"),
    ] {
        page.open(name, bytes).is_told(&format!("{name} cannot be opened")).is_told(problem);
        assert_eq!(page.last().playing, playing);
    }
}

#[test]
fn a_solution_that_no_longer_wins_is_told_of_but_stops_no_play() {
    let zip = zipped(&[
        ("campaign.toml", "edition = 2\nsolution = 'win.keys'"),
        ("level1.txt", LEVEL),
        ("win.keys", "."),
    ]);
    let mut page = Page::new();
    page.open("crypt.zip", zip).is_told("can be played").is_told("no longer wins");
    assert!(page.last().playing.is_some());
}

#[test]
fn a_run_goes_away_and_comes_back_as_one_and_an_old_file_takes_nothing_back() {
    let (mut here, mut there) = (Page::new(), Page::new());
    let early = here.link("seed=7").types("..").download(Download::Journal);
    let later = there
        .open("run.brittle", early.clone())
        .sees("from turn 2.")
        .types("...")
        .download(Download::Journal);
    here.open("run (1).brittle", later).sees("from turn 5.");
    here.open("run.brittle", early).sees("from turn 5.");
    // With several unfinished runs, this would show their list.
    here.reopened().types("c").sees("from turn 5.");
}

#[test]
fn a_finished_run_or_its_log_is_watched_and_changes_no_score() {
    let mut winner = Page::new();
    winner.link("puzzle=1").types(FIRST_PUZZLE);
    for (name, what) in [("run.brittle", Download::Journal), ("GameSessionHistory.txt", Download::Log)] {
        let mut page = Page::new();
        assert_eq!(page.link("puzzle=2").open(name, winner.download(what)).sees("speed").run_count(), 1);
        // The buttons must not give the watcher's own run for the one on the screen.
        assert!(page.last().run.is_none());
        assert!(page.press("\x1b").last().run.is_some());
    }
}

#[test]
fn an_export_is_imported_whole_and_only_once() {
    let mut old = Page::new();
    old.stored.insert(("recipes.txt".into(), 0), "haste: 2 fern\n".into());
    old.stored.insert(("settings.toml".into(), 0), "preset = 'vi'\n".into());
    let mut old = old.reopened();
    old.link("puzzle=2").link("seed=7").types(".");
    let export = old.download(Download::Everything);

    let mut new = Page::new();
    new.link("puzzle=1").types(FIRST_PUZZLE);
    new.open("all.zip", export.clone()).is_told("2 runs added, and 0 known already.");
    new.open("all.zip", export).is_told("0 runs added, and 2 known already.");
    let mut new = new.reopened();
    assert_eq!(new.run_count(), 3);
    assert_eq!(new.stored[&("recipes.txt".into(), 0)], "haste: 2 fern\n");
    new.sees("One of your 2 unfinished runs").link("seed=7").sees("from turn 1.").sees("KHJL");
}

#[test]
fn an_import_names_what_it_leaves_out() {
    let mut page = Page::new();
    page.open("all.zip", zipped(&[("runs/x/run.brittle", "junk"), ("settings.toml", "garbage[")]));
    page.is_told("0 runs added").is_told("x/run.brittle is not a Brittle run").is_told("settings.toml:1:");
    assert!(page.stored.is_empty());
}

#[test]
fn in_an_export_the_run_that_was_played_last_has_the_latest_time() {
    let mut page = Page::new();
    page.link("seed=7").link("puzzle=2").link("seed=7");
    let zip = ZipArchive::new(Cursor::new(page.download(Download::Everything))).unwrap();
    let [older, newer] = [0, 1].map(|index| zip.by_index_data(index).unwrap().last_modified().unwrap());
    assert!(older > newer && newer.year() == 2026);
}
