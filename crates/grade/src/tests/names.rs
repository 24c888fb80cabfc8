//! Whose each file is.

use super::packing::{SHORT_LOG, attached, zipped};
use super::{class_of, graded, kinds};
use crate::Layout;

/// Both are lists with commas. A file with a `!` holds no game. Gives each student with their number, if any, and their
/// number of files; or the question.
fn found(files: &str, given: &str, layout: Layout) -> String {
    let file = |name: &str| (name.replace('!', ""), if name.contains('!') { "hello" } else { SHORT_LOG });
    let files: Vec<_> = files.split(", ").map(file).collect();
    let given: Vec<_> = given.split(", ").collect();
    let students = match class_of("", &files, &given, layout, None) {
        Ok(class) => class.students,
        Err(question) => return question,
    };
    let id = |id: &Option<String>| id.as_ref().map(|id| format!("#{id}")).unwrap_or_default();
    let found: Vec<_> =
        students.iter().map(|it| format!("{}{} {}", it.name, id(&it.id), it.files.len())).collect();
    found.join(", ")
}

#[track_caller]
fn assert_students(files: &str, given: &str, expected: &str) {
    assert_eq!(found(files, given, Layout::Unknown), expected);
}

/// The question offers `depth`, and that gives the students.
#[track_caller]
fn assert_asks(files: &str, given: &str, depth: usize, expected: &str) {
    let question = found(files, given, Layout::Unknown);
    assert!(
        question.starts_with("who are") && question.contains(&format!("--depth {depth} for")),
        "{question}"
    );
    assert_eq!(found(files, given, Layout::Depth(depth)), expected);
}

#[test]
fn a_class_is_told_from_one_students_folder() {
    assert_students(
        "c/ann/log.txt, c/bob/x/y.txt, c/cy.txt, c/dee.docx!, c/README.md!",
        "c",
        "ann 1, bob 1, cy 1, dee 1",
    );
    assert_students("c/autumn/ann/a.txt, c/autumn/bob/b.txt", "c", "ann 1, bob 1");
    assert_students("c/ann/best.txt, c/ann/notes.txt!", "c", "ann 2");
    assert_students("c/ann.txt, c/bob.txt!", "c", "ann 1, bob 1");
    assert_students("c/1001.txt, c/1002.txt, c/.DS_Store!", "c", "1001 1, 1002 1");
    assert_students("cs101/s1.txt, cs101/s2.txt", "cs101", "s1 1, s2 1");
    assert_students(
        "ann/GameSessionHistory.txt, ann/GameSessionHistory.1.txt, ann/notes.txt!",
        "ann",
        "ann 3",
    );
    assert_students(
        "ann/runs/2026-12-28_09-00-00/log.txt, ann/runs/2026-12-28_10-00-00_2/log.txt",
        "ann",
        "ann 2",
    );
    assert_students("ann/one.txt, ann/two.txt, bob/stuff/log.txt", "ann, bob", "ann 2, bob 1");
    assert_students(
        "ann/GameSessionHistory.txt, bob.txt",
        "ann/GameSessionHistory.txt, bob.txt",
        "ann 1, bob 1",
    );
    assert_students("c/ann/first try/log.txt, c/ann/final/log.txt, c/bo/log.txt", "c", "ann 2, bo 1");
    assert_students("c/ann/mine.txt, c/bo/mine.txt", "c", "ann 1, bo 1");
}

#[test]
fn a_folder_that_is_nobodys_is_a_part_of_the_class() {
    assert_students("c/Monday/ann/log.txt, c/Monday/bo/log.txt, c/Tuesday/cy.txt", "c", "ann 1, bo 1, cy 1");
    assert_students("c/section 1/ann.txt, c/section 2/bo.txt", "c", "ann 1, bo 1");
    assert_students("ann/Monday/log.txt, ann/Friday/log.txt", "ann", "ann 2");
}

#[test]
fn where_two_depths_could_be_the_students_the_grader_is_asked() {
    let all = "ann 1, bo 1, cy 1";
    assert_asks("c/Montag/ann/log.txt, c/Montag/bo/log.txt, c/Freitag/cy/log.txt", "c", 2, all);
    assert_asks("c/lundi/ann/log.txt, c/mardi/bo/log.txt, c/jeudi/cy/log.txt", "c", 2, all);
    assert_asks("c/月曜/ann.txt, c/火曜/bo.txt, c/水曜/cy.txt", "c", 2, all);
    assert_asks("c/ann/log.txt, c/late/bo/log.txt, c/late/cy.txt", "c", 2, all);
    assert_asks("mon/ann/a.txt, mon/bo/b.txt, tue/cy/c.txt", "mon, tue", 1, all);
    assert_asks("c/A/s1.txt, c/A/s2.txt, c/B/s3.txt", "c", 2, "s1 1, s2 1, s3 1");
    assert_asks("c/ann/erster.txt, c/ann/zweiter.txt, c/bo/log.txt", "c", 1, "ann 2, bo 1");
    assert_asks("ann/first try/log.txt, ann/final/log.txt", "ann", 0, "ann 2");
    assert_asks("c/Monday/log.txt, c/ann/log.txt", "c", 1, "ann 1, Monday 1");
    assert_asks("c/hw/log.txt, c/hw/log(1).txt", "c", 2, "log(1).txt 1, log.txt 1");
    assert_asks("c/hw/log.txt, c/hw/Cy - log.txt", "c", 2, "Cy 1, log.txt 1");
}

