//! The class as one page that needs no other file. maud escapes all text, and the page may run no script.

use super::{side_by_side, wording};
use crate::assignment::Assignment;
use crate::student::Student;
use engine::base::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use records::log::audit::trace::Trace;
use std::io::{self, Write};

const PLOT_WIDTH: f64 = 400.0;
const PLOT_HEIGHT: f64 = 70.0;
/// Room for the plot's labels.
const LEFT_MARGIN: f64 = 26.0;
const BOTTOM_MARGIN: f64 = 14.0;

pub fn write(
    assignment: &Assignment,
    students: &[Student],
    remarks: &[String],
    out: &mut dyn Write,
) -> io::Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (assignment.name) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (assignment.name) }
                p.faint { (wording::task(assignment)) }
                p { (wording::tally(students)) }
                @if !remarks.is_empty() {
                    h2 { "The sheet" }
                    ul { @for remark in remarks { li { (printable(remark)) } } }
                }
                h2 { "Criteria" }
                (criteria(assignment, students))
                h2 #class { "The class" }
                (class(assignment, students))
                h2 { "Each student" }
                @for (nth, it) in students.iter().enumerate() { (student(assignment, it, nth)) }
            }
        }
    };
    writeln!(out, "{}", page.into_string())
}

fn criteria(assignment: &Assignment, students: &[Student]) -> Markup {
    let met_by = |at: usize| students.iter().filter(|it| it.game().is_some_and(|game| game.met[at])).count();
    html! {
        table {
            tr { th { "Criterion" } th.number { "Points" } th.number { "Met by" } th {} }
            @for (at, criterion) in assignment.criteria.iter().enumerate() {
                tr {
                    td { (criterion.name) }
                    td.number { (criterion.points) }
                    td.number { (met_by(at)) " of " (students.len()) }
                    td { meter max=(students.len()) value=(met_by(at)) {} }
                }
            }
        }
    }
}

fn status(student: &Student) -> Markup {
    html! {
        strong class=(student.status().word()) { (student.status().word()) }
        @if student.is_accepted { ", accepted" }
    }
}

fn class(assignment: &Assignment, students: &[Student]) -> Markup {
    html! {
        .scrolls { table {
            tr { th { "Student" } th { "Status" } th.number { "Points" } th { "Flags" } th { "Game" } }
            @for (nth, student) in students.iter().enumerate() {
                tr {
                    td { a href={ "#s" (nth) } { (student.name) } @if let Some(id) = &student.id { " " small.faint { (id) } } }
                    td { (status(student)) }
                    td.number { (student.points()) " / " (assignment.max_points()) }
                    td { (wording::kinds(student).join(", ")) }
                    td.faint { (wording::game(student)) }
                }
            }
        } }
    }
}

fn student(assignment: &Assignment, student: &Student, nth: usize) -> Markup {
    html! {
        section id={ "s" (nth) } {
            header {
                h3 { (student.name) }
                span { (status(student)) }
                strong { (student.points()) " / " (assignment.max_points()) @if student.is_held() { ", held" } }
                a.faint href="#class" { "back" }
            }
            @if let Some(game) = student.game() {
                .columns {
                    ul {
                        @for (criterion, is_met) in wording::criteria(assignment, student) {
                            li class=(if is_met { "met" } else { "faint" }) {
                                (if is_met { "✓ " } else { "✗ " }) (criterion.name) " (" (criterion.points) ")"
                            }
                        }
                    }
                    figure { (plot(&game.summary.trace)) figcaption { "HP over the game, by level: " (game.in_words()) } }
                }
            }
            @for flag in &student.flags {
                .flag {
                    p { strong.flagged { (flag.kind.word()) } " in " (wording::short(&flag.file)) ", " (flag.message) }
                    @if let Some(text) = &flag.text { pre { (text) } }
                }
            }
            @if let Some(pair) = student.flags.iter().find_map(|flag| flag.pair.as_ref()) {
                (side_by_side::table(&student.name, pair))
            }
            @for unusable in &student.unusable {
                .flag.of-file { p { strong { (wording::short(&unusable.file)) } ": " (unusable.reason) } }
            }
            ul.faint { @for line in student.notes.iter().chain(&student.files) { li { small { (line) } } } }
        }
    }
}

/// Each change of HP is a step of the same width, so that a fight of one second can be seen.
fn plot(trace: &Trace) -> Markup {
    let points = trace.points();
    let x = |at: usize| (LEFT_MARGIN + PLOT_WIDTH * at as f64 / points.len().max(1) as f64).round();
    let y = |hp: u32| {
        let share = f64::from(hp) / f64::from(trace.highest.max(1));
        (1.0 + (PLOT_HEIGHT - 1.0) * (1.0 - share)).round()
    };
    let mut outline = format!("{LEFT_MARGIN},{PLOT_HEIGHT}");
    for (at, point) in points.iter().enumerate() {
        let top = y(point.hp);
        outline += &format!(" {},{top} {},{top}", x(at), x(at + 1));
    }
    outline += &format!(" {},{PLOT_HEIGHT}", x(points.len()));
    let right = LEFT_MARGIN + PLOT_WIDTH + 12.0;
    let bottom = PLOT_HEIGHT + BOTTOM_MARGIN;
    let level_starts = (0..points.len()).filter(|&at| at == 0 || points[at - 1].level != points[at].level);
    html! {
        svg viewBox=(format!("0 0 {right} {bottom}")) role="img" aria-label="HP over the game" {
            text x=(LEFT_MARGIN - 4.0) y="9" text-anchor="end" { (trace.highest) }
            text x=(LEFT_MARGIN - 4.0) y=(PLOT_HEIGHT) text-anchor="end" { "0" }
            @for at in level_starts {
                line x1=(x(at)) x2=(x(at)) y1="0" y2=(bottom) {}
                text x=(x(at) + 3.0) y=(bottom - 3.0) { (points[at].level) }
            }
            polygon points=(outline) {}
        }
    }
}
