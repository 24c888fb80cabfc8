//! What the second edition's loader takes, and what it says of its keys in the first.

use super::*;

#[test]
fn a_key_of_the_second_edition_in_the_first_says_which_line_to_add() {
    let mods = [
        "[score]\nweights = { hp = 1 }",
        "[fixtures.gate]\nname = 'Gate'",
        "[terrain.mud]\nname = 'Mud'",
        "[traits.keen]\nname = 'Keen'",
        "[hero]\nadd = { armour = 1 }",
        "[items.pass]\nname = 'Pass'\nkind = 'key'",
        "[items.gem]\nname = 'Gem'\nkind = 'boon'\non_pickup = [{ heal = 1 }]",
        "[items.health_potion]\non_use = [{ hurt = 1 }]",
        "[items.club]\ntraits = ['reach']",
        "[monsters.goblin]\nadd = { blows = 1 }",
        "[monsters.goblin]\ncovers = { hurt = 1 }",
        "[monsters.goblin]\naura = { add = { armour = 1 } }",
        "[monsters.goblin]\non_death = [{ burst = 1 }]",
        "[monsters.goblin]\nphases = [{ at_hp = 5, heal = 1 }]",
        "[rules]\nleast_damage = 0",
    ];
    let levels = [
        "@<>",
        "@d>\n[level]\nguards = 'd'\n[legend]\nd = { monster = 'goblin' }",
        "@1>\n[legend]\n1 = { fixture = 'iron_door' }",
        "@1>\n[legend]\n1 = { terrain = 'spikes' }",
        "@1>\n[legend]\n1 = { stairs = 'up' }",
        "@1>\n[legend]\n1 = { tile = 'wall' }",
        "@#>\n[legend]\n'#' = 'gold'",
    ];
    let mut cases = mods.map(|text| ("@>", text)).to_vec();
    cases.extend(levels.map(|text| (text, "")));
    for (level, mod_text) in cases {
        let errors = Content::load(&bundle(level, &[mod_text])).err().unwrap_or_default();
        let errors: Vec<_> = errors.iter().map(|error| error.headline()).collect();
        let says_so = !errors.is_empty() && errors.iter().all(|error| error.contains("`edition = 2`"));
        assert!(says_so, "{level} {mod_text}: {errors:#?}");
        assert_errors(&second(level, &[mod_text]), &[]);
    }
}

#[test]
fn a_manifest_says_more_about_itself_only_in_the_second_edition() {
    let with = |text: &str, bundle| Bundle {
        manifest: Some(Source::new("campaign.toml", text)),
        alone: false,
        ..bundle
    };
    let lines = "ending = 'Dawn.'\nseed = 7\n";
    let errors = [("campaign.toml:1:1", "`edition = 2`"), ("campaign.toml:2:1", "`edition = 2`")];
    assert_errors(&with(lines, bundle("@>", &[])), &errors);
    let about = load(&with(&format!("{lines}edition = 2"), second("@>", &[]))).about;
    assert_eq!((about.ending.as_str(), about.seed), ("Dawn.", Some(7)));
}

/// The names of what a level places, in reading order.
fn placed(content: &Content) -> Vec<&str> {
    content.level(0).unwrap().things().map(|(_, spawn)| content.data.name_of(spawn)).collect()
}

#[test]
fn a_campaigns_own_glyph_displaces_a_built_in_one_but_not_another_of_its_own() {
    let dragon = "[monsters.dragon]\nname = 'Dragon'\nglyph = 'D'\nhp = 9\nstrength = 1";
    let gate = "[fixtures.gate]\nname = 'Gate'\nglyph = 'G'";
    assert_eq!(placed(&load(&second("@DG>", &[dragon, gate]))), ["Dragon", "Gate"]);
    assert_errors(
        &second("@>", &[dragon, &gate.replace("'G'", "'D'")]),
        &[("mod.toml:3:9", "taken (Dragon)")],
    );
}

#[test]
fn a_campaigns_own_name_displaces_a_built_in_one() {
    let own = "[items.my_gem]\nname = 'Ruby'\nkind = 'key'\n[monsters.bowman]\nname = 'Archer'\nglyph = 'b'\nhp = 9\nstrength = 1";
    let lexicon = load(&second("@>", &[own])).data.lexicon;
    assert_eq!(lexicon.items.find("Ruby"), lexicon.items.find("my_gem"));
    assert_eq!(lexicon.monsters.find("Archer"), lexicon.monsters.find("bowman"));
}

#[test]
fn a_whole_entry_inherits_nothing_from_the_second_editions_data_and_a_part_does() {
    let cover = |entry: &str| {
        let data = load(&second("@>", &[&format!("[monsters.archer]\n{entry}")])).data;
        data[data.lexicon.monsters.find("archer").unwrap()].cover.is_some()
    };
    assert_eq!(["hp = 9", "name = 'Bowman'\nglyph = 'b'\nhp = 9\nstrength = 1"].map(cover), [true, false]);
}

#[test]
fn a_legend_may_take_over_any_glyph() {
    let text = "#####\n#@-G>\n#####\n[legend]\n'#' = { tile = 'wall' }\n'-' = { tile = 'floor' }\nG = 'gold'";
    let content = load(&second(text, &[]));
    let tiles = &content.level(0).unwrap().tiles;
    assert_eq!([0, 2].map(|x| tiles.get(Pos::new(x, 1))), [Some(Tile::Wall), Some(Tile::Floor)]);
    assert_eq!((tiles.height(), placed(&content)), (3, vec!["Gold Coin"]));
}

#[test]
fn what_could_not_work_is_refused_where_it_stands() {
    assert_errors(&second("<.<>", &[]), &[("map.txt:1:3", "at most one")]);
    for (mod_text, place, words) in [
        ("[traits.vital]\nname = 'Vital'\nadd = { max_hp = 5 }", "mod.toml:1:9", "`max_hp`"),
        ("[monsters.goblin]\naura = { add = { max_hp = 5 } }", "mod.toml:2:8", "`max_hp`"),
        ("[monsters.goblin]\non_death = [{ spawn = 'goblin' }]", "mod.toml:2:12", "for ever"),
        ("[items.club]\non_unequip = [{ burst = 5 }]", "mod.toml:2:15", "use on_death"),
        ("[fixtures.iron_door]\ncosts = { item = 'club' }", "mod.toml:2:18", "handed over"),
    ] {
        assert_errors(&second("@>", &[mod_text]), &[(place, words)]);
    }
}
