//! The shape of the source, and the docs' links.

use crate::sandbox::project;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each top-level module, with those that it may import.
const LAYERS: [(&str, &[&str]); 13] = [
    ("base", &[]),
    ("content", &["base"]),
    ("game", &["base", "content"]),
    ("solver", &["base", "content", "game"]),
    ("generator", &["base", "content", "game", "solver"]),
    ("descent", &["base", "content", "game", "solver"]),
    ("check", &["base", "content", "game", "descent"]),
    ("files", &["base", "content", "descent"]),
    ("log", &["base", "content", "game", "descent"]),
    ("save", &["base", "content", "game", "generator", "descent", "files", "log"]),
    ("grade", &["base", "content", "game", "descent", "files", "log", "save"]),
    ("ui", &["base", "content", "game", "solver", "descent", "check", "files", "log", "save"]),
    (
        "cli",
        &[
            "base",
            "content",
            "game",
            "solver",
            "generator",
            "descent",
            "check",
            "files",
            "log",
            "save",
            "grade",
            "ui",
        ],
    ),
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

/// The paths that a `use` tree names.
fn used(tree: &syn::UseTree, prefix: Vec<String>) -> Vec<Vec<String>> {
    let with = |name: &syn::Ident| [prefix.clone(), vec![name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => used(&path.tree, with(&path.ident)),
        syn::UseTree::Name(name) => vec![with(&name.ident)],
        syn::UseTree::Rename(rename) => vec![with(&rename.ident)],
        syn::UseTree::Glob(_) => vec![prefix],
        syn::UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| used(tree, prefix.clone())).collect()
        }
    }
}

/// Each file's module, with those that it imports from.
fn imports() -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let module = |file: &PathBuf| match file.strip_prefix(project("src")).unwrap().with_extension("") {
        path if path.ends_with("mod") => path.parent().unwrap().to_owned(),
        path => path,
    };
    let files: BTreeMap<_, _> =
        LAYERS.iter().flat_map(|(layer, _)| product(layer)).map(|(file, _)| (module(&file), file)).collect();
    let resolve = |from: &PathBuf, words: Vec<String>| {
        let path = words.iter().fold(from.clone(), |path, word| match word.as_str() {
            "crate" => PathBuf::new(),
            "super" => path.parent().unwrap().to_owned(),
            word => path.join(word),
        });
        path.ancestors().find(|it| files.contains_key(*it)).filter(|it| it != from).map(PathBuf::from)
    };
    let imported = |from: &PathBuf| {
        let items = syn::parse_file(&std::fs::read_to_string(&files[from]).unwrap()).unwrap().items;
        let paths = items.iter().flat_map(|item| {
            if let syn::Item::Use(it) = item { used(&it.tree, Vec::new()) } else { Vec::new() }
        });
        paths.filter_map(|words| resolve(from, words)).collect()
    };
    files.keys().map(|from| (from.clone(), imported(from))).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports = imports();
    // These two call each other: an effect can equip an item, and equipping one runs its effects.
    assert!(
        imports.get_mut(Path::new("game/rules/equipment")).unwrap().remove(Path::new("game/rules/effects"))
    );
    while let Some(leaf) =
        imports.keys().find(|file| imports[*file].iter().all(|it| !imports.contains_key(it))).cloned()
    {
        imports.remove(&leaf);
    }
    assert!(imports.is_empty(), "a circle lies among {imports:#?}");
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
