//! Small campaigns that each break the conditions of one shortcut, with their best scores.

use super::oracle::searches::{self, Limit};
use super::{AMPLE, studied};
use crate::{Request, Shortcuts};
use engine::base::diagnostic::Source;
use engine::content::bundle::Bundle;
use engine::game::testing::{Game, second_edition};

fn campaign(levels: &[&str], data: &str) -> Game {
    let stages: Vec<_> = (0..levels.len()).map(|nth| format!("{{ level = '{nth}' }}")).collect();
    let bundle = Bundle {
        manifest: Some(Source::new(
            "campaign.toml",
            format!("edition = 2\nstages = [{}]", stages.join(", ")),
        )),
        levels: levels.iter().enumerate().map(|(nth, &text)| Source::new(nth.to_string(), text)).collect(),
        alone: false,
        ..second_edition("", &format!("rules.strength_per_depth = 0\n{data}"))
    };
    Game::of(&bundle, 1)
}

/// The whole solver proves it, and neither of its proving searches denies it.
#[track_caller]
fn assert_best(game: &Game, best: u64) {
    let all = Shortcuts::all();
    let relaxed = searches::relaxed(game, all).and_then(|(claim, _)| claim.limit);
    for limit in [relaxed, searches::exhaustive(game, all).limit].into_iter().flatten() {
        assert!(matches!(limit, Limit::AtMost(bound) if bound >= best), "{limit:?}");
    }
    let solution = studied(game, Request { best: true, ..Request::within(AMPLE) });
    assert_eq!((solution.score(), solution.bound), (Some(best), Some(best)));
}

const RAT: &str = "monsters.rat = { name = 'Rat', glyph = 'r', hp = 20, strength = 6 }\n";

#[test]
fn money_is_fetched_before_stairs_with_no_way_back() {
    assert_best(&campaign(&["|(r@>|", "|@D>|"], RAT), 44);
    assert_best(&campaign(&["|(r(r@r>|", "|@>|", "|@DD>|"], RAT), 32);
    let data = "monsters.rat = { name = 'Rat', glyph = 'r', hp = 20, strength = 6, gold = 3 }\n\
        fixtures.toll = { name = 'Toll', glyph = 't', costs = { item = 'gold', count = 6 } }";
    assert_best(&campaign(&["|rr@>|", "|@t>|"], data), 38);
}

#[test]
fn two_like_rings_both_count_on_the_climb() {
    let data = "rules.least_damage = 0\n\
        items.band = { name = 'Band', kind = 'equipment', slot = 'ring', glyph = 'o', on_equip = [{ add = { armour = 4 } }] }\n\
        monsters.wolf = { name = 'Wolf', glyph = 'w', hp = 90, strength = 8 }\n";
    assert_best(&campaign(&["|@rorow'w'w'w'w'w'>|"], &format!("{data}{RAT}")), 42);
}

#[test]
fn equipment_is_changed_between_a_chore_and_what_it_opens() {
    let data = "rules.least_damage = 0\nslots.ring.size = 1\nhero.items = ['band', 'loop']\n\
        items.band = { name = 'Band', kind = 'equipment', slot = 'ring', on_equip = [{ add = { armour = 5 } }] }\n\
        items.loop = { name = 'Loop', kind = 'equipment', slot = 'ring', on_equip = [{ add = { damage = 20 } }] }\n\
        monsters.gnat = { name = 'Gnat', glyph = 'g', hp = 90, strength = 6, add = { blows = 4, cap = 10 } }\n\
        monsters.troll = { name = 'Troll', glyph = 't', hp = 30, strength = 90 }";
    assert_best(&campaign(&["|@gt>|"], data), 10);
}

#[test]
fn a_death_acts_on_the_weapon_that_comes_to_hand() {
    let data = "hero.items = [{ item = 'club', damage = 50, attacks = 1 }, { item = 'club', damage = 10, attacks = 1 }]\n\
        monsters.smith = { name = 'Smith', glyph = 's', hp = 50, strength = 70, on_death = [{ foe = true, sharpen = 80 }] }\n\
        monsters.troll = { name = 'Troll', glyph = 't', hp = 90, strength = 70 }";
    assert_best(&campaign(&["|@st>|"], data), 50);
}

#[test]
fn a_spare_weapon_is_put_down_where_a_death_would_wear_it() {
    let data = "hero.items = [{ item = 'club', damage = 50, attacks = 1 }, { item = 'club', damage = 50, attacks = 1 }]\n\
        monsters.troll = { name = 'Troll', glyph = 't', hp = 50, strength = 70, on_death = [{ foe = true, wear = 1 }] }";
    assert_best(&campaign(&["|@tt>|"], data), 50);
}

#[test]
fn what_is_taken_off_acts_on_the_weapon_in_hand() {
    let data = "hero.items = ['whet', { item = 'club', damage = 10, attacks = 1 }]\n\
        items.whet = { name = 'Whet', kind = 'equipment', slot = 'ring', on_unequip = [{ sharpen = 80 }, { destroy = true }] }\n\
        monsters.troll = { name = 'Troll', glyph = 't', hp = 90, strength = 70 }";
    assert_best(&campaign(&["|@t>|"], data), 50);
}

#[test]
fn fewer_hp_are_kept_where_an_ability_is_refused_at_full_health() {
    let data = "hero = { hp = 100, items = ['mend'], on_break = [{ add = { strength = 90 } }] }\n\
        items.mend = { name = 'Mend', kind = 'ability', costs = { attacks = 1 }, on_use = [{ heal = 20 }] }\n\
        monsters.troll = { name = 'Troll', glyph = 't', hp = 100, strength = 50 }";
    let below = "|@1t>|\n[legend]\n1 = { item = 'club', damage = 10, attacks = 1 }";
    assert_best(&campaign(&["|:@>|", below], data), 100);
}

#[test]
fn a_currency_that_takes_room_is_put_down() {
    let data = "rules.pack_places = 1\nitems.chit = { name = 'Chit', kind = 'currency', glyph = 'c' }";
    assert_best(&campaign(&["|@c^>|"], data), 100);
}

#[test]
fn the_older_bow_is_put_down_for_the_better_one() {
    let data = "slots.bow.size = 2\nscore.weights = { attacks = 1 }\n\
        hero.items = [{ item = 'bow', damage = 1, attacks = 9 }, { item = 'bow', damage = 50, attacks = 1 }]\n\
        monsters.troll = { name = 'Troll', glyph = 't', hp = 50, strength = 70 }";
    assert_best(&campaign(&["|@.t>|"], data), 9);
}

#[test]
fn a_potion_is_drunk_before_a_walk_where_a_timer_softens_it() {
    // The ward must be drunk for the Rat, which guards the pact, and has run out at the far end of the hall.
    let data = "hero.items = ['ward']\nrules.fight_turns = 1\n\
        items.ward = { name = 'Ward', kind = 'consumable', on_use = [{ multiply = { harm = 0.5 }, turns = 6 }] }\n\
        items.pact = { name = 'Pact', kind = 'consumable', glyph = 'p', on_use = [{ hurt = 60 }, { add = { strength = 90 } }] }\n\
        monsters.rat = { name = 'Rat', glyph = 'r', hp = 20, strength = 20 }\n\
        monsters.troll = { name = 'Troll', glyph = 't', hp = 90, strength = 70 }";
    assert_best(&campaign(&["|@rp.........t>|"], data), 10);
}
