//! What an author writes takes effect or is reported, and one slip is one error.

use crate::sandbox::Sandbox;

const SECOND: &str = "edition = 2";
const RAT: &str = "[monsters.rat]\nname = 'Rat'\nglyph = 'r'\nhp = 5\nstrength = 1\n";

/// The campaign `c`: one corridor, with `tables` below it.
fn campaign(manifest: &str, row: &str, tables: &str, data: &str) -> Sandbox {
    let wall = "-".repeat(row.len() + 2);
    let level = format!("{wall}\n|{row}|\n{wall}\n{tables}");
    Sandbox::of(&[("c/campaign.toml", manifest), ("c/level1.txt", &level), ("c/data/d.toml", data)])
}

/// Each finding of `check` must hold its words of `expected`.
#[track_caller]
fn assert_finds(sandbox: &Sandbox, args: &str, expected: &[&str]) {
    let line = |it: &serde_json::Value| {
        let text = |key: &str| it[key].as_str().unwrap().replace('\\', "/");
        format!("{}:{}:{}: {}: {}", text("file"), it["line"], it["column"], text("severity"), text("message"))
    };
    let found: Vec<_> =
        sandbox.json(&format!("check {args}"), "").as_array().unwrap().iter().map(line).collect();
    let agree = found.iter().zip(expected).all(|(found, words)| found.contains(words));
    assert!(agree && found.len() == expected.len(), "{found:#?}\nis not {expected:?}");
}

#[test]
fn a_renamed_door_must_say_whether_it_keeps_its_price() {
    let door = |line: &str| {
        let data = format!("[fixtures.iron_door]\nname = 'Oak Door'\n{line}");
        campaign(SECOND, "@d>", "[legend]\nd = { fixture = 'iron_door' }", &data)
    };
    assert_finds(&door(""), "c", &["d.toml:1:11: error: this drops the `costs` of the built-in `iron_door`"]);
    assert_finds(&door("inherit = true"), "c", &["this Oak Door needs the Iron Key"]);
    assert_finds(&door("inherit = false"), "c", &[]);
    for (line, outcome) in [("", "won"), ("inherit = true", "playing"), ("inherit = false", "won")] {
        assert_eq!(door(line).run("c", "ddd")["outcome"], outcome, "{line}");
    }
}

#[test]
fn a_new_monster_with_a_classic_id_is_told_what_it_keeps() {
    let zombie = |lines: &str| {
        campaign("", "@Z>", "", &format!("[monsters.zombie]\nname = 'Walker'\nhp = 1\n{lines}"))
    };
    let whole = "glyph = 'Z'\nstrength = 1\n";
    assert_finds(
        &zombie(whole),
        "c",
        &["warning: this keeps the `follow`, `gold`, `loot`, `xp` of the earlier"],
    );
    for (lines, gold) in
        [("".into(), 3), (format!("{whole}inherit = true"), 3), (format!("{whole}inherit = false"), 0)]
    {
        assert_finds(&zombie(&lines), "c", &[]);
        assert_eq!(zombie(&lines).run("c", "d")["gold"], gold, "{lines}");
    }
    assert_finds(&campaign("", "@r>", "", &format!("{RAT}inherit = true")), "c", &["no earlier `rat`"]);
}

#[test]
fn a_thief_without_a_foe_fails_the_check_and_still_plays() {
    let sandbox = campaign(SECOND, "@r>", "", &format!("{RAT}on_attack = [{{ take_gold = 3 }}]"));
    assert_finds(
        &sandbox,
        "c",
        &["d.toml:6:14: error: this does nothing to a monster's gold or weapon; add `foe"],
    );
    let ran = sandbox.brittle("run c --keys - --json", "ddd");
    assert!(ran.code == 0 && ran.err.contains("warning: this does nothing"), "{ran:?}");
    sandbox.assert_verifies();
}

#[test]
fn a_key_that_the_rest_of_its_entry_silences_is_named() {
    for (data, words) in [
        ("picks_up = true", "never moves"),
        ("multiply = { armour = 2 }", "`armour` is 0"),
        ("add = { initiative = -1 }", "`initiative` is 0"),
        ("traits = ['cleave']", "6:11: warning: in the trait `cleave`"),
        ("on_hurt = [{ add = { damage = 1 }, turns = 2 }]", "`turns` does nothing"),
        ("on_hurt = [{ fatal = true, add = { damage = 1 } }]", "to save its bearer"),
        ("on_death = [{ leave = { item = 'club', count = 13 } }]", "no more than 12"),
        ("[terrain.lava]\nonce = true", "`once` does nothing"),
        ("[items.ruby]\non_pickup = []", "no `on_pickup`"),
        (
            "[items.hat]\nname = 'Hat'\nglyph = 'h'\nkind = 'equipment'\nslot = 'body'\non_destroy = [{ heal = 1 }]",
            "nothing destroys",
        ),
        ("[loot.ogre]\ndrops = [{ item = 'club', damage = 5, level = 3 }]", "`damage` fixes"),
        ("[traits.keen]\nname = 'Keen'\nadd = { damage = 1 }", "the trait `keen` is unused"),
        ("[fixtures.well]\nname = 'Well'\nicon = 'w'", "the fixture `well` is unused"),
        (
            "on_death = [{ spawn = 'pup' }]\n[monsters.pup]\nname = 'Pup'\nicon = 'p'\nhp = 1\nstrength = 1\nloot = 'ogre'",
            "only ever spawned",
        ),
    ] {
        assert_finds(&campaign(SECOND, "@r>", "", &format!("{RAT}{data}")), "c", &[words]);
    }
    let armoured = format!("{RAT}multiply = {{ armour = 2 }}\non_hurt = [{{ add = {{ armour = 1 }} }}]");
    assert_finds(&campaign(SECOND, "@r>", "", &armoured), "c", &[]);
}

