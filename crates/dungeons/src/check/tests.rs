use super::*;
use engine::base::diagnostic::Diagnostic;
use engine::game::testing::bundle;

pub fn examined(bundle: &Bundle) -> (Option<Content>, Vec<Diagnostic>) {
    let report = Report::default();
    let content = Content::read(bundle, &report).inspect(|content| examine(content, bundle, &report));
    (content, report.finish())
}

fn findings(level: &str) -> Vec<(usize, usize, Severity)> {
    examined(&bundle(level, "")).1.iter().map(|found| (found.line, found.column, found.severity)).collect()
}

/// `!` is floor, and stands where a gap must be reported.
#[track_caller]
fn assert_gaps(rows: &[&str]) {
    let marks = (1..)
        .zip(rows)
        .flat_map(|(line, row)| row.match_indices('!').map(move |(at, _)| (line, at + 1, Severity::Warning)));
    assert_eq!(findings(&rows.join("\n").replace('!', "=")), marks.collect::<Vec<_>>());
}

#[test]
fn what_cannot_be_reached_is_reported_where_it_stands() {
    let found = findings("---------\n|@G|*G&>|\n---------\n[level]\nkills = 2");
    let (warning, error) = (Severity::Warning, Severity::Error);
    assert_eq!(found, [(2, 5, warning), (2, 6, warning), (2, 7, warning), (2, 8, error), (5, 9, error)]);
}

#[test]
fn monsters_are_no_obstacle_but_stairs_are() {
    assert_eq!(findings("-------\n|@GO&>|\n-------\n[level]\nkills = 2"), []);
    assert_eq!(findings("------\n|@>*>|\n------"), [(2, 4, Severity::Warning), (2, 5, Severity::Warning)]);
}

#[test]
fn an_unread_glyph_causes_no_further_findings() {
    assert_eq!(
        findings("--x--\n|@z>|\n-----\n[level]\nkills = 1"),
        [(1, 3, Severity::Error), (2, 3, Severity::Error)]
    );
}

#[test]
fn an_unused_legend_entry_is_a_warning_and_an_ignored_start_a_note() {
    let level = "----\n|@>|\n----\n[legend]\n1 = 'gold'\n[start]\nhp = 5";
    assert_eq!(findings(level), [(5, 1, Severity::Warning)]);
    let found = examined(&Bundle { alone: false, ..bundle(level, "") }).1;
    assert_eq!((found.len(), found[1].line, found[1].severity), (2, 6, Severity::Note));
}

#[test]
fn a_gap_is_pointed_at_itself_and_not_at_the_edge() {
    assert_gaps(&["=========", "=-------=", "=|@====|=", "=|====>|=", "=---!---=", "=========", "========="]);
    assert_gaps(&["-------====", "|@====|====", "|=====!==*=", "|====>|====", "-------===="]);
    assert_gaps(&["-------", "|@===>|", "--!=---", "======="]);
    assert_gaps(&["--!----", "|>=@==!", "-------"]);
    assert_gaps(&["------======", "|@==>|----==", "|====+###!==", "|====|----==", "------======"]);
}

#[test]
fn each_gap_is_found_past_doorways_and_alleys() {
    assert_gaps(&[
        "==============",
        "=--!---------=",
        "=|@==|======|=",
        "=|======*==>|=",
        "=|===|======|=",
        "=------!==---=",
        "==============",
    ]);
    assert_gaps(&[
        "-----==-----",
        "|@==|==|==>|",
        "|===!==|===|",
        "|===|--|===|",
        "|===+##+===|",
        "------------",
    ]);
    assert_gaps(&["-----------", "|@=>|=====|", "|=========|", "|===|=====|", "------!----", "==========="]);
}

#[test]
fn short_rows_and_corners_are_wall() {
    assert_gaps(&["--------", "|@==>==", "|=====", "--------"]);
    assert_gaps(&["=---=", "|@=>|", "=---="]);
}

#[test]
fn a_map_without_walls_gets_one_warning() {
    assert_gaps(&["=!===", "=@==>", "====="]);
}
