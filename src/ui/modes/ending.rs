//! The end of a run: the summary, where the log is, and what the solver makes of it.

use super::laurels::Laurels;
use super::{Mode, Next};
use crate::base::text::{counted, printable};
use crate::content::campaign::Content;
use crate::content::defs::look::Hue;
use crate::files::gather::Loaded;
use crate::game::state::Outcome;
use crate::save::journal::Mark;
use crate::save::launch::{Dungeon, Prepared};
use crate::solver::hindsight::{self, LastChance};
use crate::ui::env::Env;
use crate::ui::input::keymap::Action;
use crate::ui::input::{Input, Key};
use crate::ui::job::{Job, POLL};
use crate::ui::navigation::Go;
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::{faint, plain, strong, tint};
use crate::ui::widgets::frames::middle;
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::summary::{self, Summary};
use crate::ui::widgets::text::wrapped;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};
use std::path::Path;
use std::time::Duration;

const HINDSIGHT: Key = Key::Char('h');
const PRACTISE: Key = Key::Char('p');
const REPLAY: Key = Key::Char('v');
const NEW_RUN: Key = Key::Char('n');
const RETRY: Key = Key::Char('r');
const QUIT: Key = Key::Char('q');

pub struct Ending {
    /// Where the log is, and whether the run is ranked.
    notes: Vec<Span<'static>>,
    /// A Descent has these in place of par.
    laurels: Option<Laurels>,
    par: Option<Job<Option<u32>>>,
    hindsight: Option<Job<Option<LastChance>>>,
    /// How many the run had.
    commands: usize,
}

impl Ending {
    pub fn of(session: &Session, env: &Env) -> Self {
        let (run, laurels) = (&session.run, Laurels::of(session, env));
        let shown = |path: &Path| printable(&path.display().to_string());
        let mut notes = vec![match (run.log_copy(), run.kept_log()) {
            (Some(copy), _) => plain(format!("The log is in {}", shown(copy))),
            (None, Some(kept)) if run.is_saving() => plain(format!("The log is in {}", shown(&kept))),
            (None, _) => strong("The log could not be written.", Hue::Red),
        }];
        notes.extend(
            run.folder()
                .filter(|_| run.is_saving() && laurels.is_none())
                .map(|folder| faint(format!("The run is kept in {}", shown(&folder.0)))),
        );
        notes.extend(run.unranked_as().map(|mark| match mark {
            Mark::Repeat => faint("Not ranked: only the first attempt at a Daily is."),
            _ => faint(format!("Not ranked: it is a {} run.", mark.word())),
        }));
        Self { notes, laurels, par: None, hindsight: None, commands: run.commands().len() }
    }

    fn last_chance(&self) -> Option<&LastChance> {
        self.hindsight.as_ref()?.result.as_ref()?.as_ref()
    }

    fn solver_says(&self, view: View) -> Vec<Span<'static>> {
        match (view.state.outcome, &self.hindsight, self.last_chance()) {
            (Outcome::Won, ..) if self.laurels.is_some() => Vec::new(),
            (Outcome::Won, ..) => vec![match self.par.as_ref().map(|job| job.result) {
                Some(Some(Some(par))) => strong(
                    format!(
                        "Par is {}, the solver's count. You took {}.",
                        counted(par, "turn"),
                        view.state.turn
                    ),
                    Hue::Cyan,
                ),
                Some(Some(None)) => strong("No par: you found a win that the solver did not!", Hue::Cyan),
                _ => faint("Working out par…"),
            }],
            (Outcome::Died(_), None, _) => {
                vec![tint("Where did it go wrong? H asks the solver for your last chance.", Hue::Cyan)]
            }
            (Outcome::Quit, None, _) => {
                vec![tint("Was it lost? H asks the solver for your last chance.", Hue::Cyan)]
            }
            (outcome, _, Some(LastChance { kept, turn, depth, hp, is_proven, advice })) => {
                let (chance, later) = match is_proven {
                    _ if outcome == Outcome::Quit && kept + 1 == self.commands => {
                        ("You could still have won", "Nothing was lost until you gave up.")
                    }
                    true => ("Your last chance", "After your next move no win was left."),
                    false => ("Your last known chance", "No later win was found, though there may be one."),
                };
                let moment = format!("{chance}: turn {turn}, on level {depth} with {hp} HP.");
                [strong(moment, Hue::Cyan), tint(format!("{later} The solver would begin:"), Hue::Cyan)]
                    .into_iter()
                    .chain(advice.iter().map(|line| plain(format!("  {line}"))))
                    .collect()
            }
            (_, Some(job), _) if job.is_running() => {
                vec![faint("The solver is looking back through your run…")]
            }
            (_, Some(_), _) => vec![tint("The solver finds no win from any moment of this run.", Hue::Cyan)],
            _ => Vec::new(),
        }
    }
}

/// A random campaign that was written out and then named on the command line is played again, like any other.
fn more_like(played: &Content, env: &Env) -> Dungeon {
    let is_named = |path: &Path| {
        Loaded::from_disk(Some(path), &env.launch.mods).is_ok_and(|named| named.content.name == played.name)
    };
    match played.is_generated && !env.launch.path.as_deref().is_some_and(is_named) {
        true => Dungeon::Random,
        false => Dungeon::Given,
    }
}

