//! A run beside the solver's: level by level, and then the decisions that cost the most, each on its map.

use super::Screen;
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::job::{Job, POLL};
use crate::navigation::Go;
use crate::presenter::Presenter;
use crate::questions::{Answer, Question, Topic};
use crate::session::Session;
use crate::style::{faint, ink, strong, tint};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list;
use crate::widgets::map::{Map, Viewport};
use crate::widgets::stairways::{self, Stairways};
use crate::widgets::tags::{self, Tag};
use crate::widgets::text::{Lines, labelled, wrapped};
use engine::base::position::Dir;
use engine::base::text::counted;
use engine::content::defs::look::Hue;
use engine::game::command::Command;
use engine::game::decisions::after;
use engine::game::state::State;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use records::playback::Recording;
use solver::Contradiction;
use solver::hindsight::{self, Cost, Regret};
use solver::hints::Outlook;
use solver::telling::decision::{Decision, Subject};
use std::time::Duration;

const PRACTISE: char = 'p';
const LABEL: u16 = 10;
/// The map leaves so many rows to a decision's words.
const LEAST_FOR_WORDS: u16 = 6;
const YOU: Hue = Hue::Orange;
const SOLVER: Hue = Hue::Cyan;

pub struct Review {
    recording: Recording,
    start: State,
    commands: Vec<Command>,
    score: Option<u64>,
    job: Job,
    /// What the player and the solver took down each stairway. Empty in a dungeon of one level.
    stairways: [Stairways; 2],
    /// The levels are shown, and not yet the chosen decision.
    is_at_levels: bool,
    chosen: usize,
}

fn practise_key(env: &Env) -> Key {
    env.keys().own_keys(&[PRACTISE], Action::scrolls)[0]
}

/// The box, the heading, the body and the hints.
fn parts(env: &Env) -> [Rect; 4] {
    let [area, hints] = middle(env.area, 100, 32).layout(&Layout::vertical([Fill(1), Length(1)]));
    let [heading, body] = inside(area).layout(&Layout::vertical([Length(2), Fill(1)]));
    [area, heading, body, hints]
}

impl Review {
    /// `proof` is a Descent's, and `plan` is a line from the start that may win.
    pub fn new(mut recording: Recording, proof: Option<Vec<Command>>, plan: Vec<Command>, env: &Env) -> Self {
        let played = recording.play_whole();
        let commands = played.commands();
        let score = played.state.score(&played.content.data);
        let start = played.opening();
        let job = Job::start(&*env.host, Question::about(recording.clone(), Topic::Review { proof, plan }));
        Self {
            recording,
            start,
            commands,
            score,
            job,
            stairways: Default::default(),
            is_at_levels: true,
            chosen: 0,
        }
    }

    fn review(&self) -> Option<&hindsight::Review> {
        match &self.job.answer {
            Some(Answer::Review(review)) => Some(review),
            _ => None,
        }
    }

    fn regrets(&self) -> &[Regret] {
        match self.review() {
            Some(review) => &review.regrets,
            None => &[],
        }
    }

    fn heading(&self) -> Span<'static> {
        if self.job.is_running() {
            return faint("The solver is looking back through your run…");
        }
        if self.review().is_some_and(|review| review.fault.is_some()) {
            return strong(Contradiction::IN_SHORT, Hue::Orange);
        }
        let text = match self.review().map(|review| &review.best) {
            Some(Outlook::Lost) => "This run could never be won. That is proven.".into(),
            None | Some(Outlook::Unknown) => "The solver finds no win from any moment of this run.".into(),
            Some(&Outlook::Winnable { score: best, bound, .. }) => {
                let is_proven = bound == Some(best);
                let whose = if is_proven { "The proven best" } else { "The solver's best" };
                match self.score {
                    Some(score) if score == best && is_proven => {
                        format!("{whose} is your own {score}. No decision cost anything.")
                    }
                    Some(score) if score >= best => {
                        format!(
                            "{whose} is {best}, and you scored {score}. It has nothing to teach you here."
                        )
                    }
                    Some(score) if self.regrets().is_empty() => {
                        format!("{whose} is {best}, and you scored {score}. No single decision stands out.")
                    }
                    Some(score) => format!("{whose} is {best}, and you scored {score}."),
                    None => format!("{whose} is a win with {best}."),
                }
            }
        };
        strong(text, Hue::Cyan)
    }

    fn has_levels(&self) -> bool {
        self.stairways[1].len() > 1
    }

    fn shows_levels(&self) -> bool {
        self.is_at_levels && self.has_levels()
    }

    /// Goes so many pages on. The levels are the first, if there are any.
    fn turn(&mut self, step: isize) {
        let before = usize::from(self.has_levels());
        let page = if self.shows_levels() { 0 } else { before + self.chosen };
        let page = list::round(page, step, (before + self.regrets().len()).max(1));
        (self.is_at_levels, self.chosen) = (page < before, page.saturating_sub(before));
    }

    fn draw_levels(&self, frame: &mut Frame, area: Rect) {
        let [yours, solvers] = &self.stairways;
        let mut rows = stairways::rows(yours, solvers, area.width, &self.recording.content.data);
        let mut below = vec![faint("▾ marks where you had less.").into(), Line::default()];
        for (index, regret) in self.regrets().iter().enumerate() {
            below.push(headline(regret, index + 1));
        }
        rows.truncate(usize::from(area.height).saturating_sub(below.len()));
        rows.extend(below);
        frame.render_widget(Lines::new(rows), area);
    }

    /// The two choices in words, and on the map.
    fn draw_decision(&self, frame: &mut Frame, regret: &Regret, area: Rect, env: &Env) {
        let content = &*self.recording.content;
        let state = after(content, &self.start, &self.commands[..regret.kept]);
        let map_rows = (state.level.tiles.height() as u16).min(area.height.saturating_sub(LEAST_FOR_WORDS));
        let [map, words] = area.layout(&Layout::vertical([Length(map_rows), Fill(1)]));
        let text = lines(regret, self.chosen + 1, words);
        frame.render_widget(Lines::new(text), words);
        let choices = [(&regret.line[..], SOLVER, "solver"), (&self.commands[regret.kept..], YOU, "you")];
        let presenter = Presenter::default();
        let view = presenter.view(env, content, &state);
        let port = Viewport::around(state.hero.pos, map, 1, view);
        frame.render_widget(Map { port, view }, port.area);
        let mut marks = Vec::new();
        let mut paths = Vec::new();
        for (line, hue, who) in choices {
            let Some(decision) = Decision::first(content, &state, line) else { continue };
            for &pos in &decision.path {
                port.highlight(frame.buffer_mut(), pos, ink(hue).reversed());
            }
            paths.extend(&decision.path);
            let pos = if let Subject::Cell(pos) = decision.subject { pos } else { state.hero.pos };
            port.highlight(frame.buffer_mut(), pos, ink(hue).bold().reversed());
            marks.push(Tag { pos, label: Some(who.into()), text: None });
        }
        tags::draw(frame.buffer_mut(), port, marks, &paths, view);
    }
}

