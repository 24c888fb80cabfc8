//! `brittle check` and `brittle new`, and the examples in the authors' pages.

use crate::sandbox::Sandbox;
use crate::sandbox::sample;
use serde_json::{Value, json};
use std::fs;

const ROOM: &str = "-----\n|@=>|\n-----\n";
const CLEAN: &str = "No problems found.\n";

impl Sandbox {
    /// The exit status, and the file, line, column and severity of each finding.
    fn findings(&self, args: &[&str]) -> (i32, Value) {
        let ran = self.call(&[&["check", "--json"], args].concat(), "");
        let found: Vec<Value> = serde_json::from_str(&ran.out).unwrap();
        let brief = |it: &Value| {
            json!([it["file"].as_str().unwrap().replace('\\', "/"), it["line"], it["column"], it["severity"]])
        };
        (ran.code, found.iter().map(brief).collect())
    }

    #[track_caller]
    fn assert_clean(&self, args: &[&str]) {
        let ran = self.call(&[&["check"], args].concat(), "");
        assert!(ran.code == 0 && ran.out.ends_with(CLEAN), "{args:?}\n{}{}", ran.out, ran.err);
    }
}

fn project(path: &str) -> String {
    crate::sandbox::project(path).display().to_string()
}

/// The bodies of a page's code blocks in one language.
fn examples(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(project(page)).unwrap().replace('\r', "");
    let blocks = text.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.into())).collect()
}

