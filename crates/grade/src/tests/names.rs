//! Whose each file is.

use super::graded;
use super::packing::{SHORT_LOG, attached, zipped};

/// All three are lists with commas. A file with a `!` holds no game. `expected` has each student's number of files.
#[track_caller]
fn assert_students(files: &str, given: &str, expected: &str) {
    let file = |name: &str| (name.replace('!', ""), if name.contains('!') { "hello" } else { SHORT_LOG });
    let files: Vec<_> = files.split(", ").map(file).collect();
    let given: Vec<_> = given.split(", ").collect();
    let students = graded("", &files, &given);
    let found: Vec<_> = students.iter().map(|it| format!("{} {}", it.name, it.files.len())).collect();
    assert_eq!(found.join(", "), expected);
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
        "mon/ann/a.txt, mon/bob/b.txt, tue/cy/c.txt, tue/dee/d.txt",
        "mon, tue",
        "ann 1, bob 1, cy 1, dee 1",
    );
    assert_students(
        "ann/GameSessionHistory.txt, bob.txt",
        "ann/GameSessionHistory.txt, bob.txt",
        "ann 1, bob 1",
    );
}

#[test]
fn a_class_may_be_in_parts_and_like_names_are_not_one() {
    assert_students(
        "c/Section A/ann.txt, c/Section A/bo.txt, c/late/cy/a.txt, c/late/di/a.txt",
        "c",
        "ann 1, bo 1, cy 1, di 1",
    );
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
fn renamed_pairs_are_one_students() {
    let files = "c/ann.txt, c/ann.brittle, c/Bob Li_log.txt, c/Bob Li_run.brittle, c/cy-GameSessionHistory (1).txt, c/cy.run.brittle";
    assert_students(files, "c", "ann 2, Bob Li 2, cy 2");
}

#[test]
fn the_platforms_names_decide() {
    let moodle = "c/Ana Ruiz_11_assignsubmission_file_/a.txt, c/Ana Ruiz_11_assignsubmission_onlinetext_/onlinetext.html!, \
        c/Ana Ruiz_12_assignsubmission_file_log.txt, c/index.html!";
    assert_students(moodle, "c", "Ana Ruiz 2, Ana Ruiz 1");
    let canvas =
        "c/lima_1_71_log.txt, c/lima_1_72_run-1.brittle!, c/de_wit_LATE_2_73_a_b.txt, c/ito_3_text.html!";
    assert_students(canvas, "c", "de_wit 1, ito 1, lima 2");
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
