//! No command overwrites what it reads, or leaves half a file.

use crate::sandbox::{LOG, Sandbox};
use crate::zips::zipped;
use std::fs;

const LEVEL: &str = "-----\n|@=>|\n-----\n";

/// A campaign, also zipped, and a class of two that has played it.
fn course() -> Sandbox {
    let sandbox = Sandbox::of(&[
        ("cave/campaign.toml", "stages = [{ level = 'first.map' }]"),
        ("cave/first.map", LEVEL),
        ("hw.txt", "campaign = 'cave.zip'\n[[criteria]]\nname = 'won'\npoints = 1\noutcome = 'won'"),
        ("rich.mod", "[hero]\ngold = 7"),
        ("win.keys", "dd"),
        ("class/ana/essay.pdf", "%PDF-1.4"),
        ("class/ana/page.html", "<html>Mine</html>"),
    ]);
    sandbox.write("cave.zip", zipped(&[("level1.txt", LEVEL)]));
    sandbox.run("cave.zip", "dd");
    for student in ["ana", "bo"] {
        sandbox.write(&format!("class/{student}/log.txt"), sandbox.read(LOG));
    }
    sandbox
}

#[test]
fn no_command_writes_over_its_own_input() {
    let sandbox = course();
    let run = "run cave --mod rich.mod --keys win.keys --log";
    let grade = "grade hw.txt class --csv --out";
    let page = "grade hw.txt class --page";
    for (command, input) in [
        ("solve cave.zip --keys", "cave.zip"),
        ("solve cave.zip --keys", "./cave/../cave.zip"),
        ("solve cave --keys", "cave/first.map"),
        ("solve cave --mod rich.mod --keys", "rich.mod"),
        ("run cave.zip --keys win.keys --log", "cave.zip"),
        (run, "cave/first.map"),
        (run, "cave/campaign.toml"),
        (run, "rich.mod"),
        (run, "win.keys"),
        (grade, "hw.txt"),
        (grade, "cave.zip"),
        (grade, "class/ana/essay.pdf"),
        (grade, "class/ana/page.html"),
        (page, "hw.txt"),
        (page, "cave.zip"),
        (page, "class/ana/page.html"),
        ("grade hw.txt class/ana --gradescope --out", "cave.zip"),
        ("grade hw.txt class/ana --gradescope --out", "class/ana/page.html"),
    ] {
        let before = fs::read(sandbox.path(input)).unwrap();
        let ran = sandbox.brittle(&format!("{command} {input}"), "");
        assert!(ran.code == 2 && ran.err.contains("is read by this command"), "{command} {input}: {ran:?}");
        assert_eq!(fs::read(sandbox.path(input)).unwrap(), before);
    }
}

#[test]
fn an_earlier_output_among_the_inputs_is_replaced() {
    let sandbox = course();
    for (command, output) in [
        ("solve cave --keys", "cave/win.txt"),
        ("grade hw.txt class --html --out", "class/all.html"),
        ("grade hw.txt class --csv --out", "class/all.csv"),
        ("grade hw.txt class --page", "class/page.html"),
    ] {
        for _ in 0..2 {
            let ran = sandbox.brittle(&format!("{command} {output}"), "");
            assert!(ran.code < 2 && !sandbox.read(output).is_empty(), "{command}: {ran:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let sandbox = course();
    for command in ["solve cave --keys", "replay --cast", "grade hw.txt class --html --out"] {
        sandbox.write("out/old", "Precious");
        sandbox
            .shell(&format!("ulimit -f 0; \"$BRITTLE\" {command} out/old; echo status $?"))
            .sees("status 2");
        assert_eq!(sandbox.read("out/old"), "Precious");
        assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 1);
    }
    sandbox.shell("ulimit -f 0; \"$BRITTLE\" new fresh; echo status $?").sees("status 2");
    assert_eq!(sandbox.brittle("new fresh", "").code, 0);
}
