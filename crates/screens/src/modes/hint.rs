//! A hint, a step for each press of its key. The solver works in the background, and any other key plays on.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key};
use crate::job::Job;
use crate::narrate;
use crate::presenter::View;
use crate::questions::{Answer, Question, Topic};
use crate::session::Session;
use crate::style::{faint, ink, strong};
use crate::widgets::field::Field;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::tags;
use crate::widgets::text::{Lines, wrapped};
use crate::widgets::wilderness::ForageLayout;
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::defs::look::Hue;
use engine::game::command::Command;
use engine::game::state::Phase;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Clear;
use solver::Contradiction;
use solver::hints::{Outlook, WayBack};
use solver::telling::decision::{Decision, Subject};
use std::time::Duration;

/// Most answers come within a few of these.
const POLL: Duration = Duration::from_millis(15);
/// Of the box that holds a hint where there is no panel for it.
const BOX_WIDTH: u16 = 80;
const BOX_ROWS: u16 = 5;

enum HintStep {
    Asking(Job),
    /// Whether the position can be won.
    Verdict(Outlook),
    LookingBack(Outlook, Job),
    /// How far to undo.
    WayBack(Outlook, Option<WayBack>),
    /// What to look at.
    Subject(Decision),
    Move(Decision),
    /// The solver has contradicted itself. A line that it has still wins.
    Fault(Outlook),
}

pub struct HintPopup {
    /// `None` only while it is being replaced.
    step: Option<HintStep>,
    /// Those of the run so far, with this one.
    count: usize,
}

/// The score that earns gold. Without medals any win will do.
fn gold(view: View) -> u64 {
    match view.content.about.medals_for(view.state.seed) {
        Some(medals) => medals.gold,
        None => 0,
    }
}

/// A lost player is led back to a win first, and only a winning one back to gold.
fn goal(outlook: &Outlook, view: View) -> u64 {
    if outlook.score().is_some() { gold(view) } else { 0 }
}

impl HintPopup {
    pub fn ask(session: &mut Session, env: &Env) -> Self {
        let known = session.advice.strip_prefix(&session.run.commands()[..]).unwrap_or_default().to_vec();
        let topic = Topic::Outlook { goal: gold(session.view(env)), known };
        let job = Job::start(&*env.host, Question::about(session.run.recording(), topic));
        Self::at(HintStep::Asking(job), session, env)
    }

    /// Each step that the player is shown counts as a hint.
    fn at(step: HintStep, session: &mut Session, env: &Env) -> Self {
        let step = match step {
            HintStep::Asking(mut job) => match job.take(env.is_scripted()) {
                Some(Some(Answer::Outlook(outlook))) => match outlook {
                    Outlook::Winnable { fault: Some(_), .. } => HintStep::Fault(outlook),
                    _ => HintStep::Verdict(outlook),
                },
                Some(_) => HintStep::Verdict(Outlook::Unknown),
                None => HintStep::Asking(job),
            },
            HintStep::LookingBack(outlook, mut job) => match job.take(env.is_scripted()) {
                Some(Some(Answer::WayBack(Ok(way)))) => HintStep::WayBack(outlook, way),
                Some(Some(Answer::WayBack(Err(_)))) => HintStep::Fault(outlook),
                Some(_) => HintStep::WayBack(outlook, None),
                None => HintStep::LookingBack(outlook, job),
            },
            step => step,
        };
        let popup = Self { step: Some(step), count: session.run.summary().hints + 1 };
        if !popup.is_waiting() {
            session.run.note_hint();
        }
        popup
    }

    fn is_waiting(&self) -> bool {
        matches!(self.step, Some(HintStep::Asking(_) | HintStep::LookingBack(..)))
    }

    /// The step that points at the first decision of a winning line.
    fn following(line: &[Command], session: &mut Session) -> Option<HintStep> {
        session.advice = [&session.run.commands(), line].concat();
        Decision::first(session.run.content(), session.state(), line).map(HintStep::Subject)
    }

