//! The shape of the source, and the docs' links.

use crate::sandbox::project;
use std::path::PathBuf;

/// Each top-level module, with those that it may import.
const LAYERS: [(&str, &[&str]); 11] = [
    ("base", &[]),
    ("content", &["base"]),
    ("game", &["base", "content"]),
    ("solver", &["base", "content", "game"]),
    ("generator", &["base", "content", "game", "solver"]),
    ("check", &["base", "content", "game"]),
    ("files", &["base", "content"]),
    ("log", &["base", "content", "game"]),
    ("save", &["base", "content", "game", "generator", "files", "log"]),
    ("ui", &["base", "content", "game", "solver", "check", "files", "log", "save"]),
    ("cli", &["base", "content", "game", "solver", "generator", "check", "files", "log", "save", "ui"]),
];

fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = walkdir::WalkDir::new(project(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|it| it == extension));
    let files: Vec<_> = wanted.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect();
    assert!(!files.is_empty(), "{folder}");
    files
}

/// A layer's source without its tests.
fn product(layer: &str) -> Vec<(PathBuf, String)> {
    let mut files = files(&format!("src/{layer}"), "rs");
    files.retain(|(path, _)| !path.strip_prefix(project("src")).unwrap().to_string_lossy().contains("test"));
    files.iter_mut().for_each(|(_, text)| text.truncate(text.find("mod tests {").unwrap_or(text.len())));
    files
}

#[test]
fn imports_point_one_way() {
    assert_eq!(
        project("src").read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count(),
        LAYERS.len()
    );
    for (layer, allowed) in LAYERS {
        for (path, text) in product(layer) {
            for import in text
                .split("crate::")
                .skip(1)
                .map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap())
            {
                assert!(
                    import == layer || allowed.contains(&import),
                    "{} imports `{import}`",
                    path.display()
                );
            }
            assert!(
                layer == "ui" || !text.contains("ratatui") && !text.contains("crossterm"),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn the_engine_touches_no_file_clock_or_outside_chance() {
    for (path, text) in ["base", "content", "game"].into_iter().flat_map(product) {
        for banned in
            ["std::fs", "std::io", "std::env", "std::time", "chrono", "SysRng", "HashMap", "HashSet"]
        {
            assert!(!text.contains(banned), "{} uses {banned}", path.display());
        }
    }
}

#[test]
fn links_between_the_docs_lead_somewhere() {
    for (path, text) in files("docs", "md").into_iter().chain(files("README.md", "md")) {
        for target in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                target.contains("://") || path.with_file_name(target).exists() || target.is_empty(),
                "{}: {target}",
                path.display()
            );
        }
    }
}
