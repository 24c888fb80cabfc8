//! Slips that load without an error, and hints for those that do not.

use crate::sandbox::Sandbox;

const ROOM: &str = "-----\n|@=>|\n-----\n";
const RAT: &str = "[monsters.rat]\nname = 'Rat'\nglyph = 'r'\nhp = 5\nstrength = 1\n";
const HASHES: &str = "#######\n#@...>#\n#.....#\n#######\n";

/// The headlines of `check`.
fn findings(sandbox: &Sandbox, args: &str) -> String {
    let line = |it: &serde_json::Value| {
        let text = |key: &str| it[key].as_str().unwrap().replace('\\', "/");
        format!("{}:{}: {}: {}\n", text("file"), it["line"], text("severity"), text("message"))
    };
    sandbox.json(&format!("check {args}"), "").as_array().unwrap().iter().map(line).collect()
}

/// The campaign `c` with these files has one finding, which every command gives and none is stopped by.
#[track_caller]
fn assert_warns(files: &[(&str, &str)], words: &str) {
    let sandbox = Sandbox::of(&[&[("c/level1.txt", ROOM)], files].concat());
    let found = findings(&sandbox, "c");
    assert!(found.lines().count() == 1 && found.contains(": warning: ") && found.contains(words), "{found}");
    for command in ["solve c --json", "run c --keys - --json"] {
        let ran = sandbox.brittle(command, "");
        assert!(ran.code == 0 && ran.err.matches(words).count() == 1 && !ran.out.contains(words), "{ran:?}");
    }
}

#[test]
fn files_of_one_mod_that_give_the_same_field_are_named_but_two_mods_are_not() {
    let old = RAT.replace("hp = 5", "hp = 9");
    let files = [("c/data/rats.toml", RAT), ("c/data/rats_old.toml", &old)];
    assert_warns(&files, "overrides `monsters.rat.hp` and 3 more fields of `rats.toml`");
    let sandbox = Sandbox::of(&files);
    assert_eq!(findings(&sandbox, "c/data").lines().count(), 1);
    sandbox.write("a.txt", ROOM);
    assert_eq!(findings(&sandbox, "a.txt --mod c/data/rats.toml --mod c/data/rats_old.toml"), "");
}

#[test]
fn a_copy_of_a_level_is_named_and_still_played() {
    for name in ["level1 - Copy", "level1 copy 2", "level1 (1)", "level1_old", "Copy of level1", "level1.txt"]
    {
        assert_warns(&[(&format!("c/{name}.txt"), ROOM)], "like a copy of `level1.txt`");
    }
    let names = ["level1", "level10", "level1b", "level1-2", "cave", "cave 2", "cave_deep"];
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(&format!("c/{name}.txt"), ROOM);
    }
    assert_eq!(findings(&sandbox, "c"), "");
}

#[test]
fn a_floor_or_a_manifest_that_is_not_read_is_named() {
    assert_warns(&[("c/level2.rtf", "{\\rtf1")], "plain text");
    assert_warns(&[("c/level2.txt.docx", "PK\x03\x04")], "plain text");
    assert_warns(&[("c/keep.txt", "#####\n#..>#\n#####")], "`#` is a path");
    assert_warns(&[("c/level2", ROOM)], "ends in .txt");
    assert_warns(&[("c/data/level2.txt", ROOM)], "beside `data/`");
    assert_warns(&[("c/data/rats.txt", RAT)], "end in .toml");
    #[cfg(target_os = "linux")]
    assert_warns(&[("c/Campaign.toml", "name = 'Mine'")], "exactly campaign.toml");
    let others = ["c/level1.txt", "c/level1.txt.bak", "c/level1.rtf"].map(|name| (name, ROOM));
    let sandbox = Sandbox::of(&[&others[..], &[("c/manual.pdf", "%PDF"), ("c/level2.keys", "dd")]].concat());
    assert_eq!(findings(&sandbox, "c"), "");
}

#[test]
fn content_that_can_do_nothing_is_named() {
    let brew = "[items.egg]\nname = 'Egg'\nkind = 'ingredient'\n[recipes.x]\npotion = 'speed_potion'\ningredients.egg = 1";
    for (data, words) in [
        ("on_kill = [{ heal = 5 }]", "`on_kill` does nothing"),
        ("multiply = { xp = 7 }", "`xp` does nothing"),
        ("on_hurt = [{ add = { speed = 7 } }]", "`speed` does nothing"),
        ("[loot.rat]\ndrops = ['gold']", "`rat` is unused"),
        ("[pools.junk]\nitems = ['gold']", "`junk` is unused"),
        ("[items.pie]\nname = 'Pie'\nkind = 'consumable'", "no `on_use`"),
        ("[items.hat]\nname = 'Hat'\nkind = 'equipment'\nslot = 'body'", "no hook"),
        (brew, "in no patch"),
    ] {
        assert_warns(&[("c/data/rats.toml", &format!("{RAT}{data}"))], words);
    }
}

#[test]
fn a_loot_table_that_another_level_uses_is_not_unused() {
    let sandbox = Sandbox::of(&[
        ("c/campaign.toml", ""),
        ("c/level1.txt", ROOM),
        ("c/level2.txt", "-----\n|@c>|\n-----\n[legend]\nc = { chest = 'hoard' }"),
        ("c/data/a.toml", "[loot.hoard]\ndrops = []\n[monsters.ogre]\nloot = 'goblin'"),
    ]);
    assert_eq!(findings(&sandbox, "c c/level1.txt c/data c/data/a.toml"), "");
}

