//! The end of a run: the summary, where the log is, and what the solver makes of it.

use super::descent_result::DescentResult;
use super::{Mode, Next, undo_actions};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key};
use crate::job::{Job, POLL};
use crate::navigation::Go;
use crate::presenter::View;
use crate::questions::{Answer, Question, Topic};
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
use engine::content::pack::Pack;
use engine::content::puzzles;
use engine::game::state::Outcome;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};
use records::journal::Mark;
use records::summary::Summary as Record;
use std::sync::Arc;
use std::time::Duration;

/// The keys of this screen alone.
struct OwnKeys {
    review: Key,
    replay: Key,
    new_run: Key,
    retry: Key,
    quit: Key,
}

impl OwnKeys {
    fn of(env: &Env) -> Self {
        let keys = env
            .keys()
            .own_keys(&['h', 'v', 'n', 'r', 'q'], |it| matches!(it, Action::Undo | Action::Restart));
        Self { review: keys[0], replay: keys[1], new_run: keys[2], retry: keys[3], quit: keys[4] }
    }
}

pub struct Ending {
    /// Where the log is, and whether the run is ranked.
    notes: Vec<Span<'static>>,
    /// A Descent has this in place of par.
    descent_result: Option<DescentResult>,
    par: Option<Job>,
    record: Record,
    /// The pack that it belongs to, and its number there.
    place: Option<(Arc<Pack>, usize)>,
}

impl Ending {
    pub fn of(session: &Session, env: &Env) -> Self {
        let run = &session.run;
        let descent_result = DescentResult::of(session, env);
        let places = run.places();
        let mut notes = vec![match (places.log_copy, places.kept_log) {
            (Some(copy), _) => plain(format!("The log is in {}", printable(&copy))),
            (None, Some(kept)) if run.is_saving() => plain(format!("The log is in {}", printable(&kept))),
            (None, _) => strong("The log could not be written.", Hue::Red),
        }];
        let has_medals = descent_result.is_some() || run.content().about.medals.is_some();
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
        match run.unranked_as() {
            Some(Mark::Repeat) => notes.push(faint("Not ranked: only the first attempt at a Daily is.")),
            Some(Mark::Modified) => notes.push(faint("Not ranked: it is not the seed's own Descent.")),
            Some(mark) => notes.push(faint(format!("Not ranked: it is a {} run.", mark.word()))),
            None => {}
        }
        Self { notes, descent_result, par: None, place: env.place_of(&record), record }
    }

    fn wants_par(&self) -> bool {
        self.record.is_won() && self.descent_result.is_none() && self.record.medal.is_none()
    }

    /// Whether the same dungeon is worth another go.
    fn offers_retry(&self) -> bool {
        self.descent_result.is_some()
            || self.record.allows_undo
            || self.record.medal.is_some()
            || self.place.is_some()
    }

