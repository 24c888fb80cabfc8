//! What makes a copy, and what does not.

use super::honest::{corridor, cut, graded_on, is_copy};
use super::players::{DAY, MORNING, Played, commands_of, record, shifted};
use super::students::{by_hand, played, typed};
use super::{assignment_in, graded};
use crate::report::html;
use crate::student::Student;
use engine::base::position::Dir;
use engine::base::rng::Rng;
use engine::content::builtin;
use engine::game::command::Command;
use engine::game::testing::{self, Game};
use records::journal::Act;
use std::path::Path;

const RIGHT: Command = Command::Move(Dir::Right);
const NOBODY: [usize; 0] = [];

fn class_of(texts: impl IntoIterator<Item = String>) -> Vec<(String, String)> {
    texts.into_iter().enumerate().map(|(nth, text)| (format!("class/s{nth}/game.txt"), text)).collect()
}

fn copiers(students: &[Student]) -> Vec<usize> {
    (0..students.len()).filter(|&nth| is_copy(&students[nth])).collect()
}

fn copiers_in_the_corridor(texts: impl IntoIterator<Item = String>) -> Vec<usize> {
    copiers(&graded_on(&corridor(), 1, class_of(texts)))
}

/// Everyone does just the same, from the same second on. `pause` is given the number of the command.
fn down_the_corridor(mut pause: impl FnMut(usize) -> usize) -> Played {
    let mut game = Game::of(&corridor(), 1);
    let steps = (0..70).take_while(|_| game.act(RIGHT).is_ok()).count();
    let mut nth = 0;
    record(&corridor(), 1, vec![Act::Command(RIGHT); steps], MORNING, || {
        nth += 1;
        pause(nth) as i64
    })
}

fn at_random(student: u64) -> Played {
    let mut rng = Rng::stream(student, "pace", &[]);
    down_the_corridor(|_| rng.below(6))
}

#[test]
fn the_same_file_is_a_copy_however_short_and_in_whatever_form() {
    let bundle = builtin::campaign();
    let Played { log, journal } = record(&bundle, 7, [Act::Command(Command::GiveUp)], MORNING, || 0);
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 5] = [
        log.clone().into(),
        log.replace('\n', "\r\n").into(),
        utf16(&log),
        journal.clone().into(),
        utf16(&journal),
    ];
    for one in [&log, &journal] {
        for other in &forms {
            let files = [("c/ana/a.txt", one.as_bytes()), ("c/bo/b.txt", other)];
            assert_eq!(copiers(&graded("seed = 7", &files, &["c"])), [0, 1]);
        }
    }
    let later = shifted(&log, 1);
    assert_eq!(
        copiers(&graded("seed = 7", &[("c/ana/a.txt", &log), ("c/bo/b.txt", &later)], &["c"])),
        NOBODY
    );
}

#[test]
fn two_runs_are_no_copies_for_giving_the_same_short_log() {
    let run = |pauses: [i64; 2]| {
        let mut pauses = pauses.into_iter();
        record(&corridor(), 1, [Act::Command(RIGHT); 2], MORNING, || pauses.next().unwrap())
    };
    let (one, other) = (run([1, 2]), run([2, 1]));
    assert_eq!(one.log, other.log);
    assert_eq!(copiers_in_the_corridor([one.journal, other.journal]), NOBODY);
}

#[test]
fn a_game_that_a_whole_lab_opened_and_left_accuses_nobody_who_played_another() {
    let left = record(&corridor(), 1, [], MORNING - 60, || 0).journal;
    let mut files = class_of((0..3).map(|student| at_random(student).journal));
    files.extend((0..3).map(|nth| (format!("class/s{nth}/first.brittle"), left.clone())));
    assert_eq!(copiers(&graded_on(&corridor(), 1, files)), NOBODY);
}

#[test]
fn a_lab_of_quick_and_steady_students_is_not_accused_and_gets_no_notes() {
    let steady = |student| {
        let mut rng = Rng::stream(student, "pace", &[]);
        down_the_corridor(|_| 1 + usize::from(rng.below(4) == 0)).log
    };
    for student in graded_on(&corridor(), 1, class_of((0..200).map(steady))) {
        assert!(student.flags.is_empty() && student.notes.iter().all(|note| !note.contains("deeds")));
    }
}

#[test]
fn pauses_that_the_whole_class_has_tell_nothing() {
    // Half way down, something keeps everyone for just as long.
    let forced = |student: u64| {
        let mut rng = Rng::stream(student, "pace", &[]);
        let log = down_the_corridor(|nth| if (20..44).contains(&nth) { nth } else { rng.below(9) }).log;
        shifted(&log, 1000 * student as i64)
    };
    assert_eq!(copiers_in_the_corridor((0..2).map(forced)), [0, 1]);
    assert_eq!(copiers_in_the_corridor((0..30).map(forced).chain([shifted(&forced(3), DAY)])), [3, 30]);
}

