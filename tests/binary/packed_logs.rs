//! The content that the log of a puzzle or a Descent carries at its end.

use crate::sandbox::{LOG, Sandbox};
use serde_json::{Value, json};

pub const HEADING: &str = "Packed content, for brittle audit:\n";
const END: &str = "End of packed content.\n";
pub const WIN: &str = include_str!("../../levels/puzzles/01-small-print/win.keys");
/// With a mod, no release has the content, so only the log can supply it.
const MODDED: &str = "--puzzle 1 --mod secret/rich.toml";

fn with_mod() -> Sandbox {
    Sandbox::of(&[("secret/rich.toml", "[hero]\ngold = 5")])
}

fn modded_log(keys: &str) -> String {
    let sandbox = with_mod();
    sandbox.run(MODDED, keys);
    sandbox.read(LOG)
}

/// The verdict on each game, with nothing beside the log.
fn verdicts(log: impl AsRef<[u8]>) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.write("log.txt", log);
    let Value::Array(games) = sandbox.json("audit log.txt", "") else { panic!("no list") };
    games.iter().map(|game| json!([game["verdict"], game["outcome"], game["own_content"]])).collect()
}

/// The log ends with its one block, and the run keeps the same log.
#[track_caller]
fn assert_ends_with_block(sandbox: &Sandbox, outcome: &str) {
    let log = sandbox.read(LOG);
    assert!(log.ends_with(END) && log.matches(HEADING).count() == 1, "{log}");
    assert_eq!(sandbox.read(sandbox.runs()[0].join(LOG)), log);
    assert_eq!(verdicts(log), [json!(["consistent", outcome, false])]);
}

#[test]
fn the_block_stays_last_through_a_pause_an_undo_and_the_end() {
    let sandbox = with_mod();
    sandbox.run(MODDED, "");
    assert_ends_with_block(&sandbox, "unfinished");
    // The middle bridge is fatal.
    sandbox.run("--continue", "ddddddddd y u");
    assert_ends_with_block(&sandbox, "unfinished");
    sandbox.run("--continue", &format!("0 {WIN}"));
    assert_ends_with_block(&sandbox, "won");
    sandbox.assert_verifies();
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 3, "no log was moved aside");
}

#[cfg(unix)]
#[test]
fn the_log_is_whole_while_the_game_runs_so_a_kill_loses_nothing() {
    let sandbox = with_mod();
    let mut terminal = sandbox.shell(&format!("exec \"$BRITTLE\" {MODDED}"));
    terminal.sees("Cross the river");
    assert_ends_with_block(&sandbox, "unfinished");
}

#[cfg(unix)]
#[test]
fn a_pipe_gets_the_block_after_each_version_of_the_log() {
    let ran = with_mod().brittle(&format!("run {MODDED} --keys - --log /dev/stderr"), &format!("dd 0 {WIN}"));
    assert!(ran.err.ends_with(END), "{ran:?}");
    assert_eq!(verdicts(ran.err), ["unfinished", "won"].map(|outcome| json!(["consistent", outcome, false])));
}

#[test]
fn a_block_of_other_bytes_or_none_neither_fails_verifying_nor_is_moved_aside() {
    let sandbox = with_mod();
    sandbox.run(MODDED, "ww");
    let kept = sandbox.runs()[0].join(LOG);
    for change in 0..3 {
        let log = sandbox.read(LOG);
        let (lines, block) = log.split_once(HEADING).unwrap();
        let changed = match change {
            0 => lines.to_string(),
            1 => format!("{lines}{HEADING}{}", &block[..1000]),
            _ => format!("{lines}{HEADING}{}{block}", "AAAA\n".repeat(500)),
        };
        std::fs::write(&kept, &changed).unwrap();
        sandbox.write(LOG, &changed);
        sandbox.assert_verifies();
        assert_eq!(sandbox.brittle("run --continue --keys -", "w").err, "");
        assert_ends_with_block(&sandbox, "unfinished");
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 3, "no log was moved aside");
    }
    std::fs::write(&kept, sandbox.read(LOG) + "\t- Played -> up\n").unwrap();
    assert_eq!(sandbox.json("replay --verify", "")["problem"]["found"], "\t- Played -> up");
}

