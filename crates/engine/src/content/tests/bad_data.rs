//! Each mistake in a mod gets exactly one error, in the mod's own file.

use super::*;

const RAT: &str = "[monsters.rat]\nname = 'Test Rat'\nhp = 5\nstrength = 1\n";
const RING: &str = "[items.band]\nname = 'Test Band'\nkind = 'equipment'\nslot = 'ring'\n";
const YARD: &str =
    "[patches.yard]\nname = 'Yard'\nseconds = 30\nwidth = 20\nheight = 20\nrecipes = ['own']\n";
const RECIPE: &str = "[recipes.own]\npotion = 'healing_draught'\n";

/// `§` stands in `text` where the error belongs.
#[track_caller]
fn assert_marked(text: &str, words: &[&str]) {
    let clean = Source::new("", text.replace('§', ""));
    let place = |(earlier, (at, _)): (usize, (usize, &str))| {
        let (line, column) = clean.locate(at - earlier * '§'.len_utf8());
        format!("mod.toml:{line}:{column}")
    };
    let places: Vec<_> = text.match_indices('§').enumerate().map(place).collect();
    let expected: Vec<_> = places.iter().map(String::as_str).zip(words.iter().copied()).collect();
    assert_errors(&bundle("@>", &[&clean.text]), &expected);
}

#[test]
fn unknown_ids_and_keys_get_the_nearest_known_one() {
    assert_marked("[§monster.rat]\nhp = 1", &["did you mean `monsters`"]);
    assert_marked("[monsters.§gobiln]\nhp = 5", &["did you mean `goblin`"]);
    assert_marked("[items.§Health_Potion]\nstack = 5", &["did you mean `health_potion`"]);
    assert_marked("[monsters.goblin]\nloot = §'gobiln'", &["did you mean `goblin`"]);
    assert_marked(
        "[monsters.rat]\nname = 'Test Rat'\nglyph = 'r'\nhp = 1\n§strenght = 1",
        &["did you mean `strength`"],
    );
    assert_marked("[loot.x]\ndrops = [{ §itme = 'gold' }]", &["did you mean `item`"]);
    assert_marked("[loot.x]\ndrops = [{ item = §'helth_potion' }]", &["did you mean `health_potion`"]);
    assert_marked(
        &format!("{RING}on_hurt = [{{ add = {{ §armor = 1 }}, turns = 5 }}]"),
        &["did you mean `armour`"],
    );
    assert_marked(
        "[items.x]\nname = 'X'\nkind = §'wepon'\ndamage = 3\nattacks = 1",
        &["did you mean `weapon`"],
    );
}

#[test]
fn an_item_needs_a_name_a_kind_a_stack_and_an_id_of_its_own() {
    assert_marked("[items.x]\nname = §' '\nkind = 'consumable'", &["blank"]);
    assert_marked("[items.§x]\nname = 'X'\nslot = 'ring'\non_kill = []", &["`kind` is missing"]);
    assert_marked("[items.gold]\nstack = §0", &["from 1 to"]);
    assert_marked("[items.gold]\nstack = 5\n[items.§gold]\nstack = 6", &["duplicate"]);
    assert_marked("[items.aaa]\nname = §'Pike'\nkind = 'consumable'", &["another item has this name"]);
    assert_marked("[items.gold]\nname = §\"a\\nb\"", &["control character"]);
}

#[test]
fn numbers_must_be_in_range() {
    for (chance, words) in
        [("1.5", "found 1.5"), ("nan", "found nan"), ("-inf", "found -inf"), ("'half'", "found text")]
    {
        assert_marked(&format!("[loot.x]\ndrops = [{{ item = 'gold', chance = §{chance} }}]"), &[words]);
    }
    assert_marked("[loot.x]\ndrops = [{ item = 'gold', amount = §-1 }]", &["negative"]);
    assert_marked(
        "[monsters.ogre]\nhp = §4294967296\nxp = §99999999999999999999999999999999999999999",
        &["100000", "larger"],
    );
    assert_marked("[monsters.ogre]\nmultiply = { damage = §1e30 }", &["multiplier"]);
    assert_marked("[items.club]\ndamage = [20, §'x']\nattacks = §[3, 1]", &["found text", "backwards"]);
    assert_marked("[rules]\ncauldron = §99", &["from 1 to 9"]);
}

