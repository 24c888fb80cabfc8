//! `brittle audit` as a grader runs it. `win.txt` is a win of five small levels with the classic monsters.

use assert_cmd::Command;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const WIN: &str = include_str!("fixtures/logs/win.txt");
const TROLL_FIGHT: &str = include_str!("fixtures/logs/troll/log.txt");

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn games(&self) -> Vec<Value> {
        serde_json::from_str(&self.stdout).unwrap()
    }

    fn column(&self, field: &str) -> Value {
        self.games().iter().map(|game| game[field].clone()).collect()
    }
}

fn audit(folder: impl AsRef<Path>, args: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_brittle"));
    let output = command.current_dir(&folder).arg("audit").args(args).write_stdin(WIN).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// `WIN` with a 1 put before the first blow's damage, and the number of that line.
fn forged() -> (String, usize) {
    (
        WIN.replacen("- Dealt ", "- Dealt 1", 1),
        WIN.lines().position(|line| line.contains("- Dealt ")).unwrap() + 1,
    )
}

#[test]
fn a_five_level_win_fits_one_screen() {
    let run = audit(folder(&[("win.txt", WIN)]), &["win.txt"]);
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert!(run.stdout.lines().count() < 24 && run.stdout.lines().all(|line| line.chars().count() < 80));
    assert_eq!(run.stdout, include_str!("fixtures/logs/win.report"));
}

#[test]
fn a_wrong_figure_is_named_with_its_line_and_exits_1() {
    let (log, line) = forged();
    let folder = folder(&[("log.txt", &log)]);
    let found = log.lines().nth(line - 1).unwrap().trim_start_matches(['\t', '-', ' ']);
    let run = audit(&folder, &["log.txt"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains(&format!("inconsistent, line {line} does not add up"))
            && run.stdout.contains(found)
    );
    let expected = found.replacen("Dealt 1", "Dealt ", 1);
    let message = format!("expected: {expected}; found: {found}");
    assert_eq!(
        audit(&folder, &["log.txt", "--json"]).column("problems"),
        json!([[{ "line": line, "message": message, "kind": "wrong", "expected": expected, "found": found }]])
    );
}

#[test]
fn folders_are_searched_in_natural_order_and_other_files_are_passed_over() {
    let folder = folder(&[
        ("pile/s10/GameSessionHistory.txt", &forged().0),
        ("pile/s10/run.brittle", "{}"),
        ("pile/s2/deep/renamed.log", &[WIN, &WIN[..2000]].concat()),
        ("pile/s2/level1.txt", "|@>|"),
        ("pile/s2/._GameSessionHistory.txt", "\0\0"),
    ]);
    let run = audit(&folder, &["pile", "--json"]);
    assert_eq!(run.status, 1);
    assert_eq!(run.column("verdict"), json!(["consistent", "consistent", "inconsistent"]));
    assert_eq!(run.column("outcome"), json!(["won", "unfinished", "won"]));
    assert_eq!(run.column("game"), json!([1, 2, 1]));
    assert!(run.stderr.contains("no log in 1 other file") && run.stderr.contains("level1.txt"));
    let screen = audit(&folder, &["pile"]).stdout;
    assert!(screen.contains("3 games in 2 files: 2 consistent, 1 inconsistent, 0 unverified\n2 won, 0 died"));
}

#[test]
fn many_files_keep_their_order() {
    let names: Vec<_> = (0..300).map(|number| format!("{number}.txt")).collect();
    let long = WIN.repeat(20);
    let files: Vec<_> =
        names.iter().map(|name| (&**name, if name == "0.txt" { &long } else { &WIN[..500] })).collect();
    let mut listed = audit(folder(&files), &[".", "--json"]).column("file").as_array().unwrap().clone();
    listed.dedup();
    assert_eq!(listed, names.iter().map(|name| json!(Path::new(".").join(name))).collect::<Vec<_>>());
}

#[test]
fn a_bad_file_exits_2_and_does_not_stop_the_rest() {
    let folder = folder(&[("essay.txt", "PK\x03\x04"), ("empty/notes.txt", "notes")]);
    let run = audit(&folder, &["missing.txt", "essay.txt", "-", "--json"]);
    assert_eq!((run.status, run.column("verdict")), (2, json!(["unverified", "unverified", "consistent"])));
    assert!(
        run.stderr.contains("missing.txt: cannot be read")
            && run.stderr.contains("essay.txt: no \"Game Session")
    );
    let run = audit(&folder, &["empty", "--json"]);
    assert_eq!((run.status, run.games().len()), (2, 0));
    assert_eq!(audit(&folder, &["-", "--json", "--csv"]).status, 2);
}

#[test]
fn a_mod_makes_its_monsters_known() {
    let troll = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/logs/troll");
    let without = audit(&troll, &["log.txt"]);
    assert_eq!(without.status, 1);
    assert!(without.stdout.contains("unverified") && without.stdout.contains("--mod"));
    let with = audit(&troll, &["log.txt", "--mod", "."]);
    assert_eq!(with.status, 0);
    assert!(with.stdout.contains("died on level 1, killed by Troll"));
    let broken = audit(folder(&[("mod/a.toml", "[monsters.goblin]\nhp = 'many'")]), &["-", "--mod", "mod"]);
    assert_eq!((broken.status, &*broken.stdout), (2, ""));
    assert!(broken.stderr.contains("a.toml"));
}

#[test]
fn text_from_a_log_or_a_file_name_stays_text() {
    let name = if cfg!(unix) { "=1+1\x1b[2J;@x.txt" } else { "=1+1;@x.txt" };
    let folder = folder(&[(name, &TROLL_FIGHT.replace("Troll", "=cmd|'calc'!A0\x07\u{9b},\"x"))]);
    for args in [&[name][..], &[name, "--json"], &[name, "--csv"]] {
        let run = audit(&folder, args);
        assert!(run.stdout.contains("=cmd") && !run.stdout.contains(|c: char| c.is_control() && c != '\n'));
    }
    let table = audit(&folder, &[name, "-", "--csv"]).stdout;
    let rows: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][2], &rows[1][2]), (2, "unverified", "consistent"));
    assert!(rows[0][0].starts_with("'=1+1") && rows[0][9].starts_with("'=cmd"));
    assert!(
        !rows
            .iter()
            .flatten()
            .flat_map(|cell| cell.split(';'))
            .any(|cell| cell.starts_with(['=', '+', '-', '@']))
    );
}

#[test]
fn the_classic_games_logs_get_their_verdicts() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if !shared.exists() {
        return;
    }
    let run =
        audit(shared.join("samples/classic-logs"), &["full-win.txt", "older-dialect-death.txt", "--json"]);
    let fields = ["verdict", "outcome", "level", "kills", "hp", "gold"].map(|field| run.column(field));
    assert_eq!(
        json!(fields),
        json!([["consistent", "unverified"], ["won", "died"], [4, 2], [10, 5], [15, 0], [46, 7]])
    );
}
