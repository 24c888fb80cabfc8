//! The end of a run: the summary, where the log is, and what the solver makes of it.

use super::laurels::Laurels;
use super::{Mode, Next, second_thoughts};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key};
use crate::job::{Job, POLL};
use crate::navigation::Go;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::frames::middle;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::medal;
use crate::widgets::summary::{self, Summary};
use crate::widgets::text::wrapped;
use dungeons::launch::{Dungeon, Prepared};
use engine::base::text::{counted, printable};
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::content::loaded::Loaded;
use engine::content::medals::Medal;
use engine::content::puzzles;
use engine::game::state::Outcome;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};
use records::journal::Mark;
use records::summary::Summary as Record;
use solver::hindsight::{self, FOR_PAR};
use std::time::Duration;

const REVIEW: Key = Key::Char('h');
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
    record: Record,
}

impl Ending {
    pub fn of(session: &Session, env: &Env) -> Self {
        let (run, laurels) = (&session.run, Laurels::of(session, env));
        let places = run.places();
        let mut notes = vec![match (places.log_copy, places.kept_log) {
            (Some(copy), _) => plain(format!("The log is in {}", printable(&copy))),
            (None, Some(kept)) if run.is_saving() => plain(format!("The log is in {}", printable(&kept))),
            (None, _) => strong("The log could not be written.", Hue::Red),
        }];
        let has_medals = laurels.is_some() || run.content().about.medals.is_some();
        if let Some(place) = places.run
            && run.is_saving()
            && !has_medals
        {
            notes.push(faint(format!("The run is kept in {}", printable(&place))));
        }
        let record = run.summary();
        if record.hints > 0 && record.medal.is_none() {
            notes.push(faint(format!("You took {}.", counted(record.hints, "hint"))));
        }
        notes.extend(run.unranked_as().map(|mark| match mark {
            Mark::Repeat => faint("Not ranked: only the first attempt at a Daily is."),
            _ => faint(format!("Not ranked: it is a {} run.", mark.word())),
        }));
        Self { notes, laurels, par: None, record }
    }

    fn wants_par(&self) -> bool {
        self.record.is_won() && self.laurels.is_none() && self.record.medal.is_none()
    }

    /// Whether the same dungeon is worth another go.
    fn offers_retry(&self) -> bool {
        self.laurels.is_some() || self.record.allows_undo || self.record.medal.is_some()
    }

    fn verdict(&self, view: View) -> Option<Span<'static>> {
        let undo = view.env.keys().label(Action::Undo);
        Some(match (view.state.outcome, self.par.as_ref().map(|job| job.result)) {
            (Outcome::Won, _) if !self.wants_par() => return self.medal(view),
            (Outcome::Won, Some(Some(Some(par)))) => strong(
                format!("Par is {}, the solver's count. You took {}.", counted(par, "turn"), view.state.turn),
                Hue::Cyan,
            ),
            (Outcome::Won, Some(Some(None))) => {
                strong("No par: you found a win that the solver did not!", Hue::Cyan)
            }
            (Outcome::Won, _) => faint("Working out par…"),
            _ if view.env.has_undo => strong(
                format!("Nothing is final here: {undo} takes that back. A review counts as a hint."),
                Hue::Cyan,
            ),
            (Outcome::Died(_), _) => {
                tint("Where did it go wrong? H asks the solver for a review.", Hue::Cyan)
            }
            _ => tint("Was it lost? H asks the solver for a review.", Hue::Cyan),
        })
    }

    /// "★★· Silver with 30, after 1 hint. Gold takes 42."
    fn medal(&self, view: View) -> Option<Span<'static>> {
        let (medal, medals) = (self.record.medal?, view.content.about.medals?);
        let rest = match medal {
            Medal::Gold if self.record.puzzle.is_some() => " It is proven that no win scores more.".into(),
            Medal::Gold => String::new(),
            Medal::Bronze if medals.silver < medals.gold => {
                format!(" Silver takes {}, and gold {}.", medals.silver, medals.gold)
            }
            _ => format!(" Gold takes {}.", medals.gold),
        };
        let stars = medal::stars(Some(medal)).content;
        Some(strong(format!("{stars} {}.{rest}", self.record.result()?), medal::hue(medal)))
    }

    fn hints(&self, env: &Env) -> Hints {
        let (keys, is_puzzle) = (env.keys(), self.record.puzzle.is_some());
        let new_run = match self.record.puzzle {
            Some(number) => puzzles::numbered(number + 1).map(|_| hint(NEW_RUN, "next puzzle")),
            None => Some(hint(NEW_RUN, "new run")),
        };
        let offered = [
            env.has_undo.then(|| hint(keys.label(Action::Undo), "undo")),
            Some(hint(REVIEW, "review")),
            self.offers_retry().then(|| hint(RETRY, "retry")),
            new_run,
            Some(hint(REPLAY, "replay")),
        ];
        let leave = hint(Key::Enter, if is_puzzle { "list" } else { "menu" });
        Hints::new(offered.into_iter().flatten(), [leave, hint(QUIT, "quit")])
    }
}

