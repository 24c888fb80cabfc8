//! The sheet as the roster, and what is filled into it.

use super::players::played_by;
use super::{assignment_in, class_of, kinds};
use crate::report::sheet::Sheet;
use crate::{Class, Layout};
use engine::content::builtin;
use std::path::Path;

const ASSIGNMENT: &str = "name = 'HW'\ndeadline = 2026-12-28T23:59:00\n\
    [[criteria]]\nname = 'Quit'\npoints = 2.5\noutcome = 'quit'\n[[criteria]]\nname = 'Win'\npoints = 7.5\noutcome = 'won'";
const ENGLISH: &str =
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Feedback comments\n";
const FEEDBACK: &str = "Quit: 2.5/2.5, Win: 0/7.5";

/// A game worth 2.5 points, played on that day of December and told from others by `nth`.
fn log(day: u32, nth: usize) -> String {
    let weekday = ["Mon", "Tue", "Wed", "Thu"][day as usize - 28];
    let time = |second| format!("{weekday} Dec {day} 09:{nth:02}:{second} 2026");
    format!("Game Session Started @ {}\n\nGame Over @ {}\n", time(10), time(19))
}

fn logs(day: u32, names: &[&str]) -> Vec<(String, String)> {
    names.iter().enumerate().map(|(nth, name)| (format!("c/{name}"), log(day, nth))).collect()
}

/// Each name is `NAME_NUMBER`.
fn from_moodle(day: u32, names: &[&str]) -> Vec<(String, String)> {
    let folder = |(name, log)| (format!("{name}_assignsubmission_file/log.txt"), log);
    logs(day, names).into_iter().map(folder).collect()
}

fn moodle(text: &str) -> Sheet {
    Sheet::moodle("s.csv", text.as_bytes(), &[]).unwrap_or_else(|error| panic!("{error}"))
}

fn canvas(text: &str) -> Result<Sheet, String> {
    Sheet::canvas("s.csv", text.as_bytes(), &assignment_in(Path::new("."), ASSIGNMENT))
}

/// Each is a number, a name and a group.
fn worksheet(students: &[(u32, &str, &str)]) -> Sheet {
    let row = |(id, name, group): &(u32, &str, &str)| {
        format!("Participant {id},{name},Submitted,{group},,10.00,Yes,\n")
    };
    moodle(&(ENGLISH.to_owned() + &students.iter().map(row).collect::<String>()))
}

struct Filled {
    bytes: Vec<u8>,
    class: Class,
}

impl Filled {
    fn with(mut sheet: Sheet, files: &[(String, String)], accepted: &[&str], replaces: bool) -> Self {
        let mut class = class_of(ASSIGNMENT, files, &["c"], Layout::Unknown, Some(sheet.roster())).unwrap();
        class.accept(&accepted.iter().map(|it| it.to_string()).collect::<Vec<_>>()).unwrap();
        sheet.fill(&assignment_in(Path::new("."), ASSIGNMENT), &mut class, replaces);
        Self { bytes: sheet.bytes().unwrap(), class }
    }

    fn of(sheet: Sheet, files: &[(String, String)]) -> Self {
        Self::with(sheet, files, &[], false)
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap()
    }

    /// Below the headings.
    fn column(&self, column: usize) -> Vec<String> {
        csv::Reader::from_reader(&self.bytes[..]).records().map(|row| row.unwrap()[column].into()).collect()
    }

    #[track_caller]
    fn assert_says(&self, words: &str) {
        assert!(self.class.remarks.iter().any(|it| it.contains(words)), "{:#?}", self.class.remarks);
    }
}

#[test]
fn a_grade_goes_to_a_row_only_if_number_and_name_agree() {
    let sheet =
        worksheet(&[(1, "Al Li", ""), (2, "Al Li", ""), (3, "Bo Ek", ""), (4, "Zoë Anne O'Hara", "")]);
    let filled = Filled::of(sheet, &from_moodle(28, &["Al Li_2", "Cy Oz_3", "Zoe OHara_4", "Bo Ek_9"]));
    assert_eq!(filled.column(4), ["", "2.5", "", "2.5"]);
    filled.assert_says("no row for Cy Oz, whose grade is not in it: the number 3 is that of Bo Ek");
    filled.assert_says("no row for Bo Ek, whose grade is not in it: nobody there has the number 9");
    filled.assert_says("says that Al Li has submitted, but no hand-in");
    assert!(!filled.class.is_complete());
}

