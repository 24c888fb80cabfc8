//! Gathering ingredients against the clock.

use super::anywhere::{anywhere, help_and_menu};
use super::briefing::Briefing;
use super::inventory::Inventory;
use super::targeting::step_from;
use super::{Mode, Next};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::settings::Setting;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::wilderness::ForageLayout;
use crate::widgets::{briefing, shelf};
use engine::base::position::Pos;
use engine::base::text::counted;

use engine::game::command::Command;
use engine::game::state::Phase;
use engine::game::travel::targets::targets;
use engine::game::travel::{self, Goal};
use ratatui::Frame;
use ratatui::layout::Position;
use ratatui::style::Style;
use std::time::Duration;

const EMPTY_HANDED: &str = "Your basket is empty. The same key again leaves the wilderness all the same.";

pub struct Forage {
    /// When the clock last moved.
    last_turn: Duration,
    /// The cell whose way is shown.
    hovered: Option<Pos>,
    /// It was chosen by key, so Enter walks there.
    is_chosen: bool,
    /// The shelf shows what its potions do, in place of their riddles.
    shows_effects: bool,
}

/// The nearest of the ingredient with this index.
fn ingredient(index: usize, view: View) -> Option<Goal> {
    view.patch()?.grows.get(index).map(|&(kind, _)| Goal::Item(kind))
}

fn has_time_for_all(view: View) -> bool {
    view.patch().is_some_and(|patch| !shelf::has_exclusive_bonuses(patch))
}

impl Forage {
    pub fn new(now: Duration) -> Self {
        Self { last_turn: now, hovered: None, is_chosen: false, shows_effects: false }
    }

    /// True if it was made. A walk that the clock would cut short is not begun.
    fn walk(&mut self, goal: Goal, session: &mut Session, env: &mut Env) -> bool {
        match travel::forage_walk(session.state(), session.run.content(), goal) {
            None if matches!(goal, Goal::Item(_)) => session.say("There is no more of that here."),
            None if goal == Goal::Spoils => session.say("Nothing more grows here."),
            None => session.say("There is no way there."),
            Some(walk) if !walk.is_in_time => session.say(format!(
                "Too far: that takes {}, and the clock would run out.",
                counted(walk.turns, "turn")
            )),
            Some(walk) => {
                for next in walk.path {
                    let from = session.state().hero.pos;
                    session.presenter.animations.trail.push(from);
                    if let Some(dir) = from.towards(next) {
                        self.act(Command::Move(dir), session, env);
                    }
                }
                return true;
            }
        }
        false
    }

    /// Where there is time for only some of the shelf, each plant is a decision, and takes a key of its own.
    fn gather(&mut self, session: &mut Session, env: &mut Env) {
        let wants_all = has_time_for_all(session.view(env));
        while self.walk(Goal::Spoils, session, env) {
            if !wants_all || session.state().phase == Phase::Mixing {
                break;
            }
        }
    }

    fn choose_after(&mut self, last: Option<Pos>, step: isize, session: &Session) {
        let plants = targets(session.state(), &session.run.content().data);
        self.hovered = step_from(&plants, last, step);
        self.is_chosen = self.hovered.is_some();
    }

    /// The key that has just taken the hero down the stairs must not end the stage by habit.
    fn leave(&mut self, session: &mut Session, env: &mut Env) {
        if session.state().hero.basket.is_empty() && !session.presenter.messages.ends_with(EMPTY_HANDED) {
            session.say(EMPTY_HANDED);
        } else {
            self.act(Command::Leave, session, env);
        }
    }

