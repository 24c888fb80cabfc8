use super::*;
use std::fs;
use tempfile::TempDir;

const LEVEL: &str = "-----\n|@=>|\n-----\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = TempDir::new().unwrap();
    for (name, text) in files {
        let path = dir.path().join(name);
        fs::create_dir_all(folder_of(&path)).unwrap();
        fs::write(path, text).unwrap();
    }
    dir
}

fn level_names(path: &Path) -> Vec<String> {
    let levels = load(Some(path), &[]).unwrap().bundle.levels;
    levels.iter().map(|level| Path::new(&level.name).file_name().unwrap().to_string_lossy().into()).collect()
}

#[track_caller]
fn assert_refused(path: &Path, mods: &[PathBuf], words: &str) {
    let errors = load(Some(path), mods).map(drop).unwrap_err();
    assert!(errors.len() == 1 && errors[0].message.contains(words), "{errors:#?}");
}

#[test]
fn levels_play_in_natural_order_and_other_text_files_are_no_levels() {
    let dir = folder(&[
        ("level10.txt", LEVEL),
        ("Level2.TXT", LEVEL),
        ("level1.txt", LEVEL),
        ("the end.txt", "Goodbye\n@==G==>\n"),
        (".level3.txt", LEVEL),
        ("level1.txt~", LEVEL),
        ("README.txt", LEVEL),
        ("old run.txt", "Game Session Started @ Wed Nov  2 09:05:00 2022\n"),
        ("notes.txt", "Notes\n=====\n"),
        ("todo.txt", "| level | idea |\n|---|---|\n| one | more gold |\n"),
        ("level-ideas.txt", "Make the second room larger.\nPut the @ near a door -> faster.\n"),
        ("win.txt", "ddd<Right>ssr\n"),
        ("empty.txt", ""),
    ]);
    assert_eq!(level_names(dir.path()), ["level1.txt", "Level2.TXT", "level10.txt", "the end.txt"]);
}

#[test]
fn a_broken_level_is_reported_and_not_passed_over() {
    assert_refused(folder(&[("level1.txt", LEVEL), ("level2.txt", "")]).path(), &[], "no map");
    assert_refused(folder(&[("a.txt", LEVEL), ("b.txt", "----\n|@=|\n----")]).path(), &[], "no stairs");
    assert_refused(folder(&[("README.txt", "Hello")]).path(), &[], "no level");
}

#[test]
fn a_manifest_names_the_stages_and_data_is_a_mod() {
    let dir = folder(&[
        (
            "campaign.toml",
            "name = 'Mine'\nstages = [{ level = 'maps\\b.txt' }, { forage = 'meadow' }, { level = 'a.txt' }]",
        ),
        ("a.txt", LEVEL),
        ("maps/b.txt", LEVEL),
        ("unused.txt", LEVEL),
        ("data/hero.toml", "[hero]\ngold = 7"),
    ]);
    assert_eq!(level_names(dir.path()), ["b.txt", "a.txt"]);
    for (path, stages) in [("", 3), ("campaign.toml", 3), ("a.txt", 1)] {
        let content = load(Some(&dir.path().join(path)), &[]).unwrap().content;
        assert_eq!((content.stages.len(), content.data.hero.gold), (stages, 7));
    }
}

#[test]
fn no_path_leaves_the_folder() {
    let dir = folder(&[("outside.txt", LEVEL), ("inner/level1.txt", LEVEL)]);
    let absolute = dir.path().join("outside.txt").display().to_string();
    let cases = [
        ("../outside.txt", "outside"),
        ("..\\outside.txt", "outside"),
        (&absolute, "outside"),
        ("levle1.txt", "did you mean `level1.txt`"),
    ];
    for (name, words) in cases {
        fs::write(dir.path().join("inner/campaign.toml"), format!("stages = [{{ level = '{name}' }}]"))
            .unwrap();
        assert_refused(&dir.path().join("inner"), &[], words);
    }
}

#[cfg(unix)]
#[test]
fn no_link_leaves_the_folder() {
    for (link, target) in
        [("level2.txt", "../outside.txt"), ("data", "../elsewhere"), ("campaign.toml", "../elsewhere/a.toml")]
    {
        let dir = folder(&[("outside.txt", LEVEL), ("elsewhere/a.toml", ""), ("inner/level1.txt", LEVEL)]);
        std::os::unix::fs::symlink(target, dir.path().join("inner").join(link)).unwrap();
        assert_refused(&dir.path().join("inner"), &[], "a link to somewhere outside");
    }
}

#[test]
fn mods_apply_in_the_order_given_and_their_files_in_name_order_however_they_were_created() {
    let mut files = [
        ("a.toml", "[hero]\ngold = 1\nhp = 1"),
        ("b.toml", "[hero]\ngold = 2"),
        ("c.toml", "[loot.x]\ndrops = []"),
    ];
    let data = |mods: &[&TempDir]| {
        let mods: Vec<PathBuf> = mods.iter().map(|dir| dir.path().into()).collect();
        load(None, &mods).unwrap().content.data
    };
    let forwards = folder(&files);
    files.reverse();
    let backwards = folder(&files);
    assert!(format!("{:?}", data(&[&forwards])) == format!("{:?}", data(&[&backwards])));
    let other = folder(&[("a.toml", "[hero]\ngold = 3")]);
    assert_eq!(data(&[&forwards, &other]).hero.gold, 3);
    assert_eq!(data(&[&other, &forwards]).hero.gold, 2);
}

#[test]
fn files_that_are_too_large_or_no_text_are_refused_by_name() {
    let largest = format!("{LEVEL};{}", " ".repeat(read::LARGEST_FILE as usize - LEVEL.len() - 1));
    let dir = folder(&[("fits.txt", &largest), ("big.txt", &format!("{largest} ")), ("word.txt", "{\\rtf1")]);
    assert_eq!(level_names(&dir.path().join("fits.txt")), ["fits.txt"]);
    assert_refused(&dir.path().join("big.txt"), &[], "8 MiB");
    assert_refused(&dir.path().join("word.txt"), &[], "plain text");
}