#[test]
fn the_roster_tells_students_from_sections_and_joins_their_hand_ins() {
    let sheet = worksheet(&[(1, "Al Li", ""), (2, "Al Li", ""), (3, "Bo Ek", ""), (4, "Cy Oz", "")]);
    let files =
        ["Montag/Al Li/log.txt", "Montag/Ek, Bo/erster.txt", "Montag/Ek, Bo/Cy Oz.txt", "Freitag/boek.txt"];
    let filled = Filled::of(sheet, &logs(28, &[&files[..], &["Samstag/Cy Oz/log.txt"]].concat()));
    assert_eq!(filled.column(4), ["", "", "2.5", "2.5"]);
    assert_eq!(filled.class.students.iter().map(|it| it.files.len()).collect::<Vec<_>>(), [1, 3, 1]);
    filled.assert_says("several rows have that name");
}

#[test]
fn each_member_gets_the_groups_grade_in_both_layouts_and_copies_nobody() {
    let members =
        [(11, "Al Li", "Team_1"), (12, "Bo Ek", "B-2"), (13, "Cy-Jo Oz", "Team_1"), (14, "Di Ng", "B-2")];
    let game = played_by(1, &builtin::campaign(), 7, true).log;
    let newer = ["Team 1_12", "B-2_13"];
    let older = ["Team 1-Al Li_11", "Team 1-Cy-Jo Oz_13", "B-2-Bo Ek_12", "B-2-Di Ng_14"];
    for names in [&newer[..], &older] {
        let mut files = from_moodle(28, names);
        for (name, text) in &mut files {
            *text = if name.contains("Team") { game.clone() } else { log(28, 0) };
        }
        assert_eq!(Filled::of(worksheet(&members), &files).column(4), ["7.5", "2.5", "7.5", "2.5"]);
        let alone = class_of(ASSIGNMENT, &files, &["c"], Layout::Unknown, None).unwrap();
        assert!(alone.students.len() == names.len() && alone.is_complete(), "{:#?}", alone.students);

        for (_, text) in &mut files {
            text.clone_from(&game);
        }
        let copied = Filled::with(worksheet(&members), &files, &["B-2"], false);
        assert!(copied.class.students.iter().all(|it| kinds(it) == "copy"));
        assert_eq!(copied.column(4), ["", "7.5", "", "7.5"]);
    }
}

#[test]
fn blind_marking_goes_by_number() {
    let text = "ID,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Feedback\n\
        Teilnehmer/in7,Abgegeben,,\"10,00\",Ja,\"28. Dezember 2026, 10:15\",-,\nTeilnehmer/in8,Keine Abgabe,,\"10,00\",Ja,-,-,\n";
    assert_eq!(Filled::of(moodle(text), &from_moodle(28, &["Teilnehmerin_7"])).column(2), ["2,5", ""]);
    assert_eq!(Filled::of(moodle(text), &from_moodle(28, &["Al Li_7"])).column(2), ["", ""]);
    let filled = Filled::of(moodle(text), &from_moodle(28, &["Person_7", "Person_8"]));
    assert_eq!(filled.column(2), ["2,5", "2,5"]);
    filled.assert_says("Teilnehmer/in8 has not submitted, but there is a hand-in");
}

/// A participant, "submitted", "no submission", a mark of lateness, one of an extension, a date, and "yes".
const LANGUAGES: [[&str; 7]; 5] = [
    [
        "Teilnehmer/in",
        "Abgegeben",
        "Keine Abgabe",
        "2 Stunden zu spät",
        "Verlängert bis",
        "Montag, 4. Januar 2027, 10:15",
        "Ja",
    ],
    [
        "Participant\u{a0}",
        "Remis",
        "Pas de travail",
        "en retard de 2\u{a0}heures",
        "Prolongation\u{a0}",
        "lundi 4 janvier 2027, 10:15",
        "Oui",
    ],
    [
        "Participante",
        "Enviado",
        "Sin entrega",
        "2 horas después",
        "Prórroga hasta",
        "lunes, 4 de enero de 2027, 10:15",
        "Sí",
    ],
    ["参加者", "提出済み", "未提出", "2 時間 遅く", "延長期限", "2027年 01月 4日(月曜日) 10:15", "Yes"],
    [
        "\u{200f}مشارك ",
        "مسلمة",
        "لا تسليم",
        "متأخر ٢ ساعات",
        "تمديد حتى",
        "الاثنين، ٤ يناير ٢٠٢٧، ١٠:١٥",
        "نعم",
    ],
];