    /// `chosen` is the plant that was chosen by key just before.
    fn press(&mut self, key: Key, chosen: Option<Pos>, session: &mut Session, env: &mut Env) -> Next {
        let keys = env.keys();
        if key == Key::Enter {
            if let Some(pos) = chosen {
                self.walk(Goal::Cell(pos), session, env);
            } else {
                self.act(Command::Leave, session, env);
            }
            return Next::Stay;
        }
        // Here the digits fetch, also those of the number pad.
        if !keys.is_first(key)
            && let Some(index) = keys.numbered(key)
        {
            if let Some(goal) = ingredient(index, session.view(env)) {
                self.walk(goal, session, env);
            }
            return Next::Stay;
        }
        if let Some(dir) = keys.direction(key) {
            self.act(Command::Move(dir), session, env);
            return Next::Stay;
        }
        match keys.action(key) {
            None if key == Key::Esc && chosen.is_some() => {}
            Some(Action::Wait) => self.act(Command::Wait, session, env),
            Some(Action::Drink) => self.act(session.drink(env), session, env),
            Some(Action::Inventory) => return Next::open(Inventory::default()),
            Some(Action::Target) => self.choose_after(chosen, 1, session),
            None if key == Key::ShiftTab => self.choose_after(chosen, -1, session),
            Some(Action::Gather) => self.gather(session, env),
            Some(Action::Stairs) => self.leave(session, env),
            Some(Action::Look) => self.shows_effects = !self.shows_effects,
            Some(Action::Briefing) if briefing::exists(session.run.content()) => {
                return Next::open(Briefing::default());
            }
            None | Some(Action::Help | Action::Messages) => return anywhere(key, session, env),
            Some(action) if action.needs_undo() => return anywhere(key, session, env),
            Some(_) => session.say("That key does not work in the wilderness."),
        }
        Next::Stay
    }

    fn point(&mut self, pointer: Pointer, at: Position, session: &mut Session, env: &mut Env) {
        let view = session.view(env);
        let Some(patch) = view.patch() else { return };
        let layout = ForageLayout::of(patch, view);
        let cell = layout.port.cell(at);
        if pointer == Pointer::Hover {
            self.hovered = cell;
        } else if pointer == Pointer::Press {
            let goal = match cell {
                Some(pos) if pos != view.state.hero.pos => Some(Goal::Cell(pos)),
                _ => layout.ingredient(at).and_then(|index| ingredient(index, view)),
            };
            if let Some(goal) = goal {
                self.walk(goal, session, env);
            }
        }
    }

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
        let Some(patch) = view.patch() else { return };
        let layout = ForageLayout::of(patch, view);
        let keys = view.env.keys();
        layout.draw(frame, patch, self.shows_effects, view);
        let hovered =
            self.hovered.and_then(|pos| travel::forage_walk(view.state, view.content, Goal::Cell(pos)));
        let mut hints = match hovered {
            Some(walk) => {
                for &pos in &walk.path {
                    layout.port.highlight(frame.buffer_mut(), pos, Style::new().reversed());
                }
                let late = if walk.is_in_time { "" } else { ", too far" };
                vec![hint(
                    if self.is_chosen { "Enter" } else { "Click" },
                    format!("walk there: {}{late}", counted(walk.turns, "turn")),
                )]
            }
            None => vec![
                hint(format!("1-{}", patch.grows.len()), "fetch"),
                hint(keys.moves(), if view.env.settings.is_on(Setting::RealTime) { "hurry" } else { "step" }),
            ],
        };
        let stop = if self.is_chosen { keys.label(Action::Stairs) } else { Key::Enter.to_string() };
        hints.extend([
            hint(stop, "stop and mix"),
            hint(keys.label(Action::Look), if self.shows_effects { "riddles" } else { "effects" }),
            hint(keys.label(Action::Target), "choose"),
            hint(
                keys.label(Action::Gather),
                if shelf::has_exclusive_bonuses(patch) { "nearest" } else { "gather" },
            ),
        ]);
        Hints::new(hints, help_and_menu(view.env)).draw(frame, layout.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        match repeat.input {
            Input::Key(Key::Esc) => true,
            // The key or the click that took the stairs must not run the clock down.
            _ if repeat.is_carried_over => false,
            Input::Key(key) => match view.env.keys().action(key) {
                Some(Action::Drink | Action::Stairs) => false,
                Some(Action::Gather) => has_time_for_all(view),
                _ => key != Key::Enter,
            },
            Input::Mouse(_, at) => {
                view.patch().is_some_and(|it| ForageLayout::of(it, view).ingredient(at).is_some())
            }
            Input::Resize(..) => false,
        }
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let chosen = if self.is_chosen { self.hovered } else { None };
        self.hovered = None;
        self.is_chosen = false;
        match input {
            Input::Key(key) => return self.press(key, chosen, session, env),
            Input::Mouse(pointer, at) => self.point(pointer, at, session, env),
            Input::Resize(..) => {}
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
