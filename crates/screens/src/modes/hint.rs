//! A hint, a step for each press of its key. The solver works in the background, and any other key plays on.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::job::Job;
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, ink, strong};
use crate::widgets::field::Field;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::tags;
use crate::widgets::text::{Lines, wrapped};
use crate::widgets::wilderness::Clearing;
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
use solver::hints::{self, FOR_A_HINT, Outlook, WayBack};
use solver::telling::decision::{Decision, Subject};
use std::time::Duration;

/// Most answers come within a few of these.
const POLL: Duration = Duration::from_millis(15);
/// Of the box that holds a hint where there is no panel for it.
const BOX: (u16, u16) = (80, 6);

enum Step {
    Asking(Job<Outlook>),
    /// Whether the position can be won.
    Standing(Outlook),
    LookingBack(Outlook, Job<Option<WayBack>>),
    /// How far to undo.
    WayBack(Outlook, Option<WayBack>),
    /// What to look at.
    Subject(Decision),
    Move(Decision),
}

pub struct Hinting {
    /// `None` only while it is being replaced.
    step: Option<Step>,
    /// Those of the run so far, with this one.
    count: usize,
}

/// The score that earns gold. Without medals any win will do.
fn gold(view: View) -> u64 {
    view.content.about.medals_for(view.state.seed).map_or(0, |medals| medals.gold)
}

/// A lost player is led back to a win first, and only a winning one back to gold.
fn goal(outlook: &Outlook, view: View) -> u64 {
    outlook.score().map_or(0, |_| gold(view))
}

impl Hinting {
    pub fn ask(session: &mut Session, env: &Env) -> Self {
        let (content, state) = (session.run.content().clone(), session.state().clone());
        let known = session.plan.strip_prefix(&session.run.commands()[..]).unwrap_or_default().to_vec();
        let gold = gold(session.view(env));
        let job = Job::start(&env.host, move |host| {
            Outlook::of(&content, &state, gold, &known, FOR_A_HINT.on(host.machine()))
        });
        Self::at(Step::Asking(job), session, env)
    }

    /// Each step that the player is shown counts as a hint.
    fn at(step: Step, session: &mut Session, env: &Env) -> Self {
        let step = match step {
            Step::Asking(mut job) => match job.take(env.is_scripted()) {
                Some(outlook) => Step::Standing(outlook.unwrap_or(Outlook::Unknown)),
                None => Step::Asking(job),
            },
            Step::LookingBack(outlook, mut job) => match job.take(env.is_scripted()) {
                Some(way) => Step::WayBack(outlook, way.flatten()),
                None => Step::LookingBack(outlook, job),
            },
            step => step,
        };
        let hinting = Self { step: Some(step), count: session.run.summary().hints + 1 };
        if !hinting.is_waiting() {
            session.run.note_hint();
        }
        hinting
    }

    fn is_waiting(&self) -> bool {
        matches!(self.step, Some(Step::Asking(_) | Step::LookingBack(..)))
    }

    /// The step that points at the first decision of a winning line.
    fn following(line: &[Command], session: &mut Session) -> Option<Step> {
        session.plan = [&session.run.commands(), line].concat();
        Decision::first(session.run.content(), session.state(), line).map(Step::Subject)
    }

    fn go_on(&mut self, session: &mut Session, env: &mut Env) -> Next {
        let gold = gold(session.view(env));
        let step = match self.step.take() {
            Some(Step::Standing(outlook)) if outlook.score() < Some(gold) => {
                let (content, start) = (session.run.content().clone(), session.run.opening());
                let (commands, goal, now) =
                    (session.run.commands(), goal(&outlook, session.view(env)), outlook.clone());
                let job = Job::start(&env.host, move |host| {
                    hints::way_back(&content, &start, &commands, (goal, &now), FOR_A_HINT.on(host.machine()))
                });
                Some(Step::LookingBack(outlook, job))
            }
            Some(Step::WayBack(outlook, Some(way))) if outlook.line().is_none() => {
                return Self::go_back(&way, session, env);
            }
            Some(Step::Standing(outlook) | Step::WayBack(outlook, _)) => {
                outlook.line().and_then(|line| Self::following(line, session))
            }
            Some(Step::Subject(decision)) => Some(Step::Move(decision)),
            Some(Step::Move(decision)) => {
                session.repeat(&decision.commands, env);
                return Next::Afresh;
            }
            waiting => waiting,
        };
        step.map_or(Next::Close, |step| Next::open(Self::at(step, session, env)))
    }

