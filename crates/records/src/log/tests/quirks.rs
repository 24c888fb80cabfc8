//! The classic game's quirks, its older build, and the warnings of what is implausible.

use super::*;

const START: &str = "Game Session Started @ Thu Feb 29 23:58:00 2024\n";

/// A minute passes before each event.
fn timed(events: &str) -> String {
    let line = |(line, nth): (&str, usize)| {
        format!("{}\n{}\n", time(60 * nth).format(crate::log::TIME_FORMAT), line.trim())
    };
    START.to_owned() + &events.lines().zip(1..).map(line).collect::<String>()
}

fn warnings(audit: &Audit) -> Vec<&str> {
    audit.findings.warnings.iter().map(|warning| warning.message.as_str()).collect()
}

/// Accepted with a warning as it stands, but not with a line of Brittle's before or after it.
#[track_caller]
fn assert_quirk(events: &str, name: &str, times: usize) {
    let found = assert_consistent(&timed(events), &DATA);
    assert!(
        warnings(&found).len() == times && warnings(&found).iter().all(|it| it.contains(name)),
        "{found:?}"
    );
    for events in [format!("Resumed Run -> turn 0\n{events}"), format!("{events}\nSuspended Run -> turn 9")] {
        assert_eq!(audit(timed(&events), &DATA).findings.verdict(), Verdict::Inconsistent);
    }
}

#[track_caller]
fn assert_wrong(events: &str) {
    assert_eq!(audit(timed(events), &DATA).findings.verdict(), Verdict::Inconsistent);
}

#[test]
fn a_coin_on_the_same_cell_of_two_levels_may_be_spent_in_one_line() {
    let coins = |cells: std::ops::Range<u32>| {
        cells.map(|x| format!("Picked Up Item -> Gold Coin @ position ({x}, 1)\n")).collect::<String>()
    };
    let purchase = |second, lines| {
        let paid = "Used Item -> Gold Coin\n".repeat(lines);
        format!(
            "{}Moved to Level 2\n{}{paid}Bought Weapon for 15 gold coins -> Katana(30 damage)",
            coins(0..10),
            coins(second)
        )
    };
    assert_quirk(&purchase(9..14, 14), "same cell of two levels", 1);
    assert_wrong(&purchase(9..14, 13));
    assert_wrong(&purchase(10..15, 14));
    assert_wrong(&purchase(8..12, 13));
}

#[test]
fn a_monster_of_an_earlier_level_may_fall_to_one_blow_again_and_again() {
    let fight = |hp: u32| {
        format!(
            "Attack Started -> Attacking Goblin ({hp}hp) @ position (4, 4)\nDealt 10 damage to Goblin ({}hp remaining)\n\
            Killed Monster -> Goblin(+10xp, +2 gold coins) w/ fists (strength: 10) @ position (4, 4)\n",
            hp - 10
        )
    };
    assert_quirk(&format!("Moved to Level 2\n{}{}", fight(100), fight(90).trim()), "leftover monster", 2);
    assert_wrong(&fight(100));
    assert_wrong(&format!("Moved to Level 2\n{}", fight(90)));
    assert_wrong(&format!("Moved to Level 2\n{}", fight(100).replace("+10xp", "+60xp")));
}

#[test]
fn the_x_key_may_have_cost_tens_of_hp() {
    let fight = |hp: u32| {
        format!(
            "Attack Started -> Attacking Goblin (100hp) @ position (4, 4)\nDealt 10 damage to Goblin (90hp remaining)\nGoblin dealt 10 damage to You ({hp}hp remaining)"
        )
    };
    assert_quirk(&fight(30), "X key", 1);
    assert_quirk(&fight(10), "X key", 1);
    assert_wrong(&fight(35));
    assert_wrong(&fight(50));
}

#[test]
fn an_older_build_is_called_that_and_asked_for_no_mod() {
    let events = "Picked Up Weapon -> Knuckles(12 damage) @ position (1, 1)\nKilled Monster -> Goblin(+10xp) w/ Knuckles(2 attacks remaining) @ position (2, 1)";
    let Audit { findings, is_of_older_build, .. } = audit(timed(events), &DATA);
    assert!(is_of_older_build && findings.verdict() == Verdict::Unverified);
    assert!(matches!(&findings.problems[..], [only] if only.expected.contains("older build")));
}

#[test]
fn what_adds_up_but_is_implausible_is_warned_of() {
    let stairs: String = (2..=5).map(|level| format!("Moved to Level {level}\n")).collect();
    let instant = format!("{START}{}", stairs.replace("Moved", "Thu Feb 29 23:58:00 2024\nMoved"));
    let blows = (1..=5).map(|nth| {
        format!(
            "Dealt 10 damage to Goblin ({}hp remaining)\nGoblin dealt 10 damage to You ({}hp remaining)\n",
            100 - 10 * nth,
            50 - 10 * nth
        )
    });
    let cases = [
        (instant, &["implausible: 0 fights on 5 levels in 0 seconds, which is faster than anyone plays"][..]),
        (
            timed(
                "Inspected Weapon -> Club(999 damage, 3 attacks)\nPicked Up Weapon -> Club(999 damage) @ position (1, 1)",
            ),
            &["implausible: a Club of 999 damage, where the buy menu's best has 29"],
        ),
        (
            timed("Picked Up Item -> 9999x Gold Coin @ position (900, 999)"),
            &[
                "implausible: the position (900, 999) lies far outside a level of any usual size",
                "implausible: 9999x Gold Coin in one place",
            ],
        ),
        (
            format!("{START}Moved to Level 2\nMoved to Level 3\n"),
            &["the log lacks its time lines: it has 0 for 2 events"],
        ),
        (
            timed(&format!(
                "Attack Started -> Attacking Goblin (100hp) @ position (4, 4)\n{}",
                blows.collect::<String>()
            )),
            &["the log is cut off at 0 HP, so the hero has most likely died"],
        ),
    ];
    for (log, expected) in cases {
        assert_eq!(warnings(&assert_consistent(&log, &DATA)), expected);
    }
}
