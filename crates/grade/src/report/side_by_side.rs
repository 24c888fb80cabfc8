//! Two copies in one table, deed beside deed, with the times and pauses that they share marked.

use super::wording;
use crate::copies::Pair;
use engine::base::text::counted;
use maud::{Markup, html};
use records::log::report::duration;
use similar::{Algorithm, capture_diff_slices};

/// Enough to judge by, and few enough for a class that is all copies.
const MOST_DEEDS: usize = 50;

/// A deed of each game, or of only one.
type Row = [Option<usize>; 2];

pub fn table(student: &str, pair: &Pair) -> Markup {
    let rows = rows(pair);
    let names = [student, &pair.other_student];
    let last = rows.iter().filter_map(|row| row[0]).max().unwrap_or(0);
    let all = counted(pair.timelines[0].deeds.len(), "deed");
    html! {
        .pair tabindex="0" { table {
            thead {
                tr { @for side in 0..2 {
                    th colspan="3" {
                        (names[side]) " "
                        small {
                            (wording::short(&pair.files[side]))
                            @if let Some(began) = pair.timelines[side].began() { ", " (began.date().to_string()) }
                        }
                    }
                } }
                tr { th { "Deed" } th { "Time" } th { "Pause" } th { "Pause" } th { "Time" } th { "Deed" } }
            }
            tbody { @for &deeds in &rows { (row(pair, deeds)) } }
        } }
        p.faint { small {
            mark { "Marked" } " is the same in both. These are " (pair.from[0] + 1) " to " (last + 1) " of " (all) "."
        } }
    }
}

fn rows(pair: &Pair) -> Vec<Row> {
    let [own, other] = [0, 1].map(|side| {
        let deeds = pair.timelines[side].deeds.iter().skip(pair.from[side]).take(MOST_DEEDS);
        deeds.map(|deed| deed.hash).collect::<Vec<_>>()
    });
    let mut rows = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &own, &other) {
        let (mut own, mut other) = (change.old_range(), change.new_range());
        for _ in 0..own.len().max(other.len()) {
            rows.push([own.next().map(|at| pair.from[0] + at), other.next().map(|at| pair.from[1] + at)]);
        }
    }
    rows
}

fn row(pair: &Pair, deeds: Row) -> Markup {
    let timelines = &pair.timelines;
    let texts = [0, 1].map(|side| deeds[side].map(|deed| timelines[side].text(deed)));
    let times = [0, 1].map(|side| deeds[side].map(|deed| timelines[side].deeds[deed].time));
    let pauses = [0, 1].map(|side| timelines[side].seconds_before(deeds[side]?).filter(|&it| it > 0));
    let is_same_deed = texts[0] == texts[1];
    let cell = |text: Option<String>, is_same: bool| {
        html! { td { @if let Some(text) = text { @if is_same_deed && is_same { mark { (text) } } @else { (text) } } } }
    };
    let time = |side: usize| cell(times[side].map(|it| it.time().to_string()), times[0] == times[1]);
    let pause = |side: usize| cell(pauses[side].map(|it| duration(it.into())), pauses[0] == pauses[1]);
    html! {
        tr class=[(!is_same_deed).then_some("faint")] {
            td { (texts[0].as_deref().unwrap_or_default()) } (time(0)) (pause(0))
            (pause(1)) (time(1)) td { (texts[1].as_deref().unwrap_or_default()) }
        }
    }
}
