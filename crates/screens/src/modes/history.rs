//! Earlier messages.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::presses::Repeat;
use crate::input::{Input, Key};
use crate::presenter::View;
use crate::session::Session;
use crate::widgets::frames::{Panel, inside};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::Lines;
use crate::widgets::{list, messages};
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use ratatui::text::Line;

#[derive(Default)]
pub struct History {
    /// Lines scrolled back from the newest.
    back: usize,
}

/// The box and the row for the hints.
fn areas(view: View) -> [Rect; 2] {
    view.env.page().layout(&Layout::vertical([Fill(1), Length(1)]))
}

/// Every line, and how many of them lie above the last page.
fn lines(view: View) -> (Vec<Line<'static>>, usize) {
    let room = inside(areas(view)[0]);
    let lines: Vec<_> =
        view.messages.all.iter().flat_map(|it| messages::lines(it, true, room.width)).collect();
    let above = lines.len().saturating_sub(room.height.into());
    (lines, above)
}

impl Mode for History {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (lines, above) = lines(view);
        let first = above.saturating_sub(self.back);
        let title = if first > 0 { format!("Messages ({first} earlier lines)") } else { "Messages".into() };
        let [area, last_row] = areas(view);
        frame.render_widget(Panel::new(title, Hue::Grey), area);
        frame.render_widget(Lines::new(lines.into_iter().skip(first)), inside(area));
        let hints =
            vec![hint("↑↓", "scroll"), hint("PageUp PageDown", "page"), hint("Home End", "first, last")];
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, last_row, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        list::only_browses(repeat.input, view.env)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let view = session.view(env);
        if let Some(rows) = list::scroll(input, inside(areas(view)[0]).height, env) {
            let (_, above) = lines(view);
            self.back = self.back.saturating_add_signed(-rows).min(above);
        } else if input.key().is_some() {
            return Next::Close;
        }
        Next::Stay
    }
}