#[test]
fn the_built_in_content_has_no_warnings() {
    Sandbox::new().assert_clean(&[&project("levels"), &project("data")]);
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_classic_samples_pass() {
    let samples = sample("classic-levels").display().to_string();
    Sandbox::new().assert_clean(&[&samples, &format!("{samples}/level3.txt")]);
}

#[test]
fn a_finding_shows_its_place_its_line_and_a_caret() {
    let ran = Sandbox::of(&[("cave.txt", "-----\n|@z>|\n-----\n")]).call(&["check", "cave.txt"], "");
    let lines: Vec<_> = ran.out.lines().collect();
    assert!(lines[0].starts_with("cave.txt:2:3: error: unknown glyph `z`"), "{}", ran.out);
    assert_eq!((ran.code, &lines[2..]), (1, &["2 | |@z>|", "  |   ^", "", "1 error"][..]));
}

#[test]
fn one_pass_covers_the_manifest_the_data_and_every_level() {
    let sandbox = Sandbox::of(&[
        (
            "c/campaign.toml",
            "stages = [{ level = 'a.txt' }, { level = 'b.txt' }, { level = 'lost.txt' }]\nnmae = 'x'",
        ),
        ("c/data/m.toml", "[monsters.ogre]\nhp = 0"),
        ("c/a.txt", "-----\n|@|>|\n-----"),
        ("c/b.txt", "-- --\n|@=>|\n-----"),
    ]);
    let expected = json!([
        ["c/a.txt", 2, 4, "error"],
        ["c/b.txt", 1, 3, "warning"],
        ["c/campaign.toml", 1, 63, "error"],
        ["c/campaign.toml", 2, 1, "error"],
        ["c/data/m.toml", 2, 6, "error"],
    ]);
    assert_eq!(sandbox.findings(&["c"]), (1, expected));
}

#[test]
fn warnings_alone_are_no_failure() {
    let sandbox = Sandbox::of(&[("a.txt", "------\n|@>|*|\n------"), ("b.txt", ROOM)]);
    assert_eq!(sandbox.findings(&["a.txt", "b.txt", "a.txt"]), (0, json!([["a.txt", 2, 5, "warning"]])));
    assert_eq!(sandbox.findings(&["b.txt"]), (0, json!([])));
}

#[test]
fn a_mod_is_checked_as_a_folder_as_a_file_and_beside_a_level() {
    let sandbox =
        Sandbox::of(&[("m/bad.toml", "[hero]\nhp = -1"), ("m/readme.txt", "My mod"), ("a.txt", ROOM)]);
    for args in [&["m"][..], &["m/bad.toml"], &["a.txt", "--mod", "m"], &["m", "--mod", "m"]] {
        assert_eq!(sandbox.findings(args), (1, json!([["m/bad.toml", 2, 6, "error"]])), "{args:?}");
    }
    let sandbox = Sandbox::of(&[
        ("data/a.toml", "[monsters.ogre]\nloot = 'own'"),
        ("data/b.toml", "[loot.own]\ndrops = []"),
    ]);
    sandbox.assert_clean(&["data/a.toml"]);
}

#[test]
fn a_path_that_cannot_be_used_is_bad_usage() {
    let sandbox = Sandbox::of(&[("a.txt", ROOM), ("empty/notes.md", "")]);
    for (args, named) in [
        (&["lost.txt"][..], "lost.txt"),
        (&["empty"], "empty"),
        (&["a.txt", "--mod", "lost"], "lost"),
        (&[], "PATH"),
    ] {
        let ran = sandbox.call(&[&["check"], args].concat(), "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(named), "{args:?}: {}", ran.err);
    }
}

#[test]
fn a_new_campaign_is_clean_and_can_be_won() {
    let sandbox = Sandbox::new();
    let ran = sandbox.call(&["new", "my dungeon"], "");
    assert!(ran.code == 0 && ran.out.contains("my dungeon' --watch"), "{}", ran.out);
    assert_eq!(sandbox.findings(&["my dungeon", "my dungeon/level2.txt"]), (0, json!([])));
    let solved = sandbox.call(&["solve", "my dungeon", "--seeds", "1..5"], "");
    assert_eq!(solved.code, 0, "{}", solved.out);
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::of(&[("d/level2.txt", "mine")]);
    let ran = sandbox.call(&["new", "d"], "");
    assert!(ran.code == 2 && ran.err.contains("level2.txt already exists"), "{}", ran.err);
    assert_eq!(fs::read_to_string(sandbox.path("d/level2.txt")).unwrap(), "mine");
    assert_eq!(fs::read_dir(sandbox.path("d")).unwrap().count(), 1);
}

#[test]
fn the_example_mod_loads_with_the_built_in_campaign() {
    Sandbox::new().assert_clean(&[&project("levels"), "--mod", &project("docs/example-mod")]);
}

#[test]
fn the_modding_pages_examples_load_one_upon_the_other() {
    let (sandbox, data) = (Sandbox::new(), examples("docs/modding.md", "toml"));
    assert!(data.len() >= 5);
    for (number, text) in data.iter().enumerate() {
        sandbox.write(&format!("my-mod/{number:02}.toml"), text);
        sandbox.assert_clean(&["my-mod"]);
    }
    sandbox.write("arena.txt", &examples("docs/modding.md", "text")[0]);
    sandbox.assert_clean(&["arena.txt", "--mod", "my-mod"]);
    assert_eq!(sandbox.call(&["solve", "arena.txt", "--mod", "my-mod", "--seed", "1"], "").code, 0);
}

#[test]
fn the_authors_pages_level_and_manifest_load() {
    let (level, manifest) =
        (&examples("docs/authors.md", "text")[0], &examples("docs/authors.md", "toml")[0]);
    let sandbox = Sandbox::of(&[("c/gate.txt", level), ("c/keep.txt", ROOM), ("c/campaign.toml", manifest)]);
    sandbox.assert_clean(&["c", "c/gate.txt"]);
}

#[test]
fn a_file_that_looks_meant_but_is_not_read_is_named() {
    let stages = "stages = [{ level = './level1.txt' }]";
    for (name, text, severity) in [
        ("c/data/monsters/g.toml", "", "warning"),
        ("c/data/g.toml.txt", "", "warning"),
        ("c/mod.toml", "", "warning"),
        ("c/campain.toml", stages, "warning"),
        ("c/campaign.toml.txt", stages, "warning"),
        ("c/level2.txt", ROOM, "note"),
        ("c/level2.map", ROOM, "note"),
    ] {
        let sandbox = Sandbox::of(&[("c/campaign.toml", stages), ("c/level1.txt", ROOM), (name, text)]);
        for other in ["c/notes.txt", "c/level1.txt~", "c/other/mod.toml"] {
            sandbox.write(other, "Ideas.");
        }
        assert_eq!(sandbox.findings(&["c"]), (0, json!([[name, 1, 1, severity]])));
    }
}

#[test]
fn a_mods_starting_hp_above_the_maximum_is_a_warning() {
    let sandbox = Sandbox::of(&[("high.toml", "[hero]\nhp = 500"), ("low.toml", "[hero]\nmax_hp = 20")]);
    assert_eq!(sandbox.findings(&["high.toml", "low.toml"]), (0, json!([["high.toml", 2, 6, "warning"]])));
}
