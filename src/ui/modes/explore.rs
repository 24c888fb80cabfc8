//! Walking the dungeon.

use super::aim::Aim;
use super::anywhere::{anywhere, help_and_menu};
use super::briefing::Briefing;
use super::choose::Choose;
use super::confirm::Confirm;
use super::inventory::Inventory;
use super::look::{self, Look};
use super::overview::Overview;
use super::shop::Shop;
use super::{Mode, Next, loot};
use crate::base::position::{Dir, Pos};
use crate::content::level::Tile;
use crate::game::command::{Command, Place};
use crate::game::forecast::Forecast;
use crate::game::refusal::Refusal;
use crate::game::rules::movement::{Entry, entry};
use crate::game::rules::transfer;
use crate::game::travel::Goal;
use crate::ui::env::Env;
use crate::ui::env::HELD_WITHIN;
use crate::ui::input::keymap::{ABILITY, Action, BRIEFING};
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::widgets::briefing;
use crate::ui::widgets::field::Field;
use crate::ui::widgets::hints::{Hint, Hints, hint};
use ratatui::Frame;
use std::ops::Range;
use std::time::Duration;

/// A keyboard waits about this long before it first repeats a held key, so that repeat looks like a fresh press.
const FIRST_REPEAT: Range<Duration> = HELD_WITHIN..Duration::from_millis(700);
/// How soon the second repeat follows the first. Keys that come sooner were sent together, not repeated.
const NEXT_REPEAT: Range<Duration> = Duration::from_millis(8)..HELD_WITHIN;

/// No setting can name it, so that it never clashes with one: it yields to a key that is mapped there.
const STAIRS_BACK: Key = Key::Char('<');

/// So many hints go before that for the briefing.
const PRESSING_HINTS: usize = 3;

pub struct Explore {
    /// The bosses and the class are under the map until the first key.
    is_briefing: bool,
    hovered: Option<Pos>,
    /// The last key was a fresh press that made a step or an attack, so its first repeat may still be to come.
    may_repeat: bool,
    /// An attack or a payment that waits a moment to see whether its key is being held.
    pending: Option<(Dir, Duration)>,
}

impl Mode for Explore {
    fn draw(&self, view: View, frame: &mut Frame) {
        let field = Field::of(view);
        match self.hovered {
            Some(pos) => look::draw_cell(frame, field, pos, view),
            None if self.is_briefing => field.draw_briefing(frame, view),
            None => field.draw_plain(frame, view),
        }
        frame.render_widget(Hints::new(hints(field, view), help_and_menu(view.env)), field.hints);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        self.is_briefing &= !matches!(input, Input::Key(_) | Input::Mouse(Pointer::Press, _));
        if let (Input::Key(_) | Input::Mouse(Pointer::Press, _), Some((dir, since))) = (input, self.pending) {
            self.pending = None;
            let is_repeat = env.held && NEXT_REPEAT.contains(&env.now.saturating_sub(since));
            if !is_repeat && let next @ Next::Open(_) = bump(dir, session, env) {
                return next;
            }
        }
        match input {
            Input::Key(key) => {
                self.hovered = None;
                let may_repeat = std::mem::take(&mut self.may_repeat);
                match env.keys().action(key) {
                    Some(Action::Move(dir)) => self.step(dir, key, may_repeat, session, env),
                    Some(action) => act(action, key, session, env),
                    None if key == STAIRS_BACK && has_stairs_back(session.view(env)) => {
                        session.travel(Goal::StairsBack, env);
                        Next::Stay
                    }
                    None if key == BRIEFING && briefing::exists(session.run.content()) => {
                        Next::open(Briefing::default())
                    }
                    None if key == ABILITY => use_ability(session, env),
                    None => anywhere(key, session, env),
                }
            }
            Input::Mouse(pointer @ (Pointer::Hover | Pointer::Press), at) => {
                let (state, cell) = (session.state(), Field::of(session.view(env)).port.cell(at));
                self.hovered = cell.filter(|&pos| look::is_of_interest(state, pos));
                let goal = cell
                    .filter(|&pos| pos != state.hero.pos)
                    .map(|pos| Goal::at(pos, state, &session.run.content().data));
                let goal =
                    goal.filter(|&goal| !matches!(goal, Goal::Cell(pos) if state.monster_at(pos).is_some()));
                if let (Pointer::Press, Some(goal)) = (pointer, goal) {
                    self.hovered = None;
                    session.travel(goal, env);
                }
                Next::Stay
            }
            Input::Mouse(..) | Input::Resize(..) => Next::Stay,
        }
    }

    fn wake(&self, _: View) -> Option<Duration> {
        self.pending.map(|(_, since)| since + NEXT_REPEAT.end)
    }

    fn tick(&mut self, session: &mut Session, env: &mut Env) -> Next {
        match self.pending.take_if(|(_, since)| env.now >= *since + NEXT_REPEAT.end) {
            Some((dir, _)) => bump(dir, session, env),
            None => Next::Stay,
        }
    }
}

impl Explore {
    pub fn new(session: &Session) -> Self {
        let is_briefing = session.state().turn == 0 && briefing::exists(session.run.content());
        Self { is_briefing, hovered: None, may_repeat: false, pending: None }
    }

