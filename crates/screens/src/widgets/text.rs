//! Fitting text into columns, in any script.

use crate::style::{faint, plain};
use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

/// The cells that a span fills. `Span::width` differs where it counts a ligature, such as Arabic's lam-alef, as one.
fn cells(span: &Span) -> usize {
    if span.content.is_ascii() {
        return span.content.len();
    }
    span.styled_graphemes(Style::new()).map(|it| usize::from(it.symbol.cell_width())).sum()
}

pub fn width_of(line: &Line) -> u16 {
    u16::try_from(line.spans.iter().map(cells).sum::<usize>()).unwrap_or(u16::MAX)
}

/// `first`, and then the spans of `rest`.
pub fn prefixed<'a>(first: Span<'a>, rest: impl IntoIterator<Item = Span<'a>>) -> Line<'a> {
    let mut line = Line::from(first);
    line.extend(rest);
    line
}

/// The parts in one line, with `gap` between each two.
pub fn joined(parts: impl IntoIterator<Item = Line<'static>>, gap: &'static str) -> Line<'static> {
    let mut line = Line::default();
    for (at, part) in parts.into_iter().enumerate() {
        if at > 0 {
            line.push_span(plain(gap));
        }
        line.extend(part);
    }
    line
}

pub fn is_faint(span: &Span) -> bool {
    span.style == faint("").style
}

/// A line that any widget draws whole within `width`, or else cut short with an ellipsis.
pub fn fitted<'a>(line: impl Into<Line<'a>>, width: u16) -> Line<'a> {
    let line = line.into();
    let overflows = width_of(&line) > width;
    if !overflows && line.spans.iter().all(|span| span.width() == cells(span)) {
        return line;
    }
    // Widgets place each span after the `width` of the last, so each character gets a span that is truly so wide.
    let mut spans = Vec::new();
    let mut room = if overflows { width.saturating_sub(1) } else { width };
    for grapheme in line.styled_graphemes(Style::new()) {
        let Some(left) = room.checked_sub(grapheme.symbol.cell_width()) else { break };
        let span = Span::styled(grapheme.symbol.to_owned(), grapheme.style);
        let gap = usize::from(room - left).saturating_sub(span.width());
        spans.extend([span, Span::raw(" ".repeat(gap))]);
        room = left;
    }
    if overflows {
        spans.push(faint("…"));
    }
    Line { spans, ..line }
}

/// The first of several wordings that fits, or else the last.
pub fn first_that_fits<'a>(wordings: impl IntoIterator<Item = Line<'a>>, width: u16) -> Line<'a> {
    let mut chosen = Line::default();
    for wording in wordings {
        chosen = wording;
        if width_of(&chosen) <= width {
            break;
        }
    }
    chosen
}

/// `text` with blanks after it, up to `width` cells.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(cells(&Span::raw(text)))))
}

/// A span broken into lines at most `width` wide.
pub fn wrapped(span: &Span, width: u16) -> Vec<Line<'static>> {
    let at = |columns: u16| -> Vec<Line<'static>> {
        let options =
            textwrap::Options::new(columns.into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let parts = textwrap::wrap(&span.content, options).into_iter();
        parts.map(|part| Span::styled(part.into_owned(), span.style).into()).collect()
    };
    // textwrap takes some emoji for narrower than they are.
    (1..=width)
        .rev()
        .map(at)
        .find(|lines| lines.iter().all(|line| width_of(line) <= width))
        .unwrap_or_default()
}

/// A line of several styles on as many rows as it needs. It breaks between spans where it can.
pub fn folded(line: Line<'static>, width: u16) -> Vec<Line<'static>> {
    const INDENT: &str = "  ";
    let mut rows = vec![Line::default()];
    for span in line {
        match rows.last_mut() {
            Some(row) if width_of(&(row.clone() + span.clone())) <= width => row.push_span(span),
            _ => {
                let rest = Span::styled(span.content.trim_start_matches([',', ' ']).to_owned(), span.style);
                let parts = wrapped(&rest, width.saturating_sub(INDENT.len() as u16));
                rows.extend(parts.into_iter().map(|part| prefixed(Span::raw(INDENT), part)));
            }
        }
    }
    rows
}

/// Text that is wrapped in a column of its own, to the right of a label `indent` cells wide.
pub fn labelled(label: &str, indent: u16, text: Span, width: u16) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for row in wrapped(&text, width.saturating_sub(indent)) {
        let label = if rows.is_empty() { label } else { "" };
        rows.push(prefixed(faint(padded(label, indent.into())), row));
    }
    rows
}

/// Without as many of its last spans as keep it from fitting, as long as those are faint.
pub fn trimmed(mut line: Line<'static>, width: u16) -> Line<'static> {
    while width_of(&line) > width && line.spans.last().is_some_and(is_faint) {
        line.spans.pop();
    }
    line
}

/// Without as many of its last spans as keep it from fitting. For a line whose spans are clauses, the weightiest first.
pub fn shortened(mut line: Line<'static>, width: u16) -> Line<'static> {
    while width_of(&line) > width && line.spans.len() > 2 {
        line.spans.pop();
    }
    line
}

/// One line in each row, [`fitted`] to it.
pub struct Lines<'a>(Vec<Line<'a>>);

impl<'a> Lines<'a> {
    pub fn new<L: Into<Line<'a>>>(lines: impl IntoIterator<Item = L>) -> Self {
        Self(lines.into_iter().map(Into::into).collect())
    }

    pub fn one(line: impl Into<Line<'a>>) -> Self {
        Self::new([line])
    }

    pub fn centred(self) -> Self {
        Self::new(self.0.into_iter().map(Line::centered))
    }
}

impl Widget for Lines<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for (line, row) in self.0.into_iter().zip(area.rows()) {
            fitted(line, row.width).render(row, buf);
        }
    }
}
