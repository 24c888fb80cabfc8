//! Campaigns that would need gigabytes are refused, but a run that was stored with one opens.

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_refused(sandbox: &Sandbox, path: &str, cause: &str) {
    for (command, code) in [("check", 1), ("solve", 2), ("run --keys -", 2)] {
        let ran = sandbox.brittle(&format!("{command} {path}"), "");
        assert!(ran.code == code && (ran.out + &ran.err).contains(cause), "{command}");
    }
}

fn half_a_million_goblins_and_one() -> String {
    format!("|@>G\n{}", format!("{}\n", "G".repeat(1000)).repeat(500))
}

#[test]
fn too_much_text_is_refused_before_it_is_read() {
    let sandbox =
        Sandbox::of(&[("big/level1.txt", "|@>|"), ("rich/level1.txt", "|@>|"), ("rich/data/a.toml", "")]);
    let levels = (2..=26).map(|nth| format!("big/level{nth}.txt"));
    for name in levels.chain(["rich/data/a.toml".into(), "rich/data/b.toml".into()]) {
        std::fs::File::create(sandbox.path(&name)).and_then(|file| file.set_len(8_000_000)).unwrap();
    }
    assert_refused(&sandbox, "big", "the levels come to more than the limit of 200 MB");
    assert_refused(&sandbox, "rich", "the data files come to more than the limit of 12 MB");
}

#[test]
fn too_many_monsters_are_refused_at_the_first_one_too_many() {
    assert_refused(
        &Sandbox::with(&half_a_million_goblins_and_one()),
        "level.txt",
        "level.txt:501:1000: error: too many monsters",
    );
}

#[test]
fn a_stored_run_past_the_limits_opens() {
    let sandbox = Sandbox::with("|@>|");
    sandbox.run("level.txt", "");
    let journal = sandbox.runs()[0].join("run.brittle");
    let header = sandbox.read(&journal).lines().nth(1).unwrap()[9..]
        .replace("|@>|", &half_a_million_goblins_and_one().replace('\n', "\\n"));
    std::fs::write(&journal, format!("brittle-run 1\n{:08x} {header}\n", crc32fast::hash(header.as_bytes())))
        .unwrap();
    std::fs::remove_file(sandbox.runs()[0].join("summary.json")).unwrap();
    assert!(sandbox.brittle("run --continue --keys -", "d").out.contains("Victory"));
}