#[test]
fn walls_of_hashes_are_named_but_paths_are_not() {
    let is_named = |map: &str| findings(&Sandbox::with(map), "level.txt").contains("`#` is a path here");
    for map in [
        HASHES,
        "####\n#@>#\n####",
        "-------\n#@...>#\n#.....#\n-------",
        "  #####\n###...#\n#@...>#\n#######",
    ] {
        assert!(is_named(map), "{map}");
    }
    for map in ["|@###>|", "-----\n|-#-|\n|#@#>\n|-#-|\n-----", "----   ----\n|@.+###+.>|\n----   ----"] {
        assert!(!is_named(map), "{map}");
    }
    let ran = Sandbox::with(HASHES).brittle("solve level.txt", "");
    assert!(ran.code == 0 && ran.err.contains("\"#\" = { tile = \"wall\" }"), "{ran:?}");
}

#[test]
fn hints_name_what_was_meant() {
    let pike = "[items.pike2]\nname = 'Long Pike'\nkind = 'weapon'\nattacks = 2\n";
    for (data, words) in [
        (RAT.replace("strength = 1", "attack = 10"), "did you mean `strength`?"),
        (RAT.replace("hp =", "health ="), "did you mean `hp`?"),
        (format!("{RAT}defense = 2"), "add = { armour = 2 }"),
        (format!("{pike}damage = 18-22"), "[18, 22]"),
        (format!("{pike}damage = 18..22"), "[18, 22]"),
        (format!("{pike}damage = 18 - 22"), "[18, 22]"),
        (format!("{pike}damage = '18-22'"), "[18, 22]"),
        (RAT.replace("hp = 5", "hp = '5'"), "without quotes"),
        (RAT.replace("hp = 5", "hp = 5-9"), "takes no range"),
        (RAT.replace("hp = 5", "hp = 1,000"), "as 1000"),
        ("[loot.ogre]\ndrops = [{ item = 'gold', chance = 25% }]".into(), "as 0.25"),
    ] {
        let found = findings(&Sandbox::of(&[("m.toml", &data)]), "m.toml");
        assert!(found.lines().count() == 1 && found.contains(words), "{data}\n{found}");
    }
}

#[test]
fn a_missing_level_is_not_taken_for_its_neighbour() {
    let stages = "stages = [{ level = 'level1.txt' }, { level = 'level2.txt' }]";
    let sandbox = Sandbox::of(&[("c/campaign.toml", stages), ("c/level1.txt", ROOM)]);
    assert!(findings(&sandbox, "c").contains("create it"));
    sandbox.write("c/level2.txt.txt", ROOM);
    for command in ["solve c", "solve c/level2.txt", "check c/level2.txt"] {
        assert!(sandbox.brittle(command, "").err.contains("doubled extension"), "{command}");
    }
}

#[test]
fn a_lone_level_is_told_of_the_data_beside_it() {
    let sandbox = Sandbox::of(&[("a.txt", "-----\n|@r>|\n-----"), ("data/rats.toml", RAT)]);
    let ran = sandbox.brittle("solve a.txt", "");
    assert!(ran.code == 2 && ran.err.contains("`r`; the `data/` beside the level has it"), "{ran:?}");
    assert_eq!(findings(&sandbox, "a.txt --mod data"), "");
}

#[test]
fn audit_takes_a_campaign_or_a_level_without_data() {
    let sandbox = Sandbox::of(&[("c/level1.txt", ROOM), ("c/campaign.toml", ""), ("empty/notes.md", "")]);
    sandbox.run("c", "dd");
    for (path, code) in [("c", 0), ("c/campaign.toml", 0), ("c/level1.txt", 0), ("empty", 2)] {
        assert_eq!(
            sandbox.brittle(&format!("audit GameSessionHistory.txt --mod {path}"), "").code,
            code,
            "{path}"
        );
    }
}

#[test]
fn check_lists_the_stages_and_goes_on_past_missing_paths() {
    let stages = "name = 'Fort'\nstages = [{ level = 'a.txt' }, { forage = 'marsh' }, { level = 'a.txt' }]";
    let sandbox = Sandbox::of(&[("c/campaign.toml", stages), ("c/a.txt", ROOM)]);
    let ran = sandbox.brittle("check lost c gone", "");
    let lines: Vec<_> = ran.out.lines().map(|line| line.replace('\\', "/")).collect();
    assert_eq!(lines[..2], ["Fort has 3 stages:", "  level 1  c/a.txt"]);
    assert_eq!(lines[3..], ["  level 2  c/a.txt", "", "2 paths not checked"]);
    assert!(ran.code == 2 && ran.err.contains("lost") && ran.err.contains("gone"), "{ran:?}");
    assert!(findings(&sandbox, "lost c").starts_with("lost:1: error: "));
}

#[cfg(unix)]
#[test]
fn the_game_shows_a_warning() {
    let sandbox = Sandbox::of(&[("c/level1.txt", ROOM), ("c/level2.rtf", "")]);
    assert!(sandbox.play("c").sees("not read").text().contains("level2.rtf"));
}