#[test]
fn a_worksheet_in_any_language_is_filled_in_with_or_without_its_optional_columns() {
    for [title, submitted, absent, late, extended, date, yes] in LANGUAGES {
        for optional in 0..8 {
            let row = |id: usize, name: &str, status: &str, time: &str| {
                let mut cells = vec![format!("{title}{id}"), name.into()];
                let mut add = |bit: u32, own: &[&str]| {
                    if optional & bit == bit {
                        cells.extend(own.iter().map(|it| it.to_string()));
                    }
                };
                add(1, &["4711", "x@example.org", "Informatik"]);
                add(0, &[status]);
                add(2, &["-", date, "-", "Rot"]);
                add(0, &["", "20,00"]);
                add(4, &["Offen"]);
                add(0, &[yes, time]);
                add(4, &["12"]);
                add(0, &["-", ""]);
                cells
            };
            let rows = [
                row(1, "Al Li", submitted, date),
                row(2, "Bo Ek", &format!("{submitted} - {late}"), date),
                row(3, "Cy Oz", &format!("{submitted} - {extended}: {date}"), date),
                row(4, "Di Ng", &format!("{absent} - {late}"), "-"),
                row(5, "Ed Wu", submitted, date),
            ];
            let headings = "见,".repeat(rows[0].len() - 1) + "见\n";
            let body: String = rows.iter().map(|row| format!("\"{}\"\n", row.join("\",\""))).collect();
            let mut files = from_moodle(28, &["Al Li_1", "Bo Ek_2", "Cy Oz_3"]);
            files[2].1 = log(30, 0);
            let filled = Filled::of(moodle(&(headings + &body)), &files);
            let grades = rows[0].iter().position(String::is_empty).unwrap();
            assert_eq!(filled.column(grades), ["5", "", "5", "", ""], "{body}");
            let feedback = filled.column(rows[0].len() - 1);
            assert!(feedback[0] == FEEDBACK && feedback[1].contains("late: Moodle"), "{feedback:?}");
            filled.assert_says("Ed Wu has submitted");
            assert_eq!(filled.class.remarks.len(), 2, "{:#?}", filled.class.remarks);
        }
    }
}

#[test]
fn an_extension_moves_the_deadline_and_a_kind_of_flag_can_be_accepted() {
    let status = "\"Submitted for grading - Extension granted until: Tuesday, 29 December 2026, 11:59 PM\"";
    let text = format!(
        "{ENGLISH}Participant 1,Al Li,{status},,,10,Yes,\nParticipant 2,Bo Ek,Submitted - 1 day late,,,10,Yes,\n"
    );
    for (day, grade) in [(29, "2.5"), (30, "")] {
        assert_eq!(Filled::of(moodle(&text), &from_moodle(day, &["Al Li_1"])).column(4), [grade, ""]);
    }
    let mut files = from_moodle(30, &["Al Li_1", "Bo Ek_2"]);
    assert_eq!(Filled::with(moodle(&text), &files, &["late"], false).column(4), ["2.5", "2.5"]);
    assert_eq!(Filled::with(moodle(&text), &files, &["copy"], false).column(4), ["", ""]);
    files[1].1.clear();
    assert_eq!(Filled::with(moodle(&text), &files, &["late"], false).column(4), ["2.5", ""]);
}

#[test]
fn a_grade_that_is_there_stays_unless_it_is_to_be_replaced_and_is_never_blanked() {
    let text = format!(
        "{ENGLISH}Participant 1,Al Li,Submitted,,0,10,Yes,\nParticipant 2,Bo Ek,Submitted - 1 day late,,8.00,10,Yes,\n\
        Participant 3,Cy Oz,Submitted,,,10,No,\n"
    );
    let files = from_moodle(28, &["Al Li_1", "Bo Ek_2", "Cy Oz_3"]);
    let kept = Filled::of(moodle(&text), &files);
    assert_eq!(kept.text(), text);
    kept.assert_says("Al Li keeps the grade 0 that is in s.csv; --replace would make it 2.5");
    kept.assert_says("Cy Oz is locked");
    assert_eq!(Filled::with(moodle(&text), &files, &[], true).column(4), ["2.5", "8.00", ""]);
}

#[test]
fn a_second_run_takes_out_only_its_own_reason() {
    let text = format!("{ENGLISH}Participant 1,Al Li,Submitted - 1 day late,,,10,Yes,- see me\n");
    let files = from_moodle(28, &["Al Li_1"]);
    let held = Filled::of(moodle(&text), &files);
    assert_eq!(Filled::of(moodle(held.text()), &files).text(), held.text());
    let edited = held.text().replace("follow.", "follow. Was ill.");
    let accepted = Filled::with(moodle(&edited), &files, &["1"], false);
    assert_eq!(accepted.column(7), [format!("- see me | Was ill. | {FEEDBACK}")]);
}

