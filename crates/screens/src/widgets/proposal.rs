//! A chosen target on the screen: the way to it, its price, and what would change that price.

use super::bestiary::weapon_headings;
use super::danger::Danger;
use super::field::Field;
use super::messages::Latest;
use super::text::{Lines, folded, is_faint, prefixed, width_of, wrapped};
use super::{details, quote, wiring};
use crate::input::Key;
use crate::input::keymap::Action;
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, ink, plain, strong};
use engine::content::defs::look::Hue;
use engine::game::actor::Actor;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::travel::trip::{Preparation, Trip, TripPlan};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};

/// What the hero could do before a fight, each with its key.
pub fn preparations(view: View) -> Vec<(Key, Preparation)> {
    let hero = &view.state.hero;
    let data = &view.content.data;
    let keys = view.env.keys();
    let mut all = Vec::new();
    if hero.bow(data).is_some()
        && let Some(key) = keys.key(Action::Shoot)
    {
        all.push((key, Preparation::Shoot));
    }
    if let Some((_, item)) = hero.ability(data)
        && let Some(key) = keys.key(Action::Ability)
    {
        all.push((key, Preparation::Use(item, hero.wielded)));
    }
    let potions = hero.holdings().filter(|(_, item)| data[item.def].is_potion());
    for (digit, (_, item)) in ('1'..='9').zip(potions) {
        all.push((Key::Char(digit), Preparation::Use(item, hero.wielded)));
    }
    all
}

/// The HP that a plan would take in this state, if it can be carried out at all. The figure is the table's.
fn figure(plan: &TripPlan, state: &State, shown: &Trip, view: View) -> Option<Span<'static>> {
    let Trip { forecast, obstacle, sips, after, .. } = Trip::of(plan, state, view.content);
    if obstacle.is_some() {
        return forecast.is_fatal().then(|| strong("fatal", Hue::Red));
    }
    let mut text = forecast.hp_lost().to_string();
    if sips.is_some() && forecast.hp_lost() >= state.hero.hp {
        text += "!";
    }
    // Healing between two fights hides all that is lost in the second.
    if forecast.lost_in_all() > forecast.hp_lost() && forecast.killed.len() > 1 {
        text += &format!(" ({} in all)", forecast.lost_in_all());
    }
    // Where a fight would be fatal the way goes round it, and would look like the cheapest.
    let keys = |state: &State| state.hero.keys.iter().map(|it| it.count).sum::<u32>();
    if shown.obstacle.is_none() && keys(&after) < keys(&shown.after) {
        text += " (by a door)";
    }
    Some(strong(text, Danger::of(&forecast).hue()))
}

/// "HP lost with  [Spear 23]  Axe 12  Fists 40"
fn by_weapon(plan: &TripPlan, shown: &Trip, view: View) -> Line<'static> {
    let hero = &view.state.hero;
    let mut line = Line::from(faint("HP lost with"));
    for (wielded, name) in weapon_headings(hero, &view.content.data) {
        if wielded == hero.wielded {
            line.push_span(strong(format!("  ►{name} "), Hue::Cyan));
        } else {
            line.push_span(plain(format!("   {name} ")));
        }
        let state = State { hero: Actor { wielded, ..hero.clone() }, ..view.state.clone() };
        line.push_span(figure(plan, &state, shown, view).unwrap_or(faint("no")));
    }
    line
}

/// "or after  F arrow: 15  C Brace: 9  1 Fire Flask: 4", on as many rows as it needs.
fn by_preparation(plan: &TripPlan, shown: &Trip, width: u16, view: View) -> Vec<Line<'static>> {
    let entry = |(key, more): (Key, Preparation)| {
        let preparations = [&plan.preparations[..], &[more]].concat();
        let figure = figure(&TripPlan { preparations, ..plan.clone() }, view.state, shown, view)?;
        Some(strong(format!("  {key} "), Hue::Yellow) + plain(format!("{}: ", name(more, view))) + figure)
    };
    let mut rows: Vec<Line> = Vec::new();
    for entry in preparations(view).into_iter().filter_map(entry) {
        match rows.last_mut() {
            Some(row) if width_of(row) + width_of(&entry) <= width => row.extend(entry),
            Some(_) => rows.push(entry),
            None => rows.push(prefixed(faint("or after"), entry)),
        }
    }
    rows
}

/// What the trip would take with each weapon, and after each further preparation.
fn alternatives(plan: &TripPlan, trip: &Trip, width: u16, view: View) -> Vec<Line<'static>> {
    let is_monster = view.state.monster_at(plan.target).is_some();
    let has_fight = is_monster || trip.events.iter().any(|it| matches!(it, Event::FightStarted { .. }));
    let mut lines = Vec::new();
    if has_fight && view.state.hero.belt(&view.content.data).next().is_some() {
        lines.extend(folded(by_weapon(plan, trip, view), width));
    }
    if is_monster {
        lines.extend(by_preparation(plan, trip, width, view));
    }
    lines
}