#[test]
fn like_names_are_not_one() {
    assert_students(
        "c/submission_111/log.txt, c/submission_112/log.txt",
        "c",
        "submission_111 1, submission_112 1",
    );
    assert_students(
        "c/Li Run.txt, c/Li/log.txt, c/b.jones, c/b.smith",
        "c",
        "b.jones 1, b.smith 1, Li 1, Li Run 1",
    );
    assert_students("c/Jos\u{e9}.txt, c/Jose\u{301}.brittle, c/bo/.local/log.txt", "c", "bo 1, José 2");
}

#[test]
fn renamed_and_dated_files_are_one_students() {
    let files = "c/ann.txt, c/ann.brittle, c/Bob Li_log.txt, c/Bob Li_run.brittle, c/cy-GameSessionHistory (1).txt, c/cy.run.brittle";
    assert_students(files, "c", "ann 2, Bob Li 2, cy 2");
    for [one, other] in [
        ["ann_27_12_2026", "ann_28_12_2026"],
        ["ann_2026_12_27_log", "ann_2026_12_28_log"],
        ["ann_20261227_1015_log", "ann_20261228_0900_log"],
        ["2026-12-27 ann", "hw1_ann_history"],
    ] {
        assert_students(&format!("c/{one}.txt, c/{other}.txt"), "c", "ann 2");
        assert_students(
            &format!("c/Ann Lee/{one}.txt, c/Ann Lee/{other}.txt, c/bo/log.txt"),
            "c",
            "Ann Lee 2, bo 1",
        );
        assert_students(
            &format!("c/Lab3_Ann/{one}.txt, c/Lab3_Bo/{other}.txt"),
            "c",
            "Lab3_Ann 1, Lab3_Bo 1",
        );
    }
}

#[test]
fn the_platforms_names_decide() {
    let moodle = "c/Ana Ruiz_11_assignsubmission_file_/a.txt, c/Ana Ruiz_11_assignsubmission_onlinetext_/onlinetext.html!, \
        c/Ana Ruiz_12_assignsubmission_file_log.txt, c/index.html!";
    assert_students(moodle, "c", "Ana Ruiz#11 2, Ana Ruiz#12 1");
    let canvas =
        "c/lima_1_71_log.txt, c/lima_1_72_run-1.brittle!, c/de_wit_LATE_2_73_a_b.txt, c/ito_3_text.html!";
    assert_students(canvas, "c", "de_wit#2 1, ito#3 1, lima#1 2");
    let anonymous = "c/anon_aB3xY_71_log.txt, c/anon_aB3xY_72_b.txt, c/LATE_anon_ab3xy_73_log.txt";
    assert_students(anonymous, "c", "anon_aB3xY#aB3xY 2, anon_ab3xy#ab3xy 1");
    let blackboard = "c/HW_1_a_li_attempt_2026-12-28-10-15-00.txt!, c/HW_1_a_li_attempt_2026-12-28-10-15-00_x.txt, \
        c/HW_1_a_li_attempt_2026-12-29-08-00-00_bo_1_2_y.txt, c/HW_1_b_li_Versuch_2026-12-28-11-00-00_x.txt";
    assert_students(blackboard, "c", "a_li 3, b_li 1");
    let brightspace = "c/7-55 - Al Li - Dec 28 2026 1015 AM/a.txt, c/7-55 - Al Li - Dec 29 2026 900 AM/b.txt, \
        c/8-55 - Al Li - Dec 28 2026 1100 AM/a.txt, c/index.html!";
    assert_students(brightspace, "c", "Al Li#7 2, Al Li#8 1");
}

#[test]
fn digits_are_a_number_only_if_the_whole_download_has_the_platforms_shape() {
    assert_students("c/ann_11_501_log.txt, c/bo.txt", "c", "ann 1, bo 1");
    assert_students("c/ann/log.txt, c/bo/Cy_13_assignsubmission_file_log.txt", "c", "ann 1, bo 1");
    assert_students("c/ann_11_501_log.txt, bo.txt", "c, bo.txt", "ann#11 1, bo 1");
}

#[test]
fn canvas_marks_the_late_in_anonymous_names_too() {
    let files = [("c/LATE_anon_a1_71_log.txt", SHORT_LOG), ("c/anon_b2_72_log.txt", SHORT_LOG)];
    let students = graded("", &files, &["c"]);
    assert_eq!(students.iter().map(|it| kinds(it).contains("late")).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_mail_without_a_name_is_its_senders_and_an_empty_folder_is_a_student() {
    let mailbox = format!(
        "From x\nFrom: Al <a@example.org>\n\n{SHORT_LOG}\nFrom x\nFrom: b@example.org\n\n{SHORT_LOG}"
    );
    let download =
        zipped(&[("CS 101 (2).eml", attached("log.txt", SHORT_LOG.as_bytes())), ("ann/", Vec::new())]);
    let students =
        graded("", &[("c.zip", download), ("inbox.mbox", mailbox.into())], &["c.zip", "inbox.mbox"]);
    let found: Vec<_> = students.iter().map(|it| (&it.name[..], it.game_count)).collect();
    assert_eq!(found, [("Al", 1), ("ann", 0), ("b@example.org", 1), ("Zoë Müller", 1)]);
}
