//! `brittle grade`: its flags, its exit status and what it writes. `crates/grade/src/tests` has what it finds.

use crate::sandbox::{LOG, Sandbox};
use serde_json::json;

const ASSIGNMENT: &str = "name = 'Homework 3'\n[[criteria]]\nname = '=Give <i>up'\npoints = 2.5\noutcome = 'quit'\n\
    [[criteria]]\nname = 'Win'\npoints = 7.5\noutcome = 'won'";
const HONEST: &str =
    "Game Session Started @ Mon Dec 28 09:00:00 2026\n\nGame Over @ Mon Dec 28 09:00:09 2026\n";

fn forged() -> String {
    HONEST.replace(
        "\n\n",
        "\n\nMon Dec 28 09:00:05 2026\n\t- Picked Up Item -> <script>\x07[2J @ position (1, 1)\n",
    )
}

fn class(names: [&str; 3]) -> Sandbox {
    let [honest, cheat, empty] = names.map(|name| format!("class/{name}"));
    Sandbox::of(&[("hw.toml", ASSIGNMENT), (&honest, HONEST), (&cheat, &forged()), (&empty, "")])
}

fn moodle() -> Sandbox {
    let [honest, cheat, empty] =
        ["Zoë Müller_1001", "=Eve_1002", "Nil_1003"].map(|it| format!("{it}_assignsubmission_file_/{LOG}"));
    class([&honest, &cheat, &empty])
}

