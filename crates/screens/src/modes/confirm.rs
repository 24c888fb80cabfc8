//! Questions before a wasted sip, and before a fight or a step that would kill the hero, or spend a charm to save them.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::style::strong;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::{Lines, shortened};
use crate::widgets::{forecasts, prices};
use engine::base::position::{Dir, Pos};
use engine::base::text::noun;
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::game::command::Command;
use engine::game::forecast::{Encounter, Forecast};
use engine::game::item::Item;
use engine::game::rules::movement::{Entry, entry};
use engine::game::state::State;
use ratatui::Frame;

pub const YES: Key = Key::Char('y');

const WASTED: &str = "You are at full HP. Do it again to use it all the same.";

/// True if the fixture there would heal nothing, and the player has only now been told so.
pub fn warns_of_waste(pos: Pos, session: &mut Session, env: &Env) -> bool {
    let state = session.state();
    let data = &session.run.content().data;
    let is_news = state.level.fixtures.get(&pos).is_some_and(|it| prices::is_healing(&data[it.def]))
        && state.hero.hp == state.hero.max_hp(data)
        && !env.is_scripted()
        && !session.presenter.messages.ends_with(WASTED);
    if is_news {
        session.say(WASTED);
    }
    is_news
}

pub struct Confirm {
    pub dir: Dir,
}

impl Confirm {
    /// One step too many must not be the answer, however the keys are mapped.
    fn yes(&self, env: &Env) -> Key {
        if env.keys().action(YES) == Some(Action::Move(self.dir)) { Key::Enter } else { YES }
    }

    /// What the hero wears and would lose by a step that they survive.
    pub fn charm_at_stake(dir: Dir, state: &State, content: &Content) -> Option<Item> {
        // Most steps are plain ones, and need no forecast.
        let entry = entry(&state.level, state.hero.pos.step(dir), &content.data);
        if !matches!(entry, Entry::Fight(_) | Entry::Boulder | Entry::Eventful) {
            return None;
        }
        let forecast = Forecast::of_command(state, content, Command::Move(dir)).ok()?;
        if forecast.is_fatal() { None } else { forecast.destroyed.first().copied() }
    }
}

impl Mode for Confirm {
    fn draw(&self, view: View, frame: &mut Frame) {
        let field = Field::of(view);
        let state = view.state;
        let data = &view.content.data;
        let yes = self.yes(view.env);
        field.draw(frame, strong("Are you sure?", Hue::Red), view);
        let charm = Self::charm_at_stake(self.dir, state, view.content);
        let (harm, end) = match charm {
            Some(charm) => (format!("cost you the {}", noun(&charm.name(data))), "and lose it"),
            None => ("kill you".into(), "and die"),
        };
        let (question, prices, verb) = match state.monster_at(state.hero.pos.step(self.dir)) {
            Some(at) => {
                let name = &data[state.level.monsters[at].kind()].name;
                let forecasts = forecasts::by_weapon(&state.hero, &Encounter::new(state, at, data), data);
                (format!("The {} would {harm}. Press {yes} to fight anyway.", noun(name)), forecasts, "fight")
            }
            None => {
                (format!("That would {harm}. Press {yes} to do it anyway."), prices::around_hero(view), "go")
            }
        };
        let mut lines = vec![strong(question, Hue::Red).into()];
        lines.extend(prices.into_iter().map(|line| shortened(line, field.panel.width)));
        frame.render_widget(Lines::new(lines), field.panel);
        Hints::new([hint(yes, format!("{verb} {end}")), hint("Any other key", "step back")], []).draw(
            frame,
            field.hints,
            view.env,
        );
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        match input {
            Input::Key(key) if key == self.yes(env) => {
                let is_survived =
                    Self::charm_at_stake(self.dir, session.state(), session.run.content()).is_some();
                session.attempt(
                    if is_survived { Command::Move(self.dir) } else { Command::Attack(self.dir) },
                    env,
                )
            }
            Input::Key(_) | Input::Mouse(Pointer::Press, _) => session.say("You think better of it."),
            Input::Mouse(..) | Input::Resize(..) => return Next::Stay,
        }
        Next::Close
    }
}