fn name(preparation: Preparation, view: View<'_>) -> &str {
    match preparation {
        Preparation::Shoot => "arrow",
        Preparation::Use(item, _) => &view.content.data[item.def].name,
    }
}

/// "arrow, arrow, Brace, "
fn planned(plan: &TripPlan, view: View) -> Span<'static> {
    strong(
        plan.preparations.iter().map(|&it| format!("{}, ", name(it, view))).collect::<String>(),
        Hue::Yellow,
    )
}

pub fn draw(frame: &mut Frame, field: Field, plan: &TripPlan, trip: &Trip, view: View) {
    let state = view.state;
    let data = &view.content.data;
    let width = field.panel.width;
    let name = narrate::thing_at(plan.target, state, data);
    let monster = state.monster_at(plan.target);
    // A choice is made after the way there, with what that leaves.
    let asks = state.level.fixtures.get(&plan.target).is_some_and(|it| data[it.def].has_choice);
    let is_reached = asks && trip.obstacle.is_none() && trip.after.level.fixtures.contains_key(&plan.target);
    let then = if is_reached { View { state: &trip.after, ..view } } else { view };
    let (title, mut about) = details::cell(plan.target, then, width, field.panel.height);
    let mut title = if monster.is_some() { title } else { name.clone() };
    if let Some((label, _)) = view.labels().into_iter().find(|&(_, pos)| pos == plan.target) {
        title += &format!(" ◂{label}");
    }
    field.draw(frame, strong(title, Hue::White), view);
    let forecast = &trip.forecast;
    // A fatal fight is told by its price.
    let obstacle = if forecast.is_fatal() { None } else { quote::obstacle(trip, view) };
    let mut headline = Line::from(planned(plan, view));
    if let Some(obstacle) = obstacle {
        headline.push_span(strong(obstacle, Hue::Orange));
    } else {
        headline.extend([quote::way(trip, &name, view), faint(": ")]);
        headline.extend(quote::price(trip, view));
    }
    let mut lines = folded(headline, width);
    let key = (state.clone(), plan.clone(), preparations(view), width);
    lines.extend(view.alternatives.get(key, || alternatives(plan, trip, width, view)));
    if let Some(at) = monster {
        let monster = &state.level.under_auras(at, data);
        let traits = details::traits(monster, data).join(", ");
        let description = &data[monster.kind()].description;
        about = if traits.is_empty() {
            wrapped(&faint(description.clone()), width)
        } else {
            folded(plain(format!("Traits: {traits}.")) + faint(format!(" {description}")), width)
        };
    }
    let lying = state.level.loose.at(plan.target);
    if monster.is_none() && !lying.is_empty() && lines.len() + about.len() >= field.panel.height.into() {
        // The title has its name, so what it does is enough.
        let powers: Vec<String> = lying.iter().map(|it| details::powers(it.item, data)).collect();
        about = wrapped(&plain(powers.join(" ")), width);
    }
    // Why it cannot be done is there already.
    let news = if trip.obstacle.is_some() && !forecast.is_fatal() { &[] } else { view.messages.news() };
    let [above, below] = field.panel.layout(&Layout::vertical([Fill(1), Length(news.len().min(1) as u16)]));
    // A description is shown whole or not at all. A fixture's offers, which are not faint, always stay.
    if lines.len() + about.len() <= above.height.into() {
        lines.extend(about);
    } else if monster.is_none() {
        lines.extend(about.into_iter().filter(|row| !row.spans.iter().all(is_faint)));
    }
    if lines.len() > above.height.into() {
        lines.truncate(usize::from(above.height) - 1);
        lines.push(faint("(There is more than fits here.)").into());
    }
    frame.render_widget(Lines::new(lines), above);
    frame.render_widget(Latest::fresh(news), below);
    draw_way(frame, field, trip, view);
    wiring::draw_links(frame.buffer_mut(), field.port, plan.target, view);
    field.port.highlight(frame.buffer_mut(), plan.target, ink(Hue::White).bold().reversed());
}

/// The cells that a trip leads over, and those that it changes.
pub fn draw_way(frame: &mut Frame, field: Field, trip: &Trip, view: View) {
    let hue = if trip.obstacle.is_some() { Hue::Red } else { Hue::Cyan };
    for &pos in trip.path.iter().filter(|&&pos| pos != view.state.hero.pos) {
        field.port.highlight(frame.buffer_mut(), pos, ink(hue).reversed());
    }
    wiring::draw_changes(frame.buffer_mut(), field.port, &trip.events);
}
