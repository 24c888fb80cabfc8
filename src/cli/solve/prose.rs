//! Text that fits a terminal of 80 columns.

use std::io::{Result, Write};

const WIDTH: usize = 80;

/// Wraps `text` after `lead`, with later lines indented to match. A cell's two numbers stay together.
pub fn wrapped(lead: &str, text: &str, out: &mut dyn Write) -> Result<()> {
    const GLUE: &str = ",\u{a0}";
    let glued = |piece: &str| match piece.split_once(')') {
        Some((cell, _)) if cell.split(", ").all(|it| it.parse::<u32>().is_ok()) => {
            piece.replacen(", ", GLUE, 1)
        }
        _ => piece.into(),
    };
    let text: String = text.split_inclusive('(').map(glued).collect();
    let indent = " ".repeat(lead.len().max(2));
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
    writeln!(out, "{}", textwrap::fill(&text, options).replace(GLUE, ", "))
}

pub fn or_else(names: &[String], none: &str) -> String {
    if names.is_empty() { none.into() } else { names.join(", ") }
}
