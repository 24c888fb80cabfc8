//! Saving and resuming.

use super::folder::Folder;
use super::{DiskStore, read_recording};
use crate::files::home::Home;
use engine::base::testing::seeded;
use engine::content::loaded::Loaded;
use engine::game::command::Command;
use engine::game::decisions::{after, decisions};
use engine::game::testing::{self, Game, RandomMove, random_moves, seeded_moves};
use proptest::prelude::*;
use proptest::sample::Index;
use records::journal::{Act, Chain, Journal};
use records::log::audit::{Audit, Library, each_game};
use records::reel::Reel;
use records::run::Run;
use records::store::Note;
use records::{archive, resume};
use std::fs;
use std::ops::ControlFlow;
use std::sync::Arc;
use tempfile::TempDir;

fn disk(home: &TempDir) -> Arc<DiskStore> {
    Arc::new(DiskStore { home: Home::at(home.path()), log: Some(home.path().join("log.txt")) })
}

fn folder_of(run: &Run) -> Folder {
    Folder(run.places().run.unwrap().into())
}

fn start(home: &TempDir, seed: u64) -> (Run, Game) {
    let loaded = Loaded::from_bundle(testing::playground()).unwrap();
    (Run::start(loaded, seed, false, disk(home), &mut Vec::new()), Game::of(&testing::playground(), seed))
}

/// Gives the same random commands to a run and to a game that is never saved.
fn play(run: &mut Run, game: &mut Game, moves: &[RandomMove]) {
    for &random_move in moves {
        let command = game.command_for(random_move);
        assert_eq!(run.command(command, &mut Vec::new()), game.act(command).map(drop));
    }
}

/// A run of some length that was killed.
fn abandoned(home: &TempDir) -> (Folder, Game) {
    let (mut run, mut game) = start(home, u64::MAX);
    play(&mut run, &mut game, &seeded_moves(1, 60));
    (folder_of(&run), game)
}

#[test]
fn a_run_resumes_at_the_very_state_whether_suspended_or_killed() {
    let sittings = prop::collection::vec((random_moves(140), any::<bool>()), 1..20);
    proptest!(seeded(8), |(seed: u64, sittings in sittings)| {
        let home = tempfile::tempdir().unwrap();
        let (mut run, mut game) = start(&home, seed);
        for (moves, is_suspended) in sittings {
            play(&mut run, &mut game, &moves);
            let folder = folder_of(&run);
            if game.state.is_over() {
                break;
            }
            if is_suspended {
                run.suspend();
            }
            drop(run);
            run = resume::latest(disk(&home)).unwrap();
            assert_eq!((run.state(), run.name()), (&game.state, Some(folder.name())));
        }
        let log = read_recording(&folder_of(&run).journal()).unwrap().play_whole().log;
        assert_eq!(fs::read_to_string(folder_of(&run).log()).unwrap(), log);
        assert_eq!(fs::read_to_string(home.path().join("log.txt")).unwrap(), log);
    });
}

#[test]
fn a_torn_last_line_is_dropped_and_a_short_log_made_whole() {
    let home = tempfile::tempdir().unwrap();
    let (folder, game) = abandoned(&home);
    fs::write(folder.journal(), [fs::read(folder.journal()).unwrap(), b"0badf00d 17".to_vec()].concat())
        .unwrap();
    let log = fs::read_to_string(home.path().join("log.txt")).unwrap();
    fs::write(folder.log(), &log[..100]).unwrap();
    let mut run = resume::latest(disk(&home)).unwrap();
    assert_eq!((run.state(), run.name()), (&game.state, Some(folder.name())));
    assert_eq!(run.notices(), &Vec::<String>::new());
    assert!(fs::read_to_string(folder_of(&run).log()).unwrap().starts_with(&log));
    assert_eq!(read_recording(&folder.journal()).unwrap().journal.damaged_line, None);
}

#[test]
fn a_damaged_run_is_named_left_untouched_and_recovered_once() {
    let home = tempfile::tempdir().unwrap();
    let (folder, _) = abandoned(&home);
    let mut lines: Vec<String> =
        fs::read_to_string(folder.journal()).unwrap().lines().map(|line| format!("{line}\n")).collect();
    lines.remove(12);
    fs::write(folder.journal(), lines.concat()).unwrap();
    let mut run = resume::latest(disk(&home)).unwrap();
    assert_eq!(run.commands().len(), 10);
    assert!(
        run.notices().concat().contains(&format!("{} is damaged from line 13", folder.journal().display()))
    );
    assert_eq!(fs::read_to_string(folder.journal()).unwrap(), lines.concat());
    run.command(Command::GiveUp, &mut Vec::new()).unwrap();
    assert_eq!(resume::latest(disk(&home)).unwrap_err(), Vec::<String>::new());
}

#[test]
fn a_newer_format_or_rules_revision_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let (folder, _) = abandoned(&home);
    let text = fs::read_to_string(folder.journal()).unwrap();
    let mut header = Journal::parse(text.as_bytes()).unwrap().header;
    header.rules = 3;
    for newer in [text.replacen("brittle-run 1", "brittle-run 4", 1), Chain::default().header(&header, 2)] {
        fs::write(folder.journal(), &newer).unwrap();
        assert!(resume::latest(disk(&home)).unwrap_err()[0].contains("saved by a newer version"));
        assert_eq!(fs::read_to_string(folder.journal()).unwrap(), newer);
    }
}

