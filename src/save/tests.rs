//! Saving and resuming.

use super::folder::Folder;
use super::journal::{Act, Chain, Journal};
use super::playback::Recording;
use super::run::{Run, SavePaths};
use super::summary::Summary;
use super::{archive, resume};
use crate::base::rng::Rng;
use crate::files::gather::Loaded;
use crate::files::home::Home;
use crate::game::command::Command;
use crate::game::testing::{self, Game};
use std::fs;
use tempfile::TempDir;

fn paths(home: &TempDir) -> SavePaths {
    SavePaths { home: Home::at(home.path()), log: Some(home.path().join("log.txt")) }
}

fn start(home: &TempDir, seed: u64) -> (Run, Game) {
    let loaded = Loaded::from_bundle(testing::playground()).unwrap();
    (Run::start(loaded, seed, &paths(home), &mut Vec::new()), Game::of(&testing::playground(), seed))
}

/// Gives the same random commands to a run and to a game that is never saved.
fn play(run: &mut Run, game: &mut Game, commands: usize, rng: &mut Rng) {
    for _ in 0..commands {
        let command = game.random_command(rng);
        assert_eq!(run.command(command, &mut Vec::new()), game.act(command).map(drop));
    }
}

/// A run of some length that was killed.
fn abandoned(home: &TempDir) -> (Folder, Game) {
    let (mut run, mut game) = start(home, u64::MAX);
    play(&mut run, &mut game, 60, &mut Rng::stream(1, "abandoned", &[]));
    (run.folder().unwrap().clone(), game)
}

#[test]
fn a_run_resumes_at_the_very_state_whether_suspended_or_killed() {
    for seed in 0..6 {
        let (home, rng) = (tempfile::tempdir().unwrap(), &mut Rng::stream(seed, "resuming", &[]));
        let (mut run, mut game) = start(&home, seed);
        for round in 0..12 {
            play(&mut run, &mut game, 70, rng);
            let folder = run.folder().unwrap().clone();
            if game.state.is_over() {
                break;
            }
            if round % 3 > 0 {
                run.suspend();
            }
            drop(run);
            run = resume::latest(&paths(&home)).unwrap();
            assert_eq!((run.state(), run.folder()), (&game.state, Some(&folder)));
        }
        let log = Recording::read(&run.folder().unwrap().journal()).unwrap().play_whole().log;
        assert_eq!(fs::read_to_string(run.kept_log().unwrap()).unwrap(), log);
        assert_eq!(fs::read_to_string(home.path().join("log.txt")).unwrap(), log);
    }
}

#[test]
fn a_torn_last_line_is_dropped_and_a_short_log_made_whole() {
    let home = tempfile::tempdir().unwrap();
    let (folder, game) = abandoned(&home);
    fs::write(folder.journal(), [fs::read(folder.journal()).unwrap(), b"0badf00d 17".to_vec()].concat())
        .unwrap();
    let log = fs::read_to_string(home.path().join("log.txt")).unwrap();
    fs::write(folder.0.join(crate::log::LOG_NAME), &log[..100]).unwrap();
    let mut run = resume::latest(&paths(&home)).unwrap();
    assert_eq!((run.state(), run.folder()), (&game.state, Some(&folder)));
    assert_eq!(run.notices(), &Vec::<String>::new());
    assert!(fs::read_to_string(run.kept_log().unwrap()).unwrap().starts_with(&log));
    assert_eq!(Recording::read(&folder.journal()).unwrap().journal.damaged_line, None);
}

#[test]
fn a_damaged_run_is_named_left_untouched_and_recovered_once() {
    let home = tempfile::tempdir().unwrap();
    let (folder, _) = abandoned(&home);
    let mut lines: Vec<String> =
        fs::read_to_string(folder.journal()).unwrap().lines().map(|line| format!("{line}\n")).collect();
    lines.remove(12);
    fs::write(folder.journal(), lines.concat()).unwrap();
    let mut run = resume::latest(&paths(&home)).unwrap();
    assert_eq!(run.commands().len(), 10);
    assert!(
        run.notices().concat().contains(&format!("{} is damaged from line 13", folder.journal().display()))
    );
    assert_eq!(fs::read_to_string(folder.journal()).unwrap(), lines.concat());
    run.command(Command::GiveUp, &mut Vec::new()).unwrap();
    assert_eq!(resume::latest(&paths(&home)).unwrap_err(), Vec::<String>::new());
}