#[test]
fn the_table_has_a_row_for_each_student_and_the_evidence_under_it() {
    let ran = moodle().brittle("grade hw.toml class", "");
    let expected = "\
Homework 3: The Brittle Deep, any seed

Student     Status      Points  Game
=Eve        flagged     2.5/10  quit on level 1 after 9s
    wrong-content: line 4: the assignment has no <script>\u{fffd}[2J
Nil         unreadable    0/10
    GameSessionHistory.txt: the file is empty
Zoë Müller  consistent  2.5/10  quit on level 1 after 9s

3 students: 0 verified, 1 consistent, 1 flagged, 1 unreadable
Held back from upload: 2 grades. --accept NAME lets one stand.
";
    assert_eq!((ran.code, &ran.out[..], &ran.err[..]), (1, expected, ""));
    assert_eq!(moodle().brittle("grade hw.toml class --accept =eve --accept 1003", "").code, 0);
    let ran = moodle().brittle("grade hw.toml class --accept Nill", "");
    assert!(ran.code == 2 && ran.err.contains("did you mean `Nil`?"), "{ran:?}");
}

#[test]
fn json_has_the_fixed_fields() {
    let eve = &moodle().json("grade hw.toml class", "")[0];
    assert_eq!(
        [&eve["student"], &eve["status"], &eve["points"], &eve["max_points"]],
        [&json!("=Eve"), &json!("flagged"), &json!(2.5), &json!(10)]
    );
    assert_eq!(eve["files"], json!([format!("class/=Eve_1002_assignsubmission_file_/{LOG}")]));
    assert_eq!(eve["criteria"][1], json!({ "name": "Win", "points": 7.5, "met": false }));
    assert_eq!(
        [&eve["flags"][0]["kind"], &eve["flags"][0]["line"], &eve["grade"]],
        [&json!("wrong-content"), &json!(4), &json!(null)]
    );
}

#[test]
fn students_text_stays_text_in_the_csv_and_the_page() {
    let csv = moodle().brittle("grade hw.toml class --csv", "").out;
    assert!(
        csv.starts_with("\u{feff}student,id,status,")
            && csv.contains(",'=Give <i>up,Win\r\n'=Eve,1002,flagged,2.5,10,,"),
        "{csv}"
    );
    assert!(csv.contains("\r\nZoë Müller,1001,consistent,2.5,10,2.5,"), "{csv}");
    let sandbox = moodle();
    assert!(
        sandbox
            .brittle("grade hw.toml class --html --out class.html", "")
            .out
            .ends_with("Wrote class.html\n")
    );
    let page = sandbox.read("class.html");
    assert!(page.contains("<pre>Picked Up Item -&gt; &lt;script&gt;") && page.contains("<polygon"));
    assert!(["<script", "<i>", "\x1b", "src=", "http://", "https://"].iter().all(|it| !page.contains(it)));
}

#[test]
fn moodles_worksheet_is_filled_in_and_a_flagged_grade_stays_blank_until_it_is_accepted() {
    let sandbox = moodle();
    let heading =
        "\u{feff}Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n";
    let rows = "Participant 1001,Zoë Müller,Submitted,,100.00,-,\nParticipant 1002,Eve,Submitted,,100.00,-,\n\
        Participant 1004,Absent,No submission,,100.00,\"Monday, 28 December 2026\",\n";
    sandbox.write("sheet.csv", format!("{heading}{rows}"));
    let ran = sandbox.brittle("grade hw.toml class --moodle sheet.csv", "");
    let filled = "Participant 1001,Zoë Müller,Submitted,25,100.00,-,\"'=Give &lt;i>up: 2.5/2.5, Win: 0/7.5\"\n\
        Participant 1002,Eve,Submitted,,100.00,-,Held for review. wrong-content: line 4: the assignment has no &lt;script>\u{fffd}[2J. The grade will follow.\n\
        Participant 1004,Absent,No submission,,100.00,\"Monday, 28 December 2026\",\n";
    assert_eq!(ran.out, format!("{heading}{filled}"));
    assert!(["scaled", "no row for Nil"].iter().all(|it| ran.err.contains(it)), "{ran:?}");
    assert!(
        sandbox
            .brittle("grade hw.toml class --moodle sheet.csv --accept 1002", "")
            .out
            .contains("Eve,Submitted,25,")
    );

    sandbox.write(
        "sheet.csv",
        format!("{heading}{rows}").replacen("Submitted", "Submitted - 2 hours late", 1).replace(',', ";"),
    );
    assert!(
        sandbox
            .brittle("grade hw.toml class --moodle sheet.csv", "")
            .out
            .contains("late;;100.00;-;Held for review. late: Moodle")
    );
    for (args, error) in [
        ("--moodle hw.toml", "hw.toml:1: there is no column `Identifier`"),
        ("--moodle sheet.csv --out sheet.csv", "is read by"),
    ] {
        let ran = sandbox.brittle(&format!("grade hw.toml class {args}"), "");
        assert!(ran.code == 2 && ran.err.contains(error), "{ran:?}");
    }
}

#[test]
fn canvass_gradebook_is_filled_in_by_id_or_by_name() {
    let sandbox = class(["Ana Ruiz.txt", "eve_LATE_12_2_log.txt", "nil_13_3_log.txt"]);
    let heading = "Student,ID,Section,Homework 2 (5),Homework 3 (6)";
    sandbox.write(
        "book.csv",
        format!("{heading}\n  Points Possible,,,5,10\n\"Ruiz, Ana\",11,A,4,\nEve,12,A,-1,\nNil,13,A,,\n"),
    );
    let rows: Vec<_> =
        sandbox.brittle("grade hw.toml class --canvas book.csv", "").out.lines().map(String::from).collect();
    assert_eq!(
        rows[..3],
        [&format!("{heading},Notes"), "  Points Possible,,,5,10,", "\"Ruiz, Ana\",11,A,4,2.5,"]
    );
    assert!(
        rows[3].starts_with("Eve,12,A,-1,,Held for review. wrong-content: ")
            && rows[3].contains("late: Canvas")
    );
    assert_eq!(
        rows[4],
        "Nil,13,A,,,Held for review. unreadable: nil_13_3_log.txt: the file is empty. The grade will follow."
    );
}

#[test]
fn one_run_writes_the_sheet_and_the_page_from_the_same_facts() {
    let sandbox = moodle();
    sandbox.write(
        "sheet.csv",
        "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1001,Zoë Müller,Submitted - 1 day late,7,10\n\
        Participant 1004,Lost,Submitted,,10\n",
    );
    let command = "grade hw.toml class --moodle sheet.csv --accept late --replace --out up.csv --page";
    assert!(
        sandbox.brittle(&format!("{command} class.html"), "").out.ends_with("up.csv\nWrote class.html\n")
    );
    assert!(sandbox.read("up.csv").contains("late,2.5,10\n"));
    let page = sandbox.read("class.html");
    for words in ["Moodle has marked", "accepted", "Lost has submitted", "had the grade 7"] {
        assert!(page.contains(words), "{words}");
    }
    for (page, error) in [("./up.csv", "the file of --out"), ("sheet.csv", "is read by")] {
        let ran = sandbox.brittle(&format!("{command} {page}"), "");
        assert!(ran.code == 2 && ran.err.contains(error), "{ran:?}");
    }
}

#[test]
fn gradescope_always_gets_results_and_a_held_student_sees_no_score() {
    let sandbox = class(["first.txt", "a/b.txt", "c/d.txt"]);
    sandbox.write("two/ann/log.txt", HONEST);
    sandbox.write("two/bo/bo_1_71_log.txt", HONEST);
    sandbox.write("broken.toml", "name = ");
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    let results = |args: &str| {
        sandbox.write("results.json", "");
        sandbox.brittle(&format!("grade {args} --gradescope --out results.json"), "");
        serde_json::from_str::<serde_json::Value>(&sandbox.read("results.json")).unwrap()
    };
    for path in ["class/first.txt", "two"] {
        let honest = results(&format!("hw.toml {path}"));
        assert_eq!((&honest["score"], honest.get("visibility")), (&json!(2.5), None));
        assert_eq!(
            honest["tests"][1],
            json!({ "name": "Win", "score": 0, "max_score": 7.5, "status": "failed", "output": "Not met." })
        );
    }
    for args in ["hw.toml class/a", "hw.toml class/c", "hw.toml empty", "hw.toml none", "broken.toml two"] {
        let held = results(args);
        assert!(
            held.get("score").is_none() && held["output"].as_str().unwrap().starts_with("Held for review.")
        );
        let tests = held["tests"].as_array().unwrap();
        assert!(!tests.is_empty() && tests.iter().all(|test| test["visibility"] == "hidden"), "{held}");
    }
}

#[test]
fn a_starter_is_written_once_and_checked_like_a_level_and_grades_a_run_alone() {
    let sandbox = Sandbox::new();
    assert_eq!(
        ["grade --new hw.toml", "grade --new hw.toml", "check hw.toml"]
            .map(|it| sandbox.brittle(it, "").code),
        [0, 2, 0]
    );
    sandbox.run("--seed 1", include_str!("../fixtures/win.keys"));
    sandbox.write("class/ann/run.brittle", sandbox.read(sandbox.runs()[0].join("run.brittle")));
    sandbox.write("hw.toml", sandbox.read("hw.toml").replace("seed = 7", "seed = 1"));
    let ann = &sandbox.json("grade hw.toml class", "")[0];
    assert_eq!(
        [&ann["student"], &ann["points"], &ann["flags"][0]["kind"]],
        [&json!("ann"), &json!(10), &json!("scripted")]
    );

    sandbox.write("hw.toml", sandbox.read("hw.toml").replace("\"breakage\"", "\"brekage\""));
    for (args, code) in [("check hw.toml", 1), ("grade hw.toml class", 2)] {
        let ran = sandbox.brittle(args, "");
        assert!(
            ran.code == code && (ran.out + &ran.err).contains("hw.toml:25:9: error: unknown event `brekage`")
        );
    }
}

#[test]
fn an_assignment_that_could_give_no_points_does_not_pass_in_silence() {
    let sandbox = moodle();
    for (text, code, said) in
        [("", 2, "error: the file is empty"), ("seed = 1", 1, "warning: there are no criteria")]
    {
        sandbox.write("hw.toml", text);
        let ran = sandbox.brittle("grade hw.toml class", "");
        assert!(ran.code == code && ran.err.contains(said), "{ran:?}");
    }
}

#[test]
fn verify_takes_a_log_by_name_and_tells_when_the_content_is_not_built_in() {
    let sandbox = Sandbox::of(&[("strong.toml", "[hero]\nstrength = 60")]);
    for (name, args) in [("ann", "--seed 1"), ("bob", "--seed 1 --mod strong.toml"), ("cy", "--puzzle 2")] {
        sandbox.run(&format!("{args} --log {name}.txt"), "dd <Esc>gy");
        sandbox.write(
            &format!("{name}.brittle"),
            sandbox.read(sandbox.runs().last().unwrap().join("run.brittle")),
        );
    }
    for args in ["ann.txt", "ann.brittle", "cy.brittle --log cy.txt"] {
        let result = sandbox.json(&format!("replay {args} --verify"), "");
        assert_eq!([&result["verified"], &result["built_in"]], [true, true]);
    }
    let said = sandbox.brittle("replay bob.txt --verify", "").out;
    assert!(
        said.ends_with("not the built-in one: it has the extra data file strong.toml.\n")
            && !said.contains("Brittle Deep"),
        "{said}"
    );
    let mixed = sandbox.json("replay ann.brittle --verify --log cy.txt", "");
    assert!(mixed["verified"] == false && mixed["problem"]["line"].is_u64());
}

#[test]
fn audit_gives_the_end_and_calls_an_empty_file_empty() {
    let sandbox = Sandbox::of(&[("log.txt", HONEST), ("empty.txt", "")]);
    assert!(sandbox.brittle("audit log.txt", "").out.contains("Ended:   Mon Dec 28 09:00:09 2026"));
    assert!(sandbox.brittle("audit empty.txt", "").err.contains("empty.txt: the file is empty"));
}
