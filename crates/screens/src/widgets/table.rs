//! Names with columns of figures, of which a narrow screen shows those that matter most.

use super::text::{fitted, width_of};
use crate::style::plain;
use ratatui::text::{Line, Span};

/// A longer name is cut before a column is left out.
const LEAST_NAME: u16 = 16;

pub struct Column {
    pub heading: Span<'static>,
    pub cells: Vec<Span<'static>>,
    /// Of two columns that do not both fit, the one with the lower rank stays.
    pub rank: u8,
}

impl Column {
    pub fn new(heading: Span<'static>, rank: u8, cells: impl IntoIterator<Item = Span<'static>>) -> Self {
        Self { heading, cells: cells.into_iter().collect(), rank }
    }

    fn width(&self) -> u16 {
        self.cells.iter().map(span_width).fold(span_width(&self.heading), u16::max)
    }
}

fn span_width(span: &Span) -> u16 {
    width_of(&span.clone().into())
}

/// The headings, and then a row for each name. The first of `names` is their own heading.
pub fn table(names: Vec<Line<'static>>, mut columns: Vec<Column>, width: u16) -> Vec<Line<'static>> {
    let widest = names.iter().map(width_of).max().unwrap_or(0);
    let needed =
        |columns: &[Column], gap: u16| columns.iter().map(|column| column.width() + gap).sum::<u16>();
    while columns.len() > 1 && widest.min(LEAST_NAME) + needed(&columns, 1) > width {
        let least_needed = (0..columns.len()).max_by_key(|&at| columns[at].rank).unwrap_or(0);
        columns.remove(least_needed);
    }
    let gap = (2..=3).rev().find(|&gap| widest + needed(&columns, gap) <= width).unwrap_or(1);
    let room = widest.min(width.saturating_sub(needed(&columns, gap)));
    let widths: Vec<u16> = columns.iter().map(Column::width).collect();
    let blanks = |count: u16| plain(" ".repeat(count.into()));
    let row = |(at, name): (usize, Line<'static>)| {
        let mut row = fitted(name, room);
        row.push_span(blanks(room.saturating_sub(width_of(&row))));
        for (column, width) in columns.iter().zip(&widths) {
            let cell = if at == 0 { &column.heading } else { &column.cells[at - 1] };
            row.push_span(blanks(width + gap - span_width(cell)));
            row.push_span(cell.clone());
        }
        row
    };
    names.into_iter().enumerate().map(row).collect()
}

/// A table's second half beside its first, from the cell `indent` on, each under the headings.
pub fn side_by_side(mut rows: Vec<Line<'static>>, indent: u16) -> Vec<Line<'static>> {
    let mut second = rows.split_off(rows.len() / 2 + 1);
    second.insert(0, rows[0].clone());
    second.resize(rows.len(), Line::default());
    for (row, beside) in rows.iter_mut().zip(second) {
        row.push_span(plain(" ".repeat(indent.saturating_sub(width_of(row)).into())));
        row.extend(beside);
    }
    rows
}