#[test]
fn a_newer_format_or_rules_revision_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let (folder, _) = abandoned(&home);
    let text = fs::read_to_string(folder.journal()).unwrap();
    let mut header = Journal::parse(text.as_bytes()).unwrap().header;
    header.rules += 1;
    for newer in [text.replacen("brittle-run 1", "brittle-run 2", 1), Chain::default().header(&header)] {
        fs::write(folder.journal(), &newer).unwrap();
        assert!(resume::latest(&paths(&home)).unwrap_err()[0].contains("saved by a newer version"));
        assert_eq!(fs::read_to_string(folder.journal()).unwrap(), newer);
    }
}

#[test]
fn two_processes_never_play_the_same_run() {
    let home = tempfile::tempdir().unwrap();
    let (older, _) = abandoned(&home);
    let _newer = start(&home, 2);
    let second = resume::latest(&paths(&home)).unwrap();
    assert_eq!(second.folder(), Some(&older));
    assert!(resume::latest(&paths(&home)).unwrap_err().iter().all(|why| why.contains("another terminal")));
}

#[test]
fn an_end_is_final_even_if_nothing_was_written_after_its_command() {
    let home = tempfile::tempdir().unwrap();
    let (mut run, _) = start(&home, 1);
    let (folder, log) = (run.folder().unwrap().clone(), run.kept_log().unwrap());
    let before = fs::read(&log).unwrap();
    run.command(Command::GiveUp, &mut Vec::new()).unwrap();
    drop(run);
    fs::remove_file(folder.summary()).and(fs::write(&log, before)).unwrap();
    assert!(resume::latest(&paths(&home)).is_err());
    assert!(fs::read_to_string(log).unwrap().contains("Game Over @"));
    assert!(Summary::read(&folder).unwrap().is_finished());
    assert_eq!(archive::scores(&Home::at(home.path())).0[0].rank, Some(1));
}

/// `BRITTLE_NOISE=1000000` gives the long version.
#[test]
fn no_mutation_of_a_save_panics_or_invents_a_state() {
    let home = tempfile::tempdir().unwrap();
    let (folder, _) = abandoned(&home);
    let mut run = resume::latest(&paths(&home)).unwrap();
    run.suspend();
    let played = run.commands();
    let rng = &mut Rng::stream(1, "mutation", &[]);
    for _ in 0..std::env::var("BRITTLE_NOISE").map_or(300, |count| count.parse::<usize>().unwrap() / 50) {
        let path = [folder.journal(), folder.summary()][rng.below(2)].clone();
        let sound = fs::read(&path).unwrap();
        let mut bytes = sound.clone();
        let at = bytes.len() - 1 - rng.below(bytes.len().min([2000, usize::MAX][rng.clone().below(2)]));
        match rng.below(3) {
            0 => bytes[at] = rng.below(256) as u8,
            1 => bytes.truncate(at),
            _ => drop(bytes.drain(at..(at + rng.below(90)).min(sound.len()))),
        }
        fs::write(&path, bytes).unwrap();
        archive::scores(&Home::at(home.path()));
        if let Ok(mut recording) = Recording::read(&folder.journal()) {
            let state = recording.play_whole().state;
            let commands = recording.journal.entries.iter().filter(|it| matches!(it.act, Act::Command(_)));
            let mut expected = Game::of(&testing::playground(), u64::MAX);
            played[..commands.count()].iter().for_each(|&command| _ = expected.act(command));
            assert_eq!(state, expected.state);
        }
        fs::write(&path, sound).unwrap();
    }
}
