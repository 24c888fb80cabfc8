//! The level format, its errors and its limits.

use super::*;

fn manifest(text: &str) -> Bundle {
    Bundle { manifest: Some(Source::new("campaign.toml", text)), alone: false, ..bundle("@>", &[]) }
}

#[test]
fn cells_count_from_the_maps_first_row_and_messages_from_the_files() {
    let level = level("; one\n\nA title\n----\n; two\n|=@>\n|");
    assert_eq!((level.start, level.place(level.start)), (Pos::new(2, 1), (6, 3)));
    assert_eq!(level.tiles.get(Pos::new(1, 2)), Some(Tile::Beyond));
}

#[test]
fn without_a_hero_the_start_depends_on_the_level() {
    let map = "======>\n".repeat(6);
    for (name, depth, start) in
        [("cave.txt", 1, (5, 5)), ("dir/level1.txt", 1, (5, 5)), ("Level3.TXT", 3, (2, 1))]
    {
        let content = load(&Bundle { levels: vec![Source::new(name, &*map)], ..bundle("", &[]) });
        let level = content.level(0).unwrap();
        assert_eq!((level.depth, level.start), (depth, Pos::new(start.0, start.1)));
    }
    let content =
        load(&Bundle { levels: vec![Source::new("level9.txt", map); 2], alone: false, ..bundle("", &[]) });
    let starts: Vec<_> = content.levels().map(|level| (level.depth, level.start)).collect();
    assert_eq!(starts, [(1, Pos::new(5, 5)), (2, Pos::new(2, 1))]);
}

#[test]
fn start_counts_only_when_the_level_is_played_alone() {
    let alone = bundle("@>\n[start]\ndepth = 3\nhp = 80\ngold = 20", &[]);
    let content = load(&alone);
    let loadout = content.opening.loadout.as_ref().unwrap();
    assert_eq!((content.level(0).unwrap().depth, loadout.hp, loadout.gold), (3, 80, 20));
    let content = load(&Bundle { alone: false, ..alone });
    assert!(content.opening.loadout.is_none() && content.level(0).unwrap().depth == 1);
}

#[test]
fn every_error_of_a_level_is_reported_at_once() {
    let text = "|@=!=@|\n|1=2=3|\n[level]\nkils = 1\n[legend]\n1 = { monster = 'gobin' }\n2 = { itme = 'gold' }\n3 = { chest = 'nowhere' }\nG = 'gold'";
    let expected = [
        ("map.txt:1:1", "no stairs"),
        ("map.txt:1:4", "unknown glyph `!`"),
        ("map.txt:1:6", "a second hero, after the one at 1:2"),
        ("map.txt:4:1", "did you mean `kills`"),
        ("map.txt:6:17", "did you mean `goblin`"),
        ("map.txt:7:7", "did you mean `item`"),
        ("map.txt:8:15", "unknown loot table"),
        ("map.txt:9:1", "is taken (Goblin)"),
    ];
    assert_errors(&bundle(text, &[]), &expected);
}

#[test]
fn a_start_that_cannot_be_stood_on_is_an_error() {
    for (glyph, words) in [('|', "inside a wall"), ('G', "on a monster"), ('>', "on the stairs")] {
        assert_errors(&bundle(&format!("{}====={glyph}", ">\n".repeat(5)), &[]), &[("map.txt:6:6", words)]);
    }
    assert_errors(&bundle("==>", &[]), &[("map.txt:1:1", "outside the map")]);
    assert_errors(&bundle("; nothing\n", &[]), &[("map.txt:1:1", "no map")]);
}

#[test]
fn broken_toml_does_not_make_the_legends_glyphs_unknown() {
    assert_errors(
        &bundle("@1>\n[level]\nname = The Cellar\n[legend]\n1 = 'gold'", &[]),
        &[("map.txt:3:8", "not valid TOML")],
    );
}

#[test]
fn limits_are_refused_by_name() {
    let square =
        |width: usize, height: usize| format!("@>{}\n", "=".repeat(width - 2)) + &"=\n".repeat(height - 1);
    assert_eq!(level(&square(1000, 1000)).tiles.positions().count(), 1_000_000);
    assert_errors(&bundle(&square(1001, 2), &[]), &[("map.txt:1:1001", "1,000 x 1,000")]);
    assert_errors(&bundle(&square(2, 1001), &[]), &[("map.txt:1001:1", "1,000 x 1,000")]);
    let stages = |count: usize| {
        manifest(&format!("stages = [{{ level = 'a' }},\n{}]", "{ forage = 'meadow' },\n".repeat(count - 1)))
    };
    assert_eq!(load(&stages(1000)).stages.len(), 1000);
    assert_errors(&stages(1001), &[("campaign.toml:1001:1", "1,000 stages")]);
}

#[test]
fn a_file_of_noise_gives_a_bounded_number_of_errors() {
    let errors = Content::load(&bundle(&format!("|{}\n", "!~".repeat(400)).repeat(100), &[])).unwrap_err();
    assert_eq!(errors.len(), 201);
    assert!(errors[200].message.starts_with("more errors follow"));
}

#[test]
fn a_manifests_mistakes_are_one_error_each() {
    assert_errors(&manifest("stages = ['level1.txt']"), &[("campaign.toml:1:11", "no stage")]);
    assert_errors(
        &manifest("stages = [{ forage = 'meadow' }]"),
        &[("campaign.toml:1:10", "no stage is a level")],
    );
    let text = "stages = [{ level = 'a' }, { forage = 'medow' }]";
    assert_errors(&manifest(text), &[("campaign.toml:1:39", "did you mean `meadow`")]);
}

#[test]
fn a_legend_places_each_kind_of_thing() {
    let text = "@1cwk>\n[legend]\n1 = { item = 'Damage Potion', tier = 2, count = 1 }\nc = { chest = 'goblin' }\nw = { weapon = 'Old Faithful', damage = 17, attacks = 3 }\nk = { monster = 'kobold' }";
    let content = load(&bundle(text, &[]));
    let names: Vec<_> =
        content.level(0).unwrap().things().map(|(_, spawn)| content.data.name_of(spawn)).collect();
    assert_eq!(names, ["Damage Potion", "chest", "Old Faithful", "Kobold"]);
}
