//! A finished frame on its way out: as plain text, or to a terminal.

use ratatui::buffer::{Buffer, Cell, CellDiffOption, CellWidth};
use std::num::NonZeroU16;

/// The lines of a frame, without trailing blanks.
pub fn plain_text(buf: &Buffer) -> String {
    let mut text = String::new();
    for row in buf.content.chunks(usize::from(buf.area.width).max(1)) {
        let mut x = 0;
        while let Some(cell) = row.get(x) {
            text += cell.symbol();
            x += usize::from(cell.cell_width()).max(1);
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// Latin, Greek, Cyrillic, punctuation, arrows and box drawing are one column wide everywhere.
fn is_narrow_everywhere(cell: &Cell) -> bool {
    let mut chars = cell.symbol().chars();
    matches!(chars.next(), Some(' '..='\u{52f}' | '\u{2010}'..='\u{22ff}' | '\u{2500}'..='\u{25bf}'))
        && chars.next().is_none()
}

/// Terminals disagree about the width of emoji, conjuncts and the like. This makes each of them blank its columns
/// first and put the cursor right afterwards, so that no other text is moved or left stale.
pub fn pin_clusters(row: &mut [Cell]) {
    for x in 0..row.len() {
        if row[x].symbol().len() == 1 || is_narrow_everywhere(&row[x]) {
            continue;
        }
        let width = NonZeroU16::new(row[x].cell_width()).unwrap_or(NonZeroU16::MIN);
        let end = (x + usize::from(width.get())).min(row.len());
        let pinned = format!("\x1b[{width}X{}\x1b[{}G", row[x].symbol(), end + 1);
        row[x].set_symbol(&pinned).set_diff_option(CellDiffOption::ForcedWidth(width));
        // These then differ from blanks, so they are cleared once the cluster has gone.
        for cell in &mut row[x + 1..end] {
            cell.set_diff_option(CellDiffOption::Skip);
        }
        // A terminal that draws it wider has overwritten the next cell.
        if let Some(next) = row.get_mut(end) {
            next.set_diff_option(CellDiffOption::AlwaysUpdate);
        }
    }
}