fn headline(regret: &Regret, number: usize) -> Line<'static> {
    let Regret { turn, depth, hp, .. } = regret;
    let (cost, hue) = match (regret.cost, regret.is_proven) {
        (Cost::TheWin, true) => ("Cost you the win".into(), Hue::Red),
        (Cost::TheWin, false) => ("May have cost you the win".into(), Hue::Red),
        (Cost::Points(points), true) => (format!("Cost {}", counted(points, "point")), Hue::Orange),
        (Cost::Points(points), false) => (format!("Cost about {}", counted(points, "point")), Hue::Orange),
    };
    strong(format!("{number} "), Hue::Yellow)
        + strong(cost, hue)
        + faint(format!("  turn {turn}, level {depth}, {hp} HP"))
}

fn lines(regret: &Regret, number: usize, room: Rect) -> Vec<Line<'static>> {
    let Regret { deed, advice, .. } = regret;
    let mut lines = vec![headline(regret, number)];
    lines.extend(labelled("  You", LABEL, tint(deed.clone(), YOU), room.width));
    for (index, words) in advice.iter().enumerate() {
        let label = if index == 0 { "  Solver" } else { "  then" };
        let rows = labelled(label, LABEL, tint(words.clone(), SOLVER), room.width);
        if index > 0 && lines.len() + rows.len() > room.height.into() {
            break;
        }
        lines.extend(rows);
    }
    lines
}

impl Screen for Review {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let [area, heading, body, last_row] = parts(env);
        let mut panel = Panel::new(format!("Review: {}", self.recording.content.name), Hue::Cyan);
        let regret = self.regrets().get(self.chosen).filter(|_| !self.shows_levels());
        if regret.is_some() {
            panel = panel.footer(faint(format!("decision {} of {}", self.chosen + 1, self.regrets().len())));
        }
        frame.render_widget(panel, area);
        frame.render_widget(Lines::new(wrapped(&self.heading(), heading.width)), heading);
        let mut hints = Vec::new();
        if let Some(regret) = regret {
            self.draw_decision(frame, regret, body, env);
            hints.extend([
                hint("↑↓", "turn the page"),
                hint(Key::Enter, "see it in the replay"),
                hint(practise_key(env), "practise from there"),
            ]);
        } else if self.shows_levels() {
            self.draw_levels(frame, body);
            hints.extend((!self.regrets().is_empty()).then(|| hint("↓", "the decisions that mattered")));
        }
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, last_row, env);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        if list::goes_back(input, env) {
            return Go::Back;
        }
        let keys = env.keys();
        let key = match input {
            Input::Key(key) => key,
            Input::Mouse(Pointer::Press, _) => Key::Tab,
            Input::Mouse(..) | Input::Resize(..) => return Go::Stay,
        };
        if let Some(index) = keys.numbered(key).filter(|&index| index < self.regrets().len()) {
            (self.is_at_levels, self.chosen) = (false, index);
        } else if let Some(dir) = keys.direction(key) {
            self.turn(if matches!(dir, Dir::Up | Dir::Left) { -1 } else { 1 });
        } else if let Some(step) = keys.tab_step(key) {
            self.turn(step);
        } else if let Some(regret) = self.regrets().get(self.chosen) {
            if key == practise_key(env) {
                return Go::play(Session::practice(self.recording.clone(), regret.kept, &regret.line, env));
            } else if key == Key::Enter {
                return Go::Replay(Box::new(self.recording.clone()), Some(regret.clone().into()));
            }
        }
        Go::Stay
    }

    fn wake(&self, env: &Env) -> Option<Duration> {
        self.job.is_running().then_some(env.now + POLL)
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        let was_running = self.job.is_running();
        self.job.collect(env.is_scripted());
        if was_running && let Some(line) = self.review().and_then(|review| review.best.line()) {
            let of = |line| stairways::of(&self.recording.content, &self.start, line);
            self.stairways = [of(&self.commands), of(line)];
        }
        Go::Stay
    }
}
