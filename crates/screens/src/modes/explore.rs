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
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::walking::{sets_something_off, walk};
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

const PAYS_ONCE: &str = "A held key pays only once.";

pub struct Explore {
    /// The bosses and the class are under the map until the first key.
    is_briefing: bool,
    hovered: Option<Pos>,
    targeting: Targeting,
    last_key: Option<Key>,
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
        Hints::new(hints(field, view), help_and_menu(view.env)).draw(frame, field.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        let Input::Key(key) = repeat.input else { return false };
        if self.targeting.only_plans(key, view) {
            return true;
        }
        match view.env.keys().action(key) {
            Some(Action::Move(dir)) => stops_short(dir, view).is_none(),
            Some(Action::Wait) => !has_price(Command::Wait, view),
            Some(Action::Stairs | Action::StairsBack) => !repeat.is_carried_over && !leaves_spoils(view),
            Some(Action::NextWeapon | Action::PreviousWeapon | Action::Target | Action::Prices) => true,
            Some(Action::Gather | Action::Undo | Action::Redo) => true,
            Some(_) => false,
            None => key != Key::Enter,
        }
    }

    fn why_not_repeated(&self, input: Input, view: View) -> Option<&'static str> {
        let key = input.key()?;
        match view.env.keys().action(key) {
            Some(Action::Move(dir)) => stops_short(dir, view),
            Some(Action::Wait | Action::Drink | Action::Ability) => Some(PAYS_ONCE),
            None if self.targeting.target(view.state).is_some() => Some(PAYS_ONCE),
            _ => None,
        }
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        if input.is_press() {
            self.is_briefing = false;
        }
        match input {
            Input::Key(key) => {
                let next = self.press(key, session, env);
                self.last_key = Some(key);
                next
            }
            Input::Mouse(Pointer::Hover, at) => {
                let cell = self.cell_at(at, session.view(env));
                self.hovered = cell.filter(|&pos| look::is_of_interest(pos, session.view(env)));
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
        let needs_confirming = state.tile(pos).is_stairs() && leaves_spoils(session.view(env))
            || is_target(pos, state, data) && !is_free();
        if needs_confirming && pos != state.hero.pos {
            self.targeting.choose(pos, state);
        } else {
            self.walk(Goal::Cell(pos), session, env);
        }
    }
}

impl Explore {
    pub fn new(session: &Session) -> Self {
        let is_briefing = session.state().turn == 0 && briefing::exists(session.run.content());
        Self { is_briefing, hovered: None, targeting: Targeting::default(), last_key: None }
    }

    fn press(&mut self, key: Key, session: &mut Session, env: &mut Env) -> Next {
        self.hovered = None;
        if self.targeting.is_open(session.state())
            && let Some(next) = self.targeting.handle(key, session, env)
        {
            return next;
        }
        match env.keys().action(key) {
            Some(Action::Move(dir)) => {
                self.targeting = Targeting::default();
                bump(dir, session, env)
            }
            Some(action) => self.act(action, key, session, env),
            None if key == Key::ShiftTab => {
                self.targeting.open(-1, session);
                Next::Stay
            }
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
        let is_warned = self.last_key == Some(key);
        match action {
            Action::Drink => session.attempt(session.drink(env), env),
            Action::Drop => session.attempt(Command::DropWeapon, env),
            Action::NextWeapon => session.attempt(Command::NextWeapon, env),
            Action::PreviousWeapon => session.attempt(Command::PreviousWeapon, env),
            Action::Wait => session.attempt(Command::Wait, env),
            Action::Ability => use_ability(session, env),
            Action::Gather => self.walk(Goal::Spoils, session, env),
            Action::Stairs if !is_warned && !env.is_scripted() && leaves_spoils(session.view(env)) => {
                let [gather, stairs] = [Action::Gather, Action::Stairs].map(|it| env.keys().label(it));
                session.say(format!(
                    "Things still lie here for free. {gather} gathers them; {stairs} again leaves them."
                ));
            }
            Action::Stairs => self.walk(Goal::Stairs, session, env),
            Action::StairsBack if has_stairs_back(session.view(env)) => {
                self.walk(Goal::StairsBack, session, env)
            }
            Action::Target => self.targeting.open(1, session),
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
fn leaves_spoils(View { state, content, .. }: View) -> bool {
    content.about.descent.is_some()
        && state.level.are_stairs_open()
        && travel::route(state, &content.data, Goal::Spoils, Avoid::UnwantedItems).is_some()
}

fn has_stairs_back(view: View) -> bool {
    view.content.level(view.state.stage).is_some_and(|level| level.has_stairs_back)
}

fn use_ability(session: &mut Session, env: &mut Env) {
    if let Some((holding, _)) = session.state().hero.ability(&session.run.content().data) {
        session.attempt(Command::Use(holding), env);
    }
}

/// Whether a command would cost the hero anything, or their life.
fn has_price(command: Command, view: View) -> bool {
    match Forecast::of_command(view.state, view.content, command) {
        Ok(forecast) => forecast.costs_anything(),
        Err(refusal) => refusal == Refusal::Fatal,
    }
}

/// Why a held key does not make this step, if it does not.
fn stops_short(dir: Dir, view: View) -> Option<&'static str> {
    let (level, data) = (&view.state.level, &view.content.data);
    let pos = view.state.hero.pos.step(dir);
    let is_passage = level.terrain.get(&pos).is_some_and(|&terrain| data[terrain].is_passage());
    match entry(level, pos, data) {
        Entry::Boulder => Some("You stop short. A fresh press of the key pushes it."),
        Entry::Quiet | Entry::Eventful if is_passage || sets_something_off(dir, view.state, view.content) => {
            Some("You stop short. A fresh press of the key takes the step.")
        }
        Entry::Fight(_) => Some("You stop short. A fresh press of the key attacks."),
        Entry::Fixture => Some("You stop short. A fresh press of the key uses it."),
        Entry::Quiet | Entry::Blocked => None,
        Entry::Eventful | Entry::Stairs | Entry::StairsBack => has_price(Command::Move(dir), view)
            .then_some("You stop short. A fresh press of the key pays for the step."),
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
        (Action::Drink, "drink", hero.potions(data) > 0 || hero.healing_potion(data).is_some()),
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
        (Action::Wait, "wait", true),
    ];
    let mut hints = Vec::new();
    for (action, meaning, is_useful) in offered {
        if is_useful && keys.key(action).is_some() {
            hints.push(hint(keys.label(action), meaning.to_owned()));
        }
    }
    // Whoever has taken a few steps knows how, and the row is short. A tablet still needs the buttons.
    let is_new = state.turn == 0 || ability.is_none() && state.turn < 10;
    hints.insert(if is_new { 0 } else { hints.len() }, hint(keys.moves(), "move"));
    hints
}
