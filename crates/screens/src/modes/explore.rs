//! Walking the dungeon.

use super::ahead::Ahead;
use super::aim::Aim;
use super::anywhere::{anywhere, help_and_menu};
use super::briefing::Briefing;
use super::choose::Choose;
use super::confirm::{Confirm, warns_of_waste};
use super::doomed::Doomed;
use super::inventory::Inventory;
use super::look::{self, Look};
use super::overview::Overview;
use super::shop::Shop;
use super::tables::TablePage;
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
use crate::widgets::{briefing, side, tags};
use engine::base::position::{Dir, Pos};
use engine::content::level::Tile;
use engine::game::command::{Command, Place};
use engine::game::forecast::Forecast;
use engine::game::refusal::Refusal;
use engine::game::rules::movement::{Entry, entry};
use engine::game::rules::transfer;
use engine::game::travel::Avoid;
use engine::game::travel::targets::is_target;
use engine::game::travel::trip::{Trip, TripPlan};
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
            None if self.is_briefing && !view.is_doomed => field.draw_briefing(frame, view),
            None => field.draw_plain(frame, view),
        }
        tags::draw(frame.buffer_mut(), field.port, tags::in_play(Vec::new(), field.port, view), &[], view);
        match view.plan {
            Some(_) => Hints::new(hints(field, view), [hint(Key::Esc, "drop all")]),
            None => Hints::new(hints(field, view), help_and_menu(view.env)),
        }
        .draw(frame, field.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        let Input::Key(key) = repeat.input else { return false };
        if self.targeting.only_plans(key, view) {
            return true;
        }
        match view.env.keys().action(key) {
            Some(Action::Move(dir)) => stops_short(dir, view).is_none(),
            Some(Action::Wait) => !has_price(Command::Wait, view),
            Some(Action::Stairs | Action::StairsBack) => {
                !repeat.is_carried_over && !leaves_spoils(view) && stairs_with_sips(view).is_none()
            }
            Some(Action::NextWeapon | Action::PreviousWeapon | Action::Target | Action::Prices) => true,
            Some(Action::Gather | Action::Undo | Action::Redo | Action::Ledger) => true,
            Some(_) => false,
            None => key != Key::Enter && (view.plan.is_none() || key != Key::Esc),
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
                let view = session.view(env);
                let cell = self.field(view).pointed_at(at, view);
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
            || stairs_with_sips(session.view(env)) == Some(pos)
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
        if let Some(next) = self.targeting.handle(key, session, env) {
            return next;
        }
        if handle_plan(key, session, env) {
            return Next::Stay;
        }
        if key == Key::Enter && session.lookout.is_doomed {
            return Next::open(Doomed::new());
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

    fn field(&self, view: View) -> Field {
        Field::around(self.targeting.target(view.state).unwrap_or(view.state.hero.pos), view)
    }

    /// A second click on the target confirms it. A row of the ledger is only chosen, even if it is free.
    fn click(&mut self, at: Position, session: &mut Session, env: &mut Env) -> Next {
        self.hovered = None;
        let view = session.view(env);
        let field = self.field(view);
        let Some(pos) = field.pointed_at(at, view) else { return Next::Stay };
        if self.targeting.target(view.state) == Some(pos) && pos != view.state.hero.pos {
            return self.targeting.confirm(session, env);
        }
        if field.port.cell(at).is_none() {
            self.targeting.choose(pos, view.state);
        } else {
            self.point_at(pos, session, env);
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
            Action::Stairs => match stairs_with_sips(session.view(env)) {
                Some(stairs)
                    if !env.is_scripted() && self.targeting.target(session.state()) != Some(stairs) =>
                {
                    self.targeting.choose(stairs, session.state())
                }
                _ => self.walk(Goal::Stairs, session, env),
            },
            Action::Ledger => env.shows_ledger = !env.shows_ledger,
            Action::Plan if !env.is_scripted() => {
                session.say("Choose a target first. Then this key adds it to a plan.")
            }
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
            Action::Overview => {
                return Ahead::next(session.view(env)).map_or_else(|| Next::open(Overview), Next::open);
            }
            Action::Bestiary => return Next::open(TablePage::default()),
            Action::Briefing if briefing::exists(content) => return Next::open(Briefing::default()),
            _ => return anywhere(key, session, env),
        }
        Next::Stay
    }
}

/// Takes the keys that carry out or shorten a plan. Those of undo must not reach the run under it.
fn handle_plan(key: Key, session: &mut Session, env: &mut Env) -> bool {
    let Some(steps) = session.plan.as_ref().map(|plan| plan.steps.len()) else { return false };
    match (key, env.keys().action(key)) {
        (Key::Enter, _) => session.carry_out_plan(env),
        (Key::Esc, _) => session.shorten_plan(0),
        (Key::Backspace, None) | (_, Some(Action::Undo)) => session.shorten_plan(steps.saturating_sub(1)),
        (_, Some(action)) if action.needs_undo() => session.say("Carry out the plan first, or drop it."),
        _ => return false,
    }
    true
}

/// The stairs of a Descent, if the trip to them would begin at the spring.
fn stairs_with_sips(View { state, content, .. }: View) -> Option<Pos> {
    content.about.descent.as_ref()?;
    let stairs = *content.level(state.stage)?.stairs.first()?;
    Trip::of(&TripPlan::with_sips(stairs), state, content).sips.map(|_| stairs)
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
        (Action::Ledger, side::other_table(view), side::takes_turns(field.side, view)),
        (Action::Overview, "below", Ahead::is_possible(view)),
        (Action::NextWeapon, "weapon", is_armed && !view.env.has_undo),
        (Action::Bestiary, "monsters", has_monsters && field.side.is_none()),
        (Action::Inventory, "items", true),
        (Action::Shoot, "shoot", hero.bow(data).is_some()),
        (Action::Bestiary, "table", has_monsters && field.side.is_some()),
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
    if side::has_ledger(view) && keys.action(Key::Arrow(Dir::Down)).is_none() {
        hints.insert(hints.len().min(6), hint("↑↓", "prizes"));
    }
    if view.plan.is_some() {
        hints.splice(..0, [hint(Key::Enter, "carry out"), hint(Key::Backspace, "drop the last")]);
    } else if view.is_doomed {
        hints.insert(0, hint(Key::Enter, "what now"));
    }
    // Whoever has taken a few steps knows how, and the row is short. A tablet still needs the buttons.
    let is_new = view.plan.is_none() && (state.turn == 0 || ability.is_none() && state.turn < 10);
    hints.insert(if is_new { 0 } else { hints.len() }, hint(keys.moves(), "move"));
    hints
}
