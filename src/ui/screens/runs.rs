//! A list of kept runs: the scores, or those that can be continued.

use super::replay::Replay;
use crate::base::text::printable;
use crate::content::defs::look::Hue;
use crate::save::archive::{self, Kept};
use crate::save::playback::Recording;
use crate::save::resume;
use crate::ui::app::{Env, Go, Screen};
use crate::ui::canvas::{Canvas, hint, inside, last_rows, skip_rows, without_last_rows, wrapped};
use crate::ui::input::{Input, Key};
use crate::ui::theme::{faint, plain, tint};
use crate::ui::widgets::list::Cursor;
use ratatui::layout::Rect;

const PROBLEM_ROWS: u16 = 3;

pub struct Runs {
    to_continue: bool,
    runs: Vec<Kept>,
    problems: Vec<String>,
    cursor: Cursor,
}

impl Runs {
    pub fn scores(env: &Env) -> Box<dyn Screen> {
        let (runs, problems) = archive::scores(&env.paths.home);
        Box::new(Self { to_continue: false, runs, problems, cursor: Cursor::default() })
    }

    /// Goes straight into the run if there is only one.
    pub fn unfinished(env: &mut Env) -> Go {
        let (runs, problems) = archive::unfinished(&env.paths.home);
        let mut list = Self { to_continue: true, runs, problems, cursor: Cursor::default() };
        let resumed = (list.runs.len() == 1 && list.problems.is_empty()).then(|| list.open(env)).flatten();
        resumed.unwrap_or_else(|| Go::Open(Box::new(list)))
    }

    fn open(&mut self, env: &mut Env) -> Option<Go> {
        let folder = &self.runs.get(self.cursor.at)?.folder;
        let opened = match self.to_continue {
            true => resume::resume(folder, &env.paths)
                .and_then(|run| run.ok_or("that run is over".into()))
                .map(|run| Go::Only(env.go_on_with(run))),
            false => {
                Recording::read(&folder.journal()).map(|recording| Go::Open(Replay::screen(recording, env)))
            }
        };
        opened.map_err(|problem| self.problems.insert(0, problem)).ok()
    }

    fn list_area(&self, env: &Env) -> Rect {
        let inner = skip_rows(inside(without_last_rows(env.page(), 1)), 1);
        without_last_rows(inner, if self.problems.is_empty() { 0 } else { PROBLEM_ROWS })
    }
}

impl Screen for Runs {
    fn draw(&self, env: &Env, canvas: &mut Canvas) {
        let (title, verb) =
            if self.to_continue { ("Unfinished runs", "continue") } else { ("Scores", "watch the replay") };
        let inner = canvas.boxed(without_last_rows(env.page(), 1), title, Hue::Gold);
        canvas.line(
            inner,
            0,
            faint(if self.runs.is_empty() { "No runs yet.".into() } else { format!("  {}", Kept::HEADING) }),
        );
        let row = |run: &Kept| match run.rank {
            Some(_) if run.summary.is_won() => tint(run.row(), Hue::Gold).into(),
            None if !self.to_continue => faint(run.row()).into(),
            _ => plain(run.row()).into(),
        };
        self.cursor.draw(canvas, self.list_area(env), self.runs.iter().map(row).collect(), true);
        let problems = self
            .problems
            .iter()
            .flat_map(|problem| wrapped(&tint(printable(problem), Hue::Orange), inner.width));
        canvas.lines(last_rows(inner, PROBLEM_ROWS), problems);
        canvas.hints(
            env.page(),
            vec![hint("↑↓", "choose"), hint(Key::Enter, verb)],
            vec![hint(Key::Esc, "back")],
        );
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        match self.cursor.handle(input, self.list_area(env), self.runs.len(), env) {
            true => self.open(env).unwrap_or(Go::Stay),
            false if matches!(input, Input::Key(Key::Esc | Key::Char('q'))) => Go::Back,
            false => Go::Stay,
        }
    }
}
