//! Each kind of fault, and each of the classic game's oddities, in a log made for it.

use super::*;
use crate::log::audit::summary::Outcome;

const START: &str = "Game Session Started @ Thu Feb 29 10:00:00 2024\n";
const POTION: &str = "Picked Up Item -> Health Potion @ position (1, 1)\n";
const DRINK: &str = "Used Item -> Health Potion\n";
const GAME_OVER: &str = "Game Over @ Thu Feb 29 10:09:00 2024\n";

fn loadout(strength: u32, xp: u32, gold: u32) -> String {
    format!(
        "Set Loadout -> XP Level: 1, Max Health: 100, Strength: {strength}, Health: 90, XP: {xp}, Gold: {gold}\n"
    )
}

fn found(weapon: &str, damage: u32) -> String {
    format!("Picked Up Weapon -> {weapon}({damage} damage) @ position (2, 2)\n")
}

fn purchase(coins: usize, price: u32, weapon: &str) -> String {
    "Used Item -> Gold Coin\n".repeat(coins) + &format!("Bought Weapon for {price} gold coins -> {weapon}\n")
}

/// A Kobold of the first level, from a hero with `hp`. `between` comes before the kill's line.
fn kobold(damage: u32, mut hp: u32, between: &str, means: &str) -> String {
    let mut text = "Attack Started -> Attacking Kobold (60hp) @ position (3, 3)\n".to_string();
    let mut left = 60u32;
    loop {
        left = left.saturating_sub(damage);
        text += &format!("Dealt {damage} damage to Kobold ({left}hp remaining)\n");
        if left == 0 {
            return text
                + between
                + &format!("Killed Monster -> Kobold(+10xp, +3 gold coins) w/ {means} @ position (3, 3)\n");
        }
        hp -= 8;
        text += &format!("Kobold dealt 8 damage to You ({hp}hp remaining)\n");
    }
}

fn game(parts: &[&str]) -> String {
    START.to_string() + &parts.concat()
}

/// The game's only problem must lie on a line that holds `found`.
#[track_caller]
fn assert_fault(parts: &[&str], found: &str, expected: &str) {
    let log = game(parts);
    let findings = audit(&log, &DATA).findings;
    let [problem] = &findings.problems[..] else { panic!("{findings:?}") };
    assert_eq!(findings.verdict(), Verdict::Inconsistent);
    assert_eq!(log.lines().nth(problem.line as usize - 1), Some(&*problem.found));
    assert!(problem.found.contains(found) && problem.expected.contains(expected), "{problem:?}");
}

#[test]
fn what_is_spent_must_be_owned() {
    assert_fault(&[POTION, DRINK, DRINK], "Health Potion", "they have 0x Health Potion");
    assert_fault(&[&loadout(10, 0, 7), &purchase(10, 10, "Katana(22 damage)")], "Gold Coin", "the 7 that");
    assert_fault(&[&found("Pike", 12), "Dropped Weapon -> Club\n"], "Club", "(Pike)");
    assert_fault(&["Equipped Item -> Glass Ring\n"], "Glass Ring", "to own it");
    assert_fault(&["Shot Arrow -> Bow(16 damage, 2 attacks) @ position (1, 1)\n"], "Shot", "a bow");
}

#[test]
fn purchases_follow_the_buy_menu() {
    let rich = &loadout(10, 0, 50);
    assert_fault(&[rich, &purchase(10, 10, "Katana(27 damage)")], "Bought", "12 gold coins");
    assert_fault(&[rich, &purchase(12, 12, "Katana(30 damage)")], "Bought", "20 to 29 damage");
    assert_fault(&[rich, &purchase(9, 10, "Katana(22 damage)")], "Bought", "10 coins used");
    assert_fault(&[rich, &purchase(10, 10, "Club(22 damage)")], "Bought", "the buy menu sells");
    assert_fault(&[rich, "Used Item -> Gold Coin\n", POTION], "Potion", "the purchase");
    let token = "Picked Up Item -> Buy Menu @ position (4, 4)\n";
    let katana = &purchase(10, 10, "Katana(22 damage)");
    assert_fault(&[rich, token, katana, katana], "Bought", "an unused Buy Menu");
}

#[test]
fn weapons_wear_and_break() {
    let hero = &loadout(10, 0, 10);
    let pike = &found("Pike", 20);
    let fight = |hp, left: u32| kobold(20, hp, "", &format!("Pike({left} attacks remaining)"));
    assert_fault(&[hero, pike, &fight(90, 2), &fight(74, 2)], "Pike(2", "Pike(1 attacks");
    assert_fault(
        &[hero, pike, &fight(90, 2), &fight(74, 1), &fight(58, 0), POTION],
        "Potion",
        "Weapon broken",
    );
    assert_fault(&[&found("Pike", 21)], "Pike(21", "10 to 20 damage");
    let bought = &purchase(10, 10, "Katana(20 damage)");
    assert_fault(&[hero, bought, &kobold(20, 90, "", "Katana(4 attacks remaining)")], "Katana(4", "Katana(");
    let again = ["Dropped Weapon -> Pike\n", pike].concat();
    assert_consistent(&game(&[hero, pike, &fight(90, 2), &again, &fight(74, 1)]), &DATA);
}

#[test]
fn a_fight_forged_throughout_is_one_problem() {
    let honest = kobold(20, 90, "", "Pike(2 attacks remaining)");
    let forged = honest.replace("dealt 8", "dealt 1").replace("82hp", "89hp").replace("74hp", "88hp");
    let next = kobold(20, 88, "", "Pike(1 attacks remaining)");
    assert_fault(&[&loadout(10, 0, 0), &found("Pike", 20), &forged, &next], "dealt 1", "dealt 8");
    let short = kobold(60, 90, "", "fists (strength: 10)");
    let next = kobold(10, 90, "", "fists (strength: 10)");
    assert_fault(&[&loadout(10, 0, 0), &short, &next], "Dealt 60", "Dealt 10");
}