impl Mode for Ending {
    fn draw(&self, view: View, frame: &mut Frame) {
        let lines = |spans: &[Span]| -> Vec<Line> {
            spans.iter().flat_map(|span| wrapped(span, summary::WIDTH - 4)).collect()
        };
        let ending = Some(&view.content.about.ending)
            .filter(|it| view.state.outcome == Outcome::Won && !it.is_empty());
        let says: Vec<_> =
            ending.map(|it| tint(it.clone(), Hue::Gold)).into_iter().chain(self.solver_says(view)).collect();
        let (mut says, mut notes) = (lines(&says), lines(&self.notes));
        let room = usize::from(view.env.page().height.saturating_sub(summary::ROWS + 1));
        let laurels = self.laurels.iter().flat_map(|it| it.lines(view, summary::WIDTH - 4));
        let mut laurels: Vec<_> = laurels.collect();
        // The solver's advice is asked for, so it goes before the record. The log is named again on leaving.
        if self.last_chance().is_some() {
            laurels.truncate(room.saturating_sub(says.len() + notes.len() + 2));
        } else if !laurels.is_empty() && says.len() + laurels.len() + notes.len() > room {
            notes = lines(&self.notes[1..]);
        }
        says.truncate(room.saturating_sub(laurels.len() + notes.len() + usize::from(self.laurels.is_none())));
        let mut gaps = room.saturating_sub(says.len() + laurels.len() + notes.len());
        let mut below = Vec::new();
        for part in [says, laurels, notes].into_iter().filter(|part| !part.is_empty()) {
            if !below.is_empty() && gaps > 0 {
                below.push(Line::default());
                gaps -= 1;
            }
            below.extend(part);
        }
        let area = middle(view.env.area, summary::WIDTH, summary::ROWS + 1 + below.len() as u16);
        let [area, last_row] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        frame.render_widget(Summary { view, below }, area);
        let first = match (view.state.outcome, &self.hindsight, self.last_chance()) {
            (Outcome::Died(_) | Outcome::Quit, None, _) => Some(hint(HINDSIGHT, "hindsight")),
            (.., Some(_)) => Some(hint(PRACTISE, "practise from there, unranked")),
            _ => None,
        };
        let retry = self
            .laurels
            .as_ref()
            .map(|_| hint(RETRY, if first.is_some() { "retry" } else { "retry this seed" }));
        let hints = first.into_iter().chain(retry).chain([hint(NEW_RUN, "new run"), hint(REPLAY, "replay")]);
        frame.render_widget(Hints::new(hints, [hint(Key::Enter, "menu"), hint(QUIT, "quit")]), last_row);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let (run, state) = (&session.run, session.state());
        Next::Go(match (input, self.last_chance()) {
            // The key that walked onto the last stairs may still be down.
            (Input::Key(_), _) if env.held => Go::Stay,
            (Input::Key(HINDSIGHT), _) if state.outcome != Outcome::Won && self.hindsight.is_none() => {
                let (content, seed, commands) = (run.content().clone(), state.seed, run.commands());
                self.hindsight = Some(Job::start(move || hindsight::last_chance(&content, seed, &commands)));
                Go::Stay
            }
            (Input::Key(PRACTISE), Some(chance)) => {
                let practice = run.practice(chance.kept, &env.paths);
                let mut session = Session::resume(practice, env);
                chance
                    .advice
                    .iter()
                    .for_each(|line| session.presenter.messages.say(faint(format!("  {line}"))));
                let key = env.keys().label(Action::Messages);
                session.say(format!("This is practice. {key} shows the solver's plan, which begins:"));
                chance.advice.iter().take(1).for_each(|line| session.say(format!("  {line}")));
                Go::play(session)
            }
            (Input::Key(REPLAY), _) => Go::replay(run.recording()),
            (Input::Key(RETRY), _) if self.laurels.is_some() => {
                let (seed, proof) = (state.seed, session.proof.clone());
                Loaded::from_bundle(run.bundle().clone()).map_or(Go::Title, |loaded| {
                    Go::play(Session::prepared(Prepared { loaded, seed, proof }, env))
                })
            }
            (Input::Key(NEW_RUN), _) if self.laurels.is_some() => Go::Pick { daily: false },
            (Input::Key(NEW_RUN), _) => {
                Session::launch(more_like(run.content(), env), None, env).map_or(Go::Title, Go::play)
            }
            (Input::Key(Key::Enter | Key::Esc), _) => Go::Title,
            (Input::Key(QUIT), _) => Go::Exit,
            _ => Go::Stay,
        })
    }

    fn wake(&self, view: View) -> Option<Duration> {
        let awaits_par = match &self.laurels {
            Some(laurels) => laurels.is_waiting(view),
            None => view.state.outcome == Outcome::Won && self.par.as_ref().is_none_or(Job::is_running),
        };
        (awaits_par || self.hindsight.as_ref().is_some_and(Job::is_running)).then_some(view.env.now + POLL)
    }

    fn tick(&mut self, session: &mut Session, env: &mut Env) -> Next {
        if let Some(laurels) = &mut self.laurels {
            laurels.tick(session, env);
        } else if session.state().outcome == Outcome::Won {
            let (content, seed) = (session.run.content().clone(), session.state().seed);
            self.par
                .get_or_insert_with(|| Job::start(move || hindsight::par(&content, seed)))
                .collect(env.is_scripted());
        }
        self.hindsight.iter_mut().for_each(|job| job.collect(env.is_scripted()));
        Next::Stay
    }
}