    fn step(&mut self, dir: Dir, key: Key, may_repeat: bool, session: &mut Session, env: &mut Env) -> Next {
        let state = session.state();
        let is_first_repeat =
            |(last, at): (Key, Duration)| last == key && FIRST_REPEAT.contains(&env.now.saturating_sub(at));
        let may_be_held = env.held || may_repeat && env.last_key.is_some_and(is_first_repeat);
        if !may_be_held {
            self.may_repeat = true;
            return bump(dir, session, env);
        }
        let (content, command) = (session.run.content(), Command::Move(dir));
        let warning = match entry(&state.level, state.hero.pos.step(dir), &content.data) {
            Entry::Fight(_) => Some("You stop short. A fresh press of the key attacks."),
            Entry::Fixture => Some("You stop short. A fresh press of the key uses it."),
            Entry::Eventful
                if Forecast::of_command(state, content, command).is_ok_and(|it| it.costs_anything()) =>
            {
                Some("You stop short. A fresh press of the key pays for the step.")
            }
            _ => None,
        };
        match warning {
            Some(warning) if env.held => session.presenter.messages.say_once(warning),
            Some(_) => self.pending = Some((dir, env.now)),
            None => self.may_repeat = session.act(command, env).is_ok() && !env.held,
        }
        Next::Stay
    }
}

fn has_stairs_back(view: View) -> bool {
    view.content.level(view.state.stage).is_some_and(|level| level.has_stairs_back)
}

fn use_ability(session: &mut Session, env: &mut Env) -> Next {
    match session.state().hero.ability(&session.run.content().data) {
        Some(_) if env.held => session.presenter.messages.say_once("A held key pays only once."),
        Some((holding, _)) => session.attempt(Command::Use(holding), env),
        None => {}
    }
    Next::Stay
}

fn bump(dir: Dir, session: &mut Session, env: &mut Env) -> Next {
    match session.act(Command::Move(dir), env) {
        Err(Refusal::Fatal) => Next::open(Confirm { dir }),
        Err(Refusal::MustChoose) => Next::open(Choose { dir }),
        _ => Next::Stay,
    }
}

fn act(action: Action, key: Key, session: &mut Session, env: &mut Env) -> Next {
    let (hero, data) = (&session.state().hero, &session.run.content().data);
    match action {
        Action::Drink => session.attempt(Command::Drink, env),
        Action::Drop => session.attempt(Command::DropWeapon, env),
        Action::NextWeapon => session.attempt(Command::NextWeapon, env),
        Action::PreviousWeapon => session.attempt(Command::PreviousWeapon, env),
        Action::Wait => session.attempt(Command::Wait, env),
        Action::Gather => session.travel(Goal::Spoils, env),
        Action::Stairs => session.travel(Goal::Stairs, env),
        Action::Buy if hero.shop_tokens == 0 => session.explain(Refusal::NoShopToken, env),
        Action::Buy => return Next::open(Shop::default()),
        Action::Shoot if hero.bow(data).is_none() => session.explain(Refusal::NoBow, env),
        Action::Shoot => return Next::open(Aim),
        Action::Interact => return loot::interact(session, env),
        Action::Inventory => return Next::open(Inventory::default()),
        Action::Look => return Next::open(Look { cursor: hero.pos }),
        Action::Overview => return Next::open(Overview),
        Action::Move(_) | Action::Messages | Action::Help => return anywhere(key, session, env),
    }
    Next::Stay
}

/// The keys that are of use right now, the most pressing first.
fn hints(field: Field, view: View) -> Vec<Hint> {
    let (state, data, keys) = (view.state, &view.content.data, &view.env.keys());
    let hero = &state.hero;
    let reach = transfer::places_in_reach(state)
        .first()
        .map(|place| if *place == Place::Floor { "take" } else { "open" });
    let near_stairs = hero.pos.neighbours().iter().any(|&pos| state.tile(pos) == Tile::Stairs);
    let offered = [
        (Action::Interact, reach.unwrap_or(""), reach.is_some()),
        (Action::Drink, "drink", hero.potions(data) > 0),
        (Action::Buy, "buy", hero.shop_tokens > 0),
        (Action::NextWeapon, "weapon", hero.belt(data).next().is_some()),
        (Action::Shoot, "shoot", hero.bow(data).is_some()),
        (Action::Inventory, "items", true),
        (Action::Gather, "gather", true),
        (Action::Stairs, "stairs", state.level.are_stairs_open() && !near_stairs),
        (Action::Overview, "map", !field.port.shows_all(view)),
        (Action::Look, "look", true),
        (Action::Drop, "drop", hero.wielded.is_some()),
        (Action::Messages, "messages", true),
    ];
    let mut offered = offered
        .into_iter()
        .filter(|&(.., useful)| useful)
        .map(|(action, meaning, _)| hint(keys.label(action), meaning));
    let back = has_stairs_back(view).then(|| hint("<", "back"));
    let ability = hero.ability(data).and_then(|(_, item)| data.ability(item.def)).map(|offer| {
        hint(keys.ability_label(), format!("{} ({})", offer.name, briefing::short_price(offer.price, data)))
    });
    let briefing = briefing::exists(view.content).then(|| hint(keys.briefing_label(), "bosses"));
    // Whoever has taken a step knows how, and the row is short.
    let moves = (ability.is_none() || state.turn == 0).then(|| hint(keys.moves(), "move"));
    let pressing: Vec<_> = offered.by_ref().take(PRESSING_HINTS).collect();
    [moves, back, ability].into_iter().flatten().chain(pressing).chain(briefing).chain(offered).collect()
}
