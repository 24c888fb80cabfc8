//! Which of a student's games counts, and what a game says of how it was played.

use super::players::{MORNING, Played, commands_of, pace_of, record, shifted};
use super::{graded, kinds};
use crate::student::Student;
use engine::base::diagnostic::Source;
use engine::content::{builtin, puzzles};
use engine::game::command::Command;
use records::journal::{Act, Mark};
use std::sync::LazyLock;

const ASSIGNMENT: &str = "seed = 7\n[[criteria]]\nname = 'Win'\npoints = 4\noutcome = 'won'";
static WIN: LazyLock<Vec<Act>> =
    LazyLock::new(|| commands_of(1, &builtin::campaign(), 7, true).into_iter().map(Act::Command).collect());

fn played(acts: &[&[Act]], pause: impl FnMut() -> i64) -> Played {
    record(&builtin::campaign(), 7, acts.concat(), MORNING, pause)
}

fn given_up() -> Played {
    played(&[&WIN[..100], &[Act::Command(Command::GiveUp)]], || 1)
}

fn student(assignment: &str, texts: &[&str]) -> Student {
    let name = |nth| format!("class/Ana_1_assignsubmission_file_/{nth}.txt");
    let files: Vec<_> = texts.iter().zip(0..).map(|(text, nth)| (name(nth), text)).collect();
    let [student] = graded(assignment, &files, &["class"]).try_into().unwrap();
    student
}

fn verdict(texts: &[&str]) -> String {
    let student = student(ASSIGNMENT, texts);
    format!("{} {} {}", student.status().word(), student.points(), kinds(&student)).trim().into()
}

#[test]
fn other_games_are_set_aside_beside_the_assignments_own_and_flagged_without_it() {
    let own = given_up();
    let script = [Act::Mark(Mark::Scripted)];
    let mut modded = builtin::campaign();
    modded.data.push(Source::new("mine.toml", "[hero]\nhp = 500"));
    let tutorial = puzzles::all()[0].bundle();
    let solution = commands_of(1, &tutorial, 1, true).into_iter().map(Act::Command);
    let others = [
        record(&tutorial, 1, script.into_iter().chain(solution), MORNING - 900, || 0),
        record(&modded, 7, WIN[..3].to_vec(), MORNING - 600, pace_of(1)),
        played(&[&WIN[..50], &[Act::Mark(Mark::Practice)], &WIN[50..]], pace_of(2)),
    ];
    for Played { journal, log } in &others {
        let student = student(ASSIGNMENT, &[journal, log, &own.journal, &own.log]);
        assert!(student.notes.iter().any(|note| note.starts_with("set aside")), "{:?}", student.notes);
        assert_eq!(verdict(&[journal, log, &own.journal, &own.log]), "verified 0");
        assert!(verdict(&[journal]).contains("wrong-content"));
    }
    for other in [&others[0], &others[2]] {
        assert_eq!(verdict(&[&other.log, &own.log]), "consistent 0");
        assert!(verdict(&[&other.log]).contains("wrong-content"));
    }
}

#[test]
fn a_practice_log_that_does_not_say_so_neither_accuses_nor_counts_beside_its_run() {
    let mut acts = 0;
    let practice = played(&[&WIN], || {
        acts += 1;
        if acts == 101 { 600 } else { 1 }
    });
    assert_eq!(verdict(&[&given_up().journal, &practice.log]), "verified 0");

    // A paused run that took another way from the start.
    let other: Vec<_> =
        commands_of(2, &builtin::campaign(), 7, false).into_iter().map(Act::Command).collect();
    let run = played(&[&[Act::Suspend, Act::Resume], &other[..100]], || 1);
    let practice = played(&[&WIN], || 600);
    assert_eq!(verdict(&[&run.journal, &practice.log]), "verified 0");
}

#[test]
fn a_damaged_run_accuses_nobody_beside_the_copy_that_went_on() {
    let damaged = played(&[&WIN[..90]], || 1).journal.replacen(" move ", " attack ", 1);
    let copy = played(&[&[Act::Mark(Mark::Recovered)], &WIN], || 1);
    assert_eq!(verdict(&[&damaged, &copy.journal, &copy.log]), "verified 4");
    assert_eq!(verdict(&[&damaged]), "flagged 0 inconsistent");
}

#[test]
fn a_log_of_either_edition_shows_that_a_script_played() {
    let script = [Act::Mark(Mark::Scripted)];
    assert_eq!(verdict(&[&played(&[&WIN[..9], &script, &WIN[9..]], pace_of(1)).log]), "flagged 4 scripted");
    let puzzle = puzzles::all()[0].bundle();
    let mut acts: Vec<_> = commands_of(1, &puzzle, 1, true).into_iter().map(Act::Command).collect();
    acts.insert(1, script[0]);
    let log = record(&puzzle, 1, acts, MORNING, || 1).log;
    assert_eq!(kinds(&student("puzzle = 1", &[&log])), "scripted");
}

#[test]
fn a_burst_is_found_wherever_it_lies_and_a_quick_player_is_not() {
    let length = WIN.len();
    for burst in [0..length - 1, 1..length, length / 4..length * 3 / 4] {
        let mut acts = 0..;
        let game = played(&[&WIN], || if burst.contains(&acts.next().unwrap()) { 0 } else { 300 });
        assert_eq!([verdict(&[&game.log]), verdict(&[&game.journal])], ["flagged 4 too-fast"; 2]);
    }
    // Every walk takes no time, and three deeds a second follow each other to the end.
    let mut deeds = 0;
    let mut quick = String::new();
    for line in played(&[&WIN], || 0).log.split_inclusive('\n') {
        quick += &shifted(line, 1 + deeds / 3);
        deeds +=
            i64::from(["Attack S", "Moved", "Bought", "Brewed", "Shot"].iter().any(|it| line.contains(it)));
    }
    assert_eq!(verdict(&[&quick.replacen(":01 ", ":00 ", 1)]), "consistent 4");
}