/// A random campaign that was written out and then named on the command line is played again, like any other.
fn more_like(played: &Content, env: &Env) -> Dungeon {
    let given = env.host.given();
    let is_named = || {
        given.has_campaign()
            && given.campaign(&mut Vec::new()).is_ok_and(|named| named.content.name == played.name)
    };
    if played.is_generated && !is_named() { Dungeon::Random } else { Dungeon::Given }
}

impl Mode for Ending {
    fn draw(&self, view: View, frame: &mut Frame) {
        let lines = |spans: &[Span]| -> Vec<Line> {
            spans.iter().flat_map(|span| wrapped(span, summary::WIDTH - 4)).collect()
        };
        let ending = Some(&view.content.about.ending)
            .filter(|it| view.state.outcome == Outcome::Won && !it.is_empty());
        let says: Vec<_> =
            ending.map(|it| tint(it.clone(), Hue::Gold)).into_iter().chain(self.verdict(view)).collect();
        let (mut says, mut notes) = (lines(&says), lines(&self.notes));
        let room = usize::from(view.env.page().height.saturating_sub(summary::ROWS + 1));
        let laurels = self.laurels.iter().flat_map(|it| it.lines(view, summary::WIDTH - 4));
        let laurels: Vec<_> = laurels.collect();
        // The log is named again on leaving.
        if !laurels.is_empty() && says.len() + laurels.len() + notes.len() > room {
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
        frame.render_widget(self.hints(view.env), last_row);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        // The key that walked onto the last stairs may still be down.
        let (Input::Key(key), false) = (input, env.held) else { return Next::Stay };
        if let Some(action @ (Action::Undo | Action::Restart)) = env.keys().action(key) {
            return second_thoughts::act(action, session, env);
        }
        let run = &session.run;
        Next::Go(match (key, self.record.puzzle) {
            (REVIEW, _) => Go::Review(Box::new(run.recording())),
            (REPLAY, _) => Go::replay(run.recording()),
            (RETRY, _) if self.offers_retry() => {
                let (seed, proof) = (run.state().seed, session.proof.clone());
                Loaded::from_bundle(run.bundle().clone()).map_or(Go::Title, |loaded| {
                    Go::play(Session::prepared(Prepared { loaded, seed, proof }, env))
                })
            }
            (NEW_RUN, Some(number)) => puzzles::numbered(number + 1)
                .map_or(Go::Puzzles(None), |next| Go::play(Session::at_puzzle(next, env))),
            (NEW_RUN, _) if self.laurels.is_some() => Go::Pick { daily: false },
            (NEW_RUN, _) => {
                Session::launch(more_like(run.content(), env), None, env).map_or(Go::Title, Go::play)
            }
            (Key::Enter | Key::Esc, Some(number)) => Go::Puzzles(Some(number)),
            (Key::Enter | Key::Esc, None) => Go::Title,
            (QUIT, _) => Go::Exit,
            _ => Go::Stay,
        })
    }

    fn wake(&self, view: View) -> Option<Duration> {
        let awaits_par = self.wants_par() && self.par.as_ref().is_none_or(Job::is_running);
        (awaits_par || self.laurels.as_ref().is_some_and(|it| it.is_waiting(view)))
            .then_some(view.env.now + POLL)
    }

    fn tick(&mut self, session: &mut Session, env: &mut Env) -> Next {
        if let Some(laurels) = &mut self.laurels {
            laurels.tick(session, env);
        } else if self.wants_par() {
            let (content, seed) = (session.run.content().clone(), session.state().seed);
            self.par
                .get_or_insert_with(|| {
                    Job::start(&env.host, move |host| {
                        hindsight::par(&content, seed, FOR_PAR.on(host.machine()))
                    })
                })
                .collect(env.is_scripted());
        }
        Next::Stay
    }
}
