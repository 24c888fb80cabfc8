//! Relics, the rules of levels and the forms of bosses, as the screens tell them.

use super::{GENERATED, PAUSE, Player};
use crate::widgets::relics::on_offer;
use engine::base::diagnostic::Source;
use engine::content::bundle::Bundle;

const DATA: &str = "
[relics.spur]
name = 'Spur'
build = 'Rider'
on_kill = [{ add = { opener = 30 }, one_fight = true }]
description = 'Small foes first.'
[relics.cup]
name = 'Cup'
on_sip = [{ gold = 2 }]
[traits]
mud = { name = 'Mud', on_fight = [{ hurt = 1 }] }
[fixtures.casket]
name = 'Casket'
glyph = 'c'
choices = [{ gives = ['spur'] }, { gives = ['cup'] }]
[monsters]
n = { name = 'Newt', glyph = 'n', hp = 1, strength = 1 }
k = { name = 'King', glyph = 'k', hp = 40, strength = 5, boss = true, on_death = [{ become = 'shade' }] }
shade = { name = 'Shade', icon = 's', hp = 20, strength = 7, boss = true }
";

fn on(level: &str) -> Player {
    let mut bundle = Bundle {
        data: engine::content::builtin::data(),
        manifest: Some(Source::new("campaign.toml", "edition = 2")),
        levels: vec![Source::new("level1.txt", level)],
        ..Bundle::default()
    };
    engine::content::builtin::raise(&mut bundle.data, 2);
    bundle.data.push(Source::new("data/own.toml", DATA));
    let mut player = Player::of(bundle, 1);
    player.resize(80, 24);
    player
}

#[test]
fn a_relic_is_told_before_it_is_taken_and_counts_in_the_next_forecast() {
    let mut player = on("|c@nk>|\n[level]\ntraits = ['mud']");
    player
        .keys("g")
        .sees("Mud: as a fight begins: loses 1 HP")
        .sees("Spur (Rider): On a kill")
        .sees("Cup: With each sip");
    player.sees("King: fought now, it takes 16 HP").sees("Shade: fought now, it takes 8 HP");
    player
        .keys("<Esc>a")
        .sees("1 Spur (Rider): On a kill")
        .sees("Small foes first.")
        .keys("1")
        .sees("Mud, Spur");
    player.keys("g").sees("Yours    Spur").sees_no("Cup").keys("<Esc>");
    player
        .keys("d")
        .wait(PAUSE)
        .sees("Spur next fight")
        .keys("d")
        .wait(PAUSE)
        .sees("King: −1 HP")
        .sees("Shade rises");
    player.keys("d").wait(PAUSE).sees("The Shade rises!").sees("Boss here: King");
    assert_eq!(player.state().hero.hp, 48);
}

#[test]
fn a_rule_that_puts_a_helper_back_or_takes_it_away_says_just_that() {
    let level = "|@l.n>|\n[legend]\nl = { fixture = 'lever' }\n[[when]]\nuse = 'l'\ndo = [{ place = 'n', as = 'n' }, { toggle = 'n' }]\n\
        [[when]]\nkill = 'n'\ndo = [{ place = 'l', as = 'l' }]";
    on(level).keys("xd").sees("removes the Newt at").sees("restores the Lever at").sees_no("turns");
}

#[test]
fn every_offer_of_a_descent_can_be_read_before_the_first_step() {
    let content = engine::content::campaign::Content::load(&GENERATED.bundle).unwrap();
    let mut player = Player::in_generated();
    player.sees("G shows the 12 relics on offer").resize(100, 120).keys("g").sees_no("more below");
    let relics: Vec<_> = content.levels().flat_map(|level| on_offer(level, &content.data)).collect();
    assert_eq!(relics.len(), 12);
    for relic in relics {
        player.sees(&content.data[relic].name).sees(&content.data[relic].description);
    }
}