    fn go_back(way: &WayBack, session: &mut Session, env: &Env) -> Next {
        session.go_back_to(way.kept, env);
        session.say(format!("Undone: {}.", counted(way.undos, "decision")));
        session.plan = [session.run.commands(), way.line.clone()].concat();
        Next::AfreshUnder(Box::new(Self::ask(session, env)))
    }

    /// What it says, and what its key does next.
    fn words(&self, view: View) -> (Span<'static>, Option<&'static str>) {
        let said = |text: String| strong(text, Hue::Cyan);
        match &self.step {
            None | Some(Step::Asking(_) | Step::LookingBack(..)) => {
                (faint("The solver is thinking… Any other key plays on."), None)
            }
            Some(Step::Standing(outlook)) => {
                let next =
                    if outlook.score() < Some(gold(view)) { "how far to undo" } else { "what to look at" };
                (standing(outlook, view), Some(next))
            }
            Some(Step::WayBack(outlook, way)) => {
                let is_winnable = outlook.line().is_some();
                let next =
                    if is_winnable { Some("go on from here") } else { way.as_ref().map(|_| "undo that far") };
                (said(way_back(way.as_ref(), if is_winnable { "gold" } else { "a win" })), next)
            }
            Some(Step::Subject(decision)) => (said(subject(decision.subject, view)), Some("the next move")),
            Some(Step::Move(decision)) => (said(format!("{}.", decision.words)), Some("do it for me")),
        }
    }
}

fn standing(outlook: &Outlook, view: View) -> Span<'static> {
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
    let [_, area, last_row] = env.page().layout(&Layout::vertical([Fill(1), Length(BOX.1 - 1), Length(1)]));
    let area = middle(area, BOX.0, area.height);
    frame.render_widget(Panel::new(title, Hue::Cyan), area);
    (inside(area), last_row)
}

impl Mode for Hinting {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (cell, path): (_, &[Pos]) = match &self.step {
            Some(Step::Subject(Decision { subject: Subject::Cell(pos), .. })) => (Some(*pos), &[]),
            Some(Step::Move(Decision { subject: Subject::Cell(pos), path, .. })) => (Some(*pos), path),
            Some(Step::WayBack(_, Some(way))) => (way.cell, &[]),
            _ => (None, &[]),
        };
        let title = format!("Hint {}, noted in your result", self.count);
        let patch = view.content.patch(view.state.stage).map(|patch| &view.content.data[patch]);
        let (port, (room, last_row)) = match patch {
            Some(patch) => {
                let is_foraging = view.state.phase != Phase::Mixing;
                (is_foraging.then(|| Clearing::of(patch, view).port), draw_box(frame, title, view.env))
            }
            None => {
                let field = Field::around(cell.unwrap_or(view.state.hero.pos), view);
                frame.render_widget(Clear, view.env.area);
                field.draw(frame, strong(title, Hue::Cyan), view);
                (Some(field.port), (field.panel, field.hints))
            }
        };
        if let Some((port, cell)) = port.zip(cell) {
            path.iter().for_each(|&pos| port.highlight(frame.buffer_mut(), pos, ink(Hue::Cyan).reversed()));
            let tag = Span::styled("?", ink(Hue::Cyan).bold().reversed());
            tags::draw(frame.buffer_mut(), port, vec![(cell, tag)], path, view);
            port.highlight(frame.buffer_mut(), cell, ink(Hue::White).bold().reversed());
        }
        let (words, next) = self.words(view);
        frame.render_widget(Clear, room);
        frame.render_widget(Lines::new(wrapped(&words, room.width)), room);
        let has_both_ways = matches!(self.step, Some(Step::WayBack(Outlook::Winnable { .. }, Some(_))));
        let next = next.map(|next| hint(view.env.keys().label(Action::Hint), next));
        let offered = has_both_ways.then(|| hint(Key::Enter, "undo that far"));
        frame.render_widget(Clear, last_row);
        frame
            .render_widget(Hints::new(next.into_iter().chain(offered), [hint(Key::Esc, "enough")]), last_row);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        match (input, &self.step) {
            (Input::Key(Key::Esc), _) => Next::Close,
            (Input::Key(Key::Enter), Some(Step::WayBack(_, Some(way)))) => Self::go_back(way, session, env),
            (Input::Key(key), _) if key == Key::Enter || env.keys().action(key) == Some(Action::Hint) => {
                // A held key must not give the whole answer away.
                if env.held || self.is_waiting() { Next::Stay } else { self.go_on(session, env) }
            }
            (Input::Key(_) | Input::Mouse(Pointer::Press, _), _) => Next::Pass(input),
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
        let is_waiting = self.is_waiting();
        self.step.take_if(|_| is_waiting).map_or(Next::Stay, |step| Next::open(Self::at(step, session, env)))
    }
}
