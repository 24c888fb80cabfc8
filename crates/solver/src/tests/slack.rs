//! Slack on dungeons so simple that it can be worked out by hand. The hero has 50 of 100 HP, and strength 10.

use super::{AMPLE, studied};
use crate::{Budget, Margin, Request, solve};
use engine::base::diagnostic::Source;
use engine::content::bundle::Bundle;
use engine::game::testing::{Game, second_edition};

/// `a` lands one blow of 10, `b` two of 10, `c` thirty of 1, and `d` three of 17.
const MONSTERS: &str = "rules.strength_per_depth = 0
monsters.a = { name = 'Ant', glyph = 'a', hp = 20, strength = 10 }
monsters.b = { name = 'Bat', glyph = 'b', hp = 30, strength = 10 }
monsters.c = { name = 'Cow', glyph = 'c', hp = 310, strength = 1 }
monsters.d = { name = 'Dog', glyph = 'd', hp = 40, strength = 17 }\n";

fn game(levels: &[&str], more_data: &str) -> Game {
    let stages = vec!["{ level = 'a' }"; levels.len()].join(", ");
    let bundle = Bundle {
        manifest: Some(Source::new("campaign.toml", format!("edition = 2\nstages = [{stages}]"))),
        levels: levels.iter().map(|&text| Source::new("level.txt", text)).collect(),
        alone: false,
        ..second_edition("", &format!("{MONSTERS}{more_data}"))
    };
    Game::of(&bundle, 1)
}

/// Overall, and by stage. Each is proven, unless it is the most that is tried.
fn slack(levels: &[&str]) -> Option<(u32, Vec<(usize, u32)>)> {
    let slack = studied(&game(levels, ""), Request { slack: true, ..Request::within(AMPLE) }).slack?;
    let percent = |margin: Margin| {
        assert_eq!(margin.is_proven, margin.percent < 1000, "{slack:?}");
        margin.percent
    };
    Some((percent(slack.overall), slack.levels.iter().map(|&(stage, it)| (stage, percent(it))).collect()))
}

fn overall(level: &str) -> u32 {
    slack(&[level]).expect("it can be won").0
}

#[test]
fn it_is_the_last_percentage_that_leaves_any_hp() {
    assert_eq!(slack(&["|@a>|"]), Some((399, vec![(0, 399)])));
    assert_eq!(overall("|@bb>|"), 24);
}

#[test]
fn fractions_are_carried() {
    // Rounded down, each blow would do 1 up to 99%. Rounded up, it would do 2 from 1%.
    assert_eq!(overall("|@c>|"), 66);
}

#[test]
fn spikes_grow_too_and_prices_do_not() {
    assert_eq!(overall("|@::>|"), 149);
    assert_eq!(overall("|@_>|"), 1000);
}

#[test]
fn it_ends_at_a_thousand() {
    assert_eq!(slack(&["|a@>|"]), Some((1000, vec![(0, 1000)])));
}

#[test]
fn there_is_none_without_a_win_or_unasked() {
    assert_eq!(slack(&["|@d>|"]), None);
    assert_eq!(studied(&game(&["|@a>|"], ""), Request::within(AMPLE)).slack, None);
}

#[test]
fn each_level_has_its_own() {
    let levels = vec![(0, 199), (1, 1000), (2, 99)];
    assert_eq!(slack(&["|@a>|", "|@.>|", "|@b>|"]), Some((66, levels)));
}

#[test]
fn a_level_is_strained_again_on_coming_back_to_it() {
    let floors = ["|)bD@>|", "|(a<E>|", "|@.>|"];
    let levels = vec![(0, 99), (1, 199), (2, 1000)];
    assert_eq!(slack(&floors), Some((66, levels)));
}

#[test]
fn it_takes_the_safest_route_while_the_score_takes_the_richest() {
    // Past two Bats lies healing for 60. The other way costs only 10.
    let game = game(&["|>!!bb@a>|"], "");
    let solution = studied(&game, Request { best: true, slack: true, ..Request::within(AMPLE) });
    assert_eq!((solution.score(), solution.slack.map(|slack| slack.overall.percent)), (Some(70), Some(399)));
}

#[test]
fn a_potion_is_drunk_when_the_strain_calls_for_it() {
    // After the Ant, which leaves 40 to lose of 100 HP. After the first Bat it would be 30 of 50.
    assert_eq!(overall("|@^abb>|"), 149);
}

#[test]
fn multiplying_harm_is_a_rough_check() {
    let level = "|-'-\"---|\n|-b-a---|\n|@!..da>|";
    let wins = |percent: u32| {
        let game =
            game(&[level], &format!("hero.multiply = {{ harm = {} }}", f64::from(100 + percent) / 100.0));
        solve(&game.content, &game.state, AMPLE).word()
    };
    let slack = overall(level);
    assert!((20..200).contains(&slack), "{slack}");
    // Harm is rounded down at each blow, which is worth up to a tenth here.
    assert_eq!([wins(slack), wins(slack + 15)], ["winnable", "unwinnable"]);
}

#[test]
fn without_a_proof_it_is_a_lower_bound() {
    let hall = "|.?..G...F..?|\n|..-..*.-..Z.|\n|@.^..J...-..|\n|?..S...-.*.>|";
    let game = Game::of(
        &second_edition(&format!("{hall}\n[level]\nkills = 6\n[start]\nhp = 400\nmax_hp = 400"), ""),
        1,
    );
    let slack = studied(&game, Request { slack: true, ..Request::within(Budget::steps(300_000)) }).slack;
    assert!(slack.as_ref().is_some_and(|it| it.overall.percent > 0 && !it.overall.is_proven), "{slack:?}");
}
