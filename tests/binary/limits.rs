//! Campaigns that would need gigabytes are refused, but a run that was stored with one opens.

use crate::sandbox::Sandbox;
use engine::base::diagnostic::Source;
use records::journal::{Chain, Journal};

#[track_caller]
fn assert_refused(sandbox: &Sandbox, path: &str, cause: &str) {
    for (command, code) in [("check", 1), ("solve", 2), ("run --keys -", 2)] {
        let ran = sandbox.brittle(&format!("{command} {path}"), "");
        assert!(ran.code == code && (ran.out + &ran.err).contains(cause), "{command}");
    }
}

/// So many thousands of a glyph, below the hero's row.
fn thousands(glyph: &str, count: usize) -> String {
    format!("|@>|\n{}", format!("{}\n", glyph.repeat(1000)).repeat(count))
}

fn campaign(level: &str, count: usize) -> Sandbox {
    let sandbox = Sandbox::of(&[("c/campaign.toml", "edition = 2")]);
    for nth in 1..=count {
        sandbox.write(&format!("c/level{nth}.txt"), level);
    }
    sandbox
}

/// The stored run of a campaign of one level, made to hold these levels.
fn stored_with(level: &str, count: usize) -> (Sandbox, String) {
    let sandbox = Sandbox::with("|@>|");
    sandbox.run("level.txt", "");
    let path = sandbox.runs()[0].join("run.brittle");
    let mut header = Journal::parse(sandbox.read(&path).as_bytes()).unwrap().header;
    header.content.levels = vec![Source::new("level.txt", level); count];
    let journal = Chain::default().header(&header, 1);
    std::fs::write(path, &journal).unwrap();
    (sandbox, journal)
}

#[test]
fn too_much_text_is_refused_before_it_is_read() {
    let sandbox =
        Sandbox::of(&[("big/level1.txt", "|@>|"), ("rich/level1.txt", "|@>|"), ("rich/data/a.toml", "")]);
    let levels = (2..=7).map(|nth| format!("big/level{nth}.txt"));
    for name in levels.chain(["rich/data/a.toml".into(), "rich/data/b.toml".into()]) {
        std::fs::File::create(sandbox.path(&name)).and_then(|file| file.set_len(8_000_000)).unwrap();
    }
    assert_refused(&sandbox, "big", "the levels come to more than the limit of 40 MB");
    assert_refused(&sandbox, "rich", "the data files come to more than the limit of 4 MB");
}

#[test]
fn each_limit_is_refused_where_it_is_passed() {
    let chests = thousands("c", 1)
        + &format!("[legend]\nc = {{ chest = [{}] }}", "{ item = 'club', count = 10 },".repeat(25));
    let sparse = format!("|@>{}\n{}", ".".repeat(997), ".\n".repeat(999));
    let dotted = format!("|@>|\n[level]\n{}", "a.a.a.a.a.a = 1\n".repeat(50_001));
    for (level, count, cause) in [
        (thousands("G", 21), 1, "level1.txt:22:1: error: too many monsters; a level"),
        (thousands("G", 20), 6, "level6.txt:2:1: error: too many monsters; all levels"),
        (thousands(":", 501), 2, "level2.txt:501:1: error: too many things"),
        (chests, 3, "level3.txt:2:1: error: with this the levels may hold over 500,000 items"),
        (sparse, 31, "level31.txt:1:1: error: too many cells"),
        (dotted, 1, "level1.txt:50002:10: error: too many tables"),
    ] {
        let ran = campaign(&level, count).brittle("run c --keys -", "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{cause}: {}", ran.err);
    }
    assert_refused(&Sandbox::with(&thousands("G", 21)), "level.txt", "too many monsters");
}

#[test]
fn a_stored_run_past_the_limits_opens() {
    let (sandbox, _) = stored_with(&thousands("G", 30), 1);
    assert!(sandbox.brittle("run --continue --keys -", "d").out.contains("Victory"));
}

#[test]
fn a_strangers_run_that_would_need_gigabytes_is_refused_and_the_class_is_graded() {
    let chests = format!("[legend]\nc = {{ chest = [{}] }}", "{ item = 'club', count = 10 },".repeat(60));
    let (sandbox, crowded) = stored_with(&(thousands("c", 100) + &chests), 1);
    let (_, long) = stored_with(&format!("|@>|\n;{}", " ".repeat(2 << 20)), 1);
    sandbox.write("class/ana/run.brittle", crowded);
    sandbox.write("class/bo/run.brittle", long);
    sandbox.run("--puzzle 1 --log class/cy.txt", "d");
    sandbox.write("hw.toml", "puzzle = 1\n[[criteria]]\nname = 'Win'\npoints = 1\noutcome = 'won'");
    let ran = sandbox.brittle("grade hw.toml class", "");
    for words in ["its own dungeon does not", "its own dungeon is too", "verified"] {
        assert!(ran.out.contains(words), "{words}: {ran:?}");
    }
    let ran = sandbox.brittle("replay class/ana --verify", "");
    assert!(ran.code == 2 && ran.err.contains("far past the limits"), "{ran:?}");
}