    fn go_on(&mut self, session: &mut Session, env: &mut Env) -> Next {
        let gold = gold(session.view(env));
        let step = match self.step.take() {
            Some(HintStep::Verdict(outlook)) if outlook.score() < Some(gold) => {
                let topic = Topic::WayBack { goal: goal(&outlook, session.view(env)), now: outlook.clone() };
                let job = Job::start(&*env.host, Question::about(session.run.recording(), topic));
                Some(HintStep::LookingBack(outlook, job))
            }
            Some(HintStep::WayBack(outlook, Some(way))) if outlook.line().is_none() => {
                return Self::go_back(&way, session, env);
            }
            Some(HintStep::Verdict(outlook) | HintStep::WayBack(outlook, _) | HintStep::Fault(outlook)) => {
                outlook.line().and_then(|line| Self::following(line, session))
            }
            Some(HintStep::Subject(decision)) => Some(HintStep::Move(decision)),
            Some(HintStep::Move(decision)) => {
                session.repeat(&decision.commands, env);
                return Next::Reset;
            }
            waiting => waiting,
        };
        match step {
            Some(step) => Next::open(Self::at(step, session, env)),
            None => Next::Close,
        }
    }

    fn go_back(way: &WayBack, session: &mut Session, env: &Env) -> Next {
        session.go_back_to(way.kept, env);
        session.say(format!("Undone: {}.", counted(way.undos, "decision")));
        session.advice = [session.run.commands(), way.line.clone()].concat();
        Next::ResetAndOpen(Box::new(Self::ask(session, env)))
    }

    /// What it says, and what its key does next.
    fn words(&self, view: View) -> (Span<'static>, Option<&'static str>) {
        let said = |text: String| strong(text, Hue::Cyan);
        match &self.step {
            None | Some(HintStep::Asking(_) | HintStep::LookingBack(..)) => {
                (faint("The solver is thinking… Any other key plays on."), None)
            }
            Some(HintStep::Verdict(outlook)) => {
                let next =
                    if outlook.score() < Some(gold(view)) { "how far to undo" } else { "what to look at" };
                (verdict(outlook, view), Some(next))
            }
            Some(HintStep::WayBack(outlook, way)) => {
                let is_winnable = outlook.line().is_some();
                let next = match way {
                    _ if is_winnable => Some("go on from here"),
                    Some(_) => Some("undo that far"),
                    None => None,
                };
                (said(way_back(way.as_ref(), if is_winnable { "gold" } else { "a win" })), next)
            }
            Some(HintStep::Fault(outlook)) => {
                (strong(Contradiction::IN_SHORT, Hue::Orange), outlook.line().and(Some("what to look at")))
            }
            Some(HintStep::Subject(decision)) => {
                (said(subject(decision.subject, view)), Some("the next move"))
            }
            Some(HintStep::Move(decision)) => (said(format!("{}.", decision.words)), Some("do it for me")),
        }
    }
}

fn verdict(outlook: &Outlook, view: View) -> Span<'static> {
    let gold = gold(view);
    match *outlook {
        Outlook::Lost => strong("This position can no longer be won. That is proven.", Hue::Red),
        Outlook::Unknown => strong(
            "The solver does not know: it found no win from here, and no proof against one.",
            Hue::Orange,
        ),
        Outlook::Winnable { .. } if gold == 0 => strong("This position can still be won.", Hue::Lime),
        Outlook::Winnable { score, .. } if score >= gold => {
            strong("This position can still be won, and gold is within reach.", Hue::Lime)
        }
        Outlook::Winnable { score, .. } => {
            let doubt = if outlook.rules_out(gold) {
                "is out of reach"
            } else {
                "may be out of reach; the solver does not know"
            };
            strong(
                format!(
                    "This position can still be won, with a score of {score}. Gold takes {gold}, which {doubt}."
                ),
                Hue::Yellow,
            )
        }
    }
}

fn way_back(way: Option<&WayBack>, goal: &str) -> String {
    let Some(WayBack { undos, mistake, is_proven, .. }) = way else {
        return format!("The solver finds no way to {goal} from any earlier position either.");
    };
    let doubt = if *is_proven { "" } else { " Fewer may do." };
    format!("For {goal}, undo {}, to before this: {mistake}.{doubt}", counted(*undos, "decision"))
}

