//! The recipes in the authors' and modders' pages do what the pages say.
//!
//! A lesson is a `###` section. Its code blocks name their files after the language. Each item of its list has a key
//! script, some words, and in brackets claims about `run --json` such as `weapons.0.attacks 4`.

use crate::sandbox::{Sandbox, project};
use serde_json::Value;

/// The name and the text of each file.
fn files(lesson: &str) -> Vec<(&str, &str)> {
    let blocks = lesson.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    blocks.filter_map(|(info, text)| Some((info.split_once(' ')?.1, text))).collect()
}

fn quoted(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

/// Follows a path such as `monsters.0.hp`, in which `count` is the length of a list.
fn field(state: &Value, path: &str) -> Option<Value> {
    match path.strip_suffix(".count") {
        Some(list) => Some(field(state, list)?.as_array()?.len().into()),
        None => state.pointer(&format!("/{}", path.replace('.', "/"))).cloned(),
    }
}

/// Where the game and the lesson differ.
fn faults(lesson: &str) -> Vec<String> {
    let (sandbox, files) = (Sandbox::new(), files(lesson));
    let path = if files.iter().any(|&(name, _)| name == "level1.txt") {
        sandbox.write("lesson/campaign.toml", "edition = 2\n");
        "lesson".into()
    } else {
        format!("lesson/{}", files[0].0)
    };
    for (name, text) in &files {
        sandbox.write(&format!("lesson/{name}"), text);
    }
    let checked = sandbox.brittle(&format!("check {path}"), "");
    if checked.code != 0 || !checked.out.ends_with("No problems found.\n") {
        return vec![format!("{}{}", checked.out, checked.err)];
    }
    let trials: Vec<&str> = lesson.lines().filter(|line| line.starts_with("- `")).collect();
    assert!(!trials.is_empty(), "nothing is tried in {lesson}");
    let mut faults = Vec::new();
    for trial in trials {
        let (keys, claims) = (quoted(trial)[0], quoted(&trial[trial.rfind(" (`").expect(trial)..]));
        let state = sandbox.run(&path, keys);
        for claim in claims {
            let (name, said) = claim.split_once(' ').unwrap();
            let found = field(&state, name);
            if found != Some(serde_json::from_str(said).unwrap()) {
                faults.push(format!("after `{keys}` the page says `{claim}`, but it is {found:?}"));
            }
        }
    }
    faults
}

fn assert_teaches(page: &str, count: usize) {
    let text = std::fs::read_to_string(project(page)).unwrap().replace('\r', "");
    let is_lesson = |section: &&str| !files(section).is_empty();
    let lessons: Vec<_> = text.split("\n### ").filter(is_lesson).collect();
    assert_eq!(lessons.len(), count, "the lessons of {page}");
    let titled = |lesson: &&str| {
        let title = lesson.lines().next().unwrap().to_owned();
        faults(lesson).into_iter().map(move |fault| format!("{page}, {title}: {fault}\n"))
    };
    let faults: String = lessons.iter().flat_map(titled).collect();
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn the_authors_lessons_play_as_written() {
    assert_teaches("docs/authors.md", 7);
}

#[test]
fn the_modders_lessons_play_as_written() {
    assert_teaches("docs/modding.md", 5);
}

#[test]
fn each_mechanism_of_edition_2_plays_as_written() {
    assert_teaches("tests/fixtures/mechanisms.md", 16);
}
