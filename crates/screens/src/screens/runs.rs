//! A list of kept runs: the scores, or those that can be continued.

use super::Screen;
use crate::env::Env;
use crate::input::{Input, Key};
use crate::job::{Job, POLL};
use crate::measuring;
use crate::navigation::Go;
use crate::session::Session;
use crate::style::{faint, plain, tint};
use crate::widgets::frames::{Panel, inside};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Selection};
use crate::widgets::text::{Lines, wrapped};
use engine::base::text::printable;
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use records::archive::{self, Kept};
use records::resume;
use records::standings::{self, Standing};
use records::store::RunName;
use std::time::Duration;

const PROBLEM_ROWS: u16 = 3;

pub struct Runs {
    to_continue: bool,
    runs: Vec<Kept>,
    problems: Vec<String>,
    selection: Selection,
    standings: Vec<Standing>,
    /// The selected standing, while those are shown in place of the runs.
    standing: Option<Selection>,
    /// The wins whose medals wait for the solver, and the search for one more.
    lacking_best: Vec<Kept>,
    measuring: Option<Job>,
}

impl Runs {
    pub fn scores(env: &Env) -> Self {
        let (runs, problems) = archive::scores(&*env.host.runs());
        let standings = standings::all(&runs);
        let standing = if standings.is_empty() { None } else { Some(Selection::default()) };
        let mut list = Self { to_continue: false, standings, standing, ..Self::of(runs, problems) };
        list.lacking_best = archive::lacking_best(&*env.host.runs());
        list.measure_next(env);
        list
    }

    pub fn unfinished(env: &Env) -> Self {
        let (runs, problems) = archive::unfinished(&*env.host.runs());
        Self::of(runs, problems)
    }

    fn of(runs: Vec<Kept>, problems: Vec<String>) -> Self {
        Self {
            to_continue: true,
            runs,
            problems,
            selection: Selection::default(),
            standings: Vec::new(),
            standing: None,
            lacking_best: Vec::new(),
            measuring: None,
        }
    }

    fn measure_next(&mut self, env: &Env) {
        self.measuring = None;
        while self.measuring.is_none()
            && let Some(Kept { name, summary, .. }) = self.lacking_best.pop()
        {
            let run = env.host.runs().recording(&name).ok();
            self.measuring = run.map(|run| measuring::seek_best(&*env.host, run, None, Some(name), summary));
        }
    }

    /// A list of one needs no choice.
    pub fn open_the_only_one(&mut self, env: &mut Env) -> Option<Go> {
        if self.runs.len() == 1 && self.problems.is_empty() { self.open(env) } else { None }
    }

    fn open(&mut self, env: &mut Env) -> Option<Go> {
        let name = &self.runs.get(self.selection.at)?.name;
        let opened = if self.to_continue {
            resume::resume(name, env.host.runs())
                .and_then(|run| run.ok_or("that run is over".into()))
                .map(|run| Go::play(Session::resume(run, env)))
        } else {
            env.host.runs().recording(name).map(Go::replay)
        };
        match opened {
            Ok(go) => Some(go),
            Err(problem) => {
                self.problems.insert(0, problem);
                None
            }
        }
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
        let (title, verb) = match self.standing {
            _ if self.to_continue => ("Unfinished runs", "continue"),
            Some(_) => ("Scores by class and rank", "its runs"),
            None => ("Scores", "watch the replay"),
        };
        let [area, last_row] = rows(env);
        let [top, list, bottom] = self.parts(env);
        let news = if self.measuring.is_some() { "The solver is working out a medal…" } else { "" };
        frame.render_widget(Panel::new(title, Hue::Gold).footer(faint(news)), area);
        let heading = match self.standing {
            _ if self.runs.is_empty() => "No runs yet.".into(),
            Some(_) => format!("  {}", Standing::HEADING),
            None => format!("  {}", Kept::HEADING),
        };
        frame.render_widget(faint(heading), top);
        let row = |run: &Kept| match run.rank {
            Some(_) if run.summary.is_won() => tint(run.row(), Hue::Gold).into(),
            None if !self.to_continue => faint(run.row()).into(),
            _ => plain(run.row()).into(),
        };
        let standing_row =
            |it: &Standing| tint(it.row(), if it.wins > 0 { Hue::Gold } else { Hue::White }).into();
        match self.standing {
            Some(selection) => {
                selection.draw(frame, list, self.standings.iter().map(standing_row).collect(), true)
            }
            None => self.selection.draw(frame, list, self.runs.iter().map(row).collect(), true),
        }
        let problems = self
            .problems
            .iter()
            .flat_map(|problem| wrapped(&tint(printable(problem), Hue::Orange), bottom.width));
        frame.render_widget(Lines::new(problems), bottom);
        let mut hints = vec![hint("↑↓", "choose"), hint(Key::Enter, verb)];
        if !self.standings.is_empty() {
            hints.push(hint(
                env.keys().tab(),
                if self.standing.is_some() { "every run" } else { "by class and rank" },
            ));
        }
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, last_row, env);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        let list = self.parts(env)[1];
        let is_tab = input.key().is_some_and(|key| env.keys().tab_step(key).is_some());
        match (input, &mut self.standing) {
            (_, Some(_)) if is_tab => self.standing = None,
            _ if !is_tab && list::goes_back(input, env) => return Go::Back,
            (_, None) if is_tab && !self.standings.is_empty() => self.standing = Some(Selection::default()),
            (_, Some(selection)) => {
                if selection.handle(input, list, self.standings.len(), env) {
                    let rung = Some(&self.standings[selection.at].rung);
                    self.selection.at =
                        self.runs.iter().position(|run| run.summary.descent.as_ref() == rung).unwrap_or(0);
                    self.standing = None;
                }
            }
            (_, None) => {
                if self.selection.handle(input, list, self.runs.len(), env) {
                    return self.open(env).unwrap_or(Go::Stay);
                }
            }
        }
        Go::Stay
    }

    fn run_in_view(&self) -> Option<RunName> {
        let selected = self.runs.get(self.selection.at).filter(|_| self.standing.is_none())?;
        Some(selected.name.clone())
    }

    fn wake(&self, env: &Env) -> Option<Duration> {
        self.measuring.is_some().then_some(env.now + POLL)
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        if self.measuring.as_mut().is_some_and(|job| job.take(false).is_some()) {
            // Only the medals are taken over, so that the rows stay where they are.
            let (fresh, _) = archive::scores(&*env.host.runs());
            for run in self.runs.iter_mut().filter(|run| run.lacks_best) {
                run.best = fresh.iter().find(|it| it.name == run.name).and_then(|it| it.best);
            }
            self.standings = standings::all(&self.runs);
            self.measure_next(env);
        }
        Go::Stay
    }
}
