//! `brittle audit` as a grader runs it. `win.txt` is a win of five small levels with the classic monsters.

use crate::sandbox::sample;
use crate::sandbox::{Ran, Sandbox};
use serde_json::{Value, json};
use std::path::Path;

const WIN: &str = include_str!("../fixtures/logs/win.txt");
const TROLL_FIGHT: &str = include_str!("../fixtures/logs/troll/log.txt");

impl Ran {
    fn games(&self) -> Vec<Value> {
        serde_json::from_str(&self.out).unwrap()
    }

    fn column(&self, field: &str) -> Value {
        self.games().iter().map(|game| game[field].clone()).collect()
    }
}

fn audit(sandbox: &Sandbox, args: &[&str]) -> Ran {
    sandbox.call(&[&["audit"], args].concat(), WIN)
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
    let run = audit(&Sandbox::of(&[("win.txt", WIN)]), &["win.txt"]);
    assert_eq!((run.code, &*run.err), (0, ""));
    assert!(run.out.lines().count() < 24 && run.out.lines().all(|line| line.chars().count() < 80));
    assert_eq!(run.out, include_str!("../fixtures/logs/win.report"));
}

#[test]
fn a_wrong_figure_is_named_with_its_line_and_exits_1() {
    let (log, line) = forged();
    let folder = Sandbox::of(&[("log.txt", &log)]);
    let found = log.lines().nth(line - 1).unwrap().trim_start_matches(['\t', '-', ' ']);
    let run = audit(&folder, &["log.txt"]);
    assert_eq!(run.code, 1);
    assert!(
        run.out.contains(&format!("inconsistent, line {line} does not add up")) && run.out.contains(found)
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
    let folder = Sandbox::of(&[
        ("pile/s10/GameSessionHistory.txt", &forged().0),
        ("pile/s10/run.brittle", "{}"),
        ("pile/s2/deep/renamed.log", &[WIN, &WIN[..2000]].concat()),
        ("pile/s2/level1.txt", "|@>|"),
        ("pile/s2/._GameSessionHistory.txt", "\0\0"),
    ]);
    let run = audit(&folder, &["pile", "--json"]);
    assert_eq!(run.code, 1);
    assert_eq!(run.column("verdict"), json!(["consistent", "consistent", "inconsistent"]));
    assert_eq!(run.column("outcome"), json!(["won", "unfinished", "won"]));
    assert_eq!(run.column("game"), json!([1, 2, 1]));
    assert!(run.err.contains("no log in 1 other file") && run.err.contains("level1.txt"));
    let screen = audit(&folder, &["pile"]).out;
    assert!(screen.contains("3 games in 2 files: 2 consistent, 1 inconsistent, 0 unverified\n2 won, 0 died"));
}

#[test]
fn many_files_keep_their_order() {
    let names: Vec<_> = (0..300).map(|number| format!("{number}.txt")).collect();
    let long = WIN.repeat(20);
    let files: Vec<_> =
        names.iter().map(|name| (&**name, if name == "0.txt" { &long } else { &WIN[..500] })).collect();
    let mut listed = audit(&Sandbox::of(&files), &[".", "--json"]).column("file").as_array().unwrap().clone();
    listed.dedup();
    assert_eq!(listed, names.iter().map(|name| json!(Path::new(".").join(name))).collect::<Vec<_>>());
}

#[test]
fn a_bad_file_exits_2_and_does_not_stop_the_rest() {
    let folder = Sandbox::of(&[("essay.txt", "PK\x03\x04"), ("empty/notes.txt", "notes")]);
    let run = audit(&folder, &["missing.txt", "essay.txt", "-", "--json"]);
    assert_eq!((run.code, run.column("verdict")), (2, json!(["unverified", "unverified", "consistent"])));
    assert!(
        run.err.contains("missing.txt: cannot be read") && run.err.contains("essay.txt: no \"Game Session")
    );
    let run = audit(&folder, &["empty", "--json"]);
    assert_eq!((run.code, run.games().len()), (2, 0));
    assert_eq!(audit(&folder, &["-", "--json", "--csv"]).code, 2);
}

#[test]
fn a_mod_makes_its_monsters_known() {
    let troll = Sandbox::copy_of("tests/fixtures/logs/troll", ".");
    let without = audit(&troll, &["log.txt"]);
    assert_eq!(without.code, 1);
    assert!(without.out.contains("unverified") && without.out.contains("--mod"));
    let with = audit(&troll, &["log.txt", "--mod", "."]);
    assert_eq!(with.code, 0);
    assert!(with.out.contains("died on level 1, killed by Troll"));
    let broken =
        audit(&Sandbox::of(&[("mod/a.toml", "[monsters.goblin]\nhp = 'many'")]), &["-", "--mod", "mod"]);
    assert_eq!((broken.code, &*broken.out), (2, ""));
    assert!(broken.err.contains("a.toml"));
}

#[test]
fn text_from_a_log_or_a_file_name_stays_text() {
    let name = if cfg!(unix) { "=1+1\x1b[2J;@x.txt" } else { "=1+1;@x.txt" };
    let folder = Sandbox::of(&[(name, &TROLL_FIGHT.replace("Troll", "=cmd|'calc'!A0\x07\u{9b},\"x"))]);
    for args in [&[name][..], &[name, "--json"], &[name, "--csv"]] {
        let run = audit(&folder, args);
        assert!(run.out.contains("=cmd") && !run.out.contains(|c: char| c.is_control() && c != '\n'));
    }
    let table = audit(&folder, &[name, "-", "--csv"]).out;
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
#[ignore = "needs ../shared/samples"]
fn the_classic_games_logs_get_their_verdicts() {
    let logs = sample("classic-logs");
    let run = audit(&Sandbox::copy_of(logs, "."), &["full-win.txt", "older-dialect-death.txt", "--json"]);
    let fields = ["verdict", "outcome", "level", "kills", "hp", "gold"].map(|field| run.column(field));
    assert_eq!(
        json!(fields),
        json!([["consistent", "unverified"], ["won", "died"], [4, 2], [10, 5], [15, 0], [46, 7]])
    );
}
