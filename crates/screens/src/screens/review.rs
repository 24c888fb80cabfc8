//! The decisions of a finished run that cost the most, each with its place in the replay.

use super::Screen;
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::job::{Job, POLL};
use crate::navigation::Go;
use crate::questions::{Answer, Question, Topic};
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list;
use crate::widgets::text::{Lines, labelled, wrapped};
use engine::base::position::Dir;
use engine::base::text::counted;
use engine::content::defs::look::Hue;
use engine::game::command::Command;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use records::playback::Recording;
use records::run::Run;
use solver::Contradiction;
use solver::hindsight::{self, Cost, Regret};
use solver::hints::Outlook;
use std::time::Duration;

const PRACTISE: char = 'p';
const LABEL: u16 = 13;

pub struct Review {
    recording: Recording,
    commands: Vec<Command>,
    score: Option<u64>,
    job: Job,
    chosen: usize,
}

fn practise_key(env: &Env) -> Key {
    env.keys().own_keys(&[PRACTISE], Action::scrolls)[0]
}

/// The box, the heading, a place for each decision, and the hints.
fn parts(env: &Env) -> (Rect, Rect, [Rect; 3], Rect) {
    let [area, hints] = middle(env.area, 100, 27).layout(&Layout::vertical([Fill(1), Length(1)]));
    let [heading, places @ ..] =
        inside(area).layout::<4>(&Layout::vertical([Length(2), Fill(1), Fill(1), Fill(1)]));
    (area, heading, places, hints)
}

impl Review {
    /// `proof` is a Descent's, and `plan` is a line from the start that may win.
    pub fn new(mut recording: Recording, proof: Option<Vec<Command>>, plan: Vec<Command>, env: &Env) -> Self {
        let played = recording.play_whole();
        let commands = played.commands();
        let score = played.state.score(&played.content.data);
        let job = Job::start(&*env.host, Question::about(recording.clone(), Topic::Review { proof, plan }));
        Self { recording, commands, score, job, chosen: 0 }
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

    fn practise(&self, regret: &Regret, env: &mut Env) -> Go {
        let mut session =
            Session::resume(Run::practice(self.recording.clone(), regret.kept, env.host.runs()), env);
        session.plan = [&self.commands[..regret.kept], &regret.line].concat();
        let [undo, hint] = [Action::Undo, Action::Hint].map(|action| env.keys().label(action));
        session.say(format!("This is practice: {undo} undoes, and {hint} gives hints."));
        Go::play(session)
    }
}

fn lines(regret: &Regret, number: usize, is_chosen: bool, room: Rect) -> Vec<Line<'static>> {
    let Regret { turn, depth, hp, deed, advice, .. } = regret;
    let (cost, hue) = match (regret.cost, regret.is_proven) {
        (Cost::TheWin, true) => ("Cost you the win".into(), Hue::Red),
        (Cost::TheWin, false) => ("May have cost you the win".into(), Hue::Red),
        (Cost::Points(points), true) => (format!("Cost {}", counted(points, "point")), Hue::Orange),
        (Cost::Points(points), false) => (format!("Cost about {}", counted(points, "point")), Hue::Orange),
    };
    let marker = strong(format!("{} {number} ", if is_chosen { '►' } else { ' ' }), Hue::Yellow);
    let cost =
        if is_chosen { Span::styled(cost, strong("", hue).style.reversed()) } else { strong(cost, hue) };
    let mut lines = vec![marker + cost + faint(format!("  turn {turn}, level {depth}, {hp} HP"))];
    lines.extend(labelled("    You", LABEL, plain(deed.clone()), room.width));
    for (index, words) in advice.iter().enumerate() {
        let label = if index == 0 { "    Solver" } else { "    then" };
        let rows = labelled(label, LABEL, tint(words.clone(), Hue::Cyan), room.width);
        if index > 0 && lines.len() + rows.len() >= room.height.into() {
            break;
        }
        lines.extend(rows);
    }
    lines
}

impl Screen for Review {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let (area, heading, places, last_row) = parts(env);
        frame.render_widget(Panel::new(format!("Review: {}", self.recording.content.name), Hue::Cyan), area);
        frame.render_widget(Lines::new(wrapped(&self.heading(), heading.width)), heading);
        for (index, (regret, room)) in self.regrets().iter().zip(places).enumerate() {
            frame.render_widget(Lines::new(lines(regret, index + 1, index == self.chosen, room)), room);
        }
        let mut hints = Vec::new();
        if !self.regrets().is_empty() {
            hints.extend([
                hint("↑↓", "choose"),
                hint(Key::Enter, "see it in the replay"),
                hint(practise_key(env), "practise from there"),
            ]);
        }
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, last_row, env);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        let count = self.regrets().len().max(1);
        let pointed = match input {
            _ if list::goes_back(input, env) => return Go::Back,
            Input::Key(key) => env.keys().numbered(key).or(match env.keys().direction(key) {
                Some(Dir::Up) => Some((self.chosen + count - 1) % count),
                Some(Dir::Down) => Some((self.chosen + 1) % count),
                _ => None,
            }),
            Input::Mouse(_, at) => parts(env).2.iter().position(|place| place.contains(at)),
            Input::Resize(..) => None,
        };
        let pointed = pointed.filter(|&index| index < count);
        self.chosen = pointed.unwrap_or(self.chosen);
        let Some(regret) = self.regrets().get(self.chosen) else { return Go::Stay };
        let is_click = pointed.is_some() && matches!(input, Input::Mouse(Pointer::Press, _));
        match input {
            Input::Key(key) if key == practise_key(env) => self.practise(regret, env),
            _ if is_click || input == Input::Key(Key::Enter) => {
                Go::Replay(Box::new(self.recording.clone()), Some(regret.clone().into()))
            }
            _ => Go::Stay,
        }
    }

    fn wake(&self, env: &Env) -> Option<Duration> {
        self.job.is_running().then_some(env.now + POLL)
    }

    fn tick(&mut self, env: &mut Env) -> Go {
        self.job.collect(env.is_scripted());
        Go::Stay
    }
}
