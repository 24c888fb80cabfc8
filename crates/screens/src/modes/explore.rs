//! Walking the dungeon.

use super::aim::Aim;
use super::anywhere::{anywhere, help_and_menu};
use super::bestiary::BestiaryPage;
use super::briefing::Briefing;
use super::choose::Choose;
use super::confirm::{Confirm, warns_of_waste};
use super::inventory::Inventory;
use super::look::{self, Look};
use super::overview::Overview;
use super::shop::Shop;
use super::targeting::Targeting;
use super::{Mode, Next, loot};
use crate::env::Env;
use crate::env::HELD_WITHIN;
use crate::input::keymap::Action;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::walking::walk;
use crate::widgets::field::Field;
use crate::widgets::hints::{Hint, Hints, hint};
use crate::widgets::{briefing, tags};
use engine::base::position::{Dir, Pos};
use engine::content::level::Tile;
use engine::game::command::{Command, Place};
use engine::game::forecast::Forecast;
use engine::game::refusal::Refusal;
use engine::game::rules::movement::{Entry, entry};
use engine::game::rules::transfer;
use engine::game::travel::Avoid;
use engine::game::travel::targets::is_target;
use engine::game::travel::{self, Goal};
use ratatui::Frame;
use ratatui::layout::Position;
use std::ops::Range;
use std::time::Duration;

/// A keyboard waits about this long before it first repeats a held key, so that repeat looks like a fresh press.
const FIRST_REPEAT: Range<Duration> = HELD_WITHIN..Duration::from_millis(700);
/// How soon the second repeat follows the first. Keys that come sooner were sent together, not repeated.
const NEXT_REPEAT: Range<Duration> = Duration::from_millis(8)..HELD_WITHIN;

pub struct Explore {
    /// The bosses and the class are under the map until the first key.
    is_briefing: bool,
    hovered: Option<Pos>,
    targeting: Targeting,
    /// The last key was a fresh press that made a step or an attack, so its first repeat may still be to come.
    may_repeat: bool,
    /// An attack or a payment that waits a moment to see whether its key is being held.
    pending: Option<(Dir, Duration)>,
}

impl Mode for Explore {
    fn draw(&self, view: View, frame: &mut Frame) {
        if self.targeting.is_open(view.state) {
            return self.targeting.draw(frame, view);
        }
        let field = Field::of(view);
        match self.hovered {
            Some(pos) => look::draw_cell(frame, field, pos, view),
            None if self.is_briefing => field.draw_briefing(frame, view),
            None => field.draw_plain(frame, view),
        }
        tags::draw(frame.buffer_mut(), field.port, Vec::new(), &[], view);
        frame.render_widget(Hints::new(hints(field, view), help_and_menu(view.env)), field.hints);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if input.is_press() {
            self.is_briefing = false;
            if let Some((dir, since)) = self.pending.take() {
                let is_repeat = env.held && NEXT_REPEAT.contains(&env.now.saturating_sub(since));
                if !is_repeat && let next @ Next::Open(_) = bump(dir, session, env) {
                    return next;
                }
            }
        }
        match input {
            Input::Key(key) => self.press(key, session, env),
            Input::Mouse(Pointer::Hover, at) => {
                let cell = self.cell_at(at, session.view(env));
                self.hovered = cell.filter(|&pos| look::is_of_interest(session.state(), pos));
                Next::Stay
            }
            Input::Mouse(Pointer::Press, at) => self.click(at, session, env),
            Input::Mouse(..) | Input::Resize(..) => Next::Stay,
        }
    }

