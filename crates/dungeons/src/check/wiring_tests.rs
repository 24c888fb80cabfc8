//! What is said of rules, gates and portals as a level is read and checked.

use super::{examine, locks, wiring};
use engine::base::report::Report;
use engine::content::campaign::Content;
use engine::game::testing::second_edition;

const LEGEND: [(char, &str); 6] = [
    ('l', "{ fixture = 'lever' }"),
    ('g', "{ fixture = 'gate' }"),
    ('p', "{ terrain = 'plate' }"),
    ('o', "{ fixture = 'boulder' }"),
    ('a', "{ portal = 't' }"),
    ('x', "{ tile = 'wall' }"),
];
const OPENS: &str = "use = 'l'\ndo = [{ toggle = 'g' }]";

/// The headlines, of a level that is one row between walls. `more` goes into its legend.
fn findings_with(row: &str, more: &str, rules: &[&str]) -> Vec<String> {
    let wall = "-".repeat(row.len() + 2);
    let used = LEGEND.iter().filter(|(glyph, _)| row.contains(*glyph));
    let legend: String = used.map(|(glyph, value)| format!("{glyph} = {value}\n")).collect();
    let rules: String = rules.iter().map(|rule| format!("[[when]]\n{rule}\n")).collect();
    let bundle = second_edition(&format!("{wall}\n|{row}|\n{wall}\n{rules}[legend]\n{legend}{more}"), "");
    let report = Report::default();
    let content = Content::read(&bundle, &report).unwrap();
    if !report.has_errors() {
        examine(&content, &bundle, &report);
        locks::examine(&content, &bundle, true, &report);
        wiring::unset_flags(&content, &bundle, &report);
    }
    report.finish().iter().map(|found| found.headline()).collect()
}

fn findings(row: &str, rules: &[&str]) -> Vec<String> {
    findings_with(row, "", rules)
}

#[track_caller]
fn assert_says(found: Vec<String>, wanted: &[&str]) {
    let is_as_wanted =
        found.len() == wanted.len() && wanted.iter().all(|it| found.iter().any(|line| line.contains(it)));
    assert!(is_as_wanted, "{found:#?}");
}

#[test]
fn stairs_that_a_rule_a_portal_or_a_push_opens_the_way_to_are_reachable() {
    assert_says(findings("l@g>", &[OPENS]), &[]);
    assert_says(findings("@pxx>", &["enter = 'p'\ndo = [{ toggle = 'x' }]"]), &[]);
    assert_says(findings("@Gx>", &["kill = 'G'\ndo = [{ place = 'x', as = '.' }]"]), &[]);
    assert_says(findings("@l|t>", &["use = 'l'\ndo = [{ teleport = 't' }]"]), &[]);
    assert_says(findings("@a|t(D>", &[]), &[]);
    assert_says(findings("@o.>", &[]), &[]);
    assert_says(findings("l@uD>", &["use = 'l'\ndo = [{ place = 'u', as = '(' }]"]), &[]);
}

#[test]
fn a_gate_that_nothing_opens_or_only_a_lever_behind_it_is_named() {
    assert_says(findings("g@>", &[]), &["2:2: warning: nothing opens this Gate"]);
    assert_says(findings("l@>", &[]), &["this Lever does nothing"]);
    assert_says(findings("@g.l.>", &[OPENS]), &["this Gate is never opened", "this Lever is unreachable"]);
    assert_says(findings("l@gD>", &[OPENS]), &["needs the Iron Key"]);
}

#[test]
fn a_rule_that_names_what_is_not_there_is_an_error_at_that_name() {
    assert_says(findings("l@>", &[OPENS]), &["6:18: error: the map has no `g`"]);
    assert_says(findings("@a>", &[]), &["the map has no `t`"]);
    assert_says(findings("t@at>", &[]), &["this names several cells"]);
    assert_says(findings("l@u>", &["use = 'l'\ndo = [{ place = 'u', as = 'z' }]"]), &["`z` places nothing"]);
    assert_says(
        findings("p@>", &["use = 'p'\ndo = [{ heal = 1 }]"]),
        &["`p` is no fixture that can be used"],
    );
    assert_says(findings("@>", &["kill = 'G'\ndo = [{ heal = 1 }]"]), &["`G` is no monster on this level"]);
    assert_says(
        findings("U@>", &["use = 'U'\nchoice = 4\ndo = [{ heal = 1 }]"]),
        &["`U` has only 3 choices"],
    );
    assert_says(findings("l@>", &["use = 'l'\ndo = [{ toggle = '>' }]"]), &["stairs cannot be changed"]);
}

#[test]
fn a_rule_that_is_written_wrongly_gets_one_error() {
    assert_says(findings("l@>", &["do = [{ heal = 1 }]"]), &["this rule has no trigger"]);
    assert_says(findings("l@>", &["usee = 'l'\ndo = [{ heal = 1 }]"]), &["did you mean `use`?"]);
    assert_says(
        findings("l@>", &["use = 'l'\nenter = 'l'\ndo = [{ heal = 1 }]"]),
        &["a rule has one trigger"],
    );
    assert_says(findings("l@>", &["use = 'l'"]), &["`do` is missing"]);
    assert_says(findings("l@>", &["use = 'l'\ndo = [{ togle = 'l' }]"]), &["did you mean `toggle`?"]);
    assert_says(findings("l@>", &["use = 'l'\ndo = [{ place = 'l' }]"]), &["`as` is missing"]);
}

#[test]
fn a_flag_that_nothing_sets_is_named() {
    let waits = "use = 'l'\nflag = 'freed'\ndo = [{ toggle = 'g' }]";
    assert_says(findings("l@g>", &[waits]), &["error: nothing sets the flag `freed`"]);
    assert_says(findings("l@g>", &[waits, "arrive = true\ndo = [{ set = 'freed' }]"]), &[]);
}

#[test]
fn a_portal_into_a_wall_is_an_error_unless_a_rule_clears_it() {
    let into_the_wall = "b = { portal = 'x' }";
    assert_says(findings_with("xb@>", into_the_wall, &[]), &["this Portal leads into the wall at 2:2"]);
    assert_says(findings_with("xb@>", into_the_wall, &["arrive = true\ndo = [{ toggle = 'x' }]"]), &[]);
}

#[test]
fn rules_that_set_each_other_off_are_named_unless_they_end() {
    let [there, back] = ["enter = 'u'\ndo = [{ teleport = 'v' }]", "enter = 'v'\ndo = [{ teleport = 'u' }]"];
    assert_says(
        findings("u.v.@>", &[there, back]),
        &["the rules on lines 5 and 8 set each other off for ever"],
    );
    assert_says(findings("u.v.@>", &[there, &format!("once = true\n{back}")]), &[]);
    let flicker = ["held = 'o'\ndo = [{ toggle = 'o' }]", "released = 'o'\ndo = [{ toggle = 'o' }]"];
    assert_says(findings(".o@>", &flicker), &["set each other off for ever"]);
}
