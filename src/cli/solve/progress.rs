//! The line on stderr that shows how a long search stands. It is drawn only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use solver::Progress;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);

/// It is wiped when it is dropped.
pub struct ProgressLine(ProgressBar);

impl ProgressLine {
    pub fn new(is_wanted: bool) -> Self {
        let style = ProgressStyle::with_template("{elapsed:>3} {wide_msg}").expect("a sound template");
        let line = if is_wanted { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        let line = line.with_style(style).with_finish(ProgressFinish::AndClear);
        if !line.is_hidden() {
            line.enable_steady_tick(TICK);
        }
        Self(line.with_message("Looking for a win"))
    }

    pub fn show(&self, progress: Progress) {
        self.0.set_message(match progress {
            Progress::Score { best, bound } => {
                let mut message = match best {
                    Some(score) => format!("Best score so far: {score}"),
                    None => "No win yet".into(),
                };
                if let Some(bound) = bound {
                    message += &format!("; none can be above {bound}");
                }
                message
            }
            Progress::Slack(percent) => format!("Slack so far: {percent}%"),
        });
    }
}
