//! HP over a run, drawn in block characters.

use crate::log::audit::trace::{Point, Trace};

const HEIGHT: u64 = 5;
const TOP_ROW: u64 = HEIGHT - 1;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The plot's lines, each at most `width` wide. The axis marks where each level begins.
pub fn plot(trace: &Trace, width: usize) -> Vec<String> {
    let top = format!("{} HP", trace.highest);
    let margin = top.len().max("level".len());
    let points = trace.resampled(width - margin - 2);
    // Rounded up, so that only a dead hero has no bar.
    let eighths = |point: &Point| (u64::from(point.hp) * HEIGHT * 8).div_ceil(trace.highest.max(1).into());
    let row = |row: u64| {
        let bars: String = points
            .iter()
            .map(|point| EIGHTHS[eighths(point).saturating_sub(row * 8).min(8) as usize])
            .collect();
        let label = match row {
            0 => "0",
            TOP_ROW => &top,
            _ => "",
        };
        format!("{label:>margin$} │{}", bars.trim_end())
    };
    let stretch = |points: &[Point]| {
        let label = points[0].level.to_string();
        let width = points.len();
        format!("{:─<width$}", if label.len() < width { &label } else { "" })
    };
    let axis: String = points.chunk_by(|a, b| a.level == b.level).map(stretch).collect();
    let mut lines: Vec<String> = (0..HEIGHT).rev().map(row).collect();
    lines.push(format!("{:>margin$} └{axis}", "level"));
    lines
}