#[test]
fn all_that_is_not_filled_in_keeps_its_bytes_in_any_encoding() {
    let sheet = |grade: &str, feedback: &str| {
        format!(
            "Kurs\r\nID;Name;Status;Note;Maximum;Änderbar;Bewertet;Feedback\r\n\r\n\
            Teilnehmer/in1;Zoë\u{a0}Li;Abgegeben;{grade};10,00;Ja;-;{feedback}\r\n\
            \"Teilnehmer/in2\";=Bo;Abgegeben;-1,5;10,00;Ja;-;\"- gut;\r\n-2\u{a0}€\n\"\"so\"\" \""
        )
    };
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for encode in encodings {
        let read = Sheet::moodle("s.csv", &encode(&sheet("", "")), &[]).unwrap();
        assert_eq!(Filled::of(read, &from_moodle(28, &["Zoë Li_1"])).bytes, encode(&sheet("2,5", FEEDBACK)));
    }
}

#[test]
fn a_scale_gets_its_own_words_or_a_refusal() {
    for headings in [
        "Identifier,Full name,Status,Grade,Scale,Grade can be changed",
        "ID,Nom,Statut,Note,Barème,Modifiable",
    ] {
        let text = format!("{headings}\nParticipant 1,Al Li,Remis,,\"Not yet\nFair\nVery good\",Oui\n");
        let read = |steps: &[f64]| Sheet::moodle("s.csv", text.as_bytes(), steps);
        for steps in [&[][..], &[1.0], &[5.0, 1.0]] {
            assert!(
                read(steps).err().unwrap().starts_with("s.csv:2: the grades are on the scale Not yet, Fair")
            );
        }
        for (steps, word) in [([3.0, 8.0], "Not yet"), ([2.5, 8.0], "Fair"), ([1.0, 2.0], "Very good")] {
            assert_eq!(Filled::of(read(&steps).unwrap(), &from_moodle(28, &["Al Li_1"])).column(3), [word]);
        }
    }
}

#[test]
fn a_maximum_that_cannot_be_read_is_an_error() {
    let book = |maximum: &str| {
        canvas(&format!("Student,ID,HW (5)\nPoints Possible,,\"{maximum}\"\n\"Li, Al\",1,\n"))
    };
    for maximum in ["", "ten", "0", "-5", "1,000", "NaN", "1e2", "(read only)"] {
        assert!(book(maximum).err().unwrap().starts_with("s.csv:2: the maximum grade"), "{maximum}");
        for headings in [ENGLISH, "a,b,c,d,e,f,g,h\n"] {
            let text = format!("{headings}Participant 1,Al Li,Submitted,,,\"{maximum}\",Yes,\n");
            assert!(
                Sheet::moodle("s.csv", text.as_bytes(), &[]).err().unwrap().contains("maximum"),
                "{maximum}"
            );
        }
    }
    for (maximum, grade) in [("1,000.00", "250"), ("1.001,00", "250,25"), ("1\u{202f}001,0", "250,25")] {
        assert_eq!(Filled::of(book(maximum).unwrap(), &logs(28, &["lial_1_71_a.txt"])).column(2)[1], grade);
    }
    assert!(canvas("Student,ID,HW (5)\nAl,1,\n").err().unwrap().contains("`Points Possible` is missing"));
}

#[test]
fn canvass_gradebook_may_have_more_rows_above_the_students_and_other_platforms_logins() {
    let book = |grade: &str| {
        format!(
            "Student,ID,SIS Login ID,HW (5),HW 2 (6)\n,,,Muted,Manual Posting\n    Points Possible,,,20.00,5.00\n\
            \"Li, Al\",1,ali,{grade},-1\n\"Ek, Bo\",2,bek,EX,\n"
        )
    };
    let blackboard = ["HW_ali_attempt_2026-12-28-10-15-00_a.txt", "HW_bek_attempt_2026-12-28-10-15-00_a.txt"];
    for names in [["lial_1_71_a.txt", "ekbo_2_72_a.txt"], blackboard] {
        assert_eq!(Filled::of(canvas(&book("")).unwrap(), &logs(28, &names)).text(), book("5"));
    }
    assert_eq!(Filled::of(canvas(&book("")).unwrap(), &logs(28, &["ekbo_1_71_a.txt"])).text(), book(""));
    let twice = canvas(&book("").replace("HW 2", "HW")).err().unwrap();
    assert!(twice.starts_with("s.csv:1: both `HW (5)` and `HW (6)`"), "{twice}");
}