    fn verdict(&self, view: View) -> Option<Span<'static>> {
        let review = OwnKeys::of(view.env).review;
        let verdict = match view.state.outcome {
            Outcome::Won if self.wants_par() => self.par(view),
            Outcome::Won => return self.medal(view),
            _ if view.env.has_undo => {
                let undo = view.env.keys().label(Action::Undo);
                strong(
                    format!("Nothing is final here: {undo} takes that back. A review counts as a hint."),
                    Hue::Cyan,
                )
            }
            Outcome::Died(_) => {
                tint(format!("Where did it go wrong? {review} asks the solver for a review."), Hue::Cyan)
            }
            _ => tint(format!("Was it lost? {review} asks the solver for a review."), Hue::Cyan),
        };
        Some(verdict)
    }

    fn par(&self, view: View) -> Span<'static> {
        let Some(&Answer::Par(found)) = self.par.as_ref().and_then(|job| job.answer.as_ref()) else {
            return faint("Working out par…");
        };
        let text = match found {
            Some(par) => {
                format!("Par is {}, the solver's count. You took {}.", counted(par, "turn"), view.state.turn)
            }
            None => "No par: you found a win that the solver did not!".into(),
        };
        strong(text, Hue::Cyan)
    }

    /// "★★· Silver with 30, after 1 hint. Gold takes 42."
    fn medal(&self, view: View) -> Option<Span<'static>> {
        let medal = self.record.medal?;
        let medals = view.content.about.medals?;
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

    /// A built-in puzzle's ending tells how its gold is won. After a lesser win it would be untrue, and spoil the puzzle.
    fn withholds_ending(&self, view: View) -> bool {
        if self.record.puzzle.is_some() {
            return self.record.medal != Some(Medal::Gold);
        }
        // With a mod or another seed even gold may be won in some other way.
        let Content { name, about, .. } = view.content;
        puzzles::named(name).is_some_and(|puzzle| puzzle.content().about.ending == about.ending)
    }

    /// What stands under the summary: the ending and the verdict, a Descent's result, and the notes.
    fn lines(&self, view: View) -> Vec<Line<'static>> {
        let width = summary::WIDTH - 4;
        let wrap = |spans: &[Span]| -> Vec<Line<'static>> {
            spans.iter().flat_map(|span| wrapped(span, width)).collect()
        };
        let ending = &view.content.about.ending;
        let mut words = Vec::new();
        if view.state.outcome == Outcome::Won && !ending.is_empty() && !self.withholds_ending(view) {
            words.push(tint(ending.clone(), Hue::Gold));
        }
        words.extend(self.verdict(view));
        let mut words = wrap(&words);
        let result = match &self.descent_result {
            Some(result) => result.lines(view, width),
            None => Vec::new(),
        };
        let mut notes = wrap(&self.notes);
        let room = usize::from(view.env.page().height.saturating_sub(summary::ROWS + 1));
        // The first note names the log, which is named again on leaving.
        if !result.is_empty() && words.len() + result.len() + notes.len() > room {
            notes = wrap(&self.notes[1..]);
        }
        let least_gaps = if self.descent_result.is_some() { 0 } else { 1 };
        words.truncate(room.saturating_sub(result.len() + notes.len() + least_gaps));
        let mut gaps = room.saturating_sub(words.len() + result.len() + notes.len());
        let mut lines = Vec::new();
        for part in [words, result, notes] {
            if !part.is_empty() && !lines.is_empty() && gaps > 0 {
                lines.push(Line::default());
                gaps -= 1;
            }
            lines.extend(part);
        }
        lines
    }

    fn hints(&self, env: &Env) -> Hints {
        let own = OwnKeys::of(env);
        let mut hints = Vec::new();
        if env.has_undo {
            hints.push(hint(env.keys().label(Action::Undo), "undo"));
        }
        hints.push(hint(own.review, "review"));
        if self.offers_retry() {
            hints.push(hint(own.retry, "retry"));
        }
        match &self.place {
            Some((pack, number)) if pack.numbered(number + 1).is_some() => {
                hints.push(hint(own.new_run, "next puzzle"))
            }
            Some(_) => {}
            None => hints.push(hint(own.new_run, "new run")),
        }
        hints.push(hint(own.replay, "replay"));
        let leave = hint(Key::Enter, if self.place.is_some() { "list" } else { "menu" });
        let quit = env.host.can_quit().then(|| hint(own.quit, "quit"));
        Hints::new(hints, [leave].into_iter().chain(quit))
    }

    fn new_run(&self, played: &Content, env: &mut Env) -> Go {
        if let Some((pack, number)) = &self.place {
            return match pack.numbered(number + 1).map(|next| Session::at_puzzle(pack, next, env)) {
                Some(Ok(session)) => Go::play(session),
                _ => Go::Puzzles(pack.clone(), None),
            };
        }
        if self.descent_result.is_some() {
            return Go::Pick { daily: false };
        }
        match Session::launch(more_like(played, env), None, env) {
            Ok(session) => Go::play(session),
            Err(_) => Go::Title,
        }
    }
}

fn retry(session: &Session, env: &mut Env) -> Go {
    let Ok(loaded) = Loaded::from_bundle(session.run.bundle().clone()) else { return Go::Title };
    let seed = session.state().seed;
    let prepared = match session.run.is_modified() {
        Some(is_modified) => {
            Prepared { loaded, seed, proof: session.proof.clone(), is_own_descent: !is_modified }
        }
        None => Prepared::examined(loaded, seed, env.host.machine()),
    };
    Go::play(Session::prepared(prepared, env))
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
        let below = self.lines(view);
        let area = middle(view.env.area, summary::WIDTH, summary::ROWS + 1 + below.len() as u16);
        let [area, last_row] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        frame.render_widget(Summary { view, below }, area);
        self.hints(view.env).draw(frame, last_row, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        repeat.input.key().is_some_and(|key| view.env.keys().action(key) == Some(Action::Undo))
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let Input::Key(key) = input else { return Next::Stay };
        if let Some(action @ (Action::Undo | Action::Restart)) = env.keys().action(key) {
            return undo_actions::act(action, session, env);
        }
        let run = &session.run;
        let own = OwnKeys::of(env);
        Next::Go(match key {
            _ if key == own.review => Go::Review(Box::new(run.recording())),
            _ if key == own.replay => Go::replay(run.recording()),
            _ if key == own.retry && self.offers_retry() => retry(session, env),
            _ if key == own.new_run => self.new_run(run.content(), env),
            Key::Enter | Key::Esc => match self.place.clone() {
                Some((pack, number)) => Go::Puzzles(pack, Some(number)),
                None => Go::Title,
            },
            _ if key == own.quit => Go::Exit,
            _ => Go::Stay,
        })
    }

    fn wake(&self, view: View) -> Option<Duration> {
        let awaits_par = self.wants_par() && self.par.as_ref().is_none_or(Job::is_running);
        (awaits_par || self.descent_result.as_ref().is_some_and(|it| it.is_waiting(view)))
            .then_some(view.env.now + POLL)
    }

    fn tick(&mut self, session: &mut Session, env: &mut Env) -> Next {
        if let Some(descent_result) = &mut self.descent_result {
            descent_result.tick(session, env);
        } else if self.wants_par() {
            let ask = || Job::start(&*env.host, Question::about(session.run.recording(), Topic::Par));
            self.par.get_or_insert_with(ask).collect(env.is_scripted());
        }
        Next::Stay
    }
}
