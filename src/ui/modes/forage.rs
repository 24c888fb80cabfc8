//! Gathering ingredients against the clock.

use super::anywhere::{anywhere, help_and_menu};
use super::inventory::Inventory;
use super::{Mode, Next};
use crate::game::command::Command;
use crate::ui::env::Env;
use crate::ui::input::keymap::Action;
use crate::ui::input::{Input, Key};
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::settings::Setting;
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::wilderness;
use ratatui::Frame;
use std::time::Duration;

pub struct Forage {
    /// When the clock last moved.
    pub last_turn: Duration,
}

impl Forage {
    fn act(&mut self, command: Command, session: &mut Session, env: &mut Env) {
        let turn = session.state().turn;
        session.attempt(command, env);
        if session.state().turn != turn {
            self.last_turn = env.now;
        }
    }
}

impl Mode for Forage {
    fn draw(&self, view: View, frame: &mut Frame) {
        let Some(patch) = view.content.patch(view.state.stage) else { return };
        let last_row = wilderness::draw(frame, &view.content.data[patch], view);
        let clock = if view.env.settings.is_on(Setting::RealTime) {
            "gather; the clock is running"
        } else {
            "gather; each step takes time"
        };
        let hints = vec![hint(view.env.keys().moves(), clock), hint(Key::Enter, "stop and mix")];
        frame.render_widget(Hints::new(hints, help_and_menu(view.env)), last_row);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let Input::Key(key) = input else { return Next::Stay };
        match (key, env.keys().direction(key), env.keys().action(key)) {
            (Key::Enter, ..) => self.act(Command::Leave, session, env),
            (_, Some(dir), _) => self.act(Command::Move(dir), session, env),
            (.., Some(Action::Wait)) => self.act(Command::Wait, session, env),
            (.., Some(Action::Drink)) => self.act(Command::Drink, session, env),
            (.., Some(Action::Inventory)) => return Next::open(Inventory::default()),
            (Key::Tab, ..) => self.act(Command::NextWeapon, session, env),
            (.., None | Some(Action::Help | Action::Messages)) => return anywhere(key, session, env),
            (.., Some(_)) => session.say("That key does not work in the wilderness."),
        }
        Next::Stay
    }

    fn wake(&self, view: View) -> Option<Duration> {
        let turn = Duration::from_secs(1) / view.content.data.rules.turns_per_second;
        view.env.settings.is_on(Setting::RealTime).then_some(self.last_turn + turn)
    }

    /// Real time is a wait that the game gives for the player, so it is saved and replayed like any other.
    fn tick(&mut self, session: &mut Session, env: &mut Env) -> Next {
        if self.wake(session.view(env)).is_some_and(|due| env.now >= due) {
            self.act(Command::Wait, session, env);
        }
        Next::Stay
    }
}