fn subject(subject: Subject, view: View) -> String {
    let key = |action| view.env.keys().label(action);
    match subject {
        Subject::Cell(pos) => {
            format!("Look at {}.", narrate::the(&narrate::thing_at(pos, view.state, &view.content.data)))
        }
        Subject::Belongings => format!("Look at what you carry ({}).", key(Action::Inventory)),
        Subject::BuyMenu => format!("Look at the buy menu ({}).", key(Action::Buy)),
        Subject::Recipes => "Look at the recipes, and at what is in your basket.".into(),
    }
}

/// A box at the foot of the screen. Returns the room in it, and the row under it.
fn draw_box(frame: &mut Frame, title: String, env: &Env) -> (Rect, Rect) {
    let [_, area, last_row] = env.page().layout(&Layout::vertical([Fill(1), Length(BOX_ROWS), Length(1)]));
    let area = middle(area, BOX_WIDTH, area.height);
    frame.render_widget(Panel::new(title, Hue::Cyan), area);
    (inside(area), last_row)
}

impl Mode for HintPopup {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (cell, path): (_, &[Pos]) = match &self.step {
            Some(HintStep::Subject(Decision { subject: Subject::Cell(pos), .. })) => (Some(*pos), &[]),
            Some(HintStep::Move(Decision { subject: Subject::Cell(pos), path, .. })) => (Some(*pos), path),
            Some(HintStep::WayBack(_, Some(way))) => (way.cell, &[]),
            _ => (None, &[]),
        };
        let title = format!("Hint {}, noted in your result", self.count);
        let (port, (room, last_row)) = match view.patch() {
            Some(patch) => {
                let is_foraging = view.state.phase != Phase::Mixing;
                (is_foraging.then(|| ForageLayout::of(patch, view).port), draw_box(frame, title, view.env))
            }
            None => {
                let field = Field::around(cell.unwrap_or(view.state.hero.pos), view);
                frame.render_widget(Clear, view.env.area);
                field.draw(frame, strong(title, Hue::Cyan), view);
                (Some(field.port), (field.panel, field.hints))
            }
        };
        if let Some((port, cell)) = port.zip(cell) {
            for &pos in path {
                port.highlight(frame.buffer_mut(), pos, ink(Hue::Cyan).reversed());
            }
            let tag = Span::styled("?", ink(Hue::Cyan).bold().reversed());
            tags::draw(
                frame.buffer_mut(),
                port,
                vec![tags::Tag { pos: cell, label: None, text: Some(tag) }],
                path,
                view,
            );
            port.highlight(frame.buffer_mut(), cell, ink(Hue::White).bold().reversed());
        }
        let (words, next) = self.words(view);
        frame.render_widget(Clear, room);
        frame.render_widget(Lines::new(wrapped(&words, room.width)), room);
        let mut hints = Vec::new();
        if let Some(next) = next {
            hints.push(hint(view.env.keys().label(Action::Hint), next));
        }
        if matches!(self.step, Some(HintStep::WayBack(Outlook::Winnable { .. }, Some(_)))) {
            hints.push(hint(Key::Enter, "undo that far"));
        }
        frame.render_widget(Clear, last_row);
        Hints::new(hints, [hint(Key::Esc, "enough")]).draw(frame, last_row, view.env);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        match (input, &self.step) {
            (Input::Key(Key::Esc), _) => Next::Close,
            (Input::Key(Key::Enter), Some(HintStep::WayBack(_, Some(way)))) => {
                Self::go_back(way, session, env)
            }
            (Input::Key(key), _) if key == Key::Enter || env.keys().action(key) == Some(Action::Hint) => {
                if self.is_waiting() {
                    Next::Stay
                } else {
                    self.go_on(session, env)
                }
            }
            _ if input.is_press() => Next::Pass(input),
            _ => Next::Stay,
        }
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn wake(&self, view: View) -> Option<Duration> {
        self.is_waiting().then_some(view.env.now + POLL)
    }

    fn tick(&mut self, session: &mut Session, env: &mut Env) -> Next {
        if self.is_waiting()
            && let Some(step) = self.step.take()
        {
            return Next::open(Self::at(step, session, env));
        }
        Next::Stay
    }
}