#[test]
fn the_block_survives_a_mail_utf_16_and_other_games_in_the_file() {
    let won = modded_log(WIN);
    let begun = modded_log("ww");
    let quoted: String = won.lines().map(|line| format!("> {line}\r\n")).collect();
    let file = format!("\u{feff}Here they are:\n{begun}{quoted}Regards\n{begun}");
    let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = ["unfinished", "won", "unfinished"].map(|outcome| json!(["consistent", outcome, false]));
    assert_eq!(verdicts(utf16), expected);
}

#[test]
fn a_damaged_block_is_never_held_against_the_log() {
    for (args, verdict) in [(MODDED, "unverified"), ("--puzzle 1", "consistent")] {
        for keys in ["ww", WIN] {
            let sandbox = with_mod();
            sandbox.run(args, keys);
            let log = sandbox.read(LOG);
            let start = log.find(HEADING).unwrap();
            let middle = start + 3000;
            let damaged = [
                log[..start].to_string(),
                log[..start + 9].to_string(),
                log[..start + HEADING.len()].to_string(),
                log[..middle].to_string(),
                format!("{}?! \n{}", &log[..middle], &log[middle + 200..]),
            ];
            // Each but the last is followed by another game on the line where it was cut.
            let found = verdicts(damaged.concat());
            assert_eq!(Vec::from_iter(found.iter().map(|it| &it[0])), [verdict; 5], "{args} {keys}");
        }
    }
}

#[test]
fn a_forged_line_is_found_whether_it_comes_before_the_block_or_after() {
    let log = modded_log("ww");
    let appended = format!("{log}Wed Nov 30 19:57:59 2022\n\t- Gained Gold -> Luck(+5 gold coins)\n");
    for forged in [modded_log(WIN).replace("Dealt 10", "Dealt 11"), appended] {
        assert_eq!(verdicts(forged)[0][0], "inconsistent");
    }
}

#[test]
fn the_audit_says_whether_the_content_is_this_releases_own() {
    let sandbox = with_mod();
    sandbox.run("--puzzle 1", WIN);
    assert_eq!(verdicts(sandbox.read(LOG)), [json!(["consistent", "won", true])]);
    assert!(sandbox.brittle("audit -", &sandbox.read(LOG)).out.contains("this release's own for the seed"));
    let ran = sandbox.brittle("audit -", &modded_log(WIN));
    assert!(
        ran.code == 0 && ran.out.contains("Warning, line 4: its content is not this release's"),
        "{ran:?}"
    );
}

#[test]
fn a_log_carries_no_path_and_no_authors_campaign() {
    let records::log::packed::Carried::Content(loaded) = records::log::packed::Carried::by(&modded_log(""))
    else {
        panic!("no content")
    };
    assert_eq!(loaded.bundle.data.last().unwrap().name, "rich.toml");

    let sandbox = Sandbox::copy_of("levels/puzzles/01-small-print", "mine");
    sandbox.write("mine/level1.txt", format!("; Mine\n{}", sandbox.read("mine/level1.txt")));
    assert_eq!(sandbox.run("mine", WIN)["puzzle"], Value::Null);
    assert!(!sandbox.read(LOG).contains(HEADING));
}

#[test]
fn a_log_alone_can_be_verified_and_watched() {
    let sandbox = Sandbox::of(&[("alone.txt", &modded_log(WIN))]);
    assert_eq!(sandbox.json("replay alone.txt --verify", "")["verified"], true);
    assert_eq!(sandbox.brittle("replay alone.txt --cast out.cast", "").code, 0);
    assert!(sandbox.read("out.cast").contains("Victory"));
    let log = sandbox.read("alone.txt");
    sandbox.write("alone.txt", log.replace("Dealt 10", "Dealt 11"));
    assert_eq!(sandbox.json("replay alone.txt --verify", "")["verified"], false);
    sandbox.write("alone.txt", log.split(HEADING).next().unwrap());
    let ran = sandbox.brittle("replay alone.txt --verify", "");
    assert!(ran.code == 2 && ran.err.contains("does not carry its content"), "{ran:?}");
}
