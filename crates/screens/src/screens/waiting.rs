//! The wait while a Descent is made and proven. Nothing is stored until it is ready, so leaving costs nothing.

use super::Screen;
use crate::env::Env;
use crate::input::{Input, Key};
use crate::job::{Job, POLL};
use crate::navigation::Go;
use crate::questions::{Answer, Question};
use crate::session::Session;
use crate::style::{faint, strong, tint};
use crate::widgets::frames::middle;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::problems::Problems;
use crate::widgets::text::Lines;
use dungeons::launch::Dungeon;
use engine::base::diagnostic::Diagnostic;
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Line;
use std::time::Duration;

const STAIRS: usize = 5;
const TREAD: usize = 5;
const FRAME: Duration = Duration::from_millis(80);

pub struct Waiting {
    job: Job,
    since: Duration,
    errors: Vec<Diagnostic>,
}

impl Waiting {
    pub fn new(dungeon: Dungeon, seed: Option<u64>, env: &Env) -> Self {
        let job = Job::start(&*env.host, Question::Prepare(dungeon, env.host.seed(seed)));
        Self { job, since: env.now, errors: Vec::new() }
    }
}

/// A flight of stairs, with the hero so many steps along it.
fn stairs(steps: usize) -> Vec<Line<'static>> {
    let hero = steps % (STAIRS * TREAD);
    let mut lines = Vec::new();
    for stair in 0..STAIRS {
        let riser = if stair > 0 { "|" } else { "" };
        let indent = stair * (TREAD + 1);
        let mut line = Line::from(tint(format!("{riser:>indent$}"), Hue::Blue));
        for cell in stair * TREAD..(stair + 1) * TREAD {
            line.push_span(if cell == hero { strong("@", Hue::White) } else { tint("_", Hue::Blue) });
        }
        lines.push(line);
    }
    lines
}

impl Screen for Waiting {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let [page, last_row] = middle(env.area, 80, 24).layout(&Layout::vertical([Fill(1), Length(1)]));
        let rows = Layout::vertical([Length(STAIRS as u16), Length(2)]).spacing(2);
        let [picture, words] = middle(page, page.width, STAIRS as u16 + 4).layout(&rows);
        let waited = env.now.saturating_sub(self.since);
        let steps = if env.beat().is_zero() { 0 } else { waited.as_millis() / FRAME.as_millis() };
        frame.render_widget(
            Lines::new(stairs(steps as usize)),
            middle(picture, (STAIRS * (TREAD + 1)) as u16, picture.height),
        );
        let clock =
            faint(format!("The solver has to win it before you may try: {:.1} s", waited.as_secs_f32()));
        frame.render_widget(Lines::new([strong("Digging your Descent", Hue::Gold), clock]).centred(), words);
        Hints::new([], [hint(Key::Esc, "cancel")]).draw(frame, last_row, env);
        frame.render_widget(Problems { errors: &self.errors, advice: "Esc goes back." }, env.area);
    }

    fn handle(&mut self, _: &mut Env, input: Input) -> Go {
        if input == Input::Key(Key::Esc) { Go::Back } else { Go::Stay }
    }

    fn wake(&self, env: &Env) -> Option<Duration> {
        self.errors.is_empty().then_some(env.now + POLL)
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        self.job.collect(false);
        match self.job.answer.take() {
            Some(Answer::Prepared(Ok(prepared))) => return Go::play(Session::prepared(*prepared, env)),
            Some(Answer::Prepared(Err(errors))) => self.errors = errors,
            _ if self.job.is_running() || !self.errors.is_empty() => {}
            _ => self.errors = vec![Diagnostic::about_file("Descent", "it could not be made; try again")],
        }
        Go::Stay
    }
}
