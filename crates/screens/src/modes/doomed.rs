//! What can be done once it is proven that the level cannot be got past.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::{Input, Key};
use crate::job::{Job, POLL};
use crate::navigation::Go;
use crate::presenter::View;
use crate::questions::{Answer, Question, Topic};
use crate::session::Session;
use crate::style::faint;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::Menu;
use crate::widgets::text::Lines;
use engine::content::defs::look::Hue;
use engine::game::command::Command;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use std::time::Duration;

#[derive(Clone, Copy)]
enum Choice {
    Review,
    Practise,
    PlayOn,
}

pub struct Doomed {
    menu: Menu<Choice>,
    /// For the position to practise from.
    search: Option<Job>,
}

/// The box, its menu and its last row.
fn parts(env: &Env) -> [Rect; 3] {
    let area = middle(env.area, 74, 7);
    let [menu, last_row] = inside(area).layout(&Layout::vertical([Fill(1), Length(1)]));
    [area, menu, last_row]
}

impl Doomed {
    pub fn new() -> Self {
        let entries = vec![
            ('h', "Review the run", Choice::Review),
            ('p', "Give up, and practise from the last position that could be won", Choice::Practise),
            ('r', "Play on", Choice::PlayOn),
        ];
        Self { menu: Menu::new(entries, |_| None), search: None }
    }
}

impl Mode for Doomed {
    fn draw(&self, view: View, frame: &mut Frame) {
        let [area, menu, last_row] = parts(view.env);
        frame.render_widget(Panel::new("This level cannot be left alive", Hue::Red), area);
        self.menu.draw(frame, menu, view.env);
        let footer = match self.search {
            Some(_) => "The solver is looking for that position…",
            None => "Every way on has been tried, and none survives.",
        };
        frame.render_widget(Lines::one(faint(footer)).centred(), last_row);
        Hints::new([hint("↑↓", "choose"), hint(Key::Enter, "go")], [hint(Key::Esc, "play on")])
            .offer(view.env);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if input == Input::Key(Key::Esc) {
            return Next::Close;
        }
        match self.menu.handle(input, parts(env)[1], env) {
            Some(Choice::Review) => return Next::Go(Go::Review(Box::new(session.run.recording()))),
            Some(Choice::PlayOn) => return Next::Close,
            Some(Choice::Practise) if self.search.is_none() => {
                let question = Question::about(session.run.recording(), Topic::LastChance);
                self.search = Some(Job::start(&*env.host, question));
            }
            Some(Choice::Practise) | None => {}
        }
        self.tick(session, env)
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn wake(&self, view: View) -> Option<Duration> {
        self.search.is_some().then_some(view.env.now + POLL)
    }

    fn tick(&mut self, session: &mut Session, env: &mut Env) -> Next {
        let Some(answer) = self.search.as_mut().and_then(|job| job.take(env.is_scripted())) else {
            return Next::Stay;
        };
        let (kept, line) = match answer {
            Some(Answer::LastChance(Some(way))) => (way.kept, way.line),
            _ => (0, session.proof.clone().unwrap_or_default()),
        };
        let recording = session.run.recording();
        session.attempt(Command::GiveUp, env);
        Next::Go(Go::play(Session::practice(recording, kept, &line, env)))
    }
}