#[test]
fn two_processes_never_play_the_same_run() {
    let home = tempfile::tempdir().unwrap();
    let (older, _) = abandoned(&home);
    let _newer = start(&home, 2);
    let second = resume::latest(disk(&home)).unwrap();
    assert_eq!(second.name(), Some(older.name()));
    assert!(resume::latest(disk(&home)).unwrap_err().iter().all(|why| why.contains("another terminal")));
}

#[test]
fn an_end_is_final_even_if_nothing_was_written_after_its_command() {
    let home = tempfile::tempdir().unwrap();
    let (mut run, _) = start(&home, 1);
    let folder = folder_of(&run);
    let log = folder.log();
    let before = fs::read(&log).unwrap();
    run.command(Command::GiveUp, &mut Vec::new()).unwrap();
    drop(run);
    fs::remove_file(folder.note(Note::Summary)).unwrap();
    fs::write(&log, before).unwrap();
    assert!(resume::latest(disk(&home)).is_err());
    assert!(fs::read_to_string(log).unwrap().contains("Game Over @"));
    assert!(folder.note(Note::Summary).exists());
    assert_eq!(archive::scores(&*disk(&home)).0[0].rank, Some(1));
}

#[test]
fn no_mutation_of_a_save_panics_or_invents_a_state() {
    let home = tempfile::tempdir().unwrap();
    let (folder, _) = abandoned(&home);
    let mut run = resume::latest(disk(&home)).unwrap();
    run.suspend();
    let played = run.commands();
    let files = [folder.journal(), folder.note(Note::Summary)].map(|path| (fs::read(&path).unwrap(), path));
    let place = (prop::sample::select(&[2000, usize::MAX][..]), any::<Index>());
    proptest!(seeded(300), |(file in 0..2usize, (tail, at) in place, kind in 0..3, byte: u8)| {
        let (sound, path) = &files[file];
        let mut bytes = sound.clone();
        let at = bytes.len() - 1 - at.index(bytes.len().min(tail));
        match kind {
            0 => bytes[at] = byte,
            1 => bytes.truncate(at),
            _ => drop(bytes.drain(at..(at + usize::from(byte)).min(sound.len()))),
        }
        fs::write(path, bytes).unwrap();
        archive::scores(&*disk(&home));
        if let Ok(mut recording) = read_recording(&folder.journal()) {
            let state = recording.play_whole().state;
            let commands = recording.journal.entries.iter().filter(|it| matches!(it.act, Act::Command(_)));
            let mut expected = Game::of(&testing::playground(), u64::MAX);
            for &command in &played[..commands.count()] {
                expected.act(command).unwrap();
            }
            assert_eq!(state, expected.state);
        }
        fs::write(path, sound).unwrap();
    });
}

#[test]
fn through_any_undos_the_journal_the_logs_and_the_replay_stay_true() {
    let mut bundle = testing::playground();
    let manifest = &mut bundle.manifest.as_mut().unwrap().text;
    // As a Descent it has packed content, which has to stay last.
    *manifest += "\nedition = 2\nundo = true\ndescent = { class = 'knight', rank = 0 }";
    engine::content::builtin::raise(&mut bundle.data, 2);
    let rounds = prop::collection::vec((random_moves(400), any::<Index>(), any::<[bool; 2]>()), 1..8);
    proptest!(seeded(6), |(seed: u64, rounds in rounds)| {
        let home = tempfile::tempdir().unwrap();
        let loaded = Loaded::from_bundle(bundle.clone()).unwrap();
        let mut run = Run::start(loaded, seed, false, disk(&home), &mut Vec::new());
        let start = Game::of(&bundle, seed);
        let mut game = start.clone();
        for (moves, kept, [takes_hint, is_killed]) in rounds {
            play(&mut run, &mut game, &moves);
            if takes_hint {
                run.note_hint();
            }
            let commands = run.commands();
            assert_eq!(run.last_decision(), decisions(&game.content, &start.state, &commands).pop());
            let kept = kept.index(commands.len() + 1);
            assert_eq!(run.undo(commands.len() - kept).is_ok(), kept < commands.len());
            game.state = after(&game.content, &start.state, &commands[..kept]);
            let undone = &commands[kept..];
            if let Some(second) = decisions(&game.content, &game.state, undone).get(1) {
                assert_eq!(run.next_redo(), undone[..second.start]);
            }
            if is_killed && !game.state.is_over() {
                drop(run);
                run = resume::latest(disk(&home)).unwrap();
            }
            assert_eq!((run.state(), &run.commands()[..]), (&game.state, &commands[..kept]));
        }
        let mut recording = read_recording(&folder_of(&run).journal()).unwrap();
        let log = recording.play_whole().log + &recording.journal.header.packed_content();
        assert_eq!(fs::read_to_string(folder_of(&run).log()).unwrap(), log);
        assert_eq!(fs::read_to_string(home.path().join("log.txt")).unwrap(), log);

        let acts: Vec<_> = recording.journal.entries.iter().map(|entry| entry.act).collect();
        let reel = Reel::of(recording.start(&mut Vec::new()), &acts);
        assert_eq!(reel.state_at(reel.steps.len(), &game.content), game.state);

        let mut problems = Vec::new();
        let keep = |audit: Audit| {
            problems.push(audit.findings.problems);
            ControlFlow::Continue(())
        };
        each_game(log.as_bytes(), &game.content.data, &Library::default(), keep).unwrap();
        assert_eq!(problems, [[]]);
    });
}