#[test]
fn a_glyph_must_be_free_narrow_and_visible() {
    let cases = [
        ("'G'", "taken (Goblin)"),
        ("'#'", "taken"),
        ("'竜'", "two cells wide"),
        ("\"\\u001b\"", "control"),
        ("'ab'", "one character"),
        ("' '", "cannot be seen"),
    ];
    for (glyph, words) in cases {
        assert_marked(&format!("{RAT}glyph = §{glyph}"), &[words]);
    }
}

#[test]
fn hooks_may_not_trigger_each_other_for_ever() {
    assert_marked(&format!("{RING}on_equip = §[{{ equip = 'band' }}]"), &["for ever: band -> band"]);
    assert_marked(&format!("{RING}on_destroy = [§{{ destroy = true }}]"), &["for ever"]);
    assert_marked(&format!("{RING}on_hurt = [§{{ on_hurt = [{{ heal = 1 }}] }}]"), &["for ever"]);
    let other = RING.replace("band", "hoop").replace("Band", "Hoop");
    let both =
        format!("{RING}on_equip = §[{{ equip = 'hoop' }}]\n{other}on_destroy = §[{{ equip = 'band' }}]");
    assert_marked(&both, &["band -> hoop -> band", "hoop -> band -> hoop"]);
}

#[test]
fn an_equip_hook_grants_nothing_that_cannot_be_taken_back() {
    assert_marked(&format!("{RING}on_equip = [§{{ heal = 5 }}, §{{ gold = 5 }}]"), &["taken back"; 2]);
}

#[test]
fn recipes_and_patches_must_add_up() {
    assert_marked(&format!("{RECIPE}ingredients = {{ §eg = 1 }}"), &["did you mean `egg`"]);
    let twin = RECIPE.replace("own", "twin");
    assert_marked(
        &format!("{RECIPE}ingredients = {{ egg = 4 }}\n{twin}ingredients = §{{ egg = 4 }}"),
        &["same ingredients"],
    );
    let needs_eggs = format!("{RECIPE}ingredients = {{ egg = 4 }}\n{YARD}");
    assert_marked(&format!("{needs_eggs}grows = §{{ egg = 3 }}"), &["need 4 `egg` where 3 grow"]);
    assert_marked(&format!("{needs_eggs}grows = {{ §eggg = 4 }}"), &["did you mean `egg`"]);
}

#[test]
fn an_override_that_breaks_built_in_data_is_blamed_for_it() {
    assert_marked("[hero]\nhp = 9\n[rules]\nwear = 2\ncauldron = §2", &["the cauldron takes"]);
    assert_marked("[rules]\ngold = §'club'", &["a currency"]);
    assert_marked("[rules]\ngold = §'glod'", &["did you mean `gold`"]);
    assert_marked("[rules]\nbelt = §'ring'", &["the belt holds"]);
    assert_marked("[items.egg]\nkind = §'consumable'", &["no ingredient"]);
    assert_marked("[patches.meadow]\nseconds = §1", &["cannot supply"]);
    assert_marked("[recipes.shell_tonic]\ningredients = §{ ember = 5 }", &["cannot supply"]);
}

#[test]
fn a_value_of_the_wrong_shape_is_one_error() {
    for text in [
        "monsters = §5",
        "[monsters]\nrat = §5",
        "[pools.x]\nitems = §5",
        "[loot.x]\ndrops = [§5]",
        "[shop]\nlevels = §5",
    ] {
        assert_marked(text, &["found 5"]);
    }
}

#[test]
fn a_syntax_error_does_not_unsettle_what_uses_the_file() {
    let files =
        [&format!("{RAT}glyph = 'r'\nxp = \n[loot.rat]\ndrops = []"), "[monsters.ogre]\nloot = 'rat'"];
    assert_errors(&bundle("@r>", &files), &[("mod.toml:6:6", "not valid TOML")]);
    let pasted = format!("```toml\n{RAT}glyph = 'r'\n{RING}");
    let errors = [("map.txt:1:5", "unknown glyph `z`"), ("mod.toml:1:1", "remove this line")];
    assert_errors(&bundle("|@r1z>|\n[legend]\n1 = 'band'", &[&pasted]), &errors);
}

#[test]
fn deep_nesting_is_an_error_and_no_crash() {
    let dotted = "a.".repeat(70);
    let texts = [
        format!("a = {}", "[".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
        format!("a = {}1{}", format!("{{ {dotted}a = ").repeat(70), "}".repeat(70)),
        format!("{RING}on_hurt = {}[]{}", "[{ on_hurt = ".repeat(35), "}]".repeat(35)),
    ];
    for text in texts {
        assert!(Content::load(&bundle("@>", &[&text])).is_err());
    }
}