#[test]
fn many_copies_of_one_game_do_not_make_its_pauses_common() {
    let log = at_random(0).log;
    for count in [10, 60] {
        let copies = (0..count).map(|nth| shifted(&log, 100 * nth as i64));
        let class = copies.chain([at_random(1).log, at_random(2).log]);
        assert_eq!(copiers_in_the_corridor(class), Vec::from_iter(0..count));
    }
}

#[test]
fn a_saved_run_that_was_handed_round_and_played_on_is_a_copy() {
    let played_on = |student| {
        let [mut first, mut own] = [0, student].map(|it| Rng::stream(it, "pace", &[]));
        down_the_corridor(|nth| if nth < 40 { first.below(9) } else { own.below(9) }).journal
    };
    let class = (1..=10).map(played_on).chain([at_random(11).journal]);
    assert_eq!(copiers_in_the_corridor(class), Vec::from_iter(0..10));
}

#[test]
fn the_same_slips_are_a_copy_only_in_a_class_that_does_not_make_them() {
    let bundle = testing::bundle(&format!("@{}*>", ".".repeat(40)), "");
    let run = |student: u64, slips: &[usize]| {
        let mut commands = Vec::new();
        for step in 0..42 {
            if slips.contains(&step) {
                commands.extend([Command::Move(Dir::Left), RIGHT]);
            }
            commands.push(RIGHT);
        }
        played(student, &typed(&commands, &bundle, 1), &bundle, 1, MORNING + 100 * student as i64).journal
    };
    let slips = [3, 9, 14, 22, 27, 35];
    let copiers_if = |slipping: u64| {
        let class = (0..30).map(|student| run(student, if student < slipping { &slips } else { &[] }));
        copiers(&graded_on(&bundle, 1, class_of(class)))
    };
    assert_eq!(copiers_if(2), [0, 1]);
    assert_eq!(copiers_if(15), NOBODY);
    assert_eq!(copiers(&graded_on(&bundle, 1, class_of([run(0, &slips), run(1, &slips)]))), NOBODY);
}

#[test]
fn the_same_deeds_with_other_pauses_are_a_note_that_holds_no_grade() {
    let bundle = builtin::campaign();
    let route = typed(&commands_of(1, &bundle, 7, false), &bundle, 7);
    let mut class =
        vec![played(0, &route, &bundle, 7, MORNING).log, played(1, &route, &bundle, 7, MORNING).log];
    class.extend((2..20).map(|nth| record(&bundle, 7, [], MORNING + nth, || 0).log));
    let students = graded("seed = 7", &class_of(class), &["class"]);
    assert!(students.iter().all(|student| !student.is_held()));
    let noted = |student: &Student| student.notes.iter().any(|note| note.contains("deeds are those of"));
    assert_eq!(students.iter().position(|student| !noted(student)), Some(2));
}

#[test]
fn the_page_lines_two_copies_up_and_marks_what_they_share() {
    let bundle = corridor();
    let log = played(1, &by_hand(1, &bundle, 1), &bundle, 1, MORNING).log;
    let copy = cut(&shifted(&log, 3600), 4..5).replacen("Gold Coin @", "<i>Gold Coin @", 1);
    // Windows has no such names.
    let name = if cfg!(windows) { "class/bo/log.txt" } else { "class/<b>bo/<u>.txt" };
    let files = vec![("class/ana/log.txt".into(), log), (name.into(), copy)];
    let students = graded_on(&bundle, 1, files);
    let mut page = Vec::new();
    html::write(&assignment_in(Path::new("."), ""), &students, &[], &mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert!(["<b>", "<i>", "<u>", "<script"].iter().all(|tag| !page.contains(tag)));

    let tables: Vec<_> =
        page.split("<tbody>").skip(1).map(|it| it.split("</tbody>").next().unwrap()).collect();
    assert_eq!(tables.len(), 2);
    let (mut marked, mut one_sided) = (0, 0);
    for row in tables[0].split_terminator("</tr>") {
        let cells: Vec<_> = row.split("<td>").skip(1).map(|it| it.trim_end_matches("</td>")).collect();
        let [deed, time, pause, other_pause, _, other_deed] = cells[..] else { panic!("{row}") };
        assert!(!time.contains("<mark>"));
        if pause.contains("<mark>") {
            assert_eq!((deed, pause), (other_deed, other_pause));
            marked += 1;
        }
        one_sided += usize::from(deed.is_empty() != other_deed.is_empty());
    }
    assert!(marked >= 10 && one_sided >= 2, "{marked} {one_sided}");
}