    /// A fight or a fixture is chosen. Anything else is walked to, if that is free.
    fn point_at(&mut self, pos: Pos, session: &mut Session, env: &mut Env) {
        let state = session.state();
        let data = &session.run.content().data;
        let is_free = || travel::route(state, data, Goal::Cell(pos), Avoid::UnwantedItems).is_some();
        let needs_confirming = state.tile(pos).is_stairs() && leaves_spoils(session)
            || is_target(pos, state, data) && !is_free();
        if needs_confirming && pos != state.hero.pos {
            self.targeting.choose(pos, state);
        } else {
            self.walk(Goal::Cell(pos), session, env);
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
        Self { is_briefing, hovered: None, targeting: Targeting::default(), may_repeat: false, pending: None }
    }

    fn press(&mut self, key: Key, session: &mut Session, env: &mut Env) -> Next {
        self.hovered = None;
        let may_repeat = std::mem::take(&mut self.may_repeat);
        if self.targeting.is_open(session.state())
            && let Some(next) = self.targeting.handle(key, session, env)
        {
            return next;
        }
        match env.keys().action(key) {
            Some(Action::Move(dir)) => {
                self.targeting = Targeting::default();
                self.step(dir, key, may_repeat, session, env)
            }
            Some(action) => self.act(action, key, session, env),
            None => anywhere(key, session, env),
        }
    }

    fn cell_at(&self, at: Position, view: View) -> Option<Pos> {
        let centre = self.targeting.target(view.state).unwrap_or(view.state.hero.pos);
        Field::around(centre, view).port.cell(at)
    }

    /// A second click on the target confirms it.
    fn click(&mut self, at: Position, session: &mut Session, env: &mut Env) -> Next {
        self.hovered = None;
        let Some(pos) = self.cell_at(at, session.view(env)) else { return Next::Stay };
        let state = session.state();
        if self.targeting.target(state) == Some(pos) && pos != state.hero.pos {
            return self.targeting.confirm(session, env);
        }
        self.point_at(pos, session, env);
        Next::Stay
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
        let content = session.run.content();
        let command = Command::Move(dir);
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

    /// Where every way has a price, the goal becomes the target, which shows that price.
    fn walk(&mut self, goal: Goal, session: &mut Session, env: &mut Env) {
        self.targeting.forget();
        if let Some(target) = walk(goal, session, env) {
            self.targeting.choose(target, session.state());
        }
    }

    fn act(&mut self, action: Action, key: Key, session: &mut Session, env: &mut Env) -> Next {
        let hero = &session.state().hero;
        let content = session.run.content();
        let is_repeat = env.last_key.is_some_and(|(last, _)| last == key) && !env.held;
        match action {
            Action::Drink => session.attempt(Command::Drink, env),
            Action::Drop => session.attempt(Command::DropWeapon, env),
            Action::NextWeapon => session.attempt(Command::NextWeapon, env),
            Action::PreviousWeapon => session.attempt(Command::PreviousWeapon, env),
            Action::Wait => session.attempt(Command::Wait, env),
            Action::Ability => use_ability(session, env),
            Action::Gather => self.walk(Goal::Spoils, session, env),
            Action::Stairs if !is_repeat && !env.is_scripted() && leaves_spoils(session) => {
                let [gather, stairs] = [Action::Gather, Action::Stairs].map(|it| env.keys().label(it));
                session.say(format!(
                    "Things still lie here for free. {gather} gathers them; {stairs} again leaves them."
                ));
            }
            Action::Stairs => self.walk(Goal::Stairs, session, env),
            Action::StairsBack if has_stairs_back(session.view(env)) => {
                self.walk(Goal::StairsBack, session, env)
            }
            Action::Target => {
                self.targeting.has_labels = true;
                self.targeting.cycle(true, session);
            }
            Action::Prices => env.shows_prices = !env.shows_prices,
            Action::Buy if hero.shop_tokens == 0 => session.explain(Refusal::NoShopToken, env),
            Action::Buy => return Next::open(Shop::default()),
            Action::Shoot if hero.bow(&content.data).is_none() => session.explain(Refusal::NoBow, env),
            Action::Shoot => return Next::open(Aim),
            Action::Interact => return loot::interact(session, env),
            Action::Inventory => return Next::open(Inventory::default()),
            Action::Look => return Next::open(Look { cursor: hero.pos }),
            Action::Overview => return Next::open(Overview),
            Action::Bestiary => return Next::open(BestiaryPage::default()),
            Action::Briefing if briefing::exists(content) => return Next::open(Briefing::default()),
            _ => return anywhere(key, session, env),
        }
        Next::Stay
    }
}

/// Whether going down now would leave for good what could be had for nothing.
fn leaves_spoils(session: &Session) -> bool {
    let state = session.state();
    let content = session.run.content();
    content.about.descent.is_some()
        && state.level.are_stairs_open()
        && travel::route(state, &content.data, Goal::Spoils, Avoid::UnwantedItems).is_some()
}

fn has_stairs_back(view: View) -> bool {
    view.content.level(view.state.stage).is_some_and(|level| level.has_stairs_back)
}

fn use_ability(session: &mut Session, env: &mut Env) {
    match session.state().hero.ability(&session.run.content().data) {
        Some(_) if env.held => session.presenter.messages.say_once("A held key pays only once."),
        Some((holding, _)) => session.attempt(Command::Use(holding), env),
        None => {}
    }
}

fn bump(dir: Dir, session: &mut Session, env: &mut Env) -> Next {
    if warns_of_waste(session.state().hero.pos.step(dir), session, env) {
        return Next::Stay;
    }
    // A script means what it says.
    if !env.is_scripted() && Confirm::charm_at_stake(dir, session.state(), session.run.content()).is_some() {
        return Next::open(Confirm { dir });
    }
    match session.act(Command::Move(dir), env) {
        Err(Refusal::Fatal) => Next::open(Confirm { dir }),
        Err(Refusal::MustChoose) => Next::open(Choose { dir }),
        _ => Next::Stay,
    }
}

/// The keys that are of use right now, the most pressing first.
fn hints(field: Field, view: View) -> Vec<Hint> {
    let state = view.state;
    let data = &view.content.data;
    let keys = &view.env.keys();
    let hero = &state.hero;
    let reach = transfer::places_in_reach(state)
        .first()
        .map(|place| if *place == Place::Floor { "take" } else { "open" });
    let near_stairs = hero.pos.neighbours().iter().any(|&pos| state.tile(pos) == Tile::Stairs);
    let ability = hero.ability(data).and_then(|(_, item)| data.ability(item.def));
    let ability =
        ability.map(|offer| format!("{} ({})", offer.name, briefing::short_price(offer.price, data)));
    let has_monsters = !state.level.monsters.is_empty();
    let is_armed = hero.belt(data).next().is_some();
    let ahead = if view.content.about.medals.is_some() { "goal" } else { "bosses" };
    let offered = [
        (Action::Target, "target", true),
        (Action::Undo, "undo", state.turn > 0),
        (Action::Hint, "hint", true),
        (Action::StairsBack, "back", has_stairs_back(view)),
        (Action::Ability, ability.as_deref().unwrap_or(""), ability.is_some()),
        (Action::Interact, reach.unwrap_or(""), reach.is_some()),
        (Action::Drink, "drink", hero.potions(data) > 0),
        (Action::Buy, "buy", hero.shop_tokens > 0),
        (Action::NextWeapon, "weapon", is_armed && view.env.has_undo),
        (Action::Restart, "restart", state.turn > 0),
        (Action::Gather, "gather", true),
        (Action::NextWeapon, "weapon", is_armed && !view.env.has_undo),
        (Action::Bestiary, "monsters", has_monsters && field.side.is_none()),
        (Action::Inventory, "items", true),
        (Action::Shoot, "shoot", hero.bow(data).is_some()),
        (Action::Bestiary, "monsters", has_monsters && field.side.is_some()),
        (Action::Stairs, "stairs", state.level.are_stairs_open() && !near_stairs),
        (Action::Prices, "prices", has_monsters),
        (Action::Briefing, ahead, briefing::exists(view.content)),
        (Action::Overview, "map", !field.port.shows_all(view)),
        (Action::Look, "look", true),
        (Action::Drop, "drop", hero.wielded.is_some()),
        (Action::Messages, "messages", true),
    ];
    let mut hints = Vec::new();
    // Whoever has taken a few steps knows how, and the row is short.
    if state.turn == 0 || ability.is_none() && state.turn < 10 {
        hints.push(hint(keys.moves(), "move"));
    }
    for (action, meaning, is_useful) in offered {
        if is_useful && keys.key(action).is_some() {
            hints.push(hint(keys.label(action), meaning.to_owned()));
        }
    }
    hints
}
