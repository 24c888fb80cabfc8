//! Travel, looking, and maps that do not fit.

use super::Player;
use crate::input::Pointer;
use engine::base::position::Pos;
use engine::game::state::Outcome;

#[test]
fn gathering_takes_what_is_safe_and_then_stops_when_a_monster_follows() {
    let mut player = Player::on("|*@*^.........*.G*>|");
    let state = player.keys("o").sees("The rest is guarded").state();
    assert_eq!((state.hero.gold, state.hero.pack.len(), state.level.monsters[0].pos.x), (2, 1, 16));
    let state = player.keys("o").sees("the Goblin is following you").state();
    assert_eq!((state.hero.pos.x, state.tally.fights), (10, 0));
    assert_eq!(player.keys("ooo").sees("The rest lies past the Goblin.").state().tally.fights, 0);
}

#[test]
fn gathering_leaves_what_was_dropped_and_strips_corpses() {
    let level = "|?@T.>|\n[start]\nweapons = ['pike']";
    let rat = "[monsters.rat]\nname = 'Rat'\nglyph = 'T'\nhp = 1\nstrength = 0\nloot = 'rat'\n[loot.rat]\ndrops = [{ item = 'gold', amount = 7 }]";
    let mut player = Player::of(engine::game::testing::bundle(level, rat), 1);
    let state = player.keys("dqo").state();
    assert_eq!((state.hero.gold, state.hero.worn.len(), state.level.loose.all().len()), (7, 1, 1));
}

#[test]
fn the_stairs_key_descends_or_says_why_not() {
    assert_eq!(Player::on("|@..|\n|-|.|\n|>..|").keys(">").state().outcome, Outcome::Won);
    assert_eq!(
        Player::on("|@..>|G|\n[level]\nkills = 1").keys(">").sees("sealed: 1 more kill").state().hero.pos.x,
        3
    );
    assert_eq!(Player::on("|@G>|").keys(">").sees("The way there leads past the Goblin.").state().turn, 0);
}

#[test]
fn the_mouse_describes_and_walks_but_never_fights() {
    let mut player =
        Player::on("|@...^........S>|\n[start]\nhp = 100\nweapons = [{ weapon = 'Pike', damage = 50 }]");
    player
        .point(Pointer::Hover, "S>")
        .sees("(14, 0) Skeleton, 100 HP")
        .sees("Pike 50       −20 HP")
        .sees("Fists 10      −180 HP");
    assert_eq!(player.point(Pointer::Press, "S>").state().turn, 0);
    assert_eq!(player.point(Pointer::Press, "^").state().hero.pos, Pos::new(5, 0));
}

#[test]
fn looking_shows_coordinates_and_takes_no_turn() {
    let mut player = Player::on("|@.^....G>|");
    player.keys("x").sees("(1, 0) You").keys("dd").sees("(3, 0)").sees("Heals fully");
    assert_eq!(player.keys("<Tab>").sees("(8, 0) Goblin").keys("<Esc>").state().turn, 0);
}

#[test]
fn a_large_map_scrolls_and_has_an_overview() {
    let rows = format!("|{}|\n", ".".repeat(300)).repeat(100);
    let mut player = Player::on(&format!("|@\n{rows}|{}>|", ".".repeat(299)));
    player.resize(80, 24).sees("V map").keys("v").sees("one character is 4×5 cells").sees(">").keys("v");
    assert_eq!(player.keys(&"sd".repeat(90)).sees("@").state().hero.pos, Pos::new(91, 90));
}

#[test]
fn earlier_messages_can_be_scrolled_back_to() {
    let mut player = Player::on(&format!("|@{}>|", "*^".repeat(30)));
    player.resize(80, 24).keys(&"d".repeat(60)).keys("m").sees_no("You are on level 1");
    player.keys("<Home>").sees("You are on level 1").keys("<Esc>").sees("Weapons");
}

#[test]
fn a_walk_that_a_follower_would_block_takes_no_turn() {
    let mut player = Player::on("|......|\n|.@G.*>|\n|......|");
    assert_eq!(player.keys("oo>").sees("keeps getting in the way").state().turn, 0);
}

#[test]
fn a_walk_goes_on_with_a_follower_behind() {
    assert_eq!(Player::on("|G.@......>|").keys(">").state().outcome, Outcome::Won);
}

#[test]
fn an_item_is_used_only_by_a_second_click() {
    let mut player = Player::on("|@>|\n[start]\nitems = ['healing_draught']");
    assert_eq!(player.keys("i").point(Pointer::Press, "Healing Draught").state().hero.hp, 50);
    assert_eq!(player.point(Pointer::Press, "Healing Draught").state().hero.hp, 80);
}

#[test]
fn fatal_fights_are_compared_at_full_health() {
    let mut player =
        Player::on("|@..S>|\n[start]\nhp = 5\nshop_tokens = 1\nweapons = [{ weapon = 'Pike', damage = 20 }]");
    player.resize(80, 24).keys("b").sees("S Skeleton         80!");
    player.keys("<Esc>i").sees("80!").keys("<Esc>x<Tab>").sees("−80 HP (5→0) FATAL");
}

#[test]
fn many_buffs_all_show_their_turns_on_a_small_screen() {
    let items = "['damage_potion', 'shell_tonic', 'leech_cordial', 'marsh_acid']";
    let mut player = Player::on(&format!("|@........G>|\n[start]\nitems = {items}"));
    player.resize(80, 24).keys(&"i<Enter>".repeat(4)).sees("Damage 36, Shell 37, Leech 38, Marsh 119");
}

#[test]
fn the_cursor_rests_on_the_hero_or_on_the_selection() {
    let mut player = Player::on("|@.^....G>|");
    for (keys, symbol) in
        [("", "@"), ("d", "@"), ("x<Tab>", "G"), ("<Esc>di", "►"), ("<Esc><Esc><Down>", "►"), ("<Esc>v", "@")]
    {
        assert_eq!(player.keys(keys).at_cursor(), symbol, "after {keys}");
    }
}

#[test]
fn a_name_in_any_script_leaves_the_text_after_it_whole() {
    for name in ["سلاح", "⚔️", "क्षत्रिय", "ｶﾞｲ", "x\u{301}\u{200b}", "👩‍🚀"]
    {
        let level = format!(
            "|@.Z>|\n[start]\nhp = 100\nweapons = [{{ weapon = '{name}', damage = 17, attacks = 3 }}]"
        );
        let mut player = Player::on(&level);
        player
            .resize(80, 24)
            .sees(&format!("{name} 3→2, +3 damage"))
            .sees(&format!("[{name} 17 dmg, 3 left]"));
        player.keys("i").sees(&format!("{name} 17 dmg, 3 left (in hand)"));
    }
}
