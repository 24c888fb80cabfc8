//! A list of kept runs: the scores, or those that can be continued.

use super::Screen;
use crate::base::text::printable;
use crate::content::defs::look::Hue;
use crate::save::archive::{self, Kept};
use crate::save::playback::Recording;
use crate::save::resume;
use crate::ui::env::Env;
use crate::ui::input::{Input, Key};
use crate::ui::navigation::Go;
use crate::ui::session::Session;
use crate::ui::style::{faint, plain, tint};
use crate::ui::widgets::frames::{Panel, inside};
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::list::Selection;
use crate::ui::widgets::text::{Lines, wrapped};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;

const PROBLEM_ROWS: u16 = 3;

pub struct Runs {
    to_continue: bool,
    runs: Vec<Kept>,
    problems: Vec<String>,
    selection: Selection,
}

impl Runs {
    pub fn scores(env: &Env) -> Self {
        let (runs, problems) = archive::scores(&env.paths.home);
        Self { to_continue: false, runs, problems, selection: Selection::default() }
    }

    pub fn unfinished(env: &Env) -> Self {
        let (runs, problems) = archive::unfinished(&env.paths.home);
        Self { to_continue: true, runs, problems, selection: Selection::default() }
    }

    /// A list of one needs no choice.
    pub fn open_the_only_one(&mut self, env: &mut Env) -> Option<Go> {
        (self.runs.len() == 1 && self.problems.is_empty()).then(|| self.open(env)).flatten()
    }

    fn open(&mut self, env: &mut Env) -> Option<Go> {
        let folder = &self.runs.get(self.selection.at)?.folder;
        let opened = match self.to_continue {
            true => resume::resume(folder, &env.paths)
                .and_then(|run| run.ok_or("that run is over".into()))
                .map(|run| Go::play(Session::resume(run, env))),
            false => Recording::read(&folder.journal()).map(Go::replay),
        };
        opened.map_err(|problem| self.problems.insert(0, problem)).ok()
    }

    /// The heading, the list and the problems.
    fn parts(&self, env: &Env) -> [Rect; 3] {
        let problems = if self.problems.is_empty() { 0 } else { PROBLEM_ROWS };
        inside(rows(env)[0]).layout(&Layout::vertical([Length(1), Fill(1), Length(problems)]))
    }
}

/// The box and the row for the hints.
fn rows(env: &Env) -> [Rect; 2] {
    env.page().layout(&Layout::vertical([Fill(1), Length(1)]))
}

impl Screen for Runs {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let (title, verb) =
            if self.to_continue { ("Unfinished runs", "continue") } else { ("Scores", "watch the replay") };
        let ([area, last_row], [top, list, bottom]) = (rows(env), self.parts(env));
        frame.render_widget(Panel::new(title, Hue::Gold), area);
        let heading =
            if self.runs.is_empty() { "No runs yet.".into() } else { format!("  {}", Kept::HEADING) };
        frame.render_widget(faint(heading), top);
        let row = |run: &Kept| match run.rank {
            Some(_) if run.summary.is_won() => tint(run.row(), Hue::Gold).into(),
            None if !self.to_continue => faint(run.row()).into(),
            _ => plain(run.row()).into(),
        };
        self.selection.draw(frame, list, self.runs.iter().map(row).collect(), true);
        let problems = self
            .problems
            .iter()
            .flat_map(|problem| wrapped(&tint(printable(problem), Hue::Orange), bottom.width));
        frame.render_widget(Lines::new(problems), bottom);
        frame.render_widget(
            Hints::new([hint("↑↓", "choose"), hint(Key::Enter, verb)], [hint(Key::Esc, "back")]),
            last_row,
        );
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        match self.selection.handle(input, self.parts(env)[1], self.runs.len(), env) {
            true => self.open(env).unwrap_or(Go::Stay),
            false if matches!(input, Input::Key(Key::Esc | Key::Char('q'))) => Go::Back,
            false => Go::Stay,
        }
    }
}