#[test]
fn what_does_nothing_where_it_is_placed_is_named() {
    for (row, tables, words) in [
        ("@b>", "[legend]\nb = { fixture = 'bars' }", "2:3: warning: this Bars waits for nobody"),
        (
            "@Gb>",
            "[legend]\nb = { fixture = 'altar', guards = 'G' }",
            "2:4: warning: this Altar cannot be used",
        ),
        ("<.>", "", "2:2: warning: these stairs back lead nowhere"),
        ("@s>", "", "2:3: error: the stairs at 2:4 are unreachable, even with every door open: this Sign"),
        ("@~>", "", "this Deep Water is in the way"),
    ] {
        let sign = "[fixtures.s]\nname = 'Sign'\nglyph = 's'\nuses = 0";
        assert_finds(&campaign(SECOND, row, tables, sign), "c", &[words]);
    }
}

#[test]
fn what_no_descent_has_is_named() {
    let newt = "[monsters.newt]\nname = 'Newt'\nicon = 'n'\nhp = 6\nstrength = 8\n";
    for (data, expected) in [
        (newt, &["no Descent has `monsters.newt`"][..]),
        ("[fixtures.shrine]\nuses = 2", &["change `shrine_1` to `shrine_5`"]),
        ("[patches.meadow]\nseconds = 99", &["no Descent has `patches.meadow`"]),
        ("[monsters.ogre]\nadd = { xp = 5 }", &["`xp` does nothing"]),
        ("[fixtures.shrine_2]\nuses = 2\n[items.short_bow]\nrange = 9\n[items.salve]\nstack = 2", &[]),
        (&format!("{newt}[monsters.ogre]\non_death = [{{ spawn = 'newt' }}]"), &[]),
    ] {
        assert_finds(&Sandbox::of(&[("m/m.toml", data)]), "m --descent", expected);
    }
    let themes = std::fs::read_to_string(crate::sandbox::project("data/descent/tables/themes.toml")).unwrap();
    let sandbox =
        Sandbox::of(&[("m/data/m.toml", "[hero]\ngold = 1"), ("m/data/descent/tables/themes.toml", &themes)]);
    assert_finds(&sandbox, "m --descent", &[]);
    sandbox.write("m/data/descent/tables/themes.toml", themes.replace("zombie", "ogre"));
    assert_finds(&sandbox, "m --descent", &["themes.toml:1:1: warning: this file is not read"]);
}

#[test]
fn a_slip_about_the_edition_is_one_error() {
    let data = format!("{RAT}on_death = [{{ burst = 1 }}]\nboss = true");
    for (manifest, words) in [
        ("edition = '2'\nending = 'Dawn.'", "without quotes"),
        ("edition = 3", "from 1 to 2"),
        ("editon = 2\nending = 'Dawn.'", "did you mean `edition`?"),
        ("edition: 2", "not valid TOML"),
        ("ending = 'Dawn.'", "add the line `edition = 2`"),
        ("edition = 1", "add the line `edition = 2`"),
    ] {
        assert_finds(&campaign(manifest, "@r(D>", "", &data), "c", &[words]);
    }
    assert_finds(&campaign("", "@(D>", "", ""), "c", &["add the line `edition = 2`"]);
}

#[test]
fn a_broken_definition_is_one_error_however_often_it_is_used() {
    let legend = "[legend]\n1 = { monster = 'rat' }";
    for (old, new, words) in [
        ("[monsters.", "[monster.", "did you mean `monsters`?"),
        ("[monsters.rat]", "[[monsters.rat]]", "write a table"),
        ("[monsters.rat]", "[monsters.rat", "not valid TOML"),
        ("[monsters.rat]", "[monsters]", "has no id"),
        ("[monsters.rat]", "", "has no id"),
        ("hp = 5", "hp = 5\non_death = [{ brust = 1, reach = 2 }]", "did you mean `burst`?"),
        ("glyph", "glpyh", "did you mean `glyph`?"),
        ("'r'", "'rr'", "not exactly one character"),
        ("'r'", "['r']", "write text"),
        ("hp = 5", "hp = ", "not valid TOML"),
    ] {
        assert_finds(&campaign(SECOND, "@r.1.r>", legend, &RAT.replace(old, new)), "c", &[words]);
    }
    let faceless = campaign(SECOND, "@r.r.r>", "", &RAT.replace("glyph = 'r'", ""));
    assert_finds(&faceless, "c", &["`glyph` is missing", "unknown glyph `r`"]);
    let axe = "[items.axe]\nname = 'Big Axe'\nkind = 'wepon'\ndamage = 5\nattacks = 1";
    let legend = "[legend]\n1 = { weapon = 'axe', attacks = 2 }";
    assert_finds(&campaign(SECOND, "@1>", legend, axe), "c", &["did you mean `weapon`?"]);
}

#[test]
fn a_broken_legend_is_one_error() {
    let map = "######\n#@k.x#\n######\n";
    let legend = "[legend]\n'#' = { tile = 'wall' }\nk = 'iron_key'\nx = { stairs = 'down' }";
    for (old, new, words) in [
        ("'wall'", "'wal'", "did you mean `wall`?"),
        ("'down'", "'dwon'", "did you mean `down`?"),
        ("[legend]", "[legnd]", "did you mean `legend`?"),
        ("'#' =", "'#'", "not valid TOML"),
    ] {
        let sandbox = campaign(SECOND, "", "", "");
        sandbox.write("c/level1.txt", format!("{map}{}", legend.replace(old, new)));
        assert_finds(&sandbox, "c", &[words]);
    }
}
