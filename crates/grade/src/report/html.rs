//! The class as one page that needs no other file. maud escapes all text, and the page may run no script.

use super::wording;
use crate::assignment::Assignment;
use crate::student::Student;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use records::log::audit::trace::Trace;
use std::io::{self, Write};

/// Of the plot, and the room for its labels on the left and below.
const PLOT: (f64, f64) = (400.0, 70.0);
const MARGIN: (f64, f64) = (26.0, 14.0);

pub fn write(assignment: &Assignment, students: &[Student], out: &mut dyn Write) -> io::Result<()> {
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
            @for unusable in &student.unusable {
                .flag.of-file { p { strong { (wording::short(&unusable.file)) } ": " (unusable.reason) } }
            }
            ul.faint { @for line in student.notes.iter().chain(&student.files) { li { small { (line) } } } }
        }
    }
}

/// Each change of HP is a step of the same width, so that a fight of one second can be seen.
fn plot(trace: &Trace) -> Markup {
    let ((width, height), (left, below), points) = (PLOT, MARGIN, trace.points());
    let x = |at: usize| (left + width * at as f64 / points.len().max(1) as f64).round();
    let y =
        |hp: u32| (1.0 + (height - 1.0) * (1.0 - f64::from(hp) / f64::from(trace.highest.max(1)))).round();
    let steps = points
        .iter()
        .enumerate()
        .map(|(at, it)| format!(" {},{top} {},{top}", x(at), x(at + 1), top = y(it.hp)));
    let outline = format!("{left},{height}{} {},{height}", steps.collect::<String>(), x(points.len()));
    let starts = (0..points.len()).filter(|&at| at == 0 || points[at - 1].level != points[at].level);
    html! {
        svg viewBox=(format!("0 0 {} {}", left + width + 12.0, height + below)) role="img" aria-label="HP over the game" {
            text x=(left - 4.0) y="9" text-anchor="end" { (trace.highest) }
            text x=(left - 4.0) y=(height) text-anchor="end" { "0" }
            @for at in starts {
                line x1=(x(at)) x2=(x(at)) y1="0" y2=(height + below) {}
                text x=(x(at) + 3.0) y=(height + below - 3.0) { (points[at].level) }
            }
            polygon points=(outline) {}
        }
    }
}