#[test]
fn levels_and_endings_come_in_order() {
    let fight = &kobold(30, 90, "", "fists (strength: 30)");
    assert_fault(&[&loadout(30, 0, 0), "Moved to Level 2\n", fight], "dealt 8", "dealt 13");
    assert_fault(&[&loadout(30, 65, 0), fight], "Killed", "Leveled Up!");
    assert_fault(&[POTION, "Moved to Level 3\n"], "Level 3", "Level 2");
    assert_fault(&[POTION, &loadout(99, 0, 0)], "Set Loadout", "only as the game starts");
    assert_fault(&[GAME_OVER, POTION, DRINK], "Picked Up", "no event after");
    assert_fault(&["You were killed by Ogre (5hp remaining)\n", GAME_OVER], "killed by", "a new event");
}

#[test]
fn the_classic_games_oddities_are_accepted() {
    let level_up = "Leveled Up! New Stats -> XP Level: 2, Max Health: 110, Strength: 35\n";
    let fists =
        |hp, between, strength: u32| kobold(30, hp, between, &format!("fists (strength: {strength})"));
    let belt = &[found("Pike", 20), found("Club", 12), found("Mace", 13)].concat();
    let hero = &loadout(30, 60, 10);
    let bought = &purchase(10, 10, "Katana(20 damage)");
    let oddities: [&[&str]; 6] = [
        &[hero, &fists(90, "", 30), &fists(82, level_up, 30)],
        &[hero, &fists(90, level_up, 35)],
        &[belt, &found("Staff", 15), "Dropped Weapon -> Club\n", "Dropped Weapon -> Pike\n"],
        &[hero, belt, bought, "Dropped Weapon -> Katana\n", "Dropped Weapon -> Pike\n"],
        &[
            hero,
            belt,
            bought,
            "Dropped Weapon -> Mace\n",
            "Dropped Weapon -> Club\n",
            "Dropped Weapon -> Pike\n",
        ],
        &[POTION, POTION, DRINK, DRINK],
    ];
    for parts in oddities {
        assert_consistent(&game(parts), &DATA);
    }
    assert_fault(&[belt, &found("Staff", 15), "Dropped Weapon -> Staff\n"], "Staff", "(Pike, Club, Mace)");
}

#[test]
fn the_first_problem_decides_between_inconsistent_and_unverified() {
    let verdict = |parts: &[&str]| audit(game(parts), &DATA).findings.verdict();
    assert_eq!(verdict(&["Found a potion\n", DRINK]), Verdict::Unverified);
    assert_eq!(verdict(&[DRINK, "Found a potion\n"]), Verdict::Inconsistent);
    assert_eq!(
        verdict(&["Attack Started -> Attacking Troll (60hp) @ position (3, 3)\n"]),
        Verdict::Unverified
    );
    assert_eq!(audit(POTION, &DATA).findings.verdict(), Verdict::Unverified);
}

#[test]
fn a_clock_that_steps_back_is_only_a_warning() {
    let log = game(&["Thu Feb 29 10:10:00 2024\n", POTION, GAME_OVER]);
    let Audit { summary, findings, .. } = assert_consistent(&log, &DATA);
    assert_eq!(
        (findings.warnings[0].line, &*findings.warnings[0].message),
        (4, "the clock steps back by 60 seconds")
    );
    assert_eq!((summary.outcome, summary.totals.seconds), (Outcome::Quit, 600));
}

#[test]
fn one_stray_time_adds_nothing_to_the_time_played() {
    let log = game(&["Thu Feb 29 10:05:00 2024\n", POTION, "Thu Feb 29 09:00:00 2024\n", POTION, GAME_OVER]);
    assert_eq!(assert_consistent(&log, &DATA).summary.totals.seconds, 540);
}

#[test]
fn games_in_one_file_are_told_apart() {
    let log = [START, POTION, "Grace Hopper\n", START, "Used Item -> Hea", START, DRINK, GAME_OVER].concat();
    for line_end in ["\n", "\r\n", "\r"] {
        let audits = audit_all(log.replace('\n', line_end), &DATA);
        let told: Vec<_> =
            audits.iter().map(|it| (it.line, it.summary.outcome, it.findings.problem_count)).collect();
        assert_eq!(told, [(1, Outcome::Unfinished, 0), (4, Outcome::Unfinished, 0), (5, Outcome::Quit, 1)]);
    }
}

#[test]
fn nothing_that_is_kept_grows_with_the_log() {
    let levels: String = (2..=5000).map(|level| format!("{POTION}{DRINK}Moved to Level {level}\n")).collect();
    let junk = "x".repeat(100_000) + &"\nnot a line of any log".repeat(5000) + "\n";
    let Audit { summary, findings, .. } = audit(game(&[&levels, &junk]), &DATA);
    assert_eq!(
        (summary.rows.len(), summary.rows[29].last_level, summary.totals.potions_used),
        (30, 5000, 4999)
    );
    assert_eq!(
        (findings.problem_count, findings.problems.len(), findings.problems[0].found.len()),
        (4995, 100, 163)
    );

    let hoard = "Picked Up Ingredient -> 999x Eggs @ position (1, 1)\n".repeat(2000);
    assert_eq!(audit(game(&[&hoard]), &DATA).findings.verdict(), Verdict::Unverified);
}
