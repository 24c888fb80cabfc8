//! Earlier messages.

use super::{Mode, Next};
use crate::content::defs::look::Hue;
use crate::ui::app::Env;
use crate::ui::canvas::{Canvas, hint, inside, without_last_rows};
use crate::ui::input::{Input, Key};
use crate::ui::session::Session;
use crate::ui::show::View;
use crate::ui::widgets::{field, list};
use ratatui::layout::Rect;
use ratatui::text::Line;

#[derive(Default)]
pub struct History {
    /// Lines scrolled back from the newest.
    back: usize,
}

fn frame(view: View) -> Rect {
    without_last_rows(view.env.page(), 1)
}

/// Every line, and how many of them lie above the last page.
fn lines(view: View) -> (Vec<Line<'static>>, usize) {
    let room = inside(frame(view));
    let lines: Vec<_> =
        view.show.messages.iter().flat_map(|it| field::message_lines(it, true, room.width)).collect();
    let above = lines.len().saturating_sub(room.height.into());
    (lines, above)
}

impl Mode for History {
    fn draw(&self, view: View, canvas: &mut Canvas) {
        let (lines, above) = lines(view);
        let first = above.saturating_sub(self.back);
        let title = if first > 0 { format!("Messages ({first} earlier lines)") } else { "Messages".into() };
        let inner = canvas.boxed(frame(view), &title, Hue::Grey);
        canvas.lines(inner, lines.into_iter().skip(first));
        let hints =
            vec![hint("↑↓", "scroll"), hint("PageUp PageDown", "page"), hint("Home End", "first, last")];
        canvas.hints(view.env.page(), hints, vec![hint(Key::Esc, "back")]);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let view = session.view(env);
        match (list::scroll(input, inside(frame(view)).height, env), input) {
            (Some(rows), _) => self.back = self.back.saturating_add_signed(-rows).min(lines(view).1),
            (None, Input::Key(_)) => return Next::Close,
            (None, _) => {}
        }
        Next::Stay
    }
}
