//! The levels below, with their prices for the hero as they stand.

use super::targeting::step_from;
use super::{Mode, Next, look};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer};
use crate::presenter::{Presenter, View};
use crate::session::Session;
use crate::style::{faint, plain, strong};
use crate::widgets::bestiary::LEGEND;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::{Lines, wrapped};
use crate::widgets::{side, tags};
use engine::base::position::{Dir, Pos};
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::game::rules::stages;
use engine::game::state::State;
use engine::game::travel::targets::targets;
use ratatui::Frame;

pub struct Ahead {
    /// The hero, put at the start of that level.
    state: State,
    presenter: Presenter,
    cursor: Option<Pos>,
}

/// The stages that are levels and lie below the hero, in a Descent.
fn below(state: &State, content: &Content) -> Vec<usize> {
    let is_shown = |&stage: &usize| content.about.descent.is_some() && content.level(stage).is_some();
    (state.stage + 1..content.stages.len()).filter(is_shown).collect()
}

impl Ahead {
    pub fn is_possible(view: View) -> bool {
        !below(view.state, view.content).is_empty()
    }

    pub fn next(view: View) -> Option<Self> {
        Some(Self::at(*below(view.state, view.content).first()?, view))
    }

    fn at(stage: usize, view: View) -> Self {
        let mut state = view.state.clone();
        stages::enter(&mut state, view.content, stage, &mut Vec::new());
        Self { state, presenter: Presenter::default(), cursor: None }
    }

    fn view<'a>(&'a self, of_the_game: View<'a>) -> View<'a> {
        self.presenter.view(of_the_game.env, of_the_game.content, &self.state)
    }

    fn field(&self, view: View) -> Field {
        Field::around(self.cursor.unwrap_or(self.state.hero.pos), view)
    }

    /// The level that a key asks for.
    fn turned_to(&self, key: Key, view: View) -> Option<usize> {
        let levels = below(view.state, view.content);
        let keys = view.env.keys();
        if let Some(index) = keys.numbered(key) {
            let has_that_depth =
                |&stage: &usize| view.content.level(stage).is_some_and(|it| it.depth as usize == index + 1);
            return levels.into_iter().find(has_that_depth);
        }
        let at = levels.iter().position(|&stage| stage == self.state.stage)?;
        match keys.direction(key)? {
            Dir::Left | Dir::Up => levels.get(at.checked_sub(1)?).copied(),
            Dir::Right | Dir::Down => levels.get(at + 1).copied(),
        }
    }
}

impl Mode for Ahead {
    fn draw(&self, of_the_game: View, frame: &mut Frame) {
        let view = self.view(of_the_game);
        let field = self.field(view);
        if let Some(pos) = self.cursor {
            look::draw_cell(frame, field, pos, view);
        } else {
            field.draw(
                frame,
                strong(format!("Looking ahead at level {}", self.state.depth), Hue::Cyan),
                view,
            );
            let what = plain("Beside each monster are the HP that it would take from you as you are now.");
            let lines = [what, faint(LEGEND)].map(|text| wrapped(&text, field.panel.width));
            frame.render_widget(Lines::new(lines.concat()), field.panel);
        }
        tags::draw(frame.buffer_mut(), field.port, tags::prices(field.port, view), &[], view);
        let mut hints = vec![hint("←→", "another level"), hint(view.env.keys().tab(), "look at a thing")];
        hints.extend(side::hint_to_swap(field.side, view));
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, field.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        repeat.input.key().is_some_and(|key| view.env.keys().action(key) != Some(Action::Overview))
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let of_the_game = session.view(env);
        let view = self.view(of_the_game);
        match input {
            Input::Key(key) => match (env.keys().action(key), env.keys().tab_step(key)) {
                _ if key == Key::Esc => return Next::Close,
                (Some(Action::Overview), _) => return Next::Close,
                (Some(Action::Ledger), _) => env.shows_ledger = !env.shows_ledger,
                (_, Some(step)) => {
                    self.cursor = step_from(&targets(&self.state, &view.content.data), self.cursor, step)
                }
                _ => {
                    if let Some(stage) = self.turned_to(key, of_the_game) {
                        *self = Self::at(stage, of_the_game);
                    }
                }
            },
            Input::Mouse(Pointer::Press, at) => self.cursor = self.field(view).pointed_at(at, view),
            Input::Mouse(..) | Input::Resize(..) => {}
        }
        Next::Stay
    }
}
